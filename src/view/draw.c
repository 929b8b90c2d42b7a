// Turns a prepared frame into pixels, a few rows at a time so that they stay in the cache. Level
// surfaces go along each row, where their depth is constant, and uprights down each strip.
#include "base/lanes.h"
#include "view/pieces.h"

enum {
  BLOCK_ROWS = 16,
  STRIP_BYTES = 4 * SL_STRIP,
  U_SHIFT = 32 - 2 * SL_MAX_TEXTURE_BITS,
  LIGHT_SAMPLES = 64 // Light is sampled where strips meet, this many places at a time.
};

// Some strips and rows of the frame, and where their pixels go.
typedef struct pixel_block {
  const sl_view *view;
  uint8_t *pixels;
  ptrdiff_t stride;
  uint32_t first_strip, end_strip;
  sl_rows rows;
} pixel_block;

SL_INLINE uint8_t *block_pixels(const pixel_block *block, uint32_t strip, uint32_t y) {
  return block->pixels + (ptrdiff_t)(y - block->rows.first) * block->stride +
         (size_t)(strip - block->first_strip) * STRIP_BYTES;
}

// One row of a plane.
typedef struct plane_row {
  const uint32_t *texels;
  uint32_t u, u_step, u_mask; // Scaled so that u >> U_SHIFT is the start of a column of texels.
  uint32_t v, v_step, v_mask;
  uint32_t gain, haze;
  sl_rgbf tint;        // With the fog's share taken out, up to 255.
  sl_vec2 start, step; // From the eye to column 0, and on to the next.
} plane_row;

SL_INLINE plane_row plane_row_at(const sl_view *view, const sl_plane *plane, uint32_t y) {
  const sl_camera *camera = &view->camera;
  const sl_skin *skin = &plane->skin;
  double slant = 1 / sl_max(fabs(y + 0.5 - camera->horizon), 0x1p-10);
  double pixel = fabs(plane->drop) * slant;
  double depth = pixel * camera->focal;
  plane_row row;
  row.step = sl_scale(camera->right, pixel);
  row.start = sl_step(sl_scale(camera->forward, depth), row.step, 0.5 - camera->width / 2.0);

  // A pixel covers more from near to far than across. Blurring for all of that would lose the rest.
  double span = sl_max(pixel, 0.4 * depth * slant);
  sl_vec2 rate = {1 / skin->size.x, 1 / skin->size.y};
  sl_texels texels =
      sl_texels_halved(skin->texels, sl_halvings(span * rate.x, skin->texels.width_bits),
                       sl_halvings(span * rate.y, skin->texels.height_bits));
  uint32_t u_bits = texels.width_bits + texels.height_bits + U_SHIFT;
  uint32_t v_bits = texels.height_bits + SL_TEXEL_FRACTION;
  row.texels = view->atlas.texels.items + texels.start;
  row.u = sl_fixed(plane->eye.x + sl_dot(row.start, plane->turn) * rate.x, u_bits);
  row.v = sl_fixed(plane->eye.y + sl_cross(plane->turn, row.start) * rate.y, v_bits);
  row.u_step = sl_fixed(sl_dot(row.step, plane->turn) * rate.x, u_bits);
  row.v_step = sl_fixed(sl_cross(plane->turn, row.step) * rate.y, v_bits);
  row.u_mask = ((1U << texels.width_bits) - 1) << texels.height_bits;
  row.v_mask = (1U << texels.height_bits) - 1;

  float clear = 255 * sl_clearness(camera, depth);
  row.tint = sl_rgbf_times(skin->tint, (sl_rgbf){clear, clear, clear});
  row.gain = sl_pack_scaled(sl_rgbf_times(row.tint, camera->ambient), 1, 0);
  row.haze = sl_pack_scaled(camera->fog, 255 - clear, 255);
  return row;
}

// The gains along a row, at the left edges of the strips from `first` up to and including `last`.
typedef struct row_light {
  uint32_t first, last;
  bool even; // No lamp reaches: the row's own gain holds all along.
  uint32_t red_blue[LIGHT_SAMPLES], green[LIGHT_SAMPLES];
} row_light;

// Whether the floor or ceiling may show in these rows of the strip.
SL_INLINE bool strip_shows(const sl_strip *strip, const sl_plane *plane, sl_rows rows) {
  return plane->drop > 0 ? strip->floor_top < rows.end : strip->ceiling_end > rows.first;
}

typedef enum upright_manner { UPRIGHT_WHOLE, UPRIGHT_RAGGED, UPRIGHT_GLASS } upright_manner;

#define SL_KERNEL "view/draw_kernel.h"
#include "base/each_target.h"

// The last strip may be too wide for the image, so it is drawn aside.
static void draw_ragged_strip(pixel_block block, size_t bytes) {
  uint8_t aside[BLOCK_ROWS][STRIP_BYTES] = {{0}};
  pixel_block ragged = {block.view,          aside[0],  STRIP_BYTES, block.end_strip,
                        block.end_strip + 1, block.rows};
  SL_DISPATCH(draw_block)(&ragged);
  for (uint32_t y = block.rows.first; y < block.rows.end; y++)
    memcpy(block_pixels(&block, block.end_strip, y), aside[y - block.rows.first], bytes);
}

sl_status sl_view_draw_band(const sl_view *view, const sl_image *image, uint32_t first_row,
                            uint32_t row_count) {
  uint32_t width = view->camera.width;
  uint32_t height = view->camera.height;
  ptrdiff_t stride = image->stride;
  if (!view->prepared || image->width != width || image->height != height ||
      sl_buffer_check(width, height, 4, &stride) != SL_OK)
    return SL_ERROR_ARGUMENT;
  if (first_row >= height) return SL_OK;

  uint32_t end = row_count < height - first_row ? first_row + row_count : height;
  for (uint32_t y = first_row; y < end; y += BLOCK_ROWS) {
    pixel_block block = {.view = view,
                         .pixels = (uint8_t *)image->pixels + (ptrdiff_t)y * stride,
                         .stride = stride,
                         .end_strip = width / SL_STRIP,
                         .rows = {y, end - y < BLOCK_ROWS ? end : y + BLOCK_ROWS}};
    SL_DISPATCH(draw_block)(&block);
    if (width % SL_STRIP) draw_ragged_strip(block, (size_t)4 * (width % SL_STRIP));
  }
  return SL_OK;
}

sl_status sl_view_draw(const sl_view *view, const sl_image *image) {
  return sl_view_draw_band(view, image, 0, UINT32_MAX);
}
