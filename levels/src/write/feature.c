#include "write/feature.h"

typedef struct feature_writer {
  GString *out; // Within its properties.
  GString *added, *overrides;
  const char *folder;
  sl_node own;     // Its author's properties,
  sl_traits plain; // and what they say.
} feature_writer;

static sl_node node_of(sl_level_property property) {
  sl_node node = sl_string_node(property.name, property.value);
  if (!property.is_json) return node;
  if (strchr("tf", *property.value)) return sl_truth_node(property.name, *property.value == 't');
  if (sl_as_number(&node, &node.number)) node.type = SL_NUMBER;
  else node = (sl_node){.type = *property.value == 'n' ? SL_NULL : SL_ITEMS, .key = property.name};
  return node;
}

static bool has_own(const feature_writer *writer, const char *key) {
  for (size_t i = 0; i < writer->own.count; i++) {
    if (sl_is_key(writer->own.children[i].key, key)) return true;
  }
  return false;
}

static void put(feature_writer *writer, const char *key, const char *value, bool is_json) {
  bool overrides = has_own(writer, key) || (is_json && strcmp(value, "null") == 0);
  sl_write_property(overrides ? writer->overrides : writer->out,
                    (sl_level_property){key, value, is_json}, writer->folder);
  if (!overrides) sl_write_string(sl_write_comma(writer->added), key);
}

static void put_number(feature_writer *writer, const char *key, double number) {
  put(writer, key, isfinite(number) ? sl_spell_number(number).text : "null", true);
}

static void put_flag(feature_writer *writer, const char *key, bool wanted, bool plain) {
  if (wanted != plain) put(writer, key, wanted ? "true" : "false", true);
}

static void put_text(feature_writer *writer, const char *key, const char *wanted) {
  const sl_node *own = sl_member(&writer->own, key);
  sl_digits digits = sl_spell_number(sl_node_is(own, SL_NUMBER) ? own->number : 0);
  const char *plain = sl_node_is(own, SL_NUMBER) ? digits.text : sl_string_of(own);
  if (own ? !plain || strcmp(plain, wanted) != 0 : *wanted) put(writer, key, wanted, false);
}

static void put_color(feature_writer *writer, uint32_t color) {
  if (color == writer->plain.style.color) return;
  char text[16];
  g_snprintf(text, sizeof text, color >> 24 == 0xFF ? "#%06x" : "#%06x%02x", color & 0xFFFFFF,
             color >> 24);
  put(writer, "color", text, false);
}

// The degrees that give back just this angle, in as few digits as do.
static double exact_degrees(double angle) {
  double nearest = angle / (SL_PI / 180);
  double tries[] = {round(nearest * 1e6) / 1e6, nearest, nextafter(nearest, HUGE_VAL),
                    nextafter(nearest, -HUGE_VAL)};
  for (size_t i = 0; i < SL_LENGTH(tries); i++) {
    if (sl_radians(tries[i]) == angle) return tries[i];
  }
  return nearest;
}

static void put_obstacle(feature_writer *writer, const sl_level_obstacle *obstacle) {
  const sl_style *plain = &writer->plain.style;
  put_color(writer, obstacle->color);
  if (strcmp(obstacle->texture, plain->texture ? plain->texture : "") != 0)
    put(writer, "texture", obstacle->texture, false);
  if (obstacle->base != plain->base) put_number(writer, "base", obstacle->base);
  if (obstacle->height != plain->height) put_number(writer, "height", obstacle->height);
  if (obstacle->options.layers != plain->layers)
    put_number(writer, "layers", obstacle->options.layers);
  put_flag(writer, "room", obstacle->options.room, plain->room > 0);
  put_flag(writer, "one_way", obstacle->options.one_way, plain->one_way > 0);
  put_flag(writer, "moving", obstacle->options.moving, plain->moving > 0);
}

static void put_marker(feature_writer *writer, const sl_level_marker *marker) {
  const sl_traits *plain = &writer->plain;
  put_color(writer, marker->color);
  bool is_named_light = sl_object_name_suggests(marker->name) & SL_NAMED_LIGHT;
  put_flag(writer, "light", marker->is_light, plain->light ? plain->light > 0 : is_named_light);
  if (marker->angle != (isnan(plain->angle) ? 0 : sl_radians(plain->angle)))
    put_number(writer, "angle", exact_degrees(marker->angle));
  if (marker->range != (isnan(plain->range) ? SL_UNLIMITED : plain->range))
    put_number(writer, "range", marker->range);
}

static void put_solidity(feature_writer *writer, const sl_feature_parts *parts) {
  bool solid = parts->obstacle != NULL;
  int marked = (int)writer->plain.marked;
  if (parts->shape && parts->shape->count == 0) return;
  if (marked ? (marked > 0) == solid : solid && !parts->is_point) return;
  // A mark that is false wins over any property, so only an override can undo one.
  if (solid && marked < 0) g_string_append(sl_write_key(writer->overrides, "solid"), "true");
  else if (!(solid && parts->shape && parts->shape->kind == SL_CIRCLE && writer->plain.light <= 0))
    put_flag(writer, "solid", solid, !solid);
}

static void put_radius(feature_writer *writer, const sl_shape *shape) {
  const sl_node *own = sl_member(&writer->own, "radius");
  double plain = NAN;
  sl_as_number(own, &plain);
  if (shape->kind == SL_CIRCLE && plain != shape->radius)
    put_number(writer, "radius", shape->radius);
  if (shape->kind == SL_POINT && shape->count && own) put(writer, "radius", "null", true);
}

