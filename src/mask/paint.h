// Painting a light whose outline is not simply its region's.
#ifndef SL_MASK_PAINT_H
#define SL_MASK_PAINT_H

#include "mask/coverage.h"
#include "sightline/mask.h"

// The paint with its defaults filled in, and nothing below 0. `range` is the eye's.
sl_paint sl_paint_resolved(const sl_paint *paint, double range);
// The same for a whole light.
sl_light sl_light_resolved(const sl_light *light);

// Takes edges in the world's units.
typedef struct sl_pen {
  sl_coverage *coverage;
  const sl_mask *mask;
  bool failed; // Memory ran out.
} sl_pen;

void sl_pen_line(sl_pen *pen, sl_vec2 from, sl_vec2 to);

// Draws what one point of a light reaches, given its region. No place may be enclosed twice.
typedef void sl_outliner(void *context, const sl_region *region, sl_pen *pen);

// As sl_paint_light, but with no wall depth. A soft light is the mean of the outlines seen from
// `samples` points of its disc. Also fails with SL_ERROR_LIMIT past SL_MAX_SAMPLES.
sl_status sl_paint_outlined(sl_painter *painter, const sl_scene *scene, const sl_light *given,
                            const sl_mask *mask, sl_outliner *outline, void *context);

#endif
