// The calls of Playwright that the tests use, over plain WebDriver. Playwright drives only its own
// patched WebKit, and this is the system's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const TIMEOUT = 120_000;
const KEYS = {
  ArrowLeft: '\uE012',
  ArrowUp: '\uE013',
  ArrowRight: '\uE014',
  ArrowDown: '\uE015',
};

/** @typedef {(method: string, path: string, body?: object) => Promise<any>} Send */

/** @type {(check: () => Promise<unknown>, what: string) => Promise<void>} */
async function until(check, what) {
  const deadline = Date.now() + TIMEOUT;
  while (!(await check())) {
    if (Date.now() > deadline) throw new Error(`Timed out waiting for ${what}`);
    await sleep(20);
  }
}

/** @type {() => Promise<number>} */
async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** @type {(base: string) => Send} */
const senderTo = (base) => async (method, path, body) => {
  const response = await fetch(base + path, { method, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebKit: ${value.error}: ${value.message}`);
  return value;
};

/** Runs in the page. WebDriver has no events, so errors wait there to be collected. */
function recordErrors() {
  const errors = (globalThis.recordedErrors = []);
  addEventListener('error', (event) => errors.push(event.message ?? 'A file failed to load'), true);
  addEventListener('unhandledrejection', (event) => errors.push(String(event.reason)));
  console.error = (...words) => errors.push(words.join(' '));
}

/** Runs in the page. @type {(src: string) => Promise<void>} */
function loadScript(src) {
  return new Promise((resolve, reject) => {
    const [onload, onerror] = [() => resolve(), () => reject(new Error(`${src} failed`))];
    document.head.append(Object.assign(document.createElement('script'), { src, onload, onerror }));
  });
}

/** A session has one window, so only the page that was opened last is alive. */
class Page {
  /** Those thrown or logged since the page loaded, up to the last `evaluate`. @type {string[]} */
  errors = [];
  keyboard = {
    down: (key) => this.#keys(key, 'keyDown'),
    up: (key) => this.#keys(key, 'keyUp'),
    press: (key) => this.#keys(key, 'keyDown', 'keyUp'),
  };
  #send;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /** @type {(url: string) => Promise<void>} */
  async goto(url) {
    await this.#send('POST', '/url', { url });
    await this.evaluate(recordErrors);
  }

  /** The result travels as JSON. @type {(job: Function | string, argument?: unknown) => Promise<any>} */
  async evaluate(job, argument = null) {
    const call = typeof job === 'function' ? `(${job})(arguments[0])` : job;
    const script = `return (async () => ${call})()
      .then((value) => ({ value }), (error) => ({ thrown: error + '\\n' + error.stack }))
      .then((it) => JSON.stringify({ ...it, errors: globalThis.recordedErrors?.splice(0) ?? [] }))`;
    const reply = await this.#send('POST', '/execute/sync', { script, args: [argument] });
    const { value, thrown, errors } = JSON.parse(reply);
    this.errors.push(...errors);
    if (thrown) throw new Error(thrown);
    return value;
  }

  /** @type {(job: Function | string) => Promise<void>} */
  waitForFunction(job) {
    return until(() => this.evaluate(job), String(job));
  }

  /** @type {(script: {url: string}) => Promise<void>} */
  addScriptTag({ url }) {
    return this.evaluate(loadScript, url);
  }

  /** @type {() => Promise<string>} */
  title() {
    return this.evaluate('document.title');
  }

  /** @type {(options: {path: string}) => Promise<void>} */
  async screenshot({ path }) {
    await writeFile(path, await this.#send('GET', '/screenshot'), 'base64');
  }

  /** @type {() => Promise<void>} */
  async close() {
    await this.#send('DELETE', '/actions');
    await this.#send('POST', '/url', { url: 'about:blank' });
  }

  /** @type {(key: string, ...types: string[]) => Promise<void>} */
  #keys(key, ...types) {
    const actions = types.map((type) => ({ type, value: KEYS[key] ?? key }));
    return this.#send('POST', '/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  }
}

export class WebKit {
  #send;
  #driver;

  /** Starts the WebKitWebDriver at that path, which needs a display. @param {string} path */
  static async launch(path) {
    const port = await freePort();
    const driver = spawn(path, ['--host=127.0.0.1', `--port=${port}`], { stdio: 'ignore' });
    process.on('exit', () => driver.kill());
    driver.unref();
    const base = `http://127.0.0.1:${port}`;
    const send = senderTo(base);
    await until(() => send('GET', '/status').catch(() => false), path);
    const capabilities = { alwaysMatch: { timeouts: { script: TIMEOUT } } };
    const { sessionId } = await send('POST', '/session', { capabilities });
    return new WebKit(senderTo(`${base}/session/${sessionId}`), driver);
  }

  /** @param {Send} send @param {import('node:child_process').ChildProcess} driver */
  constructor(send, driver) {
    this.#send = send;
    this.#driver = driver;
  }

  /** @type {(url: string) => Promise<{page: Page, errors: string[]}>} */
  async open(url) {
    const page = new Page(this.#send);
    await page.goto(url);
    return { page, errors: page.errors };
  }

  /** @type {() => Promise<void>} */
  async close() {
    await this.#send('DELETE', '').finally(() => this.#driver.kill());
  }
}
