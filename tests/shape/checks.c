#include "checks.h"

#include "reference/bodies.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>

// A duel in the reference's terms, and one of the four ways of preparing it.
typedef struct bout {
  const duel *duel;
  const sl_shape *a, *b;
  sl_shape *prepared[2];
  body ref_a, ref_b;
  double tolerance;
  size_t mark;
  int way;
} bout;

int soak_factor(void) {
  const char *text = getenv("SOAK");
  return text ? (int)strtol(text, NULL, 10) : 1;
}

static void print_shape(const sl_shape *shape) {
  fprintf(stderr, "kind %d, radius %.17g:", shape->kind, shape->radius);
  for (size_t i = 0; i < shape->count; i++)
    fprintf(stderr, " {%.17g, %.17g},", sl_shape_points(shape)[i].x, sl_shape_points(shape)[i].y);
  for (size_t i = 0; i < shape->ring_count; i++)
    fprintf(stderr, " ring to %zu", shape->ring_ends[i]);
  fprintf(stderr, "\n");
}

static void demand(const bout *t, bool holds, const char *what) {
  if (holds) return;
  print_shape(t->a);
  print_shape(t->b);
  FAIL("not so: %s (way %d, motion %.17g, %.17g)", what, t->way, t->duel->motion.x,
       t->duel->motion.y);
}

static double length_of(sl_vec2 v) { return hypot(v.x, v.y); }
static double apart(sl_vec2 a, sl_vec2 b) { return hypot(a.x - b.x, a.y - b.y); }

static bout bout_of(const duel *d) {
  bout t = {.duel = d, .mark = rat_mark(), .way = -1};
  t.prepared[0] = sl_shape_prepare(&d->a, NULL);
  t.prepared[1] = sl_shape_prepare(&d->b, NULL);
  t.ref_a = body_of(&d->a);
  t.ref_b = body_of(&d->b);
  t.tolerance = 1e-13 * fmax(t.ref_a.size, t.ref_b.size) + 1e-40;
  return t;
}

// Moves on to the next way, or frees the bout.
static bool next_way(bout *t) {
  t->way++;
  t->a = t->way & 1 ? t->prepared[0] : &t->duel->a;
  t->b = t->way & 2 ? t->prepared[1] : &t->duel->b;
  if (t->way < 4) return true;
  sl_shape_destroy(t->prepared[0]);
  sl_shape_destroy(t->prepared[1]);
  rat_forget(t->mark);
  return false;
}

bool check_overlaps(const duel *d) {
  bout t = bout_of(d);
  bool expected = bodies_overlap(&t.ref_a, &t.ref_b);
  while (next_way(&t)) {
    demand(&t, sl_overlaps(t.a, t.b) == expected, "overlaps");
    for (size_t i = 0; t.way % 2 == 0 && i < d->a.count; i++) {
      sl_vec2 p = sl_shape_points(t.a)[i];
      demand(&t, sl_contains_point(t.b, p) == body_contains(&t.ref_b, rat2_of(p)), "contains");
    }
  }
  return expected;
}

bool check_covers(const duel *d) {
  bout t = bout_of(d);
  bool expected = body_covers(&t.ref_a, &t.ref_b);
  while (next_way(&t)) demand(&t, sl_covers(t.a, t.b) == expected, expected ? "covers" : "is bare");
  return expected;
}

static bool lists_crossing(const sl_crossing *list, size_t count, body_crossing wanted,
                           double tolerance) {
  for (size_t i = 0; i < count; i++)
    if (list[i].edge_a == wanted.edge_a && list[i].edge_b == wanted.edge_b &&
        apart(list[i].point, rat2_value(wanted.point)) <= tolerance)
      return true;
  return false;
}

bool check_crossings(const duel *d) {
  bout t = bout_of(d);
  size_t count;
  const body_crossing *expected = bodies_cross(&t.ref_a, &t.ref_b, &count);
  sl_crossing *found = rat_block(count, sizeof *found);
  while (next_way(&t)) {
    demand(&t, sl_crossings(t.a, t.b, NULL, 0) == count, "the count of crossings");
    demand(&t, sl_crossings(t.a, t.b, found, count) == count, "the count with room for them");
    for (size_t i = 0; i < count; i++) {
      demand(&t, lists_crossing(found, count, expected[i], t.tolerance), "a crossing is listed");
      demand(&t, i == 0 || found[i - 1].edge_a <= found[i].edge_a, "crossings are in order");
    }
  }
  return count > 0;
}

