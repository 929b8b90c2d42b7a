// The steps that every kind of insertion shares. Only this folder uses them.
#ifndef SL_SIGHT_ENVELOPE_INSERT_H
#define SL_SIGHT_ENVELOPE_INSERT_H

#include "sight/envelope/builder.h"
#include "sight/envelope/depth.h"

// Walls that follow one another by increasing angle, without passing the first direction. The
// corners between them are the starts of spans, which are in the array and ready to join the list.
typedef struct sl_wall_chain {
  uint32_t start;        // The span at the first corner.
  uint32_t second, last; // The spans at the other corners, which are adjacent in the array.
  uint32_t first_wall;   // The walls are adjacent in theirs.
  uint32_t near_span;    // One that starts before the chain, or SL_NONE. It may have been dropped.
} sl_wall_chain;

// Gives each direction that the chain covers to the nearer wall. `is_listed` says that its start is
// in the list already. Returns false if the envelope has no need of the chain's walls or spans.
bool sl_merge_chain(sl_envelope_builder *builder, const sl_wall_chain *chain, bool is_listed);

// Makes room for a wall just past the array's end, to be filled in; NULL if memory runs out.
SL_INLINE sl_wall *sl_next_wall(sl_envelope_builder *builder) {
  sl_envelope *envelope = &builder->envelope;
  if (!SL_BUILDER_RESERVE(builder, envelope->walls, envelope->walls.count + 1)) return NULL;
  return &envelope->walls.items[envelope->walls.count];
}

// Inserts that wall, from one direction to the other. If `wraps`, the way
// between them passes the first direction.
void sl_insert_next_wall(sl_envelope_builder *builder, const sl_exact_direction *from,
                         const sl_exact_direction *to, bool wraps);

// Each public insertion ends with this, so that its walls hide those that come later.
void sl_end_insertion(sl_envelope_builder *builder);

// As sl_compare_depth, for any two walls of the envelope. Ties are broken, so no sign is 0. Returns
// whether there was one.
bool sl_choose_nearer(sl_envelope_builder *builder, uint32_t one, uint32_t other,
                      const sl_exact_direction *from, const sl_exact_direction *to,
                      sl_depth_order *order);

// Notes the corners at which adopted spans start: all of them, or those that have been dropped.
void sl_note_adopted_corners(sl_envelope_builder *builder, bool only_dropped);

// ---- The batch ----

void sl_batch_chain(sl_envelope_builder *builder, sl_wall_chain chain);
// Merges the batch into the list. Every span gets a new index.
void sl_flush_batch(sl_envelope_builder *builder);

#endif
