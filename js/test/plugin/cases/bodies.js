import assert from 'node:assert/strict';
import { near } from '../../support/near.js';
import { reach } from '../helpers.js';

export default {
  'an Arcade body is followed as it moves, changes and ends'({ scene, sight, step }) {
    const crate = scene.physics.add.image(100, 0, 'crate').setVelocityX(60);
    sight.add(crate, { body: true });
    step(10);
    assert.ok(crate.x > 105);
    near(reach(sight, 0), crate.x - 20);
    crate.setVelocityX(0).setCircle(5, 15, 5);
    step();
    near(reach(sight, 3), crate.x - 4);
    crate.body.enable = false;
    near(reach(sight, 0), null);
    sight.remove(crate).add(crate.enableBody().body);
    near(reach(sight, 0), crate.x - 5);
    crate.destroy();
    near([reach(sight, 0), sight.stats.sources], [null, 0]);
  },

  'a static group, and a body with no object'({ scene, sight }) {
    const group = scene.physics.add.staticGroup();
    sight.add(group, { body: true }).add(scene.physics.add.staticBody(7, 95, 10, 10));
    const crate = group.create(100, 0, 'crate');
    near([reach(sight, 0), reach(sight, 100)], [80, 7]);
    crate.setScale(2).refreshBody();
    near(reach(sight, 0), 60);
  },

  'a Matter body is followed as it moves, turns, grows and ends'({ scene, sight, step }) {
    const { matter } = scene;
    const body = matter.add.rectangle(100, 0, 40, 20, { frictionAir: 0 });
    sight.add(body);
    matter.body.setAngle(body, Math.PI / 2);
    near(reach(sight, 0), 90);
    matter.body.scale(body, 2, 1);
    near(reach(sight, 0), 80);
    matter.body.setVelocity(body, { x: 2, y: 0 });
    step(5);
    assert.ok(body.position.x > 104);
    near(reach(sight, 0), body.position.x - 20);
    matter.world.remove(body);
    near([reach(sight, 0), sight.has(body)], [null, false]);
  },

  'Matter circles are round, and concave bodies concave'({ scene: { matter }, sight }) {
    const ball = matter.add.circle(100, 0, 25);
    const cup = matter.add.fromVertices(0, 200, '0 0 90 0 90 90 0 90 0 60 60 60 60 30 0 30');
    sight.add([ball, cup]);
    near([reach(sight, 15), reach(sight, 200)], [80, cup.bounds.min.x + 60], 1e-6);
    matter.body.scale(ball, 2, 1);
    near(reach(sight, 0), 50, 0.5);
  },

  'a Matter object blocks as its body, even one that it gets later'({ add, scene, sight }) {
    const crate = add.image(100, 0, 'crate');
    sight.add(crate);
    scene.matter.add.gameObject(crate, { shape: { type: 'circle', radius: 5 } });
    near(reach(sight, 0), 95);
    crate.setPosition(200, 0);
    near(reach(sight, 0), 195);
    crate.setRectangle(16, 16).setPosition(200, 0);
    near(reach(sight, 0), 192);
    near(reach(sight.add(crate, { body: false }), 0), 180);
    crate.x = 300;
    near(reach(sight, 0), 280);
    sight.remove(crate);
    crate.x = 310;
    near(crate.body.position.x, 310);
  },

  'the children of a Matter container move with it'({ add, scene, sight }) {
    const box = add.rectangle(20, 0, 10, 10);
    const ship = scene.matter.add.gameObject(add.container(100, 0, [box]).setSize(10, 10));
    sight.add(box);
    ship.setPosition(200, 0).setAngle(180);
    near(reach(sight, 0), 175);
  },

  'a Matter composite gains and loses bodies'({ scene: { matter }, sight }) {
    const stack = matter.add.stack(100, -5, 2, 1, 10, 0, (x, y) =>
      matter.bodies.rectangle(x, y, 10, 10),
    );
    near(reach(sight.add(stack), 0), 100);
    matter.composite.remove(stack, stack.bodies[0]);
    near(reach(sight, 0), 120);
    matter.composite.add(stack, matter.bodies.circle(50, 0, 5));
    near(reach(sight, 0), 45);
    matter.world.remove(stack);
    near([reach(sight, 0), sight.stats.sources], [null, 0]);
  },

  'a Matter object blocks only while its body is in the world'({ scene: { matter }, sight }) {
    const [crate, drawn] = [0, 100].map((y) => matter.add.image(100, y, 'crate'));
    sight.add(crate).add(drawn, { body: false });
    matter.world.remove([crate, drawn]);
    near([reach(sight, 0), reach(sight, 100), sight.has(crate)], [null, 80, true]);
    matter.world.add(crate.body);
    near(reach(sight, 0), 80);
    matter.world.remove(crate.body);
    near(reach(sight, 0), null);
    crate.setCircle(5).setPosition(100, 0);
    near(reach(sight, 0), 95);

    const pile = matter.composite.create();
    matter.world.remove(crate);
    matter.world.add(matter.composite.add(pile, crate.body));
    near(reach(sight, 0), 95);
    matter.world.remove(pile);
    near(reach(sight, 0), null);
  },

  'a body that was added through its object ends with that'({ scene, sight }) {
    const crate = scene.matter.add.image(100, 0, 'crate');
    const eye = sight.add(crate.body).createEye({ follow: crate, range: 50 });
    near(eye.region.area, Math.PI * 2500, 1e-6);
    crate.destroy();
    near([reach(sight, 0), eye.region.area], [null, 0]);
  },
};
