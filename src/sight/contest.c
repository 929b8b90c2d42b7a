// Which of two walls is the nearer, between two bearings.
#include "base/meet.h"
#include "sight/horizon.h"

void sl_measure_inner_circle(sl_seen *seen, sl_vec2 eye) {
  double farthest = sl_length(sl_sub(seen->wall.a, eye)) + seen->wall.b.x;
  seen->wall.tag |= SL_SEEN_FROM_INSIDE;
  seen->dual = (sl_vec2){0, 0};
  seen->doubt = HUGE_VAL;
  seen->farthest = farthest * farthest * (1 + SL_KEY_DOUBT);
}

void sl_measure_outer_circle(const sl_horizon *horizon, sl_seen *seen, uint32_t index,
                             sl_bearing tangents[2]) {
  sl_vec2 to_center = sl_sub(seen->wall.a, horizon->eye);
  double radius = seen->wall.b.x;
  double squared = sl_circle_power(seen->wall.a, radius, horizon->eye);
  seen->dual = sl_scale(to_center, 1 / squared); // The chord between the tangent points.
  seen->farthest = squared * (1 + SL_KEY_DOUBT);
  seen->doubt = HUGE_VAL;

  double inverse = 1 / sl_dot(to_center, to_center);
  sl_vec2 foot = sl_scale(to_center, squared * inverse);
  sl_vec2 sideways = sl_scale(sl_perp(to_center), sqrt(squared) * radius * inverse);
  for (int i = 0; i < 2; i++) {
    tangents[i] =
        (sl_bearing){.kind = SL_BEARING_TANGENT, .wall = index, .other = index, .root = 2 * i - 1};
    tangents[i].direction = sl_step(foot, sideways, tangents[i].root);
    sl_set_key(horizon, &tangents[i]);
  }
}

// How far along the unit vector the eye sees this circle.
static double circle_depth(const sl_horizon *horizon, const sl_wall *circle, sl_vec2 unit) {
  sl_vec2 to_center = sl_sub(circle->a, horizon->eye);
  double radius = circle->b.x;
  double middle = sl_dot(unit, to_center);
  double miss = sl_cross(unit, to_center);
  double power = sl_circle_power(circle->a, radius, horizon->eye);
  // From close to the rim, only forms that use the power keep their bits.
  double half = sqrt(sl_max(
      power < radius * radius ? middle * middle - power : (radius - miss) * (radius + miss), 0));
  if (!sl_is_seen_from_inside(circle)) return power / sl_max(middle + half, 1e-300);
  return middle >= 0 ? middle + half : power / (middle - half);
}

// How deep in `other` the eye sees the circle along the unit vector, as a squared length. Unlike a
// difference of depths, it keeps its bits when the two are nearly the same circle.
static double sunk_in_disc(const sl_horizon *horizon, const sl_wall *circle, const sl_wall *other,
                           sl_vec2 unit) {
  sl_vec2 radial =
      sl_step(sl_sub(horizon->eye, circle->a), unit, circle_depth(horizon, circle, unit));
  sl_vec2 between = sl_sub(other->a, circle->a);
  return sl_dot(sl_sub(sl_scale(radial, 2), between), between) -
         (circle->b.x - other->b.x) * (circle->b.x + other->b.x);
}

// Above zero if `one` is the nearer along the unit vector, and the larger the surer.
static double lead_of_circle(const sl_horizon *horizon, const sl_wall *one, const sl_wall *other,
                             sl_vec2 unit) {
  double size = sl_min(one->b.x, other->b.x);
  if (sl_magnitude(sl_sub(one->a, other->a)) + fabs(one->b.x - other->b.x) > size * 0x1p-20)
    return circle_depth(horizon, other, unit) - circle_depth(horizon, one, unit);
  if (sl_is_seen_from_inside(other)) return sunk_in_disc(horizon, one, other, unit);
  return sl_is_seen_from_inside(one) ? -sunk_in_disc(horizon, other, one, unit)
                                     : -sunk_in_disc(horizon, one, other, unit);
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
  verdict->touches = first * last <= 0;
  verdict->leads[0] = first ? first : last;
  if (first * last >= 0) return;
  verdict->cut[verdict->cuts++] =
      sl_bearing_of_crossing(ground->horizon, ground->challenger, ground->holder);
  verdict->leads[1] = last;
}

// The sign of cross(first, second), for bearings that are less than a half turn apart.
static int turn_of_bearings(const sl_horizon *horizon, const sl_bearing *first,
                            const sl_bearing *second) {
  double turn = sl_cross(first->direction, second->direction);
  if (fabs(turn) > SL_KEY_DOUBT * sl_magnitude(first->direction) * sl_magnitude(second->direction))
    return sl_sign(turn);
  return sl_bearing_turn(horizon, first, second);
}

