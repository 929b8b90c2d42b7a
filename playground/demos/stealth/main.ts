import Phaser from 'phaser';
import { direction, type Vec2 } from 'sightline';
import type { Eye, Fog, SightMover } from 'sightline/phaser';
import { Demo, play, type Drag } from '../../site/demo';
import { glow, picture } from '../../site/paint';
import { TILE } from './art';
import { ACTORS, Guard } from './guard';
import { BEATS, EXIT, GEMS, SCONCES, START, WALL, WORLD, buildMuseum } from './level';
import { Noise } from './noise';

const { Angle, Clamp, Distance, Vector2 } = Phaser.Math;
/** Pixels a second. Anything faster than creeping is heard. */
const [RUNNING, CREEPING] = [165, 85];
const [FOOTSTEP, COIN] = [120, 330];
const THROW = 300;

type Image = Phaser.GameObjects.Image;

class Stealth extends Demo {
  thief!: Image;
  mover!: SightMover;
  eye!: Eye;
  fog!: Fog;
  noise!: Noise;
  guards!: Guard[];
  doors!: Image[];
  gems!: Image[];
  compass!: Phaser.GameObjects.Triangle;
  coin!: Phaser.GameObjects.Arc;
  landing: Vec2 | null = null;
  /** How far the thief has run since the last footstep. */
  stride = 0;

  create(): void {
    const { add, sightline } = this;
    this.doors = buildMuseum(this);
    const thief = (this.thief = picture(this, START.x, START.y, 'thief').setAngle(-90));
    thief.setDepth(ACTORS + 0.1);
    this.mover = sightline.createMover(thief, { shape: new Phaser.Geom.Circle(28, 28, 24) });
    this.follow(thief, WORLD, 1.05);

    const lighting = sightline.createLighting({ ambient: 0x39426b });
    const shine = (follow: Image, color: number, range: number): Image => {
      lighting.addLight({ follow, color, range, radius: 5, layers: WALL });
      return follow.setDepth(ACTORS);
    };
    lighting.addLight({ follow: thief, color: 0x4a6898, range: 240, layers: WALL });
    for (const { x, y } of SCONCES)
      shine(add.image(x, y - 16, glow(this)).setScale(0.5), 0xe08a3c, 280);
    this.gems = GEMS.map(({ x, y }) => shine(picture(this, x, y, 'gem'), 0xff3fb0, 130));
    shine(picture(this, EXIT.x, EXIT.y, 'exit'), 0x1fc878, 150);

    this.guards = BEATS.map((beat) => new Guard(this, beat, thief, lighting, this.doors));
    const eye = (this.eye = sightline.createEye({ follow: thief, layers: WALL }));
    this.fog = sightline.createFog({ bounds: WORLD, eyes: [eye], color: 0x05070d });
    const bodies = this.guards.map(({ body }) => body);
    sightline.hideUnseen(bodies, eye);

    this.noise = new Noise(this, this.guards);
    [this.landing, this.stride] = [null, 0];
    this.coin = add.circle(0, 0, 4, 0xffd54a).setDepth(ACTORS).setVisible(false);
    this.compass = add.triangle(0, 0, 0, 0, 9, 4, 0, 8).setDepth(1002);
    this.panel.button('Throw a coin', 'Space', () => {
      this.tap(new Vector2().setToPolar(thief.rotation, THROW).add(thief));
    });
    this.panel.button('Start again', 'KeyR', () => this.scene.restart());
  }

  grab(): Drag | null {
    return this.isOver ? null : 'stick';
  }

  /** Throws a coin, which drops just short of any wall in its way. */
  tap(at: Vec2): void {
    const { thief } = this;
    if (this.isOver || this.landing) return;
    const aim = direction(Angle.BetweenPoints(thief, at));
    const range = Math.min(Distance.BetweenPoints(thief, at), THROW);
    const hit = this.sightline.cast(thief.x, thief.y, aim.x, aim.y, { range, layers: WALL });
    this.landing = new Vector2(aim).scale(hit ? hit.distance - 8 : range).add(thief);
    this.coin.copyPosition(thief).setVisible(true);
  }

