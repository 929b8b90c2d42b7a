import { REGION_WORK } from './optimizer.js';
import { LightState, checkLight, failLight, putClippedLight, type LightShape } from './lights.js';
import { refuseArgument } from './options.js';
import { checkScene, type Scene } from './scene.js';
import type { Address } from './wasm/exports.js';
import { Handle } from './wasm/handle.js';
import { RECORD, bytes, check, doubles, wasm } from './wasm/instance.js';
import { writer } from './wasm/options.js';
import { input } from './wasm/scratch.js';

/**
 * Where a light falls, as polygons: its region, its penumbras and the walls that it shows. It holds
 * no colour or fall-off, so those can change for nothing.
 */
export class LightMesh {
  /** Grows whenever it is traced. */
  version = 0;
  /** The light that it was traced for. */
  readonly light = { x: 0, y: 0, range: 0, angle: 0, fov: 0, radius: 0 };
  /** @internal */
  readonly handle = new Handle('LightMesh', wasm.light_mesh_create(), wasm.light_mesh_destroy);
  private readonly state = new LightState();

  /** Traces the light, unless neither it nor anything in its reach has changed. True if it did. */
  update(scene: Scene, light: LightShape): boolean {
    const mesh = this.handle.live;
    const isSame = this.state.matches(scene, checkLight(light, 'LightMesh.update'));
    if (isSame && !wasm.light_mesh_is_stale(mesh, scene.asked(0))) return false;
    const address = checkScene(scene, 'LightMesh.update').asked(REGION_WORK);
    this.state.forget();
    writer.begin();
    putClippedLight(light);
    const status = wasm.light_mesh_trace(mesh, address);
    this.version++;
    if (status) failLight(status, 'LightMesh.update', light);
    this.state.remember(scene, light);
    const own = this.light;
    own.x = light.x;
    own.y = light.y;
    own.range = Math.max(light.range ?? Infinity, 0);
    own.angle = light.angle ?? 0;
    own.fov = Math.max(light.fov ?? 2 * Math.PI, 0);
    own.radius = Math.max(light.radius ?? 0, 0);
    return true;
  }

  /** The share of the light that reaches the point, from 0 to 1, before any fall-off. */
  share(x: number, y: number): number {
    return wasm.light_mesh_share(this.handle.live, x, y);
  }

  /** Frees the mesh now, and not when it is garbage-collected. Any later use throws. */
  destroy(): void {
    this.handle.destroy();
  }
}

/** @internal A light, a coloured light and a mesh are easily mixed up, so this names the mistake. */
export function addressOfMesh(mesh: LightMesh, call: string, field: string): Address {
  if (mesh instanceof LightMesh) return mesh.handle.live;
  refuseArgument(call, field, 'a LightMesh', mesh);
}

/** @internal Views of the module's memory, which last until the next call. */
export interface JoinedMeshes {
  /** Seven floats each: those of `sl_light_vertex`, and the number of the mesh. */
  vertices: Uint8Array;
  indices: Uint8Array;
  indexSize: number;
}

/** @internal */
export function joinMeshes(meshes: readonly LightMesh[]): JoinedMeshes {
  const addresses = input.hold(meshes.map((mesh) => mesh.handle.live));
  check(wasm.light_meshes_join(addresses, meshes.length), 'LightRenderer.draw');
  const [vertices, vertexBytes, indices, indexBytes, indexSize] = doubles().subarray(
    RECORD,
    RECORD + 5,
  );
  const view = (start: Address, size: number): Uint8Array => bytes().subarray(start, start + size);
  return { vertices: view(vertices, vertexBytes), indices: view(indices, indexBytes), indexSize };
}
