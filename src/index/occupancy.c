#include "index/occupancy.h"

#include <string.h>

enum { WATCH_MOST_CELLS = 256 };

bool sl_occupancy_init(sl_occupancy *occupancy, const sl_allocator *allocator,
                       const sl_grid *grid) {
  if (!grid->levels.count) return true;
  size_t cells = (size_t)grid->levels.items[0].columns * (size_t)grid->levels.items[0].rows;
  if (!SL_RESERVE(allocator, occupancy->counts, cells)) return false;
  memset(occupancy->counts.items, 0, cells);
  occupancy->counts.count = cells;
  return true;
}

void sl_occupy_box(sl_occupancy *occupancy, const sl_grid *grid, sl_box box, int change) {
  if (!occupancy->counts.count) return;
  const sl_grid_level *level = grid->levels.items;
  sl_box cells = {sl_grid_position(level, box.min), sl_grid_position(level, box.max)};
  cells = sl_box_padded(cells, 2.0 / (1 << SL_GRID_MARGIN_BITS));
  int32_t left = (int32_t)sl_clamp(cells.min.x, 0, level->columns - 1);
  int32_t right = (int32_t)sl_clamp(cells.max.x, 0, level->columns - 1);
  int32_t top = (int32_t)sl_clamp(cells.min.y, 0, level->rows - 1);
  int32_t bottom = (int32_t)sl_clamp(cells.max.y, 0, level->rows - 1);
  if ((right - left + 1) * (bottom - top + 1) > WATCH_MOST_CELLS) {
    occupancy->unwatched += (size_t)change;
    return;
  }
  for (int32_t row = top; row <= bottom; row++) {
    uint8_t *counts = occupancy->counts.items + (ptrdiff_t)row * level->columns;
    for (int32_t column = left; column <= right; column++)
      counts[column] = (uint8_t)(counts[column] + (counts[column] < UINT8_MAX ? change : 0));
  }
}
