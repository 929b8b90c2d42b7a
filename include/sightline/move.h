// Characters that walk, slide and stand. Include <sightline.h>, not this file.
//
// 1. A character may rest in contact, and moves freely along or away from what it touches. A gap of
//    exactly its size lets it through, and so does one that float32 rounding has made smaller.
// 2. If it starts in an obstacle's outline, it is first pushed clear by the shortest way that
//    crosses no other wall.
// 3. If there is no room nearby it is crushed, and stays on its own side of every wall that did not
//    move.
// 4. With `up` it stands still on floors, keeps to them going down, and is carried by one that
//    moves.
// 5. A one-way wall stops it only once it has wholly cleared that wall, and never from the side.
//
// No call here allocates. If the character is also an obstacle, have the filter ignore it.
#ifndef SIGHTLINE_MOVE_H
#define SIGHTLINE_MOVE_H

#include "scene.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The most points in a mover's shape.
#define SL_MAX_MOVER_POINTS 256
/// The most contacts that one move reports.
#define SL_MAX_MOVER_CONTACTS 16

/// What a surface is to a mover. Without `up`, every one is a wall.
typedef enum sl_contact_kind {
  SL_CONTACT_WALL,
  SL_CONTACT_FLOOR,
  SL_CONTACT_CEILING
} sl_contact_kind;

/// Something that a mover touched.
typedef struct sl_mover_contact {
  sl_vec2 point;  ///< On the obstacle.
  sl_vec2 normal; ///< Unit length, facing the mover.
  sl_id id;
  sl_contact_kind kind;
} sl_mover_contact;

/// What a mover keeps from one move to the next. It is not for you to read or write.
typedef struct sl_mover_memory {
  bool has_moved;
  uint32_t passing_count;
  sl_vec2 position, heading;
  sl_id floor;
  sl_vec2 floor_point, floor_marks[3];
  sl_id passing_ids[8];
  uint32_t passing_edges[8];
} sl_mover_memory;

/// A character. It is a plain value: copy it to save its state, and change any setting between
/// moves.
typedef struct sl_mover {
  sl_shape shape;   ///< Any convex shape, about the mover's (0, 0). It never turns.
  double radius;    ///< Rounds the shape out by this much, so a segment becomes a true capsule.
  sl_vec2 position; ///< Set it to place the mover.
  sl_vec2 up;       ///< Against gravity, of any length. (0, 0) is for a top-down game.
  double max_slope; ///< The angle of the steepest floor, below a quarter turn. At first 45 degrees.
  double step_height; ///< The highest step that it walks up and down. At first 0.
  double max_push;    ///< How far it may be pushed clear. 0 means twice its width or height.
  bool drop_through;  ///< While this is set, one-way floors (top-down: walls) let it by.

  // What the last move found.
  bool on_floor;            ///< It ended on a floor.
  bool on_wall, on_ceiling; ///< It met one on the way, or ended against one.
  bool crushed;             ///< It is in an obstacle, and there is no room within `max_push`.
  size_t contact_count;
  /// Each surface that it ends against, the floor that it stands on first; then those that it met
  /// on the way.
  sl_mover_contact contacts[SL_MAX_MOVER_CONTACTS];

  sl_mover_memory memory;
} sl_mover;

/// A top-down mover with the default settings. If the shape is a view, its points must outlive it.
sl_mover sl_mover_at(const sl_shape *shape, sl_vec2 position);

/// Moves it by `motion`, sliding along what it meets. Fails by naming a bad number, as
/// sl_shape_check does, with SL_ERROR_LIMIT past SL_MAX_MOVER_POINTS, or with SL_ERROR_ARGUMENT if
/// the shape is not convex or `max_slope` is a quarter turn or more.
sl_status sl_move(const sl_scene *scene, sl_mover *mover, sl_vec2 motion, const sl_filter *filter);

/// Where a round character ends up.
typedef struct sl_slide {
  sl_vec2 position;
  sl_vec2 normal; ///< Of the last wall that it pressed against, facing it; (0, 0) if none.
  sl_id id;       ///< That wall's obstacle, or SL_NO_ID.
} sl_slide;

/// sl_move for a top-down circle that keeps no state, under rules 1, 2 and 5. It stops a rounding
/// short of walls, and one that is wholly inside a solid stays inside. False, with `slide` left
/// alone, only for invalid input.
bool sl_move_and_slide(const sl_scene *scene, sl_vec2 center, double radius, sl_vec2 motion,
                       const sl_filter *filter, sl_slide *slide);

#ifdef __cplusplus
}
#endif
#endif
