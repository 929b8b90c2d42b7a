#include "path/places.h"

#include "base/heap_sort.h"
#include "base/meet.h"
#include "path/arc.h"
#include "path/clearance.h"

// A rounded point is moved into the free space by the least nudge that will do, within these shares
// of its size. The narrower the angle that it lies in, the further it may have to go.
#define LEAST_NUDGE 0x1p-52
#define LEAST_CUSP_NUDGE 0x1p-28 // Deeper in, headings could not tell the point from the cusp.
#define MOST_NUDGE 0x1p-22
#define NUDGE_GROWTH 8

// The first ring's radius, over the walker's, or for a point over the size of the trip's numbers.
#define FIRST_RING_OF_RADIUS 0x1p-4
#define FIRST_RING_OF_TRIP 0x1p-10

// Normals whose dot product is within this of 1 or -1 count as parallel.
#define PARALLEL_NORMALS 0x1p-30

// A line or circle at the walker's radius from a barrier.
typedef struct border_curve {
  const sl_barrier *barrier;
  sl_vec2 origin;          // Of a line, or a circle's centre.
  sl_vec2 along, outwards; // For a line: unit vectors.
  double size;             // A line's length, or a circle's radius.
  int facing;              // 0 for a line, 1 if the free space is outside a circle, -1 if inside.
} border_curve;

typedef struct border_curves {
  border_curve items[4];
  int count;
} border_curves;

static border_curves curves_of_barrier(const sl_barrier *barrier, double walker) {
  int facing = barrier->form == SL_FORM_ROOM ? -1 : 1;
  double radius = barrier->radius + facing * walker;
  border_curves curves = {{{barrier, barrier->a, .size = radius, .facing = facing}}, radius >= 0};
  sl_vec2 edge = sl_sub(barrier->b, barrier->a);
  double length = sl_length(edge);
  if (length == 0) return curves;
  // On a solid's outline, the end of one edge is the start of another.
  if (!barrier->is_solid)
    curves.items[curves.count++] = (border_curve){barrier, barrier->b, .size = radius, .facing = 1};
  sl_vec2 along = {edge.x / length, edge.y / length};
  for (int side = -1; side <= 1; side += 2) {
    sl_vec2 outwards = sl_scale(sl_perp(along), side);
    curves.items[curves.count++] =
        (border_curve){barrier, sl_step(barrier->a, outwards, walker), along, outwards, length, 0};
  }
  return curves;
}

static sl_vec2 unit_or_x(sl_vec2 v) {
  double length = sl_length(v);
  return length > 0 ? (sl_vec2){v.x / length, v.y / length} : (sl_vec2){1, 0};
}

static sl_vec2 outwards_at(const border_curve *curve, sl_vec2 p) {
  if (!curve->facing) return curve->outwards;
  return sl_scale(unit_or_x(sl_sub(p, curve->origin)), curve->facing);
}

// ---- Listing a ring ----

// Of any point that is computed on the curve.
static double error_on_curve(const border_curve *curve) {
  return SL_PLACE_ERROR * (sl_magnitude(curve->origin) + curve->size);
}

// Whether p, which is on the curve's line or circle, is on the border of the curve's own barrier.
static bool is_on_border(const border_curve *curve, sl_vec2 p, double margin) {
  const sl_barrier *barrier = curve->barrier;
  if (!curve->facing) {
    double along = sl_dot(curve->along, sl_sub(p, curve->origin));
    return along >= -margin && along <= curve->size + margin;
  }
  sl_vec2 inwards =
      sl_sub(sl_same(curve->origin, barrier->a) ? barrier->b : barrier->a, curve->origin);
  return sl_dot(inwards, sl_sub(p, curve->origin)) <= margin * sl_length(inwards);
}

