#include "sight/envelope/depth.h"

#include "base/meet.h"

void sl_find_tangents(const sl_envelope *envelope, uint32_t index, sl_exact_direction tangents[2]) {
  const sl_wall *circle = sl_wall_at(envelope, index);
  sl_vec2 to_center = sl_sub(circle->a, envelope->eye);
  double radius = circle->b.x;
  double squared = sl_circle_power(circle->a, radius, envelope->eye); // A tangent's length.
  double inverse = 1 / sl_dot(to_center, to_center);
  sl_vec2 foot = sl_scale(to_center, squared * inverse);
  sl_vec2 sideways = sl_scale(sl_perp(to_center), sqrt(squared) * radius * inverse);
  for (int i = 0; i < 2; i++) {
    tangents[i] = (sl_exact_direction){
        .kind = SL_TO_TANGENT, .wall = index, .other = index, .root = 2 * i - 1};
    tangents[i].vector = sl_step(foot, sideways, tangents[i].root);
    sl_set_pseudo_angle(envelope, &tangents[i]);
  }
}

// Two walls, and the interval over which they are compared.
typedef struct wall_pair {
  const sl_envelope *envelope;
  uint32_t one, other;
  const sl_exact_direction *from, *to;
} wall_pair;

// ---- Two straight walls ----

// Lines cross once at most, so their order at the interval's two ends tells all.
static void compare_straight_walls(const wall_pair *pair, sl_depth_order *order) {
  const sl_envelope *envelope = pair->envelope;
  const sl_wall *one = sl_wall_at(envelope, pair->one);
  const sl_wall *other = sl_wall_at(envelope, pair->other);
  sl_vec2 dual = sl_dual_of(envelope->eye, one);
  sl_vec2 other_dual = sl_dual_of(envelope->eye, other);
  double error = (sl_magnitude(dual) + sl_magnitude(other_dual)) * SL_PRODUCT_ERROR;
  int ends[2];
  for (int i = 0; i < 2; i++) {
    const sl_exact_direction *end = i ? pair->to : pair->from;
    double nearer = sl_dot(sl_sub(dual, other_dual), end->vector);
    ends[i] = fabs(nearer) > error * sl_magnitude(end->vector)
                  ? sl_sign(nearer)
                  : sl_compare_depth_at(envelope, one, other, end);
  }
  order->touches = ends[0] * ends[1] <= 0;
  order->signs[0] = ends[0] ? ends[0] : ends[1];
  if (ends[0] * ends[1] >= 0) return;
  order->cuts[order->cut_count++] = sl_direction_to_crossing(envelope, pair->one, pair->other);
  order->signs[1] = ends[1];
}

// ---- A straight wall and a circle ----

// 1 if the circle is certainly before the line, -1 if it is certainly behind, and otherwise 0. Its
// centre c is (dot(dual, c) - 1) / |dual| behind the line.
static int circle_before_line(sl_vec2 eye, const sl_wall *circle, sl_vec2 dual) {
  sl_vec2 to_center = sl_sub(circle->a, eye);
  double behind = sl_dot(dual, to_center) - 1;
  double radius = circle->b.x + SL_PRODUCT_ERROR * (sl_magnitude(to_center) + circle->b.x);
  return behind * behind > sl_dot(dual, dual) * radius * radius ? -sl_sign(behind) : 0;
}

// Where a straight wall's line meets a circle, by increasing angle. Returns how many points there
// are; if one, both directions are at it.
static int find_meetings(const sl_envelope *envelope, uint32_t wall_index, uint32_t circle_index,
                         sl_exact_direction meetings[2]) {
  const sl_wall *wall = sl_wall_at(envelope, wall_index);
  const sl_wall *circle = sl_wall_at(envelope, circle_index);
  double chord = sl_discriminant(wall->a, wall->a, wall->b, circle->a, circle->b.x);
  if (chord < 0) return 0;
  sl_vec2 to_center = sl_sub(circle->a, envelope->eye);
  sl_vec2 edge = sl_sub(wall->b, wall->a);
  double inverse = 1 / sl_dot(edge, edge);
  double center_side = sl_cross_value(wall->a, wall->b, wall->a, circle->a);
  sl_vec2 foot = sl_step(to_center, sl_perp(edge), -center_side * inverse);
  for (int i = 0; i < 2; i++) {
    meetings[i] = (sl_exact_direction){
        .kind = SL_TO_LINE_ON_RIM, .wall = wall_index, .other = circle_index, .root = 2 * i - 1};
    meetings[i].vector = sl_step(foot, edge, meetings[i].root * sqrt(chord) * inverse);
    sl_finish_direction(envelope, &meetings[i], sl_magnitude(to_center) + circle->b.x);
  }
  return chord > 0 ? 2 : 1;
}

