// Finding and ordering touches.
#include "base/ray.h"

#include "base/formula.h"
#include "base/meet.h"

double sl_direction_scale(sl_vec2 direction) {
  if (sl_direction_is_ordinary(direction)) return 1;
  int exponent;
  (void)frexp(sl_magnitude(direction), &exponent);
  return ldexp(1, exponent < -1020 ? 1020 : -exponent);
}

static int beam_progress(const sl_beam *beam, sl_vec2 p) {
  return sl_dot_sign(beam->tail, beam->head, beam->origin, p);
}

static bool touch_collinear_edge(const sl_beam *beam, sl_vec2 a, sl_vec2 b, sl_touch *touch) {
  bool a_first = sl_dot_sign(beam->tail, beam->head, a, b) >= 0;
  int far_end = beam_progress(beam, a_first ? b : a);
  if (far_end < 0) return false;
  if (beam_progress(beam, a_first ? a : b) > 0) *touch = sl_touch_at_point(beam, a_first ? a : b);
  else *touch = (sl_touch){a, b, 0, 0, far_end > 0 ? SL_TOUCH_ALONG : SL_TOUCH_ORIGIN};
  return true;
}

bool sl_touch_edge(const sl_beam *beam, sl_vec2 a, sl_vec2 b, sl_touch *touch) {
  int plain = sl_plain_crossing(beam, a, b, touch);
  if (plain) return plain > 0;
  int side_a = sl_beam_side(beam, a);
  int side_b = sl_beam_side(beam, b);
  if (side_a == side_b) return side_a == 0 && touch_collinear_edge(beam, a, b, touch);

  double gap = sl_cross_value(beam->origin, a, a, b);
  if (gap == 0) *touch = (sl_touch){a, b, 0, 0, SL_TOUCH_ORIGIN};
  else if ((gap > 0) != (side_b > side_a)) return false;
  else if (side_a == 0 || side_b == 0) *touch = sl_touch_at_point(beam, side_a == 0 ? a : b);
  else {
    double along = gap / sl_cross_value(beam->tail, beam->head, a, b);
    *touch = (sl_touch){a, b, along, along * 0x1p-46, SL_TOUCH_EDGE};
  }
  return true;
}

int sl_touch_circle(const sl_beam *beam, sl_vec2 center, double radius, sl_touch touches[2]) {
  int side = sl_circle_side(center, radius, beam->origin);
  bool approaching = beam_progress(beam, center) > 0;
  sl_vec2 size = {radius, 0};
  int count = 0;
  if (side == 0) touches[count++] = (sl_touch){center, size, 0, 0, SL_TOUCH_ORIGIN};
  if (side >= 0 && !approaching) return count;
  double chord = sl_chord_measure(beam->origin, beam->tail, beam->head, center, radius);
  if (chord < 0) return count;

  sl_vec2 d = beam->direction;
  sl_vec2 to_center = sl_sub(center, beam->origin);
  double squared = sl_dot(d, d);
  double middle = sl_dot(d, to_center) / squared;
  double half = sqrt(chord) / squared;
  double doubt = 0x1p-44 * (sl_magnitude(to_center) + radius) / sl_magnitude(d);
  double roots[2] = {middle - half, middle + half};
  // The root nearer to zero may have cancelled away, but the product of the two is known.
  int small = middle < 0;
  if (fabs(roots[small]) < 2 * doubt && roots[!small] != 0)
    roots[small] = sl_circle_power(center, radius, beam->origin) / squared / roots[!small];
  // A plain entry must have the same bits by either way.
  if (side > 0 && !sl_plainly_enters_circle(beam, center, radius, &touches[0]))
    touches[0] = (sl_touch){center, size, fabs(roots[0]), doubt,
                            chord > 0 ? SL_TOUCH_ENTER : SL_TOUCH_TANGENT};
  count += side > 0;
  if (side <= 0 || chord > 0)
    touches[count++] = (sl_touch){center, size, fabs(roots[1]), doubt, SL_TOUCH_LEAVE};
  return count;
}

// A touch's place on the beam: (whole + root_sign * sqrt(root)) / divisor.
typedef struct exact_place {
  sl_num whole, root, divisor;
  int root_sign;
} exact_place;

