#include "shape/locate.h"

#include "shape/edge_lanes.h"
#include "shape/raster.h"

// Up to these, trying every edge is quicker than walking down the tree.
enum { FEW_INDEXED_EDGES = 32, FEW_PLAIN_EDGES = 64 };

#define SL_KERNEL "shape/locate_kernel.h"
#include "base/each_target.h"

static SL_NOINLINE bool scan_contains(const sl_contour *contour, sl_vec2 point) {
  if (contour->radius > 0) return sl_circle_side(contour->points[0], contour->radius, point) <= 0;
  ray_count count = {.point = point, .level = point.y};
  count_every_edge(contour, &count);
  return count.on_outline | (count.odd & contour->filled);
}

static SL_NOINLINE bool tree_contains(const sl_contour *contour, sl_vec2 point) {
  ray_count count = {.point = point, .level = point.y};
  if (contour->edge_count <= FEW_INDEXED_EDGES) SL_DISPATCH(count_every_block)(contour, &count);
  else SL_DISPATCH(count_in_tree)(contour, &count);
  return count.on_outline | (count.odd & contour->filled);
}

SL_INLINE bool prepared_contains(const sl_contour *contour, sl_vec2 point) {
  if (!sl_box_holds(contour->box, point)) return false;
  sl_raster_cell cell = sl_raster_at(contour->index, point);
  if (cell != SL_RASTER_BOUNDARY) return cell == SL_RASTER_INSIDE;
  if (contour->radius > 0) return sl_point_is_valid(point) && scan_contains(contour, point);
  return tree_contains(contour, point);
}

bool sl_contour_contains(const sl_contour *contour, sl_vec2 point) {
  if (contour->index) return prepared_contains(contour, point);
  if (!sl_box_holds(contour->box, point)) return false;
  if (contour->edge_count <= FEW_PLAIN_EDGES) return scan_contains(contour, point);
  return tree_contains(contour, point);
}

// One question does not repay the measuring of any boxes.
static SL_NOINLINE bool plain_contains(const sl_shape *shape, sl_vec2 point) {
  sl_contour_storage storage;
  const sl_contour *contour = sl_contour_of_plain(shape, &storage);
  return contour && sl_box_holds(contour->box, point) && sl_point_is_valid(point) &&
         scan_contains(contour, point);
}

bool sl_contains_point(const sl_shape *shape, sl_vec2 point) {
  if (shape->index) return prepared_contains(&shape->index->contour, point);
  return plain_contains(shape, point);
}

bool sl_solid_beside(const sl_contour *polygon, sl_vec2 from, sl_vec2 to, int side) {
  SL_ASSERT(polygon->filled && !sl_same(from, to));
  // Whether the perturbed point is below `from`, so that corners level with `from` are above it.
  bool sinks = to.y != from.y ? to.y < from.y : (to.x > from.x) != (side > 0);
  ray_count count = {from, sinks ? nextafter(from.y, -HUGE_VAL) : from.y, to, side, false, false};
  if (polygon->edge_count <= FEW_PLAIN_EDGES) count_every_edge(polygon, &count);
  else SL_DISPATCH(count_in_tree)(polygon, &count);
  return count.odd;
}
