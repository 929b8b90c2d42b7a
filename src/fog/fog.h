// A fog keeps one bit for each of eight sample points in a pixel: four across and two down. A point
// on the edge between two views is in one of them, so that their union has no seam.
#ifndef SL_FOG_FOG_H
#define SL_FOG_FOG_H

#include "base/bits.h"
#include "base/memory.h"
#include "sightline/fog.h"

enum { SL_FOG_ACROSS = 4, SL_FOG_DOWN = 2, SL_FOG_SAMPLES = SL_FOG_ACROSS * SL_FOG_DOWN };
// Changes are noted for square blocks of pixels, each one word of samples wide.
enum { SL_FOG_BLOCK = 64 / SL_FOG_ACROSS };

struct sl_fog {
  sl_allocator allocator;
  sl_mask layout;         // With its pixel size filled in.
  uint32_t columns, rows; // Of samples.
  size_t row_words, block_count;
  uint64_t *samples;  // Bits past the last column are 0.
  uint64_t *versions; // For each block, that of the fog when it last changed.
  uint64_t version;
  SL_ARRAY(uint64_t) flags; // All zeros between calls; its count is how many have been cleared.
};

SL_INLINE size_t sl_fog_words(const sl_fog *fog) { return fog->row_words * fog->rows; }

// Notes that any pixel may have changed.
void sl_fog_touch_all(sl_fog *fog);

#endif
