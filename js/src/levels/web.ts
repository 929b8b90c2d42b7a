// Files by URL. A level may refer only to files of its own origin, and never to the disk.
import { LevelError, causeOf } from './errors.js';
import { MAX_FILE, MISSING, PENDING, READY, encodePath, isWithin, joined } from './files.js';
import type { Contents, Files } from './files.js';
import { refuse, type LevelOptions } from './options.js';

const FETCHES_AT_ONCE = 8;
/** `SL_LEVEL_MAX_MEMORY`. */
const MAX_TOTAL = 1 << 30;

/** Its bytes, or why it is not there. */
type Fetched = Contents | string;

function locate(place: string | URL): string {
  const page = globalThis.document?.baseURI ?? globalThis.location?.href;
  try {
    return new URL(place, page).href;
  } catch {
    return refuse(`${place} is not a URL`);
  }
}

/** Stops reading once the file is past the limit. */
async function readBody(response: Response): Promise<Contents> {
  const reader = response.body?.getReader();
  const parts: Uint8Array[] = [];
  let size = 0;
  const declared = Number(response.headers.get('content-length'));
  while (reader && Math.max(size, declared) <= MAX_FILE) {
    const { done, value } = await reader.read();
    if (done) break;
    parts.push(value);
    size += value.length;
  }
  if (Math.max(size, declared) > MAX_FILE) {
    await reader?.cancel();
    return Math.max(size, declared);
  }
  return joined(parts);
}

async function get(url: string, options: LevelOptions): Promise<Fetched> {
  try {
    const response = await (options.fetch ?? fetch)(url);
    if (!response.ok) {
      await response.body?.cancel();
      const answer = `the server answered ${response.status}`;
      // Object stores answer 403 for what is not there.
      if ([403, 404, 410].includes(response.status)) return answer;
      throw new Error(answer);
    }
    const body = await readBody(response);
    // Development servers answer with the game's page for whatever they do not have.
    const start = typeof body === 'number' ? '' : new TextDecoder().decode(body.subarray(0, 99));
    return /^\s*<(!doctype )?html/i.test(start) ? 'the server sent a web page in its place' : body;
  } catch (error) {
    throw new LevelError('io', `${url}: cannot fetch it: ${causeOf(error)}`);
  }
}

function originOf(url: string): string | null {
  return /^[a-z][\w+.-]*:\/\/[^/]*\//i.exec(url)?.[0] ?? null;
}

/** `first` is the level's own URL. */
export function webFiles(first: string | URL, options: LevelOptions): Files {
  const given = [first, options.project ?? first].map(locate);
  const folder = options.folder === undefined ? null : locate(options.folder);
  const fetched = new Map<string, Fetched>();
  const pending = new Set<string>();
  let total = 0;

  function find(url: string): number {
    if (fetched.has(url)) return typeof fetched.get(url) === 'string' ? MISSING : READY;
    const origin = originOf(url);
    if (!given.some((it) => it === url || (origin && originOf(it) === origin))) return MISSING;
    pending.add(url);
    return PENDING;
  }

  async function fetchEach(urls: Iterable<string>): Promise<void> {
    for (const url of urls) {
      if (total > MAX_TOTAL) {
        throw new LevelError('limit', `${given[0]}: too large: its files are over 1024 MB in all`);
      }
      const file = await get(url, options);
      fetched.set(url, file);
      if (typeof file !== 'string') total += typeof file === 'number' ? MAX_FILE : file.length;
    }
  }

  return {
    locate,
    resolve: (file, path) => (originOf(file) ? new URL(encodePath(path), file).href : path),
    canonical: (url) => url,
    isAllowed: (url) => folder === null || isWithin(url, folder),
    find,
    read(url) {
      const file = fetched.get(url) ?? 'it has not been fetched';
      if (typeof file === 'string') throw new Error(file);
      return file;
    },
    list: () => null,
    isWaiting: () => pending.size > 0,
    async catchUp() {
      const urls = [...pending].values();
      pending.clear();
      await Promise.all(Array.from({ length: FETCHES_AT_ONCE }, () => fetchEach(urls)));
    },
  };
}
