// Reads a call's many options from the record, in the order that the `put` functions in js/src
// write them.
#ifndef SL_JS_TAKE_H
#define SL_JS_TAKE_H

#include "glue.h"

typedef const double *cursor;

static inline double take(cursor *at) { return *(*at)++; }

// A bad count becomes one past every limit.
static inline uint32_t take_index(cursor *at) {
  double number = take(at);
  return is_index(number) ? (uint32_t)number : UINT32_MAX;
}

static inline sl_vec2 take_vec2(cursor *at) {
  *at += 2;
  return XY((*at)[-2], (*at)[-1]);
}

static inline sl_filter take_filter(cursor *at) {
  uint32_t layers = take_index(at);
  return filter_from(layers, take(at));
}

static inline sl_paint take_paint(cursor *at) {
  sl_paint paint = sl_paint_default();
  paint.intensity = take(at);
  paint.falloff = (sl_falloff)take_index(at);
  paint.reach = take(at);
  paint.blend = (sl_blend)take_index(at);
  return paint;
}

static inline sl_light take_light(cursor *at) {
  sl_light light = {.eye = sl_eye_at(take_vec2(at))};
  light.eye.range = take(at);
  light.eye.angle = take(at);
  light.eye.fov = take(at);
  light.filter = take_filter(at);
  light.radius = take(at);
  light.samples = take_index(at);
  light.paint = take_paint(at);
  return light;
}

#endif