bool sl_wall_enters_disc(const sl_envelope *envelope, uint32_t wall, uint32_t circle,
                         const sl_exact_direction *from, const sl_exact_direction *to,
                         bool is_closed) {
  sl_exact_direction meetings[2];
  int least = !is_closed;
  return find_meetings(envelope, wall, circle, meetings) > least &&
         sl_turn(envelope, from, &meetings[1]) >= least &&
         sl_turn(envelope, &meetings[0], to) >= least;
}

// The signs are the straight wall's. By increasing angle, its line is outside the circle, then
// inside and then outside again. The nearer of the two changes where they meet on the seen arc.
static void compare_wall_and_circle(const wall_pair *pair, uint32_t wall_index,
                                    uint32_t circle_index, sl_depth_order *order) {
  const sl_envelope *envelope = pair->envelope;
  const sl_wall *straight = sl_wall_at(envelope, wall_index);
  const sl_wall *circle = sl_wall_at(envelope, circle_index);
  order->signs[0] = -circle_before_line(envelope->eye, circle, sl_dual_of(envelope->eye, straight));
  if (order->signs[0]) return;

  bool is_inner = sl_eye_is_inside(circle);
  order->signs[0] = !is_inner && sl_orient(straight->a, straight->b, circle->a) < 0 ? 1 : -1;
  sl_exact_direction meetings[2];
  int count = find_meetings(envelope, wall_index, circle_index, meetings);
  if (!count) return;
  bool is_seen[2];
  int signs[3] = {0, is_inner ? 1 : -1, 0};
  for (size_t i = 0; i < 2; i++) {
    is_seen[i] = sl_is_on_seen_arc(envelope, circle, &meetings[i]);
    signs[2 * i] = is_seen[i] ? -signs[1] : signs[1];
  }
  if (count == 1) signs[0] = signs[1] = signs[2] = order->signs[0];

  order->signs[0] = signs[0];
  for (int i = 0; i < 2; i++) {
    int past_start = sl_turn(envelope, pair->from, &meetings[i]);
    int before_end = sl_turn(envelope, &meetings[i], pair->to);
    order->touches |= past_start >= 0 && before_end >= 0 && is_seen[i];
    if (past_start <= 0) order->signs[0] = signs[i + 1];
    if (past_start <= 0 || before_end <= 0 || signs[i] == signs[i + 1]) continue;
    order->cuts[order->cut_count++] = meetings[i];
    order->signs[order->cut_count] = signs[i + 1];
  }
}

// ---- Two circles ----

// Where two rims meet on the arcs that the eye sees of both.
typedef struct rim_meetings {
  sl_exact_direction seen[2]; // By increasing angle.
  int seen_count;
  int count; // Seen or not. If 1, the rims only touch.
} rim_meetings;

static void find_rim_meetings(const wall_pair *pair, const sl_wall *one, const sl_wall *other,
                              rim_meetings *rims) {
  const sl_envelope *envelope = pair->envelope;
  sl_vec2 to_center = sl_sub(one->a, envelope->eye);
  sl_vec2 offsets[2];
  rims->count = sl_circles_meet(one->a, one->b.x, other->a, other->b.x, offsets);
  rims->seen_count = 0;
  for (int i = 0; i < rims->count; i++) {
    sl_exact_direction meeting = {
        .kind = SL_TO_RIM_ON_RIM, .wall = pair->one, .other = pair->other, .root = 2 * i - 1};
    meeting.vector = sl_add(to_center, offsets[i]);
    sl_finish_direction(envelope, &meeting, sl_magnitude(to_center) + one->b.x + other->b.x);
    if (sl_magnitude(meeting.vector) == 0 || !sl_is_on_seen_arc(envelope, one, &meeting) ||
        !sl_is_on_seen_arc(envelope, other, &meeting))
      continue;
    bool goes_first = rims->seen_count && sl_compare_angles(envelope, &meeting, rims->seen) < 0;
    if (goes_first) rims->seen[1] = rims->seen[0];
    rims->seen[rims->seen_count++ - goes_first] = meeting;
  }
}

