// Inserts a run of straight walls, as chains of edges that each go one way round the eye.
#include "base/pair.h"
#include "sight/envelope/insert.h"
#include "sight/envelope/run_view.h"

#define SL_KERNEL "sight/envelope/runs_kernel.h"
#include "base/each_target.h"

void sl_view_run_exactly(sl_envelope_builder *builder, sl_run_view *view, unsigned corners,
                         unsigned edges) {
  const sl_envelope *envelope = &builder->envelope;
  for (; corners; corners &= corners - 1) {
    unsigned k = sl_lowest_bit(corners);
    view->pseudo_angles[k] = sl_direction_to(envelope, *view->corners[k]).pseudo_angle;
  }
  for (; edges; edges &= edges - 1) {
    unsigned k = sl_lowest_bit(edges);
    sl_vec2 a = *view->corners[k];
    sl_vec2 b = *view->corners[k + 1];
    double area = view->twice_areas[k] = sl_twice_area(envelope->eye, a, b);
    view->rising |= (unsigned)(area > 0) << k;
    view->falling |= (unsigned)(area < 0) << k;
    builder->is_on_wall |= area == 0 && sl_box_holds(sl_box_of(a, b), envelope->eye);
  }
}

// Corners and edges are counted on past the end of a run that is a whole ring, up to `most`.
SL_INLINE unsigned round_ring(const sl_run *run, unsigned k, unsigned most) {
  return k > most ? k - run->count : k;
}

SL_INLINE void aim_at_corner(sl_exact_direction *direction, sl_pair eye, const sl_run_view *view,
                             unsigned k) {
  sl_pair corner = sl_pair_of(*view->corners[k]);
  sl_pair_store(&direction->vector, sl_pair_sub(corner, eye));
  sl_pair_store(&direction->corner, corner);
  direction->pseudo_angle = view->pseudo_angles[k];
  direction->kind = SL_TO_CORNER;
}

// Writes edge k, which the eye has between two directions. `falls` is 0 or 1.
SL_INLINE void face_edge(sl_wall *wall, const sl_run *run, unsigned k, unsigned falls,
                         const sl_exact_direction *from, const sl_exact_direction *to) {
  sl_pair_store(&wall->a, sl_pair_of(from->corner));
  sl_pair_store(&wall->b, sl_pair_of(to->corner));
  wall->id = run->id;
  wall->tag = sl_run_tag(run, k) | (SL_WALL_EYE_ON_LEFT & (falls - 1));
}

// Inserts the edges between the corners `low` and `high`.
SL_INLINE void insert_chain(sl_envelope_builder *builder, const sl_run *run,
                            const sl_run_view *view, unsigned low, unsigned high, unsigned falls) {
  sl_envelope *envelope = &builder->envelope;
  const size_t span_count = envelope->spans.count;
  const size_t wall_count = envelope->walls.count;
  const uint32_t count = high - low;
  if (!SL_BUILDER_RESERVE(builder, envelope->spans, span_count + count + 1) ||
      !SL_BUILDER_RESERVE(builder, envelope->walls, wall_count + count))
    return;
  const sl_pair eye = sl_pair_of(envelope->eye);
  sl_span *span = &envelope->spans.items[span_count];
  sl_wall *wall = &envelope->walls.items[wall_count];
  unsigned k = falls ? high : low;
  aim_at_corner(&span->start, eye, view, round_ring(run, k, run->count));
  for (const sl_wall *end = wall + count; wall < end; wall++, span++) {
    unsigned edge = round_ring(run, k - falls, run->count - 1U);
    k += 1 - 2 * falls;
    aim_at_corner(&span[1].start, eye, view, edge + !falls);
    face_edge(wall, run, edge, falls, &span[0].start, &span[1].start);
  }
  const uint32_t start = (uint32_t)span_count;
  sl_wall_chain chain = {start, start + 1, start + count, (uint32_t)wall_count, view->near_span};
  envelope->spans.count += count + 1;
  envelope->walls.count += count;
  if (sl_merge_chain(builder, &chain, false)) return;
  envelope->spans.count = span_count;
  envelope->walls.count = wall_count;
}

static void insert_lone_edge(sl_envelope_builder *builder, const sl_run *run,
                             const sl_run_view *view, unsigned k, unsigned falls) {
  sl_wall *wall = sl_next_wall(builder);
  if (!wall) return;
  sl_pair eye = sl_pair_of(builder->envelope.eye);
  sl_exact_direction from;
  sl_exact_direction to;
  aim_at_corner(&from, eye, view, k + falls);
  aim_at_corner(&to, eye, view, k + !falls);
  face_edge(wall, run, k, falls, &from, &to);
  sl_insert_next_wall(builder, &from, &to, sl_interval_wraps(&from, &to));
}

// Inserts the falling edges, or else the rising ones.
SL_INLINE void insert_edges(sl_envelope_builder *builder, const sl_run *run,
                            const sl_run_view *view, unsigned falls) {
  unsigned edges = falls ? view->falling : view->rising;
  if (!edges) return;
  unsigned rest = edges & ~view->alone;
  // In a whole ring, a chain at the start is moved past the end, where it may continue another.
  // Of six edges, 0, 1, 4 and 5 are the bits 110011, and `leading` is 11. Moved, they are 11110000:
  // one chain of the edges 4 to 7, in which round_ring takes 6 and 7 back to 0 and 1.
  unsigned leading = sl_run_is_ring(run) ? rest & ~(rest + 1) : 0;
  for (rest += (leading << run->count) - leading; rest;) {
    unsigned low = sl_lowest_bit(rest);
    unsigned carried = rest + (1U << low); // The carry runs to the first edge past the chain.
    insert_chain(builder, run, view, low, sl_lowest_bit(carried), falls);
    rest &= carried;
  }
  for (rest = edges & view->alone; SL_UNLIKELY(rest); rest &= rest - 1)
    insert_lone_edge(builder, run, view, sl_lowest_bit(rest), falls);
}

void sl_insert_run(sl_envelope_builder *builder, const sl_run *run, unsigned edges,
                   bool needs_backs, uint32_t near_span) {
  sl_run_view view;
  view.near_span = near_span;
  SL_DISPATCH(view_run)(builder, run, edges, needs_backs, &view);
  for (unsigned k = 0; builder->wants_corners && k <= run->count; k++)
    sl_note_corner(builder, (sl_corner){*view.corners[k], view.pseudo_angles[k], false});
  if (!(view.rising | view.falling)) return;
  // Fronts go first, since they will hide the backs.
  bool fronts_fall = sl_fronts_fall(run);
  if (!fronts_fall) insert_edges(builder, run, &view, 0);
  insert_edges(builder, run, &view, 1);
  if (fronts_fall) insert_edges(builder, run, &view, 0);
  sl_end_insertion(builder);
}
