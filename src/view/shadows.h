// Shadows that know about heights: light passes over low walls, under lintels and raised doors, and
// through grates and glass.
#ifndef SL_VIEW_SHADOWS_H
#define SL_VIEW_SHADOWS_H

#include "mask/paint.h"
#include "view/state.h"

typedef struct sl_shadow_job {
  sl_view *view;
  const sl_scene *scene;
  const sl_filter *filter;
  sl_receiver receiver;
  sl_ray_start start;
  bool differs[SL_RECEIVERS]; // Set for each whose shadows are found to differ from the ceiling's.
} sl_shadow_job;

// How far the light goes along this unit vector from the job's start, within the eye's range and
// box.
double sl_light_reach(sl_shadow_job *job, const sl_eye *eye, sl_vec2 heading);

// An sl_outliner, whose context is an sl_shadow_job.
void sl_outline_lamplight(void *context, const sl_region *region, sl_pen *pen);

#endif
