import type Phaser from 'phaser';
import { box, dice, oval, paint, picture } from '../../site/paint';

export const WORLD = { x: 0, y: 0, width: 960, height: 540 };

type Shape = Phaser.GameObjects.Shape;

/** Draws a paved yard, and returns what casts shadows in it. */
export function buildYard(scene: Phaser.Scene): {
  things: Phaser.GameObjects.GameObject[];
  mill: Shape;
} {
  const { add } = scene;
  // The paving runs on past the yard, for screens of other proportions.
  add.tileSprite(480, 270, 3600, 2400, paintPaving(scene)).setScale(0.5);
  const mill = add.star(660, 190, 3, 14, 66, 0xc9935a).setStrokeStyle(2, 0x6b4526);
  const stones = [
    ...[0, 1, 2, 3].map((i) => add.circle(290 + 80 * i, 410, 17)),
    add.rectangle(170, 260, 22, 130),
    add.triangle(700, 400, 0, 60, 35, 0, 70, 60),
    add.ellipse(490, 95, 84, 40),
    add.circle(820, 290, 26),
  ];
  for (const stone of stones) stone.setFillStyle(0x8d93a6).setStrokeStyle(3, 0xffffff);
  const crate = paintCrate(scene);
  const crates = [
    picture(scene, 330, 175, crate).setAngle(20),
    picture(scene, 860, 460, crate).setAngle(-12),
  ];
  return { things: [mill, ...stones, ...crates], mill };
}

function paintPaving(scene: Phaser.Scene): string {
  return paint(scene, 'paving', [256, 256], (pen) => {
    const roll = dice('paving');
    box(pen, '#8e8c8a', [0, 0, 256, 256]);
    for (let row = 0; row < 8; row++) {
      const shades = [0, 1, 2, 3].map(() => `hsl(30 5% ${76 + 12 * roll()}%)`);
      for (let i = -1; i < 4; i++) {
        box(pen, shades[i & 3], [64 * i + 32 * (row % 2) + 1, 32 * row + 1, 62, 30], 3);
      }
    }
    for (let i = 0; i < 500; i++) oval(pen, '#0000000d', 256 * roll(), 256 * roll(), 2 * roll());
  });
}

function paintCrate(scene: Phaser.Scene): string {
  return paint(scene, 'crate', [56, 56], (pen) => {
    box(pen, '#e2b075', [0, 0, 56, 56]);
    box(pen, '#6b4526', [6, 6, 44, 44]);
    for (let i = 0; i < 4; i++) box(pen, '#c48e54', [7 + 10.75 * i, 7, 9.75, 42]);
  });
}
