import Phaser from 'phaser';
import type { Vec2 } from 'sightline';
import { Intersects } from 'sightline/phaser';
import { Demo, play, type Drag } from '../../site/demo';

const { Angle, Clamp, Distance, Vector2 } = Phaser.Math;
const WORLD = { x: 0, y: 0, width: 960, height: 540 };
/** How far beyond a polygon's first point its handle is. */
const STALK = 34;

/** A polygon whose distance from its middle waves between two radii. */
class Figure {
  rotation = -0.6;

  constructor(
    public x: number,
    public y: number,
    public size: number,
    readonly color: number,
    private readonly wave: { points: number; lobes: number; depth: number },
  ) {}

  get polygon(): Phaser.Geom.Polygon {
    const { points, lobes, depth } = this.wave;
    const corners = Array.from({ length: points }, (_, i) => {
      const angle = (2 * Math.PI * i) / points;
      return this.pointAt(angle, this.size * (1 - (depth * (1 - Math.cos(lobes * angle))) / 2));
    });
    return new Phaser.Geom.Polygon(corners);
  }

  get handle(): Vec2 {
    return this.pointAt(0, this.size + STALK);
  }

  pointAt(angle: number, radius: number): Phaser.Math.Vector2 {
    return new Vector2().setToPolar(this.rotation + angle, radius).add(this);
  }

  place({ x, y }: Vec2, size = this.size): void {
    [this.x, this.y] = [Clamp(x, 0, WORLD.width), Clamp(y, 0, WORLD.height)];
    this.size = Clamp(size, 40, 235);
  }
}

class Crossings extends Demo {
  star = new Figure(380, 290, 125, 0x4cc9f0, { points: 18, lobes: 9, depth: 0.55 });
  flower = new Figure(570, 270, 220, 0xf72585, { points: 120, lobes: 5, depth: 0.36 });
  drawing!: Phaser.GameObjects.Graphics;

  create(): void {
    this.showWhole(WORLD);
    const grid = this.add.graphics().fillStyle(0x161d2e);
    for (let at = -600; at < 1600; at += 30) {
      grid.fillRect(at, -600, 1.5, 2200).fillRect(-600, at, 2200, 1.5);
    }
    this.drawing = this.add.graphics();
    this.panel.button('Put the star inside', 'Space', () => {
      this.flower.place(this.flower, 220);
      this.star.place(this.flower, 125);
    });
  }

  figureAt({ x, y }: Vec2): Figure | undefined {
    const fingertip = new Phaser.Geom.Circle(x, y, 8);
    return [this.star, this.flower].find((it) => Intersects.PolygonToCircle(it.polygon, fingertip));
  }

  grab(at: Vec2): Drag | null {
    const turned = [this.star, this.flower].find(({ handle }) => this.isAt(handle, at));
    if (turned) {
      return (to) => {
        turned.rotation = Angle.BetweenPoints(turned, to);
        turned.place(turned, Distance.BetweenPoints(turned, to) - STALK);
      };
    }
    const moved = this.figureAt(at);
    if (!moved) return null;
    const offset = new Vector2(moved).subtract(at);
    return (to) => moved.place(new Vector2(to).add(offset));
  }

  wheel(at: Vec2, pixels: number): boolean {
    const figure = this.figureAt(at);
    if (figure) figure.rotation += pixels / 1000;
    return figure !== undefined;
  }

  override update(_: number, delta: number): void {
    const { star, flower, keys } = this;
    star.rotation += (keys.axis('KeyQ', 'KeyE') * delta) / 700;
    const size = star.size + (keys.axis('KeyZ', 'KeyX') * delta) / 8;
    star.place(this.steering.scale(0.25 * delta).add(star), size);

    const [a, b] = [star.polygon, flower.polygon];
    const overlap = this.timed(() => Intersects.PolygonToPolygon(a, b));
    const crossings = this.timed(() => Intersects.GetPolygonToPolygon(a, b));

    if (!overlap) this.panel.say('Apart');
    else if (crossings.length > 0) this.panel.say(`Overlapping, ${crossings.length} crossings`);
    else this.panel.say('Overlapping, no crossings: one is inside');
    this.drawing.clear();
    for (const figure of [flower, star]) this.draw(figure, overlap);
    for (const { x, y } of crossings) {
      this.drawing.fillStyle(0xffc857, 0.25).fillCircle(x, y, 11);
      this.drawing.fillStyle(0xffe9b8).fillCircle(x, y, 4.5);
    }
  }

  draw({ polygon: { points }, handle, color }: Figure, overlap: boolean): void {
    const { drawing } = this;
    drawing.fillStyle(color, overlap ? 0.22 : 0.08).fillPoints(points);
    drawing.lineStyle(2.5, color).strokePoints(points, true, true);
    drawing.lineBetween(points[0].x, points[0].y, handle.x, handle.y);
    drawing.fillStyle(color).fillCircle(handle.x, handle.y, 11);
    drawing.fillStyle(0x0b0f1a).fillCircle(handle.x, handle.y, 5);
  }
}

export default play(Crossings);
