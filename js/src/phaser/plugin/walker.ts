// Takes a game object along the shortest path to a place, or after another object.
import type Phaser from './phaser-types.js';
import { SightlineError, onBehalfOf } from '../../errors.js';
import { PathFollower, angleOf, type Filter, type Path, type Vec2 } from '../../index.js';
import { Watch } from './follow/watch.js';
import { centerOf, isNowhere } from './read/center.js';
import { admit, checkCarrier, checkSettings, checkSourceOptions, type Rule } from './read/check.js';
import { shapeOf } from './read/outline.js';
import { placementOf } from './read/placement.js';
import { readOutlines } from './read/read-outlines.js';
import type { Carrier } from './read/source-types.js';
import { bodyOf, isActive, isDestroyed, isDynamic } from './read/sources.js';
import { isMatterBody, isOfScene, refuse } from './read/sources.js';
import type { GameObject, Thing } from './read/sources.js';
import { keepWithBody, shiftInWorld } from './shifting.js';
import type { Ignoring, SightQueries } from './sight-queries.js';
import { isTurnable, turnTowards, type Turnable } from './turning.js';

export interface WalkerConfig extends Ignoring<Filter> {
  /** A point, a pointer, a tile, or an object to chase. Default: none, so it stands still. */
  target?: Carrier | null;
  /** In pixels a second. Default: 100. */
  speed?: number;
  /** How far it keeps from walls. Default: half the longer side of its body or outline. */
  radius?: number;
  /** It stops once the rest of its way is this short, even if it could not go all of it. Default: 0. */
  stopDistance?: number;
  /** What faces the way that it walks: its own object, say, or its eye and lamp. Default: nothing. */
  turns?: Turnable | readonly Turnable[] | null;
  /** How fast those turn, in radians a second. Default: 10. */
  turnSpeed?: number;
  /** Called each time that it gets to its target. */
  onArrive?: (walker: Walker) => void;
  /** Called each time that it stops short, as near as it can get. It goes on if a way opens. */
  onBlocked?: (walker: Walker) => void;
}

const LENGTH: Rule = ['a number from 0 up', (it) => Number.isFinite(it) && (it as number) >= 0];
const CALLBACK: Rule = ['a function', (it) => typeof it === 'function'];
const CHECKED_LATER: Rule = ['', () => true];
const RULES: Record<keyof WalkerConfig, Rule> = {
  speed: LENGTH,
  radius: LENGTH,
  stopDistance: LENGTH,
  turns: ['a game object, eye, lamp or view, or an array', (it) => [it].flat().every(isTurnable)],
  turnSpeed: ['a number from 0 up', (it) => typeof it === 'number' && it >= 0],
  onArrive: CALLBACK,
  onBlocked: CALLBACK,
  target: CHECKED_LATER,
  layers: CHECKED_LATER,
  ignore: CHECKED_LATER,
};

/** Physics never lands a body on a point exactly, so it has arrived within this many pixels. */
const NEAR_ENOUGH = 0.01;
/** Matter's velocities are in pixels for this many seconds. */
const MATTER_STEP = 1 / 60;

/**
 * Walks one game object to its target: by its velocity if physics moves it, and otherwise by its
 * position. Its settings may be changed at any time.
 */
export class Walker implements WalkerConfig {
  target: Carrier | null = null;
  speed = 100;
  radius: WalkerConfig['radius'];
  stopDistance = 0;
  turns: WalkerConfig['turns'] = null;
  turnSpeed = 10;
  onArrive: WalkerConfig['onArrive'];
  onBlocked: WalkerConfig['onBlocked'];
  layers: WalkerConfig['layers'];
  ignore: WalkerConfig['ignore'];
  /** It is at its target, or within `stopDistance` of it. */
  arrived = false;
  /** True from `goTo` until it stops, at its target or as near as it can get. */
  walking = false;
  private readonly follower: PathFollower;
  private readonly watch = new Watch();
  private hasMoved = false;
  private isBlocked = false;
  private measured = { scale: NaN, radius: 0 };

  /** @internal */
  constructor(
    private readonly sight: SightQueries,
    readonly object: Phaser.GameObjects.GameObject,
    config: WalkerConfig,
  ) {
    admit(sight.scene, 'walk', object);
    if (!isOfScene(object)) refuse('walk', object, 'it is no game object');
    if (isDestroyed(object)) refuse('walk', object, 'it has been destroyed');
    checkSettings('createWalker', config, (key) => RULES[key as keyof WalkerConfig]);
    checkSourceOptions('createWalker', { layers: config.layers });
    for (const [key, value] of Object.entries(config)) {
      if (value !== undefined && value !== null) Object.assign(this, { [key]: value });
    }
    sight.idsIn(this.ignore ?? null);
    this.goTo(this.target);
    this.follower = new PathFollower(sight.geometry);
    sight.parts.add(this);
    this.watch.event(object, 'destroy', () => this.release());
    const { events } = sight.scene.sys;
    this.watch.event(events, 'update', (_: number, delta: number) => this.walk(delta / 1000));
  }

