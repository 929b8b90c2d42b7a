// Builds the playground, serves it from a sub-path, and uses every page as a visitor would.
/* global game */
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build } from 'vite';
import { ROOT, launch, openPage, screenshotPath, serve } from '../support/browser.js';
import { near } from '../support/near.js';

const outDir = join(ROOT, 'build', 'playground-test');
await build({ root: join(ROOT, 'playground'), logLevel: 'error', build: { outDir } });
const [browser, site] = await Promise.all([launch(), serve(outDir, '/some/path/')]);
const viewport = { width: 1000, height: 800 };

after(async () => {
  await browser.close();
  site.close();
});

/** A page's game, with its coordinates as those of the pointer. */
class Demo {
  constructor(page, box) {
    this.page = page;
    this.box = box;
  }

  moveTo(x, y) {
    return this.page.mouse.move(this.box.x + x, this.box.y + y);
  }

  /** Calls the function in the browser, with the game's scene. */
  ask(question) {
    return this.page.evaluate(`(${question})(game.scene.scenes[0])`);
  }

  until(condition) {
    return this.page.waitForFunction(`(${condition})(game.scene.scenes[0])`);
  }

  /** The brightness of the picture at a point, from 0 to 765. */
  brightness(x, y) {
    const read = ([x, y]) =>
      new Promise((resolve) => {
        game.renderer.snapshotPixel(x, y, (it) => resolve(it.red + it.green + it.blue));
      });
    return this.page.evaluate(read, [x, y]);
  }
}

function testDemo(name, play) {
  test(`the ${name} page`, async (t) => {
    const { page, errors } = await openPage(browser, `${site.url}${name}.html`, { viewport });
    t.after(() => page.close());
    page.on('pageerror', () => page.close());
    try {
      await page.waitForFunction(() => /\d/.test(document.querySelector('output')?.value));
      const source = readFileSync(join(ROOT, 'playground', 'demos', `${name}.ts`), 'utf8');
      assert.equal(await page.locator('pre').first().textContent(), source);
      await page.screenshot({ path: await screenshotPath(`playground-${name}`) });
      await play(new Demo(page, await page.locator('canvas').boundingBox()), page);
    } finally {
      assert.deepEqual(errors, []);
    }
  });
}

test('the index leads to every page', async (t) => {
  const { page, errors } = await openPage(browser, site.url, { viewport });
  t.after(() => page.close());
  const links = await page.locator('a').evaluateAll((all) => all.map(({ href }) => href));
  const names = ['stealth', 'light', 'first-person', 'bounce', 'crossings'];
  assert.deepEqual(
    links,
    names.map((name) => `${site.url}${name}.html`),
  );
  assert.ok(await page.evaluate(() => [...document.images].every((it) => it.naturalWidth > 0)));
  await page.screenshot({ path: await screenshotPath('playground-index'), fullPage: true });
  assert.deepEqual(errors, []);
});

testDemo('crossings', async (demo, { mouse }) => {
  assert.match(await demo.ask(({ label }) => label.text), /^Overlapping, \d*[02468] crossings$/);
  await demo.moveTo(600, 275);
  await mouse.down();
  await demo.moveTo(940, 275);
  await demo.until(({ label }) => label.text === 'Apart');
});

testDemo('bounce', async (demo, { mouse }) => {
  await demo.moveTo(370, 290);
  await mouse.down();
  await demo.moveTo(370, 250);
  // Straight up to the middle of a circle, and so straight back.
  await demo.until(({ hits }) => Math.abs(hits[0].y - 226) < 0.1);
  near(await demo.ask(({ hits }) => [hits.length, hits[1].y]), [24, 528], 0.1);
});

testDemo('light', async (demo, { mouse }) => {
  await demo.moveTo(230, 260);
  await demo.until(({ torch }) => torch.pose.x < 240);
  const shadowed = await demo.brightness(130, 260);
  await demo.moveTo(100, 260);
  await demo.until(({ torch }) => torch.pose.x < 110);
  assert.ok((await demo.brightness(130, 260)) > shadowed + 200);
  await mouse.down();
  await mouse.wheel(0, -100);
  await demo.until(({ lighting, torch }) => lighting.lights.size === 4 && torch.radius === 12);
});

testDemo('first-person', async (demo, { keyboard }) => {
  assert.ok((await demo.brightness(320, 480)) > 60);
  await keyboard.down('w');
  await demo.until(({ eye }) => eye.y < 790);
  await keyboard.up('w');
  await demo.ask(({ eye }) => void Object.assign(eye, { x: 260, y: 840, angle: -Math.PI / 2 }));
  await keyboard.down('s');
  await demo.until(({ eye }) => eye.y > 845.9);
  await keyboard.down('ArrowRight');
  await demo.until(({ eye }) => eye.angle > -1.45);
  near(await demo.ask(({ eye }) => eye.y), 846, 0.1);
});

testDemo('stealth', async (demo, page) => {
  await page.keyboard.down('ArrowLeft');
  await demo.until(({ thief }) => thief.x < 185);
  await page.keyboard.up('ArrowLeft');

  await demo.ask((scene) => {
    const { x, y, rotation } = scene.guards[4].body;
    scene.thief.setPosition(x + 40 * Math.cos(rotation), y + 40 * Math.sin(rotation));
    scene.alarm = 0.8;
  });
  await demo.until(({ label }) => label.text.startsWith('Caught'));
  await page.screenshot({ path: await screenshotPath('playground-stealth-caught') });
  await page.keyboard.press('Space');
  await demo.until(({ over }) => !over);

  await demo.ask(({ events, thief, goals }) => {
    events.on('preupdate', () => goals.length > 0 && thief.copyPosition(goals[0]));
  });
  await demo.until(({ label }) => label.text.startsWith('You got away'));
});
