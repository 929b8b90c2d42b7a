// Shapes against a whole scene. Include <sightline.h>, not this file.
//
// An obstacle counts as its solid and its outline: a room is all that lies outside it, a tile grid
// is its solid cells, and a one-way wall is a thin wall like any other. No call here allocates.
#ifndef SIGHTLINE_OVERLAP_H
#define SIGHTLINE_OVERLAP_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The obstacles that contain the point. Returns how many there are, and writes up to `capacity` of
/// them, in no set order. `ids` may be NULL if `capacity` is 0.
size_t sl_obstacles_at(const sl_scene *scene, sl_vec2 point, const sl_filter *filter, sl_id *ids,
                       size_t capacity);

/// The same for the obstacles that share a point with the shape.
size_t sl_obstacles_overlapping(const sl_scene *scene, const sl_shape *shape,
                                const sl_filter *filter, sl_id *ids, size_t capacity);

/// Calls `visit` once with each pair of obstacles that overlap, the earlier-added one first, until
/// it returns false. Both must pass the filter. Pairs come in no set order. `visit` must not edit.
void sl_each_overlapping_pair(const sl_scene *scene, const sl_filter *filter,
                              bool (*visit)(void *context, sl_id a, sl_id b), void *context);

/// Finds the obstacle nearest to the shape; false if none is within `range`, which may be
/// SL_UNLIMITED. In a tie the earliest-added wins. gap->on_a is on the shape and gap->on_b on the
/// obstacle. `id` and `gap` may be NULL, and are left alone on a miss.
bool sl_nearest_obstacle(const sl_scene *scene, const sl_shape *shape, double range,
                         const sl_filter *filter, sl_id *id, sl_gap *gap);

/// As sl_sweep, against every obstacle. In a tie a face wins over a corner, so that seams give the
/// floor's normal, and then the earliest-added obstacle. `id` and `contact` may be NULL, and are
/// left alone on a miss.
bool sl_sweep_scene(const sl_scene *scene, const sl_shape *shape, sl_vec2 motion,
                    const sl_filter *filter, sl_id *id, sl_contact *contact);

/// As sl_separation, against every obstacle at once: the shortest push after which the shape
/// touches none. False, with `push` left alone, if it touches none now or no free place is found.
bool sl_separation_scene(const sl_scene *scene, const sl_shape *shape, const sl_filter *filter,
                         sl_vec2 *push);

#ifdef __cplusplus
}
#endif
#endif
