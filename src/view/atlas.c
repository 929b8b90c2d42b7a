#include "view/atlas.h"

#include "mask/check.h"
#include "view/patterns.h"

// Makes room at the end of the atlas for a texture and its smaller copies.
static sl_status reserve_texels(sl_atlas *atlas, const sl_allocator *allocator, sl_texels *full) {
  size_t needed = atlas->texels.count + ((size_t)4 << (full->width_bits + full->height_bits));
  if (needed > 1U << 30) return SL_ERROR_LIMIT;
  if (!SL_RESERVE(allocator, atlas->texels, needed)) return SL_ERROR_MEMORY;
  full->start = (uint32_t)atlas->texels.count;
  atlas->texels.count = needed;
  return SL_OK;
}

// Averages each texel with the one `gap` after it. Halves round up and down by turns, so that the
// small copies keep their brightness.
static void halve_texels(uint32_t *texels, sl_texels from, sl_texels to, uint32_t gap) {
  const uint32_t *source = texels + from.start;
  uint32_t count = 1U << (to.width_bits + to.height_bits);
  bool round_up = (to.width_bits + to.height_bits) & 1;
  for (uint32_t i = 0; i < count; i++) {
    uint32_t first = i + (i & ~(gap - 1));
    uint32_t a = source[first];
    uint32_t b = source[first + gap];
    uint32_t half_difference = (a ^ b) >> 1 & 0x7f7f7f7f;
    texels[to.start + i] = round_up ? (a | b) - half_difference : (a & b) + half_difference;
  }
}

static sl_atlas_entry finish_texture(uint32_t *texels, sl_texels full, double aspect) {
  uint32_t common = UINT32_MAX;
  for (uint32_t i = 0; i < 1U << (full.width_bits + full.height_bits); i++)
    common &= texels[full.start + i];
  for (uint32_t across = 0; across <= full.width_bits; across++) {
    if (across > 0)
      halve_texels(texels, sl_texels_halved(full, across - 1, 0), sl_texels_halved(full, across, 0),
                   1U << full.height_bits);
    for (uint32_t down = 1; down <= full.height_bits; down++)
      halve_texels(texels, sl_texels_halved(full, across, down - 1),
                   sl_texels_halved(full, across, down), 1);
  }
  return (sl_atlas_entry){full, aspect, common >> 24 != 255};
}

// An odd size gets twice the room that it needs, so that its pixels come out nearly even.
static uint32_t bits_for_side(uint32_t side) {
  if (side & (side - 1)) side *= 2;
  uint32_t bits = 0;
  while (1U << bits < side && bits < SL_MAX_TEXTURE_BITS) bits++;
  return bits;
}

// The pixels of a side that texel i of 2^bits stands for: at least one.
static void pixels_of_texel(uint32_t i, uint32_t bits, uint32_t side, uint32_t range[2]) {
  bool enlarged = side < 1U << bits;
  range[0] = enlarged ? (2 * i + 1) * side >> (bits + 1) : i * side >> bits;
  range[1] = enlarged ? range[0] + 1 : (i + 1) * side >> bits;
}

static uint32_t mean_of_pixels(const sl_image *image, const uint32_t xs[2], const uint32_t ys[2]) {
  uint32_t sums[4] = {0};
  for (uint32_t y = ys[0]; y < ys[1]; y++) {
    const uint8_t *row = (const uint8_t *)image->pixels + (ptrdiff_t)y * image->stride;
    for (size_t x = xs[0]; x < xs[1]; x++)
      for (size_t i = 0; i < 4; i++) sums[i] += (i < 3 ? row[4 * x + i] : 255U) * row[4 * x + 3];
  }
  uint32_t whole = (xs[1] - xs[0]) * (ys[1] - ys[0]) * 255;
  for (size_t i = 0; i < 4; i++) sums[i] = (sums[i] + whole / 2) / whole;
  return sl_pack(sums[0], sums[1], sums[2], sums[3]);
}

sl_status sl_atlas_add(sl_atlas *atlas, const sl_allocator *allocator, const sl_image *image,
                       sl_texture *texture) {
  sl_image source = *image;
  if (source.width == 0 || source.height == 0) return SL_ERROR_EMPTY;
  sl_status status = sl_buffer_check(source.width, source.height, 4, &source.stride);
  if (status != SL_OK) return status;
  if (!SL_RESERVE(allocator, atlas->added, atlas->added.count + 1)) return SL_ERROR_MEMORY;
  sl_texels full = {0, bits_for_side(source.width), bits_for_side(source.height)};
  status = reserve_texels(atlas, allocator, &full);
  if (status != SL_OK) return status;

  uint32_t *to = atlas->texels.items + full.start;
  for (uint32_t x = 0; x < 1U << full.width_bits; x++) {
    uint32_t xs[2];
    uint32_t ys[2];
    pixels_of_texel(x, full.width_bits, source.width, xs);
    for (uint32_t y = 0; y < 1U << full.height_bits; y++) {
      pixels_of_texel(y, full.height_bits, source.height, ys);
      *to++ = mean_of_pixels(&source, xs, ys);
    }
  }
  *texture = SL_BUILT_IN_TEXTURES + (sl_texture)atlas->added.count;
  atlas->added.items[atlas->added.count++] =
      finish_texture(atlas->texels.items, full, (double)source.width / source.height);
  return SL_OK;
}

sl_status sl_atlas_find(sl_atlas *atlas, const sl_allocator *allocator, sl_texture texture,
                        sl_atlas_entry *entry) {
  if (texture >= SL_BUILT_IN_TEXTURES) {
    if (texture - SL_BUILT_IN_TEXTURES >= atlas->added.count) return SL_ERROR_ARGUMENT;
    *entry = atlas->added.items[texture - SL_BUILT_IN_TEXTURES];
    return SL_OK;
  }
  if (atlas->built_in[texture].aspect == 0) {
    sl_texels full = sl_pattern_size(texture);
    sl_status status = reserve_texels(atlas, allocator, &full);
    if (status != SL_OK) return status;
    sl_pattern_draw(texture, atlas->texels.items + full.start);
    double aspect = (double)(1U << full.width_bits) / (1U << full.height_bits);
    atlas->built_in[texture] = finish_texture(atlas->texels.items, full, aspect);
  }
  *entry = atlas->built_in[texture];
  return SL_OK;
}
