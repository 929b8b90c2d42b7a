#include "base/meet.h"

#include "base/formula.h"

sl_vec2 sl_segment_meets_line(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d) {
  // The two have opposite signs, so their difference loses nothing.
  double side_a = sl_cross_value(c, d, c, a);
  double side_b = sl_cross_value(c, d, c, b);
  sl_vec2 point = sl_point_between(a, b, side_a == side_b ? 0 : side_a / (side_a - side_b));
  if (c.x == d.x) point.x = c.x;
  if (c.y == d.y) point.y = c.y;
  return point;
}

static SL_NOINLINE double discriminant_exactly(sl_vec2 origin, sl_vec2 tail, sl_vec2 head,
                                               sl_vec2 center, double radius) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  return sl_big_to_double(sl_num_discriminant(e, sl_num2_between(e, tail, head),
                                              sl_num2_between(e, origin, center), radius)
                              .big);
}

double sl_discriminant(sl_vec2 origin, sl_vec2 tail, sl_vec2 head, sl_vec2 center, double radius) {
  sl_vec2 direction = sl_sub(head, tail);
  sl_vec2 to_center = sl_sub(center, origin);
  double widest = radius * sl_length(direction);
  double left = direction.x * to_center.y;
  double right = direction.y * to_center.x;
  double miss = fabs(left - right);
  double error = SL_CROSS_ERROR * (fabs(left) + fabs(right) + widest);
  // From far off, the products' rounding is a large share of a small circle.
  if (error > SL_QUOTIENT_ERROR * widest && miss < 2 * widest + error) {
    miss = fabs(sl_cross_precisely(tail, head, origin, center));
    error = 2 * SL_CROSS_ERROR * (miss + widest);
  }
  // Cancellation by up to this factor leaves the promised 2^-36. Nearer a tangent it is worse.
  const double most_cancellation = 512;
  if (fabs(widest - miss) > error + widest / most_cancellation)
    return (widest - miss) * (widest + miss);
  return discriminant_exactly(origin, tail, head, center, radius);
}

// Whether the point of the line nearest to the centre lies strictly between a and b.
static bool passes_center(sl_vec2 a, sl_vec2 b, sl_vec2 center) {
  return sl_dot_sign(a, b, a, center) > 0 && sl_dot_sign(a, b, b, center) < 0;
}

bool sl_segment_reaches_disc(sl_vec2 a, sl_vec2 b, sl_vec2 center, double radius) {
  if (passes_center(a, b, center)) return sl_discriminant(a, a, b, center, radius) >= 0;
  return sl_circle_side(center, radius, sl_dot_sign(a, b, a, center) > 0 ? b : a) <= 0;
}

int sl_segment_meets_circle(sl_vec2 a, sl_vec2 b, sl_vec2 center, double radius,
                            double fractions[2]) {
  int side_a = sl_circle_side(center, radius, a);
  int side_b = sl_circle_side(center, radius, b);
  bool dips = side_a >= 0 && side_b >= 0 && passes_center(a, b, center);
  bool enters = side_a > 0 && (side_b < 0 || dips);
  bool leaves = side_b > 0 && (side_a < 0 || dips);
  int count = 0;
  if (side_a == 0) fractions[count++] = 0;
  if (enters || leaves) {
    double discriminant = sl_discriminant(a, a, b, center, radius);
    if (discriminant < 0) return 0;
    sl_vec2 along = sl_sub(b, a);
    double middle = sl_dot(along, sl_sub(center, a));
    double squared = sl_dot(along, along);
    if (enters) fractions[count++] = sl_clamp((middle - sqrt(discriminant)) / squared, 0, 1);
    if (leaves && (discriminant > 0 || !enters))
      fractions[count++] = sl_clamp((middle + sqrt(discriminant)) / squared, 0, 1);
  }
  if (side_b == 0 && !sl_same(a, b)) fractions[count++] = 1;
  return count;
}

static SL_NOINLINE double centers_gap_exactly(sl_vec2 from, sl_vec2 to, double radius,
                                              double other) {
  sl_exact scratch;
  return sl_big_to_double(sl_num_gap(sl_exact_begin(&scratch), from, to, radius, other).big);
}

// |to - from|^2 - (radius + other)^2, with the exact sign. The terms have 4u of error, so
// cancellation by up to 256 leaves the promised 2^-42.
static double centers_gap(sl_vec2 from, sl_vec2 to, double radius, double other) {
  double squared = sl_dot(sl_sub(to, from), sl_sub(to, from));
  double sum = (radius + other) * (radius + other);
  if (fabs(squared - sum) > (squared + sum) / 256) return squared - sum;
  return centers_gap_exactly(from, to, radius, other);
}

double sl_circle_power(sl_vec2 center, double radius, sl_vec2 p) {
  return centers_gap(center, p, radius, 0);
}

int sl_circles_meet(sl_vec2 center, double radius, sl_vec2 other_center, double other_radius,
                    sl_vec2 offsets[2]) {
  sl_vec2 between = sl_sub(other_center, center);
  double squared = sl_dot(between, between);
  if (squared == 0) return 0;
  double apart = centers_gap(center, other_center, radius, other_radius);
  if (apart > 0) return 0;
  double unnested = centers_gap(center, other_center, radius, -other_radius);
  if (unnested < 0) return 0;
  // Heron's formula gives the height of the triangle of the centres and a shared point.
  double forward = squared + (radius - other_radius) * (radius + other_radius);
  double sideways = sqrt(-apart * unnested);
  sl_vec2 foot = sl_scale(between, forward / (2 * squared));
  offsets[0] = sl_step(foot, sl_perp(between), -sideways / (2 * squared));
  offsets[1] = sl_step(foot, sl_perp(between), sideways / (2 * squared));
  return apart < 0 && unnested > 0 ? 2 : 1;
}
