// A tile layer's cells, in any encoding and compression. Data is unpacked straight into cells of
// the declared size, so no stream can take more memory than that.
#include "tiled/tiled.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

// These return how many bytes the data holds; SIZE_MAX if that is more than `room`.

static size_t unpack_zlib(sl_load *load, const uint8_t *bytes, size_t size, void *to, size_t room) {
  enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
  z_stream stream = {
      .next_in = bytes, .avail_in = (uInt)size, .next_out = to, .avail_out = (uInt)room};
  int status = inflateInit2(&stream, ZLIB_OR_GZIP);
  if (status == Z_OK) status = inflate(&stream, Z_FINISH);
  bool overflows = status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0;
  if (status != Z_STREAM_END && !overflows)
    SL_MALFORMED(load, "the compressed data is broken: %s",
                 stream.msg ? stream.msg : "it is cut off");
  inflateEnd(&stream);
  return overflows ? SIZE_MAX : room - stream.avail_out;
}

static size_t unpack_zstd(sl_load *load, const uint8_t *bytes, size_t size, void *to, size_t room) {
  size_t result = ZSTD_decompress(to, room, bytes, size);
  if (!ZSTD_isError(result)) return result;
  if (ZSTD_getErrorCode(result) != ZSTD_error_dstSize_tooSmall)
    SL_MALFORMED(load, "the compressed data is broken or cut off: %s", ZSTD_getErrorName(result));
  return SIZE_MAX;
}

static size_t unpack(sl_load *load, const json_t *layer, const uint8_t *bytes, size_t size,
                     void *to, size_t room) {
  const char *compression = sl_text_member(layer, "compression");
  if (sl_is_key(compression, "zlib") || sl_is_key(compression, "gzip"))
    return unpack_zlib(load, bytes, size, to, room);
  if (sl_is_key(compression, "zstd")) return unpack_zstd(load, bytes, size, to, room);
  if (*compression)
    SL_MALFORMED(load, "the compression \"%.40s\" is not gzip, zlib or zstd", compression);
  if (size) memcpy(to, bytes, MIN(size, room));
  return size;
}

static bool read_base64(sl_load *load, const json_t *layer, const char *text, sl_chunk *chunk) {
  const char *bad = text + strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                        "0123456789+/= \t\r\n");
  if (*bad) return SL_MALFORMED(load, "the data is not base64: it holds \"%.8s\"", bad);
  size_t size = 0;
  uint8_t *bytes = g_base64_decode(text, &size);
  size_t room = sl_cell_count(chunk) * sizeof *chunk->cells;
  size_t found = unpack(load, layer, bytes, size, chunk->cells, room);
  g_free(bytes);
  if (found != room)
    return sl_fail_cell_count(load, chunk, found > room ? SIZE_MAX : found / sizeof *chunk->cells);
  for (size_t i = 0; i < sl_cell_count(chunk); i++)
    chunk->cells[i] = GUINT32_FROM_LE(chunk->cells[i]);
  return sl_sound(load);
}

// `json` is a chunk of `layer`, or the layer itself.
static bool read_chunk(sl_load *load, const json_t *layer, const json_t *json, sl_chunk *chunk) {
  chunk->column = sl_whole_member(load, json, "x", 0, INT32_MIN, INT32_MAX);
  chunk->row = sl_whole_member(load, json, "y", 0, INT32_MIN, INT32_MAX);
  int64_t columns = sl_whole_member(load, json, "width", chunk->columns, 0, INT32_MAX);
  int64_t rows = sl_whole_member(load, json, "height", chunk->rows, 0, INT32_MAX);
  if (!sl_sound(load) || !sl_reserve_cells(load, chunk, (uint64_t)columns, (uint64_t)rows))
    return false;
  const char *text = json_string_value(sl_member(json, "data"));
  if (!text) return SL_MALFORMED(load, "its \"data\" is missing, or is not a list of tile numbers");
  const char *encoding = sl_text_member(layer, "encoding");
  if (sl_is_key(encoding, "base64")) return read_base64(load, layer, text, chunk);
  if (*encoding && !sl_is_key(encoding, "csv"))
    return SL_MALFORMED(load, "the encoding \"%.40s\" is not csv or base64", encoding);
  return sl_parse_cells(load, text, chunk);
}

bool sl_tiled_read_cells(tiled_map *map, const json_t *json, sl_cell_layer *cells) {
  sl_load *load = map->load;
  const json_t *chunks = sl_array_member(load, json, "chunks");
  if (!chunks && map->is_infinite && !*sl_skip_space(sl_text_member(json, "data")))
    return sl_sound(load);
  size_t count = chunks ? json_array_size(chunks) : 1;
  cells->chunks = sl_scratch(load, count, sizeof *cells->chunks);
  if (!cells->chunks) return false;
  if (!chunks)
    *cells->chunks = (sl_chunk){.columns = map->columns, .rows = (uint32_t)map->grid.rows};
  for (size_t i = 0; i < count; i++) {
    if (!read_chunk(load, json, chunks ? json_array_get(chunks, i) : json, &cells->chunks[i]))
      return false;
  }
  cells->chunk_count = count;
  return sl_index_cells(load, cells);
}
