// How far along its outline an edge is, which places its texture.
//
// Measuring a whole coastline for each frame would cost too much. So a long ring is halved, again
// and again, into sections that each hold a whole number of repeats and can be measured alone.
#ifndef SL_VIEW_PERIMETER_H
#define SL_VIEW_PERIMETER_H

#include "sightline/scene.h"

typedef struct sl_edge_interval {
  size_t first, end;
} sl_edge_interval;

// An edge's place in its section.
typedef struct sl_perimeter_mark {
  sl_id id;
  sl_edge_interval ring, section;
  double length; // Of the section; 0 if it is a whole open chain, which need not meet itself.
  size_t edge;
  double distance; // From the start of the section to that of the edge.
} sl_perimeter_mark;

enum { SL_PERIMETER_MARKS = 32 };

// The last few places asked for: the next is mostly near one of them. Set `count` to 0 to forget.
typedef struct sl_perimeter_cache {
  sl_perimeter_mark kept[SL_PERIMETER_MARKS];
  size_t count;
} sl_perimeter_cache;

// `repeat` is the width of the texture. The result lasts until the next call.
const sl_perimeter_mark *sl_perimeter_mark_at(sl_perimeter_cache *marks, sl_id id,
                                              const sl_shape *shape, size_t edge, double repeat);

sl_vec2 sl_ring_edge_vector(const sl_vec2 *points, sl_edge_interval ring, size_t edge);

#endif
