// Seeded trials of random scenes and queries. A failure is shrunk, and printed as C.
#ifndef TESTS_SUPPORT_TRIAL_H
#define TESTS_SUPPORT_TRIAL_H

#include "support/check.h"

#include <stdio.h>

typedef enum trial_size {
  TRIAL_SMALL, // Up to 6 obstacles.
  TRIAL_LARGE, // Up to 400.
  TRIAL_CROWD  // See lattice_crowd.
} trial_size;

typedef struct trial_plan {
  query_kind kind;
  uint64_t first_seed, scenes; // One seed a scene.
  int queries;                 // For each scene.
  trial_size size;
} trial_plan;

typedef struct trial_tally {
  size_t queries;  // Put to the reference.
  size_t answers;  // Of the library's, checked: several for each query.
  size_t excused;  // Of the queries: see comparison.
  size_t failures; // Scenes that failed, and one more if there were too many excuses.
} trial_tally;

// Tries every query on its scene under each history. Prints the first failure of each kind.
trial_tally run_trials(trial_plan plan);

// Whether no more queries were excused than is usual for their kind. If more were, says so.
bool excuses_are_few(query_kind kind, trial_tally tally);

// Builds the model under each history, and checks one query.
bool try_case(const model *m, const query *q, comparison *c);
// Simplifies a case for as long as it keeps failing in the same way.
void shrink_case(model *m, query *q, comparison *c);
void print_case(FILE *file, const model *m, const query *q, history how);

#endif
