#include "reference/exact.h"

#include <gmp.h>
#include <stdlib.h>

// digits * 2^exponent
struct exact_cell {
  mpz_t digits;
  long exponent;
};
typedef struct exact_cell cell;

enum { PAGE_CELLS = 1024, PAGES = 1 << 14, ROUNDED_BITS = 1024 };

static cell *pages[PAGES];
static size_t cells_used;

static cell *new_cell(long exponent) {
  size_t page = cells_used / PAGE_CELLS;
  if (page == PAGES) abort();
  if (!pages[page]) {
    pages[page] = malloc(PAGE_CELLS * sizeof(cell));
    if (!pages[page]) abort();
    for (size_t i = 0; i < PAGE_CELLS; i++) mpz_init(pages[page][i].digits);
  }
  cell *made = &pages[page][cells_used++ % PAGE_CELLS];
  made->exponent = exponent;
  return made;
}

size_t ex_mark(void) { return cells_used; }
void ex_release(size_t mark) { cells_used = mark; }

exact ex_of(double value) {
  int exponent = 0;
  long digits = (long)(frexp(value, &exponent) * 0x1p53);
  int zeros = digits ? __builtin_ctzl((unsigned long)digits) : 53;
  cell *made = new_cell(exponent - 53 + zeros);
  mpz_set_si(made->digits, digits / (1L << zeros));
  return made;
}

static exact combine(exact a, exact b, void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr)) {
  bool shift_a = a->exponent > b->exponent;
  cell *made = new_cell(shift_a ? b->exponent : a->exponent);
  mpz_mul_2exp(made->digits, (shift_a ? a : b)->digits, labs(a->exponent - b->exponent));
  operation(made->digits, shift_a ? made->digits : a->digits, shift_a ? b->digits : made->digits);
  return made;
}

exact ex_add(exact a, exact b) { return combine(a, b, mpz_add); }
exact ex_sub(exact a, exact b) { return combine(a, b, mpz_sub); }

exact ex_mul(exact a, exact b) {
  cell *made = new_cell(a->exponent + b->exponent);
  mpz_mul(made->digits, a->digits, b->digits);
  return made;
}

exact ex_square(exact a) { return ex_mul(a, a); }

exact ex_shift(exact a, long power) {
  cell *made = new_cell(a->exponent + power);
  mpz_set(made->digits, a->digits);
  return made;
}

int ex_sign(exact a) { return mpz_sgn(a->digits); }

long double ex_value(exact a) {
  long exponent = 0;
  double fraction = mpz_get_d_2exp(&exponent, a->digits);
  return ldexpl(fraction, (int)(exponent + a->exponent));
}

// Keeps a result short when it needed no rounding.
static exact without_trailing_zeros(cell *number) {
  long zeros = ex_sign(number) ? (long)mpz_scan1(number->digits, 0) : 0;
  mpz_tdiv_q_2exp(number->digits, number->digits, zeros);
  number->exponent += zeros;
  return number;
}

exact ex_root(exact a) {
  if (ex_sign(a) <= 0) return ex_of(0);
  long shift = 2L * ROUNDED_BITS + labs(a->exponent % 2);
  cell *made = new_cell((a->exponent - shift) / 2);
  mpz_mul_2exp(made->digits, a->digits, shift);
  mpz_sqrt(made->digits, made->digits);
  return without_trailing_zeros(made);
}

exact ex_divide(exact a, exact b) {
  long shift = ROUNDED_BITS + (long)mpz_sizeinbase(b->digits, 2);
  cell *made = new_cell(a->exponent - b->exponent - shift);
  mpz_mul_2exp(made->digits, a->digits, shift);
  mpz_tdiv_q(made->digits, made->digits, b->digits);
  return without_trailing_zeros(made);
}

