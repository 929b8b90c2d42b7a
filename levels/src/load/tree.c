#include "load/tree.h"

bool sl_push_node(sl_tree_builder *builder, sl_node node) {
  return sl_sound(builder->load) && SL_PUSH(builder->load, builder->stack, node);
}

static const char *copy_text(sl_load *load, const char *text, size_t size) {
  if (size && memchr(text, '\0', size)) SL_MALFORMED(load, "bad JSON: a string holds \\u0000");
  return sl_scratch_text(load, text, size);
}

bool sl_push_string(sl_tree_builder *builder, const char *text, size_t size) {
  return sl_push_node(builder, sl_string_node("", copy_text(builder->load, text, size)));
}

bool sl_push_parent(sl_tree_builder *builder, sl_node_type type, size_t count) {
  sl_node *children = sl_scratch(builder->load, count, sizeof *children);
  if (!children || !sl_sound(builder->load)) return false;
  SL_ASSERT(count <= builder->stack.count);
  builder->stack.count -= count;
  if (count) memcpy(children, builder->stack.items + builder->stack.count, count * sizeof(sl_node));
  sl_node parent = {.type = type, .count = (uint32_t)count, .key = "", .children = children};
  return sl_push_node(builder, parent);
}

bool sl_name_last(sl_tree_builder *builder, const char *key, size_t size) {
  if (!sl_sound(builder->load)) return false;
  builder->stack.items[builder->stack.count - 1].key = copy_text(builder->load, key, size);
  return sl_sound(builder->load);
}

const sl_node *sl_pop_node(sl_tree_builder *builder) {
  sl_node *node = sl_scratch(builder->load, 1, sizeof *node);
  if (!node || !sl_sound(builder->load)) return NULL;
  *node = builder->stack.items[--builder->stack.count];
  return node;
}
