// The points that two outlines share.
//
// Several pairs of edges may find the same point. With no memory in which to collect them, each
// pair asks which edges pass through its point, and reports it only if it is the lowest such pair.
#include "base/heap_sort.h"
#include "base/isect.h"
#include "base/meet.h"
#include "shape/near.h"
#include "shape/prepare.h"

// Bounds the error of a crossing over the largest coordinate: nine times the 1e-13 of base/meet.h.
#define CROSSING_ERROR 0x1p-40

// A point, in the terms that fix it exactly.
typedef struct shared_point {
  sl_vec2 point; // Rounded, unless it is a corner.
  bool is_corner;
  sl_exact_ray ray; // Unless it is a corner, the edge that it is on.
  sl_isect isect;   // Where it is on `ray`.
  double error;     // How far off `point` may be.
} shared_point;

typedef struct crossing_list {
  const sl_contour *a, *b;
  sl_crossing *items;
  size_t count, capacity;
} crossing_list;

// -1, 0 or 1 as a corner on the ray's line comes before, at or after the shared point.
static int corner_order(const shared_point *shared, sl_vec2 corner) {
  const sl_exact_ray *ray = &shared->ray;
  if (sl_dot_sign(ray->tail, ray->head, ray->origin, corner) <= 0) return -1;
  sl_isect isect = sl_isect_at_point(ray, corner);
  return sl_isect_order(ray, &isect, &shared->isect);
}

static bool lies_on_ray(const sl_exact_ray *ray, const sl_edge *edge) {
  return sl_ray_side(ray, edge->a) == 0 && sl_ray_side(ray, edge->b) == 0;
}

static bool passes_through(const sl_edge *edge, const shared_point *shared) {
  if (shared->is_corner) return sl_on_segment(edge->a, edge->b, shared->point);
  if (lies_on_ray(&shared->ray, edge))
    return corner_order(shared, edge->a) * corner_order(shared, edge->b) <= 0;
  sl_isect isect;
  return sl_intersect_edge(&shared->ray, edge->a, edge->b, &isect) &&
         sl_isect_order(&shared->ray, &isect, &shared->isect) == 0;
}

// Whether an edge that passes through the point ends there.
static bool has_end_at(const sl_edge *edge, const shared_point *shared) {
  sl_edge start = {.a = edge->a, .b = edge->a};
  sl_edge end = {.a = edge->b, .b = edge->b};
  return passes_through(&start, shared) || passes_through(&end, shared);
}

// Whether two edges through the point count it as a crossing. They do unless they are collinear
// and it is strictly within both.
static bool pair_finds(const sl_edge *p, const sl_edge *q, const shared_point *shared) {
  return p->radius + q->radius > 0 || sl_cross_sign(p->a, p->b, q->a, q->b) != 0 ||
         has_end_at(p, shared) || has_end_at(q, shared);
}

typedef struct lowest_search {
  const shared_point *shared;
  const sl_edge *partner; // Unless NULL, only edges that find the point with this one count.
  sl_edge lowest;
} lowest_search;

static bool keep_lower_edge(void *context, const sl_edge *edge) {
  lowest_search *search = context;
  if (edge->index < search->lowest.index && passes_through(edge, search->shared) &&
      (!search->partner || pair_finds(edge, search->partner, search->shared)))
    search->lowest = *edge;
  return false;
}

// The lowest edge through the point, given one that is.
static sl_edge lowest_through(const sl_contour *contour, const shared_point *shared,
                              const sl_edge *known, const sl_edge *partner) {
  if (known->index == 0) return *known;
  lowest_search search = {shared, partner, *known};
  sl_box near = sl_box_padded((sl_box){shared->point, shared->point}, shared->error);
  sl_any_edge_near(contour, near, keep_lower_edge, &search);
  return search.lowest;
}

// Whether no pair before a and b finds the point, given the lowest edges through it.
static bool is_first_to_find(const crossing_list *list, const shared_point *shared,
                             const sl_edge *a, const sl_edge *b, const sl_edge lowest[2]) {
  if (a->index == lowest[0].index && b->index == lowest[1].index) return true;
  if (pair_finds(&lowest[0], &lowest[1], shared)) return false;
  if (a->index == lowest[0].index) return lowest_through(list->b, shared, b, a).index == b->index;
  if (b->index != lowest[1].index) return false;
  sl_edge none = {.index = UINT32_MAX};
  return lowest_through(list->b, shared, &none, &lowest[0]).index == none.index &&
         lowest_through(list->a, shared, a, b).index == a->index;
}

