// The order in which offers are taken: by the least length that a path by each could have.
#include "path/search.h"

enum { OFFER_BLOCK = 8 };

// No path from around the circle to the goal is shorter than this, less the walker's radius.
SL_INLINE double straight_bound(const sl_path_search *search, sl_vec2 center, double radius) {
  return sl_length(sl_sub(search->goal, center)) - radius;
}

SL_INLINE double estimate_after(const sl_path_search *search, const sl_offer *offer) {
  const sl_path_graph *graph = search->graph;
  double estimate;
  if (SL_LIKELY(offer->site != SL_NONE)) {
    const sl_site_record *record = &graph->records.items[offer->site];
    estimate = straight_bound(search, record->site.center, record->site.radius);
    if (search->has_bounds && record->site.radius == 0 && record->landmark_row != SL_NONE)
      estimate = sl_max(
          estimate, sl_landmark_bound(search->landmarks, &search->bounds, record->landmark_row));
  } else {
    const sl_search_node *node = &search->nodes.items[offer->node];
    estimate = node->role == SL_ROLE_GOAL ? 0 : straight_bound(search, node->center, node->radius);
  }
  return sl_max(estimate - graph->terrain.radius, 0);
}

SL_INLINE void queue_best_of_block(sl_waiting_offers *waiting, size_t block) {
  size_t first = block * OFFER_BLOCK;
  sl_contestant best = sl_contestant_of(waiting->keys.items[first], first);
  for (size_t i = 1; i < OFFER_BLOCK; i++)
    best = sl_winner_of(best, sl_contestant_of(waiting->keys.items[first + i], first + i));
  sl_set_leaf(&waiting->queue, block, best);
}

void sl_queue_new_offers(sl_path_search *search) {
  sl_terrain *terrain = &search->graph->terrain;
  sl_waiting_offers *waiting = &search->waiting;
  size_t first = waiting->keys.count;
  size_t count = waiting->offers.count;
  size_t blocks = (count + OFFER_BLOCK - 1) / OFFER_BLOCK;
  if (SL_UNLIKELY(2 * blocks > waiting->queue.count))
    terrain->out_of_memory |= !sl_grow_tournament(&waiting->queue, &terrain->allocator, blocks);
  if (terrain->out_of_memory || !SL_TERRAIN_RESERVE(terrain, waiting->offers, OFFER_BLOCK) ||
      !SL_TERRAIN_RESERVE(terrain, waiting->keys, count - first + OFFER_BLOCK))
    return;
  const sl_offer *offers = waiting->offers.items;
  double *keys = waiting->keys.items;
  for (size_t i = 0; i < OFFER_BLOCK; i++) keys[count + i] = HUGE_VAL;
  for (size_t i = first; i < count; i++)
    keys[i] = offers[i].distance + (search->is_guided ? estimate_after(search, &offers[i]) : 0);
  for (size_t i = first / OFFER_BLOCK; i < blocks; i++) queue_best_of_block(waiting, i);
  waiting->keys.count = waiting->offers.count = blocks * OFFER_BLOCK;
}

void sl_delay_first_offer(sl_waiting_offers *waiting, double key) {
  size_t index = sl_winning_item(&waiting->queue);
  waiting->keys.items[index] = key;
  queue_best_of_block(waiting, index / OFFER_BLOCK);
}

void sl_unqueue_offers(sl_waiting_offers *waiting) {
  size_t kept = 0;
  for (size_t i = 0; i < waiting->offers.count; i++)
    if (i >= waiting->keys.count || waiting->keys.items[i] < HUGE_VAL)
      waiting->offers.items[kept++] = waiting->offers.items[i];
  waiting->offers.count = kept;
  waiting->keys.count = waiting->queue.count = 0;
}
