// Exact questions about bearings.
#include "base/formula.h"
#include "sight/horizon.h"

// Towards or away from where the two walls' lines cross. Directions to its right meet `one` first.
static sl_num2 crossing_formula(sl_exact *e, sl_vec2 eye, const sl_wall *one,
                                const sl_wall *other) {
  sl_num2 edge = sl_num2_between(e, one->a, one->b);
  sl_num2 other_edge = sl_num2_between(e, other->a, other->b);
  sl_num gap = sl_num2_cross(e, sl_num2_between(e, eye, one->a), edge);
  sl_num other_gap = sl_num2_cross(e, sl_num2_between(e, eye, other->a), other_edge);
  return sl_num2_sub(e, sl_num2_scale(e, edge, other_gap), sl_num2_scale(e, other_edge, gap));
}

// (whole + factor * sqrt(root)) / divisor, where the divisor is above zero.
typedef struct exact_direction {
  sl_num2 whole, factor;
  sl_num root, divisor;
} exact_direction;

static sl_num2 perp_formula(sl_exact *e, sl_num2 v) {
  return (sl_num2){sl_num_sub(e, sl_num_of(e, 0), v.y), v.x};
}

// The length is not that of the tangent, and nothing needs it to be.
static exact_direction tangent_formula(sl_exact *e, sl_vec2 eye, const sl_wall *circle,
                                       double side) {
  sl_num2 to_center = sl_num2_between(e, eye, circle->a);
  sl_num radius = sl_num_of(e, circle->b.x * side);
  sl_num root = sl_num_power(e, to_center, circle->b.x);
  return (exact_direction){sl_num2_scale(e, perp_formula(e, to_center), radius), to_center, root,
                           sl_num_of(e, 1)};
}

static exact_direction chord_formula(sl_exact *e, sl_vec2 eye, const sl_wall *wall,
                                     const sl_wall *circle, double side) {
  sl_num2 edge = sl_num2_between(e, wall->a, wall->b);
  sl_num2 to_center = sl_num2_between(e, wall->a, circle->a);
  sl_num squared = sl_num2_dot(e, edge, edge);
  sl_num2 foot = sl_num2_add(e, sl_num2_scale(e, sl_num2_between(e, eye, wall->a), squared),
                             sl_num2_scale(e, edge, sl_num2_dot(e, edge, to_center)));
  return (exact_direction){foot, sl_num2_scale(e, edge, sl_num_of(e, side)),
                           sl_num_chord(e, edge, to_center, circle->b.x), squared};
}

static exact_direction rims_formula(sl_exact *e, sl_vec2 eye, const sl_wall *one,
                                    const sl_wall *other, double side) {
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
  return (exact_direction){foot, sl_num2_scale(e, perp_formula(e, between), sl_num_of(e, side)),
                           root, twice};
}

static exact_direction direction_formula(sl_exact *e, const sl_horizon *horizon,
                                         const sl_bearing *bearing) {
  sl_vec2 eye = horizon->eye;
  sl_num zero = sl_num_of(e, 0);
  exact_direction plain = {.factor = {zero, zero}, .root = zero, .divisor = sl_num_of(e, 1)};
  if (bearing->kind <= SL_BEARING_VECTOR) {
    plain.whole = bearing->kind == SL_BEARING_CORNER ? sl_num2_between(e, eye, bearing->corner)
                                                     : sl_num2_of(e, bearing->direction);
    return plain;
  }
  const sl_wall *wall = &sl_seen_at(horizon, bearing->wall)->wall;
  const sl_wall *other = &sl_seen_at(horizon, bearing->other)->wall;
  if (bearing->kind == SL_BEARING_TANGENT) return tangent_formula(e, eye, wall, bearing->root);
  if (bearing->kind == SL_BEARING_CHORD) return chord_formula(e, eye, wall, other, bearing->root);
  if (bearing->kind == SL_BEARING_RIMS) return rims_formula(e, eye, wall, other, bearing->root);
  plain.whole = crossing_formula(e, eye, wall, other);
  return plain;
}

// cross(direction, v), as a surd of the direction's root.
static sl_surd direction_cross(sl_exact *e, const exact_direction *direction, sl_num2 v) {
  return (sl_surd){sl_num2_cross(e, direction->whole, v), sl_num2_cross(e, direction->factor, v)};
}

