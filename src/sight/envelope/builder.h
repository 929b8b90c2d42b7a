// Builds a lower envelope by inserting walls into it, in any order.
//
//   sl_begin_envelope                 a view with no wall in it
//   sl_adopt_spans                    optional: spans that the caller already has in order
//   sl_insert_*, sl_use_depth_buffer  any number of times
//   sl_finish_envelope                after which the list holds every wall
//   sl_cut_*, sl_split_at             optional: limits that are not walls
//
// Insertion may resume after sl_finish_envelope, which must then be called again.
//
// A call that runs out of memory sets `out_of_memory`. Later calls are safe, but the envelope is
// then of no use.
#ifndef SL_SIGHT_ENVELOPE_BUILDER_H
#define SL_SIGHT_ENVELOPE_BUILDER_H

#include "scene/state.h"
#include "sight/envelope/depth_buffer.h"

// Walls that wait to be merged into the list together. See batch.c.
typedef struct sl_wall_batch {
  SL_ARRAY(sl_span) spans; // A stack of envelopes, each as an array. Their links are not used.
  size_t starts[34]; // Where each begins: one for each bit of `chain_count`, and two to merge.
  unsigned height;   // Of the stack.
  size_t chain_count;
} sl_wall_batch;

// A point that may stop a ray although no span starts there, such as an edge-on wall's tip.
typedef struct sl_corner {
  sl_vec2 point; // Unless it is a tangent.
  double pseudo_angle;
  bool is_tangent;
} sl_corner;

// What an envelope is built for.
typedef struct sl_envelope_setup {
  sl_vec2 eye;
  sl_vec2 first_direction; // A unit vector.
  double range;            // May be infinite.
  double reach;            // Walls farther than this are of no interest. It is the range at most.
  double extent;           // No wall is farther from the eye than this, in x or in y.
  bool wants_corners;
  // Whether `one` is seen where two walls coincide. It is passed `context`.
  bool (*wins_tie)(const void *context, const sl_wall *one, const sl_wall *other);
  const void *context;
} sl_envelope_setup;

// All zeros but for the allocator is ready to begin. Its arrays are kept for the next envelope.
typedef struct sl_envelope_builder {
  sl_envelope envelope;
  bool (*wins_tie)(const void *context, const sl_wall *one, const sl_wall *other);
  const void *context;
  size_t span_count;   // In the list, the end span included.
  uint32_t sorted_end; // The spans from the first up to this index are in order in their array.
  sl_depth_buffer depth_buffer;

  // Each insertion walks part of the list. Once those steps outrun their allowance, which grows
  // with the walls inserted, all further walls go through the batch.
  size_t steps, step_allowance;
  sl_wall_batch batch;

  // A wall may pass through the eye, so on_wall.c must look. sl_expand sets this if the eye is on
  // an edge of the mesh, and sl_view_run_exactly if it is on an inserted one.
  bool is_on_wall;
  bool has_graze; // A circle touches another wall without crossing it.
  bool wants_corners;
  SL_ARRAY(sl_corner) corners; // If wanted. Some are hidden.

  bool out_of_memory;
  sl_allocator allocator;
} sl_envelope_builder;

// SL_RESERVE with the builder's allocator, which records a failure.
#define SL_BUILDER_RESERVE(builder, array, needed)                                                 \
  (SL_RESERVE(&(builder)->allocator, array, needed) || !((builder)->out_of_memory = true))

SL_INLINE bool sl_is_batching(const sl_envelope_builder *builder) {
  return builder->steps > builder->step_allowance;
}

SL_INLINE void sl_note_corner(sl_envelope_builder *builder, sl_corner corner) {
  if (SL_BUILDER_RESERVE(builder, builder->corners, builder->corners.count + 1))
    builder->corners.items[builder->corners.count++] = corner;
}

// The last of the sorted spans, dropped or not, to start below a pseudo-angle; or else the first.
SL_INLINE uint32_t sl_sorted_span_below(const sl_envelope_builder *builder, double pseudo_angle) {
  const sl_span *at = &builder->envelope.spans.items[SL_FIRST_SPAN];
  for (size_t left = builder->sorted_end - SL_FIRST_SPAN; left > 1; left -= left / 2) {
    const sl_span *middle = at + left / 2;
    at = sl_is_below(&middle->start.pseudo_angle, pseudo_angle) ? middle : at;
  }
  return (uint32_t)(at - builder->envelope.spans.items);
}

// The view goes all round. False if memory runs out.
bool sl_begin_envelope(sl_envelope_builder *builder, const sl_envelope_setup *setup);
void sl_free_builder(sl_envelope_builder *builder);

// Takes the array of spans as the list. The caller has written them in order from the first span
// up to `end`, each linked to its neighbours in the array, and has set the count of walls.
// This works out their pseudo-angles.
void sl_adopt_spans(sl_envelope_builder *builder, uint32_t end);

// ---- Inserting ----

// The edges of a run of straight walls that have a bit in `edges`. Without `needs_backs`, only
// those that have their solid behind them. `near_span` is from sl_cull_by_spans, or is SL_NONE.
// A run that has one is not culled again, edge by edge.
void sl_insert_run(sl_envelope_builder *builder, const sl_run *run, unsigned edges,
                   bool needs_backs, uint32_t near_span);
void sl_insert_circle(sl_envelope_builder *builder, const sl_wall *circle);
// The sides of a box that holds the eye, as walls of no obstacle.
void sl_insert_box(sl_envelope_builder *builder, sl_box box);
// Makes the eye see nothing between two directions, or all round if they are the same.
void sl_insert_blocked(sl_envelope_builder *builder, const sl_exact_direction *from,
                       const sl_exact_direction *to);

void sl_finish_envelope(sl_envelope_builder *builder);

// Lays out the depth buffer, which then stays fresh. That costs about as much as walking the list
// several times, so it pays only if many walls are to come.
void sl_use_depth_buffer(sl_envelope_builder *builder);

// ---- Cutting a finished envelope ----

// Makes a span start at the direction, if that is in the view. There is room for one more.
void sl_split_at(sl_envelope_builder *builder, const sl_exact_direction *direction);
// Cuts a span where its wall crosses the wall `limit`. The parts in which it is behind go to one
// wall, and the rest to the other. There is room for two more spans.
void sl_cut_span(sl_envelope_builder *builder, uint32_t index, uint32_t limit, uint32_t if_behind,
                 uint32_t otherwise);
// Gives SL_RANGE_WALL whatever lies beyond it.
void sl_cut_at_range(sl_envelope_builder *builder);

// For SL_ASSERT: whether the list is linked both ways, in order, and of walls that face the eye.
bool sl_envelope_is_valid(const sl_envelope_builder *builder);

#endif
