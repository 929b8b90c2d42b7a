// A layer of tiles. They are mostly art over an IntGrid, so they count by default only where there
// is none. Of a stack of tiles a cell keeps the top one, or the top one that is solid.
#include "ldtk/ldtk.h"

// What the tiles of one tileset are tagged as, and where their art is.
typedef struct tile_tags {
  sl_traits untagged;
  sl_table by_id;
  sl_tile_sheet sheet;
} tile_tags;

static void tag_tile(sl_load *load, tile_tags *tags, const sl_node *id, const char *name) {
  double number = 0;
  if (!sl_as_number(id, &number) || number < 0 || number >= SL_LEVEL_TILE_BITS) return;
  sl_traits *traits = sl_table_get(load, &tags->by_id, (uint64_t)number);
  if (!traits && (traits = sl_scratch(load, 1, sizeof *traits))) *traits = tags->untagged;
  if (!traits || !sl_table_put(load, &tags->by_id, (uint64_t)number, traits)) return;
  sl_add_class(load, traits, name);
  sl_node tag = sl_truth_node(name, true);
  sl_node properties = sl_object_node(&tag, 1);
  traits->properties =
      sl_merge_properties(load, traits->properties, sl_keep_properties(load, &properties));
}

static sl_tile_sheet read_sheet(const ldtk_reader *reader, const sl_node *tileset) {
  sl_load *load = reader->load;
  const char *file = load->file;
  load->file = reader->project_file;
  sl_tile_sheet sheet = {.path = sl_resolve_art(load, sl_text_member(tileset, "relPath"))};
  load->file = file;
  sheet.tile_size = sl_vector_members(load, tileset, "tileGridSize", "tileGridSize");
  sheet.margin = sl_number_member(load, tileset, "padding", 0);
  sheet.spacing = sl_number_member(load, tileset, "spacing", 0);
  // LDtk counts a last column that is cut short, and Tiled does not.
  double inside = sl_number_member(load, tileset, "pxWid", 0) - 2 * sheet.margin;
  double step = sheet.tile_size.x + sheet.spacing;
  sheet.width = sheet.margin + ceil(inside / step) * step;
  return sheet;
}

static const tile_tags *find_tags(ldtk_reader *reader, const ldtk_layer *layer) {
  sl_load *load = reader->load;
  const sl_node *tileset = sl_ldtk_look_up(load, &reader->tilesets, layer->json, "__tilesetDefUid");
  tile_tags *tags = sl_table_get(load, &reader->tags, sl_address_key(tileset));
  if (tags) return tags;
  tags = sl_scratch(load, 1, sizeof *tags);
  if (!tags || !sl_table_put(load, &reader->tags, sl_address_key(tileset), tags)) return NULL;
  tags->untagged = sl_read_traits(load, "", "", NULL);
  tags->sheet = read_sheet(reader, tileset);
  const sl_node *list = sl_member(tileset, "enumTags");
  for (size_t i = 0; i < sl_item_count(list); i++) {
    const char *name = sl_text_member(sl_item(list, i), "enumValueId");
    const sl_node *ids = sl_member(sl_item(list, i), "tileIds");
    for (size_t k = 0; k < sl_item_count(ids) && sl_sound(load); k++)
      tag_tile(load, tags, sl_item(ids, k), name);
  }
  return tags;
}

typedef struct tile_judge {
  const ldtk_reader *reader;
  const ldtk_layer *layer;
  const tile_tags *tags;
} tile_judge;

static const sl_traits *traits_of(const tile_judge *judge, uint32_t number) {
  uint64_t id = (number & SL_LEVEL_TILE_BITS) - 1;
  const sl_traits *tagged = sl_table_get(judge->reader->load, &judge->tags->by_id, id);
  return tagged ? tagged : &judge->tags->untagged;
}

static bool is_solid(const tile_judge *judge, uint32_t number) {
  const sl_traits *traits = traits_of(judge, number);
  bool suggested = (traits->class_named | judge->layer->traits.named) & SL_NAMED_BLOCKING;
  return sl_ldtk_is_solid(judge->reader->load, judge->layer, traits,
                          suggested && !judge->reader->level_has_solid_grid);
}

static void place_tile(const tile_judge *judge, const sl_node *tile) {
  sl_load *load = judge->reader->load;
  const sl_chunk *chunk = &judge->layer->chunk;
  sl_vec2 at = sl_pair_member(tile, "px", (sl_vec2){-HUGE_VAL, -HUGE_VAL});
  double column = floor(at.x / judge->layer->cells.cell_size.x + 0.5);
  double row = floor(at.y / judge->layer->cells.cell_size.y + 0.5);
  if (column < 0 || row < 0 || column >= chunk->columns || row >= chunk->rows) return;
  uint32_t flips = (uint32_t)sl_whole_member(load, tile, "f", 0, 0, 3);
  uint32_t number = (uint32_t)sl_whole_member(load, tile, "t", 0, 0, SL_LEVEL_TILE_BITS - 1) + 1;
  number |= (flips & 1) << 31 | (flips & 2) << 29;
  uint32_t *cell = &chunk->cells[(size_t)row * chunk->columns + (size_t)column];
  if (!*cell || !is_solid(judge, *cell) || is_solid(judge, number)) *cell = number;
}

bool sl_ldtk_add_tiles(ldtk_reader *reader, ldtk_layer *layer) {
  sl_load *load = reader->load;
  bool is_automatic = sl_member_is(layer->json, "__type", "AutoLayer");
  const sl_node *tiles =
      sl_array_member(load, layer->json, is_automatic ? "autoLayerTiles" : "gridTiles");
  if (sl_item_count(tiles) == 0) return sl_keep_cells(load, &layer->cells);
  tile_judge judge = {reader, layer, find_tags(reader, layer)};
  if (!judge.tags || !sl_ldtk_allocate_cells(load, layer)) return false;
  for (size_t i = 0; i < tiles->count && sl_sound(load); i++) place_tile(&judge, sl_item(tiles, i));
  if (!sl_sound(load) || !sl_index_cells(load, &layer->cells)) return false;
  for (size_t i = 0; i < layer->cells.kind_count; i++) {
    sl_cell_kind *kind = &layer->cells.kinds[i];
    kind->solid = is_solid(&judge, kind->number);
    kind->label = sl_label_of(&layer->traits, traits_of(&judge, kind->number));
    kind->label.name = "";
    kind->art = sl_art_on_sheet(&judge.tags->sheet, (kind->number & SL_LEVEL_TILE_BITS) - 1);
    reader->has_solid_tile |= kind->solid;
  }
  return sl_add_square_cells(load, &layer->cells);
}
