#include "base/big.h"

#include <string.h>

enum { WIDEST_RESULT = 2 * SL_BIG_LIMBS };

static void store_trimmed(sl_big *result, int sign, int exponent, const uint32_t *limbs,
                          int count) {
  while (count > 0 && limbs[count - 1] == 0) count--;
  int first = count > SL_BIG_LIMBS ? count - SL_BIG_LIMBS : 0;
  while (first < count && limbs[first] == 0) first++;
  result->count = count - first;
  result->sign = result->count ? sign : 0;
  result->exponent = exponent + first;
  for (int i = first; i < count; i++) result->limbs[i - first] = limbs[i];
}

void sl_big_set(sl_big *result, double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  unsigned biased = (unsigned)(bits >> 52) & 0x7FF;
  uint64_t mantissa = (bits & ((1ULL << 52) - 1)) | (uint64_t)(biased != 0) << 52;
  // The mantissa's lowest bit is worth 2^(position - 34 * 32).
  unsigned position = (biased ? biased : 1) + 13;
  unsigned shift = position % 32;
  uint64_t low = mantissa << shift;
  uint32_t limbs[3] = {(uint32_t)low, (uint32_t)(low >> 32),
                       (uint32_t)(mantissa >> 32 >> (32 - shift))};
  store_trimmed(result, value < 0 ? -1 : 1, (int)(position / 32) - 34, limbs, 3);
}

static uint32_t limb_at(const sl_big *big, int exponent) {
  unsigned index = (unsigned)(exponent - big->exponent);
  return index < (unsigned)big->count ? big->limbs[index] : 0;
}

static int top_of(const sl_big *big) { return big->exponent + big->count; }

static bool is_smaller(const sl_big *a, const sl_big *b) {
  if (!a->sign || !b->sign) return b->sign != 0;
  if (top_of(a) != top_of(b)) return top_of(a) < top_of(b);
  for (int at = top_of(a) - 1; at >= a->exponent || at >= b->exponent; at--)
    if (limb_at(a, at) != limb_at(b, at)) return limb_at(a, at) < limb_at(b, at);
  return false;
}

void sl_big_add(sl_big *result, const sl_big *a, const sl_big *b, int b_sign) {
  bool swapped = is_smaller(a, b);
  const sl_big *large = swapped ? b : a;
  const sl_big *small = swapped ? a : b;
  int64_t small_sign = (int64_t)a->sign * b->sign * b_sign;
  int top = top_of(large) + 1;
  int bottom = small->sign && small->exponent < large->exponent ? small->exponent : large->exponent;
  if (top - bottom > WIDEST_RESULT) bottom = top - WIDEST_RESULT;

  uint32_t limbs[WIDEST_RESULT];
  int count = 0;
  for (int64_t carry = 0; count < top - bottom; count++) {
    int64_t sum =
        carry + limb_at(large, bottom + count) + small_sign * limb_at(small, bottom + count);
    limbs[count] = (uint32_t)sum;
    carry = (sum > UINT32_MAX) - (sum < 0);
  }
  store_trimmed(result, swapped ? b->sign * b_sign : a->sign, bottom, limbs, count);
}

void sl_big_multiply(sl_big *result, const sl_big *a, const sl_big *b) {
  uint32_t limbs[WIDEST_RESULT];
  int count = a->count + b->count;
  memset(limbs, 0, (size_t)count * sizeof *limbs);
  for (int i = 0; i < a->count; i++) {
    uint64_t carry = 0;
    for (int j = 0; j < b->count; j++) {
      carry += (uint64_t)a->limbs[i] * b->limbs[j] + limbs[i + j];
      limbs[i + j] = (uint32_t)carry;
      carry >>= 32;
    }
    limbs[i + b->count] = (uint32_t)carry;
  }
  store_trimmed(result, a->sign * b->sign, a->exponent + b->exponent, limbs, count);
}

double sl_big_to_double(const sl_big *big) {
  int bottom = top_of(big) - 3;
  double value = limb_at(big, bottom) + limb_at(big, bottom + 1) * 0x1p32;
  return big->sign * ldexp(value + limb_at(big, bottom + 2) * 0x1p64, 32 * bottom);
}
