#include "reference/rational.h"

#include "reference/walls.h"

#include <gmp.h>
#include <stdlib.h>

struct rational {
  mpq_t value;
  void *block;
};

// Cells are kept once made, so that GMP can reuse their limbs.
static struct rational **cells;
static size_t used, made, room;

static struct rational *next_cell(void) {
  if (used == room) cells = ref_resize(cells, room = 2 * room + 1024, sizeof(struct rational *));
  if (used == made) {
    cells[made] = ref_resize(NULL, 1, sizeof(struct rational));
    cells[made]->block = NULL;
    mpq_init(cells[made++]->value);
  }
  return cells[used++];
}

size_t rat_mark(void) { return used; }

void rat_forget(size_t mark) {
  for (; used > mark; used--) {
    free(cells[used - 1]->block);
    cells[used - 1]->block = NULL;
  }
}

void *rat_block(size_t count, size_t item_size) {
  return next_cell()->block = ref_resize(NULL, count + 1, item_size);
}

rat rat_of(double value) {
  struct rational *result = next_cell();
  mpq_set_d(result->value, value);
  return result;
}

static rat apply(void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr), rat a, rat b) {
  struct rational *result = next_cell();
  operation(result->value, a->value, b->value);
  return result;
}

rat rat_add(rat a, rat b) { return apply(mpq_add, a, b); }
rat rat_sub(rat a, rat b) { return apply(mpq_sub, a, b); }
rat rat_mul(rat a, rat b) { return apply(mpq_mul, a, b); }
rat rat_div(rat a, rat b) { return apply(mpq_div, a, b); }

rat rat_root(rat a) {
  struct rational *result = next_cell();
  mpz_ptr top = mpq_numref(result->value);
  mpz_mul(top, mpq_numref(a->value), mpq_denref(a->value));
  mpz_mul_2exp(top, top, 2000);
  mpz_sqrt(top, top);
  mpz_mul_2exp(mpq_denref(result->value), mpq_denref(a->value), 1000);
  mpq_canonicalize(result->value);
  return result;
}

rat rat_min(rat a, rat b) { return rat_compare(a, b) < 0 ? a : b; }
int rat_sign(rat a) { return mpq_sgn(a->value); }
int rat_compare(rat a, rat b) { return mpq_cmp(a->value, b->value); }
double rat_value(rat a) { return mpq_get_d(a->value); }

static int compare_items(const void *a, const void *b) {
  return rat_compare(*(const rat *)a, *(const rat *)b);
}

void rat_sort(rat *items, size_t count) { qsort(items, count, sizeof(rat), compare_items); }

rat2 rat2_of(sl_vec2 v) { return (rat2){rat_of(v.x), rat_of(v.y)}; }
rat2 rat2_sub(rat2 a, rat2 b) { return (rat2){rat_sub(a.x, b.x), rat_sub(a.y, b.y)}; }
rat2 rat2_step(rat2 from, rat2 along, rat times) {
  return (rat2){rat_add(from.x, rat_mul(along.x, times)), rat_add(from.y, rat_mul(along.y, times))};
}
rat rat2_dot(rat2 a, rat2 b) { return rat_add(rat_mul(a.x, b.x), rat_mul(a.y, b.y)); }
rat rat2_cross(rat2 a, rat2 b) { return rat_sub(rat_mul(a.x, b.y), rat_mul(a.y, b.x)); }
rat rat2_apart(rat2 a, rat2 b) {
  rat2 between = rat2_sub(a, b);
  return rat2_dot(between, between);
}
sl_vec2 rat2_value(rat2 v) { return (sl_vec2){rat_value(v.x), rat_value(v.y)}; }
