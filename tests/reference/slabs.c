// Area and covering, by cutting the plane into upright slabs in which no edges cross.
#include "reference/bodies.h"

static body edges_of_both(const body *a, const body *b) {
  body both = {.edges = rat_block(a->count + b->count, sizeof(body_edge))};
  for (size_t i = 0; i < a->count; i++) both.edges[both.count++] = a->edges[i];
  for (size_t i = 0; i < b->count; i++) both.edges[both.count++] = b->edges[i];
  return both;
}

static size_t sort_distinct(rat *items, size_t count) {
  rat_sort(items, count);
  size_t kept = 0;
  for (size_t i = 0; i < count; i++)
    if (kept == 0 || rat_compare(items[kept - 1], items[i]) != 0) items[kept++] = items[i];
  return kept;
}

// The x of every corner and crossing.
static rat *slab_sides(const body *b, size_t *count) {
  rat *xs = rat_block(2 * b->count * (b->count + 1), sizeof(rat));
  *count = 0;
  for (size_t i = 0; i < b->count; i++)
    for (size_t j = 0; j <= i; j++) {
      rat2 points[4];
      for (size_t k = edges_meet(b->edges[i], b->edges[j], points); k-- > 0;)
        xs[(*count)++] = points[k].x;
    }
  *count = sort_distinct(xs, *count);
  return xs;
}

static rat blend(rat a, rat b, double share) {
  return rat_add(a, rat_mul(rat_sub(b, a), rat_of(share)));
}

// The rising heights at which the edges pass x, which is inside a slab.
static rat *heights_at(const body *b, rat x, size_t *count) {
  rat *ys = rat_block(b->count, sizeof(rat));
  *count = 0;
  for (const body_edge *e = b->edges; e < b->edges + b->count; e++) {
    if ((rat_compare(e->a.x, x) > 0) == (rat_compare(e->b.x, x) > 0)) continue;
    rat2 span = rat2_sub(e->b, e->a);
    ys[(*count)++] = rat2_step(e->a, span, rat_div(rat_sub(x, e->a.x), span.x)).y;
  }
  rat_sort(ys, *count);
  return ys;
}

// Milne's rule is exact for these integrands, and looks only inside the slab.
double body_area(const body *b, sl_vec2 *centroid) {
  rat area = rat_of(0);
  rat2 moment = {area, area};
  size_t sides = 0;
  rat *xs = b->filled ? slab_sides(b, &sides) : NULL;
  for (size_t slab = 1; slab < sides; slab++)
    for (int quarter = 1; quarter <= 3; quarter++) {
      rat x = blend(xs[slab - 1], xs[slab], quarter / 4.0);
      rat weight = rat_div(rat_sub(xs[slab], xs[slab - 1]), rat_of(quarter == 2 ? -3 : 1.5));
      size_t count;
      rat *ys = heights_at(b, x, &count);
      for (size_t i = 1; i < count; i += 2) {
        rat part = rat_mul(weight, rat_sub(ys[i], ys[i - 1]));
        area = rat_add(area, part);
        moment = rat2_step(moment, (rat2){x, blend(ys[i - 1], ys[i], 0.5)}, part);
      }
    }
  if (rat_sign(area))
    *centroid = rat2_value((rat2){rat_div(moment.x, area), rat_div(moment.y, area)});
  return rat_value(area);
}

// The parts that the body's edges cut an edge into. A point gives itself.
static body cut_edge(body_edge edge, const body *cutter) {
  rat2 span = rat2_sub(edge.b, edge.a);
  rat squared = rat2_dot(span, span);
  rat *cuts = rat_block(4 * cutter->count + 2, sizeof(rat));
  size_t count = 0;
  cuts[count++] = rat_of(0);
  cuts[count++] = rat_of(1);
  for (size_t i = 0; rat_sign(squared) && i < cutter->count; i++) {
    rat2 points[4];
    for (size_t k = edges_meet(edge, cutter->edges[i], points); k-- > 0;)
      cuts[count++] = rat_div(rat2_dot(span, rat2_sub(points[k], edge.a)), squared);
  }
  count = sort_distinct(cuts, count);
  body parts = {.edges = rat_block(count, sizeof(body_edge)), .count = count - 1};
  for (size_t i = 1; i < count; i++)
    parts.edges[i - 1] =
        (body_edge){rat2_step(edge.a, span, cuts[i - 1]), rat2_step(edge.a, span, cuts[i])};
  return parts;
}

static rat2 middle_of(body_edge edge) {
  return (rat2){blend(edge.a.x, edge.b.x, 0.5), blend(edge.a.y, edge.b.y, 0.5)};
}

// Only a part of the outline that is traced an odd number of times has the outside beside it.
static bool polygon_covers_disc(const body *outer, rat2 center, double radius) {
  rat reach = rat_mul(rat_of(radius), rat_of(radius));
  for (size_t i = 0; i < outer->count; i++) {
    if (rat_sign(rat2_apart(outer->edges[i].a, outer->edges[i].b)) == 0) continue;
    body parts = cut_edge(outer->edges[i], outer);
    for (const body_edge *part = parts.edges; part < parts.edges + parts.count; part++) {
      if (rat_compare(edge_to_point(*part, center), reach) >= 0) continue;
      bool odd = false;
      for (size_t j = 0; j < outer->count; j++)
        odd ^= edge_holds(outer->edges[j], middle_of(*part));
      if (odd) return false;
    }
  }
  return outer->filled && body_encloses(outer, center);
}

static bool disc_covers(const body *outer, const body *inner) {
  rat slack = rat_sub(rat_of(outer->radius), rat_of(inner->radius));
  for (size_t i = 0; i < 2 * inner->count; i++) {
    rat2 point = i % 2 ? inner->edges[i / 2].b : inner->edges[i / 2].a;
    if (rat_compare(rat2_apart(point, outer->edges->a), rat_mul(slack, slack)) > 0) return false;
  }
  return rat_sign(slack) >= 0;
}

static bool covers_faces(const body *outer, const body *inner) {
  body both = edges_of_both(outer, inner);
  size_t sides;
  rat *xs = slab_sides(&both, &sides);
  for (size_t slab = 1; slab < sides; slab++) {
    rat x = blend(xs[slab - 1], xs[slab], 0.5);
    size_t count;
    rat *ys = heights_at(&both, x, &count);
    count = sort_distinct(ys, count);
    for (size_t i = 1; i < count; i++) {
      rat2 sample = {x, blend(ys[i - 1], ys[i], 0.5)};
      if (body_encloses(inner, sample) && !body_contains(outer, sample)) return false;
    }
  }
  return true;
}

bool body_covers(const body *outer, const body *inner) {
  if (outer->radius > 0) return disc_covers(outer, inner);
  if (inner->radius > 0) return polygon_covers_disc(outer, inner->edges->a, inner->radius);
  for (size_t i = 0; i < inner->count; i++) {
    body parts = cut_edge(inner->edges[i], outer);
    for (size_t j = 0; j < parts.count; j++)
      if (!body_contains(outer, middle_of(parts.edges[j]))) return false;
  }
  return !inner->filled || covers_faces(outer, inner);
}
