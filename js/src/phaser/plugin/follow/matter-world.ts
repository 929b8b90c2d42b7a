// Keeps a tracker in step with what is in a Matter world.
import type Phaser from '../phaser-types.js';
import { heldBy, listOf, twinOf, type Thing } from '../read/sources.js';
import type { Tracker } from './tracker.js';
import type { Watch } from './watch.js';

/** A body or composite that is taken out leaves. A game object stays, to block again when its body is back. */
export function watchMatterWorld(
  watch: Watch,
  world: Phaser.Physics.Matter.World,
  tracker: Tracker,
): void {
  const mark = (things: readonly Thing[], isOut: boolean): void => {
    for (const thing of things) {
      if (isOut) tracker.forget(thing);
      tracker.removed[isOut ? 'add' : 'delete'](thing);
      tracker.followers.get(twinOf(thing) ?? thing)?.changed();
      mark(heldBy(thing) ?? [], isOut);
    }
  };
  watch.event(world, 'afterremove', ({ object }: { object: Thing }) => mark(listOf(object), true));
  watch.event(world, 'afteradd', ({ object }: { object: Thing }) => mark(listOf(object), false));
}
