import { star } from './random.js';

/** Functions that make the arguments for Phaser's calls, all but the light polygon. */
export function argumentMakers({ Geom }, random) {
  const at = () => 100 * random();
  const size = () => 60 * random();
  const polygon = () => new Geom.Polygon(star(random, at(), at(), size(), 7));
  const one = {
    Line: () => new Geom.Line(at(), at(), at(), at()),
    Circle: () => new Geom.Circle(at(), at(), size() / 2),
    Rectangle: () => new Geom.Rectangle(at(), at(), size(), size()),
    Triangle: () => new Geom.Triangle(at(), at(), at(), at(), at(), at()),
    Point: () => ({ x: at(), y: at() }),
  };
  const makers = {
    GetLineToLine: () => [one.Line(), one.Line(), random() < 0.5],
    GetLineToPoints: () => [one.Line(), polygon().points, random() < 0.5],
    GetLineToPolygon: () => [one.Line(), [polygon(), polygon(), polygon()], random() < 0.5],
    GetRectangleIntersection: () => [one.Rectangle(), one.Rectangle()],
    PointToLine: () => [one.Point(), one.Line(), size() / 2],
    PointToLineSegment: () => [one.Point(), one.Line()],
    RectangleToValues: () => [one.Rectangle(), at(), at() + 30, at(), at() + 30, size() / 3 - 10],
  };
  for (const name of Object.keys(Geom.Intersects)) {
    const [, a, b] = /^(?:Get)?(\w+)To(\w+)$/.exec(name) ?? [];
    if (one[a] && one[b]) makers[name] ??= () => [one[a](), one[b]()];
  }
  return makers;
}
