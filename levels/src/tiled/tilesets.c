// Tilesets and templates. Each file is read once, and references that could loop are refused.
#include "tiled/tiled.h"

#include <stdlib.h>

static sl_vec2 read_size(sl_load *load, const sl_node *json, const char *width, const char *height,
                         sl_vec2 fallback) {
  sl_vec2 size = sl_vector_members(load, json, width, height);
  return size.x > 0 && size.y > 0 ? size : fallback;
}

static sl_vec2 read_alignment(const tiled_map *map, const sl_node *json) {
  static const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                      "right",   "bottomleft", "bottom",   "bottomright"};
  for (size_t i = 0; i < SL_LENGTH(names); i++) {
    size_t row = i / 3;
    if (sl_member_is(json, "objectalignment", names[i]))
      return (sl_vec2){(double)(i % 3) / 2, (double)row / 2};
  }
  return (sl_vec2){map->grid.orientation == TILED_ISOMETRIC ? 0.5 : 0, 1};
}

static bool read_collider(tiled_map *map, const tiled_tileset *tileset, const sl_node *json,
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
  if (!sl_sound(map->load) ||
      !sl_tiled_read_object(map, &tileset->grid, NULL, json, model, collider))
    return false;
  sl_tiled_inherit_class(map, &collider->traits);
  return true;
}

