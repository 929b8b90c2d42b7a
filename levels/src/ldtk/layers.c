// The layers of one LDtk level, in that level's own pixels.
#include "ldtk/ldtk.h"

#include <string.h>

#define SUGGESTS_SOLID (SL_NAMED_SOLID | SL_NAMED_WALL)

typedef struct ldtk_layer {
  const json_t *json;
  sl_traits traits;
  size_t index;
  bool is_int_grid, has_entities;
  sl_chunk chunk;
  sl_cell_layer cells;
} ldtk_layer;

typedef struct ldtk_reader {
  sl_load *load;
  const json_t *layer_definitions, *entity_definitions, *tilesets; // By uid.
  bool has_named_grid; // An IntGrid layer is named as solid, so the others are not.
  bool has_solid_grid, has_solid_entity, has_solid_tile;
  GPtrArray *solid_layers, *solid_values;
} ldtk_reader;

static sl_digits key_of(sl_load *load, const json_t *object, const char *member, double fallback) {
  return sl_spell_number(sl_number_member(load, object, member, fallback));
}

// The items by a number that each holds. One without it goes by its position from 1.
static const json_t *index_by(sl_load *load, const json_t *items, const char *member) {
  json_t *index = sl_hold(load, json_object());
  if (!sl_spend(load, json_array_size(items), SL_MEMBER_COST)) return index;
  for (size_t i = 0; i < json_array_size(items); i++) {
    json_t *item = json_array_get(items, i);
    json_object_set(index, key_of(load, item, member, (double)i + 1).text, item);
  }
  return index;
}

static const json_t *look_up(sl_load *load, const json_t *index, const json_t *object,
                             const char *member) {
  return json_object_get(index, key_of(load, object, member, -1).text);
}

static sl_vec2 pair_member(const json_t *object, const char *key, sl_vec2 fallback) {
  sl_as_number(json_array_get(sl_member(object, key), 0), &fallback.x);
  sl_as_number(json_array_get(sl_member(object, key), 1), &fallback.y);
  return fallback;
}

static bool is_solid(const sl_load *load, const ldtk_layer *layer, const sl_traits *thing,
                     bool by_default) {
  return sl_options_choose(load) ? sl_is_chosen(load, &layer->traits, thing) : by_default;
}

static bool reserve_cells(sl_load *load, ldtk_layer *layer) {
  layer->cells.chunks = &layer->chunk;
  layer->cells.chunk_count = 1;
  int64_t columns = sl_whole_member(load, layer->json, "__cWid", -1, 0, SL_LEVEL_MAX_CELLS);
  int64_t rows = sl_whole_member(load, layer->json, "__cHei", -1, 0, SL_LEVEL_MAX_CELLS);
  if (columns < 0 || rows < 0 || layer->cells.cell_size.x == 0) {
    SL_MALFORMED(load, "the layer needs \"__cWid\", \"__cHei\" and \"__gridSize\"");
    return false;
  }
  return sl_reserve_cells(load, &layer->chunk, (uint64_t)columns, (uint64_t)rows);
}

static bool read_int_grid(sl_load *load, ldtk_layer *layer) {
  if (!reserve_cells(load, layer)) return false;
  const json_t *dense = sl_member(layer->json, "intGridCsv");
  if (json_is_string(dense)) return sl_parse_cells(load, json_string_value(dense), &layer->chunk);
  const json_t *sparse = sl_array_member(load, layer->json, "intGrid"); // Before 0.8.
  if (dense || !sparse) return SL_MALFORMED(load, "\"intGridCsv\" should be an array of numbers");
  int64_t last = (int64_t)sl_cell_count(&layer->chunk) - 1;
  for (size_t i = 0; i < json_array_size(sparse); i++) {
    const json_t *entry = json_array_get(sparse, i);
    int64_t cell = sl_whole_member(load, entry, "coordId", -1, 0, last);
    if (cell < 0) return SL_MALFORMED(load, "an entry of \"intGrid\" has no \"coordId\"");
    layer->chunk.cells[cell] = (uint32_t)(sl_whole_member(load, entry, "v", 0, -1, INT32_MAX) + 1);
  }
  return sl_sound(load);
}

