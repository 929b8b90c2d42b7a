import { checkedPixelSize } from '../../../fog-map.js';
import { SightlineError, lightAt } from '../../../index.js';
import type { Box, ColoredLight } from '../../../index.js';
import { LightRenderer } from '../../../webgl/index.js';
import { showsWorld } from '../cameras.js';
import { Hider } from '../eyes/hider.js';
import type Phaser from '../phaser-types.js';
import { checkSettings, type Rule } from '../read/check.js';
import type { SightQueries } from '../sight-queries.js';
import { CanvasPainter, type Picture } from './canvas-painter.js';
import { COLOR, Lamp, NUMBER, type LampConfig } from './lamp.js';
import { Overlay, wholeColor, type Camera, type Painter } from './overlay.js';
import { SightMeshes } from './sight-meshes.js';
import { surfacesBelow } from './surfaces.js';
import { drawVeiledLights, type Veiled } from './veil.js';

export interface LightingConfig {
  /** The light everywhere, 0xRRGGBB. Default: a dim blue. */
  ambient?: number;
  /** The size of its pixels on the screen; larger is quicker. Default: 1, or 2 without WebGL. */
  pixelSize?: number;
  /** Default: 1000. */
  depth?: number;
  /** The cameras that it covers. Default: each that shows what the main one does. */
  camera?: Camera | readonly Camera[];
}

const RULES: Record<string, Rule> = {
  // A brightness from 0 to 1 is an easy mistake, and would be black.
  ambient: [COLOR[0], (it) => COLOR[1](it) && !((it as number) > 0 && (it as number) < 1)],
  pixelSize: NUMBER,
  depth: NUMBER,
  camera: [
    'a camera or an array of them',
    (it) => [it].flat().every((one) => 'worldView' in Object(one)),
  ],
};

/** A layer that multiplies all that is drawn below it by the light that falls there. */
export class Lighting {
  ambient: number;
  private readonly all = new Set<Lamp>();
  private readonly cameras: readonly Camera[] | null;
  private readonly overlay: Overlay;
  private readonly meshes: SightMeshes;

  /** @internal */
  constructor(
    private readonly sight: SightQueries,
    config: LightingConfig,
  ) {
    checkSettings('Lighting', config, (key) => RULES[key]);
    const { ambient = 0x202430, pixelSize, depth = 1000, camera } = config;
    checkedPixelSize(pixelSize ?? 1);
    sight.settled();
    this.meshes = new SightMeshes(sight);
    this.ambient = ambient;
    this.cameras = camera ? [camera].flat() : null;
    this.overlay = new Overlay(sight.scene, depth, {
      covers: (it) => this.covers(it),
      paintWithWebGL: (gl) => this.paintWithWebGL(gl, pixelSize ?? 1),
      paintWithCanvas: (context) =>
        new CanvasPainter(context, pixelSize ?? 2, (box) => this.pictureOf(box)),
      release: () => this.release(),
    });
    sight.parts.add(this);
  }

  /** For its depth, alpha and visibility. */
  get image(): Phaser.GameObjects.Extern {
    return this.overlay.image;
  }

  get lights(): ReadonlySet<Lamp> {
    return this.all;
  }

  /** Adds a lamp, whose fields may be set or tweened at any time. */
  addLight(config: LampConfig = {}): Lamp {
    if (!this.sight.parts.has(this)) {
      throw new SightlineError('destroyed', 'This lighting has been destroyed');
    }
    return new Lamp(this.sight, this.all, config);
  }

  /** The brightest channel of the light at a point now, from 0 to 1, ambient light included. */
  lightAt(x: number, y: number): number {
    return lightAt(this.lightsIn({ x, y, width: 0, height: 0 }), x, y, wholeColor(this.ambient));
  }

  /** Removes the layer and all its lamps. */
  destroy(): void {
    this.release();
  }

  /** @internal */
  step(): void {
    for (const lamp of this.all) lamp.step();
    const hiders = [...this.sight.hiders].filter((it) => it instanceof Hider);
    this.meshes.keep((eye) => !eye.destroyed && hiders.some(({ eyes }) => eyes.has(eye)));
  }

