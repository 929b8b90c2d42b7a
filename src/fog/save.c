// A fog's saved form. Users keep these, so every version must always be read.
//
// Version 1 is a byte a pixel, in row order, with no header. It is known by its size.
//
// Version 2 is "SLF", the byte 2, and then numbers in Elias's gamma code, highest bit first: the
// width and height in pixels, and then each row of samples. A row is given by the columns at which
// it changes between unexplored and explored, as a fax is (ITU-T T.6):
//   ROW_SAME     as the row above;
//   ROW_SHIFTED  as many changes as the row above, and how far each has moved: 0, -1, 1, -2, ...;
//   ROW_FRESH    the number of changes, and the distance to each from the one before, or from 0.
// Zero bits fill the last byte. One zero byte follows if the size would be that of version 1.
#include "fog/fog.h"

#include <string.h>

enum { ROW_SAME, ROW_SHIFTED, ROW_FRESH };
static const uint8_t fog_signature[4] = {'S', 'L', 'F', 2};

static size_t size_of_version_1(const sl_fog *fog) {
  return (size_t)fog->layout.width * fog->layout.height;
}

// Walks along the changes in a row of samples. An explored run that reaches the end of the row has
// its last change there.
typedef struct row_walk {
  const uint64_t *words; // NULL for the row above the first.
  uint32_t columns, column;
  bool explored;
} row_walk;

static row_walk walk_fog_row(const sl_fog *fog, const uint64_t *samples, int64_t row) {
  return (row_walk){row < 0 ? NULL : samples + (size_t)row * fog->row_words, fog->columns, 0,
                    false};
}

static bool next_fog_change(row_walk *walk) {
  if (!walk->words) return false;
  uint32_t at = walk->column;
  for (; at < walk->columns; at += 64 - at % 64) {
    uint64_t word = walk->words[at / 64];
    uint64_t differing = (walk->explored ? ~word : word) & sl_bits_from(at);
    if (!differing) continue;
    at += sl_lowest_bit_of_word(differing) - at % 64;
    break;
  }
  if (at >= walk->columns && !walk->explored) return false;
  walk->column = at < walk->columns ? at : walk->columns;
  walk->explored = !walk->explored;
  return true;
}

static uint32_t count_fog_changes(row_walk walk) {
  uint32_t count = 0;
  while (next_fog_change(&walk)) count++;
  return count;
}

// ---- Writing ----

typedef struct bit_writer {
  uint8_t *bytes;
  size_t capacity;
  uint64_t bits;
} bit_writer;

static void put_fog_bits(bit_writer *writer, uint32_t value, int count) {
  for (; count-- > 0; writer->bits++) {
    uint64_t at = writer->bits / 8;
    if (at >= writer->capacity) continue;
    if (writer->bits % 8 == 0) writer->bytes[at] = 0;
    writer->bytes[at] |= (uint8_t)((value >> count & 1) << (7 - writer->bits % 8));
  }
}

// The number plus 1 in binary, after one zero for each of its digits but the first.
static void put_gamma(bit_writer *writer, uint32_t number) {
  int zeros = 0;
  while ((number + 1) >> (zeros + 1)) zeros++;
  put_fog_bits(writer, 0, zeros);
  put_fog_bits(writer, number + 1, zeros + 1);
}

static void put_fog_row(bit_writer *writer, const sl_fog *fog, uint32_t row) {
  row_walk own = walk_fog_row(fog, fog->samples, row);
  row_walk above = walk_fog_row(fog, fog->samples, (int64_t)row - 1);
  if (above.words && memcmp(own.words, above.words, fog->row_words * sizeof *own.words) == 0) {
    put_gamma(writer, ROW_SAME);
    return;
  }
  uint32_t count = count_fog_changes(own);
  bool shifted = count == count_fog_changes(above);
  put_gamma(writer, shifted ? ROW_SHIFTED : ROW_FRESH);
  if (!shifted) put_gamma(writer, count);
  for (uint32_t before = 0; next_fog_change(&own); before = own.column) {
    if (!shifted || !next_fog_change(&above)) put_gamma(writer, own.column - before);
    else if (own.column >= above.column) put_gamma(writer, 2 * (own.column - above.column));
    else put_gamma(writer, 2 * (above.column - own.column) - 1);
  }
}

size_t sl_fog_save(const sl_fog *fog, uint8_t *bytes, size_t capacity) {
  bit_writer writer = {.capacity = capacity};
  writer.bytes = bytes;
  for (size_t i = 0; i < sizeof fog_signature; i++) put_fog_bits(&writer, fog_signature[i], 8);
  put_gamma(&writer, fog->layout.width);
  put_gamma(&writer, fog->layout.height);
  for (uint32_t row = 0; row < fog->rows; row++) put_fog_row(&writer, fog, row);
  if ((writer.bits + 7) / 8 == size_of_version_1(fog)) put_fog_bits(&writer, 0, 8);
  return (size_t)((writer.bits + 7) / 8);
}

