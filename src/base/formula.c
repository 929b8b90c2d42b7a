#include "base/formula.h"

#include <string.h>

enum { BIG_HEAD_WORDS = offsetof(sl_big, limbs) / sizeof(uint32_t), BIG_FEWEST_LIMBS = 3 };

static sl_big *next_step(sl_exact *e) { return (sl_big *)(e->words + e->used); }

// Only coordinates below the exact range can use up the room. They lose their lowest bits.
static const sl_big *keep_step(sl_exact *e) {
  sl_big *big = next_step(e);
  size_t promised = (SL_FORMULA_STEPS - ++e->steps) * (BIG_HEAD_WORDS + BIG_FEWEST_LIMBS);
  int excess = big->count - (int)(SL_FORMULA_WORDS - promised - e->used - BIG_HEAD_WORDS);
  if (excess > 0) {
    big->count -= excess;
    big->exponent += excess;
    memmove(big->limbs, big->limbs + excess, (size_t)big->count * sizeof *big->limbs);
  }
  e->used += BIG_HEAD_WORDS + (size_t)big->count;
  return big;
}

const sl_big *sl_exact_set(sl_exact *e, double value) {
  sl_big_set(next_step(e), value);
  return keep_step(e);
}

const sl_big *sl_exact_add(sl_exact *e, const sl_big *a, const sl_big *b, int b_sign) {
  sl_big_add(next_step(e), a, b, b_sign);
  return keep_step(e);
}

const sl_big *sl_exact_multiply(sl_exact *e, const sl_big *a, const sl_big *b) {
  sl_big_multiply(next_step(e), a, b);
  return keep_step(e);
}

int sl_surd_sign(sl_exact *e, sl_surd surd, sl_num root) {
  int whole = surd.whole.big->sign;
  int rest = surd.factor.big->sign * root.big->sign;
  if (whole * rest >= 0) return whole ? whole : rest;
  const sl_big *rest_squared =
      sl_exact_multiply(e, sl_exact_multiply(e, surd.factor.big, surd.factor.big), root.big);
  return whole *
         sl_exact_add(e, sl_exact_multiply(e, surd.whole.big, surd.whole.big), rest_squared, -1)
             ->sign;
}

static sl_surd surd_squared(sl_exact *e, sl_surd surd, sl_num root) {
  sl_num mixed = sl_num_mul(e, surd.whole, surd.factor);
  return (sl_surd){sl_num_add(e, sl_num_square(e, surd.whole),
                              sl_num_mul(e, sl_num_square(e, surd.factor), root)),
                   sl_num_add(e, mixed, mixed)};
}

int sl_nested_surd_sign(sl_exact *e, sl_surd first, sl_surd second, sl_num root,
                        sl_num outer_root) {
  int whole = sl_surd_sign(e, first, root);
  int rest = sl_surd_sign(e, second, root) * outer_root.big->sign;
  if (whole * rest >= 0) return whole ? whole : rest;
  sl_surd one = surd_squared(e, first, root);
  sl_surd other = surd_squared(e, second, root);
  sl_surd difference = {sl_num_sub(e, one.whole, sl_num_mul(e, other.whole, outer_root)),
                        sl_num_sub(e, one.factor, sl_num_mul(e, other.factor, outer_root))};
  return whole * sl_surd_sign(e, difference, root);
}
