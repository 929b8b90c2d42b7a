#include "sight/vertices.h"

#include "sight/region.h"

// A vertex on the view's first edge splits no wedge, and would be missed. Both parts of this unit
// vector have 53 significant bits, so only a vertex that was made from them lies along it.
static const sl_vec2 unaligned_edge = {0x1.8a3d70b5c9e13p-1, 0x1.46adb016cb8b5p-1};

// The mesh's frame has vertices too, outside the scene's bounds.
SL_INLINE void list_vertex(const sl_visibility_query *query, sl_vec2 vertex, sl_vertices *out) {
  const sl_envelope *envelope = &query->builder.envelope;
  sl_vec2 offset = sl_sub(vertex, envelope->eye);
  out->points.items[out->points.count] = vertex;
  out->points.count += sl_box_holds(query->scene->bounds, vertex) &
                       (sl_dot(offset, offset) <= sl_reach_squared(query));
}

static void read_vertices(const sl_visibility_query *query, sl_vertices *out) {
  const sl_envelope_builder *builder = &query->builder;
  const sl_envelope *envelope = &builder->envelope;
  const sl_span *spans = envelope->spans.items;
  sl_box box = out->box;
  bool is_open = false;
  for (uint32_t i = SL_FIRST_SPAN; i != SL_END_SPAN; i = spans[i].next) {
    const sl_wall *wall = &envelope->walls.items[spans[i].wall];
    if (spans[i].start.kind == SL_TO_CORNER) list_vertex(query, spans[i].start.corner, out);
    if (SL_LIKELY(!sl_wall_is_round(wall))) {
      box = sl_box_union(box, sl_box_of(wall->a, wall->b));
      continue;
    }
    box = sl_box_union(
        box, sl_box_padded(sl_box_of(wall->a, wall->a), wall->b.x * (1 + SL_PRODUCT_ERROR)));
    if (wall->id != SL_NO_ID) out->circles.items[out->circles.count++] = wall->id;
    is_open |= spans[i].wall == SL_RANGE_WALL;
  }
  for (size_t i = 0; i < builder->corners.count; i++)
    if (!builder->corners.items[i].is_tangent)
      list_vertex(query, builder->corners.items[i].point, out);
  sl_vec2 low = sl_sub(envelope->eye, box.min);
  sl_vec2 high = sl_sub(box.max, envelope->eye);
  sl_vec2 farthest = {sl_max(low.x, high.x), sl_max(low.y, high.y)};
  out->is_cut = query->reach < HUGE_VAL &&
                (is_open || sl_length(farthest) * (1 + SL_PRODUCT_ERROR) >= query->reach);
  out->box = box;
}

sl_status sl_visible_vertices(const sl_scene *scene, sl_vec2 eye, double range,
                              const sl_filter *filter, sl_region *scratch, sl_vertices *out) {
  sl_visibility_query *query = &scratch->workspace->query;
  sl_envelope_builder *builder = &query->builder;
  sl_eye all_round = sl_eye_at(eye);
  all_round.range = range;
  scratch->count = out->points.count = out->circles.count = 0;
  out->box = sl_box_of(eye, eye);
  out->is_cut = true;
  sl_query_options options = {unaligned_edge, .wants_corners = true, .only_fixed_walls = true};
  if (sl_run_query(query, scene, &all_round, filter, &options) &&
      SL_BUILDER_RESERVE(builder, out->points, builder->span_count + builder->corners.count) &&
      SL_BUILDER_RESERVE(builder, out->circles, builder->span_count))
    read_vertices(query, out);
  return builder->out_of_memory ? SL_ERROR_MEMORY : SL_OK;
}
