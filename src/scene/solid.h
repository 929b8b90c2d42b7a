// What is inside an obstacle, at a cost that follows the edges that one ray crosses.
#ifndef SL_SCENE_SOLID_H
#define SL_SCENE_SOLID_H

#include "base/isect.h"
#include "scene/state.h"

// Whether the ray, just past its origin, is in the obstacle's solid and off its outline.
bool sl_enters_solid(const sl_scene *scene, const sl_obstacle *obstacle, const sl_exact_ray *ray);

// Whether the obstacle's solid lies just to the right of the ray, just past its origin. The ray
// runs along an edge of the obstacle, which is a polygon or a tile grid.
bool sl_is_solid_on_right(const sl_scene *scene, const sl_obstacle *obstacle,
                          const sl_exact_ray *ray);

// Whether the point is in the obstacle's solid or on its outline. It is an enabled polygon or tile
// grid.
bool sl_obstacle_contains(const sl_scene *scene, const sl_obstacle *obstacle, sl_vec2 point);

// Calls `visit` with each run that the filter admits and whose box may meet `box`. The filter has
// its defaults filled in. False if `visit` returned false to stop it.
bool sl_each_run_in_box(const sl_scene *scene, sl_box box, const sl_filter *filter,
                        bool (*visit)(void *context, const sl_run *run), void *context);

#endif
