// How far a site sees, and so which of its edges an edit may change.
//
// The walker sweeps a convex strip along a tangent, and a corner lies on that strip's border. So if
// anything in the strip changes whether it is clear, the corner saw some of that.
#ifndef SL_PATH_EXTENT_H
#define SL_PATH_EXTENT_H

#include "base/bits.h"
#include "path/site.h"
#include "sight/vertices.h"

_Static_assert(SL_VIEW_SECTORS == 64, "a word has a bit for each sector");

typedef struct sl_view_extent {
  sl_box box;  // No edit outside it matters.
  double unit; // Of the depths.
  // As in sl_vertices, rounded up. UINT8_MAX stands for any depth.
  uint8_t depths[SL_VIEW_SECTORS];
} sl_view_extent;

// A bit for each sector that has a heading from `low`, which is above -4, to `width` above that.
SL_INLINE uint64_t sl_sectors_between(double low, double width) {
  const double per_heading = SL_VIEW_SECTORS / 4.0;
  return sl_ring_bits((uint32_t)((low + 4) * per_heading),
                      (uint32_t)((low + 4 + width) * per_heading));
}

// From the box and the depths of the site's view. `depths` may be NULL.
void sl_set_extent(sl_view_extent *extent, const sl_site *site, double walker, sl_box seen,
                   const double *depths);

// The sectors of the headings whose tangents an edit in this box may have changed. They are all if
// it is so near that it may be in the way of a walker who goes round the site.
uint64_t sl_sectors_touched(const sl_view_extent *extent, const sl_site *site, double walker,
                            sl_box edit);

#endif
