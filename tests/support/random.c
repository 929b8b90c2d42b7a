#include "support/random.h"

// SplitMix64 (Steele, Lea and Flood, 2014).
uint64_t random_bits(rng *random) {
  uint64_t z = random->state += 0x9E3779B97F4A7C15U;
  z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
  z = (z ^ z >> 27) * 0x94D049BB133111EBU;
  return z ^ z >> 31;
}

int random_int(rng *random, int low, int high) {
  return low + (int)(random_bits(random) % (uint64_t)(high - low + 1));
}

double random_real(rng *random, double low, double high) {
  return low + (high - low) * (double)(random_bits(random) >> 11) * 0x1p-53;
}
