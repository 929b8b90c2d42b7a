// Reads the outline of a game object as Phaser draws it, or of a body, Tiled object or Geom.
import type Phaser from '../phaser-types.js';
import type { Box, Vec2 } from '../../../index.js';
import { readAlpha } from './alpha.js';
import { leadOf, readBody } from './bodies.js';
import { centerOf } from './center.js';
import { isLevelPart } from './level-parts.js';
import { chain, ellipse, flatten, outlineOf, point, polygon, rectangle } from './outline.js';
import type { Outline } from './outline.js';
import { Placement, pictureOf, placementOf } from './placement.js';
import { bodyOf, isArcadeBody, isOfScene, isPointer, isPolygon, isTiledObject } from './sources.js';
import type { GameObject, SourceOptions, Thing } from './sources.js';
import { readTiledObject } from './tiled-objects.js';

/** The fields of Phaser's `Shape` game objects. */
interface Drawn extends Required<GameObject> {
  geom: Thing;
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

const CANVAS_RENDERER = 1;
/** An isometric shape's depth is its width over its projection, and must stay a valid coordinate. */
const LEAST_PROJECTION = 1e-9;
/** Their width and height say nothing of what they draw. */
const FREE_FORM = new Set([
  'Rope',
  'Mesh',
  'Mesh2D',
  'Plane',
  'SpriteGPULayer',
  'Blitter',
  'PointLight',
]);

/** Null if the source is not a thing with an outline, such as a Graphics object. */
export function readOutlines(source: Thing, options?: SourceOptions): Outline[] | null {
  const body = bodyOf(source, options);
  if (body) return readBody(body);
  const outlines = isOfScene(source) ? readObject(source, options) : readPlain(source, options);
  // A shape that has been animated down to no points draws nothing.
  return outlines && outlines.filter(({ numbers }) => numbers.length > 0);
}

export function hasOutline({ width, type = '' }: GameObject): boolean {
  return width !== undefined && !FREE_FORM.has(type);
}

function readPlain(source: Thing, options?: SourceOptions): Outline[] | null {
  if (isLevelPart(source)) return source.shape ? [outlineOf(source.shape)] : [];
  if (isPointer(source)) return [point(centerOf(source))];
  if (isTiledObject(source)) return readTiledObject(source, options?.tileShapes);
  return readGeom(WORLD, source);
}

function readObject(object: GameObject, options?: SourceOptions): Outline[] | null {
  const shape = options?.shape;
  if (!shape && !hasOutline(object)) return null;
  const picture = pictureOf(object);
  const body = bodyOf(object);
  if (body && isArcadeBody(body)) {
    const lead = leadOf(body);
    picture.moveTo(picture.x + lead.x, picture.y + lead.y);
  }
  if (picture.determinant === 0) return [];
  if (shape === 'alpha') return readAlpha(picture, object, drawnPartOf(object as Drawn));
  return shape ? readGeom(picture, shape) : readDrawn(picture, object as Drawn);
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
      return Math.abs(object.projection) < LEAST_PROJECTION ? [] : [readIsometric(object)];
  }
  if ('isRounded' in object && object.isRounded) return [polygon(picture, object.pathData)];
  if (object.frame && (object.isCropped || object.frame.trimmed)) return readFrame(picture, object);
  return width === 0 && height === 0 ? [] : [rectangle(picture, 0, 0, width, height)];
}

/** A cropped or trimmed picture. */
function readFrame(picture: Placement, object: Drawn): Outline[] {
  const { frame, isCropped } = object;
  // A tile sprite repeats its frame over all its size.
  if (!frame || (!isCropped && object.type === 'TileSprite')) {
    return [rectangle(picture, 0, 0, object.width, object.height)];
  }
  const part = drawnPartOf(object);
  if (!part) return [];
  const { resolution } = frame.source;
  return [rectangle(picture, part.x, part.y, part.width / resolution, part.height / resolution)];
}

/** The part of its picture that it draws, with a size in the frame's pixels. */
function drawnPartOf(object: Drawn): Box | null {
  const { frame, isCropped, _crop: crop } = object;
  if (!frame) return null;
  let { x, y } = isCropped ? crop : frame;
  const [width, height] = isCropped ? [crop.width, crop.height] : [frame.cutWidth, frame.cutHeight];
  if (!(width > 0 && height > 0)) return null;
  // The canvas renderer mirrors a crop about the origin before it flips the picture.
  if (isCropped && object.scene.sys.renderer?.type === CANVAS_RENDERER) {
    if (object.flipX) x = 2 * object.displayOriginX - x - width;
    if (object.flipY) y = 2 * object.displayOriginY - y - height;
  }
  return { x, y, width, height };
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
function readGeom(placement: Placement, source: Thing): Outline[] | null {
  const geom = source as Geom;
  const { x, y, width, height, x1, y1, x2, y2 } = geom;
  if (isPolygon(source)) return [polygon(placement, flatten(geom.points))];
  if (geom.x3 !== undefined) return [polygon(placement, [x1, y1, x2, y2, geom.x3, geom.y3])];
  if (x2 !== undefined) return [chain(placement, [x1, y1, x2, y2])];
  if (typeof x !== 'number') return null;
  if (geom.radius !== undefined) return [ellipse(placement, x, y, geom.radius)];
  if (geom.type === GEOM_ELLIPSE) return [ellipse(placement, x, y, width / 2, height / 2)];
  if (width !== undefined) return [rectangle(placement, x, y, width, height)];
  return [chain(placement, [x, y])];
}
