// The first hit of a ray, for the calls that are built on it.
#ifndef SL_RAY_CAST_H
#define SL_RAY_CAST_H

#include "ray/search.h"

// Runs the exact search for the ray's first hit. False if it has none, or is invalid.
bool sl_search_first_hit(sl_search *search, const sl_scene *scene, const sl_ray *ray,
                         const sl_filter *filter, int32_t clear_steps);

// sl_cast by the exact search. With `bounces`, the point is on the ray's side of every wall.
bool sl_cast_exactly(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter, sl_hit *hit,
                     bool bounces, int32_t clear_steps);

// The same, by way of the quick pass.
bool sl_cast_ray(const sl_scene *scene, const sl_ray *ray, const sl_filter *filter, sl_hit *hit,
                 bool bounces);

#endif
