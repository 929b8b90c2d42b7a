import Phaser from 'phaser';
import { SightlinePlugin, type SightHit } from 'sightline/phaser';

const BOUNCES = 24;

class Bounce extends Phaser.Scene {
  declare sightline: SightlinePlugin;
  mirrors: Phaser.GameObjects.Shape[] = [];
  hits: SightHit[] = [];
  laser!: Phaser.GameObjects.Arc;
  beam!: Phaser.GameObjects.Graphics;
  aim = { x: 330, y: 215 };

  create(): void {
    const { add } = this;
    const turning = [
      add.rectangle(560, 120, 150, 16),
      add.rectangle(250, 430, 130, 16).setAngle(30),
      add.triangle(790, 400, 0, 104, 60, 0, 120, 104),
      add.star(490, 400, 4, 34, 70),
    ];
    const round = [add.circle(370, 170, 56), add.circle(660, 270, 38), add.circle(130, 110, 32)];
    this.mirrors = [...turning, ...round, add.ellipse(830, 130, 130, 64).setAngle(35)];
    this.tweens.add({ targets: turning, angle: '+=360', duration: 240_000, repeat: -1 });
    const walls = add.rectangle(480, 270, 936, 516).setStrokeStyle(2, 0x323d5a);
    this.sightline.add(this.mirrors).add(walls, { room: true });

    this.beam = add.graphics().setBlendMode(Phaser.BlendModes.ADD);
    this.laser = add.circle(90, 300, 9, 0xffffff).setStrokeStyle(8, 0xff4d6d, 0.5);
    this.input.on('pointermove', ({ x, y }: Phaser.Input.Pointer) => (this.aim = { x, y }));
    this.input.on('pointerdown', ({ x, y }: Phaser.Input.Pointer) => this.laser.setPosition(x, y));
  }

  override update(): void {
    const { laser, aim, hits, beam } = this;
    const angle = Phaser.Math.Angle.BetweenPoints(laser, aim);
    const [dx, dy] = [Math.cos(angle), Math.sin(angle)];

    const start = performance.now();
    this.sightline.bounce(laser.x, laser.y, dx, dy, { limit: BOUNCES }, hits);
    this.registry.set('milliseconds', performance.now() - start);

    for (const mirror of this.mirrors) {
      const struck = hits.some((hit) => hit.object === mirror);
      mirror
        .setFillStyle(struck ? 0x25304d : 0x171e30)
        .setStrokeStyle(2, struck ? 0xc4d4ff : 0x46547a);
    }
    beam.clear();
    hits.forEach((hit, i) => {
      const from = hits[i - 1] ?? laser;
      const strength = 1 - i / BOUNCES;
      const { color } = Phaser.Display.Color.HSVToRGB((0.96 + (0.75 * i) / BOUNCES) % 1, 0.75, 1);
      for (const width of [14, 6, 2]) {
        beam.lineStyle(width, color, strength * (2 / width) ** 1.3);
        beam.lineBetween(from.x, from.y, hit.x, hit.y);
      }
      beam.fillStyle(color, strength).fillCircle(hit.x, hit.y, 4);
    });
  }
}

export default new Phaser.Game({
  parent: 'game',
  width: 960,
  height: 540,
  backgroundColor: 0x0b0f1a,
  plugins: { scene: [{ key: 'sightline', plugin: SightlinePlugin, mapping: 'sightline' }] },
  scene: Bounce,
});
