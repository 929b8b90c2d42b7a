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

static sl_num2 rational_direction(sl_exact *e, const sl_horizon *horizon,
                                  const sl_bearing *bearing) {
  sl_vec2 eye = horizon->eye;
  if (bearing->kind == SL_BEARING_CORNER) return sl_num2_between(e, eye, bearing->corner);
  if (bearing->kind == SL_BEARING_VECTOR || bearing->kind == SL_BEARING_RIM)
    return sl_num2_of(e, bearing->direction);
  const sl_wall *wall = &sl_seen_at(horizon, bearing->wall)->wall;
  if (bearing->kind == SL_BEARING_ALONG) {
    sl_num2 part =
        sl_num2_scale(e, sl_num2_between(e, wall->a, wall->b), sl_num_of(e, bearing->fraction));
    return sl_num2_add(e, sl_num2_between(e, eye, wall->a), part);
  }
  return crossing_formula(e, eye, wall, &sl_seen_at(horizon, bearing->other)->wall);
}

// whole + factor * sqrt(root). Only a tangent has a root.
typedef struct exact_direction {
  sl_num2 whole, factor;
  sl_num root;
} exact_direction;

static exact_direction direction_formula(sl_exact *e, const sl_horizon *horizon,
                                         const sl_bearing *bearing) {
  sl_num zero = sl_num_of(e, 0);
  if (bearing->kind != SL_BEARING_TANGENT)
    return (exact_direction){rational_direction(e, horizon, bearing), {zero, zero}, zero};
  const sl_wall *circle = &sl_seen_at(horizon, bearing->wall)->wall;
  sl_num2 to_center = sl_num2_between(e, horizon->eye, circle->a);
  sl_num2 sideways = {sl_num_sub(e, zero, to_center.y), to_center.x};
  sl_num radius = sl_num_of(e, copysign(circle->b.x, bearing->fraction));
  sl_num root = sl_num_sub(e, sl_num2_dot(e, to_center, to_center), sl_num_square(e, radius));
  return (exact_direction){sl_num2_scale(e, sideways, radius), to_center, root};
}

// cross(direction, v), as a surd of the direction's root.
static sl_surd direction_cross(sl_exact *e, const exact_direction *direction, sl_num2 v) {
  return (sl_surd){sl_num2_cross(e, direction->whole, v), sl_num2_cross(e, direction->factor, v)};
}

// Rounded, with no cancellation: (a + b)(a - b) is known exactly.
static double surd_value(sl_exact *e, sl_surd surd, sl_num root) {
  double whole = sl_big_to_double(surd.whole.big);
  double rest = sl_big_to_double(surd.factor.big) * sqrt(sl_big_to_double(root.big));
  if (whole * rest >= 0) return whole + rest;
  sl_num rest_squared = sl_num_mul(e, sl_num_square(e, surd.factor), root);
  return sl_big_to_double(sl_num_sub(e, sl_num_square(e, surd.whole), rest_squared).big) /
         (whole - rest);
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
  return (sl_vec2){surd_value(e, (sl_surd){d.whole.x, d.factor.x}, d.root),
                   surd_value(e, (sl_surd){d.whole.y, d.factor.y}, d.root)};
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

sl_bearing sl_bearing_on_wall(const sl_horizon *horizon, uint32_t wall, uint32_t circle,
                              double fraction) {
  const sl_wall *straight = &sl_seen_at(horizon, wall)->wall;
  if (fraction == 0 || fraction == 1)
    return sl_bearing_to(horizon, fraction == 0 ? straight->a : straight->b);
  sl_vec2 to_a = sl_sub(straight->a, horizon->eye);
  sl_bearing bearing = {
      .kind = SL_BEARING_ALONG, .wall = wall, .other = circle, .fraction = fraction};
  bearing.direction = sl_step(to_a, sl_sub(straight->b, straight->a), fraction);
  if (!(sl_magnitude(bearing.direction) * 1024 > sl_magnitude(to_a)))
    bearing.direction = sl_precise_direction(horizon, &bearing);
  sl_set_key(horizon, &bearing);
  return bearing;
}

sl_bearing sl_bearing_on_rims(const sl_horizon *horizon, uint32_t circle, uint32_t other,
                              sl_vec2 offset) {
  sl_bearing bearing = {
      .direction = offset, .kind = SL_BEARING_RIM, .wall = circle, .other = other};
  sl_set_key(horizon, &bearing);
  return bearing;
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
    sides[i] = surd_value(e, direction_cross(e, &direction, to_end), direction.root);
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
