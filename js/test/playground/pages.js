// What a visitor does on each page. `start` puts the game in a known state. `point` plays it by
// touch on a phone held either way, and by mouse on a desktop. `press` plays it by keys.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { ROOT } from '../support/browser.js';
import { near } from '../support/near.js';

async function restart(visitor) {
  await visitor.ask(({ scene }) => void scene.restart());
  await visitor.play(2);
}

const stealth = {
  start: restart,
  async point(visitor) {
    await visitor.pushStick(0, -60, ({ thief }) => thief.y < 640);
    await visitor.tap([768, 540]);
    await visitor.until(({ noise }) => noise.ripples.some(({ loudness }) => loudness > 300));
    await visitor.until(({ guards }) => guards[0].mood === 'investigate', 5);
    await visitor.play(20);
  },
  async press(visitor) {
    // At the start, a room that was never seen is as black as the fog, and its guard is not drawn.
    const [unseen, seen, wall] = await visitor.brightness([400, 600], [768, 620], [470, 600]);
    assert.ok(unseen < 30 && seen > 150 && wall > 60, `${[unseen, seen, wall]}`);
    assert.deepEqual(
      await visitor.ask(({ guards }) => guards.slice(2).filter((it) => it.body.visible).length),
      0,
    );

    await visitor.keyboard.down('Shift');
    await visitor.hold('ArrowLeft', ({ thief }) => thief.x < 690);
    await visitor.keyboard.up('Shift');
    assert.equal(await visitor.ask(({ noise }) => noise.ripples.length), 0);
    await visitor.hold('d', ({ noise }) => noise.ripples.length > 0);
    await visitor.keyboard.press('Space');
    assert.ok(await visitor.ask(({ landing }) => landing !== null));
  },
  async more(visitor) {
    // Whoever is still reading the instructions is safe for the whole of the nearest beat.
    await restart(visitor);
    await visitor.until(({ guards: [guard] }) => guard.corner === 4, 1500);
    assert.ok(await visitor.ask(({ guards }) => guards.every(({ mood }) => mood === 'patrol')));

    // Even with the fog lifted, a hidden guard's torch does not show in the next room.
    await restart(visitor);
    await visitor.ask(({ fog, guards: [, , , guard] }) => {
      fog.image.setVisible(false);
      guard.body.setPosition(300, 640).setAngle(0);
    });
    await visitor.play(1);
    const [lit] = await visitor.brightness([360, 640]);
    await visitor.ask(({ guards }) => void (guards[3].torch.enabled = false));
    assert.deepEqual(await visitor.brightness([360, 640]), [lit]);

    // Nor does a door that the thief cannot see open for one, until the thief comes into sight of it.
    await restart(visitor);
    await visitor.ask(({ guards: [, , , guard] }) => {
      guard.stop();
      guard.body.setPosition(420, 168).setAngle(180);
    });
    const isShut = ({ doors: [door] }) => door.y === door.getData('shut').y;
    await visitor.play(20);
    assert.ok(await visitor.ask(isShut));
    await visitor.ask(({ thief }) => void thief.setPosition(560, 168));
    await visitor.until(({ doors: [door] }) => door.y === door.getData('shut').y - 48, 20);

    // This guard is near both noises, but the first is beyond a wall and the second round a corner.
    await restart(visitor);
    const hears = ({ guards: [, , guard], noise }, at) => {
      noise.make(at, 330);
      return guard.mood === 'investigate';
    };
    assert.equal(await visitor.ask(hears, { x: 520, y: 265 }), false);
    assert.equal(await visitor.ask(hears, { x: 110, y: 420 }), true);
    await visitor.until(({ guards: [, , { mood, body }] }) => mood === 'search' && body.y > 410);
    // It leaves off searching for a new noise.
    await visitor.ask(({ guards, noise }) => {
      noise.make({ x: 300, y: 420 }, 330);
      guards[2].update(0);
    });
    await visitor.until(({ guards: [, , { mood, body }] }) => mood === 'search' && body.x > 295);
    await visitor.until(({ guards: [, , { mood, body }] }) => mood === 'patrol' && body.y < 270);

    // Seen, the thief gets behind the block of wall. The guard comes round it.
    await restart(visitor);
    await visitor.ask(({ thief }) => void thief.setPosition(160, 265));
    await visitor.until(({ guards }) => guards[2].mood === 'chase', 5);
    await visitor.ask(({ thief }) => void thief.setPosition(150, 190));
    await visitor.until(({ isOver }) => isOver);
    const ending = visitor.page.locator('.ending');
    assert.match(await ending.textContent(), /^Caught/);

    // Neither a tap that was meant as a move nor a hasty key dismisses the ending.
    await visitor.useScreen('upright');
    await visitor.down(await visitor.pointOf(visitor.button('Play again')));
    await visitor.up();
    await visitor.keyboard.press('Space');
    await visitor.play(60);
    await visitor.tap([150, 100]);
    await visitor.screenshot('stealth-caught');
    assert.equal(await ending.count(), 1);
    await visitor.press(visitor.button('Play again'));
    await visitor.until(({ isOver }) => !isOver, 5);

    const exit = { x: 768, y: 840 };
    await visitor.until(({ thief, gems }) => gems.length === 0 || !thief.copyPosition(gems[0]));
    await visitor.ask(({ thief }, exit) => void thief.copyPosition(exit), exit);
    await visitor.play(60);
    assert.match(await ending.textContent(), /^You got away/);
    await visitor.keyboard.press('Enter');
    await visitor.until(({ isOver }) => !isOver, 5);
  },
};

