// The exports for sightline/shape.h.
#include "glue.h"

// `numbers` holds the points and then the ring ends, which become integers in place.
EXPORT const sl_shape *shape_view(int slot, sl_shape_kind kind, double *numbers, size_t count,
                                  size_t rings, double radius) {
  static sl_shape slots[2];
  const sl_vec2 *points = (const sl_vec2 *)numbers;
  double *ends = numbers + 2 * count;
  for (size_t r = 0; r < rings; r++) {
    size_t end = (size_t)ends[r];
    memcpy((size_t *)ends + r, &end, sizeof end);
  }
  sl_shape *shape = &slots[slot];
  // Field by field, because engines copy a whole struct by a call out of the module.
  shape->kind = kind;
  shape->points = points;
  shape->count = count;
  shape->ring_ends = rings ? (const size_t *)ends : NULL;
  shape->ring_count = rings;
  shape->radius = radius;
  return shape;
}

int list_shape(const sl_shape *shape) {
  size_t rings = shape->ring_ends ? shape->ring_count : 0;
  double *at = list_reserve(2 * shape->count + rings, 1);
  if (!at) return failure(SL_ERROR_MEMORY);
  memcpy(at, sl_shape_points(shape), shape->count * sizeof(sl_vec2));
  for (size_t r = 0; r < rings; r++) at[2 * shape->count + r] = (double)shape->ring_ends[r];
  return (int)shape->count;
}

static int list_if_valid(sl_shape shape) {
  sl_status status = sl_shape_check(&shape);
  return status == SL_OK ? list_shape(&shape) : failure(status);
}

EXPORT sl_status shape_check(const sl_shape *shape) { return sl_shape_check(shape); }
EXPORT sl_shape *shape_prepare(const sl_shape *shape) { return sl_shape_prepare(shape, NULL); }
EXPORT void shape_destroy(sl_shape *shape) { sl_shape_destroy(shape); }

EXPORT int shape_rectangle(double x, double y, double width, double height) {
  if (width < 0 || height < 0) return failure(SL_ERROR_NEGATIVE);
  return list_if_valid(sl_rectangle((sl_box){{x, y}, {x + width, y + height}}));
}

EXPORT int shape_turned_rectangle(double x, double y, double width, double height, double angle) {
  if (width < 0 || height < 0) return failure(SL_ERROR_NEGATIVE);
  return list_if_valid(sl_turned_rectangle(XY(x, y), XY(width, height), angle));
}

// Room for the corners of a flattened curve. A count of 0 is the C library's refusal.
static sl_status reserve_corners(size_t count, sl_vec2 **corners) {
  if (count == 0) return SL_ERROR_ARGUMENT;
  if (count > SL_MAX_POINTS) return SL_ERROR_LIMIT;
  *corners = staging_reserve(count, sizeof **corners);
  return *corners ? SL_OK : SL_ERROR_MEMORY;
}

EXPORT int shape_ellipse(double x, double y, double radius_x, double radius_y, double angle,
                         double tolerance) {
  sl_vec2 radii = {radius_x, radius_y};
  sl_vec2 *corners = NULL;
  size_t count = sl_ellipse_points(XY(x, y), radii, angle, tolerance, NULL, 0);
  sl_status status = points_check(XY(x, y), sl_direction(angle));
  if (status == SL_OK) status = size_check(radii);
  if (status == SL_OK) status = reserve_corners(count, &corners);
  if (status != SL_OK) return failure(status);
  sl_ellipse_points(XY(x, y), radii, angle, tolerance, corners, count);
  return list_if_valid(sl_polygon(corners, count));
}

