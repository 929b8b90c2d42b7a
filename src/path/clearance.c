#include "path/clearance.h"

#include "base/formula.h"
#include "sightline/overlap.h"

// ---- At a place ----

typedef struct three_lengths {
  double terms[3];
} three_lengths;

SL_INLINE sl_num sum_of_lengths(sl_exact *e, three_lengths sum) {
  sl_num first = sl_num_add(e, sl_num_of(e, sum.terms[0]), sl_num_of(e, sum.terms[1]));
  return sl_num_add(e, first, sl_num_of(e, sum.terms[2]));
}
SL_DEFINE_SIGN(sign_of_lengths, sum_of_lengths, (three_lengths sum), sum)

SL_INLINE sl_num excess_to_point(sl_exact *e, sl_vec2 a, sl_vec2 p, three_lengths sum) {
  sl_num2 offset = sl_num2_between(e, a, p);
  return sl_num_sub(e, sl_num2_dot(e, offset, offset), sl_num_square(e, sum_of_lengths(e, sum)));
}
SL_DEFINE_SIGN(sign_of_excess_to_point, excess_to_point, (sl_vec2 a, sl_vec2 p, three_lengths sum),
               a, p, sum)

SL_INLINE sl_num excess_to_line(sl_exact *e, sl_vec2 a, sl_vec2 b, sl_vec2 p, three_lengths sum) {
  sl_num2 edge = sl_num2_between(e, a, b);
  sl_num area = sl_num2_cross(e, edge, sl_num2_between(e, a, p));
  sl_num limit = sl_num_square(e, sum_of_lengths(e, sum));
  return sl_num_sub(e, sl_num_square(e, area), sl_num_mul(e, limit, sl_num2_dot(e, edge, edge)));
}
SL_DEFINE_SIGN(sign_of_excess_to_line, excess_to_line,
               (sl_vec2 a, sl_vec2 b, sl_vec2 p, three_lengths sum), a, b, p, sum)

// The sign of |p - a| - sum.
static int compare_to_point(sl_vec2 a, sl_vec2 p, three_lengths sum) {
  bool is_negative = sum.terms[0] < 0 || sum.terms[1] < 0;
  return is_negative && sign_of_lengths(sum) < 0 ? 1 : sign_of_excess_to_point(a, p, sum);
}

int sl_compare_clearance(const sl_barrier *barrier, sl_vec2 p, double first, double second) {
  sl_vec2 a = barrier->a;
  sl_vec2 b = barrier->b;
  if (barrier->form == SL_FORM_ROOM)
    return -compare_to_point(a, p, (three_lengths){{-first, -second, barrier->radius}});
  three_lengths sum = {{first, second, barrier->radius}};
  if (barrier->form == SL_FORM_DISC) return compare_to_point(a, p, sum);
  SL_ASSERT(first >= 0 && second >= 0);
  if (first + second == 0) return !sl_on_segment(a, b, p);
  if (sl_dot_sign(a, b, a, p) <= 0) return compare_to_point(a, p, sum);
  if (sl_dot_sign(a, b, b, p) >= 0) return compare_to_point(b, p, sum);
  return sign_of_excess_to_line(a, b, p, sum);
}

typedef struct standing_walker {
  sl_vec2 center;
  double radius;
  bool counts_one_way;
} standing_walker;

static bool leaves_room(void *context, const sl_barrier *barrier) {
  const standing_walker *walker = context;
  return (barrier->is_one_way && !walker->counts_one_way) ||
         sl_compare_clearance(barrier, walker->center, walker->radius, 0) >= (walker->radius == 0);
}

bool sl_is_crowded(const sl_terrain *terrain, sl_vec2 p, double radius, bool counts_one_way) {
  standing_walker walker = {p, radius, counts_one_way};
  return !sl_each_barrier_near(terrain, SL_BARRIER_ANY, p, p, walker.radius, leaves_room, &walker);
}

bool sl_is_in_obstacle(const sl_terrain *terrain, sl_vec2 p) {
  enum { MOST_ONE_WAY_WALLS = 32 };
  sl_id ids[MOST_ONE_WAY_WALLS];
  size_t count = sl_obstacles_at(terrain->scene, p, &terrain->filter, ids, MOST_ONE_WAY_WALLS);
  for (size_t i = 0; i < count; i++)
    if (i == MOST_ONE_WAY_WALLS || !sl_obstacle_of(terrain->scene, ids[i])->options.one_way)
      return true;
  return false;
}

