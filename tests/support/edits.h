// Edits as plain data, made to a real scene and to its model alike.
#ifndef TESTS_SUPPORT_EDITS_H
#define TESTS_SUPPORT_EDITS_H

#include "support/check.h"

typedef enum edit_kind {
  EDIT_ADD,
  EDIT_OPTIMIZE,
  EDIT_OPTIMIZE_SOME,
  EDIT_REMOVE,
  EDIT_POSE,
  EDIT_SHAPE,
  EDIT_CELL,
  EDIT_ENABLE,
  EDIT_LAYERS,
  EDIT_KINDS
} edit_kind;

typedef struct edit {
  edit_kind kind;
  size_t target; // Taken modulo the number of obstacles.
  uint32_t cell; // Taken modulo the number of cells; the edit flips it. Or modulo 32, how many
                 // edges to optimise.
  model_obstacle values; // What to add, or the new pose, figure or layers.
} edit;

typedef struct twins {
  model model;
  replica replica;
} twins;

// An empty pair, yours to free with twins_destroy. The scene is NULL if the allocator fails.
twins *twins_create(const sl_allocator *allocator);
void twins_destroy(twins *t);

// Edits the scene, and the model too if that succeeds. An edit that does not suit its target does
// nothing.
sl_status twins_edit(twins *t, const edit *e);
// An edit that keeps the model at about `population` obstacles.
void random_edit(lattice *l, const model *m, size_t population, edit *e);

// Checks random queries of this kind and the next, on the edited scene and on one built afresh,
// and what the scene says of itself. False, with the reason printed, on a mismatch.
bool twins_agree(const twins *t, lattice *l, query_kind kind, int queries);

// Prints the failure in `c`, shrunk if a scene built afresh has it too.
void twins_report(const twins *t, query *q, comparison *c);

#endif
