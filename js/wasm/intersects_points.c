// Intersects' points: where a line first hits an outline, and where outlines cross.
#include "base/isect.h"
#include "intersects.h"

// ---- The first hit along a line ----

typedef struct first_hit {
  sl_exact_ray ray;
  sl_isect isect; // Until something is found, the line's end.
  bool found;
} first_hit;

SL_INLINE first_hit no_hit_yet(sl_vec2 from, sl_vec2 to, bool is_ray) {
  sl_exact_ray ray = sl_exact_ray_between(from, to);
  sl_isect end = {to, to, 1, 0, SL_ISECT_CORNER};
  return (first_hit){ray, is_ray ? sl_isect_at_range(&ray, SL_UNLIMITED) : end, false};
}

// Whether edge a-b is hit before all that was hit so far.
SL_INLINE bool try_edge(first_hit *hit, sl_vec2 a, sl_vec2 b) {
  if (!is_usable(a) || !is_usable(b)) return false;
  sl_isect isect = {a, b, 0, 0, SL_ISECT_ORIGIN};
  bool is_point = sl_same(hit->ray.tail, hit->ray.head);
  if (is_point ? !sl_on_segment(a, b, hit->ray.origin)
               : !sl_intersect_edge(&hit->ray, a, b, &isect))
    return false;
  if (sl_isect_order(&hit->ray, &isect, &hit->isect) >= (hit->found ? 0 : 1)) return false;
  hit->isect = isect;
  hit->found = true;
  return true;
}

// Records the point and its fraction of the line. A scene's hit stops short of the edge, but
// Phaser's is the nearest that rounding allows, and exactly on an edge that is level or upright.
SL_INLINE void record_hit(const first_hit *hit, bool is_ray) {
  const sl_exact_ray *ray = &hit->ray;
  sl_vec2 a = hit->isect.a;
  sl_vec2 b = hit->isect.b;
  bool crosses = hit->isect.kind == SL_ISECT_EDGE;
  double t = sl_precise_t(ray, &hit->isect);
  if (!is_ray) t = sl_min(t, 1);
  sl_vec2 point = sl_step(ray->origin, ray->direction, t);
  if (hit->isect.kind == SL_ISECT_CORNER) point = a;
  PUT(record, crosses && a.x == b.x ? a.x : point.x, crosses && a.y == b.y ? a.y : point.y, t);
}

// The side of the line that a point is on; 0 for an unusable point, which try_edge then refuses.
SL_INLINE int side_of(const first_hit *hit, sl_vec2 p) {
  return is_usable(p) ? sl_ray_side(&hit->ray, p) : 0;
}

// `numbers` holds each polygon's count of points and then the points. Returns the index of the one
// that is hit, or -1.
EXPORT int get_line_to_polygons(LINE_PARAMETERS(a), bool is_ray, const double *numbers,
                                int polygons) {
  if (!is_usable(XY(ax1, ay1)) || !is_usable(XY(ax2, ay2))) return -1;
  first_hit hit = no_hit_yet(XY(ax1, ay1), XY(ax2, ay2), is_ray);
  int nearest = -1;
  for (int index = 0; index < polygons; index++) {
    size_t count = (size_t)*numbers++;
    const sl_vec2 *points = (const sl_vec2 *)numbers;
    numbers += 2 * count;
    int before = count ? side_of(&hit, points[count - 1]) : 0;
    for (size_t i = 0, previous = count - 1; i < count; previous = i++) {
      int side = side_of(&hit, points[i]);
      if (side * before <= 0 && try_edge(&hit, points[previous], points[i])) nearest = index;
      before = side;
    }
  }
  if (hit.found) record_hit(&hit, is_ray);
  return nearest;
}

EXPORT bool get_line_to_line(LINE_PARAMETERS(a), LINE_PARAMETERS(b), bool is_ray) {
  if (!is_ray && !sl_boxes_meet(figure_box(LINE(a)), figure_box(LINE(b)))) return false;
  if (!is_usable(XY(ax1, ay1)) || !is_usable(XY(ax2, ay2))) return false;
  first_hit hit = no_hit_yet(XY(ax1, ay1), XY(ax2, ay2), is_ray);
  if (side_of(&hit, XY(bx1, by1)) * side_of(&hit, XY(bx2, by2)) > 0) return false;
  if (try_edge(&hit, XY(bx1, by1), XY(bx2, by2))) record_hit(&hit, is_ray);
  return hit.found;
}

// ---- Crossings, once for each pair of edges, left in the record as x, y pairs ----

SL_INLINE bool figure_is_usable(sl_shape figure) {
  const sl_vec2 *p = figure.held; // A rectangle's last corner adds no number.
  return is_usable(p[0]) && is_usable(p[1]) && is_usable(p[2]) && figure.radius >= 0 &&
         figure.radius <= FARTHEST;
}

SL_INLINE bool may_cross(sl_shape a, sl_shape b) {
  return sl_boxes_meet(figure_box(a), figure_box(b)) && figure_is_usable(a) && figure_is_usable(b);
}

