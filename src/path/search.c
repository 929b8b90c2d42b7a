#include "path/search.h"

// Offers wait untested, since most are never taken. Where thousands of sites see each other they
// would take quadratic memory, so past this many they are all settled.
enum { OFFERS_AT_LEAST = 1 << 12, OFFERS_PER_SITE = 8, OFFERS_PER_LABEL = 16 };

void sl_search_from(sl_path_search *search, const sl_vec2 *origins, size_t count) {
  sl_waiting_offers *waiting = &search->waiting;
  search->nodes.count = search->own_sites.count = search->extras.count = search->labels.count = 0;
  waiting->offers.count = waiting->keys.count = waiting->queue.count = 0;
  search->movers.count = search->movers_joined = 0;
  search->is_cut = search->is_guided = search->has_bounds = search->has_hub_bounds = false;
  for (size_t i = 0; i < count; i++) sl_add_origin(search, origins[i]);
}

static void retire_goals(sl_path_search *search) {
  size_t kept = 0;
  for (size_t i = 0; i < search->own_sites.count; i++) {
    sl_search_node *node = &search->nodes.items[search->own_sites.items[i].node];
    if (node->role == SL_ROLE_GOAL) {
      node->role = SL_ROLE_PAST_GOAL;
    } else {
      node->site = (uint32_t)kept;
      search->own_sites.items[kept++] = search->own_sites.items[i];
    }
  }
  search->own_sites.count = kept;
}

void sl_search_towards(sl_path_search *search, const sl_vec2 *goals, size_t count, bool is_guided) {
  SL_ASSERT(count > 0);
  retire_goals(search);
  bool has_bounds = is_guided && search->landmarks;
  if (has_bounds) search->bounds = sl_no_goal_bounds();
  for (size_t i = 0; i < count; i++) {
    sl_add_goal(search, goals[i]);
    has_bounds = has_bounds && !search->graph->view.is_cut &&
                 sl_widen_goal_bounds(search->landmarks, search->graph, goals[i], &search->bounds);
    if (has_bounds && search->hubs)
      sl_aim_hub_bounds(&search->hub_bounds, search->hubs, search->graph, goals[i], i == 0);
  }
  bool was_guided = search->is_guided;
  search->goal = goals[0];
  search->is_guided = is_guided;
  search->has_bounds = has_bounds;
  search->has_hub_bounds = has_bounds && search->hubs;
  if (!is_guided && !was_guided) return;
  for (size_t i = 0; i < search->nodes.count; i++) search->nodes.items[i].hub_bound = -1;
  sl_unqueue_offers(&search->waiting);
}

// The offer that is first in the queue, with its node. NULL if it has become pointless.
SL_INLINE const sl_offer *first_offer(sl_path_search *search) {
  sl_offer *offer = &search->waiting.offers.items[sl_winning_item(&search->waiting.queue)];
  if (offer->site != SL_NONE) offer->node = sl_node_of_site(search, offer->site);
  if (offer->node == SL_NONE || search->nodes.items[offer->node].role == SL_ROLE_PAST_GOAL)
    return NULL;
  uint32_t own_label = offer->is_accepted ? offer->label : SL_NONE;
  return sl_is_dominated(search, offer, own_label) ? NULL : offer;
}

// Takes what first_offer gave. Returns its label, or SL_NONE if it is pointless or blocked.
SL_INLINE uint32_t take_offer(sl_path_search *search, const sl_offer *offer) {
  sl_delay_first_offer(&search->waiting, HUGE_VAL);
  if (!offer) return SL_NONE;
  return offer->is_accepted ? offer->label : sl_accept_offer(search, offer);
}

// Accepts or drops each offer. The best go first, so that few are kept.
static void settle_all_offers(sl_path_search *search) {
  while (sl_winning_key(&search->waiting.queue) < HUGE_VAL) {
    const sl_offer *offer = first_offer(search);
    uint32_t label = take_offer(search, offer);
    if (label == SL_NONE) continue;
    sl_offer accepted = *offer;
    accepted.label = label;
    accepted.is_accepted = true;
    SL_TERRAIN_PUSH(&search->graph->terrain, search->waiting.offers, accepted);
  }
  sl_unqueue_offers(&search->waiting);
}

// The hubs' bound costs more than the landmarks', so a node gets it only once it is first in the
// queue.
static double key_by_hubs(sl_path_search *search, const sl_offer *offer) {
  if (!search->has_hub_bounds || offer->site == SL_NONE) return 0;
  sl_search_node *node = &search->nodes.items[offer->node];
  if (node->hub_bound < 0)
    node->hub_bound = sl_hub_bound(&search->hub_bounds, search->hubs, search->graph, node->site);
  return offer->distance + (node->hub_bound - search->graph->terrain.radius);
}

// Brings the queue up to date with the movers that have been met and the offers that are new.
SL_INLINE void update_queue(sl_path_search *search) {
  const sl_waiting_offers *waiting = &search->waiting;
  if (SL_UNLIKELY(waiting->keys.count > OFFERS_AT_LEAST +
                                            OFFERS_PER_SITE * search->graph->records.count +
                                            OFFERS_PER_LABEL * search->labels.count))
    settle_all_offers(search);
  while (search->movers_joined < search->movers.count)
    sl_join_mover(search, search->movers.items[search->movers_joined++]);
  if (waiting->keys.count < waiting->offers.count) sl_queue_new_offers(search);
}

sl_search_result sl_search_on(sl_path_search *search, size_t most_labels, double limit,
                              uint32_t *found) {
  const sl_waiting_offers *waiting = &search->waiting;
  const sl_terrain *terrain = &search->graph->terrain;
  for (update_queue(search); !terrain->out_of_memory; update_queue(search)) {
    double key = sl_winning_key(&waiting->queue);
    if (key > limit || (search->is_cut && key > search->horizon)) return SL_SEARCH_BEYOND;
    if (key == HUGE_VAL) break;
    if (search->labels.count >= most_labels) return SL_SEARCH_PAUSED;
    const sl_offer *offer = first_offer(search);
    double better_key = offer ? key_by_hubs(search, offer) : 0;
    if (better_key > key) {
      sl_delay_first_offer(&search->waiting, better_key);
      continue;
    }
    *found = take_offer(search, offer);
    if (*found == SL_NONE) continue;
    if (search->labels.items[*found].side == 0) return SL_SEARCH_FOUND;
    sl_expand_label(search, *found);
  }
  return SL_SEARCH_EXHAUSTED;
}

void sl_free_search(sl_path_search *search, const sl_allocator *allocator) {
  sl_free_hub_bounds(&search->hub_bounds, allocator);
  SL_FREE_ARRAY(allocator, search->nodes);
  SL_FREE_ARRAY(allocator, search->node_of_site);
  SL_FREE_ARRAY(allocator, search->own_sites);
  SL_FREE_ARRAY(allocator, search->extras);
  SL_FREE_ARRAY(allocator, search->labels);
  SL_FREE_ARRAY(allocator, search->waiting.offers);
  SL_FREE_ARRAY(allocator, search->waiting.keys);
  SL_FREE_ARRAY(allocator, search->waiting.queue);
  SL_FREE_ARRAY(allocator, search->movers);
}
