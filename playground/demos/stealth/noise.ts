import type Phaser from 'phaser';
import type { Vec2 } from 'sightline';
import type { Demo } from '../../site/demo';
import type { Guard } from './guard';
import { WALL } from './level';

/** Between the dots that show a noise. */
const SPACING = 24;
/** How fast a ripple spreads in a second, and how wide it is. */
const [SPEED, WIDTH] = [420, 90];

type Ripple = { dots: Vec2[]; distances: number[]; loudness: number; front: number };

/** Sound goes round corners and not through walls or shut doors: it travels as a walker does. */
export class Noise {
  private ripples: Ripple[] = [];
  private readonly drawing: Phaser.GameObjects.Graphics;

  constructor(
    private readonly scene: Demo,
    private readonly guards: Guard[],
  ) {
    this.drawing = scene.add.graphics().setDepth(1000.5);
  }

  /** Its loudness is how far it carries. */
  make(at: Vec2, loudness: number): void {
    const { guards } = this;
    const dots = gridAround(at, loudness);
    const listeners = [...guards.map(({ body }) => body), ...dots];
    const options = { limit: loudness, layers: WALL };
    const distances = this.scene.timed(() =>
      this.scene.sightline.walkingDistances(at.x, at.y, listeners, options),
    );
    guards.forEach((guard, i) => distances[i] <= loudness && guard.hear(at));
    this.ripples.push({ dots, distances: distances.slice(guards.length), loudness, front: 0 });
  }

  update(seconds: number): void {
    this.drawing.clear();
    this.ripples = this.ripples.filter(({ front, loudness }) => front < loudness + WIDTH);
    for (const ripple of this.ripples) {
      ripple.front += SPEED * seconds;
      ripple.dots.forEach(({ x, y }, i) => {
        const behind = (ripple.front - ripple.distances[i]) / WIDTH;
        if (behind < 0 || behind > 1) return;
        this.drawing.fillStyle(0xffffff, 0.8 * (1 - behind)).fillRect(x - 2, y - 2, 4, 4);
      });
    }
  }
}

function gridAround({ x, y }: Vec2, reach: number): Vec2[] {
  const dots = [];
  for (let dy = -reach; dy <= reach; dy += SPACING) {
    for (let dx = -reach; dx <= reach; dx += SPACING) {
      if (Math.hypot(dx, dy) < reach) dots.push({ x: x + dx, y: y + dy });
    }
  }
  return dots;
}
