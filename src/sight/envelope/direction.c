// The exact half of direction.h. Every direction is (whole + factor * sqrt(root)) / divisor, with
// polynomials in the input for all four, so each question is the sign of a sum of square roots.
#include "sight/envelope/direction.h"

#include "base/formula.h"

// A sum keeps its terms' absolute error, so it is computed exactly once it has cancelled to less
// than this share of them. Duals are good to 2^-43, and 2^-43 / 2^-4 is within SL_VECTOR_ERROR.
#define DUAL_CANCELLATION 0x1p-4
// The same for the terms of a point on a rim, which are good to 2^-44.
#define RIM_CANCELLATION 0x1p-6
// A scale within this factor of 1 is a normal double, and so is its inverse.
#define MOST_SCALE 1e300

// The walls' duals are perp(-edge) / area, so this is their difference times both areas, turned a
// quarter. It lies along the crossing of their lines, and directions to its right meet `one` first.
static sl_num2 crossing_formula(sl_exact *e, sl_vec2 eye, const sl_wall *one,
                                const sl_wall *other) {
  sl_num2 edge = sl_num2_between(e, one->a, one->b);
  sl_num2 other_edge = sl_num2_between(e, other->a, other->b);
  sl_num area = sl_num2_cross(e, sl_num2_between(e, eye, one->a), edge);
  sl_num other_area = sl_num2_cross(e, sl_num2_between(e, eye, other->a), other_edge);
  return sl_num2_sub(e, sl_num2_scale(e, edge, other_area), sl_num2_scale(e, other_edge, area));
}

// (whole + factor * sqrt(root)) / divisor, where the divisor is above zero.
typedef struct surd_vector {
  sl_num2 whole, factor;
  sl_num root, divisor;
} surd_vector;

static sl_num2 perp_formula(sl_exact *e, sl_num2 v) {
  return (sl_num2){sl_num_sub(e, sl_num_of(e, 0), v.y), v.x};
}

// With c the offset of the centre: c * sqrt(|c|^2 - r^2) + side * r * perp(c). It is longer than
// the tangent, which no caller minds.
static surd_vector tangent_formula(sl_exact *e, sl_vec2 eye, const sl_wall *circle, double side) {
  sl_num2 to_center = sl_num2_between(e, eye, circle->a);
  sl_num radius = sl_num_of(e, circle->b.x * side);
  sl_num root = sl_num_power(e, to_center, circle->b.x);
  return (surd_vector){sl_num2_scale(e, perp_formula(e, to_center), radius), to_center, root,
                       sl_num_of(e, 1)};
}

// The foot of the centre on the line, plus or minus half the chord.
static surd_vector chord_formula(sl_exact *e, sl_vec2 eye, const sl_wall *wall,
                                 const sl_wall *circle, double side) {
  sl_num2 edge = sl_num2_between(e, wall->a, wall->b);
  sl_num2 to_center = sl_num2_between(e, wall->a, circle->a);
  sl_num squared = sl_num2_dot(e, edge, edge);
  sl_num2 foot = sl_num2_add(e, sl_num2_scale(e, sl_num2_between(e, eye, wall->a), squared),
                             sl_num2_scale(e, edge, sl_num2_dot(e, edge, to_center)));
  return (surd_vector){foot, sl_num2_scale(e, edge, sl_num_of(e, side)),
                       sl_num_discriminant(e, edge, to_center, circle->b.x), squared};
}

