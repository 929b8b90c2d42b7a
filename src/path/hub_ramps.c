// A block may go past the taut entries. The others are real ways too, only never the shortest.
#include "base/bits.h"
#include "path/hubs.h"

// So many vertices' two lists fit in a word of bits.
enum { VERTICES_AT_ONCE = 32 };

// Covers the rounding of a cosine to a float.
#define FLOAT_COSINE_ERROR 0x1p-20F

// A bit for each of the corner's lists that a path along `line` may go on by.
SL_INLINE unsigned lists_for_line(const sl_hub_corner *corner, sl_vec2 line) {
  double one = sl_cross(line, corner->walls[0]);
  double other = sl_cross(line, corner->walls[1]);
  double error = SL_HEADING_ERROR * (fabs(line.x) + fabs(line.y));
  return (unsigned)((one <= error) & (other <= error)) |
         (unsigned)((one >= -error) & (other >= -error)) << 1;
}

SL_INLINE sl_hub_ramp ramp_to_list(const sl_hub_corner *corner, unsigned list, sl_vec2 p) {
  sl_vec2 line = sl_sub(corner->center, p);
  double distance = sl_length(line);
  float cosine = (float)(sl_dot(line, corner->walls[list]) / distance);
  return (sl_hub_ramp){distance, cosine - FLOAT_COSINE_ERROR, corner->firsts[list], false};
}

// It may lie across two lines of the cache.
SL_INLINE void prefetch_block(const sl_hub_entry *block) {
  SL_PREFETCH(block);
  SL_PREFETCH(block + SL_HUB_BLOCK - 1);
}

// The lists are picked as bits, which takes no branch and keeps no store waiting for its address.
void sl_add_hub_ramps(sl_terrain *terrain, const sl_hub_labels *labels, sl_vec2 p,
                      const sl_vec2 *vertices, size_t count, size_t sure_count,
                      sl_hub_ramps *ramps) {
  if (!SL_TERRAIN_RESERVE(terrain, *ramps, 2 * count)) return;
  const sl_hub_corner *corners = labels->corners.items;
  size_t added = ramps->count;
  for (size_t first = 0; first < count; first += VERTICES_AT_ONCE) {
    uint32_t numbers[VERTICES_AT_ONCE];
    uint64_t lists = 0;
    for (size_t i = count - first < VERTICES_AT_ONCE ? count - first : VERTICES_AT_ONCE; i-- > 0;) {
      uint32_t number = numbers[i] = *sl_slot_of_hub_corner(labels, vertices[first + i]);
      unsigned is_corner = 0U - (number != SL_NO_HUB_CORNER);
      lists = lists << 2 |
              (lists_for_line(&corners[number], sl_sub(vertices[first + i], p)) & is_corner);
    }
    for (; lists; lists &= lists - 1) {
      unsigned bit = sl_lowest_bit_of_word(lists);
      sl_hub_ramp ramp = ramp_to_list(&corners[numbers[bit / 2]], bit % 2, p);
      prefetch_block(&labels->entries.items[ramp.first]);
      ramp.is_sure = first + bit / 2 < sure_count;
      ramps->items[added++] = ramp;
    }
  }
  ramps->count = added;
}

// Each round adds the next block of all that the last round added, picked as bits again.
void sl_complete_hub_ramps(sl_terrain *terrain, const sl_hub_labels *labels, sl_hub_ramps *ramps) {
  enum { AT_ONCE = 64 };
  const sl_hub_entry *entries = labels->entries.items;
  for (size_t first = 0; first < ramps->count;) {
    size_t count = ramps->count - first < AT_ONCE ? ramps->count - first : AT_ONCE;
    if (!SL_TERRAIN_RESERVE(terrain, *ramps, count)) return;
    const sl_hub_ramp *round = ramps->items + first;
    sl_hub_ramp *out = ramps->items + ramps->count;
    uint64_t go_on = 0;
    for (size_t i = count; i-- > 0;)
      go_on =
          go_on << 1 | (entries[round[i].first + SL_HUB_BLOCK - 1].cosine >= round[i].least_cosine);
    for (; go_on; go_on &= go_on - 1) {
      sl_hub_ramp next = round[sl_lowest_bit_of_word(go_on)];
      next.first += SL_HUB_BLOCK;
      prefetch_block(&entries[next.first]);
      *out++ = next;
    }
    ramps->count = (size_t)(out - ramps->items);
    first += count;
  }
}

bool sl_cover_hubs(sl_terrain *terrain, const sl_hub_labels *labels, sl_hub_distances *distances) {
  if (SL_LIKELY(distances->count >= labels->hub_count)) return true;
  if (!SL_TERRAIN_RESERVE(terrain, *distances, labels->hub_count - distances->count)) return false;
  while (distances->count < labels->hub_count) distances->items[distances->count++] = HUGE_VAL;
  return true;
}

void sl_measure_to_hubs(const sl_hub_labels *labels, const sl_hub_ramps *ramps, double *distances) {
  for (size_t i = 0; i < ramps->count; i++) {
    const sl_hub_entry *block = &labels->entries.items[ramps->items[i].first];
    double lead = ramps->items[i].distance;
    // Only a block's filling repeats a hub, so all can be loaded first if that is stored first.
    uint32_t hubs[SL_HUB_BLOCK];
    double least[SL_HUB_BLOCK];
    for (int k = 0; k < SL_HUB_BLOCK; k++) {
      hubs[k] = block[k].hub;
      least[k] = sl_min(distances[hubs[k]], lead + block[k].distance);
    }
    for (int k = SL_HUB_BLOCK; k-- > 0;) distances[hubs[k]] = least[k];
  }
}

void sl_clear_hub_distances(const sl_hub_labels *labels, const sl_hub_ramps *ramps,
                            double *distances) {
  for (size_t i = 0; i < ramps->count; i++) {
    const sl_hub_entry *block = &labels->entries.items[ramps->items[i].first];
    for (int k = 0; k < SL_HUB_BLOCK; k++) distances[block[k].hub] = HUGE_VAL;
  }
}
