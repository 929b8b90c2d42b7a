// A region: a horizon, and the outline drawn from it.
#ifndef SL_SIGHT_REGION_H
#define SL_SIGHT_REGION_H

#include "sight/survey.h"

// Points, each with the edge that starts at it.
typedef struct sl_ring {
  SL_ARRAY(sl_vec2) points;
  SL_ARRAY(sl_region_edge) edges;
} sl_ring;

// The far end of a shadow's edge, which has yet to be worked out.
typedef struct sl_shadow {
  uint32_t place; // Of its boundary, in the order.
  uint32_t point; // The boundary's first, times two; plus one if the far end is its second.
} sl_shadow;

struct sl_region {
  // Once computed, only the survey's horizon, is_cone and is_empty are read.
  sl_survey survey;
  SL_ARRAY(uint32_t) order; // The horizon's spans by angle, the last included.
  sl_ring ring;
  SL_ARRAY(sl_shadow) shadows;
  size_t count;    // Of the ring.
  double arc_step; // The angle of the longest chord allowed.
  double bulge;    // The area between the arcs and their chords.
  sl_eye eye;      // Its `clip` only says whether there is one.
  sl_box clip;
  // If the eye is outside that: the seen walls that are its near sides, by increasing angle.
  uint32_t entries[2];
  unsigned entry_count;
};

// Fills in the order and the outline from the horizon.
void sl_draw_outline(sl_region *region);
// For an eye outside its clip box, once all else is in the horizon.
void sl_block_outside_clip(sl_region *region);
// After that: the entry that a bearing into the box passes through.
uint32_t sl_entry_at(const sl_region *region, const sl_bearing *bearing);

SL_INLINE const sl_wall *sl_entry_wall(const sl_region *region, unsigned k) {
  return &region->survey.horizon.walls.items[region->entries[k]].wall;
}

SL_INLINE bool sl_eye_is_outside_clip(const sl_region *region) {
  return region->eye.clip && !sl_box_holds(region->clip, region->survey.horizon.eye);
}

#endif