// Rounded, with no cancellation: (a + b)(a - b) is known exactly. Numbers of a high degree would
// leave the range of doubles, so all is first scaled by `unit`.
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
static double unit_of(const exact_direction *direction) {
  return 1 / sl_clamp(sl_big_to_double(direction->divisor.big), 1e-300, 1e300);
}

// Corners and vectors are head - tail, which the ordinary predicates take.
static bool is_plain_bearing(const sl_bearing *bearing) {
  return bearing->kind <= SL_BEARING_VECTOR;
}
static sl_vec2 tail_of_bearing(const sl_horizon *horizon, const sl_bearing *bearing) {
  return bearing->kind == SL_BEARING_CORNER ? horizon->eye : (sl_vec2){0, 0};
}
static sl_vec2 head_of_bearing(const sl_bearing *bearing) {
  return bearing->kind == SL_BEARING_CORNER ? bearing->corner : bearing->direction;
}

static SL_NOINLINE int bearing_turn_exactly(const sl_horizon *horizon, const sl_bearing *first,
                                            const sl_bearing *second) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  exact_direction one = direction_formula(e, horizon, first);
  exact_direction other = direction_formula(e, horizon, second);
  return sl_nested_surd_sign(e, direction_cross(e, &one, other.whole),
                             direction_cross(e, &one, other.factor), one.root, other.root);
}

int sl_bearing_turn(const sl_horizon *horizon, const sl_bearing *first, const sl_bearing *second) {
  if (!is_plain_bearing(first) || !is_plain_bearing(second))
    return bearing_turn_exactly(horizon, first, second);
  return sl_cross_sign(tail_of_bearing(horizon, first), head_of_bearing(first),
                       tail_of_bearing(horizon, second), head_of_bearing(second));
}

double sl_key_near_first_edge(const sl_horizon *horizon, const sl_bearing *bearing) {
  sl_bearing first = {.direction = horizon->first_edge, .kind = SL_BEARING_VECTOR};
  return sl_bearing_turn(horizon, &first, bearing) >= 0 ? 0 : SL_KEY_TURN;
}

SL_NOINLINE sl_vec2 sl_precise_direction(const sl_horizon *horizon, const sl_bearing *bearing) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  exact_direction d = direction_formula(e, horizon, bearing);
  return (sl_vec2){surd_value(e, (sl_surd){d.whole.x, d.factor.x}, d.root, unit_of(&d)),
                   surd_value(e, (sl_surd){d.whole.y, d.factor.y}, d.root, unit_of(&d))};
}

sl_bearing sl_bearing_of_crossing(const sl_horizon *horizon, uint32_t wall, uint32_t other) {
  const sl_seen *one = sl_seen_at(horizon, wall);
  const sl_seen *two = sl_seen_at(horizon, other);
  bool in_order = sl_cross_sign(one->wall.a, one->wall.b, two->wall.a, two->wall.b) > 0;
  sl_bearing bearing = {.kind = SL_BEARING_CROSSING};
  bearing.wall = in_order ? wall : other;
  bearing.other = in_order ? other : wall;
  bearing.direction =
      sl_perp(in_order ? sl_sub(one->dual, two->dual) : sl_sub(two->dual, one->dual));
  if (!(sl_magnitude(bearing.direction) * 16 > sl_magnitude(one->dual) + sl_magnitude(two->dual)))
    bearing.direction = sl_precise_direction(horizon, &bearing);
  sl_set_key(horizon, &bearing);
  return bearing;
}

void sl_finish_meeting(const sl_horizon *horizon, sl_bearing *bearing, double size) {
  if (!(sl_magnitude(bearing->direction) * 64 > size))
    bearing->direction = sl_precise_direction(horizon, bearing);
  sl_set_key(horizon, bearing);
}

// The side of the chord between the circle's tangent points that the bearing ends on.
static SL_NOINLINE int side_of_tangent_chord(const sl_horizon *horizon, const sl_wall *circle,
                                             const sl_bearing *bearing) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  exact_direction end = direction_formula(e, horizon, bearing);
  sl_num2 to_center = sl_num2_between(e, horizon->eye, circle->a);
  sl_num power = sl_num_power(e, to_center, circle->b.x);
  sl_num whole =
      sl_num_sub(e, sl_num2_dot(e, end.whole, to_center), sl_num_mul(e, power, end.divisor));
  return sl_surd_sign(e, (sl_surd){whole, sl_num2_dot(e, end.factor, to_center)}, end.root);
}