// ---- Reading ----

typedef struct bit_reader {
  const uint8_t *bytes;
  uint64_t bits, end;
  bool failed;
} bit_reader;

static uint32_t take_fog_bit(bit_reader *reader) {
  reader->failed |= reader->bits >= reader->end;
  if (reader->failed) return 1;
  uint64_t at = reader->bits++;
  return reader->bytes[at / 8] >> (7 - at % 8) & 1;
}

static uint32_t take_gamma(bit_reader *reader) {
  int zeros = 0;
  // No number in a save has more digits than twice SL_MAX_SIDE * SL_FOG_ACROSS has.
  while (!take_fog_bit(reader)) reader->failed |= ++zeros > 19;
  uint32_t value = 1;
  while (zeros-- > 0) value = 2 * value + take_fog_bit(reader);
  return value - 1;
}

static void take_fog_row(bit_reader *reader, const sl_fog *fog, uint64_t *samples, uint32_t row) {
  row_walk above = walk_fog_row(fog, samples, (int64_t)row - 1);
  uint32_t kind = take_gamma(reader);
  uint32_t count = kind == ROW_FRESH ? take_gamma(reader) : count_fog_changes(above);
  reader->failed |= kind > ROW_FRESH || count % 2 != 0;
  int64_t before = 0;
  for (uint32_t i = 0; i < count && !reader->failed; i++) {
    int64_t number = kind == ROW_SAME ? 0 : take_gamma(reader), column = before + number;
    if (kind != ROW_FRESH && next_fog_change(&above))
      column = above.column + (number % 2 ? -(number + 1) / 2 : number / 2);
    reader->failed |= column < before + (i > 0) || column > fog->columns;
    if (i % 2 && !reader->failed)
      sl_set_bits(samples + (size_t)row * fog->row_words, (uint32_t)before, (uint32_t)column - 1);
    before = column;
  }
}

static bool read_version_2(const sl_fog *fog, const uint8_t *bytes, size_t size,
                           uint64_t *samples) {
  if (size < sizeof fog_signature || memcmp(bytes, fog_signature, sizeof fog_signature) != 0)
    return false;
  bit_reader reader = {bytes, 8 * sizeof fog_signature, 8 * (uint64_t)size, false};
  if (take_gamma(&reader) != fog->layout.width || take_gamma(&reader) != fog->layout.height)
    return false;
  for (uint32_t row = 0; row < fog->rows && !reader.failed; row++)
    take_fog_row(&reader, fog, samples, row);
  uint64_t used = (reader.bits + 7) / 8;
  return !reader.failed && size == used + (used == size_of_version_1(fog));
}

// A level becomes the nearest number of samples, on its own side of one half.
static void read_version_1(const sl_fog *fog, const uint8_t *levels, uint64_t *samples) {
  for (uint32_t y = 0; y < fog->layout.height; y++) {
    uint64_t *upper = samples + (size_t)y * SL_FOG_DOWN * fog->row_words;
    for (uint32_t x = 0; x < fog->layout.width; x++, levels++) {
      uint32_t count = (*levels * SL_FOG_SAMPLES + 127U) / 255;
      if (*levels < 128 && 2 * count >= SL_FOG_SAMPLES) count--;
      uint32_t shift = x % SL_FOG_BLOCK * SL_FOG_ACROSS;
      upper[x / SL_FOG_BLOCK] |= (((uint64_t)1 << (count + 1) / 2) - 1) << shift;
      upper[fog->row_words + x / SL_FOG_BLOCK] |= (((uint64_t)1 << count / 2) - 1) << shift;
    }
  }
}

sl_status sl_fog_restore(sl_fog *fog, const uint8_t *bytes, size_t size) {
  size_t words = sl_fog_words(fog);
  uint64_t *samples = sl_allocate(&fog->allocator, words, sizeof *samples);
  if (!samples) return SL_ERROR_MEMORY;
  memset(samples, 0, words * sizeof *samples);
  bool is_version_1 = size == size_of_version_1(fog);
  if (is_version_1) read_version_1(fog, bytes, samples);
  bool ok = is_version_1 || read_version_2(fog, bytes, size, samples);
  sl_release(&fog->allocator, ok ? fog->samples : samples, words, sizeof *samples);
  if (!ok) return SL_ERROR_ARGUMENT;
  fog->samples = samples;
  sl_fog_touch_all(fog);
  return SL_OK;
}