// The foot of the common chord on the line of centres, plus or minus half that chord.
static surd_vector rims_formula(sl_exact *e, sl_vec2 eye, const sl_wall *one, const sl_wall *other,
                                double side) {
  sl_num2 between = sl_num2_between(e, one->a, other->a);
  sl_num squared = sl_num2_dot(e, between, between);
  sl_num twice = sl_num_add(e, squared, squared);
  sl_num radius_squared = sl_num_square(e, sl_num_of(e, one->b.x));
  sl_num forward = sl_num_sub(e, sl_num_add(e, squared, radius_squared),
                              sl_num_square(e, sl_num_of(e, other->b.x)));
  sl_num root = sl_num_sub(e, sl_num_mul(e, sl_num_add(e, twice, twice), radius_squared),
                           sl_num_square(e, forward));
  sl_num2 foot = sl_num2_add(e, sl_num2_scale(e, sl_num2_between(e, eye, one->a), twice),
                             sl_num2_scale(e, between, forward));
  return (surd_vector){foot, sl_num2_scale(e, perp_formula(e, between), sl_num_of(e, side)), root,
                       twice};
}

static surd_vector direction_formula(sl_exact *e, const sl_envelope *envelope,
                                     const sl_exact_direction *direction) {
  sl_vec2 eye = envelope->eye;
  sl_num zero = sl_num_of(e, 0);
  surd_vector rational = {.factor = {zero, zero}, .root = zero, .divisor = sl_num_of(e, 1)};
  if (direction->kind <= SL_ALONG_VECTOR) {
    rational.whole = direction->kind == SL_TO_CORNER ? sl_num2_between(e, eye, direction->corner)
                                                     : sl_num2_of(e, direction->vector);
    return rational;
  }
  const sl_wall *wall = sl_wall_at(envelope, direction->wall);
  const sl_wall *other = sl_wall_at(envelope, direction->other);
  if (direction->kind == SL_TO_TANGENT) return tangent_formula(e, eye, wall, direction->root);
  if (direction->kind == SL_TO_LINE_ON_RIM)
    return chord_formula(e, eye, wall, other, direction->root);
  if (direction->kind == SL_TO_RIM_ON_RIM)
    return rims_formula(e, eye, wall, other, direction->root);
  rational.whole = crossing_formula(e, eye, wall, other);
  return rational;
}

// cross(direction, v), as a surd of the direction's root.
static sl_surd direction_cross(sl_exact *e, const surd_vector *direction, sl_num2 v) {
  return (sl_surd){sl_num2_cross(e, direction->whole, v), sl_num2_cross(e, direction->factor, v)};
}

// unit * (whole + factor * sqrt(root)), rounded. Terms a and b of opposite signs would cancel, so
// they are summed as (a^2 - b^2) / (a - b). The unit keeps high degrees in the range of doubles.
static double surd_value(sl_exact *e, sl_surd surd, sl_num root, double unit) {
  sl_num scale = sl_num_of(e, unit);
  sl_num whole = sl_num_mul(e, surd.whole, scale);
  sl_num rest_squared = sl_num_mul(e, sl_num_square(e, sl_num_mul(e, surd.factor, scale)), root);
  double first = sl_big_to_double(whole.big);
  double second = surd.factor.big->sign * sqrt(fabs(sl_big_to_double(rest_squared.big)));
  if (whole.big->sign * surd.factor.big->sign >= 0 || first == second) return first + second;
  return sl_big_to_double(sl_num_sub(e, sl_num_square(e, whole), rest_squared).big) /
         (first - second);
}

// 1 / divisor, or something of that size.
static double unit_of(const surd_vector *direction) {
  return 1 / sl_clamp(sl_big_to_double(direction->divisor.big), 1 / MOST_SCALE, MOST_SCALE);
}

// Whether the direction is head - tail for two points, as the ordinary predicates need.
static bool has_head_and_tail(const sl_exact_direction *direction) {
  return direction->kind <= SL_ALONG_VECTOR;
}
static sl_vec2 tail_of_direction(const sl_envelope *envelope, const sl_exact_direction *direction) {
  return direction->kind == SL_TO_CORNER ? envelope->eye : (sl_vec2){0, 0};
}
static sl_vec2 head_of_direction(const sl_exact_direction *direction) {
  return direction->kind == SL_TO_CORNER ? direction->corner : direction->vector;
}

