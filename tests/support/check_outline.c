// Checks a region's outline: it and the reference's must each lie along the other, with the same
// labels, and enclose the same area. All points here are relative to the eye.
#include "support/check.h"

#include <stdlib.h>

typedef struct stroke {
  sl_vec2 a, b;
  int obstacle; // -1 for none.
  uint32_t edge;
  sl_vec2 center;
  double radius; // Of an arc; 0 if straight.
  double bulge;  // 1 if the arc bulges away from the eye, -1 if towards it.
} stroke;

typedef struct outline {
  stroke *strokes;
  size_t count;
} outline;

typedef struct outline_pair {
  comparison *comparison;
  const query *query;
  outline right, given;
  double tolerance, arc_tolerance;
  bool eye_in_box;
} outline_pair;

static sl_vec2 minus(sl_vec2 a, sl_vec2 b) { return (sl_vec2){a.x - b.x, a.y - b.y}; }
static double cross(sl_vec2 a, sl_vec2 b) { return a.x * b.y - a.y * b.x; }
static double length_of(const stroke *s) { return distance_between(s->a, s->b); }

static sl_vec2 point_along(sl_vec2 a, sl_vec2 b, double share) {
  return (sl_vec2){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static sl_vec2 middle_of(const stroke *s) {
  sl_vec2 middle = point_along(s->a, s->b, 0.5);
  if (s->radius == 0 || length_of(s) == 0) return middle;
  double rise = s->bulge * (s->radius - distance_between(middle, s->center)) / length_of(s);
  return (sl_vec2){middle.x + rise * (s->b.y - s->a.y), middle.y - rise * (s->b.x - s->a.x)};
}

static double distance_to(const stroke *s, sl_vec2 p) {
  sl_vec2 span = minus(s->b, s->a);
  double squared = span.x * span.x + span.y * span.y;
  double share = squared > 0 ? ((p.x - s->a.x) * span.x + (p.y - s->a.y) * span.y) / squared : 0;
  if (s->radius == 0) return distance_between(p, point_along(s->a, s->b, fmin(fmax(share, 0), 1)));
  // An arc of half a turn or less lies within the disc that its chord spans.
  double outside_disc = distance_between(p, point_along(s->a, s->b, 0.5)) - sqrt(squared) / 2;
  return fmax(fabs(distance_between(p, s->center) - s->radius), outside_disc);
}

static void add_bound(outline *o, const ref_bound *bound, sl_vec2 eye) {
  const ref_wall *wall = bound->wall;
  if (!wall) return;
  int obstacle = bound->is_obstacle ? (int)wall->obstacle : -1;
  o->strokes[o->count++] = (stroke){bound->from,         bound->to,    obstacle,     wall->edge,
                                    minus(wall->a, eye), wall->radius, bound->branch};
}

static void add_shadow(outline *o, sl_vec2 a, sl_vec2 b) {
  if (a.x != b.x || a.y != b.y) o->strokes[o->count++] = (stroke){a, b, .obstacle = -1};
}

static outline reference_outline(const ref_region *region) {
  outline o = {ref_resize(NULL, 4 * region->count, sizeof(stroke)), 0};
  for (size_t i = 0; i < region->count; i++) {
    const ref_wedge *wedge = &region->wedges[i];
    const ref_wedge *next = &region->wedges[(i + 1) % region->count];
    add_bound(&o, &wedge->far, region->eye);
    add_bound(&o, &wedge->near, region->eye);
    add_shadow(&o, wedge->far.to, next->joined ? next->far.from : wedge->near.to);
    add_shadow(&o, next->near.from, next->joined ? wedge->near.to : next->far.from);
  }
  return o;
}

static outline given_outline(const comparison *c, const sl_region *region, sl_vec2 eye) {
  outline o = {ref_resize(NULL, sl_region_count(region), sizeof(stroke)), sl_region_count(region)};
  const sl_vec2 *points = sl_region_points(region);
  for (size_t i = 0; i < o.count; i++) {
    sl_region_edge label = sl_region_edges(region)[i];
    o.strokes[i] = (stroke){minus(points[i], eye), minus(points[(i + 1) % o.count], eye),
                            obstacle_index(c, label.id), .edge = label.edge};
  }
  return o;
}

static bool same_label(const stroke *a, const stroke *b) {
  return a->obstacle == b->obstacle && (a->obstacle < 0 || a->edge == b->edge);
}

// Whether the outline passes by p, with the label of `like` unless that is NULL. `sag` is the
// further distance allowed from an arc, over its radius.
static bool passes_by(const outline *o, sl_vec2 p, const stroke *like, double slack, double sag) {
  for (const stroke *s = o->strokes; s < o->strokes + o->count; s++)
    if ((!like || same_label(s, like)) && distance_to(s, p) <= slack + sag * s->radius) return true;
  return false;
}

// A shadow's edge may name a wall that it runs along.
static bool lies_on_named_wall(const outline_pair *pair, const stroke *s) {
  const ref_walls *walls = pair->comparison->walls;
  sl_vec2 eye = pair->query->eye.position;
  for (const ref_wall *w = walls->items; w < walls->items + walls->count; w++) {
    stroke wall = {minus(w->a, eye), minus(w->b, eye), (int)w->obstacle, .edge = w->edge};
    if (same_label(s, &wall) && !w->round && ref_wall_passes(w, pair->query->filter) &&
        ex_orient(w->a, w->b, eye) == 0 && distance_to(&wall, middle_of(s)) <= pair->tolerance)
      return true;
  }
  return false;
}

// From outside the box the region may come in pieces, which the outline joins along the box.
static bool is_bridge(const outline_pair *pair, sl_vec2 p) {
  sl_vec2 low = minus(pair->query->clip.min, pair->query->eye.position);
  sl_vec2 high = minus(pair->query->clip.max, pair->query->eye.position);
  double outside = fmax(fmax(low.x - p.x, p.x - high.x), fmax(low.y - p.y, p.y - high.y));
  return !pair->eye_in_box && fabs(outside) <= pair->tolerance;
}

// In a sliver by a tangent, the outline may follow either side and bear either label.
static bool excuse_sliver(const outline_pair *pair, sl_vec2 p) {
  sl_vec2 eye = pair->query->eye.position;
  return excuse(pair->comparison,
                is_in_sliver(pair->comparison->walls, eye, (sl_vec2){p.x + eye.x, p.y + eye.y}));
}

static bool nothing_is_extra(const outline_pair *pair) {
  sl_vec2 eye = pair->query->eye.position;
  for (size_t i = 0; i < pair->given.count; i++) {
    const stroke *s = &pair->given.strokes[i];
    if (!passes_by(&pair->right, s->a, NULL, pair->tolerance, 0) && !is_bridge(pair, s->a) &&
        !excuse_sliver(pair, s->a))
      return mismatch(pair->comparison, "point %zu (%.17g, %.17g) is off the true outline", i,
                      s->a.x + eye.x, s->a.y + eye.y);
    sl_vec2 middle = middle_of(s);
    if (passes_by(&pair->right, middle, s, pair->tolerance, pair->arc_tolerance)) continue;
    bool is_speck = length_of(s) <= 2 * pair->tolerance;
    if (s->obstacle < 0 ? is_speck || is_bridge(pair, middle) : lies_on_named_wall(pair, s))
      continue;
    if (excuse_sliver(pair, middle)) continue;
    return mismatch(pair->comparison,
                    "edge %zu about (%.17g, %.17g) is wrongly obstacle %d edge %u", i,
                    middle.x + eye.x, middle.y + eye.y, s->obstacle, s->edge);
  }
  return true;
}

// How far the given outline may be from this point of the true one.
static double slack_at(const outline_pair *pair, sl_vec2 p) {
  double radius = 0;
  for (const stroke *s = pair->right.strokes; s < pair->right.strokes + pair->right.count; s++)
    if (s->radius > radius && distance_to(s, p) <= pair->tolerance) radius = s->radius;
  return pair->tolerance + pair->arc_tolerance * radius;
}

// A part at the box that is smaller than the error of its points may have shrunk to nothing.
static bool nothing_is_missing(const outline_pair *pair) {
  sl_vec2 eye = pair->query->eye.position;
  for (const stroke *s = pair->right.strokes; s < pair->right.strokes + pair->right.count; s++) {
    sl_vec2 samples[] = {middle_of(s), s->a, s->b};
    const stroke *label = s->obstacle >= 0 && length_of(s) > 2 * pair->tolerance ? s : NULL;
    for (int i = 0; i < 3; i++)
      if (!passes_by(&pair->given, samples[i], i ? NULL : label, slack_at(pair, samples[i]), 0) &&
          !(is_bridge(pair, samples[i]) && length_of(s) <= 2 * pair->tolerance) &&
          !excuse_sliver(pair, samples[i]))
        return mismatch(pair->comparison,
                        "the outline lacks (%.17g, %.17g), on obstacle %d edge %u",
                        samples[i].x + eye.x, samples[i].y + eye.y, s->obstacle, s->edge);
  }
  return true;
}

static bool is_in_order(const outline_pair *pair) {
  bool is_cone = pair->query->eye.fov < 2 * SL_PI;
  if (is_cone && pair->given.count &&
      (pair->given.strokes[0].a.x != 0 || pair->given.strokes[0].a.y != 0))
    return mismatch(pair->comparison, "the cone does not start with the eye");
  for (size_t i = 0; i < pair->given.count; i++) {
    const stroke *s = &pair->given.strokes[i];
    double slack = pair->tolerance * (hypot(s->a.x, s->a.y) + hypot(s->b.x, s->b.y));
    double turn = cross(s->a, s->b);
    bool passes_x = turn > slack && s->a.y < -pair->tolerance && s->b.y > pair->tolerance;
    if (turn < -slack || (passes_x && !is_cone && i + 1 < pair->given.count))
      return mismatch(pair->comparison, "the angle falls after point %zu", i);
  }
  return true;
}

static double perimeter_of(const outline *o) {
  double sum = 0;
  for (const stroke *s = o->strokes; s < o->strokes + o->count; s++)
    sum +=
        s->radius > 0 ? 2 * s->radius * asin(fmin(1, length_of(s) / s->radius / 2)) : length_of(s);
  return sum;
}

static bool has_right_size(const outline_pair *pair, double area, double right_area) {
  double perimeter = perimeter_of(&pair->right);
  // Areas are summed from triangles that meet at the eye, and that may be far from the region.
  double reach = pair->eye_in_box ? 0
                                  : hypot(pair->query->clip.min.x - pair->query->eye.position.x,
                                          pair->query->clip.min.y - pair->query->eye.position.y);
  if (!(fabs(area - right_area) <= (perimeter + reach / 10 + pair->tolerance) * pair->tolerance))
    return mismatch(pair->comparison, "the area is %.17g, not %.17g", area, right_area);
  // A spike that doubles back along the true outline shows only in the length.
  double slack = 1e-7 * perimeter + 2 * pair->tolerance * (double)pair->given.count;
  if (pair->eye_in_box && perimeter_of(&pair->given) > perimeter + slack)
    return mismatch(pair->comparison, "the outline is %.17g long, not %.17g",
                    perimeter_of(&pair->given), perimeter);
  return true;
}

static bool check_strokes(const outline_pair *pair, double area, double right_area) {
  // A region no thicker than the error of its points may be left out.
  if (excuse(pair->comparison, !pair->given.count && pair->right.count &&
                                   right_area <= perimeter_of(&pair->right) * pair->tolerance))
    return true;
  return has_right_size(pair, area, right_area) && nothing_is_extra(pair) &&
         nothing_is_missing(pair) && (!pair->eye_in_box || is_in_order(pair));
}

bool check_outline(comparison *c, const query *q, const ref_region *right,
                   const sl_region *region) {
  sl_vec2 eye = right->eye;
  outline_pair pair = {c,
                       q,
                       reference_outline(right),
                       given_outline(c, region, eye),
                       fmax(scene_tolerance(c->walls, eye), scene_tolerance(&right->limits, eye)),
                       q->eye.arc_tolerance > 0 ? q->eye.arc_tolerance : 1e-3,
                       query_eye_is_in_box(q)};
  c->answers++;
  bool passed = check_strokes(&pair, sl_region_area(region), right->area);
  free(pair.right.strokes);
  free(pair.given.strokes);
  return passed;
}
