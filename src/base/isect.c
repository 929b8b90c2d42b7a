#include "base/isect.h"

#include "base/formula.h"
#include "base/meet.h"

double sl_direction_scale(sl_vec2 direction) {
  if (sl_direction_is_ordinary(direction)) return 1;
  int exponent;
  (void)frexp(sl_magnitude(direction), &exponent);
  return ldexp(1, exponent < -1020 ? 1020 : -exponent);
}

// 1 if p is ahead of the origin, 0 if it is abreast, and -1 if it is behind.
static int progress_sign(const sl_exact_ray *ray, sl_vec2 p) {
  return sl_dot_sign(ray->tail, ray->head, ray->origin, p);
}

static bool intersect_collinear_edge(const sl_exact_ray *ray, sl_vec2 a, sl_vec2 b,
                                     sl_isect *isect) {
  bool a_first = sl_dot_sign(ray->tail, ray->head, a, b) >= 0;
  int far_end = progress_sign(ray, a_first ? b : a);
  if (far_end < 0) return false;
  if (progress_sign(ray, a_first ? a : b) > 0) *isect = sl_isect_at_point(ray, a_first ? a : b);
  else *isect = (sl_isect){a, b, 0, 0, far_end > 0 ? SL_ISECT_ALONG : SL_ISECT_ORIGIN};
  return true;
}

bool sl_intersect_edge(const sl_exact_ray *ray, sl_vec2 a, sl_vec2 b, sl_isect *isect) {
  int certified = sl_certify_crossing(ray, a, b, isect);
  if (certified) return certified > 0;
  int side_a = sl_ray_side(ray, a);
  int side_b = sl_ray_side(ray, b);
  if (side_a == side_b) return side_a == 0 && intersect_collinear_edge(ray, a, b, isect);

  double gap = sl_cross_value(ray->origin, a, a, b);
  if (gap == 0) *isect = (sl_isect){a, b, 0, 0, SL_ISECT_ORIGIN};
  else if ((gap > 0) != (side_b > side_a)) return false;
  else if (side_a == 0 || side_b == 0) *isect = sl_isect_at_point(ray, side_a == 0 ? a : b);
  else {
    double t = gap / sl_cross_value(ray->tail, ray->head, a, b);
    *isect = (sl_isect){a, b, t, t * SL_QUOTIENT_ERROR, SL_ISECT_EDGE};
  }
  return true;
}

int sl_intersect_circle(const sl_exact_ray *ray, sl_vec2 center, double radius,
                        sl_isect isects[2]) {
  int side = sl_circle_side(center, radius, ray->origin);
  bool approaching = progress_sign(ray, center) > 0;
  sl_vec2 size = {radius, 0};
  int count = 0;
  if (side == 0) isects[count++] = (sl_isect){center, size, 0, 0, SL_ISECT_ORIGIN};
  if (side >= 0 && !approaching) return count;
  double discriminant = sl_discriminant(ray->origin, ray->tail, ray->head, center, radius);
  if (discriminant < 0) return count;

  sl_vec2 d = ray->direction;
  sl_vec2 to_center = sl_sub(center, ray->origin);
  double squared = sl_dot(d, d);
  double middle = sl_dot(d, to_center) / squared;
  double half = sqrt(discriminant) / squared;
  double error = SL_CIRCLE_ERROR * (sl_magnitude(to_center) + radius) / sl_magnitude(d);
  double roots[2] = {middle - half, middle + half};
  // The root nearer to zero may have cancelled away, but the product of the two is known.
  int small = middle < 0;
  if (fabs(roots[small]) < 2 * error && roots[!small] != 0)
    roots[small] = sl_circle_power(center, radius, ray->origin) / squared / roots[!small];
  // An entry that can be certified must have the same bits here as in the quick pass.
  if (side > 0 && !sl_certify_circle_entry(ray, center, radius, &isects[0]))
    isects[0] = (sl_isect){center, size, fabs(roots[0]), error,
                           discriminant > 0 ? SL_ISECT_ENTER : SL_ISECT_TANGENT};
  count += side > 0;
  if (side <= 0 || discriminant > 0)
    isects[count++] = (sl_isect){center, size, fabs(roots[1]), error, SL_ISECT_LEAVE};
  return count;
}

// An intersection's t, without rounding: (whole + root_sign * sqrt(root)) / divisor.
typedef struct exact_t_value {
  sl_num whole, root, divisor;
  int root_sign;
} exact_t_value;