static bool read_colliders(tiled_map *map, const tiled_tileset *tileset, const sl_node *objects,
                           tiled_tile *tile) {
  tile->colliders = sl_scratch(map->load, sl_item_count(objects), sizeof *tile->colliders);
  for (size_t i = 0; tile->colliders && i < sl_item_count(objects); i++) {
    tiled_object *collider = &tile->colliders[tile->collider_count];
    if (!read_collider(map, tileset, sl_item(objects, i), collider)) return false;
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

static bool read_tile(tiled_map *map, tiled_tileset *tileset, const sl_node *json) {
  sl_load *load = map->load;
  tiled_tile *tile = &tileset->tiles[tileset->tile_count++];
  tile->id = (uint32_t)sl_whole_member(load, json, "id", 0, 0, SL_LEVEL_TILE_BITS);
  tile->traits = sl_tiled_read_traits(map, "", json);
  sl_tiled_inherit_class(map, &tile->traits);
  tile->art = tileset->plain.art;
  tile->art.size = read_size(load, json, "imagewidth", "imageheight", tile->art.size);
  tile->art.size = read_size(load, json, "width", "height", tile->art.size);
  sl_tile_sheet image = {.path = sl_resolve_art(load, sl_text_member(json, "image")),
                         .tile_size = tile->art.size,
                         .width = tile->art.size.x};
  tile->own_art = sl_art_on_sheet(&image, 0);
  tile->own_art.x = (uint32_t)sl_whole_member(load, json, "x", 0, 0, UINT32_MAX);
  tile->own_art.y = (uint32_t)sl_whole_member(load, json, "y", 0, 0, UINT32_MAX);
  const sl_node *objects = sl_array_member(load, sl_member(json, "objectgroup"), "objects");
  if (objects && !read_colliders(map, tileset, objects, tile)) return false;
  sl_inherit(load, &tile->traits, &tileset->plain.traits);
  tile->tileset = tileset;
  tileset->has_marks |= tile->traits.marked != 0;
  return sl_sound(load);
}

// Before 1.2, JSON keeps tiles and their properties in two objects whose keys are ids.
static const sl_node *list_old_tiles(sl_load *load, const sl_node *json) {
  const sl_node *tiles = sl_member(json, "tiles");
  const sl_node *properties = sl_member(json, "tileproperties");
  sl_table unclaimed = {0}; // Properties by their tile's kept id.
  for (size_t i = 0; i < sl_member_count(properties); i++) {
    const sl_node *entry = &properties->children[i];
    sl_table_put(load, &unclaimed, sl_address_key(sl_keep_text(load, entry->key)), entry);
  }
  sl_tree_builder list = {.load = load};
  size_t listed = sl_member_count(tiles);
  for (size_t i = 0; i < listed + sl_member_count(properties); i++) {
    const sl_node *entry = i < listed ? &tiles->children[i] : &properties->children[i - listed];
    uint64_t key = sl_address_key(sl_keep_text(load, entry->key));
    const sl_node *own = sl_table_get(load, &unclaimed, key);
    if (own == json) continue;
    sl_table_put(load, &unclaimed, key, json); // The tileset itself stands for "claimed".
    size_t count = i < listed ? sl_member_count(entry) : 0;
    for (size_t k = 0; k < count; k++) sl_push_node(&list, entry->children[k]);
    sl_node named = own ? *own : sl_object_node(NULL, 0);
    named.key = "properties";
    sl_push_node(&list, named);
    sl_push_node(&list, sl_string_node("id", entry->key));
    sl_push_parent(&list, SL_MEMBERS, count + 2);
  }
  sl_push_parent(&list, SL_ITEMS, list.stack.count);
  return sl_pop_node(&list);
}

// Orders tiles and tileset uses, which both start with a number.
static int compare_first_numbers(const void *a, const void *b) {
  return (*(const uint32_t *)a > *(const uint32_t *)b) -
         (*(const uint32_t *)a < *(const uint32_t *)b);
}

static sl_tile_sheet read_sheet(sl_load *load, const sl_node *json, sl_vec2 tile_size) {
  sl_tile_sheet sheet = {.path = sl_resolve_art(load, sl_text_member(json, "image")),
                         .tile_size = tile_size};
  sheet.margin = sl_number_member(load, json, "margin", 0);
  sheet.spacing = sl_number_member(load, json, "spacing", 0);
  double columns = sl_number_member(load, json, "columns", 0);
  sheet.width = columns > 0 ? sheet.margin + columns * (tile_size.x + sheet.spacing)
                            : sl_number_member(load, json, "imagewidth", 0);
  return sheet;
}

static tiled_tileset *read_tileset(tiled_map *map, const sl_node *json) {
  sl_load *load = map->load;
  sl_set_place(load, "tileset \"%.80s\"", sl_text_member(json, "name"));
  const sl_node *tiles = sl_member(json, "tiles");
  if (!sl_node_is(tiles, SL_ITEMS)) tiles = list_old_tiles(load, json);
  tiled_tileset *tileset = sl_scratch(load, 1, sizeof *tileset);
  if (!tileset) return NULL;
  tileset->tiles = sl_scratch(load, sl_item_count(tiles), sizeof *tileset->tiles);
  const sl_node *offset = sl_member(json, "tileoffset");
  sl_node properties = sl_tiled_properties(map, json);
  tileset->plain.traits = sl_read_traits(load, "", "", &properties);
  tileset->plain.tileset = tileset;
  tileset->plain.art =
      (tiled_art){.size = read_size(load, json, "tilewidth", "tileheight", map->grid.cell),
                  .offset = sl_vector_members(load, offset, "x", "y"),
                  .alignment = read_alignment(map, json),
                  .fits_cell = sl_member_is(json, "tilerendersize", "grid"),
                  .keeps_aspect = sl_member_is(json, "fillmode", "preserve-aspect-fit")};
  tileset->sheet = read_sheet(load, json, tileset->plain.art.size);
  const sl_node *grid = sl_member(json, "grid");
  tileset->grid =
      (tiled_grid){.orientation = sl_member_is(grid, "orientation", "isometric") ? TILED_ISOMETRIC
                                                                                 : TILED_ORTHOGONAL,
                   .cell = read_size(load, grid, "width", "height", tileset->plain.art.size),
                   .rows = 1};
  for (size_t i = 0; i < sl_item_count(tiles) && sl_sound(load); i++)
    read_tile(map, tileset, sl_item(tiles, i));
  if (!sl_sound(load)) return NULL;
  qsort(tileset->tiles, tileset->tile_count, sizeof *tileset->tiles, compare_first_numbers);
  return tileset;
}

typedef const void *file_reader(tiled_map *map, const sl_node *root);

// What `read` makes of the file, which it is shown only the first time.
static const void *read_once(tiled_map *map, sl_table *known, const char *resolved,
                             const char *role, file_reader *read) {
  sl_load *load = map->load;
  const void *content = sl_table_get(load, known, sl_address_key(resolved));
  if (content) return content;
  const char *file = load->file;
  sl_text text;
  if (!sl_follow_path(load, resolved, role, &text)) return NULL;
  const sl_node *root = sl_tiled_parse(load, text);
  if (!root) return NULL;
  const char *type = sl_member(root, "layers") ? "map" : sl_text_member(root, "type");
  if (root->type != SL_MEMBERS || (*type && !sl_is_key(type, role)))
    SL_MALFORMED(load, "\"%s\" refers to it as a %s, but it is %s%.40s", file, role,
                 *type ? "a " : "not one", type);
  content = sl_sound(load) ? read(map, root) : NULL;
  load->file = file;
  if (content) sl_table_put(load, known, sl_address_key(resolved), content);
  return content;
}

static const void *read_tileset_file(tiled_map *map, const sl_node *root) {
  if (sl_member(root, "source"))
    SL_MALFORMED(map->load, "a tileset file cannot refer to itself or to another tileset");
  else if (!sl_member(root, "tilewidth") && !sl_member(root, "tiles") && !sl_member(root, "name"))
    SL_MALFORMED(map->load, "expected a tileset, but it has no name, tiles or tile size");
  return sl_sound(map->load) ? read_tileset(map, root) : NULL;
}

// A tileset that is missing gets one with no tiles in its place, as the map may not need it.
static const tiled_tileset *find_tileset(tiled_map *map, const char *source) {
  sl_load *load = map->load;
  const char *path = sl_resolve_path(load, source);
  sl_file_state state = sl_find_file(load, path);
  if (state != SL_FILE_MISSING && state != SL_FILE_PENDING)
    return read_once(map, &map->project->tileset_files, path, "tileset", read_tileset_file);
  tiled_tileset *stand_in = read_tileset(map, NULL);
  if (stand_in) stand_in->missing_path = path;
  sl_warn(load, "Its tileset \"%.400s\" is missing, so those tiles have no properties or shapes.",
          path);
  return stand_in;
}

bool sl_tiled_read_tilesets(tiled_map *map, const sl_node *list, tiled_tilesets *tilesets) {
  sl_load *load = map->load;
  tilesets->uses = sl_scratch(load, sl_item_count(list), sizeof *tilesets->uses);
  for (size_t i = 0; i < sl_item_count(list) && sl_sound(load); i++) {
    const sl_node *json = sl_item(list, i);
    const char *source = sl_text_member(json, "source");
    tiled_tileset_use *use = &tilesets->uses[tilesets->count++];
    sl_clear_place(load);
    use->first_gid = (uint32_t)sl_whole_member(load, json, "firstgid", 1, 0, SL_LEVEL_TILE_BITS);
    bool is_built_into_tiled = sl_starts_with(source, ":/") || sl_starts_with(source, "qrc:/");
    use->tileset =
        *source && !is_built_into_tiled ? find_tileset(map, source) : read_tileset(map, json);
    if (*source) use->file = sl_host_canonical_path(load, sl_resolve_path(load, source));
  }
  if (!sl_sound(load)) return false;
  qsort(tilesets->uses, tilesets->count, sizeof *tilesets->uses, compare_first_numbers);
  return true;
}

const tiled_tileset_use *sl_tiled_find_use(const tiled_tilesets *tilesets, uint32_t gid) {
  gid &= SL_LEVEL_TILE_BITS;
  size_t below = 0;
  for (size_t end = tilesets->count; below < end;) {
    size_t middle = (below + end) / 2;
    if (tilesets->uses[middle].first_gid <= gid) below = middle + 1;
    else end = middle;
  }
  return below ? &tilesets->uses[below - 1] : NULL;
}

uint32_t sl_tiled_gid_on_map(const tiled_map *map, const tiled_object *model) {
  const tiled_tileset_use *own = model->use;
  if (!own || !own->file || !sl_spend(map->load, map->tilesets.count, 1)) return 0;
  for (size_t i = 0; i < map->tilesets.count; i++) {
    const tiled_tileset_use *use = &map->tilesets.uses[i];
    if (use->file == own->file) return model->gid - own->first_gid + use->first_gid;
  }
  return 0;
}

const tiled_tile *sl_tiled_find_tile(const tiled_map *map, const tiled_tilesets *tilesets,
                                     uint32_t gid) {
  gid &= SL_LEVEL_TILE_BITS;
  const tiled_tileset_use *use = sl_tiled_find_use(tilesets, gid);
  if (!use) {
    sl_warn(map->load, "Tile %u is in no tileset, so it has no properties or collision shapes.",
            gid);
    return &map->unknown_tile;
  }
  const tiled_tileset *tileset = use->tileset;
  uint32_t id = gid - use->first_gid;
  const tiled_tile *tile =
      bsearch(&id, tileset->tiles, tileset->tile_count, sizeof *tile, compare_first_numbers);
  return tile ? tile : &tileset->plain;
}

sl_level_art sl_tiled_find_art(const tiled_map *map, uint32_t gid) {
  gid &= SL_LEVEL_TILE_BITS;
  const tiled_tile *tile = sl_tiled_find_tile(map, &map->tilesets, gid);
  if (!tile->tileset || !*tile->tileset->sheet.path) return tile->own_art;
  uint32_t first = sl_tiled_find_use(&map->tilesets, gid)->first_gid;
  return sl_art_on_sheet(&tile->tileset->sheet, gid - first);
}

static const void *read_template_file(tiled_map *map, const sl_node *root) {
  sl_load *load = map->load;
  const sl_node *json = sl_member(root, "object");
  if (!json) SL_MALFORMED(load, "the template has no object");
  if (sl_member(json, "template"))
    SL_MALFORMED(load, "a template cannot refer to itself or to another template");
  tiled_object *object = sl_scratch(load, 1, sizeof *object);
  tiled_tilesets tilesets = {0};
  const sl_node *tileset = sl_member(root, "tileset");
  sl_node list = {.type = SL_ITEMS, .count = tileset != NULL, .children = tileset};
  bool read = sl_sound(load) && sl_tiled_read_tilesets(map, &list, &tilesets) &&
              sl_tiled_read_object(map, &map->grid, &tilesets, json, NULL, object);
  return read ? object : NULL;
}

const tiled_object *sl_tiled_find_template(tiled_map *map, const char *path) {
  return read_once(map, &map->project->template_files, sl_resolve_path(map->load, path), "template",
                   read_template_file);
}