  /** What was left of its path after the last frame. `path.arrives` says whether there is a way. */
  get path(): Readonly<Path> {
    return this.follower.path;
  }

  /** Sets the target. Null stops it. */
  goTo(target: Carrier | null): this {
    if (target) checkCarrier(this.sight.scene, target);
    this.target = target;
    this.arrived = this.isBlocked = false;
    this.walking = !!target;
    return this;
  }

  /** Stops the object and lets it go. Destroying the object does this too. */
  destroy(): void {
    this.halt();
    this.release();
  }

  /** @internal */
  release(): void {
    this.watch.end();
    this.follower.destroy();
    this.sight.parts.delete(this);
  }

  private walk(frameSeconds: number): void {
    const { object, target, follower, body } = this;
    if (this.hasMoved && body && 'world' in body) keepWithBody(object as GameObject, body);
    if (!target || isNowhere(target) || !isActive(object)) return this.halt();
    if (Number.isNaN(this.speed))
      throw new SightlineError('not-finite', 'Walker: its speed is NaN');
    const seconds = this.velocityLasts(frameSeconds);
    const [from, goal] = [centerOf(object), centerOf(target)];
    this.setUpFollower(target);
    // A collider has kept it off its path, whose next points may now lie behind it.
    if (body && 'world' in body && !body.blocked.none) follower.destroy();
    const stepBy = (distance: number): Vec2 =>
      onBehalfOf('walk', () => follower.step({ ...from }, goal.x, goal.y, distance));

    stepBy(0);
    const spare = Math.max(this.stopDistance, 0) - this.shortfall(goal);
    const left = follower.path.length - Math.max(spare, 0);
    if (left > NEAR_ENOUGH && seconds > 0) {
      const to = stepBy(Math.min(Math.max(this.speed, 0) * seconds, left));
      this.move(from, to, seconds);
      this.turn(to.x - from.x, to.y - from.y, frameSeconds);
    } else {
      this.halt();
    }
    this.report(left > NEAR_ENOUGH, spare >= 0);
  }

  private turn(dx: number, dy: number, seconds: number): void {
    const { object, turns } = this;
    if (!turns) return;
    const most = seconds > 0 ? Math.max(this.turnSpeed, 0) * seconds : 0;
    const { x, y } = centerOf(object);
    for (const it of [turns].flat()) turnTowards(it, dx, dy, most);
    // A flip takes the point that walks away from the one that Phaser turns a picture about.
    const swung = centerOf(object);
    if (swung.x !== x || swung.y !== y) shiftInWorld(object as GameObject, swung, x, y);
  }

  private report(walking: boolean, canArrive: boolean): void {
    const [hadArrived, wasBlocked] = [this.arrived, this.isBlocked];
    this.walking = walking;
    this.arrived = !walking && canArrive;
    this.isBlocked = !walking && !canArrive;
    if (this.arrived && !hadArrived) this.onArrive?.(this);
    else if (this.isBlocked && !wasBlocked) this.onBlocked?.(this);
  }

  /** How far the goal is beyond the path's end, as when it hugs a wall. Behind a wall, Infinity. */
  private shortfall({ x, y }: Vec2): number {
    const { follower, sight } = this;
    const { points, arrives } = follower.path;
    if (arrives) return 0;
    const end = points.at(-1);
    const { layers, ignore } = follower;
    if (!end || !sight.geometry.sees(end.x, end.y, x, y, { layers, ignore })) return Infinity;
    return Math.hypot(x - end.x, y - end.y);
  }

  /** Neither its own body nor its target's is in its way. */
  private setUpFollower(target: Thing): void {
    const { sight, follower, object } = this;
    const tracker = sight.settled();
    follower.ignore = tracker.idsOf(
      target,
      tracker.idsOf(object, sight.idsIn(this.ignore ?? null)),
    );
    follower.layers = tracker.sightLayers(this.layers);
    follower.radius = Math.max(this.radius ?? this.ownRadius, 0);
  }

  /** Measured only when the scale changes, since an animation would give a new radius each frame. */
  private get ownRadius(): number {
    const { scaleX, scaleY } = placementOf(this.object);
    const scale = scaleX + scaleY;
    // Turning changes the scales by rounding.
    const isSame = Math.abs(scale - this.measured.scale) <= 1e-9 * scale;
    if (!isSame) this.measured = { scale, radius: radiusOf(this.object) };
    return this.measured.radius;
  }

