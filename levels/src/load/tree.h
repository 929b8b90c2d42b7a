// The tree of a JSON document, and how one is built. Tiled's XML becomes the same tree.
#ifndef SL_LOAD_TREE_H
#define SL_LOAD_TREE_H

#include "load/load.h"

typedef enum sl_node_type {
  SL_NULL,
  SL_FALSE,
  SL_TRUE,
  SL_NUMBER,
  SL_STRING,
  SL_ITEMS,  // An array.
  SL_MEMBERS // An object.
} sl_node_type;

// It lasts as long as the load.
typedef struct sl_node {
  sl_node_type type;
  uint32_t count;  // Of its children, or of a string's bytes.
  const char *key; // Its name in its parent; "" in an array.
  union {
    double number;
    const char *text;
    const struct sl_node *children;
  };
} sl_node;

// These allow NULL.
static inline bool sl_node_is(const sl_node *node, sl_node_type type) {
  return node && node->type == type;
}
static inline size_t sl_item_count(const sl_node *array) {
  return sl_node_is(array, SL_ITEMS) ? array->count : 0;
}
static inline size_t sl_member_count(const sl_node *object) {
  return sl_node_is(object, SL_MEMBERS) ? object->count : 0;
}
// NULL past the last.
static inline const sl_node *sl_item(const sl_node *array, size_t index) {
  return index < sl_item_count(array) ? &array->children[index] : NULL;
}
// NULL unless it is a string.
static inline const char *sl_string_of(const sl_node *node) {
  return sl_node_is(node, SL_STRING) ? node->text : NULL;
}

// The text is not copied.
static inline sl_node sl_string_node(const char *key, const char *text) {
  return (sl_node){.type = SL_STRING, .count = (uint32_t)strlen(text), .key = key, .text = text};
}
static inline sl_node sl_number_node(const char *key, double number) {
  return (sl_node){.type = SL_NUMBER, .key = key, .number = number};
}
static inline sl_node sl_truth_node(const char *key, bool truth) {
  return (sl_node){.type = truth ? SL_TRUE : SL_FALSE, .key = key};
}
// The children are not copied.
static inline sl_node sl_object_node(const sl_node *members, size_t count) {
  return (sl_node){.type = SL_MEMBERS, .count = (uint32_t)count, .key = "", .children = members};
}

// Values whose parent is not finished yet. All zeros but the load is an empty one.
typedef struct sl_tree_builder {
  sl_load *load;
  SL_LIST(sl_node) stack;
} sl_tree_builder;

// Each of these pushes one value. Texts are copied.
bool sl_push_node(sl_tree_builder *builder, sl_node node);
bool sl_push_string(sl_tree_builder *builder, const char *text, size_t size);
// Replaces the last `count` values with an array or object of them.
bool sl_push_parent(sl_tree_builder *builder, sl_node_type type, size_t count);

// Gives the last value a copy of this key.
bool sl_name_last(sl_tree_builder *builder, const char *key, size_t size);
// Takes off the last value; NULL if the load has failed.
const sl_node *sl_pop_node(sl_tree_builder *builder);

#endif
