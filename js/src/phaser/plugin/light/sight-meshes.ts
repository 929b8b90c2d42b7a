import type { Box, LightMesh, LightShape } from '../../../index.js';
import { reaches } from '../../../webgl/viewport.js';
import type { Eye } from '../eyes/eye.js';
import type { SightQueries } from '../sight-queries.js';
import { Traced } from './traced.js';

/** What the eye sees, as a light. */
export function lightOf(eye: Eye, wallDepth: number | undefined): LightShape & { range: number } {
  const { x, y, angle, fov, range = Infinity, layers, ignore, clip } = eye.watcher();
  return { x, y, angle, fov, range, layers, ignore, clip, wallDepth };
}

/** Keeps a mesh of what each of some eyes sees. */
export class SightMeshes {
  private readonly traced = new Map<Eye, Traced>();

  constructor(private readonly sight: SightQueries) {}

  /** Passes over the eyes that cannot reach the box. */
  within(box: Box, eyes: Iterable<Eye>, wallDepth: number | undefined): LightMesh[] {
    const meshes: LightMesh[] = [];
    for (const eye of eyes) {
      if (eye.destroyed || !reaches(eye.cone, box)) continue;
      let traced = this.traced.get(eye);
      if (!traced) this.traced.set(eye, (traced = new Traced()));
      const mesh = traced.meshFor(this.sight, lightOf(eye, wallDepth), box);
      if (mesh) meshes.push(mesh);
    }
    return meshes;
  }

  /** Frees the meshes of all eyes but those that pass the test. */
  keep(isKept: (eye: Eye) => boolean): void {
    for (const [eye, traced] of this.traced) {
      if (isKept(eye)) continue;
      traced.destroy();
      this.traced.delete(eye);
    }
  }
}
