// Let D run between the centres, and let s be each end's signed radius, side * (radius + r). With
// k = s1 - s0, the tangent's length is L = sqrt(D.D - k^2) and its left normal is
// n = (k D + L perp(D)) / D.D. Each end is at t = center - s n. Every question below is then the
// sign of constant + dot(n, vector) + factor * sqrt(root).
#include "path/tangent.h"

#include "base/formula.h"

SL_INLINE sl_num signed_radius(sl_exact *e, int side, double radius, double walker) {
  return sl_num_add(e, sl_num_of(e, side * radius), sl_num_of(e, side * walker));
}

SL_INLINE sl_num end_radius(sl_exact *e, const sl_tangent *tangent, int end) {
  return signed_radius(e, tangent->ends[end].side, tangent->ends[end].radius, tangent->walker);
}

double sl_exact_squared_length(sl_pivot from, sl_pivot to, double walker) {
  const sl_tangent *tangent = &(sl_tangent){{from, to}, .walker = walker};
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  sl_num2 span = sl_num2_between(e, tangent->ends[0].center, tangent->ends[1].center);
  sl_num shift = sl_num_sub(e, end_radius(e, tangent, 1), end_radius(e, tangent, 0));
  return sl_big_to_double(sl_num_sub(e, sl_num2_dot(e, span, span), sl_num_square(e, shift)).big);
}

typedef enum tangent_measure {
  MEASURE_SIDE,
  MEASURE_AHEAD,
  MEASURE_GAP,
  MEASURE_FOOT,
  MEASURE_END_SIDE,
  MEASURE_CROSS
} tangent_measure;

typedef struct tangent_question {
  tangent_measure measure;
  int end, border;
  sl_vec2 a, b;
  double radius;
} tangent_question;

typedef struct tangent_terms {
  sl_num constant;
  sl_num2 vector;
  sl_num factor, root;
} tangent_terms;

SL_INLINE sl_num2 quarter_turned(sl_exact *e, sl_num2 v) {
  return (sl_num2){sl_num_sub(e, sl_num_of(e, 0), v.y), v.x};
}

SL_INLINE tangent_terms terms_of_question(sl_exact *e, const sl_tangent *tangent,
                                          tangent_question q) {
  sl_num zero = sl_num_of(e, 0);
  sl_num s = end_radius(e, tangent, q.end);
  sl_num2 to_a = sl_num2_between(e, tangent->ends[q.end].center, q.a);
  sl_num2 back = sl_num2_between(e, q.b, q.a);
  switch (q.measure) {
  case MEASURE_SIDE:
    s = sl_num_sub(e, s, signed_radius(e, q.border, q.radius, tangent->walker));
    return (tangent_terms){s, to_a, zero, zero};
  case MEASURE_AHEAD: return (tangent_terms){zero, quarter_turned(e, to_a), zero, zero};
  case MEASURE_GAP: {
    sl_num limit = sl_num_square(e, signed_radius(e, 1, q.radius, tangent->walker));
    sl_num squares = sl_num_add(e, sl_num2_dot(e, to_a, to_a), sl_num_square(e, s));
    return (tangent_terms){sl_num_sub(e, squares, limit),
                           sl_num2_scale(e, to_a, sl_num_add(e, s, s)), zero, zero};
  }
  case MEASURE_FOOT:
    return (tangent_terms){sl_num2_dot(e, back, to_a), sl_num2_scale(e, back, s), zero, zero};
  case MEASURE_END_SIDE:
    return (tangent_terms){sl_num2_cross(e, back, to_a),
                           sl_num2_scale(e, quarter_turned(e, back), s),
                           sl_num_of(e, -q.border * tangent->walker), sl_num2_dot(e, back, back)};
  default: return (tangent_terms){zero, back, zero, zero};
  }
}

