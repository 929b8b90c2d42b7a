// Trigonometry from additions and multiplications alone, since libm's last bits vary by platform.
// Taylor series after range reduction (Cody and Waite, Software Manual for the Elementary
// Functions, 1980).
#include "base/vec.h"

// Pi / 2 in three parts. The first two have 33 bits, so small multiples of them are exact.
#define HALF_PI_HIGH 0x1.921fb544p+0
#define HALF_PI_MIDDLE 0x1.0b4611a6p-34
#define HALF_PI_LOW 0x1.3198a2e037073p-69

// For angles of at most pi / 4.
static sl_vec2 small_direction(double x) {
  double z = x * x;
  double z2 = z * z;
  double z4 = z2 * z2;
  double sine = (-1.0 / 6 + z * (1.0 / 120)) + z2 * (-1.0 / 5040 + z * (1.0 / 362880)) +
                z4 * ((-1.0 / 39916800 + z * (1.0 / 6227020800)) +
                      z2 * (-1.0 / 1307674368000 + z * (1.0 / 355687428096000)));
  double cosine = (1.0 / 24 - z * (1.0 / 720)) + z2 * (1.0 / 40320 - z * (1.0 / 3628800)) +
                  z4 * ((1.0 / 479001600 - z * (1.0 / 87178291200)) + z2 * (1.0 / 20922789888000));
  return (sl_vec2){1 - (0.5 * z - z2 * cosine), x + x * z * sine};
}

sl_vec2 sl_direction(double angle) {
  if (!isfinite(angle)) return (sl_vec2){NAN, NAN};
  if (fabs(angle) > 1e6) angle = fmod(angle, 2 * SL_PI);
  int quarters = (int)(angle * (2 / SL_PI) + copysign(0.5, angle));
  double rest =
      angle - quarters * HALF_PI_HIGH - quarters * HALF_PI_MIDDLE - quarters * HALF_PI_LOW;

  double rounding = fabs(angle) * 4 * SL_ROUNDOFF;
  sl_vec2 v = small_direction(rest);
  if (fabs(rest) <= rounding) v = (sl_vec2){1, 0};
  if (fabs(fabs(rest) - SL_PI / 4) <= rounding) v = (sl_vec2){sqrt(0.5), copysign(sqrt(0.5), rest)};

  static const sl_vec2 quarter_turns[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
  return sl_add(sl_rotate(v, quarter_turns[(unsigned)quarters & 3]), (sl_vec2){0, 0}); // No -0.
}

// The arctangent of low / high, where 0 <= low <= high.
static double small_arctangent(double low, double high) {
  static const double of_eighths[9] = {0,
                                       0.12435499454676144,
                                       0.24497866312686414,
                                       0.35877067027057225,
                                       0.4636476090008061,
                                       0.5585993153435624,
                                       0.6435011087932844,
                                       0.7188299996216245,
                                       SL_PI / 4};
  double slope = low / high;
  int eighths = (int)(slope * 8 + 0.5);
  double x = (slope - eighths / 8.0) / (1 + slope * (eighths / 8.0));
  double z = x * x;
  double z2 = z * z;
  double series = (-1.0 / 3 + z * (1.0 / 5)) +
                  z2 * ((-1.0 / 7 + z * (1.0 / 9)) + z2 * (-1.0 / 11 + z * (1.0 / 13)));
  return of_eighths[eighths] + (x + x * z * series);
}

double sl_angle_of(sl_vec2 vector) {
  double x = fabs(vector.x);
  double y = fabs(vector.y);
  if (!isfinite(x) || !isfinite(y)) return NAN;
  if (x == 0 && y == 0) return 0;
  double angle = small_arctangent(sl_min(x, y), sl_max(x, y));
  if (y > x) angle = SL_PI / 2 - angle;
  if (vector.x < 0) angle = SL_PI - angle;
  return vector.y < 0 ? -angle : angle;
}
