// Prepared shapes: a copy of the points, the blocks, the boxes and a grid, in one allocation.
#include "base/memory.h"
#include "shape/cover_grid.h"
#include "shape/heap_sort.h"

#include <string.h>

enum { CACHE_LINE = 64 };

typedef struct prepared_shape {
  sl_shape shape; // First, so that the caller's pointer is also ours.
  sl_shape_index index;
  sl_allocator allocator;
  size_t bytes;
} prepared_shape;

// Where each array starts in the allocation.
typedef struct prepared_layout {
  uint64_t points, ring_ends, ring_order, blocks, levels[SL_BRANCH_LEVELS], cells, bytes;
  uint32_t grid_side;
} prepared_layout;

static uint64_t claim_bytes(prepared_layout *layout, uint64_t count, size_t item_size) {
  uint64_t start = layout->bytes;
  layout->bytes += (count * item_size + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
  return start;
}

static prepared_layout lay_out_prepared(const sl_contour *outline) {
  prepared_layout layout = {.grid_side = sl_cover_grid_side(outline)};
  claim_bytes(&layout, 1, sizeof(prepared_shape) + CACHE_LINE);
  for (uint32_t level = outline->height; level > 0; level--)
    layout.levels[level - 1] =
        claim_bytes(&layout, sl_branch_count(outline, level), sizeof(sl_branch_boxes));
  layout.cells = claim_bytes(&layout, sl_cover_grid_bytes(layout.grid_side), 1);
  layout.blocks = claim_bytes(&layout, sl_branch_count(outline, 0), sizeof(sl_edge_block));
  layout.points = claim_bytes(&layout, outline->point_count, sizeof(sl_vec2));
  layout.ring_ends = claim_bytes(&layout, outline->ring_count, sizeof(size_t));
  layout.ring_order = claim_bytes(&layout, outline->ring_count, sizeof(uint64_t));
  return layout;
}

// The place of a point along a Z-order curve over the box.
static uint32_t z_order_within(sl_box box, sl_vec2 point) {
  double extent = sl_max(sl_magnitude(sl_sub(box.max, box.min)), 1e-100);
  uint32_t x = (uint32_t)((point.x - box.min.x) / extent * 0xFFFF);
  uint32_t y = (uint32_t)((point.y - box.min.y) / extent * 0xFFFF);
  uint32_t code = 0;
  for (unsigned bit = 0; bit < 16; bit++)
    code |= (x >> bit & 1) << (2 * bit) | (y >> bit & 1) << (2 * bit + 1);
  return code;
}

static bool ring_key_precedes(void *keys, size_t i, size_t j) {
  return ((uint64_t *)keys)[i] < ((uint64_t *)keys)[j];
}

static void swap_ring_keys(void *context, size_t i, size_t j) {
  uint64_t *keys = context;
  uint64_t held = keys[i];
  keys[i] = keys[j];
  keys[j] = held;
}

// Puts neighbouring rings together, so that the boxes stay tight however the holes were listed.
// Each key's low half is a ring's number.
static void order_rings(const sl_contour *outline, uint64_t *keys) {
  for (uint32_t ring = 0; ring < outline->ring_count; ring++) {
    sl_vec2 first = outline->points[sl_contour_ring(outline, ring).start];
    keys[ring] = (uint64_t)z_order_within(outline->box, first) << 32 | ring;
  }
  sl_heap_sort((sl_sortable){keys, ring_key_precedes, swap_ring_keys}, outline->ring_count);
}

static void store_blocks(const sl_contour *outline, const uint64_t *ring_keys,
                         sl_edge_block *blocks) {
  uint32_t stored = 0;
  for (uint32_t r = 0; r < outline->ring_count; r++) {
    sl_ring_range ring = sl_contour_ring(outline, (uint32_t)ring_keys[r]);
    for (uint32_t edge = ring.start; edge < ring.end && edge < outline->edge_count; edge++) {
      sl_edge_block *block = &blocks[stored / SL_FAN];
      unsigned lane = stored++ % SL_FAN;
      if (lane == 0) *block = (sl_edge_block){.ring_y = outline->points[ring.start].y};
      block->count = lane + 1;
      block->ring_starts |= (uint32_t)(edge == ring.start) << lane;
      do sl_set_block_edge(block, lane, outline->points, ring, edge);
      while (stored == outline->edge_count && ++lane < SL_FAN);
    }
  }
}

// The box around a branch whose parts are stored.
static sl_box bound_stored_branch(const sl_shape_index *index, sl_branch branch) {
  sl_box box = sl_box_empty();
  if (branch.index >= sl_branch_count(&index->outline, branch.level)) return box;
  if (branch.level > 0) return sl_branch_bounds(sl_contour_boxes(&index->outline, branch));
  for (unsigned lane = 0; lane < SL_FAN; lane++) {
    sl_piece piece = sl_block_piece(&index->blocks[branch.index], lane, 0);
    box = sl_box_union(box, sl_box_of(piece.a, piece.b));
  }
  return box;
}

static void store_level(sl_shape_index *index, uint32_t level) {
  for (sl_branch branch = {level, 0}; branch.index < sl_branch_count(&index->outline, level);
       branch.index++)
    for (unsigned lane = 0; lane < SL_FAN; lane++)
      sl_set_branch_box(&index->levels[level - 1][branch.index], lane,
                        bound_stored_branch(index, sl_branch_part(branch, lane)));
}

// Each array starts on a cache line.
static void *prepared_part(prepared_shape *prepared, uint64_t offset) {
  return (char *)prepared + (offset - (uintptr_t)prepared % CACHE_LINE);
}

static void copy_into_prepared(prepared_shape *prepared, const prepared_layout *layout,
                               const sl_shape *shape, const sl_contour *source) {
  sl_contour *outline = &prepared->index.outline;
  *outline = *source;
  outline->index = &prepared->index;
  outline->cache = NULL;
  outline->points = memcpy(prepared_part(prepared, layout->points), source->points,
                           source->point_count * sizeof(sl_vec2));
  if (source->ring_ends)
    outline->ring_ends = memcpy(prepared_part(prepared, layout->ring_ends), source->ring_ends,
                                source->ring_count * sizeof(size_t));
  prepared->shape = *shape;
  prepared->shape.points = outline->points;
  prepared->shape.index = outline->index;
  prepared->shape.ring_ends = outline->ring_ends;
  prepared->shape.ring_count = outline->ring_ends ? outline->ring_count : 0;
}

static void index_prepared(prepared_shape *prepared, const prepared_layout *layout) {
  sl_shape_index *index = &prepared->index;
  uint64_t *ring_keys = prepared_part(prepared, layout->ring_order);
  order_rings(&index->outline, ring_keys);
  index->blocks = prepared_part(prepared, layout->blocks);
  store_blocks(&index->outline, ring_keys, index->blocks);
  for (uint32_t level = 1; level <= index->outline.height; level++) {
    index->levels[level - 1] = prepared_part(prepared, layout->levels[level - 1]);
    store_level(index, level);
  }
  if (layout->grid_side)
    sl_cover_grid_fill(index, layout->grid_side, prepared_part(prepared, layout->cells));
}

sl_shape *sl_shape_prepare(const sl_shape *shape, const sl_allocator *allocator) {
  sl_contour_room room;
  const sl_contour *source = sl_contour_of(shape, &room);
  if (!source) return NULL;
  prepared_layout layout = lay_out_prepared(source);
  sl_allocator chosen = sl_allocator_or_default(allocator);
  size_t bytes = (size_t)layout.bytes;
  prepared_shape *prepared = bytes == layout.bytes ? sl_allocate(&chosen, bytes, 1) : NULL;
  if (!prepared) return NULL;
  *prepared = (prepared_shape){.allocator = chosen, .bytes = bytes};
  copy_into_prepared(prepared, &layout, shape, source);
  index_prepared(prepared, &layout);
  return &prepared->shape;
}

void sl_shape_destroy(sl_shape *prepared) {
  if (!prepared) return;
  prepared_shape *whole = (prepared_shape *)prepared;
  sl_allocator allocator = whole->allocator;
  sl_release(&allocator, whole, whole->bytes, 1);
}
