#include "path/arc.h"

#include "base/meet.h"
#include "path/clearance.h"

// An edge that leaves a circle at a smaller angle than this may be the very tangent that a point
// leaves by. Its stop is put this much further on, which is more than a heading's error, and less
// than the 2^-26 within which a point can get to where the two touch.
#define SHALLOW_ANGLE 0x1p-32

// A corner that stands out of a circle by this share of its radius hides 2^-37 of it on each side.
// Headings cannot tell on which side of a smaller one the walker is, so that stops nobody.
#define LEAST_BUMP 0x1p-75

typedef struct stop_finder {
  sl_vec2 center;
  double radius, walker;
  unsigned kinds;
  bool is_near_one_way;
  void (*visit)(void *context, const sl_arc_stop *stop);
  void *context;
} stop_finder;

sl_vec2 sl_offset_to_edge(sl_vec2 p, sl_vec2 a, sl_vec2 b) {
  if (sl_dot_sign(a, b, a, p) <= 0) return sl_sub(a, p);
  if (sl_dot_sign(a, b, b, p) >= 0) return sl_sub(b, p);
  sl_vec2 edge = sl_sub(b, a);
  return sl_scale(sl_perp(edge), sl_cross_value(a, b, p, a) / sl_dot(edge, edge));
}

static void report_stop(const stop_finder *finder, const sl_barrier *barrier, sl_vec2 direction) {
  sl_arc_stop stop = {direction, 0, barrier};
  if (sl_magnitude(direction) == 0) return;
  if (barrier->is_one_way) {
    // A walker with the centre on its left heads along perp(direction), and is stopped if
    // cross(edge, heading) > 0.
    sl_vec2 edge = sl_sub(barrier->b, barrier->a);
    double against = sl_dot(edge, direction);
    if (fabs(against) <= SL_HEADING_ERROR * sl_magnitude(edge) * sl_magnitude(direction)) return;
    stop.side = sl_sign(against);
  }
  finder->visit(finder->context, &stop);
}

// For the part of an edge from its nearest point to one end, which are given as offsets. The stop
// is towards the point of it that is closest to the walker's circle.
static void report_half_edge(const stop_finder *finder, const sl_barrier *edge, sl_vec2 nearest,
                             sl_vec2 end, sl_vec2 outwards) {
  double orbit = finder->radius + finder->walker;
  if (orbit == 0 || sl_dot(end, end) <= orbit * orbit) {
    report_stop(finder, edge, end);
  } else if (sl_dot(nearest, nearest) > orbit * orbit && finder->walker > 0) {
    report_stop(finder, edge, nearest);
  } else {
    sl_vec2 along = sl_scale(outwards, 1 / sl_length(outwards));
    double across = sl_cross(along, nearest);
    // Where an edge cuts the circle by a rounding, plain arithmetic would leave no digit of this.
    double squared = sl_discriminant(edge->a, edge->a, edge->b, finder->center, orbit);
    double half_chord = sqrt(sl_max(squared, 0)) / sl_length(sl_sub(edge->b, edge->a));
    if (half_chord < SHALLOW_ANGLE * orbit) half_chord += SHALLOW_ANGLE * orbit;
    report_stop(finder, edge, sl_step(sl_scale(sl_perp(along), across), along, half_chord));
  }
}

// The walker heads against a one-way wall until it is furthest that way. If it overlaps the wall
// there without having crossed it, the wall has stopped it.
static void report_deepest_approach(const stop_finder *finder, const sl_barrier *edge) {
  sl_vec2 normal = sl_perp(sl_sub(edge->b, edge->a));
  double orbit = finder->radius + finder->walker;
  sl_vec2 deepest = sl_step(finder->center, normal, orbit / sl_length(normal));
  double error = SL_TANGENT_ERROR * (sl_magnitude(deepest) + orbit);
  if (sl_orient(edge->a, edge->b, deepest) <= 0 &&
      sl_length(sl_offset_to_edge(deepest, edge->a, edge->b)) < finder->walker - error)
    finder->visit(finder->context, &(sl_arc_stop){normal, 0, edge});
}

static bool sticks_out(const stop_finder *finder, sl_vec2 end) {
  if (finder->radius == 0) return !sl_same(finder->center, end);
  sl_barrier point = {end, end, .form = SL_FORM_EDGE};
  return sl_compare_clearance(&point, finder->center, finder->radius, LEAST_BUMP * finder->radius) >
         0;
}

static void report_edge(const stop_finder *finder, const sl_barrier *edge) {
  sl_vec2 center = finder->center;
  sl_vec2 nearest = sl_offset_to_edge(center, edge->a, edge->b);
  bool is_point = sl_same(edge->a, edge->b);
  if (edge->is_one_way && finder->walker > 0 && !is_point) report_deepest_approach(finder, edge);
  for (int i = 0; i < 2 - is_point; i++) {
    sl_vec2 end = i ? edge->b : edge->a;
    sl_vec2 other = i ? edge->a : edge->b;
    if (!sticks_out(finder, end)) continue;
    if (is_point) report_stop(finder, edge, nearest);
    else if (sl_dot_sign(other, end, center, end) > 0)
      report_half_edge(finder, edge, nearest, sl_sub(end, center), sl_sub(end, other));
  }
}

static bool report_barrier(void *context, const sl_barrier *barrier) {
  stop_finder *finder = context;
  finder->is_near_one_way |= barrier->kind == SL_BARRIER_ONE_WAY;
  if (!(barrier->kind & finder->kinds)) return true;
  int gap = sl_compare_clearance(barrier, finder->center, finder->radius, 2 * finder->walker);
  if (gap >= (finder->walker == 0)) return true;
  sl_vec2 towards = sl_sub(barrier->a, finder->center);
  if (barrier->form == SL_FORM_EDGE) {
    report_edge(finder, barrier);
  } else if (barrier->form == SL_FORM_ROOM) {
    report_stop(finder, barrier, sl_negate(towards));
  } else {
    // A disc that lies within the pivot's own is in nobody's way.
    sl_barrier rim = {finder->center, finder->center, finder->radius, .form = SL_FORM_ROOM};
    if (sl_compare_clearance(&rim, barrier->a, barrier->radius, 0) < 0)
      report_stop(finder, barrier, towards);
  }
  return true;
}

bool sl_each_arc_stop(const sl_terrain *terrain, unsigned kinds, sl_vec2 center, double radius,
                      void (*visit)(void *context, const sl_arc_stop *stop), void *context) {
  stop_finder finder = {center, radius, terrain->radius, kinds, false, visit, context};
  if (kinds & SL_BARRIER_FIXED) kinds |= SL_BARRIER_ONE_WAY;
  sl_each_barrier_near(terrain, kinds, center, center, radius + 2 * terrain->radius, report_barrier,
                       &finder);
  return finder.is_near_one_way;
}
