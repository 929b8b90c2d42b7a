// An index is a copy of the points, the blocks, the tree and perhaps a raster, in one allocation.
#include "shape/prepare.h"

#include "base/hilbert.h"
#include "shape/raster.h"

#include <string.h>

enum { CACHE_LINE = 64 };

// Where each array starts in the allocation.
typedef struct index_layout {
  uint64_t nodes, cells, blocks, points, ring_ends, bytes;
} index_layout;

static uint64_t claim_bytes(index_layout *layout, uint64_t count, size_t item_size) {
  uint64_t start = layout->bytes;
  layout->bytes += (count * item_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
  return start;
}

static index_layout lay_out_index(const sl_contour *contour, uint32_t raster_side) {
  index_layout layout = {0};
  uint32_t blocks = sl_block_count(contour);
  claim_bytes(&layout, 1, sizeof(sl_shape_index) + CACHE_LINE);
  layout.nodes = claim_bytes(&layout, sl_packed_node_count(blocks), sizeof(sl_node_boxes));
  layout.cells = claim_bytes(&layout, sl_raster_bytes(raster_side), 1);
  layout.blocks = claim_bytes(&layout, blocks, sizeof(sl_edge_block));
  layout.points = claim_bytes(&layout, contour->point_count, sizeof(sl_vec2));
  layout.ring_ends = claim_bytes(&layout, contour->ring_count, sizeof(size_t));
  return layout;
}

// Each array starts on a cache line.
static void *index_array(sl_shape_index *index, uint64_t offset) {
  return (char *)index + (offset - (uintptr_t)index % CACHE_LINE);
}

// Fills the blocks with the edges of each ring in `order`, or as they are listed if that is NULL.
static void store_blocks(const sl_contour *contour, const uint32_t *order, sl_edge_block *blocks) {
  uint32_t stored = 0;
  for (uint32_t r = 0; r < contour->ring_count; r++) {
    sl_ring_range ring = sl_contour_ring(contour, order ? order[r] : r);
    for (uint32_t edge = ring.start; edge < ring.end && edge < contour->edge_count; edge++) {
      sl_edge_block *block = &blocks[stored / SL_TREE_WIDTH];
      unsigned lane = stored++ % SL_TREE_WIDTH;
      if (lane == 0) *block = (sl_edge_block){.ring_y = contour->points[ring.start].y};
      block->count = lane + 1;
      block->ring_starts |= (uint32_t)(edge == ring.start) << lane;
      do sl_set_block_edge(block, lane, contour->points, ring, edge);
      while (stored == contour->edge_count && ++lane < SL_TREE_WIDTH);
    }
  }
  SL_ASSERT(stored == contour->edge_count);
}

// Stores neighbouring rings together, so that the boxes are tight however the holes were listed.
// False if memory runs out.
static bool store_sorted_rings(sl_shape_index *index) {
  const sl_contour *contour = &index->contour;
  uint32_t count = contour->ring_count;
  sl_vec2 *starts = sl_allocate(&index->allocator, count, sizeof *starts);
  uint32_t *order = sl_allocate(&index->allocator, count, sizeof *order);
  for (uint32_t r = 0; starts && r < count; r++)
    starts[r] = contour->points[sl_contour_ring(contour, r).start];
  bool sorted = starts && order && sl_hilbert_order(&index->allocator, starts, count, order);
  if (sorted) store_blocks(contour, order, index->blocks);
  sl_release(&index->allocator, order, count, sizeof *order);
  sl_release(&index->allocator, starts, count, sizeof *starts);
  return sorted;
}

static sl_box stored_block_box(const void *blocks, uint32_t leaf) {
  sl_box box = sl_box_empty();
  for (unsigned lane = 0; lane < SL_TREE_WIDTH; lane++) {
    sl_edge edge = sl_block_edge((const sl_edge_block *)blocks + leaf, lane, 0);
    box = sl_box_union(box, sl_box_of(edge.a, edge.b));
  }
  return box;
}

static void copy_contour(sl_shape_index *index, const index_layout *layout,
                         const sl_contour *source) {
  sl_contour *contour = &index->contour;
  *contour = *source;
  contour->index = index;
  contour->cache = NULL;
  contour->points = memcpy(index_array(index, layout->points), source->points,
                           source->point_count * sizeof(sl_vec2));
  if (source->ring_ends)
    contour->ring_ends = memcpy(index_array(index, layout->ring_ends), source->ring_ends,
                                source->ring_count * sizeof(size_t));
}

// NULL if memory runs out.
static sl_shape_index *create_index(const sl_contour *source, uint32_t raster_side,
                                    const sl_allocator *allocator) {
  index_layout layout = lay_out_index(source, raster_side);
  sl_allocator chosen = sl_allocator_or_default(allocator);
  size_t bytes = (size_t)layout.bytes;
  sl_shape_index *index = bytes == layout.bytes ? sl_allocate(&chosen, bytes, 1) : NULL;
  if (!index) return NULL;
  *index = (sl_shape_index){.shape.index = index,
                            .blocks = index_array(index, layout.blocks),
                            .allocator = chosen,
                            .bytes = bytes};
  copy_contour(index, &layout, source);
  if (source->ring_count < SL_TREE_WIDTH) store_blocks(source, NULL, index->blocks);
  else if (!store_sorted_rings(index)) {
    sl_shape_destroy(&index->shape);
    return NULL;
  }
  index->tree = sl_pack_tree(sl_block_count(source), stored_block_box, index->blocks,
                             index_array(index, layout.nodes));
  SL_ASSERT(index->tree.root.level == source->height);
  if (raster_side)
    index->raster = sl_rasterize(&index->contour, raster_side, index_array(index, layout.cells));
  return index;
}

const sl_contour *sl_contour_indexed(const sl_contour *contour, const sl_allocator *allocator,
                                     sl_shape **copy) {
  sl_shape_index *index = create_index(contour, 0, allocator);
  *copy = index ? &index->shape : NULL;
  return index ? &index->contour : contour;
}

sl_shape *sl_shape_prepare(const sl_shape *shape, const sl_allocator *allocator) {
  sl_contour_storage storage;
  const sl_contour *source = sl_contour_of(shape, &storage);
  sl_shape_index *index = source ? create_index(source, sl_raster_side(source), allocator) : NULL;
  if (!index) return NULL;
  index->shape = *shape;
  index->shape.index = index;
  index->shape.points = index->contour.points;
  index->shape.ring_ends = index->contour.ring_ends;
  index->shape.ring_count = source->ring_ends ? source->ring_count : 0;
  return &index->shape;
}

void sl_shape_destroy(sl_shape *prepared) {
  if (!prepared) return;
  sl_shape_index *index = (sl_shape_index *)prepared;
  sl_allocator allocator = index->allocator;
  sl_release(&allocator, index, index->bytes, 1);
}
