// Intersects' points: where outlines cross, and where a line first hits one.
#include "base/isect.h"
#include "intersects.h"

// ---- The first hit along a line ----

typedef struct search {
  sl_exact_ray ray;
  sl_isect best; // Until something is found, the line's end.
  bool found;
} search;

SL_INLINE void begin_search(search *s, hull line, bool is_ray) {
  s->ray = sl_exact_ray_between(line.corners[0], line.corners[1]);
  s->best = (sl_isect){line.corners[1], line.corners[1], 1, 0, SL_ISECT_CORNER};
  if (is_ray) s->best = sl_isect_at_range(&s->ray, SL_UNLIMITED);
  s->found = false;
}

// Whether edge a-b is hit before all that the search has met so far.
static SL_NOINLINE bool try_edge(search *s, sl_vec2 a, sl_vec2 b) {
  if (!is_usable(a) || !is_usable(b)) return false;
  sl_isect isect = {a, b, 0, 0, SL_ISECT_ORIGIN};
  bool is_point = sl_same(s->ray.tail, s->ray.head);
  if (is_point ? !sl_on_segment(a, b, s->ray.origin) : !sl_intersect_edge(&s->ray, a, b, &isect))
    return false;
  if (sl_isect_order(&s->ray, &isect, &s->best) >= (s->found ? 0 : 1)) return false;
  s->best = isect;
  s->found = true;
  return true;
}

// Where line a-b crosses the line through c and d, in lengths of a-b.
SL_INLINE double crossing_fraction(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d) {
  return sl_cross_value(a, c, c, d) / sl_cross_value(a, b, c, d);
}

// Records the point and its fraction of the line. Unlike a scene's hit, it is the nearest that
// rounding allows, and so may be a hair past the edge.
SL_INLINE void record_crossing(const sl_exact_ray *ray, sl_vec2 a, sl_vec2 b, double fraction) {
  sl_vec2 point = sl_step(ray->origin, ray->direction, fraction);
  PUT(record, a.x == b.x ? a.x : point.x, a.y == b.y ? a.y : point.y, fraction);
}

SL_INLINE bool is_precise(const sl_isect *isect) { return isect->error <= 0x1p-44 * isect->t; }

static void record_hit(const search *s, bool is_ray) {
  const sl_isect *t = &s->best;
  double fraction = t->t;
  if (t->kind == SL_ISECT_EDGE && !is_precise(t))
    fraction = crossing_fraction(s->ray.tail, s->ray.head, t->a, t->b);
  if (!is_ray) fraction = sl_min(fraction, 1);
  sl_vec2 point = sl_isect_is_at_origin(t) ? s->ray.origin : t->a;
  if (t->kind == SL_ISECT_EDGE) record_crossing(&s->ray, t->a, t->b, fraction);
  else PUT(record, point.x, point.y, fraction);
}

// The side of the ray's line that the point is on, or 0 if it takes more than rounding to tell.
SL_INLINE int plain_side(const sl_exact_ray *ray, sl_vec2 p) {
  double left = ray->direction.x * (p.y - ray->origin.y);
  double right = ray->direction.y * (p.x - ray->origin.x);
  double error = SL_CROSS_ERROR * (fabs(left) + fabs(right));
  return (left - right > error) - (right - left > error);
}

// `numbers` holds each polygon's count of points and then the points. Returns the index of the one
// that is hit, or -1.
EXPORT int get_line_to_polygons(LINE_PARAMETERS(a), bool is_ray, const double *numbers,
                                int polygons) {
  if (!hull_is_usable(LINE(a))) return -1;
  search s;
  begin_search(&s, LINE(a), is_ray);
  int nearest = -1;
  for (int index = 0; index < polygons; index++) {
    size_t count = (size_t)*numbers++;
    const sl_vec2 *points = (const sl_vec2 *)numbers;
    numbers += 2 * count;
    if (count == 0) continue;
    int before = plain_side(&s.ray, points[count - 1]);
    for (size_t i = 0, previous = count - 1; i < count; previous = i++) {
      int side = plain_side(&s.ray, points[i]);
      if (side * before <= 0 && try_edge(&s, points[previous], points[i])) nearest = index;
      before = side;
    }
  }
  if (s.found) record_hit(&s, is_ray);
  return nearest;
}

EXPORT bool get_line_to_line(LINE_PARAMETERS(a), LINE_PARAMETERS(b), bool is_ray) {
  sl_exact_ray ray = sl_exact_ray_between(XY(ax1, ay1), XY(ax2, ay2));
  sl_vec2 c = {bx1, by1};
  sl_vec2 d = {bx2, by2};
  if (plain_side(&ray, c) * plain_side(&ray, d) > 0) return false;
  if (!hull_is_usable(LINE(a)) || !hull_is_usable(LINE(b))) return false;
  sl_isect isect;
  if (sl_certify_crossing(&ray, c, d, &isect) > 0 && is_precise(&isect) &&
      fabs(isect.t - 1) > isect.error) {
    record_crossing(&ray, c, d, isect.t);
    return is_ray || isect.t < 1;
  }
  search s;
  begin_search(&s, LINE(a), is_ray);
  if (try_edge(&s, c, d)) record_hit(&s, is_ray);
  return s.found;
}

