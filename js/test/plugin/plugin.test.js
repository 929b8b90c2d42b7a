// Runs every case in cases/ in Chromium, on both versions of Phaser.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { ROOT, launch, openPage, screenshotPath, serve } from '../support/browser.js';

const files = readdirSync(new URL('cases', import.meta.url)).map((name) => basename(name, '.js'));
const modules = await Promise.all(files.map((file) => import(`./cases/${file}.js`)));
const [browser, site] = await Promise.all([launch(), serve(ROOT)]);

after(async () => {
  await browser.close();
  site.close();
});

for (const [phaser, version] of [
  ['phaser3', /^3\.90\./],
  ['phaser', /^4\./],
]) {
  describe(`the plugin on ${phaser}`, () => {
    let page, errors;

    before(async () => {
      ({ page, errors } = await openPage(browser, `${site.url}js/test/plugin/page.html`));
      await page.addScriptTag({ url: `${site.url}node_modules/${phaser}/dist/phaser.js` });
      assert.match(await page.evaluate('Phaser.VERSION'), version);
    });
    after(() => page.close());

    async function run(file, name, renderer) {
      const picture = await page.evaluate(
        (it) => globalThis.runCase(...it),
        [file, name, renderer],
      );
      assert.deepEqual(errors.splice(0), []);
      if (!picture) return;
      const path = await screenshotPath(
        `${name.split(' ')[0]}-${phaser}-${renderer}`.toLowerCase(),
      );
      writeFileSync(path, picture, 'base64');
    }

    modules.forEach(({ default: cases, renderers = ['CANVAS'] }, i) => {
      for (const renderer of renderers) {
        for (const name of Object.keys(cases)) {
          test(`${files[i]}: ${name} (${renderer})`, () => run(files[i], name, renderer));
        }
      }
    });
  });
}

test("the manual's example is quoted whole, and works", async (t) => {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8');
  assert.ok(read('docs/phaser.md').includes(read('examples/phaser-guard.js')));
  const { page, errors } = await openPage(browser, `${site.url}js/test/plugin/example.html`);
  t.after(() => page.close());
  const until = (truth) =>
    page.waitForFunction(
      `(({ thief, news } = {}) => news && ${truth})(globalThis.game?.scene.scenes[0])`,
    );
  await until("news.text === 'Sneak'");

  // The shut door stops the thief, and straight on from it is the guard's cone.
  await page.keyboard.down('ArrowRight');
  await until('Math.round(thief.x) === 208');
  await page.keyboard.press(' ');
  await until("news.text === 'Caught' && Math.round(thief.x) === 208");
  await page.screenshot({ path: await screenshotPath('phaser-guard') });

  // Sliding along the walls to the south-east passes below it.
  await page.keyboard.down('ArrowDown');
  await until('Math.round(thief.y) === 180');
  await page.keyboard.press(' ');
  await until("news.text === 'Escaped'");
  assert.deepEqual(errors, []);
});
