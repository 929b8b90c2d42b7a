// Rounded tests on a vector of edges, shared by the shape kernels.
#ifndef SL_SHAPE_EDGE_LANES_H
#define SL_SHAPE_EDGE_LANES_H

#include "base/node_lanes.h"
#include "shape/contour.h"

#define sl_edge_lanes SL_TARGET(sl_edge_lanes)
#define sl_edge_lanes_at SL_TARGET(sl_edge_lanes_at)
#define sl_edge_lanes_between SL_TARGET(sl_edge_lanes_between)
#define sl_lanes_clearance SL_TARGET(sl_lanes_clearance)
#define sl_lanes_right_of SL_TARGET(sl_lanes_right_of)
#define sl_edges_meeting SL_TARGET(sl_edges_meeting)

// Bounds the error of sl_lanes_clearance, given bounds on the edges' extents and coordinates. The
// vector between the midpoints is off by 8 roundoffs of a coordinate on each axis, which makes 16
// in its cross product. The other roundings add under 32 more, as extent <= 2 * magnitude.
SL_INLINE double sl_clearance_error(double extent, double magnitude) {
  return 64 * SL_ROUNDOFF * extent * magnitude + SL_UNDERFLOW_ERROR;
}

// Whether an odd number of the lowest eight bits are set. 0x6996 is the parity of each nibble.
SL_INLINE bool sl_odd_bits(unsigned bits) { return 0x6996U >> ((bits ^ bits >> 4) & 15) & 1; }

#define SL_KERNEL "shape/edge_lanes_kernel.h"
#include "base/each_target.h"

#endif
