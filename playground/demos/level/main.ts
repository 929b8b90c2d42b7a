import Phaser from 'phaser';
import { Scene, type Box, type Vec2 } from 'sightline';
import { openLevel, type Level, type LevelOptions } from 'sightline/levels';
import type { Lighting, SightMover, Walker } from 'sightline/phaser';
import sample from '../../../levels/demo.geojson?raw';
import { Demo, play, type Drag } from '../../site/demo';
import { element } from '../../site/element';
import { glow } from '../../site/paint';
import { drawPlan } from './plan';

const { Clamp, Linear } = Phaser.Math;
const { Rectangle } = Phaser.Geom;
const COLORS = [0xff2f7b, 0x22d39a, 0x2f7bff, 0xa45bff];
const UNLIT = 1002;

type Opened = { files: File[]; options: LevelOptions; level: Level; picture: ImageBitmap | null };

class YourLevel extends Demo {
  opened: Opened | null = null;
  /** Counts the calls of `show`, so that a slow one cannot replace a later one. */
  openings = 0;
  notes!: HTMLElement;
  world!: Box;
  /** A typical length in the level, whatever its units are. */
  unit = 1;
  lighting!: Lighting;
  hero!: Phaser.GameObjects.Arc;
  mover!: SightMover;
  walker!: Walker;
  drawing!: Phaser.GameObjects.Graphics;
  size!: HTMLInputElement;
  zoom!: HTMLInputElement;

  create(): void {
    this.notes = element('p', { className: 'notes', role: 'status' });
    this.panel.files('Open a level…', (files) => void this.show(files));
    this.panel.add(this.notes);
    if (!this.opened) return void this.show([new File([sample], 'demo.geojson')]);
    this.build(this.opened);
    this.describe(this.opened);
  }

  /** If the level does not open, the one that is showing stays. */
  async show(files: File[], options: LevelOptions = {}): Promise<void> {
    const opening = ++this.openings;
    try {
      // A level with nothing solid opens too, so that a layer can be picked.
      const level = await openLevel(files, { ...options, allowEmpty: true });
      const picture = await pictureOf(level);
      if (opening !== this.openings) return;
      this.opened = { files, options, level, picture };
      this.scene.restart();
    } catch (error) {
      if (opening !== this.openings) return;
      this.notes.className = 'notes error';
      this.notes.textContent = (error as Error).message;
    }
  }

  build({ level, picture }: Opened): void {
    const { sightline, add } = this;
    // The level is moved to (0, 0), since Phaser draws with 32-bit numbers.
    const { x, y, width, height } = extentOf(level);
    const side = Math.max(width, height);
    this.world = { x: 0, y: 0, width, height };
    this.unit = level.cellSize || side / 50;
    level.addTo(sightline.geometry, { x: -x, y: -y });
    drawPlan(this, sightline.geometry, this.world, picture && { picture, x: -x, y: -y });
    sightline.setBounds(this.world);

    this.size = this.panel.slider('Size', -4, 1, -2.2);
    this.zoom = this.panel.slider('Zoom', 0, 1, 0);
    this.hero = add.circle(0, 0, this.radius).setVisible(false);
    this.mover = sightline.createMover(this.hero);
    this.walker = sightline.createWalker(this.hero, { speed: Math.max(3 * this.unit, side / 12) });
    this.carry(
      level.start
        ? { x: level.start.x - x, y: level.start.y - y }
        : { x: width / 2, y: height / 2 },
    );
    this.drawing = add.graphics().setDepth(UNLIT);

    this.lighting = sightline.createLighting({ ambient: 0x3a4160 });
    this.lighting.addLight({ follow: this.hero, color: 0xffd9a0, range: side / 2.5 });
    for (const marker of level.markers.filter(({ light }) => light)) {
      const range = Number.isFinite(marker.range) ? marker.range : side / 4;
      this.addLamp({ x: marker.x - x, y: marker.y - y }, marker.color ?? 0xffd9a0, range);
    }
    this.panel.button('Leave a lamp', 'Space', () => {
      this.addLamp(this.hero, COLORS[this.lighting.lights.size % COLORS.length], side / 3);
    });
  }

  describe({ files, options, level }: Opened): void {
    const { panel, notes } = this;
    const name = files.length > 1 ? `${files.length} files` : files[0].name;
    const summary = `${name}: ${level.format}. Solid: ${level.rule}.`;
    notes.textContent = [summary, ...level.warnings].join('\n');
    const levels = level.levels.map(({ name }) => name);
    if (levels.length > 1) {
      panel.select('Level', ['Default', ...levels], `${options.level ?? ''}`, (name) => {
        void this.show(files, { level: name || undefined });
      });
    }
    const layers = level.layers.map(({ name }) => name).filter(Boolean);
    if (layers.length > 0) {
      panel.select('Solid', ['As marked', ...layers], `${options.layers ?? ''}`, (name) => {
        void this.show(files, { ...options, layers: name || undefined });
      });
    }
  }

