// Where segments and circles meet. How many points there are is exact, and each is within 1e-13 of
// the largest coordinate involved, however shallow the crossing.
#ifndef SL_BASE_MEET_H
#define SL_BASE_MEET_H

#include "base/predicates.h"

// Where segment a-b meets the line through c and d. The line has a and b on different sides, or
// just one of them on it.
sl_vec2 sl_segment_meets_line(sl_vec2 a, sl_vec2 b, sl_vec2 c, sl_vec2 d);

// Whether the segment, which may be a point, shares a point with the solid disc.
bool sl_segment_reaches_disc(sl_vec2 a, sl_vec2 b, sl_vec2 center, double radius);

// How many points the segment shares with the circle's rim, and how far each is from a towards b,
// rising. A fraction is exactly 0 or 1 for an end that is on the rim.
int sl_segment_meets_circle(sl_vec2 a, sl_vec2 b, sl_vec2 center, double radius,
                            double fractions[2]);

// The point at `fraction` of the way from a to b, exact at both ends.
SL_INLINE sl_vec2 sl_point_between(sl_vec2 a, sl_vec2 b, double fraction) {
  return fraction == 1 ? b : sl_step(a, sl_sub(b, a), fraction);
}

// The squared distance from the centre to `p`, less the squared radius: the sign exactly, and the
// size to 2^-42.
double sl_circle_power(sl_vec2 center, double radius, sl_vec2 p);

// How many points two rims share, and each one's offset from the first centre. Circles with the
// same centre have none.
int sl_circles_meet(sl_vec2 center, double radius, sl_vec2 other_center, double other_radius,
                    sl_vec2 offsets[2]);

// The discriminant of a circle and the line through `origin` along d = head - tail:
//   radius^2 |d|^2 - cross(d, center - origin)^2
// which is the square of half their chord, times |d|^2. Its sign is exact, and below zero is a
// miss. Above zero it is good to 2^-36.
double sl_discriminant(sl_vec2 origin, sl_vec2 tail, sl_vec2 head, sl_vec2 center, double radius);

#endif
