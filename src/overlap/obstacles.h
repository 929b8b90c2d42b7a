// Obstacles as whole solids: finding those near a box, and testing them against a shape.
#ifndef SL_OVERLAP_OBSTACLES_H
#define SL_OVERLAP_OBSTACLES_H

#include "scene/state.h"
#include "shape/contour.h"

SL_INLINE bool sl_is_round_room(const sl_obstacle *obstacle) {
  return obstacle->options.room && obstacle->kind == SL_CIRCLE;
}

// Whether it has a solid that straight edges bound, which sl_obstacle_contains can test.
SL_INLINE bool sl_has_edged_solid(const sl_obstacle *obstacle) {
  return obstacle->tiles || obstacle->kind == SL_POLYGON;
}

typedef bool sl_obstacle_visitor(void *context, const sl_obstacle *obstacle);

// Calls `visit` once with each obstacle that the filter admits and that may share a point with
// `box`. The filter has its defaults filled in. False if `visit` returned false to stop it.
bool sl_each_obstacle_in_box(const sl_scene *scene, sl_box box, const sl_filter *filter,
                             sl_obstacle_visitor *visit, void *context);

// The same for the wide obstacles alone. Any other lies within the boxes of its runs.
bool sl_each_wide_obstacle_in_box(const sl_scene *scene, sl_box box, const sl_filter *filter,
                                  sl_obstacle_visitor *visit, void *context);

// Whether they share a point; if so, and `shared` is not NULL, it is set to one.
bool sl_obstacle_overlaps(const sl_scene *scene, const sl_obstacle *obstacle,
                          const sl_contour *shape, sl_vec2 *shared);

bool sl_obstacles_overlap(const sl_scene *scene, const sl_obstacle *a, const sl_obstacle *b);

// The earliest-added obstacle that overlaps the shape, and a point that they share; or NULL.
const sl_obstacle *sl_first_overlapping(const sl_scene *scene, const sl_contour *shape,
                                        const sl_filter *filter, sl_vec2 *shared);

// A run as a chain or a disc. It points into itself, so it cannot be copied.
typedef struct sl_run_contour {
  sl_contour contour;
  sl_vec2 points[SL_RUN_EDGES + 1];
} sl_run_contour;

const sl_contour *sl_contour_of_run(const sl_run *run, sl_run_contour *storage);

// The point of the edge that is furthest from `center`.
sl_vec2 sl_furthest_point(const sl_edge *edge, sl_vec2 center);

#endif
