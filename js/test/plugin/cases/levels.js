// Whole levels, and sprites that block where they are opaque.
import assert from 'node:assert/strict';
import { openLevel } from '../../../../dist/levels/index.js';
import { near } from '../../support/near.js';
import { reach } from '../helpers.js';
import { assertBlocksAsDrawn, paint } from '../tiled-maps.js';

export const renderers = ['CANVAS', 'WEBGL'];

const box = (name, x, more) => ({ name, x, y: 0, width: 8, height: 32, ...more });
const level = await openLevel({
  ...{ width: 2, height: 1, tilewidth: 32, tileheight: 32, tilesets: [{ firstgid: 1 }] },
  layers: [
    { name: 'Walls', offsetx: 100, data: [0, 1] },
    { name: 'Obstacles', objects: [box('door', 50, { properties: [{ name: 'key', value: 7 }] })] },
    { name: 'Things', objects: [box('chest', 80), { name: 'start', x: 10, y: 16 }] },
  ],
});
const [door, chest] = level.objects;

export default {
  'a level blocks, and its objects can be opened, ignored and looked for'({ sight }) {
    sight.addLevel(level);
    const { object } = sight.cast(0, 16, 1, 0);
    assert.deepEqual([object.name, object.properties.key, object.object], ['door', 7, door]);
    near(reach(sight, 16, 0, { ignore: door }), 132);

    const eye = sight.createEye({ x: level.start.x, y: level.start.y });
    assert.deepEqual([eye.sees(door), eye.sees(chest)], [true, false]);
    sight.setEnabled(door, false);
    assert.equal(eye.sees(chest), true);
    near(reach(sight, 16), 132);
    sight.setEnabled(door, true).remove(level);
    assert.equal(sight.stats.obstacles, 0);
    assert.throws(() => sight.addLevel(Promise.resolve(level)), { message: /await openLevel/ });
  },

  "shape: 'alpha' blocks where a sprite is drawn"(game) {
    const { scene, add, sight } = game;
    const key = paint(scene, 60, 40, [0, 0, 60, 10, 20, 20, 50, 40, 0, 40]);
    const texture = scene.textures.get(key);
    texture.context.clearRect(4, 10, 8, 20);
    texture.refresh();
    texture.add('trimmed', 0, 10, 0, 50, 30).setTrim(80, 50, 20, 10, 50, 30);
    const sprite = add.sprite(100, 100, key, '__BASE').setScale(2);
    sight.add(sprite, { shape: 'alpha' });
    assert.equal(sight.geometry.get(sight.idsOf(sprite)[0]).shape.ringEnds.length, 2);
    for (const change of [
      () => {},
      () => sprite.setFlipX(true).setAngle(30),
      () => sprite.setFrame('trimmed'),
      () => sprite.setFlipX(false).setFrame('__BASE').setCrop(10, 4, 40, 30),
      () => (texture.context.fillRect(30, 15, 20, 15), texture.refresh(), sight.refresh(sprite)),
    ]) {
      change();
      assertBlocksAsDrawn(game, `${change}`);
    }
    const plain = add.rectangle(0, 0, 4, 4);
    assert.throws(() => sight.add(plain, { shape: 'alpha' }), { message: /image or sprite/ });
  },
};
