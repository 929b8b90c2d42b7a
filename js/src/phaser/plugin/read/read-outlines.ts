// Reads the outline of a game object, body or Geom as Phaser draws it.
import type Phaser from '../phaser-types.js';
import type { Vec2 } from '../../../index.js';
import { chain, ellipse, flatten, polygon, rectangle, type Outline } from './outline.js';
import { Placement, pictureOf, placementOf } from './placement.js';
import { bodyOf, isMatterBody, isOfScene, isPointer } from './sources.js';
import type { ArcadeBody, GameObject, MatterBody, Source, SourceOptions } from './sources.js';

/** The fields of Phaser's `Shape` game objects. */
interface Drawn extends Required<GameObject> {
  geom: Source;
  pathData: number[];
  closePath: boolean;
  isFilled: boolean;
  radius: number;
  startAngle: number;
  endAngle: number;
  smoothness: number;
  projection: number;
  isReversed: boolean;
  _curveBounds: Vec2;
}

type Geom = Pick<Phaser.Geom.Triangle, 'x1' | 'y1' | 'x2' | 'y2' | 'x3' | 'y3'> &
  Pick<Phaser.Geom.Ellipse, 'type' | 'x' | 'y' | 'width' | 'height'> & {
    radius: number;
    points: Vec2[];
  };

const GEOM_ELLIPSE = 1;
const DEFAULT_SMOOTHNESS = 64;
const WORLD = new Placement();

/** Null if the source is not a thing with an outline, such as a Graphics object. */
export function readOutlines(source: Source, options: SourceOptions): Outline[] | null {
  const body = bodyOf(source, options);
  if (body) return isMatterBody(body) ? readMatter(body) : [readArcade(body)];
  if (isPointer(source)) return [chain(placementOf(source), [0, 0])];
  if (!isOfScene(source)) return readGeom(WORLD, source);
  const object = source as GameObject;
  if (!options.shape && object.width === undefined) return null;
  const picture = pictureOf(object);
  if (picture.determinant === 0) return [];
  if (options.shape) return readGeom(picture, options.shape);
  return readDrawn(picture, object as Drawn);
}

function readDrawn(picture: Placement, object: Drawn): Outline[] | null {
  const { width, height, radius } = object;
  switch (object.type) {
    case 'Line':
    case 'Triangle':
      return readGeom(picture, object.geom);
    case 'Arc':
      if (Math.abs(object.endAngle - object.startAngle) < 360) return [readPath(picture, object)];
      return [ellipse(picture, radius, radius, radius)];
    case 'Ellipse':
      if (object.smoothness < DEFAULT_SMOOTHNESS) return [readPath(picture, object)];
      return [ellipse(picture, width / 2, height / 2, width / 2, height / 2)];
    case 'Curve':
      return [readPath(picture.enter(-object._curveBounds.x, -object._curveBounds.y), object)];
    case 'Polygon':
    case 'Star':
      return [readPath(picture, object)];
    case 'IsoBox':
    case 'IsoTriangle':
      return [readIsometric(object)];
  }
  if ('isRounded' in object && object.isRounded) return [polygon(picture, object.pathData)];
  return width === 0 && height === 0 ? [] : [rectangle(picture, 0, 0, width, height)];
}

/** Phaser ends every path with its first point again, closed or not. */
function readPath(picture: Placement, { type, pathData, closePath, isFilled }: Drawn): Outline {
  const closed = closePath || (type === 'Curve' && isFilled);
  return (closed ? polygon : chain)(picture, pathData, pathData.length - 2);
}

/** These are drawn upwards from their position, whatever their origin. */
function readIsometric(object: Drawn): Outline {
  const [x, y, top] = [object.width / 2, object.width / object.projection, -object.height];
  const roof = [-x, top, 0, top - y, x, top];
  const foot = [x, 0, 0, y, -x, 0];
  const placement = placementOf(object);
  if (object.type === 'IsoBox') return polygon(placement, [...roof, ...foot]);
  return polygon(placement, object.isReversed ? [...roof, 0, y] : [0, top + y, ...foot]);
}

/** Plain objects with the same fields will do. */
function readGeom(placement: Placement, source: Source): Outline[] | null {
  const geom = source as Geom;
  const { x, y, width, height, x1, y1, x2, y2 } = geom;
  if (geom.points) return geom.points.length ? [polygon(placement, flatten(geom.points))] : [];
  if (geom.x3 !== undefined) return [polygon(placement, [x1, y1, x2, y2, geom.x3, geom.y3])];
  if (x2 !== undefined) return [chain(placement, [x1, y1, x2, y2])];
  if (typeof x !== 'number') return null;
  if (geom.radius !== undefined) return [ellipse(placement, x, y, geom.radius)];
  if (geom.type === GEOM_ELLIPSE) return [ellipse(placement, x, y, width / 2, height / 2)];
  if (width !== undefined) return [rectangle(placement, x, y, width, height)];
  return [chain(placement, [x, y])];
}

function readArcade({ x, y, width, height, isCircle }: ArcadeBody): Outline {
  if (isCircle) return ellipse(WORLD, x + width / 2, y + height / 2, width / 2);
  return rectangle(WORLD, x, y, width, height);
}

/** The first part of a compound body is its hull. Sensors on a solid body are not part of it. */
function readMatter(body: MatterBody): Outline[] {
  const parts = body.parts.length > 1 ? body.parts.slice(1) : body.parts;
  const solid = parts.filter((part) => !part.isSensor);
  return (solid.length ? solid : parts).map((part) => {
    const { position, circleRadius } = part;
    if (circleRadius && staysRound(part, circleRadius)) {
      return ellipse(WORLD, position.x, position.y, circleRadius);
    }
    return polygon(WORLD, flatten(part.vertices));
  });
}

/** Matter leaves `circleRadius` as it was when it scales a part or moves a body's centre. */
function staysRound({ vertices, position }: MatterBody, radius: number): boolean {
  return vertices.every(
    ({ x, y }) =>
      Math.abs(((x - position.x) ** 2 + (y - position.y) ** 2) / radius ** 2 - 1) < 0.01,
  );
}
