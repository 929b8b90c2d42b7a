// Turns a prepared frame into pixels, a few rows at a time so that they stay in the cache. Level
// surfaces go along each row, where their depth is constant, and uprights down each strip.
#include "view/raster.h"

#define SL_KERNEL "view/draw_kernel.h"
#include "base/each_target.h"

// The last strip may be too wide for the image, so it is drawn aside.
static void draw_ragged_strip(sl_pixel_block block, size_t bytes) {
  uint8_t aside[SL_BLOCK_ROWS][SL_STRIP_BYTES] = {{0}};
  sl_pixel_block ragged = {block.view,          aside[0],  SL_STRIP_BYTES, block.end_strip,
                           block.end_strip + 1, block.rows};
  SL_DISPATCH(draw_block)(&ragged);
  for (uint32_t y = block.rows.first; y < block.rows.end; y++)
    memcpy(sl_block_pixels(&block, block.end_strip, y), aside[y - block.rows.first], bytes);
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
  for (uint32_t y = first_row; y < end; y += SL_BLOCK_ROWS) {
    sl_pixel_block block = {.view = view,
                            .pixels = (uint8_t *)image->pixels + (ptrdiff_t)y * stride,
                            .stride = stride,
                            .end_strip = width / SL_STRIP,
                            .rows = {y, end - y < SL_BLOCK_ROWS ? end : y + SL_BLOCK_ROWS}};
    SL_DISPATCH(draw_block)(&block);
    if (width % SL_STRIP) draw_ragged_strip(block, (size_t)4 * (width % SL_STRIP));
  }
  return SL_OK;
}

sl_status sl_view_draw(const sl_view *view, const sl_image *image) {
  return sl_view_draw_band(view, image, 0, UINT32_MAX);
}
