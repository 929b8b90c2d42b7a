// Overlap, distance, sweeps and crossings, by trying every edge against every other.
#include "reference/bodies.h"

body body_of(const sl_shape *shape) {
  const sl_vec2 *points = sl_shape_points(shape);
  body b = {.edges = rat_block(shape->count, sizeof(body_edge)), .radius = shape->radius};
  b.filled = shape->kind == SL_POLYGON;
  for (size_t i = 0, ring = 0, start = 0; i < shape->count; i++) {
    size_t end = shape->ring_ends ? shape->ring_ends[ring] : shape->count;
    b.size = fmax(b.size, fmax(fabs(points[i].x), fabs(points[i].y)) + b.radius);
    if (i + 1 == end && shape->kind == SL_CHAIN && i > 0) break;
    b.edges[b.count++] =
        (body_edge){rat2_of(points[i]), rat2_of(points[i + 1 < end ? i + 1 : start])};
    if (i + 1 == end) start = end, ring++;
  }
  return b;
}

body body_moved(const body *b, rat2 shift) {
  body moved = *b;
  moved.edges = rat_block(b->count, sizeof(body_edge));
  rat one = rat_of(1);
  for (size_t i = 0; i < b->count; i++)
    moved.edges[i] =
        (body_edge){rat2_step(b->edges[i].a, shift, one), rat2_step(b->edges[i].b, shift, one)};
  return moved;
}

static bool all_below(rat a, rat b, rat c, rat d) {
  return rat_compare(a, c) < 0 && rat_compare(a, d) < 0 && rat_compare(b, c) < 0 &&
         rat_compare(b, d) < 0;
}

static bool boxes_apart(body_edge e, body_edge f) {
  return all_below(e.a.x, e.b.x, f.a.x, f.b.x) || all_below(f.a.x, f.b.x, e.a.x, e.b.x) ||
         all_below(e.a.y, e.b.y, f.a.y, f.b.y) || all_below(f.a.y, f.b.y, e.a.y, e.b.y);
}

bool edge_holds(body_edge edge, rat2 point) {
  return !boxes_apart(edge, (body_edge){point, point}) &&
         rat_sign(rat2_cross(rat2_sub(edge.b, edge.a), rat2_sub(point, edge.a))) == 0;
}

rat edge_to_point(body_edge edge, rat2 point) {
  rat2 span = rat2_sub(edge.b, edge.a);
  rat progress = rat2_dot(span, rat2_sub(point, edge.a));
  if (rat_sign(progress) <= 0) return rat2_apart(edge.a, point);
  rat squared = rat2_dot(span, span);
  if (rat_compare(progress, squared) >= 0) return rat2_apart(edge.b, point);
  return rat_sub(rat2_apart(edge.a, point), rat_div(rat_mul(progress, progress), squared));
}

size_t edges_meet(body_edge e, body_edge f, rat2 points[4]) {
  if (boxes_apart(e, f)) return 0;
  rat2 along_e = rat2_sub(e.b, e.a);
  rat2 along_f = rat2_sub(f.b, f.a);
  rat rate = rat2_cross(along_e, along_f);
  if (rat_sign(rate) != 0) {
    points[0] = rat2_step(e.a, along_e, rat_div(rat2_cross(rat2_sub(f.a, e.a), along_f), rate));
    return edge_holds(e, points[0]) && edge_holds(f, points[0]);
  }
  const rat2 ends[4] = {e.a, e.b, f.a, f.b};
  size_t count = 0;
  for (int i = 0; i < 4; i++)
    if (edge_holds(i < 2 ? f : e, ends[i])) points[count++] = ends[i];
  return count;
}

