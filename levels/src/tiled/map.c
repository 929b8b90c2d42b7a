// A map and its layers, with groups flattened.
#include "formats/formats.h"
#include "tiled/tiled.h"

bool sl_is_tiled(const json_t *root) {
  return sl_member(root, "tilewidth") || sl_member(root, "tilesets") ||
         sl_member_is(root, "type", "map") || sl_member_is(root, "type", "template");
}

static tiled_orientation read_orientation(sl_load *load, const json_t *root) {
  static const char *const names[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                      "oblique"};
  const char *name = sl_text_member(root, "orientation");
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    if (sl_is_key(name, names[i])) return (tiled_orientation)i;
  }
  if (*name) SL_MALFORMED(load, "the orientation \"%.40s\" is not one of Tiled's", name);
  return TILED_ORTHOGONAL;
}

static bool read_header(tiled_map *map, const json_t *root) {
  sl_load *load = map->load;
  tiled_grid *grid = &map->grid;
  grid->orientation = read_orientation(load, root);
  grid->cell = (sl_vec2){sl_number_member(load, root, "tilewidth", 0),
                         sl_number_member(load, root, "tileheight", 0)};
  if (MIN(grid->cell.x, grid->cell.y) < 1 || MAX(grid->cell.x, grid->cell.y) > INT32_MAX)
    SL_MALFORMED(load, "the map needs a \"tilewidth\" and a \"tileheight\" from 1 to %d",
                 INT32_MAX);
  map->columns = (uint32_t)sl_whole_member(load, root, "width", 0, 0, INT32_MAX);
  grid->rows = (double)sl_whole_member(load, root, "height", 0, 0, INT32_MAX);
  if (grid->orientation == TILED_HEXAGONAL)
    grid->hex_side = sl_number_member(load, root, "hexsidelength", 0);
  if (grid->orientation == TILED_OBLIQUE)
    grid->skew = (sl_vec2){sl_number_member(load, root, "skewx", 0),
                           sl_number_member(load, root, "skewy", 0)};
  grid->staggers_x = sl_member_is(root, "staggeraxis", "x");
  grid->staggers_even = sl_member_is(root, "staggerindex", "even");
  map->is_infinite = sl_as_truth(sl_member(root, "infinite")) > 0;
  map->unknown_tile = (tiled_tile){.traits = sl_read_traits(load, "", "", NULL),
                                   .art = {.size = grid->cell, .alignment = {0, 1}}};
  load->store->level.cell_size = grid->cell.x;
  return sl_sound(load);
}

static bool read_objects(tiled_map *map, const json_t *objects, tiled_layer *layer) {
  sl_load *load = map->load;
  size_t count = json_array_size(objects);
  layer->objects = sl_scratch(load, count, sizeof *layer->objects);
  for (size_t i = 0; i < count && sl_sound(load); i++) {
    const json_t *json = json_array_get(objects, i);
    const char *path = sl_text_member(json, "template");
    double id = sl_number_member(load, json, "id", 0);
    sl_tiled_set_place(map, layer, id);
    const tiled_object *model = *path ? sl_tiled_find_template(map, path) : NULL;
    if (model) sl_tiled_set_place(map, layer, id);
    tiled_object *object = &layer->objects[layer->object_count++];
    if (!sl_sound(load) ||
        !sl_tiled_read_object(map, &map->grid, &map->tilesets, json, model, object))
      return false;
    if (object->tile) sl_inherit(&object->traits, &object->tile->traits);
    if (i % 16384 == 16383) sl_report_progress(load, "objects", i, count);
  }
  return sl_sound(load);
}

// What a layer or group is, with what it takes from the group around it.
static tiled_layer read_layer_header(tiled_map *map, const json_t *json, const tiled_layer *group) {
  sl_load *load = map->load;
  tiled_layer layer = {.traits = sl_read_layer_traits(load, sl_text_member(json, "name"),
                                                      sl_text_member(json, "class"),
                                                      sl_tiled_properties(load, json))};
  sl_tiled_set_place(map, &layer, 0);
  unsigned named = layer.traits.named | layer.traits.class_named | group->traits.named;
  sl_inherit(&layer.traits, &group->traits);
  layer.traits.named = named;
  layer.cells.cell_size = map->grid.cell;
  layer.cells.origin =
      (sl_vec2){group->cells.origin.x + sl_number_member(load, json, "offsetx", 0),
                group->cells.origin.y + sl_number_member(load, json, "offsety", 0)};
  return layer;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_LEVEL_MAX_NESTING.
static bool read_layers(tiled_map *map, const json_t *holder, const tiled_layer *group) {
  sl_load *load = map->load;
  const json_t *layers = sl_array_member(load, holder, "layers");
  for (size_t i = 0; i < json_array_size(layers) && sl_spend(load, 1, sizeof(tiled_layer)); i++) {
    const json_t *json = json_array_get(layers, i);
    sl_report_progress(load, "layers", i, json_array_size(layers));
    tiled_layer layer = read_layer_header(map, json, group);
    bool has_tiles = sl_member_is(json, "type", "tilelayer") || sl_member(json, "data");
    bool has_objects = sl_member_is(json, "type", "objectgroup") || sl_member(json, "objects");
    if (has_tiles) sl_tiled_read_cells(map, json, &layer.cells);
    else if (has_objects) read_objects(map, sl_array_member(load, json, "objects"), &layer);
    else read_layers(map, json, &layer);
    if (!sl_sound(load)) return false;
    if (!has_tiles && !has_objects) continue;
    layer.index = sl_add_layer(load, layer.traits.name, has_tiles ? "tiles" : "objects");
    g_array_append_val(map->layers, layer);
  }
  return sl_sound(load);
}

static bool read_map(tiled_map *map, const json_t *root) {
  sl_load *load = map->load;
  const tiled_layer top = {.traits = sl_read_traits(load, "", "", NULL)};
  if (!read_header(map, root) ||
      !sl_tiled_read_tilesets(map, sl_array_member(load, root, "tilesets"), &map->tilesets))
    return false;
  sl_clear_place(load);
  if (!read_layers(map, root, &top)) return false;
  sl_tiled_choose_rule(map);
  for (size_t i = 0; i < map->layers->len; i++) {
    sl_report_progress(load, "walls", i, map->layers->len);
    if (!sl_tiled_add_layer(map, &g_array_index(map->layers, tiled_layer, i))) return false;
  }
  return true;
}

bool sl_read_tiled(sl_load *load, const json_t *root) {
  const char *type = sl_text_member(root, "type");
  if (sl_is_key(type, "tileset") || sl_is_key(type, "template"))
    return SL_MALFORMED(load, "this is a Tiled %s, not a map: open a map that uses it", type);
  if (*type && !sl_is_key(type, "map"))
    return SL_MALFORMED(load, "not a level: it holds \"%.40s\", not a Tiled map", type);
  load->store->level.format = "Tiled";
  load->alpha_first = true;
  tiled_map map = {.load = load,
                   .tileset_files = g_hash_table_new(NULL, NULL),
                   .template_files = g_hash_table_new(NULL, NULL),
                   .layers = g_array_new(false, false, sizeof(tiled_layer))};
  read_map(&map, root);
  g_hash_table_unref(map.tileset_files);
  g_hash_table_unref(map.template_files);
  g_array_unref(map.layers);
  return sl_sound(load);
}

bool sl_read_tiled_xml(sl_load *load, sl_text text) {
  const json_t *root = sl_tiled_parse(load, text);
  return root && sl_read_tiled(load, root);
}
