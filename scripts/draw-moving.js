// Prints docs/images/moving.svg: real moves, drawn as a trail of outlines. Needs `npm run build`.
import { Mover, Scene, Shape } from '../dist/index.js';

const [WALL, EDGE, HERO, SPECIAL, TEXT] = ['#232c4d', '#7f8fc4', '#4cc9f0', '#ffc857', '#c5cee6'];
const parts = [];

/** @type {(shape: Shape, style: string) => void} */
function draw(shape, style) {
  const points = shape.points.map(({ x, y }) => [+x.toFixed(1), +y.toFixed(1)]);
  const [[x, y]] = points;
  if (shape.radius) parts.push(`<circle cx="${x}" cy="${y}" r="${shape.radius}" ${style}/>`);
  else parts.push(`<polygon points="${points.join(' ')}" ${style}/>`);
}

/** @type {(x: number, y: number, words: string) => void} */
function label(x, y, words) {
  parts.push(`<text x="${x}" y="${y}" fill="${TEXT}" text-anchor="middle">${words}</text>`);
}

/** @type {(walls: Shape[]) => Scene} */
function sceneOf(walls) {
  const scene = new Scene();
  for (const wall of walls) {
    scene.add(wall);
    draw(wall, `fill="${WALL}" stroke="${EDGE}"`);
  }
  return scene;
}

/**
 * Draws the mover at every `gap`-th frame, and filled at the end.
 * @type {(mover: Mover, frames: number, gap: number, step: (frame: number) => void) => void}
 */
function trail(mover, frames, gap, step) {
  const here = () => mover.shape.posed(mover.x, mover.y);
  for (let frame = 0; frame < frames; frame++) {
    if (frame % gap === 0) draw(here(), `fill="none" stroke="${HERO}" opacity="0.55"`);
    step(frame);
  }
  draw(here(), `fill="${HERO}"`);
}

function platformer() {
  const steps = [0, 210, 110, 210, 110, 200, 150, 200, 150, 190];
  const hill = [230, 190, 320, 130, 370, 130, 460, 210, 880, 210, 960, 60, 1000, 60];
  const scene = sceneOf([Shape.polygon([...steps, ...hill, 1000, 240, 0, 240])]);
  const platform = Shape.segment(560, 130, 740, 130);
  scene.add(platform, { oneWay: true });
  draw(platform, `stroke="${SPECIAL}" stroke-width="3"`);
  const settings = { x: 30, y: 210, up: { x: 0, y: -1 }, stepHeight: 10 };
  const hero = new Mover(Shape.rectangle(-10, -32, 20, 32), settings);
  let fall = 0;
  trail(hero, 301, 8, (frame) => {
    fall = frame === 178 ? -10 : (hero.onFloor ? 0 : fall) + 0.5;
    scene.move(hero, 3, fall);
  });
  label(120, 140, 'Steps');
  label(345, 78, 'Slopes');
  label(650, 56, 'A one-way platform');
  label(870, 110, 'Too steep');
}

function corridor() {
  const scene = sceneOf([Shape.rectangle(160, 300, 200, 50), Shape.rectangle(160, 390, 200, 50)]);
  const ball = new Mover(Shape.circle(0, 0, 20), { x: 50, y: 315 });
  trail(ball, 118, 8, () => scene.move(ball, 3, 1.7));
  label(240, 284, 'A gap of exactly its width');
}

function door() {
  const scene = sceneOf([Shape.rectangle(600, 300, 340, 30), Shape.rectangle(600, 410, 340, 30)]);
  const leaf = Shape.rectangle(720, 250, 60, 80);
  const id = scene.add(leaf, { moving: true });
  draw(leaf.posed(0, 80), `fill="${SPECIAL}" opacity="0.45"`);
  const ball = new Mover(Shape.circle(0, 0, 20), { x: 774, y: 354 });
  trail(ball, 81, 14, (frame) => {
    scene.setPose(id, 0, frame);
    scene.move(ball, 0, 0);
  });
  label(770, 284, 'A door that closes pushes it aside');
}

platformer();
corridor();
door();
console.log(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 30 1000 430" font-family="sans-serif" font-size="16">
<rect y="30" width="1000" height="430" fill="#06070c"/>
${parts.join('\n')}
</svg>`,
);
