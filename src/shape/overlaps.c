// Whether two shapes share a point.
#include "base/meet.h"
#include "sightline/shape.h"

static sl_vec2 edge_end(const sl_shape *shape, size_t i) {
  size_t start = 0;
  size_t end = shape->count;
  for (size_t r = 0; shape->ring_ends && (end = shape->ring_ends[r]) <= i; r++) start = end;
  return sl_shape_points(shape)[i + 1 < end ? i + 1 : shape->kind == SL_CHAIN ? i : start];
}

bool sl_contains_point(const sl_shape *shape, sl_vec2 p) {
  if (sl_shape_check(shape) != SL_OK || !sl_point_is_valid(p)) return false;
  const sl_vec2 *points = sl_shape_points(shape);
  if (shape->kind == SL_CIRCLE) return sl_circle_side(points[0], shape->radius, p) <= 0;
  bool inside = false;
  for (size_t i = 0; i < shape->count; i++) {
    sl_vec2 a = points[i];
    sl_vec2 b = edge_end(shape, i);
    if (sl_on_segment(a, b, p)) return true;
    if ((a.y > p.y) != (b.y > p.y)) inside ^= (sl_orient(a, b, p) > 0) == (b.y > a.y);
  }
  return inside && shape->kind == SL_POLYGON;
}

static bool edge_reaches(sl_vec2 a, sl_vec2 b, const sl_shape *shape) {
  const sl_vec2 *points = sl_shape_points(shape);
  if (shape->kind == SL_CIRCLE) return sl_segment_reaches_disc(a, b, points[0], shape->radius);
  for (size_t i = 0; i < shape->count; i++) {
    sl_vec2 c = points[i];
    sl_vec2 d = edge_end(shape, i);
    if (sl_boxes_meet(sl_box_of(a, b), sl_box_of(c, d)) &&
        sl_orient(a, b, c) * sl_orient(a, b, d) <= 0 &&
        sl_orient(c, d, a) * sl_orient(c, d, b) <= 0)
      return true;
  }
  return false;
}

static bool reaches_into(const sl_shape *a, const sl_shape *b) {
  for (size_t i = 0; i < a->count; i++) {
    sl_vec2 p = sl_shape_points(a)[i];
    if (sl_contains_point(b, p) || edge_reaches(p, edge_end(a, i), b)) return true;
  }
  return false;
}

bool sl_overlaps(const sl_shape *a, const sl_shape *b) {
  if (sl_shape_check(a) != SL_OK || sl_shape_check(b) != SL_OK) return false;
  sl_vec2 offsets[2];
  return reaches_into(a, b) || reaches_into(b, a) ||
         (a->kind == SL_CIRCLE && b->kind == SL_CIRCLE &&
          sl_circles_meet(*sl_shape_points(a), a->radius, *sl_shape_points(b), b->radius, offsets));
}
