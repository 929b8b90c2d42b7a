// Which edges or faces lie in which direction from the light. A few are told apart by 64 sectors,
// with a bit each. Among thousands, each sector would hold a share of them all, so those go in the
// tracer's index, by their exact directions.
#ifndef SL_LIGHT_SECTORS_H
#define SL_LIGHT_SECTORS_H

#include "base/bits.h"
#include "light/tracer.h"

// From this many edges or faces on, the index is quicker than the sectors.
enum { SL_CROWDED_SECTORS = 2048 };

// Far more than the rounding of a pseudo-angle.
#define SL_BEARING_ROUNDING 0x1p-30

// Directions from the light, as pseudo-angles with 4 to a turn. `to` is not below `from`, which is
// above 0. Those that are 4 or more apart hold every direction.
typedef struct sl_bearings {
  double from, to;
} sl_bearings;

// A number from 0 to 4 that grows with the vector's angle, by 1/2 to 1 for each radian.
SL_INLINE double sl_light_pseudo_angle(sl_vec2 v) {
  double turn = v.x / (fabs(v.x) + fabs(v.y));
  return v.y >= 0 ? 1 - turn : 3 + turn;
}

// How far a line from the disc may stray from its own direction, as seen from the centre. At
// distance d that is asin(radius / d), which for d over 2.5 radii changes more slowly than this
// does.
SL_INLINE double sl_stray_at(const sl_tracer *tracer, double distance) {
  return 1.1 * tracer->light.radius / distance;
}

// The directions from a round to b, by less than a half turn, and those to either side that a line
// from the disc may stray into.
SL_INLINE sl_bearings sl_bearings_between(const sl_tracer *tracer, sl_vec2 a, sl_vec2 b,
                                          double nearest) {
  if (nearest <= 2.5 * tracer->light.radius) return (sl_bearings){4, 8};
  double stray = sl_stray_at(tracer, nearest) + SL_BEARING_ROUNDING;
  double from = sl_light_pseudo_angle(a), to = sl_light_pseudo_angle(b);
  if (to < from - 1) to += 4;
  return (sl_bearings){sl_min(from, to) + 4 - stray, sl_max(from, to) + 4 + stray};
}

SL_INLINE uint64_t sl_sectors_of(sl_bearings bearings) {
  return sl_ring_bits((uint32_t)(16 * bearings.from), (uint32_t)(16 * bearings.to));
}

// Where a segment lies as seen from the light, with room for the lines from any part of the disc.
typedef struct sl_polar_box {
  sl_bearings bearings;
  double nearest, farthest;
} sl_polar_box;

SL_INLINE sl_polar_box sl_polar_box_of(const sl_tracer *tracer, sl_vec2 a, sl_vec2 b) {
  sl_vec2 along = sl_sub(b, a);
  double t = -sl_dot(a, along) / sl_dot(along, along);
  double nearest = sl_length(sl_step(a, along, t > 0 ? sl_min(t, 1) : 0));
  bool turns_left = sl_cross(a, b) >= 0;
  return (sl_polar_box){
      sl_bearings_between(tracer, turns_left ? a : b, turns_left ? b : a, nearest), nearest,
      sqrt(sl_max(sl_dot(a, a), sl_dot(b, b)))};
}

// Whether they run on past the end of a turn, where pseudo-angles start again.
SL_INLINE bool sl_bearings_wrap(sl_bearings bearings) {
  return bearings.from < 4 || bearings.to >= 8;
}

#endif