  /** The body that physics moves the object by, if it has one. */
  private get body(): Phaser.Physics.Arcade.Body | MatterJS.BodyType | null {
    const body = bodyOf(this.object);
    if (!body || !isDynamic(body)) return null;
    const arcade = body as unknown as Phaser.Physics.Arcade.Body;
    if (isMatterBody(body)) return body as MatterJS.BodyType;
    return arcade.enable && arcade.moves ? arcade : null;
  }

  /** By the clock of the physics, which may run fast, and takes at least one whole step. */
  private velocityLasts(frameSeconds: number): number {
    const { body } = this;
    if (!body) return frameSeconds;
    if (!('world' in body)) {
      const { timeScale } = this.sight.scene.matter.world.engine.timing;
      return Math.max(frameSeconds, MATTER_STEP) * Math.max(timeScale, 1);
    }
    // Arcade's scale is of the time between steps, so below 1 it runs fast.
    const { fixedStep, fps, timeScale } = body.world;
    return fixedStep ? Math.max(frameSeconds / (timeScale || 1), 1 / fps) : frameSeconds;
  }

  private move(from: Vec2, to: Vec2, seconds: number): void {
    const { body } = this;
    this.hasMoved = true;
    if (!body) return shiftInWorld(this.object as GameObject, from, to.x, to.y);
    const velocity = { x: (to.x - from.x) / seconds, y: (to.y - from.y) / seconds };
    const free = 'world' in body && freeAxis(body, velocity);
    if (free) {
      const wanted = this.slideAlong(from, free, Math.sign(velocity[free])) / seconds;
      const speed = Math.max(this.speed, 0);
      velocity[free] = Math.max(-speed, Math.min(wanted, speed));
    }
    if ('world' in body) makeUpForDrag(body, velocity, seconds);
    this.setVelocity(velocity.x, velocity.y);
  }

  /** A box meets a corner before a circle would. This is the slide that takes it just past. */
  private slideAlong(from: Vec2, axis: 'x' | 'y', way: number): number {
    const { path, radius } = this.follower;
    const shifts = shiftsAlong([from, ...path.points], axis, 2 * radius).map(
      (shift) => way * shift,
    );
    return way * (Math.max(0, ...shifts) + NEAR_ENOUGH);
  }

  /** It leaves alone a velocity that it did not set. */
  private halt(): void {
    if (this.hasMoved) this.setVelocity(0, 0);
    this.hasMoved = this.walking = false;
  }

  private setVelocity(x: number, y: number): void {
    const { body } = this;
    if (body && 'world' in body) body.setVelocity(x, y);
    else if (body) {
      // Matter passes over a sleeping body, whatever its velocity.
      (this.object as Partial<Phaser.Physics.Matter.Image>).setAwake?.();
      this.sight.scene.matter.body.setVelocity(body, { x: x * MATTER_STEP, y: y * MATTER_STEP });
    }
  }
}

/** Arcade takes drag off before it moves a body, which would stall the last short steps. */
function makeUpForDrag(body: Phaser.Physics.Arcade.Body, velocity: Vec2, seconds: number): void {
  if (!body.allowDrag || body.useDamping) return;
  const step = body.world.fixedStep ? 1 / body.world.fps : seconds;
  for (const axis of ['x', 'y'] as const) {
    if (body.acceleration[axis] === 0)
      velocity[axis] += Math.sign(velocity[axis]) * body.drag[axis] * step;
  }
}

/** The axis that a body can still move along, if a collider stops it on the other. */
function freeAxis({ blocked }: Phaser.Physics.Arcade.Body, { x, y }: Vec2): 'x' | 'y' | null {
  if (x > 0 ? blocked.right : blocked.left) return 'y';
  return (y > 0 ? blocked.down : blocked.up) ? 'x' : null;
}

/** How far along an axis from its start a path is at each point, until it is `length` long. */
function shiftsAlong(points: readonly Vec2[], axis: 'x' | 'y', length: number): number[] {
  const shifts = [];
  for (let i = 1, left = length; i < points.length && left > 0; i++) {
    const [a, b] = [points[i - 1], points[i]];
    const piece = Math.hypot(b.x - a.x, b.y - a.y);
    const end = piece > left ? a[axis] + ((b[axis] - a[axis]) * left) / piece : b[axis];
    shifts.push(end - points[0][axis]);
    left -= piece;
  }
  return shifts;
}

/** Of the outline as it is before turning. An Arcade body never turns. */
function radiusOf(object: Thing): number {
  const body = bodyOf(object);
  const { a, b } = placementOf(object);
  const angle = !body || isMatterBody(body) ? angleOf(a, b) : 0;
  const sides = (readOutlines(object) ?? []).flatMap((outline) => {
    const { width, height } = shapeOf(outline).posed(0, 0, -angle).bounds();
    return [width, height];
  });
  const radius = Math.max(0, ...sides) / 2;
  // The roundings of turning back must not keep it out of a gap of exactly its size.
  return angle === 0 ? radius : Math.fround(radius);
}
