// Two doubles in one register, where the target has such a thing. Rounding a hit waits for its wall
// to load. Halving the instructions that wait lets the processor start on the next ray sooner.
#ifndef SL_BASE_PAIR_H
#define SL_BASE_PAIR_H

#include "base/lanes.h"
#include "base/vec.h"

#if SL_BASE_BYTES
typedef sl_f64v_base sl_pair;
#define SL_PAIRWISE(vector, x, y) (vector)
SL_INLINE double sl_pair_x(sl_pair p) { return p[0]; }
SL_INLINE double sl_pair_y(sl_pair p) { return p[1]; }
#else
typedef sl_vec2 sl_pair;
#define SL_PAIRWISE(vector, x, y) ((sl_pair){x, y})
SL_INLINE double sl_pair_x(sl_pair p) { return p.x; }
SL_INLINE double sl_pair_y(sl_pair p) { return p.y; }
#endif

SL_INLINE sl_pair sl_pair_of(sl_vec2 v) { return (sl_pair){v.x, v.y}; }
SL_INLINE sl_vec2 sl_pair_point(sl_pair p) { return (sl_vec2){sl_pair_x(p), sl_pair_y(p)}; }
SL_INLINE void sl_pair_store(sl_vec2 *to, sl_pair p) { memcpy(to, &p, sizeof p); }
SL_INLINE sl_pair sl_pair_all(double value) { return (sl_pair){value, value}; }
SL_INLINE sl_pair sl_pair_swap(sl_pair p) { return (sl_pair){sl_pair_y(p), sl_pair_x(p)}; }
SL_INLINE sl_pair sl_pair_xs(sl_pair a, sl_pair b) { return (sl_pair){sl_pair_x(a), sl_pair_x(b)}; }
SL_INLINE sl_pair sl_pair_ys(sl_pair a, sl_pair b) { return (sl_pair){sl_pair_y(a), sl_pair_y(b)}; }

SL_INLINE sl_pair sl_pair_add(sl_pair a, sl_pair b) {
  return SL_PAIRWISE(a + b, a.x + b.x, a.y + b.y);
}
SL_INLINE sl_pair sl_pair_sub(sl_pair a, sl_pair b) {
  return SL_PAIRWISE(a - b, a.x - b.x, a.y - b.y);
}
SL_INLINE sl_pair sl_pair_mul(sl_pair a, sl_pair b) {
  return SL_PAIRWISE(a * b, a.x * b.x, a.y * b.y);
}
SL_INLINE sl_pair sl_pair_div(sl_pair a, sl_pair b) {
  return SL_PAIRWISE(a / b, a.x / b.x, a.y / b.y);
}
SL_INLINE sl_pair sl_pair_min(sl_pair a, sl_pair b) {
  return SL_PAIRWISE(sl_f64_min_base(a, b), sl_min(a.x, b.x), sl_min(a.y, b.y));
}
SL_INLINE sl_pair sl_pair_max(sl_pair a, sl_pair b) {
  return SL_PAIRWISE(sl_f64_max_base(a, b), sl_max(a.x, b.x), sl_max(a.y, b.y));
}
SL_INLINE sl_pair sl_pair_abs(sl_pair p) {
  return SL_PAIRWISE(sl_f64_abs_base(p), fabs(p.x), fabs(p.y));
}

// Bit 0 if a's x is above b's, and bit 1 likewise for y.
SL_INLINE unsigned sl_pair_above(sl_pair a, sl_pair b) {
#if SL_BASE_BYTES
  return sl_f64_bits_base(a > b);
#else
  return (unsigned)(a.x > b.x) | (unsigned)(a.y > b.y) << 1;
#endif
}

// a where `test` is 0, and b elsewhere.
SL_INLINE sl_pair sl_pair_if_zero(sl_pair test, sl_pair a, sl_pair b) {
  return SL_PAIRWISE(sl_f64_select_base(test == 0, a, b), test.x == 0 ? a.x : b.x,
                     test.y == 0 ? a.y : b.y);
}

#undef SL_PAIRWISE

#endif
