// Cuts the spans of a finished envelope. The depth buffer plays no part, since this may bring back
// SL_RANGE_WALL, which an insertion would replace.
#include "sight/envelope/builder.h"
#include "sight/envelope/depth.h"

// Starts a span of `wall` at a direction within the span `index`, and returns it.
static uint32_t split_span(sl_envelope_builder *builder, uint32_t index,
                           const sl_exact_direction *direction, uint32_t wall) {
  sl_envelope *envelope = &builder->envelope;
  SL_ASSERT(!builder->batch.chain_count && envelope->spans.count < envelope->spans.capacity);
  sl_span *spans = envelope->spans.items;
  uint32_t added = (uint32_t)envelope->spans.count++;
  spans[added] = (sl_span){*direction, wall, spans[index].next, index, 0};
  spans[spans[index].next].previous = added;
  builder->span_count++;
  return spans[index].next = added;
}

void sl_split_at(sl_envelope_builder *builder, const sl_exact_direction *direction) {
  const sl_envelope *envelope = &builder->envelope;
  const sl_span *spans = envelope->spans.items;
  for (uint32_t i = SL_FIRST_SPAN; i != SL_END_SPAN; i = spans[i].next) {
    if (sl_compare_angles(envelope, direction, &spans[spans[i].next].start) >= 0) continue;
    if (sl_compare_angles(envelope, direction, &spans[i].start) > 0)
      split_span(builder, i, direction, spans[i].wall);
    return;
  }
}

void sl_cut_span(sl_envelope_builder *builder, uint32_t index, uint32_t limit, uint32_t if_behind,
                 uint32_t otherwise) {
  sl_span *spans = builder->envelope.spans.items;
  sl_depth_order order;
  sl_compare_depth(&builder->envelope, spans[index].wall, limit, &spans[index].start,
                   &spans[spans[index].next].start, &order);
  spans[index].wall = order.signs[0] < 0 ? if_behind : otherwise;
  for (int i = 0; i < order.cut_count; i++)
    index =
        split_span(builder, index, &order.cuts[i], order.signs[i + 1] < 0 ? if_behind : otherwise);
}

void sl_cut_at_range(sl_envelope_builder *builder) {
  sl_envelope *envelope = &builder->envelope;
  if (!SL_BUILDER_RESERVE(builder, envelope->spans,
                          envelope->spans.count + 2 * builder->span_count))
    return;
  const double range = envelope->walls.items[SL_RANGE_WALL].b.x;
  const sl_vec2 eye = envelope->eye;
  sl_span *spans = envelope->spans.items;
  for (uint32_t index = SL_FIRST_SPAN, next; index != SL_END_SPAN; index = next) {
    const sl_wall *wall = &envelope->walls.items[spans[index].wall];
    next = spans[index].next;
    if (spans[index].wall == SL_RANGE_WALL || sl_farthest_of(eye, wall) < range * range) continue;
    if (!sl_wall_is_round(wall) &&
        sl_segment_is_beyond(sl_sub(wall->a, eye), sl_sub(wall->b, eye), range * range))
      spans[index].wall = SL_RANGE_WALL;
    else sl_cut_span(builder, index, SL_RANGE_WALL, SL_RANGE_WALL, spans[index].wall);
  }
  SL_ASSERT(sl_envelope_is_valid(builder));
}
