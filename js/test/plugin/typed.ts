// Compiled by types.test.js against both versions of Phaser, and never run.
import type Phaser from 'phaser';
import { Shape } from 'sightline';
import type { Sight } from 'sightline/phaser';

export function accepted(scene: Phaser.Scene, sight: Sight, map: Phaser.Tilemaps.Tilemap): unknown {
  const { add, matter, physics } = scene;
  const hero = physics.add.sprite(0, 0, 'hero');
  const enemies = physics.add.group();
  const layer = map.createLayer(0, 'tiles');
  const objects = map.getObjectLayer('walls');
  if (!layer || !objects || !hero.body) return null;
  sight.add([hero, hero.body, enemies, enemies.getChildren(), layer, add.layer(), add.container()]);
  sight.add([objects, objects.objects, matter.add.circle(0, 0, 5), matter.composite.create()]);
  sight.add([hero.getBounds(), { x: 0, y: 0, radius: 4 }, { x1: 0, y1: 0, x2: 1, y2: 1 }]);
  sight.add(add.graphics(), { shape: add.circle().geom as Phaser.Geom.Circle });

  const eye = sight.createEye({ follow: hero, ignore: [enemies, layer] });
  eye
    .set({ follow: scene.input.activePointer })
    .watch([enemies, { x: 1, y: 2 }, Shape.point(0, 0)]);
  eye.watch(map.filterTiles(() => true) ?? []).on('enter', (target) => target.name);
  eye.on('leave', (target: Phaser.GameObjects.Sprite) => target.setTint(0));
  eye.filter([hero])[0].setVelocity(0);
  sight.hideUnseen(enemies, [eye]).eyes.delete(eye);
  sight.createView().pick(0, 0)?.object?.emit?.('shot');

  const hit = sight.cast(0, 0, 1, 0, { ignore: [hero, enemies, 7] });
  if (!hit?.object || hit.object === hero) return eye.seen.has(hero);
  const name: string | undefined = hit.object.name;
  return [name, (hit.object as Phaser.GameObjects.Sprite).texture];
}

export function refused(scene: Phaser.Scene, sight: Sight, tile: Phaser.Tilemaps.Tile): void {
  // @ts-expect-error A date has no shape.
  sight.add(new Date());
  // @ts-expect-error A point blocks nothing.
  sight.add({ x: 0, y: 0 });
  // @ts-expect-error A tile blocks as part of its layer.
  sight.add(tile);
  // @ts-expect-error The size of a layer's data is in cells.
  sight.add(tile.layer);
  // @ts-expect-error The x and y of a camera are on the screen.
  sight.createEye({ follow: scene.cameras.main });
  // @ts-expect-error A group has no place.
  sight.createEye({ follow: scene.add.group() });
  // @ts-expect-error A date cannot be seen.
  sight.createEye().sees(new Date());
  // @ts-expect-error Nor can it be ignored.
  sight.cast(0, 0, 1, 0, { ignore: [new Date()] });
}
