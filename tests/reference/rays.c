#include "reference/rays.h"

#include <stdlib.h>

typedef struct probe {
  const ref_walls *walls;
  sl_vec2 origin, unit;
  exact2 direction;
  ref_isects *isects;
} probe;

static void add_isect(const probe *ray, ref_isect isect) {
  ref_isects *list = ray->isects;
  if (list->count == list->capacity) {
    list->capacity = 2 * list->capacity + 16;
    list->items = ref_resize(list->items, list->capacity, sizeof isect);
  }
  isect.value = surd_value(isect.t);
  list->items[list->count++] = isect;
}

static void add_start(const probe *ray, const ref_wall *wall, bool along) {
  add_isect(ray, (ref_isect){wall, surd_ratio(ex_of(0), ex_of(1)), 0, true, along, ray->origin});
}

// Whether the wall lies wholly on the negative side of `axis`, by a million times any rounding.
// This shortcut is all that the reference decides in doubles.
static bool plainly_below(const ref_wall *wall, sl_vec2 origin, double axis_x, double axis_y) {
  for (int i = 0; i < 2; i++) {
    sl_vec2 end = i ? wall->b : wall->a;
    double x = end.x - origin.x;
    double y = end.y - origin.y;
    double margin = 1e-9 * (fabs(x) + fabs(y) + wall->radius);
    if (x * axis_x + y * axis_y + wall->radius + margin >= 0) return false;
  }
  return true;
}

static bool plainly_missed(const probe *ray, const ref_wall *wall) {
  sl_vec2 u = ray->unit;
  return plainly_below(wall, ray->origin, -u.y, u.x) ||
         plainly_below(wall, ray->origin, u.y, -u.x) || plainly_below(wall, ray->origin, u.x, u.y);
}

// For a ray that starts on the wall.
static bool enters_solid(const probe *ray, const ref_wall *wall) {
  const ref_wall *first = wall;
  const ref_wall *end = wall;
  while (first > ray->walls->items && first[-1].obstacle == wall->obstacle) first--;
  while (end < ray->walls->items + ray->walls->count && end->obstacle == wall->obstacle) end++;
  return wall->solid && wall->room != ref_is_inside(first, (size_t)(end - first), ray->origin,
                                                    ex2_of((sl_vec2){0, 0}), ray->direction);
}

static void touch_circle(const probe *ray, const ref_wall *wall) {
  exact2 center = ex2_between(ray->origin, wall->a);
  exact length = ex2_dot(ray->direction, ray->direction);
  exact ahead = ex2_dot(center, ray->direction);
  exact power = ex_sub(ex2_dot(center, center), ex_square(ex_of(wall->radius)));
  exact chord = ex_sub(ex_square(ahead), ex_mul(length, power));
  if (ex_sign(power) == 0 && enters_solid(ray, wall)) add_start(ray, wall, false);
  if (ex_sign(chord) < 0 || (ex_sign(power) >= 0 && ex_sign(ahead) <= 0)) return;
  if (ex_sign(power) > 0)
    add_isect(ray, (ref_isect){wall, {ahead, chord, length, -1}, .head_on = !ex_sign(chord)});
  if (ex_sign(chord) > 0)
    add_isect(ray, (ref_isect){wall, {ahead, chord, length, 1}, .head_on = false});
}

// For an edge or point on the ray's line, with its ends at a and b from the origin.
static void touch_in_line(const probe *ray, const ref_wall *wall, exact2 a, exact2 b) {
  exact to_a = ex2_dot(a, ray->direction);
  exact to_b = ex2_dot(b, ray->direction);
  bool a_first = ex_sign(ex_sub(to_a, to_b)) < 0;
  exact near = a_first ? to_a : to_b;
  int far_sign = ex_sign(a_first ? to_b : to_a);
  if (ex_sign(near) > 0) {
    surd t = surd_ratio(near, ex2_dot(ray->direction, ray->direction));
    add_isect(ray, (ref_isect){wall, t, 0, true, true, a_first ? wall->a : wall->b});
  } else if (far_sign > 0 || (far_sign == 0 && enters_solid(ray, wall))) {
    add_start(ray, wall, far_sign > 0);
  }
}

