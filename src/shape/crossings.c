// The points that two outlines share.
//
// Several pairs of edges may find the same point. With no memory in which to collect them, each
// pair asks which edges pass through its point, and reports it only if it is the lowest such pair.
#include "base/isect.h"
#include "base/meet.h"
#include "shape/heap_sort.h"
#include "shape/near.h"

// A point, in the terms that fix it exactly.
typedef struct shared_point {
  sl_vec2 point; // Rounded, unless it is a corner.
  bool is_corner;
  sl_exact_ray ray; // If it is not a corner: the edge that it is on, and where on that.
  sl_isect isect;
  double error; // How far off `point` may be.
} shared_point;

typedef struct crossing_list {
  const sl_contour *a, *b;
  sl_crossing *items;
  size_t count, capacity;
} crossing_list;

// The order along the shared point's ray of a corner on the ray's line, against that point.
static int corner_order(const shared_point *shared, sl_vec2 corner) {
  const sl_exact_ray *ray = &shared->ray;
  if (sl_dot_sign(ray->tail, ray->head, ray->origin, corner) <= 0) return -1;
  sl_isect isect = sl_isect_at_point(ray, corner);
  return sl_isect_order(ray, &isect, &shared->isect);
}

static bool lies_on_beam(const sl_exact_ray *ray, const sl_piece *piece) {
  return sl_ray_side(ray, piece->a) == 0 && sl_ray_side(ray, piece->b) == 0;
}

static bool passes_through(const sl_piece *piece, const shared_point *shared) {
  if (shared->is_corner) return sl_on_segment(piece->a, piece->b, shared->point);
  if (lies_on_beam(&shared->ray, piece))
    return corner_order(shared, piece->a) * corner_order(shared, piece->b) <= 0;
  sl_isect isect;
  return sl_intersect_edge(&shared->ray, piece->a, piece->b, &isect) &&
         sl_isect_order(&shared->ray, &isect, &shared->isect) == 0;
}

// Of a piece that passes through the point.
static bool has_end_at(const sl_piece *piece, const shared_point *shared) {
  sl_piece start = {.a = piece->a, .b = piece->a};
  sl_piece end = {.a = piece->b, .b = piece->b};
  return passes_through(&start, shared) || passes_through(&end, shared);
}

// Two edges through a point find it unless it is in the middle of a piece that they share.
static bool pair_finds(const sl_piece *p, const sl_piece *q, const shared_point *shared) {
  return p->radius + q->radius > 0 || sl_cross_sign(p->a, p->b, q->a, q->b) != 0 ||
         has_end_at(p, shared) || has_end_at(q, shared);
}

typedef struct lowest_hunt {
  const shared_point *shared;
  const sl_piece *partner; // Unless NULL, only edges that find the point with this one count.
  sl_piece lowest;
} lowest_hunt;

static bool keep_lower_edge(void *context, const sl_piece *piece) {
  lowest_hunt *hunt = context;
  if (piece->edge < hunt->lowest.edge && passes_through(piece, hunt->shared) &&
      (!hunt->partner || pair_finds(piece, hunt->partner, hunt->shared)))
    hunt->lowest = *piece;
  return false;
}

// The lowest edge through the point, given one that is.
static sl_piece lowest_through(const sl_contour *outline, const shared_point *shared,
                               const sl_piece *known, const sl_piece *partner) {
  if (known->edge == 0) return *known;
  lowest_hunt hunt = {shared, partner, *known};
  sl_box near = sl_box_padded((sl_box){shared->point, shared->point}, shared->error);
  sl_any_piece_near(outline, near, keep_lower_edge, &hunt);
  return hunt.lowest;
}

// Whether no pair before a and b finds the point, given the lowest edges through it.
static bool is_first_to_find(const crossing_list *list, const shared_point *shared,
                             const sl_piece *a, const sl_piece *b, const sl_piece lowest[2]) {
  if (a->edge == lowest[0].edge && b->edge == lowest[1].edge) return true;
  if (pair_finds(&lowest[0], &lowest[1], shared)) return false;
  if (a->edge == lowest[0].edge) return lowest_through(list->b, shared, b, a).edge == b->edge;
  if (b->edge != lowest[1].edge) return false;
  sl_piece none = {.edge = UINT32_MAX};
  return lowest_through(list->b, shared, &none, &lowest[0]).edge == none.edge &&
         lowest_through(list->a, shared, a, b).edge == a->edge;
}

static void list_crossing(crossing_list *list, sl_vec2 point, uint32_t edge_a, uint32_t edge_b) {
  if (list->count < list->capacity) list->items[list->count] = (sl_crossing){point, edge_a, edge_b};
  list->count++;
}

static void offer_point(crossing_list *list, const shared_point *shared, const sl_piece *a,
                        const sl_piece *b) {
  sl_piece lowest[2] = {lowest_through(list->a, shared, a, NULL),
                        lowest_through(list->b, shared, b, NULL)};
  if (is_first_to_find(list, shared, a, b, lowest))
    list_crossing(list, shared->point, lowest[0].edge, lowest[1].edge);
}

