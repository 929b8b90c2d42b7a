// The geometry of real Phaser, which loads on Node where the whole engine does not.
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

/** @param {'phaser' | 'phaser3'} name */
export function loadPhaser(name) {
  const manifest = require.resolve(`${name}/package.json`);
  const part = (path) => require(join(dirname(manifest), 'src', path));
  return { VERSION: require(manifest).version, Geom: part('geom'), Math: part('math') };
}
