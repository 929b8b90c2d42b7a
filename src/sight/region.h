// A region: an envelope that is closed on every side, and the outline drawn from it.
#ifndef SL_SIGHT_REGION_H
#define SL_SIGHT_REGION_H

#include "sight/query.h"

// The arrays that a region's answers come from.
typedef struct sl_region_arrays {
  sl_envelope envelope;
  const uint32_t *order; // The indices of the envelope's spans by angle, and then of its end span.
  size_t order_count;
  const sl_vec2 *points;
  const sl_region_edge *edges; // The one that starts at each point.
} sl_region_arrays;

// A shadow's edge, whose far end has yet to be worked out.
typedef struct sl_shadow {
  const sl_span *span;     // The one that starts at the shadow's edge.
  sl_vec2 *ends;           // The edge's two points in the outline.
  const sl_wall *walls[2]; // Before and after the edge. The shadow falls on one of them.
} sl_shadow;

// What computing a region needs. It is kept for the next time.
typedef struct sl_region_workspace {
  sl_visibility_query query;
  SL_ARRAY(uint32_t) order;
  SL_ARRAY(sl_vec2) points;
  SL_ARRAY(sl_region_edge) edges;
  SL_ARRAY(sl_shadow) shadows;
} sl_region_workspace;

struct sl_region {
  sl_region_workspace *workspace; // NULL in a copy, whose arrays follow it in memory.
  sl_region_arrays arrays;        // Read them through sl_arrays_of. Valid only if there are points.
  size_t count;                   // Of points.
  double bulge;                   // The area between the arcs and their chords.
  sl_eye eye;                     // Without its clip box.
  bool has_clip;
  sl_box clip;
  // If the eye is outside the clip box: the walls that are its near sides, by increasing angle.
  uint32_t entries[2];
  unsigned entry_count;
};

SL_INLINE sl_region_arrays sl_arrays_of(const sl_region *region) {
  sl_region_arrays arrays = region->arrays;
  if (region->workspace) return arrays;
  sl_envelope *envelope = &arrays.envelope;
  arrays.points = (const sl_vec2 *)(region + 1);
  arrays.edges = (const sl_region_edge *)(arrays.points + region->count);
  envelope->spans.items = (sl_span *)(arrays.edges + region->count);
  envelope->walls.items = (sl_wall *)(envelope->spans.items + envelope->spans.count);
  arrays.order = (const uint32_t *)(envelope->walls.items + envelope->walls.count);
  return arrays;
}

// Fills in the workspace's order, points and edges from its envelope, and sets the count and bulge.
void sl_draw_outline(sl_region *region);

// For an eye outside its clip box, and a finished envelope: lists the entries, and blocks each
// direction that meets a wall before it passes through one.
void sl_block_outside_clip(sl_region *region);

// The index of the entry that a direction into the clip box passes through.
uint32_t sl_entry_at(const sl_region *region, const sl_envelope *envelope,
                     const sl_exact_direction *direction);

#endif
