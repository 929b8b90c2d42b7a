import type { Device, RenderStats, VertexArray } from './device.js';
import { NORMALS } from './shaders.js';
import { Target } from './target.js';
import type { Matrix } from './viewport.js';

/** A picture in the world whose relief catches the light, or which hides the relief below it. */
export interface Surface {
  /** Its alpha says where the surface is. Null is opaque. */
  texture: WebGLTexture | null;
  /** Red is to the right, green is up and blue is out of the screen. Null is flat. */
  normalMap: WebGLTexture | null;
  /** From the unit square, with y down the picture, to the world. */
  matrix: Readonly<Matrix>;
  /** The texture coordinates of the square's (0, 0) and (1, 1). */
  uv: readonly [u0: number, v0: number, u1: number, v1: number];
}

const CORNERS = [0, 1, 2, 2, 1, 3];
const VERTEX_FLOATS = 8;
const FLAT = [128 / 255, 128 / 255, 1, 1] as const;

/** @internal A texture that holds the normal at each pixel of the screen. */
export class NormalBuffer {
  private readonly target: Target;
  private readonly buffer: WebGLBuffer;
  private readonly array: VertexArray;
  private vertices = new Float32Array(0);

  constructor(private readonly device: Device) {
    this.target = new Target(device);
    this.buffer = device.gl.createBuffer();
    this.array = device.createArray(this.buffer, [4, 4]);
  }

  /** Draws the surfaces in order. Neighbours with the same textures share a draw call. */
  draw(
    surfaces: readonly Surface[],
    { toClip, width, height }: { toClip: Matrix; width: number; height: number },
    stats: RenderStats,
  ): WebGLTexture {
    const { device } = this;
    const { gl } = device;
    device.bindTexture(1, null);
    this.target.begin(width, height, FLAT);
    const uniform = device.use(NORMALS);
    gl.uniform1i(uniform('normalMap'), 1);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    this.upload(surfaces, toClip, stats);
    for (let first = 0, end = 0; first < surfaces.length; first = end) {
      const { texture, normalMap } = surfaces[first];
      while (surfaces[end]?.texture === texture && surfaces[end].normalMap === normalMap) end++;
      device.bindTexture(0, texture);
      device.bindTexture(1, normalMap);
      gl.uniform2f(uniform('has'), texture ? 1 : 0, normalMap ? 1 : 0);
      gl.drawArrays(gl.TRIANGLES, CORNERS.length * first, CORNERS.length * (end - first));
      stats.drawCalls++;
    }
    stats.triangles += 2 * surfaces.length;
    return this.target.texture;
  }

  destroy(): void {
    this.target.destroy();
    this.device.deleteArray(this.array);
    this.device.gl.deleteBuffer(this.buffer);
  }

  private upload(surfaces: readonly Surface[], m: Matrix, stats: RenderStats): void {
    const length = surfaces.length * CORNERS.length * VERTEX_FLOATS;
    if (this.vertices.length < length) this.vertices = new Float32Array(2 * length);
    const out = this.vertices;
    let at = 0;
    for (const { matrix, uv } of surfaces) {
      const { a, b, c, d, e, f } = matrix;
      const [right, up] = [1 / (Math.hypot(a, b) || 1), -1 / (Math.hypot(c, d) || 1)];
      for (const corner of CORNERS) {
        const [s, t] = [corner & 1, corner >> 1];
        const [x, y] = [a * s + c * t + e, b * s + d * t + f];
        out[at++] = m.a * x + m.c * y + m.e;
        out[at++] = m.b * x + m.d * y + m.f;
        out[at++] = uv[2 * s];
        out[at++] = uv[2 * t + 1];
        out[at++] = a * right;
        out[at++] = b * right;
        out[at++] = c * up;
        out[at++] = d * up;
      }
    }
    const { gl } = this.device;
    this.device.bindArray(this.array);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, out.subarray(0, length), gl.DYNAMIC_DRAW);
    stats.bytesUploaded += 4 * length;
  }
}