static SL_NOINLINE int turn_of_surds(const sl_envelope *envelope, const sl_exact_direction *first,
                                     const sl_exact_direction *second) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  surd_vector one = direction_formula(e, envelope, first);
  surd_vector other = direction_formula(e, envelope, second);
  return sl_nested_surd_sign(e, direction_cross(e, &one, other.whole),
                             direction_cross(e, &one, other.factor), one.root, other.root);
}

int sl_exact_turn(const sl_envelope *envelope, const sl_exact_direction *first,
                  const sl_exact_direction *second) {
  if (!has_head_and_tail(first) || !has_head_and_tail(second))
    return turn_of_surds(envelope, first, second);
  return sl_cross_sign(tail_of_direction(envelope, first), head_of_direction(first),
                       tail_of_direction(envelope, second), head_of_direction(second));
}

double sl_pseudo_angle_at_first_direction(const sl_envelope *envelope,
                                          const sl_exact_direction *direction) {
  sl_exact_direction first = {.vector = envelope->first_direction, .kind = SL_ALONG_VECTOR};
  return sl_exact_turn(envelope, &first, direction) >= 0 ? 0 : SL_FULL_TURN;
}

SL_NOINLINE sl_vec2 sl_precise_vector(const sl_envelope *envelope,
                                      const sl_exact_direction *direction) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  surd_vector d = direction_formula(e, envelope, direction);
  return (sl_vec2){surd_value(e, (sl_surd){d.whole.x, d.factor.x}, d.root, unit_of(&d)),
                   surd_value(e, (sl_surd){d.whole.y, d.factor.y}, d.root, unit_of(&d))};
}

sl_exact_direction sl_direction_to_crossing(const sl_envelope *envelope, uint32_t wall,
                                            uint32_t other) {
  const sl_wall *one = sl_wall_at(envelope, wall);
  const sl_wall *two = sl_wall_at(envelope, other);
  bool in_order = sl_cross_sign(one->a, one->b, two->a, two->b) > 0;
  sl_exact_direction direction = {.kind = SL_TO_CROSSING};
  direction.wall = in_order ? wall : other;
  direction.other = in_order ? other : wall;
  // Where the lines cross, the products with their duals are equal.
  sl_vec2 first = sl_dual_of(envelope->eye, in_order ? one : two);
  sl_vec2 second = sl_dual_of(envelope->eye, in_order ? two : one);
  direction.vector = sl_perp(sl_sub(first, second));
  if (!(sl_magnitude(direction.vector) >
        (sl_magnitude(first) + sl_magnitude(second)) * DUAL_CANCELLATION))
    direction.vector = sl_precise_vector(envelope, &direction);
  sl_set_pseudo_angle(envelope, &direction);
  return direction;
}

void sl_finish_direction(const sl_envelope *envelope, sl_exact_direction *direction, double size) {
  if (!(sl_magnitude(direction->vector) > size * RIM_CANCELLATION))
    direction->vector = sl_precise_vector(envelope, direction);
  sl_set_pseudo_angle(envelope, direction);
}

// The sign of dot(v, c) - (|c|^2 - r^2), for the direction's vector v and the offset c of the
// centre. It is below 0 before the chord between the circle's tangent points.
static SL_NOINLINE int side_of_tangent_chord(const sl_envelope *envelope, const sl_wall *circle,
                                             const sl_exact_direction *direction) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  surd_vector end = direction_formula(e, envelope, direction);
  sl_num2 to_center = sl_num2_between(e, envelope->eye, circle->a);
  sl_num power = sl_num_power(e, to_center, circle->b.x);
  sl_num whole =
      sl_num_sub(e, sl_num2_dot(e, end.whole, to_center), sl_num_mul(e, power, end.divisor));
  return sl_surd_sign(e, (sl_surd){whole, sl_num2_dot(e, end.factor, to_center)}, end.root);
}

