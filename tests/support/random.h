// Seeded random numbers that are the same on every machine.
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

// Any value is a good seed.
typedef struct rng {
  uint64_t state;
} rng;

uint64_t random_bits(rng *random);
// From low to high, both included.
int random_int(rng *random, int low, int high);
// From low up to high.
double random_real(rng *random, double low, double high);

#endif
