// Counts, for each cell of a grid's first level, the boxes of things that are not in the grid. A
// ray that passes only cells with none need not look for them.
#ifndef SL_INDEX_OCCUPANCY_H
#define SL_INDEX_OCCUPANCY_H

#include "index/grid.h"

// All zeros watches nothing.
typedef struct sl_occupancy {
  SL_ARRAY(uint8_t) counts; // A count that reaches 255 stays there.
  size_t unwatched;         // Boxes too large to be worth counting.
} sl_occupancy;

// 0 for a cell of a nested level.
SL_INLINE unsigned sl_occupancy_at(const sl_occupancy *occupancy, ptrdiff_t cell) {
  return (size_t)cell < occupancy->counts.count ? occupancy->counts.items[cell] : 0;
}

// False if memory runs out.
bool sl_occupancy_init(sl_occupancy *occupancy, const sl_allocator *allocator, const sl_grid *grid);

// `change` is 1 to add the box, or -1 to take the very same box away.
void sl_occupy_box(sl_occupancy *occupancy, const sl_grid *grid, sl_box box, int change);

#endif
