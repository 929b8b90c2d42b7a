// Builds dist/: the C core as WebAssembly, the modules with their declarations, and the script.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';
import { compileCoder, compileCore, runOrExit, settings } from './compile.js';
import { runCoder } from './pack/run.js';

function filesIn(folders, pattern) {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => pattern.test(path))
    .sort();
}

/** Runs `step` unless `output` was last made from these same options and files. */
function whenChanged(output, options, inputs, step) {
  const hash = createHash('sha256').update(options.join());
  for (const path of inputs) hash.update(path).update(readFileSync(path));
  const digest = hash.digest('hex');
  const stamp = `build/js/${step.name}.sha256`;
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  rmSync(stamp, { force: true });
  step(output);
  writeFileSync(stamp, digest);
}

function makeCore(output) {
  const names = compileCore(filesIn(['src', 'js/wasm'], /\.c$/), output);
  writeFileSync(exportNames, JSON.stringify(names));
}

function makeCoders(output) {
  compileCoder(packer, '-DPACKING');
  compileCoder(output);
}

/** The unpacker is in hexadecimal, because a server's gzip finds few of the repeats in base64. */
function embedCore(outfile) {
  const [module, coder] = [readFileSync(core), readFileSync(unpacker)];
  const packed = Buffer.from(runCoder(readFileSync(packer), module, module.length));
  if (!module.equals(runCoder(coder, packed, module.length))) throw new Error('Packing failed.');
  const contents = `import { fromBase64, fromHex, runCoder } from './js/pack/run.js';
    export default () => runCoder(
      fromHex('${coder.toString('hex')}'), fromBase64('${packed.toString('base64')}'), ${module.length});`;
  const stdin = { contents, resolveDir: '.' };
  buildSync({ stdin, bundle: true, minify: true, format: 'esm', outfile });
}

/** The source calls every export as `wasm.name`. */
function shortenExportNames() {
  const names = JSON.parse(readFileSync(exportNames, 'utf8'));
  for (const path of filesIn(['dist'], /\.js$/)) {
    const text = readFileSync(path, 'utf8').replace(/\bwasm\.(\w+)/g, (_, name) => {
      if (!names[name]) throw new Error(`${path}: the module does not export ${name}`);
      return `wasm.${names[name]}`;
    });
    writeFileSync(path, text);
  }
}

/** Lets a project that uses `Intersects` without Phaser check its declarations. */
function makePhaserTypesOptional() {
  for (const path of filesIn(['dist/phaser'], /\.d\.ts$/)) {
    const text = readFileSync(path, 'utf8');
    writeFileSync(path, text.replace(/^import .* from 'phaser';/gm, '// @ts-ignore\n$&'));
  }
}

function compilePackage(script) {
  rmSync('dist', { recursive: true, force: true });
  const tsc = fileURLToPath(import.meta.resolve('typescript/bin/tsc'));
  runOrExit(
    process.execPath,
    [tsc, '--noEmit', 'false', '--noCheck'],
    'The TypeScript does not compile.',
  );
  makePhaserTypesOptional();
  shortenExportNames();
  embedCore('dist/wasm/binary.js');
  buildSync({
    stdin: {
      contents: "export * from './index.js'; export * from './phaser/index.js';",
      resolveDir: 'dist',
    },
    globalName: 'Sightline',
    bundle: true,
    minify: true,
    outfile: script,
  });
}

const [core, packer, unpacker] = ['sightline', 'packer', 'unpacker'].map(
  (name) => `build/js/${name}.wasm`,
);
const exportNames = 'build/js/exports.json';
process.chdir(fileURLToPath(new URL('..', import.meta.url)));
mkdirSync('build/js', { recursive: true });
const cFiles = filesIn(['include', 'src', 'js/wasm'], /\.[ch]$/);
whenChanged(core, settings, ['js/compile.js', ...cFiles], makeCore);
whenChanged(unpacker, settings, ['js/compile.js', ...filesIn(['js/pack'], /\.[ch]$/)], makeCoders);
const buildFiles = ['tsconfig.json', 'js/build.js', 'js/pack/run.js'];
const packageFiles = [core, exportNames, unpacker, ...buildFiles, ...filesIn(['js/src'], /\.ts$/)];
whenChanged('dist/sightline.min.js', [], packageFiles, compilePackage);
