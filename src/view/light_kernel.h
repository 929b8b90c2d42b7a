// Lamplight along a row of a plane. Places are in a lamp's pixels, from the lamp.
#include "view/far_light.h"
#include "view/raster.h"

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

// Whether the place is within the depth of its sector. far_light.c defines the sectors.
SL_INLINE sl_i32v SL_TARGET(is_lit_from_afar)(const float *depths, sl_f32v x, sl_f32v y) {
  sl_f32v slope = y / sl_f32_max(sl_f32_abs(x) + sl_f32_abs(y), sl_f32_all(1));
  sl_f32v angle = sl_f32_select(x < 0, 3 - slope, 1 + slope) * (SL_FAR_SECTORS / 4.0F);
  sl_u32v bits = sl_u32_gather(depths, sl_f32_to_u32(angle) % SL_FAR_SECTORS, 4);
  sl_f32v depth;
  memcpy(&depth, &bits, sizeof depth);
  return x * x + y * y < depth * depth;
}

// Takes the place of the mask's value beyond its range.
SL_INLINE sl_f32v SL_TARGET(sample_far_light)(const sl_lamp *lamp, sl_f32v x, sl_f32v y,
                                              sl_f32v from_mask) {
  sl_i32v lit = SL_TARGET(is_lit_from_afar)(lamp->far_light.depths.items, x, y);
  sl_f32v distance = sl_f32_sqrt(x * x + y * y);
  sl_f32v steps = distance * (float)(SL_FALLOFF_STEPS / (lamp->range * lamp->scale));
  sl_u32v index = sl_f32_to_u32(sl_f32_min(steps, sl_f32_all(SL_FALLOFF_STEPS)));
  sl_f32v value = sl_u32_to_f32(sl_u32_gather(lamp->far_light.falloff.items, index, 1) & 255);
  return sl_f32_select(distance < (float)sl_far_light_start(lamp), from_mask,
                       sl_f32_select(lit, value, sl_f32_all(0)));
}

// Adds the lamp to the sums of each colour, if it reaches any of the samples. The sums start one
// sample before the first, and end one after the last.
SL_INLINE void SL_TARGET(add_lamp)(const sl_view *view, const sl_plane *plane,
                                   const sl_plane_row *row, const sl_lamp *lamp,
                                   sl_row_light *light, float sums[3][SL_LIGHT_SAMPLES]) {
  sl_vec2 start = sl_add(sl_sub(view->camera.position, lamp->position), row->start);
  double ahead = sl_dot(start, view->camera.forward);
  double reach = lamp->range + SL_LAMP_BORDER / lamp->scale;
  if (fabs(ahead) >= reach) return;
  double half_chord = sqrt(reach * reach - ahead * ahead);
  double beside = sl_dot(start, view->camera.right);
  double strips = 1 / (SL_STRIP * sl_dot(row->step, view->camera.right));
  double before_first = light->first - 1.0;
  double first = sl_max((-half_chord - beside) * strips - before_first, 0);
  double last = sl_min((half_chord - beside) * strips, light->last + 1) - before_first;
  if (!(first <= last)) return;
  if (light->even) memset(sums, 0, sizeof(float[3][SL_LIGHT_SAMPLES]));
  light->even = false;

  start = sl_scale(start, lamp->scale);
  sl_vec2 step = sl_scale(row->step, lamp->scale * SL_STRIP);
  const double longest_step = 1e9; // Past any lamp's reach, and its square is a finite float.
  if (sl_magnitude(step) > longest_step) return;
  const uint8_t *mask = lamp->masks.items + lamp->mask_starts[plane->receiver];
  uint32_t side = lamp->side;
  sl_rgbf color = lamp->color;
  for (uint32_t i = (uint32_t)first / SL_F32_LANES * SL_F32_LANES; i <= last; i += SL_F32_LANES) {
    sl_f32v strip = sl_u32_to_f32(sl_u32_ramp() + (light->first + i - 1));
    sl_f32v x = strip * (float)step.x + (float)start.x;
    sl_f32v y = strip * (float)step.y + (float)start.y;
    sl_f32v value = SL_TARGET(sample_lamp)(mask, side, x, y);
    if (lamp->reaches_far) value = SL_TARGET(sample_far_light)(lamp, x, y, value);
    sl_f32_store(sums[0] + i, sl_f32_load(sums[0] + i) + value * color.r);
    sl_f32_store(sums[1] + i, sl_f32_load(sums[1] + i) + value * color.g);
    sl_f32_store(sums[2] + i, sl_f32_load(sums[2] + i) + value * color.b);
  }
}

