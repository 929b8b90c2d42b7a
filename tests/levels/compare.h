// Whether two levels hold the same things, for tests and fuzzers.
#ifndef TESTS_LEVELS_COMPARE_H
#define TESTS_LEVELS_COMPARE_H

#include <sightline_levels.h>

// NULL if their obstacles, markers, objects and layers are equal; else which part differs.
const char *level_difference(const sl_level *a, const sl_level *b);
// The same for just their obstacles and markers.
const char *scene_difference(const sl_level *a, const sl_level *b);

#endif
