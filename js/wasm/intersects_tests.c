// Intersects' yes/no questions.
#include "intersects.h"

// Whether the line through a and b has all of `other` strictly on one side, which is not `own`.
SL_INLINE bool line_separates(sl_vec2 a, sl_vec2 b, int own, const hull *other) {
  int side = sl_orient(a, b, other->corners[0]);
  if (side == 0 || side == own) return false;
  for (int i = 1; i < other->count; i++)
    if (sl_orient(a, b, other->corners[i]) != side) return false;
  return true;
}

// A rectangle's edges have had their say in the test of the boxes.
SL_INLINE bool an_edge_separates(const hull *h, const hull *other) {
  const sl_vec2 *p = h->corners;
  if (h->count == 2) return line_separates(p[0], p[1], 0, other);
  if (h->count != 3) return false;
  int own = sl_orient(p[0], p[1], p[2]);
  for (int i = 0; i < 3; i++)
    if (line_separates(p[i], edge_end(h, i), own, other)) return true;
  return false;
}

SL_INLINE bool hulls_meet(hull a, hull b) {
  return sl_boxes_meet(a.box, b.box) && a.usable && b.usable && !an_edge_separates(&a, &b) &&
         !an_edge_separates(&b, &a);
}

EXPORT bool line_to_line(LINE_PARAMETERS(a), LINE_PARAMETERS(b)) {
  return hulls_meet(LINE(a), LINE(b));
}

EXPORT bool line_to_rectangle(LINE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  return hulls_meet(LINE(a), RECTANGLE(b));
}

EXPORT bool rectangle_to_triangle(RECTANGLE_PARAMETERS(a), TRIANGLE_PARAMETERS(b)) {
  return hulls_meet(RECTANGLE(a), TRIANGLE(b));
}

EXPORT bool triangle_to_line(TRIANGLE_PARAMETERS(a), LINE_PARAMETERS(b)) {
  return hulls_meet(LINE(b), TRIANGLE(a));
}

EXPORT bool triangle_to_triangle(TRIANGLE_PARAMETERS(a), TRIANGLE_PARAMETERS(b)) {
  return hulls_meet(TRIANGLE(a), TRIANGLE(b));
}

// Only comparisons, so these two take infinite rectangles as well.
EXPORT bool rectangle_to_rectangle(RECTANGLE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  return sl_boxes_meet(RECTANGLE(a).box, RECTANGLE(b).box) & (awidth > 0) & (aheight > 0) &
         (bwidth > 0) & (bheight > 0);
}

EXPORT bool rectangle_to_values(RECTANGLE_PARAMETERS(a), double left, double right, double top,
                                double bottom, double tolerance) {
  return sl_boxes_meet(sl_box_padded(RECTANGLE(a).box, tolerance),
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

SL_INLINE bool line_meets_disc(hull line, disc d) {
  return disc_may_meet(d, line.box) && line.usable &&
         sl_segment_reaches_disc(line.corners[0], line.corners[1], d.center, d.radius);
}

EXPORT bool circle_to_circle(CIRCLE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  if (!discs_may_meet(CIRCLE(a), CIRCLE(b))) return false;
  sl_vec2 offsets[2];
  return disc_holds(CIRCLE(a), XY(bx, by)) || disc_holds(CIRCLE(b), XY(ax, ay)) ||
         sl_circles_meet(XY(ax, ay), aradius, XY(bx, by), bradius, offsets);
}

EXPORT bool circle_to_rectangle(CIRCLE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  sl_box box = RECTANGLE(b).box;
  sl_vec2 nearest = {sl_clamp(ax, box.min.x, box.max.x), sl_clamp(ay, box.min.y, box.max.y)};
  return disc_may_meet(CIRCLE(a), box) && bwidth >= 0 && bheight >= 0 &&
         disc_holds(CIRCLE(a), nearest);
}

EXPORT bool line_to_circle(LINE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  return line_meets_disc(LINE(a), CIRCLE(b));
}

// Records an end that is in the disc, the start first, or else the point nearest to its centre.
EXPORT bool line_to_circle_nearest(LINE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  sl_vec2 start = {ax1, ay1};
  sl_vec2 end = {ax2, ay2};
  sl_vec2 along = sl_sub(end, start);
  double foot = sl_dot(sl_sub(XY(bx, by), start), along) / sl_dot(along, along);
  double fraction = sl_clamp(foot, 0, 1);
  bool meets = line_to_circle(ax1, ay1, ax2, ay2, bx, by, bradius);
  if (meets && disc_holds(CIRCLE(b), start)) fraction = 0;
  else if (meets && disc_holds(CIRCLE(b), end)) fraction = 1;
  sl_vec2 nearest = sl_point_between(start, end, fraction);
  PUT(record, nearest.x, nearest.y);
  return meets;
}

EXPORT bool point_to_line_segment(double x, double y, LINE_PARAMETERS(a)) {
  return sl_box_holds(LINE(a).box, XY(x, y)) && line_to_circle(ax1, ay1, ax2, ay2, x, y, 1);
}

EXPORT bool triangle_to_circle(TRIANGLE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  hull triangle = TRIANGLE(a);
  if (!disc_may_meet(CIRCLE(b), triangle.box) || !triangle.usable) return false;
  for (int i = 0; i < 3; i++)
    if (line_meets_disc(line_hull(triangle.corners[i], edge_end(&triangle, i)), CIRCLE(b)))
      return true;
  return hulls_meet(triangle, (hull){1, {{bx, by}}, {{bx, by}, {bx, by}}, true});
}

// ---- Polygons, which JavaScript has put in place as shapes ----

static sl_shape shape_of_hull(hull h) {
  const sl_vec2 *p = h.corners;
  if (!h.usable) return sl_polygon(NULL, 0);
  if (h.count == 2) return sl_segment(p[0], p[1]);
  return h.count == 3 ? sl_triangle(p[0], p[1], p[2]) : sl_rectangle(h.box);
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
