// Each call about shapes, judged by the reference. A check tries plain and prepared copies, and
// fails the test with both shapes printed.
#ifndef TESTS_SHAPE_CHECKS_H
#define TESTS_SHAPE_CHECKS_H

#include "sightline.h"

// `motion` serves for sweeps and rays.
typedef struct duel {
  sl_shape a, b;
  sl_vec2 motion;
} duel;

// Each returns whether the answer was yes, or something was found.
typedef bool duel_check(const duel *d);

duel_check check_overlaps, check_covers, check_crossings, check_distance, check_sweep,
    check_separation, check_cast, check_area;

// How many times longer than usual to run, from the environment's SOAK.
int soak_factor(void);

#endif
