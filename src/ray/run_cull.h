// Bounds where a ray crosses each edge of a straight run, all at once and in rounded arithmetic, so
// that only those that may matter are looked at singly.
#ifndef SL_RAY_RUN_CULL_H
#define SL_RAY_RUN_CULL_H

#include "base/isect.h"
#include "base/lanes.h"
#include "scene/state.h"

typedef struct sl_run_cull {
  sl_vec2 origin;
  sl_vec2 way;         // The ray's direction over its squared length, which measures offsets in t.
  double error;        // Bounds that of a corner's offset along the ray or across it.
  double t_min;        // No crossing before this matters.
  double t_least_stop; // Only a crossing after this certainly stops the ray.
} sl_run_cull;

SL_INLINE sl_run_cull sl_run_cull_along(const sl_exact_ray *ray, double error, double t_min,
                                        double t_least_stop) {
  sl_vec2 way = sl_scale(ray->direction, 1 / sl_dot(ray->direction, ray->direction));
  return (sl_run_cull){ray->origin, way, error, t_min, t_least_stop};
}

typedef struct sl_culled_run {
  // A t before which the ray does not meet each edge: infinity if it never does, and perhaps not a
  // number for an edge along the ray.
  double earliests[SL_RUN_EDGES];
  const sl_run *run;
} sl_culled_run;

#define SL_KERNEL "ray/run_cull_kernel.h"
#include "base/each_target.h"

#endif
