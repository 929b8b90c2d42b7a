// Connected patches of a bitmap, and the rings of cell edges around each.
#ifndef SL_TRACE_PATCHES_H
#define SL_TRACE_PATCHES_H

#include "base/memory.h"
#include "sightline/trace.h"

// The rings of one polygon.
typedef struct sl_ring_list {
  SL_ARRAY(sl_vec2) points;
  SL_ARRAY(size_t) ends;
} sl_ring_list;

typedef struct sl_patch_finder {
  sl_allocator allocator;
  uint32_t columns, rows;
  bool joins_corners;       // Cells that share only a corner are one patch.
  uint8_t *cells;           // The caller sets the solid ones to 1. The search uses them up.
  size_t next_cell;         // No patch is left before it.
  SL_ARRAY(uint32_t) patch; // The cells of the patch in hand.
  sl_ring_list rings;       // Its corners, in cells. The outside runs clockwise with y down.
  sl_status status;
} sl_patch_finder;

// Gives the finder empty cells, or sets its status. Either way, sl_patches_end must follow.
bool sl_patches_begin(sl_patch_finder *finder, const sl_allocator *allocator, uint32_t columns,
                      uint32_t rows);
// Traces the next patch into finder->rings. False when none is left, or on failure.
bool sl_patches_next(sl_patch_finder *finder);
// Frees the finder's memory, and returns its status.
sl_status sl_patches_end(sl_patch_finder *finder);

bool sl_ring_list_add(const sl_allocator *allocator, sl_ring_list *rings, sl_vec2 point);
bool sl_ring_list_close(const sl_allocator *allocator, sl_ring_list *rings);
void sl_ring_list_free(const sl_allocator *allocator, sl_ring_list *rings);

static inline sl_shape sl_ring_list_polygon(const sl_ring_list *rings) {
  return sl_polygon_rings(rings->points.items, rings->ends.items, rings->ends.count);
}

#endif
