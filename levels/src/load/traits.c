#include "load/traits.h"

#include <string.h>

static void list_property(sl_load *load, const char *name) {
  void *kept = (void *)sl_keep_text(load, name);
  if (*name && g_hash_table_add(load->listed_properties, kept))
    g_ptr_array_add(load->store->property_names, kept);
}

static void warn_unusable(sl_load *load, const char *key, const json_t *value) {
  sl_warn(load, "The property \"%.40s\" cannot be \"%.40s\", so it is ignored.", key,
          sl_as_text(load, value));
}

// False if the key is one of a style's but the value does not suit it.
static bool read_style(sl_load *load, sl_style *style, const char *key, const json_t *value) {
  const char *text = json_string_value(value);
  double number = 0;
  bool is_number = sl_as_number(value, &number) && fabs(number) <= SL_MAX_COORDINATE;
  if (sl_is_key(key, "height")) {
    if (!is_number || number < 0) return false;
    style->height = number;
  } else if (sl_is_key(key, "base")) {
    if (!is_number) return false;
    style->base = number;
    style->has_base = 1;
  } else if (sl_is_key(key, "color") || sl_is_key(key, "colour")) {
    style->color = text ? sl_parse_color(text, load->alpha_first) : 0;
    return style->color != 0;
  } else if (sl_is_key(key, "texture")) {
    if (!text) return false;
    style->texture = sl_resolve_picture(load, text);
  } else if (sl_is_key(key, "layers")) {
    if (!is_number || number < 0 || number > UINT32_MAX || number != floor(number)) return false;
    style->layers = (uint32_t)number;
  }
  if (sl_is_key(key, "room")) style->room = (int16_t)sl_as_truth(value);
  if (sl_is_key(key, "oneway")) style->one_way = (int16_t)sl_as_truth(value);
  if (sl_is_key(key, "moving")) style->moving = (int16_t)sl_as_truth(value);
  return true;
}

// 1 if the option, NAME or NAME=VALUE, chooses this property; -1 if only the name fits; else 0.
static int match_option(sl_load *load, const char *option, const char *key, const json_t *value) {
  const char *equals = strchr(option, '=');
  if (!equals) return sl_same_name(option, key) ? (sl_as_truth(value) < 0 ? -1 : 1) : 0;
  char *name = g_strndup(option, (size_t)(equals - option));
  bool named = sl_same_name(name, key);
  g_free(name);
  return named ? (sl_same_name(equals + 1, sl_as_text(load, value)) ? 1 : -1) : 0;
}

static void apply_options(sl_load *load, sl_traits *traits, const char *key, const json_t *value) {
  for (size_t i = 0; i < load->options.property_count; i++) {
    int match = match_option(load, load->options.properties[i], key, value);
    if (match > 0) load->property_found[i] = true;
    if (match > 0 || !traits->chosen) traits->chosen = match;
  }
}

static void read_property(sl_load *load, sl_traits *traits, const char *key, const json_t *value) {
  list_property(load, key);
  if (json_is_null(value)) return;
  apply_options(load, traits, key, value);
  if (json_is_string(value) && json_string_length(value) == 0) return;
  if (sl_is_solid_property(key) && traits->marked >= 0 && sl_as_truth(value)) {
    traits->marked = sl_as_truth(value);
    traits->mark = sl_keep_text(load, key);
  }
  if (sl_is_key(key, "bodytype"))
    traits->static_body = sl_is_key(sl_as_text(load, value), "static") ? 1 : -1;
  if (sl_is_key(key, "sprite")) traits->sprite = sl_resolve_picture(load, sl_as_text(load, value));
  if (!read_style(load, &traits->style, key, value)) warn_unusable(load, key, value);
}

void sl_add_class(sl_load *load, sl_traits *traits, const char *class_name) {
  if (!*class_name) return;
  if (!*traits->class_name) traits->class_name = sl_keep_text(load, class_name);
  traits->class_named |= sl_name_suggests(class_name);
  list_property(load, class_name);
  apply_options(load, traits, class_name, json_true());
}

sl_traits sl_read_traits(sl_load *load, const char *name, const char *class_name,
                         json_t *properties) {
  sl_traits traits = {.name = sl_keep_text(load, name),
                      .class_name = "",
                      .named = sl_name_suggests(name),
                      .properties = {json_is_object(properties) ? properties : NULL}};
  if (*name) apply_options(load, &traits, name, json_true());
  sl_add_class(load, &traits, class_name);
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(properties, key, value) read_property(load, &traits, key, value);
  return traits;
}

sl_traits sl_read_layer_traits(sl_load *load, const char *name, const char *class_name,
                               json_t *properties) {
  sl_traits traits = sl_read_traits(load, "", class_name, properties);
  traits.name = sl_keep_text(load, name);
  traits.named = sl_name_suggests(name);
  for (size_t i = 0; i < load->options.layer_count; i++) {
    if (sl_same_name(load->options.layers[i], name))
      traits.on_chosen_layer = load->layer_found[i] = true;
  }
  return traits;
}

sl_style sl_style_over(sl_style own, const sl_style *parent) {
  if (!own.has_base) {
    own.has_base = parent->has_base;
    own.base = parent->base;
  }
  if (own.height == 0) own.height = parent->height;
  if (!own.texture) own.texture = parent->texture;
  if (!own.color) own.color = parent->color;
  if (!own.layers) own.layers = parent->layers;
  if (!own.room) own.room = parent->room;
  if (!own.one_way) own.one_way = parent->one_way;
  if (!own.moving) own.moving = parent->moving;
  return own;
}

void sl_inherit(sl_traits *traits, const sl_traits *parent) {
  if (!*traits->name) {
    traits->name = parent->name;
    traits->named = parent->named;
  }
  if (!*traits->class_name) {
    traits->class_name = parent->class_name;
    traits->class_named = parent->class_named;
  }
  if (!traits->marked) {
    traits->marked = parent->marked;
    traits->mark = parent->mark;
  }
  if (!traits->sprite) traits->sprite = parent->sprite;
  if (!traits->static_body) traits->static_body = parent->static_body;
  if (!traits->chosen) traits->chosen = parent->chosen;
  traits->on_chosen_layer |= parent->on_chosen_layer;
  traits->style = sl_style_over(traits->style, &parent->style);
  size_t own = 0;
  while (own < SL_MOST_ANCESTORS && traits->properties[own]) own++;
  for (size_t i = 0; own + i < SL_MOST_ANCESTORS; i++)
    traits->properties[own + i] = parent->properties[i];
}

bool sl_options_choose(const sl_load *load) {
  return load->options.layer_count || load->options.property_count;
}

bool sl_is_chosen(const sl_load *load, const sl_traits *layer, const sl_traits *thing) {
  if (load->options.layer_count && !layer->on_chosen_layer) return false;
  return !load->options.property_count || (thing->chosen ? thing->chosen : layer->chosen) > 0;
}
