// An IntGrid layer, and which of its values are solid.
#include "ldtk/ldtk.h"

static bool read_cells(sl_load *load, ldtk_layer *layer) {
  if (!sl_ldtk_allocate_cells(load, layer)) return false;
  const sl_node *dense = sl_member(layer->json, "intGridCsv");
  if (sl_string_of(dense)) return sl_parse_cells(load, dense->text, &layer->chunk);
  const sl_node *sparse = sl_array_member(load, layer->json, "intGrid"); // Before 0.8.
  if (dense || !sparse) return SL_MALFORMED(load, "\"intGridCsv\" should be an array of numbers");
  int64_t last = (int64_t)sl_cell_count(&layer->chunk) - 1;
  for (size_t i = 0; i < sparse->count; i++) {
    const sl_node *entry = sl_item(sparse, i);
    int64_t cell = sl_whole_member(load, entry, "coordId", -1, 0, last);
    if (cell < 0) return SL_MALFORMED(load, "an entry of \"intGrid\" has no \"coordId\"");
    layer->chunk.cells[cell] = (uint32_t)(sl_whole_member(load, entry, "v", 0, -1, INT32_MAX) + 1);
  }
  return sl_sound(load);
}

typedef struct palette {
  sl_table values, groups;
  unsigned named; // What the name of any of the values suggests.
} palette;

static palette read_palette(ldtk_reader *reader, const ldtk_layer *layer) {
  sl_load *load = reader->load;
  const sl_node *definition =
      sl_ldtk_look_up(load, &reader->layer_definitions, layer->json, "layerDefUid");
  const sl_node *values = sl_member(definition, "intGridValues");
  palette all = {.values = sl_ldtk_index(load, values, "value")};
  all.groups = sl_ldtk_index(load, sl_member(definition, "intGridValuesGroups"), "uid");
  for (size_t i = 0; i < sl_item_count(values) && sl_sound(load); i++)
    all.named |=
        sl_name_suggests(sl_keep_text(load, sl_text_member(sl_item(values, i), "identifier")));
  return all;
}

// A value has its name, its number and its group's name as classes.
static sl_traits value_traits(sl_load *load, const palette *all, uint32_t value) {
  const sl_node *definition = sl_table_get(load, &all->values, value);
  const char *name = sl_text_member(definition, "identifier");
  const char *group =
      sl_text_member(sl_ldtk_look_up(load, &all->groups, definition, "groupUid"), "identifier");
  sl_traits traits = sl_read_traits(load, "", name, NULL);
  traits.name = traits.class_name;
  sl_add_class(load, &traits, sl_spell_number(value).text);
  sl_add_class(load, &traits, group);
  traits.class_named = sl_name_suggests(name) | sl_name_suggests(group);
  uint32_t color = sl_parse_color(sl_text_member(definition, "color"), true);
  if (color != 0xFF000000) traits.style.color = color; // Black is what a new value starts as.
  return traits;
}

enum {
  NAMED_OPEN =
      SL_NAMED_PASSABLE | SL_NAMED_SCENERY | SL_NAMED_LOGIC | SL_NAMED_LIGHT | SL_NAMED_ACTOR
};

// Whether the layer's values are solid unless their own names say otherwise.
static bool layer_counts(const ldtk_reader *reader, unsigned named) {
  if (named & SL_NAMED_BLOCKING) return true;
  if (!(reader->grids_named & SL_NAMED_BLOCKING)) return !(named & (NAMED_OPEN | SL_NAMED_FLOOR));
  // Platforms are seen from the side, and from there the ground is solid too.
  return named & (SL_NAMED_GROUND | SL_NAMED_FLOOR) && reader->grids_named & SL_NAMED_PLATFORM &&
         !(reader->grids_named & SL_NAMED_COLLISION);
}

static bool value_is_solid(const ldtk_reader *reader, const ldtk_layer *layer, const palette *all,
                           unsigned named) {
  bool counts = layer_counts(reader, layer->traits.named);
  if (named & SL_NAMED_BLOCKING)
    return counts ||
           !(reader->grids_named & SL_NAMED_COLLISION || layer->traits.named & NAMED_OPEN);
  bool is_side_view = (reader->grids_named | all->named) & SL_NAMED_PLATFORM;
  if (!counts || named & NAMED_OPEN || (named & SL_NAMED_FLOOR && !is_side_view)) return false;
  // Grass or dirt beside walls is a floor, unless the layer is just for what collides.
  return !(named & SL_NAMED_GROUND && all->named & SL_NAMED_WALL && !is_side_view &&
           !(layer->traits.named & SL_NAMED_SOLID));
}

// The solid values of a layer are one grid, so they share the colour that they all agree on.
static void share_color(sl_cell_layer *cells) {
  const sl_cell_kind *first = NULL;
  bool agree = true;
  for (size_t i = 0; i < cells->kind_count; i++) {
    if (!cells->kinds[i].solid) continue;
    if (!first) first = &cells->kinds[i];
    agree &= cells->kinds[i].label.style.color == first->label.style.color;
  }
  for (size_t i = 0; !agree && i < cells->kind_count; i++) cells->kinds[i].label.style.color = 0;
}

bool sl_ldtk_add_int_grid(ldtk_reader *reader, ldtk_layer *layer) {
  sl_load *load = reader->load;
  if (!read_cells(load, layer) || !sl_index_cells(load, &layer->cells)) return false;
  palette all = read_palette(reader, layer);
  for (size_t i = 0; i < layer->cells.kind_count; i++) {
    sl_cell_kind *kind = &layer->cells.kinds[i];
    sl_traits traits = value_traits(load, &all, kind->number);
    kind->solid = sl_ldtk_is_solid(load, layer, &traits,
                                   value_is_solid(reader, layer, &all, traits.class_named));
    kind->label = sl_label_of(&layer->traits, &traits);
    kind->label.name = traits.name;
    if (!kind->solid && traits.class_named & SL_NAMED_BLOCKING && !sl_options_choose(load))
      sl_warn(load,
              "The value \"%.80s\" on layer \"%.80s\" blocks nothing, as that layer is not named "
              "as solid. Choose with --layer.",
              traits.class_name, layer->traits.name);
    if (!kind->solid) continue;
    reader->level_has_solid_grid = true;
    reader->has_named_grid |= (reader->grids_named & SL_NAMED_BLOCKING) != 0;
    sl_list_once(load, &reader->solid_values, &reader->listed_values, traits.class_name);
    sl_list_once(load, &reader->solid_layers, &reader->listed_layers, layer->traits.name);
  }
  share_color(&layer->cells);
  return sl_add_square_cells(load, &layer->cells);
}
