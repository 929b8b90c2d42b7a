import { checkedPixelSize } from '../fog-map.js';
import type { LightMesh } from '../light-mesh.js';
import type { ColoredLight } from '../lighting.js';
import { checkedColor } from '../wasm/options.js';
import { checkLights, checkMeshes, checkViewport } from './check.js';
import { LightSums, channelsOf, evenLights, type Summing } from './light-sums.js';
import { NormalBuffer, type Surface } from './normals.js';
import { Renderer, type Pass } from './renderer.js';
import { FILL, LIGHTING } from './shaders.js';
import { reaches, type Viewport } from './viewport.js';

export interface LightDrawing {
  /** The light everywhere, 0xRRGGBB. Default: black. */
  ambient?: number;
  /** How much of the effect shows, from 0 to 1. Default: 1. */
  alpha?: number;
  /** The size of its pixels, in the viewport's. Larger is quicker and coarser. Default: 1. */
  pixelSize?: number;
  /** What has relief, from the bottom up. */
  surfaces?: readonly Surface[];
  /**
   * The colour that will lie behind a framebuffer of yours, 0xRRGGBB. It is put under the picture and
   * lit with it. Without it, whatever shows through is darkened but not tinted.
   */
  backdrop?: number;
  /** More lights, such as the torches of hidden enemies, which show only where `sights` reach. */
  veiled?: { lights: readonly ColoredLight[]; sights: readonly LightMesh[] };
}

/** A kind of its own, since a renderer has one resource of each. */
class SightSums extends LightSums {}

/** Multiplies what has been drawn by the light that falls there. Keep one for each camera. */
export class LightRenderer extends Renderer {
  /** Multiplies what the bound framebuffer holds by the light that falls there. */
  draw(viewport: Viewport, lights: readonly ColoredLight[], options: LightDrawing = {}): void {
    checkDraw(viewport, lights, options);
    const { ambient = 0, alpha = 1, pixelSize = 1, surfaces, backdrop } = options;
    const scale = 1 / Math.max(checkedPixelSize(pixelSize), 1);
    this.pass(viewport, (pass) => {
      const { device, host, sums, toClip, box } = pass;
      const { gl } = device;
      const [width, height] = [2, 3].map((i) => Math.ceil(host.viewport[i] * scale));
      const size = { toClip, width, height };
      const inView = lights.filter((light) => reaches(light.mesh.light, box));
      const veiled = this.sumSights(pass, size, options.veiled);
      const hasRelief =
        (inView.length > 0 || veiled) && surfaces?.some((surface) => surface.normalMap);
      const normals =
        surfaces && hasRelief
          ? this.resource(NormalBuffer, device).draw(surfaces, size, this.stats)
          : null;
      sums.update({ ...size, lights: inView, normals, veiled }, this.stats);

      host.bindTarget();
      if (backdrop !== undefined && host.framebuffer) this.putUnder(pass, backdrop);
      const uniform = device.use(LIGHTING);
      sums.bind(uniform);
      const shown = alpha > 0 ? Math.min(alpha, 1) : 0;
      gl.uniform4f(uniform('ambient'), ...channelsOf(ambient), shown);
      gl.blendFuncSeparate(gl.DST_COLOR, gl.ZERO, gl.ONE_MINUS_DST_ALPHA, gl.ONE);
      device.drawScreen(this.stats);
    });
  }

  /** Costs nothing unless a veiled light is in view. */
  private sumSights(
    { device, box }: Pass,
    size: Omit<Summing, 'lights'>,
    veiled: LightDrawing['veiled'],
  ): Summing['veiled'] {
    const lights = veiled?.lights.filter((light) => reaches(light.mesh.light, box));
    if (!veiled || !lights?.length) return undefined;
    const sight = this.resource(SightSums, device);
    const inView = veiled.sights.filter((mesh) => reaches(mesh.light, box));
    sight.update({ ...size, lights: evenLights(inView) }, this.stats);
    return { lights, sight };
  }

  private putUnder({ device }: Pass, color: number): void {
    const { gl } = device;
    gl.uniform4f(device.use(FILL)('color'), ...channelsOf(color), 1);
    gl.blendFunc(gl.ONE_MINUS_DST_ALPHA, gl.ONE);
    device.drawScreen(this.stats);
  }
}

function checkDraw(
  viewport: Viewport,
  lights: readonly ColoredLight[],
  options: LightDrawing,
): void {
  const call = 'LightRenderer.draw';
  const { ambient = 0, backdrop = 0, veiled } = options;
  checkViewport(viewport, call);
  checkLights(lights, call, 'lights');
  checkedColor(ambient, call, 'ambient');
  checkedColor(backdrop, call, 'backdrop');
  if (!veiled) return;
  checkLights(veiled.lights, call, 'veiled.lights');
  checkMeshes(veiled.sights, call, 'veiled.sights');
}
