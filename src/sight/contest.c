// Which of two walls is the nearer, between two bearings.
#include "base/meet.h"
#include "sight/horizon.h"

void sl_measure_inner_circle(sl_seen *seen, sl_vec2 eye) {
  double farthest = sl_length(sl_sub(seen->wall.a, eye)) + seen->wall.b.x;
  seen->wall.b.y = 1;
  seen->dual = (sl_vec2){0, 0};
  seen->farthest = farthest * farthest * (1 + SL_KEY_DOUBT);
}

void sl_measure_outer_circle(const sl_horizon *horizon, sl_seen *seen, uint32_t index,
                             sl_bearing tangents[2]) {
  sl_vec2 to_center = sl_sub(seen->wall.a, horizon->eye);
  double radius = seen->wall.b.x;
  double squared = sl_circle_power(seen->wall.a, radius, horizon->eye);
  seen->dual = sl_scale(to_center, 1 / squared); // The chord between the tangent points.
  seen->farthest = squared * (1 + SL_KEY_DOUBT);

  double inverse = 1 / sl_dot(to_center, to_center);
  sl_vec2 foot = sl_scale(to_center, squared * inverse);
  sl_vec2 sideways = sl_scale(sl_perp(to_center), sqrt(squared) * radius * inverse);
  for (int i = 0; i < 2; i++) {
    tangents[i] = (sl_bearing){
        .kind = SL_BEARING_TANGENT, .wall = index, .other = index, .fraction = 2 * i - 1};
    tangents[i].direction = sl_step(foot, sideways, tangents[i].fraction);
    sl_set_key(horizon, &tangents[i]);
  }
}

// Whether the eye sees this point of the circle's rim, and not the far side.
static bool is_on_seen_arc(const sl_seen *circle, sl_vec2 offset) {
  return sl_dot(circle->dual, offset) <= 1;
}

double sl_circle_depth(const sl_horizon *horizon, const sl_wall *circle, sl_vec2 unit) {
  sl_vec2 to_center = sl_sub(circle->a, horizon->eye);
  double miss = sl_cross(unit, to_center);
  double half = sqrt(sl_max((circle->b.x - miss) * (circle->b.x + miss), 0));
  return sl_dot(unit, to_center) + (sl_is_seen_from_inside(circle) ? half : -half);
}

// The pair of walls and the stretch that they are compared over.
typedef struct contest_ground {
  const sl_horizon *horizon;
  uint32_t challenger, holder;
  const sl_bearing *from, *to;
} contest_ground;

static int lead_at(const contest_ground *ground, const sl_bearing *bearing) {
  const sl_seen *challenger = sl_seen_at(ground->horizon, ground->challenger);
  const sl_seen *holder = sl_seen_at(ground->horizon, ground->holder);
  int lead = sl_plain_lead(challenger, holder, bearing->direction);
  return lead ? lead : sl_depth_order(ground->horizon, &challenger->wall, &holder->wall, bearing);
}

static void contest_straight_walls(const contest_ground *ground, sl_verdict *verdict) {
  int first = lead_at(ground, ground->from);
  int last = lead_at(ground, ground->to);
  verdict->touches[0] = first == 0;
  verdict->touches[1] = last == 0;
  verdict->leads[0] = first ? first : last;
  if (first * last >= 0) return;
  verdict->cut[verdict->cuts++] =
      sl_bearing_of_crossing(ground->horizon, ground->challenger, ground->holder);
  verdict->leads[1] = last;
}

// Adds a cut if it is strictly inside the stretch, and after any that is there.
static bool add_cut(const contest_ground *ground, const sl_bearing *cut, sl_verdict *verdict) {
  const sl_bearing *after = verdict->cuts ? &verdict->cut[0] : ground->from;
  if (sl_bearing_order(ground->horizon, cut, after) <= 0) return false;
  if (sl_bearing_order(ground->horizon, cut, ground->to) >= 0) return false;
  verdict->cut[verdict->cuts++] = *cut;
  return true;
}

// 1 if the circle is wholly before the wall's line, -1 if wholly behind, 0 if unsure.
static int circle_before_line(sl_vec2 to_center, double radius, sl_vec2 dual) {
  double middle = sl_dot(dual, to_center) - 1;
  double spread = sl_length(dual) * (radius + SL_KEY_DOUBT * (sl_magnitude(to_center) + radius));
  return (middle < -spread) - (middle > spread);
}

// Whether the eye sees a point of a straight wall before the circle, which covers that direction.
static bool is_before_circle(const sl_horizon *horizon, const sl_seen *circle, sl_vec2 offset) {
  sl_vec2 from_center = sl_sub(offset, sl_sub(circle->wall.a, horizon->eye));
  bool inside = sl_dot(from_center, from_center) < circle->wall.b.x * circle->wall.b.x;
  if (sl_is_seen_from_inside(&circle->wall)) return inside;
  return !inside && sl_dot(circle->dual, offset) < 1;
}

