// Pictures and tile grids to polygons. Include <sightline.h>, not this file.
#ifndef SIGHTLINE_TRACE_H
#define SIGHTLINE_TRACE_H

#include "view.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What makes a pixel solid. Its darkness and lightness are scaled by its alpha.
typedef enum sl_trace_channel {
  SL_TRACE_ALPHA,
  SL_TRACE_DARKNESS,
  SL_TRACE_LIGHTNESS
} sl_trace_channel;

/// Which pixels are solid, and how closely to follow them.
typedef struct sl_trace_options {
  sl_trace_channel channel;
  double threshold; ///< A pixel is solid if its channel, from 0 to 1, is above this.
  /// How far an outline may stray from the edges of the solid pixels, in pixels. 0 follows every
  /// step; from 0.5 up, stairs become slopes.
  double tolerance;
} sl_trace_options;

/// Alpha above 0.5, to a tolerance of 1 pixel. NULL options mean these.
sl_trace_options sl_trace_defaults(void);

/// Gets one polygon, which lasts for the call. Its first ring is its outside, and the others are
/// its holes. Returns whether to go on.
typedef bool sl_polygon_visitor(void *context, const sl_shape *polygon);

/// Visits a polygon for each patch of solid pixels, from the top down. Pixels are RGBA, not
/// premultiplied, and pixel (x, y) reaches from that point to (x + 1, y + 1). Pixels that touch at
/// a corner are one patch, so a line of any slope stays closed at any tolerance. Parts thinner than
/// twice the tolerance may cross each other.
///
/// Fails with SL_ERROR_EMPTY for no pixels, SL_ERROR_LIMIT past SL_MAX_CELLS pixels,
/// SL_ERROR_ARGUMENT if rows overlap, by naming a bad threshold or tolerance, or, perhaps after
/// some visits, for lack of memory.
sl_status sl_trace_image(const sl_image *image, const sl_trace_options *options,
                         const sl_allocator *allocator, sl_polygon_visitor *visit, void *context);

/// Visits the exact outline of each patch of cells that join side to side, with the grid's (0, 0)
/// at `position`. No ring touches itself. Fails with SL_ERROR_LIMIT past SL_MAX_CELLS or, perhaps
/// after some visits, for lack of memory.
sl_status sl_trace_tiles(const sl_tiles *tiles, sl_vec2 position, const sl_allocator *allocator,
                         sl_polygon_visitor *visit, void *context);

#ifdef __cplusplus
}
#endif
#endif
