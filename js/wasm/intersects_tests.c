// Intersects' yes/no questions.
#include "intersects.h"
#include "shape/edge.h"

// Whether an edge of the line or triangle has all of `other` strictly on its outer side. It takes
// every side, since stopping early needs branches that cannot be guessed.
SL_INLINE bool an_edge_separates(const hull *h, const hull *other) {
  const sl_vec2 *p = h->corners;
  int all_inside = h->count == 3 ? sl_orient(p[0], p[1], p[2]) * other->count : 0;
  int apart = 0;
  for (int edge = 0; edge < edge_count(h); edge++) {
    int sides = 0;
    for (int i = 0; i < other->count; i++)
      sides += sl_orient(p[edge], edge_end(h, edge), other->corners[i]);
    apart |= (sides * sides == other->count * other->count) & (sides != all_inside);
  }
  return apart;
}

// A rectangle's edges have their say in the test of the boxes.
SL_INLINE bool hulls_meet(hull a, hull b) {
  return hulls_may_meet(a, b) && !an_edge_separates(&a, &b) &&
         (b.count == 4 || !an_edge_separates(&b, &a));
}

// For the whole line through the hull's two points.
SL_INLINE bool line_meets_segment(hull line, sl_vec2 a, sl_vec2 b) {
  const sl_vec2 *p = line.corners;
  return sl_orient(p[0], p[1], a) * sl_orient(p[0], p[1], b) <= 0;
}

EXPORT bool line_to_line(LINE_PARAMETERS(a), LINE_PARAMETERS(b)) {
  return hulls_may_meet(LINE(a), LINE(b)) &&
         line_meets_segment(LINE(a), XY(bx1, by1), XY(bx2, by2)) &&
         line_meets_segment(LINE(b), XY(ax1, ay1), XY(ax2, ay2));
}

// A line that meets a box meets the diagonal that slopes the other way.
EXPORT bool line_to_rectangle(LINE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  bool rising = (ax1 < ax2) == (ay1 < ay2);
  double right = bx + bwidth;
  return hulls_may_meet(LINE(a), RECTANGLE(b)) &&
         line_meets_segment(LINE(a), XY(rising ? right : bx, by),
                            XY(rising ? bx : right, by + bheight));
}

EXPORT bool rectangle_to_triangle(RECTANGLE_PARAMETERS(a), TRIANGLE_PARAMETERS(b)) {
  return hulls_meet(TRIANGLE(b), RECTANGLE(a));
}

EXPORT bool triangle_to_line(TRIANGLE_PARAMETERS(a), LINE_PARAMETERS(b)) {
  return hulls_meet(LINE(b), TRIANGLE(a));
}

EXPORT bool triangle_to_triangle(TRIANGLE_PARAMETERS(a), TRIANGLE_PARAMETERS(b)) {
  return hulls_meet(TRIANGLE(a), TRIANGLE(b));
}

// Only comparisons, so these two take infinite rectangles as well.
EXPORT bool rectangle_to_rectangle(RECTANGLE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  return sl_boxes_meet(hull_box(RECTANGLE(a)), hull_box(RECTANGLE(b))) & (awidth > 0) &
         (aheight > 0) & (bwidth > 0) & (bheight > 0);
}

EXPORT bool rectangle_to_values(RECTANGLE_PARAMETERS(a), double left, double right, double top,
                                double bottom, double tolerance) {
  return sl_boxes_meet(sl_box_padded(hull_box(RECTANGLE(a)), tolerance),
                       (sl_box){{left, top}, {right, bottom}});
}

EXPORT bool get_rectangle_intersection(RECTANGLE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  if (!rectangle_to_rectangle(ax, ay, awidth, aheight, bx, by, bwidth, bheight)) return false;
  put_box(record, (sl_box){{sl_max(ax, bx), sl_max(ay, by)},
                           {sl_min(ax + awidth, bx + bwidth), sl_min(ay + aheight, by + bheight)}});
  return true;
}

// ---- Discs ----

SL_INLINE bool disc_holds(disc d, sl_vec2 p) { return sl_circle_side(d.center, d.radius, p) <= 0; }

// Whether rounding cannot have changed the sign of a difference of squared lengths of this size.
SL_INLINE bool is_clear(double difference, double size) {
  return fabs(difference) > 0x1p-40 * size;
}

// How far from a towards b the segment comes nearest to the point.
SL_INLINE double nearest_fraction(sl_vec2 a, sl_vec2 b, sl_vec2 point) {
  sl_vec2 along = sl_sub(b, a);
  return sl_clamp(sl_dot(sl_sub(point, a), along) / sl_dot(along, along), 0, 1);
}