bool body_encloses(const body *b, rat2 point) {
  bool odd = false;
  for (const body_edge *e = b->edges; e < b->edges + b->count; e++) {
    if ((rat_compare(e->a.x, point.x) > 0) == (rat_compare(e->b.x, point.x) > 0)) continue;
    rat2 span = rat2_sub(e->b, e->a);
    odd ^= rat_sign(rat2_cross(span, rat2_sub(point, e->a))) * rat_sign(span.x) > 0;
  }
  return odd;
}

static bool solid_holds(const body *b, rat2 point) {
  return (b->filled && body_encloses(b, point)) != b->room;
}

// The sign of sqrt(squared) - (a + b).
static int against_reach(rat squared, double a, double b) {
  rat reach = rat_add(rat_of(a), rat_of(b));
  return rat_sign(reach) < 0 ? 1 : rat_compare(squared, rat_mul(reach, reach));
}

static rat edges_apart(body_edge e, body_edge f) {
  rat2 points[4];
  if (edges_meet(e, f, points)) return rat_of(0);
  return rat_min(rat_min(edge_to_point(e, f.a), edge_to_point(e, f.b)),
                 rat_min(edge_to_point(f, e.a), edge_to_point(f, e.b)));
}

static bool is_round_room(const body *b) { return b->room && !b->filled; }

static bool edge_reaches(body_edge edge, double radius, const body *b) {
  if (is_round_room(b))
    return against_reach(rat2_apart(edge.a, b->edges->a), b->radius, -radius) >= 0 ||
           against_reach(rat2_apart(edge.b, b->edges->a), b->radius, -radius) >= 0;
  rat2 points[4];
  for (size_t i = 0; i < b->count; i++)
    if (radius + b->radius == 0
            ? edges_meet(edge, b->edges[i], points) > 0
            : against_reach(edges_apart(edge, b->edges[i]), radius, b->radius) <= 0)
      return true;
  return solid_holds(b, edge.a);
}

bool body_contains(const body *b, rat2 point) {
  return edge_reaches((body_edge){point, point}, 0, b);
}

bool bodies_overlap(const body *a, const body *b) {
  size_t mark = rat_mark();
  bool found = false;
  for (size_t i = 0; !found && i < a->count; i++) found = edge_reaches(a->edges[i], a->radius, b);
  for (size_t i = 0; !found && !is_round_room(b) && i < b->count; i++)
    found = solid_holds(a, b->edges[i].a);
  rat_forget(mark);
  return found;
}

double bodies_distance(const body *a, const body *b) {
  if (bodies_overlap(a, b)) return 0;
  double least = HUGE_VAL;
  for (const body_edge *e = a->edges; e < a->edges + a->count; e++) {
    size_t mark = rat_mark();
    for (const body_edge *f = b->edges; f < b->edges + b->count; f++) {
      if (is_round_room(b)) {
        double furthest =
            fmax(rat_value(rat2_apart(e->a, f->a)), rat_value(rat2_apart(e->b, f->a)));
        least = fmin(least, b->radius - sqrt(furthest));
      } else least = fmin(least, sqrt(rat_value(edges_apart(*e, *f))) - b->radius);
    }
    rat_forget(mark);
  }
  return least - a->radius;
}

double body_distance_to(const body *b, sl_vec2 point) {
  sl_shape spot = sl_point(point);
  body a = body_of(&spot);
  return bodies_distance(&a, b);
}

// What is swept is the shape where it starts, and a parallelogram for each edge.
bool bodies_collide(const body *moving, rat2 motion, const body *fixed) {
  body moved = body_moved(moving, motion);
  bool found = bodies_overlap(moving, fixed);
  for (size_t i = 0; !found && i < moving->count; i++) {
    body_edge from = moving->edges[i];
    body_edge to = moved.edges[i];
    body_edge sides[4] = {from, {from.b, to.b}, {to.b, to.a}, {to.a, from.a}};
    found = bodies_overlap(&(body){sides, 4, moving->radius, true, false, 0}, fixed);
  }
  return found;
}

