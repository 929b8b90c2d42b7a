// Learns the chances of a choice among 16 values. Each context seen has a score for every value,
// and a value's odds are 2 to the power of a weighted sum of its scores. Scores and weights follow
// the gradient of the coded length, and a context's steps shrink as it learns.
#ifndef SL_JS_PACK_MODEL_H
#define SL_JS_PACK_MODEL_H

#include "reader.h"

#include <wasm_simd128.h>

enum {
  VALUES = 16,
  SLOT_BITS = 18, // One more saves 1% of the bytes, and doubles the 9 MB that unpacking borrows.
  // Chances, surprises and weights are fractions of this many bits.
  FRACTION_BITS = 15,
  CERTAIN = (1 << FRACTION_BITS) - 1,
  SLIGHT_SURPRISE = 1000, // Less is not worth the time to learn from.
  REAL_SURPRISE = 4000,   // Less is not worth a slot.
  FIRST_WEIGHT = 1 << 14, // At which a score of 1024 doubles the odds.
  WEIGHT_STEP = 2400,
  FIRST_STEP = 2000,
  BUSY_STEP = 1100,
  LEAST_STEP = 70,
  WEAR = 80,
  TRAIT_STEP = 130
};

typedef int16_t eight __attribute__((vector_size(16), aligned(4)));
typedef float four __attribute__((vector_size(16)));

typedef union per_value {
  struct {
    eight low, high;
  };
  int16_t of[VALUES];
} per_value;

// A context's hash picks a slot with its high bits, and is known there by its low ones.
typedef struct slot {
  uint16_t key, step;
  per_value scores;
} slot;

static slot slots[1 << SLOT_BITS];
// Where the values stand for locals, each also scores by what its local is like.
static int16_t trait_scores[1 << 16];

static void start_model(void) {
  for (unsigned i = 0; i < 1 << SLOT_BITS; i++) slots[i].step = FIRST_STEP;
}

static slot *slot_of(uint32_t key) { return &slots[key >> (32 - SLOT_BITS)]; }
static eight all(int16_t value) { return wasm_i16x8_splat(value); }
static eight times(eight a, eight fraction) { return wasm_i16x8_q15mulr_sat(a, fraction); }

// Shifted into a float's exponent, a sum gives 2 to its power within 6%.
static four odds_of(v128_t sums) { return (four)(sums * (1 << 14) + (127 << 23)); }

// Adding 2^23 leaves a float's whole part in its low bits.
static eight rounded(four a, four b) {
  return wasm_i16x8_shuffle(a + 0x1p23F, b + 0x1p23F, 0, 2, 4, 6, 8, 10, 12, 14);
}

// Each chance is at least 1, and together they are at most CERTAIN.
static per_value chances_of(per_value sums) {
  four odds[] = {odds_of(wasm_i32x4_extend_low_i16x8(sums.low)),
                 odds_of(wasm_i32x4_extend_high_i16x8(sums.low)),
                 odds_of(wasm_i32x4_extend_low_i16x8(sums.high)),
                 odds_of(wasm_i32x4_extend_high_i16x8(sums.high))};
  four total = (odds[0] + odds[1]) + (odds[2] + odds[3]);
  total += __builtin_shufflevector(total, total, 2, 3, 0, 1);
  total += __builtin_shufflevector(total, total, 1, 0, 3, 2);
  four scale = (float)(CERTAIN - 25) / total;
  return (per_value){.low = rounded(odds[0] * scale, odds[1] * scale) + 1,
                     .high = rounded(odds[2] * scale, odds[3] * scale) + 1};
}

static per_value predict(const uint32_t keys[CONTEXTS], const per_value weights[CONTEXTS],
                         per_value sums) {
  for (unsigned i = 0; i < CONTEXTS; i++) {
    const slot *s = slot_of(keys[i]);
    eight is_owner = all(s->key) == all(keys[i]);
    sums.low += times(s->scores.low, weights[i].low) & is_owner;
    sums.high += times(s->scores.high, weights[i].high) & is_owner;
  }
  return chances_of(sums);
}

// A busy owner is worn down before its slot changes hands.
static bool claim_slot(slot *s, uint16_t key, uint32_t surprise) {
  if (s->key == key) return true;
  if (surprise < REAL_SURPRISE) return false;
  if (s->step < BUSY_STEP) {
    s->step += WEAR;
    return false;
  }
  *s = (slot){.key = key, .step = FIRST_STEP};
  return true;
}

static void descend(per_value *numbers, per_value slope, per_value step) {
  numbers->low = wasm_i16x8_sub_sat(numbers->low, times(slope.low, step.low));
  numbers->high = wasm_i16x8_sub_sat(numbers->high, times(slope.high, step.high));
}

static void learn(const uint32_t keys[CONTEXTS], per_value weights[CONTEXTS], per_value chances,
                  uint32_t value) {
  uint32_t surprise = CERTAIN - chances.of[value];
  if (surprise < SLIGHT_SURPRISE) return;
  eight apart = all(value) - (eight){0, 1, 2, 3, 4, 5, 6, 7};
  per_value error = {.low = chances.low - ((apart == 0) & CERTAIN),
                     .high = chances.high - ((apart == 8) & CERTAIN)};
  per_value slight = {.low = times(error.low, all(WEIGHT_STEP)),
                      .high = times(error.high, all(WEIGHT_STEP))};
  for (unsigned i = 0; i < CONTEXTS; i++) {
    slot *s = slot_of(keys[i]);
    if (!claim_slot(s, keys[i], surprise)) continue;
    s->step -= ((s->step - LEAST_STEP) * s->step >> 12) * surprise >> FRACTION_BITS;
    descend(&weights[i], slight, s->scores);
    eight step = all(s->step * context_paces[i] >> 2);
    descend(&s->scores, error, (per_value){.low = step, .high = step});
  }
}

typedef uint32_t trait_list[VALUES - 1][2];

static per_value score_traits(trait_list traits) {
  per_value sums = {0};
  for (unsigned i = 0; i < VALUES - 1; i++)
    sums.of[i] = trait_scores[traits[i][0] >> 16] + trait_scores[traits[i][1] >> 16];
  return sums;
}

static void learn_traits(trait_list traits, per_value chances, uint32_t value) {
  for (unsigned i = 0; i < VALUES - 1; i++) {
    int error = chances.of[i] - (i == value) * CERTAIN;
    int change = (error * TRAIT_STEP + CERTAIN / 2) >> FRACTION_BITS;
    trait_scores[traits[i][0] >> 16] -= change;
    trait_scores[traits[i][1] >> 16] -= change;
  }
}

#endif
