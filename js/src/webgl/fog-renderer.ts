import { FogMap, resolveFogStyle, type FogStyle } from '../fog-map.js';
import type { LightMesh } from '../light-mesh.js';
import type { Box } from '../types.js';
import { checkMeshes, checkViewport, refuse } from './check.js';
import type { Device, RenderStats } from './device.js';
import { channelsOf, evenLights } from './light-sums.js';
import { Renderer } from './renderer.js';
import { FOG } from './shaders.js';
import { reaches, type Viewport } from './viewport.js';

export interface FogDrawing extends FogStyle {
  /** Multiplies both of its alphas. Default: 1. */
  alpha?: number;
}

/** Lays fog over what has been drawn. Keep one for each camera. */
export class FogRenderer extends Renderer {
  /** `sights` are the meshes of what is in sight now. */
  draw(
    viewport: Viewport,
    fog: FogMap,
    sights: readonly LightMesh[],
    options: FogDrawing = {},
  ): void {
    const call = 'FogRenderer.draw';
    checkViewport(viewport, call);
    if (!(fog instanceof FogMap)) refuse(call, 'fog', 'a FogMap', fog);
    checkMeshes(sights, call, 'sights');
    const { color, unexplored, explored } = resolveFogStyle(options);
    const { alpha = 1 } = options;
    this.pass(viewport, ({ device, host, sums, toClip, toWorld: m, box }) => {
      const { gl } = device;
      const lights = evenLights(sights.filter((mesh) => reaches(mesh.light, box)));
      const [, , width, height] = host.viewport;
      sums.update({ lights, toClip, width, height }, this.stats);
      this.resource(FogTexture, device).bind(fog, box, this.stats);

      host.bindTarget();
      const uniform = device.use(FOG);
      sums.bind(uniform);
      const [x, y] = [1 / (fog.width * fog.pixelSize), 1 / (fog.height * fog.pixelSize)];
      const toFog = [
        m.a * x,
        m.b * y,
        0,
        m.c * x,
        m.d * y,
        0,
        (m.e - fog.x) * x,
        (m.f - fog.y) * y,
        1,
      ];
      gl.uniformMatrix3fv(uniform('toFog'), false, toFog);
      gl.uniform1i(uniform('levels'), 1);
      gl.uniform3f(uniform('color'), ...channelsOf(color));
      const shown = alpha > 0 ? Math.min(alpha, 1) : 0;
      gl.uniform2f(uniform('alphas'), unexplored * shown, explored * shown);
      gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
      device.drawScreen(this.stats);
    });
  }
}

/** The side of a square of pixels that is uploaded as one. */
const TILE = 32;

/** What has been explored. A tile is uploaded only if it is in view and has changed. */
class FogTexture {
  private readonly texture: WebGLTexture;
  private fog: FogMap | null = null;
  private versions = new Float64Array(0);
  /** The last tiles that were brought up to date, and their version. */
  private checked = '';

  constructor(private readonly device: Device) {
    this.texture = device.createTexture(device.gl.LINEAR);
  }

  /** Binds it to unit 1. */
  bind(fog: FogMap, box: Box, stats: RenderStats): void {
    const { gl } = this.device;
    const { width, height } = fog;
    const [columns, rows] = [Math.ceil(width / TILE), Math.ceil(height / TILE)];
    this.device.bindTexture(1, this.texture);
    if (fog !== this.fog) {
      gl.texImage2D(gl.TEXTURE_2D, 0, gl.ALPHA, width, height, 0, gl.ALPHA, gl.UNSIGNED_BYTE, null);
      [this.fog, this.versions, this.checked] = [fog, new Float64Array(columns * rows), ''];
    }
    // Filtering reads a pixel beyond the view.
    const tile = (offset: number, margin: number): number =>
      Math.floor((offset / fog.pixelSize + margin) / TILE);
    const [left, top] = [
      Math.max(tile(box.x - fog.x, -1), 0),
      Math.max(tile(box.y - fog.y, -1), 0),
    ];
    const right = Math.min(tile(box.x + box.width - fog.x, 1) + 1, columns);
    const bottom = Math.min(tile(box.y + box.height - fog.y, 1) + 1, rows);
    if (left >= right || top >= bottom) return;
    const all = [left * TILE, top * TILE, (right - left) * TILE, (bottom - top) * TILE] as const;
    const checked = `${all} ${fog.versionOf(...all)}`;
    if (checked === this.checked) return;
    this.checked = checked;
    this.withPlainUnpacking(() => {
      for (let row = top; row < bottom; row++) this.uploadRow(fog, row, left, right, stats);
    });
  }

  destroy(): void {
    this.device.gl.deleteTexture(this.texture);
  }

  /** Neighbouring tiles that have changed go up together. */
  private uploadRow(
    fog: FogMap,
    row: number,
    left: number,
    right: number,
    stats: RenderStats,
  ): void {
    const { gl } = this.device;
    const [y, rowStart] = [row * TILE, row * Math.ceil(fog.width / TILE)];
    for (let first = left, end = left; first < right; first = ++end) {
      for (; end < right; end++) {
        const version = fog.versionOf(end * TILE, y, TILE, TILE);
        if (version === this.versions[rowStart + end]) break;
        this.versions[rowStart + end] = version;
      }
      if (end === first) continue;
      const x = first * TILE;
      const [width, height] = [Math.min(end * TILE, fog.width) - x, Math.min(TILE, fog.height - y)];
      const levels = fog.levels(x, y, width, height);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, width, height, gl.ALPHA, gl.UNSIGNED_BYTE, levels);
      stats.bytesUploaded += levels.length;
    }
  }

  private withPlainUnpacking(upload: () => void): void {
    const { gl } = this.device;
    const names = [gl.UNPACK_ALIGNMENT, gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL];
    const before = names.map((name): number => gl.getParameter(name));
    names.forEach((name, i) => gl.pixelStorei(name, i === 0 ? 1 : 0));
    upload();
    names.forEach((name, i) => gl.pixelStorei(name, before[i]));
  }
}
