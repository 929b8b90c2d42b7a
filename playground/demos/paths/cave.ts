import type Phaser from 'phaser';
import { box, dice, oval, paintedMap, type Pen } from '../../site/paint';

export const TILE = 30;
export const [FLOOR, ROCK] = [0, 1];
export const WORLD = { x: 0, y: 0, width: 32 * TILE, height: 18 * TILE };

const PLAN = [
  '################################',
  '#####.......####..........######',
  '###..........................###',
  '##............................##',
  '#.........#########..........###',
  '#.........##########....###..###',
  '#..........#########....###...##',
  '#..........##########..####....#',
  '#..............................#',
  '#..........#########...........#',
  '#..........####...#............#',
  '##........####....#.....##.....#',
  '##........###.....##...####....#',
  '###..####.........##...####...##',
  '###..#####......####..........##',
  '###..................#.......###',
  '####.................##....#####',
  '################################',
];

function floor(pen: Pen): void {
  box(pen, '#182033', [0, 0, TILE, TILE]);
  box(pen, '#1b243a', [0.5, 0.5, TILE - 1, TILE - 1]);
}

function rock(pen: Pen): void {
  const roll = dice('rock');
  box(pen, '#39456b', [0, 0, TILE, TILE]);
  box(pen, '#56659a', [1, 1, TILE - 2, TILE - 3], 4);
  box(pen, '#4a5887', [1, 3, TILE - 2, TILE - 4], 4);
  for (let i = 0; i < 5; i++) oval(pen, '#3f4c78', 5 + 20 * roll(), 7 + 18 * roll(), 2.2, 1.4);
}

export function buildCave(scene: Phaser.Scene): {
  tiles: Phaser.Tilemaps.TilemapLayer;
  boulders: Phaser.GameObjects.Arc[];
  doors: Phaser.GameObjects.Rectangle[];
} {
  const { add } = scene;
  const data = PLAN.map((row) => [...row].map((cell) => (cell === '#' ? ROCK : FLOOR)));
  // Phaser's culling drops tiles that a turned camera shows.
  const tiles = paintedMap(scene, TILE, data, [floor, rock]).setSkipCull(true);
  const boulders = [add.circle(215, 215, 26), add.circle(690, 292, 18)];
  for (const boulder of boulders) boulder.setFillStyle(0x4a5887).setStrokeStyle(2, 0x6b7bb3);
  // Each door hangs from its top, and slides up into the rock.
  const doors = [add.rectangle(435, 60, 14, 60), add.rectangle(465, 240, 14, 30)];
  for (const door of doors) {
    door.setOrigin(0.5, 0).setScale(1, 0).setFillStyle(0xe8964a).setData('isOpen', true);
  }
  return { tiles, boulders, doors };
}