bool sl_is_on_seen_arc(const sl_horizon *horizon, const sl_wall *circle,
                       const sl_bearing *bearing) {
  if (sl_is_seen_from_inside(circle)) return true;
  sl_vec2 offset = bearing->direction;
  sl_vec2 to_center = sl_sub(circle->a, horizon->eye);
  double outwards = sl_dot(offset, sl_sub(offset, to_center));
  double doubt =
      SL_KEY_DOUBT * sl_magnitude(offset) * (sl_magnitude(offset) + sl_magnitude(to_center));
  return fabs(outwards) > doubt ? outwards < 0
                                : side_of_tangent_chord(horizon, circle, bearing) <= 0;
}

static SL_NOINLINE int depth_order_exactly(const sl_horizon *horizon, const sl_wall *one,
                                           const sl_wall *other, const sl_bearing *bearing) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  exact_direction direction = direction_formula(e, horizon, bearing);
  return sl_surd_sign(e,
                      direction_cross(e, &direction, crossing_formula(e, horizon->eye, one, other)),
                      direction.root);
}

// The end of the wall that the bearing passes through, or NULL.
static const sl_vec2 *end_at_bearing(const sl_horizon *horizon, const sl_wall *wall,
                                     const sl_bearing *bearing) {
  if (!is_plain_bearing(bearing)) return NULL;
  sl_vec2 tail = tail_of_bearing(horizon, bearing);
  sl_vec2 head = head_of_bearing(bearing);
  if (sl_cross_sign(tail, head, horizon->eye, wall->a) == 0) return &wall->a;
  return sl_cross_sign(tail, head, horizon->eye, wall->b) == 0 ? &wall->b : NULL;
}

static bool ends_at(const sl_wall *wall, sl_vec2 p) {
  return sl_same(wall->a, p) || sl_same(wall->b, p);
}

int sl_depth_order(const sl_horizon *horizon, const sl_wall *one, const sl_wall *other,
                   const sl_bearing *bearing) {
  // Nearly every tie is at a wall's end, or between walls in line. The eye is on each wall's left.
  if (bearing->kind == SL_BEARING_CORNER && ends_at(one, bearing->corner) &&
      ends_at(other, bearing->corner))
    return 0;
  const sl_vec2 *end = end_at_bearing(horizon, one, bearing);
  if (end) return sl_orient(other->a, other->b, *end);
  end = end_at_bearing(horizon, other, bearing);
  if (end) return -sl_orient(one->a, one->b, *end);
  if (sl_orient(one->a, one->b, other->a) == 0 && sl_orient(one->a, one->b, other->b) == 0)
    return 0;
  return depth_order_exactly(horizon, one, other, bearing);
}

static SL_NOINLINE void sides_exactly(const sl_horizon *horizon, const sl_wall *wall,
                                      const sl_bearing *bearing, double sides[2]) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  exact_direction direction = direction_formula(e, horizon, bearing);
  for (int i = 0; i < 2; i++) {
    sl_num2 to_end = sl_num2_between(e, horizon->eye, i ? wall->b : wall->a);
    sides[i] =
        surd_value(e, direction_cross(e, &direction, to_end), direction.root, unit_of(&direction));
  }
}

double sl_fraction_at(const sl_horizon *horizon, const sl_wall *wall, const sl_bearing *bearing) {
  double sides[2];
  if (is_plain_bearing(bearing)) {
    sl_vec2 tail = tail_of_bearing(horizon, bearing);
    sides[0] = sl_cross_value(tail, head_of_bearing(bearing), horizon->eye, wall->a);
    sides[1] = sl_cross_value(tail, head_of_bearing(bearing), horizon->eye, wall->b);
  } else {
    sides_exactly(horizon, wall, bearing, sides);
  }
  return sides[0] < sides[1] ? sl_clamp(sides[0] / (sides[0] - sides[1]), 0, 1) : 0;
}