// An IntGrid value has its name, its number and its group's name as classes.
static sl_traits value_traits(sl_load *load, const json_t *values, const json_t *groups,
                              uint32_t value) {
  sl_digits number = sl_spell_number(value);
  const json_t *definition = json_object_get(values, number.text);
  sl_traits traits = sl_read_traits(load, "", sl_text_member(definition, "identifier"), NULL);
  traits.name = traits.class_name;
  sl_add_class(load, &traits, number.text);
  sl_add_class(load, &traits,
               sl_text_member(look_up(load, groups, definition, "groupUid"), "identifier"));
  uint32_t color = sl_parse_color(sl_text_member(definition, "color"), true);
  if (color != 0xFF000000) traits.style.color = color; // Black is what a new value starts as.
  return traits;
}

// The values of a layer are one solid, so they share one label: what they all agree on.
static void merge_label(sl_label *shared, const sl_traits *value, bool is_first) {
  shared->name = is_first || shared->name == value->name ? value->name : "";
  shared->style.color =
      is_first || shared->style.color == value->style.color ? value->style.color : 0;
}

static bool add_int_grid(ldtk_reader *reader, ldtk_layer *layer) {
  sl_load *load = reader->load;
  if (!read_int_grid(load, layer) || !sl_index_cells(load, &layer->cells)) return false;
  const json_t *definition = look_up(load, reader->layer_definitions, layer->json, "layerDefUid");
  const json_t *values = index_by(load, sl_member(definition, "intGridValues"), "value");
  const json_t *groups = index_by(load, sl_member(definition, "intGridValuesGroups"), "uid");
  bool counts = !reader->has_named_grid || layer->traits.named & SUGGESTS_SOLID;
  sl_label label = {.name = "", .layer = layer->traits.name};
  size_t solid_kinds = 0;
  for (size_t i = 0; i < layer->cells.kind_count; i++) {
    sl_cell_kind *kind = &layer->cells.kinds[i];
    sl_traits traits = value_traits(load, values, groups, kind->value);
    bool is_open = traits.class_named & SL_NAMED_PASSABLE && !(traits.class_named & SUGGESTS_SOLID);
    kind->fills = is_solid(load, layer, &traits, counts && !is_open);
    sl_count_items(load, layer->index, kind->count, kind->fills);
    if (!counts && traits.class_named & SUGGESTS_SOLID && !sl_options_choose(load))
      sl_warn(load,
              "The value \"%.80s\" on layer \"%.80s\" blocks nothing, as other layers are named as "
              "solid. Choose with --layer.",
              traits.class_name, layer->traits.name);
    if (!kind->fills) continue;
    merge_label(&label, &traits, solid_kinds++ == 0);
    g_ptr_array_add(reader->solid_values, (void *)traits.class_name);
  }
  for (size_t i = 0; i < layer->cells.kind_count; i++) layer->cells.kinds[i].label = label;
  if (solid_kinds) g_ptr_array_add(reader->solid_layers, (void *)layer->traits.name);
  return sl_add_cell_grids(load, &layer->cells);
}

static bool add_entity(ldtk_reader *reader, const ldtk_layer *layer, const json_t *entity) {
  sl_load *load = reader->load;
  json_t *fields =
      sl_pairs_to_object(load, sl_member(entity, "fieldInstances"), "__identifier", "__value");
  sl_traits traits = sl_read_traits(load, sl_text_member(fields, "name"),
                                    sl_text_member(entity, "__identifier"), fields);
  const json_t *tags = sl_member(entity, "__tags");
  for (size_t i = 0; i < json_array_size(tags); i++)
    sl_add_class(load, &traits, sl_as_text(load, json_array_get(tags, i)));
  // Old versions keep the size and pivot only in the definition.
  const json_t *definition = look_up(load, reader->entity_definitions, entity, "defUid");
  const json_t *sized = sl_member(entity, "width") ? entity : definition;
  sl_vec2 size = {sl_number_member(load, sized, "width", 0),
                  sl_number_member(load, sized, "height", 0)};
  sl_vec2 pivot = pair_member(entity, "__pivot",
                              (sl_vec2){sl_number_member(load, definition, "pivotX", 0),
                                        sl_number_member(load, definition, "pivotY", 0)});
  sl_vec2 at = pair_member(
      entity, "px",
      (sl_vec2){sl_number_member(load, entity, "x", 0), sl_number_member(load, entity, "y", 0)});
  sl_vec2 min = {layer->cells.origin.x + at.x - pivot.x * size.x,
                 layer->cells.origin.y + at.y - pivot.y * size.y};
  bool is_marked = traits.marked ? traits.marked > 0
                                 : (traits.class_named | layer->traits.named) & SL_NAMED_SOLID;
  bool solid = is_solid(load, layer, &traits, is_marked) && (size.x != 0 || size.y != 0);
  sl_count_items(load, layer->index, 1, solid);
  if (!solid)
    return sl_add_marker(load, &layer->traits, &traits,
                         (sl_vec2){min.x + size.x / 2, min.y + size.y / 2}, 0);
  reader->has_solid_entity = true;
  sl_label label = sl_label_of(&layer->traits, &traits);
  sl_shape box = sl_rectangle((sl_box){min, {min.x + size.x, min.y + size.y}});
  return sl_add_shape(load, &label, &box);
}

