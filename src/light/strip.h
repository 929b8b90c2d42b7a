// A lit face, swept into its solid. It ends at the wall depth, at the far side of its own obstacle,
// or at a thin wall.
#ifndef SL_LIGHT_STRIP_H
#define SL_LIGHT_STRIP_H

#include "light/tracer.h"

// A part of a strip that is narrower than this share of it is rounding, where two edges meet.
#define SL_STRIP_SLIVER 0x1p-30
// A share of the light that rounds to 0 in a byte.
#define SL_UNSEEN_SHARE (1.0 / 512)

// The points start + x * along + y * inwards, for y from 0 to `depth` and x from 0 to
// 1 + spread * y. Its own frame divides x and y by that, which keeps lines straight.
typedef struct sl_inset_strip {
  sl_id id;
  sl_vec2 start, along, inwards;
  double depth, slack;
  double spread; // 0 if its sides are parallel; else they meet at the light.
  sl_affine x, y;
} sl_inset_strip;

// From the strip's own frame.
SL_INLINE sl_vec2 sl_strip_point(const sl_inset_strip *s, double x, double y) {
  double width = s->spread == 0 ? 1 : 1 / (1 - s->spread * y);
  return sl_step(sl_step(s->start, s->along, x * width), s->inwards, y * width);
}

SL_INLINE sl_vec2 sl_in_strip_axes(const sl_inset_strip *s, sl_vec2 p) {
  return (sl_vec2){sl_affine_at(s->x, p), sl_affine_at(s->y, p)};
}

double sl_lit_depth(const sl_tracer *tracer, const sl_obstacle *obstacle, sl_vec2 inwards);

// `inwards` is a unit vector, to the right of `along` or to its left.
sl_inset_strip sl_strip_from(const sl_tracer *tracer, sl_id id, sl_vec2 start, sl_vec2 along,
                             sl_vec2 inwards);

sl_box sl_strip_bounds(const sl_inset_strip *s);

// Gathers the edges that may end the strip. False if the strip would add nothing.
bool sl_gather_for_strip(sl_tracer *tracer, const sl_inset_strip *s, const sl_id ids[2]);

// Leaves how deep the strip gets in the profile, given the gathered edges. Those of `passed` do not
// end it.
bool sl_find_far_side(sl_tracer *tracer, const sl_inset_strip *s, sl_id passed);

// `depth` runs from 0 to 1. In a penumbra, the part that fades is a patch of its own, so that the
// brightness of each is nearly linear.
void sl_add_fading_patch(sl_tracer *tracer, const sl_convex *polygon, sl_affine share,
                         sl_affine depth);

// The part of the strip above a span of its profile, from x = `low` to `high`.
bool sl_strip_polygon(const sl_inset_strip *s, const sl_profile_span *whole, double low,
                      double high, sl_convex *polygon);

#endif
