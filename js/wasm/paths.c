// The exports for sightline/path.h.
#include "glue.h"

EXPORT sl_pathfinder *pathfinder_create(const sl_scene *scene, uint32_t layers) {
  return sl_pathfinder_create(scene, &(sl_filter){.layers = layers}, NULL);
}
EXPORT void pathfinder_destroy(sl_pathfinder *finder) { sl_pathfinder_destroy(finder); }
EXPORT sl_status pathfinder_optimize(sl_pathfinder *finder) {
  return sl_pathfinder_optimize(finder);
}

// It points into the filter.
static sl_walker walker_from(double radius, const sl_filter *filter) {
  if (filter->ignore_count) return (sl_walker){radius, filter->ignore_list, filter->ignore_count};
  return (sl_walker){radius, &filter->ignore, filter->ignore != SL_NO_ID};
}

static sl_trip trip_from(sl_vec2 from, sl_vec2 to, sl_walker walker) {
  return (sl_trip){from, to, walker.radius, walker.ignore_list, walker.ignore_count};
}

// Lists each path as its count, length, whether it arrives, and then its points.
static sl_status list_paths(const sl_path *paths, size_t count) {
  size_t numbers = 0;
  for (size_t i = 0; i < count; i++) numbers += 3 + 2 * paths[i].count;
  double *at = list_reserve(numbers, 1);
  if (!at) return SL_ERROR_MEMORY;
  for (const sl_path *path = paths; path < paths + count; path++) {
    at = PUT(at, path->count, path->length, path->arrives);
    at = put_numbers(at, &path->points->x, path->count * sizeof *path->points);
  }
  return SL_OK;
}

EXPORT sl_status find_path(sl_pathfinder *finder, double x1, double y1, double x2, double y2,
                           double radius, double ignore) {
  sl_filter filter = filter_from(0, ignore);
  sl_trip trip = trip_from(XY(x1, y1), XY(x2, y2), walker_from(radius, &filter));
  sl_path path;
  sl_status status = sl_find_path(finder, &trip, &path);
  return status == SL_OK ? list_paths(&path, 1) : status;
}

EXPORT sl_status find_paths(sl_pathfinder *finder, const sl_vec2 *starts, size_t count, double x,
                            double y, double radius, double ignore) {
  sl_filter filter = filter_from(0, ignore);
  sl_trip *trips = staging_reserve(count, sizeof(sl_trip) + sizeof(sl_path));
  if (!trips) return SL_ERROR_MEMORY;
  sl_path *paths = (sl_path *)(trips + count);
  for (size_t i = 0; i < count; i++)
    trips[i] = trip_from(starts[i], XY(x, y), walker_from(radius, &filter));
  sl_status status = sl_find_paths(finder, trips, count, paths);
  return status == SL_OK ? list_paths(paths, count) : status;
}

EXPORT sl_status walking_distances(sl_pathfinder *finder, double x, double y, const sl_vec2 *to,
                                   size_t count, double limit, double radius, double ignore) {
  sl_filter filter = filter_from(0, ignore);
  sl_walker walker = walker_from(radius, &filter);
  double *distances = list_reserve(count, 1);
  if (!distances) return SL_ERROR_MEMORY;
  return sl_walking_distances(finder, XY(x, y), to, count, limit, &walker, distances);
}

EXPORT sl_follower *follower_create(sl_pathfinder *finder) {
  return sl_follower_create(finder, NULL);
}
EXPORT void follower_destroy(sl_follower *follower) { sl_follower_destroy(follower); }

// Lists the rest of the path. Records whether it is new, and the address and count of the points
// that were passed.
EXPORT sl_status follow(sl_follower *follower, double x1, double y1, double x2, double y2,
                        double distance, double radius, double ignore) {
  sl_filter filter = filter_from(0, ignore);
  sl_trip trip = trip_from(XY(x1, y1), XY(x2, y2), walker_from(radius, &filter));
  sl_progress progress;
  sl_status status = sl_follow(follower, &trip, distance, &progress);
  if (status != SL_OK) return status;
  PUT(record, progress.has_planned, address_number(progress.passed), progress.passed_count);
  return list_paths(&progress.rest, 1);
}
