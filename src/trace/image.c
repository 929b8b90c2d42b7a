// A picture's solid pixels as simplified polygons.
#include "trace/simplify.h"

sl_trace_options sl_trace_defaults(void) { return (sl_trace_options){SL_TRACE_ALPHA, 0.5, 1}; }

// Luma by ITU-R BT.601, with weights that add up to 256.
enum { TRACE_WHITE = 255 * 256, TRACE_FULL_LEVEL = 255 * TRACE_WHITE };

// The pixel's channel, from 0 to TRACE_FULL_LEVEL.
static int32_t traced_level(const uint8_t *rgba, sl_trace_channel channel) {
  if (channel == SL_TRACE_ALPHA) return rgba[3] * TRACE_WHITE;
  int32_t luma = 77 * rgba[0] + 150 * rgba[1] + 29 * rgba[2];
  return rgba[3] * (channel == SL_TRACE_DARKNESS ? TRACE_WHITE - luma : luma);
}

static void mark_solid_pixels(const sl_image *image, const sl_trace_options *options,
                              uint8_t *cells) {
  ptrdiff_t stride = image->stride ? image->stride : 4 * (ptrdiff_t)image->width;
  int32_t threshold = (int32_t)(fmin(options->threshold, 1) * TRACE_FULL_LEVEL);
  for (uint32_t y = 0; y < image->height; y++) {
    const uint8_t *row = (const uint8_t *)image->pixels + (ptrdiff_t)y * stride;
    for (size_t x = 0; x < image->width; x++)
      *cells++ = traced_level(row + 4 * x, options->channel) > threshold;
  }
}

static sl_status check_trace(const sl_image *image, const sl_trace_options *options) {
  if (!image->pixels || image->width == 0 || image->height == 0) return SL_ERROR_EMPTY;
  if (!isfinite(options->threshold) || !isfinite(options->tolerance)) return SL_ERROR_NOT_FINITE;
  if (options->threshold < 0 || options->tolerance < 0) return SL_ERROR_NEGATIVE;
  bool rows_overlap = image->stride != 0 && fabs((double)image->stride) < 4.0 * image->width;
  bool is_channel = (unsigned)options->channel <= SL_TRACE_LIGHTNESS;
  return rows_overlap || !is_channel ? SL_ERROR_ARGUMENT : SL_OK;
}

static bool simplify_patch(const sl_patch_finder *finder, double tolerance,
                           sl_ring_candidates *scratch, sl_ring_list *out) {
  const sl_ring_list *rings = &finder->rings;
  out->points.count = out->ends.count = 0;
  for (size_t r = 0, start = 0; r < rings->ends.count; start = rings->ends.items[r++]) {
    if (!sl_simplify_ring(&finder->allocator, rings->points.items + start,
                          rings->ends.items[r] - start, tolerance, scratch, out))
      return false;
  }
  return true;
}

sl_status sl_trace_image(const sl_image *image, const sl_trace_options *options,
                         const sl_allocator *allocator, sl_polygon_visitor *visit, void *context) {
  sl_trace_options chosen = options ? *options : sl_trace_defaults();
  sl_status status = check_trace(image, &chosen);
  if (status != SL_OK) return status;
  sl_patch_finder finder;
  bool going = sl_patches_begin(&finder, allocator, image->width, image->height);
  if (going) mark_solid_pixels(image, &chosen, finder.cells);
  finder.joins_corners = true;
  sl_ring_candidates scratch = {0};
  sl_ring_list rings = {0};
  while (going && sl_patches_next(&finder)) {
    if (!simplify_patch(&finder, chosen.tolerance, &scratch, &rings)) {
      finder.status = SL_ERROR_MEMORY;
      break;
    }
    sl_shape polygon = sl_ring_list_polygon(&rings);
    going = visit(context, &polygon);
  }
  SL_FREE_ARRAY(&finder.allocator, scratch);
  sl_ring_list_free(&finder.allocator, &rings);
  return sl_patches_end(&finder);
}
