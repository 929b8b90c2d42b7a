// Beginning, keeping up and finishing an envelope.
#include "sight/envelope/insert.h"

#define SL_KERNEL "sight/envelope/builder_kernel.h"
#include "base/each_target.h"

// The steps that walks may take before any wall has earned some, and for each span adopted.
enum { FREE_LIST_STEPS = 4096, STEPS_PER_ADOPTED_SPAN = 16 };

bool sl_begin_envelope(sl_envelope_builder *builder, const sl_envelope_setup *setup) {
  sl_envelope *envelope = &builder->envelope;
  envelope->eye = setup->eye;
  envelope->first_direction = setup->first_direction;
  builder->wins_tie = setup->wins_tie;
  builder->context = setup->context;
  builder->wants_corners = setup->wants_corners;
  builder->depth_buffer.extent = setup->extent;
  builder->depth_buffer.reach = setup->reach;
  builder->depth_buffer.bin_count = builder->depth_buffer.bounds.count = builder->corners.count =
      builder->steps = 0;
  builder->batch.spans.count = builder->batch.chain_count = builder->batch.height = 0;
  builder->step_allowance = FREE_LIST_STEPS;
  builder->is_on_wall = builder->has_graze = builder->out_of_memory = envelope->has_ties = false;
  if (!SL_BUILDER_RESERVE(builder, envelope->spans, SL_FIRST_SPAN + 1) ||
      !SL_BUILDER_RESERVE(builder, envelope->walls, SL_FIRST_ADDED_WALL))
    return false;

  const uint32_t tag = SL_WALL_ROUND | SL_WALL_EYE_ON_LEFT;
  envelope->walls.items[SL_RANGE_WALL] = (sl_wall){setup->eye, {setup->range, 0}, SL_NO_ID, tag, 0};
  envelope->walls.items[SL_BLOCKED_WALL] = (sl_wall){setup->eye, {0, 0}, SL_NO_ID, tag, 0};
  envelope->walls.count = SL_FIRST_ADDED_WALL;

  sl_span *spans = envelope->spans.items;
  spans[SL_FIRST_SPAN] = (sl_span){{.vector = setup->first_direction, .kind = SL_ALONG_VECTOR},
                                   SL_RANGE_WALL,
                                   SL_END_SPAN,
                                   SL_END_SPAN,
                                   0};
  spans[SL_END_SPAN] = (sl_span){
      {.vector = setup->first_direction, .pseudo_angle = SL_FULL_TURN, .kind = SL_ALONG_VECTOR},
      SL_BLOCKED_WALL,
      SL_NONE,
      SL_FIRST_SPAN,
      0};
  envelope->spans.count = builder->span_count = builder->sorted_end = SL_FIRST_SPAN + 1;
  return true;
}

void sl_free_builder(sl_envelope_builder *builder) {
  const sl_allocator *allocator = &builder->allocator;
  SL_FREE_ARRAY(allocator, builder->envelope.spans);
  SL_FREE_ARRAY(allocator, builder->envelope.walls);
  SL_FREE_ARRAY(allocator, builder->batch.spans);
  SL_FREE_ARRAY(allocator, builder->corners);
  sl_free_depth_buffer(&builder->depth_buffer, allocator);
}

void sl_adopt_spans(sl_envelope_builder *builder, uint32_t end) {
  sl_span *spans = builder->envelope.spans.items;
  SL_DISPATCH(set_pseudo_angles)(&builder->envelope, end);
  spans[end - 1].next = SL_END_SPAN;
  spans[SL_END_SPAN].previous = end - 1;
  builder->envelope.spans.count = builder->span_count = builder->sorted_end = end;
  builder->depth_buffer.bin_count = 0;
  if (!sl_is_batching(builder)) builder->step_allowance += (size_t)end * STEPS_PER_ADOPTED_SPAN;
  SL_ASSERT(sl_envelope_is_valid(builder));
}

void sl_use_depth_buffer(sl_envelope_builder *builder) {
  builder->out_of_memory =
      builder->out_of_memory ||
      !sl_update_depth_buffer(&builder->depth_buffer, &builder->allocator, &builder->envelope,
                              builder->span_count, &builder->steps);
}

void sl_end_insertion(sl_envelope_builder *builder) {
  enum { MOST_SPANS_TO_VALIDATE = 64 }; // A longer list is validated only when it is finished.
  if (builder->out_of_memory) return;
  SL_ASSERT(builder->span_count > MOST_SPANS_TO_VALIDATE || sl_envelope_is_valid(builder));
  bool has_depth_buffer = builder->depth_buffer.bin_count != 0;
  // A flush costs a step for each span, which this many chains pay for.
  if (SL_UNLIKELY(builder->batch.chain_count >= builder->span_count)) sl_flush_batch(builder);
  if (has_depth_buffer) sl_use_depth_buffer(builder);
}

void sl_note_adopted_corners(sl_envelope_builder *builder, bool only_dropped) {
  for (uint32_t i = SL_FIRST_SPAN; i < builder->sorted_end; i++) {
    const sl_span *span = &builder->envelope.spans.items[i];
    if ((!only_dropped || span->wall == SL_NONE) && span->start.kind == SL_TO_CORNER)
      sl_note_corner(builder, (sl_corner){span->start.corner, span->start.pseudo_angle, false});
  }
}

void sl_finish_envelope(sl_envelope_builder *builder) {
  if (builder->wants_corners) sl_note_adopted_corners(builder, true);
  if (builder->batch.chain_count && !builder->out_of_memory) sl_flush_batch(builder);
  SL_ASSERT(builder->out_of_memory || sl_envelope_is_valid(builder));
}

// ---- Validating ----

static bool span_is_valid(const sl_envelope *envelope, uint32_t index) {
  const sl_span *span = &envelope->spans.items[index];
  if (span->next >= envelope->spans.count || span->wall >= envelope->walls.count) return false;
  const sl_span *next = &envelope->spans.items[span->next];
  const sl_wall *wall = &envelope->walls.items[span->wall];
  return next->previous == index && sl_compare_angles(envelope, &span->start, &next->start) < 0 &&
         (sl_wall_is_round(wall) || sl_orient(wall->a, wall->b, envelope->eye) > 0);
}

bool sl_envelope_is_valid(const sl_envelope_builder *builder) {
  const sl_envelope *envelope = &builder->envelope;
  size_t count = 1;
  for (uint32_t i = SL_FIRST_SPAN; i != SL_END_SPAN; i = envelope->spans.items[i].next)
    if (++count > builder->span_count || !span_is_valid(envelope, i)) return false;
  return count == builder->span_count;
}
