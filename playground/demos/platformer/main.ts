import Phaser from 'phaser';
import type { SightMover } from 'sightline/phaser';
import { Demo, play } from '../../site/demo';
import { box, oval, paint, picture } from '../../site/paint';
import { COINS, START, WORLD, buildLand } from './land';

const [GRAVITY, RUN, JUMP] = [1400, 210, 560];
/** Seconds by which a jump may come too early or too late, and still count. */
const GRACE = 0.1;
const JUMP_KEYS = ['Space', 'ArrowUp', 'KeyW'];

class Platformer extends Demo {
  hero!: Phaser.Types.Physics.Arcade.ImageWithDynamicBody;
  mover!: SightMover;
  coins!: Phaser.GameObjects.Image[];
  runMachines!: (seconds: number) => void;
  /** The times of the last jump asked for, and the last frame on a floor. */
  askedAt = -1;
  stoodAt = -1;

  create(): void {
    const { keys, panel } = this;
    this.runMachines = buildLand(this);
    this.hero = this.physics.add.image(START.x, START.y, paintHero(this)).setScale(0.5);
    // Arcade moves the body, and the mover gives it slopes, steps, ledges and lifts.
    this.mover = this.sightline.createMover(this.hero, { stepHeight: 11 });
    this.coins = COINS.map(([x, y]) => picture(this, x, y, paintCoin(this)));
    this.follow(this.hero, WORLD, 1.1);

    [this.askedAt, this.stoodAt] = [-1, -1];
    keys.on(JUMP_KEYS, () => (this.askedAt = this.clock));
    panel.pad('Left', '←', 'ArrowLeft');
    panel.pad('Right', '→', 'ArrowRight');
    panel.pad('Drop', '↓', 'ArrowDown');
    panel.pad('Jump', '↑', 'ArrowUp');
    panel.button('Start again', 'KeyR', () => this.scene.restart());
  }

  override update(): void {
    const { hero, mover, keys, clock } = this;
    this.runMachines(clock);
    const way = this.isOver ? 0 : keys.axis(['ArrowLeft', 'KeyA'], ['ArrowRight', 'KeyD']);
    hero.setVelocityX(RUN * way);
    if (this.isOver) return;
    if (way) hero.flipX = way < 0;
    mover.dropThrough = keys.isDown('ArrowDown', 'KeyS');

    if (mover.onFloor && hero.body.velocity.y >= 0) this.stoodAt = clock;
    if (clock - this.askedAt < GRACE && clock - this.stoodAt < GRACE) {
      hero.setVelocityY(-JUMP);
      [this.askedAt, this.stoodAt] = [-1, -1];
    }
    if (mover.crushed || hero.y > WORLD.y + WORLD.height + 40) hero.body.reset(START.x, START.y);
    this.collect();
  }

  collect(): void {
    for (const coin of this.coins) {
      coin.scaleX = 0.1 + 0.4 * Math.abs(Math.cos(2.5 * this.clock));
      if (Phaser.Math.Distance.BetweenPoints(this.hero, coin) < 28) coin.destroy();
    }
    this.coins = this.coins.filter(({ active }) => active);
    this.panel.say(`Coins: ${COINS.length - this.coins.length} of ${COINS.length}`);
    if (this.coins.length === 0) this.end('Every coin!', `In ${Math.round(this.clock)} seconds.`);
  }
}

function paintHero(scene: Demo): string {
  return paint(scene, 'hero', [22, 32], (pen) => {
    for (const x of [2, 13]) box(pen, '#16304f', [x, 25, 7, 7], 2);
    box(pen, '#4cc9f0', [0, 0, 22, 28], 8);
    box(pen, '#ff5d73', [0, 17, 22, 4]);
    box(pen, '#16304f', [6, 5, 15, 9], 4);
    for (const x of [12, 17.5]) oval(pen, '#ffffff', x, 9.5, 1.5, 2.2);
  });
}

function paintCoin(scene: Demo): string {
  return paint(scene, 'coin', [22, 22], (pen) => {
    oval(pen, '#fff1b8', 11, 11, 11);
    oval(pen, '#ffc233', 11, 11, 9);
    box(pen, '#d98c14', [9.5, 6, 3, 10], 1);
  });
}

export default play(Platformer, {
  physics: { default: 'arcade', arcade: { gravity: { x: 0, y: GRAVITY }, fixedStep: false } },
});
