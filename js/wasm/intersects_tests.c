// Intersects' yes/no questions.
#include "intersects.h"

// A power of two, which changes no answer, that brings FARTHEST within SL_MAX_COORDINATE.
#define SHRINK 0x1p-50

static double shrunk(double value, bool may_be_infinite) {
  return SHRINK * (may_be_infinite && fabs(value) > FARTHEST ? copysign(FARTHEST, value) : value);
}

static sl_shape shrunk_figure(sl_shape figure) {
  bool is_rectangle = figure.count == 4;
  for (sl_vec2 *p = figure.held; p < figure.held + figure.count; p++)
    *p = XY(shrunk(p->x, is_rectangle), shrunk(p->y, is_rectangle));
  figure.radius *= SHRINK;
  return figure;
}

static SL_NOINLINE bool far_figures_overlap(const sl_shape *a, const sl_shape *b) {
  sl_shape both[2] = {shrunk_figure(*a), shrunk_figure(*b)};
  return sl_overlaps(&both[0], &both[1]);
}

SL_INLINE bool is_far(sl_box box) {
  return (box.min.x < -SL_MAX_COORDINATE) | (box.min.y < -SL_MAX_COORDINATE) |
         (box.max.x > SL_MAX_COORDINATE) | (box.max.y > SL_MAX_COORDINATE);
}

SL_INLINE bool overlap(sl_shape a, sl_shape b) {
  if (!sl_boxes_meet(figure_box(a), figure_box(b))) return false;
  sl_shape both[2] = {a, b}; // Only now are they written to memory.
  if (is_far(figure_box(a)) || is_far(figure_box(b)))
    return far_figures_overlap(&both[0], &both[1]);
  return sl_overlaps(&both[0], &both[1]);
}

#define OVERLAP_TEST(name, A, B)                                                                   \
  EXPORT bool name(A##_PARAMETERS(a), B##_PARAMETERS(b)) { return overlap(A(a), B(b)); }

// clang-format off
OVERLAP_TEST(circle_to_circle, CIRCLE, CIRCLE)
OVERLAP_TEST(circle_to_rectangle, CIRCLE, RECTANGLE)
OVERLAP_TEST(line_to_circle, LINE, CIRCLE)
OVERLAP_TEST(line_to_line, LINE, LINE)
OVERLAP_TEST(line_to_rectangle, LINE, RECTANGLE)
OVERLAP_TEST(rectangle_to_triangle, RECTANGLE, TRIANGLE)
OVERLAP_TEST(triangle_to_circle, TRIANGLE, CIRCLE)
OVERLAP_TEST(triangle_to_line, TRIANGLE, LINE)
OVERLAP_TEST(triangle_to_triangle, TRIANGLE, TRIANGLE)
// clang-format on

EXPORT bool rectangle_to_rectangle(RECTANGLE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  return sl_boxes_meet(BOX(a), BOX(b)) & (awidth > 0) & (aheight > 0) & (bwidth > 0) &
         (bheight > 0);
}

EXPORT bool rectangle_to_values(RECTANGLE_PARAMETERS(a), double left, double right, double top,
                                double bottom, double tolerance) {
  return sl_boxes_meet(sl_box_padded(BOX(a), tolerance), (sl_box){{left, top}, {right, bottom}});
}

EXPORT bool get_rectangle_intersection(RECTANGLE_PARAMETERS(a), RECTANGLE_PARAMETERS(b)) {
  if (!rectangle_to_rectangle(ax, ay, awidth, aheight, bx, by, bwidth, bheight)) return false;
  put_box(record, sl_box_shared(BOX(a), BOX(b)));
  return true;
}

// Records an end that is in the circle, the start first, or else the point nearest to its centre.
EXPORT bool line_to_circle_nearest(LINE_PARAMETERS(a), CIRCLE_PARAMETERS(b)) {
  sl_vec2 start = {ax1, ay1};
  sl_vec2 end = {ax2, ay2};
  sl_vec2 nearest = sl_nearest_on_segment(start, end, XY(bx, by));
  bool meets = line_to_circle(ax1, ay1, ax2, ay2, bx, by, bradius);
  if (meets && sl_circle_side(XY(bx, by), bradius, start) <= 0) nearest = start;
  else if (meets && sl_circle_side(XY(bx, by), bradius, end) <= 0) nearest = end;
  PUT(record, nearest.x, nearest.y);
  return meets;
}

EXPORT bool point_to_line_segment(double x, double y, LINE_PARAMETERS(a)) {
  return sl_box_holds(figure_box(LINE(a)), XY(x, y)) && line_to_circle(ax1, ay1, ax2, ay2, x, y, 1);
}

// ---- The figure that a polygon is tested against ----

static const sl_shape *hold(sl_shape figure) {
  static sl_shape held;
  held = figure;
  return &held;
}

EXPORT const sl_shape *line_shape(LINE_PARAMETERS(a)) { return hold(LINE(a)); }
EXPORT const sl_shape *triangle_shape(TRIANGLE_PARAMETERS(a)) { return hold(TRIANGLE(a)); }
EXPORT const sl_shape *rectangle_shape(RECTANGLE_PARAMETERS(a)) { return hold(RECTANGLE(a)); }
EXPORT const sl_shape *circle_shape(CIRCLE_PARAMETERS(a)) { return hold(CIRCLE(a)); }
