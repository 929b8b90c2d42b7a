import Phaser from 'phaser';
import { Shape, direction, type Vec2 } from 'sightline';
import type { SightHit } from 'sightline/phaser';
import { Demo, play, type Drag } from '../../site/demo';
import { glow } from '../../site/paint';

const { Angle, Clamp } = Phaser.Math;
const WORLD = { x: 0, y: 0, width: 960, height: 540 };
const ROOM = new Phaser.Geom.Rectangle(12, 12, 936, 516);
const LASER_RADIUS = 10;

class Bounce extends Demo {
  mirrors: Phaser.GameObjects.Shape[] = [];
  turning: Phaser.GameObjects.Shape[] = [];
  hits: SightHit[] = [];
  laser!: Phaser.GameObjects.Image;
  beam!: Phaser.GameObjects.Graphics;
  bounces!: HTMLInputElement;

  create(): void {
    const { add } = this;
    this.showWhole(WORLD);
    add
      .graphics()
      .fillStyle(0x0d1220)
      .fillRectShape(ROOM)
      .lineStyle(2, 0x46547a)
      .strokeRectShape(ROOM);
    this.turning = [
      add.rectangle(560, 120, 150, 16),
      add.rectangle(250, 430, 130, 16).setAngle(30),
      add.triangle(790, 400, 0, 104, 60, 0, 120, 104),
      add.star(490, 400, 4, 34, 70),
    ];
    const round = [add.circle(370, 170, 56), add.circle(660, 270, 38), add.circle(130, 130, 32)];
    this.mirrors = [...this.turning, ...round, add.ellipse(830, 130, 130, 64).setAngle(35)];
    this.sightline.add(this.mirrors).setBounds(ROOM);

    this.beam = add.graphics().setBlendMode(Phaser.BlendModes.ADD);
    this.laser = add.image(90, 300, glow(this)).setScale(0.7).setRotation(-0.34);
    this.bounces = this.panel.slider('Bounces', 1, 100, 24);
  }

  grab(at: Vec2): Drag {
    return this.isAt(this.laser, at) ? (to) => this.tap(to) : (to) => this.hover(to);
  }

  tap({ x, y }: Vec2): void {
    this.laser.setPosition(x, y);
  }

  hover(at: Vec2): void {
    if (this.isAt(this.laser, at)) return;
    this.laser.rotation = Angle.BetweenPoints(this.laser, at);
  }

  override update(_: number, delta: number): void {
    const { laser, hits } = this;
    for (const mirror of this.turning) mirror.rotation += delta / 38_000;
    laser.rotation += (this.keys.axis('KeyQ', 'KeyE') * delta) / 2000;
    laser.copyPosition(this.steering.scale(0.25 * delta).add(laser));
    this.keepLaserClear();

    const { x, y } = direction(laser.rotation);
    const limit = Math.round(this.bounces.valueAsNumber);
    this.timed(() => this.sightline.bounce(laser.x, laser.y, x, y, { limit }, hits));
    this.panel.say(`${hits.length} ${hits.length === 1 ? 'bounce' : 'bounces'}`);
    this.draw();
  }

  /** Wherever the laser is put, it goes to the nearest place in the room and out of the mirrors. */
  keepLaserClear(): void {
    const { laser } = this;
    const x = Clamp(laser.x, ROOM.left + LASER_RADIUS, ROOM.right - LASER_RADIUS);
    const y = Clamp(laser.y, ROOM.top + LASER_RADIUS, ROOM.bottom - LASER_RADIUS);
    const { geometry } = this.sightline;
    const push = this.timed(() => geometry.separation(Shape.circle(x, y, LASER_RADIUS)));
    laser.setPosition(x + (push?.x ?? 0), y + (push?.y ?? 0));
  }

  draw(): void {
    const { laser, hits, beam } = this;
    for (const mirror of this.mirrors) {
      const isStruck = hits.some((hit) => hit.object === mirror);
      mirror.setFillStyle(isStruck ? 0x25304d : 0x171e30);
      mirror.setStrokeStyle(2, isStruck ? 0xc4d4ff : 0x46547a);
    }
    beam.clear();
    hits.forEach((hit, i) => {
      const from = hits[i - 1] ?? laser;
      const strength = 1 - (0.85 * i) / hits.length;
      const hue = (0.96 + (0.75 * i) / hits.length) % 1;
      const { color } = Phaser.Display.Color.HSVToRGB(hue, 0.75, 1);
      for (const width of [14, 6, 2]) {
        beam.lineStyle(width, color, strength * (2 / width) ** 1.3);
        beam.lineBetween(from.x, from.y, hit.x, hit.y);
      }
      beam.fillStyle(color, strength).fillCircle(hit.x, hit.y, 4);
    });
    beam.lineStyle(2, 0xff4d6d).strokeCircle(laser.x, laser.y, LASER_RADIUS);
  }
}

export default play(Bounce);
