// Drives a page of the playground as a visitor would. The game advances only when it is told to,
// by whole frames, so a slow machine changes nothing.
/* global game */
import assert from 'node:assert/strict';
import { screenshotPath } from '../support/browser.js';

export const SCREENS = {
  desktop: { width: 1100, height: 800 },
  upright: { width: 320, height: 568 },
  sideways: { width: 640, height: 340 },
};

/** Runs in the page before its own scripts. */
function takeOverFrames() {
  let time = 0;
  globalThis.requestAnimationFrame = () => 0;
  globalThis.step = (isDrawn) => {
    game[isDrawn ? 'step' : 'headlessStep']((time += 1000 / 60), 1000 / 60);
    // A camera follows its target only as it draws.
    if (!isDrawn) game.scene.scenes[0].cameras.main?.preRender();
  };
}

export class Visitor {
  errors = [];

  /** Starts on a phone. */
  static async open(browser, url) {
    const visitor = new Visitor();
    const page = await browser.newPage({ viewport: SCREENS.upright });
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => visitor.errors.push(error.stack ?? error.message));
    page.on('console', (it) => it.type() === 'error' && visitor.errors.push(it.text()));
    page.on('requestfailed', (request) => visitor.errors.push(`${request.url()} failed`));
    visitor.thrown = new Promise((_, reject) => page.once('pageerror', reject));
    visitor.thrown.catch(() => {});
    const session = await page.context().newCDPSession(page);
    Object.assign(visitor, { page, session, keyboard: page.keyboard });
    await visitor.useTouch(true);
    await page.addInitScript(takeOverFrames);
    await page.goto(url);
    await visitor.waitFor(() => document.querySelector('pre') && game.isRunning);
    return visitor;
  }

  async useTouch(enabled) {
    this.hasTouch = enabled;
    await this.session.send('Emulation.setTouchEmulationEnabled', { enabled, maxTouchPoints: 5 });
  }

  /** A phone has touch, and a desktop a mouse. The phone held sideways also has dense pixels. */
  async useScreen(name) {
    await this.useTouch(name !== 'desktop');
    await this.page.evaluate(
      (it) => (globalThis.devicePixelRatio = it),
      name === 'sideways' ? 2 : 1,
    );
    await this.page.setViewportSize(SCREENS[name]);
    await this.waitFor(() => {
      const { clientWidth, clientHeight } = document.getElementById('game');
      const [width, height] = [clientWidth, clientHeight].map((it) => it * devicePixelRatio);
      return game.scale.width === width && game.scale.height === height;
    });
    await this.page.evaluate(() => scrollTo(0, 0));
    await this.play(1);
  }

  /** For what the browser does in its own time. It gives up as soon as the page throws. */
  waitFor(condition, argument) {
    const waiting = this.page.waitForFunction(condition, argument, { polling: 20 });
    return Promise.race([waiting, this.thrown]);
  }

  /** Calls the function in the browser, with the game's scene. */
  ask(question, argument) {
    return this.page.evaluate(`(${question})(game.scene.scenes[0], ${JSON.stringify(argument)})`);
  }

  play(frames) {
    return this.ask((_, left) => {
      while (left-- > 0) globalThis.step();
    }, frames);
  }

  /** Plays until the condition holds of the scene, which must be within this many frames. */
  async until(condition, frames = 600) {
    const isMet = await this.page.evaluate(`(() => {
      for (let frame = 0; frame < ${frames}; frame++) {
        step();
        if ((${condition})(game.scene.scenes[0])) return true;
      }
    })()`);
    assert.ok(isMet, `Not within ${frames} frames: ${condition}`);
  }

  /** Holds a key for some frames, or until a condition holds. */
  async hold(key, until) {
    await this.keyboard.down(key);
    await (typeof until === 'number' ? this.play(until) : this.until(until));
    await this.keyboard.up(key);
  }

  /** The line over the game, a frame from now. */
  async status() {
    await this.play(1);
    return this.page.evaluate(() => document.querySelector('.status').textContent);
  }

  /** Where a point of the world is in the window. */
  onScreen([x, y]) {
    const find = ({ cameras: { main } }, { x, y }) => {
      // This inverts the camera's map from the canvas to the world.
      const [at, across, down] = [0, 1, 2].map((i) =>
        main.getWorldPoint(100 * (i & 1), 50 * (i & 2)),
      );
      const along = (axis) => {
        const [dx, dy] = [axis.x - at.x, axis.y - at.y];
        const pixels = (100 * ((x - at.x) * dx + (y - at.y) * dy)) / (dx * dx + dy * dy);
        return pixels / devicePixelRatio;
      };
      const { left, top } = game.canvas.getBoundingClientRect();
      return { x: left + along(across), y: top + along(down) };
    };
    return this.ask(find, { x, y });
  }

  /** Presses the mouse or a finger, whichever this screen has, at a point of the window. */
  async down(point) {
    if (this.hasTouch) return this.touch('touchStart', point);
    await this.moveTo(point);
    await this.page.mouse.down();
  }

  async moveTo(point) {
    if (!this.hasTouch) return this.page.mouse.move(point.x, point.y);
    // Chromium holds a finger's moves back until its next frame.
    await this.page.evaluate(() => {
      const events = ['pointermove', 'pointercancel'];
      globalThis.moved = new Promise((done) =>
        events.forEach((it) => addEventListener(it, () => done())),
      );
    });
    await this.touch('touchMove', point);
    await this.page.evaluate(() => globalThis.moved);
  }

  up() {
    return this.hasTouch ? this.touch('touchEnd') : this.page.mouse.up();
  }

  touch(type, ...touchPoints) {
    return this.session.send('Input.dispatchTouchEvent', { type, touchPoints });
  }

  async tap(place) {
    await this.down(await this.onScreen(place));
    await this.up();
  }

  async drag(from, to) {
    await this.down(await this.onScreen(from));
    await this.moveTo(await this.onScreen(to));
    await this.up();
  }

  /** The point of an element that is these fractions across it and down it. */
  async pointOf(locator, across = 0.5, down = 0.5) {
    const { x, y, width, height } = await locator.evaluate((it) => {
      it.scrollIntoView({ block: 'nearest' });
      return it.getBoundingClientRect().toJSON();
    });
    return { x: x + across * width, y: y + down * height };
  }

  /** Drags from the middle of the canvas by so many pixels, and holds that as `hold` does a key. */
  async pushStick(dx, dy, until) {
    const { x, y } = await this.pointOf(this.page.locator('canvas'), 0.4, 0.6);
    await this.down({ x, y });
    await this.moveTo({ x: x + dx, y: y + dy });
    await (typeof until === 'number' ? this.play(until) : this.until(until));
    await this.up();
  }

  /** Clicks or taps a control, and waits for what a tap sends later: a click, or a slider's change. */
  async press(locator, across) {
    const point = await this.pointOf(locator, across);
    await this.page.evaluate(() => {
      globalThis.clicked = false;
      for (const event of ['click', 'change']) {
        addEventListener(event, () => (globalThis.clicked = true), { once: true });
      }
    });
    await this.down(point);
    await this.up();
    await this.waitFor(() => globalThis.clicked);
  }

  button(name) {
    return this.page.getByRole('button', { name }).first();
  }

  /** Draws a frame, and gives its brightness at these points of the world, from 0 to 765. */
  async brightness(...places) {
    const points = await Promise.all(places.map((place) => this.onScreen(place)));
    return this.page.evaluate((points) => {
      globalThis.step(true);
      const { left, top, width, height } = game.canvas.getBoundingClientRect();
      const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
      pen.drawImage(game.canvas, 0, 0, width, height);
      return points.map(({ x, y }) => {
        const [red, green, blue, alpha] = pen.getImageData(x - left, y - top, 1, 1).data;
        return alpha === 255 ? red + green + blue : NaN;
      });
    }, points);
  }

  async screenshot(name) {
    await this.page.evaluate(() => globalThis.step(true));
    await this.page.screenshot({ path: await screenshotPath(`playground-${name}`) });
  }
}
