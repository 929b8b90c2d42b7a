// Moves a game object among the obstacles: when told to, and after each step of its Arcade body.
import type Phaser from './phaser-types.js';
import { onBehalfOf } from '../../errors.js';
import { Mover, Shape, type Filter, type MoverContact, type Vec2 } from '../../index.js';
import type { MoverOptions } from '../../index.js';
import { Watch } from './follow/watch.js';
import { centerOf } from './read/center.js';
import { FLAG, admit, checkSettings, checkSourceOptions, type Rule } from './read/check.js';
import { shapeOf } from './read/outline.js';
import { readOutlines } from './read/read-outlines.js';
import type { Named, Source } from './read/source-types.js';
import { bodyOf, isDestroyed, isMatterBody, isOfScene, refuse } from './read/sources.js';
import type { GameObject, SourceOptions } from './read/sources.js';
import { keepWithBody, shiftInWorld } from './shifting.js';
import type { Ignoring, SightQueries } from './sight-queries.js';

type Body = Phaser.Physics.Arcade.Body;

export interface SightMoverConfig
  extends Omit<MoverOptions, 'x' | 'y' | 'up' | 'radius'>, Ignoring<Filter> {
  /** Default: against the gravity on its Arcade body, and with no gravity none. Null is top-down. */
  up?: Readonly<Vec2> | null;
  /** As for `add`: an outline in the object's picture, in place of its body's or its own. */
  shape?: SourceOptions['shape'];
  /** Moves it as the circle or capsule that fits its outline's box, which slips round corners. */
  round?: boolean;
}

export interface SightMoverContact extends MoverContact {
  /** In a container, group or composite, the member. Null for the bounds. */
  object: Named<Source> | null;
  /** In a tilemap layer, the tile. */
  tile: Phaser.Tilemaps.Tile | null;
}

/** Just short of a quarter turn. */
const STEEPEST = 1.57;
/** In pixels: more than rounding, and too little to show. */
const LEAN = 2 ** -12;
const isVector = (it: unknown): boolean => Number.isFinite((it as Vec2).x + (it as Vec2).y);
const LENGTH: Rule = ['a number from 0 up', (it) => Number.isFinite(it) && (it as number) >= 0];
const CHECKED_LATER: Rule = ['', () => true];
const RULES: Record<keyof SightMoverConfig, Rule> = {
  up: ['an { x, y }', isVector],
  maxSlope: [
    'in radians, from 0 to below a quarter turn',
    (it) => typeof it === 'number' && it >= 0 && it <= STEEPEST,
  ],
  stepHeight: LENGTH,
  maxPush: LENGTH,
  dropThrough: FLAG,
  round: FLAG,
  shape: CHECKED_LATER,
  layers: CHECKED_LATER,
  ignore: CHECKED_LATER,
};

/** Keeps one game object out of the obstacles. Its settings may be changed at any time. */
export class SightMover implements SightMoverConfig {
  up: SightMoverConfig['up'];
  shape: SightMoverConfig['shape'];
  layers: SightMoverConfig['layers'];
  ignore: SightMoverConfig['ignore'];
  round = false;
  maxSlope = Math.PI / 4;
  stepHeight = 0;
  maxPush = 0;
  dropThrough = false;
  private readonly mover = new Mover(Shape.point(0, 0));
  private readonly watch = new Watch();
  /** Where the body began this step of physics, where the walls let it go, and where the colliders found it. */
  private stride: { start: Vec2; end: Vec2; leaning: Vec2 } | null = null;