// The tags of each tile, by its id, as an object with a true property for each.
static const json_t *index_tags(sl_load *load, const json_t *tileset) {
  json_t *by_tile = sl_hold(load, json_object());
  const json_t *tags = sl_member(tileset, "enumTags");
  for (size_t i = 0; i < json_array_size(tags) && sl_spend(load, 1, SL_OBJECT_COST); i++) {
    const char *name = sl_text_member(json_array_get(tags, i), "enumValueId");
    const json_t *ids = sl_member(json_array_get(tags, i), "tileIds");
    if (!sl_spend(load, json_array_size(ids), SL_OBJECT_COST + 2 * SL_MEMBER_COST + strlen(name)))
      break;
    for (size_t k = 0; k < json_array_size(ids); k++) {
      sl_digits id = sl_spell_number(json_number_value(json_array_get(ids, k)));
      if (!json_object_get(by_tile, id.text)) json_object_set_new(by_tile, id.text, json_object());
      json_object_set(json_object_get(by_tile, id.text), name, json_true());
    }
  }
  return by_tile;
}

static bool add_tile(ldtk_reader *reader, ldtk_layer *layer, const json_t *tags,
                     const json_t *tile) {
  sl_load *load = reader->load;
  sl_traits traits = sl_read_traits(load, "", "", NULL);
  const char *tag = NULL;
  json_t *unused = NULL;
  json_object_foreach((json_t *)look_up(load, tags, tile, "t"), tag, unused) {
    if (sl_spend(load, 1, SL_VALUE_COST)) sl_add_class(load, &traits, tag);
  }
  // Tiles are mostly art over an IntGrid, so they count by default only where there is none.
  bool suggested = (traits.class_named | layer->traits.named) & SUGGESTS_SOLID;
  bool solid = is_solid(load, layer, &traits, suggested && !reader->has_solid_grid);
  sl_count_items(load, layer->index, 1, solid);
  if (!solid) return sl_sound(load);
  if (!layer->chunk.cells && !reserve_cells(load, layer)) return false;
  sl_vec2 at = pair_member(tile, "px", (sl_vec2){-1, -1});
  double column = floor(at.x / layer->cells.cell_size.x + 0.5);
  double row = floor(at.y / layer->cells.cell_size.y + 0.5);
  if (column >= 0 && row >= 0 && column < layer->chunk.columns && row < layer->chunk.rows)
    layer->chunk.cells[(size_t)row * layer->chunk.columns + (size_t)column] = 1;
  reader->has_solid_tile = true;
  return true;
}

static bool add_tiles(ldtk_reader *reader, ldtk_layer *layer) {
  sl_load *load = reader->load;
  const json_t *tags =
      index_tags(load, look_up(load, reader->tilesets, layer->json, "__tilesetDefUid"));
  bool is_automatic = sl_member_is(layer->json, "__type", "AutoLayer");
  const json_t *tiles =
      sl_array_member(load, layer->json, is_automatic ? "autoLayerTiles" : "gridTiles");
  for (size_t i = 0; i < json_array_size(tiles); i++) {
    if (!add_tile(reader, layer, tags, json_array_get(tiles, i))) return false;
  }
  if (!sl_index_cells(load, &layer->cells) || layer->cells.kind_count == 0) return sl_sound(load);
  layer->cells.kinds->fills = true;
  layer->cells.kinds->label = (sl_label){.name = "", .layer = layer->traits.name};
  return sl_add_cell_grids(load, &layer->cells);
}