bool check_distance(const duel *d) {
  bout t = bout_of(d);
  bool overlap = bodies_overlap(&t.ref_a, &t.ref_b);
  double expected = bodies_distance(&t.ref_a, &t.ref_b);
  while (next_way(&t)) {
    sl_gap gap;
    demand(&t, sl_distance(t.a, t.b, &gap), "the shapes are valid");
    demand(&t, overlap ? gap.distance == 0 : gap.distance > 0, "0 means overlap");
    demand(&t, fabs(gap.distance - expected) <= t.tolerance, "the distance");
    demand(&t, fabs(apart(gap.on_a, gap.on_b) - expected) <= t.tolerance, "the points span it");
    demand(&t, body_distance_to(&t.ref_a, gap.on_a) <= t.tolerance, "on_a is on a");
    demand(&t, body_distance_to(&t.ref_b, gap.on_b) <= t.tolerance, "on_b is on b");
  }
  return !overlap;
}

static rat2 part_of(sl_vec2 motion, double fraction) {
  return rat2_step(rat2_of((sl_vec2){0, 0}), rat2_of(motion), rat_of(fraction));
}

static void judge_contact(const bout *t, const sl_contact *contact) {
  sl_vec2 motion = t->duel->motion;
  double fraction = contact->fraction;
  demand(t, fraction >= 0 && fraction <= 1, "the fraction is in range");
  demand(t, fraction == 0 || !bodies_collide(&t->ref_a, part_of(motion, fraction), &t->ref_b),
         "it stops short");
  if (length_of(motion) == 0) return;
  rat2 further = part_of(motion, fraction + t->tolerance / length_of(motion));
  demand(t, bodies_collide(&t->ref_a, further, &t->ref_b), "it stops only just short");
  body moved = body_moved(&t->ref_a, part_of(motion, fraction));
  demand(t, body_distance_to(&moved, contact->point) <= t->tolerance, "the point is on the mover");
  demand(t, body_distance_to(&t->ref_b, contact->point) <= t->tolerance, "and on the other");
  demand(t, fabs(length_of(contact->normal) - 1) < 1e-14, "the normal is of unit length");
  double facing = contact->normal.x * motion.x + contact->normal.y * motion.y;
  demand(t, facing <= 1e-14 * length_of(motion), "the normal faces the mover");
}

bool check_sweep(const duel *d) {
  bout t = bout_of(d);
  bool expected = bodies_collide(&t.ref_a, rat2_of(d->motion), &t.ref_b);
  bool at_start = bodies_overlap(&t.ref_a, &t.ref_b);
  sl_contact judged = {.fraction = -1};
  while (next_way(&t)) {
    sl_contact contact;
    demand(&t, sl_sweep(t.a, d->motion, t.b, &contact) == expected, expected ? "a hit" : "a miss");
    if (!expected) continue;
    if (contact.fraction != judged.fraction || apart(contact.point, judged.point) > 0)
      judge_contact(&t, &contact);
    judged = contact;
  }
  return expected && !at_start;
}

// How far the shape reaches along a unit vector.
static double reach_along(const sl_shape *shape, sl_vec2 heading) {
  double most = -HUGE_VAL;
  const sl_vec2 *points = sl_shape_points(shape);
  for (size_t i = 0; i < shape->count; i++)
    most = fmax(most, points[i].x * heading.x + points[i].y * heading.y);
  return most + shape->radius;
}

// The shortest push that parts the convex hulls, trying every pair of points for a heading.
static double hull_push(const sl_shape *a, const sl_shape *b) {
  double least = reach_along(b, (sl_vec2){1, 0}) + reach_along(a, (sl_vec2){-1, 0});
  size_t count = a->count + b->count;
  for (size_t i = 0; i < count * count; i++) {
    sl_vec2 ends[2];
    for (int k = 0; k < 2; k++) {
      size_t at = k ? i % count : i / count;
      ends[k] = at < a->count ? sl_shape_points(a)[at] : sl_shape_points(b)[at - a->count];
    }
    double length = apart(ends[0], ends[1]);
    sl_vec2 along = {(ends[1].x - ends[0].x) / length, (ends[1].y - ends[0].y) / length};
    for (int k = 0; k < 2 && length > 0; k++, along = (sl_vec2){-along.y, along.x})
      least = fmin(least, reach_along(b, along) + reach_along(a, (sl_vec2){-along.x, -along.y}));
  }
  return least;
}

