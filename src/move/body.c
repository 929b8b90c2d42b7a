#include "move/body.h"

// A corner may be out of line by this share of the shape's coordinates, and the shape still be
// convex: a few roundings to float32.
#define BODY_DENT 0x1p-21
// It is at most this share of the size, so that a small shape far from its (0, 0) keeps its
// corners.
#define BODY_MOST_DENT 0x1p-10

// Corners whose heights differ by less than this share of the size are level with each other.
#define BODY_LEVEL 0x1p-20

void sl_mover_body_of_disc(sl_vec2 center, double radius, sl_mover_body *body) {
  body->radius = radius;
  body->box = sl_box_padded((sl_box){center, center}, radius);
  body->center = center;
  body->size = body->thickness = 2 * radius;
  body->count = 1;
  body->hull[0] = (sl_hull_corner){sl_negate(center), {0, 0}};
}

// The points of a shape, and what one look at each shows.
typedef struct body_points {
  const sl_vec2 *points;
  uint32_t count;
  uint32_t start; // The least by x and then y, which is a corner of the hull.
  sl_box box;
  double area; // Twice the signed area.
  double dent;
} body_points;

static body_points survey_points(const sl_shape *shape) {
  const sl_vec2 *p = sl_shape_points(shape);
  body_points ring = {p, (uint32_t)shape->count, 0, {p[0], p[0]}, 0, 0};
  for (uint32_t i = 1; i < ring.count; i++) {
    if (p[i].x < p[ring.start].x || (p[i].x == p[ring.start].x && p[i].y < p[ring.start].y))
      ring.start = i;
    ring.box = sl_box_with(ring.box, p[i]);
    ring.area += sl_cross(sl_sub(p[i - 1], p[0]), sl_sub(p[i], p[0]));
  }
  ring.dent =
      sl_min(BODY_DENT * sl_box_magnitude(ring.box), BODY_MOST_DENT * sl_box_extent(ring.box));
  return ring;
}

// Whether all the points lie along one line. If so, its two ends become the hull.
static bool take_flat_hull(const body_points *ring, sl_mover_body *body) {
  sl_vec2 sides = sl_sub(ring->box.max, ring->box.min);
  if (fabs(ring->area) > 4 * ring->dent * (sides.x + sides.y)) return false;
  sl_vec2 axis = sides.x >= sides.y ? (sl_vec2){1, 0} : (sl_vec2){0, 1};
  sl_vec2 low = ring->points[0];
  sl_vec2 high = low;
  for (const sl_vec2 *p = ring->points; p < ring->points + ring->count; p++) {
    if (sl_dot(axis, sl_sub(*p, low)) < 0) low = *p;
    if (sl_dot(axis, sl_sub(*p, high)) > 0) high = *p;
  }
  sl_vec2 normal = sl_right_normal(low, high);
  for (const sl_vec2 *p = ring->points; p < ring->points + ring->count; p++)
    if (fabs(sl_dot(normal, sl_sub(*p, low))) > ring->dent) return false;
  body->hull[0].point = low;
  body->hull[1].point = high;
  body->count = sl_same(low, high) ? 1 : 2;
  return true;
}

// One step of Graham's scan: drops the last corners that `next` leaves in line or slightly dented.
// False if one is dented by more than rounding.
static bool drop_dented_corners(const body_points *ring, sl_mover_body *body, sl_vec2 next) {
  for (; body->count >= 2; body->count--) {
    sl_vec2 last = body->hull[body->count - 1].point;
    sl_vec2 before = sl_sub(last, body->hull[body->count - 2].point);
    sl_vec2 after = sl_sub(next, last);
    double turn = sl_cross(before, after);
    if (turn > 0) break;
    if (sl_dot(before, after) < 0 || turn < -ring->dent * sl_length(sl_add(before, after)))
      return false;
  }
  return true;
}

