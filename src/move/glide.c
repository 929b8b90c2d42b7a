#include "move/glide.h"

#include "move/surface.h"

// The speed along an arc is taken at the start of a leg, so a leg turns by 28 degrees at most.
#define GLIDE_LONGEST_ARC 0.25

// The parts of an outline that may be too short to travel, one after another: an arc of no radius,
// a face of no length, and the same again.
enum { GLIDE_MOST_SKIPS = 6 };

// The rate along sl_perp(normal), and the motion that drives it.
typedef struct glide_rate {
  double speed;
  sl_vec2 drive;
  bool on_floor;
} glide_rate;

// A floor keeps the sideways motion whole and takes all the rest. A steep slope that the mover
// walks into takes the sideways motion, so that it can be neither climbed nor clung to.
static glide_rate rate_along(const sl_move_state *move, const sl_near_wall *wall, sl_vec2 normal,
                             sl_vec2 motion, bool walks) {
  glide_rate rate = {sl_cross(normal, motion), motion, false};
  double rise = sl_dot(normal, move->up);
  if (!walks || rise <= SL_NORMAL_TOLERANCE) return rate;
  double sideways = sl_cross(move->up, motion);
  if (sl_contact_kind_of(move, wall, normal) == SL_CONTACT_FLOOR)
    return (glide_rate){sideways / rise, motion, true};
  double lean = sl_cross(move->up, normal);
  if (sideways * lean >= 0) return rate;
  double upwards = sl_dot(move->up, motion);
  if (upwards > 0) {
    double most = upwards / fabs(lean);
    rate.speed = sl_clamp(rate.speed, -most, most);
    return rate;
  }
  // From a floor it only stops, or it would go to and fro where the two are nearly in line.
  rate.drive = sl_scale(move->up, move->stood ? 0 : upwards);
  rate.speed = sl_cross(normal, rate.drive);
  return rate;
}

// The progress at which a walk along an arc has gone sideways by the whole motion. In a bowl it
// ends where the floor does.
static double arc_walked(const sl_move_state *move, const sl_cobstacle *shape,
                         const sl_glide *glide, sl_vec2 motion) {
  double step = sl_cross(move->up, motion) / shape->radius;
  double most = shape->inverted ? move->steepest.y : 1;
  double lean = sl_cross(move->up, glide->normal) + (shape->inverted ? -step : step);
  lean = sl_clamp(lean, -most, most);
  sl_vec2 normal = sl_rotate(move->up, (sl_vec2){sqrt((1 - lean) * (1 + lean)), lean});
  return sl_max(sl_half_tangent(glide->normal, normal, glide->leg.turn), 0);
}

// Makes the leg an arc, and returns the distance to that arc's end.
static double plan_arc(const sl_move_state *move, const sl_cobstacle *shape, uint32_t corner,
                       const glide_rate *rate, sl_glide *glide) {
  sl_leg *leg = &glide->leg;
  bool forwards = rate->speed > 0;
  leg->turn = forwards != shape->inverted ? 1 : -1;
  leg->center = sl_cobstacle_corner(shape, corner);
  leg->horizon = 1;
  if (shape->count > 1) {
    uint32_t face = forwards ? corner : sl_cobstacle_previous(shape, corner);
    leg->horizon =
        sl_min(sl_half_tangent(glide->normal, sl_cobstacle_normal(shape, face), leg->turn), 1);
  }
  if (!(shape->radius > 0)) return 0;
  // The mover leaves a bump where the motion is tangent to it, and stops in a bowl where the motion
  // is square to it.
  sl_vec2 way = sl_unit_or_zero(rate->drive);
  sl_vec2 last = shape->inverted ? sl_negate(way) : sl_scale(sl_perp(way), -leg->turn);
  double wanted = rate->on_floor ? arc_walked(move, shape, glide, rate->drive)
                                 : glide->speed / (2 * shape->radius);
  if (!(rate->on_floor && shape->inverted))
    wanted = sl_min(wanted, sl_half_tangent(glide->normal, last, leg->turn));
  leg->length = sl_max(sl_min(wanted, sl_min(leg->horizon, GLIDE_LONGEST_ARC)), 0);
  return 2 * shape->radius * leg->horizon;
}

// Makes the leg a line, and returns the distance to the face's end.
static double plan_line(const sl_move_state *move, const sl_near_wall *wall, uint32_t face,
                        bool forwards, sl_glide *glide) {
  const sl_cobstacle *shape = &wall->shape;
  sl_leg *leg = &glide->leg;
  uint32_t next = forwards ? sl_cobstacle_next(shape, face) : sl_cobstacle_previous(shape, face);
  sl_vec2 end = sl_cobstacle_corner(shape, forwards ? next : face);
  leg->turn = 0;
  leg->horizon = sl_dot(leg->direction, sl_sub(end, move->position));
  // Where a one-way wall lets go, the mover must get far enough for this face to stop holding it.
  if (!sl_wall_holds(move, wall, sl_cobstacle_normal(shape, next)))
    leg->horizon += SL_CORNER_SKINS * shape->skin;
  if (!glide->is_held) leg->horizon = sl_min(leg->horizon, SL_CORNER_SKINS * shape->skin);
  leg->length = sl_min(glide->speed, leg->horizon);
  return leg->horizon;
}

// The part of the outline that follows this one. An arc starts with the normal of the face before.
static sl_proximity next_side(const sl_cobstacle *shape, sl_proximity side, bool forwards) {
  if (side.on_face && forwards) side.index = sl_cobstacle_next(shape, side.index);
  if (!side.on_face && !forwards) side.index = sl_cobstacle_previous(shape, side.index);
  side.on_face = !side.on_face;
  if (side.on_face) side.normal = sl_cobstacle_normal(shape, side.index);
  return side;
}

bool sl_plan_glide(const sl_move_state *move, const sl_near_wall *wall, sl_proximity side,
                   sl_vec2 motion, bool walks, sl_glide *glide) {
  const sl_cobstacle *shape = &wall->shape;
  double last_speed = 0;
  for (unsigned skips = 0; skips < GLIDE_MOST_SKIPS; skips++) {
    if (sl_dot(side.normal, motion) >= 0 && !shape->inverted) return false;
    glide->is_held = sl_wall_holds(move, wall, side.normal);
    if (!glide->is_held && (skips > 0 || !side.on_face)) return false;
    glide_rate rate = rate_along(move, wall, side.normal, motion, walks);
    if (fabs(rate.speed) <= sl_least_step(wall) || rate.speed * last_speed < 0) return false;
    bool forwards = rate.speed > 0;
    glide->normal = side.normal;
    glide->speed = fabs(rate.speed);
    glide->on_floor = rate.on_floor;
    glide->leg.support = wall;
    glide->leg.direction = forwards ? sl_perp(side.normal) : sl_negate(sl_perp(side.normal));
    double room = side.on_face ? plan_line(move, wall, side.index, forwards, glide)
                               : plan_arc(move, shape, side.index, &rate, glide);
    if (room > 2 * sl_least_step(wall)) return glide->leg.length > 0;
    if (shape->count == 1) return false;
    side = next_side(shape, side, forwards);
    last_speed = rate.speed;
  }
  return false;
}

double sl_glide_share(const sl_move_state *move, const sl_glide *glide, sl_vec2 motion,
                      sl_vec2 start, sl_vec2 end, double progress) {
  if (glide->leg.turn == 0) return progress / glide->speed;
  if (glide->on_floor) return sl_cross(move->up, sl_sub(end, start)) / sl_cross(move->up, motion);
  return 2 * glide->leg.support->shape.radius * progress / glide->speed;
}
