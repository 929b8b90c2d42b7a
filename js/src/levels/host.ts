// An instance of the readers, and the services that they ask of it: see levels/src/host.h.
import { instantiate } from '../wasm/embedded.js';
import binary from './binary.js';
import { bundleFiles } from './bundle.js';
import { parseJson, parseXml } from './documents.js';
import { causeOf } from './errors.js';
import type { Contents, Files } from './files.js';
import { Memory, type Address, type Exports } from './memory.js';
import { unpack } from './unpack.js';

const NO_FILES: Files = /* @__PURE__ */ bundleFiles({});

/** libc's snprintf links these in, though the readers never print. Each answers EBADF. */
const NO_STREAMS = { fd_close: () => 8, fd_seek: () => 8, fd_write: () => 8 };

const folded = (text: string): string => text.toUpperCase().toLowerCase().normalize();

/** Tiled's expressions are PCRE's, which also spells a named group with a P. */
function match(expression: string, text: string, numbers: Float64Array): number {
  try {
    const source = expression.replaceAll('(?P<', '(?<');
    if (new RegExp(`${source}|`).exec('')?.length !== 3) return -1;
    const found = new RegExp(source).exec(text);
    if (found) numbers.set(found.slice(1).map((group) => parseInt(group, 10) || 0));
    return found ? 1 : 0;
  } catch {
    return -1;
  }
}

export class Host {
  readonly memory: Memory;
  /** Those of the load in progress. */
  files = NO_FILES;
  /** What `takeBytes` copies next. */
  held: Contents = 0;

  constructor() {
    const host = { ...this.fileServices(), ...this.textServices(), ...this.decoders() };
    this.memory = new Memory(
      instantiate<Exports>(binary, { host, wasi_snapshot_preview1: NO_STREAMS }),
    );
    this.memory.wasm._initialize();
  }

  private text(address: Address, size?: number): string {
    return this.memory.text(address, size);
  }

  private span(address: Address, size: number): Uint8Array {
    return this.memory.bytes.subarray(address, address + size);
  }

  private hold(contents: Contents): number {
    this.held = contents;
    return typeof contents === 'number' ? contents : contents.length;
  }

  private fileServices(): WebAssembly.ModuleImports {
    return {
      resolvePath: (file: Address, path: Address) =>
        this.memory.pass(this.files.resolve(this.text(file), this.text(path))),
      canonicalPath: (path: Address) => this.memory.pass(this.files.canonical(this.text(path))),
      isAllowed: (path: Address) => this.files.isAllowed(this.text(path)),
      findFile: (path: Address) => this.files.find(this.text(path)),
      openFile: (path: Address) => {
        try {
          return this.hold(this.files.read(this.text(path)));
        } catch (error) {
          this.memory.pass(causeOf(error));
          return -1;
        }
      },
      takeBytes: (to: Address) => {
        this.memory.bytes.set(this.held as Uint8Array, to);
        this.held = 0;
      },
      listFolder: (folder: Address, suffix: Address) => {
        const end = this.text(suffix);
        const names = this.files.list(this.text(folder))?.filter((name) => name.endsWith(end));
        return names ? this.memory.pass(names.map((name) => `${name}/`).join('')) : -1;
      },
    };
  }

  private textServices(): WebAssembly.ModuleImports {
    return {
      convertText: (encoding: Address, bytes: Address, size: number) => {
        try {
          const decoder = new TextDecoder(this.text(encoding), { fatal: true });
          return this.hold(new TextEncoder().encode(decoder.decode(this.span(bytes, size))));
        } catch {
          return -1;
        }
      },
      sameFolded: (a: Address, b: Address) => folded(this.text(a)) === folded(this.text(b)),
      parseNumber: (digits: Address, length: number) => Number(this.text(digits, length)),
      match: (expression: Address, text: Address, numbers: Address) => {
        const out = new Float64Array(this.memory.bytes.buffer, numbers, 2);
        return match(this.text(expression), this.text(text), out);
      },
      random: () => Math.random() * 2 ** 32,
    };
  }

  private decoders(): WebAssembly.ModuleImports {
    const orError = (decode: () => number): number => {
      try {
        return decode();
      } catch (error) {
        this.memory.setError(causeOf(error) || 'it cannot be decoded');
        return 0;
      }
    };
    return {
      parseJson: (builder: Address, text: Address, size: number) =>
        parseJson(this.memory, builder, this.text(text, size)),
      parseXml: (reader: Address, text: Address, size: number) =>
        parseXml(this.memory, reader, this.text(text, size)),
      unpack: (base64: Address, method: number, to: Address, room: number) =>
        orError(() => unpack(this.text(base64), method, this.span(to, room))),
    };
  }
}

/** A module's memory never shrinks, so an instance that has grown past this is let go. */
const LARGEST_KEPT = 64 << 20;

let kept: Host | undefined;

/** Runs the job on an instance, which is dropped if the job throws. */
export function withHost<T>(job: (host: Host) => T, files = NO_FILES): T {
  const host = kept ?? new Host();
  kept = undefined;
  host.files = files;
  const result = job(host);
  host.files = NO_FILES;
  host.held = 0;
  if (host.memory.bytes.length <= LARGEST_KEPT) kept = host;
  return result;
}
