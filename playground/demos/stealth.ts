import Phaser from 'phaser';
import { SightlinePlugin, type Eye, type Lighting, type SightMover } from 'sightline/phaser';
import { ROOMS, WORLD, buildLevel, spot } from './stealth-level';

const { Angle, Distance, Vector2 } = Phaser.Math;
const CONE = { fov: Phaser.Math.DegToRad(70), range: 200 };
const [CALM, ALERT] = [0xffb000, 0xff0800];
const BEAT = [
  [2.5, 2.5],
  [9.5, 2.5],
  [9.5, 9.5],
  [2.5, 9.5],
];
const FONT = {
  font: '600 20px system-ui, sans-serif',
  backgroundColor: '#0a0d14cc',
  padding: { x: 14, y: 8 },
};

type Shape = Phaser.GameObjects.Shape;
type Guard = { body: Shape; eye: Eye; room: number; corner: number };

class Stealth extends Phaser.Scene {
  declare sightline: SightlinePlugin;
  lighting!: Lighting;
  thief!: Shape;
  mover!: SightMover;
  guards!: Guard[];
  /** The gems that are left, and then the exit. */
  goals!: Shape[];
  alarm = 0;
  over = false;
  label!: Phaser.GameObjects.Text;
  hud!: Phaser.GameObjects.Graphics;
  keys!: Record<string, Phaser.Input.Keyboard.Key>;

  create(): void {
    const { add, sightline } = this;
    [this.alarm, this.over, this.guards] = [0, false, []];
    this.lighting = sightline.add(buildLevel(this)).createLighting({ ambient: 0x3a4468 });

    const { x, y } = spot(4, 6, 6);
    this.thief = add.circle(x, y, 9, 0x4cc9f0).setStrokeStyle(2, 0xffffff).setDepth(1003);
    this.mover = sightline.createMover(this.thief);
    this.lighting.addLight({ follow: this.thief, color: 0x35598a, range: 300 });
    const torch = sightline.createEye({ follow: this.thief });
    sightline.createFog({
      bounds: WORLD,
      pixelSize: 4,
      eyes: [torch],
      color: 0x05070d,
      unexplored: 0.62,
      explored: 0.35,
    });
    this.cameras.main.setBounds(0, 0, WORLD.width, WORLD.height).startFollow(this.thief);

    for (let room = 0; room < ROOMS; room++) if (room !== 4) this.addGuard(room);
    this.goals = [1, 7, 10].map((room) => this.addGoal(room, 4, 0xff5fc8));
    this.goals.push(this.addGoal(3, 8, 0x3dffa0));
    this.hud = add.graphics().setDepth(1004);
    this.label = add.text(16, 16, '', FONT).setScrollFactor(0).setDepth(1004);
    this.keys = this.input.keyboard?.addKeys('W,A,S,D,UP,DOWN,LEFT,RIGHT') as typeof this.keys;
  }

  addGuard(room: number): void {
    const corner = (3 * room + 1) % 4;
    const { x, y } = spot(room, BEAT[corner][0], BEAT[corner][1]);
    const body = this.add.triangle(x, y, 0, 0, 22, 10, 0, 20, 0xffc857).setDepth(1000);
    const eye = this.sightline.createEye({ follow: body, ...CONE }).watch(this.thief);
    const tint = (color: number): Eye => eye.showCone({ color });
    tint(CALM)
      .on('enter', () => tint(ALERT))
      .on('leave', () => tint(CALM));
    body.rotation = ((corner + (room % 2 ? 0 : 1)) * Math.PI) / 2;
    this.guards.push({ body, eye, room, corner });
  }

  addGoal(room: number, points: number, color: number): Shape {
    const { x, y } = spot(room, 6, 6);
    const goal = this.add.star(x, y, points, 1.5 * points, 14, color).setDepth(1003);
    this.lighting.addLight({ follow: goal, color, range: 90 });
    return goal;
  }

  override update(_: number, delta: number): void {
    this.registry.set('milliseconds', this.sightline.stats.milliseconds);
    if (this.over) return;
    const { thief, goals } = this;
    this.sneak(delta);
    for (const guard of this.guards) this.patrol(guard, delta);
    const seen = this.guards.some(({ eye }) => eye.seen.has(thief));
    this.alarm = Math.max(0, this.alarm + (seen ? delta / 900 : -delta / 2500));

    const open = goals.length > 1 ? goals.slice(0, -1) : [...goals];
    const away = (goal: Shape): number => Distance.BetweenPoints(thief, goal);
    const [next] = open.sort((a, b) => away(a) - away(b));
    if (away(next) < 22) goals.splice(goals.indexOf(next), 1)[0].destroy();
    this.drawHud(next);
    if (goals.length === 0) this.end('You got away with the gems!');
    else if (this.alarm >= 1) this.end('Caught!');
  }

  sneak(delta: number): void {
    const { thief } = this;
    const held = (...names: string[]): number => Number(names.some((it) => this.keys[it].isDown));
    const step = new Vector2(
      held('D', 'RIGHT') - held('A', 'LEFT'),
      held('S', 'DOWN') - held('W', 'UP'),
    );
    const { isDown, x, y } = this.input.activePointer;
    if (isDown) step.copy(this.cameras.main.getWorldPoint(x, y)).subtract(thief).scale(0.05);
    step.limit(1).scale(0.19 * delta);
    this.mover.move(step.x, step.y);
  }

  /** A guard walks round its room, and stops to stare at a thief. */
  patrol(guard: Guard, delta: number): void {
    const { body, eye, room, corner } = guard;
    const staring = eye.seen.has(this.thief);
    const target = staring ? this.thief : spot(room, BEAT[corner][0], BEAT[corner][1]);
    const angle = Angle.BetweenPoints(body, target);
    body.rotation = Angle.RotateTo(body.rotation, angle, delta / 500);
    if (staring) return;
    if (Distance.BetweenPoints(body, target) < 8) guard.corner = (corner + (room % 2 ? 1 : 3)) % 4;
    else
      body.copyPosition(
        new Vector2().setToPolar(angle, (0.04 + 0.007 * (room % 5)) * delta).add(body),
      );
  }

  /** A ring that fills as the alarm rises, and a dot that points to the next goal. */
  drawHud(next: Shape): void {
    const { thief, hud, goals } = this;
    const dot = new Vector2().setToPolar(Angle.BetweenPoints(thief, next), 26).add(thief);
    hud.clear().fillStyle(next.fillColor).fillCircle(dot.x, dot.y, 3).lineStyle(4, 0xff4040);
    hud
      .beginPath()
      .arc(thief.x, thief.y, 17, 0, 2 * Math.PI * this.alarm)
      .strokePath();
    this.label.setText(goals.length > 1 ? `Gems: ${4 - goals.length} of 3` : 'Now the green exit');
  }

  end(message: string): void {
    this.over = true;
    this.label.setText(`${message} Press space or click to play again.`);
    this.label.setOrigin(0.5).setPosition(480, 200);
    this.input.once('pointerdown', () => this.scene.restart());
    this.input.keyboard?.addCapture('SPACE').once('keydown-SPACE', () => this.scene.restart());
  }
}

export default new Phaser.Game({
  parent: 'game',
  width: 960,
  height: 540,
  plugins: { scene: [{ key: 'sightline', plugin: SightlinePlugin, mapping: 'sightline' }] },
  scene: Stealth,
});
