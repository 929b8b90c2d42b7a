// Pixels. A colour's bytes are scaled in pairs, red with blue and green with alpha, each in one
// half of a lane.
#include "view/light_kernel.h"
#include "view/raster.h"

// As sl_texel_at.
SL_INLINE sl_u32v SL_TARGET(texels_at)(sl_u32v coordinate, sl_u32v side) {
  return (sl_u32v)sl_halves_dot(coordinate >> (32 - SL_COORDINATE_BITS), side) >>
         SL_COORDINATE_BITS;
}

// Multiplies each byte by a factor of up to 256, over 256.
SL_INLINE sl_u32v SL_TARGET(scale_pairs)(sl_u32v color, sl_u32v red_blue, sl_u32v green_alpha) {
  return sl_halves_high(sl_halves_multiply(color & 0x00ff00ff, red_blue)) |
         (sl_halves_multiply(sl_halves_high(color), green_alpha) & 0xff00ff00);
}

// Multiplies each byte by that of `gain`, where 255 changes nothing.
SL_INLINE sl_u32v SL_TARGET(scale_bytes)(sl_u32v color, sl_u32v gain) {
  return SL_TARGET(scale_pairs)(color, (gain & 0x00ff00ff) + 0x00010001,
                                sl_halves_high(gain) + 0x00010001);
}

SL_INLINE sl_u32v SL_TARGET(scale_evenly)(sl_u32v color, sl_u32v factor) {
  return SL_TARGET(scale_pairs)(color, factor | factor << 16, factor | factor << 16);
}

// Writes the pixels of the columns whose extent holds row y.
SL_INLINE void SL_TARGET(put_within)(uint8_t *to, sl_u32v pixels, const sl_extent *extent,
                                     uint32_t lane, uint32_t y) {
  sl_i32v within = y - sl_u32_load(extent->first + lane) < sl_u32_load(extent->count + lane);
  sl_u32_store(to, sl_u32_select(within, pixels, sl_u32_load(to)));
}

// ---- Planes ----

SL_INLINE sl_u32v SL_TARGET(plane_texels_at)(const sl_plane_row *row, bool by_shifts, sl_u32v u,
                                             sl_u32v v) {
  if (by_shifts) return (u >> row->u_shift & row->u_mask) | v >> row->v_shift;
  return SL_TARGET(texels_at)(u, sl_u32_all(row->width)) << row->height_bits |
         SL_TARGET(texels_at)(v, sl_u32_all(row->height));
}

// Draws some strips of a row. Either of `light` and `extent` may be NULL.
SL_INLINE void SL_TARGET(draw_plane_strips)(const sl_plane_row *shared, bool by_shifts,
                                            const sl_row_light *light, const sl_extent *extent,
                                            uint32_t first, uint32_t end, uint32_t y, uint8_t *to) {
  const sl_plane_row row = *shared;
  sl_u32v x = sl_u32_ramp() + first * SL_STRIP;
  sl_u32v u = row.u + x * row.u_step;
  sl_u32v v = row.v + x * row.v_step;
  for (uint32_t strip = first; strip < end; strip++) {
    for (uint32_t lane = 0; lane < SL_STRIP; lane += SL_F32_LANES, to += sizeof(sl_u32v)) {
      sl_u32v texel =
          sl_u32_gather(row.texels, SL_TARGET(plane_texels_at)(&row, by_shifts, u, v), 4);
      u += row.u_step * SL_F32_LANES;
      v += row.v_step * SL_F32_LANES;
      sl_u32v pixels;
      if (light) {
        sl_u32v right = (sl_u32_ramp() + lane) * (256 / SL_STRIP * 0x00010001);
        sl_u32v left = 0x01000100 - right;
        uint32_t i = strip - light->first;
        sl_u32v red_blue = sl_halves_multiply(sl_u32_all(light->red_blue[i]), left) +
                           sl_halves_multiply(sl_u32_all(light->red_blue[i + 1]), right);
        sl_u32v green = sl_halves_multiply(sl_u32_all(light->green[i]), left) +
                        sl_halves_multiply(sl_u32_all(light->green[i + 1]), right);
        pixels = SL_TARGET(scale_pairs)(texel, sl_halves_high(red_blue) + 0x00010001,
                                        sl_halves_high(green) + 1);
      } else {
        pixels = SL_TARGET(scale_bytes)(texel, sl_u32_all(row.gain));
      }
      if (extent) SL_TARGET(put_within)(to, pixels + row.haze, extent, lane, y);
      else sl_u32_store(to, pixels + row.haze);
    }
  }
}

