// Each wedge of the region is cut wherever the shape's outline starts, ends or crosses the wedge's
// near or far bound. Between two cuts nothing changes, so one exact ray tells whether the shape is
// seen there. Edges in line with the eye, which no such ray meets, are tried on their own.
#include "sight/sees_reference.h"

#include <stdlib.h>

typedef struct sighting {
  const ref_region *region;
  const ref_walls *walls;
  model_filter filter;
  ref_walls outline;
  bool is_thin;
} sighting;

static int turn_of(exact2 a, exact2 b) {
  long double turn = ex_value(ex2_cross(a, b));
  return fabsl(turn) < ldexpl(1, -REF_TIE_BITS) ? 0 : 2 * (turn > 0) - 1;
}

static ref_curve curve_of(const sighting *s, const ref_wall *wall) {
  return ref_curve_of(wall, s->region->eye);
}

static surd bound_depth(const sighting *s, const ref_bound *bound, exact2 way) {
  if (!bound->wall) return surd_ratio(ex_of(0), ex_of(1));
  return ref_curve_depth(curve_of(s, bound->wall), bound->branch, way);
}

static bool are_equal(sl_vec2 a, sl_vec2 b) { return a.x == b.x && a.y == b.y; }

// Whether the line through the eye passes through the inside of the edge or circle.
static bool line_crosses(ref_curve curve, exact2 way) {
  exact aside = ex2_cross(way, curve.start);
  if (!curve.radius) return ex_sign(aside) * ex_sign(ex_add(aside, ex2_cross(way, curve.span))) < 0;
  return ex_sign(ex_sub(ex_mul(ex_square(curve.radius), ex2_dot(way, way)), ex_square(aside))) > 0;
}

// ---- One ray ----

// Whether the wall is straight, and stops the ray at this depth.
static bool stops_at(const sighting *s, const ref_wall *wall, exact2 way, surd depth) {
  ref_curve curve = curve_of(s, wall);
  return !wall->round && ref_wall_passes(wall, s->filter) && line_crosses(curve, way) &&
         (!wall->one_way || ex_sign(ex2_cross(curve.span, way)) > 0) &&
         surd_compare(ref_curve_depth(curve, 1, way), depth) == 0;
}

// For a polygon's edge that the ray meets just where it is stopped.
static bool is_bare_outline(const sighting *s, const ref_wall *own, exact2 way, surd depth) {
  bool is_own = false;
  for (const ref_wall *wall = s->walls->items; wall < s->walls->items + s->walls->count; wall++) {
    if (!stops_at(s, wall, way, depth)) continue;
    if (!wall->solid) return false;
    if (wall->cell != SL_NO_CELL) is_own |= ex_orient(wall->a, wall->b, s->region->eye) < 0;
    else
      is_own |= (are_equal(own->a, wall->a) && are_equal(own->b, wall->b)) ||
                (are_equal(own->a, wall->b) && are_equal(own->b, wall->a));
  }
  return is_own;
}

static bool ray_sees(const sighting *s, const ref_wedge *wedge, exact2 way) {
  surd near = bound_depth(s, &wedge->near, way);
  surd far = bound_depth(s, &wedge->far, way);
  bool is_inside = false; // Just past the near bound.
  for (const ref_wall *own = s->outline.items; own < s->outline.items + s->outline.count; own++) {
    if (!line_crosses(curve_of(s, own), way)) continue;
    for (int branch = own->round ? -1 : 1; branch <= 1; branch += 2) {
      surd depth = ref_curve_depth(curve_of(s, own), branch, way);
      if (surd_compare(depth, near) <= 0) continue;
      int order = surd_compare(depth, far);
      bool is_on = order == 0 && own->round == wedge->far.wall->round;
      if (order < 0 || (is_on && (s->is_thin || own->round || is_bare_outline(s, own, way, far))))
        return true;
      is_inside = !is_inside;
    }
  }
  return is_inside && s->outline.items[0].solid;
}

// ---- One wedge ----

typedef struct cut_list {
  exact2 *items;
  size_t count;
} cut_list;

// Keeps the list in order. It starts as the wedge's two sides.
static void cut_at(cut_list *cuts, exact2 way) {
  if (ex2_is_zero(way)) return;
  way = ex2_near_unit(way);
  size_t i = 0;
  while (i < cuts->count && turn_of(cuts->items[i], way) > 0) i++;
  if (i == 0 || i == cuts->count || turn_of(way, cuts->items[i]) <= 0) return;
  cuts->items = ref_resize(cuts->items, cuts->count + 1, sizeof way);
  for (size_t k = cuts->count++; k > i; k--) cuts->items[k] = cuts->items[k - 1];
  cuts->items[i] = way;
}

static void cut_at_ends(cut_list *cuts, ref_curve curve) {
  if (!curve.radius) {
    cut_at(cuts, curve.start);
    cut_at(cuts, ex2_add(curve.start, curve.span));
    return;
  }
  exact power = ex_sub(ex2_dot(curve.start, curve.start), ex_square(curve.radius));
  exact2 ahead = ex2_scale(curve.start, ex_root(power));
  exact2 aside = ex2_scale(ex2_perp(curve.start), curve.radius);
  cut_at(cuts, ex2_add(ahead, aside));
  cut_at(cuts, ex2_sub(ahead, aside));
}

