// The kernel for a walk's pieces, compiled once for each target.
#ifndef SL_INDEX_GRID_LANES_H
#define SL_INDEX_GRID_LANES_H

#include "base/lanes.h"
#include "index/grid_walk.h"

#define SL_KERNEL "index/grid_walk_kernel.h"
#include "base/each_target.h"

#endif
