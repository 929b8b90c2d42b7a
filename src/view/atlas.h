// Every texture of a view in one array, so that a vector can fetch from several at once.
//
// A texture is stored by columns, with premultiplied alpha, at every halving of its width and of
// its height apart: a wall seen aslant needs narrowing, but not blurring from top to bottom.
#ifndef SL_VIEW_ATLAS_H
#define SL_VIEW_ATLAS_H

#include "base/memory.h"
#include "sightline/view.h"

enum { SL_MAX_TEXTURE_BITS = 10 };

// Four bytes in the order of a pixel.
SL_INLINE uint32_t sl_pack(uint32_t r, uint32_t g, uint32_t b, uint32_t a) {
  return r | g << 8 | b << 16 | a << 24;
}

// A texture, or one of its smaller copies.
typedef struct sl_texels {
  uint32_t start;
  uint32_t width_bits, height_bits;
} sl_texels;

typedef struct sl_atlas_entry {
  sl_texels full;
  double aspect; // Width over height, before resampling. 0 until a built-in one is generated.
  bool see_through;
} sl_atlas_entry;

typedef struct sl_atlas {
  SL_ARRAY(uint32_t) texels;
  SL_ARRAY(sl_atlas_entry) added;
  sl_atlas_entry built_in[SL_BUILT_IN_TEXTURES];
} sl_atlas;

sl_status sl_atlas_add(sl_atlas *atlas, const sl_allocator *allocator, const sl_image *image,
                       sl_texture *texture);
// Generates a built-in texture the first time that it is asked for. Not for SL_TEXTURE_DEFAULT.
sl_status sl_atlas_find(sl_atlas *atlas, const sl_allocator *allocator, sl_texture texture,
                        sl_atlas_entry *entry);

// How many times to halve a side of 2^bits texels, of which one pixel spans the share `span`.
SL_INLINE uint32_t sl_halvings(double span, uint32_t bits) {
  union {
    double value;
    uint64_t word;
  } texels = {span * 1.5};
  int32_t halvings = (int32_t)(texels.word >> 52 & 0x7ff) - 1023 + (int32_t)bits;
  if (halvings < 0) return 0;
  return (uint32_t)halvings < bits ? (uint32_t)halvings : bits;
}

SL_INLINE sl_texels sl_texels_halved(sl_texels full, uint32_t across, uint32_t down) {
  uint32_t width_bits = full.width_bits - across;
  uint32_t height_bits = full.height_bits - down;
  uint32_t columns_before = (2U << full.width_bits) - (2U << width_bits);
  uint32_t rows_before = (2U << full.height_bits) - (2U << height_bits);
  uint32_t offset = (columns_before << (full.height_bits + 1)) + (rows_before << width_bits);
  return (sl_texels){full.start + offset, width_bits, height_bits};
}

#endif
