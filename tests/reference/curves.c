#include "reference/curves.h"

ref_curve ref_curve_of(const ref_wall *wall, sl_vec2 eye) {
  return (ref_curve){ex2_between(eye, wall->a), ex2_between(wall->a, wall->b),
                     wall->round ? ex_of(wall->radius) : NULL};
}

bool ref_at_least(exact a, exact b) {
  return ex_value(ex_sub(a, b)) >= -ldexpl(fabsl(ex_value(b)), -REF_TIE_BITS);
}

// The quantity under the root, for the line through (0, 0) along `direction`.
static exact chord_of(ref_curve circle, exact2 direction) {
  return ex_sub(ex_mul(ex_square(circle.radius), ex2_dot(direction, direction)),
                ex_square(ex2_cross(circle.start, direction)));
}

surd ref_curve_depth(ref_curve curve, int branch, exact2 direction) {
  if (!curve.radius)
    return surd_ratio(ex2_cross(curve.start, curve.span), ex2_cross(direction, curve.span));
  exact chord = chord_of(curve, direction);
  return (surd){ex2_dot(curve.start, direction), ex_sign(chord) > 0 ? chord : ex_of(0),
                ex2_dot(direction, direction), branch};
}

// Whether the line comes within rounding of the circle, which is placed relative to its start.
static bool line_reaches(ref_curve circle, exact2 span) {
  return ref_at_least(ex_mul(ex_square(circle.radius), ex2_dot(span, span)),
                      ex_square(ex2_cross(circle.start, span)));
}

static int line_meets(ref_curve line, bool bounded, ref_curve other, ref_spot spots[2]) {
  other.start = ex2_sub(other.start, line.start);
  if (ex2_is_zero(line.span)) return 0;
  if (other.radius ? !line_reaches(other, line.span) : !ex_sign(ex2_cross(line.span, other.span)))
    return 0;
  int count = 0;
  for (int branch = other.radius ? -1 : 1; branch <= 1; branch += 2) {
    surd depth = ref_curve_depth(other, branch, line.span);
    exact top = surd_top(depth);
    bool on_segment =
        ref_at_least(depth.over, top) && ref_at_least(ex_add(top, depth.over), depth.over);
    if (bounded && !on_segment) continue;
    spots[count++] = (ref_spot){
        ex2_add(ex2_scale(line.start, depth.over), ex2_scale(line.span, top)), depth.over};
  }
  return count;
}

static int circles_meet(ref_curve a, ref_curve b, ref_spot spots[2]) {
  exact2 apart = ex2_sub(b.start, a.start);
  exact distance = ex2_dot(apart, apart);
  exact foot = ex_add(distance, ex_sub(ex_square(a.radius), ex_square(b.radius)));
  exact height = ex_sub(ex_shift(ex_mul(distance, ex_square(a.radius)), 2), ex_square(foot));
  if (!ex_sign(distance) || ex_sign(height) < 0) return 0;
  exact over = ex_shift(distance, 1);
  exact2 middle = ex2_add(ex2_scale(a.start, over), ex2_scale(apart, foot));
  exact2 aside = ex2_scale(ex2_perp(apart), ex_root(height));
  spots[0] = (ref_spot){ex2_add(middle, aside), over};
  spots[1] = (ref_spot){ex2_sub(middle, aside), over};
  return 2;
}

int ref_curves_meet(ref_curve piece, ref_curve whole, ref_spot spots[2]) {
  if (!piece.radius) return line_meets(piece, true, whole, spots);
  return whole.radius ? circles_meet(piece, whole, spots) : line_meets(whole, false, piece, spots);
}