// Pixels blend the samples on either side of them. One that lies behind a wall could so bring light
// into the room, and is therefore made no brighter than its neighbours that are in view. If neither
// is, and it is only just behind, it is in a corner and is dark. If it is far behind, the pixels
// next to it are seen through a slit, and it is left alone.
SL_INLINE void SL_TARGET(load_visible_light)(float sums[3][SL_LIGHT_SAMPLES], uint32_t i,
                                             const float *wall_depths, float depth,
                                             sl_f32v light[3]) {
  const float just_behind = 1.25F;
  for (int color = 0; color < 3; color++) light[color] = sl_f32_load(sums[color] + i + 1);
  sl_f32v wall = sl_f32_load(wall_depths + i + 1);
  sl_i32v hidden = wall < depth;
  if (!sl_f32_bits(hidden)) return;
  sl_i32v left_hidden = sl_f32_load(wall_depths + i) < depth;
  sl_i32v right_hidden = sl_f32_load(wall_depths + i + 2) < depth;
  sl_i32v in_corner = left_hidden & right_hidden & (wall * just_behind > depth);
  for (int color = 0; color < 3; color++) {
    sl_f32v left = sl_f32_select(left_hidden, light[color], sl_f32_load(sums[color] + i));
    sl_f32v right = sl_f32_select(right_hidden, light[color], sl_f32_load(sums[color] + i + 2));
    sl_f32v least = sl_f32_select(in_corner, sl_f32_all(0), sl_f32_min(left, right));
    light[color] = sl_f32_select(hidden, sl_f32_min(least, light[color]), light[color]);
  }
}

SL_INLINE sl_u32v SL_TARGET(gain_of_light)(sl_f32v sum, float ambient, float tint) {
  sl_f32v light = sl_f32_min(sum, sl_f32_all(255)) * ((1 - ambient) / 255) + ambient;
  return sl_f32_to_u32(light * tint + SL_BYTE_NUDGE);
}

// Samples the light for as many of the strips from `first` to `end` as `light` holds.
static void SL_TARGET(light_row)(const sl_view *view, const sl_plane *plane,
                                 const sl_plane_row *row, uint32_t first, uint32_t end,
                                 sl_row_light *light) {
  // With the two neighbours they fill whole vectors, and there is room to read one more.
  const uint32_t most = SL_LIGHT_SAMPLES - SL_STRIP - 2;
  light->first = first;
  light->last = end - first < most ? end : first + most - 1;
  light->even = true;
  float sums[3][SL_LIGHT_SAMPLES];
  for (size_t i = 0; i < view->lamps_in_view.count; i++) {
    const sl_lamp *lamp = &view->lamps.items[view->lamps_in_view.items[i]];
    SL_TARGET(add_lamp)(view, plane, row, lamp, light, sums);
  }
  if (light->even) return;
  sl_rgbf ambient = view->camera.ambient;
  float depth = (float)sl_min(row->depth, FLT_MAX);
  for (uint32_t i = 0; i <= light->last - first; i += SL_F32_LANES) {
    sl_f32v sum[3];
    SL_TARGET(load_visible_light)(sums, i, view->wall_depths.items + first, depth, sum);
    sl_u32v red = SL_TARGET(gain_of_light)(sum[0], ambient.r, row->tint.r);
    sl_u32v green = SL_TARGET(gain_of_light)(sum[1], ambient.g, row->tint.g);
    sl_u32v blue = SL_TARGET(gain_of_light)(sum[2], ambient.b, row->tint.b);
    sl_u32_store(light->red_blue + i, red | blue << 16);
    sl_u32_store(light->green + i, green);
  }
}
