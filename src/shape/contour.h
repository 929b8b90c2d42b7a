// A contour is a valid shape as the queries see it: its edges, under a packed tree of boxes.
//
// Each leaf is a block of eight edges in a row. An indexed contour stores its blocks and boxes. A
// plain one works them out on demand, and caches the latest boxes on the caller's stack. So the
// same walks serve both.
#ifndef SL_SHAPE_CONTOUR_H
#define SL_SHAPE_CONTOUR_H

#include "shape/edge.h"
#include "shape/packed_tree.h"

// Lanes from `count` on repeat the last edge.
typedef struct sl_edge_block {
  double ax[SL_TREE_WIDTH], ay[SL_TREE_WIDTH], bx[SL_TREE_WIDTH], by[SL_TREE_WIDTH];
  uint32_t edges[SL_TREE_WIDTH];
  double ring_y; // The y of the first point in the first edge's ring.
  uint32_t count;
  uint32_t ring_starts; // A bit for each edge that is its ring's first.
  uint32_t padding[4];  // To whole cache lines.
} sl_edge_block;

// For each level, a slot for each lane: siblings never evict each other.
typedef struct sl_node_cache {
  uint32_t held[SL_PACKED_LEVELS][SL_TREE_WIDTH]; // The index of the node in each slot.
  sl_node_boxes slots[SL_PACKED_LEVELS][SL_TREE_WIDTH];
} sl_node_cache;

typedef struct sl_contour {
  sl_box box;
  const sl_vec2 *points;
  const size_t *ring_ends; // NULL for one ring.
  uint32_t ring_count, point_count, edge_count;
  uint32_t height; // The level of the tree's root.
  double radius;   // Above 0 only for a circle, whose one edge is its centre.
  bool closed;
  bool filled; // Whether it is a polygon.
  const struct sl_shape_index *index;
  sl_node_cache *cache; // Needed if there is no index and more than one block.
} sl_contour;

// Two bits a cell over the contour's box. See raster.h.
typedef struct sl_raster {
  sl_vec2 scale; // Cells to a unit of length.
  uint32_t side; // Cells in a row or column; 0 if there is no raster.
  uint8_t *cells;
} sl_raster;

// The head of one allocation, which holds all that its fields point to.
typedef struct sl_shape_index {
  sl_shape shape; // What sl_shape_prepare returns. First, so that its address is the index's.
  sl_contour contour;
  sl_raster raster;
  sl_edge_block *blocks;
  sl_packed_tree tree;
  sl_allocator allocator;
  size_t bytes;
} sl_shape_index;

// Stack space for the contour of a plain shape.
typedef struct sl_contour_storage {
  sl_contour contour;
  sl_node_cache cache;
} sl_contour_storage;

// SL_OK if the counts, rings and kind fit together. Coordinates are not looked at.
sl_status sl_shape_check_layout(const sl_shape *shape);

// The contour of a plain shape that is known to be valid and to have these bounds.
const sl_contour *sl_contour_within(const sl_shape *shape, sl_box bounds,
                                    sl_contour_storage *storage);
// The contour of a plain shape; NULL if it is invalid.
const sl_contour *sl_contour_of_plain(const sl_shape *shape, sl_contour_storage *storage);

// The contour of any shape; NULL if it is invalid. It lasts as long as the shape and the storage.
SL_INLINE const sl_contour *sl_contour_of(const sl_shape *shape, sl_contour_storage *storage) {
  return shape->index ? &shape->index->contour : sl_contour_of_plain(shape, storage);
}

// The contour of one point, which must outlive it.
SL_INLINE sl_contour sl_contour_of_point(const sl_vec2 *point) {
  return (sl_contour){
      .box = {*point, *point}, .points = point, .ring_count = 1, .point_count = 1, .edge_count = 1};
}

// The points from `start` up to `end`.
typedef struct sl_ring_range {
  uint32_t start, end;
} sl_ring_range;

SL_INLINE sl_ring_range sl_contour_ring(const sl_contour *contour, uint32_t ring) {
  SL_ASSERT(ring < contour->ring_count);
  if (!contour->ring_ends) return (sl_ring_range){0, contour->point_count};
  return (sl_ring_range){ring ? (uint32_t)contour->ring_ends[ring - 1] : 0,
                         (uint32_t)contour->ring_ends[ring]};
}

// The ring that an edge belongs to.
SL_INLINE sl_ring_range sl_ring_around(const sl_contour *contour, uint32_t edge) {
  SL_ASSERT(edge < contour->edge_count);
  uint32_t low = 0;
  for (uint32_t high = contour->ring_count - 1; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (contour->ring_ends[middle] <= edge) low = middle + 1;
    else high = middle;
  }
  return sl_contour_ring(contour, low);
}

// The point that an edge ends at. The one edge of a lone point ends where it starts.
SL_INLINE uint32_t sl_ring_next(sl_ring_range ring, uint32_t edge) {
  return edge + 1 < ring.end ? edge + 1 : ring.start;
}

SL_INLINE sl_edge sl_contour_edge(const sl_contour *contour, uint32_t edge) {
  sl_ring_range ring = sl_ring_around(contour, edge);
  return (sl_edge){contour->points[edge], contour->points[sl_ring_next(ring, edge)],
                   contour->radius, edge, edge == ring.start};
}

SL_INLINE sl_subtree sl_contour_root(const sl_contour *contour) {
  return (sl_subtree){contour->height, 0};
}

SL_INLINE uint32_t sl_block_count(const sl_contour *contour) {
  return sl_level_size(contour->edge_count, 1);
}

SL_INLINE sl_edge sl_block_edge(const sl_edge_block *block, unsigned lane, double radius) {
  return (sl_edge){{block->ax[lane], block->ay[lane]},
                   {block->bx[lane], block->by[lane]},
                   radius,
                   block->edges[lane],
                   block->ring_starts >> lane & 1};
}

SL_INLINE void sl_set_block_edge(sl_edge_block *block, unsigned lane, const sl_vec2 *points,
                                 sl_ring_range ring, uint32_t edge) {
  sl_vec2 end = points[sl_ring_next(ring, edge)];
  block->ax[lane] = points[edge].x;
  block->ay[lane] = points[edge].y;
  block->bx[lane] = end.x;
  block->by[lane] = end.y;
  block->edges[lane] = edge;
}

// A bit for each of the block's edges.
SL_INLINE unsigned sl_block_lanes(const sl_edge_block *block) { return (1U << block->count) - 1; }

const sl_node_boxes *sl_plain_boxes(const sl_contour *contour, sl_subtree node);
const sl_edge_block *sl_plain_block(const sl_contour *contour, uint32_t leaf, sl_edge_block *block);

// The boxes of a node's children. They last until the contour is next asked.
SL_INLINE const sl_node_boxes *sl_contour_boxes(const sl_contour *contour, sl_subtree node) {
  return contour->index ? sl_packed_boxes(&contour->index->tree, node)
                        : sl_plain_boxes(contour, node);
}

SL_INLINE const sl_edge_block *sl_contour_block(const sl_contour *contour, uint32_t leaf,
                                                sl_edge_block *scratch) {
  SL_ASSERT(leaf < sl_block_count(contour));
  return contour->index ? &contour->index->blocks[leaf] : sl_plain_block(contour, leaf, scratch);
}

#endif
