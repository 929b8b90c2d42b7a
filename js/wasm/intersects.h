// What the exports behind Phaser.Geom.Intersects share: Phaser's figures as shapes. The geometry is
// the core's. These files add only Phaser's conventions, such as the order of points.
#ifndef SL_JS_INTERSECTS_H
#define SL_JS_INTERSECTS_H

#include "base/meet.h"
#include "glue.h"
#include "shape/edge.h"

// Phaser code draws endless lines out to Number.MAX_SAFE_INTEGER, which is past SL_MAX_COORDINATE.
// Up to this size the predicates cannot overflow. NaN and anything larger meet nothing.
#define FARTHEST 1e30

SL_INLINE bool is_usable(sl_vec2 p) { return fabs(p.x) + fabs(p.y) <= FARTHEST; }

#define LINE_PARAMETERS(n) double n##x1, double n##y1, double n##x2, double n##y2
#define TRIANGLE_PARAMETERS(n) LINE_PARAMETERS(n), double n##x3, double n##y3
#define RECTANGLE_PARAMETERS(n) double n##x, double n##y, double n##width, double n##height
#define CIRCLE_PARAMETERS(n) double n##x, double n##y, double n##radius

// These are literals, not calls to sl_segment and its like, so that the compiler knows each count.
#define LINE(n) ((sl_shape){SL_CHAIN, 2, .held = {{n##x1, n##y1}, {n##x2, n##y2}}})
#define TRIANGLE(n)                                                                                \
  ((sl_shape){SL_POLYGON, 3, .held = {{n##x1, n##y1}, {n##x2, n##y2}, {n##x3, n##y3}}})
#define CIRCLE(n) ((sl_shape){SL_CIRCLE, 1, .radius = n##radius, .held = {{n##x, n##y}}})
#define RECTANGLE(n) rectangle_from(BOX(n), n##width >= 0 && n##height >= 0)
// The far corner is rounded, as Phaser's `right` and `bottom` are.
#define BOX(n) ((sl_box){{n##x, n##y}, {n##x + n##width, n##y + n##height}})

// One of negative size gets a NaN, and so meets nothing.
SL_INLINE sl_shape rectangle_from(sl_box box, bool is_valid) {
  sl_vec2 max = {is_valid ? box.max.x : NAN, box.max.y};
  return (sl_shape){SL_POLYGON, 4, .held = {box.min, {max.x, box.min.y}, max, {box.min.x, max.y}}};
}

// Most figures that a game tests are far apart, which their boxes show without a call.
SL_INLINE sl_box figure_box(sl_shape figure) {
  const sl_vec2 *p = figure.held;
  if (figure.count == 1) return sl_box_padded((sl_box){p[0], p[0]}, figure.radius);
  if (figure.count == 4) return (sl_box){p[0], p[2]};
  return figure.count == 2 ? sl_box_of(p[0], p[1]) : sl_box_with(sl_box_of(p[0], p[1]), p[2]);
}

#endif
