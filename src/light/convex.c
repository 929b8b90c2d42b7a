// Sutherland and Hodgman's clipping (Reentrant Polygon Clipping, 1974).
#include "light/convex.h"

SL_INLINE void push_convex_point(sl_convex *polygon, sl_vec2 point) {
  if (polygon->count < SL_CONVEX_POINTS) polygon->points[polygon->count++] = point;
}

SL_INLINE double value_beyond_slack(sl_affine f, sl_vec2 point, double slack) {
  double value = sl_affine_at(f, point);
  return fabs(value) > slack ? value : 0;
}

void sl_convex_split(const sl_convex *whole, sl_affine f, double slack, sl_convex *inside,
                     sl_convex *outside) {
  inside->count = outside->count = 0;
  sl_vec2 a = whole->points[whole->count - 1];
  double at_a = value_beyond_slack(f, a, slack);
  for (uint32_t i = 0, count = whole->count; i < count; i++) {
    sl_vec2 b = whole->points[i];
    double at_b = value_beyond_slack(f, b, slack);
    if (at_a * at_b < 0) {
      sl_vec2 crossing = sl_step(a, sl_sub(b, a), at_a / (at_a - at_b));
      push_convex_point(inside, crossing);
      push_convex_point(outside, crossing);
    }
    if (at_b >= 0) push_convex_point(inside, b);
    if (at_b <= 0) push_convex_point(outside, b);
    a = b;
    at_a = at_b;
  }
}

bool sl_convex_clip(const sl_convex *from, sl_affine f, sl_convex *to) {
  sl_value_range range = sl_convex_range(from, f);
  if (!(range.high > 0)) return false;
  if (range.low >= 0) {
    if (to != from) *to = *from;
    return true;
  }
  sl_convex inside, outside;
  sl_convex_split(from, f, 0, &inside, &outside);
  *to = inside;
  return inside.count >= 3;
}

bool sl_convex_clip_to_box(sl_convex *polygon, sl_box box) {
  return sl_convex_clip(polygon, (sl_affine){{1, 0}, -box.min.x}, polygon) &&
         sl_convex_clip(polygon, (sl_affine){{0, 1}, -box.min.y}, polygon) &&
         sl_convex_clip(polygon, (sl_affine){{-1, 0}, box.max.x}, polygon) &&
         sl_convex_clip(polygon, (sl_affine){{0, -1}, box.max.y}, polygon);
}
