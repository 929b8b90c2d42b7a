// A map and its layers, with groups flattened.
#include "formats/formats.h"
#include "tiled/tiled.h"

bool sl_is_tiled(const sl_node *root) {
  return sl_member(root, "tilewidth") || sl_member(root, "tilesets") ||
         sl_member_is(root, "type", "map") || sl_member_is(root, "type", "template");
}

static tiled_orientation read_orientation(sl_load *load, const sl_node *root) {
  static const char *const names[] = {"orthogonal", "isometric", "staggered", "hexagonal",
                                      "oblique"};
  const char *name = sl_text_member(root, "orientation");
  for (size_t i = 0; i < SL_LENGTH(names); i++) {
    if (sl_is_key(name, names[i])) return (tiled_orientation)i;
  }
  if (*name) SL_MALFORMED(load, "the orientation \"%.40s\" is not one of Tiled's", name);
  return TILED_ORTHOGONAL;
}

static sl_traits read_layer_traits(tiled_map *map, const char *name, const sl_node *json) {
  sl_node properties = sl_tiled_properties(map, json);
  sl_traits traits =
      sl_read_layer_traits(map->load, name, sl_text_member(json, "class"), &properties);
  sl_tiled_inherit_class(map, &traits);
  return traits;
}

static bool read_header(tiled_map *map, const sl_node *root) {
  sl_load *load = map->load;
  tiled_grid *grid = &map->grid;
  grid->orientation = read_orientation(load, root);
  grid->cell = sl_vector_members(load, root, "tilewidth", "tileheight");
  if (SL_LESSER(grid->cell.x, grid->cell.y) < 1 ||
      SL_GREATER(grid->cell.x, grid->cell.y) > INT32_MAX)
    SL_MALFORMED(load, "the map needs a \"tilewidth\" and a \"tileheight\" from 1 to %d",
                 INT32_MAX);
  map->columns = (uint32_t)sl_whole_member(load, root, "width", 0, 0, INT32_MAX);
  grid->rows = (double)sl_whole_member(load, root, "height", 0, 0, INT32_MAX);
  if (grid->orientation == TILED_HEXAGONAL)
    grid->hex_side = sl_number_member(load, root, "hexsidelength", 0);
  if (grid->orientation == TILED_OBLIQUE)
    grid->skew = sl_vector_members(load, root, "skewx", "skewy");
  grid->staggers_x = sl_member_is(root, "staggeraxis", "x");
  grid->staggers_even = sl_member_is(root, "staggerindex", "even");
  tiled_project *project = map->project;
  if (project->grid.orientation != grid->orientation || !sl_same(project->grid.cell, grid->cell))
    project->tileset_files = project->template_files = (sl_table){0};
  project->grid = *grid;
  map->is_infinite = sl_as_truth(sl_member(root, "infinite")) > 0;
  map->unknown_tile = (tiled_tile){.traits = sl_read_traits(load, "", "", NULL),
                                   .art = {.size = grid->cell, .alignment = {0, 1}}};
  if (load->level->cell_size == 0) load->level->cell_size = grid->cell.x;
  map->traits = read_layer_traits(map, "", root);
  return sl_sound(load);
}

static bool read_objects(tiled_map *map, const sl_node *objects, tiled_layer *layer) {
  sl_load *load = map->load;
  size_t count = sl_item_count(objects);
  layer->objects = sl_scratch(load, count, sizeof *layer->objects);
  for (size_t i = 0; i < count && sl_sound(load); i++) {
    const sl_node *json = sl_item(objects, i);
    const char *path = sl_text_member(json, "template");
    double id = sl_number_member(load, json, "id", 0);
    sl_tiled_set_place(map, layer, id);
    const tiled_object *model = *path ? sl_tiled_find_template(map, path) : NULL;
    if (model) sl_tiled_set_place(map, layer, id);
    tiled_object *object = &layer->objects[layer->object_count++];
    if (!sl_sound(load) ||
        !sl_tiled_read_object(map, &map->grid, &map->tilesets, json, model, object))
      return false;
    if (object->tile) sl_inherit(load, &object->traits, &object->tile->traits);
    sl_tiled_inherit_class(map, &object->traits);
    if (i % 16384 == 16383) sl_report_progress(load, "objects", i, count);
  }
  return sl_sound(load);
}

