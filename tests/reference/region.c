#include "reference/region.h"

#include "reference/rays.h"

#include <stdlib.h>

// A direction at which the view is cut.
typedef struct cut {
  exact2 direction;
  sl_vec2 unit;
  bool second_half; // Half a turn or more from the first cut.
  bool fixed;       // An axis: wedges are not merged across it.
} cut;

typedef struct survey {
  const ref_walls *walls;
  model_filter filter;
  sl_vec2 eye;
  const ref_wall *sides, *range; // Either may be NULL.
  exact2 first;
  cut *cuts;
  size_t count, capacity;
  ref_isects isects;
} survey;

// ---- Cutting the view ----

// The sign of the turn from a to b, both near unit length, with 0 for a tie.
static int turn_between(exact2 a, exact2 b) {
  size_t mark = ex_mark();
  long double turn = ex_value(ex2_cross(a, b));
  ex_release(mark);
  if (fabsl(turn) < ldexpl(1, -REF_TIE_BITS)) return 0;
  return turn > 0 ? 1 : -1;
}

static cut cut_along(const survey *s, exact2 direction) {
  direction = ex2_near_unit(direction);
  int turn = turn_between(s->first, direction);
  bool second_half = turn ? turn < 0 : ex_sign(ex2_dot(s->first, direction)) < 0;
  return (cut){direction, ex2_unit(direction), second_half, false};
}

static void add_cut(survey *s, exact2 direction) {
  if (ex2_is_zero(direction)) return;
  if (s->count == s->capacity) {
    s->capacity = 2 * s->capacity + 64;
    s->cuts = ref_resize(s->cuts, s->capacity, sizeof *s->cuts);
  }
  s->cuts[s->count++] = cut_along(s, direction);
}

static double rounded_turn(const cut *a, const cut *b) {
  return a->unit.x * b->unit.y - a->unit.y * b->unit.x;
}

static int compare_cuts(const void *first, const void *second) {
  const cut *a = first;
  const cut *b = second;
  if (a->second_half != b->second_half) return a->second_half ? 1 : -1;
  if (fabs(rounded_turn(a, b)) > 1e-9) return rounded_turn(a, b) > 0 ? -1 : 1;
  return -turn_between(a->direction, b->direction);
}

static void cut_at_ends(survey *s, ref_curve curve) {
  if (!curve.radius) {
    add_cut(s, curve.start);
    add_cut(s, ex2_add(curve.start, curve.span));
    return;
  }
  exact power = ex_sub(ex2_dot(curve.start, curve.start), ex_square(curve.radius));
  if (ex_sign(power) < 0) return;
  exact2 ahead = ex2_scale(curve.start, ex_root(power));
  exact2 aside = ex2_scale(ex2_perp(curve.start), curve.radius);
  add_cut(s, ex2_add(ahead, aside));
  add_cut(s, ex2_sub(ahead, aside));
}

static bool plainly_before(const ref_wall *a, const ref_wall *b) {
  double reach = (a->radius + b->radius) * 1.001;
  return fmin(b->a.x, b->b.x) - fmax(a->a.x, a->b.x) > reach ||
         fmin(b->a.y, b->b.y) - fmax(a->a.y, a->b.y) > reach;
}

static void cut_at_walls(survey *s, const ref_walls *limits) {
  ref_walls all = {0};
  for (size_t i = 0; i < limits->count; i++) ref_walls_add(&all, limits->items[i]);
  for (size_t i = 0; i < s->walls->count; i++)
    if (ref_wall_passes(&s->walls->items[i], s->filter)) ref_walls_add(&all, s->walls->items[i]);
  for (size_t i = 0; i < all.count; i++) {
    const ref_wall *wall = &all.items[i];
    ref_curve curve = ref_curve_of(wall, s->eye);
    cut_at_ends(s, curve);
    for (const ref_wall *other = all.items; other < wall; other++) {
      if (plainly_before(wall, other) || plainly_before(other, wall)) continue;
      ref_spot spots[2];
      int count = ref_curves_meet(curve, ref_curve_of(other, s->eye), spots);
      for (int k = 0; k < count; k++) add_cut(s, spots[k].top);
    }
  }
  ref_walls_free(&all);
}

