// An independent check of each step that a mover takes. It reads the walls back through the public
// interface, and measures them in world space with plain distances, sharing no code with src/move.
#ifndef TESTS_MOVE_AUDIT_H
#define TESTS_MOVE_AUDIT_H

#include "sightline.h"

typedef struct audit audit;

// How often each thing happened, so that a test can insist that its walk was eventful.
typedef struct audit_counts {
  size_t steps, free_steps, slides, rests, pushes, crushes, landings;
  double deepest; // The deepest that a mover which was not crushed ended in a wall.
} audit_counts;

// Obstacles with the option `moving` are read again before each step, and the rest only now.
audit *audit_create(const sl_scene *scene);
void audit_destroy(audit *check);

// Whether the mover is clear of every wall and solid.
bool audit_is_clear(audit *check, const sl_mover *mover);

// Moves the mover, and returns what was wrong with the step, or NULL.
const char *audit_move(audit *check, sl_mover *mover, sl_vec2 motion, audit_counts *counts);

#endif