// Each call below is compiled into a loop of its own.
SL_INLINE void SL_TARGET(draw_plane_run)(const sl_plane_row *row, const sl_row_light *light,
                                         const sl_extent *extent, uint32_t first, uint32_t end,
                                         uint32_t y, uint8_t *to) {
  if (row->fills_block) SL_TARGET(draw_plane_strips)(row, true, light, extent, first, end, y, to);
  else SL_TARGET(draw_plane_strips)(row, false, light, extent, first, end, y, to);
}

// Draws the floor or ceiling over whole strips. Whatever stands in front is drawn later.
static void SL_TARGET(draw_backdrop_run)(const sl_pixel_block *block, const sl_plane_row *row,
                                         const sl_plane *plane, uint32_t first, uint32_t end,
                                         uint32_t y) {
  while (first < end) {
    sl_row_light light;
    light.last = end;
    light.even = true;
    if (block->view->lamps_in_view.count)
      SL_TARGET(light_row)(block->view, plane, row, first, end, &light);
    uint8_t *to = sl_block_pixels(block, first, y);
    if (light.even) SL_TARGET(draw_plane_run)(row, NULL, NULL, first, light.last, y, to);
    else SL_TARGET(draw_plane_run)(row, &light, NULL, first, light.last, y, to);
    first = light.last;
  }
}

static void SL_TARGET(draw_backdrop)(const sl_pixel_block *block, const sl_plane *plane,
                                     sl_rows rows) {
  rows = sl_rows_shared(rows, block->rows);
  if (rows.first >= rows.end) return;
  const sl_strip *strips = block->view->strips.items;
  sl_plane_row along[SL_BLOCK_ROWS];
  bool known = false;
  for (uint32_t first = block->first_strip; first < block->end_strip; first++) {
    uint32_t end = first;
    while (end < block->end_strip && sl_strip_shows(&strips[end], plane, rows)) end++;
    if (end == first) continue;
    for (uint32_t y = rows.first; y < rows.end; y++) {
      if (!known) along[y - rows.first] = sl_plane_row_at(block->view, plane, y);
      SL_TARGET(draw_backdrop_run)(block, &along[y - rows.first], plane, first, end, y);
    }
    known = true;
    first = end;
  }
}

static void SL_TARGET(draw_patches)(const sl_pixel_block *block, const sl_plane *plane,
                                    uint32_t y) {
  const sl_view *view = block->view;
  sl_plane_row row = sl_plane_row_at(view, plane, y);
  sl_row_light light;
  light.last = 0;
  uint32_t end = view->patches.items[plane->last_patch].strip + 1;
  for (uint32_t i = plane->first_patch; i; i = view->patches.items[i].next) {
    const sl_patch *patch = &view->patches.items[i];
    uint32_t strip = patch->strip;
    if (y < patch->extent.any.first || y >= patch->extent.any.end || strip < block->first_strip ||
        strip >= block->end_strip)
      continue;
    if (strip >= light.last) SL_TARGET(light_row)(view, plane, &row, strip, end, &light);
    SL_TARGET(draw_plane_run)
    (&row, light.even ? NULL : &light, &patch->extent, strip, strip + 1, y,
     sl_block_pixels(block, strip, y));
  }
}

// ---- Uprights ----

// Lays a see-through texel over what is behind it. No sum of bytes can pass 255.
SL_INLINE sl_u32v SL_TARGET(blend_glass)(sl_u32v texel, sl_u32v gain, sl_u32v haze,
                                         sl_u32v behind) {
  sl_u32v alpha = texel >> 24;
  sl_u32v cover = (sl_halves_multiply(alpha + 1, (gain >> 24) + 1) - 1) >> 8 & 255;
  return (SL_TARGET(scale_bytes)(texel, gain) + SL_TARGET(scale_evenly)(haze, alpha + 1) +
          SL_TARGET(scale_evenly)(behind, 256 - cover)) |
         0xff000000;
}

