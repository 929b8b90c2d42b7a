import Phaser from 'phaser';
import type { Sight } from 'sightline/phaser';
import { box, dice, oval, paint, picture, polygon } from '../../site/paint';

export const WORLD = { x: 0, y: -160, width: 2400, height: 800 };
export const START = { x: 150, y: 440 };

/** The tops of two islands, as x, y, x, y, ...: steps, a round hill, a cliff and slopes. */
const SKYLINES = [
  [0, 470, 230, 470, 230, 460, 260, 460, 260, 450, 290, 450, 290, 440, 350, 440]
    .concat(hill(350, 440, 340, 85))
    .concat([760, 470, 1040, 470]),
  [1400, 470, 1860, 470, 1990, 400, 2060, 400, 2090, 200, 2250, 200, 2320, 170, 2400, 170],
];
const LEDGES = [
  [820, 385],
  [900, 300],
  [800, 215],
];
export const COINS = [
  [520, 320],
  [845, 175],
  [1220, 370],
  [1620, 300],
  [2340, 130],
];

function hill(x: number, y: number, width: number, height: number): number[] {
  return Array.from({ length: 25 }, (_, i) => [
    x + (width * i) / 24,
    y - (height * (1 - Math.cos((Math.PI * i) / 12))) / 2,
  ]).flat();
}

/** Draws the land and makes it solid. Returns a function that moves its machines to a time. */
export function buildLand(scene: Phaser.Scene & { sightline: Sight }): (seconds: number) => void {
  const { sightline } = scene;
  drawSky(scene);
  for (const skyline of SKYLINES) sightline.add(drawIsland(scene, skyline));
  const boulder = scene.add.circle(1800, 478, 44, 0x6f6a8f).setStrokeStyle(3, 0x9a95bd);
  sightline.add(boulder.setDepth(-1));

  for (const [x, y] of LEDGES) {
    const ledge = picture(scene, x, y, plank(scene, 90, '#c98a4b')).setOrigin(0);
    sightline.add(ledge, { oneWay: true, shape: new Phaser.Geom.Line(0, 0, ledge.width, 0) });
  }
  const [ferry, lift, seesaw] = [100, 70, 200].map((it) =>
    picture(scene, 0, 0, plank(scene, it, '#8fd3e8')),
  );
  scene.add.triangle(1620, 435, 0, 70, 14, 0, 28, 70, 0x453a63).setDepth(-1);
  const run = (seconds: number): void => {
    ferry.setPosition(1220 - 125 * Math.cos(0.8 * seconds), 476);
    lift.setPosition(2020, 290 + 95 * Math.cos(0.9 * seconds));
    seesaw.setPosition(1620, 400).setRotation(0.4 * Math.sin(0.9 * seconds));
  };
  run(0);
  sightline.add([ferry, lift, seesaw], { moving: true });
  sightline.setBounds({ ...WORLD, height: 2 * WORLD.height });
  return run;
}

function drawIsland(scene: Phaser.Scene, skyline: number[]): Phaser.Geom.Polygon {
  const bottom = WORLD.y + WORLD.height + 200;
  const [left, right] = [skyline[0], skyline[skyline.length - 2]];
  const island = new Phaser.Geom.Polygon([...skyline, right, bottom, left, bottom]);
  const drawing = scene.add.graphics().fillStyle(0x2c2447).fillPoints(island.points);
  const roll = dice('stones');
  for (let i = 0; i < 260; i++) {
    const [x, y] = [left + 20 + (right - left - 40) * roll(), 200 + 440 * roll()];
    const isBuried = island.contains(x - 14, y - 24) && island.contains(x + 24, y - 24);
    if (isBuried) drawing.fillStyle(0x3a3059).fillRect(x, y, 6 + 10 * roll(), 5);
  }
  const grass = island.points.slice(0, -2).map(({ x, y }) => new Phaser.Math.Vector2(x, y + 3));
  drawing.lineStyle(7, 0x5fd394).strokePoints(grass);
  return island;
}

function plank(scene: Phaser.Scene, width: number, color: string): string {
  return paint(scene, `plank ${width}`, [width, 12], (pen) => {
    box(pen, color, [0, 0, width, 12], 3);
    box(pen, '#00000040', [0, 8, width, 4], 3);
    for (const x of [8, width - 8]) oval(pen, '#00000070', x, 4.5, 1.6);
  });
}

function drawSky(scene: Phaser.Scene): void {
  const { width, height } = WORLD;
  const sky = paint(
    scene,
    'sky',
    [width / 4, height / 4],
    (pen) => {
      pen.scale(1 / 4, 1 / 4);
      const dusk = pen.createLinearGradient(0, 0, 0, height);
      ['#1d2058', '#4a3585', '#b8558f', '#ffa876', '#ffd59a'].forEach((color, i) =>
        dusk.addColorStop(i / 4, color),
      );
      pen.fillStyle = dusk;
      pen.fillRect(0, 0, width, height);
      oval(pen, '#ffffff20', 620, 440, 95);
      oval(pen, '#ffe9c0', 620, 440, 62);
      const roll = dice('mountains');
      ['#a85b8e', '#7c4683', '#563870'].forEach((color, range) => {
        const peaks = Array.from({ length: 25 }, (_, i) => [
          100 * i + (i % 24 && 60 * roll()),
          500 + 55 * range - (i % 2 ? 50 + 50 * roll() : 30 * roll()),
        ]);
        polygon(pen, color, [...peaks.flat(), width, height, 0, height]);
      });
    },
    3,
  );
  scene.add.image(0, WORLD.y, sky).setOrigin(0).setDisplaySize(width, height).setDepth(-2);
}
