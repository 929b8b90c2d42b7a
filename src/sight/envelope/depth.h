// Which of two walls is the nearer, over an interval of directions that both cover.
#ifndef SL_SIGHT_ENVELOPE_DEPTH_H
#define SL_SIGHT_ENVELOPE_DEPTH_H

#include "sight/envelope/direction.h"

// Two walls cross at most twice, which cuts the interval into `cut_count + 1` parts.
typedef struct sl_depth_order {
  int cut_count;
  // For each part: 1 if the first wall is nearer, -1 if the second is, and 0 if they coincide.
  int signs[3];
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

// The tangents of the circle `index`, which the eye is outside, by increasing angle.
void sl_find_tangents(const sl_envelope *envelope, uint32_t index, sl_exact_direction tangents[2]);

#endif
