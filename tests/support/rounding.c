// The places where docs/rules.md lets rounding show. They are asked about only after a mismatch.
#include "support/check.h"

static bool is_about(double a, double b, double tolerance) { return fabs(a - b) <= tolerance; }

double distance_to_wall(const ref_wall *wall, sl_vec2 p) {
  if (wall->round) return fabs(distance_between(p, wall->a) - wall->radius);
  sl_vec2 span = {wall->b.x - wall->a.x, wall->b.y - wall->a.y};
  sl_vec2 to = {p.x - wall->a.x, p.y - wall->a.y};
  double squared = span.x * span.x + span.y * span.y;
  double share = squared > 0 ? fmin(fmax((to.x * span.x + to.y * span.y) / squared, 0), 1) : 0;
  return hypot(to.x - share * span.x, to.y - share * span.y);
}

double scene_tolerance(const ref_walls *walls, sl_vec2 viewer) {
  double size = fmax(fabs(viewer.x), fabs(viewer.y));
  for (size_t i = 0; i < walls->count; i++) size = fmax(size, ref_wall_size(&walls->items[i]));
  return POINT_TOLERANCE * size;
}

// Whether this wall, or another piece of the same edge of a grid, is close to the point.
static bool edge_is_close(const ref_walls *walls, const ref_wall *wall, sl_vec2 p,
                          double tolerance) {
  for (const ref_wall *piece = walls->items; piece < walls->items + walls->count; piece++)
    if (piece->obstacle == wall->obstacle && piece->edge == wall->edge &&
        distance_to_wall(piece, p) <= tolerance)
      return true;
  return false;
}

closeness closeness_at(const ref_walls *walls, sl_vec2 from, sl_vec2 point) {
  double tolerance = scene_tolerance(walls, from);
  closeness close = {0};
  const ref_wall *last = NULL;
  for (const ref_wall *wall = walls->items; wall < walls->items + walls->count; wall++) {
    if (distance_to_wall(wall, point) > tolerance) continue;
    close.walls++;
    close.obstacles += !last || last->obstacle != wall->obstacle;
    close.grazes |= edge_is_close(walls, wall, from, tolerance);
    last = wall;
  }
  return close;
}

// The angle from the eye of one of the wall's two ends, or tangents; NaN from inside a circle.
static double edge_of_shadow(const ref_wall *wall, sl_vec2 eye, int which) {
  sl_vec2 end = which ? wall->b : wall->a;
  double aside = wall->round ? asin(wall->radius / distance_between(end, eye)) : 0;
  return atan2(end.y - eye.y, end.x - eye.x) + (which ? aside : -aside);
}

static bool nearly_touch(const ref_wall *circle, const ref_wall *other, double tolerance) {
  return is_about(distance_to_wall(other, circle->a), circle->radius, tolerance) ||
         (other->round && is_about(distance_between(circle->a, other->a) + other->radius,
                                   circle->radius, tolerance));
}

static bool shadows_nearly_touch(const ref_wall *circle, const ref_wall *other, sl_vec2 eye,
                                 double tolerance) {
  for (int i = 0; i < 4; i++) {
    double turn = edge_of_shadow(circle, eye, i / 2) - edge_of_shadow(other, eye, i % 2);
    if (fabs(remainder(turn, 2 * SL_PI)) * distance_between(circle->a, eye) <= tolerance)
      return true;
  }
  return false;
}

// Whether the line from the eye through the point is within the tolerance of being a tangent.
static bool skims(const ref_wall *circle, sl_vec2 eye, sl_vec2 p, double tolerance) {
  double across = (p.x - eye.x) * (circle->a.y - eye.y) - (p.y - eye.y) * (circle->a.x - eye.x);
  double length = distance_between(p, eye);
  return is_about(fabs(across), circle->radius * length, tolerance * length);
}

bool is_in_sliver(const ref_walls *walls, sl_vec2 eye, sl_vec2 p) {
  double tolerance = scene_tolerance(walls, eye);
  const ref_wall *end = walls->items + walls->count;
  for (const ref_wall *circle = walls->items; circle < end; circle++) {
    if (!circle->round || distance_to_wall(circle, p) > tolerance) continue;
    bool skimmed = skims(circle, eye, p, tolerance);
    if (skimmed && distance_to_wall(circle, eye) <= tolerance) return true;
    for (const ref_wall *other = walls->items; other < end; other++) {
      if (other == circle) continue;
      if (distance_to_wall(other, p) <= tolerance && nearly_touch(circle, other, tolerance))
        return true;
      if (skimmed && shadows_nearly_touch(circle, other, eye, tolerance)) return true;
    }
  }
  return false;
}
