// Takes a search through the scene's indexes.
#include "base/lanes.h"
#include "scene/search.h"

// A beam in the cell units of one level of the grid. Its direction's longer side is 1.
typedef struct grid_beam {
  sl_vec2 origin, direction;
  double scale; // From lengths of the beam's own direction to lengths of this one.
  double enters, leaves;
} grid_beam;

// False if the part of the beam that matters misses the level.
SL_INLINE bool aim_at_level(const sl_search *search, const sl_grid_level *level, grid_beam *beam) {
  double longer = sl_magnitude(search->beam.direction);
  sl_vec2 o = beam->origin = sl_grid_position(level, search->beam.origin);
  sl_vec2 d = beam->direction = sl_scale(search->beam.direction, 1 / longer);
  beam->scale = longer * level->cells_per_unit;
  // Stop half way into the empty border.
  sl_vec2 half = {level->columns * 0.5 - 0.5, level->rows * 0.5 - 0.5};
  sl_vec2 to_middle = {half.x + 0.5 - o.x, half.y + 0.5 - o.y};
  sl_vec2 size = search->beam.direction;
  sl_vec2 inverse = {longer / sl_max(fabs(size.x), 1e-200), longer / sl_max(fabs(size.y), 1e-200)};
  sl_vec2 ahead = {to_middle.x * copysign(1, d.x), to_middle.y * copysign(1, d.y)};
  beam->enters = sl_max(sl_max((ahead.x - half.x) * inverse.x, (ahead.y - half.y) * inverse.y),
                        search->from * beam->scale);
  beam->leaves = sl_min(sl_min((ahead.x + half.x) * inverse.x, (ahead.y + half.y) * inverse.y),
                        search->reach * beam->scale);
  return beam->enters <= beam->leaves;
}

// The cells along a beam, in integers. `error` is how far the far corner of the present cell lies
// to one side of the beam, which says whether the next step is across or down.
typedef struct cell_walk {
  int32_t column, row, cell;
  int32_t column_step, row_step, cell_row_step;
  int64_t error, error_across, error_down;
} cell_walk;

SL_INLINE cell_walk begin_cell_walk(const sl_grid_level *level, const grid_beam *beam) {
  sl_vec2 d = beam->direction;
  sl_vec2 start = sl_step(beam->origin, d, beam->enters);
  int32_t backward_x = signbit(d.x) != 0;
  int32_t backward_y = signbit(d.y) != 0;
  cell_walk walk = {.column = (int32_t)start.x, .row = (int32_t)start.y};
  walk.cell = walk.row * level->columns + walk.column;
  walk.column_step = 1 - 2 * backward_x;
  walk.row_step = 1 - 2 * backward_y;
  walk.cell_row_step = walk.row_step * level->columns;
  sl_vec2 rate = {fabs(d.x) * 0x1p40, fabs(d.y) * 0x1p40};
  walk.error = (int64_t)(fabs(walk.column + 1 - backward_x - start.x) * rate.y -
                         fabs(walk.row + 1 - backward_y - start.y) * rate.x);
  walk.error_across = (int64_t)rate.y;
  walk.error_down = (int64_t)rate.x;
  return walk;
}

SL_INLINE void step_cell_walk(cell_walk *walk) {
  int64_t across = -(int64_t)(walk->error < 0);
  walk->error += ((walk->error_across + walk->error_down) & across) - walk->error_down;
  walk->column += walk->column_step & (int32_t)across;
  walk->row += walk->row_step & ~(int32_t)across;
  walk->cell += (walk->column_step & (int32_t)across) + (walk->cell_row_step & ~(int32_t)across);
}

// How many more steps reach the cell at `along`, which is in the level.
SL_INLINE int32_t steps_until(const cell_walk *walk, const grid_beam *beam, double along) {
  sl_vec2 end = sl_step(beam->origin, beam->direction, along);
  return ((int32_t)end.x - walk->column) * walk->column_step +
         ((int32_t)end.y - walk->row) * walk->row_step;
}

// A bit for each edge of the run that the beam's line may meet.
SL_INLINE unsigned edges_near_line(const sl_beam *beam, const sl_run *run, double tolerance) {
  unsigned left = 0;
  unsigned right = 0;
  for (unsigned k = 0; k <= SL_RUN_EDGES; k++) {
    double side = sl_cross(beam->direction, sl_sub(*sl_run_point(run, k), beam->origin));
    left |= (unsigned)(side > tolerance) << k;
    right |= (unsigned)(side < -tolerance) << k;
  }
  return ~((left & left >> 1) | (right & right >> 1)) & ((1U << run->count) - 1);
}

SL_INLINE void offer_run(sl_search *search, const sl_run *run, double tolerance) {
  if (!sl_filter_admits(&search->filter, run->layers, run->id)) return;
  if (run->tag & SL_WALL_ROUND) {
    sl_vec2 d = search->beam.direction;
    double miss = fabs(sl_cross(d, sl_sub(run->points[0], search->beam.origin))) - 4 * tolerance;
    sl_wall circle = sl_run_wall(run, 0);
    if (miss <= circle.b.x * sl_length(d)) sl_search_weigh(search, &circle);
    return;
  }
  for (unsigned edges = edges_near_line(&search->beam, run, tolerance); edges; edges &= edges - 1) {
    sl_wall wall = sl_run_wall(run, sl_lowest_bit(edges));
    if (!sl_run_skips(run, &wall)) sl_search_offer(search, &wall);
  }
}

#define SL_KERNEL "scene/traverse_kernel.h"
#include "base/each_target.h"

void sl_search_run(sl_search *search) { SL_DISPATCH(search_scene)(search); }

void sl_each_run_along(const sl_scene *scene, sl_home home, const sl_beam *beam,
                       void (*visit)(void *context, const sl_run *run), void *context) {
  SL_DISPATCH(visit_runs_along)(scene, home, beam, visit, context);
}
