// Making and reading a fog.
#include "fog/fog.h"

#include "mask/painter.h"

#include <string.h>

sl_status sl_fog_create(const sl_allocator *allocator, const sl_mask *layout, sl_fog **fog) {
  sl_fog made = {.allocator = sl_allocator_or_default(allocator), .layout = *layout};
  made.layout.pixels = NULL;
  made.layout.stride = 0;
  sl_status status = sl_mask_resolve(&made.layout, 1);
  if (status != SL_OK) return status;
  if (layout->width == 0 || layout->height == 0) return SL_ERROR_EMPTY;
  made.columns = layout->width * SL_FOG_ACROSS;
  made.rows = layout->height * SL_FOG_DOWN;
  made.row_words = (made.columns + 63) / 64;
  made.block_count = made.row_words * ((layout->height + SL_FOG_BLOCK - 1) / SL_FOG_BLOCK);

  sl_fog *result = sl_allocate(&made.allocator, 1, sizeof *result);
  if (!result) return SL_ERROR_MEMORY;
  *result = made;
  result->samples = sl_allocate(&made.allocator, sl_fog_words(&made), sizeof *made.samples);
  result->versions = sl_allocate(&made.allocator, made.block_count, sizeof *made.versions);
  if (!result->samples || !result->versions) {
    sl_fog_destroy(result);
    return SL_ERROR_MEMORY;
  }
  memset(result->samples, 0, sl_fog_words(&made) * sizeof *made.samples);
  memset(result->versions, 0, made.block_count * sizeof *made.versions);
  *fog = result;
  return SL_OK;
}

void sl_fog_destroy(sl_fog *fog) {
  if (!fog) return;
  sl_allocator allocator = fog->allocator;
  sl_release(&allocator, fog->samples, sl_fog_words(fog), sizeof *fog->samples);
  sl_release(&allocator, fog->versions, fog->block_count, sizeof *fog->versions);
  SL_FREE_ARRAY(&allocator, fog->flags);
  sl_release(&allocator, fog, 1, sizeof *fog);
}

void sl_fog_touch_all(sl_fog *fog) {
  fog->version++;
  for (size_t i = 0; i < fog->block_count; i++) fog->versions[i] = fog->version;
}

void sl_fog_clear(sl_fog *fog) {
  memset(fog->samples, 0, sl_fog_words(fog) * sizeof *fog->samples);
  sl_fog_touch_all(fog);
}

// How many of the pixel's samples are explored.
static uint32_t explored_samples(const sl_fog *fog, uint32_t column, uint32_t row) {
  const uint64_t bits_in_nibble = 0x4332322132212110;
  const uint64_t *word =
      fog->samples + (size_t)row * SL_FOG_DOWN * fog->row_words + column / SL_FOG_BLOCK;
  uint32_t shift = column % SL_FOG_BLOCK * SL_FOG_ACROSS;
  return (uint32_t)(bits_in_nibble >> 4 * (word[0] >> shift & 15) & 15) +
         (uint32_t)(bits_in_nibble >> 4 * (word[fog->row_words] >> shift & 15) & 15);
}

bool sl_fog_is_explored(const sl_fog *fog, sl_vec2 point) {
  sl_vec2 at = sl_place_in_mask(&fog->layout, point);
  return at.x >= 0 && at.x < fog->layout.width && at.y >= 0 && at.y < fog->layout.height &&
         2 * explored_samples(fog, (uint32_t)at.x, (uint32_t)at.y) >= SL_FOG_SAMPLES;
}

// Blending neighbouring pixels gives at most 9/16 on a straight edge of what is explored.
#define FOG_RAMP_START 0.6F

// The two pixels that a place lies between, along one axis, and how far it is towards the second.
typedef struct pixel_pair {
  uint32_t first, second;
  float along;
} pixel_pair;

static pixel_pair pixels_around(double place, uint32_t side) {
  double at = sl_clamp(place - 0.5, 0, side - 1);
  uint32_t first = (uint32_t)at;
  return (pixel_pair){first, first + (first + 1 < side), (float)(at - first)};
}