static bool is_wanted_on_borders(const sl_place_finder *finder, const border_curve *one,
                                 const border_curve *other, sl_vec2 p) {
  double distance = sl_length(sl_sub(p, finder->target));
  double error = sl_max(error_on_curve(one), error_on_curve(other));
  return distance > finder->inner && distance <= finder->outer &&
         sl_box_holds(sl_box_padded(finder->bounds, error), p) && is_on_border(one, p, error) &&
         is_on_border(other, p, error);
}

// A nudge must be no longer than rounding calls for, or far from the origin it could jump a wall.
static void set_nudges(const sl_terrain *terrain, const border_curve *one,
                       const border_curve *other, sl_border_point *border) {
  double error = sl_max(border->error, terrain->margin);
  double radii = terrain->radius + one->barrier->radius + other->barrier->radius;
  double size = sl_magnitude(border->point) + radii;
  // Where a circle touches something, a rounding of room lies sqrt(radius * rounding) away.
  bool is_cusp = border->way.opening == 0;
  if (is_cusp && (one->facing || other->facing)) size = sqrt(size * radii);
  // Near the origin, the nudges must still reach past the error of far ends.
  size = sl_max(size, error / MOST_NUDGE);
  border->least_nudge = size * (is_cusp ? LEAST_CUSP_NUDGE : LEAST_NUDGE);
  // A point needs a side of its wall, which the least nudge may not settle.
  if (!is_cusp && terrain->radius == 0) border->least_nudge *= NUDGE_GROWTH;
  border->most_nudge = size * MOST_NUDGE;
  if (!is_cusp) border->most_nudge = sl_min(border->most_nudge, 4 * error / border->way.opening);
}

static void list_border_point(sl_place_finder *finder, const border_curve *one,
                              const border_curve *other, sl_vec2 p, sl_way_off_border way) {
  if (!is_wanted_on_borders(finder, one, other, p)) return;
  sl_terrain *terrain = finder->terrain;
  sl_border_point border = {.point = p,
                            .way = way,
                            .distance = sl_length(sl_sub(p, finder->target)),
                            .error = sl_max(error_on_curve(one), error_on_curve(other)),
                            .is_on_one_way = one->barrier->is_one_way || other->barrier->is_one_way,
                            .is_on_solid = one->barrier->is_solid && other->barrier->is_solid};
  set_nudges(terrain, one, other, &border);
  double deep = terrain->radius - border.most_nudge;
  if (deep <= 0 || !sl_is_crowded(terrain, p, deep, false))
    SL_TERRAIN_PUSH(terrain, finder->ring, border);
}

static void list_nearest_point(sl_place_finder *finder, const border_curve *curve) {
  sl_vec2 offset = sl_sub(finder->target, curve->origin);
  if (curve->facing) {
    sl_vec2 radial = unit_or_x(offset);
    list_border_point(
        finder, curve, curve, sl_step(curve->origin, radial, curve->size),
        (sl_way_off_border){.outwards = sl_scale(radial, curve->facing), .opening = 1});
  } else {
    sl_vec2 foot = sl_step(curve->origin, curve->along, sl_dot(offset, curve->along));
    if (curve->along.x == 0) foot.y = finder->target.y;
    if (curve->along.y == 0) foot.x = finder->target.x;
    list_border_point(finder, curve, curve, foot,
                      (sl_way_off_border){.outwards = curve->outwards, .opening = 1});
  }
}

static bool is_level_or_upright(const border_curve *curve) {
  return !curve->facing && (curve->along.x == 0 || curve->along.y == 0);
}

