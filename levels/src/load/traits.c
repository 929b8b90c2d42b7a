#include "load/traits.h"

static void list_property(sl_load *load, const char *name) {
  sl_list_once(load, &load->property_names, &load->listed_properties, sl_keep_text(load, name));
}

// False if the key is one of a style's but the value does not suit it.
static bool read_style(sl_load *load, sl_style *style, const sl_node *property) {
  const char *key = property->key;
  const char *text = sl_string_of(property);
  double number = 0;
  bool is_number = sl_as_number(property, &number) && fabs(number) <= SL_MAX_COORDINATE;
  if (sl_is_key(key, "height")) {
    if (!is_number || number < 0) return false;
    style->height = number;
  } else if (sl_is_key(key, "base")) {
    if (!is_number) return false;
    style->base = number;
    style->has_base = 1;
  } else if (sl_is_key(key, "color") || sl_is_key(key, "colour")) {
    style->color = text ? sl_parse_color(text, load->dialect == SL_TILED_DIALECT) : 0;
    return style->color != 0;
  } else if (sl_is_key(key, "texture")) {
    if (!text) return false;
    style->texture = sl_resolve_picture(load, text);
  } else if (sl_is_key(key, "layers")) {
    if (!is_number || number < 0 || number > UINT32_MAX || number != floor(number)) return false;
    style->layers = (uint32_t)number;
  }
  return true;
}

// OpenStreetMap's tags "room=yes" and "oneway=yes" are about buildings and traffic.
static bool is_street_map_tag(const sl_load *load, const sl_node *property) {
  return load->dialect == SL_PLAIN_DIALECT && property->type == SL_STRING &&
         strcmp(property->text, "yes") == 0 &&
         (strcmp(property->key, "room") == 0 || strcmp(property->key, "oneway") == 0);
}

static void read_flags(sl_traits *traits, const sl_node *property) {
  const char *key = property->key;
  double number = NAN;
  bool is_number = sl_as_number(property, &number);
  // A number, even 1, says which room a thing is in.
  if (sl_is_key(key, "room") && !is_number) traits->style.room = (int8_t)sl_as_truth(property);
  if (sl_is_key(key, "oneway")) traits->style.one_way = (int8_t)sl_as_truth(property);
  if (sl_is_key(key, "moving")) traits->style.moving = (int8_t)sl_as_truth(property);
  if (sl_is_key(key, "light")) traits->light = (int8_t)sl_as_truth(property);
  if (sl_is_key(key, "angle") && is_number) traits->angle = number;
  if (sl_is_key(key, "range") && number >= 0) traits->range = number;
}

static bool names_kind(const char *key) {
  return sl_is_one_of(key, " wall iswall obstacle isobstacle ");
}

// 1 if the property says that its owner is solid, -1 if it denies that, and otherwise 0.
static int mark_of(const sl_load *load, const sl_node *property) {
  bool is_editor = load->dialect != SL_PLAIN_DIALECT;
  if (is_editor && sl_is_one_of(property->key, " walkable iswalkable canwalk passable ispassable "))
    return sl_as_truth(property) < 0;
  if (!sl_is_solid_property(property->key) && !(is_editor && names_kind(property->key)) &&
      !(is_editor &&
        sl_is_one_of(property->key, " collisions collider cancollide hascollision "
                                    "isblocked blocking blocks "
                                    "impassable unwalkable iscollision iscollider hascollider "
                                    "colliding collideable blocksmovement colision colisao ")))
    return 0;
  // Many games only ask whether the property is there, and Tiled's new ones are empty.
  const char *word = is_editor ? sl_string_of(property) : NULL;
  if (word && !*word) return load->dialect == SL_TILED_DIALECT;
  if (word && sl_is_one_of(word, " solid full block blocked wall ")) return 1;
  return word && sl_is_one_of(word, " none empty passable ") ? -1 : sl_as_truth(property);
}

// Of a thing's marks the weightiest counts. A denial wins, but what is no wall may still collide.
static int weight_of(int mark, const char *key) {
  if (mark >= 0) return 2 * mark;
  return names_kind(key) ? 1 : 3;
}

static void read_physics(sl_load *load, sl_traits *traits, const sl_node *property) {
  int mark = mark_of(load, property);
  if (mark && weight_of(mark, property->key) >= weight_of(traits->marked, traits->mark)) {
    traits->marked = (int8_t)mark;
    traits->mark = sl_keep_text(load, property->key);
  }
  const char *text = sl_string_of(property);
  if (sl_is_key(property->key, "bodytype") && text && *text)
    traits->static_body = sl_is_key(text, "static") ? 1 : -1;
  if (sl_is_one_of(property->key, " sensor issensor istrigger "))
    traits->sensor = (int8_t)sl_as_truth(property);
}

// 1 if the option, NAME or NAME=VALUE, chooses this property; -1 if only the name fits; else 0.
static int match_option(sl_load *load, const char *option, const char *key, const sl_node *value) {
  const char *equals = strchr(option, '=');
  if (!sl_same_name(equals ? sl_keep_span(load, option, (size_t)(equals - option)) : option, key))
    return 0;
  bool fits = equals ? sl_same_name(equals + 1, sl_as_text(load, value)) : sl_as_truth(value) >= 0;
  return fits ? 1 : -1;
}

