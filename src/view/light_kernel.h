// Lamplight along a row of a plane. Places are in a lamp's pixels, from the lamp.

// The mask's value, up to 255, blended from the four nearest pixels.
SL_INLINE sl_f32v SL_TARGET(sample_lamp)(const uint8_t *mask, uint32_t pixels, sl_f32v x,
                                         sl_f32v y) {
  float side = (float)pixels;
  x = sl_f32_min(sl_f32_max(x + (side - 1) / 2, sl_f32_all(0)), sl_f32_all(side - SL_LAMP_BORDER));
  y = sl_f32_min(sl_f32_max(y + (side - 1) / 2, sl_f32_all(0)), sl_f32_all(side - SL_LAMP_BORDER));
  sl_f32v column = sl_u32_to_f32(sl_f32_to_u32(x));
  sl_f32v row = sl_u32_to_f32(sl_f32_to_u32(y));
  sl_u32v index = sl_f32_to_u32(row * side + column);
  sl_u32v upper = sl_u32_gather(mask, index, 1);
  sl_u32v lower = sl_u32_gather(mask + pixels, index, 1);
  sl_f32v left = sl_u32_to_f32(upper & 255);
  sl_f32v right = sl_u32_to_f32(upper >> 8 & 255);
  left += (sl_u32_to_f32(lower & 255) - left) * (y - row);
  right += (sl_u32_to_f32(lower >> 8 & 255) - right) * (y - row);
  return left + (right - left) * (x - column);
}

// Adds the lamp to the sums of each colour, if it reaches any of the samples.
SL_INLINE void SL_TARGET(add_lamp)(const sl_view *view, const sl_plane *plane, const plane_row *row,
                                   const sl_lamp *lamp, row_light *light,
                                   float sums[3][LIGHT_SAMPLES]) {
  sl_vec2 start = sl_add(sl_sub(view->camera.position, lamp->position), row->start);
  double ahead = sl_dot(start, view->camera.forward);
  double reach = lamp->range + 3 / lamp->scale;
  if (fabs(ahead) >= reach) return;
  double half_chord = sqrt(reach * reach - ahead * ahead);
  double beside = sl_dot(start, view->camera.right);
  double strips = 1 / (SL_STRIP * sl_dot(row->step, view->camera.right));
  double first = sl_max((-half_chord - beside) * strips - light->first, 0);
  double last = sl_min((half_chord - beside) * strips, light->last) - light->first;
  if (!(first <= last)) return;
  if (light->even) memset(sums, 0, sizeof(float[3][LIGHT_SAMPLES]));
  light->even = false;

  start = sl_scale(start, lamp->scale);
  sl_vec2 step = sl_scale(row->step, lamp->scale * SL_STRIP);
  if (sl_magnitude(step) > 1e9) return;
  const uint8_t *mask = lamp->mask.items + (plane == &view->floor ? lamp->floor_mask : 0);
  uint32_t side = lamp->side;
  sl_rgbf color = lamp->color;
  for (uint32_t i = (uint32_t)first / SL_F32_LANES * SL_F32_LANES; i <= last; i += SL_F32_LANES) {
    sl_f32v strip = sl_u32_to_f32(sl_u32_ramp() + (light->first + i));
    sl_f32v x = strip * (float)step.x + (float)start.x;
    sl_f32v y = strip * (float)step.y + (float)start.y;
    sl_f32v value = SL_TARGET(sample_lamp)(mask, side, x, y);
    sl_f32_store(sums[0] + i, sl_f32_load(sums[0] + i) + value * color.r);
    sl_f32_store(sums[1] + i, sl_f32_load(sums[1] + i) + value * color.g);
    sl_f32_store(sums[2] + i, sl_f32_load(sums[2] + i) + value * color.b);
  }
}

SL_INLINE sl_u32v SL_TARGET(gain_of_light)(const float *sums, float ambient, float tint) {
  sl_f32v light = sl_f32_min(sl_f32_load(sums), sl_f32_all(255)) * ((1 - ambient) / 255) + ambient;
  return sl_f32_to_u32(light * tint + SL_BYTE_NUDGE);
}

// Samples the light for as many of the strips from `first` to `end` as `light` holds.
static void SL_TARGET(light_row)(const sl_view *view, const sl_plane *plane, const plane_row *row,
                                 uint32_t first, uint32_t end, row_light *light) {
  light->first = first;
  light->last = end - first < LIGHT_SAMPLES ? end : first + LIGHT_SAMPLES - 1;
  light->even = true;
  float sums[3][LIGHT_SAMPLES];
  for (size_t i = 0; i < view->lamps_in_view.count; i++) SL_TARGET(add_lamp)
  (view, plane, row, &view->lamps.items[view->lamps_in_view.items[i]], light, sums);
  if (light->even) return;
  sl_rgbf ambient = view->camera.ambient;
  for (uint32_t i = 0; i <= light->last - first; i += SL_F32_LANES) {
    sl_u32v red = SL_TARGET(gain_of_light)(sums[0] + i, ambient.r, row->tint.r);
    sl_u32v green = SL_TARGET(gain_of_light)(sums[1] + i, ambient.g, row->tint.g);
    sl_u32v blue = SL_TARGET(gain_of_light)(sums[2] + i, ambient.b, row->tint.b);
    sl_u32_store(light->red_blue + i, red | blue << 16);
    sl_u32_store(light->green + i, green);
  }
}
