// Checks single rays, lines of sight and fans.
#include "support/check.h"

enum { MOST_HITS = 48 };

static bool is_beyond(const sl_ray *ray, const ref_hit *right, sl_vec2 point) {
  const ref_wall *wall = right->wall;
  if (right->distance == 0) return distance_between(point, ray->origin) != 0;
  if (wall->round) return ex_circle_side(wall->a, wall->radius, point) == (right->leaving ? 1 : -1);
  bool beside = ex_orient(ray->origin, point, wall->a) * ex_orient(ray->origin, point, wall->b) > 0;
  return !wall->blurred && !beside &&
         ex_orient(wall->a, wall->b, point) * ex_orient(wall->a, wall->b, ray->origin) < 0;
}

static bool normal_is_allowed(const sl_ray *ray, const ref_hit *right, sl_vec2 normal) {
  if (!(fabs(hypot(normal.x, normal.y) - 1) < 1e-14)) return false;
  if (right->normals & NORMAL_BACK && distance_between(normal, right->back) < 1e-14) return true;
  // A circle's normal is as good as its point; a turned grid's sides are only nearly parallel.
  double lever =
      right->wall->round ? right->wall->radius : distance_between(right->wall->a, right->wall->b);
  bool is_plain = !right->wall->round && right->wall->cell == SL_NO_CELL;
  double slack = is_plain ? 1e-14 : hit_tolerance(ray->origin, right) / lever;
  return right->normals & NORMAL_FACING && distance_between(normal, right->facing) <= slack;
}

// Distances never fall from hit to hit, so one may carry the error of any before it.
static double distance_tolerance(const sl_ray *ray, const ref_hit *hits, size_t n) {
  double tolerance = 0;
  for (size_t i = 0; i <= n; i++) tolerance = fmax(tolerance, hit_tolerance(ray->origin, &hits[i]));
  return tolerance;
}

static bool check_hit(comparison *c, const sl_ray *ray, size_t n, const sl_hit *hit,
                      const ref_hit *all_right) {
  const ref_hit *right = &all_right[n];
  const ref_wall *wall = right->wall;
  if (!names_hit(c, hit->id, hit->edge, right) || hit->cell != right->cell)
    return mismatch(c, "hit %zu is obstacle %d edge %u cell %d at %.17g, not %zu, %u, %d at %.17g",
                    n, obstacle_index(c, hit->id), hit->edge, (int)hit->cell, hit->distance,
                    wall->obstacle, right->edge, (int)right->cell, right->distance);
  if (!(distance_between(hit->point, right->point) <= hit_tolerance(ray->origin, right)))
    return mismatch(c, "hit %zu is at (%.17g, %.17g), not (%.17g, %.17g)", n, hit->point.x,
                    hit->point.y, right->point.x, right->point.y);
  if (!(fabs(hit->distance - right->distance) <= distance_tolerance(ray, all_right, n)) ||
      hit->distance > ray->range || (hit->distance == 0) != (right->distance == 0))
    return mismatch(c, "hit %zu has distance %.17g, not %.17g", n, hit->distance, right->distance);
  if (is_beyond(ray, right, hit->point))
    return mismatch(c, "hit %zu at (%.17g, %.17g) is beyond obstacle %zu edge %u", n, hit->point.x,
                    hit->point.y, wall->obstacle, wall->edge);
  if (normal_is_allowed(ray, right, hit->normal)) return true;
  if (excuse(c, distance_between(hit->normal, right->back) < 1e-14 &&
                    closeness_at(c->walls, ray->origin, right->point).walls > 1))
    return true;
  sl_vec2 normal = right->normals & NORMAL_FACING ? right->facing : right->back;
  return mismatch(c, "hit %zu has normal (%.17g, %.17g), not (%.17g, %.17g)", n, hit->normal.x,
                  hit->normal.y, normal.x, normal.y);
}

static bool check_first_hit(comparison *c, const query *q, const ref_hit *right, sl_hit *hit) {
  const replica *r = &c->replicas[c->replica];
  sl_filter filter = replica_filter(r, q->filter);
  bool found = sl_cast(r->scene, &q->ray, &filter, hit);
  if (found && !right)
    return mismatch(c, "sl_cast hits obstacle %d edge %u at %.17g, but should miss",
                    obstacle_index(c, hit->id), hit->edge, hit->distance);
  if (!found && right)
    return mismatch(c, "sl_cast misses obstacle %zu edge %u at %.17g", right->wall->obstacle,
                    right->wall->edge, right->distance);
  if (sl_cast(r->scene, &q->ray, &filter, NULL) != found)
    return mismatch(c, "sl_cast answers differently with no hit to fill");
  return !found || check_hit(c, &q->ray, 0, hit, right);
}