EXPORT int shape_capsule(double x1, double y1, double x2, double y2, double radius,
                         double tolerance) {
  sl_vec2 *corners = NULL;
  size_t count = sl_capsule_points(XY(x1, y1), XY(x2, y2), radius, tolerance, NULL, 0);
  sl_status status = points_check(XY(x1, y1), XY(x2, y2));
  if (status == SL_OK) status = size_check(XY(radius, 0));
  if (status == SL_OK) status = reserve_corners(count, &corners);
  if (status != SL_OK) return failure(status);
  sl_capsule_points(XY(x1, y1), XY(x2, y2), radius, tolerance, corners, count);
  return list_if_valid(sl_polygon(corners, count));
}

EXPORT int shape_posed(const sl_shape *shape, double x, double y, double angle) {
  sl_vec2 *storage = staging_reserve(shape->count, sizeof *storage);
  if (!storage) return failure(SL_ERROR_MEMORY);
  return list_if_valid(sl_shape_posed(shape, XY(x, y), angle, storage));
}

EXPORT void shape_bounds(const sl_shape *shape) { put_box(record, sl_shape_bounds(shape)); }
EXPORT double shape_area(const sl_shape *shape) { return sl_shape_area(shape); }

EXPORT void shape_centroid(const sl_shape *shape) {
  sl_vec2 centroid = sl_shape_centroid(shape);
  PUT(record, centroid.x, centroid.y);
}

EXPORT bool shape_contains_point(const sl_shape *shape, double x, double y) {
  return sl_contains_point(shape, XY(x, y));
}

static int record_shape_hit(const sl_shape_hit *hit) {
  PUT(record, hit->point.x, hit->point.y, hit->distance, hit->normal.x, hit->normal.y, hit->along,
      hit->edge);
  return 1;
}

EXPORT int shape_cast(const sl_shape *shape, double x, double y, double dx, double dy,
                      double range) {
  sl_ray ray = {{x, y}, {dx, dy}, range};
  sl_shape_hit hit;
  return sl_shape_cast(shape, &ray, &hit) ? record_shape_hit(&hit) : failure(sl_ray_check(&ray));
}

EXPORT int shape_cast_segment(const sl_shape *shape, double x1, double y1, double x2, double y2) {
  sl_shape_hit hit;
  if (sl_shape_cast_segment(shape, XY(x1, y1), XY(x2, y2), &hit)) return record_shape_hit(&hit);
  return failure(points_check(XY(x1, y1), XY(x2, y2)));
}

EXPORT bool shape_overlaps(const sl_shape *a, const sl_shape *b) { return sl_overlaps(a, b); }
EXPORT bool shape_covers(const sl_shape *a, const sl_shape *b) { return sl_covers(a, b); }

EXPORT int shape_crossings(const sl_shape *a, const sl_shape *b) {

  size_t room = staging_capacity(sizeof(sl_crossing));
  size_t count = sl_crossings(a, b, staging_reserve(room, sizeof(sl_crossing)), room);
  sl_crossing *crossings = staging_reserve(count, sizeof *crossings);
  double *at = list_reserve(count, 4);
  if (!crossings || !at) return failure(SL_ERROR_MEMORY);
  if (count > room) sl_crossings(a, b, crossings, count);
  for (const sl_crossing *c = crossings; c < crossings + count; c++)
    at = PUT(at, c->point.x, c->point.y, c->edge_a, c->edge_b);
  return (int)count;
}

EXPORT void shape_distance(const sl_shape *a, const sl_shape *b) {
  sl_gap gap;
  if (sl_distance(a, b, &gap)) put_gap(record, gap);
}

EXPORT bool shape_separation(const sl_shape *a, const sl_shape *b) {
  sl_vec2 push;
  if (!sl_separation(a, b, &push)) return false;
  PUT(record, push.x, push.y);
  return true;
}

EXPORT int shape_sweep(const sl_shape *moving, const sl_shape *fixed, double dx, double dy) {
  sl_contact contact;
  if (!sl_sweep(moving, XY(dx, dy), fixed, &contact)) return failure(sl_point_check(XY(dx, dy)));
  put_contact(record, contact);
  return 1;
}
