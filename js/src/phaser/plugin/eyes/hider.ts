import type Phaser from '../phaser-types.js';
import type { Shape } from '../../../index.js';
import { reaches } from '../../../webgl/viewport.js';
import type { OneOrMany } from '../read/source-types.js';
import { heldBy, isActive, isDestroyed, listOf, refuse, twinOf } from '../read/sources.js';
import type { GameObject, Thing } from '../read/sources.js';
import type { SightQueries } from '../sight-queries.js';
import { Eye } from './eye.js';
import { Lookout, Post } from './lookout.js';
import { checkTarget, eachTarget } from './targets.js';

/** Game objects, or groups and layers that stand for their members. */
export type Hideable = OneOrMany<
  Phaser.GameObjects.GameObject | Phaser.GameObjects.Group | Phaser.GameObjects.Layer
>;

type Visible = Thing & { visible?: boolean };

/** Makes objects invisible while none of its eyes sees them. It shows only those that it hid. */
export class Hider {
  /** Add and delete as you like. If a `Set` was given, such as a fog's `eyes`, this is that set. */
  readonly eyes: Set<Eye>;
  private readonly lookout: Lookout;
  private readonly posts = new Map<Eye, Post>();
  private readonly roots = new Set<Thing>();
  private readonly hidden = new Set<Visible>();
  private unseen = new Set<Thing>();

  /** @internal */
  constructor(
    private readonly sight: SightQueries,
    targets: Hideable,
    eyes: Eye | Iterable<Eye>,
  ) {
    this.eyes = eyes instanceof Set ? eyes : new Set(listOfEyes(eyes));
    for (const eye of this.eyes) {
      if (!(eye instanceof Eye)) refuse('look with', eye, 'it is no eye');
    }
    this.lookout = new Lookout(sight);
    this.add(targets);
    sight.parts.add(this);
    sight.hiders.add(this);
  }

  /** Takes on more objects, and hides those that are unseen at once. */
  add(targets: Hideable): this {
    const list = listOf(targets);
    for (const thing of list) {
      checkTarget(this.sight, thing);
      if (!('visible' in thing) && !heldBy(thing)) refuse('hide', thing, 'it is not drawn');
    }
    for (const thing of list) this.roots.add(thing);
    for (const post of this.posts.values()) this.lookout.watch(post, list);
    this.step();
    return this;
  }

  /** Lets these go, and shows those that it had hidden. */
  remove(targets: Hideable): this {
    const list = listOf(targets);
    for (const thing of list) this.roots.delete(thing);
    for (const post of this.posts.values()) this.lookout.unwatch(post, list);
    this.step();
    return this;
  }

  /** Shows all that it had hidden. */
  destroy(): void {
    this.release();
  }

  /** @internal */
  step(): void {
    this.sight.timed(() => {
      const seen = this.findSeen();
      const unseen = (this.unseen = new Set<Thing>());
      for (const root of this.roots) {
        if (isDestroyed(root)) this.roots.delete(root);
        eachTarget(root, (target) => seen.has(target) || unseen.add(target));
      }
      for (const target of unseen) this.hide(target);
      for (const target of this.hidden) if (!unseen.has(target)) this.show(target);
    });
  }

  /** @internal */
  release(): void {
    this.sight.parts.delete(this);
    this.sight.hiders.delete(this);
    this.roots.clear();
    this.unseen.clear();
    for (const target of this.hidden) this.show(target);
  }

  /** @internal Whether this, its body's object or a container round it was unseen at the last look. */
  conceals(carrier: Thing): boolean {
    const twin = twinOf(carrier);
    const { parentContainer } = carrier as GameObject;
    if (this.unseen.has(carrier) || (twin && this.unseen.has(twin))) return true;
    return !!parentContainer && this.conceals(parentContainer);
  }

  /** @internal */
  notices(shape: Shape): boolean {
    const box = shape.bounds();
    return [...this.eyes].some(
      (eye) => !eye.destroyed && reaches(eye.cone, box) && eye.region.sees(shape),
    );
  }

  /** What any eye sees, and what carries one. */
  private findSeen(): Set<Thing> {
    const { eyes, posts, lookout } = this;
    for (const [eye, post] of posts) {
      if (eyes.has(eye) && !eye.destroyed) continue;
      lookout.dismiss(post);
      posts.delete(eye);
    }
    for (const eye of eyes) {
      if (eye.destroyed || posts.has(eye)) continue;
      const post = new Post(eye);
      posts.set(eye, post);
      lookout.watch(post, [...this.roots]);
    }
    lookout.search();
    const seen = new Set<Thing>();
    for (const [{ follow }, post] of posts) {
      if (follow) seen.add(follow);
      for (const target of post.seen) seen.add(target);
    }
    return seen;
  }

  /** An inactive object waits in a pool, where its visibility is the game's to set. */
  private hide(target: Visible): void {
    if (!target.visible || !isActive(target)) return;
    target.visible = false;
    this.hidden.add(target);
  }

  private show(target: Visible): void {
    this.hidden.delete(target);
    if (!isDestroyed(target) && isActive(target)) target.visible = true;
  }
}

function listOfEyes(eyes: Eye | Iterable<Eye>): Iterable<Eye> {
  return Symbol.iterator in Object(eyes) ? (eyes as Iterable<Eye>) : [eyes as Eye];
}
