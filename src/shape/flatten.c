// Ellipses and capsules as polygons.
#include "shape/edge.h"

// How many equal chords keep within `tolerance` of a quarter circle; 0 if the numbers are invalid
// or call for more than SL_MAX_POINTS. A chord over the angle t strays by at most radius * t^2 / 8.
static size_t chords_per_quarter(double radius, double tolerance) {
  if (!(radius >= 0 && radius <= SL_MAX_COORDINATE && tolerance > 0)) return 0;
  double chords = sl_max(ceil(SL_PI / 2 * sqrt(radius / (8 * tolerance))), 1);
  return chords < SL_MAX_POINTS / 4.0 ? (size_t)chords : 0;
}

static sl_vec2 chord_direction(size_t chord, size_t per_quarter) {
  return sl_direction(SL_PI / 2 * (double)chord / (double)per_quarter);
}

size_t sl_ellipse_points(sl_vec2 center, sl_vec2 radii, double angle, double tolerance,
                         sl_vec2 *points, size_t capacity) {
  if (!sl_point_is_valid(center) || !(radii.x >= 0 && radii.y >= 0) || !isfinite(angle)) return 0;
  // An ellipse is its larger circle squashed, which brings no chord further from its arc.
  size_t per_quarter = chords_per_quarter(sl_magnitude(radii), tolerance);
  size_t count = 4 * per_quarter;
  sl_vec2 turn = sl_direction(angle);
  for (size_t i = 0; count <= capacity && i < count; i++) {
    sl_vec2 round = chord_direction(i, per_quarter);
    points[i] = sl_place((sl_vec2){round.x * radii.x, round.y * radii.y}, center, turn);
  }
  return count;
}

size_t sl_capsule_points(sl_vec2 a, sl_vec2 b, double radius, double tolerance, sl_vec2 *points,
                         size_t capacity) {
  if (!sl_point_is_valid(a) || !sl_point_is_valid(b)) return 0;
  if (sl_same(a, b))
    return sl_ellipse_points(a, (sl_vec2){radius, radius}, 0, tolerance, points, capacity);
  size_t per_quarter = chords_per_quarter(radius, tolerance);
  size_t per_end = per_quarter ? 2 * per_quarter + 1 : 0;
  sl_vec2 side = sl_perp(sl_unit_or_zero(sl_sub(b, a)));
  for (size_t i = 0; 2 * per_end <= capacity && i < per_end; i++) {
    sl_vec2 offset = sl_rotate(sl_scale(chord_direction(i, per_quarter), radius), side);
    points[i] = sl_add(a, offset);
    points[per_end + i] = sl_sub(b, offset);
  }
  return 2 * per_end;
}