static void list_meeting_point(sl_place_finder *finder, const border_curve *one,
                               const border_curve *other, sl_vec2 p) {
  if (!is_wanted_on_borders(finder, one, other, p)) return;
  sl_vec2 first = outwards_at(one, p);
  sl_vec2 second = outwards_at(other, p);
  if (sl_dot(first, second) > PARALLEL_NORMALS - 1) {
    sl_vec2 sum = sl_add(first, second);
    const border_curve *line = is_level_or_upright(one) ? one : other;
    sl_way_off_border way = {.outwards = unit_or_x(sum), .opening = sl_length(sum) / 2};
    if (finder->terrain->radius > 0 && is_level_or_upright(line))
      way.slide = sl_scale(line->along, sl_sign(sl_dot(line->along, sum)));
    list_border_point(finder, one, other, p, way);
    return;
  }
  // The curves touch face to face, so the way is along them, and half way between them.
  sl_vec2 along = unit_or_x(sl_perp(sl_sub(first, second)));
  sl_vec2 bend = sl_scale(first, (other->facing / other->size - one->facing / one->size) / 4);
  list_border_point(finder, one, other, p, (sl_way_off_border){.outwards = along, .bend = bend});
  list_border_point(finder, one, other, p,
                    (sl_way_off_border){.outwards = sl_negate(along), .bend = bend});
}

// Where a circle meets the line through `foot`, its nearest point to the centre.
static void list_chord_ends(sl_place_finder *finder, const border_curve *circle,
                            const border_curve *other, sl_vec2 foot, sl_vec2 along) {
  double offset = sl_length(sl_sub(foot, circle->origin));
  if (offset > circle->size + error_on_curve(circle) + error_on_curve(other)) return;
  double half = sqrt(sl_max((circle->size - offset) * (circle->size + offset), 0));
  list_meeting_point(finder, circle, other, sl_step(foot, along, half));
  if (half > 0) list_meeting_point(finder, circle, other, sl_step(foot, along, -half));
}

// If either is a line, `one` is.
static void list_meetings(sl_place_finder *finder, const border_curve *one,
                          const border_curve *other) {
  sl_vec2 between = sl_sub(other->origin, one->origin);
  if (one->size == 0 || other->size == 0) return;
  if (!other->facing) {
    double slope = sl_dot(other->outwards, one->along);
    if (slope == 0) return;
    sl_vec2 p = sl_step(one->origin, one->along, sl_dot(other->outwards, between) / slope);
    if (other->along.x == 0) p.x = other->origin.x;
    if (other->along.y == 0) p.y = other->origin.y;
    list_meeting_point(finder, one, other, p);
  } else if (!one->facing) {
    sl_vec2 foot = sl_step(one->origin, one->along, sl_dot(between, one->along));
    list_chord_ends(finder, other, one, foot, one->along);
  } else if (sl_length(between) > 0) {
    double gap = sl_length(between);
    double ahead = (gap + (one->size - other->size) * (one->size + other->size) / gap) / 2;
    sl_vec2 axis = unit_or_x(between);
    list_chord_ends(finder, one, other, sl_step(one->origin, axis, ahead), sl_perp(axis));
  }
}

// Whether the first key that differs is less in `one`.
static bool keys_precede(const double *one, const double *other, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (one[i] != other[i]) return one[i] < other[i];
  return false;
}

// An order that lets each pair be listed once.
static bool barrier_precedes(const sl_barrier *one, const sl_barrier *other) {
  if (one->id != other->id) return one->id < other->id;
  return keys_precede((double[]){one->a.x, one->a.y, one->b.x, one->b.y},
                      (double[]){other->a.x, other->a.y, other->b.x, other->b.y}, 4);
}

// False only if all of the barrier's border is beyond the ring, or outside the bounds.
static bool may_border_ring(const sl_place_finder *finder, const sl_barrier *barrier) {
  double center = sl_length(sl_offset_to_edge(finder->target, barrier->a, barrier->b));
  double distance =
      barrier->form == SL_FORM_ROOM ? barrier->radius - center : center - barrier->radius;
  double error =
      SL_PLACE_ERROR * (sl_magnitude(barrier->a) + sl_magnitude(barrier->b) + barrier->radius);
  double reach = finder->terrain->radius + finder->terrain->margin + error;
  sl_box box = sl_box_padded(sl_box_of(barrier->a, barrier->b), barrier->radius + 2 * reach);
  return distance <= finder->outer + reach && sl_boxes_meet(box, finder->bounds);
}

