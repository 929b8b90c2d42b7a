// What a reference region shares with points and shapes, a closed wedge at a time.
#include "reference/region.h"

static surd depth_of(const ref_region *region, const ref_bound *bound, exact2 direction) {
  if (!bound->wall) return surd_ratio(ex_of(0), ex_of(1));
  return ref_curve_depth(ref_curve_of(bound->wall, region->eye), bound->branch, direction);
}

static bool turns_forward(exact2 a, exact2 b) {
  return ex_value(ex2_cross(a, b)) >= -ldexpl(1, -REF_TIE_BITS);
}

static bool wedge_holds(const ref_region *region, const ref_wedge *wedge, ref_spot spot) {
  if (ex2_is_zero(spot.top)) return !wedge->near.wall;
  exact2 way = ex2_near_unit(spot.top);
  if (!turns_forward(wedge->from, way) || !turns_forward(way, wedge->to) ||
      ex_sign(ex2_dot(way, ex2_add(wedge->from, wedge->to))) <= 0)
    return false;
  surd near = depth_of(region, &wedge->near, spot.top);
  surd far = depth_of(region, &wedge->far, spot.top);
  return ref_at_least(near.over, ex_mul(surd_top(near), spot.over)) &&
         ref_at_least(ex_mul(surd_top(far), spot.over), far.over);
}

// If the curve enters the wedge, it has an end there or crosses one of the wedge's four sides.
static bool wedge_meets(const ref_region *region, const ref_wedge *wedge, const ref_wall *wall) {
  ref_curve curve = ref_curve_of(wall, region->eye);
  exact2 end = ex2_add(curve.start, wall->round ? ex2_of((sl_vec2){wall->radius, 0}) : curve.span);
  if (wedge_holds(region, wedge, (ref_spot){end, ex_of(1)})) return true;
  if (ref_wall_is_point(wall)) return false;
  if (!wall->round && wedge_holds(region, wedge, (ref_spot){curve.start, ex_of(1)})) return true;
  exact2 eye = ex2_of((sl_vec2){0, 0});
  ref_curve sides[4] = {
      {eye, wedge->from, NULL}, {eye, wedge->to, NULL}, ref_curve_of(wedge->far.wall, region->eye)};
  if (wedge->near.wall) sides[3] = ref_curve_of(wedge->near.wall, region->eye);
  for (int i = 0; i < (wedge->near.wall ? 4 : 3); i++) {
    ref_spot spots[2];
    int count = ref_curves_meet(curve, sides[i], spots);
    for (int k = 0; k < count; k++)
      if (wedge_holds(region, wedge, spots[k])) return true;
  }
  return false;
}

// For a shape whose outline misses the wedge, so that any one point of the wedge will tell.
static bool wedge_is_within(const ref_region *region, const ref_wedge *wedge,
                            const ref_walls *shape) {
  exact2 way = ex2_add(wedge->from, wedge->to);
  surd depth = depth_of(region, &wedge->near, way);
  exact2 point = ex2_scale(way, ex_divide(depth.whole, depth.over));
  return ref_is_inside(shape->items, shape->count, region->eye, point, way);
}

bool ref_region_overlaps(const ref_region *region, const sl_shape *shape) {
  ref_walls outline = ref_walls_of_shape(shape);
  bool found = false;
  for (size_t i = 0; i < region->count && !found; i++) {
    size_t mark = ex_mark();
    const ref_wedge *wedge = &region->wedges[i];
    for (size_t k = 0; k < outline.count && !found; k++)
      found = wedge_meets(region, wedge, &outline.items[k]);
    if (!found && outline.items[0].solid) found = wedge_is_within(region, wedge, &outline);
    ex_release(mark);
  }
  ref_walls_free(&outline);
  return found;
}