// A ring that only turns left is convex if it goes there and back just once.
static bool winds_once(const sl_mover_body *body) {
  unsigned reversals = 0;
  bool rightwards = true;
  for (uint32_t i = 0; i < body->count; i++) {
    double step = body->hull[i + 1 < body->count ? i + 1 : 0].point.x - body->hull[i].point.x;
    if (step == 0 || (step > 0) == rightwards) continue;
    rightwards = !rightwards;
    reversals++;
  }
  return reversals == 1;
}

static bool is_same_corner(const body_points *ring, sl_vec2 a, sl_vec2 b) {
  return fabs(a.x - b.x) <= ring->dent && fabs(a.y - b.y) <= ring->dent;
}

static bool take_convex_hull(const body_points *ring, sl_mover_body *body) {
  const sl_vec2 *p = ring->points;
  sl_vec2 start = body->hull[0].point = p[ring->start];
  body->count = 1;
  for (uint32_t i = 1; i < ring->count; i++) {
    uint32_t index = ring->start + (ring->area > 0 ? i : ring->count - i);
    sl_vec2 next = p[index < ring->count ? index : index - ring->count];
    if (is_same_corner(ring, next, body->hull[body->count - 1].point) ||
        is_same_corner(ring, next, start))
      continue;
    if (!drop_dented_corners(ring, body, next)) return false;
    body->hull[body->count++].point = next;
  }
  return drop_dented_corners(ring, body, start) && body->count >= 3 && winds_once(body);
}

// Measures the hull, gives it normals, and reflects it.
static void finish_body(sl_box box, sl_mover_body *body) {
  sl_vec2 sum = {0, 0};
  for (uint32_t i = 0; i < body->count; i++) {
    sum = sl_add(sum, body->hull[i].point);
    body->hull[i].point = sl_negate(body->hull[i].point);
  }
  body->box = sl_box_padded(box, body->radius);
  body->size = sl_box_extent(body->box);
  body->center = sl_scale(sum, 1.0 / body->count);
  double inradius = HUGE_VAL;
  for (uint32_t i = 0; i < body->count; i++) {
    sl_hull_corner *corner = &body->hull[i];
    sl_vec2 next = body->hull[i + 1 < body->count ? i + 1 : 0].point;
    corner->normal = sl_right_normal(corner->point, next);
    inradius = sl_min(inradius, sl_dot(corner->normal, sl_add(corner->point, body->center)));
  }
  body->thickness = 2 * ((body->count > 2 ? sl_max(inradius, 0) : 0) + body->radius);
}

sl_status sl_mover_body_of(const sl_shape *shape, double radius, sl_mover_body *body) {
  sl_status status = sl_shape_check(shape);
  if (status != SL_OK) return status;
  if (shape->count > SL_MAX_MOVER_POINTS) return SL_ERROR_LIMIT;
  if (shape->ring_ends && shape->ring_count > 1) return SL_ERROR_ARGUMENT;
  if (shape->count == 1) {
    sl_mover_body_of_disc(*sl_shape_points(shape),
                          radius + (shape->kind == SL_CIRCLE ? shape->radius : 0), body);
    return SL_OK;
  }
  body_points ring = survey_points(shape);
  if (!take_flat_hull(&ring, body) && !take_convex_hull(&ring, body)) return SL_ERROR_ARGUMENT;
  body->radius = radius;
  finish_body(ring.box, body);
  return SL_OK;
}

sl_vec2 sl_mover_body_support(const sl_mover_body *body, sl_vec2 direction) {
  if (body->count == 1) return sl_step(body->center, direction, body->radius);
  double least = HUGE_VAL;
  for (uint32_t i = 0; i < body->count; i++)
    least = sl_min(least, sl_dot(direction, body->hull[i].point));
  sl_vec2 sum = {0, 0};
  unsigned count = 0;
  for (uint32_t i = 0; i < body->count; i++) {
    if (sl_dot(direction, body->hull[i].point) > least + BODY_LEVEL * body->size) continue;
    sum = sl_sub(sum, body->hull[i].point);
    count++;
  }
  SL_ASSERT(count > 0);
  return sl_step(sl_scale(sum, 1.0 / (count ? count : 1)), direction, body->radius);
}
