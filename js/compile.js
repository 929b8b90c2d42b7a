// Compiles C to WebAssembly with clang.
import { execFile, spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';

const advice = `Building sightline from source needs clang 19 or later, with its WebAssembly libraries.
On Debian or Ubuntu: sudo apt install clang-19 lld-19 wasi-libc libclang-rt-19-dev-wasm32 libstb-dev
Elsewhere, install wasi-sdk and set WASM_CC to its clang, and WASM_CFLAGS to -I and the folder of
stb_image.h. A packed tarball needs none of this.`;

/** @type {(command: string) => string | undefined} */
const defaultTargetOf = (command) => spawnSync(command, ['-dumpmachine']).stdout?.toString();

const compiler = process.env.WASM_CC ?? (defaultTargetOf('clang-19') ? 'clang-19' : 'clang');
const extraFlags = process.env.WASM_CFLAGS?.split(' ').filter(Boolean) ?? [];
/** What a module depends on, besides files. */
export const settings = [compiler, ...extraFlags];

// wasi-sdk's clang knows its own target, whose name differs between releases.
const target = defaultTargetOf(compiler)?.startsWith('wasm32') ? [] : ['--target=wasm32-wasi'];
const compileFlags = [
  ...['-std=c11', '-O2', '-ffp-contract=off', '-fno-math-errno', '-Iinclude', '-Isrc'],
  ...['-msimd128', '-mbulk-memory', '-mnontrapping-fptoint', '-msign-ext'],
];
const linkFlags = [
  extraFlags.includes('-g') ? '-Wl,--strip-debug' : '-Wl,--strip-all,--compress-relocations',
  // Exact formulas need a large stack. Placed first, it traps if it ever overflows.
  '-Wl,-z,stack-size=524288,--stack-first',
];

/**
 * @param {string} command
 * @param {string[]} words
 * @param {string} message What to say if it fails.
 */
export async function runOrExit(command, words, message) {
  try {
    process.stderr.write((await promisify(execFile)(command, words)).stderr);
  } catch (error) {
    console.error(`${error.stdout ?? ''}${error.message}\n${message}`);
    process.exit(1);
  }
}

/** @type {(words: string[]) => Promise<void>} */
const clang = (words) => runOrExit(compiler, [...target, ...words, ...extraFlags], advice);

/** @type {(output: string, source: string) => string} */
export const objectPath = (output, source) => join(`${output}.objects`, `${source}.o`);

/**
 * Compiles each source to its own object, so that a compiler cache can serve it, and links them.
 * @param {string[]} sources Relative to the project's root, which is the working directory.
 * @param {string} output
 * @param {{compile?: string[], link?: string[]}} flags More of them, for each stage.
 */
export async function compileProgram(sources, output, { compile = [], link = [] }) {
  const objectOf = (source) => objectPath(output, source);
  const waiting = sources.values();
  async function work() {
    for (const source of waiting) {
      mkdirSync(dirname(objectOf(source)), { recursive: true });
      await clang([...compileFlags, ...compile, '-c', source, '-o', objectOf(source)]);
    }
  }
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  await clang([...sources.map(objectOf), ...linkFlags, ...link, '-o', output]);
}
