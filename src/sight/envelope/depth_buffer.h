// The angular depth buffer: a coarse copy of the envelope, for rejecting hidden walls and boxes
// without walking its list. The view is cut into bins of equal pseudo-angle. Each has a bound on
// how far the eye sees there, and a way into the list.
//
// After an insertion it may be stale but is never wrong: the eye never comes to see farther, and a
// dropped span leads back to the list.
#ifndef SL_SIGHT_ENVELOPE_DEPTH_BUFFER_H
#define SL_SIGHT_ENVELOPE_DEPTH_BUFFER_H

#include "base/lanes.h"
#include "sight/envelope/direction.h"

enum { SL_SPARE_BINS = 32 }; // Kernels may read and write this far past the last bin.

// A line's dual in floats. `error` bounds that of its product with a bin's vector.
typedef struct sl_float_line {
  float x, y, error;
} sl_float_line;

// What the buffer keeps of a wall: a line that it is before, and how far off it is at most.
typedef struct sl_wall_bound {
  sl_float_line line;
  float farthest; // Squared, in units of the extent.
} sl_wall_bound;

typedef struct sl_depth_buffer {
  size_t bin_count;               // 0 if the buffer is not in use.
  SL_ARRAY(uint32_t) hints;       // A span that starts before the bin does.
  SL_ARRAY(float) depths;         // Squared, in units of `extent`.
  SL_ARRAY(float) xs, ys;         // The vector along which the bin starts, `extent` long.
  SL_ARRAY(sl_wall_bound) bounds; // Of the first `bounds.count` walls of the envelope.
  double extent;                  // No wall is farther from the eye than this, in x or in y.
  double reach;                   // Walls farther than this are of no interest. It may be infinite.
  double end;                     // The pseudo-angle at which the view ends.
  double density;                 // Bins to a unit of pseudo-angle.
  float bulge; // How much nearer a line may be within a bin than at its sides, over its `error`.
  double stale_first, stale_last; // The pseudo-angles that have changed. None if first > last.
} sl_depth_buffer;

// The bin in which an interval starts. The pseudo-angle is within the view.
SL_INLINE size_t sl_first_bin(const sl_depth_buffer *buffer, double pseudo_angle) {
  return (size_t)(int32_t)(pseudo_angle * buffer->density);
}

// The last bin that an interval may reach, allowing for the error of its end. In a very narrow cone
// that is many bins on.
SL_INLINE size_t sl_last_bin(const sl_depth_buffer *buffer, double pseudo_angle) {
  return sl_first_bin(buffer, pseudo_angle + 2 * SL_PSEUDO_ANGLE_ERROR);
}

// The span, or if it has been dropped, one before it.
SL_INLINE uint32_t sl_listed_span(const sl_span *spans, uint32_t index) {
  while (SL_UNLIKELY(spans[index].wall == SL_NONE)) index = spans[index].previous;
  return index;
}

// A span that starts before this pseudo-angle, or else the first.
SL_INLINE uint32_t sl_hinted_span(const sl_depth_buffer *buffer, const sl_span *spans,
                                  double pseudo_angle) {
  return sl_listed_span(spans, buffer->hints.items[sl_first_bin(buffer, pseudo_angle)]);
}

// ---- Lines in floats ----

// A float line's error, over (|x| + |y|) * extent: 32 roundings of a float, of which aiming a bin
// takes about ten, and the product four.
#define SL_FLOAT_LINE_ERROR 0x1p-19
// A line's nearness is extent / distance. Within these limits, its square fits a float.
#define SL_LEAST_NEARNESS 1e-15F
#define SL_MOST_NEARNESS 1e14

// A line that all but passes through the eye gets an error above any nearness.
SL_INLINE sl_float_line sl_float_line_of(sl_vec2 dual, double extent) {
  double nearness = (fabs(dual.x) + fabs(dual.y)) * extent;
  if (SL_UNLIKELY(!(nearness < SL_MOST_NEARNESS)))
    return (sl_float_line){0, 0, (float)(100 * SL_MOST_NEARNESS)};
  return (sl_float_line){(float)dual.x, (float)dual.y, (float)(nearness * SL_FLOAT_LINE_ERROR)};
}

#define SL_KERNEL "sight/envelope/depth_test_kernel.h"
#include "base/each_target.h"

// ---- Upkeep ----

// Brings the buffer up to date with an envelope of `span_count` spans, and lays it out afresh if it
// has too few bins for them. Adds the spans that it passed over to `*steps`. False if memory runs
// out; it is then no longer in use.
bool sl_update_depth_buffer(sl_depth_buffer *buffer, const sl_allocator *allocator,
                            const sl_envelope *envelope, size_t span_count, size_t *steps);
void sl_free_depth_buffer(sl_depth_buffer *buffer, const sl_allocator *allocator);

#endif
