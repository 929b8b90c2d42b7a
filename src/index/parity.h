// A coarse picture of which side of the closed outlines each place is on, by the even-odd rule. A
// segment with an odd point and an even one must cross some wall, wherever that is: so most long
// lines of sight are ruled out by a few lookups, with no walk.
#ifndef SL_INDEX_PARITY_H
#define SL_INDEX_PARITY_H

#include "base/memory.h"
#include "index/wall.h"

enum { SL_PARITY_NEAR_WALL, SL_PARITY_EVEN, SL_PARITY_ODD };

// All zeros rules nothing out.
typedef struct sl_parity {
  sl_vec2 middle, reach; // Of the picture, and from there to just inside its sides.
  double pixels_per_unit;
  double shortest; // A segment shorter than this is quicker to walk.
  uint32_t columns;
  float half_columns, half_rows;
  SL_ARRAY(uint8_t) pixels;
} sl_parity;

// False if memory runs out; the pixels then still need freeing.
bool sl_parity_build(sl_parity *parity, const sl_allocator *allocator, sl_wall_list list);

// True only if one of the walls lies strictly between the points.
bool sl_parity_parts(const sl_parity *parity, sl_vec2 from, sl_vec2 to);

#endif
