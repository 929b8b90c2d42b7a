// A box is hidden if the wall of every span that it covers hides it. The boxes take turns, a span
// at a time, so that the tests overlap in the processor and have no branch to mispredict.
#include "sight/envelope/cull.h"

#include "base/pair.h"

// A box that covers more spans than this is left to the insertion, which bounds its own cost.
enum { MOST_CULLING_ROUNDS = 64 };

sl_box sl_envelope_bounds(const sl_envelope *envelope) {
  sl_pair low = sl_pair_of(envelope->eye);
  sl_pair high = low;
  for (size_t i = SL_FIRST_ADDED_WALL; i < envelope->walls.count; i++) {
    sl_pair a = sl_pair_of(envelope->walls.items[i].a);
    sl_pair b = sl_pair_of(envelope->walls.items[i].b);
    low = sl_pair_min(low, sl_pair_min(a, b));
    high = sl_pair_max(high, sl_pair_max(a, b));
  }
  return (sl_box){sl_pair_point(low), sl_pair_point(high)};
}

SL_INLINE double sum_of_pair(sl_pair p) { return sl_pair_x(p) + sl_pair_y(p); }

// Whether the box is certainly behind a straight wall's line.
SL_INLINE bool wall_hides_box(const sl_wall *wall, const sl_box *box) {
  sl_pair a = sl_pair_of(wall->a);
  sl_pair b = sl_pair_of(wall->b);
  sl_pair low = sl_pair_of(box->min);
  sl_pair high = sl_pair_of(box->max);
  // A point p is behind the line if dot(normal, p - a) > 0. These are the least terms in the box.
  sl_pair normal = sl_pair_mul(sl_pair_swap(sl_pair_sub(b, a)), (sl_pair){1, -1});
  sl_pair terms = sl_pair_min(sl_pair_mul(normal, sl_pair_sub(low, a)),
                              sl_pair_mul(normal, sl_pair_sub(high, a)));
  return (sum_of_pair(terms) > SL_CROSS_ERROR * sum_of_pair(sl_pair_abs(terms))) &
         !sl_wall_is_round(wall);
}

// A box that every span so far hides, and the next span to try.
typedef struct pending_test {
  uint32_t box, span;
} pending_test;

void sl_cull_by_spans(const sl_envelope_builder *builder, sl_culled_box *boxes, size_t count) {
  const sl_envelope *envelope = &builder->envelope;
  const sl_span *spans = envelope->spans.items;
  const sl_wall *walls = envelope->walls.items;

  SL_ASSERT(count <= SL_MOST_CULLED_BOXES && builder->sorted_end == envelope->spans.count);
  pending_test tests[SL_MOST_CULLED_BOXES];
  size_t pending = 0;
  for (uint32_t i = 0; i < count; i++) {
    bool wraps = boxes[i].first > boxes[i].last;
    uint32_t span = sl_sorted_span_below(builder, boxes[i].first - SL_PSEUDO_ANGLE_ERROR);
    boxes[i].may_show = true;
    boxes[i].near_span = wraps || boxes[i].first == 0 ? SL_NONE : span;
    tests[pending] = (pending_test){i, span};
    pending += !wraps;
  }
  for (unsigned round = 0; pending && round < MOST_CULLING_ROUNDS; round++) {
    size_t kept = 0;
    for (size_t i = 0; i < pending; i++) {
      sl_culled_box *box = &boxes[tests[i].box];
      const sl_span *span = &spans[tests[i].span];
      bool hides = wall_hides_box(&walls[span->wall], &box->box);
      bool covers_next = (span->next != SL_END_SPAN) & (spans[span->next].start.pseudo_angle <=
                                                        box->last + SL_PSEUDO_ANGLE_ERROR);
      box->may_show = !hides | covers_next;
      tests[kept] = (pending_test){tests[i].box, span->next};
      kept += hides & covers_next;
    }
    pending = kept;
  }
}