static bool add_layer(ldtk_reader *reader, ldtk_layer *layer) {
  sl_load *load = reader->load;
  sl_set_place(load, "level \"%.80s\", layer \"%.80s\"", load->store->level.name,
               layer->traits.name);
  double size = (double)sl_whole_member(load, layer->json, "__gridSize", 0, 1, INT32_MAX);
  layer->cells.cell_size = (sl_vec2){size, size};
  if (load->store->level.cell_size == 0) load->store->level.cell_size = size;
  bool has_total = sl_member(layer->json, "__pxTotalOffsetX");
  layer->cells.origin = (sl_vec2){
      sl_number_member(load, layer->json, has_total ? "__pxTotalOffsetX" : "pxOffsetX", 0),
      sl_number_member(load, layer->json, has_total ? "__pxTotalOffsetY" : "pxOffsetY", 0)};
  if (layer->is_int_grid) return add_int_grid(reader, layer);
  if (!layer->has_entities) return add_tiles(reader, layer);
  const json_t *entities = sl_array_member(load, layer->json, "entityInstances");
  for (size_t i = 0; i < json_array_size(entities); i++) {
    if (!add_entity(reader, layer, json_array_get(entities, i))) return false;
  }
  return sl_sound(load);
}

static ldtk_layer list_layer(ldtk_reader *reader, const json_t *json) {
  ldtk_layer layer = {
      .json = json,
      .traits = sl_read_layer_traits(reader->load, sl_text_member(json, "__identifier"), "", NULL),
      .is_int_grid = sl_member_is(json, "__type", "IntGrid"),
      .has_entities = sl_member_is(json, "__type", "Entities")};
  if (layer.traits.named & SL_NAMED_SCENERY) layer.traits.named &= ~(unsigned)SL_NAMED_WALL;
  const char *kind = layer.has_entities ? "entities" : "tiles";
  layer.index = sl_add_layer(reader->load, layer.traits.name, layer.is_int_grid ? "intgrid" : kind);
  reader->has_named_grid |= layer.is_int_grid && layer.traits.named & SUGGESTS_SOLID;
  return layer;
}

static void describe_rule(const ldtk_reader *reader) {
  sl_load *load = reader->load;
  const char *layers = sl_name_list(load, (const char *const *)reader->solid_layers->pdata,
                                    reader->solid_layers->len);
  const char *values = sl_name_list(load, (const char *const *)reader->solid_values->pdata,
                                    reader->solid_values->len);
  const char *rule = reader->has_solid_tile ? "tiles whose tag or layer is named as solid" : "";
  if (reader->has_solid_grid)
    rule = sl_keep_format(load, "%s (%s), but for water, lava, ladders and sky: values %s",
                          reader->has_named_grid ? "IntGrid layers named as solid"
                                                 : "every IntGrid layer",
                          layers, values);
  if (reader->has_solid_entity)
    rule = sl_keep_format(load, "%s%sentities marked as solid", rule, *rule ? "; and " : "");
  load->store->level.rule = rule;
  if (reader->solid_values->len > 1 && !sl_options_choose(load))
    sl_warn(
        load,
        "The IntGrid values %s on %s are all taken as solid. Choose with --layer or --property.",
        values, layers);
}

bool sl_read_ldtk_layers(sl_load *load, const json_t *definitions, const json_t *layers) {
  size_t count = json_array_size(layers);
  ldtk_layer *listed = sl_scratch(load, count, sizeof *listed);
  if (!listed) return false;
  ldtk_reader reader = {
      .load = load,
      .layer_definitions = index_by(load, sl_member(definitions, "layers"), "uid"),
      .entity_definitions = index_by(load, sl_member(definitions, "entities"), "uid"),
      .tilesets = index_by(load, sl_member(definitions, "tilesets"), "uid"),
      .solid_layers = g_ptr_array_new(),
      .solid_values = g_ptr_array_new()};
  for (size_t i = 0; i < count; i++) listed[i] = list_layer(&reader, json_array_get(layers, i));
  for (size_t i = 0; i < count && sl_sound(load); i++) {
    if (listed[i].is_int_grid) add_layer(&reader, &listed[i]);
  }
  reader.has_solid_grid = reader.solid_layers->len > 0;
  for (size_t i = 0; i < count && sl_sound(load); i++) {
    if (!listed[i].is_int_grid) add_layer(&reader, &listed[i]);
  }
  describe_rule(&reader);
  g_ptr_array_unref(reader.solid_layers);
  g_ptr_array_unref(reader.solid_values);
  return sl_sound(load);
}
