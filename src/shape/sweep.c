#include "shape/sweep.h"

#include "shape/distance.h"
#include "shape/overlaps.h"
#include "shape/pair_search.h"
#include "shape/prepare.h"

typedef struct impact_search {
  sl_pair_search search;
  sl_impact first;
  bool found;
} impact_search;

static void sweep_pair(sl_pair_search *search, const sl_edge *moving, const sl_edge *fixed) {
  impact_search *best = (impact_search *)search;
  sl_impact impact;
  if (!sl_edges_impact(moving, search->motion, fixed, &impact)) return;
  if (best->found && !sl_impact_precedes(&impact, &best->first, search->motion)) return;
  best->first = impact;
  best->found = true;
  search->limit = sl_min(search->limit, impact.time + impact.error);
}

bool sl_contours_impact(const sl_contour *moving, sl_vec2 motion, const sl_contour *fixed,
                        double limit, sl_impact *impact) {
  impact_search best = {.search = {sweep_pair, true, motion, 0, limit, 0}};
  sl_search_pairs(moving, fixed, &best.search);
  if (best.found) *impact = best.first;
  return best.found;
}

// The fraction is short by the impact's error, and by as much again for one that tied with it.
sl_contact sl_contact_of(const sl_impact *impact) {
  return (sl_contact){sl_max(impact->time - 2 * impact->error, 0), impact->point, impact->normal};
}

bool sl_sweep(const sl_shape *moving, sl_vec2 motion, const sl_shape *fixed, sl_contact *contact) {
  sl_contour_pair pair;
  if (!sl_contour_pair_of(moving, fixed, &pair) || !sl_point_is_valid(motion)) return false;
  sl_index_pair(&pair, 0);
  sl_gap gap;
  sl_impact impact;
  bool at_start = sl_contours_overlap(pair.a, pair.b) && sl_contours_gap(pair.a, pair.b, 0, &gap);
  bool touches = at_start || sl_contours_impact(pair.a, motion, pair.b, 1, &impact);
  if (touches) *contact = at_start ? sl_contact_at_start(gap.on_a, motion) : sl_contact_of(&impact);
  sl_release_pair(&pair);
  return touches;
}
