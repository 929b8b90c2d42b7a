// Tilesets and templates. Each file is read once, and references that could loop are refused.
#include "tiled/tiled.h"

#include <stdlib.h>

static sl_vec2 read_size(sl_load *load, const json_t *json, const char *width, const char *height,
                         sl_vec2 fallback) {
  sl_vec2 size = {sl_number_member(load, json, width, 0), sl_number_member(load, json, height, 0)};
  return size.x > 0 && size.y > 0 ? size : fallback;
}

static sl_vec2 read_alignment(const tiled_map *map, const json_t *json) {
  static const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                      "right",   "bottomleft", "bottom",   "bottomright"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    size_t row = i / 3;
    if (sl_member_is(json, "objectalignment", names[i]))
      return (sl_vec2){(double)(i % 3) / 2, (double)row / 2};
  }
  return (sl_vec2){map->grid.orientation == TILED_ISOMETRIC ? 0.5 : 0, 1};
}

static bool read_collider(tiled_map *map, const tiled_tileset *tileset, const json_t *json,
                          tiled_object *collider) {
  const char *path = sl_text_member(json, "template");
  const tiled_object *model = NULL;
  if (*path) {
    if (map->in_collider_template)
      return SL_MALFORMED(map->load, "a tileset cannot refer to itself through a template");
    map->in_collider_template = true;
    model = sl_tiled_find_template(map, path);
    map->in_collider_template = false;
  }
  return sl_sound(map->load) &&
         sl_tiled_read_object(map, &tileset->grid, NULL, json, model, collider);
}

static bool read_colliders(tiled_map *map, const tiled_tileset *tileset, const json_t *objects,
                           tiled_tile *tile) {
  tile->colliders = sl_scratch(map->load, json_array_size(objects), sizeof *tile->colliders);
  for (size_t i = 0; tile->colliders && i < json_array_size(objects); i++) {
    tiled_object *collider = &tile->colliders[tile->collider_count];
    if (!read_collider(map, tileset, json_array_get(objects, i), collider)) return false;
    if (!sl_tiled_figure_blocks(&collider->figure)) continue;
    if (tileset->grid.orientation == TILED_ISOMETRIC)
      collider->figure.frame.origin.y += tile->art.size.y - tileset->grid.cell.y;
    // A mark on a collider speaks for its tile.
    if (collider->traits.marked > 0 && !tile->traits.marked) {
      tile->traits.marked = 1;
      tile->traits.mark = collider->traits.mark;
    }
    if (!tile->traits.chosen && collider->traits.chosen > 0) tile->traits.chosen = 1;
    tile->collider_count++;
  }
  return sl_sound(map->load);
}

static bool read_tile(tiled_map *map, tiled_tileset *tileset, const json_t *json) {
  sl_load *load = map->load;
  tiled_tile *tile = &tileset->tiles[tileset->tile_count++];
  tile->id = (uint32_t)sl_whole_member(load, json, "id", 0, 0, TILED_ID_BITS);
  tile->traits = sl_read_traits(load, "", sl_tiled_class(json), sl_tiled_properties(load, json));
  tile->art = tileset->plain.art;
  tile->art.size = read_size(load, json, "imagewidth", "imageheight", tile->art.size);
  tile->art.size = read_size(load, json, "width", "height", tile->art.size);
  const json_t *objects = sl_array_member(load, sl_member(json, "objectgroup"), "objects");
  if (objects && !read_colliders(map, tileset, objects, tile)) return false;
  sl_inherit(&tile->traits, &tileset->plain.traits);
  return sl_sound(load);
}

// Before 1.2, JSON keeps tiles and their properties in two objects whose keys are ids.
static const json_t *list_old_tiles(sl_load *load, const json_t *json) {
  json_t *list = sl_hold(load, json_array());
  json_t *tiles = sl_member(json, "tiles");
  json_t *properties = sl_member(json, "tileproperties");
  const char *id = NULL;
  json_t *value = NULL;
  json_object_foreach(tiles, id, value) {
    json_object_set_new(value, "id", json_string(id));
    json_object_set(value, "properties", json_object_get(properties, id));
    json_array_append(list, value);
  }
  json_object_foreach(properties, id, value) {
    if (!json_object_get(tiles, id) && sl_spend(load, 1, SL_OBJECT_COST + 2 * SL_MEMBER_COST))
      json_array_append_new(list, json_pack("{sssO}", "id", id, "properties", value));
  }
  return list;
}

// Orders tiles and tileset uses, which both start with a number.
static int compare_first_numbers(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) -
         (*(const uint32_t *)a < *(const uint32_t *)b);
}

static const tiled_tileset *read_tileset(tiled_map *map, const json_t *json) {
  sl_load *load = map->load;
  sl_set_place(load, "tileset \"%.80s\"", sl_text_member(json, "name"));
  const json_t *tiles = sl_member(json, "tiles");
  if (!json_is_array(tiles)) tiles = list_old_tiles(load, json);
  tiled_tileset *tileset = sl_scratch(load, 1, sizeof *tileset);
  if (!tileset) return NULL;
  tileset->tiles = sl_scratch(load, json_array_size(tiles), sizeof *tileset->tiles);
  const json_t *offset = sl_member(json, "tileoffset");
  tileset->plain.traits = sl_read_traits(load, "", "", sl_tiled_properties(load, json));
  tileset->plain.art = (tiled_art){
      .size = read_size(load, json, "tilewidth", "tileheight", map->grid.cell),
      .offset = {sl_number_member(load, offset, "x", 0), sl_number_member(load, offset, "y", 0)},
      .alignment = read_alignment(map, json),
      .fits_cell = sl_member_is(json, "tilerendersize", "grid"),
      .keeps_aspect = sl_member_is(json, "fillmode", "preserve-aspect-fit")};
  const json_t *grid = sl_member(json, "grid");
  tileset->grid =
      (tiled_grid){.orientation = sl_member_is(grid, "orientation", "isometric") ? TILED_ISOMETRIC
                                                                                 : TILED_ORTHOGONAL,
                   .cell = read_size(load, grid, "width", "height", tileset->plain.art.size),
                   .rows = 1};
  for (size_t i = 0; i < json_array_size(tiles) && sl_sound(load); i++)
    read_tile(map, tileset, json_array_get(tiles, i));
  if (!sl_sound(load)) return NULL;
  qsort(tileset->tiles, tileset->tile_count, sizeof *tileset->tiles, compare_first_numbers);
  return tileset;
}

