#include "light/strip.h"

// A strip is fully lit for two thirds of its depth, and then fades. By default the part that is
// fully lit is one tile deep.
#define FULLY_LIT_SHARE (2.0 / 3)
#define TILES_LIT 1.5
// The least tile of an obstacle that is no grid: the usual one, in pixels.
#define USUAL_TILE 32.0

static double cell_size_along(const sl_tile_grid *grid, sl_vec2 inwards) {
  bool across_columns = fabs(sl_dot(inwards, grid->turn)) > fabs(sl_cross(inwards, grid->turn));
  return across_columns ? grid->cells.cell_size.x : grid->cells.cell_size.y;
}

// A shape among large tiles shows as deeply as they do.
static double tile_size_of(const sl_tracer *tracer, const sl_obstacle *obstacle, sl_vec2 inwards) {
  if (obstacle->tiles) return cell_size_along(obstacle->tiles, inwards);
  double size = USUAL_TILE;
  for (size_t i = 0; i < tracer->grids.count; i++) {
    const sl_obstacle *map = sl_obstacle_of(tracer->scene, tracer->grids.items[i]);
    if (sl_box_covers(map->bounds, obstacle->bounds))
      size = sl_max(size, cell_size_along(map->tiles, inwards));
  }
  return size;
}

double sl_lit_depth(const sl_tracer *tracer, const sl_obstacle *obstacle, sl_vec2 inwards) {
  double depth = tracer->light.wall_depth;
  if (depth == SL_AUTO) depth = TILES_LIT * tile_size_of(tracer, obstacle, inwards);
  // This is as good as no end: the part that is fully lit is longer than the box's diagonal.
  return sl_min(depth, 3 * sl_magnitude(sl_sub(tracer->box.max, tracer->box.min)));
}

sl_inset_strip sl_strip_from(const sl_tracer *tracer, sl_id id, sl_vec2 start, sl_vec2 along,
                             sl_vec2 inwards) {
  double depth = sl_lit_depth(tracer, sl_obstacle_of(tracer->scene, id), inwards);
  double scale = 1 / sl_cross(along, inwards);
  return (sl_inset_strip){id,
                          start,
                          along,
                          inwards,
                          depth,
                          sl_tracer_slack(tracer, start) +
                              sl_tracer_slack(tracer, sl_add(start, along)),
                          0,
                          sl_affine_from(start, sl_scale(sl_perp(inwards), -scale)),
                          sl_affine_from(start, sl_scale(sl_perp(along), scale))};
}

SL_INLINE sl_vec2 in_strip_frame(const sl_inset_strip *s, sl_vec2 in_axes) {
  return s->spread == 0 ? in_axes : sl_scale(in_axes, 1 / (1 + s->spread * in_axes.y));
}

static double depth_in_frame(const sl_inset_strip *s) {
  return in_strip_frame(s, (sl_vec2){0, s->depth}).y;
}

sl_box sl_strip_bounds(const sl_inset_strip *s) {
  double depth = depth_in_frame(s);
  sl_box box = sl_box_union(sl_box_of(s->start, sl_strip_point(s, 1, 0)),
                            sl_box_of(sl_strip_point(s, 0, depth), sl_strip_point(s, 1, depth)));
  return sl_box_padded(box, 2 * s->slack);
}

// The context is a pair of ids.
static bool ends_strips(const void *context, const sl_obstacle *obstacle) {
  const sl_id *ids = context;
  if (obstacle->tiles || obstacle->kind == SL_POLYGON)
    return obstacle->id == ids[0] || obstacle->id == ids[1];
  return obstacle->kind != SL_CIRCLE;
}

bool sl_gather_for_strip(sl_tracer *tracer, const sl_inset_strip *s, const sl_id ids[2]) {
  sl_box box = sl_strip_bounds(s);
  if (tracer->into && tracer->into->covers(tracer->into->context, box)) return false;
  sl_tracer_gather(tracer, box, ends_strips, ids);
  return true;
}

