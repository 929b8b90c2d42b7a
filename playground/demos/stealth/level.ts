import type Phaser from 'phaser';
import type { Vec2 } from 'sightline';
import type { Sight } from 'sightline/phaser';
import { paintedMap, picture } from '../../site/paint';
import { TILE, TILES, paintArt } from './art';

/** Layers. Both stop feet, but only walls stop eyes and light. */
export const [WALL, LOW] = [1, 2];

// # wall   . marble   , boards   : carpet   o pillar   c showcase   | door
const PLAN = [
  '################################',
  '#,,,,,,,,#::::::::::::#,,,,,,,,#',
  '#,,,,,,,,#::::::::::::#,,,,,,,,#',
  '#,,,##,,,|:::o::::o:::|,,c,,#,,#',
  '#,,,##,,,#::::::::::::#,,,,,#,,#',
  '#,,,,,,,,#::::::::::::#,,,,,,,,#',
  '#,,,,,,,,#####....#####,,,,,,,,#',
  '###,,#####............#####,,###',
  '#,,,,,,,,#............#,,,,,,,,#',
  '#,,,,,,,,#..o..cc..o..#,,,,,,,,#',
  '#,,c,,#,,..............,,#,,c,,#',
  '#,,,,,#,,..............,,#,,,,,#',
  '#,,,,,,,,#..o......o..#,,,,,,,,#',
  '#,,,,,,,,#............#,,,,,,,,#',
  '#####,,###............###,,#####',
  '#::::::::####......####::::::::#',
  '#::o::o::|............|::o::o::#',
  '#::::::::#............#::::::::#',
  '################################',
];
export const WORLD = { x: 0, y: 0, width: PLAN[0].length * TILE, height: PLAN.length * TILE };

/** The middle of a tile. */
function spot([column, row]: number[]): Vec2 {
  return { x: (column + 0.5) * TILE, y: (row + 0.5) * TILE };
}

/** From column, row, column, row, ... */
function spots(...numbers: number[]): Vec2[] {
  return numbers.flatMap((_, i) => (i % 2 ? [] : spot(numbers.slice(i))));
}

export const START = spot([15.5, 15]);
export const EXIT = spot([15.5, 17]);
export const GEMS = spots(1.5, 1.5, 15.5, 2, 29.5, 16.5);
export const SCONCES = [
  ...spots(7, 1, 15.5, 1, 24, 1),
  ...spots(1.5, 8, 10.5, 7, 20.5, 7, 29.5, 8),
  ...spots(2, 15, 9.8, 13, 21.2, 13, 29, 15),
];
export const BEATS = [
  spots(13, 8, 20.5, 8, 20.5, 11, 10.5, 11, 10.5, 8),
  spots(11, 2, 20, 2, 20, 4.5, 11, 4.5),
  spots(7, 5, 2, 5, 2, 2, 7, 2),
  spots(2, 12.5, 7.5, 12.5, 7.5, 8.5, 2, 8.5),
  spots(29.5, 2, 24, 2, 24, 9, 29.5, 12.5),
  spots(24, 15.2, 29, 15.2, 24, 12.5),
];

/** Draws the museum, and makes its walls, pillars, showcases and doors obstacles. */
export function buildMuseum(
  scene: Phaser.Scene & { sightline: Sight },
): Phaser.GameObjects.Image[] {
  const { sightline, add } = scene;
  paintArt(scene);
  const data = PLAN.map((cells, row) => [...cells].map((_, column) => tileAt(column, row)));
  const walls = paintedMap(scene, TILE, data, TILES);
  sightline.add(walls, { tiles: [0, 1], layers: WALL });
  const rim = add.graphics().lineStyle(3, 0x2a1420);
  for (const { x1, y1, x2, y2 } of sightline.geometry.edges(sightline.idsOf(walls)[0])) {
    rim.lineBetween(x1, y1, x2, y2);
  }

  const doors: Phaser.GameObjects.Image[] = [];
  PLAN.forEach((cells, row) =>
    [...cells].forEach((cell, column) => {
      const { x, y } = spot([column, row]);
      if (cell === 'o') sightline.add(add.circle(x, y, 17, 0xb9b4c4).setStrokeStyle(3, 0xffffff));
      if (cell === 'c') sightline.add(picture(scene, x, y, 'showcase'), { layers: LOW });
      if (cell === '|') doors.push(picture(scene, x, y, 'door').setData('shut', { x, y }));
    }),
  );
  sightline.add(doors, { moving: true });
  return doors;
}

/** A wall shows its face if there is floor below it. Furniture stands on the floor to its left. */
function tileAt(column: number, row: number): number {
  const cell = PLAN[row][column];
  if (cell === '#') return (PLAN[row + 1]?.[column] ?? '#') === '#' ? 0 : 1;
  return '.,:'.includes(cell) ? 2 + '.,:'.indexOf(cell) : tileAt(column - 1, row);
}