  get radius(): number {
    return this.unit * 2 ** this.size.valueAsNumber;
  }

  addLamp({ x, y }: Vec2, color: number, range: number): void {
    const across = Math.max(this.world.width, this.world.height) / 45;
    const bulb = this.add.image(x, y, glow(this)).setDisplaySize(across, across).setDepth(UNLIT);
    this.lighting.addLight({ follow: bulb, color, range, radius: this.unit / 10, intensity: 0.7 });
  }

  /** Puts the walker down in the nearest place where it fits, which is where any path starts. */
  carry({ x, y }: Vec2): void {
    [x, y] = [Clamp(x, 0, this.world.width), Clamp(y, 0, this.world.height)];
    const { points } = this.sightline.findPath(x, y, x, y, { radius: this.radius });
    this.hero.copyPosition(points[points.length - 1]);
    this.walker.goTo(null);
  }

  grab(at: Vec2): Drag | null {
    if (!this.isShowing) return null;
    return this.isAt(this.hero, at) ? (to) => this.carry(to) : 'stick';
  }

  tap(at: Vec2): void {
    if (this.isShowing) this.walker.goTo(at);
  }

  get isShowing(): boolean {
    return this.hero?.active ?? false;
  }

  override update(_: number, delta: number): void {
    if (!this.isShowing) return;
    const { hero, walker, steering, radius } = this;
    if (hero.radius !== radius) this.carry(hero.setRadius(radius));
    walker.radius = radius;
    if (steering.length() > 0) {
      walker.goTo(null);
      steering.scale((walker.speed * delta) / 1000);
      this.mover.move(steering.x, steering.y);
    }
    const { length, arrives } = walker.path;
    const left = `${Number(length.toPrecision(3))} to go`;
    if (!walker.target) this.panel.say('');
    else if (walker.arrived) this.panel.say('Arrived');
    else this.panel.say(arrives ? left : 'No way there: this is the nearest');
    this.aimCamera();
    this.draw();
  }

  aimCamera(): void {
    const { world, hero, scale } = this;
    const whole = Math.min(scale.width / world.width, scale.height / world.height);
    const closeness = 6 ** this.zoom.valueAsNumber;
    const towardsHero = 1 - 1 / closeness;
    this.cameras.main
      .setZoom(whole * closeness)
      .centerOn(
        Linear(world.width / 2, hero.x, towardsHero),
        Linear(world.height / 2, hero.y, towardsHero),
      );
  }

  /** In pixels of the canvas, so that it looks the same in a level of any size. */
  draw(): void {
    const { drawing, hero, walker } = this;
    const { zoom } = this.cameras.main;
    const pen = Math.max(this.scale.width, this.scale.height) / 360;
    const scaled = (point: Vec2): Phaser.Math.Vector2 => new Phaser.Math.Vector2(point).scale(zoom);
    drawing.clear().setScale(1 / zoom);
    if (walker.target) {
      const points = walker.path.points.map(scaled);
      const end = points[points.length - 1] ?? scaled(hero);
      drawing
        .lineStyle(pen, 0x12b5f0)
        .strokePoints(points)
        .strokeCircle(end.x, end.y, 2 * pen);
    }
    const { x, y } = scaled(hero);
    const radius = Math.max(hero.radius * zoom, 2 * pen);
    drawing.fillStyle(0x4cc9f0).fillCircle(x, y, radius);
    drawing.lineStyle(pen / 1.5, 0x0b0f1a).strokeCircle(x, y, radius);
  }
}

/** A level still opens if the browser cannot decode its picture. */
async function pictureOf({ picture }: Level): Promise<ImageBitmap | null> {
  return picture && createImageBitmap(new Blob([picture])).catch(() => null);
}

/** The box round the level's map, obstacles and start. With no map, there is room to walk round. */
function extentOf(level: Level): Box {
  const scene = new Scene();
  level.addTo(scene);
  // Its place is in its world, but its obstacles are about its own corner.
  const { width, height } = level.place;
  if (width > 0) scene.addRectangle(0, 0, width, height);
  const box = scene.summarize().bounds ?? { x: 0, y: 0, width: 100, height: 100 };
  scene.destroy();
  const extent = new Rectangle(box.x, box.y, box.width, box.height);
  if (level.start) Rectangle.MergeXY(extent, level.start.x, level.start.y);
  const margin = width > 0 ? 0 : Math.max(extent.width, extent.height) / 25 || 1;
  return Rectangle.Inflate(extent, margin, margin);
}

export default play(YourLevel);
