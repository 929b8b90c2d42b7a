// What js/wasm/lights.c and fog.c export. Addresses, statuses and counts are as in exports.ts.
type Point = [x: number, y: number];
type PixelBox = [column: number, row: number, width: number, height: number];
type Lighting = [numbers: number, count: number, ambient: number];
type Eye = [...Point, range: number, angle: number, fov: number, layers: number, ignore: number];

export interface LightExports {
  light_mesh_create(): number;
  light_mesh_destroy(mesh: number): void;
  light_mesh_trace(mesh: number, scene: number): number;
  light_mesh_is_stale(mesh: number, scene: number): number;
  light_mesh_share(mesh: number, ...point: Point): number;
  light_meshes_join(addresses: number, count: number): number;
  scene_version(scene: number): number;
  scene_changed_near(scene: number, version: number, ...disc: [...Point, range: number]): number;
  paint_mesh(pixels: number, mesh: number): number;
  lighting_at(...args: [...Lighting, ...Point]): number;
  paint_lighting(...lighting: Lighting): number;
  fog_create(): number;
  fog_destroy(fog: number): void;
  fog_clear(fog: number): void;
  fog_reveal(fog: number, scene: number): number;
  fog_is_explored(fog: number, ...point: Point): number;
  fog_version(fog: number, ...box: PixelBox): number;
  fog_read(fog: number, ...box: PixelBox): number;
  fog_save(fog: number): number;
  fog_restore(fog: number, bytes: number, size: number): number;
  paint_fog(fog: number, visible: number, color: number, thick: number, thin: number): number;
  visible_cells(scene: number, grid: number, ...args: [...Eye, clipped: number]): number;
}
