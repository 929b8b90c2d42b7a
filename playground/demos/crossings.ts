import Phaser from 'phaser';
import { Intersects } from 'sightline/phaser';

type Polygon = Phaser.GameObjects.Polygon;

/** A ring of points, whose distance from the middle depends on the angle. */
function ring(count: number, radius: (angle: number) => number): Phaser.Math.Vector2[] {
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * i) / count;
    return new Phaser.Math.Vector2().setToPolar(angle, radius(angle));
  });
}

function inWorld(shape: Polygon): Phaser.Geom.Polygon {
  const matrix = shape.getWorldTransformMatrix();
  const { points } = shape.geom as Phaser.Geom.Polygon;
  return new Phaser.Geom.Polygon(points.map(({ x, y }) => matrix.transformPoint(x, y)));
}

class Crossings extends Phaser.Scene {
  shapes: Polygon[] = [];
  dots!: Phaser.GameObjects.Graphics;
  label!: Phaser.GameObjects.Text;

  create(): void {
    const grid = this.add.graphics().fillStyle(0x1a2133);
    for (let x = 0; x < 960; x += 30) grid.fillRect(x, 0, 1, 540).fillRect(0, x, 960, 1);
    const star = ring(18, (angle) => 145 + 65 * Math.cos(9 * angle));
    const flower = ring(120, (angle) => 165 + 45 * Math.sin(5 * angle));
    this.shapes = [this.draggable(410, star, 0x4cc9f0), this.draggable(560, flower, 0xf72585)];
    this.dots = this.add.graphics();
    this.label = this.add.text(24, 20, '', { font: '600 22px system-ui, sans-serif' });
  }

  draggable(x: number, points: Phaser.Math.Vector2[], color: number): Polygon {
    const shape = this.add.polygon(x, 275, points, color, 0.16).setOrigin(0);
    return shape
      .setStrokeStyle(2, color)
      .setInteractive({
        hitArea: shape.geom,
        hitAreaCallback: Phaser.Geom.Polygon.Contains,
        draggable: true,
        cursor: 'grab',
      })
      .on('drag', (_: unknown, x: number, y: number) => shape.setPosition(x, y))
      .on('wheel', (_: unknown, _dx: number, dy: number) => (shape.rotation += dy / 1000));
  }

  override update(_: number, delta: number): void {
    this.shapes[0].rotation += delta / 9000;
    const [a, b] = this.shapes.map(inWorld);

    const start = performance.now();
    const overlap = Intersects.PolygonToPolygon(a, b);
    const crossings = Intersects.GetPolygonToPolygon(a, b);
    this.registry.set('milliseconds', performance.now() - start);

    this.label.setText(overlap ? `Overlapping, ${crossings.length} crossings` : 'Apart');
    this.dots.clear();
    for (const { x, y } of crossings) {
      this.dots.fillStyle(0xffc857, 0.25).fillCircle(x, y, 11);
      this.dots.fillStyle(0xffe9b8).fillCircle(x, y, 4.5);
    }
  }
}

export default new Phaser.Game({
  parent: 'game',
  width: 960,
  height: 540,
  backgroundColor: 0x0f1420,
  scene: Crossings,
});
