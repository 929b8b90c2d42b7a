// Shortest paths for a round walker of any size. Include <sightline.h>, not this file.
//
// A walker may touch walls, but not enter a solid or cross a thin wall. A gap of exactly its width
// lets it through. Radius 0 is the limit of a small disc, so it does not slip between obstacles
// that touch. Every edit of the scene counts at once. docs/paths.md has all the rules.
#ifndef SIGHTLINE_PATH_H
#define SIGHTLINE_PATH_H

#include "move.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Finds paths in one scene, and keeps what it learns. Each thread needs its own.
typedef struct sl_pathfinder sl_pathfinder;

/// A pathfinder among the obstacles that the filter admits, yours to free with
/// sl_pathfinder_destroy; NULL if memory runs out. It copies the filter but keeps the pointer to
/// the scene, which must be alive whenever it is used. It works at once.
sl_pathfinder *sl_pathfinder_create(const sl_scene *scene, const sl_filter *filter,
                                    const sl_allocator *allocator);
/// NULL is allowed.
void sl_pathfinder_destroy(sl_pathfinder *finder);

/// Learns the whole scene now, and measures distances across it that speed up long trips. It
/// changes no length, and edits remain allowed. The distances are used until a wall that is not
/// `moving` goes or moves. Fails only with SL_ERROR_MEMORY; the pathfinder then still works.
sl_status sl_pathfinder_optimize(sl_pathfinder *finder);

/// A pathfinder for another thread, which reads what sl_pathfinder_optimize built for `source`.
/// Destroy it before `source` is destroyed or optimised again. NULL if memory runs out.
sl_pathfinder *sl_pathfinder_share(const sl_pathfinder *source, const sl_allocator *allocator);

/// Who is walking. All zeros is a point that notices every obstacle.
typedef struct sl_walker {
  double radius;
  const sl_id *ignore_list; ///< Obstacles to walk through, such as the walker's own body.
  size_t ignore_count;
} sl_walker;

/// Who goes from where to where. Start from sl_trip_between.
typedef struct sl_trip {
  sl_vec2 from, to;
  double radius;            ///< Of the walker.
  const sl_id *ignore_list; ///< Obstacles to walk through, such as the walker's own body.
  size_t ignore_count;
} sl_trip;

/// The trip of a walker of radius 0.
inline sl_trip sl_trip_between(sl_vec2 from, sl_vec2 to) {
  sl_trip trip = {from, to, 0, NULL, 0};
  return trip;
}

/// The way that a search found.
typedef struct sl_path {
  /// From the trip's start on. They follow an arc from outside, within 1/1000 of its radius. The
  /// array lasts until the pathfinder is next used.
  const sl_vec2 *points;
  size_t count;  ///< At least 1.
  double length; ///< With arcs counted as arcs.
  bool arrives;  ///< If not, the path ends at the reachable place that is nearest to the goal.
} sl_path;

/// The shortest path. From a start that overlaps a wall, it first steps to the nearest free place.
/// Fails for lack of memory or by naming a bad number, and leaves `path` alone.
sl_status sl_find_path(sl_pathfinder *finder, const sl_trip *trip, sl_path *path);

/// As sl_find_path for each trip, into the path of the same index. Trips in a row that differ only
/// in `from` share one search. After a failure no path is valid.
sl_status sl_find_paths(sl_pathfinder *finder, const sl_trip *trips, size_t count, sl_path *paths);

/// distances[i] is the length of the shortest path from `from` to to[i], or SL_UNLIMITED if no path
/// of at most `limit` arrives there. The cost follows `limit`, which may be SL_UNLIMITED. `walker`
/// may be NULL. Fails as sl_find_path does.
sl_status sl_walking_distances(sl_pathfinder *finder, sl_vec2 from, const sl_vec2 *to, size_t count,
                               double limit, const sl_walker *walker, double *distances);

// ---- Following ----

/// Keeps one walker on its way from frame to frame. It plans again when the goal moves, a fixed
/// wall changes, a `moving` obstacle blocks the path or moves after being in the way, or the walker
/// has been pushed off the path.
typedef struct sl_follower sl_follower;

/// Yours to free with sl_follower_destroy; NULL if memory runs out. It keeps the pointer to the
/// pathfinder, which many followers may use in turn.
sl_follower *sl_follower_create(sl_pathfinder *finder, const sl_allocator *allocator);
/// NULL is allowed.
void sl_follower_destroy(sl_follower *follower);

/// Where one step has led. The arrays last until the next step.
typedef struct sl_progress {
  sl_vec2 position;
  const sl_vec2 *passed; ///< The points of the path that lie on the way there.
  size_t passed_count;
  /// The rest of the path. Its length is along its points, and is 0 at the end.
  sl_path rest;
  bool has_planned; ///< This step had to find a new path.
} sl_progress;

/// Goes `distance` along the path from trip->from, which is where the walker is now. Fails as
/// sl_find_path does, and leaves `progress` alone.
sl_status sl_follow(sl_follower *follower, const sl_trip *trip, double distance,
                    sl_progress *progress);
/// The same from the mover's position, which takes the place of trip->from. The mover is moved
/// along each piece of the path, so it cuts no corner. It also fails as sl_move does.
sl_status sl_follow_with_mover(sl_follower *follower, const sl_trip *trip, double distance,
                               sl_mover *mover, sl_progress *progress);

#ifdef __cplusplus
}
#endif
#endif
