// The members called "sightline" that `convert` writes, to say what plain properties cannot.
// docs/levels.md lists their keys. A file that has lost them still has its walls.
#include "features/features.h"
#include "load/cells.h"

// No list in a feature's notes needs more, and a longer one would make matching slow.
enum { MOST_NOTED_KEYS = 32 };

static bool is_overridden(const sl_node *overrides, const char *key) {
  for (size_t i = 0; i < SL_LESSER(sl_member_count(overrides), MOST_NOTED_KEYS); i++) {
    if (sl_is_key(overrides->children[i].key, key)) return true;
  }
  return false;
}

const sl_node *sl_apply_overrides(sl_load *load, const sl_node *properties, const sl_node *notes) {
  const sl_node *overrides = sl_member(notes, "overrides");
  size_t given = sl_member_count(properties), more = sl_member_count(overrides);
  sl_node *nodes = more ? sl_scratch(load, given + more + 1, sizeof *nodes) : NULL;
  if (!nodes) return properties;
  size_t count = 0;
  for (size_t i = 0; i < given; i++) {
    if (!is_overridden(overrides, properties->children[i].key))
      nodes[count++] = properties->children[i];
  }
  for (size_t i = 0; i < more; i++) nodes[count++] = overrides->children[i];
  nodes[count] = sl_object_node(nodes, count);
  return &nodes[count];
}

static bool is_added(const sl_node *added, const char *key) {
  for (size_t i = 0; i < SL_LESSER(sl_item_count(added), MOST_NOTED_KEYS); i++) {
    const char *name = sl_string_of(sl_item(added, i));
    if (name && strcmp(name, key) == 0) return true;
  }
  return false;
}

sl_level_properties sl_own_properties(sl_load *load, const sl_node *properties,
                                      const sl_node *notes) {
  const sl_node *added = sl_member(notes, "added");
  sl_node *own = sl_allocate_block(load, sl_member_count(properties), sizeof *own);
  size_t count = 0;
  for (size_t i = 0; own && i < sl_member_count(properties); i++) {
    if (!is_added(added, properties->children[i].key)) own[count++] = properties->children[i];
  }
  sl_node object = sl_object_node(own, count);
  sl_level_properties kept = sl_keep_properties(load, &object);
  sl_free_block(load, own);
  return kept;
}

void sl_apply_object_notes(sl_load *load, const sl_node *notes, sl_level_object *object) {
  if (sl_member(notes, "name")) object->name = sl_as_text(load, sl_member(notes, "name"));
  object->position = sl_pair_member(notes, "at", object->position);
  object->size = sl_pair_member(notes, "size", object->size);
  object->angle = sl_radians(sl_number_member(load, notes, "rotation", 0));
  object->tile = (uint32_t)sl_whole_member(load, notes, "tile", 0, 0, UINT32_MAX);
}

static sl_level_art read_art(sl_load *load, const sl_node *json) {
  sl_level_art art = {.path = sl_resolve_art(load, sl_text_member(json, "path"))};
  art.x = (uint32_t)sl_whole_member(load, json, "x", 0, 0, UINT32_MAX);
  art.y = (uint32_t)sl_whole_member(load, json, "y", 0, 0, UINT32_MAX);
  art.width = (uint32_t)sl_whole_member(load, json, "width", 0, 0, UINT32_MAX);
  art.height = (uint32_t)sl_whole_member(load, json, "height", 0, 0, UINT32_MAX);
  return art;
}

static void read_tiles(sl_load *load, const sl_node *list, sl_level_layer *layer) {
  sl_level_tile *tiles = sl_keep(load, sl_item_count(list), sizeof *tiles);
  for (size_t i = 0; tiles && i < sl_item_count(list); i++) {
    const sl_node *json = sl_item(list, i);
    tiles[layer->tile_count++] =
        (sl_level_tile){(uint32_t)sl_whole_member(load, json, "number", 0, 0, UINT32_MAX),
                        sl_as_truth(sl_member(json, "solid")) > 0,
                        sl_keep_text(load, sl_text_member(json, "class")),
                        sl_keep_properties(load, sl_member(json, "properties")),
                        read_art(load, sl_member(json, "art"))};
  }
  layer->tiles = tiles;
}

