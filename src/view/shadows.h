// Shadows that know about heights: light passes over low walls, and through grates and glass.
#ifndef SL_VIEW_SHADOWS_H
#define SL_VIEW_SHADOWS_H

#include "mask/paint.h"
#include "view/state.h"

typedef struct sl_shadow_job {
  sl_view *view;
  const sl_scene *scene;
  const sl_filter *filter;
  bool on_floor; // Else at the height of the lights, where low walls cast no shadow.
  bool met_low;  // Set once a low wall is met: the two then differ.
} sl_shadow_job;

// An sl_outliner, whose context is an sl_shadow_job.
void sl_outline_lamplight(void *context, const sl_region *region, sl_pen *pen);

#endif
