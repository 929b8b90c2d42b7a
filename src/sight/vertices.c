#include "sight/vertices.h"

#include "sight/wedges.h"

#include "sight/envelope/point_at.h"
#include "sight/region.h"

// The mesh's frame has vertices too, outside the scene's bounds.
SL_INLINE void list_vertex(const sl_visibility_query *query, sl_vec2 vertex, sl_vertices *out) {
  const sl_envelope *envelope = &query->builder.envelope;
  sl_vec2 offset = sl_sub(vertex, envelope->eye);
  out->points.items[out->points.count] = vertex;
  out->points.count += sl_box_holds(query->scene->bounds, vertex) &
                       (sl_dot(offset, offset) <= sl_reach_squared(query));
}

static sl_box box_of_span(const sl_envelope *envelope, const sl_span *span) {
  const sl_wall *wall = &envelope->walls.items[span->wall];
  if (sl_wall_is_round(wall)) return sl_box_padded(sl_box_of(wall->a, wall->a), wall->b.x);
  return sl_box_of(sl_point_on_wall(envelope, wall, &span->start),
                   sl_point_on_wall(envelope, wall, &envelope->spans.items[span->next].start));
}

SL_INLINE unsigned sector_of_span(const sl_span *span) {
  return (unsigned)sl_clamp(span->start.pseudo_angle * (SL_VIEW_SECTORS / SL_FULL_TURN), 0,
                            SL_VIEW_SECTORS - 1);
}

static void bound_view(const sl_visibility_query *query, sl_vertices *out) {
  const sl_envelope *envelope = &query->builder.envelope;
  const sl_span *spans = envelope->spans.items;
  const sl_vec2 eye = envelope->eye;
  double size = sl_max(sl_magnitude(query->bounds.min), sl_magnitude(query->bounds.max));
  sl_box all = sl_box_of(eye, eye);
  for (int i = 0; i < SL_VIEW_SECTORS; i++) out->depths[i] = 0;
  for (uint32_t i = SL_FIRST_SPAN; i != SL_END_SPAN; i = spans[i].next) {
    sl_box box = box_of_span(envelope, &spans[i]);
    all = sl_box_union(all, box);
    double depth = sl_max(sl_magnitude(sl_sub(box.min, eye)), sl_magnitude(sl_sub(box.max, eye)));
    depth += SL_POINT_ERROR * (size + 2 * depth);
    unsigned last = sector_of_span(&spans[spans[i].next]);
    for (unsigned k = sector_of_span(&spans[i]); k < last; k++)
      out->depths[k] = sl_max(out->depths[k], depth);
    out->depths[last] = sl_max(out->depths[last], depth);
  }
  out->box = sl_box_padded(all, SL_POINT_ERROR * (size + sl_magnitude(sl_sub(all.max, all.min))));
}

static void read_corners(const sl_visibility_query *query, sl_vertices *out) {
  const sl_envelope_builder *builder = &query->builder;
  for (size_t i = 0; i < builder->corners.count; i++)
    if (!builder->corners.items[i].is_tangent)
      list_vertex(query, builder->corners.items[i].point, out);
}

// A wedge is split only by a vertex that is strictly inside it, so nothing touches the way there.
static void read_wedges(const sl_visibility_query *query, sl_vertices *out) {
  const sl_box bounds = query->scene->bounds;
  sl_vec2 *points = out->points.items;
  size_t count = 0;
  for (size_t i = 0, end = query->split_count; i < end; i++) {
    sl_vec2 vertex = *query->split_wedges[i].vertex;
    if (SL_LIKELY(sl_box_holds(bounds, vertex))) points[count++] = vertex;
  }
  out->points.count = count;
  out->sure_count = query->builder.is_on_wall ? 0 : count;
  out->is_cut = false;
  read_corners(query, out);
}

static void read_vertices(const sl_visibility_query *query, sl_vertices *out) {
  const sl_envelope *envelope = &query->builder.envelope;
  const sl_span *spans = envelope->spans.items;
  const bool has_range = query->reach < HUGE_VAL;
  out->is_cut = false;
  for (uint32_t i = SL_FIRST_SPAN; i != SL_END_SPAN; i = spans[i].next) {
    const sl_wall *wall = &envelope->walls.items[spans[i].wall];
    if (spans[i].start.kind == SL_TO_CORNER) list_vertex(query, spans[i].start.corner, out);
    if (sl_wall_is_round(wall) && wall->id != SL_NO_ID)
      out->circles.items[out->circles.count++] = wall->id;
    if (has_range)
      out->is_cut |= sl_farthest_of(envelope->eye, wall) >= query->reach * query->reach;
  }
  read_corners(query, out);
  if (!out->skips_box) bound_view(query, out);
}

sl_status sl_visible_vertices(const sl_scene *scene, sl_vec2 eye, double range,
                              const sl_filter *filter, sl_region *scratch, sl_vertices *out) {
  sl_visibility_query *query = &scratch->workspace->query;
  sl_envelope_builder *builder = &query->builder;
  sl_eye all_round = sl_eye_at(eye);
  all_round.range = range;
  scratch->count = out->points.count = out->sure_count = out->circles.count = 0;
  out->box = sl_box_of(eye, eye);
  out->is_cut = true;
  sl_query_options options = {{1, 0}, .wants_corners = true, .only_fixed_walls = true};
  options.takes_wedges = out->skips_box && range == HUGE_VAL;
  if (sl_run_query(query, scene, &all_round, filter, &options)) {
    size_t count = query->split_wedges ? query->split_count : builder->span_count;
    if (SL_BUILDER_RESERVE(builder, out->points, count + builder->corners.count) &&
        SL_BUILDER_RESERVE(builder, out->circles, count))
      (query->split_wedges ? read_wedges : read_vertices)(query, out);
  }
  return builder->out_of_memory ? SL_ERROR_MEMORY : SL_OK;
}