// The leads are the straight wall's. Pieces are judged at points of that wall and not by direction,
// since from almost on a wall, most of it lies within a rounding of one direction.
static void contest_wall_and_circle(const contest_ground *ground, uint32_t wall_index,
                                    uint32_t circle_index, sl_verdict *verdict) {
  const sl_horizon *horizon = ground->horizon;
  const sl_seen *seen = sl_seen_at(horizon, wall_index);
  const sl_seen *circle = sl_seen_at(horizon, circle_index);
  const sl_wall *wall = &seen->wall;
  verdict->leads[0] =
      -circle_before_line(sl_sub(circle->wall.a, horizon->eye), circle->wall.b.x, seen->dual);
  if (verdict->leads[0]) return;

  double meetings[2];
  double fractions[4] = {sl_fraction_at(horizon, wall, ground->from)};
  int count = sl_segment_meets_circle(wall->a, wall->b, circle->wall.a, circle->wall.b.x, meetings);
  for (int i = 0; i < count; i++) {
    sl_bearing cut = sl_bearing_on_wall(horizon, wall_index, circle_index, meetings[i]);
    sl_vec2 offset = sl_step(sl_sub(wall->a, horizon->eye), sl_sub(wall->b, wall->a), meetings[i]);
    if (is_on_seen_arc(circle, offset) && add_cut(ground, &cut, verdict))
      fractions[verdict->cuts] = meetings[i];
  }
  fractions[verdict->cuts + 1] = sl_fraction_at(horizon, wall, ground->to);
  for (int i = 0; i <= verdict->cuts; i++) {
    sl_vec2 middle = sl_step(sl_sub(wall->a, horizon->eye), sl_sub(wall->b, wall->a),
                             (fractions[i] + fractions[i + 1]) / 2);
    verdict->leads[i] = is_before_circle(horizon, circle, middle) ? 1 : -1;
  }
}

static sl_vec2 unit_between(const sl_horizon *horizon, const sl_bearing *from,
                            const sl_bearing *to) {
  double key = (from->key + to->key) / 2;
  double along = fabs(key - 2) - 1;
  sl_vec2 direction =
      sl_rotate((sl_vec2){along, copysign(1 - fabs(along), 2 - key)}, horizon->first_edge);
  // Keys are too coarse to halve a narrow stretch.
  if (to->key - from->key < 1)
    direction = sl_add(sl_scale(from->direction, 1 / sl_magnitude(from->direction)),
                       sl_scale(to->direction, 1 / sl_magnitude(to->direction)));
  return sl_scale(direction, 1 / sl_length(direction));
}

static void contest_circles(const contest_ground *ground, sl_verdict *verdict) {
  const sl_horizon *horizon = ground->horizon;
  const sl_wall *one = &sl_seen_at(horizon, ground->challenger)->wall;
  const sl_wall *other = &sl_seen_at(horizon, ground->holder)->wall;
  sl_vec2 offsets[2];
  sl_bearing cuts[2];
  int count = 0;
  for (int i = 0, met = sl_circles_meet(one->a, one->b.x, other->a, other->b.x, offsets); i < met;
       i++) {
    sl_vec2 offset = sl_add(sl_sub(one->a, horizon->eye), offsets[i]);
    if (sl_magnitude(offset) > 0 &&
        is_on_seen_arc(sl_seen_at(horizon, ground->challenger), offset) &&
        is_on_seen_arc(sl_seen_at(horizon, ground->holder), offset))
      cuts[count++] = sl_bearing_on_rims(horizon, ground->challenger, ground->holder, offset);
  }
  int first = count == 2 && sl_bearing_order(horizon, &cuts[0], &cuts[1]) > 0;
  for (int i = 0; i < count; i++) add_cut(ground, &cuts[i ^ first], verdict);

  for (int i = 0; i <= verdict->cuts; i++) {
    sl_vec2 unit = unit_between(horizon, i ? &verdict->cut[i - 1] : ground->from,
                                i < verdict->cuts ? &verdict->cut[i] : ground->to);
    verdict->leads[i] =
        sl_sign(sl_circle_depth(horizon, other, unit) - sl_circle_depth(horizon, one, unit));
  }
}

void sl_contest(const sl_horizon *horizon, uint32_t challenger, uint32_t holder,
                const sl_bearing *from, const sl_bearing *to, sl_verdict *verdict) {
  contest_ground ground = {horizon, challenger, holder, from, to};
  bool challenger_is_round = sl_wall_is_round(&sl_seen_at(horizon, challenger)->wall);
  bool holder_is_round = sl_wall_is_round(&sl_seen_at(horizon, holder)->wall);
  verdict->cuts = 0;
  verdict->touches[0] = verdict->touches[1] = false;
  if (!challenger_is_round && !holder_is_round) {
    contest_straight_walls(&ground, verdict);
  } else if (!challenger_is_round) {
    contest_wall_and_circle(&ground, challenger, holder, verdict);
  } else if (!holder_is_round) {
    contest_wall_and_circle(&ground, holder, challenger, verdict);
    for (int i = 0; i <= verdict->cuts; i++) verdict->leads[i] = -verdict->leads[i];
  } else {
    contest_circles(&ground, verdict);
  }
}
