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
                         const sl_bearing *from, const sl_bearing *to, bool counts_rim) {
  sl_bearing meetings[2];
  int least = !counts_rim;
  return find_meetings(horizon, wall, circle, meetings) > least &&
         turn_of_bearings(horizon, from, &meetings[1]) >= least &&
         turn_of_bearings(horizon, &meetings[0], to) >= least;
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

// Where two rims meet on the arcs that the eye sees of both.
typedef struct rim_meetings {
  sl_bearing seen[2]; // By increasing angle.
  int seen_count;
  int count; // Seen or not. If 1, the rims only touch.
} rim_meetings;

static void find_rim_meetings(const contest_ground *ground, const sl_wall *one,
                              const sl_wall *other, rim_meetings *rims) {
  const sl_horizon *horizon = ground->horizon;
  sl_vec2 to_center = sl_sub(one->a, horizon->eye);
  sl_vec2 offsets[2];
  rims->count = sl_circles_meet(one->a, one->b.x, other->a, other->b.x, offsets);
  rims->seen_count = 0;
  for (int i = 0; i < rims->count; i++) {
    sl_bearing meeting = {.kind = SL_BEARING_RIMS,
                          .wall = ground->challenger,
                          .other = ground->holder,
                          .root = 2 * i - 1};
    meeting.direction = sl_add(to_center, offsets[i]);
    sl_finish_meeting(horizon, &meeting, sl_magnitude(to_center) + one->b.x + other->b.x);
    if (sl_magnitude(meeting.direction) == 0 || !sl_is_on_seen_arc(horizon, one, &meeting) ||
        !sl_is_on_seen_arc(horizon, other, &meeting))
      continue;
    bool goes_first = rims->seen_count && sl_bearing_order(horizon, &meeting, rims->seen) < 0;
    if (goes_first) rims->seen[1] = rims->seen[0];
    rims->seen[rims->seen_count++ - goes_first] = meeting;
  }
}

// The lead of `one`, for seen arcs that do not cross, though the rims may.
static int lead_of_uncrossed(sl_vec2 eye, const sl_wall *one, const sl_wall *other,
                             bool rims_cross) {
  int larger = sl_sign(one->b.x - other->b.x);
  const sl_wall *large = larger > 0 ? one : other;
  const sl_wall *small = larger > 0 ? other : one;
  if (!rims_cross && sl_circle_side(large->a, large->b.x, small->a) < 0) // One holds the other.
    return sl_is_seen_from_inside(large) ? -larger : larger;
  int inner = sl_is_seen_from_inside(one) - sl_is_seen_from_inside(other);
  if (inner) return rims_cross ? -inner : inner;
  // The eye is on the nearer one's side of the line from which their tangents are equal.
  return sl_circle_power_order(other->a, other->b.x, one->a, one->b.x, eye);
}

// The lead of `one` from the stretch's start on. Which of the two crossings a bearing is at says
// which rim passes in front there.
static int lead_of_crossed(const contest_ground *ground, const sl_wall *one, const sl_wall *other,
                           const rim_meetings *rims) {
  const sl_horizon *horizon = ground->horizon;
  const sl_bearing *first = &rims->seen[0];
  bool are_alike = sl_is_seen_from_inside(one) == sl_is_seen_from_inside(other);
  int after_first = are_alike == (first->root < 0) ? 1 : -1;
  bool is_after = rims->seen_count == 1
                      ? turn_of_bearings(horizon, first, ground->from) >= 0
                      : sl_bearing_order(horizon, first, ground->from) <= 0 &&
                            sl_bearing_order(horizon, ground->from, &rims->seen[1]) < 0;
  return is_after ? after_first : -after_first;
}

static void contest_circles(const contest_ground *ground, sl_verdict *verdict) {
  const sl_horizon *horizon = ground->horizon;
  const sl_wall *one = &sl_seen_at(horizon, ground->challenger)->wall;
  const sl_wall *other = &sl_seen_at(horizon, ground->holder)->wall;
  rim_meetings rims;
  find_rim_meetings(ground, one, other, &rims);
  verdict->leads[0] = rims.count == 2 && rims.seen_count
                          ? lead_of_crossed(ground, one, other, &rims)
                          : lead_of_uncrossed(horizon->eye, one, other, rims.count == 2);
  for (int i = 0; i < rims.seen_count; i++) {
    int past_start = sl_bearing_order(horizon, &rims.seen[i], ground->from);
    int before_end = sl_bearing_order(horizon, ground->to, &rims.seen[i]);
    verdict->touches |= past_start >= 0 && before_end >= 0;
    if (past_start <= 0 || before_end <= 0 || rims.count == 1) continue;
    verdict->cut[verdict->cuts++] = rims.seen[i];
    verdict->leads[verdict->cuts] = -verdict->leads[verdict->cuts - 1];
  }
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
