// A seeded player, who holds each input for a while, as people do.
#ifndef TESTS_MOVE_PLAYER_H
#define TESTS_MOVE_PLAYER_H

#include "move/audit.h"
#include "support/random.h"

typedef enum player_shape {
  PLAYER_CIRCLE,
  PLAYER_BOX,
  PLAYER_CAPSULE,
  PLAYER_POLYGON,
  PLAYER_SHAPES
} player_shape;

enum { PLAYER_CORNERS = 32 };

// Its mover's shape points into it, so it cannot be copied.
typedef struct player {
  rng random;
  sl_mover mover;
  sl_vec2 corners[PLAYER_CORNERS];
  double size;
  sl_vec2 input;
  double fall;
  int frames_left;
  bool steady; // Gravity is a constant motion, and not an acceleration.
} player;

// Half of all players are exactly `size` wide, and the others smaller.
void player_begin(player *p, uint64_t seed, player_shape shape, double size, bool has_gravity);

// Puts it at a clear place in the box. False if it finds none.
bool player_place(player *p, audit *check, sl_box within);

// The next frame's motion.
sl_vec2 player_motion(player *p);

#endif
