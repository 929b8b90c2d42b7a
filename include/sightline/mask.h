// Light masks and fog of war: regions painted into your 8-bit buffer. Include <sightline.h>, not
// this file.
//
// A pixel gets the share of its area that is lit, so edges are smooth. Painting costs in proportion
// to the pixels that it touches, and never clears the buffer.
#ifndef SIGHTLINE_MASK_H
#define SIGHTLINE_MASK_H

#include "sight.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The most pixels along one side of a mask or frame.
#define SL_MAX_SIDE 32768U
/// The most samples of a soft light.
#define SL_MAX_SAMPLES 1024U

/// In place of a size: choose the one that suits.
#define SL_AUTO (-HUGE_VAL)

/// Your buffer, a byte a pixel, and where it lies in the world.
typedef struct sl_mask {
  uint8_t *pixels; ///< The first row.
  uint32_t width, height;
  ptrdiff_t stride;   ///< Bytes from one row to the next, of either sign. 0 means `width`.
  sl_vec2 origin;     ///< The outer corner of pixel (0, 0).
  sl_vec2 pixel_size; ///< In world units. 0 means 1; a negative size mirrors that axis.
} sl_mask;

/// How light fades, where t is the distance from the eye over the reach.
typedef enum sl_falloff {
  SL_FALLOFF_NONE,     ///< 1
  SL_FALLOFF_LINEAR,   ///< 1 - t
  SL_FALLOFF_SMOOTH,   ///< (1 - t^2)^2: a wide pool with a soft rim.
  SL_FALLOFF_QUADRATIC ///< (1 - t)^2: a bright core.
} sl_falloff;

/// How new light joins what a mask holds.
typedef enum sl_blend {
  SL_BLEND_ADD, ///< Lights add up, and stop at 255.
  SL_BLEND_MAX  ///< The brighter value stays: explored fog of war.
} sl_blend;

/// How to paint. Start from sl_paint_default, and then a value that falls to 0 or below gives no
/// light. In one that starts from all zeros, 0 stands for the default.
typedef struct sl_paint {
  double intensity; ///< 1, the default, is 255. More burns out the middle of a fading light.
  sl_falloff falloff;
  double reach; ///< Where the fall-off ends. SL_AUTO, the default, is the eye's range.
  sl_blend blend;
  bool literal; ///< 0 means 0, and not the default.
} sl_paint;

/// Adds 255 wherever the eye sees.
inline sl_paint sl_paint_default(void) {
  sl_paint paint = {1, SL_FALLOFF_NONE, SL_AUTO, SL_BLEND_ADD, true};
  return paint;
}

/// A light that casts shadows. Start from sl_light_at. A size or angle below 0 counts as 0.
typedef struct sl_light {
  sl_eye eye;       ///< Its place, range and cone.
  sl_filter filter; ///< What stops it.
  /// Of the glowing disc. Above 0, shadows have soft edges, and so does a cone.
  double radius;
  /// Only a first-person view looks from this many points of the disc. 0 means 32.
  uint32_t samples;
  sl_paint paint;
  /// How far it shows the solids that it falls on: fully for two thirds of this, and then fading.
  /// It shows no floor behind them. SL_AUTO is 1.5 cells of a grid; for a shape it is 48, or 1.5
  /// cells of a grid around it if that is more. SL_UNLIMITED shows each shape whole, and in a grid
  /// each block of cells that are joined side to side.
  double wall_depth;
} sl_light;

/// A point light that shines all round, shows walls, and fades smoothly to nothing at `range`.
inline sl_light sl_light_at(sl_vec2 position, double range) {
  sl_light light = {sl_eye_at(position), {0, 0, NULL, 0}, 0, 0, sl_paint_default(), SL_AUTO};
  light.paint.falloff = SL_FALLOFF_SMOOTH;
  light.eye.range = range;
  return light;
}

/// Working memory. Reuse one and it stops allocating. Each thread needs its own.
typedef struct sl_painter sl_painter;

/// Yours to free with sl_painter_destroy; NULL if memory runs out.
sl_painter *sl_painter_create(const sl_allocator *allocator);
/// NULL is allowed.
void sl_painter_destroy(sl_painter *painter);

/// Paints the region into the mask; `paint` may be NULL. Fails for lack of memory, with
/// SL_ERROR_LIMIT past SL_MAX_SIDE, with SL_ERROR_ARGUMENT if rows would overlap or an enum is
/// unknown, or by naming a bad number.
sl_status sl_paint_region(sl_painter *painter, const sl_region *region, const sl_paint *paint,
                          const sl_mask *mask);

/// Paints all that the light reaches, out to the mask's edges. Only the part of its disc that is in
/// sight of its centre glows, so a light beside a wall does not shine through. Fails as
/// sl_paint_region and sl_visibility do.
sl_status sl_paint_light(sl_painter *painter, const sl_scene *scene, const sl_light *light,
                         const sl_mask *mask);

#ifdef __cplusplus
}
#endif
#endif
