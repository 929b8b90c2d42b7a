// The exports for regions and fans. JavaScript keeps each region as a copy in its own memory, so
// that a result needs no freeing, and brings the copy back to ask about it. The latest region is
// only copied once another is about to take its place.
#include "glue.h"
#include "sight/query.h"

static sl_region *latest;
static const sl_region *loaded;

// Lists a copy of the latest region, which is not empty, and returns its length. The record says
// where in it the points start.
EXPORT int region_save(void) {
  size_t size = sl_region_copy(latest, NULL, 0);
  size_t length = (size + sizeof(double) - 1) / sizeof(double);
  // JavaScript copies whole blocks, so it may read as far again.
  double *copy = list_reserve(length, 2);
  if (!copy) return failure(SL_ERROR_MEMORY);
  sl_region_copy(latest, copy, size);
  record[0] = (double)(&sl_region_points((const sl_region *)copy)->x - copy);
  return (int)length;
}

const sl_region *loaded_region(void) { return loaded; }

// NULL stands for the latest region.
EXPORT void region_load(const sl_region *copy) { loaded = copy ? copy : latest; }

// The clip box, if there is one, arrives in the record. The count, the area and the address of the
// points leave in it. Only a lack of memory both fails and spoils the latest region.
EXPORT sl_status visibility(const sl_scene *scene, double x, double y, double range, double angle,
                            double fov, uint32_t layers, double ignore, double arc_tolerance,
                            bool clipped) {
  if (!latest) latest = sl_region_create(NULL);
  if (!latest) return SL_ERROR_MEMORY;
  sl_box clip = {{record[0], record[1]}, {record[2], record[3]}};
  sl_eye eye = {{x, y}, range, angle, fov, clipped ? &clip : NULL, arc_tolerance};
  sl_filter filter = filter_from(layers, ignore);
  sl_status status = sl_eye_check(&eye);
  if (status == SL_OK) status = sl_visibility(scene, &eye, &filter, latest);
  PUT(record, (double)sl_region_count(latest), sl_region_area(latest),
      address_number(sl_region_points(latest)));
  return status;
}

EXPORT int region_edges(void) {
  size_t count = sl_region_count(loaded);
  const sl_region_edge *edges = sl_region_edges(loaded);
  double *at = list_reserve(count, 2);
  if (!at) return failure(SL_ERROR_MEMORY);
  for (size_t i = 0; i < count; i++) at = PUT(at, id_number(edges[i].id), edges[i].edge);
  return (int)count;
}

EXPORT int region_obstacles(void) {
  size_t room = sl_region_count(loaded);
  sl_id *ids = staging_reserve(room, sizeof *ids);
  return ids ? list_ids(ids, sl_region_obstacles(loaded, ids, room)) : failure(SL_ERROR_MEMORY);
}

EXPORT int region_walls(void) {
  size_t room = sl_region_count(loaded);
  sl_wall_piece *walls = staging_reserve(room, sizeof *walls);
  double *at = list_reserve(room, WALL_NUMBERS);
  if (!walls || !at) return failure(SL_ERROR_MEMORY);
  size_t count = sl_region_walls(loaded, walls, room);
  for (size_t i = 0; i < count; i++) at = put_wall(at, walls[i]);
  return (int)count;
}

EXPORT int region_triangle_fan(void) {
  size_t room = sl_region_count(loaded) + 2;
  float *xy = staging_reserve(room, 2 * sizeof *xy);
  double *list = list_reserve(room, 2);
  if (!xy || !list) return failure(SL_ERROR_MEMORY);
  size_t count = sl_region_triangle_fan(loaded, xy, room);
  for (size_t i = 0; i < 2 * count; i++) list[i] = xy[i];
  return (int)count;
}

EXPORT bool region_contains(double x, double y) { return sl_region_contains(loaded, XY(x, y)); }
EXPORT bool region_overlaps(const sl_shape *shape) { return sl_region_overlaps(loaded, shape); }
EXPORT bool region_sees(const sl_shape *shape) { return sl_region_sees(loaded, shape); }

EXPORT int cast_fan(const sl_scene *scene, double x, double y, double range, double angle,
                    double fov, uint32_t layers, double ignore, sl_spacing spacing, double count) {
  if (!is_index(count)) return failure(SL_ERROR_ARGUMENT);
  static sl_fan *fan;
  if (!fan) fan = sl_fan_create(NULL);
  if (!fan) return failure(SL_ERROR_MEMORY);

  sl_eye eye = {{x, y}, range, angle, fov, NULL, 0};
  sl_filter filter = filter_from(layers, ignore);
  sl_status status = sl_cast_fan(scene, &eye, &filter, spacing, (size_t)count, fan);
  if (status != SL_OK) return failure(status);
  sl_fan_rays rays = sl_fan_results(fan);
  int listed = list_ids(rays.ids, rays.count);
  return listed < 0 ? listed : record_fan_rays(rays, list_reserve(rays.count, 1));
}
