// How far along its outline an edge is, which places its texture.
//
// Measuring a whole coastline for each frame would cost too much. So a long ring is halved, again
// and again, into stretches that each hold a whole number of repeats and can be measured alone.
#ifndef SL_VIEW_STRETCHES_H
#define SL_VIEW_STRETCHES_H

#include "sightline/scene.h"

typedef struct sl_edge_run {
  size_t first, end;
} sl_edge_run;

// An edge's place in its stretch.
typedef struct sl_milestone {
  sl_id id;
  sl_edge_run ring, stretch;
  double length; // Of the stretch; 0 if it is a whole open chain, which need not meet itself.
  size_t edge;
  double distance; // From the start of the stretch to that of the edge.
} sl_milestone;

enum { SL_MILESTONES = 32 };

// The last few places asked for: the next is mostly near one of them. Set `count` to 0 to forget.
typedef struct sl_milestones {
  sl_milestone kept[SL_MILESTONES];
  size_t count;
} sl_milestones;

// `repeat` is the width of the texture. The result lasts until the next call.
const sl_milestone *sl_milestone_at(sl_milestones *milestones, sl_id id, const sl_shape *shape,
                                    size_t edge, double repeat);

sl_vec2 sl_ring_edge_vector(const sl_vec2 *points, sl_edge_run ring, size_t edge);

#endif
