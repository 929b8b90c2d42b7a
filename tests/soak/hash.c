// Prints the hash of each part of the workload, for comparing one build with another.
#include "soak/workload.h"

#include <stdio.h>

int main(void) {
  uint64_t hashes[WORKLOAD_PARTS] = {0};
  for (int seed = 0; seed < 2 * HISTORIES * LATTICE_STYLES; seed++) {
    world *w = world_create(seed);
    for (int part = 0; part < WORKLOAD_PARTS; part++)
      hashes[part] = run_workload(w, part, hashes[part]);
    world_destroy(w);
  }
  for (int part = 0; part < WORKLOAD_PARTS; part++)
    printf("%-8s %016llx\n", workload_names[part], (unsigned long long)hashes[part]);
  return 0;
}
