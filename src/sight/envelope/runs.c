// Inserts a run of straight walls, as chains of edges that each go one way round the eye.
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

SL_INLINE void aim_at_corner(sl_exact_direction *direction, sl_vec2 eye, const sl_run_view *view,
                             unsigned k) {
  direction->vector = sl_sub(*view->corners[k], eye);
  direction->corner = *view->corners[k];
  direction->pseudo_angle = view->pseudo_angles[k];
  direction->kind = SL_TO_CORNER;
}

// `falls` is 0 or 1.
SL_INLINE void face_edge(sl_facing_wall *facing, sl_vec2 eye, const sl_run *run,
                         const sl_run_view *view, unsigned k, unsigned falls) {
  facing->wall = (sl_wall){*view->corners[k + falls], *view->corners[k + 1 - falls], run->id,
                           sl_run_tag(run, k) | (SL_WALL_EYE_ON_LEFT & (falls - 1)), run->layers};
  facing->line = view->lines[k];
  facing->farthest = sl_farthest_end(eye, &facing->wall);
}

// Inserts the edges between the corners `low` and `high`.
static void insert_chain(sl_envelope_builder *builder, const sl_run *run, const sl_run_view *view,
                         unsigned low, unsigned high, unsigned falls) {
  sl_envelope *envelope = &builder->envelope;
  const sl_vec2 eye = envelope->eye;
  const uint32_t count = high - low;
  const uint32_t span = (uint32_t)envelope->spans.count;
  const uint32_t wall = (uint32_t)envelope->walls.count;
  if (!SL_BUILDER_RESERVE(builder, envelope->spans, span + count + 1) ||
      !SL_BUILDER_RESERVE(builder, envelope->walls, wall + count))
    return;
  const unsigned step = 1 - 2 * falls;
  unsigned k = falls ? high : low;
  aim_at_corner(&envelope->spans.items[span].start, eye, view, k);
  for (uint32_t i = 0; i < count; i++, k += step) {
    face_edge(&envelope->walls.items[wall + i], eye, run, view, k - falls, falls);
    aim_at_corner(&envelope->spans.items[span + i + 1].start, eye, view, k + step);
  }
  envelope->spans.count += count + 1;
  envelope->walls.count += count;
  if (sl_merge_chain(builder, (sl_wall_chain){span, span + 1, span + count, wall}, false)) return;
  envelope->spans.count = span;
  envelope->walls.count = wall;
}

static void insert_lone_edge(sl_envelope_builder *builder, const sl_run *run,
                             const sl_run_view *view, unsigned k, unsigned falls) {
  sl_facing_wall *facing = sl_next_wall(builder);
  if (!facing) return;
  sl_vec2 eye = builder->envelope.eye;
  sl_exact_direction from;
  sl_exact_direction to;
  face_edge(facing, eye, run, view, k, falls);
  aim_at_corner(&from, eye, view, k + falls);
  aim_at_corner(&to, eye, view, k + 1 - falls);
  sl_insert_next_wall(builder, &from, &to, sl_interval_wraps(&from, &to));
}

// Inserts the falling edges, or else the rising ones.
SL_INLINE void insert_edges(sl_envelope_builder *builder, const sl_run *run,
                            const sl_run_view *view, unsigned falls) {
  unsigned edges = falls ? view->falling : view->rising;
  for (unsigned rest = edges & ~view->alone; rest;) {
    unsigned low = sl_lowest_bit(rest);
    unsigned carried = rest + (1U << low); // The carry runs to the first edge past the chain.
    insert_chain(builder, run, view, low, sl_lowest_bit(carried), falls);
    rest &= carried;
  }
  for (unsigned rest = edges & view->alone; SL_UNLIKELY(rest); rest &= rest - 1)
    insert_lone_edge(builder, run, view, sl_lowest_bit(rest), falls);
}

void sl_insert_run(sl_envelope_builder *builder, const sl_run *run, unsigned edges,
                   bool needs_backs) {
  sl_run_view view;
  SL_DISPATCH(view_run)(builder, run, edges, needs_backs, &view);
  for (unsigned k = 0; builder->wants_corners && k <= run->count; k++)
    sl_note_corner(builder, (sl_corner){*view.corners[k], view.pseudo_angles[k], false});
  if (!(view.rising | view.falling)) return;
  // Fronts go first, since they will hide the backs.
  insert_edges(builder, run, &view, sl_fronts_fall(run));
  insert_edges(builder, run, &view, !sl_fronts_fall(run));
  sl_end_insertion(builder);
}
