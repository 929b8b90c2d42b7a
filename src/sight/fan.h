// What a fan is made of.
#ifndef SL_SIGHT_FAN_H
#define SL_SIGHT_FAN_H

#include "sight/query.h"

// Rays are filled in this many at a time, so each array has that many to spare.
enum { SL_FAN_BLOCK = 8 };

struct sl_fan {
  sl_visibility_query query;
  size_t count; // Of results.

  // The pattern of rays, kept from one cast to the next while these stay the same.
  size_t pattern_count;
  double fov, angle;
  sl_spacing spacing;
  SL_ARRAY(double) forward; // Each ray's parts along and across the view direction.
  SL_ARRAY(double) sideways;
  SL_ARRAY(double) pseudo_angles;
  SL_ARRAY(uint32_t) first_rays; // For each bin of pseudo-angles, the first ray in or after it.
  double density;                // Bins to a unit of pseudo-angle.
  SL_ARRAY(sl_vec2) directions;

  SL_ARRAY(double) depths;
  SL_ARRAY(sl_id) ids;
  SL_ARRAY(uint32_t) edges;
  SL_ARRAY(bool) is_cast; // Whether each ray has been cast on its own.
};

#endif
