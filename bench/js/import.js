// What the package costs before its first call: the time to import it, and its size.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { report, wanted } from '../harness/measure.js';

const SCRIPT = new URL('../../dist/sightline.min.js', import.meta.url);
const MODULE = new URL('../../dist/index.js', import.meta.url);
const TRIES = 5;

/**
 * The least time, in nanoseconds, that `statement` takes in a new process.
 * @type {(statement: string) => number}
 */
function timeAfresh(statement) {
  const program = `const script = (await import('node:fs')).readFileSync(new URL('${SCRIPT}'), 'utf8');
    const start = performance.now();
    ${statement};
    console.log(performance.now() - start);`;
  const run = () => execFileSync(process.execPath, ['--input-type=module', '--eval', program]);
  return 1e6 * Math.min(...Array.from({ length: TRIES }, () => Number(run().toString())));
}

export function importRows() {
  const ways = { 'the script': '(0, eval)(script)', 'the module': `await import('${MODULE}')` };
  for (const [input, statement] of Object.entries(ways)) {
    if (wanted('import', input)) report({ job: 'import', input }, timeAfresh(statement));
  }
  const size = { job: 'import, size', input: 'the script, gzipped', unit: 'B' };
  if (wanted(size.job, size.input)) report(size, gzipSync(readFileSync(SCRIPT)).length);
}
