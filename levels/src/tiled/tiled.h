// Tiled (doc.mapeditor.org/en/stable/reference). A load goes through these files in order:
//   world.c     finds the maps of a world
//   xml.c       turns XML into the tree that the same file has as JSON
//   map.c       reads a map and its layers, with data.c for cells and objects.c for objects
//   tilesets.c  reads the tilesets and templates that those refer to
//   project.c   finds the project, whose classes give properties their defaults
//   rule.c      decides what is solid, with ground.c to tell a floor from terrain
//   walls.c     adds it all to the level, where placement.c says that it goes
#ifndef SL_TILED_TILED_H
#define SL_TILED_TILED_H

#include "load/grids.h"
#include "tiled/placement.h"

typedef struct tiled_object {
  sl_traits traits;
  double id, rotation;
  sl_vec2 size;
  tiled_figure figure;           // For a tile object, its image.
  const struct tiled_tile *tile; // NULL unless it is a tile object.
  uint32_t gid;
  const struct tiled_tileset_use *use; // What the gid counts from, if any tileset owns it.
} tiled_object;

typedef struct tiled_tile {
  uint32_t id;
  sl_traits traits;
  tiled_art art;
  tiled_object *colliders; // Its collision shapes.
  size_t collider_count;
  sl_level_art own_art;                // In a collection of images.
  const struct tiled_tileset *tileset; // NULL for a gid that no tileset owns.
} tiled_tile;

typedef struct tiled_tileset {
  tiled_tile plain;  // Stands for each tile that the file does not list.
  tiled_tile *tiles; // By id.
  size_t tile_count;
  tiled_grid grid; // What its colliders are drawn on.
  sl_tile_sheet sheet;
  bool has_marks;           // Some tile says whether it is solid.
  const char *missing_path; // If it stands in for a file that is not there.
} tiled_tileset;

typedef struct tiled_tileset_use {
  uint32_t first_gid;
  const tiled_tileset *tileset;
  const char *file; // Its canonical path, as a kept text; NULL if it is embedded.
} tiled_tileset_use;

// The tilesets of a map or template, by first gid.
typedef struct tiled_tilesets {
  tiled_tileset_use *uses;
  size_t count;
} tiled_tilesets;

typedef struct tiled_layer {
  const sl_node *json;
  sl_traits traits;
  sl_cell_layer cells; // Its index and origin are the layer's, for objects too.
  tiled_object *objects;
  size_t object_count;
  unsigned reasons; // Those that make a thing on it solid: see rule.c.
} tiled_layer;

// What the maps of one load share.
typedef struct tiled_project {
  const char *first_file; // The map or world that it is looked for beside.
  const char *path;       // NULL until it has been looked for, and "" if there is none.
  sl_table classes;       // By kept name.
  // What each file holds, by its kept path. That depends on the map's grid, which was this one.
  sl_table tileset_files, template_files;
  tiled_grid grid;
  size_t sure_cells; // On the layers unpacked so far that are solid whatever the others hold.
} tiled_project;

typedef struct tiled_map {
  sl_load *load;
  const char *file;
  tiled_project *project;
  tiled_grid grid;
  uint32_t columns;
  bool is_infinite;
  bool may_have_collision_layer; // A layer is named or marked as one, though it may be empty.
  tiled_tilesets tilesets;
  tiled_tile unknown_tile;   // For a gid that no tileset owns.
  bool in_collider_template; // One is being read, so another would be a loop.
  sl_traits traits;
  SL_LIST(tiled_layer) layers;
  sl_rings rings;
} tiled_map;

// Whether an object, tile or collision shape says that it blocks nothing, wherever it stands.
static inline bool sl_tiled_is_open(const sl_traits *own) {
  if (own->marked) return own->marked < 0;
  return own->sensor > 0 || (own->named | own->class_named) & SL_NAMED_SENSOR;
}

static inline bool sl_tiled_is_collision_layer(const sl_traits *layer) {
  return layer->marked > 0 || layer->named & SL_NAMED_COLLISION;
}

