// Tests a few boxes against an envelope that has no depth buffer, and has had no insertion.
#ifndef SL_SIGHT_ENVELOPE_CULL_H
#define SL_SIGHT_ENVELOPE_CULL_H

#include "sight/envelope/builder.h"

enum { SL_MOST_CULLED_BOXES = 128 };

typedef struct sl_culled_box {
  sl_box box;
  double first, last; // The pseudo-angles that it covers. If first > last, it wraps and may show.

  // The results.
  bool may_show;
  // A span that starts before the box does, and close to it; SL_NONE if the box may reach the
  // view's first direction.
  uint32_t near_span;
} sl_culled_box;

// A box around the eye and all that it sees. Every span has a straight wall.
sl_box sl_envelope_bounds(const sl_envelope *envelope);

void sl_cull_by_spans(const sl_envelope_builder *builder, sl_culled_box *boxes, size_t count);

#endif
