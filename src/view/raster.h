// What draw.c shares with its kernels: blocks of pixels, and the rows of planes.
#ifndef SL_VIEW_RASTER_H
#define SL_VIEW_RASTER_H

#include "base/lanes.h"
#include "view/slices.h"

#include <float.h>

enum {
  SL_BLOCK_ROWS = 16,
  SL_STRIP_BYTES = 4 * SL_STRIP,
  SL_LIGHT_SAMPLES = 72 // Light is sampled where strips meet, this many places at a time.
};

// Some strips and rows of the frame, and where their pixels go.
typedef struct sl_pixel_block {
  const sl_view *view;
  uint8_t *pixels;
  ptrdiff_t stride;
  uint32_t first_strip, end_strip;
  sl_rows rows;
} sl_pixel_block;

SL_INLINE uint8_t *sl_block_pixels(const sl_pixel_block *block, uint32_t strip, uint32_t y) {
  return block->pixels + (ptrdiff_t)(y - block->rows.first) * block->stride +
         (size_t)(strip - block->first_strip) * SL_STRIP_BYTES;
}

// One row of a plane.
typedef struct sl_plane_row {
  const uint32_t *texels;
  uint32_t width, height, height_bits; // As in sl_texels.
  bool fills_block; // Its sides are powers of two above 1, so shifts and a mask find a texel.
  uint32_t u_shift, u_mask, v_shift;
  uint32_t u, v; // The coordinates at column 0.
  uint32_t u_step, v_step;
  uint32_t gain, haze;
  sl_rgbf tint; // With the fog's share taken out, up to 255.
  double depth;
  sl_vec2 start, step; // From the eye to column 0, and on to the next.
} sl_plane_row;

SL_INLINE sl_plane_row sl_plane_row_at(const sl_view *view, const sl_plane *plane, uint32_t y) {
  const sl_camera *camera = &view->camera;
  const sl_skin *skin = &plane->skin;
  double slant = 1 / sl_rows_from_horizon(camera, y);
  double pixel = fabs(plane->drop) * slant;
  double depth = pixel * camera->focal;
  sl_plane_row row;
  row.depth = depth;
  row.step = sl_scale(camera->right, pixel);
  row.start = sl_step(sl_scale(camera->forward, depth), row.step, 0.5 - camera->width / 2.0);

  // A pixel covers more from near to far than across. Blurring for all of that would lose the rest.
  double span = sl_max(pixel, 0.4 * depth * slant);
  sl_vec2 rate = {1 / skin->size.x, 1 / skin->size.y};
  sl_texels texels = sl_texels_for(skin->texels, span * rate.x, span * rate.y);
  row.texels = view->atlas.texels.items + texels.start;
  row.width = texels.width;
  row.height = texels.height;
  row.height_bits = texels.height_bits;
  row.v_shift = sl_texel_shift(texels.height, texels.height_bits);
  row.fills_block = row.v_shift && sl_texel_shift(texels.width, texels.width_bits);
  row.u_shift = row.v_shift - texels.width_bits;
  row.u_mask = (texels.width - 1) << texels.height_bits;
  row.u = sl_coordinate(plane->eye.x + sl_dot(row.start, plane->turn) * rate.x);
  row.v = sl_coordinate(plane->eye.y + sl_cross(plane->turn, row.start) * rate.y);
  row.u_step = sl_coordinate(sl_dot(row.step, plane->turn) * rate.x);
  row.v_step = sl_coordinate(sl_cross(plane->turn, row.step) * rate.y);

  float clear = 255 * sl_clearness(camera, depth);
  row.tint = sl_rgbf_times(skin->tint, (sl_rgbf){clear, clear, clear});
  row.gain = sl_pack_scaled(sl_rgbf_times(row.tint, camera->ambient), 1, 0);
  row.haze = sl_pack_scaled(camera->fog, 255 - clear, 255);
  return row;
}

// The gains along a row, at the left edges of the strips from `first` up to and including `last`.
typedef struct sl_row_light {
  uint32_t first, last;
  bool even; // No lamp reaches: the row's own gain holds all along.
  uint32_t red_blue[SL_LIGHT_SAMPLES], green[SL_LIGHT_SAMPLES];
} sl_row_light;

// Whether the floor or ceiling may show in these rows of the strip.
SL_INLINE bool sl_strip_shows(const sl_strip *strip, const sl_plane *plane, sl_rows rows) {
  return plane->drop > 0 ? strip->floor_top < rows.end : strip->ceiling_end > rows.first;
}

typedef enum sl_upright_manner {
  SL_UPRIGHT_WHOLE,
  SL_UPRIGHT_RAGGED,
  SL_UPRIGHT_GLASS
} sl_upright_manner;

#endif
