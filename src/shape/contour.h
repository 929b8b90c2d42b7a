// A contour is the outline of a valid shape, seen as a hierarchy of boxes over its edges.
//
// Eight edges in a row make a block, which is a branch of level 0, and eight branches in a row make
// one of the next level. A prepared shape stores its blocks and boxes. A plain one works them out
// as they are asked for, and keeps the latest boxes in a cache on the caller's stack. So the same
// walks serve both.
#ifndef SL_SHAPE_CONTOUR_H
#define SL_SHAPE_CONTOUR_H

#include "shape/piece.h"

enum {
  SL_FAN_BITS = 3,
  SL_FAN = 1 << SL_FAN_BITS,
  SL_BRANCH_LEVELS = 8 // Above the blocks. Enough for SL_MAX_POINTS.
};

typedef struct sl_branch {
  uint32_t level, index;
} sl_branch;

// Lanes past `count` repeat the last edge.
typedef struct sl_edge_block {
  double ax[SL_FAN], ay[SL_FAN], bx[SL_FAN], by[SL_FAN];
  uint32_t edges[SL_FAN];
  double ring_y; // Of the first point in the first edge's ring.
  uint32_t count;
  uint32_t ring_starts; // A bit for each edge that is its ring's first.
  uint32_t padding[4];  // To whole cache lines.
} sl_edge_block;

// The boxes of a branch's parts. Spare lanes hold empty ones.
typedef struct sl_branch_boxes {
  double min_x[SL_FAN], min_y[SL_FAN], max_x[SL_FAN], max_y[SL_FAN];
} sl_branch_boxes;

typedef struct sl_branch_cache {
  uint32_t held[SL_BRANCH_LEVELS][SL_FAN]; // The index of the branch in each slot.
  sl_branch_boxes slots[SL_BRANCH_LEVELS][SL_FAN];
} sl_branch_cache;

typedef struct sl_contour {
  sl_box box;
  const sl_vec2 *points;
  const size_t *ring_ends; // NULL for one ring.
  uint32_t ring_count, point_count, edge_count;
  uint32_t height; // The level of the one branch that holds every edge.
  double radius;   // Above 0 only for a circle, whose one edge is its centre.
  bool closed;
  bool filled; // Whether it is a polygon.
  const struct sl_shape_index *index;
  sl_branch_cache *cache; // Needed if there is no index and more than one block.
} sl_contour;

// Two bits a cell over the outline's box, which settle most points at once. See cover_grid.h.
typedef struct sl_cover_grid {
  sl_vec2 scale; // Cells to a unit of length.
  uint32_t side; // Cells in a row or column; 0 if there is no grid.
  uint8_t *cells;
} sl_cover_grid;

typedef struct sl_shape_index {
  sl_contour outline;
  sl_cover_grid grid;
  sl_edge_block *blocks;
  sl_branch_boxes *levels[SL_BRANCH_LEVELS]; // From level 1.
} sl_shape_index;

// Stack space for the outline of a plain shape.
typedef struct sl_contour_room {
  sl_contour outline;
  sl_branch_cache cache;
} sl_contour_room;

// SL_OK if the counts, rings and kind fit together. Coordinates are not looked at.
sl_status sl_shape_check_layout(const sl_shape *shape);

// The outline of a plain shape that is known to be valid and to have these bounds.
const sl_contour *sl_contour_within(const sl_shape *shape, sl_box bounds, sl_contour_room *room);
// The outline of a plain shape; NULL if it is invalid.
const sl_contour *sl_contour_of_plain(const sl_shape *shape, sl_contour_room *room);

// The outline of any shape; NULL if it is invalid. It lasts as long as the shape and the room.
SL_INLINE const sl_contour *sl_contour_of(const sl_shape *shape, sl_contour_room *room) {
  return shape->index ? &shape->index->outline : sl_contour_of_plain(shape, room);
}

// The outline of one point, which must outlive it.
SL_INLINE sl_contour sl_contour_of_point(const sl_vec2 *point) {
  return (sl_contour){
      .box = {*point, *point}, .points = point, .ring_count = 1, .point_count = 1, .edge_count = 1};
}

// The points from `start` up to `end`.
typedef struct sl_ring_range {
  uint32_t start, end;
} sl_ring_range;