static void touch_edge(const probe *ray, const ref_wall *wall) {
  exact2 a = ex2_between(ray->origin, wall->a);
  exact2 b = ex2_between(ray->origin, wall->b);
  exact side_a = ex2_cross(ray->direction, a);
  exact side_b = ex2_cross(ray->direction, b);
  exact slant = ex_sub(side_b, side_a); // cross(direction, b - a)
  int sides = ex_sign(side_a) * ex_sign(side_b);
  if (sides > 0 || (wall->one_way && ex_sign(slant) >= 0)) return;
  if (ex_sign(slant) == 0) {
    touch_in_line(ray, wall, a, b);
    return;
  }
  surd t = surd_ratio(ex2_cross(a, b), slant);
  if (ex_sign(t.whole) > 0)
    add_isect(ray, (ref_isect){wall, t, 0, sides == 0, false, ex_sign(side_a) ? wall->b : wall->a});
  if (ex_sign(t.whole) == 0 && enters_solid(ray, wall)) add_start(ray, wall, false);
}

static int compare_distances(const ref_isect *a, const ref_isect *b) {
  if (fabsl(a->value - b->value) > 1e-9 * a->value) return a->value > b->value ? 1 : -1;
  size_t mark = ex_mark();
  int order = surd_compare(a->t, b->t);
  ex_release(mark);
  return order;
}

static int compare_isects(const void *first, const void *second) {
  const ref_isect *a = first;
  const ref_isect *b = second;
  int order = compare_distances(a, b);
  return order ? order : (a->wall > b->wall) - (a->wall < b->wall);
}

void ref_intersect_all(const ref_walls *walls, model_filter filter, sl_vec2 origin,
                       exact2 direction, ref_isects *isects) {
  probe ray = {walls, origin, ex2_unit(direction), direction, isects};
  isects->count = 0;
  for (size_t i = 0; i < walls->count; i++) {
    const ref_wall *wall = &walls->items[i];
    if (!ref_wall_passes(wall, filter) || plainly_missed(&ray, wall)) continue;
    (wall->round ? touch_circle : touch_edge)(&ray, wall);
  }
  if (isects->count) qsort(isects->items, isects->count, sizeof(ref_isect), compare_isects);
}

static bool within_range(const sl_ray *ray, const ref_isect *isect) {
  if (isinf(ray->range) || ray->range == 0) return ray->range > 0;
  exact2 d = ex2_of(ray->direction);
  surd limit = surd_ratio(ex_square(ex_of(ray->range)), ex2_dot(d, d));
  return surd_compare(surd_square(isect->t), limit) <= 0;
}

// The wall's own unit normal at the intersection, facing the ray. The wall is not a point.
static sl_vec2 facing_normal(const sl_ray *ray, const ref_isect *isect) {
  const ref_wall *wall = isect->wall;
  exact2 d = ex2_of(ray->direction);
  exact2 normal = wall->round ? ex2_add(ex2_scale(ex2_between(wall->a, ray->origin), isect->t.over),
                                        ex2_scale(d, surd_top(isect->t)))
                              : ex2_perp(ex2_between(wall->a, wall->b));
  return ex2_unit(ex_sign(ex2_dot(normal, d)) > 0 ? ex2_scale(normal, ex_of(-1)) : normal);
}

// Such an intersection is no event by itself: where a grid's wall begins, another side is touched
// too.
static bool runs_along_grid(const ref_isect *isect) {
  return isect->wall->cell != SL_NO_CELL && isect->along && isect->value > 0;
}

// The normals that `named` may have, given that `other` is touched at the same point.
static unsigned normals_in_tie(const sl_ray *ray, const ref_isect *named, const ref_isect *other) {
  const ref_wall *a = named->wall;
  const ref_wall *b = other->wall;
  if (a == b || runs_along_grid(other)) return NORMAL_FACING;
  if (ref_wall_is_point(b)) return NORMAL_FACING | NORMAL_BACK;
  if (a->cell != SL_NO_CELL && a->obstacle == b->obstacle)
    return a->edge == b->edge ? NORMAL_FACING : NORMAL_BACK;
  if (a->round || b->round) {
    sl_vec2 m = facing_normal(ray, named);
    sl_vec2 n = facing_normal(ray, other);
    return fabs(m.x * n.y - m.y * n.x) > 1e-14 ? NORMAL_BACK : NORMAL_FACING | NORMAL_BACK;
  }
  exact turn = ex2_cross(ex2_between(a->a, a->b), ex2_between(b->a, b->b));
  return ex_sign(turn) ? NORMAL_BACK : NORMAL_FACING;
}

