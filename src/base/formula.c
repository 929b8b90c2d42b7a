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
