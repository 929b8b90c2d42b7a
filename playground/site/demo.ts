// What the demos share: a game that fills its box on any screen, with input and controls.
import Phaser from 'phaser';
import type { Box, Vec2 } from 'sightline';
import { SightlinePlugin } from 'sightline/phaser';
import { stage } from './element';
import { Gestures, type Handlers } from './gestures';
import { Keys } from './keys';
import { Panel } from './panel';

export type { Drag } from './gestures';

/** Canvas pixels to a CSS pixel. More than two cost more than they show. */
const density = (): number => Math.min(devicePixelRatio, 2);
/** A tap just before an ending must not dismiss it, so the ending waits this many milliseconds. */
const ENDING_PAUSE = 700;

export class Demo extends Phaser.Scene {
  declare sightline: SightlinePlugin;
  keys!: Keys;
  panel!: Panel;
  gestures!: Gestures;
  /** Seconds of play. */
  clock = 0;
  isOver = false;
  /** How far the camera is turned. */
  turn = 0;
  private extraMilliseconds = 0;

  init(): void {
    const life = new AbortController();
    const tick = (_: number, delta: number): void => {
      this.registry.set('milliseconds', this.sightline.stats.milliseconds + this.extraMilliseconds);
      this.extraMilliseconds = 0;
      this.clock += delta / 1000;
    };
    [this.clock, this.isOver, this.turn] = [0, false, 0];
    this.keys = new Keys(life.signal);
    this.panel = new Panel(this.keys, life.signal);
    this.gestures = new Gestures(this as Handlers, (event) => this.inWorld(event), life.signal);
    this.events.on('preupdate', tick).once('shutdown', () => {
      this.events.off('preupdate', tick);
      life.abort();
    });
  }

  /** Where the arrows, W, A, S and D or the thumbstick point, in the world. Up to 1 long. */
  get steering(): Phaser.Math.Vector2 {
    const x = this.keys.axis(['KeyA', 'ArrowLeft'], ['KeyD', 'ArrowRight']);
    const y = this.keys.axis(['KeyW', 'ArrowUp'], ['KeyS', 'ArrowDown']);
    return new Phaser.Math.Vector2(x, y).add(this.gestures.stick).limit(1).rotate(-this.turn);
  }

  /** Whether a point is within a fingertip of a thing, whatever the zoom. */
  isAt(thing: Vec2, point: Vec2): boolean {
    const distance = Phaser.Math.Distance.BetweenPoints(thing, point);
    return distance * this.cameras.main.zoom < 24 * density();
  }

  /** Lays the demo out now, and whenever the canvas changes size. */
  layOut(arrange: (width: number, height: number) => void): void {
    const run = (): void => arrange(this.scale.width, this.scale.height);
    this.scale.on('resize', run);
    this.events.once('shutdown', () => this.scale.off('resize', run));
    run();
  }

  /** Shows all of a wide world. On an upright screen it is turned, to be as large as it can. */
  showWhole(world: Box): void {
    this.layOut((width, height) => {
      const [across, down] = height > width ? [height, width] : [width, height];
      this.turn = height > width ? Math.PI / 2 : 0;
      this.cameras.main
        .setRotation(this.turn)
        .setZoom(Math.min(across / world.width, down / world.height))
        .centerOn(world.x + world.width / 2, world.y + world.height / 2);
    });
  }

  /** Keeps the camera on a character. A small screen shows less, and shows it a little smaller. */
  follow(character: Vec2, world: Box, zoom: number): void {
    const camera = this.cameras.main.setBounds(world.x, world.y, world.width, world.height);
    camera.startFollow(character, false, 0.15, 0.15);
    this.layOut((width, height) => {
      const side = Math.sqrt(width * height) / density();
      const fills = Math.max(width / world.width, height / world.height);
      camera.setZoom(Math.max(zoom * density() * Math.sqrt(side / 800), fills));
      camera.centerOn(character.x, character.y);
    });
  }

  /** Counts work that the plugin does not time itself towards the page's meter. */
  timed<T>(job: () => T): T {
    const start = performance.now();
    const result = job();
    this.extraMilliseconds += performance.now() - start;
    return result;
  }

  end(title: string, text: string): void {
    this.isOver = true;
    const offerAnother = this.panel.end(title, text, () => this.scene.restart());
    this.time.delayedCall(ENDING_PAUSE, offerAnother);
  }

  private inWorld({ clientX, clientY }: MouseEvent): Vec2 {
    const { left, top, width } = this.game.canvas.getBoundingClientRect();
    const scale = this.scale.width / width;
    return this.cameras.main.getWorldPoint((clientX - left) * scale, (clientY - top) * scale);
  }
}

export function play(scene: typeof Demo, config: Phaser.Types.Core.GameConfig = {}): Phaser.Game {
  const size = (): number[] =>
    [stage.clientWidth, stage.clientHeight].map((it) => Math.max(Math.round(it * density()), 1));
  const [width, height] = size();
  const game = new Phaser.Game({
    parent: stage,
    width,
    height,
    backgroundColor: 0x0b0f1a,
    banner: false,
    audio: { noAudio: true },
    input: { keyboard: false, mouse: false, touch: false },
    plugins: { scene: [{ key: 'sightline', plugin: SightlinePlugin, mapping: 'sightline' }] },
    scene,
    ...config,
  });
  const resize = (): void => {
    const [width, height] = size();
    if (width !== game.scale.width || height !== game.scale.height)
      game.scale.resize(width, height);
  };
  game.events.once('ready', () => new ResizeObserver(resize).observe(stage));
  return game;
}
