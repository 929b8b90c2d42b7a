// The host's decoders: GLib for base64, zlib and zstd.
#include "host.h"

#include <glib.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

static size_t unpack_zlib(const uint8_t *bytes, size_t size, void *to, size_t room,
                          sl_syntax_error *error) {
  enum { ZLIB_OR_GZIP = MAX_WBITS + 32 };
  z_stream stream = {
      .next_in = bytes, .avail_in = (uInt)size, .next_out = to, .avail_out = (uInt)room};
  int status = inflateInit2(&stream, ZLIB_OR_GZIP);
  if (status == Z_OK) status = inflate(&stream, Z_FINISH);
  bool overflows = status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0;
  if (status != Z_STREAM_END && !overflows)
    g_strlcpy(error->cause, stream.msg ? stream.msg : "it ends early", sizeof error->cause);
  inflateEnd(&stream);
  return overflows ? SIZE_MAX : room - stream.avail_out;
}

static size_t unpack_zstd(const uint8_t *bytes, size_t size, void *to, size_t room,
                          sl_syntax_error *error) {
  size_t result = ZSTD_decompress(to, room, bytes, size);
  if (!ZSTD_isError(result)) return result;
  if (ZSTD_getErrorCode(result) != ZSTD_error_dstSize_tooSmall)
    g_strlcpy(error->cause, ZSTD_getErrorName(result), sizeof error->cause);
  return SIZE_MAX;
}

size_t sl_host_unpack(const char *base64, sl_compression compression, void *to, size_t room,
                      sl_syntax_error *error) {
  size_t size = 0;
  g_autofree uint8_t *bytes = g_base64_decode(base64, &size);
  if (compression == SL_ZLIB_OR_GZIP) return unpack_zlib(bytes, size, to, room, error);
  if (compression == SL_ZSTD) return unpack_zstd(bytes, size, to, room, error);
  if (size > room) return SIZE_MAX;
  if (size) memcpy(to, bytes, size);
  return size;
}