SL_INLINE size_t edge_count(const sl_shape *figure) {
  return figure->count == 2 ? 1 : figure->count;
}
SL_INLINE sl_vec2 edge_end(const sl_shape *figure, size_t edge) {
  return figure->held[edge + 1 < figure->count ? edge + 1 : 0];
}

// Edges that run along each other, or are points, give their first shared point only if no other
// pair does: so identical boxes have eight points, and a line within an edge has one.
static int drop_repeated_overlaps(sl_vec2 *points, int count, uint32_t overlaps) {
  int kept = 0;
  for (int i = 0; i < count; i++) {
    bool repeated = false;
    for (int j = 0; j < count && (overlaps >> i & 1); j++) {
      bool rival = j < kept || (j > i && !(overlaps >> j & 1));
      repeated |= rival && sl_same(points[i], points[j]);
    }
    if (!repeated) points[kept++] = points[i];
  }
  return kept;
}

static SL_NOINLINE int edge_crossings(sl_shape outer, sl_shape inner) {
  sl_vec2 *points = (sl_vec2 *)record;
  int count = 0;
  uint32_t overlaps = 0;
  for (size_t i = 0; i < edge_count(&outer); i++) {
    for (size_t j = 0; j < edge_count(&inner); j++) {
      sl_vec2 a = outer.held[i];
      sl_vec2 b = edge_end(&outer, i);
      sl_vec2 c = inner.held[j];
      sl_vec2 d = edge_end(&inner, j);
      if (!sl_boxes_meet(sl_box_of(a, b), sl_box_of(c, d)) || !sl_segments_touch(a, b, c, d))
        continue;
      overlaps |= (uint32_t)(sl_cross_sign(a, b, c, d) == 0) << count;
      points[count++] = sl_first_shared_point(a, b, c, d);
    }
  }
  return overlaps ? drop_repeated_overlaps(points, count, overlaps) : count;
}

static SL_NOINLINE int rim_crossings(sl_shape figure, sl_shape circle) {
  sl_vec2 *points = (sl_vec2 *)record;
  sl_vec2 center = circle.held[0];
  int count = 0;
  for (size_t i = 0; i < edge_count(&figure); i++) {
    sl_vec2 a = figure.held[i];
    sl_vec2 b = edge_end(&figure, i);
    if (!sl_boxes_meet(sl_box_padded((sl_box){center, center}, circle.radius), sl_box_of(a, b)))
      continue;
    double fractions[2];
    int found = sl_segment_meets_circle(a, b, center, circle.radius, fractions);
    for (int k = 0; k < found; k++)
      points[count++] = circle.radius == 0 ? center : sl_point_between(a, b, fractions[k]);
  }
  return count;
}

// The points come by the edges of `outer`, and then by those of `inner`.
SL_INLINE int crossings(sl_shape outer, sl_shape inner) {
  if (!may_cross(outer, inner)) return 0;
  return inner.kind == SL_CIRCLE ? rim_crossings(outer, inner) : edge_crossings(outer, inner);
}

EXPORT int get_line_to_rectangle(LINE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  return crossings(LINE(a), RECTANGLE(b));
}

EXPORT int get_rectangle_to_rectangle(RECTANGLE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  if (!((awidth > 0) & (aheight > 0) & (bwidth > 0) & (bheight > 0))) return 0;
  return crossings(RECTANGLE(a), RECTANGLE(b));
}

EXPORT int get_rectangle_to_triangle(RECTANGLE_PARAMETERS(a), TRIANGLE_PARAMETERS(b)) {
  return crossings(TRIANGLE(b), RECTANGLE(a));
}

EXPORT int get_triangle_to_line(TRIANGLE_PARAMETERS(a), LINE_PARAMETERS(b)) {
  return crossings(LINE(b), TRIANGLE(a));
}

EXPORT int get_triangle_to_triangle(TRIANGLE_PARAMETERS(a), TRIANGLE_PARAMETERS(b)) {
  return crossings(TRIANGLE(b), TRIANGLE(a));
}

EXPORT int get_line_to_circle(LINE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  return crossings(LINE(a), CIRCLE(b));
}

EXPORT int get_circle_to_rectangle(CIRCLE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  return crossings(RECTANGLE(b), CIRCLE(a));
}

EXPORT int get_triangle_to_circle(TRIANGLE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  return crossings(TRIANGLE(a), CIRCLE(b));
}

// The larger x comes first or, if the centres are level, the larger y.
EXPORT int get_circle_to_circle(CIRCLE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  if (!may_cross(CIRCLE(a), CIRCLE(b))) return 0;
  sl_vec2 offsets[2];
  int count = sl_circles_meet(XY(ax, ay), aradius, XY(bx, by), bradius, offsets);
  if (count == 0) return 0;
  int first = ay == by ? bx > ax : by < ay;
  PUT(record, ax + offsets[first].x, ay + offsets[first].y, ax + offsets[!first].x,
      ay + offsets[!first].y);
  return count;
}
