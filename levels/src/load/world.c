#include "load/world.h"

#include "load/files.h"
#include "load/words.h"

#include <stdlib.h>

bool sl_list_level(sl_load *load, const char *name, sl_level_place place) {
  if (!sl_point_is_valid(place.position) || !sl_point_is_valid(place.size))
    return SL_MALFORMED(load, "the place of \"%.80s\" is too large: the limit is 1e15", name);
  return sl_add_name(load, &load->level_names, name) && SL_PUSH(load, load->level_places, place);
}

const char *sl_level_list(sl_load *load) {
  return sl_name_list(load, load->level_names.items, load->level_names.count);
}

static bool is_short_for(sl_load *load, const char *wanted, const char *name) {
  const char *base = sl_base_name(name);
  const char *dot = strrchr(base, '.');
  return sl_same_name(name, wanted) || sl_same_name(base, wanted) ||
         (dot && sl_same_name(sl_keep_span(load, base, (size_t)(dot - base)), wanted));
}

size_t sl_find_listed_level(sl_load *load) {
  const char *wanted = load->options.level;
  size_t chosen = 0;
  size_t matches = 0;
  for (size_t i = 0; i < load->level_names.count; i++) {
    if (strcmp(load->level_names.items[i], wanted) == 0) return i;
    if (!is_short_for(load, wanted, load->level_names.items[i])) continue;
    chosen = i;
    matches++;
  }
  bool is_number = *wanted && !wanted[strspn(wanted, SL_DIGITS)];
  if (matches == 0 && is_number && strtoul(wanted, NULL, 10) < load->level_names.count)
    return strtoul(wanted, NULL, 10);
  if (matches != 1)
    sl_fail(load, SL_LEVEL_CHOICE, "there is %s level \"%.80s\". Levels for --level: %s.",
            matches ? "more than one" : "no", wanted, sl_level_list(load));
  return chosen;
}

void sl_name_level(sl_load *load, size_t index) {
  load->level->name = load->level_names.items[index];
  load->level->place = load->level_places.items[index];
}
