// Predicates and meeting points against the exact reference, on ties and near misses.
#include "base/meet.h"
#include "reference/curves.h"
#include "support/lattice.h"
#include "support/test.h"

// Four points and two radii, with c on or by the line a-b now and then.
typedef struct sample {
  uint64_t seed;
  sl_vec2 a, b, c, d;
  double radius, other_radius;
  double tolerance;
} sample;

static sample sample_of(uint64_t seed) {
  lattice l = lattice_of(seed, 6);
  sl_vec2 p[4];
  for (int i = 0; i < 4; i++) p[i] = lattice_point(&l);
  sample s = {seed, p[0], p[1], p[2], p[3], .radius = 0};
  if (one_in(&l, 3)) s.c = sl_point_between(s.a, s.b, random_int(&l.random, -3, 6) / 3.0);
  s.radius = lattice_length(&l, random_int(&l.random, 0, 5));
  s.other_radius = lattice_length(&l, random_int(&l.random, 0, 5));
  if (one_in(&l, 4)) s.radius = sl_length(sl_sub(s.d, s.a));
  if (one_in(&l, 4)) s.other_radius = fabs(sl_length(sl_sub(s.d, s.a)) - s.radius);
  double size = fmax(s.radius, s.other_radius);
  for (int i = 0; i < 4; i++) size = fmax(size, sl_magnitude(p[i]));
  s.tolerance = 1e-13 * size;
  return s;
}

static void for_each_sample(bool (*holds)(const sample *)) {
  for (uint64_t seed = 0; seed < 30000; seed++) {
    size_t mark = ex_mark();
    sample s = sample_of(seed);
    if (!holds(&s)) FAIL("seed %llu", (unsigned long long)seed);
    ex_release(mark);
  }
}

static ref_curve segment_curve(sl_vec2 a, sl_vec2 b) {
  return (ref_curve){ex2_of(a), ex2_between(a, b), NULL};
}

static ref_curve circle_curve(sl_vec2 center, double radius) {
  return (ref_curve){ex2_of(center), ex2_of(center), ex_of(radius)};
}

static bool is_at(const sample *s, sl_vec2 point, ref_spot spot) {
  long double over = ex_value(spot.over);
  return hypotl(point.x - ex_value(spot.top.x) / over, point.y - ex_value(spot.top.y) / over) <=
         s->tolerance;
}

// The reference gives a tangent's point twice.
static int distinct(const ref_spot spots[2], int count) {
  return count == 2 && ex2_is_zero(ex2_sub(spots[0].top, spots[1].top)) ? 1 : count;
}

static bool signs_are_exact(const sample *s) {
  exact2 u = ex2_between(s->a, s->b);
  exact2 v = ex2_between(s->c, s->d);
  return sl_cross_sign(s->a, s->b, s->c, s->d) == ex_sign(ex2_cross(u, v)) &&
         sl_dot_sign(s->a, s->b, s->c, s->d) == ex_sign(ex2_dot(u, v)) &&
         sl_orient(s->a, s->b, s->c) == ex_orient(s->a, s->b, s->c) &&
         sl_on_segment(s->a, s->b, s->c) ==
             ref_wall_holds(&(ref_wall){s->a, s->b, .radius = 0}, s->c) &&
         sl_circle_side(s->d, s->radius, s->a) == ex_circle_side(s->d, s->radius, s->a);
}
TEST(predicates, signs_are_exact) { for_each_sample(signs_are_exact); }

static bool cross_is_precise(const sample *s) {
  long double right = ex_value(ex2_cross(ex2_between(s->a, s->b), ex2_between(s->d, s->c)));
  long double flat = ex_value(ex2_cross(ex2_between(s->a, s->b), ex2_between(s->a, s->c)));
  return fabsl(sl_cross_value(s->a, s->b, s->d, s->c) - right) <= 0x1p-48 * fabsl(right) &&
         fabsl(sl_cross_value(s->a, s->b, s->a, s->c) - flat) <= 0x1p-48 * fabsl(flat);
}
TEST(predicates, cross_products_keep_48_bits) { for_each_sample(cross_is_precise); }

// The grid of Kettner and others, Classroom Examples of Robustness Problems (2008).
TEST(predicates, orientation_by_a_diagonal) {
  for (int i = 0; i < 128 * 128; i++) {
    int column = i % 128;
    int row = i / 128;
    sl_vec2 p = {0.5 + column * 0x1p-53, 0.5 + row * 0x1p-53};
    if (sl_orient(p, (sl_vec2){12, 12}, (sl_vec2){24, 24}) != (row > column) - (row < column))
      FAIL("column %d, row %d", column, row);
  }
}

static bool segment_meets_line(const sample *s) {
  if (ex_orient(s->c, s->d, s->a) == ex_orient(s->c, s->d, s->b)) return true;
  ref_spot spots[2];
  return ref_curves_meet(segment_curve(s->a, s->b), segment_curve(s->c, s->d), spots) == 1 &&
         is_at(s, sl_segment_meets_line(s->a, s->b, s->c, s->d), spots[0]);
}
TEST(meet, segment_and_line) { for_each_sample(segment_meets_line); }

static bool segment_meets_circle(const sample *s) {
  double fractions[2];
  int count = sl_segment_meets_circle(s->a, s->b, s->d, s->radius, fractions);
  int side = ex_circle_side(s->d, s->radius, s->a);
  if (sl_segment_reaches_disc(s->a, s->b, s->d, s->radius) != (count > 0 || side < 0)) return false;
  if (sl_same(s->a, s->b)) return count == (side == 0);
  ref_spot spots[2];
  int right = ref_curves_meet(segment_curve(s->a, s->b), circle_curve(s->d, s->radius), spots);
  if (count != distinct(spots, right)) return false;
  for (int i = 0; i < count; i++)
    if (!is_at(s, sl_point_between(s->a, s->b, fractions[i]), spots[i])) return false;
  return true;
}
TEST(meet, segment_and_circle) { for_each_sample(segment_meets_circle); }

static bool circles_meet(const sample *s) {
  sl_vec2 offsets[2];
  ref_spot spots[2];
  int count = sl_circles_meet(s->a, s->radius, s->d, s->other_radius, offsets);
  int right =
      ref_curves_meet(circle_curve(s->a, s->radius), circle_curve(s->d, s->other_radius), spots);
  if (count != distinct(spots, right)) return false;
  for (int i = 0; i < count; i++)
    if (!is_at(s, sl_add(s->a, offsets[i]), spots[1 - i])) return false;
  return true;
}
TEST(meet, two_circles) { for_each_sample(circles_meet); }
