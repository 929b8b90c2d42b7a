// One edge of a shape: a segment, a point or a circle. Every question about two shapes comes down
// to questions about two edges, so none needs a function for each pair of kinds.
#ifndef SL_SHAPE_EDGE_H
#define SL_SHAPE_EDGE_H

#include "base/isect.h"
#include "shape/tolerances.h"
#include "sightline/shape.h"

// All that lies within `radius` of the segment a-b. One with a radius has a equal to b.
typedef struct sl_edge {
  sl_vec2 a, b;
  double radius;
  uint32_t index; // In its shape.
  bool starts_ring;
} sl_edge;

SL_INLINE bool sl_edge_is_point(const sl_edge *edge) { return sl_same(edge->a, edge->b); }

SL_INLINE sl_box sl_edge_box(const sl_edge *edge) {
  return sl_box_padded(sl_box_of(edge->a, edge->b), edge->radius);
}

// The largest size of a coordinate in the box.
SL_INLINE double sl_box_magnitude(sl_box box) {
  return sl_max(sl_magnitude(box.min), sl_magnitude(box.max));
}

// The part that two boxes share. They meet.
SL_INLINE sl_box sl_box_shared(sl_box a, sl_box b) {
  return (sl_box){{sl_max(a.min.x, b.min.x), sl_max(a.min.y, b.min.y)},
                  {sl_min(a.max.x, b.max.x), sl_min(a.max.y, b.max.y)}};
}

// The longer side of the box.
SL_INLINE double sl_box_extent(sl_box box) {
  return sl_max(box.max.x - box.min.x, box.max.y - box.min.y);
}

// `v` at unit length, or (0, 0) if it has none.
SL_INLINE sl_vec2 sl_unit_or_zero(sl_vec2 v) {
  // A very short vector is scaled up, exactly, so that its square does not underflow.
  if (SL_UNLIKELY(sl_magnitude(v) < 0x1p-400)) v = sl_scale(v, 0x1p600);
  double length = sl_length(v);
  return length > 0 ? (sl_vec2){v.x / length + 0, v.y / length + 0} : (sl_vec2){0, 0};
}

// Whether segments a-b and c-d, whose boxes meet, share a point. Exact.
SL_INLINE bool sl_segments_touch(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d) {
  return sl_orient(a, b, c) * sl_orient(a, b, d) <= 0 &&
         sl_orient(c, d, a) * sl_orient(c, d, b) <= 0;
}

// The first point from a towards b that is on c-d. The segments touch.
sl_vec2 sl_first_shared_point(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d);

// Whether they share a point. Exact.
bool sl_edges_touch(const sl_edge *p, const sl_edge *q);

// The exact sign of |a - b| - |radius + other_radius|.
int sl_compare_distance(sl_vec2 a, sl_vec2 b, double radius, double other_radius);

// The point of segment a-b that is nearest to p.
sl_vec2 sl_nearest_on_segment(sl_vec2 a, sl_vec2 b, sl_vec2 p);

// The t at which a ray meets a straight edge, to this relative error: under the 1e-13 that points
// promise.
#define SL_PRECISE_T_ERROR 0x1p-44
SL_INLINE double sl_precise_t(const sl_exact_ray *ray, const sl_isect *isect) {
  if (isect->kind != SL_ISECT_EDGE || isect->error <= SL_PRECISE_T_ERROR * isect->t)
    return isect->t;
  return sl_cross_value(ray->origin, isect->a, isect->a, isect->b) /
         sl_cross_value(ray->tail, ray->head, isect->a, isect->b);
}

// As sl_distance.
sl_gap sl_edges_gap(const sl_edge *p, const sl_edge *q);

// An interval is empty if `enter` is above `leave`.
typedef struct sl_interval {
  double enter, leave;
} sl_interval;

// When `p`, moving along the unit vector `heading` for all time, is within `margin` of `q`.
// Rounded.
sl_interval sl_edges_overlap_times(const sl_edge *p, sl_vec2 heading, const sl_edge *q,
                                   double margin);

#endif
