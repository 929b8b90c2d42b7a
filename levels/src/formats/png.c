// A picture as walls, in its own pixels.
#include "formats/formats.h"

#include <stb_image.h>

// A picture no larger than this is a grid, a pixel a cell, and its steps are meant.
enum { LARGEST_GRID_SIDE = 128 };

bool sl_is_png(sl_bytes bytes) { return bytes.size >= 4 && memcmp(bytes.start, "\x89PNG", 4) == 0; }

static uint32_t big_endian(const char *at) {
  const uint8_t *bytes = (const uint8_t *)at;
  return (uint32_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

// Returns the size of the packed pixels, which may be in many chunks. Copies them unless `to` is
// NULL.
static size_t join_data(sl_bytes bytes, char *to) {
  enum { SIGNATURE = 8, NAME = 4, CONTENT = 8, FRAME = 12 };
  size_t joined = 0;
  for (size_t at = SIGNATURE, size = 0; at + FRAME <= bytes.size; at += FRAME + size) {
    size = SL_LESSER(big_endian(bytes.start + at), bytes.size - at - FRAME);
    if (memcmp(bytes.start + at + NAME, "IDAT", 4) != 0) continue;
    if (to) memcpy(to + joined, bytes.start + at + CONTENT, size);
    joined += size;
  }
  return joined;
}

// Room for the unpacked rows, interlaced or not, and for the padding that some programs add.
static size_t room_for_rows(sl_bytes bytes, const sl_image *image) {
  enum { DEPTH = 24, COLOR_TYPE = 25, PADDING = 1 << 16 };
  static const uint8_t channels[8] = {1, 1, 3, 1, 2, 1, 4, 1};
  size_t pixel = (size_t)channels[bytes.start[COLOR_TYPE] & 7] * (bytes.start[DEPTH] == 16 ? 2 : 1);
  return ((size_t)image->width * pixel + 2) * image->height + PADDING;
}

// The decoder unpacks all the data, whatever the picture's size, and that can be a thousand times
// the file's. So data that could take much memory is first tried in the room that the pixels need.
static bool check_data_size(sl_load *load, sl_bytes bytes, const sl_image *image) {
  enum { LARGEST_TRUSTED = 1 << 18 };
  size_t size = join_data(bytes, NULL), room = room_for_rows(bytes, image);
  if (size <= LARGEST_TRUSTED) return true;
  char *data = sl_allocate_block(load, size + room, 1);
  if (!data) return false;
  join_data(bytes, data);
  bool fits = stbi_zlib_decode_buffer(data + size, (int)room, data, (int)size) >= 0;
  sl_free_block(load, data);
  return fits ||
         SL_MALFORMED(load, "the PNG is broken or cut off, or holds more than its %u x %u pixels",
                      image->width, image->height);
}

// The size is read first, so that a picture past the limit is never unpacked. The caller frees the
// pixels.
static bool decode(sl_load *load, sl_bytes bytes, sl_image *image) {
  enum { HEADER_NAME = 12, WIDTH = 16, HEIGHT = 20, HEADER_END = 33 };
  if (bytes.size < HEADER_END || memcmp(bytes.start + HEADER_NAME, "IHDR", 4) != 0)
    return SL_MALFORMED(load, "the PNG is broken or cut off: it has no header");
  *image = (sl_image){NULL, big_endian(bytes.start + WIDTH), big_endian(bytes.start + HEIGHT), 0};
  uint64_t count = (uint64_t)image->width * image->height;
  if (count == 0) return SL_MALFORMED(load, "the PNG is broken: it has no pixels");
  if (count > SL_LEVEL_MAX_CELLS)
    return sl_fail(load, SL_LEVEL_LIMIT, "too large: %u x %u pixels; the limit is %u", image->width,
                   image->height, SL_LEVEL_MAX_CELLS);
  if (!check_data_size(load, bytes, image)) return false;
  int width = 0;
  int height = 0;
  image->pixels = stbi_load_from_memory((const stbi_uc *)bytes.start, (int)bytes.size, &width,
                                        &height, NULL, 4);
  if (image->pixels) return true;
  const char *cause = stbi_failure_reason();
  return SL_MALFORMED(load, "the PNG is broken or cut off: %s",
                      cause && *cause ? cause : "it ends early");
}

// Walls are what is drawn on a clear ground, unless that is a plan of dark lines on a white floor.
static sl_trace_channel suited_channel(const sl_image *image) {
  size_t count = (size_t)image->width * image->height, clear = 0, white = 0, black = 0;
  const uint8_t *pixel = image->pixels;
  for (size_t i = 0; i < count; i++, pixel += 4) {
    int sum = pixel[0] + pixel[1] + pixel[2];
    if (pixel[3] < 128) clear++;
    else if (sum > 3 * 208) white++;
    else if (sum < 3 * 80) black++;
  }
  bool is_plan = white > (count - clear) / 2 && black > (count - clear) / 100;
  return clear > count / 100 && !is_plan ? SL_TRACE_ALPHA : SL_TRACE_DARKNESS;
}

bool sl_read_png(sl_load *load, sl_bytes bytes) {
  static const char *const channels[] = {"opaque", "dark", "light"};
  const sl_level_options *options = &load->options;
  load->level->format = "PNG";
  sl_image image = {0};
  if (!decode(load, bytes, &image)) return false;
  SL_ASSERT(image.pixels);
  sl_trace_options trace = sl_trace_defaults();
  trace.channel = options->trace_channel ? *options->trace_channel : suited_channel(&image);
  if (SL_GREATER(image.width, image.height) <= LARGEST_GRID_SIDE) trace.tolerance = 0;
  if (options->trace_tolerance) trace.tolerance = *options->trace_tolerance;
  load->level->place.size = (sl_vec2){image.width, image.height};

  sl_traits none = sl_read_traits(load, "", "", NULL);
  sl_add_layer(load, &none, "grid");
  sl_label label = sl_label_of(&none, &none);
  sl_polygon_adder adder = {load, &label};
  sl_status status = sl_trace_image(&image, &trace, NULL, sl_add_traced_polygon, &adder);
  stbi_image_free(image.pixels);
  if (status == SL_ERROR_MEMORY) return sl_fail_memory(load);
  if (status != SL_OK)
    return sl_fail(load, SL_LEVEL_CHOICE, "--tolerance must be 0 or more, and --trace a channel");
  sl_count_items(load, 0, load->obstacles.count, true);
  load->level->rule =
      sl_keep_format(load, "%s pixels, traced to within %s", channels[trace.channel],
                     sl_spell_number(trace.tolerance).text);
  return sl_sound(load);
}
