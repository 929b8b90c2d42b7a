#include "view/perimeter.h"

#include "base/vec.h"

// A section is halved only if it has more edges than this, and each half has room for this many
// repeats, so that fitting them shows little.
enum { SECTION_EDGES = 64, SECTION_REPEATS = 4 };

sl_vec2 sl_ring_edge_vector(const sl_vec2 *points, sl_edge_interval ring, size_t edge) {
  return sl_sub(points[edge + 1 < ring.end ? edge + 1 : ring.first], points[edge]);
}

static sl_edge_interval ring_with_edge(const sl_shape *shape, size_t edge) {
  if (!shape->ring_ends) return (sl_edge_interval){0, shape->count};
  size_t low = 0;
  size_t high = shape->ring_count - 1;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (shape->ring_ends[middle] > edge) high = middle;
    else low = middle + 1;
  }
  return (sl_edge_interval){low ? shape->ring_ends[low - 1] : 0, shape->ring_ends[low]};
}

// The length of the edges from `first` up to `end`, or of as many as it takes to reach `enough`.
static double measure_edges(const sl_vec2 *points, sl_edge_interval ring, size_t first, size_t end,
                            double enough) {
  double sum = 0;
  for (size_t i = first; i < end && sum < enough; i++)
    sum += sl_length(sl_ring_edge_vector(points, ring, i));
  return sum;
}

// The start of the edge's section.
static sl_perimeter_mark first_perimeter_mark(sl_id id, const sl_shape *shape, size_t edge,
                                              double repeat) {
  const sl_vec2 *points = sl_shape_points(shape);
  sl_edge_interval ring = ring_with_edge(shape, edge);
  bool open = shape->kind == SL_CHAIN && !sl_same(points[ring.first], points[ring.end - 1]);
  sl_edge_interval run = {ring.first, ring.end - open};
  double least = SECTION_REPEATS * repeat;
  while (run.end - run.first > SECTION_EDGES) {
    size_t middle = (run.first + run.end) / 2;
    if (measure_edges(points, ring, run.first, middle, least) < least ||
        measure_edges(points, ring, middle, run.end, least) < least)
      break;
    run =
        edge < middle ? (sl_edge_interval){run.first, middle} : (sl_edge_interval){middle, run.end};
    open = false;
  }
  double length = open ? 0 : measure_edges(points, ring, run.first, run.end, HUGE_VAL);
  return (sl_perimeter_mark){id, ring, run, length, run.first, 0};
}

const sl_perimeter_mark *sl_perimeter_mark_at(sl_perimeter_cache *marks, sl_id id,
                                              const sl_shape *shape, size_t edge, double repeat) {
  sl_perimeter_mark *nearest = NULL;
  size_t least_gap = SIZE_MAX;
  for (size_t i = 0; i < marks->count && i < SL_PERIMETER_MARKS; i++) {
    sl_perimeter_mark *kept = &marks->kept[i];
    size_t gap = kept->edge > edge ? kept->edge - edge : edge - kept->edge;
    if (kept->id != id || edge < kept->section.first || edge >= kept->section.end ||
        gap >= least_gap)
      continue;
    nearest = kept;
    least_gap = gap;
  }
  if (least_gap > SECTION_EDGES) {
    sl_perimeter_mark fresh = nearest ? *nearest : first_perimeter_mark(id, shape, edge, repeat);
    nearest = &marks->kept[marks->count++ % SL_PERIMETER_MARKS];
    *nearest = fresh;
  }
  const sl_vec2 *points = sl_shape_points(shape);
  nearest->distance += measure_edges(points, nearest->ring, nearest->edge, edge, HUGE_VAL) -
                       measure_edges(points, nearest->ring, edge, nearest->edge, HUGE_VAL);
  nearest->edge = edge;
  return nearest;
}
