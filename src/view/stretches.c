#include "view/stretches.h"

#include "base/vec.h"

// A stretch is halved only if it has more edges than this, and each half has room for this many
// repeats, so that fitting them shows little.
enum { STRETCH_EDGES = 64, STRETCH_REPEATS = 4 };

sl_vec2 sl_ring_edge_vector(const sl_vec2 *points, sl_edge_run ring, size_t edge) {
  return sl_sub(points[edge + 1 < ring.end ? edge + 1 : ring.first], points[edge]);
}

static sl_edge_run ring_with_edge(const sl_shape *shape, size_t edge) {
  if (!shape->ring_ends) return (sl_edge_run){0, shape->count};
  size_t low = 0;
  size_t high = shape->ring_count - 1;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (shape->ring_ends[middle] > edge) high = middle;
    else low = middle + 1;
  }
  return (sl_edge_run){low ? shape->ring_ends[low - 1] : 0, shape->ring_ends[low]};
}

// The length of the edges from `first` up to `end`, or of as many as it takes to reach `enough`.
static double measure_edges(const sl_vec2 *points, sl_edge_run ring, size_t first, size_t end,
                            double enough) {
  double sum = 0;
  for (size_t i = first; i < end && sum < enough; i++)
    sum += sl_length(sl_ring_edge_vector(points, ring, i));
  return sum;
}

// The start of the edge's stretch.
static sl_milestone first_milestone(sl_id id, const sl_shape *shape, size_t edge, double repeat) {
  const sl_vec2 *points = sl_shape_points(shape);
  sl_edge_run ring = ring_with_edge(shape, edge);
  bool open = shape->kind == SL_CHAIN && !sl_same(points[ring.first], points[ring.end - 1]);
  sl_edge_run run = {ring.first, ring.end - open};
  double least = STRETCH_REPEATS * repeat;
  while (run.end - run.first > STRETCH_EDGES) {
    size_t middle = (run.first + run.end) / 2;
    if (measure_edges(points, ring, run.first, middle, least) < least ||
        measure_edges(points, ring, middle, run.end, least) < least)
      break;
    run = edge < middle ? (sl_edge_run){run.first, middle} : (sl_edge_run){middle, run.end};
    open = false;
  }
  double length = open ? 0 : measure_edges(points, ring, run.first, run.end, HUGE_VAL);
  return (sl_milestone){id, ring, run, length, run.first, 0};
}

const sl_milestone *sl_milestone_at(sl_milestones *milestones, sl_id id, const sl_shape *shape,
                                    size_t edge, double repeat) {
  sl_milestone *nearest = NULL;
  size_t least_gap = SIZE_MAX;
  for (size_t i = 0; i < milestones->count && i < SL_MILESTONES; i++) {
    sl_milestone *kept = &milestones->kept[i];
    size_t gap = kept->edge > edge ? kept->edge - edge : edge - kept->edge;
    if (kept->id != id || edge < kept->stretch.first || edge >= kept->stretch.end ||
        gap >= least_gap)
      continue;
    nearest = kept;
    least_gap = gap;
  }
  if (least_gap > STRETCH_EDGES) {
    sl_milestone fresh = nearest ? *nearest : first_milestone(id, shape, edge, repeat);
    nearest = &milestones->kept[milestones->count++ % SL_MILESTONES];
    *nearest = fresh;
  }
  const sl_vec2 *points = sl_shape_points(shape);
  nearest->distance += measure_edges(points, nearest->ring, nearest->edge, edge, HUGE_VAL) -
                       measure_edges(points, nearest->ring, edge, nearest->edge, HUGE_VAL);
  nearest->edge = edge;
  return nearest;
}
