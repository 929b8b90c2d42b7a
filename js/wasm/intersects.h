// What the exports behind Phaser.Geom.Intersects share. Phaser's functions take a few nanoseconds,
// so these go straight to the exact predicates where building an sl_shape would cost more.
#ifndef SL_JS_INTERSECTS_H
#define SL_JS_INTERSECTS_H

#include "base/meet.h"
#include "glue.h"

// Phaser code draws endless lines out to Number.MAX_SAFE_INTEGER, which is past SL_MAX_COORDINATE.
// The predicates used here stay exact well beyond that. NaN and anything larger meet nothing.
SL_INLINE bool is_usable(sl_vec2 p) { return fabs(p.x) + fabs(p.y) <= 1e30; }

// A point, segment, triangle or rectangle, which may be flat.
typedef struct hull {
  int count;
  sl_vec2 corners[4];
} hull;

typedef struct disc {
  sl_vec2 center;
  double radius;
} disc;

#define LINE_PARAMETERS(n) double n##x1, double n##y1, double n##x2, double n##y2
#define TRIANGLE_PARAMETERS(n) LINE_PARAMETERS(n), double n##x3, double n##y3
#define RECTANGLE_PARAMETERS(n) double n##x, double n##y, double n##width, double n##height
#define CIRCLE_PARAMETERS(n) double n##x, double n##y, double n##radius
#define LINE(n) line_hull(XY(n##x1, n##y1), XY(n##x2, n##y2))
#define TRIANGLE(n) triangle_hull(XY(n##x1, n##y1), XY(n##x2, n##y2), XY(n##x3, n##y3))
#define RECTANGLE(n) rectangle_hull(XY(n##x, n##y), XY(n##width, n##height))
#define CIRCLE(n) ((disc){{n##x, n##y}, n##radius})

SL_INLINE hull line_hull(sl_vec2 a, sl_vec2 b) { return (hull){2, {a, b}}; }
SL_INLINE hull triangle_hull(sl_vec2 a, sl_vec2 b, sl_vec2 c) { return (hull){3, {a, b, c}}; }

// The far corner is rounded, as Phaser's `right` and `bottom` are.
SL_INLINE hull rectangle_hull(sl_vec2 min, sl_vec2 size) {
  sl_vec2 max = sl_add(min, size);
  return (hull){4, {min, {max.x, min.y}, max, {min.x, max.y}}};
}

SL_INLINE sl_box hull_box(hull h) {
  if (h.count == 4) return (sl_box){h.corners[0], h.corners[2]};
  sl_box box = sl_box_of(h.corners[0], h.corners[1]);
  return h.count == 3 ? sl_box_with(box, h.corners[2]) : box;
}

// A rectangle of negative size is not.
SL_INLINE bool hull_is_usable(hull h) {
  const sl_vec2 *p = h.corners;
  if (h.count == 4)
    return is_usable(p[0]) && is_usable(p[2]) && p[0].x <= p[2].x && p[0].y <= p[2].y;
  return is_usable(p[0]) && is_usable(p[1]) && is_usable(p[2]);
}

SL_INLINE bool hulls_may_meet(hull a, hull b) {
  return sl_boxes_meet(hull_box(a), hull_box(b)) && hull_is_usable(a) && hull_is_usable(b);
}

SL_INLINE int edge_count(const hull *h) { return h->count == 2 ? 1 : h->count; }
SL_INLINE sl_vec2 edge_end(const hull *h, int edge) {
  return h->corners[edge + 1 < h->count ? edge + 1 : 0];
}

SL_INLINE bool disc_is_usable(disc d) {
  return is_usable(d.center) && d.radius >= 0 && d.radius <= 1e30;
}
SL_INLINE sl_box disc_box(disc d) { return sl_box_padded((sl_box){d.center, d.center}, d.radius); }

// False settles that they are apart, since rounding keeps the order of two sums.
SL_INLINE bool disc_may_meet(disc d, sl_box box) {
  return sl_boxes_meet(disc_box(d), box) && disc_is_usable(d);
}
SL_INLINE bool discs_may_meet(disc a, disc b) {
  return disc_may_meet(a, disc_box(b)) && disc_is_usable(b);
}

#endif