const light = {
  start: (visitor) => visitor.ask(({ torch }) => void torch.setPosition(470, 270)),
  async point(visitor) {
    await visitor.drag([600, 300], [240, 260]);
    near(await visitor.ask(({ torch }) => [torch.x, torch.y]), [240, 260], 3);
    assert.equal(await visitor.status(), 'A torch and 2 lamps');
    await visitor.tap([560, 300]);
    assert.equal(await visitor.status(), 'A torch and 3 lamps');
    await visitor.tap([565, 300]);
    await visitor.play(1);
    assert.equal(await visitor.ask(({ lighting }) => lighting.lights.size), 3);
    for (const [across, radius] of [
      [0.02, 0],
      [0.5, 15],
    ]) {
      await visitor.press(visitor.page.getByLabel('Softness'), across);
      await visitor.play(1);
      near(await visitor.ask(({ lighting }) => [...lighting.lights][0].radius), radius, 1);
    }
  },
  async press(visitor) {
    await visitor.keyboard.press('c');
    await visitor.hold('ArrowLeft', ({ torch }) => torch.x < 240);
    const [shadowed] = await visitor.brightness([130, 260]);
    await visitor.hold('a', ({ torch }) => torch.x < 100);
    const [lit] = await visitor.brightness([130, 260]);
    assert.ok(lit > shadowed + 200, `${lit} against ${shadowed}`);
    await visitor.keyboard.press('Space');
    assert.equal(await visitor.status(), 'A torch and 1 lamp');
    await visitor.hold('e', ({ softness }) => softness.valueAsNumber === 30);
  },
};

