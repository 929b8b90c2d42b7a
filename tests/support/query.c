#include "support/query.h"

#include <string.h>

sl_eye query_eye(const query *q) {
  sl_eye eye = q->eye;
  eye.clip = q->clipped ? &q->clip : NULL;
  return eye;
}

bool query_eye_is_in_box(const query *q) {
  sl_vec2 p = q->eye.position;
  return !q->clipped || (p.x >= q->clip.min.x && p.x <= q->clip.max.x && p.y >= q->clip.min.y &&
                         p.y <= q->clip.max.y);
}

static sl_vec2 mix(sl_vec2 a, sl_vec2 b, double share) {
  return (sl_vec2){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static sl_vec2 small_direction(lattice *l) {
  sl_vec2 d;
  int most = one_in(l, 2) ? 1 : 4;
  d.x = random_int(&l->random, -most, most);
  d.y = random_int(&l->random, -most, most);
  return d.x == 0 && d.y == 0 ? (sl_vec2){1, 0} : d;
}

static sl_vec2 point_on_wall(lattice *l, const ref_walls *walls) {
  const ref_wall *wall = &walls->items[random_int(&l->random, 0, (int)walls->count - 1)];
  if (wall->blurred) return lattice_point(l);
  if (!wall->round) return mix(wall->a, wall->b, random_int(&l->random, 0, 2) / 2.0);
  sl_vec2 way = sl_direction(lattice_angle(l));
  return (sl_vec2){wall->a.x + wall->radius * way.x, wall->a.y + wall->radius * way.y};
}

// Answers are promised exact only from 1e-30 up.
static double in_range(double value) { return fabs(value) < 1e-30 ? 0 : value; }

// Whether the ray hits something that cannot be a blurred edge.
static bool hits_a_wall(const lattice *l, const landmarks *marks, const sl_ray *ray, sl_hit *hit) {
  return sl_cast(marks->scene, ray, NULL, hit) &&
         (hit->cell == SL_NO_CELL || l->style != LATTICE_FREE);
}

static sl_vec2 awkward_point(lattice *l, const landmarks *marks) {
  sl_vec2 p = lattice_point(l);
  int choice = random_int(&l->random, 0, 7);
  if (choice == 0) p = mix(p, lattice_point(l), 0.5);
  if (choice == 1) {
    sl_ray ray = sl_ray_along(p, small_direction(l));
    sl_hit hit;
    if (hits_a_wall(l, marks, &ray, &hit)) p = hit.point;
  }
  if (choice >= 6 && marks->walls->count) p = point_on_wall(l, marks->walls);
  if (one_in(l, 16)) p.x = lattice_nudge(l, p.x);
  if (one_in(l, 16)) p.y = lattice_nudge(l, p.y);
  return (sl_vec2){in_range(p.x), in_range(p.y)};
}

static sl_vec2 awkward_direction(lattice *l, const landmarks *marks, sl_vec2 from) {
  sl_vec2 to = awkward_point(l, marks);
  sl_vec2 d = {to.x - from.x, to.y - from.y};
  if (one_in(l, 3) || (d.x == 0 && d.y == 0)) d = small_direction(l);
  if (one_in(l, 8)) d = sl_direction(lattice_angle(l));
  double scale = one_in(l, 16) ? ldexp(1, random_int(&l->random, -700, 700)) : 1;
  return (sl_vec2){d.x * scale, d.y * scale};
}

static double awkward_range(lattice *l, const landmarks *marks, const sl_ray *ray) {
  sl_hit hit;
  if (one_in(l, 2)) return SL_UNLIMITED;
  if (one_in(l, 3) && hits_a_wall(l, marks, ray, &hit) && hit.distance > 1e-30)
    return lattice_nudge(l, hit.distance);
  return lattice_length(l, random_int(&l->random, 1, l->size));
}

static void random_eye(lattice *l, const landmarks *marks, query *q) {
  q->eye = sl_eye_at(q->ray.origin);
  if (one_in(l, 2)) q->eye.range = q->ray.range;
  if (one_in(l, 3)) {
    q->eye.angle = lattice_angle(l);
    q->eye.fov = one_in(l, 2) ? random_int(&l->random, 1, 3) * SL_PI / 2
                              : random_real(&l->random, 0.001, 6.28);
  }
  // A sliver of a cone, aimed as awkwardly as the ray.
  if (one_in(l, 16)) {
    q->eye.angle = sl_angle_of(q->ray.direction);
    q->eye.fov = ldexp(1, -random_int(&l->random, 10, 44));
  }
  if (one_in(l, 8)) q->eye.arc_tolerance = one_in(l, 2) ? 0.05 : 1e-4;
  q->clipped = one_in(l, 4);
  sl_vec2 a = awkward_point(l, marks);
  sl_vec2 b = lattice_point(l);
  if (q->clipped)
    q->clip = (sl_box){{fmin(a.x, b.x), fmin(a.y, b.y)}, {fmax(a.x, b.x), fmax(a.y, b.y)}};
}

static void random_fan(lattice *l, query *q) {
  static const size_t counts[] = {1, 2, 3, 8, 16, 24, 33, 72, 360};
  q->count = counts[random_int(&l->random, 0, 8)];
  q->spacing = one_in(l, 3) ? SL_BY_SCREEN : SL_BY_ANGLE;
  if (q->spacing == SL_BY_ANGLE) return;
  q->eye.angle = lattice_angle(l);
  if (q->eye.fov > 3) q->eye.fov = SL_PI / 2;
}

static void random_probes(lattice *l, const landmarks *marks, query *q) {
  for (q->count = 0; q->count < QUERY_PROBES; q->count++) {
    figure *probe = &q->probes[q->count];
    *probe = lattice_figure(l, q->kind == QUERY_CONTAINS ? SL_POINT : lattice_kind(l));
    if (probe->count <= 2) probe->points[0] = awkward_point(l, marks);
  }
}

void random_query(lattice *l, const landmarks *marks, query_kind kind, query *q) {
  memset(q, 0, offsetof(query, probes));
  q->kind = kind;
  if (one_in(l, 6)) q->filter.layers = random_int(&l->random, 1, 7);
  if (one_in(l, 6)) q->filter.ignore = random_int(&l->random, 0, (int)marks->obstacles);
  if (one_in(l, 6)) {
    int start = random_int(&l->random, 0, (int)marks->obstacles);
    int rest = (int)marks->obstacles - start;
    q->filter.list_start = start;
    q->filter.list_count = random_int(&l->random, 0, rest > 3 && one_in(l, 2) ? 3 : rest);
  }
  sl_vec2 origin = awkward_point(l, marks);
  q->ray = sl_ray_along(origin, awkward_direction(l, marks, origin));
  if (kind != QUERY_BOUNCE) q->ray.range = awkward_range(l, marks, &q->ray);
  if (kind == QUERY_SEES) q->target = awkward_point(l, marks);
  if (kind >= QUERY_FAN) random_eye(l, marks, q);
  if (kind == QUERY_FAN) random_fan(l, q);
  if (kind >= QUERY_CONTAINS) random_probes(l, marks, q);
}
