// Rounded arithmetic on points and boxes.
#ifndef SL_BASE_VEC_H
#define SL_BASE_VEC_H

#include "base/assert.h"
#include "base/codegen.h"
#include "base/error_bounds.h"
#include "sightline/base.h"

#if defined(__wasm_simd128__) && !defined(SL_ONE_LANE)
#include <wasm_simd128.h>
#endif

// A point that the caller has just written a coordinate at a time. Loading both at once would stall
// until those stores retire, and with them all of the caller's previous query.
SL_INLINE sl_vec2 sl_load_point(sl_vec2 p) { return (sl_vec2){sl_opaque(p.x), sl_opaque(p.y)}; }

#if defined(__wasm_simd128__) && !defined(SL_ONE_LANE)
// Hidden from clang, which would turn the scalar code around it into longer vector code.
SL_INLINE v128_t sl_in_both_lanes(double value) {
  if (!__builtin_constant_p(value)) __asm__("" : "+r"(value));
  return wasm_f64x2_splat(value);
}
// WebAssembly engines make a branch of the plain form, always.
SL_INLINE double sl_min(double a, double b) {
  return wasm_f64x2_extract_lane(wasm_f64x2_pmin(sl_in_both_lanes(b), sl_in_both_lanes(a)), 0);
}
SL_INLINE double sl_max(double a, double b) {
  return wasm_f64x2_extract_lane(wasm_f64x2_pmax(sl_in_both_lanes(b), sl_in_both_lanes(a)), 0);
}
#else
SL_INLINE double sl_min(double a, double b) {
  b = sl_not_constant(b);
  return a < b ? a : b;
}
SL_INLINE double sl_max(double a, double b) {
  b = sl_not_constant(b);
  return a > b ? a : b;
}
#endif
SL_INLINE double sl_clamp(double v, double low, double high) {
  return sl_min(sl_max(v, low), high);
}
// -1 if the number's sign bit is set, else 0.
SL_INLINE int64_t sl_sign_mask(double value) {
  union {
    double value;
    int64_t bits;
  } number = {value};
  return number.bits >> 63;
}
SL_INLINE int sl_sign(double v) { return (v > 0) - (v < 0); }

SL_INLINE sl_vec2 sl_add(sl_vec2 a, sl_vec2 b) { return (sl_vec2){a.x + b.x, a.y + b.y}; }
SL_INLINE sl_vec2 sl_sub(sl_vec2 a, sl_vec2 b) { return (sl_vec2){a.x - b.x, a.y - b.y}; }
SL_INLINE sl_vec2 sl_scale(sl_vec2 v, double by) { return (sl_vec2){v.x * by, v.y * by}; }
SL_INLINE sl_vec2 sl_negate(sl_vec2 v) { return (sl_vec2){0 - v.x, 0 - v.y}; }
// A quarter turn, from +x towards +y.
SL_INLINE sl_vec2 sl_perp(sl_vec2 v) { return (sl_vec2){0 - v.y, v.x}; }
SL_INLINE double sl_dot(sl_vec2 a, sl_vec2 b) { return a.x * b.x + a.y * b.y; }
SL_INLINE double sl_cross(sl_vec2 a, sl_vec2 b) { return a.x * b.y - a.y * b.x; }
SL_INLINE double sl_length(sl_vec2 v) { return sqrt(sl_dot(v, v)); }
// The larger size of the two coordinates.
SL_INLINE double sl_magnitude(sl_vec2 v) { return sl_max(fabs(v.x), fabs(v.y)); }
SL_INLINE bool sl_same(sl_vec2 a, sl_vec2 b) { return (a.x == b.x) & (a.y == b.y); }
SL_INLINE sl_vec2 sl_step(sl_vec2 from, sl_vec2 along, double times) {
  return sl_add(from, sl_scale(along, times));
}
// `turn` is the unit vector that +x becomes.
SL_INLINE sl_vec2 sl_rotate(sl_vec2 v, sl_vec2 turn) {
  return (sl_vec2){v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x};
}
// The one rounding of a pose, so that shapes and scenes agree to the bit.
SL_INLINE sl_vec2 sl_place(sl_vec2 local, sl_vec2 position, sl_vec2 turn) {
  return sl_add(sl_rotate(local, turn), position);
}

SL_INLINE double sl_flush_tiny(double value) { return fabs(value) < SL_TINY ? 0 : value; }
SL_INLINE sl_vec2 sl_flush_tiny_point(sl_vec2 p) {
  return (sl_vec2){sl_flush_tiny(p.x), sl_flush_tiny(p.y)};
}

SL_INLINE bool sl_point_is_valid(sl_vec2 p) {
  return (fabs(p.x) <= SL_MAX_COORDINATE) & (fabs(p.y) <= SL_MAX_COORDINATE);
}
SL_INLINE sl_status sl_point_check(sl_vec2 p) {
  if (sl_point_is_valid(p)) return SL_OK;
  return isfinite(p.x) && isfinite(p.y) ? SL_ERROR_TOO_LARGE : SL_ERROR_NOT_FINITE;
}

SL_INLINE sl_box sl_box_empty(void) {
  return (sl_box){{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};
}
SL_INLINE sl_box sl_box_union(sl_box a, sl_box b) {
  return (sl_box){{sl_min(a.min.x, b.min.x), sl_min(a.min.y, b.min.y)},
                  {sl_max(a.max.x, b.max.x), sl_max(a.max.y, b.max.y)}};
}
// The part that two boxes share; min is above max if there is none.
SL_INLINE sl_box sl_box_common(sl_box a, sl_box b) {
  return (sl_box){{sl_max(a.min.x, b.min.x), sl_max(a.min.y, b.min.y)},
                  {sl_min(a.max.x, b.max.x), sl_min(a.max.y, b.max.y)}};
}
SL_INLINE sl_box sl_box_with(sl_box box, sl_vec2 p) { return sl_box_union(box, (sl_box){p, p}); }
SL_INLINE sl_box sl_box_of(sl_vec2 a, sl_vec2 b) { return sl_box_with((sl_box){a, a}, b); }
SL_INLINE sl_box sl_box_padded(sl_box box, double by) {
  return (sl_box){{box.min.x - by, box.min.y - by}, {box.max.x + by, box.max.y + by}};
}
// The box's nearest point.
SL_INLINE sl_vec2 sl_clamp_to_box(sl_vec2 p, sl_box box) {
  return (sl_vec2){sl_clamp(p.x, box.min.x, box.max.x), sl_clamp(p.y, box.min.y, box.max.y)};
}
SL_INLINE bool sl_boxes_meet(sl_box a, sl_box b) {
  return (a.min.x <= b.max.x) & (b.min.x <= a.max.x) & (a.min.y <= b.max.y) & (b.min.y <= a.max.y);
}
SL_INLINE bool sl_box_covers(sl_box outer, sl_box inner) {
  return (outer.min.x <= inner.min.x) & (outer.min.y <= inner.min.y) &
         (inner.max.x <= outer.max.x) & (inner.max.y <= outer.max.y);
}
SL_INLINE bool sl_box_holds(sl_box box, sl_vec2 p) { return sl_box_covers(box, (sl_box){p, p}); }

#endif
