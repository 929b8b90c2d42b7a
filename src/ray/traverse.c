// Takes a search through the ray grid, and through the trees for whatever that does not tell of.
#include "index/grid_walk.h"
#include "index/tree_walk.h"
#include "ray/run_cull.h"
#include "ray/search.h"

#include <stdlib.h>

#define SL_KERNEL "ray/traverse_kernel.h"
#include "base/each_target.h"

void sl_search_run(sl_search *search, int32_t clear_steps) {
  SL_DISPATCH(search_scene)(search, clear_steps);
}
