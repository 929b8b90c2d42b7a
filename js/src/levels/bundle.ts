// Files that the caller holds in memory. Nothing else is ever read.
import { MISSING, READY, encodePath, isWithin, toBytes, type Files } from './files.js';
import type { LevelOptions } from './options.js';

function resolve(file: string, path: string): string {
  const base = new URL(encodePath(file), 'bundle://root/');
  return decodeURIComponent(new URL(encodePath(path), base).pathname);
}

const canonical = (path: string): string => resolve('', path.replaceAll('\\', '/'));

export function bundleFiles({ files = {}, folder = '/' }: LevelOptions): Files {
  const all = new Map(Object.entries(files).map(([path, data]) => [canonical(path), data]));
  const isAllowed = (path: string): boolean => isWithin(canonical(path), canonical(`${folder}`));
  return {
    locate: String,
    resolve: (file, path) => resolve(canonical(file), path),
    canonical,
    isAllowed,
    find: (path) => (all.has(canonical(path)) ? READY : MISSING),
    read: (path) => toBytes(all.get(canonical(path)) ?? ''),
    list(path) {
      const prefix = canonical(`${path}/`).replace(/\/+$/, '/');
      const inside = [...all.keys()].filter((it) => it.startsWith(prefix));
      return inside.map((it) => it.slice(prefix.length)).filter((it) => !it.includes('/'));
    },
  };
}
