// The fields of a document. Every call allows NULL for a node.
#ifndef SL_LOAD_DOCUMENT_H
#define SL_LOAD_DOCUMENT_H

#include "load/json.h"

// The member, or failing that one whose key differs only in letter case. NULL if absent or null.
const sl_node *sl_member(const sl_node *object, const char *key);
// Whether it has the member, even as null.
bool sl_has_member(const sl_node *object, const char *key);
// "" unless the member is a string.
const char *sl_text_member(const sl_node *object, const char *key);
// Whether the member is that string, in any letter case.
bool sl_member_is(const sl_node *object, const char *key, const char *text);
// `fallback` if the member is absent; also, after failing the load, if it is not a number.
double sl_number_member(sl_load *load, const sl_node *object, const char *key, double fallback);
// Two such members as a vector, with 0 for one that is absent.
sl_vec2 sl_vector_members(sl_load *load, const sl_node *object, const char *x, const char *y);
// The same for a whole number from `least` to `most`.
int64_t sl_whole_member(sl_load *load, const sl_node *object, const char *key, int64_t fallback,
                        int64_t least, int64_t most);
// NULL if the member is absent; also, after failing the load, if it is not an array.
const sl_node *sl_array_member(sl_load *load, const sl_node *object, const char *key);
// The member [x, y], or else `fallback`.
sl_vec2 sl_pair_member(const sl_node *object, const char *key, sl_vec2 fallback);

// Reads a finite number, or a string that is one.
bool sl_as_number(const sl_node *value, double *number);
// Reads [x, y].
bool sl_as_pair(const sl_node *value, sl_vec2 *pair);
// 1 for true, "yes" or a number but 0; -1 for false, "no" or 0; otherwise 0.
int sl_as_truth(const sl_node *value);
// A string as it is, and anything else spelled as JSON. It lasts as long as the level.
const char *sl_as_text(sl_load *load, const sl_node *value);

// An object made from an array of objects that each hold a key and a value.
sl_node sl_pairs_to_object(sl_load *load, const sl_node *pairs, const char *key, const char *value);

// The JSON of a file that load->file refers to, as sl_follow_path opens it; else NULL.
const sl_node *sl_follow_json(sl_load *load, const char *resolved, const char *role);

#endif
