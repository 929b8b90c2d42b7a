#include "base/formula.h"

const sl_big *sl_exact_set(sl_exact *e, double value) {
  sl_big *result = &e->steps[e->used++];
  sl_big_set(result, value);
  return result;
}

const sl_big *sl_exact_add(sl_exact *e, const sl_big *a, const sl_big *b, int b_sign) {
  sl_big *result = &e->steps[e->used++];
  sl_big_add(result, a, b, b_sign);
  return result;
}

const sl_big *sl_exact_multiply(sl_exact *e, const sl_big *a, const sl_big *b) {
  sl_big *result = &e->steps[e->used++];
  sl_big_multiply(result, a, b);
  return result;
}

int sl_surd_sign(sl_exact *e, sl_surd surd, sl_num root) {
  int whole = surd.whole.big->sign;
  int rest = surd.factor.big->sign * root.big->sign;
  if (whole * rest >= 0) return whole ? whole : rest;
  sl_num rest_squared = sl_num_mul(e, sl_num_square(e, surd.factor), root);
  return whole * sl_num_sub(e, sl_num_square(e, surd.whole), rest_squared).big->sign;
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
