import { Scene, View, type Sprite } from 'sightline';

/**
 * Layers. Everything stops the walker. The picture draws walls and what is seen past, with props as
 * sprites, and only walls cut the map's cone.
 */
export const [WALL, SEEN_PAST, PROP] = [1, 2, 4];

/** Each obstacle's user value is its name. */
export const scene = new Scene<string>();
export const view = new View();

// A hall with a round end, and a side room behind a grate.
const apse = Array.from({ length: 9 }, (_, i) => {
  const angle = Math.PI * (1 + i / 8);
  return [260 + 150 * Math.cos(angle), 180 + 150 * Math.sin(angle)];
}).flat();
const east = [410, 330, 510, 330, 510, 560, 410, 560, 410, 760, 330, 860];
const west = [190, 860, 110, 760, 110, 640, 10, 600, 10, 400, 110, 360];
scene.addPolygon([...apse, ...east, ...west], { room: true, user: 'A brick wall' });
view.setLook(scene, {
  wallHeight: 110,
  walls: { texture: 'brick', size: 80 },
  floor: { texture: 'tiles', size: 70 },
  ceiling: { texture: 'wood' },
  ambient: 0x3c3c50,
  fog: 0x080a12,
  fogDistance: 1400,
});

for (const y of [250, 400, 550]) {
  for (const x of [185, 335]) {
    const pillar = scene.addCircle(x, y, 17, { user: 'A pillar' });
    view.setMaterial(pillar, { side: { texture: 'stone', size: 70 } });
  }
}
const grate = scene.addSegment(410, 330, 410, 490, { layers: SEEN_PAST, user: 'A grate' });
view.setMaterial(grate, { side: { texture: 'grate', size: 55 } });
const crate = scene.addRectangle(295, 620, 40, 40, { layers: SEEN_PAST, user: 'A crate' });
view.setMaterial(crate, { side: { texture: 'wood' }, height: 32 });
export const door = scene.addRectangle(-45, -5, 90, 10, { moving: true, user: 'A turning door' });
view.setMaterial(door, { side: { texture: 'metal' } });
scene.setPose(door, 260, 150);

const props = [
  { x: 150, y: 610, height: 50, texture: 'plant' },
  { x: 385, y: 520, height: 36, texture: 'barrel' },
  { x: 140, y: 190, height: 36, texture: 'barrel' },
] as const;
for (const { x, y } of props) scene.addCircle(x, y, 13, { layers: PROP });

export const lights = [
  { x: 270, y: 700, color: 0xffc98a, range: 420 },
  { x: 260, y: 320, color: 0xffb066, range: 300 },
  { x: 260, y: 70, color: 0x4d9dff, range: 300 },
  { x: 470, y: 410, color: 0x3dffb0, range: 280 },
  { x: 55, y: 490, color: 0xff4d8d, range: 300 },
].map((light) => ({ ...light, radius: 5, intensity: 1.2, layers: WALL | SEEN_PAST }));
lights.forEach((light, i) => view.setLight(i, scene, light));
scene.optimize();

const lamp = { base: 84, height: 26, texture: 'lamp', glows: true } as const;
export const sprites: Sprite[] = [...props, ...lights.map(({ x, y }) => ({ ...lamp, x, y }))];
