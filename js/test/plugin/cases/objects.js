import assert from 'node:assert/strict';
import { near, refuses } from '../../support/near.js';
import { reach } from '../helpers.js';

export default {
  'every change to an object counts at once'({ add, sight }) {
    const box = add.rectangle(100, 0, 40, 20);
    sight.add(box);
    const changes = [
      [() => (box.x += 10), 90],
      [() => box.setScale(2), 70],
      [() => box.setAngle(90), 90],
      [() => box.setSize(40, 30), 80],
      [() => box.setOrigin(0.5, 0), 50],
      [() => box.setActive(false), null],
      [() => box.setX(210).setActive(true).setVisible(false), 150],
      [() => box.setScale(0), null],
      [() => box.setScale(1), 180],
    ];
    for (const [change, x] of changes) {
      change();
      near(reach(sight, 0), x, 1e-9, String(change));
    }
  },

  'shapes are followed when they are redrawn'({ add, sight }) {
    const line = add.line(0, 0, 10, -5, 10, 5).setOrigin(0);
    const triangle = add.triangle(0, 100, 10, -5, 10, 5, 20, 0).setOrigin(0);
    const polygon = add.polygon(0, 200, [10, -5, 10, 5, 20, 0]).setOrigin(0);
    const [circle, star] = [add.circle(0, 300, 5), add.star(0, 400, 4, 5, 20)];
    sight.add([line, triangle, polygon, circle, star]);
    line.setTo(30, -5, 30, 5);
    triangle.setTo(31, -5, 31, 5, 40, 0);
    polygon.setTo([32, -5, 32, 5, 40, 0]);
    circle.radius = 33;
    star.setInnerRadius(34).setPoints(1).setAngle(90);
    near(
      [0, 100, 200, 300].map((y) => reach(sight, y)),
      [30, 31, 32, -33],
    );
    near(reach(sight, 400), -34);
  },

  'a tween moves an obstacle, and text is as wide as it is now'({ add, scene, sight }) {
    const label = add.text(0, 100, 'a').setOrigin(1, 0.5);
    const box = add.rectangle(0, 0, 10, 10);
    sight.add([label, box]);
    label.setText('much longer');
    near(reach(sight, 100), -label.width);
    scene.tweens.add({ targets: box, x: 105, duration: 100 }).seek(100);
    assert.ok(box.x > 50);
    near(reach(sight, 0), box.x - 5);
  },

  'a shape of your own is placed like a hit area, and flips'({ Phaser, add, sight }) {
    const crate = add.image(100, 0, 'crate');
    const shape = new Phaser.Geom.Circle(10, 10, 5);
    sight.add(crate, { shape });
    near(reach(sight, 0), 85);
    crate.flipX = true;
    near(reach(sight, 0), 105);
    shape.radius = 8;
    near(reach(sight, 0), 102);
    near(reach(sight.add(crate), 0), 80);
  },

  'Geom objects are obstacles too'({ Phaser: { Geom }, sight }) {
    const polygon = new Geom.Polygon([0, -5, 0, 5, 9, 0]);
    const [box, oval] = [new Geom.Rectangle(0, 95, 9, 10), new Geom.Ellipse(0, 200, 40, 10)];
    sight.add([polygon, box, oval, new Geom.Line(7, 295, 7, 305)]);
    polygon.points[0].x = -10;
    box.left = -3;
    near(
      [0, 100, 200, 300].map((y) => reach(sight, y)),
      [-5, -3, -20, 7],
      0.02,
    );
    polygon.setTo([2, -5, 2, 5, 9, 0]);
    near(reach(sight, 0), 2);
    polygon.points[1].x = 4;
    near(reach(sight, 0), 3);
    polygon.points.splice(1, 0, { x: -6, y: 0 });
    near([reach(sight, 0), Object.keys(polygon.points).length], [-6, 4]);
  },

  'nested containers agree with the matrices of Phaser'({ add, sight }) {
    const box = add.rectangle(7, 3, 20, 10).setRotation(0.3).setOrigin(0);
    const inner = add.container(30, 10, [box]).setScale(1, -2).setRotation(1);
    const outer = add.container(100, 50, [inner]);
    sight.add(outer);
    outer.setScale(3, 0.5).setRotation(-0.4);
    const matrix = box.getWorldTransformMatrix();
    const corners = [
      [0, 0],
      [20, 0],
      [20, 10],
      [0, 10],
    ].map((it) => matrix.transformPoint(...it));
    near(sight.geometry.get(sight.idsOf(outer)[0]).shape.points, corners, 1e-3);
  },

  'members come and go'({ add, sight }) {
    for (const holder of [add.container(0, 0), add.group(), add.layer()]) {
      const [first, second] = [add.rectangle(15, 0, 10, 10), add.rectangle(55, 0, 10, 10)];
      sight.add(holder);
      holder.add(first);
      holder.add(second);
      assert.equal(sight.cast(0, 0, 1, 0).object, first);
      holder.remove(first);
      assert.equal(sight.cast(0, 0, 1, 0).object, second);
      holder.destroy();
      near([reach(sight, 0), sight.stats.sources], [null, 0]);
    }
  },

  'a child that was added alone follows its container, and a change of container'({ add, sight }) {
    const box = add.rectangle(5, 0, 10, 10);
    const [first, second] = [add.container(100, 0), add.container(200, 0)];
    sight.add(box);
    first.add(box);
    near(reach(sight, 0), 100);
    first.x = 150;
    near(reach(sight, 0), 150);
    second.add(box);
    near(reach(sight, 0), 200);
    second.setActive(false);
    near(reach(sight, 0), null);
  },

  'a member takes the options of its holder unless it has its own'({ add, sight }) {
    const [a, b] = [add.rectangle(15, 0, 10, 10), add.rectangle(55, 0, 10, 10)];
    const group = add.group([a, b]);
    sight.add(a, { layers: 4 }).add(group, { layers: 2 });
    near(
      [1, 2, 4].map((layers) => reach(sight, 0, 0, { layers })),
      [null, 50, 10],
    );
    sight.setLayers(group, 1).setEnabled(a, false);
    near(reach(sight, 0, 0, { layers: 1 }), 50);
    sight.remove(group).setEnabled(a, true);
    near([sight.has(a), sight.has(b), reach(sight, 0)], [true, false, 10]);
  },

  'a query can ignore any objects'({ add, sight }) {
    const boxes = [15, 35, 55].map((x) => add.rectangle(x, 0, 10, 10));
    const pair = add.container(0, 0, boxes.slice(0, 2));
    sight.add([pair, boxes[2]]).setBounds({ x: -5, y: -50, width: 105, height: 100 });
    const ignoring = (ignore) => reach(sight, 0, 0, { ignore });
    near([boxes[0], pair, boxes, null].map(ignoring), [30, 50, 100, 10]);
    const objects = sight.castAll(0, 0, 1, 0, { ignore: pair }).map((hit) => hit.object);
    assert.deepEqual(objects, [boxes[2], boxes[2], null]);
    near(sight.bounce(25, 0, 1, 0, { limit: 2 }), [{ x: 30 }, { x: 20 }]);
    assert.ok(sight.sees(0, 0, 45, 0, { ignore: pair }) && !sight.sees(0, 0, 45, 0));
  },

  'a one-way wall keeps its side when it is mirrored'({ add, sight }) {
    const wall = add.line(0, 0, 0, 10, 0, -10).setOrigin(0);
    sight.add(wall, { oneWay: true });
    const blocks = () => [!sight.sees(-5, 0, 5, 0), !sight.sees(5, 0, -5, 0)];
    near(blocks(), [true, false]);
    wall.scaleX = -1;
    near(blocks(), [false, true]);
  },

  'a frame costs what changed, and what stays put stays optimized'({ add, sight, step }) {
    const boxes = Array.from({ length: 300 }, (_, i) => add.rectangle(20 * i, 0, 10, 10));
    sight.add(boxes).geometry.optimize();
    step(2);
    near(sight.stats, { updates: 0, looseEdges: 0, edges: 1200 });
    for (const box of boxes) box.setPosition(box.x, box.y).setAlpha(0.5);
    boxes[7].y++;
    step();
    assert.equal(sight.stats.updates, 1);
    sight.refresh();
    // The box's edges are loose where it was, and where it is.
    assert.ok(sight.stats.looseEdges <= 8);
  },

  'an object is left as it was found, and a static one is never touched'({ add, sight }) {
    const [box, fixed] = [add.rectangle(5, 0, 10, 10), add.rectangle(5, 100, 10, 10)];
    const isPlain = (it) =>
      Object.values(Object.getOwnPropertyDescriptors(it)).every((d) => !d.set);
    sight.add(box).add(fixed, { static: true });
    box.x = fixed.x = 25;
    sight.remove(box);
    near([isPlain(box), isPlain(fixed), box.x, box.listenerCount('destroy')], [true, true, 25, 0]);
    near([reach(sight, 100), reach(sight.refresh(fixed), 100)], [0, 20]);
  },

  'bad input is refused by name, and the rest goes on working'({ add, scene, sight }) {
    const [box, gone] = [add.rectangle(5, 0, 10, 10).setName('door'), add.circle()];
    gone.destroy();
    const map = scene.make.tilemap({ width: 2, height: 2 });
    for (const bad of [undefined, 7, {}, gone, map, add.graphics()]) {
      refuses(() => sight.add([box, bad]), 'argument');
    }
    refuses(() => sight.add(box, { layers: 2 ** 31 }), 'argument');
    assert.ok(!sight.has(box));
    sight.add(box);
    box.x = NaN;
    assert.throws(() => reach(sight, 0), { code: 'not-finite', message: /Rectangle "door"/ });
    box.x = 15;
    near(reach(sight, 0), 10);
  },

  'removing a running scene ends everything'({ add, scene: { game }, step }) {
    const other = game.scene.add('other', {}, true);
    const box = add.rectangle(0, 0, 5, 5);
    const sight = other.sightline.add([box, other.add.circle()]).setDebug();
    sight.createLighting().addLight();
    sight.createFog({ bounds: box.getBounds(), eyes: [sight.createEye()] });
    step();
    game.scene.remove('other');
    step();
    refuses(() => sight.geometry, 'destroyed');
    assert.equal(box.listenerCount('destroy'), 0);
    assert.ok(!game.textures.getTextureKeys().some((key) => /^sightline/.test(key)));
  },

  'a restart starts afresh'({ add, scene, sight, step }) {
    const eye = sight.add(add.rectangle(5, 0, 10, 10)).createEye();
    sight.createLighting().addLight();
    const layers = () => scene.children.list.filter((it) => it.type === 'Extern');
    step();
    assert.equal(layers().length, 1);
    scene.events.once('shutdown', () => sight.geometry.addCircle(0, 0, 1));
    scene.scene.restart();
    step();
    near([reach(sight, 0), eye.destroyed, layers().length], [null, true, 0]);
    near(reach(sight.add(add.rectangle(25, 0, 10, 10)), 0), 20);
  },

  'a blitter or a point light has no outline'({ add, sight }) {
    const formless = [add.blitter(0, 0, 'crate'), add.pointlight(0, 0, 0xffffff, 100)];
    for (const it of formless) assert.throws(() => sight.add(it), /needs the option `shape`/);
    sight.add(add.container(100, 0, [add.rectangle(0, 0, 20, 20), formless[1]]));
    near(reach(sight, 0), 90);
  },
};
