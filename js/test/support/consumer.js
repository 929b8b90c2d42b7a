// Projects outside the checkout that install the package as a user would.
import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from './browser.js';

/** Code that uses `Scene` and `Intersects`, and leaves `EXPECTED` in `answer`. */
export const EXAMPLE = `
const scene = new Scene();
const id = scene.addPolygon([40, 40, 60, 40, 60, 60]);
const hit = scene.cast(0, 50, 1, 0);
const { points, area } = scene.visibility(10, 10, { range: 300 });
const meet = Intersects.CircleToCircle({ x: 0, y: 0, radius: 2 }, { x: 3, y: 4, radius: 3 });
const answer = [hit?.id === id, hit?.distance.toFixed(6), points.length > 9, Math.round(area), meet].join();
`;
export const IMPORTS = `import { Scene } from 'sightline';
import { Intersects } from 'sightline/phaser';`;

// The disc, less the triangle's wedge, plus the part of that in front of the triangle.
const wedge = Math.PI / 4 - Math.atan2(30, 50);
export const EXPECTED = `true,50.000000,true,${Math.round((Math.PI - wedge / 2) * 300 ** 2 + 300)},true`;

/** A folder holding these files, which is removed when the process ends. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'sightline-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

/** Runs a program, and returns what it prints. */
export async function run(cwd, [program, ...words], env = {}) {
  const options = { cwd, env: { ...process.env, ...env } };
  const { stdout } = await promisify(execFile)(program, words, options).catch((error) => {
    error.message += error.stdout;
    throw error;
  });
  return stdout.trim();
}

/** A copy of what the package is built from, as it is now, with nothing built. */
export function copyOfSource() {
  const folder = scratchFolder();
  const names =
    'include src levels js .gitignore .npmrc package.json package-lock.json tsconfig.json';
  for (const name of names.split(' '))
    cpSync(join(ROOT, name), join(folder, name), { recursive: true });
  return folder;
}

/** A new project with these files, and the package installed from `source`. */
export async function projectWith(source, files, env) {
  const folder = scratchFolder({
    'package.json': '{ "private": true, "type": "module" }',
    ...files,
  });
  await run(folder, ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source], env);
  return folder;
}