static float explored_between_rows(const sl_fog *fog, uint32_t column, pixel_pair rows) {
  float upper = (float)explored_samples(fog, column, rows.first);
  return upper + ((float)explored_samples(fog, column, rows.second) - upper) * rows.along;
}

// `start` and `step` place the row's pixels in the fog's columns.
static void paint_fog_row(const sl_fog *fog, pixel_pair rows, double start, double step,
                          uint8_t *pixels, uint32_t count) {
  uint32_t known = UINT32_MAX;
  float left = 0, right = 0;
  for (uint32_t x = 0; x < count; x++) {
    double place = start + step * x;
    pixel_pair columns = pixels_around(place, fog->layout.width);
    if (columns.first != known) {
      known = columns.first;
      left = explored_between_rows(fog, columns.first, rows) / SL_FOG_SAMPLES;
      right = explored_between_rows(fog, columns.second, rows) / SL_FOG_SAMPLES;
    }
    float level = (left + (right - left) * columns.along - FOG_RAMP_START) / (1 - FOG_RAMP_START);
    bool inside = place >= 0 && place <= fog->layout.width;
    pixels[x] = inside ? sl_share_as_byte(sl_float_clamp(level, 0, 1)) : 0;
  }
}

sl_status sl_paint_fog(const sl_fog *fog, const sl_mask *mask) {
  sl_mask target = *mask;
  sl_status status = sl_mask_resolve(&target, 1);
  if (status != SL_OK || target.width == 0) return status;
  sl_vec2 start = sl_place_in_mask(&fog->layout, sl_step(target.origin, target.pixel_size, 0.5));
  sl_vec2 step = {target.pixel_size.x / fog->layout.pixel_size.x,
                  target.pixel_size.y / fog->layout.pixel_size.y};
  for (uint32_t y = 0; y < target.height; y++) {
    uint8_t *pixels = target.pixels + (ptrdiff_t)y * target.stride;
    double place = start.y + step.y * y;
    if (place < 0 || place > fog->layout.height) memset(pixels, 0, target.width);
    else
      paint_fog_row(fog, pixels_around(place, fog->layout.height), start.x, step.x, pixels,
                    target.width);
  }
  return SL_OK;
}

// How many of `count` pixels from `first` on lie before `side`.
static uint32_t pixels_within(uint32_t first, uint32_t count, uint32_t side) {
  if (first >= side) return 0;
  return count < side - first ? count : side - first;
}

void sl_fog_read(const sl_fog *fog, sl_pixel_box box, uint8_t *pixels) {
  uint32_t width = pixels_within(box.column, box.width, fog->layout.width);
  uint32_t height = pixels_within(box.row, box.height, fog->layout.height);
  if (width < box.width || height < box.height) memset(pixels, 0, (size_t)box.width * box.height);
  for (uint32_t y = 0; y < height; y++, pixels += box.width)
    for (uint32_t x = 0; x < width; x++)
      pixels[x] = (uint8_t)((255 * explored_samples(fog, box.column + x, box.row + y) + 4) /
                            SL_FOG_SAMPLES);
}

uint64_t sl_fog_version(const sl_fog *fog, sl_pixel_box box) {
  uint32_t width = pixels_within(box.column, box.width, fog->layout.width);
  uint32_t height = pixels_within(box.row, box.height, fog->layout.height);
  uint64_t latest = 0;
  if (width == 0 || height == 0) return 0;
  for (uint32_t y = box.row / SL_FOG_BLOCK; y <= (box.row + height - 1) / SL_FOG_BLOCK; y++) {
    const uint64_t *versions = fog->versions + y * fog->row_words;
    for (uint32_t x = box.column / SL_FOG_BLOCK; x <= (box.column + width - 1) / SL_FOG_BLOCK; x++)
      latest = versions[x] > latest ? versions[x] : latest;
  }
  return latest;
}