const paths = {
  start: restart,
  async point(visitor) {
    const lengths = async () => {
      await visitor.play(15);
      return visitor.ask(({ walkers }) =>
        walkers.map(({ path }) => (path.arrives ? path.length : 0)),
      );
    };
    await visitor.tap([780, 270]);
    const [large, medium] = await lengths();
    assert.ok(large > medium + 50, 'only the medium walker fits the tunnel');
    await visitor.tap([465, 255]);
    const [, detour] = await lengths();
    assert.ok(detour > medium + 20, `the door sends it round: ${detour} against ${medium}`);
    await visitor.press(visitor.button('Work the doors'));
    assert.ok((await lengths())[1] < medium, 'it takes the tunnel again once that opens');
    await visitor.press(visitor.button('Work the doors'));
    await visitor.tap([480, 345]);
    await visitor.play(15);
    assert.match(await visitor.status(), /large has no way/);
    await visitor.drag([405, 315], [285, 315]);
    assert.equal(await visitor.ask((scene) => scene.isRock({ x: 345, y: 315 })), false);
    await visitor.play(30);
  },
  async press(visitor) {
    await visitor.ask((scene) => scene.moveFlag({ x: 740, y: 285 }));
    await visitor.hold('ArrowRight', ({ flag }) => flag.x > 790);
    await visitor.until(({ walkers }) => walkers.every(({ arrived }) => arrived), 1200);
    await visitor.hold('w', ({ flag }) => flag.y < 200);
    assert.ok(await visitor.ask((scene) => scene.isRock(scene.flag)));
    await visitor.keyboard.press('Space');
    await visitor.until(({ walkers }) => walkers[2].arrived);
    await visitor.keyboard.press('e');
    await visitor.until(({ doors }) => doors.every(({ scaleY }) => scaleY === 1));
    await visitor.keyboard.press('b');
    await visitor.tap([200, 105]);
    assert.ok(await visitor.ask((scene) => scene.isRock({ x: 200, y: 105 })));
  },
};

const platformer = {
  start: restart,
  async point(visitor) {
    const hold = async (name, until) => {
      await visitor.down(await visitor.pointOf(visitor.button(name)));
      await visitor.until(until);
      await visitor.up();
    };
    await hold('Right', ({ hero }) => hero.x > 515);
    assert.ok(await visitor.ask(({ hero, mover }) => mover.onFloor && hero.y < 345));
    await hold('Jump', ({ hero }) => hero.y < 260);
    assert.equal(await visitor.status(), 'Coins: 1 of 5');
    if (!visitor.hasTouch) return;

    // One thumb runs while the other jumps.
    await visitor.until(({ mover }) => mover.onFloor);
    const left = { id: 1, ...(await visitor.pointOf(visitor.button('Left'))) };
    const jump = { id: 2, ...(await visitor.pointOf(visitor.button('Jump'))) };
    await visitor.touch('touchStart', left);
    await visitor.touch('touchStart', left, jump);
    await visitor.until(({ hero }) => hero.x < 480 && hero.y < 290, 30);
    await visitor.up();
  },
  async press(visitor) {
    const feet = async () => {
      await visitor.play(3);
      await visitor.until(({ mover }) => mover.onFloor);
      return visitor.ask(({ hero }) => hero.body.bottom);
    };
    await visitor.hold('ArrowRight', ({ hero }) => hero.x > 860);
    await visitor.keyboard.press('Space');
    near(await feet(), 385, 0.01);
    await visitor.hold('ArrowDown', 5);
    near(await feet(), 470, 0.01);
    // The ferry carries it over the pit, and the lift up the cliff.
    await visitor.hold('d', ({ hero }) => hero.x > 1025);
    await visitor.until(({ clock }) => Math.cos(0.8 * clock) > 0.995);
    await visitor.hold('d', ({ hero }) => hero.x > 1095);
    await visitor.until(({ hero, mover }) => hero.x > 1330 && mover.onFloor);
    await visitor.ask(({ hero }) => void hero.body.reset(2030, 150));
    await visitor.until(({ hero, mover }) => hero.y < 176 && mover.onFloor);
    await visitor.hold('d', ({ hero }) => hero.x > 2335);
    await visitor.screenshot('platformer-summit');
    await visitor.ask(({ hero }) => void hero.body.reset(1220, 600));
    await visitor.until(({ hero }) => hero.x === 150);
  },
};

const place = (visitor, x, y, angle) =>
  visitor.ask(
    ({ eye, body }, { x, y, angle }) => {
      Object.assign(eye, { x, y, angle });
      Object.assign(body, { x, y });
    },
    { x, y, angle },
  );

