#include "sight/region_points.h"

#include "base/meet.h"

// The rank of a span that starts below the pseudo-angle while the next does not, or else 0.
SL_INLINE size_t rank_below(const sl_region_arrays *arrays, double pseudo_angle) {
  size_t rank = 0;
  for (size_t left = arrays->order_count; left > 1; left -= left / 2) {
    const double *start = &sl_ranked_span(arrays, rank + left / 2)->start.pseudo_angle;
    rank += left / 2 & (0 - sl_is_below(start, pseudo_angle));
  }
  return rank;
}

size_t sl_rank_at(const sl_region_arrays *arrays, const sl_exact_direction *direction) {
  size_t rank = 0;
  for (size_t left = arrays->order_count; left > 1; left -= left / 2) {
    const sl_exact_direction *start = &sl_ranked_span(arrays, rank + left / 2)->start;
    double ahead = direction->pseudo_angle - start->pseudo_angle;
    bool is_reached = SL_LIKELY(fabs(ahead) > SL_PSEUDO_ANGLE_ERROR)
                          ? ahead > 0
                          : sl_compare_angles(&arrays->envelope, start, direction) <= 0;
    rank += left / 2 & (0 - (size_t)is_reached);
  }
  return rank;
}

void sl_spans_around(const sl_region_arrays *arrays, const sl_exact_direction *direction,
                     const sl_span *around[2]) {
  size_t end = arrays->order_count - 1;
  size_t rank = sl_rank_at(arrays, direction);
  around[0] = around[1] = sl_ranked_span(arrays, rank);
  bool goes_all_round = sl_ranked_span(arrays, end)->start.pseudo_angle == SL_FULL_TURN;
  if (sl_compare_angles(&arrays->envelope, &around[1]->start, direction) == 0)
    around[0] = sl_ranked_span(arrays, rank ? rank - 1 : end - goes_all_round);
}

static int side_of_facing_circle(sl_vec2 eye, const sl_wall *circle, sl_vec2 p) {
  int side = sl_circle_side(circle->a, circle->b.x, p);
  if (sl_eye_is_inside(circle)) return -side;
  // The ray through p meets the circle, so whatever is past the middle of its chord is hidden.
  return side < 0 || sl_dot_sign(eye, p, circle->a, p) > 0 ? -1 : side;
}

SL_INLINE int side_of_span(const sl_envelope *envelope, const sl_span *span, sl_vec2 p) {
  const sl_wall *wall = &envelope->walls.items[span->wall];
  if (!sl_wall_is_round(wall)) return sl_orient(wall->a, wall->b, p);
  return span->wall == SL_BLOCKED_WALL ? -1 : side_of_facing_circle(envelope->eye, wall, p);
}

int sl_side_of_span(const sl_envelope *envelope, const sl_span *span, sl_vec2 p) {
  return side_of_span(envelope, span, p);
}

// Whether the span's wall is a circle that the ray to `p` passes through the inside of first.
static bool circle_hides(const sl_envelope *envelope, const sl_span *span, sl_vec2 p) {
  const sl_wall *wall = &envelope->walls.items[span->wall];
  return span->wall != SL_BLOCKED_WALL && sl_wall_is_round(wall) &&
         sl_side_of_span(envelope, span, p) < 0 &&
         sl_discriminant(envelope->eye, envelope->eye, p, wall->a, wall->b.x) > 0;
}

// For any point. The region is closed, so where two spans meet, either may hold it.
static SL_NOINLINE bool holds_exactly(const sl_region *region, sl_vec2 p) {
  const sl_region_arrays arrays = sl_arrays_of(region);
  const sl_envelope *envelope = &arrays.envelope;
  if (sl_same(p, envelope->eye)) return true;
  sl_exact_direction direction = sl_direction_to(envelope, p);
  const sl_span *around[2];
  sl_spans_around(&arrays, &direction, around);
  if (around[0] != around[1] &&
      (circle_hides(envelope, around[0], p) || circle_hides(envelope, around[1], p)))
    return false;
  return sl_side_of_span(envelope, around[0], p) >= 0 ||
         sl_side_of_span(envelope, around[1], p) >= 0;
}

// A point whose pseudo-angle is certainly within one span needs only that span's wall.
bool sl_region_contains(const sl_region *region, sl_vec2 point) {
  if (!region->count || !sl_point_is_valid(point) ||
      (region->has_clip && !sl_box_holds(region->clip, point)))
    return false;
  const sl_region_arrays arrays = sl_arrays_of(region);
  const sl_envelope *envelope = &arrays.envelope;
  sl_vec2 v = sl_sub(point, envelope->eye);
  double pseudo_angle =
      sl_pseudo_angle(sl_dot(envelope->first_direction, v), sl_cross(envelope->first_direction, v));
  const sl_span *span = sl_ranked_span(&arrays, rank_below(&arrays, pseudo_angle));
  double end =
      span->next == SL_NONE ? SL_FULL_TURN : envelope->spans.items[span->next].start.pseudo_angle;
  if (SL_UNLIKELY(!(sl_min(pseudo_angle - span->start.pseudo_angle, end - pseudo_angle) >
                    SL_PSEUDO_ANGLE_ERROR)))
    return holds_exactly(region, point);
  return side_of_span(envelope, span, point) >= 0;
}