typedef struct barrier_pairing {
  sl_place_finder *finder;
  border_curves curves;
} barrier_pairing;

static bool list_pair_of_barriers(void *context, const sl_barrier *barrier) {
  const barrier_pairing *pairing = context;
  sl_place_finder *finder = pairing->finder;
  if (!barrier_precedes(pairing->curves.items[0].barrier, barrier) ||
      !may_border_ring(finder, barrier))
    return true;
  border_curves others = curves_of_barrier(barrier, finder->terrain->radius);
  for (int i = 0; i < pairing->curves.count; i++)
    for (int k = 0; k < others.count; k++) {
      const border_curve *one = &pairing->curves.items[i];
      const border_curve *other = &others.items[k];
      list_meetings(finder, one->facing ? other : one, one->facing ? one : other);
    }
  return true;
}

static bool list_barrier_border(void *context, const sl_barrier *barrier) {
  sl_place_finder *finder = context;
  const sl_terrain *terrain = finder->terrain;
  if (!may_border_ring(finder, barrier)) return true;
  barrier_pairing pairing = {finder, curves_of_barrier(barrier, terrain->radius)};
  for (int i = 0; i < pairing.curves.count; i++)
    list_nearest_point(finder, &pairing.curves.items[i]);
  sl_each_barrier_near(terrain, SL_BARRIER_ANY, barrier->a, barrier->b,
                       barrier->radius + 2 * terrain->radius, list_pair_of_barriers, &pairing);
  return !terrain->out_of_memory;
}

// Ties go by place and then by side, so that the order of listing plays no part.
static bool border_point_is_further(void *context, size_t i, size_t j) {
  const sl_border_point *a = (sl_border_point *)context + i;
  const sl_border_point *b = (sl_border_point *)context + j;
  return keys_precede(
      (double[]){b->distance, b->point.y, b->point.x, b->way.outwards.y, b->way.outwards.x},
      (double[]){a->distance, a->point.y, a->point.x, a->way.outwards.y, a->way.outwards.x}, 5);
}

static void swap_border_points(void *context, size_t i, size_t j) {
  sl_border_point *points = context;
  sl_border_point held = points[i];
  points[i] = points[j];
  points[j] = held;
}

static void list_next_ring(sl_place_finder *finder) {
  const sl_terrain *terrain = finder->terrain;
  double first = terrain->radius > 0 ? terrain->radius * FIRST_RING_OF_RADIUS
                                     : terrain->margin / SL_PLACE_ERROR * FIRST_RING_OF_TRIP;
  finder->inner = finder->outer;
  finder->outer = finder->inner < 0 ? first + terrain->margin : 2 * finder->inner;
  // A barrier that the walker overlaps by more than this blocks the whole ring.
  double deep = terrain->radius - finder->outer - terrain->margin;
  if (deep > 0 && sl_is_crowded(terrain, finder->target, deep, false)) return;
  sl_box ring = sl_box_padded(sl_box_of(finder->target, finder->target), finder->outer);
  if (!sl_boxes_meet(ring, finder->bounds)) return;
  // Barriers are fetched from around the ring or the bounds, whichever is smaller.
  sl_vec2 center = finder->target;
  double reach = sl_reach_of_box(finder->bounds, finder->bounds.min) / 2;
  if (reach < finder->outer) center = sl_scale(sl_add(finder->bounds.min, finder->bounds.max), 0.5);
  else reach = finder->outer;
  sl_each_barrier_near(terrain, SL_BARRIER_ANY, center, center, reach + terrain->radius,
                       list_barrier_border, finder);
  sl_heap_sort((sl_sortable){finder->ring.items, border_point_is_further, swap_border_points},
               finder->ring.count);
}

// ---- From the border into the free space ----

