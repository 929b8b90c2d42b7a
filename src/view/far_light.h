// The part of a light that lies beyond its masks, which have too few pixels to cover any range.
//
// Floors and ceilings read it from a polar shadow map: the depth that is lit in each of many narrow
// sectors. Each depth is the least across its sector, so an error is a sliver of shadow and never a
// leak. Walls stand at just those depths, so each column of wall casts a ray of its own instead.
// There, shadows are hard and low walls cast none.
#ifndef SL_VIEW_FAR_LIGHT_H
#define SL_VIEW_FAR_LIGHT_H

#include "view/state.h"

// The distance in pixels at which it takes over, clear of the masks' dark border.
SL_INLINE double sl_far_light_start(const sl_lamp *lamp) {
  return lamp->mask_range * lamp->scale - 2 * SL_LAMP_BORDER;
}

// Fills in lamp->far_light and lamp->reaches_far from a resolved light and the lamp's other fields.
// On failure the far light means what it did, though its arrays may have moved.
sl_status sl_set_far_light(sl_view *view, const sl_scene *scene, const sl_light *light,
                           sl_lamp *lamp);

// The light from 0 to 1 at a point of a wall or sprite that the camera sees.
float sl_far_light_at(sl_view *view, const sl_scene *scene, const sl_lamp *lamp, sl_vec2 point);

#endif
