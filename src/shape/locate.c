#include "shape/locate.h"

#include "shape/cover_grid.h"
#include "shape/edge_lanes.h"

// Up to these, trying every edge beats walking down the boxes.
enum { FEW_INDEXED_EDGES = 32, FEW_PLAIN_EDGES = 64 };

typedef struct ray_count {
  sl_vec2 point;
  double level; // A corner is above the ray if its y is greater than this.
  // Unless `side` is 0, the point is moved a vanishing way towards `toward`, and far less than that
  // to one side, so that it is on no edge (Edelsbrunner and Muecke, Simulation of Simplicity,
  // 1990).
  sl_vec2 toward;
  int side;
  bool odd, on_outline;
} ray_count;

static SL_NOINLINE void count_level_edge(sl_vec2 a, sl_vec2 b, ray_count *count) {
  sl_vec2 p = count->point;
  int turn = sl_orient(a, b, p);
  if (turn == 0 && count->side == 0) {
    count->on_outline |= sl_box_holds(sl_box_of(a, b), p);
    return;
  }
  if (turn == 0) turn = sl_cross_sign(a, b, p, count->toward);
  if (turn == 0) turn = count->side * sl_dot_sign(a, b, p, count->toward);
  bool rises = b.y > count->level;
  count->odd ^= ((a.y > count->level) != rises) & ((turn > 0) == rises);
}

SL_INLINE void count_edge(sl_vec2 a, sl_vec2 b, ray_count *count) {
  if ((a.y - count->point.y) * (b.y - count->point.y) <= 0) count_level_edge(a, b, count);
}

static SL_NOINLINE void count_block_exactly(const sl_edge_block *block, ray_count *count) {
  for (unsigned lane = 0; lane < block->count; lane++) {
    sl_piece piece = sl_block_piece(block, lane, 0);
    count_edge(piece.a, piece.b, count);
  }
}

static void count_every_edge(const sl_contour *outline, ray_count *count) {
  const sl_vec2 *points = outline->points;
  for (uint32_t r = 0; r < outline->ring_count; r++) {
    sl_ring_range ring = sl_contour_ring(outline, r);
    count_edge(points[outline->closed ? ring.end - 1 : 0], points[ring.start], count);
    for (uint32_t i = ring.start + 1; i < ring.end; i++)
      count_edge(points[i - 1], points[i], count);
  }
}

// Whether the edges before a block cross a level an odd number of times. Whole rings never do, so
// only the two ends of the unfinished ring matter.
SL_INLINE bool odd_before_block(const sl_contour *outline, uint32_t block, double level) {
  uint32_t edge = block * SL_FAN;
  if (edge >= outline->edge_count) return false;
  if (outline->index) {
    const sl_edge_block *stored = &outline->index->blocks[block];
    return (stored->ay[0] > level) != (stored->ring_y > level);
  }
  const sl_vec2 *points = outline->points;
  return (points[edge].y > level) != (points[sl_ring_around(outline, edge).start].y > level);
}

// So a branch that is wholly ahead of the point is counted without a look at its edges.
SL_INLINE bool branch_is_odd(const sl_contour *outline, sl_branch branch, double level) {
  unsigned shift = SL_FAN_BITS * branch.level;
  return odd_before_block(outline, branch.index << shift, level) !=
         odd_before_block(outline, (branch.index + 1) << shift, level);
}

#define SL_KERNEL "shape/locate_kernel.h"
#include "base/each_target.h"

static SL_NOINLINE bool scan_contains(const sl_contour *outline, sl_vec2 point) {
  if (outline->radius > 0) return sl_circle_side(outline->points[0], outline->radius, point) <= 0;
  ray_count count = {.point = point, .level = point.y};
  count_every_edge(outline, &count);
  return count.on_outline | (count.odd & outline->filled);
}

SL_INLINE bool prepared_contains(const sl_contour *outline, sl_vec2 point) {
  if (!sl_box_holds(outline->box, point)) return false;
  sl_cover cover = sl_cover_at(outline->index, point);
  if (cover != SL_COVER_MIXED) return cover == SL_COVER_FULL;
  if (outline->radius > 0) return sl_point_is_valid(point) && scan_contains(outline, point);
  return SL_DISPATCH(indexed_contains)(outline, point);
}

bool sl_contour_contains(const sl_contour *outline, sl_vec2 point) {
  if (outline->index) return prepared_contains(outline, point);
  if (!sl_box_holds(outline->box, point)) return false;
  if (outline->edge_count <= FEW_PLAIN_EDGES) return scan_contains(outline, point);
  return SL_DISPATCH(indexed_contains)(outline, point);
}

// One question does not repay the measuring of any boxes.
static SL_NOINLINE bool plain_contains(const sl_shape *shape, sl_vec2 point) {
  sl_contour_room room;
  const sl_contour *outline = sl_contour_of_plain(shape, &room);
  return outline && sl_box_holds(outline->box, point) && sl_point_is_valid(point) &&
         scan_contains(outline, point);
}

bool sl_contains_point(const sl_shape *shape, sl_vec2 point) {
  if (shape->index) return prepared_contains(&shape->index->outline, point);
  return plain_contains(shape, point);
}

bool sl_solid_beside(const sl_contour *polygon, sl_vec2 from, sl_vec2 to, int side) {
  bool sinks = to.y != from.y ? to.y < from.y : (to.x > from.x) != (side > 0);
  ray_count count = {from, sinks ? nextafter(from.y, -HUGE_VAL) : from.y, to, side, false, false};
  if (polygon->edge_count <= FEW_PLAIN_EDGES) count_every_edge(polygon, &count);
  else SL_DISPATCH(count_branches)(polygon, &count);
  return count.odd;
}
