// Files on a server's disk. They are read at once, so a load runs only one time.
import { MAX_FILE, MISSING, READY, SPECIAL, isWithin, type Files } from './files.js';
import type { LevelOptions } from './options.js';

/** What is used of node:fs, node:path and node:url. */
interface NodeModules {
  existsSync(path: string): boolean;
  statSync(path: string): { size: number; isFile(): boolean };
  readFileSync(path: string): Uint8Array;
  readdirSync(path: string): string[];
  realpathSync(path: string): string;
  dirname(path: string): string;
  isAbsolute(path: string): boolean;
  resolve(path: string): string;
  sep: string;
  fileURLToPath(url: string | URL): string;
}

/** An Electron page has both, and its paths are URLs. */
export const hasDisk =
  !!(globalThis as { process?: { versions?: { node?: string } } }).process?.versions?.node &&
  typeof document === 'undefined';

/** The name is no literal, so that bundlers leave it alone. */
async function builtIn(name: string): Promise<NodeModules> {
  const specifier = ['node', name].join(':');
  return import(/* @vite-ignore */ /* webpackIgnore: true */ specifier);
}

let modules: Promise<NodeModules[]> | undefined;

export async function diskFiles({ folder }: LevelOptions): Promise<Files> {
  const [fs, paths, urls] = await (modules ??= Promise.all(['fs', 'path', 'url'].map(builtIn)));
  const locate = (place: string | URL): string =>
    /^file:/i.test(`${place}`) ? urls.fileURLToPath(place) : `${place}`;

  // First as it is spelled, so that nothing outside is touched; then with links followed.
  function isAllowed(path: string): boolean {
    if (folder === undefined) return true;
    const allowed = locate(folder);
    if (!isWithin(paths.resolve(path), paths.resolve(allowed), paths.sep)) return false;
    if (!fs.existsSync(path)) return true;
    return isWithin(fs.realpathSync(path), fs.realpathSync(allowed), paths.sep);
  }

  return {
    locate,
    resolve(file, path) {
      const beside = paths.dirname(file);
      return paths.isAbsolute(path) || beside === '.' ? path : `${beside}/${path}`;
    },
    canonical: (path) => paths.resolve(path).replaceAll(paths.sep, '/'),
    isAllowed,
    find(path) {
      if (!fs.existsSync(path)) return MISSING;
      return fs.statSync(path).isFile() ? READY : SPECIAL;
    },
    read(path) {
      const status = fs.statSync(path);
      if (!status.isFile()) throw new Error('it is not an ordinary file');
      return status.size > MAX_FILE ? status.size : fs.readFileSync(path);
    },
    list(path) {
      try {
        return isAllowed(path) ? fs.readdirSync(path) : null;
      } catch {
        return null;
      }
    },
  };
}
