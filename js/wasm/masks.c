// The exports for sightline/mask.h.
#include "masks.h"

sl_mask take_mask(cursor *at, uint8_t *pixels) {
  sl_mask mask = {0};
  mask.pixels = pixels;
  mask.width = take_index(at);
  mask.height = take_index(at);
  mask.origin = take_vec2(at);
  mask.pixel_size = take_vec2(at);
  return mask;
}

sl_light take_clipped_light(cursor *at, sl_box *clip) {
  sl_light light = take_light(at);
  light.wall_depth = take(at);
  if (take(at) == 0) return light;
  clip->min = take_vec2(at);
  clip->max = take_vec2(at);
  light.eye.clip = clip;
  return light;
}

sl_painter *shared_painter(void) {
  static sl_painter *painter;
  if (!painter) painter = sl_painter_create(NULL);
  return painter;
}

EXPORT sl_status paint_region(uint8_t *pixels) {
  if (!shared_painter()) return SL_ERROR_MEMORY;
  cursor at = record;
  sl_mask mask = take_mask(&at, pixels);
  sl_paint paint = take_paint(&at);
  return sl_paint_region(shared_painter(), loaded_region(), &paint, &mask);
}

EXPORT sl_status paint_light(uint8_t *pixels, const sl_scene *scene) {
  if (!shared_painter()) return SL_ERROR_MEMORY;
  cursor at = record;
  sl_mask mask = take_mask(&at, pixels);
  sl_box clip;
  sl_light light = take_clipped_light(&at, &clip);
  return sl_paint_light(shared_painter(), scene, &light, &mask);
}

EXPORT sl_status paint_mesh(uint8_t *pixels, const sl_light_mesh *mesh) {
  if (!shared_painter()) return SL_ERROR_MEMORY;
  cursor at = record;
  sl_mask mask = take_mask(&at, pixels);
  sl_paint paint = take_paint(&at);
  return sl_paint_mesh(shared_painter(), mesh, &paint, &mask);
}

// Pixels of the colour 0xRRGGBB, whose alpha is the mask, or its opposite if `flip` is 255.
EXPORT void mask_to_rgba(const uint8_t *restrict mask, uint32_t *restrict rgba, size_t count,
                         uint32_t color, uint32_t flip) {
  uint32_t rest = __builtin_bswap32(color << 8) | flip << 24;
  for (size_t i = 0; i < count; i++) rgba[i] = (uint32_t)mask[i] << 24 ^ rest;
}
