// What is refused at the call, and what must never throw while a game runs.
import assert from 'node:assert/strict';
import { Shape } from '../../../../dist/index.js';
import { near } from '../../support/near.js';
import { reach, tileLayer } from '../helpers.js';

const naming = (call, message) => assert.throws(call, { name: 'SightlineError', message });
/** The values that an easing which overshoots 0 goes through. */
const THROUGH_ZERO = [1e-17, 0, -0.3, 1];

export default {
  'things that are not understood are refused by every call'({ Phaser, scene, add, sight }) {
    const layer = tileLayer(scene, ['#']);
    const eye = sight.createEye();
    const strangers = [
      ...[new Date(), new Set(), 'door', {}, { x: 1, y: 1, width: 5 }, { points: [0, 0, 1, 1] }],
      new Phaser.Curves.Path(),
      ...[scene, scene.cameras.main, layer.layer, scene.textures.getFrame('crate'), eye],
    ];
    const calls = [
      (it) => sight.add(it),
      (it) => sight.remove(it),
      (it) => sight.setEnabled(it, false),
      (it) => sight.cast(0, 0, 1, 0, { ignore: [it] }),
      (it) => sight.createEye({ follow: it }),
      (it) => sight.createEye({ ignore: it }),
      (it) => sight.hideUnseen(it, eye),
      (it) => eye.sees(it),
      (it) => eye.watch(it),
    ];
    for (const call of calls) for (const it of strangers) naming(() => call(it), /^Cannot /);
    const rope = add.rope(0, 0, 'crate', null, 4);
    const noObstacles = [
      { x: 1, y: 1, w: 5, h: 5 },
      { x: 0, y: 0, width: 9, height: 9, rotation: 1 },
      layer.getTileAt(0, 0),
      Shape.point(0, 0),
      rope,
    ];
    for (const it of noObstacles) naming(() => sight.add(it), /^Cannot add /);
    naming(() => sight.createEye({ follow: add.group() }), /no x and y/);
    naming(() => sight.hideUnseen(rope, [rope]), /no eye/);
    naming(() => sight.add(add.line(0, 0, 0, 0, 9, 9), { room: true }), /Line/);
    near(sight.stats.sources, 0);
  },

  'a bad setting of a view, a layer or the debug drawing is named'({ add, sight }) {
    const crate = add.image(0, 0, 'crate');
    for (const key of ['pitch', 'eyeHeight', 'width', 'height', 'pixelSize']) {
      naming(() => sight.createView({ [key]: '2' }), new RegExp(`^View: ${key} must be`));
      const view = Object.assign(sight.createView(), { [key]: NaN });
      naming(() => sight.update(), new RegExp(`^View: ${key} must be`));
      view.destroy();
    }
    const view = sight.createView();
    naming(() => view.addSprites(crate, { height: 'tall' }), /^addSprites: height must be/);
    naming(() => view.addSprites(crate, { glow: true }), /no setting called glow$/);
    naming(() => sight.setDebug({ edge: 0xff }), /no setting called edge$/);
    naming(() => sight.setDebug({ edges: 'red' }), /^setDebug: edges must be/);
    naming(() => sight.createLighting({ ambient: 0.2 }), /^Lighting: ambient must be .*RRGGBB/);
    const fog = sight.createFog({ bounds: { x: 0, y: 0, width: 9, height: 9 } });
    naming(() => fog.isVisible(crate), /^isVisible: x must be a number/);
    naming(() => fog.isExplored(1), /^isExplored: y must be a number/);
  },

  'an error names the field at fault'({ add, sight }) {
    const box = add.rectangle(0, 0, 5, 5).setName('door');
    naming(() => sight.add(box, { tileShape: true }), /no setting called tileShape/);
    naming(() => sight.add(box, { tiles: 'solid' }), /tiles must be .* not 'solid'/);
    naming(() => sight.add(box, { shape: box }), /shape must be/);
    naming(() => sight.add({ x: 0, y: 0, radius: NaN }), /radius is NaN/);
    naming(() => sight.createEye({ fow: 1 }), /no setting called fow/);
    naming(() => sight.createEye({ range: '90' }), /range must be a number/);
    naming(() => sight.createEye().on('entered', () => {}), /not entered/);
    naming(() => sight.setBounds({ x: 0, y: 0, width: 5, height: -1 }), /height/);
    naming(() => sight.visibility(0, 0, { fov: -1 }), /fov/);
    const eye = sight.createEye({ follow: box });
    naming(() => Object.assign(eye, { angle: NaN }).region, /its angle is NaN/);
    add.container(0, 0, [box]).scaleY = NaN;
    naming(() => eye.set({ angle: 0 }).region, /"door", and its container's scaleY is NaN/);
    naming(() => sight.add(box), /"door": its container's scaleY is NaN/);
    box.destroy();
  },

  "no tween of an eye's settings throws"({ Phaser, add, scene, sight, step }) {
    const clip = new Phaser.Geom.Rectangle(-50, -50, 100, 100);
    const eye = sight.createEye({ range: 50, fov: 1, clip }).watch(add.circle(0, 0, 5));
    for (const [target, key] of [
      [eye, 'range'],
      [eye, 'fov'],
      [clip, 'width'],
    ]) {
      const full = target[key];
      for (const share of [0, -0.3, 1]) {
        target[key] = share * full;
        step();
        near([eye.seen.size, eye.region.area > 0], share > 0 ? [1, true] : [0, false], 0, key);
        eye.cast();
      }
    }
    eye.set({ range: Infinity, clip: scene.cameras.main.worldView });
    eye.range = Phaser.Math.Linear(eye.range, 200, 0.1);
    scene.cameras.main.zoom = 0;
    step(2);
    near([eye.range, eye.seen.size], [NaN, 1]);
  },

  'no tween of an obstacle, target or carrier throws'({ Phaser, add, scene, sight, step }) {
    const { physics, matter } = scene;
    const sized = ['scale', 'scaleX', 'displayHeight'];
    const things = [
      [add.rectangle(0, 0, 9, 9), [...sized, 'width']],
      [add.ellipse(0, 0, 9, 18), sized, { oneWay: true }],
      [add.circle(0, 0, 9), ['radius', 'endAngle', 'scale'], { room: true }],
      [add.star(0, 0, 5, 4, 9), ['points', 'innerRadius', 'outerRadius']],
      [add.isobox(0, 0, 9, 9), ['projection']],
      [add.container(0, 0, [add.circle(0, 0, 5)]), ['scale']],
      [physics.add.image(0, 0, 'crate'), sized],
      [physics.add.image(0, 0, 'crate').setCircle(9), sized],
      [matter.add.image(0, 0, 'crate'), ['scale']],
      [tileLayer(scene, ['#.']), sized],
      [new Phaser.Geom.Circle(0, 0, 9), ['radius']],
      [new Phaser.Geom.Ellipse(0, 0, 9, 5), ['width']],
    ];
    const outside = sight.createEye({ x: -100 });
    for (const [thing, keys, options] of things) {
      const inside = sight
        .add(thing, options)
        .createEye({ follow: thing, x: 1 })
        .watch({ x: 5, y: 5 });
      outside.watch(thing);
      thing.setVisible?.(false);
      for (const key of keys) {
        const full = thing[key];
        for (const share of THROUGH_ZERO) {
          thing[key] = share * full;
          step();
          assert.ok(inside.region.area >= 0 && outside.sees(thing) === outside.seen.has(thing));
        }
      }
      sight.remove(thing);
    }
    near(reach(sight, 0), null);
  },
};