// Sorts the cuts, drops repeats and those past `last`, and ends the list with `last`.
static void order_cuts(survey *s, exact2 last, bool all_round) {
  cut end = cut_along(s, last);
  qsort(s->cuts, s->count, sizeof *s->cuts, compare_cuts);
  size_t kept = 0;
  for (size_t i = 0; i < s->count && (all_round || compare_cuts(&s->cuts[i], &end) < 0); i++) {
    if (kept && !compare_cuts(&s->cuts[kept - 1], &s->cuts[i]))
      s->cuts[kept - 1].fixed |= s->cuts[i].fixed;
    else s->cuts[kept++] = s->cuts[i];
  }
  s->count = kept;
  add_cut(s, last);
}

// ---- What bounds a wedge ----

typedef struct stop {
  ref_bound bound;
  surd t;
} stop;

static stop stop_at(const survey *s, const ref_wall *limit, exact2 direction) {
  return (stop){{.wall = limit, .branch = 1},
                ref_curve_depth(ref_curve_of(limit, s->eye), 1, direction)};
}

static void keep_nearer(stop *best, stop other) {
  if (!best->bound.wall || surd_compare(other.t, best->t) < 0) *best = other;
}

// The direction is not along an axis. The sides run as those of sl_rectangle.
static void clip_to_box(const survey *s, exact2 direction, stop *near, stop *far) {
  int exits[2] = {ex_sign(direction.x) > 0 ? 1 : 3, ex_sign(direction.y) > 0 ? 2 : 0};
  for (int axis = 0; axis < 2; axis++) {
    stop entry = stop_at(s, &s->sides[exits[axis] ^ 2], direction);
    if (surd_compare(entry.t, near->t) > 0) *near = entry;
    keep_nearer(far, stop_at(s, &s->sides[exits[axis]], direction));
  }
}

// Looks between two cuts. False if nothing is seen there.
static bool look(survey *s, const cut *from, const cut *to, ref_wedge *wedge) {
  size_t mark = ex_mark();
  exact2 direction = rounded_turn(from, to) > 1e-9 ? ex2_add(ex2_of(from->unit), ex2_of(to->unit))
                                                   : ex2_add(from->direction, to->direction);
  stop near = {.t = surd_ratio(ex_of(0), ex_of(1))};
  stop far = near;
  ref_intersect_all(s->walls, s->filter, s->eye, direction, &s->isects);
  if (s->isects.count) {
    const ref_isect *isect = s->isects.items;
    far = (stop){{.wall = isect->wall, .is_obstacle = true, .branch = isect->t.sign}, isect->t};
  }
  if (s->range) keep_nearer(&far, stop_at(s, s->range, direction));
  if (s->sides) clip_to_box(s, direction, &near, &far);
  bool seen = surd_compare(near.t, far.t) < 0;
  ex_release(mark);
  *wedge = (ref_wedge){from->direction, to->direction, near.bound, far.bound, false};
  return seen;
}

static bool same_bound(ref_bound a, ref_bound b) {
  return a.wall == b.wall && a.branch == b.branch;
}

static void gather_wedges(survey *s, ref_region *region, bool all_round) {
  region->wedges = ref_resize(NULL, s->count, sizeof *region->wedges);
  bool open = false;
  bool opens_first = false;
  for (size_t i = 0; i + 1 < s->count; i++) {
    ref_wedge wedge;
    bool joined = open;
    open = look(s, &s->cuts[i], &s->cuts[i + 1], &wedge);
    if (!open) continue;
    opens_first |= i == 0;
    wedge.joined = joined;
    ref_wedge *last = joined ? &region->wedges[region->count - 1] : NULL;
    if (last && !s->cuts[i].fixed && same_bound(last->near, wedge.near) &&
        same_bound(last->far, wedge.far))
      last->to = wedge.to;
    else region->wedges[region->count++] = wedge;
  }
  if (all_round && opens_first && open) region->wedges[0].joined = true;
}

