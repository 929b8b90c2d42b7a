// Builds dist/: the C as WebAssembly, the entry points with their declarations, and the script.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { compileProgram, runOrExit, settings } from './compile.js';

/** Where each TypeScript file's JavaScript goes, before it is bundled. */
const STAGED = 'build/js/staged';

/**
 * The WebAssembly modules. Each is compiled from the C in `folders` but for `omitted`, with any
 * further `flags`, and becomes the default export, in base64, of the file that js/src imports as `embedded`.
 */
const MODULES = [
  {
    name: 'sightline',
    folders: ['src', 'js/wasm'],
    omitted: /^js.wasm.levels/,
    flags: [],
    embedded: 'wasm/binary.js',
  },
  {
    name: 'levels',
    folders: ['src', 'levels', 'js/wasm/levels'],
    // The readers need little of the core, and their native parts need GLib.
    omitted: /^src.(?!base|shape|trace|exports)|^levels.src.(native|write|level_)/,
    flags: ['-Ilevels/include', '-Ilevels/src', '-isystem/usr/include/stb', '-Os'],
    embedded: 'levels/binary.js',
  },
];

/** The entry points whose exports the script gathers into the global `Sightline`. */
const SCRIPT_ENTRIES = ['./index.js', './phaser/index.js', './webgl/index.js'];

/** @type {(folders: string[], pattern: RegExp) => string[]} */
function filesIn(folders, pattern) {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => pattern.test(path))
    .sort();
}

/**
 * Runs `make` unless `output` was last made from these same files, by this same build.
 * @type {(output: string, inputs: string[], make: () => unknown) => Promise<void>}
 */
async function whenChanged(output, inputs, make) {
  const hash = createHash('sha256').update(settings.join());
  for (const path of ['js/build.js', ...inputs]) hash.update(path).update(readFileSync(path));
  const digest = hash.digest('hex');
  const stamp = `build/js/${basename(output)}.sha256`;
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  rmSync(stamp, { force: true });
  await make();
  writeFileSync(stamp, digest);
}

/** @type {(module: (typeof MODULES)[0]) => Promise<void>} */
async function buildModule({ name, folders, omitted, flags, embedded }) {
  const binary = `build/js/${name}.wasm`;
  const inputs = ['js/compile.js', ...filesIn(['include', 'src', ...folders], /\.[ch]$/)];
  const link = ['-mexec-model=reactor', '-Wl,--export-dynamic'];
  const sources = filesIn(folders, /\.c$/).filter((path) => !omitted.test(path));
  await whenChanged(binary, inputs, () =>
    compileProgram(sources, binary, { compile: flags, link }),
  );
  writeFileSync(join(STAGED, embedded), `export default '${readFileSync(binary, 'base64')}';\n`);
}

/** Lets a project that uses `Intersects` without Phaser check its declarations. */
function makePhaserTypesOptional() {
  for (const path of filesIn(['dist/phaser'], /\.d\.ts$/)) {
    const text = readFileSync(path, 'utf8');
    writeFileSync(path, text.replace(/^import .* from 'phaser';/gm, '// @ts-ignore\n$&'));
  }
}

async function compileTypeScript() {
  for (const folder of ['dist', STAGED]) rmSync(folder, { recursive: true, force: true });
  const tsc = fileURLToPath(import.meta.resolve('typescript/bin/tsc'));
  const words = [
    tsc,
    '--noEmit',
    'false',
    '--noCheck',
    '--outDir',
    STAGED,
    '--declarationDir',
    'dist',
  ];
  await runOrExit(process.execPath, words, 'The TypeScript does not compile.');
  makePhaserTypesOptional();
}

/**
 * The level readers' parsers are bundled, so that they need no import map and cost other users
 * nothing to install. Their licences go with them.
 * @type {(inputs: string[]) => void}
 */
function writeLicences(inputs) {
  const folders = new Set(inputs.flatMap((path) => /^.*node_modules\/[^/]+/.exec(path) ?? []));
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license, author } = JSON.parse(readFileSync(`${folder}/package.json`));
    const texts = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
    const heading = `${name} ${version} (${license}), by ${author?.name ?? author ?? 'its authors'}`;
    return [heading, ...texts.map((file) => readFileSync(join(folder, file), 'utf8'))].join('\n\n');
  });
  writeFileSync('dist/levels/LICENSES.txt', `${notices.join('\n\n---\n\n')}\n`);
}

/** Each entry point becomes one file, besides those that they share: every file slows an import. */
function bundleEntryPoints() {
  const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const entryPoints = Object.values(exports).flatMap(
    (entry) => entry.default?.replace('./dist', STAGED) ?? [],
  );
  rmSync('dist/shared', { recursive: true, force: true });
  const output = { outdir: 'dist', outbase: STAGED, chunkNames: 'shared/[hash]' };
  const { metafile } = buildSync({
    entryPoints,
    bundle: true,
    splitting: true,
    format: 'esm',
    metafile: true,
    ...output,
  });
  writeLicences(Object.keys(metafile.inputs));
}

/** @type {(outfile: string) => void} */
function bundleScript(outfile) {
  const contents = SCRIPT_ENTRIES.map((entry) => `export * from '${entry}';`).join('');
  const stdin = { contents, resolveDir: STAGED };
  buildSync({ stdin, globalName: 'Sightline', bundle: true, minify: true, outfile });
}

/** A second script, which adds the level readers to the global that the first has made. */
function bundleLevelsScript() {
  const contents = "import * as levels from './levels/index.js'; Object.assign(Sightline, levels);";
  buildSync({
    stdin: { contents, resolveDir: STAGED },
    external: ['../index.js'],
    banner: { js: '((require) => {' },
    footer: { js: '})(() => Sightline);' },
    bundle: true,
    minify: true,
    outfile: 'dist/sightline-levels.min.js',
  });
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
mkdirSync('build/js', { recursive: true });
const typeScript = ['tsconfig.json', ...filesIn(['js/src'], /\.ts$/)];
await whenChanged('dist/index.d.ts', typeScript, compileTypeScript);
for (const module of MODULES) await buildModule(module);
const script = 'dist/sightline.min.js';
await whenChanged(script, ['package.json', ...filesIn([STAGED], /\.js$/)], () => {
  bundleEntryPoints();
  bundleLevelsScript();
  bundleScript(script);
});