bool check_cast_query(comparison *c, const query *q) {
  ref_hit right[MOST_HITS];
  size_t count = ref_cast_all(c->walls, q->filter, &q->ray, right, MOST_HITS);
  sl_hit agreed[MOST_HITS];
  for (c->replica = 0; c->replica < c->replica_count; c->replica++, c->answers += 2) {
    const replica *r = &c->replicas[c->replica];
    sl_filter filter = replica_filter(r, q->filter);
    sl_hit first;
    sl_hit hits[MOST_HITS];
    if (!check_first_hit(c, q, count ? right : NULL, &first)) return false;
    size_t found = sl_cast_all(r->scene, &q->ray, &filter, hits, MOST_HITS);
    if (found != count) return mismatch(c, "sl_cast_all gives %zu hits, not %zu", found, count);
    if (count && !same_hit(&first, hits)) return mismatch(c, "sl_cast_all starts unlike sl_cast");
    for (size_t i = 0; i < count; i++) {
      if (!check_hit(c, &q->ray, i, &hits[i], right)) return false;
      hits[i].id = SL_NO_ID;
      if (c->replica == 0) agreed[i] = hits[i];
      if (!same_hit(&agreed[i], &hits[i]))
        return mismatch(c, "hit %zu differs in its bits from that of the first scene", i);
    }
  }
  return true;
}

bool check_sees_query(comparison *c, const query *q) {
  bool right = ref_sees(c->walls, q->filter, q->ray.origin, q->target);
  for (c->replica = 0; c->replica < c->replica_count; c->replica++, c->answers++) {
    const replica *r = &c->replicas[c->replica];
    sl_filter filter = replica_filter(r, q->filter);
    if (sl_sees(r->scene, q->ray.origin, q->target, &filter) != right)
      return mismatch(c, "sl_sees should be %s", right ? "true" : "false");
  }
  return true;
}

// By libm, so only nearly what the library must give.
static sl_vec2 fan_direction(const query *q, size_t index) {
  const sl_eye *eye = &q->eye;
  double i = (double)index;
  double count = (double)q->count;
  if (q->spacing == SL_BY_SCREEN) {
    double aside = tan(eye->fov / 2) * ((2 * i + 1) / count - 1);
    return (sl_vec2){cos(eye->angle) - aside * sin(eye->angle),
                     sin(eye->angle) + aside * cos(eye->angle)};
  }
  double turn = q->count > 1 ? eye->fov * (i / (count - 1) - 0.5) : 0;
  if (eye->fov >= 2 * SL_PI) turn = 2 * SL_PI * i / count;
  return (sl_vec2){cos(eye->angle + turn), sin(eye->angle + turn)};
}

static bool check_fan_ray(comparison *c, const query *q, const sl_fan_rays *fan, size_t i) {
  sl_ray ray = {q->eye.position, fan->directions[i], q->eye.range};
  double length = hypot(ray.direction.x, ray.direction.y);
  if (!(distance_between(ray.direction, fan_direction(q, i)) < 1e-13 * length))
    return mismatch(c, "ray %zu runs along (%.17g, %.17g)", i, ray.direction.x, ray.direction.y);
  ref_hit right;
  if (!ref_cast_all(c->walls, q->filter, &ray, &right, 1))
    return (fan->ids[i] == SL_NO_ID && fan->depths[i] == HUGE_VAL) ||
           mismatch(c, "ray %zu along (%.17g, %.17g) should miss", i, ray.direction.x,
                    ray.direction.y);
  double error = fabs(fan->depths[i] - right.depth) * length;
  if (names_hit(c, fan->ids[i], fan->edges[i], &right) &&
      error <= hit_tolerance(ray.origin, &right))
    return true;
  return mismatch(c,
                  "ray %zu along (%.17g, %.17g): obstacle %d edge %u at %.17g, not %zu, %u, %.17g",
                  i, ray.direction.x, ray.direction.y, obstacle_index(c, fan->ids[i]),
                  fan->edges[i], fan->depths[i], right.wall->obstacle, right.edge, right.depth);
}

static bool check_one_fan(comparison *c, const query *q, sl_fan *fan) {
  const replica *r = &c->replicas[c->replica];
  sl_filter filter = replica_filter(r, q->filter);
  sl_eye eye = query_eye(q);
  sl_status status = sl_cast_fan(r->scene, &eye, &filter, q->spacing, q->count, fan);
  if (status) return mismatch(c, "sl_cast_fan fails: %s", sl_status_text(status));
  sl_fan_rays rays = sl_fan_results(fan);
  if (rays.count != q->count) return mismatch(c, "the fan has %zu rays", rays.count);
  for (size_t i = 0; i < rays.count; i++)
    if (!check_fan_ray(c, q, &rays, i)) return false;
  return true;
}

bool check_fan_query(comparison *c, const query *q) {
  sl_fan *fan = sl_fan_create(NULL);
  for (c->replica = 0; c->replica < c->replica_count && check_one_fan(c, q, fan); c->replica++)
    c->answers++;
  sl_fan_destroy(fan);
  return c->replica == c->replica_count;
}
