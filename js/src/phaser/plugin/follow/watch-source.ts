// Which of Phaser's fields and methods can change a source's outline.
import {
  bodyOf,
  isArcadeBody,
  isComposite,
  isGroup,
  isMatterBody,
  isOfScene,
} from '../read/sources.js';
import { isLevel, isLevelPart } from '../read/level-parts.js';
import { isObjectLayer, isPolygon, isTiledObject } from '../read/sources.js';
import type { ArcadeBody, GameObject, MatterBody, Thing, SourceOptions } from '../read/sources.js';
import type { Watch } from './watch.js';

const PLACE = ['x', 'y', '_rotation', '_scaleX', '_scaleY', 'active', 'parentContainer', 'body'];
const PICTURE = ['width', 'height', '_displayOriginX', '_displayOriginY', 'flipX', 'flipY'];
const FRAME = ['frame', 'isCropped'];
const BOX = ['x', 'y', 'width', 'height'];
/** Shapes make a new path whenever they change. Bitmap text measures itself only when asked. */
const DRAWING = ['pathData', 'closePath', 'isFilled', 'projection', 'isReversed'];
const BITMAP_TEXT = ['_text', '_fontSize', '_letterSpacing', '_lineSpacing', '_maxWidth'];
const GEOM = [...BOX, '_radius', 'x1', 'y1', 'x2', 'y2', 'x3', 'y3', 'points'];
const TILED = ['rotation', 'polygon', 'polyline', 'objects'];
const ARRAY_EDITS = ['push', 'pop', 'shift', 'unshift', 'splice', 'reverse', 'sort'];
const CONTAINER_EDITS = ['addHandler', 'removeHandler', 'addCallback', 'removeCallback'];

/** All that `watchSource` watches beside the source: when this list changes, watch afresh. */
export function linksOf(source: Thing, options: SourceOptions): unknown[] {
  const list = listIn(typeof options.shape === 'object' ? (options.shape ?? source) : source);
  const links: unknown[] = [options.shape, list, ...(list ?? [])];
  for (let at: GameObject | null | undefined = source; at; at = at.parentContainer) {
    links.push(at, at.body);
  }
  return links;
}

export function watchSource(
  watch: Watch,
  source: Thing,
  options: SourceOptions,
  changed: () => void,
): void {
  if (isLevel(source) || isLevelPart(source)) return; // They never change.
  // A game object's own outline still goes where its body takes it.
  const body = bodyOf(source, isOfScene(source) ? undefined : options);
  if (body) watchBody(watch, body, changed);
  // Not the group's own methods: it subscribes and unsubscribes with `remove`, by identity.
  if (isGroup(source)) watch.calls(source.children, ['add', 'set', 'delete', 'clear'], changed);
  else if (isComposite(source)) watch.writes(source, 'isModified', changed);
  else if (isOfScene(source)) watchObject(watch, source, options, changed);
  else if (!body) watchGeom(watch, source, changed);
  // An Arcade body goes where its object is put.
  else if (isArcadeBody(body) && body.gameObject) watchObject(watch, body.gameObject, {}, changed);
}

function watchObject(
  watch: Watch,
  object: GameObject,
  options: SourceOptions,
  changed: () => void,
): void {
  for (let at: GameObject | null | undefined = object; at; at = at.parentContainer) {
    watch.fields(at, PLACE, changed);
    // Matter moves an object through its body.
    if (at.body && isMatterBody(at.body)) watchBody(watch, at.body, changed);
  }
  watch.calls(object, CONTAINER_EDITS, changed);
  watch.fields(object, [...PICTURE, ...FRAME, ...DRAWING], changed);
  if (object._crop) watch.fields(object._crop, BOX, changed);
  if (object.type?.endsWith('BitmapText')) watch.fields(object, BITMAP_TEXT, changed);
  if (options.shape && options.shape !== 'alpha') watchGeom(watch, options.shape, changed);
  else if (object.type === 'Line' || object.type === 'Triangle') {
    watchGeom(watch, (object as { geom: Thing }).geom, changed);
  }
}

function watchGeom(watch: Watch, geom: Thing, changed: () => void): void {
  watch.fields(geom, GEOM, changed);
  if (isTiledObject(geom) || isObjectLayer(geom)) watch.fields(geom, TILED, changed);
  if (!('_radius' in geom)) watch.fields(geom, ['radius'], changed);
  const list = listIn(geom);
  if (!list) return;
  watch.calls(list, ARRAY_EDITS, changed);
  if (!isObjectLayer(geom)) for (const point of list) watch.fields(point, ['x', 'y'], changed);
}

/** The corners of a plain polygon or Tiled object, or the objects of an object layer. */
function listIn(thing: Thing): readonly object[] | undefined {
  if (isOfScene(thing)) return undefined;
  if (isObjectLayer(thing)) return thing.objects;
  if (isTiledObject(thing)) return thing.polygon ?? thing.polyline;
  return isPolygon(thing) ? thing.points : undefined;
}

function watchBody(watch: Watch, body: ArcadeBody | MatterBody, changed: () => void): void {
  if (isArcadeBody(body)) {
    watch.fields(body.position, ['x', 'y'], changed);
    watch.fields(body.offset, ['x', 'y'], changed);
    watch.fields(body, ['width', 'height', 'isCircle', 'enable'], changed);
  } else {
    // Matter works a body's bounds out afresh, starting from infinity, whenever its outline changes.
    watch.fields(body.bounds.max, ['y'], changed);
  }
}