static void list_crossing(crossing_list *list, sl_vec2 point, uint32_t edge_a, uint32_t edge_b) {
  if (list->count < list->capacity) list->items[list->count] = (sl_crossing){point, edge_a, edge_b};
  list->count++;
}

static void offer_point(crossing_list *list, const shared_point *shared, const sl_edge *a,
                        const sl_edge *b) {
  sl_edge lowest[2] = {lowest_through(list->a, shared, a, NULL),
                       lowest_through(list->b, shared, b, NULL)};
  if (is_first_to_find(list, shared, a, b, lowest))
    list_crossing(list, shared->point, lowest[0].index, lowest[1].index);
}

static void offer_corner(crossing_list *list, sl_vec2 corner, const sl_edge *a, const sl_edge *b) {
  offer_point(list, &(shared_point){.point = corner, .is_corner = true}, a, b);
}

static shared_point point_on_edge(const sl_edge *edge, const sl_edge *other) {
  double size = sl_box_magnitude(sl_box_union(sl_edge_box(edge), sl_edge_box(other)));
  return (shared_point){.ray = sl_exact_ray_between(edge->a, edge->b),
                        .error = CROSSING_ERROR * size};
}

static void cross_two_edges(crossing_list *list, const sl_edge *a, const sl_edge *b) {
  const sl_vec2 ends[4] = {a->a, a->b, b->a, b->b};
  bool at_corner = false;
  for (unsigned i = 0; i < 4; i++) {
    const sl_edge *other = i < 2 ? b : a;
    if (!sl_on_segment(other->a, other->b, ends[i])) continue;
    unsigned first = 0;
    while (!sl_same(ends[first], ends[i])) first++;
    if (first == i) offer_corner(list, ends[i], a, b);
    at_corner = true;
  }
  if (at_corner || !sl_edges_touch(a, b)) return;
  shared_point shared = point_on_edge(a, b);
  shared.point = sl_segment_meets_line(a->a, a->b, b->a, b->b);
  if (sl_intersect_edge(&shared.ray, b->a, b->b, &shared.isect)) offer_point(list, &shared, a, b);
}

static void cross_edge_and_circle(crossing_list *list, const sl_edge *a, const sl_edge *b) {
  const sl_edge *circle = a->radius > 0 ? a : b;
  const sl_edge *edge = a->radius > 0 ? b : a;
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

static void cross_circles(crossing_list *list, const sl_edge *a, const sl_edge *b) {
  sl_vec2 offsets[2];
  int count = sl_circles_meet(a->a, a->radius, b->a, b->radius, offsets);
  for (int i = 0; i < count; i++) list_crossing(list, sl_add(a->a, offsets[i]), 0, 0);
}

static bool cross_edge_pair(void *context, const sl_edge *a, const sl_edge *b) {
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
  sl_edge edge = sl_contour_edge(list->a, p->edge_a);
  double lead = sl_dot(sl_sub(q->point, p->point), sl_sub(edge.b, edge.a));
  if (lead != 0 || p->edge_b != q->edge_b) return lead != 0 ? lead > 0 : p->edge_b < q->edge_b;
  edge = sl_contour_edge(list->b, p->edge_b);
  return sl_dot(sl_sub(q->point, p->point), sl_sub(edge.b, edge.a)) > 0;
}

static void swap_crossings(void *context, size_t i, size_t j) {
  sl_crossing *items = ((crossing_list *)context)->items;
  sl_crossing held = items[i];
  items[i] = items[j];
  items[j] = held;
}

size_t sl_crossings(const sl_shape *a, const sl_shape *b, sl_crossing *crossings, size_t capacity) {
  sl_contour_pair pair;
  if (!sl_contour_pair_of(a, b, &pair) || !sl_boxes_meet(pair.a->box, pair.b->box)) return 0;
  sl_index_pair(&pair, SL_MANY_SEARCHES); // Each crossing takes a search.
  crossing_list list = {pair.a, pair.b, crossings, 0, capacity};
  sl_any_pair_near(list.a, list.b, cross_edge_pair, &list);
  sl_heap_sort((sl_sortable){&list, crossing_precedes, swap_crossings},
               list.count < capacity ? list.count : capacity);
  sl_release_pair(&pair);
  return list.count;
}
