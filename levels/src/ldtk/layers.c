// The layers of one LDtk level, and what their readers share.
#include "ldtk/ldtk.h"

static uint64_t uid_of(sl_load *load, const sl_node *object, const char *member, int64_t fallback) {
  return (uint64_t)sl_whole_member(load, object, member, fallback, INT32_MIN, UINT32_MAX);
}

sl_table sl_ldtk_index(sl_load *load, const sl_node *items, const char *member) {
  sl_table index = {0};
  for (size_t i = 0; i < sl_item_count(items) && sl_spend(load, sl_item(items, i)->count, 1); i++) {
    const sl_node *item = sl_item(items, i);
    sl_table_put(load, &index, uid_of(load, item, member, (int64_t)i + 1), item);
  }
  return index;
}

const sl_node *sl_ldtk_look_up(sl_load *load, const sl_table *index, const sl_node *object,
                               const char *member) {
  const sl_node *item = sl_table_get(load, index, uid_of(load, object, member, -1));
  // Counting its members bounds the time spent searching one that many things share.
  return item && sl_spend(load, item->count, 1) ? item : NULL;
}

sl_node sl_ldtk_fields(const ldtk_reader *reader, const sl_node *json) {
  sl_load *load = reader->load;
  const sl_node *fields = sl_member(json, "fieldInstances");
  const char *file = load->file;
  load->file = reader->project_file; // Paths start from there, even in a level's own file.
  for (size_t i = 0; i < sl_item_count(fields); i++) {
    if (sl_member_is(sl_item(fields, i), "__type", "FilePath"))
      sl_note_file(load, sl_text_member(sl_item(fields, i), "__value"));
  }
  load->file = file;
  return sl_pairs_to_object(load, fields, "__identifier", "__value");
}

double sl_ldtk_count_cells(const sl_node *layers) {
  double count = 0;
  for (size_t i = 0; i < sl_item_count(layers); i++) {
    const sl_node *json = sl_item(layers, i);
    if (sl_member_is(json, "__type", "IntGrid") || sl_item_count(sl_member(json, "gridTiles")) ||
        sl_item_count(sl_member(json, "autoLayerTiles")))
      count += sl_declared_cells(json, "__cWid", "__cHei");
  }
  return count;
}

bool sl_ldtk_allocate_cells(sl_load *load, ldtk_layer *layer) {
  int64_t columns = sl_whole_member(load, layer->json, "__cWid", -1, 0, SL_LEVEL_MAX_CELLS);
  int64_t rows = sl_whole_member(load, layer->json, "__cHei", -1, 0, SL_LEVEL_MAX_CELLS);
  if (columns < 0 || rows < 0 || layer->cells.cell_size.x == 0)
    return SL_MALFORMED(load, "the layer needs \"__cWid\", \"__cHei\" and \"__gridSize\"");
  return sl_allocate_plain_cells(load, &layer->cells, &layer->chunk, (uint64_t)columns,
                                 (uint64_t)rows);
}

bool sl_ldtk_is_solid(const sl_load *load, const ldtk_layer *layer, const sl_traits *thing,
                      bool by_default) {
  return sl_options_choose(load) ? sl_is_chosen(load, &layer->traits, thing) : by_default;
}

ldtk_reader sl_ldtk_begin(sl_load *load, const sl_node *definitions) {
  const sl_node *tilesets = sl_member(definitions, "tilesets");
  for (size_t i = 0; i < sl_item_count(tilesets); i++)
    sl_note_file(load, sl_text_member(sl_item(tilesets, i), "relPath"));
  ldtk_reader reader = {
      .load = load, .project_file = load->file, .tilesets = sl_ldtk_index(load, tilesets, "uid")};
  reader.layer_definitions = sl_ldtk_index(load, sl_member(definitions, "layers"), "uid");
  reader.entity_definitions = sl_ldtk_index(load, sl_member(definitions, "entities"), "uid");
  return reader;
}

