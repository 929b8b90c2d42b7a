import type { Device } from './device.js';

/** @internal A texture to draw into. */
export class Target {
  readonly texture: WebGLTexture;
  width = 0;
  height = 0;
  private readonly framebuffer: WebGLFramebuffer;

  /** `format` is the texture's internal format and type; by default, bytes. */
  constructor(
    private readonly device: Device,
    private readonly format?: readonly [number, number] | null,
  ) {
    this.texture = device.createTexture(device.gl.NEAREST);
    this.framebuffer = device.gl.createFramebuffer();
  }

  /** Gives it this size and colour, and draws into it from now on. */
  begin(width: number, height: number, color: readonly [number, number, number, number]): void {
    const { gl } = this.device;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.framebuffer);
    if (width !== this.width || height !== this.height) {
      const [format, type] = this.format ?? [gl.RGBA, gl.UNSIGNED_BYTE];
      this.device.bindTexture(0, this.texture);
      gl.texImage2D(gl.TEXTURE_2D, 0, format, width, height, 0, gl.RGBA, type, null);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, this.texture, 0);
      [this.width, this.height] = [width, height];
    }
    this.device.bindTexture(0, null);
    gl.viewport(0, 0, width, height);
    gl.disable(gl.SCISSOR_TEST);
    gl.clearColor(...color);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  destroy(): void {
    this.device.gl.deleteFramebuffer(this.framebuffer);
    this.device.gl.deleteTexture(this.texture);
  }
}
