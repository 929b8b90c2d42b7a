// JSON and XML, parsed here and handed to the readers part by part.
import { SaxesParser } from 'saxes';
import { causeOf } from './errors.js';
import type { Address, Memory } from './memory.js';

/** The values of `sl_node_type`. */
const [NULL, FALSE, TRUE, ITEMS, MEMBERS] = [0, 1, 2, 5, 6];

function byteOffset(text: string, index: number): number {
  return new TextEncoder().encode(text.slice(0, index)).length;
}

/** The readers have refused deep nesting already. */
function push(memory: Memory, builder: Address, value: unknown): number {
  const { wasm } = memory;
  if (typeof value === 'number') {
    if (Number.isFinite(value)) return wasm.push_number(builder, value);
    memory.setError('a number is too large');
    return 0;
  }
  if (typeof value === 'string') return wasm.push_string(builder, memory.pass(value));
  if (value === null) return wasm.push_word(builder, NULL);
  if (typeof value === 'boolean') return wasm.push_word(builder, value ? TRUE : FALSE);
  if (Array.isArray(value)) {
    for (const item of value) if (!push(memory, builder, item)) return 0;
    return wasm.push_parent(builder, ITEMS, value.length);
  }
  const keys = Object.keys(value as object);
  for (const key of keys) {
    if (!push(memory, builder, (value as Record<string, unknown>)[key])) return 0;
    if (!wasm.name_last(builder, memory.pass(key))) return 0;
  }
  return wasm.push_parent(builder, MEMBERS, keys.length);
}

/** Where JSON.parse stopped. V8 gives either a position, or the ten characters on each side. */
function indexOfError(text: string, cause: string): number | undefined {
  const [, cutBefore, excerpt, cutAfter] = /, (\.{3})?"(.*)"(\.{3})? is not/s.exec(cause) ?? [];
  if (cutBefore) return text.indexOf(excerpt) + 10;
  if (cutAfter) return excerpt.length - 10;
  if (/\bend of/.test(cause)) return text.length;
  const position = / at position (\d+)/.exec(cause)?.[1];
  return position === undefined ? undefined : Number(position);
}

export function parseJson(memory: Memory, builder: Address, text: string): boolean {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const cause = causeOf(error);
    const index = indexOfError(text, cause);
    const offset = index === undefined ? undefined : byteOffset(text, index);
    memory.setError(cause.replace(/( in JSON)? at position \d+.*/, ''), offset);
    return false;
  }
  return push(memory, builder, value) !== 0;
}

/** Ends a parse. The readers know why. */
class Stop extends Error {}

function goOnIf(going: number): void {
  if (!going) throw new Stop();
}

export function parseXml(memory: Memory, reader: Address, text: string): boolean {
  const { wasm } = memory;
  const parser = new SaxesParser();
  let isClosing = false;
  const addText = (it: string): void => goOnIf(wasm.xml_text(reader, memory.pass(it)));
  parser.on('opentagstart', ({ name }) => {
    memory.pass(name);
    goOnIf(wasm.xml_open(reader));
  });
  parser.on('attribute', ({ name, value }) => {
    memory.pass(`${name}\0${value}`);
    goOnIf(wasm.xml_attribute(reader));
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => goOnIf(wasm.xml_close(reader)));
  parser.on('doctype', (it) => it.includes('[') && goOnIf(wasm.xml_declarations(reader)));
  parser.on('error', ({ message }) => {
    const index = isClosing ? text.length : parser.position - 1;
    // The parser takes all that follows a bare & as an entity's name, and fails far from it.
    const bare = isClosing || message.includes('entity') ? text.search(/&(?![#\w]+;)/) : -1;
    if (bare >= 0 && bare < index) memory.setError('an & must be &amp;', byteOffset(text, bare));
    else memory.setError(message.replace(/^\d+:\d+: |\.$/g, ''), byteOffset(text, index));
    throw new Stop();
  });
  try {
    parser.write(text);
    isClosing = true;
    parser.close();
    return true;
  } catch (error) {
    if (error instanceof Stop) return false;
    throw error;
  }
}