  override update(_: number, delta: number): void {
    const seconds = delta / 1000;
    this.noise.update(seconds);
    if (this.isOver) return;
    this.slideDoors(seconds);
    this.sneak(seconds);
    this.flyCoin(seconds);
    for (const guard of this.guards) guard.update(seconds);
    this.pursueGoal();
    if (this.guards.some(({ body }) => this.isNear(body)))
      this.finish('Caught!', 'Creep, and throw coins to lure guards away.');
  }

  sneak(seconds: number): void {
    const { thief, steering } = this;
    const step = steering.scale(RUNNING);
    if (this.keys.isDown('ShiftLeft', 'ShiftRight')) step.limit(CREEPING - 1);
    const speed = step.length();
    if (speed > 0) thief.rotation = Angle.RotateTo(thief.rotation, step.angle(), 14 * seconds);
    this.mover.move(step.x * seconds, step.y * seconds);
    if (speed > CREEPING) this.stride += speed * seconds;
    if (this.stride < 60) return;
    this.stride = 0;
    this.noise.make(thief, FOOTSTEP);
  }

  flyCoin(seconds: number): void {
    const { coin, landing } = this;
    if (!landing) return;
    coin.copyPosition(
      new Vector2(landing)
        .subtract(coin)
        .limit(600 * seconds)
        .add(coin),
    );
    if (Distance.BetweenPoints(coin, landing) > 0.1) return;
    this.landing = null;
    this.noise.make(landing, COIN);
  }

  /** The plugin follows the doors, so sight, light and sound need no word of this. */
  slideDoors(seconds: number): void {
    const people = [this.thief, ...this.guards.map(({ body }) => body)];
    for (const door of this.doors) {
      const shut: Vec2 = door.getData('shut');
      const doorway = { x: shut.x - TILE / 2, y: shut.y - TILE / 2, width: TILE, height: TILE };
      const isCalled = people.some((it) => Distance.BetweenPoints(it, shut) < 70);
      // Out of sight, guards slip through shut doors: one that opened would show through the fog.
      const opens = isCalled && this.eye.sees(doorway);
      const y = Clamp(door.y + (opens ? -240 : 120) * seconds, shut.y - TILE, shut.y);
      if (y !== door.y) door.y = y;
    }
  }

  /** The goal is the nearest gem, and then the exit. */
  pursueGoal(): void {
    const { thief, gems, compass } = this;
    const away = (it: Vec2): number => Distance.BetweenPoints(thief, it);
    const goal = gems.sort((a, b) => away(a) - away(b))[0] ?? EXIT;
    compass.setRotation(Angle.BetweenPoints(thief, goal));
    compass.copyPosition(new Vector2().setToPolar(compass.rotation, 28).add(thief));
    compass.setFillStyle(goal === EXIT ? 0x3dffa0 : 0xff5fc8);
    const count = `Take the gems: ${GEMS.length - gems.length} of ${GEMS.length}`;
    const isChased = this.guards.some(({ mood }) => mood === 'chase');
    this.panel.say(isChased ? 'Seen! Run!' : goal === EXIT ? 'Now back to the exit' : count);
    if (!this.isNear(goal)) return;
    if (goal === EXIT)
      this.finish('You got away!', `Three gems in ${Math.round(this.clock)} seconds.`);
    else gems.shift()?.destroy();
  }

  isNear(place: Vec2): boolean {
    return Distance.BetweenPoints(this.thief, place) < 28;
  }

  finish(title: string, text: string): void {
    if (this.isOver) return;
    for (const guard of this.guards) guard.stop();
    this.panel.say('');
    this.end(title, text);
  }
}

export default play(Stealth, { backgroundColor: 0x05070d });
