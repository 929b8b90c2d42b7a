#include "shape/cspace.h"

void sl_cobstacle_init(sl_cobstacle *sum, const sl_hull_corner *hull, uint32_t hull_count,
                       sl_vec2 a, sl_vec2 b) {
  SL_ASSERT(hull_count > 0);
  sum->hull = hull;
  sum->hull_count = sum->count = sum->split = hull_count;
  sum->first = 0;
  sum->a = a;
  sum->b = b;
  sum->normal = sl_right_normal(a, b);
  sum->inverted = false;
  if (sl_same(a, b)) return;

  // The wall's two faces go in at the hull's furthest corners to either side of it.
  uint32_t right = 0;
  uint32_t left = hull_count - 1;
  for (uint32_t i = 0; i < hull_count; i++) {
    if (sl_dot(sum->normal, sl_sub(hull[i].point, hull[right].point)) > 0) right = i;
    if (sl_dot(sum->normal, sl_sub(hull[i].point, hull[left].point)) < 0) left = i;
  }
  sum->count = hull_count == 1 ? 2 : hull_count + 2;
  sum->first = right;
  sum->split = left >= right ? left - right : left + hull_count - right;
}

bool sl_cobstacles_same(const sl_cobstacle *p, const sl_cobstacle *q) {
  return sl_same(p->a, q->a) && sl_same(p->b, q->b) && p->radius == q->radius &&
         p->inverted == q->inverted && sl_same(p->hull[0].point, q->hull[0].point) &&
         sl_same(p->hull[p->hull_count - 1].point, q->hull[q->hull_count - 1].point);
}

bool sl_cobstacle_precedes(const sl_cobstacle *p, const sl_cobstacle *q) {
  const sl_vec2 first[] = {p->a, p->b, p->hull[0].point, p->hull[p->hull_count - 1].point};
  const sl_vec2 second[] = {q->a, q->b, q->hull[0].point, q->hull[q->hull_count - 1].point};
  for (unsigned i = 0; i < 4; i++)
    if (!sl_same(first[i], second[i]))
      return first[i].x != second[i].x ? first[i].x < second[i].x : first[i].y < second[i].y;
  return p->radius < q->radius;
}

static sl_proximity proximity_to_arc(const sl_cobstacle *sum, uint32_t k, sl_vec2 offset) {
  double length = sl_length(offset);
  sl_vec2 outwards =
      length > 0 ? (sl_vec2){offset.x / length, offset.y / length} : (sl_vec2){0, -1};
  if (sum->inverted) return (sl_proximity){sum->radius - length, sl_negate(outwards), k, false};
  return (sl_proximity){length - sum->radius, outwards, k, false};
}

// The common case of a disc against a segment, whose sum is a capsule.
static sl_proximity proximity_to_capsule(const sl_cobstacle *sum, sl_vec2 point) {
  sl_vec2 along = sl_perp(sl_cobstacle_normal(sum, 0));
  sl_vec2 from_start = sl_sub(point, sl_cobstacle_corner(sum, 0));
  sl_vec2 from_end = sl_sub(point, sl_cobstacle_corner(sum, 1));
  if (sl_dot(along, from_start) < -sum->rounding) return proximity_to_arc(sum, 0, from_start);
  if (sl_dot(along, from_end) > sum->rounding) return proximity_to_arc(sum, 1, from_end);
  double height = sl_cross(from_start, along);
  uint32_t k = height < 0;
  return (sl_proximity){fabs(height) - sum->radius, sl_cobstacle_normal(sum, k), k, true};
}

// A face is nearest if the point is beside it and no other face's line has the point further out.
// Otherwise the point is outside the polygon, and a corner is nearest.
sl_proximity sl_cobstacle_proximity(const sl_cobstacle *sum, sl_vec2 point) {
  if (sum->count == 2) return proximity_to_capsule(sum, point);
  sl_vec2 offset = sl_sub(point, sl_cobstacle_corner(sum, 0));
  sl_vec2 corner_offset = offset;
  uint32_t corner = 0;
  uint32_t face = 0;
  double face_height = -HUGE_VAL;
  double most_height = sum->count > 1 ? -HUGE_VAL : 0;
  for (uint32_t k = 0, faces = sl_cobstacle_faces(sum); k < faces; k++) {
    sl_vec2 normal = sl_cobstacle_normal(sum, k);
    sl_vec2 next = sl_sub(point, sl_cobstacle_corner(sum, sl_cobstacle_next(sum, k)));
    double height = sl_dot(normal, offset);
    most_height = sl_max(most_height, height);
    if (height > face_height && sl_cross(normal, offset) >= -sum->rounding &&
        sl_cross(normal, next) <= sum->rounding) {
      face = k;
      face_height = height;
    }
    if (sl_dot(offset, offset) < sl_dot(corner_offset, corner_offset)) {
      corner = k;
      corner_offset = offset;
    }
    offset = next;
  }
  if (face_height < most_height - sum->rounding)
    return proximity_to_arc(sum, corner, corner_offset);
  return (sl_proximity){face_height - sum->radius, sl_cobstacle_normal(sum, face), face, true};
}

// Half of the chord that a line cuts from a circle, when it passes `miss` from the centre.
static double half_chord_at(double radius, double miss) {
  return sqrt(sl_max((radius - miss) * (radius + miss), 0));
}

