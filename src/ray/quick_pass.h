// The quick pass: a first walk along a ray that looks at the ray grid's 16-bit pieces, with error
// bounds for their rounding. It certifies nearly every answer, and hands the rest to the exact
// search. It takes any scene and any sl_filter.
#ifndef SL_RAY_QUICK_PASS_H
#define SL_RAY_QUICK_PASS_H

#include "index/grid_walk.h"
#include "ray/search.h"

typedef enum sl_certainty {
  SL_CERTAINLY_CLEAR,
  // The ray crosses the wall, or enters the circle, well away from its ends and from any other
  // wall.
  SL_CERTAINLY_HIT,
  SL_UNCERTAIN
} sl_certainty;

typedef struct sl_quick_result {
  sl_certainty certainty;
  int32_t clear_steps; // If uncertain: how many cells had nothing in the way.
  const sl_wall *wall; // If the nearest hit was asked for, and is certain.
} sl_quick_result;

typedef struct sl_quick_query {
  const sl_scene *scene;
  const sl_filter *filter; // As the caller gave it: it may be NULL.
  sl_exact_ray ray;
  double t_max;
} sl_quick_query;

// The nearest hit so far on what the ray grid has only the boxes of: circles and dynamic runs.
typedef struct sl_box_hit {
  sl_certainty certainty;
  uint32_t last_source;    // That was examined, or SL_NONE.
  double earliest, latest; // Bounds on its t, if it is certain.
  sl_wall wall;
} sl_box_hit;

// Loads and measures what is in the boxes of these lanes of a block.
void sl_examine_boxes(sl_quick_query query, const uint32_t *sources, unsigned lanes,
                      sl_box_hit *hit);

// Whether a static wall whose piece may be in the way lets the ray by after all. `is_crossed` says
// that the ray certainly crosses it.
bool sl_lets_ray_by(sl_quick_query query, const sl_wall *wall, bool is_crossed);

// Whether the wall stops this query's ray wherever that crosses it.
SL_INLINE bool sl_always_stops(const sl_quick_query *query, const sl_wall *wall) {
  sl_filter filter = sl_filter_or_default(query->filter);
  return sl_filter_admits(&filter, wall->layers, wall->id) & sl_stops_every_crossing(wall->tag);
}

// The two that end the pass have the values of its answers.
typedef enum sl_grid_entry {
  SL_MISSES_GRID = SL_CERTAINLY_CLEAR,
  SL_ENTERS_GRID,
  SL_ENTRY_UNCERTAIN = SL_UNCERTAIN
} sl_grid_entry;

// Finds where to start a ray whose origin is not within `trusted_corner`. A ray that misses the
// grid misses every wall.
sl_grid_entry sl_enter_from_outside(const sl_grid *grid, sl_vec2 origin, sl_vec2 direction,
                                    sl_vec2 *at, double *t);

// The cell that holds the ray's point `t`, or NULL if that is outside.
SL_INLINE const sl_grid_cell *sl_cell_at(const sl_grid *grid, const sl_exact_ray *ray, double t) {
  sl_pair at = sl_pair_in_cells(&grid->layout, sl_step(ray->origin, ray->direction, t));
  if (SL_UNLIKELY(!sl_is_inside_border(at, grid->trusted_corner))) return NULL;
  return grid->cells.items + (ptrdiff_t)sl_pair_y(at) * grid->layout.columns +
         (ptrdiff_t)sl_pair_x(at);
}

// Whether a walk that has come to this cell has passed everything.
SL_INLINE bool sl_is_end_of_scene(const sl_grid *grid, const sl_grid_cell *cell) {
  return cell->state & SL_CELL_BORDER && !grid->walls.beyond && !grid->runs.beyond;
}

// Hands over to the exact search: at the walk's cell, unless a box before it had something in it.
SL_INLINE sl_quick_result sl_give_up_walk(const sl_cell_walk *walk, const sl_box_hit *box_hit) {
  int32_t steps = box_hit->certainty == SL_CERTAINLY_CLEAR ? sl_walk_steps_taken(walk) : 0;
  return (sl_quick_result){SL_UNCERTAIN, steps, NULL};
}

// What is known of the walls in one cell so far. Each number is an "along" of index/grid_walk.h: a
// distance along the ray from the cell's middle.
typedef struct sl_cell_window {
  float start;       // Of the ray.
  float end;         // Nothing after this matters.
  float clear_until; // Nothing in the way comes before this.
  sl_certainty certainty;
  const sl_wall *wall;
} sl_cell_window;

#define SL_KERNEL "ray/quick_pass_kernel.h"
#include "base/each_target.h"

#endif