// Where a straight wall's line meets a circle, by increasing angle. Returns how many points there
// are; if one, both bearings are at it.
static int find_meetings(const sl_horizon *horizon, uint32_t wall_index, uint32_t circle_index,
                         sl_bearing meetings[2]) {
  const sl_wall *wall = &sl_seen_at(horizon, wall_index)->wall;
  const sl_wall *circle = &sl_seen_at(horizon, circle_index)->wall;
  double chord = sl_chord_measure(wall->a, wall->a, wall->b, circle->a, circle->b.x);
  if (chord < 0) return 0;
  sl_vec2 to_center = sl_sub(circle->a, horizon->eye);
  sl_vec2 edge = sl_sub(wall->b, wall->a);
  double inverse = 1 / sl_dot(edge, edge);
  double center_side = sl_cross_value(wall->a, wall->b, wall->a, circle->a);
  sl_vec2 foot = sl_step(to_center, sl_perp(edge), -center_side * inverse);
  for (int i = 0; i < 2; i++) {
    meetings[i] = (sl_bearing){
        .kind = SL_BEARING_CHORD, .wall = wall_index, .other = circle_index, .root = 2 * i - 1};
    meetings[i].direction = sl_step(foot, edge, meetings[i].root * sqrt(chord) * inverse);
    sl_finish_meeting(horizon, &meetings[i], sl_magnitude(to_center) + circle->b.x);
  }
  return chord > 0 ? 2 : 1;
}

bool sl_wall_enters_disc(const sl_horizon *horizon, uint32_t wall, uint32_t circle,
                         const sl_bearing *from, const sl_bearing *to) {
  sl_bearing meetings[2];
  return find_meetings(horizon, wall, circle, meetings) &&
         turn_of_bearings(horizon, from, &meetings[1]) >= 0 &&
         turn_of_bearings(horizon, &meetings[0], to) >= 0;
}

// The leads are the straight wall's. Its line is outside the circle, then inside, then outside.
static void contest_wall_and_circle(const contest_ground *ground, uint32_t wall_index,
                                    uint32_t circle_index, sl_verdict *verdict) {
  const sl_horizon *horizon = ground->horizon;
  const sl_seen *seen = sl_seen_at(horizon, wall_index);
  const sl_seen *circle = sl_seen_at(horizon, circle_index);
  verdict->leads[0] = -sl_circle_before_line(horizon, &circle->wall, seen->dual);
  if (verdict->leads[0]) return;

  bool is_inner = sl_is_seen_from_inside(&circle->wall);
  verdict->leads[0] =
      !is_inner && sl_orient(seen->wall.a, seen->wall.b, circle->wall.a) < 0 ? 1 : -1;
  sl_bearing meetings[2];
  int count = find_meetings(horizon, wall_index, circle_index, meetings);
  if (!count) return;
  bool is_seen[2];
  int leads[3] = {0, is_inner ? 1 : -1, 0};
  for (size_t i = 0; i < 2; i++) {
    is_seen[i] = sl_is_on_seen_arc(horizon, &circle->wall, &meetings[i]);
    leads[2 * i] = is_seen[i] ? -leads[1] : leads[1];
  }
  if (count == 1) leads[0] = leads[1] = leads[2] = verdict->leads[0];

  verdict->leads[0] = leads[0];
  for (int i = 0; i < 2; i++) {
    int past_start = turn_of_bearings(horizon, ground->from, &meetings[i]);
    int before_end = turn_of_bearings(horizon, &meetings[i], ground->to);
    verdict->touches |= past_start >= 0 && before_end >= 0 && is_seen[i];
    if (past_start <= 0) verdict->leads[0] = leads[i + 1];
    if (past_start <= 0 || before_end <= 0 || leads[i] == leads[i + 1]) continue;
    verdict->cut[verdict->cuts++] = meetings[i];
    verdict->leads[verdict->cuts] = leads[i + 1];
  }
}

static sl_vec2 unit_between(const sl_horizon *horizon, const sl_bearing *from, const sl_bearing *to,
                            double share) {
  double key = from->key + (to->key - from->key) * share;
  double along = fabs(key - 2) - 1;
  sl_vec2 direction =
      sl_rotate((sl_vec2){along, copysign(1 - fabs(along), 2 - key)}, horizon->first_edge);
  // Keys are too coarse to divide a narrow stretch.
  if (to->key - from->key < 1)
    direction = sl_add(sl_scale(from->direction, (1 - share) / sl_magnitude(from->direction)),
                       sl_scale(to->direction, share / sl_magnitude(to->direction)));
  return sl_scale(direction, 1 / sl_length(direction));
}

