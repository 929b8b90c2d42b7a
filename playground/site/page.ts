// What surrounds a demo: the links, its time a frame and its source. No demo needs any of this.
import type Phaser from 'phaser';

const TITLES = {
  crossings: 'Crossings',
  bounce: 'Bounce',
  light: 'Light',
  'first-person': 'First person',
  stealth: 'Stealth',
};
const demos = import.meta.glob<Phaser.Game>(['../demos/*.ts', '!**/*-level.ts'], {
  import: 'default',
});
const sources = import.meta.glob<string>('../demos/*.ts', { query: '?raw', import: 'default' });

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  fields: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), fields);
  made.append(...children);
  return made;
}

function links(current: string): HTMLElement {
  const pages = Object.entries(TITLES).map(([name, title]) =>
    element('a', { href: `${name}.html`, ariaCurrent: name === current ? 'page' : null }, title),
  );
  return element('nav', {}, element('a', { href: 'index.html' }, 'Sightline'), ...pages);
}

/** Averages over half a second, since a browser's clock is coarser than most of these times. */
function meter(game: Phaser.Game): HTMLElement {
  const labels = ['ms a frame in Sightline', 'ms with Phaser', 'frames a second'];
  const outputs = labels.map(() => element('output', {}, '…'));
  let [frames, ours, whole, started, since] = [0, 0, 0, 0, performance.now()];
  game.events.on('prestep', () => (started = performance.now()));
  game.events.on('postrender', () => {
    const now = performance.now();
    // The first frames are spent compiling.
    if (game.loop.frame < 4) return void (since = now);
    frames++;
    ours += game.registry.get('milliseconds') ?? 0;
    whole += now - started;
    if (now - since < 500) return;
    outputs[0].value = (ours / frames).toFixed(3);
    outputs[1].value = (whole / frames).toFixed(2);
    outputs[2].value = ((1000 * frames) / (now - since)).toFixed(0);
    [frames, ours, whole, since] = [0, 0, 0, now];
  });
  const readings = labels.map((label, i) => element('span', {}, outputs[i], ` ${label}`));
  return element('p', { className: 'meter' }, ...readings);
}

function listing(path: string, source: string): HTMLElement {
  const copy = element('button', {}, 'Copy');
  copy.onclick = async () => {
    await navigator.clipboard.writeText(source);
    copy.textContent = 'Copied';
  };
  const caption = element('figcaption', {}, path.replace('../demos/', ''), copy);
  return element('figure', {}, caption, element('pre', {}, source));
}

async function show(main: HTMLElement, name: string): Promise<void> {
  main.before(links(name));
  const game = await demos[`../demos/${name}.ts`]();
  // For the browser's console.
  Object.assign(globalThis, { game });
  main.append(meter(game));
  for (const path of [`../demos/${name}.ts`, `../demos/${name}-level.ts`]) {
    if (path in sources) main.append(listing(path, await sources[path]()));
  }
}

const main = document.querySelector('main');
if (main?.dataset.demo) void show(main, main.dataset.demo);
