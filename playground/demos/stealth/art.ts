import type Phaser from 'phaser';
import { box, dice, oval, paint, polygon, type Pen } from '../../site/paint';

export const TILE = 48;

function wallTop(pen: Pen): void {
  box(pen, '#a8686a', [0, 0, TILE, TILE]);
  for (let row = 0; row < 4; row++) {
    for (let i = -1; i < 2; i++) {
      box(pen, '#e09c92', [24 * i + 12 * (row % 2) + 0.5, 12 * row + 0.5, 23, 11], 2);
    }
  }
}

function wallFace(pen: Pen): void {
  wallTop(pen);
  box(pen, '#e4e0f2', [0, 17, TILE, 3]);
  box(pen, '#7c4a4a', [0, 20, TILE, 28]);
  for (let row = 0; row < 3; row++) {
    const color = ['#e0a48a', '#d2927a', '#b87c6a'][row];
    for (let i = -1; i < 3; i++)
      box(pen, color, [16 * i + 8 * (row % 2) + 0.5, 21 + 9 * row, 15, 8]);
  }
}

function marble(pen: Pen): void {
  box(pen, '#a9a7b2', [0, 0, TILE, TILE]);
  for (const [x, y] of [0, 1, 2, 3].map((i) => [i % 2, i >> 1])) {
    box(pen, x === y ? '#f1eee9' : '#cfd0d9', [24 * x + 0.5, 24 * y + 0.5, 23, 23]);
  }
}

function boards(pen: Pen): void {
  const roll = dice('boards');
  for (let row = 0; row < 4; row++) {
    box(pen, `hsl(31 48% ${62 + 8 * roll()}%)`, [0, 12 * row, TILE, 12]);
    box(pen, '#8d6844', [0, 12 * row, TILE, 1]);
    box(pen, '#8d6844', [(row * 19 + 7) % TILE, 12 * row, 1, 12]);
  }
}

function carpet(pen: Pen): void {
  box(pen, '#5fa8a4', [0, 0, TILE, TILE]);
  polygon(pen, '#74bcb4', [24, 0, 48, 24, 24, 48, 0, 24]);
  polygon(pen, '#e9dcae', [24, 20, 28, 24, 24, 28, 20, 24]);
}

/** In the order of the map's tile numbers. */
export const TILES = [wallTop, wallFace, marble, boards, carpet];

/** Someone seen from above, who faces +x. */
function person(pen: Pen, coat: string, hat: string, trim: string): void {
  oval(pen, '#0b0d18', 14, 14, 9.5, 14);
  oval(pen, coat, 14, 14, 8, 12.5);
  oval(pen, '#f3c9a0', 23, 21, 3.2);
  oval(pen, trim, 18.5, 14, 6.5, 6);
  oval(pen, '#0b0d18', 14, 14, 7.6);
  oval(pen, hat, 14, 14, 6.6);
}

export function paintArt(scene: Phaser.Scene): void {
  paint(scene, 'thief', [28, 28], (pen) => person(pen, '#4cc9f0', '#1d3f73', '#ffffff'));
  paint(scene, 'guard', [28, 28], (pen) => person(pen, '#ff9f43', '#fff1d6', '#33261a'));
  paint(scene, 'gem', [26, 24], (pen) => {
    polygon(pen, '#ff4fb8', [6, 0, 20, 0, 26, 8, 13, 24, 0, 8]);
    polygon(pen, '#ffb3e1', [6, 0, 20, 0, 26, 8, 0, 8]);
    polygon(pen, '#ff82cf', [8, 8, 18, 8, 13, 24]);
    polygon(pen, '#ffffff', [13, 0, 18, 8, 8, 8]);
  });
  paint(scene, 'exit', [44, 44], (pen) => {
    box(pen, '#3dffa0', [0, 0, 44, 44], 6);
    box(pen, '#0c3324', [3, 3, 38, 38], 4);
    polygon(pen, '#3dffa0', [18, 9, 26, 9, 26, 22, 34, 22, 22, 35, 10, 22, 18, 22]);
  });
  paint(scene, 'showcase', [48, 36], (pen) => {
    box(pen, '#4a3324', [0, 0, 48, 36], 2);
    box(pen, '#a9e4f5', [3, 3, 42, 30]);
    oval(pen, '#d9982b', 24, 18, 9);
    oval(pen, '#ffe08a', 24, 18, 5.5);
    polygon(pen, '#ffffff80', [6, 33, 22, 3, 29, 3, 13, 33]);
  });
  paint(scene, 'door', [14, 48], (pen) => {
    box(pen, '#5b3a1e', [0, 0, 14, 48]);
    box(pen, '#f0b45a', [2, 2, 10, 44]);
  });
  for (const [sign, color] of Object.entries({ '?': '#ffd54a', '!': '#ff4d4d' })) {
    paint(scene, sign, [22, 22], (pen) => {
      oval(pen, color, 11, 11, 11);
      Object.assign(pen, {
        fillStyle: '#0b0d18',
        font: 'bold 17px sans-serif',
        textAlign: 'center',
      });
      pen.fillText(sign, 11, 17);
    });
  }
}