static bool is_free_after_nudge(const sl_terrain *terrain, const sl_border_point *border, double t,
                                sl_vec2 *point) {
  *point = sl_flush_tiny_point(
      sl_step(border->point, sl_step(border->way.outwards, border->way.bend, t), t));
  bool counts_one_way = border->is_on_one_way || terrain->radius == 0;
  return sl_point_is_valid(*point) &&
         !sl_is_crowded(terrain, *point, terrain->radius, counts_one_way) &&
         !sl_is_in_obstacle(terrain, *point);
}

static bool find_least_nudge(const sl_terrain *terrain, const sl_border_point *border,
                             sl_vec2 *point) {
  if (!is_free_after_nudge(terrain, border, border->most_nudge, point)) return false;
  double nudge = border->least_nudge;
  while (!is_free_after_nudge(terrain, border, sl_min(nudge, border->most_nudge), point))
    nudge *= NUDGE_GROWTH;
  return true;
}

static bool nudge_to_free_place(const sl_terrain *terrain, const sl_border_point *border,
                                sl_vec2 *point) {
  // A point needs a side of its wall, which the rounding of the border may not be on.
  if (terrain->radius > 0 && is_free_after_nudge(terrain, border, 0, point)) return true;
  if (find_least_nudge(terrain, border, point)) return true;
  sl_border_point sliding = *border;
  sliding.way.outwards = border->way.slide;
  return sl_magnitude(border->way.slide) > 0 && find_least_nudge(terrain, &sliding, point);
}

void sl_begin_places(sl_place_finder *finder, sl_terrain *terrain, sl_vec2 target) {
  finder->terrain = terrain;
  finder->target = target;
  finder->bounds = (sl_box){{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};
  finder->outer = -1;
  finder->ring.count = 0;
}

bool sl_next_place(sl_place_finder *finder, double limit, sl_free_place *place) {
  const sl_terrain *terrain = finder->terrain;
  limit = sl_min(limit,
                 2 * (sl_reach_of_box(terrain->scene->bounds, finder->target) + terrain->radius));
  while (!terrain->out_of_memory) {
    if (!finder->ring.count) {
      if (finder->outer >= limit) return false;
      list_next_ring(finder);
      continue;
    }
    const sl_border_point *border = &finder->ring.items[finder->ring.count - 1];
    if (border->distance > limit) return false;
    finder->ring.count--;
    if (!sl_box_holds(sl_box_padded(finder->bounds, border->error), border->point) ||
        !nudge_to_free_place(terrain, border, &place->point))
      continue;
    bool is_exact = terrain->radius == 0 && border->is_on_solid &&
                    sl_is_crowded(terrain, border->point, 0, false);
    place->shown = is_exact ? border->point : place->point;
    place->distance = border->distance;
    place->error = sl_max(border->error, terrain->margin);
    return true;
  }
  return false;
}

// ---- The first step ----

typedef struct first_step {
  sl_vec2 from, to;
  bool is_in_solid;
} first_step;

static bool lets_step_pass(void *context, const sl_barrier *barrier) {
  const first_step *step = context;
  if ((step->is_in_solid && barrier->is_solid) || barrier->form == SL_FORM_ROOM) return true;
  if (barrier->form == SL_FORM_DISC)
    return !sl_segment_reaches_disc(step->from, step->to, barrier->a, barrier->radius);
  int start = sl_orient(barrier->a, barrier->b, step->from);
  return start * sl_orient(barrier->a, barrier->b, step->to) >= 0 ||
         (barrier->is_one_way && start > 0) ||
         sl_orient(step->from, step->to, barrier->a) * sl_orient(step->from, step->to, barrier->b) >
             0;
}

bool sl_may_step(const sl_terrain *terrain, sl_vec2 from, sl_vec2 to, bool is_in_solid) {
  first_step step = {from, to, is_in_solid};
  return sl_each_barrier_near(terrain, SL_BARRIER_ANY, from, to, 0, lets_step_pass, &step);
}