// ---- Crossings, once for each pair of edges, left in the record as x, y pairs ----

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

// The first point from a towards b that it shares with c-d, which lies on the same line.
static sl_vec2 first_shared(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d) {
  if (sl_box_holds(sl_box_of(c, d), a)) return a;
  return sl_dot_sign(a, b, c, d) >= 0 ? c : d;
}

static SL_NOINLINE int hull_crossings(const hull *outer, const hull *inner) {
  sl_vec2 *points = (sl_vec2 *)record;
  int count = 0;
  uint32_t overlaps = 0;
  for (int i = 0; i < edge_count(outer); i++) {
    sl_vec2 a = outer->corners[i];
    sl_vec2 b = edge_end(outer, i);
    sl_box box = sl_box_of(a, b);
    for (int j = 0; j < edge_count(inner); j++) {
      sl_vec2 c = inner->corners[j];
      sl_vec2 d = edge_end(inner, j);
      if (!sl_boxes_meet(box, sl_box_of(c, d))) continue;
      int side_c = sl_orient(a, b, c);
      int side_d = sl_orient(a, b, d);
      if (side_c * side_d > 0 || sl_orient(c, d, a) * sl_orient(c, d, b) > 0) continue;
      if (side_c == side_d) overlaps |= 1U << count;
      if (side_c == side_d) points[count++] = first_shared(a, b, c, d);
      else if (side_c && side_d) points[count++] = sl_segment_meets_line(a, b, c, d);
      else points[count++] = side_c ? d : c;
    }
  }
  return overlaps ? drop_repeated_overlaps(points, count, overlaps) : count;
}

SL_INLINE int crossings_if_near(hull outer, hull inner) {
  return hulls_may_meet(outer, inner) ? hull_crossings(&outer, &inner) : 0;
}

EXPORT int get_line_to_rectangle(LINE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  return crossings_if_near(LINE(a), RECTANGLE(b));
}

EXPORT int get_rectangle_to_rectangle(RECTANGLE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  if (!((awidth > 0) & (aheight > 0) & (bwidth > 0) & (bheight > 0))) return 0;
  return crossings_if_near(RECTANGLE(a), RECTANGLE(b));
}

EXPORT int get_rectangle_to_triangle(RECTANGLE_PARAMETERS(a), TRIANGLE_PARAMETERS(b)) {
  return crossings_if_near(TRIANGLE(b), RECTANGLE(a));
}

EXPORT int get_triangle_to_line(TRIANGLE_PARAMETERS(a), LINE_PARAMETERS(b)) {
  return crossings_if_near(LINE(b), TRIANGLE(a));
}

EXPORT int get_triangle_to_triangle(TRIANGLE_PARAMETERS(a), TRIANGLE_PARAMETERS(b)) {
  return crossings_if_near(TRIANGLE(b), TRIANGLE(a));
}

SL_INLINE int edge_rim_crossings(sl_vec2 a, sl_vec2 b, disc d, sl_vec2 *points) {
  double fractions[2];
  int count = sl_segment_meets_circle(a, b, d.center, d.radius, fractions);
  for (int i = 0; i < count; i++)
    points[i] = d.radius == 0 ? d.center : sl_point_between(a, b, fractions[i]);
  return count;
}

static SL_NOINLINE int rim_crossings(const hull *h, disc d) {
  int count = 0;
  for (int i = 0; i < h->count; i++) {
    sl_vec2 a = h->corners[i];
    sl_vec2 b = edge_end(h, i);
    if (sl_boxes_meet(disc_box(d), sl_box_of(a, b)))
      count += edge_rim_crossings(a, b, d, (sl_vec2 *)record + count);
  }
  return count;
}

SL_INLINE int rim_crossings_if_near(hull h, disc d) {
  return disc_may_meet(d, hull_box(h)) && hull_is_usable(h) ? rim_crossings(&h, d) : 0;
}

EXPORT int get_line_to_circle(LINE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  if (!disc_may_meet(CIRCLE(b), hull_box(LINE(a))) || !hull_is_usable(LINE(a))) return 0;
  return edge_rim_crossings(XY(ax1, ay1), XY(ax2, ay2), CIRCLE(b), (sl_vec2 *)record);
}

EXPORT int get_circle_to_rectangle(CIRCLE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  return rim_crossings_if_near(RECTANGLE(b), CIRCLE(a));
}

EXPORT int get_triangle_to_circle(TRIANGLE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  return rim_crossings_if_near(TRIANGLE(a), CIRCLE(b));
}

// The larger x comes first or, if the centres are level, the larger y.
EXPORT int get_circle_to_circle(CIRCLE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  if (!discs_may_meet(CIRCLE(a), CIRCLE(b))) return 0;
  sl_vec2 offsets[2];
  int count = sl_circles_meet(XY(ax, ay), aradius, XY(bx, by), bradius, offsets);
  if (count == 0) return 0;
  int first = ay == by ? bx > ax : by < ay;
  PUT(record, ax + offsets[first].x, ay + offsets[first].y, ax + offsets[!first].x,
      ay + offsets[!first].y);
  return count;
}
