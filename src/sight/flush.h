// Whether a polygon is seen where one of its edges lies along a lit wall. Its body is then behind
// the wall, so it is seen only if it is the solid that the wall bounds.
#ifndef SL_SIGHT_FLUSH_H
#define SL_SIGHT_FLUSH_H

#include "sight/envelope/direction.h"

// The edge is the envelope's probe. It lies along `wall`, the nearest, between the directions.
bool sl_flush_edge_shows(const sl_envelope *envelope, const sl_wall *wall,
                         const sl_exact_direction *from, const sl_exact_direction *to);

#endif