static exact_t_value exact_t_of(sl_exact *e, const sl_exact_ray *ray, const sl_isect *isect) {
  sl_num2 d = sl_num2_between(e, ray->tail, ray->head);
  sl_num2 to_a = sl_num2_between(e, ray->origin, isect->a);
  sl_num zero = sl_num_of(e, 0);
  if (isect->kind == SL_ISECT_EDGE) {
    sl_num2 edge = sl_num2_between(e, isect->a, isect->b);
    return (exact_t_value){sl_num2_cross(e, to_a, edge), zero, sl_num2_cross(e, d, edge), 0};
  }
  sl_num squared = sl_num2_dot(e, d, d);
  if (isect->kind == SL_ISECT_RANGE) {
    sl_num root = sl_num_mul(e, sl_num_square(e, sl_num_of(e, isect->b.x)), squared);
    return (exact_t_value){zero, root, squared, 1};
  }
  int root_sign = (isect->kind == SL_ISECT_LEAVE) - (isect->kind == SL_ISECT_ENTER);
  sl_num root = root_sign ? sl_num_discriminant(e, d, to_a, isect->b.x) : zero;
  return (exact_t_value){sl_num2_dot(e, d, to_a), root, squared, root_sign};
}

// Both have roots, and so the same divisor, |d|^2.
static int order_of_roots(sl_exact *e, const exact_t_value *p, const exact_t_value *q) {
  sl_surd first = {sl_num_sub(e, p->whole, q->whole), sl_num_of(e, p->root_sign)};
  sl_surd second = {sl_num_of(e, -q->root_sign), sl_num_of(e, 0)};
  return sl_nested_surd_sign(e, first, second, p->root, q->root);
}

static SL_NOINLINE int isect_order_exactly(const sl_exact_ray *ray, const sl_isect *first,
                                           const sl_isect *second) {
  sl_exact scratch;
  sl_exact *e = sl_exact_begin(&scratch);
  exact_t_value p = exact_t_of(e, ray, first);
  exact_t_value q = exact_t_of(e, ray, second);
  if (p.root_sign && q.root_sign) return order_of_roots(e, &p, &q);
  sl_num whole =
      sl_num_sub(e, sl_num_mul(e, p.whole, q.divisor), sl_num_mul(e, q.whole, p.divisor));
  sl_num factor = p.root_sign ? sl_num_mul(e, q.divisor, sl_num_of(e, p.root_sign))
                              : sl_num_mul(e, p.divisor, sl_num_of(e, -q.root_sign));
  return p.divisor.big->sign * q.divisor.big->sign *
         sl_surd_sign(e, (sl_surd){whole, factor}, p.root_sign ? p.root : q.root);
}

// The order of a point on the ray and a crossed edge.
static int point_edge_order(const sl_exact_ray *ray, sl_vec2 point, const sl_isect *edge) {
  return -sl_orient(edge->a, edge->b, point) * sl_orient(edge->a, edge->b, ray->origin);
}

int sl_isect_order(const sl_exact_ray *ray, const sl_isect *first, const sl_isect *second) {
  if (sl_isect_is_at_origin(first) || sl_isect_is_at_origin(second))
    return sl_isect_is_at_origin(second) - sl_isect_is_at_origin(first);
  double lead = first->t - second->t;
  if (fabs(lead) > first->error + second->error) return sl_sign(lead);

  // The ties that tile maps are full of need no big numbers, nor does a wall that is met twice.
  sl_isect_kind p = first->kind;
  sl_isect_kind q = second->kind;
  if (p == q && sl_same(first->a, second->a) && sl_same(first->b, second->b)) return 0;
  if (p == SL_ISECT_CORNER && q == p) return sl_dot_sign(ray->tail, ray->head, second->a, first->a);
  if (p == SL_ISECT_CORNER && q == SL_ISECT_EDGE) return point_edge_order(ray, first->a, second);
  if (p == SL_ISECT_EDGE && q == SL_ISECT_CORNER) return -point_edge_order(ray, second->a, first);
  if (p == SL_ISECT_EDGE && q == p && sl_orient(first->a, first->b, second->a) == 0 &&
      sl_orient(first->a, first->b, second->b) == 0)
    return 0;
  return isect_order_exactly(ray, first, second);
}
