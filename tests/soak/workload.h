// A broad, seeded use of the library whose every result goes into a hash. It needs nothing but
// libc.
#ifndef TESTS_SOAK_WORKLOAD_H
#define TESTS_SOAK_WORKLOAD_H

#include "support/lattice.h"

// What the work reads, and threads may share.
typedef struct world {
  lattice lattice;
  model model;
  replica replica;
  sl_shape *prepared;
  sl_region *region;
  sl_scene *maze;        // Tiles and movers, for which hub labels can be built.
  sl_pathfinder *finder; // Optimised for the maze.
} world;

// Exits the program if a call fails.
world *world_create(uint64_t seed);
void world_destroy(world *w);

enum { WORKLOAD_PARTS = 8 };
extern const char *const workload_names[WORKLOAD_PARTS];

// Runs one part, and returns `hash` with its results mixed in.
uint64_t run_workload(const world *w, int part, uint64_t hash);

#endif