bool sl_is_on_seen_arc(const sl_envelope *envelope, const sl_wall *circle,
                       const sl_exact_direction *direction) {
  if (sl_eye_is_inside(circle)) return true;
  sl_vec2 offset = direction->vector;
  sl_vec2 to_center = sl_sub(circle->a, envelope->eye);
  double outwards = sl_dot(offset, sl_sub(offset, to_center));
  double error =
      SL_PRODUCT_ERROR * sl_magnitude(offset) * (sl_magnitude(offset) + sl_magnitude(to_center));
  return fabs(outwards) > error ? outwards < 0
                                : side_of_tangent_chord(envelope, circle, direction) <= 0;
}

static SL_NOINLINE int depth_order_exactly(const sl_envelope *envelope, const sl_wall *one,
                                           const sl_wall *other,
                                           const sl_exact_direction *direction) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  surd_vector v = direction_formula(e, envelope, direction);
  return sl_surd_sign(e, direction_cross(e, &v, crossing_formula(e, envelope->eye, one, other)),
                      v.root);
}

// The end of the wall that the direction passes through, or NULL.
static const sl_vec2 *end_at_direction(const sl_envelope *envelope, const sl_wall *wall,
                                       const sl_exact_direction *direction) {
  if (!has_head_and_tail(direction)) return NULL;
  sl_vec2 tail = tail_of_direction(envelope, direction);
  sl_vec2 head = head_of_direction(direction);
  if (sl_cross_sign(tail, head, envelope->eye, wall->a) == 0) return &wall->a;
  return sl_cross_sign(tail, head, envelope->eye, wall->b) == 0 ? &wall->b : NULL;
}

static bool ends_at(const sl_wall *wall, sl_vec2 p) {
  return sl_same(wall->a, p) || sl_same(wall->b, p);
}

int sl_compare_depth_at(const sl_envelope *envelope, const sl_wall *one, const sl_wall *other,
                        const sl_exact_direction *direction) {
  // Nearly every tie is at a wall's end, or between walls in line. The eye is on each wall's left.
  if (direction->kind == SL_TO_CORNER && ends_at(one, direction->corner) &&
      ends_at(other, direction->corner))
    return 0;
  const sl_vec2 *end = end_at_direction(envelope, one, direction);
  if (end) return sl_orient(other->a, other->b, *end);
  end = end_at_direction(envelope, other, direction);
  if (end) return -sl_orient(one->a, one->b, *end);
  if (sl_orient(one->a, one->b, other->a) == 0 && sl_orient(one->a, one->b, other->b) == 0)
    return 0;
  return depth_order_exactly(envelope, one, other, direction);
}

// cross(direction, end - eye) for each of the wall's ends, times a common factor.
static SL_NOINLINE void sides_exactly(const sl_envelope *envelope, const sl_wall *wall,
                                      const sl_exact_direction *direction, double sides[2]) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  surd_vector v = direction_formula(e, envelope, direction);
  for (int i = 0; i < 2; i++) {
    sl_num2 to_end = sl_num2_between(e, envelope->eye, i ? wall->b : wall->a);
    sides[i] = surd_value(e, direction_cross(e, &v, to_end), v.root, unit_of(&v));
  }
}

double sl_fraction_at(const sl_envelope *envelope, const sl_wall *wall,
                      const sl_exact_direction *direction) {
  double sides[2];
  if (has_head_and_tail(direction)) {
    sl_vec2 tail = tail_of_direction(envelope, direction);
    sides[0] = sl_cross_value(tail, head_of_direction(direction), envelope->eye, wall->a);
    sides[1] = sl_cross_value(tail, head_of_direction(direction), envelope->eye, wall->b);
  } else {
    sides_exactly(envelope, wall, direction, sides);
  }
  return sides[0] < sides[1] ? sl_clamp(sides[0] / (sides[0] - sides[1]), 0, 1) : 0;
}