SL_INLINE bool segment_meets_disc(sl_vec2 a, sl_vec2 b, disc d) {
  sl_vec2 from_center = sl_sub(a, d.center);
  sl_vec2 nearest = sl_step(from_center, sl_sub(b, a), nearest_fraction(a, b, d.center));
  double excess = sl_dot(nearest, nearest) - d.radius * d.radius;
  if (is_clear(excess, sl_dot(from_center, from_center))) return excess < 0;
  return sl_segment_reaches_disc(a, b, d.center, d.radius);
}

EXPORT bool circle_to_circle(CIRCLE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  if (!discs_may_meet(CIRCLE(a), CIRCLE(b))) return false;
  sl_vec2 between = {bx - ax, by - ay};
  double reach = (aradius + bradius) * (aradius + bradius);
  if (is_clear(sl_dot(between, between) - reach, reach)) return sl_dot(between, between) < reach;
  return sl_compare_distance(XY(ax, ay), XY(bx, by), aradius, bradius) <= 0;
}

EXPORT bool circle_to_rectangle(CIRCLE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  sl_box box = hull_box(RECTANGLE(b));
  sl_vec2 nearest = {sl_clamp(ax, box.min.x, box.max.x), sl_clamp(ay, box.min.y, box.max.y)};
  return disc_may_meet(CIRCLE(a), box) && bwidth >= 0 && bheight >= 0 &&
         disc_holds(CIRCLE(a), nearest);
}

EXPORT bool line_to_circle(LINE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  return disc_may_meet(CIRCLE(b), hull_box(LINE(a))) && hull_is_usable(LINE(a)) &&
         segment_meets_disc(XY(ax1, ay1), XY(ax2, ay2), CIRCLE(b));
}

// Records an end that is in the disc, the start first, or else the point nearest to its centre.
EXPORT bool line_to_circle_nearest(LINE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  sl_vec2 start = {ax1, ay1};
  sl_vec2 end = {ax2, ay2};
  double fraction = nearest_fraction(start, end, XY(bx, by));
  bool meets = line_to_circle(ax1, ay1, ax2, ay2, bx, by, bradius);
  if (meets && disc_holds(CIRCLE(b), start)) fraction = 0;
  else if (meets && disc_holds(CIRCLE(b), end)) fraction = 1;
  sl_vec2 nearest = sl_point_between(start, end, fraction);
  PUT(record, nearest.x, nearest.y);
  return meets;
}

EXPORT bool point_to_line_segment(double x, double y, LINE_PARAMETERS(a)) {
  return sl_box_holds(hull_box(LINE(a)), XY(x, y)) && line_to_circle(ax1, ay1, ax2, ay2, x, y, 1);
}

EXPORT bool triangle_to_circle(TRIANGLE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  hull triangle = TRIANGLE(a);
  if (!disc_may_meet(CIRCLE(b), hull_box(triangle)) || !hull_is_usable(triangle)) return false;
  for (int i = 0; i < 3; i++)
    if (segment_meets_disc(triangle.corners[i], edge_end(&triangle, i), CIRCLE(b))) return true;
  return sl_box_holds(hull_box(triangle), XY(bx, by)) &&
         !an_edge_separates(&triangle, &(hull){1, {{bx, by}}});
}

// ---- Polygons, which JavaScript has put in place as shapes ----

static sl_shape shape_of_hull(hull h) {
  const sl_vec2 *p = h.corners;
  if (!hull_is_usable(h)) return sl_polygon(NULL, 0);
  if (h.count == 2) return sl_segment(p[0], p[1]);
  return h.count == 3 ? sl_triangle(p[0], p[1], p[2]) : sl_rectangle(hull_box(h));
}

static sl_shape other;

static const sl_shape *hold(sl_shape shape) {
  other = shape;
  return &other;
}

EXPORT const sl_shape *line_shape(LINE_PARAMETERS(a)) { return hold(shape_of_hull(LINE(a))); }

EXPORT const sl_shape *triangle_shape(TRIANGLE_PARAMETERS(a)) {
  return hold(shape_of_hull(TRIANGLE(a)));
}

EXPORT const sl_shape *rectangle_shape(RECTANGLE_PARAMETERS(a)) {
  return hold(shape_of_hull(RECTANGLE(a)));
}

EXPORT const sl_shape *circle_shape(CIRCLE_PARAMETERS(a)) {
  return hold(sl_circle(XY(ax, ay), aradius));
}