exact2 ex2_of(sl_vec2 v) { return (exact2){ex_of(v.x), ex_of(v.y)}; }
exact2 ex2_between(sl_vec2 from, sl_vec2 to) { return ex2_sub(ex2_of(to), ex2_of(from)); }
exact2 ex2_add(exact2 a, exact2 b) { return (exact2){ex_add(a.x, b.x), ex_add(a.y, b.y)}; }
exact2 ex2_sub(exact2 a, exact2 b) { return (exact2){ex_sub(a.x, b.x), ex_sub(a.y, b.y)}; }
exact2 ex2_scale(exact2 v, exact by) { return (exact2){ex_mul(v.x, by), ex_mul(v.y, by)}; }
exact2 ex2_perp(exact2 v) { return (exact2){ex_mul(v.y, ex_of(-1)), v.x}; }
exact ex2_dot(exact2 a, exact2 b) { return ex_add(ex_mul(a.x, b.x), ex_mul(a.y, b.y)); }
exact ex2_cross(exact2 a, exact2 b) { return ex_sub(ex_mul(a.x, b.y), ex_mul(a.y, b.x)); }
bool ex2_is_zero(exact2 v) { return !ex_sign(v.x) && !ex_sign(v.y); }

exact2 ex2_near_unit(exact2 v) {
  int exponent = 0;
  (void)frexpl(fabsl(ex_value(v.x)) + fabsl(ex_value(v.y)), &exponent);
  return (exact2){ex_shift(v.x, -exponent), ex_shift(v.y, -exponent)};
}

sl_vec2 ex2_unit(exact2 v) {
  long double x = ex_value(v.x);
  long double y = ex_value(v.y);
  long double length = sqrtl(x * x + y * y);
  return (sl_vec2){(double)(x / length), (double)(y / length)};
}

int ex_orient(sl_vec2 a, sl_vec2 b, sl_vec2 p) {
  size_t mark = ex_mark();
  int sign = ex_sign(ex2_cross(ex2_between(a, b), ex2_between(a, p)));
  ex_release(mark);
  return sign;
}

int ex_circle_side(sl_vec2 center, double radius, sl_vec2 p) {
  size_t mark = ex_mark();
  exact2 offset = ex2_between(center, p);
  int sign = ex_sign(ex_sub(ex2_dot(offset, offset), ex_square(ex_of(radius))));
  ex_release(mark);
  return sign;
}

surd surd_ratio(exact top, exact bottom) {
  if (ex_sign(bottom) > 0) return (surd){top, ex_of(0), bottom, 0};
  return (surd){ex_mul(top, ex_of(-1)), ex_of(0), ex_mul(bottom, ex_of(-1)), 0};
}

surd surd_square(surd s) {
  exact whole_squared = ex_square(s.whole);
  return (surd){ex_add(whole_squared, s.square), ex_shift(ex_mul(whole_squared, s.square), 2),
                ex_square(s.over), s.sign * ex_sign(s.whole)};
}

// The sign of whole + sign * sqrt(square).
static int sign_with_root(exact whole, int sign, exact square) {
  int root_sign = sign * ex_sign(square);
  if (ex_sign(whole) * root_sign >= 0) return root_sign ? root_sign : ex_sign(whole);
  return ex_sign(whole) * ex_sign(ex_sub(ex_square(whole), square));
}

int surd_compare(surd a, surd b) {
  // Over one denominator, the question is how `left` compares with a lone root.
  surd left = {ex_sub(ex_mul(a.whole, b.over), ex_mul(b.whole, a.over)),
               ex_mul(a.square, ex_square(b.over)), ex_of(1), a.sign};
  int left_sign = sign_with_root(left.whole, left.sign, left.square);
  int right_sign = b.sign * ex_sign(b.square);
  if (left_sign != right_sign) return left_sign > right_sign ? 1 : -1;
  if (!left_sign) return 0;
  surd squared = surd_square(left);
  exact right_squared = ex_mul(b.square, ex_square(a.over));
  return left_sign *
         sign_with_root(ex_sub(squared.whole, right_squared), squared.sign, squared.square);
}

long double surd_value(surd s) {
  long double whole = ex_value(s.whole);
  long double root = s.sign ? s.sign * sqrtl(ex_value(s.square)) : 0;
  if (whole * root >= 0) return (whole + root) / ex_value(s.over);
  return ex_value(ex_sub(ex_square(s.whole), s.square)) / (whole - root) / ex_value(s.over);
}

exact surd_top(surd s) {
  return s.sign ? ex_add(s.whole, ex_mul(ex_of(s.sign), ex_root(s.square))) : s.whole;
}
