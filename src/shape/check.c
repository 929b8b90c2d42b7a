// Whether a shape is valid, and the box around it.
#include "shape/contour.h"

static sl_status check_rings(const sl_shape *shape) {
  if (shape->kind != SL_POLYGON) return SL_ERROR_ARGUMENT;
  size_t start = 0;
  for (size_t r = 0; r < shape->ring_count; start = shape->ring_ends[r++]) {
    if (shape->ring_ends[r] == start) return SL_ERROR_EMPTY;
    if (shape->ring_ends[r] < start) return SL_ERROR_ARGUMENT;
  }
  return start == shape->count ? SL_OK : SL_ERROR_ARGUMENT;
}

sl_status sl_shape_check_layout(const sl_shape *shape) {
  if (shape->count == 0) return SL_ERROR_EMPTY;
  if (shape->count > SL_MAX_POINTS) return SL_ERROR_LIMIT;
  bool single = shape->kind == SL_POINT || shape->kind == SL_CIRCLE;
  if ((unsigned)shape->kind > SL_CIRCLE || (single && shape->count > 1)) return SL_ERROR_ARGUMENT;
  if (!shape->points && shape->count > 4) return SL_ERROR_ARGUMENT;
  return shape->ring_ends ? check_rings(shape) : SL_OK;
}

sl_status sl_shape_check(const sl_shape *shape) {
  if (shape->index) return SL_OK;
  sl_status status = sl_shape_check_layout(shape);
  const sl_vec2 *points = sl_shape_points(shape);
  for (size_t i = 0; status == SL_OK && i < shape->count; i++) status = sl_point_check(points[i]);
  if (status != SL_OK || shape->kind != SL_CIRCLE) return status;
  status = sl_point_check((sl_vec2){shape->radius, 0});
  return status == SL_OK && shape->radius < 0 ? SL_ERROR_NEGATIVE : status;
}

sl_box sl_shape_bounds(const sl_shape *shape) {
  sl_contour_storage storage;
  const sl_contour *contour = sl_contour_of(shape, &storage);
  return contour ? contour->box : (sl_box){{0, 0}, {0, 0}};
}