  /** @internal */
  constructor(
    private readonly sight: SightQueries,
    readonly object: Phaser.GameObjects.GameObject,
    config: SightMoverConfig,
  ) {
    admit(sight.scene, 'move', object);
    if (!isOfScene(object)) refuse('move', object, 'it is no game object');
    if (isDestroyed(object)) refuse('move', object, 'it has been destroyed');
    checkSettings('createMover', config, (key) => RULES[key as keyof SightMoverConfig]);
    checkSourceOptions('createMover', { shape: config.shape, layers: config.layers });
    for (const [key, value] of Object.entries(config)) {
      if (value !== undefined && (value !== null || key === 'up'))
        Object.assign(this, { [key]: value });
    }
    if (!this.shape && isSizeless(object)) {
      refuse('move', object, 'it has no size, so call its `setSize` or give the option `shape`');
    }
    // A trial move refuses a concave outline now, and not in the middle of a physics step.
    const center = this.readShape();
    if (center) this.travel(center.x, center.y, 0, 0);
    sight.parts.add(this);
    this.watch.event(object, 'destroy', () => this.destroy());
    const { arcadePhysics } = sight.scene.sys as {
      arcadePhysics?: Phaser.Physics.Arcade.ArcadePhysics;
    };
    const world = arcadePhysics?.world;
    if (!world) return;
    // Arcade updates its list of colliders when all bodies have moved, just before it runs them.
    this.watch.calls(world.colliders, ['update'], () => this.beforeColliders());
    this.watch.event(world, 'worldstep', () => this.afterColliders());
  }

  /** The last move ended on a floor. */
  get onFloor(): boolean {
    return this.mover.onFloor;
  }

  /** The last move met a wall on the way, or ended against one. */
  get onWall(): boolean {
    return this.mover.onWall;
  }

  get onCeiling(): boolean {
    return this.mover.onCeiling;
  }

  /** It is in an obstacle, and there is no room within `maxPush`. */
  get crushed(): boolean {
    return this.mover.crushed;
  }

  /** As a `Mover`'s. The next move overwrites the array and its objects. */
  get contacts(): readonly SightMoverContact[] {
    return this.mover.contacts as SightMoverContact[];
  }

  /** Moves the object by (dx, dy) in the world. Call it every frame, so that doors can push it. */
  move(dx: number, dy: number): this {
    if (!this.sight.parts.has(this)) refuse('move', this.object, 'its mover has been destroyed');
    const from = this.readShape();
    if (!from) return this;
    const { x, y } = this.travel(from.x, from.y, dx, dy);
    shiftInWorld(this.object as GameObject, from, x, y);
    return this;
  }

  /** Lets the object go. Destroying the object does this too. */
  destroy(): void {
    this.watch.end();
    this.sight.parts.delete(this);
  }

  /** @internal */
  release(): void {
    this.destroy();
  }

  /** The Arcade body that physics moves the object by, if it has one. */
  private get body(): Body | null {
    const body = bodyOf(this.object);
    return body && !isMatterBody(body) && body.enable && body.moves
      ? (body as unknown as Body)
      : null;
  }

  /** Gives the mover the object's outline, and returns the point that it is about. */
  private readShape(): Vec2 | null {
    const { object, mover } = this;
    const outlines = readOutlines(object, { shape: this.shape });
    if (!outlines || outlines.length > 1) {
      refuse('move', object, 'it has no single outline, so it needs the option `shape`');
    }
    if (outlines.length === 0) return null;
    const center = centerOf(object);
    shapeOf(outlines[0], mover.shape).posed(-center.x, -center.y, 0, mover.shape);
    mover.radius = 0;
    if (this.round) {
      const { x, y, width, height } = mover.shape.bounds();
      const radius = (mover.radius = Math.min(width, height) / 2);
      Shape.segment(x + radius, y + radius, x + width - radius, y + height - radius, mover.shape);
    }
    return center;
  }

  private travel(x: number, y: number, dx: number, dy: number): Vec2 {
    const { sight, mover, body, dropThrough } = this;
    // A tween may overshoot any of these.
    const maxSlope = Math.min(Math.max(this.maxSlope, 0), STEEPEST);
    const [stepHeight, maxPush] = [Math.max(this.stepHeight, 0), Math.max(this.maxPush, 0)];
    const up = this.up === undefined ? body && againstGravity(body) : this.up;
    Object.assign(mover, { x, y, up, maxSlope, stepHeight, maxPush, dropThrough });
    const tracker = sight.settled();
    const ignore = tracker.idsOf(this.object, sight.idsIn(this.ignore ?? null));
    const filter = tracker.moverFilter(this.layers, ignore);
    onBehalfOf('move', () => tracker.scene.move(mover, dx, dy, filter));
    for (const contact of this.contacts) {
      sight.name(contact, tracker.scene.cellAt(contact.id, contact.x, contact.y));
    }
    return mover;
  }

