// The outline of a plain shape: its boxes and blocks, worked out on demand.
#include "shape/contour.h"

#include "shape/edge_lanes.h"

#define SL_KERNEL "shape/contour_kernel.h"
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

const sl_branch_boxes *sl_measure_branch(const sl_contour *outline, sl_branch branch) {
  uint32_t *held = &outline->cache->held[branch.level - 1][branch.index % SL_FAN];
  sl_branch_boxes *boxes = &outline->cache->slots[branch.level - 1][branch.index % SL_FAN];
  if (*held != branch.index) SL_DISPATCH(bound_parts)(outline, branch, boxes);
  *held = branch.index;
  return boxes;
}

const sl_edge_block *sl_gather_block(const sl_contour *outline, uint32_t index,
                                     sl_edge_block *block) {
  const sl_vec2 *points = outline->points;
  uint32_t first = index * SL_FAN;
  uint32_t left = outline->edge_count - first;
  sl_ring_range ring = sl_ring_around(outline, first);
  block->ring_y = points[ring.start].y;
  block->count = left < SL_FAN ? left : SL_FAN;
  block->ring_starts = first == ring.start;
  if (first + block->count <= ring.end) {
    SL_DISPATCH(gather_within_ring)(points, ring, first, block);
    return block;
  }
  for (uint32_t lane = 0, edge = first; lane < SL_FAN; lane++, edge += lane < block->count) {
    if (edge == ring.end) {
      ring = sl_ring_around(outline, edge);
      block->ring_starts |= 1U << lane;
    }
    sl_set_block_edge(block, lane, points, ring, edge);
  }
  return block;
}
