import { LightMesh, type Box, type LightShape } from '../../../index.js';
import { reaches } from '../../../webgl/viewport.js';
import type { SightQueries } from '../sight-queries.js';

/** Light that reaches farther than this is traced only around where it is needed. */
const LONG_RANGE = 2048;
/** That box reaches this much farther on each side, so that it outlasts some scrolling. */
const MARGIN = 256;
/** A larger box is not kept: at that size, the GPU's floats would misplace the shadows. */
const LARGEST_KEPT = 2 ** 17;

/** The mesh of a lamp or an eye, which is traced only when it is needed and has changed. */
export class Traced {
  private readonly mesh = new LightMesh();
  private clip: Box | null = null;

  /** A mesh that is right within the box, or null if the light cannot reach that. */
  meshFor(sight: SightQueries, light: LightShape & { range: number }, box: Box): LightMesh | null {
    if (!reaches(light, box)) return null;
    const needsClip = light.range > LONG_RANGE && !light.clip;
    const shape = needsClip ? { ...light, clip: this.clipAround(light, box) } : light;
    if (this.mesh.update(sight.geometry, shape)) sight.work.regions++;
    return this.mesh;
  }

  destroy(): void {
    this.mesh.destroy();
  }

  /** It only grows while the light stands still, so that several cameras can share it. */
  private clipAround({ x, y }: LightShape, box: Box): Box {
    const { clip, mesh } = this;
    const isKept = clip !== null && Math.max(clip.width, clip.height) <= LARGEST_KEPT;
    const old = isKept && mesh.light.x === x && mesh.light.y === y ? clip : null;
    const [right, bottom] = [box.x + box.width, box.y + box.height];
    const [oldRight, oldBottom] = old ? [old.x + old.width, old.y + old.height] : [right, bottom];
    const spare =
      old && Math.min(box.x - old.x, box.y - old.y, oldRight - right, oldBottom - bottom);
    // A wall just beyond the box may still show within it.
    if (old && spare && spare >= MARGIN / 2) return old;
    const left = Math.min(box.x - MARGIN, old?.x ?? Infinity);
    const top = Math.min(box.y - MARGIN, old?.y ?? Infinity);
    const width = Math.max(right + MARGIN, oldRight) - left;
    return (this.clip = {
      x: left,
      y: top,
      width,
      height: Math.max(bottom + MARGIN, oldBottom) - top,
    });
  }
}

/** A tween that starts or ends at no limit gives NaN, which is no limit. Null is the default. */
export function usableDepth(wallDepth: number | null): number | undefined {
  if (wallDepth === null) return undefined;
  return Number.isNaN(wallDepth) ? Infinity : Math.max(wallDepth, 0);
}
