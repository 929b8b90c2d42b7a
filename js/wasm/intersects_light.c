// GetRaysFromPointToPolygon, read off a visibility region. A game passes much the same polygons
// frame after frame, so their scene is kept, and only those that have changed are replaced.
#include "base/memory.h"
#include "intersects.h"

enum { NO_ROOM = -1 };

// A corner is off by 1e-13 of the coordinates, so its angle is off by less than this unless it is
// within 1e-4 of their size from the eye.
#define ANGLE_ERROR 1e-9

// Each polygon's count of points, and then the points.
typedef struct polygons {
  const double *numbers;
  size_t length;
  int count;
} polygons;

static struct {
  sl_scene *scene;
  sl_region *region;
  SL_ARRAY(double) numbers; // The polygons that the scene holds.
  SL_ARRAY(sl_id) ids;      // For each polygon; SL_NO_ID if it is invalid.
  int room;                 // The index of the polygon that is a room.
} kept;

static sl_shape next_polygon(const double **at) {
  size_t count = (size_t)(*at)[0];
  sl_shape polygon = sl_polygon((const sl_vec2 *)(*at + 1), count);
  *at += 1 + 2 * count;
  return polygon;
}

static bool covers_the_others(const sl_shape *outer, polygons all) {
  for (int i = 0; i < all.count; i++) {
    sl_shape inner = next_polygon(&all.numbers);
    if (inner.points == outer->points || sl_shape_check(&inner) != SL_OK) continue;
    if (!sl_covers(outer, &inner)) return false;
  }
  return true;
}

// A polygon that encloses all the others is a room, which matters only to an eye on its outline.
static int find_room(polygons all, sl_vec2 eye, bool *eye_is_on_wall) {
  const double *at = all.numbers;
  for (int i = 0; i < all.count; i++) {
    sl_shape polygon = next_polygon(&at);
    const sl_vec2 *p = polygon.points;
    bool on_outline = false;
    for (size_t k = 0, previous = polygon.count - 1; k < polygon.count; previous = k++)
      on_outline |= sl_on_segment(p[previous], p[k], eye);
    *eye_is_on_wall |= on_outline;
    if (on_outline && sl_shape_area(&polygon) > 0 && covers_the_others(&polygon, all)) return i;
  }
  return NO_ROOM;
}

static bool rebuild_scene(polygons all, int room) {
  sl_scene_destroy(kept.scene);
  kept.scene = sl_scene_create(NULL);
  if (!kept.scene) return false;
  for (int i = 0; i < all.count; i++) {
    sl_shape polygon = next_polygon(&all.numbers);
    sl_obstacle_options options = {.room = i == room, .user = (uint64_t)i};
    kept.ids.items[i] = SL_NO_ID;
    if (sl_scene_add(kept.scene, &polygon, &options, &kept.ids.items[i]) == SL_ERROR_MEMORY)
      return false;
  }
  return true;
}

static bool same_numbers(const double *a, const double *b, size_t count) {
  int differences = 0;
  for (size_t i = 0; i < count; i++) differences |= a[i] != b[i];
  return !differences;
}

// False if the scene has to be rebuilt.
static bool update_scene(polygons all, int room) {
  if (!kept.scene || room != kept.room || kept.ids.count != (size_t)all.count ||
      kept.numbers.count != all.length)
    return false;
  const double *at = all.numbers;
  for (int i = 0; i < all.count; i++) {
    const double *now = at;
    const double *before = kept.numbers.items + (now - all.numbers);
    sl_shape polygon = next_polygon(&at);
    if (same_numbers(now, before, at - now)) continue;
    if (*now != *before || sl_scene_set_shape(kept.scene, kept.ids.items[i], &polygon) != SL_OK)
      return false;
  }
  return true;
}

static bool keep_scene(polygons all, int room) {
  sl_allocator allocator = sl_allocator_or_default(NULL);
  if (!SL_RESERVE(&allocator, kept.numbers, all.length) ||
      !SL_RESERVE(&allocator, kept.ids, (size_t)all.count))
    return false;
  bool ready = update_scene(all, room) || rebuild_scene(all, room);
  memcpy(kept.numbers.items, all.numbers, all.length * sizeof(double));
  kept.numbers.count = all.length;
  kept.ids.count = ready ? all.count : 0;
  kept.room = room;
  return ready;
}

typedef struct ray_end {
  sl_vec2 point;
  double angle, polygon;
} ray_end;

static double polygon_index(sl_id id) {
  sl_obstacle_info info;
  return sl_scene_get(kept.scene, id, &info) == SL_OK ? (double)info.options.user : 0;
}

// Both ends of a shadow along -x must have the same angle, whichever way they were rounded.
static double angle_from(sl_vec2 eye, sl_vec2 point) {
  double angle = sl_angle_of(sl_sub(point, eye));
  return angle < -SL_PI + ANGLE_ERROR ? SL_PI : angle;
}

// The region's corners that are on a polygon. The eye, if it is one, has the angle before it.
static size_t find_ray_ends(sl_vec2 eye, bool eye_is_on_wall, ray_end *ends) {
  const sl_vec2 *points = sl_region_points(kept.region);
  const sl_region_edge *edges = sl_region_edges(kept.region);
  size_t corners = sl_region_count(kept.region);
  size_t count = 0;
  sl_id known = SL_NO_ID;
  double polygon = 0;
  for (size_t i = 0, previous = corners - 1; i < corners; previous = i++) {
    sl_id id = edges[i].id ? edges[i].id : edges[previous].id;
    bool at_eye = sl_same(points[i], eye);
    if (!id && !(at_eye && eye_is_on_wall)) continue;
    if (id && id != known) polygon = polygon_index(id);
    known = id;
    ends[count++] = (ray_end){points[i], angle_from(eye, points[at_eye ? previous : i]), polygon};
  }
  return count;
}

// Lists the ends from the one where the angle falls furthest, which is the first past -pi.
static void list_by_angle(const ray_end *ends, size_t count, double *at) {
  size_t first = 0;
  double deepest = 0;
  for (size_t i = 0, previous = count - 1; i < count; previous = i++) {
    double fall = ends[previous].angle - ends[i].angle;
    if (fall > deepest) first = i;
    deepest = sl_max(deepest, fall);
  }
  double angle = -SL_PI;
  for (size_t i = first; i < first + count; i++) {
    const ray_end *end = &ends[i < count ? i : i - count];
    angle = sl_max(angle, end->angle);
    at = PUT(at, end->point.x, end->point.y, angle, end->polygon);
  }
}

EXPORT int get_rays_from_point(double x, double y, const double *numbers, int count) {
  sl_eye eye = sl_eye_at(XY(x, y));
  if (count == 0 || !sl_point_is_valid(eye.position)) return 0;
  const double *end = numbers;
  for (int i = 0; i < count; i++) next_polygon(&end);
  polygons all = {numbers, end - numbers, count};
  bool eye_is_on_wall = false;
  if (!kept.region) kept.region = sl_region_create(NULL);
  if (!kept.region || !keep_scene(all, find_room(all, eye.position, &eye_is_on_wall)))
    return failure(SL_ERROR_MEMORY);
  sl_status status = sl_visibility(kept.scene, &eye, NULL, kept.region);
  if (status != SL_OK) return failure(status);

  size_t corners = sl_region_count(kept.region);
  ray_end *ends = staging_reserve(corners, sizeof *ends);
  double *list = list_reserve(corners, 4);
  if (!ends || !list) return failure(SL_ERROR_MEMORY);
  size_t found = find_ray_ends(eye.position, eye_is_on_wall, ends);
  list_by_angle(ends, found, list);
  return (int)found;
}