static void put_grid(feature_writer *writer, const sl_level_obstacle *grid) {
  const sl_tiles *tiles = &grid->tiles;
  g_autoptr(GString) json = g_string_new("");
  g_string_printf(json, "{\"position\": [%s, %s]", sl_spell_number(grid->position.x).text,
                  sl_spell_number(grid->position.y).text);
  sl_write_pair(json, "cell_size", tiles->cell_size);
  g_string_append_c(sl_write_key(json, "rows"), '[');
  for (size_t row = 0; row < tiles->rows; row++) {
    g_string_append(json, row ? ",\n  \"" : "\n  \"");
    for (size_t cell = row * tiles->columns; cell < (row + 1) * tiles->columns; cell++)
      g_string_append_c(json, tiles->solid && tiles->solid[cell] ? '#' : '.');
    g_string_append_c(json, '"');
  }
  put(writer, "tile_grid", g_string_append(json, "]}")->str, true);
}

// The name that the obstacle or marker goes by, which need not be its object's own.
static const char *name_of(const sl_feature_parts *parts) {
  if (parts->obstacle) return parts->obstacle->name;
  return parts->marker ? parts->marker->name : parts->object->name;
}

static void put_meaning(feature_writer *writer, const sl_feature_parts *parts) {
  const sl_level_obstacle *obstacle = parts->obstacle;
  const char *class_name = obstacle ? obstacle->class_name : parts->object->class_name;
  put_text(writer, "name", name_of(parts));
  put_text(writer, "layer", obstacle ? obstacle->layer : parts->object->layer);
  if (class_name && strcmp(class_name, sl_text_member(&writer->own, "class")) != 0)
    put(writer, "class", class_name, false);
  put_solidity(writer, parts);
  if (obstacle) put_obstacle(writer, obstacle);
  if (parts->marker) put_marker(writer, parts->marker);
  if (parts->shape) put_radius(writer, parts->shape);
  if (obstacle && obstacle->is_tiles) put_grid(writer, obstacle);
  else if (has_own(writer, "tile_grid")) put(writer, "tile_grid", "null", true);
}

static void write_exact_pair(GString *out, const char *key, sl_vec2 pair, sl_vec2 plain) {
  if (sl_same(pair, plain)) return;
  g_string_append_printf(sl_write_key(out, key), "[%s, %s]", sl_spell_number(pair.x).text,
                         sl_spell_number(pair.y).text);
}

static void write_object_notes(GString *out, const sl_feature_parts *parts) {
  const sl_level_object *object = parts->object;
  if (strcmp(object->name, name_of(parts)) != 0)
    sl_write_string(sl_write_key(out, "name"), object->name);
  sl_level_object plain = *object;
  sl_measure_object(&plain);
  write_exact_pair(out, "at", object->position, plain.position);
  write_exact_pair(out, "size", object->size, plain.size);
  sl_write_number(out, "rotation", exact_degrees(object->angle));
  sl_write_number(out, "tile", object->tile);
  if (!parts->obstacle && (parts->marker != NULL) != (object->shape.count == 1))
    g_string_append(sl_write_key(out, "marker"), parts->marker ? "true" : "false");
}

static void write_obstacle_notes(GString *out, const sl_level_obstacle *obstacle) {
  sl_write_text(out, "role", obstacle->object == SL_LEVEL_NO_OBJECT ? "cells" : "collider");
  if (!obstacle->is_tiles) sl_write_number(out, "tile", sl_level_tile_at(obstacle, 0));
  else if (obstacle->tile_numbers)
    sl_write_tile_numbers(out, obstacle->tile_numbers, obstacle->tiles.columns,
                          obstacle->tiles.rows, obstacle->tile_stride);
}

void sl_write_feature_members(GString *out, sl_load *load, const sl_feature_parts *parts,
                              const char *folder) {
  sl_level_properties own = parts->object ? parts->object->properties : parts->obstacle->properties;
  bool is_grid = parts->obstacle && parts->obstacle->is_tiles;
  sl_node *members = g_new(sl_node, own.count + 1);
  g_autoptr(GString) added = g_string_new("");
  g_autoptr(GString) overrides = g_string_new("");
  feature_writer writer = {out, added, overrides, folder, sl_object_node(members, 0), {0}};
  g_string_append_c(sl_write_key(out, "properties"), '{');
  for (size_t i = 0; i < own.count; i++) {
    if (is_grid && sl_is_key(own.items[i].name, "tile_grid")) continue;
    sl_write_property(out, own.items[i], folder);
    members[writer.own.count++] = node_of(own.items[i]);
  }
  load->memory_left = SL_LEVEL_MAX_MEMORY;
  writer.plain = sl_read_traits(load, "", "", &writer.own);
  put_meaning(&writer, parts);
  g_free(members);
  size_t notes = sl_open_member(g_string_append_c(out, '}'), "sightline");
  if (added->len) g_string_append_printf(sl_write_key(out, "added"), "[%s]", added->str);
  if (overrides->len)
    g_string_append_printf(sl_write_key(out, "overrides"), "{%s}", overrides->str);
  sl_write_number(out, "layer", (double)parts->layer_index);
  if (parts->object) write_object_notes(out, parts);
  else write_obstacle_notes(out, parts->obstacle);
  sl_close_member(out, notes);
}
