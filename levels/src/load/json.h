// JSON documents and their fields. Tiled's XML is turned into the same trees.
#ifndef SL_LOAD_JSON_H
#define SL_LOAD_JSON_H

#include "load/files.h"

// About what jansson needs for each part of a tree, in bytes.
enum { SL_OBJECT_COST = 224, SL_ARRAY_COST = 128, SL_MEMBER_COST = 112, SL_VALUE_COST = 40 };

// A tree that lasts as long as the load. Several documents in a row become an array. Every number
// is a real, and the cells of a Tiled or LDtk layer are one string, for sl_parse_cells.
json_t *sl_parse_json(sl_load *load, sl_text text);

// The member, or failing that one whose key differs only in letter case. NULL if absent or null.
json_t *sl_member(const json_t *object, const char *key);
// "" unless the member is a string.
const char *sl_text_member(const json_t *object, const char *key);
// Whether the member is that string, in any letter case.
bool sl_member_is(const json_t *object, const char *key, const char *text);
// `fallback` if the member is absent; also, after failing the load, if it is not a number.
double sl_number_member(sl_load *load, const json_t *object, const char *key, double fallback);
// The same for a whole number from `least` to `most`.
int64_t sl_whole_member(sl_load *load, const json_t *object, const char *key, int64_t fallback,
                        int64_t least, int64_t most);
// NULL if the member is absent; also, after failing the load, if it is not an array.
json_t *sl_array_member(sl_load *load, const json_t *object, const char *key);

// Reads a finite number, or a string that is one.
bool sl_as_number(const json_t *value, double *number);
// 1 for true, "yes" or 1; -1 for false, "no" or 0; otherwise 0.
int sl_as_truth(const json_t *value);
// A string as it is, and anything else spelled as JSON. It lasts as long as the level.
const char *sl_as_text(sl_load *load, const json_t *value);

// An object made from an array of objects that each hold a key and a value. It lasts as long as
// the load.
json_t *sl_pairs_to_object(sl_load *load, const json_t *pairs, const char *key, const char *value);

// The number in as few digits, from 15, as read back to it, whatever the locale.
typedef struct sl_digits {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
} sl_digits;
sl_digits sl_spell_number(double number);

#endif