// A polygon is convex if all its corners are on one side of all its edges.
static bool is_convex(const sl_shape *shape, const body *ref) {
  if (shape->count <= 2) return !shape->ring_ends;
  if (shape->kind != SL_POLYGON || shape->ring_ends) return false;
  int turns[3] = {0, 0, 0};
  for (size_t i = 0; i < ref->count * ref->count; i++) {
    body_edge edge = ref->edges[i / ref->count];
    rat2 corner = ref->edges[i % ref->count].a;
    turns[1 + rat_sign(rat2_cross(rat2_sub(edge.b, edge.a), rat2_sub(corner, edge.a)))]++;
  }
  sl_vec2 centroid;
  return turns[0] + turns[2] == 0 || ((!turns[0] || !turns[2]) && body_area(ref, &centroid) > 0);
}

bool check_separation(const duel *d) {
  bout t = bout_of(d);
  bool expected = bodies_overlap(&t.ref_a, &t.ref_b);
  bool convex = expected && is_convex(&d->a, &t.ref_a) && is_convex(&d->b, &t.ref_b);
  sl_vec2 *storage = rat_block(d->a.count, sizeof *storage);
  while (next_way(&t)) {
    sl_vec2 push;
    demand(&t, sl_separation(t.a, t.b, &push) == expected, "a push means overlap");
    if (!expected || t.way % 3) continue;
    sl_shape pushed = sl_shape_posed(t.a, push, 0, storage);
    body moved = body_of(&pushed);
    demand(&t, !bodies_overlap(&moved, &t.ref_b), "the push parts them");
    demand(&t, !convex || fabs(length_of(push) - hull_push(t.a, t.b)) <= t.tolerance, "shortest");
  }
  return expected;
}

// The crossing of the segment that is nearest to its start, if any.
static const body_crossing *first_crossing(const body *segment, const body *shape) {
  size_t count;
  const body_crossing *all = bodies_cross(segment, shape, &count);
  const body_crossing *first = NULL;
  rat2 from = segment->edges->a;
  for (size_t i = 0; i < count; i++)
    if (!first || rat_compare(rat2_apart(all[i].point, from), rat2_apart(first->point, from)) < 0)
      first = &all[i];
  return first;
}

static void judge_hit(const bout *t, const sl_shape_hit *hit, const body_crossing *expected,
                      sl_vec2 from, double unit) {
  demand(t, !hit == !expected, expected ? "a hit" : "a miss");
  if (!hit || !expected) return;
  double distance = sqrt(rat_value(rat2_apart(expected->point, rat2_of(from))));
  demand(t, apart(hit->point, rat2_value(expected->point)) <= t->tolerance, "the hit's point");
  demand(t, fabs(hit->distance - distance) <= t->tolerance, "the hit's distance");
  demand(t, fabs(hit->along * unit - distance) <= t->tolerance, "the hit's parameter");
  demand(t, hit->edge == expected->edge_b, "the lowest edge");
}

// From a's first point: a segment to its last, and an endless ray along the motion.
bool check_cast(const duel *d) {
  bout t = bout_of(d);
  sl_vec2 from = sl_shape_points(&d->a)[0];
  sl_vec2 to = sl_shape_points(&d->a)[d->a.count - 1];
  sl_ray ray = sl_ray_along(from, d->motion);
  body_edge paths[2] = {
      {rat2_of(from), rat2_of(to)},
      {rat2_of(from), rat2_step(rat2_of(from), rat2_of(d->motion), rat_of(0x1p220))}};
  const body_crossing *first = first_crossing(&(body){.edges = paths, .count = 1}, &t.ref_b);
  const body_crossing *ever = first_crossing(&(body){.edges = paths + 1, .count = 1}, &t.ref_b);
  if (sl_ray_check(&ray) != SL_OK) ever = NULL;
  while (next_way(&t)) {
    sl_shape_hit hit;
    judge_hit(&t, sl_shape_cast_segment(t.b, from, to, &hit) ? &hit : NULL, first, from,
              apart(from, to));
    judge_hit(&t, sl_shape_cast(t.b, &ray, &hit) ? &hit : NULL, ever, from, length_of(d->motion));
  }
  return first != NULL;
}

bool check_area(const duel *d) {
  bout t = bout_of(d);
  sl_vec2 centroid = sl_shape_points(&d->a)[0];
  double area = body_area(&t.ref_a, &centroid) + SL_PI * d->a.radius * d->a.radius;
  sl_box box = sl_shape_bounds(&d->a);
  double extent = apart(box.min, box.max);
  double error = 1e-13 * extent * extent + 1e-15 * area;
  while (next_way(&t)) {
    double found = sl_shape_area(t.a);
    demand(&t, area == 0 ? found == 0 : fabs(found - area) <= error, "the area");
    demand(&t,
           area == 0 ||
               apart(sl_shape_centroid(t.a), centroid) <= t.tolerance + extent * (error / area),
           "the centroid");
  }
  return area > 0;
}