static void cut_at_crossings(cut_list *cuts, const sighting *s, ref_curve curve,
                             const ref_wall *bound) {
  ref_spot spots[2];
  int count = bound ? ref_curves_meet(curve, curve_of(s, bound), spots) : 0;
  for (int i = 0; i < count; i++) cut_at(cuts, spots[i].top);
}

static bool lies_along(const ref_wall *wall, const ref_wall *line) {
  return !wall->round && !line->round && !ex_orient(line->a, line->b, wall->a) &&
         !ex_orient(line->a, line->b, wall->b);
}

static bool wedge_sees(const sighting *s, const ref_wedge *wedge) {
  cut_list cuts = {ref_resize(NULL, 2, sizeof(exact2)), 2};
  cuts.items[0] = wedge->from;
  cuts.items[1] = wedge->to;
  for (size_t i = 0; i < s->outline.count; i++) {
    ref_curve curve = curve_of(s, &s->outline.items[i]);
    cut_at_ends(&cuts, curve);
    cut_at_crossings(&cuts, s, curve, wedge->near.wall);
    cut_at_crossings(&cuts, s, curve, wedge->far.wall);
    if (!lies_along(&s->outline.items[i], wedge->far.wall)) continue;
    for (size_t k = 0; k < s->walls->count; k++)
      if (lies_along(&s->walls->items[k], wedge->far.wall))
        cut_at_ends(&cuts, curve_of(s, &s->walls->items[k]));
  }
  bool sees = false;
  for (size_t i = 1; i < cuts.count && !sees; i++)
    sees = ray_sees(s, wedge, ex2_add(cuts.items[i - 1], cuts.items[i]));
  free(cuts.items);
  return sees;
}

// ---- Edges in line with the eye ----

// Narrows the depths from `low` to `high` to those within the wedge just to one side of the ray.
static bool narrow_to_side(const sighting *s, exact2 way, int side, surd *low, surd *high) {
  exact2 unit = ex2_near_unit(way);
  for (const ref_wedge *w = s->region->wedges; w < s->region->wedges + s->region->count; w++) {
    if (turn_of(w->from, unit) < (side < 0) || turn_of(unit, w->to) < (side > 0)) continue;
    surd near = bound_depth(s, &w->near, way);
    surd far = bound_depth(s, &w->far, way);
    if (surd_compare(near, *low) > 0) *low = near;
    if (surd_compare(far, *high) < 0) *high = far;
    return true;
  }
  return false;
}

// `way` leads from the eye to one end of the edge, and `other` to its other end.
static bool sees_along(const sighting *s, exact2 way, exact2 other) {
  if (ex2_is_zero(way) || ex_sign(ex2_cross(way, other))) return false;
  surd low = surd_ratio(ex_of(0), ex_of(1));
  surd high = surd_ratio(ex_of(2), ex_of(1));
  return narrow_to_side(s, way, -1, &low, &high) && narrow_to_side(s, way, 1, &low, &high) &&
         surd_compare(low, high) < 0 && surd_compare(low, surd_ratio(ex_of(1), ex_of(1))) < 0 &&
         ex_sign(ex2_dot(way, ex2_sub(way, other))) >= 0 &&
         surd_compare(surd_ratio(ex2_dot(other, way), ex2_dot(way, way)), high) < 0;
}

// ---- The whole ----

static bool is_one_line(const sl_shape *shape) {
  const sl_vec2 *points = sl_shape_points(shape);
  for (size_t i = 1; i < shape->count; i++)
    for (size_t k = 1; k < i; k++)
      if (ex_orient(points[0], points[i], points[k])) return false;
  return true;
}

static bool outline_is_seen(const sighting *s) {
  const ref_walls *outline = &s->outline;
  int eye_side = ref_side(outline->items, outline->count, s->region->eye);
  bool holds_eye = eye_side == 0 || (eye_side < 0 && outline->items[0].solid);
  bool sees = false;
  for (size_t i = 0; i < s->region->count && !sees; i++) {
    const ref_wedge *wedge = &s->region->wedges[i];
    size_t mark = ex_mark();
    sees = (holds_eye && !wedge->near.wall) || wedge_sees(s, wedge);
    ex_release(mark);
  }
  for (size_t i = 0; i < outline->count && !sees && !outline->items[i].round; i++) {
    ref_curve edge = curve_of(s, &outline->items[i]);
    exact2 end = ex2_add(edge.start, edge.span);
    sees = sees_along(s, edge.start, end) || sees_along(s, end, edge.start);
  }
  return sees;
}

bool ref_region_sees(const ref_region *region, const ref_walls *walls, model_filter filter,
                     const sl_shape *shape) {
  size_t mark = ex_mark();
  sighting s = {region, walls, filter, ref_walls_of_shape(shape), false};
  s.is_thin = !s.outline.items[0].solid || (shape->kind == SL_POLYGON && is_one_line(shape));
  bool is_point = true;
  for (const ref_wall *own = s.outline.items; own < s.outline.items + s.outline.count; own++)
    is_point = is_point && ref_wall_is_point(own) && are_equal(own->a, s.outline.items[0].a);
  bool sees = is_point ? ref_region_overlaps(region, shape) : outline_is_seen(&s);
  ref_walls_free(&s.outline);
  ex_release(mark);
  return sees;
}