SL_INLINE sl_ring_range sl_contour_ring(const sl_contour *outline, uint32_t ring) {
  if (!outline->ring_ends) return (sl_ring_range){0, outline->point_count};
  return (sl_ring_range){ring ? (uint32_t)outline->ring_ends[ring - 1] : 0,
                         (uint32_t)outline->ring_ends[ring]};
}

// The ring that an edge belongs to.
SL_INLINE sl_ring_range sl_ring_around(const sl_contour *outline, uint32_t edge) {
  uint32_t low = 0;
  for (uint32_t high = outline->ring_count - 1; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (outline->ring_ends[middle] <= edge) low = middle + 1;
    else high = middle;
  }
  return sl_contour_ring(outline, low);
}

// The point that an edge ends at. The one edge of a lone point ends where it starts.
SL_INLINE uint32_t sl_ring_next(sl_ring_range ring, uint32_t edge) {
  return edge + 1 < ring.end ? edge + 1 : ring.start;
}

SL_INLINE sl_piece sl_contour_piece(const sl_contour *outline, uint32_t edge) {
  sl_ring_range ring = sl_ring_around(outline, edge);
  return (sl_piece){outline->points[edge], outline->points[sl_ring_next(ring, edge)],
                    outline->radius, edge, edge == ring.start};
}

SL_INLINE sl_branch sl_contour_top(const sl_contour *outline) {
  return (sl_branch){outline->height, 0};
}

SL_INLINE sl_branch sl_branch_part(sl_branch branch, unsigned lane) {
  return (sl_branch){branch.level - 1, branch.index * SL_FAN + lane};
}

// How many branches there are at a level.
SL_INLINE uint32_t sl_branch_count(const sl_contour *outline, uint32_t level) {
  return ((outline->edge_count - 1) >> (SL_FAN_BITS * (level + 1))) + 1;
}

SL_INLINE sl_box sl_branch_box(const sl_branch_boxes *boxes, unsigned lane) {
  return (sl_box){{boxes->min_x[lane], boxes->min_y[lane]},
                  {boxes->max_x[lane], boxes->max_y[lane]}};
}

SL_INLINE void sl_set_branch_box(sl_branch_boxes *boxes, unsigned lane, sl_box box) {
  boxes->min_x[lane] = box.min.x;
  boxes->min_y[lane] = box.min.y;
  boxes->max_x[lane] = box.max.x;
  boxes->max_y[lane] = box.max.y;
}

// The box around all the parts.
SL_INLINE sl_box sl_branch_bounds(const sl_branch_boxes *boxes) {
  sl_box box = sl_branch_box(boxes, 0);
  for (unsigned lane = 1; lane < SL_FAN; lane++)
    box = sl_box_union(box, sl_branch_box(boxes, lane));
  return box;
}

SL_INLINE sl_piece sl_block_piece(const sl_edge_block *block, unsigned lane, double radius) {
  return (sl_piece){{block->ax[lane], block->ay[lane]},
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

const sl_branch_boxes *sl_measure_branch(const sl_contour *outline, sl_branch branch);
const sl_edge_block *sl_gather_block(const sl_contour *outline, uint32_t index,
                                     sl_edge_block *block);

// The boxes of the parts of a branch above level 0. They last until the outline is next asked.
SL_INLINE const sl_branch_boxes *sl_contour_boxes(const sl_contour *outline, sl_branch branch) {
  if (outline->index) return &outline->index->levels[branch.level - 1][branch.index];
  return sl_measure_branch(outline, branch);
}

SL_INLINE const sl_edge_block *sl_contour_block(const sl_contour *outline, uint32_t index,
                                                sl_edge_block *scratch) {
  if (outline->index) return &outline->index->blocks[index];
  return sl_gather_block(outline, index, scratch);
}

// Starts loading a prepared shape's block or boxes.
SL_INLINE void sl_prefetch_branch(const sl_contour *outline, sl_branch branch) {
  const sl_shape_index *index = outline->index;
  const char *start = branch.level ? (const char *)&index->levels[branch.level - 1][branch.index]
                                   : (const char *)&index->blocks[branch.index];
  for (size_t offset = 0; offset < sizeof(sl_branch_boxes); offset += 64)
    SL_PREFETCH(start + offset);
}

#endif
