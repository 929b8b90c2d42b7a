// sightline/webgl on bare canvases, and through a lost context in Phaser.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { ROOT, launch, openPage, serve } from '../support/browser.js';
import { near } from '../support/near.js';

const [browser, site] = await Promise.all([launch(), serve(ROOT)]);

after(async () => {
  await browser.close();
  site.close();
});

/** Runs a function in a fresh page that has the script and, if one is named, a Phaser. */
async function inPage(job, argument, phaser) {
  const { page, errors } = await openPage(browser, `${site.url}js/test/plugin/page.html`);
  if (phaser) await page.addScriptTag({ url: `${site.url}node_modules/${phaser}/dist/phaser.js` });
  await page.addScriptTag({ url: `${site.url}dist/sightline.min.js` });
  const result = await page.evaluate(job, argument);
  await page.close();
  assert.deepEqual(errors, []);
  return result;
}

function drawOnBareCanvas({ kind, hidden }) {
  const { Scene, LightMesh, FogMap, LightRenderer, FogRenderer } = window.Sightline;
  const gl = Object.assign(document.createElement('canvas'), {
    width: 200,
    height: 100,
  }).getContext(kind);
  const getExtension = gl.getExtension.bind(gl);
  gl.getExtension = (name) => (hidden && name.includes(hidden) ? null : getExtension(name));
  const [scene, fog] = [new Scene(), new FogMap({ x: 0, y: 0, width: 4000, height: 50 }, 1)];
  scene.addSegment(75, -99, 75, 99);
  const shapes = [20, 60].map((x) => ({ x, y: 10, range: 30 }));
  const lights = shapes.map(() => ({ mesh: new LightMesh(), color: 0x00ff00, falloff: 'none' }));
  const [lighting, fogging] = [new LightRenderer(gl), new FogRenderer(gl)];
  const view = { matrix: new window.DOMMatrix().scale(2), width: 200, height: 100 };
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  const frame = () => {
    gl.clearColor(1, 1, 1, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    lights.forEach(({ mesh }, i) => (mesh.update(scene, shapes[i]), fog.reveal(scene, shapes[i])));
    lighting.draw(view, lights, { ambient: 0x800000 });
    fogging.draw(view, fog, [lights[0].mesh], { explored: 0.5, color: 0x0000ff });
    return { ...lighting.stats, fogBytes: fogging.stats.bytesUploaded };
  };
  const [first, still] = [frame(), frame()];
  const pixels = [10, 140, 151].map((x) => {
    const rgba = new Uint8Array(4);
    gl.readPixels(x, 80, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, rgba);
    return [...rgba.slice(0, 3)];
  });
  fog.reveal(scene, { x: 3000, y: 10, range: 30 });
  lights[0].color = 0xff0000;
  const tinted = frame();
  const kept = gl.getParameter(gl.ARRAY_BUFFER_BINDING) === buffer && !gl.isEnabled(gl.BLEND);
  return { first, still, tinted, pixels, kept, error: gl.getError() };
}

for (const options of [
  { kind: 'webgl' },
  { kind: 'webgl2' },
  { kind: 'webgl', hidden: 'half_float' },
]) {
  test(`light and fog draw on a bare canvas: ${JSON.stringify(options)}`, async () => {
    const { first, still, tinted, pixels, kept, error } = await inPage(drawOnBareCanvas, options);
    near(
      pixels,
      [
        [128, 255, 0],
        [64, 128, 128],
        [0, 0, 255],
      ],
      2,
    );
    assert.deepEqual([kept, error, first.drawCalls], [true, 0, 2]);
    assert.deepEqual(still, { drawCalls: 1, triangles: 1, bytesUploaded: 0, fogBytes: 0 });
    // A colour costs each light's sixteen uniforms, and fog that is out of view costs nothing.
    assert.deepEqual([tinted.bytesUploaded, tinted.fogBytes], [2 * 64, 0]);
  });
}

/** The message of each draw that has one thing wrong. */
function drawBadly() {
  const { Scene, LightMesh, FogMap, LightRenderer, FogRenderer } = window.Sightline;
  const gl = document.createElement('canvas').getContext('webgl');
  const [lighting, fogging] = [new LightRenderer(gl), new FogRenderer(gl)];
  const [mesh, fog] = [new LightMesh(), new FogMap({ x: 0, y: 0, width: 50, height: 50 })];
  mesh.update(new Scene(), { x: 10, y: 10, range: 30 });
  const view = { matrix: new window.DOMMatrix(), width: 300, height: 150 };
  const draws = {
    ambient: () => lighting.draw(view, [], { ambient: 0.2 }),
    backdrop: () => lighting.draw(view, [], { backdrop: 'red' }),
    color: () => lighting.draw(view, [{ mesh, color: '#fff' }]),
    "each light's mesh": () => lighting.draw(view, [mesh]),
    'each of veiled.sights': () =>
      lighting.draw(view, [], { veiled: { lights: [{ mesh }], sights: [{ mesh }] } }),
    'each of sights': () => fogging.draw(view, fog, [{ mesh }]),
    fog: () => fogging.draw(view, [mesh]),
    'viewport.matrix': () => lighting.draw({ ...view, matrix: [1, 0, 0, 1, 0, 0] }, []),
    'viewport.width': () => fogging.draw({ matrix: view.matrix }, fog, []),
  };
  return Object.entries(draws).map(([field, draw]) => {
    try {
      return [field, `${draw()}`];
    } catch (error) {
      return [field, `${error.name} ${error.message}`];
    }
  });
}

test('a bad draw names the call and the field', async () => {
  const isVague = ([field, text]) =>
    !new RegExp(`^SightlineError (Light|Fog)Renderer.draw: ${field} must be`).test(text);
  assert.deepEqual((await inPage(drawBadly)).filter(isVague), []);
});

async function loseAndResize() {
  const { Phaser, Sightline } = window;
  const scene = await new Promise((resolve) => {
    const config = { type: Phaser.WEBGL, width: 200, height: 100, backgroundColor: 0xffffff };
    new Phaser.Game({
      ...config,
      banner: false,
      audio: { noAudio: true },
      scene: {
        create() {
          setTimeout(resolve, 0, this);
        },
      },
    });
  });
  const { game } = scene;
  game.loop.stop();
  const sight = new Sightline.Sight(scene);
  sight
    .createLighting({ ambient: 0x808080 })
    .addLight({ x: 30, y: 30, range: 20, falloff: 'none' });
  const eye = sight.createEye({ x: 250, y: 130, range: 40 });
  sight.createFog({ bounds: { x: 0, y: 0, width: 400, height: 200 }, eyes: [eye], explored: 0.5 });
  game.step(0, 16);
  eye.setPosition(30, 30);
  const extension = game.renderer.gl.getExtension('WEBGL_lose_context');
  const next = (name) =>
    new Promise((done) => game.canvas.addEventListener(name, () => setTimeout(done)));
  extension.loseContext();
  await next('webglcontextlost');
  game.step(16, 16);
  extension.restoreContext();
  await next('webglcontextrestored');
  game.step(32, 16);
  game.scale.resize(300, 160);
  game.step(48, 16);
  const context = new window.OffscreenCanvas(300, 160).getContext('2d');
  context.drawImage(game.canvas, 0, 0);
  return [
    [30, 30],
    [60, 30],
    [250, 130],
    [150, 80],
  ].map(([x, y]) => context.getImageData(x, y, 1, 1).data[0]);
}

for (const phaser of ['phaser3', 'phaser']) {
  test(`light and fog outlast a lost context and a resize on ${phaser}`, async () => {
    near(await inPage(loseAndResize, null, phaser), [255, 128, 64, 0], 2);
  });
}