// 1 if `one` is the nearer, for seen arcs that do not cross, though the rims may.
static int order_of_uncrossed(sl_vec2 eye, const sl_wall *one, const sl_wall *other,
                              bool rims_cross) {
  int larger = sl_sign(one->b.x - other->b.x);
  const sl_wall *large = larger > 0 ? one : other;
  const sl_wall *small = larger > 0 ? other : one;
  if (!rims_cross && sl_circle_side(large->a, large->b.x, small->a) < 0) // One holds the other.
    return sl_eye_is_inside(large) ? -larger : larger;
  int inner = sl_eye_is_inside(one) - sl_eye_is_inside(other);
  if (inner) return rims_cross ? -inner : inner;
  // The eye is on the nearer circle's side of their radical axis.
  return sl_circle_power_order(other->a, other->b.x, one->a, one->b.x, eye);
}

// 1 if `one` is the nearer just after the interval's start, for seen arcs that cross. The root of a
// crossing says which rim passes in front there.
static int order_of_crossed(const wall_pair *pair, const sl_wall *one, const sl_wall *other,
                            const rim_meetings *rims) {
  const sl_envelope *envelope = pair->envelope;
  const sl_exact_direction *first = &rims->seen[0];
  bool are_alike = sl_eye_is_inside(one) == sl_eye_is_inside(other);
  int after_first = are_alike == (first->root < 0) ? 1 : -1;
  bool is_after = rims->seen_count == 1
                      ? sl_turn(envelope, first, pair->from) >= 0
                      : sl_compare_angles(envelope, first, pair->from) <= 0 &&
                            sl_compare_angles(envelope, pair->from, &rims->seen[1]) < 0;
  return is_after ? after_first : -after_first;
}

static void compare_circles(const wall_pair *pair, sl_depth_order *order) {
  const sl_envelope *envelope = pair->envelope;
  const sl_wall *one = sl_wall_at(envelope, pair->one);
  const sl_wall *other = sl_wall_at(envelope, pair->other);
  rim_meetings rims;
  find_rim_meetings(pair, one, other, &rims);
  order->signs[0] = rims.count == 2 && rims.seen_count
                        ? order_of_crossed(pair, one, other, &rims)
                        : order_of_uncrossed(envelope->eye, one, other, rims.count == 2);
  for (int i = 0; i < rims.seen_count; i++) {
    int past_start = sl_compare_angles(envelope, &rims.seen[i], pair->from);
    int before_end = sl_compare_angles(envelope, pair->to, &rims.seen[i]);
    order->touches |= past_start >= 0 && before_end >= 0;
    if (past_start <= 0 || before_end <= 0 || rims.count == 1) continue;
    order->cuts[order->cut_count++] = rims.seen[i];
    order->signs[order->cut_count] = -order->signs[order->cut_count - 1];
  }
}

void sl_compare_depth(const sl_envelope *envelope, uint32_t one, uint32_t other,
                      const sl_exact_direction *from, const sl_exact_direction *to,
                      sl_depth_order *order) {
  wall_pair pair = {envelope, one, other, from, to};
  bool one_is_round = sl_wall_is_round(sl_wall_at(envelope, one));
  bool other_is_round = sl_wall_is_round(sl_wall_at(envelope, other));
  order->cut_count = 0;
  order->touches = false;
  if (!one_is_round && !other_is_round) {
    compare_straight_walls(&pair, order);
  } else if (!one_is_round) {
    compare_wall_and_circle(&pair, one, other, order);
  } else if (!other_is_round) {
    compare_wall_and_circle(&pair, other, one, order);
    for (int i = 0; i <= order->cut_count; i++) order->signs[i] = -order->signs[i];
  } else {
    compare_circles(&pair, order);
  }
}