// ---- Along a tangent, for a walker with a radius ----

static bool is_beside_tangent(const sl_tangent *tangent, sl_vec2 p) {
  return sl_tangent_ahead(tangent, 0, p) > 0 && sl_tangent_ahead(tangent, 1, p) < 0;
}

static bool disc_is_in_the_way(const sl_tangent *tangent, sl_vec2 center, double radius) {
  return is_beside_tangent(tangent, center) && sl_tangent_side(tangent, center, 1, radius) < 0 &&
         sl_tangent_side(tangent, center, -1, radius) > 0;
}

static bool edge_overlaps_end(const sl_tangent *tangent, int end, sl_vec2 a, sl_vec2 b) {
  if (sl_same(a, b) || sl_tangent_foot(tangent, end, a, b) <= 0)
    return sl_tangent_gap(tangent, end, a, 0) < 0;
  if (sl_tangent_foot(tangent, end, b, a) <= 0) return sl_tangent_gap(tangent, end, b, 0) < 0;
  return sl_tangent_end_side(tangent, end, a, b, 1) < 0 &&
         sl_tangent_end_side(tangent, end, a, b, -1) > 0;
}

// Whether the walker's centre starts off the edge's line, and then reaches the edge.
static bool center_meets_edge(const sl_tangent *tangent, sl_vec2 a, sl_vec2 b) {
  if (sl_tangent_side(tangent, a, 0, 0) * sl_tangent_side(tangent, b, 0, 0) > 0) return false;
  int start = sl_tangent_end_side(tangent, 0, a, b, 0);
  return start != 0 && sl_tangent_end_side(tangent, 1, a, b, 0) != start;
}

static bool edge_blocks_disc(const sl_tangent *tangent, const sl_barrier *edge) {
  sl_vec2 a = edge->a;
  sl_vec2 b = edge->b;
  for (int border = -1; border <= 1; border += 2)
    if (sl_tangent_side(tangent, a, border, 0) != -border &&
        sl_tangent_side(tangent, b, border, 0) != -border)
      return false;
  if (center_meets_edge(tangent, a, b)) return true;
  // A walker may leave a one-way wall that it is past, or that it started in.
  if (edge_overlaps_end(tangent, 0, a, b))
    return !edge->is_one_way ||
           (tangent->ends[0].side && sl_tangent_end_side(tangent, 0, a, b, 0) < 0);
  return disc_is_in_the_way(tangent, a, 0) || disc_is_in_the_way(tangent, b, 0) ||
         edge_overlaps_end(tangent, 1, a, b);
}

static bool circle_blocks_disc(const sl_tangent *tangent, sl_vec2 center, double radius) {
  return disc_is_in_the_way(tangent, center, radius) ||
         sl_tangent_gap(tangent, 0, center, radius) < 0 ||
         sl_tangent_gap(tangent, 1, center, radius) < 0;
}

// ---- Along a tangent, for a point ----
//
// A small disc keeps to the side of the line that is away from its pivots. So a barrier may touch
// an end of the tangent from that pivot's side, and the rest only if both pivots are on its side.

// The barrier touches the line level with p, from `side`.
static bool touch_blocks_point(const sl_tangent *tangent, sl_vec2 p, int side) {
  int from_start = sl_tangent_ahead(tangent, 0, p);
  int from_end = sl_tangent_ahead(tangent, 1, p);
  if (from_start < 0 || from_end > 0) return false;
  if (from_start == 0) return side != tangent->ends[0].side;
  return side != tangent->ends[1].side || (from_end < 0 && side != tangent->ends[0].side);
}

static bool edge_blocks_point(const sl_tangent *tangent, sl_vec2 a, sl_vec2 b) {
  int side_a = sl_tangent_side(tangent, a, 0, 0);
  int side_b = sl_tangent_side(tangent, b, 0, 0);
  if (side_a * side_b > 0) return false;
  if (side_a && side_b)
    return sl_tangent_end_side(tangent, 0, a, b, 0) * sl_tangent_end_side(tangent, 1, a, b, 0) <= 0;
  if (side_a || side_b) return touch_blocks_point(tangent, side_a ? b : a, side_a + side_b);
  if (tangent->ends[0].side * tangent->ends[1].side > 0) return false;
  return (sl_tangent_ahead(tangent, 0, a) > 0 || sl_tangent_ahead(tangent, 0, b) > 0) &&
         (sl_tangent_ahead(tangent, 1, a) < 0 || sl_tangent_ahead(tangent, 1, b) < 0);
}

