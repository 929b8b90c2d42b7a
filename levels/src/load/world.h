// The levels of a project or world: their names and places, and which of them are wanted.
#ifndef SL_LOAD_WORLD_H
#define SL_LOAD_WORLD_H

#include "load/load.h"

// `name` is a kept text.
bool sl_list_level(sl_load *load, const char *name, sl_level_place place);

// The listed levels, as sl_name_list gives them.
const char *sl_level_list(sl_load *load);

// The index of the level that the options name: in full, by what follows its last slash, without
// its extension, or by its number. Fails if there is not just one.
size_t sl_find_listed_level(sl_load *load);

// Makes that level the one that is open.
void sl_name_level(sl_load *load, size_t index);

#endif
