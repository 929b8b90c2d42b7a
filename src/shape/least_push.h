// The nearest point that is outside a set of C-obstacles, which is where the shortest push ends.
#ifndef SL_SHAPE_LEAST_PUSH_H
#define SL_SHAPE_LEAST_PUSH_H

#include "shape/cspace.h"
#include "shape/pair_search.h"

// Picks the C-obstacle that has the least signed distance from a point, among those offered.
typedef struct sl_push_probe sl_push_probe;

// Offers one. Returns the distance from the point beyond which no later offer can matter.
double sl_push_offer(sl_push_probe *probe, const sl_cobstacle *obstacle);

// A caller's own state goes in a struct that starts with this one.
typedef struct sl_push_problem {
  // Offers every obstacle that comes within `range` of the point, and perhaps others.
  void (*offer_near)(struct sl_push_problem *problem, sl_vec2 point, double range,
                     sl_push_probe *probe);
  // Whether a point that is outside every obstacle will do. It may be inside a solid, say.
  bool (*accepts)(struct sl_push_problem *problem, sl_vec2 point);
  sl_vec2 origin;
  double limit;   // The longest push that is of use.
  unsigned steps; // How many times the search may ask for obstacles before it gives up.
} sl_push_problem;

// False if no acceptable point is found.
bool sl_least_push(sl_push_problem *problem, sl_vec2 *found);

// ---- Obstacles that are pairs of edges ----

// A search of shape/pair_search.h for the pairs that come within `range` when the first outline is
// shifted. The range is 0 unless the shift is. Its visitor should call sl_push_offer_edges.
sl_pair_search sl_push_pair_search(sl_vec2 shift, double range);

// The gap that a push leaves between shapes within this box: more than the rounding of a pose, and
// of the search, can close.
SL_INLINE double sl_push_clearance(sl_box box) {
  return 4 * SL_CSPACE_ROUNDING * sl_max(sl_box_magnitude(box), 1e-30);
}

// Offers the shifts that bring `moving` within `clearance` of `fixed`. If `is_rim`, `fixed` is a
// circle that stands for all that is outside it.
void sl_push_offer_edges(sl_push_probe *probe, sl_pair_search *search, const sl_edge *moving,
                         const sl_edge *fixed, bool is_rim, double clearance);

#endif
