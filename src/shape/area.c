// Area and centroid by the even-odd rule: the shoelace sum, with each stretch of an edge signed by
// the side that the solid is on.
#include "base/meet.h"
#include "shape/locate.h"
#include "shape/near.h"
#include "shape/stretches.h"

typedef struct mass_sum {
  sl_vec2 origin; // A corner, so that far-off shapes lose nothing.
  double weight;
  sl_vec2 moment;
} mass_sum;

// Adds the triangle from the origin to the part of the edge between two fractions of it.
static void add_wedge(mass_sum *sum, const sl_piece *edge, double from, double to, double share) {
  double area = share * (to - from) * sl_cross_value(sum->origin, edge->a, edge->a, edge->b) / 2;
  sl_vec2 middle =
      sl_point_between(sl_sub(edge->a, sum->origin), sl_sub(edge->b, sum->origin), (from + to) / 2);
  sum->weight += area;
  sum->moment = sl_step(sum->moment, middle, area * 2 / 3);
}

// Whether `second` is the next edge after `first`, repeated points aside.
static bool edge_follows(const sl_contour *outline, const sl_piece *first, const sl_piece *second) {
  sl_ring_range ring = sl_ring_around(outline, first->edge);
  uint32_t point = sl_ring_next(ring, first->edge);
  for (; sl_same(outline->points[point], first->b); point = sl_ring_next(ring, point))
    if (point == second->edge) return true;
  return false;
}

// Neighbouring edges count only if one doubles back along the other.
static bool is_self_contact(void *context, const sl_piece *a, const sl_piece *b) {
  const sl_contour *outline = *(const sl_contour **)context;
  if (a->edge >= b->edge || sl_piece_is_spot(a) || sl_piece_is_spot(b)) return false;
  if (!edge_follows(outline, a, b) && !edge_follows(outline, b, a)) return sl_pieces_touch(a, b);
  return sl_dot_sign(a->a, a->b, b->a, b->b) < 0 && sl_cross_sign(a->a, a->b, b->a, b->b) == 0;
}

// Whether the outline is one ring that goes once round the middle of its box and never turns back,
// as most do. It then cannot touch itself.
static bool is_star(const sl_contour *outline) {
  if (outline->ring_ends) return false;
  sl_vec2 middle = sl_scale(sl_add(outline->box.min, outline->box.max), 0.5);
  sl_vec2 from = outline->points[outline->point_count - 1];
  int way = 0;
  uint32_t rises = 0;
  for (const sl_vec2 *to = outline->points; to < outline->points + outline->point_count; to++) {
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
static void add_simple_ring(mass_sum *sum, const sl_contour *outline, sl_ring_range ring) {
  int sign = 0;
  for (uint32_t i = ring.start; i < ring.end; i++) {
    sl_piece edge = {.a = outline->points[i], .b = outline->points[sl_ring_next(ring, i)]};
    if (sl_piece_is_spot(&edge)) continue;
    if (sign == 0) sign = sl_solid_beside(outline, edge.a, edge.b, 1) ? 1 : -1;
    add_wedge(sum, &edge, 0, 1, sign);
  }
}

static void add_tangled_edge(mass_sum *sum, const sl_contour *outline, const sl_piece *edge) {
  sl_stretch stretch;
  sl_stretches_begin(&stretch, edge, outline, NULL);
  const sl_surroundings *around = &stretch.around[0];
  while (sl_stretches_next(&stretch)) {
    if (around->left == around->right) continue;
    // The edges that run along one stretch share it.
    double share = (around->left ? 1 : -1) / sl_max(around->edges_along, 1);
    add_wedge(sum, edge, sl_stretch_fraction(&stretch, &stretch.from),
              sl_stretch_fraction(&stretch, &stretch.to), share);
  }
}

static mass_sum sum_solid(const sl_contour *outline) {
  mass_sum sum = {.origin = outline->points[0]};
  if (!outline->filled) return sum;
  if (is_star(outline) || !sl_any_pair_near(outline, outline, is_self_contact, (void *)&outline)) {
    for (uint32_t r = 0; r < outline->ring_count; r++)
      add_simple_ring(&sum, outline, sl_contour_ring(outline, r));
    return sum;
  }
  for (uint32_t i = 0; i < outline->edge_count; i++) {
    sl_piece edge = sl_contour_piece(outline, i);
    if (!sl_piece_is_spot(&edge)) add_tangled_edge(&sum, outline, &edge);
  }
  return sum;
}

static mass_sum sum_edges(const sl_contour *outline) {
  mass_sum sum = {.origin = outline->points[0]};
  for (uint32_t i = 0; i < outline->edge_count; i++) {
    sl_piece edge = sl_contour_piece(outline, i);
    double length = sl_length(sl_sub(edge.b, edge.a));
    sum.weight += length;
    sum.moment = sl_step(sum.moment, sl_add(sl_sub(edge.a, sum.origin), sl_sub(edge.b, sum.origin)),
                         length / 2);
  }
  return sum;
}

static mass_sum sum_points(const sl_contour *outline) {
  mass_sum sum = {.origin = outline->points[0], .weight = outline->ring_count};
  for (uint32_t r = 0; r < outline->ring_count; r++)
    sum.moment =
        sl_add(sum.moment, sl_sub(outline->points[sl_contour_ring(outline, r).start], sum.origin));
  return sum;
}

double sl_shape_area(const sl_shape *shape) {
  sl_contour_room room;
  const sl_contour *outline = sl_contour_of(shape, &room);
  if (!outline) return 0;
  return SL_PI * outline->radius * outline->radius + sl_max(sum_solid(outline).weight, 0);
}

sl_vec2 sl_shape_centroid(const sl_shape *shape) {
  sl_contour_room room;
  const sl_contour *outline = sl_contour_of(shape, &room);
  if (!outline) return (sl_vec2){0, 0};
  mass_sum sum = sum_solid(outline);
  if (!(sum.weight > 0)) sum = sum_edges(outline);
  if (!(sum.weight > 0)) sum = sum_points(outline);
  // Rounding can throw the centre of a sliver far off.
  sl_box box = outline->box;
  return (sl_vec2){sl_clamp(sum.origin.x + sum.moment.x / sum.weight, box.min.x, box.max.x),
                   sl_clamp(sum.origin.y + sum.moment.y / sum.weight, box.min.y, box.max.y)};
}