// What a layer or group is, with what it takes from the group around it.
static tiled_layer read_layer_header(tiled_map *map, const sl_node *json,
                                     const tiled_layer *group) {
  sl_load *load = map->load;
  tiled_layer layer = {.json = json,
                       .traits = read_layer_traits(map, sl_text_member(json, "name"), json)};
  sl_tiled_set_place(map, &layer, 0);
  // Walls in a group called "Foreground" are walls still, so a group lends only what is solid.
  unsigned own = layer.traits.named;
  unsigned lent = own & (SL_NAMED_BLOCKING | SL_NAMED_LOGIC) ? SL_NAMED_SOLID : ~0U;
  if (own & SL_NAMED_LOGIC) lent = 0;
  if (own & SL_NAMED_SCENERY) lent &= SL_NAMED_SOLID;
  sl_inherit(load, &layer.traits, &group->traits);
  layer.traits.named = own | (group->traits.named & lent);
  layer.cells.cell_size = map->grid.cell;
  layer.cells.origin =
      sl_add(group->cells.origin, sl_vector_members(load, json, "offsetx", "offsety"));
  if (!sl_point_is_valid(layer.cells.origin))
    SL_MALFORMED(load, "its offset is too large: the limit is 1e15");
  sl_note_file(load, sl_text_member(json, "image"));
  return layer;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_LEVEL_MAX_NESTING.
static bool read_layers(tiled_map *map, const sl_node *holder, const tiled_layer *group) {
  sl_load *load = map->load;
  const sl_node *layers = sl_array_member(load, holder, "layers");
  for (size_t i = 0; i < sl_item_count(layers) && sl_spend(load, 1, sizeof(tiled_layer)); i++) {
    const sl_node *json = sl_item(layers, i);
    tiled_layer layer = read_layer_header(map, json, group);
    bool has_tiles = sl_member_is(json, "type", "tilelayer") || sl_member(json, "data");
    bool has_objects = sl_member_is(json, "type", "objectgroup") || sl_member(json, "objects");
    if (has_tiles) sl_tiled_list_chunks(map, json, &layer.cells);
    else if (has_objects) read_objects(map, sl_array_member(load, json, "objects"), &layer);
    else read_layers(map, json, &layer);
    if (!sl_sound(load)) return false;
    if (!has_tiles && !has_objects) continue;
    map->may_have_collision_layer |= sl_tiled_is_collision_layer(&layer.traits);
    layer.cells.index = sl_add_layer(load, &layer.traits, has_tiles ? "tiles" : "objects");
    (void)SL_PUSH(load, map->layers, layer);
  }
  return sl_sound(load);
}

bool sl_tiled_read_map(tiled_map *map, const sl_node *root, sl_vec2 origin) {
  sl_load *load = map->load;
  const char *type = sl_text_member(root, "type");
  if (sl_is_one_of(type, " tileset template world "))
    return SL_MALFORMED(load, "this is a Tiled %s, not a map: open a map that uses it", type);
  if (*type && !sl_is_key(type, "map"))
    return SL_MALFORMED(load, "not a level: it holds \"%.40s\", not a Tiled map", type);
  load->dialect = SL_TILED_DIALECT;
  map->file = load->file;
  const tiled_layer top = {.traits = sl_read_traits(load, "", "", NULL), .cells.origin = origin};
  if (!read_header(map, root) ||
      !sl_tiled_read_tilesets(map, sl_array_member(load, root, "tilesets"), &map->tilesets))
    return false;
  sl_clear_place(load);
  return read_layers(map, root, &top);
}

static bool read_cells(tiled_map *map, tiled_layer *layer) {
  if (layer->cells.chunk_count == 0) return true;
  sl_tiled_set_place(map, layer, 0);
  if (!sl_tiled_read_cells(map, layer->json, &layer->cells)) return false;
  sl_hold_cells(map->load, &layer->cells);
  // Unpacking the other layers could take seconds, so too many walls are refused at once.
  if (sl_tiled_is_surely_solid(map, layer))
    map->project->sure_cells += sl_layer_cell_count(&layer->cells);
  return sl_can_add_solid_cells(map->load, map->project->sure_cells);
}

static bool count_cells(tiled_map *map, tiled_layer *layer) {
  sl_tiled_set_place(map, layer, 0);
  return sl_count_solid_cells(map->load, &layer->cells);
}

static bool each_layer(tiled_map *maps, size_t count, const char *stage,
                       bool (*visit)(tiled_map *map, tiled_layer *layer)) {
  for (tiled_map *map = maps; map < maps + count; map++) {
    map->load->file = map->file;
    for (size_t i = 0; i < map->layers.count; i++) {
      tiled_layer *layer = &map->layers.items[i];
      sl_report_progress(map->load, stage, layer->cells.index, map->load->layers.count);
      if (!visit(map, layer)) return false;
    }
  }
  return true;
}

bool sl_tiled_add_maps(tiled_map *maps, size_t count) {
  if (count == 0 || maps->load->is_waiting) return true;
  return each_layer(maps, count, "layers", read_cells) && sl_tiled_choose_rule(maps, count) &&
         each_layer(maps, count, "walls", count_cells) &&
         each_layer(maps, count, "walls", sl_tiled_add_layer);
}

bool sl_read_tiled(sl_load *load, const sl_node *root) {
  load->level->format = "Tiled";
  tiled_project project = {.first_file = load->file};
  tiled_map map = {.load = load, .project = &project};
  if (!sl_tiled_read_map(&map, root, (sl_vec2){0, 0})) return false;
  load->level->properties = map.traits.properties;
  if (map.grid.orientation == TILED_ORTHOGONAL && !map.is_infinite)
    load->level->place.size =
        (sl_vec2){map.columns * map.grid.cell.x, map.grid.rows * map.grid.cell.y};
  return sl_tiled_add_maps(&map, 1);
}

bool sl_read_tiled_xml(sl_load *load, sl_text text) {
  const sl_node *root = sl_tiled_parse(load, text);
  return root && sl_read_tiled(load, root);
}
