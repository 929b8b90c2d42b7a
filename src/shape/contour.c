// The contour of a plain shape: its boxes and blocks, worked out on demand.
#include "shape/contour.h"

#include "shape/edge_lanes.h"

#define SL_KERNEL "shape/contour_kernel.h"
#include "base/each_target.h"

const sl_contour *sl_contour_within(const sl_shape *shape, sl_box bounds,
                                    sl_contour_storage *storage) {
  sl_contour *contour = &storage->contour;
  uint32_t count = (uint32_t)shape->count;
  bool has_rings = shape->ring_ends && shape->ring_count > 1;
  contour->box = bounds;
  contour->points = sl_shape_points(shape);
  contour->ring_ends = has_rings ? shape->ring_ends : NULL;
  contour->ring_count = has_rings ? (uint32_t)shape->ring_count : 1;
  contour->point_count = count;
  contour->closed = shape->kind != SL_CHAIN;
  contour->filled = shape->kind == SL_POLYGON;
  contour->edge_count = count - (!contour->closed && count > 1);
  contour->radius = shape->kind == SL_CIRCLE ? shape->radius : 0;
  contour->index = NULL;
  contour->cache = &storage->cache;
  uint32_t height = 0;
  for (; sl_level_size(sl_block_count(contour), height) > 1; height++)
    memset(storage->cache.held[height], 0xFF, sizeof storage->cache.held[height]);
  contour->height = height;
  return contour;
}

const sl_contour *sl_contour_of_plain(const sl_shape *shape, sl_contour_storage *storage) {
  if (sl_shape_check_layout(shape) != SL_OK) return NULL;
  sl_box box = SL_DISPATCH(bound_points)(sl_shape_points(shape), shape->count);
  if (!sl_point_is_valid(box.min) || !sl_point_is_valid(box.max)) return NULL;
  if (shape->kind == SL_CIRCLE) {
    if (!(shape->radius >= 0 && shape->radius <= SL_MAX_COORDINATE)) return NULL;
    box = sl_box_padded(box, shape->radius);
  }
  return sl_contour_within(shape, box, storage);
}

const sl_node_boxes *sl_plain_boxes(const sl_contour *contour, sl_subtree node) {
  SL_ASSERT(node.level > 0 && node.level <= contour->height);
  uint32_t *held = &contour->cache->held[node.level - 1][node.index % SL_TREE_WIDTH];
  sl_node_boxes *boxes = &contour->cache->slots[node.level - 1][node.index % SL_TREE_WIDTH];
  if (*held != node.index) SL_DISPATCH(bound_children)(contour, node, boxes);
  *held = node.index;
  return boxes;
}

const sl_edge_block *sl_plain_block(const sl_contour *contour, uint32_t leaf,
                                    sl_edge_block *block) {
  const sl_vec2 *points = contour->points;
  uint32_t first = leaf * SL_TREE_WIDTH;
  uint32_t left = contour->edge_count - first;
  sl_ring_range ring = sl_ring_around(contour, first);
  block->ring_y = points[ring.start].y;
  block->count = left < SL_TREE_WIDTH ? left : SL_TREE_WIDTH;
  block->ring_starts = first == ring.start;
  if (first + block->count <= ring.end) {
    SL_DISPATCH(gather_within_ring)(points, ring, first, block);
    return block;
  }
  for (uint32_t lane = 0, edge = first; lane < SL_TREE_WIDTH; lane++, edge += lane < block->count) {
    if (edge == ring.end) {
      ring = sl_ring_around(contour, edge);
      block->ring_starts |= 1U << lane;
    }
    sl_set_block_edge(block, lane, points, ring, edge);
  }
  return block;
}