// Clips the ray by each face's line, moved out by `offset` (Cyrus and Beck, 1978).
static double entry_to_polygon(const sl_cobstacle *sum, sl_vec2 origin, sl_vec2 direction,
                               double offset) {
  double enter = 0;
  double leave = HUGE_VAL;
  for (uint32_t k = 0; k < sum->count; k++) {
    sl_vec2 normal = sl_cobstacle_normal(sum, k);
    double height = sl_dot(normal, sl_sub(origin, sl_cobstacle_corner(sum, k))) - offset;
    double rate = sl_dot(normal, direction);
    if (rate < 0) enter = sl_max(enter, height / -rate);
    else if (height > 0) return HUGE_VAL;
    else if (rate > 0) leave = sl_min(leave, height / -rate);
  }
  return enter <= leave ? enter : HUGE_VAL;
}

static double entry_to_rounded(const sl_cobstacle *sum, sl_vec2 origin, sl_vec2 direction,
                               double radius) {
  for (uint32_t k = 0, faces = sl_cobstacle_faces(sum); k < faces; k++) {
    sl_vec2 normal = sl_cobstacle_normal(sum, k);
    double rate = sl_dot(normal, direction);
    double height = sl_dot(normal, sl_sub(origin, sl_cobstacle_corner(sum, k))) - radius;
    if (!(rate < 0) || height < -sum->rounding) continue;
    double run = sl_max(height, 0) / -rate;
    sl_vec2 at = sl_step(origin, direction, run);
    if (sl_cross(normal, sl_sub(at, sl_cobstacle_corner(sum, k))) >= 0 &&
        sl_cross(normal, sl_sub(at, sl_cobstacle_corner(sum, sl_cobstacle_next(sum, k)))) <= 0)
      return run;
  }
  double first = HUGE_VAL;
  for (uint32_t k = 0; k < sum->count; k++) {
    sl_vec2 to_corner = sl_sub(sl_cobstacle_corner(sum, k), origin);
    double middle = sl_dot(direction, to_corner);
    double miss = fabs(sl_cross(direction, to_corner));
    if (middle > 0 && miss <= radius) first = sl_min(first, middle - half_chord_at(radius, miss));
  }
  return sl_max(first, 0);
}

double sl_cobstacle_entry(const sl_cobstacle *sum, sl_vec2 origin, sl_vec2 direction,
                          double level) {
  if (sum->inverted) {
    sl_vec2 to_center = sl_sub(sl_cobstacle_corner(sum, 0), origin);
    double miss = fabs(sl_cross(direction, to_center));
    return sl_max(
        sl_dot(direction, to_center) + half_chord_at(sl_max(sum->radius - level, 0), miss), 0);
  }
  double offset = sum->radius + level;
  if (offset > 0) return entry_to_rounded(sum, origin, direction, offset);
  return sum->count > 2 ? entry_to_polygon(sum, origin, direction, offset) : HUGE_VAL;
}

sl_curve sl_cobstacle_face(const sl_cobstacle *sum, uint32_t k, double level) {
  sl_vec2 normal = sl_cobstacle_normal(sum, k);
  sl_vec2 start = sl_cobstacle_corner(sum, k);
  sl_vec2 end = sl_cobstacle_corner(sum, sl_cobstacle_next(sum, k));
  return (sl_curve){false, sl_step(start, normal, sum->radius + level), normal,
                    sl_cross(normal, sl_sub(end, start))};
}

static bool is_beside_face(const sl_curve *face, sl_vec2 point, double slack) {
  double along = sl_cross(face->normal, sl_sub(point, face->point));
  return along >= -slack && along <= face->size + slack;
}

static unsigned faces_meet(const sl_curve *p, const sl_curve *q, double slack, sl_vec2 *point) {
  double along = sl_dot(q->normal, sl_sub(q->point, p->point)) / sl_cross(p->normal, q->normal);
  if (!(along >= -slack && along <= p->size + slack)) return 0;
  *point = sl_step(p->point, sl_perp(p->normal), along);
  return is_beside_face(q, *point, slack);
}

// Where a circle meets the line that lies `height` from its centre along `normal`.
static unsigned circle_meets_line(const sl_curve *circle, sl_vec2 normal, double height,
                                  double slack, sl_vec2 points[2]) {
  if (!(fabs(height) <= circle->size + slack)) return 0;
  sl_vec2 foot = sl_step(circle->point, normal, height);
  double half = half_chord_at(circle->size, fabs(height));
  points[0] = sl_step(foot, sl_perp(normal), half);
  points[1] = sl_step(foot, sl_perp(normal), -half);
  return 1 + (half > 0);
}

// They meet on their radical axis. Measuring from the smaller circle keeps the points on both.
static unsigned circles_meet(const sl_curve *p, const sl_curve *q, double slack,
                             sl_vec2 points[2]) {
  const sl_curve *small = p->size <= q->size ? p : q;
  const sl_curve *large = p->size <= q->size ? q : p;
  sl_vec2 between = sl_sub(large->point, small->point);
  double apart = sl_length(between);
  if (!(apart > slack)) return 0;
  double height =
      (small->size * small->size + (apart - large->size) * (apart + large->size)) / (2 * apart);
  return circle_meets_line(small, sl_scale(between, 1 / apart), height, slack, points);
}

unsigned sl_curves_meet(const sl_curve *p, const sl_curve *q, double slack, sl_vec2 points[2]) {
  if (p->round == q->round)
    return p->round ? circles_meet(p, q, slack, points) : faces_meet(p, q, slack, points);
  const sl_curve *circle = p->round ? p : q;
  const sl_curve *face = p->round ? q : p;
  double height = sl_dot(face->normal, sl_sub(face->point, circle->point));
  unsigned found = circle_meets_line(circle, face->normal, height, slack, points);
  unsigned kept = 0;
  for (unsigned i = 0; i < found; i++)
    if (is_beside_face(face, points[i], slack)) points[kept++] = points[i];
  return kept;
}
