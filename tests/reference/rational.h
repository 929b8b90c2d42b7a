// GMP rationals as values, for one thread. They last until rat_forget.
#ifndef TESTS_REFERENCE_RATIONAL_H
#define TESTS_REFERENCE_RATIONAL_H

#include "sightline.h"

typedef const struct rational *rat;

typedef struct rat2 {
  rat x, y;
} rat2;

// rat_forget frees every number, and every block, made since the mark.
size_t rat_mark(void);
void rat_forget(size_t mark);
void *rat_block(size_t count, size_t item_size);

rat rat_of(double value);
rat rat_add(rat a, rat b);
rat rat_sub(rat a, rat b);
rat rat_mul(rat a, rat b);
rat rat_div(rat a, rat b);
// Exact for a square, and otherwise good to 1,000 bits.
rat rat_root(rat a);
rat rat_min(rat a, rat b);
int rat_sign(rat a);
int rat_compare(rat a, rat b);
double rat_value(rat a);
void rat_sort(rat *items, size_t count);

rat2 rat2_of(sl_vec2 v);
rat2 rat2_sub(rat2 a, rat2 b);
// from + along * times
rat2 rat2_step(rat2 from, rat2 along, rat times);
rat rat2_dot(rat2 a, rat2 b);
rat rat2_cross(rat2 a, rat2 b);
// The squared distance.
rat rat2_apart(rat2 a, rat2 b);
sl_vec2 rat2_value(rat2 v);

#endif
