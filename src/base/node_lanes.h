// Tests of all of a node's boxes at once, for use in kernels or through SL_DISPATCH.
#ifndef SL_BASE_NODE_LANES_H
#define SL_BASE_NODE_LANES_H

#include "base/lanes.h"
#include "base/node_boxes.h"

#define SL_KERNEL "base/node_lanes_kernel.h"
#include "base/each_target.h"

#endif
