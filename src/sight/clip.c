// From outside its clip box, an eye sees only in the directions that pass through one of the box's
// near sides, the entries, before they meet a wall. What is left may be in several parts.
#include "sight/region.h"

// Adds the entries to the envelope's walls, though no span will have them. There is room.
static void list_entries(sl_region *region, sl_envelope *envelope) {
  sl_wall *walls = envelope->walls.items;
  uint32_t *entries = region->entries;
  for (uint32_t side = 0; side < 4; side++) {
    sl_wall far = sl_box_side(region->clip, side);
    if (sl_orient(far.b, far.a, envelope->eye) <= 0) continue;
    SL_ASSERT(region->entry_count < 2);
    walls[envelope->walls.count] = (sl_wall){far.b, far.a, SL_NO_ID, side, 0};
    entries[region->entry_count++] = (uint32_t)envelope->walls.count++;
  }
  // Sides come by falling angle, unless they are the first and the last.
  if (region->entry_count == 2 && sl_same(walls[entries[0]].a, walls[entries[1]].b)) {
    entries[0]++;
    entries[1]--;
  }
}

void sl_block_outside_clip(sl_region *region) {
  sl_envelope_builder *builder = &region->workspace->query.builder;
  sl_envelope *envelope = &builder->envelope;
  // The entries' ends split three spans, and an entry may then cut any span twice.
  if (!SL_BUILDER_RESERVE(builder, envelope->walls, envelope->walls.count + 2) ||
      !SL_BUILDER_RESERVE(builder, envelope->spans,
                          envelope->spans.count + 3 * (builder->span_count + 3)))
    return;
  list_entries(region, envelope);
  sl_exact_direction ends[2][2];
  for (unsigned k = 0; k < region->entry_count; k++) {
    const sl_wall *entry = &envelope->walls.items[region->entries[k]];
    ends[k][0] = sl_direction_to(envelope, entry->a);
    ends[k][1] = sl_direction_to(envelope, entry->b);
    sl_split_at(builder, &ends[k][0]);
    sl_split_at(builder, &ends[k][1]);
  }
  sl_span *spans = envelope->spans.items;
  for (uint32_t index = SL_FIRST_SPAN, next; index != SL_END_SPAN; index = next) {
    next = spans[index].next;
    unsigned k = 0;
    while (k < region->entry_count &&
           !sl_direction_is_between(envelope, &ends[k][0], &spans[index].start, &ends[k][1]))
      k++;
    if (k == region->entry_count) spans[index].wall = SL_BLOCKED_WALL;
    else if (spans[index].wall != SL_BLOCKED_WALL)
      sl_cut_span(builder, index, region->entries[k], spans[index].wall, SL_BLOCKED_WALL);
  }
  SL_ASSERT(sl_envelope_is_valid(builder));
}

uint32_t sl_entry_at(const sl_region *region, const sl_envelope *envelope,
                     const sl_exact_direction *direction) {
  SL_ASSERT(region->entry_count > 0);
  if (region->entry_count < 2) return region->entries[0];
  sl_exact_direction corner =
      sl_direction_to(envelope, envelope->walls.items[region->entries[0]].b);
  return region->entries[sl_turn(envelope, &corner, direction) >= 0];
}