static SL_EXACT_ONLY exact_place place_of_touch(sl_exact *e, const sl_beam *beam,
                                                const sl_touch *touch) {
  sl_num2 d = sl_num2_between(e, beam->tail, beam->head);
  sl_num2 to_a = sl_num2_between(e, beam->origin, touch->a);
  sl_num zero = sl_num_of(e, 0);
  if (touch->kind == SL_TOUCH_EDGE) {
    sl_num2 edge = sl_num2_between(e, touch->a, touch->b);
    return (exact_place){sl_num2_cross(e, to_a, edge), zero, sl_num2_cross(e, d, edge), 0};
  }
  sl_num squared = sl_num2_dot(e, d, d);
  if (touch->kind == SL_TOUCH_RANGE) {
    sl_num root = sl_num_mul(e, sl_num_square(e, sl_num_of(e, touch->b.x)), squared);
    return (exact_place){zero, root, squared, 1};
  }
  int root_sign = (touch->kind == SL_TOUCH_LEAVE) - (touch->kind == SL_TOUCH_ENTER);
  sl_num root = root_sign ? sl_num_chord(e, d, to_a, touch->b.x) : zero;
  return (exact_place){sl_num2_dot(e, d, to_a), root, squared, root_sign};
}

// Two places with roots have the same divisor.
static SL_EXACT_ONLY int order_of_roots(sl_exact *e, const exact_place *p, const exact_place *q) {
  sl_surd first = {sl_num_sub(e, p->whole, q->whole), sl_num_of(e, p->root_sign)};
  sl_surd second = {sl_num_of(e, -q->root_sign), sl_num_of(e, 0)};
  return sl_nested_surd_sign(e, first, second, p->root, q->root);
}

static SL_NOINLINE int touch_order_exactly(const sl_beam *beam, const sl_touch *first,
                                           const sl_touch *second) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  exact_place p = place_of_touch(e, beam, first);
  exact_place q = place_of_touch(e, beam, second);
  if (p.root_sign && q.root_sign) return order_of_roots(e, &p, &q);
  sl_num whole =
      sl_num_sub(e, sl_num_mul(e, p.whole, q.divisor), sl_num_mul(e, q.whole, p.divisor));
  sl_num factor = p.root_sign ? sl_num_mul(e, q.divisor, sl_num_of(e, p.root_sign))
                              : sl_num_mul(e, p.divisor, sl_num_of(e, -q.root_sign));
  return p.divisor.big->sign * q.divisor.big->sign *
         sl_surd_sign(e, (sl_surd){whole, factor}, p.root_sign ? p.root : q.root);
}

// The order of a point on the beam and a crossed edge.
static int point_edge_order(const sl_beam *beam, sl_vec2 point, const sl_touch *edge) {
  return -sl_orient(edge->a, edge->b, point) * sl_orient(edge->a, edge->b, beam->origin);
}

int sl_touch_order(const sl_beam *beam, const sl_touch *first, const sl_touch *second) {
  if (sl_touch_is_at_origin(first) || sl_touch_is_at_origin(second))
    return sl_touch_is_at_origin(second) - sl_touch_is_at_origin(first);
  double lead = first->along - second->along;
  if (fabs(lead) > first->doubt + second->doubt) return sl_sign(lead);

  // The ties that tile maps are full of need no big numbers, nor does a touch that is met again.
  sl_touch_kind p = first->kind;
  sl_touch_kind q = second->kind;
  if (p == q && sl_same(first->a, second->a) && sl_same(first->b, second->b)) return 0;
  if (p == SL_TOUCH_CORNER && q == p)
    return sl_dot_sign(beam->tail, beam->head, second->a, first->a);
  if (p == SL_TOUCH_CORNER && q == SL_TOUCH_EDGE) return point_edge_order(beam, first->a, second);
  if (p == SL_TOUCH_EDGE && q == SL_TOUCH_CORNER) return -point_edge_order(beam, second->a, first);
  if (p == SL_TOUCH_EDGE && q == p && sl_orient(first->a, first->b, second->a) == 0 &&
      sl_orient(first->a, first->b, second->b) == 0)
    return 0;
  return touch_order_exactly(beam, first, second);
}