SL_INLINE void SL_TARGET(draw_upright_rows)(const sl_pixel_block *block, const sl_upright *upright,
                                            uint32_t strip, sl_rows rows, sl_upright_manner manner,
                                            bool by_shift) {
  uint32_t shift = upright->shift;
  const uint32_t *texels = block->view->atlas.texels.items;
  ptrdiff_t stride = block->stride;
  for (uint32_t lane = 0; lane < SL_STRIP; lane += SL_F32_LANES) {
    sl_u32v column = sl_u32_load(upright->column + lane);
    sl_u32v side = sl_u32_load(upright->texels + lane);
    sl_u32v step = sl_u32_load(upright->step + lane);
    sl_u32v gain = sl_u32_load(upright->gain + lane);
    sl_u32v haze = sl_u32_load(upright->haze + lane);
    sl_u32v v = sl_u32_load(upright->v + lane) + step * rows.first;
    uint8_t *top = sl_block_pixels(block, strip, rows.first) + (size_t)4 * lane;
    for (uint32_t y = rows.first; y < rows.end; y++, v += step) {
      uint8_t *to = top + (ptrdiff_t)(y - rows.first) * stride;
      sl_u32v texel = sl_u32_gather(
          texels, column + (by_shift ? v >> shift : SL_TARGET(texels_at)(v, side)), 4);
      if (manner == SL_UPRIGHT_GLASS && !sl_f32_bits(texel != 0)) continue;
      sl_u32v pixels = manner == SL_UPRIGHT_GLASS
                           ? SL_TARGET(blend_glass)(texel, gain, haze, sl_u32_load(to))
                           : SL_TARGET(scale_bytes)(texel, gain) + haze;
      if (manner == SL_UPRIGHT_WHOLE) sl_u32_store(to, pixels);
      else SL_TARGET(put_within)(to, pixels, &upright->extent, lane, y);
    }
  }
}

SL_INLINE void SL_TARGET(draw_upright)(const sl_pixel_block *block, const sl_upright *upright,
                                       uint32_t strip, sl_rows rows, sl_upright_manner manner) {
  if (upright->shift) SL_TARGET(draw_upright_rows)(block, upright, strip, rows, manner, true);
  else SL_TARGET(draw_upright_rows)(block, upright, strip, rows, manner, false);
}

static void SL_TARGET(draw_uprights)(const sl_pixel_block *block) {
  const sl_view *view = block->view;
  sl_strip before = block->first_strip ? view->strips.items[block->first_strip - 1] : (sl_strip){0};
  for (uint32_t index = block->first_strip; index < block->end_strip; index++) {
    sl_strip strip = view->strips.items[index];
    for (uint32_t i = before.walls_end; i < strip.walls_end; i++) {
      const sl_upright *wall = &view->walls.items[i];
      sl_rows rows = sl_rows_shared(wall->extent.any, block->rows);
      if (rows.first >= rows.end) continue;
      if (rows.first >= wall->every.first && rows.end <= wall->every.end)
        SL_TARGET(draw_upright)(block, wall, index, rows, SL_UPRIGHT_WHOLE);
      else SL_TARGET(draw_upright)(block, wall, index, rows, SL_UPRIGHT_RAGGED);
    }
    for (uint32_t i = strip.glass_end; i > before.glass_end; i--) {
      const sl_upright *glass = &view->glass.items[i - 1];
      sl_rows rows = sl_rows_shared(glass->extent.any, block->rows);
      if (rows.first < rows.end)
        SL_TARGET(draw_upright)(block, glass, index, rows, SL_UPRIGHT_GLASS);
    }
    before = strip;
  }
}

static void SL_TARGET(draw_block)(const sl_pixel_block *block) {
  const sl_view *view = block->view;
  const sl_camera *camera = &view->camera;
  if (!view->look.sky)
    SL_TARGET(draw_backdrop)(block, &view->ceiling, (sl_rows){0, camera->horizon_row});
  SL_TARGET(draw_backdrop)(block, &view->floor, (sl_rows){camera->horizon_row, camera->height});
  for (size_t i = 1; i < view->planes.count; i++) {
    sl_rows rows = sl_rows_shared(view->planes.items[i].rows, block->rows);
    for (uint32_t y = rows.first; y < rows.end; y++)
      SL_TARGET(draw_patches)(block, &view->planes.items[i], y);
  }
  SL_TARGET(draw_uprights)(block);
}