static void offer_corner(crossing_list *list, sl_vec2 corner, const sl_piece *a,
                         const sl_piece *b) {
  offer_point(list, &(shared_point){.point = corner, .is_corner = true}, a, b);
}

static shared_point point_on_edge(const sl_piece *edge, const sl_piece *other) {
  double size = sl_box_magnitude(sl_box_union(sl_piece_box(edge), sl_piece_box(other)));
  return (shared_point){.ray = sl_exact_ray_between(edge->a, edge->b), .error = 0x1p-40 * size};
}

static void cross_two_edges(crossing_list *list, const sl_piece *a, const sl_piece *b) {
  const sl_vec2 ends[4] = {a->a, a->b, b->a, b->b};
  bool at_corner = false;
  for (unsigned i = 0; i < 4; i++) {
    const sl_piece *other = i < 2 ? b : a;
    if (!sl_on_segment(other->a, other->b, ends[i])) continue;
    unsigned first = 0;
    while (!sl_same(ends[first], ends[i])) first++;
    if (first == i) offer_corner(list, ends[i], a, b);
    at_corner = true;
  }
  if (at_corner || !sl_pieces_touch(a, b)) return;
  shared_point shared = point_on_edge(a, b);
  shared.point = sl_segment_meets_line(a->a, a->b, b->a, b->b);
  if (sl_intersect_edge(&shared.ray, b->a, b->b, &shared.isect)) offer_point(list, &shared, a, b);
}

static void cross_edge_and_circle(crossing_list *list, const sl_piece *a, const sl_piece *b) {
  const sl_piece *circle = a->radius > 0 ? a : b;
  const sl_piece *edge = a->radius > 0 ? b : a;
  double fractions[2];
  int end = sl_segment_meets_circle(edge->a, edge->b, circle->a, circle->radius, fractions);
  if (end == 0) return;
  int first = sl_circle_side(circle->a, circle->radius, edge->a) == 0;
  if (first) offer_corner(list, edge->a, a, b);
  if (end > first && sl_circle_side(circle->a, circle->radius, edge->b) == 0) {
    offer_corner(list, edge->b, a, b);
    end--;
  }
  shared_point shared = point_on_edge(edge, circle);
  sl_isect isects[2];
  int count = end > first ? sl_intersect_circle(&shared.ray, circle->a, circle->radius, isects) : 0;
  for (int i = first; i < end && i < count; i++) {
    shared.point = sl_point_between(edge->a, edge->b, fractions[i]);
    shared.isect = isects[i];
    offer_point(list, &shared, a, b);
  }
}

static void cross_circles(crossing_list *list, const sl_piece *a, const sl_piece *b) {
  sl_vec2 offsets[2];
  int count = sl_circles_meet(a->a, a->radius, b->a, b->radius, offsets);
  for (int i = 0; i < count; i++) list_crossing(list, sl_add(a->a, offsets[i]), 0, 0);
}

static bool cross_pieces(void *context, const sl_piece *a, const sl_piece *b) {
  if (a->radius > 0 && b->radius > 0) cross_circles(context, a, b);
  else if (a->radius > 0 || b->radius > 0) cross_edge_and_circle(context, a, b);
  else cross_two_edges(context, a, b);
  return false;
}

static bool crossing_precedes(void *context, size_t i, size_t j) {
  const crossing_list *list = context;
  const sl_crossing *p = &list->items[i];
  const sl_crossing *q = &list->items[j];
  if (p->edge_a != q->edge_a) return p->edge_a < q->edge_a;
  sl_piece edge = sl_contour_piece(list->a, p->edge_a);
  double lead = sl_dot(sl_sub(q->point, p->point), sl_sub(edge.b, edge.a));
  if (lead != 0 || p->edge_b != q->edge_b) return lead != 0 ? lead > 0 : p->edge_b < q->edge_b;
  edge = sl_contour_piece(list->b, p->edge_b);
  return sl_dot(sl_sub(q->point, p->point), sl_sub(edge.b, edge.a)) > 0;
}

static void swap_crossings(void *context, size_t i, size_t j) {
  sl_crossing *items = ((crossing_list *)context)->items;
  sl_crossing held = items[i];
  items[i] = items[j];
  items[j] = held;
}

size_t sl_crossings(const sl_shape *a, const sl_shape *b, sl_crossing *crossings, size_t capacity) {
  sl_contour_room rooms[2];
  crossing_list list = {sl_contour_of(a, &rooms[0]), sl_contour_of(b, &rooms[1]), crossings, 0,
                        capacity};
  if (!list.a || !list.b || !sl_boxes_meet(list.a->box, list.b->box)) return 0;
  sl_any_pair_near(list.a, list.b, cross_pieces, &list);
  sl_heap_sort((sl_sortable){&list, crossing_precedes, swap_crossings},
               list.count < capacity ? list.count : capacity);
  return list.count;
}
