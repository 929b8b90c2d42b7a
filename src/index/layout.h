// Where the cells of a uniform grid lie.
#ifndef SL_INDEX_LAYOUT_H
#define SL_INDEX_LAYOUT_H

#include "base/vec.h"

enum { SL_WIDEST_LAYOUT = 1 << 12 }; // In cells, leaving out the border.

// Square cells in row order. The outermost are a border around the box that the layout is for.
typedef struct sl_grid_layout {
  sl_vec2 corner;
  double cells_per_unit;
  int32_t columns, rows;
} sl_grid_layout;

// The size of which about this many cells cover the box. It is never so small that rounding a
// coordinate there moves it by over 1/512 of a cell.
SL_INLINE double sl_cell_size_for(sl_box box, double cells) {
  sl_vec2 size = sl_sub(box.max, box.min);
  double longer = sl_magnitude(size);
  double rounding = sl_max(sl_magnitude(box.min), sl_magnitude(box.max)) * SL_ROUNDOFF;
  double least = sl_max(512 * rounding, SL_TINY);
  cells = sl_max(cells, 1);
  return sl_max(sl_max(sqrt(size.x * size.y / cells), longer / sl_min(cells, SL_WIDEST_LAYOUT)),
                least);
}

// In cells, from the layout's corner to the box's: the border, and an odd fraction, so that the
// walls of a tile grid do not lie on the cells' sides, where each would belong to two.
#define SL_LAYOUT_INSET 1.37
// Added to the box's size in cells, which is then rounded down, so that over 0.6 of a cell is
// spare. The inset takes 0.37, and the rest is more than the 1/8 that the ray grid keeps clear
// inside its border.
#define SL_LAYOUT_SPARE 1.6

SL_INLINE sl_grid_layout sl_layout_over(sl_box box, double cell_size) {
  sl_vec2 size = sl_sub(box.max, box.min);
  return (sl_grid_layout){
      {box.min.x - SL_LAYOUT_INSET * cell_size, box.min.y - SL_LAYOUT_INSET * cell_size},
      1 / cell_size,
      (int32_t)(size.x / cell_size + SL_LAYOUT_SPARE) + 2,
      (int32_t)(size.y / cell_size + SL_LAYOUT_SPARE) + 2};
}

SL_INLINE size_t sl_cell_count(const sl_grid_layout *layout) {
  return (size_t)layout->columns * (size_t)layout->rows;
}

// The point in cells, from the corner.
SL_INLINE sl_vec2 sl_in_cells(const sl_grid_layout *layout, sl_vec2 p) {
  return sl_scale(sl_sub(p, layout->corner), layout->cells_per_unit);
}

// Narrows `span` to the t for which start + t * change is in the box. False if none is left.
SL_INLINE bool sl_clip_line(sl_vec2 start, sl_vec2 change, sl_box box, double span[2]) {
  const double axes[2][4] = {{start.x, change.x, box.min.x, box.max.x},
                             {start.y, change.y, box.min.y, box.max.y}};
  const double slowest = 1e-200; // Dividing by a smaller change could overflow.
  bool may_meet = true;
  for (int i = 0; i < 2; i++) {
    double to_low = axes[i][2] - axes[i][0];
    double to_high = axes[i][3] - axes[i][0];
    if (fabs(axes[i][1]) < slowest) {
      may_meet &= to_low <= 0 && to_high >= 0;
      continue;
    }
    double inverse = 1 / axes[i][1];
    span[0] = sl_max(span[0], sl_min(to_low * inverse, to_high * inverse));
    span[1] = sl_min(span[1], sl_max(to_low * inverse, to_high * inverse));
  }
  return may_meet && span[0] <= span[1];
}

// The cell that holds the point, or else the nearest.
SL_INLINE size_t sl_cell_near(const sl_grid_layout *layout, sl_vec2 p) {
  sl_vec2 at = sl_in_cells(layout, p);
  int32_t column = (int32_t)sl_clamp(at.x, 0, layout->columns - 1);
  int32_t row = (int32_t)sl_clamp(at.y, 0, layout->rows - 1);
  return (size_t)row * (size_t)layout->columns + (size_t)column;
}

#endif
