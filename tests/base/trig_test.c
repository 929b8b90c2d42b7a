// Our trigonometry against libm's, in long doubles.
#include "sightline.h"
#include "support/random.h"
#include "support/test.h"

#include <float.h>

TEST(trig, directions_match_libm) {
  rng random = {1};
  for (int i = 0; i < 200000; i++) {
    double angle = ldexp(random_real(&random, -1, 1), random_int(&random, -30, 19));
    sl_vec2 v = sl_direction(angle);
    if (!(hypotl(v.x - cosl(angle), v.y - sinl(angle)) <= 2 * DBL_EPSILON)) FAIL("at %a", angle);
  }
}

TEST(trig, multiples_of_45_degrees_are_exact) {
  const double h = sqrt(0.5);
  const sl_vec2 compass[] = {{1, 0}, {h, h}, {0, 1}, {-h, h}, {-1, 0}, {-h, -h}, {0, -1}, {h, -h}};
  for (int i = -800; i <= 800; i++) {
    sl_vec2 right = compass[(i + 800) % 8];
    sl_vec2 from_radians = sl_direction(i * SL_PI / 4);
    sl_vec2 from_degrees = sl_direction(i * 45.0 * (SL_PI / 180));
    CHECK(from_radians.x == right.x && from_radians.y == right.y, "at %d", i);
    CHECK(from_degrees.x == right.x && from_degrees.y == right.y, "at %d", i);
  }
}

TEST(trig, any_finite_angle_gives_a_unit_vector) {
  for (int power = 19; power < DBL_MAX_EXP; power++) {
    sl_vec2 v = sl_direction(ldexp(-1.3, power));
    CHECK_NEAR(hypot(v.x, v.y), 1, 2 * DBL_EPSILON);
  }
  CHECK(isnan(sl_direction(NAN).x) && isnan(sl_direction(-HUGE_VAL).y));
}

TEST(trig, angles_match_libm) {
  rng random = {2};
  for (int i = 0; i < 200000; i++) {
    int scale = random_int(&random, -900, 900);
    sl_vec2 v;
    v.x = ldexp(random_real(&random, -1, 1), scale);
    v.y = ldexp(random_real(&random, -1, 1), scale + (i % 2 ? random_int(&random, -60, 60) : 0));
    long double right = atan2l(v.y, v.x);
    if (!(fabsl(sl_angle_of(v) - right) <= 4 * DBL_EPSILON * fabsl(right)))
      FAIL("at (%a, %a)", v.x, v.y);
  }
}

TEST(trig, angles_of_the_axes) {
  CHECK(sl_angle_of((sl_vec2){0, 0}) == 0);
  CHECK(sl_angle_of((sl_vec2){3, 0}) == 0);
  CHECK(sl_angle_of((sl_vec2){3, 3}) == SL_PI / 4);
  CHECK(sl_angle_of((sl_vec2){0, -3}) == -SL_PI / 2);
  CHECK(sl_angle_of((sl_vec2){-3, -0.0}) == SL_PI);
  CHECK(isnan(sl_angle_of((sl_vec2){NAN, 1})) && isnan(sl_angle_of((sl_vec2){1, HUGE_VAL})));
}
