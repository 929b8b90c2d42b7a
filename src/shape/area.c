// Area and centroid by the even-odd rule: the shoelace sum, with each subedge signed by
// the side that the solid is on.
#include "base/meet.h"
#include "shape/locate.h"
#include "shape/near.h"
#include "shape/prepare.h"
#include "shape/subedges.h"

typedef struct mass_sum {
  sl_vec2 origin; // A corner, so that far-off shapes lose nothing.
  double weight;
  sl_vec2 moment;
} mass_sum;

// Adds the triangle from the origin to the part of the edge between two fractions of it.
static void add_triangle(mass_sum *sum, const sl_edge *edge, double from, double to, double share) {
  double area = share * (to - from) * sl_cross_value(sum->origin, edge->a, edge->a, edge->b) / 2;
  sl_vec2 middle =
      sl_point_between(sl_sub(edge->a, sum->origin), sl_sub(edge->b, sum->origin), (from + to) / 2);
  sum->weight += area;
  sum->moment = sl_step(sum->moment, middle, area * 2 / 3);
}

// Whether `second` is the next edge after `first`, repeated points aside.
static bool edge_follows(const sl_contour *contour, const sl_edge *first, const sl_edge *second) {
  sl_ring_range ring = sl_ring_around(contour, first->index);
  uint32_t point = sl_ring_next(ring, first->index);
  for (; sl_same(contour->points[point], first->b); point = sl_ring_next(ring, point))
    if (point == second->index) return true;
  return false;
}

// Whether two edges of one outline touch. Neighbours do only if one doubles back along the other.
static bool is_self_contact(void *context, const sl_edge *a, const sl_edge *b) {
  const sl_contour *contour = *(const sl_contour **)context;
  if (a->index >= b->index || sl_edge_is_point(a) || sl_edge_is_point(b)) return false;
  if (!edge_follows(contour, a, b) && !edge_follows(contour, b, a)) return sl_edges_touch(a, b);
  return sl_dot_sign(a->a, a->b, b->a, b->b) < 0 && sl_cross_sign(a->a, a->b, b->a, b->b) == 0;
}

// Whether the outline is one ring that goes once round the middle of its box and never turns back,
// as most do. It then cannot touch itself.
static bool is_star_shaped(const sl_contour *contour) {
  if (contour->ring_ends) return false;
  sl_vec2 middle = sl_scale(sl_add(contour->box.min, contour->box.max), 0.5);
  sl_vec2 from = contour->points[contour->point_count - 1];
  int way = 0;
  uint32_t rises = 0;
  for (const sl_vec2 *to = contour->points; to < contour->points + contour->point_count; to++) {
    if (sl_same(from, *to)) continue;
    int turn = sl_orient(middle, from, *to);
    if (turn == 0 || turn == -way) return false;
    way = turn;
    rises += (from.y <= middle.y) & (to->y > middle.y);
    from = *to;
  }
  return rises == 1;
}

// A ring that touches nothing has the solid on the same side all the way round.
static void add_simple_ring(mass_sum *sum, const sl_contour *contour, sl_ring_range ring) {
  int sign = 0;
  for (uint32_t i = ring.start; i < ring.end; i++) {
    sl_edge edge = {.a = contour->points[i], .b = contour->points[sl_ring_next(ring, i)]};
    if (sl_edge_is_point(&edge)) continue;
    if (sign == 0) sign = sl_solid_beside(contour, edge.a, edge.b, 1) ? 1 : -1;
    add_triangle(sum, &edge, 0, 1, sign);
  }
}

static void add_subedges(mass_sum *sum, const sl_contour *contour, const sl_edge *edge) {
  sl_subedges walk;
  sl_subedges_begin(&walk, edge, contour, NULL);
  const sl_edge_label *label = &walk.labels[0];
  while (sl_subedges_next(&walk)) {
    if (label->left == label->right) continue;
    // The edges that run along one subedge share it.
    double share = (label->left ? 1 : -1) / sl_max(label->edges_along, 1);
    add_triangle(sum, edge, sl_precise_t(&walk.ray, &walk.from), sl_precise_t(&walk.ray, &walk.to),
                 share);
  }
}

static mass_sum sum_even_odd(const sl_contour *contour) {
  mass_sum sum = {.origin = contour->points[0]};
  if (is_star_shaped(contour) ||
      !sl_any_pair_near(contour, contour, is_self_contact, (void *)&contour)) {
    for (uint32_t r = 0; r < contour->ring_count; r++)
      add_simple_ring(&sum, contour, sl_contour_ring(contour, r));
    return sum;
  }
  for (uint32_t i = 0; i < contour->edge_count; i++) {
    sl_edge edge = sl_contour_edge(contour, i);
    if (!sl_edge_is_point(&edge)) add_subedges(&sum, contour, &edge);
  }
  return sum;
}

static mass_sum sum_solid(const sl_contour *contour) {
  if (!contour->filled) return (mass_sum){.origin = contour->points[0]};
  sl_shape *copy = NULL;
  mass_sum sum = sum_even_odd(sl_contour_for(contour, contour->edge_count, &copy));
  sl_shape_destroy(copy);
  return sum;
}

static mass_sum sum_edges(const sl_contour *contour) {
  mass_sum sum = {.origin = contour->points[0]};
  for (uint32_t i = 0; i < contour->edge_count; i++) {
    sl_edge edge = sl_contour_edge(contour, i);
    double length = sl_length(sl_sub(edge.b, edge.a));
    sum.weight += length;
    sum.moment = sl_step(sum.moment, sl_add(sl_sub(edge.a, sum.origin), sl_sub(edge.b, sum.origin)),
                         length / 2);
  }
  return sum;
}

static mass_sum sum_points(const sl_contour *contour) {
  mass_sum sum = {.origin = contour->points[0], .weight = contour->ring_count};
  for (uint32_t r = 0; r < contour->ring_count; r++)
    sum.moment =
        sl_add(sum.moment, sl_sub(contour->points[sl_contour_ring(contour, r).start], sum.origin));
  return sum;
}

double sl_shape_area(const sl_shape *shape) {
  sl_contour_storage storage;
  const sl_contour *contour = sl_contour_of(shape, &storage);
  if (!contour) return 0;
  return SL_PI * contour->radius * contour->radius + sl_max(sum_solid(contour).weight, 0);
}

sl_vec2 sl_shape_centroid(const sl_shape *shape) {
  sl_contour_storage storage;
  const sl_contour *contour = sl_contour_of(shape, &storage);
  if (!contour) return (sl_vec2){0, 0};
  mass_sum sum = sum_solid(contour);
  if (!(sum.weight > 0)) sum = sum_edges(contour);
  if (!(sum.weight > 0)) sum = sum_points(contour);
  // Rounding can throw the centre of a sliver far off.
  sl_box box = contour->box;
  return (sl_vec2){sl_clamp(sum.origin.x + sum.moment.x / sum.weight, box.min.x, box.max.x),
                   sl_clamp(sum.origin.y + sum.moment.y / sum.weight, box.min.y, box.max.y)};
}
