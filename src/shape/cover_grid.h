// A prepared shape's grid of cells, each known to be wholly in it, wholly out of it or neither.
#ifndef SL_SHAPE_COVER_GRID_H
#define SL_SHAPE_COVER_GRID_H

#include "shape/contour.h"

typedef enum sl_cover { SL_COVER_NONE = 0, SL_COVER_FULL = 1, SL_COVER_MIXED = 3 } sl_cover;

// The cells a side that suit this outline: a multiple of 4, or 0. There are never more than a few
// for each edge.
uint32_t sl_cover_grid_side(const sl_contour *outline);

SL_INLINE size_t sl_cover_grid_bytes(uint32_t side) { return (size_t)side * side / 4; }

// Gives a grid to an index that is otherwise complete.
void sl_cover_grid_fill(sl_shape_index *index, uint32_t side, uint8_t *cells);

// A point of the outline's box, measured in cells.
SL_INLINE sl_vec2 sl_cover_grid_place(const sl_cover_grid *grid, sl_vec2 origin, sl_vec2 point) {
  return (sl_vec2){(point.x - origin.x) * grid->scale.x, (point.y - origin.y) * grid->scale.y};
}

SL_INLINE sl_cover sl_cover_of_cell(const sl_cover_grid *grid, uint32_t cell) {
  return (sl_cover)(grid->cells[cell / 4] >> (cell % 4 * 2) & 3);
}

// The point is in the outline's box.
SL_INLINE sl_cover sl_cover_at(const sl_shape_index *index, sl_vec2 point) {
  const sl_cover_grid *grid = &index->grid;
  if (!grid->side) return SL_COVER_MIXED;
  sl_vec2 place = sl_cover_grid_place(grid, index->outline.box.min, point);
  return sl_cover_of_cell(grid, (uint32_t)place.y * grid->side + (uint32_t)place.x);
}

#endif
