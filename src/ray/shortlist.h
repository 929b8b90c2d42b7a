// The next few touches along a ray, in order. Where many walls tie or their boxes overlap, each
// search has to look at them all; one that fills this list serves for many hits.
#ifndef SL_RAY_SHORTLIST_H
#define SL_RAY_SHORTLIST_H

#include "ray/search.h"

enum { SL_SHORTLIST_LENGTH = 64 };

typedef struct sl_listed_touch {
  sl_isect isect;
  sl_wall wall;
} sl_listed_touch;

typedef struct sl_shortlist {
  size_t first, count; // Those before `first` are passed.
  sl_listed_touch items[SL_SHORTLIST_LENGTH];
} sl_shortlist;

// Runs a search that is ready to resume after a hit, and lists what it meets.
void sl_fill_shortlist(sl_shortlist *list, sl_search *search);
// For that search: a touch that is not beyond its best.
void sl_add_to_shortlist(sl_search *search, const sl_wall *wall, const sl_isect *isect);

// Runs a search that is ready to resume after a hit, on the list alone. False if the answer may
// rest on walls that the list had no room for.
bool sl_search_shortlist(sl_shortlist *list, sl_search *search);

#endif
