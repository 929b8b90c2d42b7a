// Draws the pictures on the playground's index. Run `npm run playground:build` first.
/* global game */
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ROOT, launch, serve } from '../support/browser.js';
import { PAGES } from './pages.js';
import { Visitor } from './visitor.js';

/** How each page is played before its picture is taken, if it is. */
const POSES = {
  async stealth(visitor) {
    await visitor.pushStick(-12, -20, ({ thief }) => thief.y < 590);
    await visitor.play(40);
    await visitor.tap([900, 560]);
    await visitor.play(50);
  },
  paths: (visitor) => visitor.play(40),
  platformer: (visitor) => visitor.hold('d', ({ hero }) => hero.x > 640),
  async level(visitor) {
    await visitor.tap([1090, 240]);
    await visitor.play(5);
  },
};

const [browser, site] = await Promise.all([launch(), serve(join(ROOT, 'build', 'playground'))]);
for (const [name, { start }] of Object.entries(PAGES)) {
  const visitor = await Visitor.open(browser, `${site.url}${name}.html`);
  await visitor.page.addStyleTag({ content: '#game { width: 960px; height: 540px }' });
  await visitor.useScreen('desktop');
  await start(visitor);
  await POSES[name]?.(visitor);
  const url = await visitor.ask(() => {
    globalThis.step(true);
    return game.canvas.toDataURL('image/webp', 0.85);
  });
  const path = join(ROOT, 'playground', 'site', 'pictures', `${name}.webp`);
  await writeFile(path, url.split(',')[1], 'base64');
  await visitor.page.close();
}
await browser.close();
site.close();