// How far the strip runs within a circle, from the end of a chord.
static double depth_in_circle(const sl_tracer *tracer, const sl_inset_strip *s, double x) {
  const sl_vec2 *circle = sl_obstacle_of(tracer->scene, s->id)->outline.points;
  sl_vec2 offset = sl_sub(sl_sub(circle[0], tracer->light.eye.position), sl_strip_point(s, x, 0));
  double ahead = sl_dot(offset, s->inwards), aside = sl_cross(offset, s->inwards);
  return ahead + sqrt(sl_max(circle[1].x * circle[1].x - aside * aside, 0));
}

bool sl_find_far_side(sl_tracer *tracer, const sl_inset_strip *s, sl_id passed) {
  sl_profile *profile = &tracer->profile;
  double depth = depth_in_frame(s);
  bool ok = sl_profile_begin(profile, (sl_profile_span){{0, depth}, {1, depth}, UINT32_MAX});
  const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, s->id);
  if (ok && sl_obstacle_is_round(obstacle) && !obstacle->options.room)
    ok = sl_profile_insert(profile, (sl_vec2){0, depth_in_circle(tracer, s, 0)},
                           (sl_vec2){1, depth_in_circle(tracer, s, 1)}, UINT32_MAX - 1);
  for (size_t i = 0; i < tracer->edges.count && ok; i++) {
    const sl_light_edge *edge = &tracer->edges.items[i];
    sl_vec2 a = sl_in_strip_axes(s, edge->a), b = sl_in_strip_axes(s, edge->b);
    if (edge->id == passed || sl_min(a.y, b.y) >= s->depth || !sl_clip_segment(&a, &b, a.y, b.y))
      continue;
    a = in_strip_frame(s, a);
    b = in_strip_frame(s, b);
    if (a.x == b.x || !sl_clip_segment(&a, &b, a.x, b.x) ||
        !sl_clip_segment(&a, &b, 1 - a.x, 1 - b.x))
      continue;
    // The face itself lies at no depth.
    if (sl_max(a.y, b.y) > s->slack) ok = sl_profile_insert(profile, a, b, (uint32_t)i);
  }
  tracer->failed |= !ok;
  return ok;
}

void sl_add_fading_patch(sl_tracer *tracer, const sl_convex *polygon, sl_affine share,
                         sl_affine depth) {
  if (!SL_TRACER_RESERVE(tracer, patches, tracer->patches.count + 2)) return;
  // Rounding must not leave a sliver that fades in a wall of just the depth that is fully lit.
  double rate = 1 / (1 - FULLY_LIT_SHARE);
  sl_affine fade = sl_affine_scaled(depth, tracer->into ? 0 : rate, 1 - rate - SL_STRIP_SLIVER);
  bool is_shallow = sl_convex_range(polygon, fade).high <= 0;
  if (is_shallow) fade = sl_affine_constant(0);
  if (is_shallow || (sl_magnitude(share.gradient) == 0 && share.constant == 1)) {
    tracer->patches.items[tracer->patches.count++] = (sl_solid_patch){*polygon, share, fade};
    return;
  }
  for (int fades = 0; fades < 2; fades++) {
    sl_solid_patch *patch = &tracer->patches.items[tracer->patches.count];
    patch->share = share;
    patch->fade = fades ? fade : sl_affine_constant(0);
    tracer->patches.count +=
        sl_convex_clip(polygon, sl_affine_scaled(fade, fades ? 1 : -1, 0), &patch->polygon);
  }
}

bool sl_strip_polygon(const sl_inset_strip *s, const sl_profile_span *whole, double low,
                      double high, sl_convex *polygon) {
  sl_profile_span span;
  if (!sl_profile_span_within(whole, low, high, SL_STRIP_SLIVER, &span) ||
      sl_max(span.from.y, span.to.y) <= s->slack)
    return false;
  bool is_left = sl_cross(s->along, s->inwards) > 0;
  sl_vec2 first = is_left ? span.from : span.to, second = is_left ? span.to : span.from;
  polygon->count = 0;
  polygon->points[polygon->count++] = sl_strip_point(s, first.x, 0);
  polygon->points[polygon->count++] = sl_strip_point(s, second.x, 0);
  if (second.y > s->slack)
    polygon->points[polygon->count++] = sl_strip_point(s, second.x, second.y);
  if (first.y > s->slack) polygon->points[polygon->count++] = sl_strip_point(s, first.x, first.y);
  return true;
}