// `tie` is all the intersections at the named one's point.
static unsigned allowed_normals(const sl_ray *ray, const ref_isect *named, const ref_isect *tie,
                                size_t tied) {
  // The end of a cell's side is no corner where the next cell's side carries on from it.
  bool may_be_seam = named->wall->cell != SL_NO_CELL && named->value > 0 && !named->along;
  if (named->head_on && !may_be_seam) return NORMAL_BACK;
  unsigned normals = NORMAL_FACING;
  for (size_t i = 0; i < tied; i++) {
    unsigned allowed = normals_in_tie(ray, named, &tie[i]);
    if (allowed == NORMAL_BACK) return NORMAL_BACK;
    normals |= allowed;
  }
  return normals;
}

// The lowest of the obstacle's edges in the tie; but at the start, one that the ray runs along.
static uint32_t named_edge(const ref_isect *first, const ref_isect *end) {
  const ref_isect *best = first;
  for (const ref_isect *t = first; t < end && t->wall->obstacle == first->wall->obstacle; t++) {
    int preference = first->value == 0 ? t->along - best->along : 0;
    if (preference > 0 || (preference == 0 && t->wall->edge < best->wall->edge)) best = t;
  }
  return best->wall->edge;
}

// The first cell with a side at the intersection, whether or not that side stops the ray.
static uint32_t named_cell(const ref_walls *walls, const ref_isect *first) {
  if (first->wall->cell == SL_NO_CELL || !first->head_on) return first->wall->cell;
  for (const ref_wall *wall = walls->items; wall < first->wall; wall++)
    if (wall->obstacle == first->wall->obstacle && ref_wall_holds(wall, first->at))
      return wall->cell;
  return first->wall->cell;
}

static ref_hit describe(const ref_walls *walls, const sl_ray *ray, const ref_isect *named,
                        const ref_isect *tie, size_t tied) {
  long double t = named->value;
  sl_vec2 d = ray->direction;
  ref_hit hit = {.wall = named->wall,
                 .edge = named_edge(named, tie + tied),
                 .cell = named_cell(walls, named),
                 .point = {(double)(ray->origin.x + t * d.x), (double)(ray->origin.y + t * d.y)},
                 .back = ex2_unit(ex2_of((sl_vec2){-d.x, -d.y})),
                 .distance = (double)(t * hypotl(d.x, d.y)),
                 .depth = (double)t,
                 .leaving = named->t.sign > 0,
                 .normals = allowed_normals(ray, named, tie, tied)};
  if (hit.normals & NORMAL_FACING) hit.facing = facing_normal(ray, named);

  return hit;
}

// Whether this is the first intersection of its obstacle in the tie, and not just a seam of a
// grid's wall that the ray runs along.
static bool is_reported(const ref_isect *isect, const ref_isect *tie, size_t tied) {
  size_t obstacle = isect->wall->obstacle;
  if (isect > tie && isect[-1].wall->obstacle == obstacle) return false;

  for (; isect < tie + tied && isect->wall->obstacle == obstacle; isect++)
    if (!runs_along_grid(isect)) return true;
  return false;
}

size_t ref_cast_all(const ref_walls *walls, model_filter filter, const sl_ray *ray, ref_hit *hits,
                    size_t capacity) {
  size_t mark = ex_mark();
  ref_isects all = {0};
  ref_intersect_all(walls, filter, ray->origin, ex2_of(ray->direction), &all);
  size_t count = 0;
  for (size_t first = 0, tied = 0; first < all.count && count < capacity; first += tied) {
    const ref_isect *tie = &all.items[first];
    if (!within_range(ray, tie)) break;
    for (tied = 1; first + tied < all.count && !compare_distances(tie, tie + tied);) tied++;
    for (size_t i = 0; i < tied && count < capacity; i++)
      if (is_reported(&tie[i], tie, tied)) hits[count++] = describe(walls, ray, &tie[i], tie, tied);
  }
  free(all.items);
  ex_release(mark);
  return count;
}

bool ref_sees(const ref_walls *walls, model_filter filter, sl_vec2 from, sl_vec2 to) {
  if (from.x == to.x && from.y == to.y) return true;
  size_t mark = ex_mark();
  ref_isects all = {0};
  ref_intersect_all(walls, filter, from, ex2_between(from, to), &all);
  bool clear = !all.count || surd_compare(all.items[0].t, surd_ratio(ex_of(1), ex_of(1))) >= 0;
  if (clear) {
    ref_intersect_all(walls, filter, to, ex2_between(to, from), &all);
    clear = !all.count || all.items[0].value > 0;
  }
  free(all.items);
  ex_release(mark);
  return clear;
}