// Works with the sum times D.D, which is a surd of L.
static SL_NOINLINE int answer_exactly(const sl_tangent *tangent, tangent_question q) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  tangent_terms terms = terms_of_question(e, tangent, q);
  sl_num2 span = sl_num2_between(e, tangent->ends[0].center, tangent->ends[1].center);
  sl_num squared = sl_num2_dot(e, span, span);
  sl_num shift = sl_num_sub(e, end_radius(e, tangent, 1), end_radius(e, tangent, 0));
  sl_num root = sl_num_sub(e, squared, sl_num_square(e, shift));
  sl_surd sum = {sl_num_add(e, sl_num_mul(e, terms.constant, squared),
                            sl_num_mul(e, shift, sl_num2_dot(e, span, terms.vector))),
                 sl_num2_cross(e, span, terms.vector)};
  sl_surd factor = {sl_num_mul(e, terms.factor, squared), sl_num_of(e, 0)};
  return sl_nested_surd_sign(e, sum, factor, root, terms.root);
}

SL_INLINE int answer_question(const sl_tangent *tangent, tangent_question q) {
  tangent_terms terms = terms_of_question(NULL, tangent, q);
  sl_num2 normal = {{-tangent->direction.y, SL_TANGENT_ERROR, NULL},
                    {tangent->direction.x, SL_TANGENT_ERROR, NULL}};
  sl_num sum = sl_num_add(NULL, terms.constant, sl_num2_dot(NULL, normal, terms.vector));
  if (q.measure == MEASURE_END_SIDE) {
    // The root is a sum of two squares, so it is good to a few roundings.
    double length = sqrt(terms.root.value);
    sl_num rounded = {length, 8 * SL_ROUNDOFF * length, NULL};
    sum = sl_num_add(NULL, sum, sl_num_mul(NULL, terms.factor, rounded));
  }
  return SL_LIKELY(sl_num_is_within(sum, 1)) ? sl_sign(sum.value) : answer_exactly(tangent, q);
}

// Ties are common along the line through the corners at the ends, and these need no big numbers.
int sl_tangent_side(const sl_tangent *tangent, sl_vec2 p, int border, double radius) {
  const sl_pivot *ends = tangent->ends;
  for (int end = 0; end < 2; end++) {
    bool is_level = ends[end].radius == radius &&
                    (ends[end].side == border || (radius == 0 && tangent->walker == 0));
    if (is_level && sl_same(p, ends[end].center)) return 0;
    if (is_level && tangent->is_parallel) return sl_orient(ends[0].center, ends[1].center, p);
  }
  return answer_question(tangent, (tangent_question){MEASURE_SIDE, 0, border, p, p, radius});
}

int sl_tangent_ahead(const sl_tangent *tangent, int end, sl_vec2 p) {
  const sl_pivot *ends = tangent->ends;
  if (sl_same(p, ends[end].center)) return 0;
  if (tangent->is_parallel) return sl_dot_sign(ends[0].center, ends[1].center, ends[end].center, p);
  return answer_question(tangent, (tangent_question){MEASURE_AHEAD, end, 0, p, p, 0});
}

int sl_tangent_gap(const sl_tangent *tangent, int end, sl_vec2 p, double radius) {
  const sl_pivot *pivot = &tangent->ends[end];
  if (pivot->side && pivot->radius == radius && sl_same(p, pivot->center)) return 0;
  return answer_question(tangent, (tangent_question){MEASURE_GAP, end, 0, p, p, radius});
}

int sl_tangent_foot(const sl_tangent *tangent, int end, sl_vec2 a, sl_vec2 b) {
  return answer_question(tangent, (tangent_question){MEASURE_FOOT, end, 0, a, b, 0});
}

int sl_tangent_end_side(const sl_tangent *tangent, int end, sl_vec2 a, sl_vec2 b, int border) {
  const sl_pivot *pivot = &tangent->ends[end];
  if (tangent->walker == 0 && pivot->radius == 0) return sl_orient(a, b, pivot->center);
  return answer_question(tangent, (tangent_question){MEASURE_END_SIDE, end, border, a, b, 0});
}

int sl_tangent_cross(const sl_tangent *tangent, sl_vec2 a, sl_vec2 b) {
  const sl_pivot *ends = tangent->ends;
  if (tangent->is_parallel) return sl_cross_sign(a, b, ends[0].center, ends[1].center);
  return answer_question(tangent, (tangent_question){MEASURE_CROSS, 0, 0, a, b, 0});
}
