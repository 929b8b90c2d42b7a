// Which of many eyes see which of many shapes. Include <sightline.h>, not this file.
//
// An sl_sightings owns its results. Reuse one from frame to frame and it stops allocating.
#ifndef SIGHTLINE_SIGHTINGS_H
#define SIGHTLINE_SIGHTINGS_H

#include "sight.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An eye that looks for targets.
typedef struct sl_watcher {
  sl_eye eye;       ///< With neither range nor clip box, it sees any distance.
  sl_filter filter; ///< The obstacles that block it.
  uint32_t teams;   ///< It looks only for targets in one of these teams. 0 means any team.
} sl_watcher;

/// A shape that watchers look for. It blocks nothing unless it is an obstacle too.
typedef struct sl_target {
  sl_shape shape;
  uint32_t teams; ///< A bit for each team that it is in. 0 means the first team alone.
} sl_target;

/// A watcher sees a target. Both are indexes into the arrays that were passed.
typedef struct sl_sighting {
  uint32_t watcher, target;
} sl_sighting;

/// The results of a search, and its working space.
typedef struct sl_sightings sl_sightings;

/// No sightings yet, yours to free with sl_sightings_destroy; NULL if memory runs out.
sl_sightings *sl_sightings_create(const sl_allocator *allocator);
/// NULL is allowed.
void sl_sightings_destroy(sl_sightings *sightings);

/// Finds each pair for which sl_region_sees would be true. A watcher costs a region only if one of
/// its targets is near its cone. Fails as sl_visibility and sl_shape_check do, or with
/// SL_ERROR_LIMIT past SL_MAX_OBSTACLES watchers or targets; there are then no sightings.
sl_status sl_find_sightings(const sl_scene *scene, const sl_watcher *watchers, size_t watcher_count,
                            const sl_target *targets, size_t target_count, sl_sightings *sightings);

/// Who sees whom.
typedef struct sl_sighting_list {
  size_t count;
  const sl_sighting *pairs; ///< By watcher, then by target. They last until the next search.
  size_t regions;           ///< How many regions the search had to compute.
} sl_sighting_list;

/// A view of the last search, which `sightings` owns.
sl_sighting_list sl_sightings_results(const sl_sightings *sightings);

#ifdef __cplusplus
}
#endif
#endif
