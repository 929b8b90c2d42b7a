// Where a level's files come from. disk.ts, web.ts and bundle.ts each have one kind.

/** The values of `sl_file_state`. */
export const [READY, MISSING, FORBIDDEN, SPECIAL, PENDING] = [0, 1, 2, 3, 4];

/** `SL_LEVEL_MAX_FILE`. A file that is larger is not read: the readers refuse it by its size. */
export const MAX_FILE = 256 << 20;

/** A file's bytes, or just its size if it is too large. */
export type Contents = Uint8Array | number;

export interface Files {
  /** The name by which the readers know a path or URL that the user has given. */
  locate(place: string | URL): string;
  /** Where a path that stands in `file` leads. */
  resolve(file: string, path: string): string;
  canonical(path: string): string;
  isAllowed(path: string): boolean;
  find(path: string): number;
  /** Throws if it cannot be read. */
  read(path: string): Contents;
  /** Null if the folder cannot be listed. */
  list(folder: string): string[] | null;
  /** Whether any file has been found to be pending. */
  isWaiting?(): boolean;
  /** Gets those files. */
  catchUp?(): Promise<void>;
}

/** A path as part of a URL. It cannot name another host, whatever it holds. */
export function encodePath(path: string): string {
  return path.replace(/^\/+/, '/').split('/').map(encodeURIComponent).join('/');
}

export function isWithin(path: string, folder: string, separator = '/'): boolean {
  return (path + separator).startsWith(folder.endsWith(separator) ? folder : folder + separator);
}

export async function blobContents(blob: Blob): Promise<Contents> {
  return blob.size > MAX_FILE ? blob.size : toBytes(await blob.arrayBuffer());
}

export function toBytes(data: ArrayBufferView | ArrayBuffer | string): Uint8Array {
  if (typeof data === 'string') return new TextEncoder().encode(data);
  if (ArrayBuffer.isView(data))
    return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return new Uint8Array(data);
}

export function joined(parts: readonly Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  parts.reduce((at, part) => (bytes.set(part, at), at + part.length), 0);
  return bytes;
}
