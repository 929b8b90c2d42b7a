// Tiled (doc.mapeditor.org/en/stable/reference). A load goes through these files in order:
//   xml.c       turns XML into the tree that the same file has as JSON
//   map.c       reads the map and its layers, with data.c for cells and objects.c for objects
//   tilesets.c  reads the tilesets and templates that those refer to
//   rule.c      decides what is solid
//   walls.c     adds that to the level, where placement.c says that it goes
#ifndef SL_TILED_TILED_H
#define SL_TILED_TILED_H

#include "load/cells.h"
#include "tiled/placement.h"

typedef struct tiled_object {
  sl_traits traits;
  double id, rotation;
  sl_vec2 size;
  tiled_figure figure;           // For a tile object, its image.
  const struct tiled_tile *tile; // NULL unless it is a tile object.
  uint32_t gid;
} tiled_object;

typedef struct tiled_tile {
  uint32_t id;
  sl_traits traits;
  tiled_art art;
  tiled_object *colliders; // Its collision shapes.
  size_t collider_count;
} tiled_tile;

typedef struct tiled_tileset {
  tiled_tile plain;  // Stands for each tile that the file does not list.
  tiled_tile *tiles; // By id.
  size_t tile_count;
  tiled_grid grid; // What its colliders are drawn on.
} tiled_tileset;

typedef struct tiled_tileset_use {
  uint32_t first_gid;
  const tiled_tileset *tileset;
} tiled_tileset_use;

// The tilesets of a map or template, by first gid.
typedef struct tiled_tilesets {
  tiled_tileset_use *uses;
  size_t count;
} tiled_tilesets;

typedef struct tiled_layer {
  sl_traits traits;
  size_t index;        // In the level's list.
  sl_cell_layer cells; // Its origin is the layer's offset, for objects too.
  tiled_object *objects;
  size_t object_count;
} tiled_layer;

typedef struct tiled_map {
  sl_load *load;
  tiled_grid grid;
  uint32_t columns;
  bool is_infinite;
  tiled_tilesets tilesets;
  tiled_tile unknown_tile;                    // For a gid that no tileset owns.
  GHashTable *tileset_files, *template_files; // What each holds, by its kept path.
  bool in_collider_template;                  // One is being read, so another would be a loop.
  GArray *layers;
  unsigned rule; // The reasons that make a thing solid in this map.
} tiled_map;

// Names the layer, and the object unless its id is 0, in later messages.
static inline void sl_tiled_set_place(tiled_map *map, const tiled_layer *layer, double id) {
  if (id == 0) sl_set_place(map->load, "layer \"%.80s\"", layer->traits.name);
  else sl_set_place(map->load, "layer \"%.80s\", object %.0f", layer->traits.name, id);
}

// ---- xml.c ----

// The tree of an XML or JSON file. An XML root's name is its "type".
json_t *sl_tiled_parse(sl_load *load, sl_text text);

// ---- data.c ----

bool sl_tiled_read_cells(tiled_map *map, const json_t *json, sl_cell_layer *cells);

// ---- tilesets.c ----

// `list` is an array of tilesets or references to them.
bool sl_tiled_read_tilesets(tiled_map *map, const json_t *list, tiled_tilesets *tilesets);
const tiled_tile *sl_tiled_find_tile(const tiled_map *map, const tiled_tilesets *tilesets,
                                     uint32_t gid);
// The object that a template file holds, or NULL on failure.
const tiled_object *sl_tiled_find_template(tiled_map *map, const char *path);

// ---- objects.c ----

// The custom properties of a layer, tile or object, as an object; NULL if it has none.
json_t *sl_tiled_properties(sl_load *load, const json_t *json);
// The class of a tile or object.
const char *sl_tiled_class(const json_t *json);
// Reads an object that stands on `grid`. `model` is its template's object; it and `tilesets` may be
// NULL. What the object inherits from a tile is left to the caller.
bool sl_tiled_read_object(tiled_map *map, const tiled_grid *grid, const tiled_tilesets *tilesets,
                          const json_t *json, const tiled_object *model, tiled_object *object);

// ---- rule.c ----

void sl_tiled_choose_rule(tiled_map *map);
bool sl_tiled_tile_is_solid(const tiled_map *map, const tiled_layer *layer, const tiled_tile *tile);
bool sl_tiled_object_is_solid(const tiled_map *map, const tiled_layer *layer,
                              const tiled_object *object);

// ---- walls.c ----

bool sl_tiled_add_layer(tiled_map *map, tiled_layer *layer);

#endif
