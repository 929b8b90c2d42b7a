// Places on a tile grid, counted in cells from its corner.
#ifndef SL_VIEW_CELLS_H
#define SL_VIEW_CELLS_H

#include "base/vec.h"
#include "sightline/scene.h"

// A grid's pose and size. An obstacle that is no grid has no columns.
typedef struct sl_cell_frame {
  sl_vec2 position, turn, cell_size, first;
  uint32_t columns, rows;
} sl_cell_frame;

SL_INLINE sl_cell_frame sl_cell_frame_of(const sl_obstacle_info *info) {
  if (!info->is_tiles) return (sl_cell_frame){.columns = 0};
  const sl_tiles *tiles = &info->tiles;
  return (sl_cell_frame){info->position,   sl_direction(info->angle),
                         tiles->cell_size, {tiles->first_column, tiles->first_row},
                         tiles->columns,   tiles->rows};
}

SL_INLINE sl_vec2 sl_vector_in_cells(const sl_cell_frame *grid, sl_vec2 vector) {
  return (sl_vec2){sl_dot(vector, grid->turn) / grid->cell_size.x,
                   sl_cross(grid->turn, vector) / grid->cell_size.y};
}

SL_INLINE sl_vec2 sl_point_in_cells(const sl_cell_frame *grid, sl_vec2 point) {
  return sl_sub(sl_vector_in_cells(grid, sl_sub(point, grid->position)), grid->first);
}

// The cell that holds the place, or else the nearest.
SL_INLINE uint32_t sl_cell_nearest(const sl_cell_frame *grid, sl_vec2 place) {
  return (uint32_t)sl_clamp(place.y, 0, grid->rows - 1) * grid->columns +
         (uint32_t)sl_clamp(place.x, 0, grid->columns - 1);
}

// The solid cell whose `side` the point is on, to within rounding.
SL_INLINE uint32_t sl_cell_behind(const sl_cell_frame *grid, const uint8_t *solid, sl_vec2 point,
                                  uint32_t side) {
  static const sl_vec2 inwards[] = {{0, 0.5}, {-0.5, 0}, {0, -0.5}, {0.5, 0}};
  SL_ASSERT(side <= SL_SIDE_LEFT);
  sl_vec2 place = sl_add(sl_point_in_cells(grid, point), inwards[side]);
  uint32_t cell = sl_cell_nearest(grid, place);
  // At a corner the point may be a rounding past either end of the side.
  if (!solid[cell]) cell = sl_cell_nearest(grid, sl_add(place, sl_perp(inwards[side])));
  if (!solid[cell]) cell = sl_cell_nearest(grid, sl_sub(place, sl_perp(inwards[side])));
  return cell;
}

#endif
