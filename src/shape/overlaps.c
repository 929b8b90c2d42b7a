#include "shape/overlaps.h"

#include "base/pair.h"
#include "shape/edge_lanes.h"
#include "shape/locate.h"
#include "shape/near.h"
#include "shape/prepare.h"
#include "shape/raster.h"

#define SL_KERNEL "shape/small_kernel.h"
#include "base/each_target.h"

typedef struct ring_search {
  const sl_contour *polygon;
  sl_vec2 shift, start;
} ring_search;

static bool starts_ring_inside(void *context, const sl_edge *edge) {
  ring_search *search = context;
  search->start = sl_add(edge->a, search->shift);
  return edge->starts_ring && sl_contour_contains(search->polygon, search->start);
}

bool sl_ring_inside(const sl_contour *rings, sl_vec2 shift, const sl_contour *polygon,
                    sl_vec2 *start) {
  if (!polygon->filled) return false;
  sl_box reachable = {sl_sub(polygon->box.min, shift), sl_sub(polygon->box.max, shift)};
  if (!rings->ring_ends) {
    if (!sl_box_covers(reachable, rings->box)) return false;
    *start = sl_add(rings->points[0], shift);
    return sl_contour_contains(polygon, *start);
  }
  ring_search search = {polygon, shift, {0, 0}};
  bool found = sl_any_edge_near(rings, reachable, starts_ring_inside, &search);
  *start = search.start;
  return found;
}

SL_INLINE bool inside_both(const sl_shape_index *a, const sl_shape_index *b, sl_vec2 point) {
  sl_raster_cell in_a = sl_raster_at(a, point);
  sl_raster_cell in_b = sl_raster_at(b, point);
  return (in_a == SL_RASTER_INSIDE) & (in_b == SL_RASTER_INSIDE);
}

// Whether both rasters show one of a few points, in the box that the shapes share, to be solid.
static bool rasters_overlap(const sl_shape_index *a, const sl_shape_index *b) {
  if (!a->raster.side || !b->raster.side) return false;
  sl_box both = sl_box_shared(a->contour.box, b->contour.box);
  sl_vec2 middle = sl_scale(sl_add(both.min, both.max), 0.5);
  if (inside_both(a, b, middle)) return true;
  if (a->contour.height + b->contour.height < 4) return false; // The walk is as quick.
  sl_vec2 low = sl_scale(sl_add(both.min, middle), 0.5);
  sl_vec2 high = sl_scale(sl_add(both.max, middle), 0.5);
  unsigned found = 0;
  for (unsigned i = 0; i < 4; i++)
    found |= inside_both(a, b, (sl_vec2){i % 2 ? high.x : low.x, i / 2 ? high.y : low.y});
  return found;
}

SL_INLINE void prefetch_root(const sl_shape_index *index) {
  const void *root = index->blocks;
  if (index->contour.height) root = sl_packed_boxes(&index->tree, index->tree.root);
  for (size_t offset = 0; offset < sizeof(sl_node_boxes); offset += 64)
    SL_PREFETCH((const char *)root + offset);
}

bool sl_contours_overlap(const sl_contour *a, const sl_contour *b) {
  if (!sl_boxes_meet(a->box, b->box)) return false;
  if (a->point_count == 1 && a->radius == 0) return sl_contour_contains(b, a->points[0]);
  if (b->point_count == 1 && b->radius == 0) return sl_contour_contains(a, b->points[0]);
  if (a->index && b->index) {
    prefetch_root(a->index);
    prefetch_root(b->index);
    if (rasters_overlap(a->index, b->index)) return true;
  }
  sl_vec2 still = {0, 0};
  sl_vec2 start;
  return sl_any_pair_near(a, b, NULL, NULL) || sl_ring_inside(a, still, b, &start) ||
         sl_ring_inside(b, still, a, &start);
}

SL_NOINLINE bool sl_overlaps_exactly(const sl_shape *a, const sl_shape *b) {
  sl_contour_pair pair;
  if (!sl_contour_pair_of(a, b, &pair) || !sl_boxes_meet(pair.a->box, pair.b->box)) return false;
  sl_index_pair(&pair, 0);
  bool overlap = sl_contours_overlap(pair.a, pair.b);
  sl_release_pair(&pair);
  return overlap;
}

// Whether it is a segment, a circle, or a polygon of three or four corners.
SL_INLINE bool is_small(const sl_shape *shape) {
  if (shape->ring_ends) return false;
  if (shape->kind == SL_POLYGON) return shape->count - 3 <= QUAD_CORNERS - 3;
  if (shape->kind == SL_CHAIN) return shape->count == 2;
  return shape->kind == SL_CIRCLE && shape->count == 1 && shape->radius >= 0;
}

bool sl_overlaps(const sl_shape *a, const sl_shape *b) {
  if (!is_small(a) || !is_small(b))
    return a->index && b->index ? sl_contours_overlap(&a->index->contour, &b->index->contour)
                                : sl_overlaps_exactly(a, b);
  const sl_shape *more = a->count >= b->count ? a : b;
  const sl_shape *fewer = a->count >= b->count ? b : a;
  if (more->count == 1) return discs_overlap(a, b);
  if (fewer->count == 1) return SL_DISPATCH(quad_overlaps_disc)(more, fewer);
  return more->count == 2 ? SL_DISPATCH(segments_overlap)(a, b)
                          : SL_DISPATCH(quads_overlap)(more, fewer);
}