typedef const void *file_reader(tiled_map *map, const json_t *root);

// What `read` makes of the file, which it is shown only the first time.
static const void *read_once(tiled_map *map, GHashTable *known, const char *path, const char *role,
                             file_reader *read) {
  sl_load *load = map->load;
  const char *resolved = sl_resolve_path(load, path);
  const void *content = g_hash_table_lookup(known, resolved);
  if (content) return content;
  const char *file = load->file;
  sl_text text;
  if (!sl_follow_path(load, resolved, role, &text)) return NULL;
  const json_t *root = sl_tiled_parse(load, text);
  if (!root) return NULL;
  const char *type = sl_member(root, "layers") ? "map" : sl_text_member(root, "type");
  if (!json_is_object(root) || (*type && !sl_is_key(type, role)))
    SL_MALFORMED(load, "\"%s\" refers to it as a %s, but it is %s%.40s", file, role,
                 *type ? "a " : "not one", type);
  content = sl_sound(load) ? read(map, root) : NULL;
  load->file = file;
  g_hash_table_insert(known, (void *)resolved, (void *)content);
  return content;
}

static const void *read_tileset_file(tiled_map *map, const json_t *root) {
  if (sl_member(root, "source"))
    SL_MALFORMED(map->load, "a tileset file cannot refer to itself or to another tileset");
  else if (!sl_member(root, "tilewidth") && !sl_member(root, "tiles") && !sl_member(root, "name"))
    SL_MALFORMED(map->load, "expected a tileset, but it has no name, tiles or tile size");
  return sl_sound(map->load) ? read_tileset(map, root) : NULL;
}

bool sl_tiled_read_tilesets(tiled_map *map, const json_t *list, tiled_tilesets *tilesets) {
  sl_load *load = map->load;
  tilesets->uses = sl_scratch(load, json_array_size(list), sizeof *tilesets->uses);
  for (size_t i = 0; i < json_array_size(list) && sl_sound(load); i++) {
    const json_t *json = json_array_get(list, i);
    const char *source = sl_text_member(json, "source");
    tiled_tileset_use *use = &tilesets->uses[tilesets->count++];
    sl_clear_place(load);
    use->first_gid = (uint32_t)sl_whole_member(load, json, "firstgid", 1, 0, TILED_ID_BITS);
    bool is_built_into_tiled = g_str_has_prefix(source, ":/") || g_str_has_prefix(source, "qrc:/");
    use->tileset = *source && !is_built_into_tiled
                       ? read_once(map, map->tileset_files, source, "tileset", read_tileset_file)
                       : read_tileset(map, json);
  }
  if (!sl_sound(load)) return false;
  qsort(tilesets->uses, tilesets->count, sizeof *tilesets->uses, compare_first_numbers);
  return true;
}

const tiled_tile *sl_tiled_find_tile(const tiled_map *map, const tiled_tilesets *tilesets,
                                     uint32_t gid) {
  gid &= TILED_ID_BITS;
  size_t below = 0; // How many tilesets start at or before the gid.
  for (size_t end = tilesets->count; below < end;) {
    size_t middle = (below + end) / 2;
    if (tilesets->uses[middle].first_gid <= gid) below = middle + 1;
    else end = middle;
  }
  if (below == 0) {
    sl_warn(map->load, "Tile %u is in no tileset, so it has no properties or collision shapes.",
            gid);
    return &map->unknown_tile;
  }
  const tiled_tileset *tileset = tilesets->uses[below - 1].tileset;
  uint32_t id = gid - tilesets->uses[below - 1].first_gid;
  const tiled_tile *tile =
      bsearch(&id, tileset->tiles, tileset->tile_count, sizeof *tile, compare_first_numbers);
  return tile ? tile : &tileset->plain;
}

static const void *read_template_file(tiled_map *map, const json_t *root) {
  sl_load *load = map->load;
  const json_t *json = sl_member(root, "object");
  if (!json) SL_MALFORMED(load, "the template has no object");
  if (sl_member(json, "template"))
    SL_MALFORMED(load, "a template cannot refer to itself or to another template");
  tiled_object *object = sl_scratch(load, 1, sizeof *object);
  tiled_tilesets tilesets = {0};
  json_t *list = sl_hold(load, json_pack("[O*]", sl_member(root, "tileset")));
  bool read = sl_sound(load) && sl_tiled_read_tilesets(map, list, &tilesets) &&
              sl_tiled_read_object(map, &map->grid, &tilesets, json, NULL, object);
  return read ? object : NULL;
}

const tiled_object *sl_tiled_find_template(tiled_map *map, const char *path) {
  return read_once(map, map->template_files, path, "template", read_template_file);
}
