// Makes dynamic runs static: repair.c does so a few at a time, and rebuild.c all at once. Either
// way, regrid.c keeps the ray grid suited to the scene.
#ifndef SL_OPTIMIZE_OPTIMIZE_H
#define SL_OPTIMIZE_OPTIMIZE_H

#include "scene/runs.h"

// Calls that return bool fail only when memory runs out, and the scene then answers as before.

// Builds the static half of the scene afresh, but for its grid and hints.
bool sl_rebuild_statics(sl_scene *scene);

// Takes retired walls out of the mesh, and makes pending runs static, until that has come to
// `edges` or none is left.
bool sl_repair_statics(sl_scene *scene, size_t edges);

// If the grid is missing or no longer suits the scene, takes up to about `*steps` towards a new
// one, and leaves the rest there. A step is about as much work as finding one cell of a wall.
bool sl_regrid_some(sl_scene *scene, size_t *steps);

// Asserts that the runs, trees, grid and mesh agree. It does nothing outside test builds.
void sl_validate_statics(const sl_scene *scene);

// The static copy of a run's edge.
SL_INLINE sl_wall sl_static_wall(const sl_run *run, unsigned k) {
  sl_wall wall = sl_run_wall(run, k);
  if (sl_run_skips(run, &wall)) wall.id = SL_NO_ID;
  return wall;
}

#endif
