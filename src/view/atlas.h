// Every texture of a view in one array, so that a vector can fetch from several at once.
//
// A texture is stored by columns, with premultiplied alpha, at every halving of its width and of
// its height apart (a ripmap): a wall seen aslant needs narrowing, but not blurring from top to
// bottom. Each copy keeps its true size, in a block whose sides are the next powers of two.
#ifndef SL_VIEW_ATLAS_H
#define SL_VIEW_ATLAS_H

#include "base/memory.h"
#include "base/vec.h"
#include "sightline/view.h"

enum { SL_MAX_TEXTURE_BITS = 10 };

// Four bytes in the order of a pixel.
SL_INLINE uint32_t sl_pack(uint32_t r, uint32_t g, uint32_t b, uint32_t a) {
  return r | g << 8 | b << 16 | a << 24;
}

// A texture, or one of its smaller copies. Texel (x, y) is at start + (x << height_bits) + y.
typedef struct sl_texels {
  uint32_t start;
  uint32_t width, height;
  uint32_t width_bits, height_bits; // Of its block.
} sl_texels;

typedef struct sl_atlas_entry {
  sl_texels full;
  double aspect; // Width over height, before any shrinking.
  bool see_through;
  bool in_use;
  uint32_t generation; // Tells a removed texture from a later one in the same entry.
  uint32_t next_free;  // While not in use: the next in its list, as in sl_atlas.first_free.
} sl_atlas_entry;

typedef struct sl_atlas {
  SL_ARRAY(uint32_t) texels;
  SL_ARRAY(sl_atlas_entry) added;
  sl_atlas_entry built_in[SL_BUILT_IN_TEXTURES];
  // A removed entry keeps its texels for the next texture whose block has the same area. This lists
  // them by the bits of that area, each as its index plus one.
  uint32_t first_free[2 * SL_MAX_TEXTURE_BITS + 1];
} sl_atlas;

sl_status sl_atlas_add(sl_atlas *atlas, const sl_allocator *allocator, const sl_image *image,
                       sl_texture *texture);
sl_status sl_atlas_update(sl_atlas *atlas, const sl_allocator *allocator, sl_texture texture,
                          const sl_image *image);
sl_status sl_atlas_fill(sl_atlas *atlas, sl_texture texture);
sl_status sl_atlas_remove(sl_atlas *atlas, sl_texture texture);
// Generates a built-in texture the first time that it is asked for. SL_ERROR_ARGUMENT for
// SL_TEXTURE_DEFAULT, and for one that is unknown or removed.
sl_status sl_atlas_find(sl_atlas *atlas, const sl_allocator *allocator, sl_texture texture,
                        sl_atlas_entry *entry);

// How many times to halve a side of which one pixel spans this many texels: the floor of
// log2(1.5 * texels), from 0 to `most`. That leaves from 2/3 to 4/3 of a texel to a pixel.
SL_INLINE uint32_t sl_halvings(double texels, uint32_t most) {
  union {
    double value;
    uint64_t word;
  } scaled = {texels * 1.5};
  int32_t halvings = (int32_t)(scaled.word >> 52 & 0x7ff) - 1023;
  if (halvings < 0) return 0;
  return (uint32_t)halvings < most ? (uint32_t)halvings : most;
}

// The copy whose width is halved `across` times and whose height `down` times, rounding up.
SL_INLINE sl_texels sl_texels_halved(sl_texels full, uint32_t across, uint32_t down) {
  SL_ASSERT(across <= full.width_bits && down <= full.height_bits);
  uint32_t width_bits = full.width_bits - across;
  uint32_t height_bits = full.height_bits - down;
  uint32_t columns_before = (2U << full.width_bits) - (2U << width_bits);
  uint32_t rows_before = (2U << full.height_bits) - (2U << height_bits);
  uint32_t offset = (columns_before << (full.height_bits + 1)) + (rows_before << width_bits);
  return (sl_texels){full.start + offset, ((full.width - 1) >> across) + 1,
                     ((full.height - 1) >> down) + 1, width_bits, height_bits};
}

// The copy to draw where one pixel spans these shares of a repeat.
SL_INLINE sl_texels sl_texels_for(sl_texels full, double u_span, double v_span) {
  return sl_texels_halved(full, sl_halvings(u_span * full.width, full.width_bits),
                          sl_halvings(v_span * full.height, full.height_bits));
}

// A texture coordinate is a share of a repeat in 32 bits, so that it wraps round by itself.
SL_INLINE uint32_t sl_coordinate(double repeats) {
  const double most = 0x1p30; // Keeps the product within 64 bits.
  return (uint32_t)(uint64_t)(int64_t)(sl_clamp(repeats, -most, most) * 0x1p32);
}

// A coordinate's top bits pick its texel: as many as a signed 16-bit product takes.
enum { SL_COORDINATE_BITS = 15 };

// Which of a side's texels holds the coordinate.
SL_INLINE uint32_t sl_texel_at(uint32_t coordinate, uint32_t side) {
  return (coordinate >> (32 - SL_COORDINATE_BITS)) * side >> SL_COORDINATE_BITS;
}

// The shift that does the same more quickly, if the side is a power of two above 1; else 0.
SL_INLINE uint32_t sl_texel_shift(uint32_t side, uint32_t bits) {
  return side > 1 && side == 1U << bits ? 32 - bits : 0;
}

#endif