static size_t edge_meets_rim(body_edge edge, rat2 center, double radius, rat2 points[4]) {
  rat2 span = rat2_sub(edge.b, edge.a);
  rat2 to_center = rat2_sub(center, edge.a);
  rat squared = rat2_dot(span, span);
  rat power = rat_sub(rat2_dot(to_center, to_center), rat_mul(rat_of(radius), rat_of(radius)));
  points[0] = edge.a;
  if (rat_sign(squared) == 0) return rat_sign(power) == 0;
  rat middle = rat2_dot(span, to_center);
  rat discriminant = rat_sub(rat_mul(middle, middle), rat_mul(squared, power));
  size_t count = 0;
  for (int sign = -1; sign <= 1 && rat_sign(discriminant) >= 0; sign += 2) {
    rat along = rat_add(middle, rat_mul(rat_of(sign), rat_root(discriminant)));
    if (rat_sign(along) >= 0 && rat_compare(along, squared) <= 0)
      points[count++] = rat2_step(edge.a, span, rat_div(along, squared));
  }
  return count;
}

// Two rims meet where one meets their radical axis.
static size_t rims_meet(const body *a, const body *b, rat2 points[4]) {
  rat2 between = rat2_sub(b->edges->a, a->edges->a);
  rat squared = rat2_dot(between, between);
  if (rat_sign(squared) == 0) return 0;
  rat excess = rat_sub(rat_mul(rat_of(a->radius), rat_of(a->radius)),
                       rat_mul(rat_of(b->radius), rat_of(b->radius)));
  rat2 foot =
      rat2_step(a->edges->a, between, rat_div(rat_add(squared, excess), rat_add(squared, squared)));
  rat2 across = {rat_sub(rat_of(0), between.y), between.x};
  body_edge axis = {rat2_step(foot, across, rat_of(-0x1p250)),
                    rat2_step(foot, across, rat_of(0x1p250))};
  return edge_meets_rim(axis, a->edges->a, a->radius, points);
}

// Roots are rounded, so points that agree to 500 bits are held to be the same.
static bool is_negligible(rat squared) { return rat_value(squared) < 1e-300; }

static uint32_t lowest_edge_at(const body *b, rat2 point, bool rounded) {
  uint32_t i = 0;
  while (b->radius == 0 && !(rounded ? is_negligible(edge_to_point(b->edges[i], point))
                                     : edge_holds(b->edges[i], point)))
    i++;
  return i;
}

static size_t outlines_meet(const body *a, size_t i, const body *b, size_t j, rat2 points[4]) {
  if (a->radius > 0 && b->radius > 0) return rims_meet(a, b, points);
  if (a->radius > 0) return edge_meets_rim(b->edges[j], a->edges->a, a->radius, points);
  if (b->radius > 0) return edge_meets_rim(a->edges[i], b->edges->a, b->radius, points);
  return edges_meet(a->edges[i], b->edges[j], points);
}

static bool is_same_point(rat2 p, rat2 q, bool rounded) {
  if (rounded) return is_negligible(rat2_apart(p, q));
  return rat_compare(p.x, q.x) == 0 && rat_compare(p.y, q.y) == 0;
}

body_crossing *bodies_cross(const body *a, const body *b, size_t *count) {
  body_crossing *found = rat_block(2 * a->count * b->count, sizeof *found);
  bool rounded = a->radius + b->radius > 0;
  *count = 0;
  for (size_t pair = 0; pair < a->count * b->count; pair++) {
    rat2 points[4];
    for (size_t k = outlines_meet(a, pair / b->count, b, pair % b->count, points); k-- > 0;) {
      size_t seen = 0;
      while (seen < *count && !is_same_point(found[seen].point, points[k], rounded)) seen++;
      if (seen == *count)
        found[(*count)++] = (body_crossing){points[k], lowest_edge_at(a, points[k], rounded),
                                            lowest_edge_at(b, points[k], rounded)};
    }
  }
  return found;
}