static bool circle_blocks_point(const sl_tangent *tangent, sl_vec2 center, double radius) {
  int left = sl_tangent_side(tangent, center, 1, radius);
  if (left >= 0) return left == 0 && touch_blocks_point(tangent, center, 1);
  int right = sl_tangent_side(tangent, center, -1, radius);
  if (right <= 0) return right == 0 && touch_blocks_point(tangent, center, -1);
  return is_beside_tangent(tangent, center) || sl_tangent_gap(tangent, 0, center, radius) <= 0 ||
         sl_tangent_gap(tangent, 1, center, radius) <= 0;
}

// ---- Along a tangent ----

static bool heads_against(const sl_tangent *tangent, sl_vec2 a, sl_vec2 b) {
  int cross = sl_tangent_cross(tangent, a, b);
  if (cross || tangent->walker > 0) return cross > 0;
  // A small disc that changes sides along the wall's line drifts across it.
  int drift = tangent->ends[0].side - tangent->ends[1].side;
  return drift * sl_tangent_cross(tangent, sl_perp(b), sl_perp(a)) > 0;
}

static bool barrier_blocks(const sl_tangent *tangent, const sl_barrier *barrier) {
  bool is_point = tangent->walker == 0;
  if (barrier->form == SL_FORM_ROOM)
    return sl_tangent_gap(tangent, 0, barrier->a, -barrier->radius) > -is_point ||
           sl_tangent_gap(tangent, 1, barrier->a, -barrier->radius) > -is_point;
  if (barrier->form == SL_FORM_DISC)
    return is_point ? circle_blocks_point(tangent, barrier->a, barrier->radius)
                    : circle_blocks_disc(tangent, barrier->a, barrier->radius);
  if (barrier->is_one_way && !heads_against(tangent, barrier->a, barrier->b)) return false;
  return is_point ? edge_blocks_point(tangent, barrier->a, barrier->b)
                  : edge_blocks_disc(tangent, barrier);
}

typedef struct tangent_test {
  const sl_tangent *tangent;
  sl_id blocker;
  bool is_near_one_way;
} tangent_test;

static bool lets_walker_pass(void *context, const sl_barrier *barrier) {
  tangent_test *test = context;
  if (barrier_blocks(test->tangent, barrier)) test->blocker = barrier->id;
  return test->blocker == SL_NO_ID;
}

static bool lets_walker_pass_unless_one_way(void *context, const sl_barrier *barrier) {
  tangent_test *test = context;
  test->is_near_one_way |= barrier->is_one_way;
  return barrier->is_one_way || lets_walker_pass(context, barrier);
}

static tangent_test test_tangent(const sl_terrain *terrain, unsigned kinds,
                                 const sl_tangent *tangent, sl_barrier_visitor *visit) {
  tangent_test test = {tangent, SL_NO_ID, false};
  double error = SL_PLACE_ERROR * (tangent->ends[0].radius + tangent->ends[1].radius);
  sl_each_barrier_near(terrain, kinds, sl_tangent_end(tangent, 0), sl_tangent_end(tangent, 1),
                       tangent->walker + error, visit, &test);
  return test;
}

sl_clearance sl_clearance_of(const sl_terrain *terrain, const sl_tangent *tangent) {
  tangent_test test = test_tangent(terrain, SL_BARRIER_FIXED | SL_BARRIER_ONE_WAY, tangent,
                                   lets_walker_pass_unless_one_way);
  if (test.blocker != SL_NO_ID) return SL_CLEARANCE_BLOCKED;
  return test.is_near_one_way ? SL_CLEARANCE_NEAR_ONE_WAY : SL_CLEARANCE_CLEAR;
}

sl_id sl_find_blocker(const sl_terrain *terrain, unsigned kinds, const sl_tangent *tangent) {
  return test_tangent(terrain, kinds, tangent, lets_walker_pass).blocker;
}
