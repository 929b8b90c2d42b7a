// The answer is the foot of a perpendicular on one outline, or a point where two outlines cross.
// Those candidates are worked out for a small working set of obstacles, which grows by constraint
// generation: take the nearest candidate, and add the obstacle that it is deepest in. The nearest
// point outside a subset is a lower bound, so the first candidate that is in none is the answer.
//
// That argument fails once the caller turns a free candidate down. From then on, every obstacle
// that is nearer to the origin than a candidate joins the working set before that candidate is
// tried.
#include "shape/least_push.h"

enum { PUSH_WORKING_SET = 32, PUSH_CANDIDATES = 96 };

// An obstacle, with its own copy of a hull that is short enough to have been a temporary.
typedef struct push_member {
  sl_cobstacle obstacle;
  sl_hull_corner short_hull[2];
} push_member;

typedef struct push_candidate {
  sl_vec2 point;
  double distance;
} push_candidate;

typedef struct push_solver {
  const sl_push_problem *problem;
  push_member members[PUSH_WORKING_SET]; // A ring: when it is full, the oldest gives way.
  unsigned added;
  push_candidate candidates[PUSH_CANDIDATES]; // Outside every member, with the nearest last.
  unsigned candidate_count;
  double tried;   // The distance of the last candidate that was tried. No answer is nearer.
  double covered; // Every obstacle with a lower signed distance from the origin has been added.
} push_solver;

struct sl_push_probe {
  const push_solver *solver;
  sl_vec2 point;
  bool wants_overlap; // Whether only an obstacle that holds the point will do, or any new one.
  bool found;
  double distance; // Of `best`, or until one is found the most that is of use.
  push_member best;
};

static unsigned push_member_count(const push_solver *solver) {
  return solver->added < PUSH_WORKING_SET ? solver->added : PUSH_WORKING_SET;
}

static void copy_push_member(push_member *member, const sl_cobstacle *obstacle) {
  member->obstacle = *obstacle;
  if (obstacle->hull_count > 2) return;
  for (uint32_t i = 0; i < obstacle->hull_count; i++) member->short_hull[i] = obstacle->hull[i];
  member->obstacle.hull = member->short_hull;
}

static bool is_push_member(const push_solver *solver, const sl_cobstacle *obstacle) {
  for (unsigned i = 0; i < push_member_count(solver); i++)
    if (sl_cobstacles_same(&solver->members[i].obstacle, obstacle)) return true;
  return false;
}

static bool beats_probed(const sl_push_probe *probe, const sl_cobstacle *obstacle,
                         double distance) {
  if (distance > probe->distance) return false;
  if (distance == probe->distance && probe->found &&
      !sl_cobstacle_precedes(obstacle, &probe->best.obstacle))
    return false;
  if (probe->wants_overlap) return distance < -obstacle->skin;
  return distance >= probe->solver->covered && !is_push_member(probe->solver, obstacle);
}

double sl_push_offer(sl_push_probe *probe, const sl_cobstacle *obstacle) {
  double distance = sl_cobstacle_proximity(obstacle, probe->point).distance;
  if (beats_probed(probe, obstacle, distance)) {
    probe->found = true;
    probe->distance = distance;
    copy_push_member(&probe->best, obstacle);
  }
  return sl_max(probe->distance, 0);
}

static bool cobstacle_holds(const sl_cobstacle *obstacle, sl_vec2 point) {
  return sl_cobstacle_proximity(obstacle, point).distance < -obstacle->skin;
}

