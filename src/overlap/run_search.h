// A search of shape/pair_search.h in which the second outline is that of every obstacle.
#ifndef SL_OVERLAP_RUN_SEARCH_H
#define SL_OVERLAP_RUN_SEARCH_H

#include "scene/state.h"
#include "shape/pair_search.h"

// A visitor's own state goes in a struct that starts with this one.
typedef struct sl_run_search {
  sl_pair_search pairs;
  const sl_obstacle *obstacle; // The owner of the second edge that is being visited.
} sl_run_search;

// The filter has its defaults filled in.
void sl_search_runs(const sl_scene *scene, const sl_filter *filter, const sl_contour *shape,
                    sl_run_search *search);

// Whether the edge that is being visited is the rim of a round room.
SL_INLINE bool sl_is_room_rim(const sl_run_search *search, const sl_edge *edge) {
  return edge->radius > 0 && search->obstacle->options.room;
}

#endif
