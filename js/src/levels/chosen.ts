// Files from a browser's file chooser or a drop, which tell their names but seldom their folders.
import { bundleFiles } from './bundle.js';
import { READY, blobContents, type Contents, type Files } from './files.js';
import type { LevelOptions } from './options.js';

/** From the likeliest names for a level, to those of the files that a level refers to. */
const RANKS = [
  /\.(ldtk|world)$/i,
  /\.(tmx|tmj)$/i,
  /^(?!.*\.(tsx|tsj|tx|tj|tiled-project|ldtkl|png|jpe?g)$)/i,
  /\.ldtkl$/i,
  /^/,
];

const pathOf = (file: File): string => file.webkitRelativePath || file.name;
const nameIn = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** The files of a `FileList` or an array of them. Null for anything else. */
export function asChosen(source: unknown): File[] | null {
  const isList = Array.isArray(source) || (globalThis.FileList && source instanceof FileList);
  const list = isList ? Array.from(source as ArrayLike<unknown>) : [];
  const isFile = (it: unknown): it is File => it instanceof Blob && 'name' in it;
  return list.length > 0 && list.every(isFile) ? list : null;
}

/** The paths of those that may be the level. A map and a tileset in JSON look alike by name. */
export function likeliestLevels(chosen: File[]): string[] {
  const rankOf = ({ name }: File): number => RANKS.findIndex((pattern) => pattern.test(name));
  const best = Math.min(...chosen.map(rankOf));
  return chosen.filter((file) => rankOf(file) === best).map(pathOf);
}

/** A path that leads to none of them leads to the one with its last name. */
export async function chosenFiles(chosen: File[], { folder }: LevelOptions): Promise<Files> {
  const paths = chosen.map(pathOf);
  const bundle = bundleFiles({ folder, files: Object.fromEntries(paths.map((it) => [it, ''])) });
  const contents = await Promise.all(chosen.map(blobContents));
  const byPath = new Map(paths.map((path, i) => [bundle.canonical(path), contents[i]]));
  const byName = new Map(paths.map((path) => [nameIn(path), path]));
  return {
    ...bundle,
    resolve(file, path) {
      const exact = bundle.resolve(file, path);
      return bundle.find(exact) === READY ? exact : (byName.get(nameIn(exact)) ?? exact);
    },
    read: (path) => byPath.get(bundle.canonical(path)) as Contents,
  };
}