static bool is_int_grid(const ldtk_layer *layer) {
  return sl_member_is(layer->json, "__type", "IntGrid");
}

static bool has_entities(const ldtk_layer *layer) {
  return sl_member_is(layer->json, "__type", "Entities");
}

static bool add_layer(ldtk_reader *reader, ldtk_layer *layer, const char *level_name,
                      sl_vec2 origin) {
  sl_load *load = reader->load;
  sl_set_place(load, "level \"%.80s\", layer \"%.80s\"", level_name, layer->traits.name);
  double size = (double)sl_whole_member(load, layer->json, "__gridSize", 0, 1, INT32_MAX);
  layer->cells.cell_size = (sl_vec2){size, size};
  if (load->level->cell_size == 0) load->level->cell_size = size;
  sl_vec2 offset =
      sl_member(layer->json, "__pxTotalOffsetX")
          ? sl_vector_members(load, layer->json, "__pxTotalOffsetX", "__pxTotalOffsetY")
          : sl_vector_members(load, layer->json, "pxOffsetX", "pxOffsetY");
  layer->cells.origin = sl_add(origin, offset);
  if (is_int_grid(layer)) return sl_ldtk_add_int_grid(reader, layer);
  return has_entities(layer) ? sl_ldtk_add_entities(reader, layer)
                             : sl_ldtk_add_tiles(reader, layer);
}

static ldtk_layer list_layer(sl_load *load, const sl_node *json) {
  ldtk_layer layer = {
      .json = json,
      .traits = sl_read_layer_traits(load, sl_text_member(json, "__identifier"), "", NULL)};
  const char *kind = has_entities(&layer) ? "entities" : "tiles";
  layer.cells.index = sl_add_layer(load, &layer.traits, is_int_grid(&layer) ? "intgrid" : kind);
  return layer;
}

bool sl_ldtk_read_layers(ldtk_reader *reader, const sl_node *layers, const char *level_name,
                         sl_vec2 origin) {
  sl_load *load = reader->load;
  size_t count = sl_item_count(layers);
  ldtk_layer *listed = sl_scratch(load, count, sizeof *listed);
  if (!listed || !sl_can_read_cells(load, sl_ldtk_count_cells(layers))) return false;
  reader->grids_named = 0;
  reader->level_has_solid_grid = false;
  for (size_t i = 0; i < count; i++) {
    listed[i] = list_layer(load, sl_item(layers, i));
    if (is_int_grid(&listed[i])) reader->grids_named |= listed[i].traits.named;
  }
  // IntGrid layers go first, as what they hold decides whether tiles count.
  for (size_t i = 0; i < 2 * count && sl_sound(load); i++) {
    if (is_int_grid(&listed[i % count]) == (i < count))
      add_layer(reader, &listed[i % count], level_name, origin);
  }
  return sl_sound(load);
}

void sl_ldtk_describe_rule(const ldtk_reader *reader) {
  sl_load *load = reader->load;
  const char *layers = sl_name_list(load, reader->solid_layers.items, reader->solid_layers.count);
  const char *values = sl_name_list(load, reader->solid_values.items, reader->solid_values.count);
  const char *rule = reader->has_solid_tile ? "tiles whose tag or layer is named as solid" : "";
  if (reader->solid_values.count)
    rule = sl_keep_format(load, "%s (%s), but for floor, water, ladders and the like: values %s",
                          reader->has_named_grid ? "IntGrid layers named as solid"
                                                 : "every IntGrid layer",
                          layers, values);
  if (reader->has_solid_entity)
    rule = sl_keep_format(load, "%s%sentities marked as solid", rule, *rule ? "; and " : "");
  load->level->rule = rule;
  if (reader->solid_values.count > 1 && !sl_options_choose(load))
    sl_warn(
        load,
        "The IntGrid values %s on %s are all taken as solid. Choose with --layer or --property.",
        values, layers);
}
