// The exports of js/wasm/levels, and texts in and out of their memory.

export type Address = number;
/** A C `bool`. */
type Truth = number;

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  reserve_text(size: number): Address;
  record_address(): Address;
  set_error(offset: number): void;

  push_word(builder: Address, type: number): Truth;
  push_number(builder: Address, value: number): Truth;
  push_string(builder: Address, size: number): Truth;
  push_parent(builder: Address, type: number, count: number): Truth;
  name_last(builder: Address, size: number): Truth;
  xml_open(reader: Address): Truth;
  xml_attribute(reader: Address): Truth;
  xml_text(reader: Address, size: number): Truth;
  xml_close(reader: Address): Truth;
  xml_declarations(reader: Address): Truth;

  open_level(texts: Address, size: number, ...options: number[]): Address;
  close_level(level: Address): void;
  get_level(level: Address): void;
  get_object(level: Address, index: number): void;
  get_obstacle(level: Address, index: number): void;
  get_marker(level: Address, index: number): void;
  get_layer(level: Address, index: number): void;
  get_chunk(level: Address, layer: number, index: number): void;
  get_tile(level: Address, layer: number, index: number): void;
  get_listed_level(level: Address, index: number): void;
  get_warning(level: Address, index: number): Address;
  property_name(items: Address, index: number): Address;
  property_value(items: Address, index: number): Address;
  property_is_json(items: Address, index: number): Truth;
  project_point(backwards: Truth, longitude: number, latitude: number, x: number, y: number): void;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
/** Up to this length a loop beats the fixed cost of the encoder or decoder. */
const SHORT_TEXT = 32;

export class Memory {
  /** The buffer in which texts are handed over. */
  buffer: Address = 0;
  private capacity = 0;
  private view = new Uint8Array(0);

  constructor(readonly wasm: Exports) {}

  /** All memory. Good until the next call that may allocate. */
  get bytes(): Uint8Array<ArrayBuffer> {
    if (this.view.length === 0) this.view = new Uint8Array(this.wasm.memory.buffer);
    return this.view;
  }

  /** Where calls leave their results. Good until the next call that may allocate. */
  record(): Float64Array {
    return new Float64Array(this.bytes.buffer, this.wasm.record_address(), 64);
  }

  /** Reads UTF-8, up to its terminator unless it has a size. */
  text(address: Address, size = this.bytes.indexOf(0, address) - address): string {
    const { bytes } = this;
    let text = '';
    while (size <= SHORT_TEXT && text.length < size && bytes[address + text.length] < 0x80) {
      text += String.fromCharCode(bytes[address + text.length]);
    }
    return text.length === size ? text : decoder.decode(bytes.subarray(address, address + size));
  }

  /** Puts the text in the buffer with a terminator, and returns its size in bytes. */
  pass(text: string): number {
    // A text of n units takes up to 3n bytes, but nearly all take n.
    for (let room = text.length; ; room *= 3) {
      if (room >= this.capacity) this.reserve(room + 1024);
      const { bytes, buffer } = this;
      let size = 0;
      while (text.length <= SHORT_TEXT && size < text.length && text.charCodeAt(size) < 0x80) {
        bytes[buffer + size] = text.charCodeAt(size++);
      }
      if (size < text.length) {
        const done = encoder.encodeInto(text, bytes.subarray(buffer, buffer + this.capacity - 1));
        if (done.read < text.length) continue;
        size = done.written;
      }
      bytes[buffer + size] = 0;
      return size;
    }
  }

  /** Tells the readers why a parser or decoder has failed, and at which byte if that is known. */
  setError(cause: string, offset = -1): void {
    this.pass(cause);
    this.wasm.set_error(offset);
  }

  private reserve(capacity: number): void {
    this.buffer = this.wasm.reserve_text(capacity);
    if (this.buffer === 0) throw new RangeError('Out of memory');
    this.capacity = capacity;
  }
}
