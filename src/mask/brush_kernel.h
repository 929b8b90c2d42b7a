// Turns a run of coverage into light, and blends it into the mask.

// `x` counts pixels from the mask's left, and `across` is the squared distance from the eye's row.
SL_INLINE sl_u32v SL_TARGET(fade_pixels)(const mask_brush *brush, sl_falloff falloff,
                                         sl_u32v covered, sl_f32v x, float across) {
  sl_f32v along = x * brush->step + brush->start;
  sl_f32v t = sl_f32_min(along * along + across, sl_f32_all(1));
  sl_f32v light = 1 - (falloff == SL_FALLOFF_SMOOTH ? t : sl_f32_sqrt(t));
  if (falloff != SL_FALLOFF_LINEAR) light *= light;
  light = sl_f32_min(light * brush->intensity, sl_f32_all(1));
  return sl_f32_to_u32(sl_u32_to_f32(covered & 0xff) * light + 0.5F);
}

// Each lane takes four pixels in a row, so that bytes need no packing.
SL_INLINE void SL_TARGET(fade_run)(const mask_brush *shared, sl_falloff falloff, uint32_t x,
                                   uint32_t y, uint8_t *bytes, uint32_t count) {
  const mask_brush brush = *shared;
  double down = sl_clamp(brush.row_start + y * brush.row_step, -1, 1);
  float across = (float)(down * down);
  for (uint32_t i = 0; i < count; i += 4 * SL_F32_LANES) {
    sl_f32v at = sl_u32_to_f32(sl_u32_ramp() * 4 + (x + i));
    sl_u32v four = sl_u32_load(bytes + i);
    sl_u32_store(bytes + i,
                 SL_TARGET(fade_pixels)(&brush, falloff, four, at, across) |
                     SL_TARGET(fade_pixels)(&brush, falloff, four >> 8, at + 1, across) << 8 |
                     SL_TARGET(fade_pixels)(&brush, falloff, four >> 16, at + 2, across) << 16 |
                     SL_TARGET(fade_pixels)(&brush, falloff, four >> 24, at + 3, across) << 24);
  }
}

static void SL_TARGET(brush_run)(const void *context, uint32_t x, uint32_t y,
                                 uint8_t *restrict bytes, uint32_t count) {
  const mask_brush *brush = context;
  if (brush->falloff == SL_FALLOFF_SMOOTH)
    SL_TARGET(fade_run)(brush, SL_FALLOFF_SMOOTH, x, y, bytes, count);
  else if (brush->falloff != SL_FALLOFF_NONE)
    SL_TARGET(fade_run)(brush, brush->falloff, x, y, bytes, count);

  // Compilers turn these loops into vector code.
  uint8_t *restrict to = brush->pixels + (ptrdiff_t)y * brush->stride + x;
  if (brush->blend == SL_BLEND_MAX) {
    for (size_t i = 0; i < count; i++) to[i] = bytes[i] > to[i] ? bytes[i] : to[i];
    return;
  }
  for (size_t i = 0; i < count; i++) {
    uint8_t room = (uint8_t)~to[i];
    to[i] = (uint8_t)(to[i] + (bytes[i] < room ? bytes[i] : room));
  }
}
