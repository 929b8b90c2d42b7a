// JSON text to a tree, and back.
#ifndef SL_LOAD_JSON_H
#define SL_LOAD_JSON_H

#include "load/files.h"
#include "load/tree.h"

// Several documents in a row become an array. The cells of a Tiled or LDtk layer become one string,
// for sl_parse_cells.
const sl_node *sl_parse_json(sl_load *load, sl_text text);

// Appends the value, with no blanks.
void sl_spell_json(sl_load *load, sl_string *out, const sl_node *value);

#endif
