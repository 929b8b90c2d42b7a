// From places in the world to the cells of a grid, in rounded arithmetic.
#ifndef SL_CELLS_PLACES_H
#define SL_CELLS_PLACES_H

#include "scene/state.h"

// The columns from `left` to `right` of the rows from `top` to `bottom`, those included.
typedef struct sl_cell_box {
  int32_t left, top, right, bottom;
} sl_cell_box;

// A point of the world in columns and rows: cell (c, r) runs from (c, r) to (c + 1, r + 1).
SL_INLINE sl_vec2 sl_grid_place(const sl_tile_grid *grid, sl_vec2 point) {
  sl_vec2 local = sl_rotate(sl_sub(point, grid->position), (sl_vec2){grid->turn.x, -grid->turn.y});
  return (sl_vec2){local.x / grid->cells.cell_size.x - grid->cells.first_column,
                   local.y / grid->cells.cell_size.y - grid->cells.first_row};
}

// The same for a finite box, as the box around it.
SL_INLINE sl_box sl_grid_box(const sl_tile_grid *grid, sl_box box) {
  return sl_box_union(sl_box_of(sl_grid_place(grid, box.min), sl_grid_place(grid, box.max)),
                      sl_box_of(sl_grid_place(grid, (sl_vec2){box.min.x, box.max.y}),
                                sl_grid_place(grid, (sl_vec2){box.max.x, box.min.y})));
}

// The cells that meet a box of such places. If there are none, left > right or top > bottom.
SL_INLINE sl_cell_box sl_cells_meeting(const sl_tiles *cells, sl_box places) {
  return (sl_cell_box){(int32_t)sl_clamp(ceil(places.min.x) - 1, 0, cells->columns),
                       (int32_t)sl_clamp(ceil(places.min.y) - 1, 0, cells->rows),
                       (int32_t)sl_clamp(floor(places.max.x), -1, cells->columns - 1.0),
                       (int32_t)sl_clamp(floor(places.max.y), -1, cells->rows - 1.0)};
}

// The middle of a cell, in the world.
SL_INLINE sl_vec2 sl_cell_center(const sl_tile_grid *grid, int32_t column, int32_t row) {
  const sl_tiles *cells = &grid->cells;
  sl_vec2 local = {((double)cells->first_column + column + 0.5) * cells->cell_size.x,
                   ((double)cells->first_row + row + 0.5) * cells->cell_size.y};
  return sl_place(local, grid->position, grid->turn);
}

#endif
