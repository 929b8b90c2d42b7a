// A push that parts two shapes. Convex ones have a direct method. For the rest there is an exact
// search: of the convolution for two outlines of edges, and of C-obstacles for a circle. Where they
// are so entangled that it gives up, the best of a few directions stands in.
#include "shape/convex.h"
#include "shape/convolution_push.h"
#include "shape/directional_push.h"
#include "shape/least_push.h"
#include "shape/overlaps.h"
#include "shape/prepare.h"

// Enough for some dozens of pairs of edges to have a say in the push.
enum { SEPARATION_STEPS = 64 };

typedef struct shape_separation {
  sl_push_problem problem;
  const sl_contour *a, *b;
  double clearance;
} shape_separation;

typedef struct shape_pair_offers {
  sl_pair_search search;
  sl_push_probe *probe;
  double clearance;
} shape_pair_offers;

static void offer_shape_pair(sl_pair_search *search, const sl_edge *a, const sl_edge *b) {
  const shape_pair_offers *offers = (shape_pair_offers *)search;
  sl_push_offer_edges(offers->probe, search, a, b, false, offers->clearance);
}

static void offer_shape_pairs(sl_push_problem *problem, sl_vec2 shift, double range,
                              sl_push_probe *probe) {
  const shape_separation *shapes = (shape_separation *)problem;
  shape_pair_offers offers = {sl_push_pair_search(shift, range), probe, shapes->clearance};
  offers.search.visit = offer_shape_pair;
  offers.search.margin = shapes->clearance;
  sl_search_pairs(shapes->a, shapes->b, &offers.search);
}

static bool leaves_shapes_apart(sl_push_problem *problem, sl_vec2 shift) {
  const shape_separation *shapes = (shape_separation *)problem;
  return !sl_either_ring_inside(shapes->a, shift, shapes->b);
}

static bool find_shortest_push(const sl_contour *a, const sl_contour *b, sl_box both,
                               sl_vec2 *push) {
  double clearance = sl_push_clearance(both);
  if (a->radius == 0 && b->radius == 0) return sl_convolution_push(a, b, clearance, push);
  double limit = 2 * (sl_box_extent(both) + clearance);
  shape_separation shapes = {
      {offer_shape_pairs, leaves_shapes_apart, {0, 0}, limit, SEPARATION_STEPS}, a, b, clearance};
  return sl_least_push(&shapes.problem, push);
}

static sl_vec2 push_apart(const sl_contour *a, const sl_contour *b) {
  sl_box both = sl_box_union(a->box, b->box);
  // The convex and directional pushes test no candidates, so need no room for a skin.
  double clearance = sl_push_clearance(both) / 4;
  sl_push push;
  if (sl_convex_push(a, b, &push)) return sl_scale(push.direction, push.length + clearance);
  sl_vec2 shortest;
  if (find_shortest_push(a, b, both, &shortest)) return shortest;
  push = sl_directional_push(a, b, clearance);
  return sl_scale(push.direction, push.length);
}

bool sl_separation(const sl_shape *a, const sl_shape *b, sl_vec2 *push) {
  sl_contour_pair pair;
  if (!sl_contour_pair_of(a, b, &pair) || !sl_boxes_meet(pair.a->box, pair.b->box)) return false;
  sl_index_pair(&pair, SL_MANY_SEARCHES);
  bool overlap = sl_contours_overlap(pair.a, pair.b);
  if (overlap) *push = push_apart(pair.a, pair.b);
  sl_release_pair(&pair);
  return overlap;
}
