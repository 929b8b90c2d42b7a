// Builds the playground, serves it from a sub-path, and uses every page on a phone and a desktop.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { build } from 'vite';
import { ROOT, launch, openPage, screenshotPath, serve } from '../support/browser.js';
import { PAGES } from './pages.js';
import { Visitor } from './visitor.js';

const outDir = join(ROOT, 'build', 'playground-test');
await build({ root: join(ROOT, 'playground'), logLevel: 'error', build: { outDir } });
const [browser, site] = await Promise.all([launch(), serve(outDir, '/some/path/')]);

after(async () => {
  await browser.close();
  site.close();
});

/** The whole canvas is in the window, nothing sticks out sideways, and no text is tiny. */
async function checkLayout({ page }) {
  const faults = await page.evaluate(() => {
    const { top, right, bottom, width, height } = document
      .querySelector('canvas')
      .getBoundingClientRect();
    const isTiny = (it) => parseFloat(getComputedStyle(it).fontSize) < 13;
    return Object.entries({
      'the canvas is cut off': top < 0 || right > innerWidth || bottom > innerHeight,
      'the canvas is small': width * height < 0.45 * innerWidth * innerHeight,
      'the page is too wide': document.documentElement.scrollWidth > innerWidth,
      'some text is tiny': [...document.querySelectorAll('main *')].some(isTiny),
    }).flatMap(([fault, isThere]) => (isThere ? fault : []));
  });
  assert.deepEqual(faults, []);
}

/** The keys that the page leaves to the browser, which would scroll the game away. */
async function scrollingKeys({ page, keyboard }) {
  await page.evaluate(() => {
    globalThis.left = [];
    addEventListener('keydown', (it) => it.defaultPrevented || globalThis.left.push(it.code));
  });
  for (const key of ['Space', 'ArrowDown']) await keyboard.press(key);
  return page.evaluate(() => globalThis.left);
}

test('the index leads to every page, and fits a narrow phone', async (t) => {
  const { page, errors } = await openPage(browser, site.url);
  t.after(() => page.close());
  const links = await page.locator('a').evaluateAll((all) => all.map(({ href }) => href));
  const expected = Object.keys(PAGES).map((name) => `${site.url}${name}.html`);
  assert.deepEqual(links, expected);
  assert.ok(await page.evaluate(() => [...document.images].every((it) => it.naturalWidth > 0)));
  await page.screenshot({ path: await screenshotPath('playground-index'), fullPage: true });
  await page.setViewportSize({ width: 320, height: 640 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await page.screenshot({ path: await screenshotPath('playground-index-phone') });
  assert.deepEqual(errors, []);
});

for (const [name, { start, point, press, more }] of Object.entries(PAGES)) {
  test(`the ${name} page`, async (t) => {
    const visitor = await Visitor.open(browser, `${site.url}${name}.html`);
    t.after(() => visitor.page.close());
    const use = async (screen) => {
      await visitor.useScreen(screen);
      await checkLayout(visitor);
      await start(visitor);
    };
    try {
      const source = readFileSync(join(ROOT, 'playground', 'demos', name, 'main.ts'), 'utf8');
      assert.equal(await visitor.page.locator('pre').first().textContent(), source);
      for (const screen of ['upright', 'sideways', 'desktop']) {
        await use(screen);
        await point(visitor);
        await visitor.screenshot(`${name}-${screen}`);
      }
      await start(visitor);
      await press(visitor);
      assert.deepEqual(await scrollingKeys(visitor), []);
      await more?.(visitor);
    } finally {
      assert.deepEqual(visitor.errors, []);
    }
  });
}