const firstPerson = {
  start: (visitor) => place(visitor, 235, 800, -1.45),
  async point(visitor) {
    await visitor.pushStick(0, -60, ({ eye }) => eye.y < 790);
    await visitor.pushStick(60, 0, ({ eye }) => eye.angle > -1.38);
    const { width, height } = await visitor.ask(({ scale: { width, height } }) => ({
      width,
      height,
    }));
    await visitor.tap([width / 3, height - 5]);
    assert.match(await visitor.status(), /^The floor, \d+ away$/);
  },
  async press(visitor) {
    await visitor.hold('ArrowRight', ({ eye }) => eye.angle > -1.4);
    // The cone on the map goes over the crate and through the grate, which both stop feet.
    await place(visitor, 315, 690, -Math.PI / 2);
    await visitor.hold('w', 8);
    assert.ok(await visitor.ask(({ seen }) => seen.contains(315, 590)));
    near(await visitor.ask(({ eye }) => eye.y), 674, 0.01);
    await place(visitor, 385, 450, 0);
    await visitor.hold('ArrowUp', 6);
    assert.ok(await visitor.ask(({ seen, eye }) => seen.contains(480, 450) && eye.x < 396.01));
    // So does a plant.
    await place(visitor, 150, 650, -Math.PI / 2);
    await visitor.hold('w', 6);
    near(await visitor.ask(({ eye }) => eye.y), 637, 0.01);
  },
};

const bounce = {
  start: restart,
  async point(visitor) {
    for (const border of [
      [12, 270],
      [3, 3],
      [370, 170],
    ]) {
      await visitor.tap(border);
      assert.equal(await visitor.status(), '24 bounces');
      assert.ok(
        await visitor.ask(
          ({ hits }) => hits.at(-1).distance > 0 && hits.every(({ x, y }) => x > 11 && y > 11),
        ),
      );
    }
    await visitor.tap([370, 400]);
    await visitor.drag([600, 480], [370, 250]);
    await visitor.play(1);
    near(await visitor.ask(({ hits }) => [hits[0].x, hits[0].y]), [370, 226], 6);
  },
  async press(visitor) {
    await visitor.hold('ArrowLeft', 30);
    await visitor.hold('e', ({ laser }) => laser.rotation > 0);
    near(await visitor.ask(({ laser, hits }) => [laser.x, hits.length]), [22, 24], 0.01);
  },
};

const crossings = {
  start: (visitor) =>
    visitor.ask(({ star, flower }) => {
      Object.assign(star, { x: 380, y: 290, size: 125, rotation: -0.6 });
      Object.assign(flower, { x: 570, y: 270, rotation: -0.6 });
    }),
  async point(visitor) {
    assert.match(await visitor.status(), /^Overlapping, \d*[02468] crossings$/);
    await visitor.drag([380, 290], [150, 290]);
    assert.equal(await visitor.status(), 'Apart');
    await visitor.drag(
      await visitor.ask(({ star: { handle } }) => [handle.x, handle.y]),
      [150, 430],
    );
    near(await visitor.ask(({ star }) => star.rotation), Math.PI / 2, 0.05);
    await visitor.drag([150, 290], [570, 270]);
    assert.match(await visitor.status(), /no crossings: one is inside$/);
  },
  async press(visitor) {
    await visitor.keyboard.press('Space');
    await visitor.hold('e', ({ star }) => star.rotation > 0);
    assert.match(await visitor.status(), /one is inside$/);
    await visitor.hold('x', ({ star }) => star.size > 200);
    await visitor.hold('ArrowDown', ({ star }) => star.y > 290);
    assert.match(await visitor.status(), /\d crossings$/);
  },
  /** What all the pages share. */
  async more(visitor) {
    const { page } = visitor;
    const scrolled = async () => {
      await visitor.waitFor(() => scrollY > 0);
      await page.evaluate(() => scrollTo(0, 0));
    };
    await visitor.waitFor(
      () => !globalThis.step() && /\d/.test(document.querySelector('output').value),
    );

    // The wheel turns a polygon, and anywhere else scrolls the page. So does a finger.
    const { rotation } = await visitor.ask(({ star }) => star);
    await visitor.moveTo(await visitor.onScreen([570, 290]));
    await page.mouse.wheel(0, 100);
    await visitor.waitFor((it) => globalThis.game.scene.scenes[0].star.rotation > it, rotation);
    assert.equal(await page.evaluate(() => scrollY), 0);
    await visitor.moveTo(await visitor.onScreen([60, 270]));
    await page.mouse.wheel(0, 100);
    await scrolled();
    await visitor.useScreen('sideways');
    await visitor.drag([60, 480], [60, 100]);
    await scrolled();

    await page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
    await visitor.button('Copy').evaluate((it) => it.click());
    assert.equal(await visitor.button('Selected: now copy it').count(), 1);
    assert.match(await page.evaluate(() => `${getSelection()}`), /^import Phaser/);
  },
};

