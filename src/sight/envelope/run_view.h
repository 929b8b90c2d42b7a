// A run of straight walls as the eye has it. Edge k leads from corner k to corner k + 1.
#ifndef SL_SIGHT_ENVELOPE_RUN_VIEW_H
#define SL_SIGHT_ENVELOPE_RUN_VIEW_H

#include "sight/envelope/builder.h"

// A wall that covers more bins is merged on its own, and only where they may show it.
enum { SL_MOST_BINS_IN_CHAIN = 32 };

typedef struct sl_run_view {
  const sl_vec2 *corners[SL_RUN_EDGES + 1];
  double pseudo_angles[SL_RUN_EDGES + 1];
  double twice_areas[SL_RUN_EDGES];
  uint32_t near_span; // As sl_insert_run was given.

  // Each of these has a bit for each edge.
  unsigned rising;  // It may be seen, and runs towards larger angles: the eye is on its left.
  unsigned falling; // It may be seen, and runs the other way.
  unsigned alone;   // It is too wide for a chain, or may pass the first direction.
} sl_run_view;

// Whether sl_cull_by_spans has passed the run, and found it clear of the first direction. No edge
// then needs to go alone, and there is no depth buffer to test one against.
SL_INLINE bool sl_was_culled_by_spans(const sl_run_view *view) {
  return view->near_span != SL_NONE;
}

// Whether the edges that have their solid behind them are the falling ones.
SL_INLINE bool sl_fronts_fall(const sl_run *run) { return !(run->tag & SL_WALL_SOLID_RIGHT); }

// Works out exactly the pseudo-angles of these corners, and which way these edges run.
void sl_view_run_exactly(sl_envelope_builder *builder, sl_run_view *view, unsigned corners,
                         unsigned edges);

#endif
