// One move in progress.
//
// The mover is a point in configuration space, and each nearby wall is a C-obstacle (see
// shape/cspace.h). A wall stops the point at its outline, but only if the path would otherwise sink
// deeper than the wall's skin. That one rule lets it past seams and through gaps of its own size.
#ifndef SL_MOVE_STATE_H
#define SL_MOVE_STATE_H

#include "move/body.h"
#include "scene/state.h"

// ---- Tolerances. Those without a unit are multiples of a C-obstacle's `rounding` or `skin`. ----

// The skin, over the largest coordinate of the wall. Rounding to float32 moves each side of a gap
// by up to 2^-24 of each coordinate, which along a diagonal makes 1.42 * 2^-23 for the two.
#define SL_SKIN_PER_COORDINATE (1.5 * 0x1p-23)
// Far from (0, 0) that would show, so the skin is at most this share of the mover's thickness.
#define SL_SKIN_PER_THICKNESS 0x1p-10

// Unit normals that differ by less than this are the same. It covers walls of a few units, at
// coordinates of some thousands, in float32.
#define SL_NORMAL_TOLERANCE 0x1p-13

enum {
  SL_DRIFT_ROUNDINGS = 4,      // A resting mover that has sunk this far is put back on the outline.
  SL_CLEARANCE_ROUNDINGS = 16, // The gap that sl_move_and_slide leaves, and the shortest real step.
  SL_LEAST_SKIN_ROUNDINGS = 64, // Room for that gap on both sides of a corridor, twice over.
  SL_OVERLAP_SKINS = 2, // Deeper than this is an overlap. Moving never takes a mover so deep.
  SL_CORNER_SKINS = 4,  // A mover that is this far along from a corner is no longer at it.
  SL_FLAT_SKINS = 4     // The radius that a mover of no thickness is given, to have two sides.
};

enum { SL_NEAR_WALLS = 48 };

typedef struct sl_near_wall {
  sl_cobstacle shape;
  sl_box box; // Holds every position within SL_OVERLAP_SKINS of `shape`.
  sl_id id;
  uint32_t tag;
  double circle_radius; // The wall's own, if it is round.
  // A move asks about the same position several times running, so the last answer is kept.
  sl_vec2 measured_at;
  sl_proximity measured;
} sl_near_wall;

SL_INLINE sl_proximity sl_wall_proximity(sl_near_wall *wall, sl_vec2 position) {
  if (!sl_same(position, wall->measured_at)) {
    wall->measured_at = position;
    wall->measured = sl_cobstacle_proximity(&wall->shape, position);
  }
  return wall->measured;
}

// A wall, and how the mover lies against it.
typedef struct sl_wall_touch {
  sl_near_wall wall;
  sl_proximity proximity;
} sl_wall_touch;

// The walls that the mover could touch from any position in `box`. An empty box means that none
// have been gathered, or that there were too many to keep.
typedef struct sl_wall_cache {
  sl_box box;
  bool may_hold_center; // The box of some run of a shape held the mover's centre at the time.
  unsigned count;
  sl_near_wall walls[SL_NEAR_WALLS];
} sl_wall_cache;

typedef struct sl_move_state {
  const sl_scene *scene;
  sl_filter filter;
  sl_vec2 position;
  sl_vec2 heading;   // Of the last slide along a wall.
  sl_vec2 walked_to; // The last place that a slide showed to be on a floor.

  const sl_mover *mover;         // As it was before this move; NULL for sl_move_and_slide.
  const sl_mover_memory *memory; // NULL if there was no last move, or it has been put elsewhere.
  sl_vec2 up;                    // Unit length, or (0, 0).
  sl_vec2 steepest;              // The cosine and sine of the steepest floor.
  double step_height;
  bool drop_through;
  bool wedged;         // It has ended on no floor, but walls keep it from falling.
  bool stood;          // It began on a floor, or has come to one since.
  double misplacement; // How far the caller may have moved it, as by rounding its position.
  sl_id carrier;       // While a floor is carrying it, that floor, which is then no obstacle.

  sl_vec2 pressed_normal; // Of the last wall that stopped it.
  sl_id pressed_id;
  unsigned met_count;
  sl_mover_contact met[SL_MAX_MOVER_CONTACTS]; // The surfaces that it has touched on the way.

  sl_wall_cache cache;
  sl_mover_body body;
} sl_move_state;

SL_INLINE bool sl_has_gravity(const sl_move_state *move) {
  return move->up.x != 0 || move->up.y != 0;
}

SL_INLINE bool sl_is_one_way(const sl_near_wall *wall) { return wall->tag & SL_WALL_ONE_WAY; }

SL_INLINE bool sl_is_overlap(const sl_near_wall *wall, double distance) {
  return distance < -SL_OVERLAP_SKINS * wall->shape.skin;
}

// The shortest distance that counts as a step, beside this wall.
SL_INLINE double sl_least_step(const sl_near_wall *wall) {
  return SL_CLEARANCE_ROUNDINGS * wall->shape.rounding;
}

// The same where the mover is now, whatever walls are near.
SL_INLINE double sl_least_step_here(const sl_move_state *move) {
  return SL_CLEARANCE_ROUNDINGS * SL_CSPACE_ROUNDING *
         (sl_magnitude(move->position) + sl_box_magnitude(move->body.box));
}

#endif
