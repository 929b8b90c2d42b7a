// Making shapes.
#include "base/vec.h"
#include "sightline/shape.h"

sl_shape sl_point(sl_vec2 at) { return (sl_shape){.kind = SL_POINT, .count = 1, .held = {at}}; }

sl_shape sl_segment(sl_vec2 a, sl_vec2 b) {
  return (sl_shape){.kind = SL_CHAIN, .count = 2, .held = {a, b}};
}

sl_shape sl_triangle(sl_vec2 a, sl_vec2 b, sl_vec2 c) {
  return (sl_shape){.kind = SL_POLYGON, .count = 3, .held = {a, b, c}};
}

sl_shape sl_circle(sl_vec2 center, double radius) {
  return (sl_shape){.kind = SL_CIRCLE, .count = 1, .radius = radius, .held = {center}};
}

sl_shape sl_rectangle(sl_box box) {
  return (sl_shape){.kind = SL_POLYGON,
                    .count = 4,
                    .held = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

sl_shape sl_turned_rectangle(sl_vec2 center, sl_vec2 size, double angle) {
  sl_shape upright = sl_rectangle((sl_box){sl_scale(size, -0.5), sl_scale(size, 0.5)});
  return sl_shape_posed(&upright, center, angle, NULL);
}

sl_shape sl_chain(const sl_vec2 *points, size_t count) {
  return (sl_shape){.kind = SL_CHAIN, .count = points ? count : 0, .points = points};
}

sl_shape sl_loop(const sl_vec2 *points, size_t count) {
  return (sl_shape){.kind = SL_LOOP, .count = points ? count : 0, .points = points};
}

sl_shape sl_polygon(const sl_vec2 *points, size_t count) {
  return (sl_shape){.kind = SL_POLYGON, .count = points ? count : 0, .points = points};
}

sl_shape sl_polygon_rings(const sl_vec2 *points, const size_t *ring_ends, size_t ring_count) {
  sl_shape shape = sl_polygon(points, ring_count ? ring_ends[ring_count - 1] : 0);
  shape.ring_ends = ring_ends;
  shape.ring_count = ring_count;
  return shape;
}

sl_shape sl_shape_posed(const sl_shape *shape, sl_vec2 position, double angle, sl_vec2 *storage) {
  sl_shape posed = *shape;
  posed.index = NULL;
  if (shape->points && shape->count > 4 && !storage) return sl_polygon(NULL, 0);
  posed.points = shape->points ? storage : NULL;
  const sl_vec2 *from = sl_shape_points(shape);
  sl_vec2 *to = posed.points ? storage : posed.held;
  sl_vec2 turn = sl_direction(angle);
  for (size_t i = 0; i < shape->count; i++) to[i] = sl_place(from[i], position, turn);
  return posed;
}