  /** Colliders must find the body on its own side of the walls, and blocked as by tiles. */
  private beforeColliders(): void {
    const { body } = this;
    this.stride = null;
    if (!body) return;
    const contacts = this.redo(body, body.prev);
    const end = body.position.clone();
    leanOnBodies(body, contacts);
    this.stride = { start: body.prev.clone(), end, leaning: body.position.clone() };
  }

  /** Walls stop a collider's push too. A callback that resets the body gives it a new start. */
  private afterColliders(): void {
    const { body, stride } = this;
    if (!body) return;
    if (stride && body.position.equals(stride.leaning)) place(body, stride.end.x, stride.end.y);
    else this.redo(body, stride && body.prev.equals(stride.start) ? stride.end : body.prev);
  }

  /** Arcade has moved the body straight from `from`. This takes it the way that the walls allow. */
  private redo(body: Body, from: Vec2): readonly SightMoverContact[] {
    keepWithBody(this.object as GameObject, body);
    const to = !body.checkCollision.none && this.readShape();
    if (!to) return [];
    const [dx, dy] = [body.position.x - from.x, body.position.y - from.y];
    const { x, y } = this.travel(to.x - dx, to.y - dy, dx, dy);
    place(body, body.position.x + (x - to.x), body.position.y + (y - to.y));
    // A floor counts if it ended on one, and anything else if it took some of the motion.
    const { up, onFloor } = this.mover;
    for (const contact of this.contacts) {
      const { normalX, normalY, kind } = contact;
      const taken = (x - to.x) * normalX + (y - to.y) * normalY;
      const stops = kind === 'floor' ? onFloor : taken > 0 && dx * normalX + dy * normalY < 0;
      if (stops) block(body, blockedFrom(contact, up));
    }
    return this.contacts;
  }
}

function place(body: Body, x: number, y: number): void {
  body.position.set(x, y);
  body.updateCenter();
}

/** Arcade tells of no overlap between bodies that only touch, as an enemy that is an obstacle would. */
function leanOnBodies(body: Body, contacts: readonly SightMoverContact[]): void {
  for (const { object, normalX, normalY } of contacts) {
    if (object && bodyOf(object)) place(body, body.x - LEAN * normalX, body.y - LEAN * normalY);
  }
}

/** A container does not take the size of what it holds. */
function isSizeless(object: GameObject): boolean {
  return object.type === 'Container' && !bodyOf(object) && !object.width && !object.height;
}

function againstGravity({ allowGravity, gravity, world }: Body): Vec2 | null {
  const [x, y] = [-gravity.x - world.gravity.x, -gravity.y - world.gravity.y];
  return allowGravity && (x !== 0 || y !== 0) ? { x, y } : null;
}

/** Under gravity, Arcade games expect a slope to act as a level floor or as an upright wall. */
function blockedFrom({ normalX, normalY, kind }: MoverContact, up: Vec2 | null): Vec2 {
  const length = up ? Math.sqrt(up.x * up.x + up.y * up.y) : 0;
  if (!up || length === 0) return { x: normalX, y: normalY };
  const axis = kind === 'wall' ? { x: -up.y, y: up.x } : up;
  const way = Math.sign(axis.x * normalX + axis.y * normalY) / length;
  return { x: way * axis.x, y: way * axis.y };
}

/** Does to the body what a tile with this normal would. */
function block(body: Body, { x, y }: Vec2): void {
  const { blocked, velocity, bounce } = body;
  const [across, down] = [x > 0 ? 'left' : 'right', y > 0 ? 'up' : 'down'] as const;
  blocked[Math.abs(x) > Math.abs(y) ? across : down] = true;
  blocked.none = false;
  const approach = Math.min(velocity.x * x + velocity.y * y, 0);
  velocity.x -= (1 + bounce.x) * approach * x;
  velocity.y -= (1 + bounce.y) * approach * y;
}
