// Merges a chain of walls into the list. The chain's corners and the starts of the spans that it
// covers are walked as two sorted lists. The interval from each to the next goes to the nearer
// wall, and its start stays in the list only if the wall changes there.
#include "sight/envelope/insert.h"

#include "base/pair.h"

// Several times what a chain takes on a real map, so that only a quadratic case runs out.
enum { STEPS_PER_CHAIN = 128 };

// Gives `wall` the interval that begins at the span `start`, and returns the list's new tail. If
// the old tail has that wall already, the span is dropped.
SL_INLINE uint32_t append_interval(sl_envelope_builder *builder, uint32_t tail, uint32_t start,
                                   uint32_t wall) {
  sl_span *spans = builder->envelope.spans.items;
  spans[start].previous = tail;
  if (spans[tail].wall == wall) {
    spans[start].wall = SL_NONE;
    return tail;
  }
  spans[tail].next = start;
  spans[start].wall = wall;
  builder->span_count++;
  return start;
}

// ---- One interval ----

bool sl_choose_nearer(sl_envelope_builder *builder, uint32_t one, uint32_t other,
                      const sl_exact_direction *from, const sl_exact_direction *to,
                      sl_depth_order *order) {
  sl_envelope *envelope = &builder->envelope;
  order->cut_count = 0;
  order->signs[0] = one == SL_RANGE_WALL || other == SL_BLOCKED_WALL ? -1 : 1;
  if (one < SL_FIRST_ADDED_WALL || other < SL_FIRST_ADDED_WALL) return false;
  sl_compare_depth(envelope, one, other, from, to, order);
  const sl_wall *first = &envelope->walls.items[one];
  const sl_wall *second = &envelope->walls.items[other];
  bool has_circle = sl_wall_is_round(first) || sl_wall_is_round(second);
  builder->has_graze |= has_circle && order->touches && !order->cut_count;
  if (order->signs[0]) return false;
  SL_ASSERT(!order->cut_count);
  order->signs[0] = builder->wins_tie(builder->context, first, second) ? 1 : -1;
  return envelope->has_ties = true;
}

// What merging a chain has come to.
typedef struct merge_progress {
  uint32_t tail;    // The last span of the merged part of the list.
  bool needs_chain; // One of the chain's walls is seen, or ties with one that is.
} merge_progress;

// The array of spans may move.
static SL_NOINLINE merge_progress merge_interval_exactly(sl_envelope_builder *builder,
                                                         merge_progress done, uint32_t start,
                                                         uint32_t stop, uint32_t wall,
                                                         uint32_t old_wall) {
  sl_envelope *envelope = &builder->envelope;
  sl_depth_order order;
  done.needs_chain |= sl_choose_nearer(builder, wall, old_wall, &envelope->spans.items[start].start,
                                       &envelope->spans.items[stop].start, &order);
  for (int i = 0;; i++) {
    done.needs_chain |= order.signs[i] > 0;
    done.tail = append_interval(builder, done.tail, start, order.signs[i] > 0 ? wall : old_wall);
    if (i == order.cut_count ||
        !SL_BUILDER_RESERVE(builder, envelope->spans, envelope->spans.count + 1))
      return done;
    start = (uint32_t)envelope->spans.count++;
    envelope->spans.items[start].start = order.cuts[i];
  }
}

// Whether both ends of `wall` are certainly on one side of the straight wall `line`, and whether
// that is the eye's. The products are those of sl_orient, for both ends at once.
SL_INLINE bool certify_side(const sl_wall *line, const sl_wall *wall, bool *is_before) {
  sl_pair start = sl_pair_of(line->a);
  sl_pair across = sl_pair_swap(sl_pair_sub(sl_pair_of(line->b), start));
  sl_pair a = sl_pair_mul(sl_pair_sub(sl_pair_of(wall->a), start), across);
  sl_pair b = sl_pair_mul(sl_pair_sub(sl_pair_of(wall->b), start), across);
  sl_pair left = sl_pair_ys(a, b);
  sl_pair right = sl_pair_xs(a, b);
  sl_pair errors =
      sl_pair_mul(sl_pair_add(sl_pair_abs(left), sl_pair_abs(right)), sl_pair_all(SL_CROSS_ERROR));
  *is_before = sl_pair_above(sl_pair_sub(left, right), errors) == 3;
  return sl_as_one_test(*is_before | (sl_pair_above(sl_pair_sub(right, left), errors) == 3));
}

// Of two segments that share no point, one is wholly on one side of the other's line. That gives
// their order in every direction that meets both.
SL_INLINE bool certify_nearer(const sl_wall *one, const sl_wall *other, bool *first_is_nearer) {
  if (SL_UNLIKELY((one->tag | other->tag) & SL_WALL_ROUND)) return false;
  if (SL_LIKELY(certify_side(other, one, first_is_nearer))) return true;
  bool is_certain = certify_side(one, other, first_is_nearer);
  *first_is_nearer = !*first_is_nearer;
  return is_certain;
}

