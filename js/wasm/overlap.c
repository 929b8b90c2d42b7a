// The exports for sightline/overlap.h.
#include "glue.h"

static size_t find_obstacles(const sl_scene *scene, const sl_shape *shape, const sl_filter *filter,
                             size_t room) {
  sl_id *ids = staging_reserve(room, sizeof *ids);
  if (!ids) room = 0;
  if (shape->kind != SL_POINT) return sl_obstacles_overlapping(scene, shape, filter, ids, room);
  return sl_obstacles_at(scene, *sl_shape_points(shape), filter, ids, room);
}

EXPORT int obstacles_overlapping(const sl_scene *scene, const sl_shape *shape, uint32_t layers,
                                 double ignore) {
  sl_filter filter = filter_from(layers, ignore);
  size_t room = staging_capacity(sizeof(sl_id));
  size_t count = find_obstacles(scene, shape, &filter, room);
  const sl_id *ids = staging_reserve(count, sizeof *ids);
  if (!ids) return failure(SL_ERROR_MEMORY);
  if (count > room) find_obstacles(scene, shape, &filter, count);
  return list_ids(ids, count);
}

EXPORT int obstacles_at(const sl_scene *scene, double x, double y, uint32_t layers, double ignore) {
  sl_status status = sl_point_check(XY(x, y));
  sl_shape point = sl_point(XY(x, y));
  return status == SL_OK ? obstacles_overlapping(scene, &point, layers, ignore) : failure(status);
}

static bool list_pair(void *context, sl_id a, sl_id b) {
  int *count = context;
  double *list = list_reserve(*count + 1, 2);
  if (list) PUT(list + 2 * (*count)++, id_number(a), id_number(b));
  else *count = failure(SL_ERROR_MEMORY);
  return list;
}

EXPORT int overlapping_pairs(const sl_scene *scene, uint32_t layers, double ignore) {
  sl_filter filter = filter_from(layers, ignore);
  int count = 0;
  sl_each_overlapping_pair(scene, &filter, list_pair, &count);
  return count;
}

EXPORT int nearest_obstacle(const sl_scene *scene, const sl_shape *shape, double range,
                            uint32_t layers, double ignore) {
  if (!(range >= 0)) return failure(range < 0 ? SL_ERROR_NEGATIVE : SL_ERROR_NOT_FINITE);
  sl_filter filter = filter_from(layers, ignore);
  sl_id id;
  sl_gap gap;
  if (!sl_nearest_obstacle(scene, shape, range, &filter, &id, &gap)) return 0;
  *put_gap(record, gap) = id_number(id);
  return 1;
}

EXPORT int sweep_scene(const sl_scene *scene, const sl_shape *shape, double dx, double dy,
                       uint32_t layers, double ignore) {
  sl_filter filter = filter_from(layers, ignore);
  sl_id id;
  sl_contact contact;
  if (!sl_sweep_scene(scene, shape, XY(dx, dy), &filter, &id, &contact))
    return failure(sl_point_check(XY(dx, dy)));
  *put_contact(record, contact) = id_number(id);
  return 1;
}

EXPORT bool separation_scene(const sl_scene *scene, const sl_shape *shape, uint32_t layers,
                             double ignore) {
  sl_filter filter = filter_from(layers, ignore);
  sl_vec2 push;
  if (!sl_separation_scene(scene, shape, &filter, &push)) return false;
  PUT(record, push.x, push.y);
  return true;
}
