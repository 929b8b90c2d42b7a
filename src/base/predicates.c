#include "base/predicates.h"

#include "base/formula.h"

// What rounding lost from a - b (Knuth's two-sum).
SL_INLINE double difference_error(double a, double b) {
  double difference = a - b;
  double b_part = a - difference;
  return (a - (difference + b_part)) + (b_part - b);
}

// The top 26 bits of the value (Veltkamp's splitting).
SL_INLINE double high_half(double value) {
  const double splitter = 0x1p27 + 1;
  double spread = value * splitter;
  return spread - (spread - value);
}

// What rounding lost from a * b (Dekker's two-product).
SL_INLINE double product_error(double a, double b) {
  double a_high = high_half(a);
  double b_high = high_half(b);
  double a_low = a - a_high;
  double b_low = b - b_high;
  return ((a_high * b_high - a * b) + a_high * b_low + a_low * b_high) + a_low * b_low;
}

static SL_NOINLINE double cross_in_big_numbers(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  return sl_big_to_double(sl_num2_cross(e, sl_num2_between(e, a, b), sl_num2_between(e, c, d)).big);
}

double sl_cross_precisely(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d) {
  sl_vec2 u = sl_sub(b, a);
  sl_vec2 v = sl_sub(d, c);
  sl_vec2 u_lost = {difference_error(b.x, a.x), difference_error(b.y, a.y)};
  sl_vec2 v_lost = {difference_error(d.x, c.x), difference_error(d.y, c.y)};
  double left = u.x * v.y;
  double right = u.y * v.x;
  double left_lost = product_error(u.x, v.y);
  double right_lost = product_error(u.y, v.x);
  double value = (left - right) + (left_lost - right_lost);
  // Tile maps tie all the time, and end here: nothing but the products was rounded.
  bool exact_differences = sl_magnitude(u_lost) + sl_magnitude(v_lost) == 0;
  if (exact_differences && difference_error(left_lost, right_lost) == 0) return value;

  // What is still left out is below 2^-100 of the products. That is two roundings of a value which
  // is at least this share of them.
  const double least_share = 0x1p-48;
  value += sl_cross(u, v_lost) + sl_cross(u_lost, v);
  if (fabs(value) >= least_share * (fabs(left) + fabs(right))) return value;
  if (sl_same(a, c) && sl_same(b, d)) return 0;
  return cross_in_big_numbers(a, b, c, d);
}

SL_INLINE sl_num circle_power(sl_exact *e, sl_vec2 center, double radius, sl_vec2 p) {
  return sl_num_power(e, sl_num2_between(e, center, p), radius);
}
SL_DEFINE_SIGN(circle_power_sign, circle_power, (sl_vec2 center, double radius, sl_vec2 p), center,
               radius, p)

int sl_circle_side(sl_vec2 center, double radius, sl_vec2 p) {
  return circle_power_sign(center, radius, p);
}

SL_INLINE sl_num power_difference(sl_exact *e, sl_vec2 center, double radius, sl_vec2 other_center,
                                  double other_radius, sl_vec2 p) {
  return sl_num_sub(e, circle_power(e, center, radius, p),
                    circle_power(e, other_center, other_radius, p));
}
SL_DEFINE_SIGN(power_difference_sign, power_difference,
               (sl_vec2 center, double radius, sl_vec2 other_center, double other_radius,
                sl_vec2 p),
               center, radius, other_center, other_radius, p)

int sl_circle_power_order(sl_vec2 center, double radius, sl_vec2 other_center, double other_radius,
                          sl_vec2 p) {
  return power_difference_sign(center, radius, other_center, other_radius, p);
}