  /** @internal */
  release(): void {
    if (!this.sight.parts.delete(this)) return;
    for (const lamp of this.all) lamp.destroy();
    this.meshes.keep(() => false);
    this.overlay.destroy();
  }

  private lightsIn(box: Box): ColoredLight[] {
    const lights: ColoredLight[] = [];
    for (const lamp of this.all) {
      const light = lamp.lightIn(box);
      if (light) lights.push(light);
    }
    return lights;
  }

  /** The lights that show everywhere, and those whose carriers are hidden. */
  private shownIn(box: Box): { lights: ColoredLight[]; veiled: Veiled } {
    const [lights, secret]: ColoredLight[][] = [[], []];
    const hiders = new Set<Hider>();
    for (const lamp of this.all) {
      const light = lamp.lightIn(box);
      const hider = light && lamp.hider;
      if (light) (hider ? secret : lights).push(light);
      if (hider instanceof Hider) hiders.add(hider);
    }
    const eyes = new Set([...hiders].flatMap((hider) => [...hider.eyes]));
    // With any depth, a wall would glow from a lamp that is behind it.
    return { lights, veiled: { lights: secret, sights: this.meshes.within(box, eyes, 0) } };
  }

  /** A camera for the interface shares no object with the main one, and so is left unlit. */
  private covers(camera: Camera): boolean {
    if (this.cameras) return this.cameras.includes(camera);
    if (camera === this.sight.scene.sys.cameras.main) return true;
    for (const part of this.sight.parts) {
      if (part instanceof Lighting && part.cameras?.includes(camera)) return false;
    }
    return showsWorld(camera);
  }

  private paintWithWebGL(gl: WebGLRenderingContext, pixelSize: number): Painter {
    const renderer = new LightRenderer(gl);
    const { sight } = this;
    return {
      draw: (view) =>
        sight.timed(() => {
          const { lights, veiled } = this.shownIn(view.box);
          renderer.draw(view, lights, {
            veiled,
            ambient: wholeColor(this.ambient),
            alpha: this.image.alpha,
            pixelSize,
            surfaces: surfacesBelow(this.image, view),
            backdrop: backdropOf(sight.scene, view.camera),
          });
        }),
      destroy: () => renderer.destroy(),
    };
  }

  private pictureOf(box: Box): Picture {
    const { lights, veiled } = this.sight.timed(() => this.shownIn(box));
    const ambient = wholeColor(this.ambient);
    const looks = [...lights, ...veiled.lights].flatMap((it) => [
      it.mesh,
      it.mesh.version,
      it.color,
      it.intensity,
      it.falloff,
    ]);
    const sights = veiled.sights.flatMap((mesh) => [mesh, mesh.version]);
    return {
      state: [ambient, lights.length, ...looks, ...sights],
      fill: (image, place) =>
        this.sight.timed(() => drawVeiledLights(image, lights, veiled, { ...place, ambient })),
      alpha: this.image.alpha,
      blend: 'multiply',
    };
  }
}

/** The game's background, if nothing else lies behind this camera's picture. */
function backdropOf(scene: Phaser.Scene, camera: Camera): number | undefined {
  const { config, scene: manager } = scene.sys.game;
  if (config.transparent || !config.clearBeforeRender) return undefined;
  const isBehind = (other: Camera): boolean =>
    other.visible &&
    Math.min(other.x + other.width, camera.x + camera.width) > Math.max(other.x, camera.x) &&
    Math.min(other.y + other.height, camera.y + camera.height) > Math.max(other.y, camera.y);
  for (const { sys } of manager.scenes) {
    if (!sys.isVisible() || !(sys.isActive() || sys.isPaused())) continue;
    for (const other of sys.cameras.cameras) {
      if (other === camera) return config.backgroundColor.color;
      if (isBehind(other) && (sys.displayList.length > 0 || !other.transparent)) return undefined;
    }
  }
  return undefined;
}
