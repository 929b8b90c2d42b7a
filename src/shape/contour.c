// The outline of a plain shape: its boxes and blocks, worked out on demand.
#include "shape/contour.h"

#include "base/lanes.h"

#define SL_KERNEL "shape/bounds_kernel.h"
#include "base/each_target.h"

const sl_contour *sl_contour_within(const sl_shape *shape, sl_box bounds, sl_contour_room *room) {
  sl_contour *outline = &room->outline;
  uint32_t count = (uint32_t)shape->count;
  bool has_rings = shape->ring_ends && shape->ring_count > 1;
  outline->box = bounds;
  outline->points = sl_shape_points(shape);
  outline->ring_ends = has_rings ? shape->ring_ends : NULL;
  outline->ring_count = has_rings ? (uint32_t)shape->ring_count : 1;
  outline->point_count = count;
  outline->closed = shape->kind != SL_CHAIN;
  outline->filled = shape->kind == SL_POLYGON;
  outline->edge_count = count - (!outline->closed && count > 1);
  outline->radius = shape->kind == SL_CIRCLE ? shape->radius : 0;
  outline->index = NULL;
  outline->cache = &room->cache;
  uint32_t height = 0;
  for (; sl_branch_count(outline, height) > 1; height++)
    memset(room->cache.held[height], 0xFF, sizeof room->cache.held[height]);
  outline->height = height;
  return outline;
}

const sl_contour *sl_contour_of_plain(const sl_shape *shape, sl_contour_room *room) {
  if (sl_shape_check_layout(shape) != SL_OK) return NULL;
  sl_box box = SL_DISPATCH(bound_points)(sl_shape_points(shape), shape->count);
  if (!sl_point_is_valid(box.min) || !sl_point_is_valid(box.max)) return NULL;
  if (shape->kind == SL_CIRCLE) {
    if (!(shape->radius >= 0 && shape->radius <= SL_MAX_COORDINATE)) return NULL;
    box = sl_box_padded(box, shape->radius);
  }
  return sl_contour_within(shape, box, room);
}

// The box around the edges from `first` up to `end`.
static sl_box bound_edges(const sl_contour *outline, uint32_t first, uint32_t end) {
  const sl_vec2 *points = outline->points;
  sl_box box = SL_DISPATCH(bound_points)(points + first, end - first);
  sl_ring_range ring = sl_ring_around(outline, first);
  if (ring.end < end) {
    box = sl_box_with(box, points[ring.start]);
    ring = sl_ring_around(outline, end - 1);
  }
  return sl_box_with(box, points[sl_ring_next(ring, end - 1)]);
}

const sl_branch_boxes *sl_measure_branch(const sl_contour *outline, sl_branch branch) {
  uint32_t *held = &outline->cache->held[branch.level - 1][branch.index % SL_FAN];
  sl_branch_boxes *boxes = &outline->cache->slots[branch.level - 1][branch.index % SL_FAN];
  if (*held == branch.index) return boxes;
  *held = branch.index;
  uint32_t length = 1U << (SL_FAN_BITS * branch.level);
  uint32_t first = branch.index * SL_FAN * length;
  for (unsigned lane = 0; lane < SL_FAN; lane++, first += length) {
    uint32_t end = first + length < outline->edge_count ? first + length : outline->edge_count;
    sl_set_branch_box(boxes, lane, first < end ? bound_edges(outline, first, end) : sl_box_empty());
  }
  return boxes;
}

const sl_edge_block *sl_gather_block(const sl_contour *outline, uint32_t index,
                                     sl_edge_block *block) {
  const sl_vec2 *points = outline->points;
  uint32_t edge = index * SL_FAN;
  uint32_t last = outline->edge_count - 1;
  sl_ring_range ring = sl_ring_around(outline, edge);
  uint32_t ring_starts = edge == ring.start;
  block->ring_y = points[ring.start].y;
  block->count = last - edge < SL_FAN ? last - edge + 1 : SL_FAN;
  for (unsigned lane = 0; lane < SL_FAN; lane++, edge += edge < last) {
    if (SL_UNLIKELY(edge == ring.end)) {
      ring = sl_ring_around(outline, edge);
      ring_starts |= 1U << lane;
    }
    sl_vec2 end = points[sl_ring_next(ring, edge)];
    block->ax[lane] = points[edge].x;
    block->ay[lane] = points[edge].y;
    block->bx[lane] = end.x;
    block->by[lane] = end.y;
    block->edges[lane] = edge;
  }
  block->ring_starts = ring_starts;
  return block;
}
