// Fault 6 of phaser-raycaster is that neither Node nor esbuild can import it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { build } from 'esbuild';
import { ROOT } from '../support/browser.js';

test('Node imports the plugin, and esbuild bundles it, without Phaser', async () => {
  const { SightlinePlugin } = await import('sightline/phaser');
  assert.equal(typeof SightlinePlugin, 'function');
  const stdin = { contents: "export * from 'sightline/phaser'", resolveDir: ROOT };
  const { metafile } = await build({ stdin, bundle: true, write: false, metafile: true });
  const inputs = Object.keys(metafile.inputs);
  assert.ok(inputs.some((path) => path.endsWith('dist/phaser/index.js')));
  assert.ok(!inputs.some((path) => path.includes('node_modules')));
});