static void apply_options(sl_load *load, sl_traits *traits, const char *key, const sl_node *value) {
  for (size_t i = 0; i < load->options.property_count; i++) {
    int match = match_option(load, load->options.properties[i], key, value);
    if (match > 0) load->property_found[i] = true;
    if (match > 0 || !traits->chosen) traits->chosen = (int8_t)match;
  }
}

// The members of one of Tiled's class values can mark their owner, and options know them by paths
// such as "body.solid".
// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_LEVEL_MAX_NESTING.
static void read_nested(sl_load *load, sl_traits *traits, const char *path, const sl_node *value) {
  for (size_t i = 0; i < sl_member_count(value) && sl_sound(load); i++) {
    const sl_node *member = &value->children[i];
    const char *inner = sl_keep_format(load, "%s.%s", path, member->key);
    list_property(load, inner);
    apply_options(load, traits, inner, member);
    if (member->type != SL_STRING || member->count) read_physics(load, traits, member);
    read_nested(load, traits, inner, member);
  }
}

static void read_property(sl_load *load, sl_traits *traits, const sl_node *property) {
  list_property(load, property->key);
  if (property->type == SL_NULL) return;
  apply_options(load, traits, property->key, property);
  read_physics(load, traits, property);
  if (load->dialect == SL_TILED_DIALECT) read_nested(load, traits, property->key, property);
  if (property->type == SL_STRING && property->count == 0) return;
  if (is_street_map_tag(load, property))
    sl_warn(load, "\"%s\": \"yes\" is taken as OpenStreetMap's tag. To have it act, write true.",
            property->key);
  else read_flags(traits, property);
  // Many maps give a thing its class in a property, as tiles had none before Tiled 1.0.
  if (load->dialect == SL_TILED_DIALECT && property->type == SL_STRING &&
      sl_is_one_of(property->key, " type class kind tiletype "))
    traits->class_named |= sl_object_name_suggests(property->text);
  if (!read_style(load, &traits->style, property))
    sl_warn(load, "The property \"%.40s\" cannot be \"%.40s\", so it is ignored.", property->key,
            sl_as_text(load, property));
}

static void choose_by_name(sl_load *load, sl_traits *traits, const char *name) {
  sl_node truth = sl_truth_node("", true);
  if (*name) apply_options(load, traits, name, &truth);
}

void sl_add_class(sl_load *load, sl_traits *traits, const char *class_name) {
  if (!*class_name) return;
  if (!*traits->class_name) traits->class_name = sl_keep_text(load, class_name);
  traits->class_named |= sl_object_name_suggests(class_name);
  list_property(load, class_name);
  choose_by_name(load, traits, class_name);
}

sl_traits sl_read_traits(sl_load *load, const char *name, const char *class_name,
                         const sl_node *properties) {
  sl_traits traits = {.name = sl_keep_text(load, name),
                      .class_name = "",
                      .named = sl_object_name_suggests(name),
                      .angle = NAN,
                      .range = NAN,
                      .properties = sl_keep_properties(load, properties)};
  choose_by_name(load, &traits, name);
  sl_add_class(load, &traits, class_name);
  for (size_t i = 0; i < sl_member_count(properties); i++)
    read_property(load, &traits, &properties->children[i]);
  return traits;
}

sl_traits sl_read_layer_traits(sl_load *load, const char *name, const char *class_name,
                               const sl_node *properties) {
  sl_traits traits = sl_read_traits(load, "", class_name, properties);
  traits.name = sl_keep_text(load, name);
  traits.named = sl_name_suggests(name) | sl_name_suggests(class_name);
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

void sl_inherit(sl_load *load, sl_traits *traits, const sl_traits *parent) {
  if (!*traits->name) {
    traits->name = parent->name;
    traits->named = parent->named;
  }
  if (!*traits->class_name) {
    traits->class_name = parent->class_name;
    traits->class_named |= parent->class_named;
  }
  if (!traits->marked) {
    traits->marked = parent->marked;
    traits->mark = parent->mark;
  }
  if (!traits->static_body) traits->static_body = parent->static_body;
  if (!traits->sensor) traits->sensor = parent->sensor;
  if (!traits->light) traits->light = parent->light;
  if (!traits->chosen) traits->chosen = parent->chosen;
  if (isnan(traits->angle)) traits->angle = parent->angle;
  if (isnan(traits->range)) traits->range = parent->range;
  traits->on_chosen_layer |= parent->on_chosen_layer;
  traits->style = sl_style_over(traits->style, &parent->style);
  traits->properties = sl_merge_properties(load, traits->properties, parent->properties);
}

bool sl_options_choose(const sl_load *load) {
  return load->options.layer_count || load->options.property_count;
}

bool sl_is_chosen(const sl_load *load, const sl_traits *layer, const sl_traits *thing) {
  if (load->options.layer_count && !layer->on_chosen_layer) return false;
  return !load->options.property_count || (thing->chosen ? thing->chosen : layer->chosen) > 0;
}
