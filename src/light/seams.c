#include "light/seams.h"

#include "light/chunks.h"
#include "scene/solid.h"

void sl_keep_seam(sl_tracer *tracer, const sl_inset_strip *s, const sl_profile_span *whole,
                  double low, double high, sl_affine share) {
  const sl_obstacle *obstacle = sl_obstacle_of(tracer->scene, s->id);
  sl_profile_span span;
  size_t own_grids = obstacle->tiles != NULL;
  if (obstacle->options.moving || tracer->grids.count <= own_grids || s->spread != 0 ||
      whole->label >= tracer->edges.count || tracer->edges.items[whole->label].id != s->id ||
      !sl_profile_span_within(whole, low, high, SL_STRIP_SLIVER, &span))
    return;
  sl_vec2 a = sl_strip_point(s, span.from.x, span.from.y),
          b = sl_strip_point(s, span.to.x, span.to.y);
  if (fabs(sl_cross(sl_sub(b, a), s->inwards)) > SL_FACE_SLACKS * s->slack)
    SL_TRACER_PUSH(tracer, seams, (sl_lit_seam){s->id, a, b, s->inwards, share, s->y, s->depth});
}

// Lists in `cuts` the strip's sides, and each x where the gathered edges cross the depth y.
static void cut_at_depth(sl_tracer *tracer, const sl_inset_strip *s, double y) {
  tracer->cuts.count = 0;
  SL_TRACER_PUSH(tracer, cuts, 0);
  SL_TRACER_PUSH(tracer, cuts, 1);
  for (size_t i = 0; i < tracer->edges.count; i++) {
    const sl_light_edge *edge = &tracer->edges.items[i];
    sl_vec2 a = sl_in_strip_axes(s, edge->a), b = sl_in_strip_axes(s, edge->b);
    if ((a.y > y) == (b.y > y)) continue;
    double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
    if (x > 0 && x < 1) SL_TRACER_PUSH(tracer, cuts, x);
  }
  sl_sort_cuts(tracer->cuts.items, tracer->cuts.count);
}

static void cross_seam(sl_tracer *tracer, const sl_lit_seam *seam, const sl_obstacle *grid) {
  sl_inset_strip s =
      sl_strip_from(tracer, grid->id, seam->a, sl_sub(seam->b, seam->a), seam->inwards);
  if (!sl_gather_for_strip(tracer, &s, (sl_id[]){s.id, s.id}) ||
      !sl_find_far_side(tracer, &s, SL_NO_ID))
    return;
  sl_affine deep = sl_affine_scaled(seam->deep, 1 / sl_min(seam->depth, s.depth), 0);
  double beyond = 4 * s.slack;
  cut_at_depth(tracer, &s, beyond);
  for (size_t i = 1; i < tracer->cuts.count; i++) {
    double low = tracer->cuts.items[i - 1], high = tracer->cuts.items[i];
    sl_vec2 middle =
        sl_add(sl_strip_point(&s, (low + high) / 2, beyond), tracer->light.eye.position);
    if (!sl_obstacle_contains(tracer->scene, grid, middle)) continue;
    for (size_t k = 0; k < tracer->profile.spans.count; k++) {
      sl_convex polygon;
      if (sl_strip_polygon(&s, &tracer->profile.spans.items[k], low, high, &polygon) &&
          sl_convex_clip(&polygon, sl_affine_scaled(deep, -1, 1), &polygon))
        sl_add_fading_patch(tracer, &polygon, seam->share, deep);
    }
  }
}

void sl_cross_seams(sl_tracer *tracer) {
  for (size_t i = 0; i < tracer->seams.count; i++) {
    const sl_lit_seam *seam = &tracer->seams.items[i];
    sl_box box = sl_box_moved(sl_box_of(seam->a, seam->b), tracer->light.eye.position);
    box = sl_box_padded(box, sl_tracer_slack(tracer, seam->a) + sl_tracer_slack(tracer, seam->b));
    const sl_tile_grid *from = sl_obstacle_of(tracer->scene, seam->id)->tiles;
    for (size_t k = 0; k < tracer->grids.count; k++) {
      const sl_obstacle *grid = sl_obstacle_of(tracer->scene, tracer->grids.items[k]);
      if (sl_boxes_meet(grid->bounds, box) &&
          (!from || sl_are_chunks_of_one_map(from, grid->tiles)))
        cross_seam(tracer, seam, grid);
    }
  }
}