/** Chooses files, and waits for what the page says about them. */
async function open(visitor, files, expected) {
  await visitor.page.locator('input[type=file]').setInputFiles(files);
  await noted(visitor, expected);
}

function noted(visitor, text) {
  const isShown = (text) =>
    !globalThis.step() && document.querySelector('.notes').textContent.includes(text);
  return visitor.waitFor(isShown, text);
}

const textFile = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

const level = {
  async start(visitor) {
    await noted(visitor, 'demo.geojson: GeoJSON');
    await restart(visitor);
  },
  async point(visitor) {
    await visitor.pushStick(0, -60, ({ hero }) => hero.y < 450);
    await visitor.drag(await visitor.ask(({ hero }) => [hero.x, hero.y]), [500, 700]);
    near(await visitor.ask(({ hero }) => [hero.x, hero.y]), [500, 700], 8);
    await visitor.tap([1090, 240]);
    await visitor.play(30);
    assert.match(await visitor.status(), /^\d+ to go$/);
  },
  async press(visitor) {
    await visitor.hold('ArrowRight', ({ hero }) => hero.x > 300);
    const lights = await visitor.ask(({ lighting }) => lighting.lights.size);
    await visitor.keyboard.press('Space');
    assert.equal(await visitor.ask(({ lighting }) => lighting.lights.size), lights + 1);
  },
  async more(visitor) {
    const { page } = visitor;
    const markup = '<img src=x onerror=alert(1)>';
    await open(
      visitor,
      textFile(`${markup}.txt`, '#######\n#@#.#.#\n#...###\n#######\n'),
      `${markup}.txt: `,
    );
    await visitor.tap([3.5, 1.5]);
    await visitor.until(({ walker }) => walker.arrived);
    await visitor.tap([5.5, 1.5]);
    await visitor.play(1);
    assert.match(await visitor.status(), /^No way/);

    // A file that does not open says why, and leaves the last level as it was.
    await open(
      visitor,
      textFile('broken.tmx', '<?xml version="1.0"?>\n<map'),
      'broken.tmx: line 2',
    );
    assert.equal(await visitor.ask(({ world }) => Math.round(world.width)), 7);

    const geometry = {
      type: 'Polygon',
      coordinates: [
        [
          [5e5, 4e6],
          [5e5 + 9, 4e6],
          [5e5, 4e6 + 9],
        ],
      ],
    };
    const feature = { type: 'Feature', properties: { layer: markup }, geometry };
    await open(visitor, textFile('far.json', JSON.stringify(feature)), 'far.json: GeoJSON');
    assert.equal(await page.locator('option').last().textContent(), markup);
    assert.equal(await page.locator('main img').count(), 0);

    // A file chooser gives no folders, yet the project finds its level's file.
    const maps = join(ROOT, 'tests', 'levels', 'maps');
    await open(
      visitor,
      [join(maps, 'caves', 'Hall.ldtkl'), join(maps, 'caves.ldtk')],
      '2 files: LDtk',
    );
    await page.getByLabel('Level').last().selectOption('Lower/Hall');
    await visitor.waitFor(
      () =>
        !globalThis.step() && globalThis.game.scene.scenes[0].opened.level.name === 'Lower/Hall',
    );
    await visitor.screenshot('level-ldtk');

    await page.evaluate(() => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File(['POLYGON ((0 0, 9 0, 0 9, 0 0))'], 'dropped.wkt'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
    });
    await noted(visitor, 'dropped.wkt: WKT');
  },
};

/** In the order of the index. */
export const PAGES = {
  stealth,
  light,
  paths,
  platformer,
  'first-person': firstPerson,
  bounce,
  crossings,
  level,
};
