import type { Device } from './device.js';

/** VERTEX_ARRAY_BINDING, which has this value in WebGL 1's extension too. */
const ARRAY_BINDING = 0x85b5;

/**
 * @internal The bindings and switches of whoever else draws with this context. Browsers answer for
 * these without waiting for the GPU.
 */
export class HostState {
  readonly framebuffer: WebGLFramebuffer | null;
  readonly viewport: Int32Array;
  private readonly bindings: readonly [WebGLProgram, WebGLVertexArrayObject, WebGLBuffer, number];
  private readonly textures: (WebGLTexture | null)[];
  private readonly switches: [name: number, wasOn: boolean][];

  constructor(private readonly device: Device) {
    const { gl } = device;
    this.framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    this.viewport = gl.getParameter(gl.VIEWPORT);
    this.bindings = [
      gl.getParameter(gl.CURRENT_PROGRAM),
      gl.getParameter(ARRAY_BINDING),
      gl.getParameter(gl.ARRAY_BUFFER_BINDING),
      gl.getParameter(gl.ACTIVE_TEXTURE),
    ];
    this.textures = [1, 0].map((unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      return gl.getParameter(gl.TEXTURE_BINDING_2D);
    });
    const names = [gl.BLEND, gl.DEPTH_TEST, gl.CULL_FACE, gl.SCISSOR_TEST];
    this.switches = names.map((name) => [name, gl.isEnabled(name)]);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.FUNC_ADD);
    gl.disable(gl.DEPTH_TEST);
    gl.disable(gl.CULL_FACE);
  }

  /** Draws where the host does again, within its scissor box. */
  bindTarget(): void {
    const { gl } = this.device;
    const [x, y, width, height] = this.viewport;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    gl.viewport(x, y, width, height);
    if (this.switches[3][1]) gl.enable(gl.SCISSOR_TEST);
  }

  /** Blending is left at source over, for premultiplied colours. */
  restore(): void {
    const { device } = this;
    const { gl } = device;
    const [program, array, buffer, unit] = this.bindings;
    this.bindTarget();
    gl.useProgram(program);
    device.bindArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    this.textures.forEach((texture, i) => device.bindTexture(1 - i, texture));
    gl.activeTexture(unit);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    for (const [name, wasOn] of this.switches) {
      if (wasOn) gl.enable(name);
      else gl.disable(name);
    }
  }
}
