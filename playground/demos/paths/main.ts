import Phaser from 'phaser';
import { Shape, type Vec2 } from 'sightline';
import type { Walker } from 'sightline/phaser';
import { Demo, play, type Drag } from '../../site/demo';
import { oval, paint, picture, polygon } from '../../site/paint';
import { FLOOR, ROCK, TILE, WORLD, buildCave } from './cave';

const { Clamp } = Phaser.Math;
const KINDS = [
  { name: 'large', radius: 28, speed: 70, color: '#ff7b9c', x: 130, y: 160 },
  // Exactly as wide as a tile, and so as the middle tunnel.
  { name: 'medium', radius: TILE / 2, speed: 80, color: '#ffc857', x: 100, y: 330 },
  { name: 'small', radius: 7, speed: 90, color: '#4cc9f0', x: 120, y: 440 },
];
/** Until someone takes over, the flag goes from one of these to the next. */
const TOUR = [
  { x: 870, y: 320 },
  { x: 480, y: 350 },
  { x: 130, y: 220 },
];

type Image = Phaser.GameObjects.Image;
type Door = Phaser.GameObjects.Rectangle;

class Paths extends Demo {
  tiles!: Phaser.Tilemaps.TilemapLayer;
  doors!: Door[];
  walkers!: Walker[];
  flag!: Image;
  lines!: Phaser.GameObjects.Graphics;
  isBuilding = false;
  isTouring = true;
  tourStop = 0;

  create(): void {
    this.showWhole(WORLD);
    const { tiles, boulders, doors } = buildCave(this);
    [this.tiles, this.doors] = [tiles, doors];
    this.sightline
      .add(tiles, { tiles: [ROCK] })
      .add(boulders)
      .add(doors, { moving: true });
    this.sightline.setBounds(WORLD);

    this.lines = this.add.graphics();
    this.flag = picture(this, TOUR[0].x, TOUR[0].y, paintFlag(this)).setDepth(1);
    this.layOut(() => this.flag.setRotation(-this.turn));
    this.walkers = KINDS.map((kind) => {
      const body = picture(this, kind.x, kind.y, paintWalker(this, kind));
      const { radius, speed } = kind;
      return this.sightline.createWalker(body, { radius, speed, target: this.flag, turns: body });
    });

    const build = this.panel.button('Build', 'KeyB', () => {
      this.isBuilding = !this.isBuilding;
      build.ariaPressed = `${this.isBuilding}`;
    });
    build.ariaPressed = 'false';
    this.panel.button('Work the doors', 'KeyE', () => {
      for (const door of doors) door.toggleData('isOpen');
    });
    this.keys.on('Space', () => this.setTile(this.flag, this.isRock(this.flag) ? FLOOR : ROCK));
  }

  doorAt(at: Vec2): Door | undefined {
    return this.doors.find(({ x, y, height }) => this.isAt({ x, y: y + height / 2 }, at));
  }

  isRock({ x, y }: Vec2): boolean {
    return this.tiles.getTileAtWorldXY(x, y)?.index === ROCK;
  }

  grab(at: Vec2): Drag | null {
    if (this.isAt(this.flag, at)) return (to) => this.moveFlag(to);
    if (!this.isBuilding && !this.isRock(at)) return null;
    let from = at;
    return (to) => {
      const stroke = new Phaser.Geom.Line(from.x, from.y, to.x, to.y).getPoints(0, TILE / 4);
      for (const point of [...stroke, to]) this.setTile(point, this.isBuilding ? ROCK : FLOOR);
      from = to;
    };
  }

  tap(at: Vec2): void {
    const door = this.doorAt(at);
    if (door) door.toggleData('isOpen');
    else if (this.isRock(at)) this.setTile(at, FLOOR);
    else if (this.isBuilding) this.setTile(at, ROCK);
    else this.moveFlag(at);
  }

  moveFlag({ x, y }: Vec2): void {
    this.isTouring = false;
    this.flag.setPosition(Clamp(x, 1, WORLD.width - 1), Clamp(y, 1, WORLD.height - 1));
  }

  /** This is all that digging takes: the walkers' next steps know of it. Nobody is walled in. */
  setTile({ x, y }: Vec2, index: number): void {
    const tile = this.tiles.getTileAtWorldXY(x, y);
    if (!tile || tile.index === index) return;
    const square = Shape.rectangle(tile.x * TILE, tile.y * TILE, TILE, TILE);
    const isOnSquare = ({ object, radius = 0 }: Walker): boolean =>
      square.overlaps(Shape.circle((object as Image).x, (object as Image).y, radius - 1));
    if (index === FLOOR || !this.walkers.some(isOnSquare))
      this.tiles.putTileAt(index, tile.x, tile.y);
  }

  override update(_: number, delta: number): void {
    const { steering, flag, walkers } = this;
    if (steering.length() > 0) this.moveFlag(steering.scale(0.25 * delta).add(flag));
    if (this.isTouring && !walkers.some(({ walking }) => walking)) {
      flag.copyPosition(TOUR[++this.tourStop % TOUR.length]);
    }
    for (const door of this.doors) {
      const scale = Clamp(door.scaleY + (door.getData('isOpen') ? -delta : delta) / 200, 0, 1);
      if (scale !== door.scaleY) door.scaleY = scale;
    }
    this.draw();
    const news = walkers.map(({ path }, i) => {
      return `${KINDS[i].name} ${path.arrives ? Math.round(path.length) : 'has no way'}`;
    });
    this.panel.say(`To go: ${news.join(', ')}`);
  }

  draw(): void {
    const { lines } = this;
    lines.clear().lineStyle(2, 0xe8964a, 0.7);
    for (const { x, y, width, height } of this.doors)
      lines.strokeRect(x - width / 2, y, width, height);
    this.walkers.forEach(({ path, walking }, i) => {
      if (!walking || path.points.length < 2) return;
      const { color } = Phaser.Display.Color.HexStringToColor(KINDS[i].color);
      const points = path.points as Phaser.Math.Vector2[];
      lines.lineStyle(3, color, path.arrives ? 0.9 : 0.35).strokePoints(points);
      const end = points[points.length - 1];
      lines.strokeCircle(end.x, end.y, KINDS[i].radius);
    });
  }
}

function paintWalker(scene: Demo, { name, radius, color }: (typeof KINDS)[number]): string {
  return paint(scene, name, [2 * radius, 2 * radius], (pen) => {
    pen.transform(radius, 0, 0, radius, radius, radius);
    oval(pen, color, 0, 0, 1);
    oval(pen, '#ffffff40', -0.1, 0, 0.72);
    for (const side of [-0.33, 0.33]) {
      oval(pen, '#ffffff', 0.45, side, 0.27);
      oval(pen, '#0b0f1a', 0.53, side, 0.14);
    }
  });
}

function paintFlag(scene: Demo): string {
  return paint(scene, 'flag', [48, 64], (pen) => {
    oval(pen, '#57d98a', 24, 32, 5);
    polygon(pen, '#ffffff', [23, 2, 25, 2, 25, 32, 23, 32]);
    polygon(pen, '#57d98a', [25, 2, 46, 10, 25, 18]);
  });
}

export default play(Paths, { backgroundColor: 0x111623 });
