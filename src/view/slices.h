// Records what one column shows, from near to far. Each slice or plane is cut to the gaps that
// nearer ones have left, so an opaque pixel is drawn once.
#ifndef SL_VIEW_SLICES_H
#define SL_VIEW_SLICES_H

#include "view/state.h"

typedef struct sl_column {
  sl_view *view;
  uint32_t strip, lane;
  size_t walls, glass; // The next upright of each kind that is free in this lane.
  bool failed;         // Memory ran out.
} sl_column;

// A column of texture, as it stands on screen.
typedef struct sl_slice {
  const sl_skin *skin;
  sl_rows rows;
  double u, u_step; // In repeats, and from column to column.
  double v, v_step; // In repeats at the top edge of the screen, and from row to row.
  sl_rgbf light;
  float clearness;
  sl_slice_source source;
} sl_slice;

SL_INLINE sl_rows sl_rows_shared(sl_rows a, sl_rows b) {
  return (sl_rows){a.first > b.first ? a.first : b.first, a.end < b.end ? a.end : b.end};
}

SL_INLINE bool sl_gaps_meet(const sl_view *view, sl_rows rows) {
  for (size_t i = 0; i < view->gaps.count; i++) {
    sl_rows shared = sl_rows_shared(view->gaps.items[i], rows);
    if (shared.first < shared.end) return true;
  }
  return false;
}

SL_INLINE void sl_rows_widen(sl_rows *rows, sl_rows more) {
  if (more.first < rows->first) rows->first = more.first;
  if (more.end > rows->end) rows->end = more.end;
}

SL_INLINE void sl_extent_set(sl_extent *extent, uint32_t lane, sl_rows rows) {
  extent->first[lane] = rows.first;
  extent->count[lane] = rows.end - rows.first;
  sl_rows_widen(&extent->any, rows);
}

// Takes these rows out of the gaps, which stay in order. There is room for one in every other row.
SL_INLINE void sl_close_gaps(sl_view *view, sl_rows rows) {
  sl_rows *gaps = view->gaps.items;
  size_t count = view->gaps.count;
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    sl_rows gap = gaps[i];
    if (gap.first < rows.first && gap.end > rows.end) {
      SL_ASSERT(count < view->gaps.capacity);
      for (size_t j = view->gaps.count++; j > i; j--) gaps[j] = gaps[j - 1];
      gaps[i].end = rows.first;
      gaps[i + 1].first = rows.end;
      return;
    }
    if (gap.first < rows.first) gap.end = gap.end < rows.first ? gap.end : rows.first;
    else gap.first = gap.first > rows.end ? gap.first : rows.end;
    if (gap.first < gap.end) gaps[kept++] = gap;
  }
  view->gaps.count = kept;
}

// The slice must have some rows.
void sl_show_slice(sl_column *column, const sl_slice *slice);
void sl_show_plane(sl_column *column, uint32_t plane, sl_rows rows);

#endif
