// A layer called "Ground" is walked over in a game seen from above, and stood on in one seen from
// the side. A map does not say which it is, but where its cells lie often does.
#include "tiled/tiled.h"

// The layout of fewer cells than this says nothing.
enum { FEWEST_CELLS = 64 };

// How many cells are not empty.
typedef struct coverage {
  size_t upper_half, lower_half, bottom_row;
} coverage;

static coverage coverage_of(const sl_chunk *chunk) {
  coverage covered = {0};
  const uint32_t *cell = chunk->cells;
  for (uint32_t row = 0; row < chunk->rows; row++) {
    covered.bottom_row = 0;
    for (uint32_t column = 0; column < chunk->columns; column++) covered.bottom_row += *cell++ != 0;
    if (row < chunk->rows / 2) covered.upper_half += covered.bottom_row;
    else covered.lower_half += covered.bottom_row;
  }
  return covered;
}

static bool has_ground(const tiled_layer *layer) {
  const sl_cell_layer *cells = &layer->cells;
  return layer->traits.named & (SL_NAMED_GROUND | SL_NAMED_FLOOR) &&
         !(layer->traits.named & SL_NAMED_SCENERY) && cells->kind_count > 0 && cells->block &&
         sl_layer_cell_count(cells) >= FEWEST_CELLS;
}

tiled_ground sl_tiled_judge_ground(const tiled_map *map) {
  if (map->is_infinite) return TILED_GROUND_UNKNOWN;
  coverage all = {0};
  bool is_open = true, rests_on_bottom = false;
  for (size_t i = 0; i < map->layers.count; i++) {
    if (!has_ground(&map->layers.items[i])) continue;
    const sl_chunk *chunk = map->layers.items[i].cells.chunks;
    coverage own = coverage_of(chunk);
    double share = (double)(own.upper_half + own.lower_half) / (double)sl_cell_count(chunk);
    if (share > 0.9) return TILED_GROUND_FLOOR;
    is_open &= share <= 0.5;
    rests_on_bottom |= 2 * own.bottom_row >= chunk->columns;
    all.upper_half += own.upper_half;
    all.lower_half += own.lower_half;
  }
  bool is_terrain = map->grid.orientation == TILED_ORTHOGONAL && is_open && rests_on_bottom &&
                    all.lower_half >= 2 * all.upper_half;
  return is_terrain ? TILED_GROUND_TERRAIN : TILED_GROUND_UNKNOWN;
}
