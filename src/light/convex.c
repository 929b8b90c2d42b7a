// Sutherland and Hodgman's clipping (Reentrant Polygon Clipping, 1974), and separating axes.
#include "light/convex.h"

bool sl_convex_clip(const sl_convex *from, sl_affine f, sl_convex *to) {
  double values[SL_CONVEX_POINTS];
  bool some_in = false, some_out = false;
  for (uint32_t i = 0; i < from->count; i++) {
    values[i] = sl_affine_at(f, from->points[i]);
    some_in |= values[i] > 0;
    some_out |= values[i] < 0;
  }
  if (!some_in) return false;
  if (!some_out) {
    if (to != from) *to = *from;
    return true;
  }
  sl_convex kept;
  kept.count = 0;
  for (uint32_t i = 0, before = from->count - 1; i < from->count; before = i++) {
    sl_vec2 a = from->points[before], b = from->points[i];
    if (values[before] * values[i] < 0 && kept.count < SL_CONVEX_POINTS)
      kept.points[kept.count++] =
          sl_step(a, sl_sub(b, a), values[before] / (values[before] - values[i]));
    if (values[i] >= 0 && kept.count < SL_CONVEX_POINTS) kept.points[kept.count++] = b;
  }
  *to = kept;
  return kept.count >= 3;
}

bool sl_convex_clip_to_box(sl_convex *polygon, sl_box box) {
  return sl_convex_clip(polygon, (sl_affine){{1, 0}, -box.min.x}, polygon) &&
         sl_convex_clip(polygon, (sl_affine){{0, 1}, -box.min.y}, polygon) &&
         sl_convex_clip(polygon, (sl_affine){{-1, 0}, box.max.x}, polygon) &&
         sl_convex_clip(polygon, (sl_affine){{0, -1}, box.max.y}, polygon);
}

static bool has_separating_edge(const sl_convex *polygon, const sl_convex *other, double slack) {
  for (uint32_t i = 0; i < polygon->count; i++) {
    sl_affine side = sl_convex_side(polygon, i);
    double length = sl_magnitude(side.gradient), deepest = -HUGE_VAL;
    for (uint32_t j = 0; j < other->count; j++)
      deepest = sl_max(deepest, sl_affine_at(side, other->points[j]));
    // An edge no longer than the slack has no direction to speak of.
    if (length > slack && deepest <= slack * length) return true;
  }
  return false;
}

bool sl_convex_are_apart(const sl_convex *a, const sl_convex *b, double slack) {
  return has_separating_edge(a, b, slack) || has_separating_edge(b, a, slack);
}