// Keeps the point if it may be the answer. When the list is full, the furthest gives way.
static void consider_push(push_solver *solver, sl_vec2 point, double slack) {
  double distance = sl_length(sl_sub(point, solver->problem->origin));
  if (!(distance <= solver->problem->limit) || distance < solver->tried - slack) return;
  for (unsigned i = push_member_count(solver); i-- > 0;)
    if (cobstacle_holds(&solver->members[i].obstacle, point)) return;
  push_candidate *list = solver->candidates;
  unsigned at = 0;
  while (at < solver->candidate_count && list[at].distance > distance) at++;
  if (at < solver->candidate_count && sl_magnitude(sl_sub(list[at].point, point)) == 0) return;
  if (solver->candidate_count < PUSH_CANDIDATES) {
    for (unsigned i = solver->candidate_count++; i > at; i--) list[i] = list[i - 1];
  } else {
    if (at-- == 0) return;
    for (unsigned i = 0; i < at; i++) list[i] = list[i + 1];
  }
  list[at] = (push_candidate){point, distance};
}

// Writes the face that leaves corner k and the arc round it, and returns how many there are. Arcs
// no larger than the tolerance are left out, and the faces' slack closes the gaps.
static unsigned push_curves_at(const sl_cobstacle *obstacle, uint32_t k, sl_curve curves[2]) {
  unsigned count = 0;
  if (obstacle->count > 1) curves[count++] = sl_cobstacle_face(obstacle, k, 0);
  if (obstacle->count == 1 ? obstacle->radius >= 0 : obstacle->radius > 2 * obstacle->skin)
    curves[count++] = sl_cobstacle_arc(obstacle, k, 0);
  return count;
}

// Only a curve that has the origin on its solid side keeps a push from being shortened.
static void consider_foot(push_solver *solver, const sl_cobstacle *obstacle, const sl_curve *curve,
                          double slack) {
  sl_vec2 origin = solver->problem->origin;
  sl_vec2 offset = sl_sub(origin, curve->point);
  if (curve->round) {
    double outside = sl_length(offset) - curve->size;
    sl_vec2 outwards = sl_magnitude(offset) > 0 ? sl_unit_or_zero(offset) : (sl_vec2){0, -1};
    if ((obstacle->inverted ? -outside : outside) <= slack)
      consider_push(solver, sl_step(curve->point, outwards, curve->size), slack);
    return;
  }
  double along = sl_cross(curve->normal, offset);
  double height = sl_dot(curve->normal, offset);
  if (height <= slack && along >= -slack && along <= curve->size + slack)
    consider_push(solver, sl_step(origin, curve->normal, -height), slack);
}

static void consider_crossings_at(push_solver *solver, const sl_cobstacle *obstacle,
                                  uint32_t corner, const sl_cobstacle *other, double slack) {
  sl_curve own[2];
  unsigned own_count = push_curves_at(obstacle, corner, own);
  for (uint32_t k = 0; k < other->count; k++) {
    sl_curve curves[2];
    for (unsigned pair = push_curves_at(other, k, curves) * own_count; pair-- > 0;) {
      sl_vec2 points[2];
      unsigned i = sl_curves_meet(&own[pair % own_count], &curves[pair / own_count], slack, points);
      while (i-- > 0) consider_push(solver, points[i], slack);
    }
  }
}

// Walks round one obstacle. A signed distance changes no faster than the way that is walked, so one
// measurement shows that a whole stretch stays off the other's outline.
static void consider_crossings(push_solver *solver, const sl_cobstacle *obstacle,
                               const sl_cobstacle *other, double slack) {
  double clear = 0; // How much further the walk can go and stay off that outline.
  for (uint32_t k = 0; k < obstacle->count; k++) {
    sl_vec2 corner = sl_cobstacle_corner(obstacle, k);
    sl_vec2 next = sl_cobstacle_corner(obstacle, sl_cobstacle_next(obstacle, k));
    double length = sl_length(sl_sub(next, corner));
    if (clear <= length)
      clear = fabs(sl_cobstacle_proximity(other, corner).distance) - obstacle->radius - 2 * slack;
    if (clear <= length) consider_crossings_at(solver, obstacle, k, other, slack);
    clear -= length;
  }
}

