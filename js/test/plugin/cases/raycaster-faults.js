// The faults of phaser-raycaster 0.11.1, each with the right answer.
import assert from 'node:assert/strict';
import { Sight } from '../../../../dist/phaser/index.js';
import { near } from '../../support/near.js';
import { reach, tileLayer } from '../helpers.js';

const CONE = (70 * Math.PI) / 180;
const CORRIDOR = ['..........', '.....#....', '..........'];

export default {
  '1. a short ray or cone inside a layer is stopped by its tiles'({ scene, sight }) {
    sight.add(tileLayer(scene, CORRIDOR));
    near(reach(sight, 48, 100, { range: 100 }), 160);
    const eye = sight.createEye({ x: 100, y: 48, range: 150, fov: CONE });
    assert.ok(eye.sees({ x: 150, y: 48 }));
    assert.ok(!eye.sees({ x: 200, y: 48 }));
  },

  '2. the range clips a cone'({ add, sight }) {
    sight.setBounds({ x: 0, y: 0, width: 2000, height: 2000 }).add(add.rectangle(300, 500, 9, 9));
    const { points } = sight.visibility(100, 500, { range: 300, fov: CONE });
    near(Math.max(...points.map(({ x, y }) => Math.hypot(x - 100, y - 500))), 300);
  },

  '3. a torch is a disc and a cone is a sector'({ add, sight }) {
    near(sight.visibility(0, 0, { range: 300 }).area, Math.PI * 300 ** 2, 1e-6);
    const guard = sight.createEye({ range: 300, fov: CONE });
    near(guard.region.area, (CONE / 2) * 300 ** 2, 1e-6);
    assert.ok(guard.sees(add.circle(270, 0, 4)));
  },

  '4. light stops at the front of a circle, and stays inside one'({ add, sight }) {
    sight.add(add.circle(100, 0, 30));
    const outside = sight.visibility(0, 0, { range: 300 });
    assert.ok(outside.contains(69, 0) && !outside.contains(71, 0));
    const inside = sight.visibility(110, 5);
    near(inside.area, Math.PI * 900, 1e-6);
    assert.ok(inside.points.every(({ x, y }) => Math.abs(Math.hypot(x - 100, y) - 30) < 1e-9));
  },

  '5. the range can be set and unset'({ sight }) {
    const eye = sight.createEye().set({ range: 200 });
    assert.ok(!eye.sees({ x: 5000, y: 0 }));
    eye.range = Infinity;
    assert.ok(eye.sees({ x: 5000, y: 0 }));
  },

  // Fault 6, that the package cannot be imported, is in ../import.test.js.

  '7. a container may hold a circle and have unequal scales'({ add, sight }) {
    const [ball, box] = [add.circle(0, 0, 10), add.rectangle(0, 100, 20, 20).setAngle(45)];
    sight.add(add.container(200, 0, [ball, box]).setScale(3, 1));
    near(reach(sight, 0), 170, 0.03);
    near(sight.cast(200, -50, 0, 1).y, -10, 0.01);
    near(reach(sight, 100), 200 - 30 * Math.SQRT2);
    assert.ok(!sight.visibility(0, 0).contains(200, 0));
  },

  '8. a scaled line stays in place, and an open polygon is open'({ add, sight }) {
    const line = add.line(500, 500, 0, 0, 0, 100, 0).setOrigin(0).setScale(2);
    sight.add(line);
    near(sight.edgeOf(sight.cast(0, 600, 1, 0)), { x1: 500, y1: 500, x2: 500, y2: 700 });
    const cup = add.polygon(0, 0, [0, 0, 50, 0, 50, 50, 0, 50]).setOrigin(0).setClosePath(false);
    near(reach(sight.add(cup), 25), 50);
    cup.setClosePath(true);
    near(reach(sight, 25), 0);
  },

  '9. triangles and ellipses are not rectangles'({ add, sight }) {
    sight.add([
      add.triangle(0, 0, 0, 100, 50, 0, 100, 100).setOrigin(0),
      add.ellipse(0, 300, 200, 100),
    ]);
    near(reach(sight, 10), 45);
    near(reach(sight, 330), -80, 0.2);
  },

  '10. objects may be destroyed, and need no body to be seen'({ add, sight }) {
    const [wall, thief] = [add.rectangle(50, 0, 10, 100), add.image(100, 0, 'crate')];
    const eye = sight.add(wall).createEye({ range: 200 });
    assert.deepEqual(eye.filter([thief]), []);
    wall.destroy();
    assert.equal(sight.cast(0, 0, 1, 0), null);
    assert.deepEqual(eye.filter([thief]), [thief]);
  },

  "11. destroying a Sight leaves the scene's other listeners"({ add, scene }) {
    const count = () => scene.events.eventNames().map((name) => scene.events.listenerCount(name));
    const layer = tileLayer(scene, CORRIDOR);
    const before = count();
    const sight = new Sight(scene).add([add.circle(0, 0, 5), layer]).setDebug();
    sight.createLighting().addLight();
    sight.createFog({ bounds: { x: 0, y: 0, width: 9, height: 9 }, eyes: [sight.createEye()] });
    sight.destroy();
    assert.deepEqual(count(), before);
    assert.throws(() => sight.cast(0, 0, 1, 0), { code: 'destroyed' });
  },

  '12. two of them can share an object'({ add, scene, sight }) {
    const wall = add.rectangle(50, 0, 10, 100);
    const other = new Sight(scene).add(wall);
    sight.add(wall).remove(wall);
    wall.x = 80;
    near([reach(sight, 0), reach(other, 0)], [null, 75]);
  },

  '13. tile edits take effect by themselves'({ scene, sight }) {
    const layer = tileLayer(scene, CORRIDOR);
    sight.add(layer);
    layer.putTileAt(1, 2, 1);
    near(reach(sight, 48), 64);
    layer.removeTileAt(2, 1);
    near(reach(sight, 48), 160);
  },
};
