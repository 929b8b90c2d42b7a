import { bundleFiles } from './bundle.js';
import { asChosen, chosenFiles, likeliestLevels } from './chosen.js';
import { LevelCopier } from './copy.js';
import { diskFiles, hasDisk } from './disk.js';
import { LevelError, withOptionNames, type LevelFault } from './errors.js';
import { blobContents, toBytes, type Contents, type Files } from './files.js';
import { withHost, type Host } from './host.js';
import type { Level } from './level.js';
import { CHANNELS, COORDINATES, checked, refuse, type LevelOptions } from './options.js';
import { webFiles } from './web.js';

/** A path or URL; or a file's bytes; or its JSON, parsed already; or the files that a user chose. */
export type LevelSource = string | URL | ArrayBuffer | ArrayBufferView | Blob | object;

/** In the order of `sl_level_fault`, after `SL_LEVEL_OK`. */
const FAULTS: readonly LevelFault[] = ['io', 'malformed', 'limit', 'choice', 'memory'];

async function contentsOf(source: object): Promise<Contents> {
  if (source instanceof Blob) return blobContents(source);
  if (ArrayBuffer.isView(source) || source instanceof ArrayBuffer) return toBytes(source);
  if ('then' in source || source instanceof Response) refuse('await the bytes, and pass those');
  return toBytes(JSON.stringify(source));
}

async function filesAt(place: string | URL | undefined, options: LevelOptions): Promise<Files> {
  if (place === undefined) return bundleFiles(options);
  if (options.files) refuse('files is for bytes that have no location');
  const isRemote = /^(https?|blob|data):/i.test(`${place}`);
  return hasDisk && !isRemote ? diskFiles(options) : webFiles(place, options);
}

/** One run of the readers. Null if they had to wait for a file, whatever else they found. */
function read(host: Host, path: string, options: LevelOptions): Level | LevelError | null {
  const { memory, files } = host;
  const [layers, properties] = [options.layers, options.properties].map((it) => [it ?? []].flat());
  const project = options.project === undefined ? '' : files.locate(options.project);
  const size = memory.pass(
    [path, options.level ?? '', project, ...layers, ...properties].join('\0'),
  );
  const flags = [options.allowEmpty, options.tilesAsPolygons, options.world].map((it) => +!!it);
  const level = memory.wasm.open_level(
    memory.buffer,
    size,
    ...[layers.length, properties.length, ...flags],
    COORDINATES.indexOf(options.coordinates),
    CHANNELS.indexOf(options.trace ?? ''),
    options.tolerance ?? NaN,
  );
  const [fault, message] = memory.record();
  let outcome = null;
  if (!level) outcome = new LevelError(FAULTS[fault - 1], withOptionNames(memory.text(message)));
  else if (!files.isWaiting?.()) outcome = new LevelCopier(memory, level).copy();
  memory.wasm.close_level(level);
  return files.isWaiting?.() ? null : outcome;
}

async function openAt(path: string, files: Files, options: LevelOptions): Promise<Level> {
  for (;;) {
    await files.catchUp?.();
    const outcome = withHost((host) => read(host, path, options), files);
    if (outcome instanceof LevelError) throw outcome;
    if (outcome) return outcome;
  }
}

/** The first of the likeliest levels that opens. If none does, the error has each one's cause. */
async function openAmong(chosen: File[], options: LevelOptions): Promise<Level> {
  if (options.files || options.location) refuse('chosen files take neither files nor location');
  const files = await chosenFiles(chosen, options);
  const errors: LevelError[] = [];
  for (const path of options.name ? [options.name] : likeliestLevels(chosen)) {
    try {
      return await openAt(path, files, options);
    } catch (error) {
      if (!(error instanceof LevelError)) throw error;
      errors.push(error);
    }
  }
  throw new LevelError(errors[0].fault, errors.map(({ message }) => message).join('\n'));
}

/**
 * Opens a level of any format, known by its content, with the files that it refers to. A string is
 * a path on Node, unless it starts with http: or the like, and in a browser it is a URL.
 * Rejects with a `LevelError` that names the file, the place and the cause.
 */
export async function openLevel(source: LevelSource, options: LevelOptions = {}): Promise<Level> {
  options = checked(options ?? {});
  const chosen = asChosen(source);
  if (chosen) return openAmong(chosen, options);
  const isPlace = typeof source === 'string' || source instanceof URL;
  if (!isPlace && (typeof source !== 'object' || !source)) refuse(`${source} is no path or file`);
  if (typeof source === 'string' && /[\0\n]|^\s*[{<]/.test(source)) {
    refuse('a string is a path or URL; pass the text of a level through a TextEncoder');
  }
  const place = isPlace ? source : options.location;
  const found = await filesAt(place, options);
  const path = found.locate(place ?? options.name ?? (source as File).name ?? 'level');
  const own = isPlace ? null : await contentsOf(source);
  const files = { ...found, read: (it: string) => (it === path && own) || found.read(it) };
  if (isPlace) files.find(path);
  return openAt(path, files, options);
}