// ---- Measuring ----

static sl_vec2 end_of(const ref_bound *bound, sl_vec2 eye, exact2 direction) {
  long double t =
      surd_value(ref_curve_depth(ref_curve_of(bound->wall, eye), bound->branch, direction));
  return (sl_vec2){(double)(t * ex_value(direction.x)), (double)(t * ex_value(direction.y))};
}

// Places the bound's ends, and returns the area between it and the eye.
static long double measure(ref_bound *bound, sl_vec2 eye, const ref_wedge *wedge) {
  if (!bound->wall) return 0;
  sl_vec2 a = bound->from = end_of(bound, eye, wedge->from);
  sl_vec2 b = bound->to = end_of(bound, eye, wedge->to);
  long double triangle = ((long double)a.x * b.y - (long double)a.y * b.x) / 2;
  if (!bound->wall->round) return triangle;
  long double r = bound->wall->radius;
  long double x = (long double)bound->wall->a.x - eye.x;
  long double y = (long double)bound->wall->a.y - eye.y;
  long double angle = atan2l(fabsl((a.x - x) * (b.y - y) - (a.y - y) * (b.x - x)),
                             (a.x - x) * (b.x - x) + (a.y - y) * (b.y - y));
  return triangle + bound->branch * r * r * (angle - sinl(angle)) / 2;
}

// ---- The whole ----

// False if the limits enclose no area.
static bool set_limits(survey *s, const sl_eye *eye, ref_walls *limits) {
  sl_vec2 p = eye->position;
  sl_box all = s->walls->bounds;
  sl_box box = eye->clip ? *eye->clip
                         : (sl_box){{fmin(all.min.x, p.x), fmin(all.min.y, p.y)},
                                    {fmax(all.max.x, p.x), fmax(all.max.y, p.y)}};
  bool ranged = isfinite(eye->range);
  bool boxed = eye->clip || !ranged;
  if (boxed && (box.min.x >= box.max.x || box.min.y >= box.max.y)) return false;
  sl_shape rectangle = sl_rectangle(box);
  if (boxed) *limits = ref_walls_of_shape(&rectangle);
  if (ranged) ref_walls_add(limits, (ref_wall){p, p, eye->range, .round = true});
  s->sides = boxed ? limits->items : NULL;
  s->range = ranged ? &limits->items[limits->count - 1] : NULL;
  return eye->range > 0 && eye->fov > 0;
}

ref_region ref_visibility(const ref_walls *walls, model_filter filter, const sl_eye *eye) {
  ref_region region = {.eye = eye->position, .mark = ex_mark()};
  survey s = {.walls = walls, .filter = filter, .eye = eye->position};
  if (!set_limits(&s, eye, &region.limits)) return region;
  bool all_round = eye->fov >= 2 * SL_PI;
  s.first = ex2_of(sl_direction(all_round ? 0 : eye->angle - eye->fov / 2));
  exact2 axis = ex2_of((sl_vec2){1, 0});
  for (size_t i = 0; i < 4; i++, axis = ex2_perp(axis)) {
    add_cut(&s, axis);
    s.cuts[i].fixed = true;
  }
  add_cut(&s, s.first);
  cut_at_walls(&s, &region.limits);
  order_cuts(&s, all_round ? s.first : ex2_of(sl_direction(eye->angle + eye->fov / 2)), all_round);
  gather_wedges(&s, &region, all_round);
  long double area = 0;
  for (size_t i = 0; i < region.count; i++) {
    ref_wedge *wedge = &region.wedges[i];
    area += measure(&wedge->far, s.eye, wedge) - measure(&wedge->near, s.eye, wedge);
  }
  region.area = (double)area;
  free(s.cuts);
  free(s.isects.items);
  return region;
}

void ref_region_free(ref_region *region) {
  free(region->wedges);
  ref_walls_free(&region->limits);
  ex_release(region->mark);
}
