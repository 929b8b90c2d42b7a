#include "load/properties.h"

#include "load/words.h"

typedef struct property_list {
  sl_level_property *items;
  size_t count;
} property_list;

// The list's item of this kept name, which is added with no value if it is new.
static sl_level_property *find_or_add(sl_load *load, property_list *list, const char *name) {
  sl_level_property *last = sl_table_get(load, &load->last_property, sl_address_key(name));
  if (sl_address_key(last) - sl_address_key(list->items) < list->count * sizeof *last) return last;
  sl_level_property *item = &list->items[list->count++];
  item->name = name;
  sl_table_put(load, &load->last_property, sl_address_key(name), item);
  return item;
}

bool sl_is_picture_property(const char *name) { return sl_is_one_of(name, " texture sprite "); }

sl_level_properties sl_keep_properties(sl_load *load, const sl_node *object) {
  size_t count = sl_member_count(object);
  property_list list = {count ? sl_keep(load, count, sizeof *list.items) : NULL, 0};
  for (size_t i = 0; list.items && i < count; i++) {
    const sl_node *member = &object->children[i];
    sl_level_property *item = find_or_add(load, &list, sl_keep_text(load, member->key));
    item->is_json = member->type != SL_STRING;
    bool is_picture = !item->is_json && sl_is_picture_property(member->key);
    item->value = is_picture ? sl_resolve_picture(load, member->text) : sl_as_text(load, member);
  }
  return (sl_level_properties){list.items, list.count};
}

sl_level_properties sl_merge_properties(sl_load *load, sl_level_properties own,
                                        sl_level_properties parent) {
  if (own.count == 0 || parent.count == 0) return own.count ? own : parent;
  property_list list = {sl_keep(load, own.count + parent.count, sizeof *list.items), 0};
  for (size_t i = 0; list.items && i < own.count + parent.count; i++) {
    const sl_level_property *from = i < own.count ? &own.items[i] : &parent.items[i - own.count];
    sl_level_property *item = find_or_add(load, &list, from->name);
    if (!item->value) *item = *from;
  }
  return (sl_level_properties){list.items, list.count};
}
