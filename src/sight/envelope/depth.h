// Which of two walls is the nearer, over an interval of directions that both cover.
#ifndef SL_SIGHT_ENVELOPE_DEPTH_H
#define SL_SIGHT_ENVELOPE_DEPTH_H

#include "sight/envelope/direction.h"

// Two walls cross at most twice, which cuts the interval into `cut_count + 1` parts.
typedef struct sl_depth_order {
  int cut_count;
  int signs[3]; // For each part: 1 if the first wall is nearer, -1 if the second, 0 if they
                // coincide.
  sl_exact_direction cuts[2];
  bool touches; // The walls share a point in the interval, its ends included.
} sl_depth_order;

// The interval has some width. Neither wall is infinite or SL_BLOCKED_WALL.
void sl_compare_depth(const sl_envelope *envelope, uint32_t one, uint32_t other,
                      const sl_exact_direction *from, const sl_exact_direction *to,
                      sl_depth_order *order);

// Whether a straight wall has a point in a circle's disc, within the interval. With `is_closed`,
// the disc's rim and the interval's ends count.
bool sl_wall_enters_disc(const sl_envelope *envelope, uint32_t wall, uint32_t circle,
                         const sl_exact_direction *from, const sl_exact_direction *to,
                         bool is_closed);

// Measures a circle that the eye is inside.
void sl_measure_inner_circle(sl_vec2 eye, sl_facing_wall *circle);
// Measures a circle that the eye is outside, and finds its tangents by increasing angle. `index`
// is the one that the envelope knows it by.
void sl_measure_outer_circle(const sl_envelope *envelope, sl_facing_wall *circle, uint32_t index,
                             sl_exact_direction tangents[2]);

#endif
