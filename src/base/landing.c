#include "base/landing.h"

#include "base/meet.h"

static sl_vec2 landing_unit(sl_vec2 v) {
  double length = sl_length(v);
  return (sl_vec2){v.x / length + 0, v.y / length + 0};
}

// The side of the touched edge or circle that a point is on.
static int side_of_outline(const sl_touch *touch, sl_vec2 p) {
  if (touch->kind == SL_TOUCH_EDGE) return sl_orient(touch->a, touch->b, p);
  return sl_circle_side(touch->a, touch->b.x, p);
}

// Moves the point along `away` until it is on the outline or on `near_side` of it. At a shallow
// angle this is far less than backing along the beam would take.
static sl_vec2 lift_off_outline(const sl_beam *beam, const sl_touch *touch, sl_vec2 point,
                                sl_vec2 away, int near_side) {
  double size = sl_max(sl_magnitude(touch->a), sl_magnitude(touch->b));
  double lift = SL_ROUNDOFF * size;
  // A circle may be too small to step into, so the search ends within the promised error.
  double most = 0x1p-45 * sl_max(size, sl_magnitude(beam->origin));
  sl_vec2 lifted = point;
  for (int tries = 0; tries < 256 && lift <= most && side_of_outline(touch, lifted) == -near_side;
       tries++) {
    lifted = sl_step(point, away, lift);
    lift *= 2;
  }
  return lifted;
}

static sl_landing land_on_shallow_edge(const sl_beam *beam, const sl_touch *touch) {
  double rate = sl_cross_precisely(beam->tail, beam->head, touch->a, touch->b);
  double along = sl_cross_precisely(beam->origin, touch->a, touch->a, touch->b) / rate;
  if (!isfinite(along)) along = touch->along; // Only below the exact range of coordinates.
  sl_vec2 normal = landing_unit(sl_scale(sl_perp(sl_sub(touch->b, touch->a)), copysign(1, rate)));
  sl_vec2 point = sl_step(beam->origin, beam->direction, along);
  if (touch->a.x == touch->b.x) point.x = touch->a.x;
  if (touch->a.y == touch->b.y) point.y = touch->a.y;
  return (sl_landing){lift_off_outline(beam, touch, point, normal, rate > 0 ? 1 : -1),
                      along * sl_length(beam->direction), normal};
}

static sl_landing land_on_circle(const sl_beam *beam, const sl_touch *touch) {
  sl_vec2 d = beam->direction;
  double radius = touch->b.x;
  double distance = touch->along * sl_length(d);
  if (radius == 0) return (sl_landing){touch->a, distance, sl_beam_reverse(beam)};

  // From the beam's own offset and not the rounded point, so a small, far circle's is as good.
  int near_side = touch->kind == SL_TOUCH_LEAVE ? -1 : 1;
  double offset = sl_cross_value(beam->tail, beam->head, beam->origin, touch->a);
  double chord = sl_chord_measure(beam->origin, beam->tail, beam->head, touch->a, radius);
  sl_vec2 normal =
      landing_unit(sl_step(sl_scale(d, -sqrt(sl_max(chord, 0))), sl_perp(d), -offset * near_side));
  sl_vec2 point = sl_step(beam->origin, d, touch->along);
  sl_landing landing = {lift_off_outline(beam, touch, point, normal, near_side), distance, normal};
  // The centre may be the only point that a tiny circle holds.
  if (near_side < 0 && side_of_outline(touch, landing.point) > 0) landing.point = touch->a;
  if (touch->kind == SL_TOUCH_TANGENT) landing.normal = sl_beam_reverse(beam);
  return landing;
}

sl_landing sl_land(const sl_beam *beam, const sl_touch *touch) {
  if (sl_touch_is_at_origin(touch)) return (sl_landing){beam->origin, 0, sl_beam_reverse(beam)};
  if (touch->kind == SL_TOUCH_CORNER)
    return (sl_landing){touch->a, sl_length(sl_sub(touch->a, beam->origin)), sl_beam_reverse(beam)};
  if (touch->kind != SL_TOUCH_EDGE) return land_on_circle(beam, touch);
  sl_landing landing;
  return sl_land_on_edge(beam, touch->a, touch->b, 0, &landing) ? landing
                                                                : land_on_shallow_edge(beam, touch);
}
