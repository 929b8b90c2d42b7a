// Turns C into WebAssembly modules, with clang and then Binaryen.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const compiler = process.env.WASM_CC ?? 'clang';
const extraFlags = process.env.WASM_CFLAGS?.split(' ').filter(Boolean) ?? [];
/** What the modules depend on, besides files. */
export const settings = [compiler, ...extraFlags];

const commonFlags = [
  ...['--target=wasm32-wasi', '-std=c11', '-ffp-contract=off', '-fno-math-errno'],
  ...['-msimd128', '-mbulk-memory', '-mnontrapping-fptoint', '-msign-ext'],
];
// Loops keep their own counters, and little is inlined but what the source marks.
const thrift = ['-disable-lsr', '-inline-threshold=20', '-inlinehint-threshold=20'];
const thriftFlags = thrift.flatMap((flag) => ['-mllvm', flag]);
const coreFlags = [
  ...['-Iinclude', '-Isrc', '-flto', '-DSL_SMALL', ...thriftFlags],
  // Passes a struct as its fields, not through memory. No export or call to libc takes one.
  ...['-Xclang', '-target-abi', '-Xclang', 'experimental-mv', '-mno-multivalue'],
  '-fno-slp-vectorize', // An -O after this would undo it.
];
const linkFlags = [
  '-Wl,--strip-debug',
  ...thrift.map((flag) => `-Wl,-mllvm,${flag}`),
  // Exact formulas keep about 80 KB on the stack. Placed first, it traps if it ever overflows.
  '-Wl,-z,stack-size=524288,--stack-first',
];
const advice = `Building sightline from source needs clang with its WebAssembly libraries.
On Debian or Ubuntu: sudo apt install clang lld wasi-libc libclang-rt-dev-wasm32
Elsewhere, install wasi-sdk and set WASM_CC to its clang. A packed tarball needs none of this.`;

/**
 * @param {string} command
 * @param {string[]} words
 * @param {string} message What to say if it fails.
 * @returns {string} What it printed.
 */
export function runOrExit(command, words, message) {
  const run = spawnSync(command, words, { stdio: ['ignore', 'pipe', 'inherit'], encoding: 'utf8' });
  if (run.status === 0) return run.stdout;
  console.error(`${run.error?.message ?? `${run.stdout}${command} failed.`}\n${message}`);
  process.exit(1);
}

/** @type {(...words: string[]) => void} */
function clang(...words) {
  runOrExit(compiler, [...commonFlags, ...words, ...extraFlags], advice);
}

/** @type {(path: string, ...lastPasses: string[]) => string} */
function shrink(path, ...lastPasses) {
  const tool = fileURLToPath(import.meta.resolve('binaryen/bin/wasm-opt'));
  // With the first kilobyte unused, additions to an address fold into its load or store.
  const passes = ['--low-memory-unused', '--traps-never-happen', '-Oz', '-Oz'];
  const strip = ['--strip-producers', '--strip-target-features'];
  const names = extraFlags.includes('-g') ? ['-g'] : [];
  const words = [tool, path, ...passes, ...strip, ...lastPasses, ...names, '-o', path];
  return runOrExit(process.execPath, words, 'Run npm ci, which installs Binaryen.');
}

/** Vector kernels and predicates are optimized for speed. The rest loses little by being small. */
function isHot(path) {
  return (
    /(base.meet|predicates|intersects_tests)\.c$/.test(path) ||
    readFileSync(path, 'utf8').includes('define SL_KERNEL')
  );
}

/** Of those, the loops over pixels, outlines, cells and corners also repay being unrolled. */
function levelOf(path) {
  return /^src.(view|mask|shape|scene.cast|index.parity)|^js/.test(path) ? '-O2' : '-Os';
}

/**
 * clang 14 merges a load with the building of a vector, and forgets that it must come before later
 * stores. A `freeze` between the two, which costs no instruction, keeps them apart.
 * @param {string} program LLVM's text, after all optimization.
 */
function withLoadsInOrder(program) {
  return program.replace(
    /^(.* = insertelement <\d+ x (\w+)> .*, \2) (%[-\w.]+)(?=, i\d+ )/gm,
    (_, start, type, lane, at) => `  %lane${at} = freeze ${type} ${lane}\n${start} %lane${at}`,
  );
}

/**
 * Builds the library's sources and others into one module, as the package ships them.
 * @param {string[]} sources
 * @param {string} output
 * @param {{flags?: string[], lastPasses?: string[]}} more For clang, and for Binaryen.
 * @returns {string} What Binaryen printed.
 */
export function compileProgram(sources, output, { flags = [], lastPasses = [] }) {
  const work = `${output}.parts`;
  mkdirSync(work, { recursive: true });
  const includes = flags.filter((flag) => flag.startsWith('-I'));
  const objects = sources.filter(isHot).map((path, i) => {
    clang(levelOf(path), ...coreFlags, ...includes, '-c', path, '-o', `${work}/${i}.o`);
    return `${work}/${i}.o`;
  });
  const all = [...sources.filter((path) => !isHot(path)), ...objects];
  const link = [...linkFlags, ...flags];
  clang('-Oz', ...coreFlags, ...all, ...link, '-Wl,--save-temps', '-o', `${work}/whole`);

  const asItIs = ['-O2', '-Xclang', '-disable-llvm-passes', '-Qunused-arguments'];
  const text = `${work}/whole.ll`;
  clang(...asItIs, '-S', '-emit-llvm', `${work}/whole.0.5.precodegen.bc`, '-o', text);
  writeFileSync(text, withLoadsInOrder(readFileSync(text, 'utf8')));
  clang(...asItIs, ...thriftFlags, text, ...link, '-o', output);
  return shrink(output, ...lastPasses);
}

/**
 * @param {string[]} sources
 * @param {string} output
 * @returns {Record<string, string>} The short name that each export now has.
 */
export function compileCore(sources, output) {
  const flags = ['-mexec-model=reactor', '-Wl,--export-dynamic'];
  const lastPasses = ['--minify-imports-and-exports'];
  const { exports } = JSON.parse(compileProgram(sources, output, { flags, lastPasses }));
  return Object.fromEntries(exports);
}

/** @type {(output: string, ...flags: string[]) => void} */
export function compileCoder(output, ...flags) {
  const small = ['-Os', '-fno-vectorize', '-fno-slp-vectorize', '-mllvm', '-disable-lsr'];
  const alone = ['-nostdlib', '-Wl,--no-entry,--strip-debug'];
  clang(...small, ...alone, ...flags, 'js/pack/coder.c', '-o', output);
  shrink(output);
}