static void read_chunks(sl_load *load, const sl_node *list, sl_level_layer *layer) {
  sl_level_chunk *chunks = sl_keep(load, sl_item_count(list), sizeof *chunks);
  for (size_t i = 0; i < sl_item_count(list) && sl_sound(load); i++) {
    const sl_node *json = sl_item(list, i);
    sl_chunk chunk = {.column = sl_whole_member(load, json, "column", 0, INT32_MIN, INT32_MAX),
                      .row = sl_whole_member(load, json, "row", 0, INT32_MIN, INT32_MAX)};
    int64_t columns = sl_whole_member(load, json, "columns", 0, 0, INT32_MAX);
    int64_t rows = sl_whole_member(load, json, "rows", 0, 0, INT32_MAX);
    if (!sl_size_chunk(load, &chunk, (uint64_t)columns, (uint64_t)rows)) return;
    chunk.cells = sl_keep(load, sl_cell_count(&chunk), sizeof *chunk.cells);
    if (chunk.cells) sl_unpack_cells(load, sl_text_member(json, "numbers"), "zlib", &chunk);
    chunks[layer->chunk_count++] =
        (sl_level_chunk){chunk.column, chunk.row, chunk.columns, chunk.rows, chunk.cells};
  }
  layer->chunks = chunks;
}

static bool read_layer(sl_features *features, const sl_node *json) {
  sl_load *load = features->load;
  const char *name = sl_text_member(json, "name");
  sl_set_place(load, "layer \"%.80s\"", name);
  size_t index = load->layers.count;
  const sl_traits *first = sl_find_feature_layer(features, name);
  if (first && first->layer_index != index) {
    sl_traits namesake = *first;
    sl_add_layer(load, &namesake, "features");
  }
  if (!sl_sound(load)) return false;
  sl_level_layer *layer = &load->layers.items[index];
  layer->kind = sl_keep_text(load, sl_text_member(json, "kind"));
  layer->class_name = sl_keep_text(load, sl_text_member(json, "class"));
  layer->properties = sl_keep_properties(load, sl_member(json, "properties"));
  layer->origin = sl_pair_member(json, "origin", layer->origin);
  layer->cell_size = sl_pair_member(json, "cell_size", layer->cell_size);
  layer->items = (size_t)sl_whole_member(load, json, "cells", 0, 0, INT32_MAX);
  layer->solid = (size_t)sl_whole_member(load, json, "solid_cells", 0, 0, INT32_MAX);
  read_tiles(load, sl_array_member(load, json, "tiles"), layer);
  read_chunks(load, sl_array_member(load, json, "chunks"), layer);
  return sl_sound(load);
}

// Every stored cell is kept, so too many can be refused before any is unpacked.
static bool can_keep_cells(sl_load *load, const sl_node *layers) {
  double count = 0;
  for (size_t i = 0; i < sl_item_count(layers); i++) {
    const sl_node *chunks = sl_member(sl_item(layers, i), "chunks");
    for (size_t k = 0; k < sl_item_count(chunks); k++)
      count += sl_declared_cells(sl_item(chunks, k), "columns", "rows");
  }
  return sl_can_spend(load, (size_t)fmin(count, UINT32_MAX), sizeof(uint32_t));
}

bool sl_read_level_notes(sl_features *features, const sl_node *notes) {
  sl_load *load = features->load;
  sl_level *level = load->level;
  level->properties = sl_keep_properties(load, sl_member(notes, "properties"));
  level->place.position = sl_pair_member(notes, "at", level->place.position);
  level->place.size = sl_pair_member(notes, "size", level->place.size);
  level->place.depth = (int32_t)sl_whole_member(load, notes, "depth", 0, INT32_MIN, INT32_MAX);
  const sl_node *layers = sl_array_member(load, notes, "layers");
  if (!can_keep_cells(load, layers)) return false;
  for (size_t i = 0; i < sl_item_count(layers) && read_layer(features, sl_item(layers, i));) i++;
  return sl_sound(load);
}
