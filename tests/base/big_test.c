// Big numbers against GMP's rationals.
#include "base/big.h"
#include "support/random.h"
#include "support/test.h"

#include <float.h>
#include <gmp.h>

static void to_rational(mpq_t result, const sl_big *big) {
  mpq_set_ui(result, 0, 1);
  mpz_import(mpq_numref(result), big->count, -1, sizeof *big->limbs, 0, 0, big->limbs);
  if (big->exponent >= 0) mpq_mul_2exp(result, result, 32L * big->exponent);
  else mpq_div_2exp(result, result, -32L * big->exponent);
  if (big->sign < 0) mpq_neg(result, result);
}

static void expect_equal(const sl_big *big, const mpq_t right) {
  mpq_t value;
  mpq_init(value);
  to_rational(value, big);
  bool trimmed = !big->count || (big->limbs[0] && big->limbs[big->count - 1]);
  if (!mpq_equal(value, right) || big->sign != mpq_sgn(right) || !trimmed)
    FAIL("%a is not %a", mpq_get_d(value), mpq_get_d(right));
  double rounded = mpq_get_d(right);
  if (fabs(sl_big_to_double(big) - rounded) > 2 * DBL_EPSILON * fabs(rounded))
    FAIL("%a rounds to %a", rounded, sl_big_to_double(big));
  mpq_clear(value);
}

// Runs of ones and lone bits make the longest carries.
static double awkward_double(rng *random) {
  double fractions[] = {0, 1, 1 - 0x1p-53, 1 + 0x1p-52, random_real(random, 1, 2)};
  double value = fractions[random_int(random, 0, 4)];
  return ldexp(random_int(random, 0, 1) ? value : -value, random_int(random, -99, 49));
}

TEST(big, holds_any_double) {
  const double values[] = {0, -0.0, 1, -1, 0.1, DBL_MAX, -DBL_MIN, DBL_TRUE_MIN, 0x1p32, 0x1p-32};
  mpq_t right;
  mpq_init(right);
  for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
    sl_big big;
    sl_big_set(&big, values[i]);
    mpq_set_d(right, values[i]);
    expect_equal(&big, right);
    CHECK(sl_big_to_double(&big) == values[i]);
  }
  mpq_clear(right);
}

TEST(big, sums_and_products_never_round) {
  rng random = {1};
  mpq_t right, term;
  mpq_inits(right, term, NULL);
  for (int formula = 0; formula < 2000; formula++) {
    sl_big value = {0};
    mpq_set_ui(right, 0, 1);
    for (int step = 0; step < 14; step++) {
      double operand = awkward_double(&random);
      int sign = random_int(&random, -1, 1);
      sl_big before = value;
      sl_big other;
      sl_big_set(&other, operand);
      mpq_set_d(term, sign ? sign * operand : operand);
      if (sign) sl_big_add(&value, &before, &other, sign);
      else sl_big_multiply(&value, &before, &other);
      (sign ? mpq_add : mpq_mul)(right, right, term);
      expect_equal(&value, right);
    }
    sl_big nothing;
    sl_big_add(&nothing, &value, &value, -1);
    CHECK(nothing.sign == 0);
  }
  mpq_clears(right, term, NULL);
}

TEST(big, too_wide_a_number_keeps_its_highest_bits) {
  sl_big one, speck, value, square;
  sl_big_set(&one, 1);
  sl_big_set(&speck, DBL_TRUE_MIN);
  sl_big_add(&value, &one, &speck, 1);
  for (int i = 0; i < 4; i++) {
    sl_big_multiply(&square, &value, &value);
    value = square;
    sl_big_multiply(&square, &speck, &speck);
    speck = square;
  }
  sl_big_add(&square, &value, &speck, -1);
  CHECK(square.count <= SL_BIG_LIMBS);
  CHECK(sl_big_to_double(&square) == 1);
}
