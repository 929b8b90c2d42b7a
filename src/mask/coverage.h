// The share of each pixel that outlines enclose, a row at a time.
//
// Each edge leaves, in the pixels that it crosses, the change that it makes to the covered area; a
// running sum along the row then gives the coverage. The sums are integers, so they cancel exactly
// and do not depend on the order of the edges.
#ifndef SL_MASK_COVERAGE_H
#define SL_MASK_COVERAGE_H

#include "base/memory.h"

// A whole pixel. SL_MAX_SAMPLES of them fit in 31 bits.
enum { SL_FULL_PIXEL = 1 << 20 };
// A run's bytes are followed by this many that may be scribbled on.
enum { SL_RUN_SLACK = 32 };

// An edge within the mask, from its upper end.
typedef struct sl_coverage_edge {
  double x, slope;
  int64_t top, bottom; // In rows times SL_FULL_PIXEL.
  int32_t sign;
  uint32_t next; // One more than the index of the next edge that starts in this row.
} sl_coverage_edge;

typedef struct sl_coverage {
  const sl_allocator *allocator;
  uint32_t width, height;
  uint32_t first_row, end_row;
  double left, right; // Around the edges, so that a small outline reads little of each row.
  SL_ARRAY(sl_coverage_edge) edges;
  SL_ARRAY(uint32_t) active;
  // The next three are all zeros between sweeps, so that no sweep pays for the size of the mask.
  // The count of each is how many of its items have been cleared.
  SL_ARRAY(uint32_t) starts;  // For each row, one more than the index of its first edge.
  SL_ARRAY(uint32_t) changes; // In the covered area, for each pixel of a row, modulo 2^32.
  SL_ARRAY(uint32_t) changed; // A bit for each pixel that has a change.
  SL_ARRAY(uint8_t) bytes;    // The levels of the row in hand.
} sl_coverage;

// Gets `count` pixels of row y from column x on, and may change them.
typedef void sl_run_visitor(const void *context, uint32_t x, uint32_t y, uint8_t *bytes,
                            uint32_t count);

// These three return false if memory runs out.
bool sl_coverage_begin(sl_coverage *coverage, uint32_t width, uint32_t height);
// Makes room for this many edges, so that adding them cannot fail.
bool sl_coverage_reserve(sl_coverage *coverage, size_t edges);
// In pixels, and anywhere. The edges must form closed outlines, all of one winding.
bool sl_coverage_add_edge(sl_coverage *coverage, sl_vec2 from, sl_vec2 to);

// Begins again at the same width, with no more rows than sl_coverage_begin was given.
void sl_coverage_restart(sl_coverage *coverage, uint32_t height);

// Visits each run of covered pixels. A pixel inside one outline gets `level`.
void sl_coverage_sweep(sl_coverage *coverage, double level, sl_run_visitor *visit,
                       const void *context);

void sl_coverage_free(sl_coverage *coverage);

#endif
