#include "shape/sweep.h"

#include "shape/distance.h"
#include "shape/overlaps.h"
#include "shape/pair_search.h"

typedef struct impact_search {
  sl_pair_search search;
  sl_impact first;
  bool found;
} impact_search;

static void sweep_pair(sl_pair_search *search, const sl_piece *moving, const sl_piece *fixed) {
  impact_search *best = (impact_search *)search;
  sl_impact impact;
  if (!sl_pieces_impact(moving, search->motion, fixed, &impact)) return;
  if (best->found && !sl_impact_precedes(&impact, &best->first, search->motion)) return;
  best->first = impact;
  best->found = true;
  search->limit = sl_min(search->limit, impact.time + impact.doubt);
}

bool sl_contours_impact(const sl_contour *moving, sl_vec2 motion, const sl_contour *fixed,
                        double limit, sl_impact *impact) {
  impact_search best = {.search = {sweep_pair, true, motion, 0, limit, 0}};
  sl_search_pairs(moving, fixed, &best.search);
  if (best.found) *impact = best.first;
  return best.found;
}

// Short by the impact's own doubt, and by as much again for one that tied with it.
sl_contact sl_contact_of(const sl_impact *impact) {
  return (sl_contact){sl_max(impact->time - 2 * impact->doubt, 0), impact->point, impact->normal};
}

bool sl_sweep(const sl_shape *moving, sl_vec2 motion, const sl_shape *fixed, sl_contact *contact) {
  sl_contour_room rooms[2];
  const sl_contour *first = sl_contour_of(moving, &rooms[0]);
  const sl_contour *second = sl_contour_of(fixed, &rooms[1]);
  if (!first || !second || !sl_point_is_valid(motion)) return false;
  sl_gap gap;
  sl_impact impact;
  if (sl_contours_overlap(first, second) && sl_contours_gap(first, second, 0, &gap))
    *contact = sl_contact_at_start(gap.on_a, motion);
  else if (sl_contours_impact(first, motion, second, 1, &impact)) *contact = sl_contact_of(&impact);
  else return false;
  return true;
}
