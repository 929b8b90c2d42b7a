import type { Box } from '../types.js';
import { Device, noRenderWork, type Context, type RenderStats } from './device.js';
import { HostState } from './host-state.js';
import { LightSums } from './light-sums.js';
import { boxThrough, clipMatrix, inverse, type Matrix, type Viewport } from './viewport.js';

/** @internal One draw, with the context ready. */
export interface Pass {
  device: Device;
  host: HostState;
  sums: LightSums;
  toClip: Matrix;
  toWorld: Matrix;
  /** Around all of the world that is in view. */
  box: Box;
}

/** @internal */
export interface Resource {
  destroy(): void;
}

const CLIP_SPACE = { x: -1, y: -1, width: 2, height: 2 };

/**
 * Draws over whatever framebuffer, viewport and scissor box are bound. It puts back all bindings and
 * switches, but changes the clear colour, and leaves blending at premultiplied source over. It
 * draws nothing while the context is lost, and carries on once that is restored.
 */
export abstract class Renderer {
  stats: RenderStats = noRenderWork();
  private device: Device | null = null;
  private readonly resources = new Map<unknown, Resource>();

  constructor(private readonly gl: Context) {}

  /** Frees its textures and buffers. Another draw makes them again. */
  destroy(): void {
    if (this.device && this.device === Device.of(this.gl)) {
      for (const resource of this.resources.values()) resource.destroy();
    }
    this.resources.clear();
  }

  /** @internal The renderer's one resource of this kind. */
  protected resource<T extends Resource>(kind: new (device: Device) => T, device: Device): T {
    if (!this.resources.has(kind)) this.resources.set(kind, new kind(device));
    return this.resources.get(kind) as T;
  }

  /** @internal */
  protected pass(viewport: Viewport, draw: (pass: Pass) => void): void {
    this.stats = noRenderWork();
    const device = Device.of(this.gl);
    const toClip = clipMatrix(viewport);
    const toWorld = inverse(toClip);
    if (!device || !toWorld) return;
    if (device !== this.device) this.resources.clear();
    this.device = device;
    const host = new HostState(device);
    try {
      const [sums, box] = [this.resource(LightSums, device), boxThrough(toWorld, CLIP_SPACE)];
      if (host.viewport[2] && host.viewport[3]) draw({ device, host, sums, toClip, toWorld, box });
    } finally {
      host.restore();
    }
  }
}
