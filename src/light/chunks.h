// Tile grids that are parts of one streamed map, and so count as one solid.
#ifndef SL_LIGHT_CHUNKS_H
#define SL_LIGHT_CHUNKS_H

#include "light/tracer.h"

// Chunks share a lattice, and start at different places on it. Layers of one map start at the same.
bool sl_are_chunks_of_one_map(const sl_tile_grid *a, const sl_tile_grid *b);

// If `ids[0]` is a chunk, adds the edges of its neighbours in the box to `edges` as its own, and
// takes out the seams between them. The edges of both ids have been gathered. Returns what `ids[1]`
// now goes by, which is `ids[0]` if it is such a neighbour.
sl_id sl_join_chunks(sl_tracer *tracer, sl_box box, const sl_id ids[2], double slack);

#endif