static void add_push_member(push_solver *solver, const sl_cobstacle *offered) {
  push_member *member = &solver->members[solver->added++ % PUSH_WORKING_SET];
  copy_push_member(member, offered);
  const sl_cobstacle *obstacle = &member->obstacle;
  unsigned kept = 0;
  for (unsigned i = 0; i < solver->candidate_count; i++)
    if (!cobstacle_holds(obstacle, solver->candidates[i].point))
      solver->candidates[kept++] = solver->candidates[i];
  solver->candidate_count = kept;

  double slack = 8 * obstacle->skin;
  for (uint32_t k = 0; k < obstacle->count; k++) {
    sl_curve curves[2];
    for (unsigned i = push_curves_at(obstacle, k, curves); i-- > 0;)
      consider_foot(solver, obstacle, &curves[i], slack);
  }
  for (unsigned i = 0; i < push_member_count(solver); i++)
    if (&solver->members[i] != member)
      consider_crossings(solver, obstacle, &solver->members[i].obstacle, slack);
}

static bool add_deepest_at(push_solver *solver, sl_push_problem *problem, sl_vec2 point) {
  sl_push_probe probe = {.solver = solver, .point = point, .wants_overlap = true};
  problem->offer_near(problem, point, 0, &probe);
  if (probe.found) add_push_member(solver, &probe.best.obstacle);
  return probe.found;
}

static bool add_nearest_within(push_solver *solver, sl_push_problem *problem, double range) {
  if (range < solver->covered) return false;
  sl_push_probe probe = {.solver = solver, .point = problem->origin, .distance = range};
  problem->offer_near(problem, problem->origin, range, &probe);
  solver->covered = probe.distance;
  if (probe.found) add_push_member(solver, &probe.best.obstacle);
  return probe.found;
}

bool sl_least_push(sl_push_problem *problem, sl_vec2 *found) {
  push_solver solver; // Clearing its arrays would cost a shallow push too much.
  solver.problem = problem;
  solver.added = 0;
  solver.candidates[0] = (push_candidate){problem->origin, 0};
  solver.candidate_count = 1;
  solver.tried = 0;
  solver.covered = -HUGE_VAL;
  bool turned_down = false;
  for (unsigned step = 0; step < problem->steps; step++) {
    unsigned count = solver.candidate_count;
    double range = count ? solver.candidates[count - 1].distance : problem->limit;
    if (turned_down && add_nearest_within(&solver, problem, range)) continue;
    if (!count) return false;
    push_candidate next = solver.candidates[--solver.candidate_count];
    solver.tried = next.distance;
    if (add_deepest_at(&solver, problem, next.point)) continue;
    if (problem->accepts(problem, next.point)) {
      *found = next.point;
      return true;
    }
    turned_down = true;
  }
  return false;
}

sl_pair_search sl_push_pair_search(sl_vec2 shift, double range) {
  if (sl_magnitude(shift) == 0) return (sl_pair_search){.limit = range};
  SL_ASSERT(range == 0);
  return (sl_pair_search){.moving = true, .motion = shift, .start = 1, .limit = 1};
}

void sl_push_offer_edges(sl_push_probe *probe, sl_pair_search *search, const sl_edge *moving,
                         const sl_edge *fixed, bool is_rim, double clearance) {
  sl_vec2 normal = sl_right_normal(moving->b, moving->a);
  sl_hull_corner hull[] = {{sl_negate(moving->a), normal},
                           {sl_negate(moving->b), sl_negate(normal)}};
  uint32_t corners = sl_same(moving->a, moving->b) ? 1 : 2;
  // An edge is within a rim when both of its ends are, so each end has an obstacle of its own.
  for (uint32_t i = 0; i < (is_rim ? corners : 1); i++) {
    sl_cobstacle obstacle;
    sl_cobstacle_init(&obstacle, hull + i, is_rim ? 1 : corners, fixed->a, fixed->b);
    obstacle.inverted = is_rim;
    obstacle.radius = fixed->radius + (is_rim ? -1 : 1) * (moving->radius + clearance);
    obstacle.skin = clearance / 2;
    obstacle.rounding = clearance / 4;
    double range = sl_push_offer(probe, &obstacle);
    if (!search->moving) search->limit = range;
  }
}
