// Inserting a wall costs a step for each span that it covers or that a search passes, which is
// quadratic along a row of thousands of posts, or among overlapping walls in one line. A batch
// takes n log n steps for any walls. It is a merge sort: each wall is an envelope of its own, and
// two envelopes of as many walls are merged into one (Atallah, Some Dynamic Computational Geometry
// Problems, 1985).
#include "sight/envelope/insert.h"

// Adds a span to the array that begins at `first`, unless the wall stays the same. There is room.
static void push_span(sl_wall_batch *batch, size_t first, const sl_exact_direction *start,
                      uint32_t wall) {
  sl_span *end = batch->spans.items + batch->spans.count;
  if (batch->spans.count > first && end[-1].wall == wall) return;
  *end = (sl_span){.start = *start, .wall = wall};
  batch->spans.count++;
}

// Replaces the two envelopes at the top of the stack with the lower envelope of both.
static void merge_top_envelopes(sl_envelope_builder *builder) {
  sl_wall_batch *batch = &builder->batch;
  SL_ASSERT(batch->height >= 2);
  const size_t middle = batch->starts[--batch->height];
  const size_t first = batch->starts[batch->height - 1];
  const size_t end = batch->spans.count;
  // There is an interval for each span at most, and each has up to three parts.
  if (!SL_BUILDER_RESERVE(builder, batch->spans, end + 3 * (end - first))) return;
  sl_span *spans = batch->spans.items;
  const sl_exact_direction *view_end = &builder->envelope.spans.items[SL_END_SPAN].start;
  const sl_exact_direction *from = &spans[first].start;
  for (size_t one = first, other = middle; from != view_end;) {
    const sl_exact_direction *one_end = one + 1 < middle ? &spans[one + 1].start : view_end;
    const sl_exact_direction *other_end = other + 1 < end ? &spans[other + 1].start : view_end;
    int sooner =
        one_end == other_end ? 0 : sl_compare_angles(&builder->envelope, one_end, other_end);
    const sl_exact_direction *to = sooner <= 0 ? one_end : other_end;
    sl_depth_order order;
    sl_choose_nearer(builder, spans[other].wall, spans[one].wall, from, to, &order);
    for (int i = 0; i <= order.cut_count; i++)
      push_span(batch, end, i ? &order.cuts[i - 1] : from,
                spans[order.signs[i] > 0 ? other : one].wall);
    one += sooner <= 0 && one_end != view_end;
    other += sooner >= 0 && other_end != view_end;
    from = to;
  }
  memmove(spans + first, spans + end, (batch->spans.count - end) * sizeof *spans);
  batch->spans.count -= end - first;
}

// Begins an envelope at the top of the stack, with room for this many spans.
static bool push_envelope(sl_envelope_builder *builder, size_t room) {
  sl_wall_batch *batch = &builder->batch;
  if (builder->out_of_memory ||
      !SL_BUILDER_RESERVE(builder, batch->spans, batch->spans.count + room))
    return false;
  SL_ASSERT(batch->height < sizeof batch->starts / sizeof *batch->starts);
  batch->starts[batch->height++] = batch->spans.count;
  return true;
}

void sl_batch_chain(sl_envelope_builder *builder, sl_wall_chain chain) {
  sl_wall_batch *batch = &builder->batch;
  const sl_envelope *envelope = &builder->envelope;
  const sl_span *spans = envelope->spans.items;
  const size_t first = batch->spans.count;
  if (!push_envelope(builder, chain.last - chain.second + 3)) return;
  if (sl_compare_angles(envelope, &spans[SL_FIRST_SPAN].start, &spans[chain.start].start) < 0)
    push_span(batch, first, &spans[SL_FIRST_SPAN].start, SL_RANGE_WALL);
  push_span(batch, first, &spans[chain.start].start, chain.first_wall);
  for (uint32_t i = chain.second; i <= chain.last; i++)
    if (sl_compare_angles(envelope, &spans[i].start, &spans[SL_END_SPAN].start) < 0)
      push_span(batch, first, &spans[i].start,
                i == chain.last ? SL_RANGE_WALL : chain.first_wall + (i - chain.second) + 1);
  // The stack counts in binary: each carry is a merge.
  for (size_t count = ++batch->chain_count; count % 2 == 0 && !builder->out_of_memory; count /= 2)
    merge_top_envelopes(builder);
}

void sl_flush_batch(sl_envelope_builder *builder) {
  sl_wall_batch *batch = &builder->batch;
  sl_envelope *envelope = &builder->envelope;
  if (builder->wants_corners) sl_note_adopted_corners(builder, false);
  while (batch->height > 1 && !builder->out_of_memory) merge_top_envelopes(builder);
  const size_t first = batch->spans.count;
  if (!push_envelope(builder, builder->span_count)) return;
  for (uint32_t i = SL_FIRST_SPAN; i != SL_END_SPAN; i = envelope->spans.items[i].next)
    push_span(batch, first, &envelope->spans.items[i].start, envelope->spans.items[i].wall);
  merge_top_envelopes(builder);

  const uint32_t end = SL_FIRST_SPAN + (uint32_t)batch->spans.count;
  if (builder->out_of_memory || !SL_BUILDER_RESERVE(builder, envelope->spans, end)) return;
  for (uint32_t i = SL_FIRST_SPAN; i < end; i++) {
    const sl_span *merged = &batch->spans.items[i - SL_FIRST_SPAN];
    envelope->spans.items[i] = (sl_span){merged->start, merged->wall, i + 1, i - 1, 0};
  }
  batch->spans.count = batch->chain_count = batch->height = 0;
  sl_adopt_spans(builder, end);
}
