#include "ray/shortlist.h"

#include "ray/glance.h"

#include <string.h>

static bool is_listed_after(const sl_search *search, const sl_listed_touch *listed,
                            const sl_wall *wall, const sl_isect *isect) {
  return sl_hit_order(search, &listed->wall, &listed->isect, wall, isect) > 0;
}

static bool is_repeat(const sl_listed_touch *listed, const sl_wall *wall, const sl_isect *isect) {
  return listed->wall.id == wall->id && listed->wall.tag == wall->tag &&
         sl_same(listed->wall.a, wall->a) && listed->isect.kind == isect->kind;
}

void sl_fill_shortlist(sl_shortlist *list, sl_search *search) {
  list->first = list->count = 0;
  search->goal = SL_GOAL_LIST;
  search->list = list;
  search->plainly_after = HUGE_VAL; // So that every touch is weighed.
  sl_search_run(search, SL_NO_GLIMPSE);
}

void sl_add_to_shortlist(sl_search *search, const sl_wall *wall, const sl_isect *isect) {
  sl_shortlist *list = search->list;
  sl_listed_touch *items = list->items;
  size_t place = list->count;
  if (place && is_listed_after(search, &items[place - 1], wall, isect))
    for (size_t low = 0; low < place;) {
      size_t middle = (low + place) / 2;
      if (is_listed_after(search, &items[middle], wall, isect)) place = middle;
      else low = middle + 1;
    }
  if (place == SL_SHORTLIST_LENGTH) return;
  // The grid offers a wall again in each cell that it shares with the ray.
  if (place && is_repeat(&items[place - 1], wall, isect)) return;
  list->count += list->count < SL_SHORTLIST_LENGTH;
  memmove(items + place + 1, items + place, (list->count - place - 1) * sizeof *items);
  items[place] = (sl_listed_touch){*isect, *wall};
  if (list->count == SL_SHORTLIST_LENGTH) sl_search_set_best(search, &items[list->count - 1].isect);
}

bool sl_search_shortlist(sl_shortlist *list, sl_search *search) {
  const sl_search *previous = search->previous;
  while (list->first < list->count &&
         !is_listed_after(search, &list->items[list->first], &previous->wall, &previous->best))
    list->first++;
  for (size_t i = list->first; i < list->count; i++) {
    const sl_listed_touch *listed = &list->items[i];
    if (listed->isect.t - listed->isect.error > search->reach) return true;
    sl_search_weigh(search, &listed->wall);
  }
  if (list->count < SL_SHORTLIST_LENGTH) return true;
  // In a tie that runs off the list, the previous hit has seen the rest.
  search->runner_up = previous->runner_up;
  return search->is_shared && sl_isect_order(&search->ray, &search->best, &previous->best) == 0;
}
