// Builds dist/: the C core as WebAssembly, the modules with their declarations, and the script.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { deflateRawSync } from 'node:zlib';
import { buildSync } from 'esbuild';
import { split } from './streams.js';

const compiler = process.env.WASM_CC ?? 'clang';
const extraFlags = process.env.WASM_CFLAGS?.split(' ').filter(Boolean) ?? [];
const compileFlags = [
  ...['-std=c11', '-Iinclude', '-Isrc', '-flto', '-ffp-contract=off', '-fno-math-errno'],
  '-DSL_SMALL',
  ...['-msimd128', '-mbulk-memory', '-mnontrapping-fptoint', '-msign-ext'],
];
const linkFlags = [
  ...['-mexec-model=reactor', '-Wl,--export-dynamic', '-Wl,--strip-debug,--compress-relocations'],
  // Exact formulas keep about 80 KB on the stack. Placed first, it traps if it ever overflows.
  '-Wl,-z,stack-size=524288,--stack-first',
];
const advice = `Building sightline from source needs clang with its WebAssembly libraries.
On Debian or Ubuntu: sudo apt install clang lld wasi-libc libclang-rt-dev-wasm32
Elsewhere, install wasi-sdk and set WASM_CC to its clang. A packed tarball needs none of this.`;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function filesIn(folders, pattern) {
  return folders
    .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
    .filter((path) => pattern.test(path))
    .sort();
}

/** Runs `step` unless `output` was last made from these same settings and files. */
function whenChanged(output, settings, inputs, step) {
  const hash = createHash('sha256').update(settings.join());
  for (const path of inputs) hash.update(path).update(readFileSync(path));
  const digest = hash.digest('hex');
  const stamp = `build/js/${step.name}.sha256`;
  if (existsSync(output) && existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  rmSync(stamp, { force: true });
  step(output);
  writeFileSync(stamp, digest);
}

function clang(...words) {
  const run = spawnSync(compiler, ['--target=wasm32-wasi', ...words, ...extraFlags], {
    stdio: 'inherit',
  });
  if (run.status !== 0) fail(`${run.error?.message ?? `${compiler} failed.`}\n${advice}`);
}

/** Vector kernels and predicates are optimized for speed. The rest loses little by being small. */
function isHot(path) {
  return (
    /base.(meet|predicates)\.c$/.test(path) ||
    readFileSync(path, 'utf8').includes('define SL_KERNEL')
  );
}

/** Of those, the loops over pixels, outlines and cells also repay being unrolled. */
function levelOf(path) {
  return /^src.(view|mask|shape|scene.cast)/.test(path) ? '-O2' : '-Os';
}

function compileCore(output) {
  const sources = filesIn(['src', 'js/wasm'], /\.c$/);
  const objects = sources.filter(isHot).map((path, i) => {
    clang(...compileFlags, levelOf(path), '-c', path, '-o', `build/js/hot-${i}.o`);
    return `build/js/hot-${i}.o`;
  });
  const others = sources.filter((path) => !isHot(path));
  clang(...compileFlags, '-Oz', ...others, ...objects, ...linkFlags, '-o', output);
}

/** The module up to its first custom section. Those come last, and hold only names and notes. */
function withoutNames(module) {
  let at = 8;
  while (at < module.length && module[at] !== 0) {
    let size = 0;
    for (let shift = 0; shift === 0 || module[at] & 128; shift += 7) {
      size |= (module[++at] & 127) << shift;
    }
    at += 1 + size;
  }
  return module.subarray(0, at);
}

/** Deflated first, because a server's gzip finds few of the repeats in base64. */
function embedCore(outfile) {
  const module = extraFlags.includes('-g') ? readFileSync(core) : withoutNames(readFileSync(core));
  const texts = split(module).map((bytes) =>
    deflateRawSync(bytes, { level: 9, memLevel: 7 }).toString('base64'),
  );
  const licence = readFileSync(new URL('../LICENSE', import.meta.resolve('fflate')), 'utf8');
  const contents = `import { inflateSync, strToU8 } from 'fflate/browser';
    import { join } from './js/streams.js';
    const unpack = (text) => inflateSync(strToU8(atob(text), true));
    export default () => join(${JSON.stringify(texts)}.map(unpack));`;
  buildSync({
    stdin: { contents, resolveDir: '.' },
    banner: { js: `/*! Includes fflate's inflate.\n\n${licence} */` },
    bundle: true,
    minify: true,
    format: 'esm',
    outfile,
  });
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
  const run = spawnSync(process.execPath, [tsc, '--noEmit', 'false', '--noCheck'], {
    stdio: 'inherit',
  });
  if (run.status !== 0) fail('tsc failed.');
  makePhaserTypesOptional();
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

const core = 'build/js/sightline.wasm';
process.chdir(fileURLToPath(new URL('..', import.meta.url)));
mkdirSync('build/js', { recursive: true });
const cFiles = filesIn(['include', 'src', 'js/wasm'], /\.[ch]$/);
whenChanged(core, [compiler, ...extraFlags], ['js/build.js', ...cFiles], compileCore);
const buildFiles = ['tsconfig.json', 'js/build.js', 'js/streams.js'];
const packageFiles = [core, ...buildFiles, ...filesIn(['js/src'], /\.ts$/)];
whenChanged('dist/sightline.min.js', [], packageFiles, compilePackage);