// Names the layer, and the object unless its id is 0, in later messages.
static inline void sl_tiled_set_place(tiled_map *map, const tiled_layer *layer, double id) {
  if (id == 0) sl_set_place(map->load, "layer \"%.80s\"", layer->traits.name);
  else sl_set_place(map->load, "layer \"%.80s\", object %.0f", layer->traits.name, id);
}

// ---- map.c ----

// Reads load->file's map, with its (0, 0) at `origin`, into `map`, which has its load and project.
bool sl_tiled_read_map(tiled_map *map, const sl_node *root, sl_vec2 origin);
// Decides what is solid on the maps that have been read, and adds them to the level.
bool sl_tiled_add_maps(tiled_map *maps, size_t count);

// ---- xml.c ----

// The tree of an XML or JSON file. An XML root's name is its "type".
const sl_node *sl_tiled_parse(sl_load *load, sl_text text);

// ---- data.c ----

// Lists a tile layer's chunks, with no cells yet.
bool sl_tiled_list_chunks(tiled_map *map, const sl_node *json, sl_cell_layer *cells);
// Fills and indexes them.
bool sl_tiled_read_cells(tiled_map *map, const sl_node *json, sl_cell_layer *cells);
// The same for cells that were not held. Their kinds stay as they have been judged.
bool sl_tiled_read_cells_again(tiled_map *map, const sl_node *json, sl_cell_layer *cells);

// ---- tilesets.c ----

// `list` is an array of tilesets or references to them.
bool sl_tiled_read_tilesets(tiled_map *map, const sl_node *list, tiled_tilesets *tilesets);
const tiled_tile *sl_tiled_find_tile(const tiled_map *map, const tiled_tilesets *tilesets,
                                     uint32_t gid);
// The tileset that owns the gid; else NULL.
const tiled_tileset_use *sl_tiled_find_use(const tiled_tilesets *tilesets, uint32_t gid);
// The map's gid for the tile of a template's object, which counts from the template's own tileset.
// 0 if the map does not list that.
uint32_t sl_tiled_gid_on_map(const tiled_map *map, const tiled_object *model);
sl_level_art sl_tiled_find_art(const tiled_map *map, uint32_t gid);
// The object that a template file holds, or NULL on failure.
const tiled_object *sl_tiled_find_template(tiled_map *map, const char *path);

// ---- project.c ----

// A list of properties, as files have it, as an object of plain values.
sl_node sl_tiled_plain_properties(sl_load *load, const sl_node *list);
// The custom properties of a map, layer, tile or object, as an object. A value that is of a class
// gets that class's defaults.
sl_node sl_tiled_properties(tiled_map *map, const sl_node *json);
// The traits of a tile or object, from its own class and properties.
sl_traits sl_tiled_read_traits(tiled_map *map, const char *name, const sl_node *json);
// Fills in whatever it does not say from the defaults of its class.
void sl_tiled_inherit_class(tiled_map *map, sl_traits *traits);

// ---- objects.c ----

// The class of a tile or object.
const char *sl_tiled_class(const sl_node *json);
// Reads an object that stands on `grid`. `model` is its template's object; it and `tilesets` may be
// NULL. What the object inherits from a tile is left to the caller.
bool sl_tiled_read_object(tiled_map *map, const tiled_grid *grid, const tiled_tilesets *tilesets,
                          const sl_node *json, const tiled_object *model, tiled_object *object);

// ---- ground.c ----

// What the cells on a map's layers of ground look like.
typedef enum tiled_ground {
  TILED_GROUND_UNKNOWN,
  TILED_GROUND_FLOOR,  // A layer of them covers the map.
  TILED_GROUND_TERRAIN // They lie along its bottom, under open sky.
} tiled_ground;

tiled_ground sl_tiled_judge_ground(const tiled_map *map);

// ---- rule.c ----

// Whether something on a layer that has been read will be solid, whatever the other layers hold.
bool sl_tiled_is_surely_solid(const tiled_map *map, const tiled_layer *layer);
// Gives each layer its reasons, and judges its kinds of cell.
bool sl_tiled_choose_rule(tiled_map *maps, size_t count);
bool sl_tiled_object_is_solid(const tiled_map *map, const tiled_layer *layer,
                              const tiled_object *object);

// ---- walls.c ----

bool sl_tiled_add_layer(tiled_map *map, tiled_layer *layer);

#endif
