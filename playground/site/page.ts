// What surrounds a demo: the links, its time a frame and its source. No demo needs any of this.
import type Phaser from 'phaser';
import { element } from './element';

const TITLES = {
  stealth: 'Stealth',
  light: 'Light',
  paths: 'Paths',
  platformer: 'Platformer',
  'first-person': 'First person',
  bounce: 'Bounce',
  crossings: 'Crossings',
  level: 'Your level',
};
const demos = import.meta.glob<Phaser.Game>('../demos/*/main.ts', { import: 'default' });
const sources = import.meta.glob<string>('../demos/*/*.ts', { query: '?raw', import: 'default' });

function links(current: string): HTMLElement {
  const pages = Object.entries(TITLES).map(([name, title]) =>
    element('a', { href: `${name}.html`, ariaCurrent: name === current ? 'page' : null }, title),
  );
  const home = element('a', { href: 'index.html', className: 'home' }, 'Sightline');
  return element('nav', {}, home, element('div', {}, ...pages));
}

/** On a narrow screen the row of links scrolls sideways. */
function keepInMiddle(link: HTMLElement): void {
  const row = link.parentElement as HTMLElement;
  const scroll = (): void =>
    row.scrollTo(link.offsetLeft - (row.clientWidth - link.offsetWidth) / 2, 0);
  new ResizeObserver(scroll).observe(row);
}

/** Averages over half a second, since a browser's clock is coarser than most of these times. */
function meter(game: Phaser.Game): HTMLElement {
  const labels = ['ms a frame in Sightline', 'ms with Phaser', 'frames a second'];
  const outputs = labels.map(() => element('output', { ariaLive: 'off' }, '…'));
  let [frames, ours, whole, started, since] = [0, 0, 0, 0, performance.now()];
  // The first frames are spent compiling.
  let toSkip = 4;
  game.events.on('prestep', () => (started = performance.now()));
  game.events.on('postrender', () => {
    const now = performance.now();
    if (toSkip-- > 0) return void (since = now);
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
  const code = element('pre', {}, source);
  const copy = element('button', { ariaLive: 'polite' }, 'Copy');
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(source);
      copy.textContent = 'Copied';
    } catch {
      // A page that is not served securely has no clipboard, and a browser may refuse it anyway.
      getSelection()?.selectAllChildren(code);
      copy.textContent = 'Selected: now copy it';
    }
  };
  const caption = element('figcaption', {}, path.replace('../demos/', ''), copy);
  return element('figure', {}, caption, code);
}

async function show(main: HTMLElement, name: string): Promise<void> {
  main.before(links(name));
  keepInMiddle(document.querySelector('nav [aria-current]') as HTMLElement);
  const first = `../demos/${name}/main.ts`;
  const game = await demos[first]();
  // For the browser's console.
  Object.assign(globalThis, { game });
  main.append(meter(game));
  const paths = Object.keys(sources).filter((path) => path.startsWith(`../demos/${name}/`));
  const ordered = [...new Set([first, ...paths])];
  const listings = ordered.map(async (path) => listing(path, await sources[path]()));
  main.after(...(await Promise.all(listings)));
}

const main = document.querySelector('main');
if (main?.dataset.demo) void show(main, main.dataset.demo);
