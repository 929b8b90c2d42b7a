// The benchmark's programs: each .cpp and .js file in bench/, but for the runner.
import { readdirSync } from 'node:fs';
import { join, parse } from 'node:path';
import { fileURLToPath } from 'node:url';

/** @typedef {{name: string, command: string[]}} Program */

/** The ones that lead the table. */
const FIRST = ['regions', 'rays', 'upkeep', 'frames', 'edits', 'building'];

export const root = fileURLToPath(new URL('../..', import.meta.url));
const built = join(root, 'build/bench');

/** @type {(file: string) => number} */
function rank(file) {
  const { name, ext } = parse(file);
  return FIRST.includes(name) ? FIRST.indexOf(name) : FIRST.length + Number(ext === '.js');
}

/** @type {Program[]} */
export const programs = readdirSync(join(root, 'bench'))
  .filter((file) => /\.(cpp|js)$/.test(file) && file !== 'run.js')
  .sort((a, b) => rank(a) - rank(b))
  .map((file) => {
    const { name, ext } = parse(file);
    const command =
      ext === '.js' ? [process.execPath, join(root, 'bench', file)] : [join(built, name)];
    return { name, command };
  });