// Merges between the starts of two spans.
SL_INLINE merge_progress merge_interval(sl_envelope_builder *builder, merge_progress done,
                                        uint32_t start, uint32_t stop, uint32_t wall,
                                        uint32_t old_wall) {
  const sl_wall *walls = builder->envelope.walls.items;
  bool wins = true;
  if (SL_UNLIKELY(old_wall != SL_RANGE_WALL &&
                  !certify_nearer(&walls[wall], &walls[old_wall], &wins)))
    return merge_interval_exactly(builder, done, start, stop, wall, old_wall);
  return (merge_progress){append_interval(builder, done.tail, start, wins ? wall : old_wall),
                          done.needs_chain | wins};
}

// ---- A whole chain ----

// The span that holds a direction, which is before the view's end. The search starts from the depth
// buffer's hint, or else from the span `index` unless that is SL_NONE.
SL_INLINE uint32_t span_holding(sl_envelope_builder *builder, uint32_t index,
                                const sl_exact_direction *direction, bool *starts_there) {
  const sl_envelope *envelope = &builder->envelope;
  const sl_span *spans = envelope->spans.items;
  const double before = direction->pseudo_angle - SL_PSEUDO_ANGLE_ERROR;
  if (builder->depth_buffer.bin_count)
    index = sl_hinted_span(&builder->depth_buffer, spans, direction->pseudo_angle);
  else
    index = sl_listed_span(spans, index != SL_NONE ? index : sl_sorted_span_below(builder, before));
  SL_ASSERT(index == SL_FIRST_SPAN ||
            sl_compare_angles(envelope, &spans[index].start, direction) < 0);
  // One hop is as likely as none, so it is not a branch.
  uint32_t next = spans[index].next;
  index += (next - index) & (0 - (uint32_t)sl_is_below(&spans[next].start.pseudo_angle, before));
  for (; spans[spans[index].next].start.pseudo_angle < before; builder->steps++)
    index = spans[index].next;
  *starts_there = direction->pseudo_angle == 0 &&
                  sl_compare_angles(envelope, direction, &spans[SL_FIRST_SPAN].start) == 0;
  for (; !*starts_there; builder->steps++) {
    int order = sl_compare_angles(envelope, direction, &spans[spans[index].next].start);
    if (order < 0) break;
    index = spans[index].next;
    *starts_there = order == 0;
  }
  return index;
}

// `found` is the span that holds the chain's first corner.
SL_INLINE bool merge_from(sl_envelope_builder *builder, const sl_wall_chain *chain, uint32_t found,
                          bool starts_there) {
  sl_span *spans = builder->envelope.spans.items;
  uint32_t old_wall = spans[found].wall;
  uint32_t ahead = spans[found].next;
  uint32_t start = chain->start;
  merge_progress done = {found, false};
  const uint32_t before_found = spans[found].previous;
  if (SL_UNLIKELY(starts_there)) { // The span is appended to itself, and kept whatever its wall.
    start = found;
    spans[found].wall = SL_NONE;
    builder->span_count--;
  }
  uint32_t corner = chain->second;
  for (uint32_t wall = chain->first_wall;;) {
    int order = corner == ahead ? 0
                                : sl_compare_angles(&builder->envelope, &spans[ahead].start,
                                                    &spans[corner].start);
    uint32_t stop = order <= 0 ? ahead : corner;
    done = merge_interval(builder, done, start, stop, wall, old_wall);
    spans = builder->envelope.spans.items;
    start = stop;
    if (order >= 0) {
      if (corner == chain->last) break;
      corner++;
      wall++;
    }
    if (order <= 0) {
      if (ahead == SL_END_SPAN) break;
      old_wall = spans[ahead].wall;
      ahead = spans[ahead].next;
      builder->span_count--;
      builder->steps++;
    }
  }
  if (start != ahead) done.tail = append_interval(builder, done.tail, start, old_wall);
  spans[done.tail].next = ahead;
  spans[ahead].previous = done.tail;
  spans[found].previous = before_found;
  sl_depth_buffer *buffer = &builder->depth_buffer;
  if (buffer->bin_count && done.needs_chain) {
    buffer->stale_first = sl_min(buffer->stale_first, spans[chain->start].start.pseudo_angle);
    buffer->stale_last = sl_max(buffer->stale_last, spans[start].start.pseudo_angle);
  }
  return done.needs_chain;
}

bool sl_merge_chain(sl_envelope_builder *builder, const sl_wall_chain *chain, bool is_listed) {
  sl_envelope *envelope = &builder->envelope;
  const sl_span *spans = envelope->spans.items;
  const sl_exact_direction *from = &spans[chain->start].start;
  if (sl_compare_angles(envelope, from, &spans[SL_END_SPAN].start) >= 0) return false;
  if (SL_UNLIKELY(sl_is_batching(builder))) {
    sl_batch_chain(builder, *chain);
    return true;
  }
  builder->step_allowance += STEPS_PER_CHAIN;
  bool starts_there = is_listed;
  uint32_t found =
      is_listed ? chain->start : span_holding(builder, chain->near_span, from, &starts_there);
  return merge_from(builder, chain, found, starts_there);
}
