// What the renderers share in one WebGL context, and what differs between its two versions.
import { SightlineError } from '../errors.js';
import { LIGHT_VECTORS, type ShaderSource } from './shaders.js';

export type Context = WebGLRenderingContext | WebGL2RenderingContext;

/** The work of a renderer's last draw. */
export interface RenderStats {
  drawCalls: number;
  triangles: number;
  /** Vertices, indices, texels and the lights' uniforms. */
  bytesUploaded: number;
}

export function noRenderWork(): RenderStats {
  return { drawCalls: 0, triangles: 0, bytesUploaded: 0 };
}

/** @internal The location of a uniform of the program in use. */
export type Uniforms = (name: string) => WebGLUniformLocation | null;
/** @internal */
export type VertexArray = WebGLVertexArrayObject | null;

/** More lights to a draw call would make more of them upload again when one changes. */
const MOST_SLOTS = 64;
const devices = new WeakMap<Context, Device>();

/** @internal */
export class Device {
  /** The lights in one draw call. */
  readonly slots: number;
  /** A texture's internal format and type for sums that may be negative or above 1, if any. */
  readonly halfFloat: readonly [format: number, type: number] | null;
  private readonly arrays: OES_vertex_array_object | null;
  private readonly programs = new Map<
    ShaderSource,
    { program: WebGLProgram; uniforms: Uniforms }[]
  >();
  private screen: VertexArray = null;

  /** Null while the context is lost. A restored context has a new device. */
  static of(gl: Context): Device | null {
    if (gl.isContextLost()) return null;
    let device = devices.get(gl);
    if (!device) {
      devices.set(gl, (device = new Device(gl)));
      gl.canvas.addEventListener('webglcontextlost', () => devices.delete(gl), { once: true });
    }
    return device;
  }

  private constructor(readonly gl: Context) {
    const vectors: number = gl.getParameter(gl.MAX_VERTEX_UNIFORM_VECTORS);
    this.slots = Math.min(MOST_SLOTS, Math.floor(vectors / LIGHT_VECTORS) - 2);
    const renders = gl.getExtension('EXT_color_buffer_half_float');
    if ('RGBA16F' in gl && 'texStorage2D' in gl) {
      this.arrays = null;
      const can = renders ?? gl.getExtension('EXT_color_buffer_float');
      this.halfFloat = can ? [gl.RGBA16F, gl.HALF_FLOAT] : null;
    } else {
      this.arrays = gl.getExtension('OES_vertex_array_object');
      gl.getExtension('OES_element_index_uint');
      const half = gl.getExtension('OES_texture_half_float');
      this.halfFloat = half && renders ? [gl.RGBA, half.HALF_FLOAT_OES] : null;
    }
  }

  bindArray(array: VertexArray): void {
    if (this.arrays) this.arrays.bindVertexArrayOES(array);
    else (this.gl as WebGL2RenderingContext).bindVertexArray(array);
  }

  /** Makes and binds a vertex array over `buffer`, whose attributes have these numbers of floats. */
  createArray(buffer: WebGLBuffer | null, sizes: readonly number[]): VertexArray {
    const gl = this.gl as WebGL2RenderingContext;
    const array = this.arrays ? this.arrays.createVertexArrayOES() : gl.createVertexArray();
    this.bindArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    const stride = 4 * sizes.reduce((sum, size) => sum + size);
    for (let i = 0, offset = 0; i < sizes.length; offset += 4 * sizes[i++]) {
      gl.enableVertexAttribArray(i);
      gl.vertexAttribPointer(i, sizes[i], gl.FLOAT, false, stride, offset);
    }
    return array;
  }

  deleteArray(array: VertexArray): void {
    if (this.arrays) this.arrays.deleteVertexArrayOES(array);
    else (this.gl as WebGL2RenderingContext).deleteVertexArray(array);
  }

  /** Makes a texture, and binds it to the active unit. */
  createTexture(filter: number): WebGLTexture {
    const { gl } = this;
    const texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, filter);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return texture;
  }

  bindTexture(unit: number, texture: WebGLTexture | null): void {
    this.gl.activeTexture(this.gl.TEXTURE0 + unit);
    this.gl.bindTexture(this.gl.TEXTURE_2D, texture);
  }

  use(source: ShaderSource, withNormals = false): Uniforms {
    const variants = this.programs.get(source) ?? [];
    this.programs.set(source, variants);
    const { program, uniforms } = (variants[+withNormals] ??= this.link(source, withNormals));
    this.gl.useProgram(program);
    return uniforms;
  }

  /** Draws one triangle that covers the viewport. */
  drawScreen(stats: RenderStats): void {
    const { gl } = this;
    if (!this.screen) {
      this.screen = this.createArray(gl.createBuffer(), [2]);
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    }
    this.bindArray(this.screen);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    stats.drawCalls++;
    stats.triangles++;
  }

  private link(
    { attributes, vertex, fragment }: ShaderSource,
    withNormals: boolean,
  ): { program: WebGLProgram; uniforms: Uniforms } {
    const { gl } = this;
    const defines = { SLOTS: this.slots, NORMALS: +withNormals, HALF_FLOATS: +!!this.halfFloat };
    const header = Object.entries(defines).map(([name, value]) => `#define ${name} ${value}\n`);
    const program = gl.createProgram();
    const shaders = [vertex, fragment].map((text, i) => {
      const shader = gl.createShader(i ? gl.FRAGMENT_SHADER : gl.VERTEX_SHADER) as WebGLShader;
      gl.shaderSource(shader, `${header.join('')}precision highp float;\n${text}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      return shader;
    });
    attributes.forEach((name, i) => gl.bindAttribLocation(program, i, name));
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
      const logs = [gl.getProgramInfoLog(program), ...shaders.map((it) => gl.getShaderInfoLog(it))];
      throw new SightlineError('limit', `This device refused a shader: ${logs.join(' ')}`);
    }
    const known: Record<string, WebGLUniformLocation | null> = {};
    const uniforms: Uniforms = (name) =>
      name in known ? known[name] : (known[name] = gl.getUniformLocation(program, name));
    return { program, uniforms };
  }
}
