// The members of JSON objects, as they are appended to a text.
#ifndef SL_WRITE_JSON_H
#define SL_WRITE_JSON_H

#include "write/write.h"

void sl_write_string(GString *out, const char *text);
// A comma, unless this is the first thing in its brackets.
GString *sl_write_comma(GString *out);
// Returns `out`, for the value to follow.
GString *sl_write_key(GString *out, const char *key);

// These write nothing for an empty text, 0, (0, 0) or no properties.
void sl_write_text(GString *out, const char *key, const char *text);
void sl_write_number(GString *out, const char *key, double number);
void sl_write_pair(GString *out, const char *key, sl_vec2 pair);
void sl_write_properties(GString *out, sl_level_properties properties, const char *folder);

// Spells a path from `folder`, unless that is NULL, so that a level and its art can move together.
void sl_write_path(GString *out, const char *picture, const char *folder);
// One member. A texture or sprite is such a path.
void sl_write_property(GString *out, sl_level_property property, const char *folder);
// Tile numbers as base64 of zlib, as Tiled has them. `stride` counts numbers.
void sl_write_tile_numbers(GString *out, const uint32_t *numbers, uint32_t columns, uint32_t rows,
                           size_t stride);

// Opens an object under the key, and returns where that began.
size_t sl_open_member(GString *out, const char *key);
// Closes it, or takes it away again if it is empty.
void sl_close_member(GString *out, size_t start);

#endif
