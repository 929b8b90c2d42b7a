// The obstacles at a point, and those that overlap a shape.
#include "overlap/obstacles.h"
#include "sightline/overlap.h"

typedef struct id_list {
  const sl_scene *scene;
  const sl_contour *shape;
  sl_id *ids;
  size_t count, capacity;
} id_list;

static bool list_if_overlapping(void *context, const sl_obstacle *obstacle) {
  id_list *list = context;
  if (!sl_obstacle_overlaps(list->scene, obstacle, list->shape, NULL)) return true;
  if (list->count < list->capacity) list->ids[list->count] = obstacle->id;
  list->count++;
  return true;
}

static size_t list_overlapping(const sl_scene *scene, const sl_contour *shape,
                               const sl_filter *filter, sl_id *ids, size_t capacity) {
  id_list list = {scene, shape, NULL, 0, capacity};
  list.ids = ids;
  sl_filter admitted = sl_filter_or_default(filter);
  sl_each_obstacle_in_box(scene, shape->box, &admitted, list_if_overlapping, &list);
  return list.count;
}

size_t sl_obstacles_at(const sl_scene *scene, sl_vec2 point, const sl_filter *filter, sl_id *ids,
                       size_t capacity) {
  sl_contour single = sl_contour_of_point(&point);
  return sl_point_is_valid(point) ? list_overlapping(scene, &single, filter, ids, capacity) : 0;
}

size_t sl_obstacles_overlapping(const sl_scene *scene, const sl_shape *shape,
                                const sl_filter *filter, sl_id *ids, size_t capacity) {
  sl_contour_storage storage;
  const sl_contour *contour = sl_contour_of(shape, &storage);
  return contour ? list_overlapping(scene, contour, filter, ids, capacity) : 0;
}
