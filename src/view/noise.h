// Randomness for the built-in textures. It repeats every whole unit, so that they tile.
#ifndef SL_VIEW_NOISE_H
#define SL_VIEW_NOISE_H

#include "base/vec.h"

// From 0 up to 1, and the same for the same arguments.
static inline double sl_chance(uint32_t x, uint32_t y, uint32_t seed) {
  uint32_t mixed = x * 0x9e3779b1U + y * 0x85ebca77U + seed * 0xc2b2ae3dU + 0x27d4eb2fU;
  mixed = (mixed ^ mixed >> 15) * 0x2c1b3c6dU;
  mixed = (mixed ^ mixed >> 13) * 0x297a2d39U;
  return (mixed >> 8) * 0x1p-24;
}

static inline double sl_mix(double from, double to, double share) {
  return from + (to - from) * share;
}

// Eases from 0 at `from` to 1 at `to`.
static inline double sl_ease(double from, double to, double value) {
  double t = sl_clamp((value - from) / (to - from), 0, 1);
  return t * t * (3 - 2 * t);
}

// Smooth bumps from -1 to 1, `across` by `down` to the unit. Both are powers of two, and `at` is
// not negative.
static SL_NOINLINE double sl_noise(sl_vec2 at, uint32_t across, uint32_t down, uint32_t seed) {
  uint32_t x = (uint32_t)(at.x * across);
  uint32_t y = (uint32_t)(at.y * down);
  double right = sl_ease(0, 1, at.x * across - x);
  double lower = sl_ease(0, 1, at.y * down - y);
  double rows[2];
  for (uint32_t i = 0; i < 2; i++) {
    uint32_t row = (y + i) & (down - 1);
    rows[i] = sl_mix(sl_chance(x & (across - 1), row, seed),
                     sl_chance((x + 1) & (across - 1), row, seed), right);
  }
  return 2 * sl_mix(rows[0], rows[1], lower) - 1;
}

// Bumps upon bumps, each layer half the size of the last.
static SL_NOINLINE double sl_rough_noise(sl_vec2 at, uint32_t bumps, uint32_t layers,
                                         uint32_t seed) {
  double sum = 0;
  double weight = 0.55;
  for (uint32_t i = 0; i < layers; i++) {
    sum += weight * sl_noise(at, bumps << i, bumps << i, seed + i);
    weight *= 0.58;
  }
  return sum;
}

#endif