// Cuts the stretch where the two seen arcs cross. Returns how many points the rims share.
static int cut_at_rims(const contest_ground *ground, sl_verdict *verdict) {
  const sl_horizon *horizon = ground->horizon;
  const sl_seen *one = sl_seen_at(horizon, ground->challenger);
  const sl_seen *other = sl_seen_at(horizon, ground->holder);
  sl_vec2 to_center = sl_sub(one->wall.a, horizon->eye);
  sl_vec2 offsets[2];
  int count = sl_circles_meet(one->wall.a, one->wall.b.x, other->wall.a, other->wall.b.x, offsets);
  for (int i = 0; i < count; i++) {
    sl_bearing cut = {.kind = SL_BEARING_RIMS,
                      .wall = ground->challenger,
                      .other = ground->holder,
                      .root = 2 * i - 1};
    cut.direction = sl_add(to_center, offsets[i]);
    sl_finish_meeting(horizon, &cut, sl_magnitude(to_center) + one->wall.b.x + other->wall.b.x);
    if (sl_magnitude(cut.direction) == 0 || !sl_is_on_seen_arc(horizon, &one->wall, &cut) ||
        !sl_is_on_seen_arc(horizon, &other->wall, &cut))
      continue;
    int past_start = sl_bearing_order(horizon, &cut, ground->from);
    int before_end = sl_bearing_order(horizon, ground->to, &cut);
    verdict->touches |= past_start >= 0 && before_end >= 0;
    if (past_start <= 0 || before_end <= 0 || count == 1) continue;
    bool goes_first = verdict->cuts && sl_bearing_order(horizon, &cut, &verdict->cut[0]) < 0;
    if (goes_first) verdict->cut[1] = verdict->cut[0];
    verdict->cut[verdict->cuts++ - goes_first] = cut;
  }
  return count;
}

// The lead of `one`, for rims that do not cross: one disc holds the other, or they lie apart.
static int lead_of_uncrossed(const sl_seen *one, const sl_seen *other) {
  int larger = sl_sign(one->wall.b.x - other->wall.b.x);
  const sl_wall *large = larger > 0 ? &one->wall : &other->wall;
  const sl_wall *small = larger > 0 ? &other->wall : &one->wall;
  if (sl_circle_side(large->a, large->b.x, small->a) < 0)
    return sl_is_seen_from_inside(large) ? -larger : larger;
  int inner = sl_is_seen_from_inside(&one->wall) - sl_is_seen_from_inside(&other->wall);
  // Otherwise the eye is on the nearer one's side of the line from which their tangents are equal.
  return inner ? inner : sl_sign(other->farthest - one->farthest);
}

// The lead changes at each cut, so it is enough to judge the piece where the two are furthest
// apart. They may touch at one point of a piece, so each is tried at two.
static void contest_circles(const contest_ground *ground, sl_verdict *verdict) {
  const sl_horizon *horizon = ground->horizon;
  const sl_wall *one = &sl_seen_at(horizon, ground->challenger)->wall;
  const sl_wall *other = &sl_seen_at(horizon, ground->holder)->wall;
  if (cut_at_rims(ground, verdict) < 2) {
    verdict->leads[0] = lead_of_uncrossed(sl_seen_at(horizon, ground->challenger),
                                          sl_seen_at(horizon, ground->holder));
    return;
  }
  double clearest = 0;
  for (int i = 0; i <= verdict->cuts; i++)
    for (int tries = 1; tries <= (verdict->touches ? 2 : 1); tries++) {
      sl_vec2 unit = unit_between(horizon, i ? &verdict->cut[i - 1] : ground->from,
                                  i < verdict->cuts ? &verdict->cut[i] : ground->to, 0.3 * tries);
      double lead = lead_of_circle(horizon, one, other, unit);
      if (fabs(lead) > fabs(clearest)) clearest = i % 2 ? -lead : lead;
    }
  for (int i = 0; i <= verdict->cuts; i++)
    verdict->leads[i] = sl_sign(i % 2 ? -clearest : clearest);
}

void sl_contest(const sl_horizon *horizon, uint32_t challenger, uint32_t holder,
                const sl_bearing *from, const sl_bearing *to, sl_verdict *verdict) {
  contest_ground ground = {horizon, challenger, holder, from, to};
  bool challenger_is_round = sl_wall_is_round(&sl_seen_at(horizon, challenger)->wall);
  bool holder_is_round = sl_wall_is_round(&sl_seen_at(horizon, holder)->wall);
  verdict->cuts = 0;
  verdict->touches = false;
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
