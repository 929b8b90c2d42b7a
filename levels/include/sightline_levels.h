// Level files to scenes: Tiled, LDtk, Universal VTT, pictures, text grids, WKT and GeoJSON. Link
// sightline_levels.
//
// The general rules of <sightline.h> hold here too, but memory comes from malloc and GLib, which
// ends the process if the system has none left; a load keeps within the limits below. A level is
// plain data that owns all that it points to, and any number of threads may read one. Its text is
// UTF-8, and missing text is "", never NULL.
#ifndef SIGHTLINE_LEVELS_H
#define SIGHTLINE_LEVELS_H

#include <sightline.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A load past any of these limits fails with SL_LEVEL_LIMIT.
#define SL_LEVEL_MAX_FILE (256U << 20) ///< Bytes in one file.
#define SL_LEVEL_MAX_MEMORY (1U << 30) ///< Bytes, as estimated, for all files and what they hold.
#define SL_LEVEL_MAX_CELLS (1U << 26)  ///< Cells in one layer or picture, and in all solid layers.
#define SL_LEVEL_MAX_READ_CELLS (1U << 30) ///< Cells in all layers together, decoration included.
#define SL_LEVEL_MAX_NESTING 200           ///< Depth of brackets or elements.

// ---- What a level holds ----

/// A custom property.
typedef struct sl_level_property {
  const char *name, *value;
  bool is_json; ///< The value is a number, boolean, null, list or object, spelled as in JSON.
} sl_level_property;

/// What the author wrote on a thing, by name.
typedef struct sl_level_properties {
  const sl_level_property *items;
  size_t count;
} sl_level_properties;

/// A tile number is a Tiled gid, an IntGrid value, an LDtk tile's id plus one, a CSV's number (plus
/// one where -1 means empty) or a text grid's character. 0 is an empty cell. These bits leave out
/// the four above them, which flip the tile as in Tiled.
#define SL_LEVEL_TILE_BITS 0x0FFFFFFFU

/// Anything that the author placed, solid or not: an object, an entity, a feature, a door.
typedef struct sl_level_object {
  const char *name, *class_name, *layer;
  const char *id;    ///< As the file has it.
  bool id_is_number; ///< Whether the file spells it without quotes.
  bool solid;        ///< Whether it is among the obstacles too.
  uint32_t part;     ///< Its place in a multi-geometry, whose parts are consecutive objects.
  uint32_t tile;     ///< The number of the tile that it shows; else 0.
  sl_shape shape;    ///< In its place. The count is 0 for a feature with no geometry.
  sl_vec2 position;  ///< Its middle; for one of Tiled's polygons or polylines, its origin.
  sl_vec2 size;      ///< Its width and height before it is turned.
  double angle;      ///< How far it is turned, in radians.
  /// All of them, with those that it inherits. A `texture` or `sprite` is resolved as below.
  sl_level_properties properties;
  sl_level_properties foreign_members; ///< A GeoJSON feature's other members, to be written back.
} sl_level_object;

/// In place of an object's index: there is none.
#define SL_LEVEL_NO_OBJECT SIZE_MAX

/// A shape or a tile grid, with what the file says about it.
typedef struct sl_level_obstacle {
  bool is_tiles;
  sl_shape shape;              ///< Unless is_tiles: already in its place.
  sl_tiles tiles;              ///< If is_tiles.
  sl_vec2 position;            ///< Where a grid's (0, 0) goes. Zero for a shape.
  sl_obstacle_options options; ///< Its `user` is this obstacle's index in the level.
  const char *name, *layer;    ///< One with no name goes by its class.
  const char *texture; ///< A path resolved against the file if it has a dot, else a name: "brick".
  double base;         ///< How high its underside is; 0 unless given.
  double height;       ///< From its base to its top; 0 if not given.
  uint32_t color;      ///< 0xAARRGGBB; 0 if not given.
  const char *class_name;
  sl_level_properties properties; ///< Those of its object or tile. A grid has its layer's.
  size_t object;                  ///< Its index in `objects`, or SL_LEVEL_NO_OBJECT for cells.
  size_t layer_index;             ///< Its index in `layers`.
  const uint32_t *tile_numbers;   ///< For sl_level_tile_at: a grid's rows, one number, or NULL.
  size_t tile_stride;             ///< Numbers from one of those rows to the next.
} sl_level_obstacle;

/// A named place that blocks nothing: a start, a light, an item.
typedef struct sl_level_marker {
  const char *name, *layer;
  sl_vec2 position;
  double angle;   ///< Radians, from its `angle` property in degrees or its rotation; else 0.
  bool is_light;  ///< Its `light` property is true, or it is named as a light, lamp or torch.
  double range;   ///< From its `range` property; SL_UNLIMITED if not given.
  uint32_t color; ///< 0xAARRGGBB; 0 if not given.
  sl_level_properties properties; ///< Those with no field above. A `sprite` is as a texture.
  size_t object;                  ///< Its index in `objects`, which has its class, size and shape.
} sl_level_marker;

/// A rectangle of a layer's cells.
typedef struct sl_level_chunk {
  int64_t column, row;
  uint32_t columns, rows;
  const uint32_t *tile_numbers; ///< In row order.
} sl_level_chunk;

/// A rectangle of a picture's file.
typedef struct sl_level_art {
  const char *path; ///< Resolved as a texture's is; "" if there is none. It need not exist.
  uint32_t x, y, width, height;
} sl_level_art;

/// A tile that a layer uses.
typedef struct sl_level_tile {
  uint32_t number; ///< As the cells have it, flips included.
  bool solid;
  const char *class_name;
  sl_level_properties properties;
  sl_level_art art;
} sl_level_tile;

/// A layer of the file, solid or not.
typedef struct sl_level_layer {
  const char *name;
  const char *kind; ///< "tiles", "objects", "intgrid", "entities", "features" or "grid".
  size_t items;     ///< Its objects, or its cells that are not empty.
  size_t solid;     ///< How many of those are solid.
  const char *class_name;
  sl_level_properties properties;
  sl_vec2 origin, cell_size;    ///< Its offset, and the size of its cells if it has any.
  const sl_level_chunk *chunks; ///< Its cells: one chunk, unless the map is infinite.
  size_t chunk_count;
  const sl_level_tile *tiles; ///< In order of their numbers.
  size_t tile_count;
} sl_level_layer;

/// Where a level lies in its world.
typedef struct sl_level_place {
  sl_vec2 position, size; ///< The size is 0 if the world does not give it.
  int32_t depth;          ///< Its floor, in LDtk.
} sl_level_place;

/// How longitude and latitude became metres: x is east of `origin`, and y is south of it.
typedef struct sl_level_projection {
  bool geographic; ///< If false, the level is in the file's own coordinates.
  sl_vec2 origin;  ///< Longitude and latitude.
} sl_level_projection;

/// What a level file holds.
typedef struct sl_level {
  /// "WKT", "GeoJSON", "Tiled", "Tiled world", "LDtk", "Universal VTT", "PNG", "text grid", "CSV",
  /// "CSV with WKT" or "Moving AI".
  const char *format;
  const char *rule; ///< A phrase that says what was taken as solid.
  const char *name; ///< Which of `level_names` this is; else "".
  double cell_size; ///< The width of a tile, as a hint of scale; 0 if the format has none.
  const sl_level_obstacle *obstacles;
  size_t obstacle_count;
  const sl_level_marker *markers;
  size_t marker_count;
  const sl_level_layer *layers;
  size_t layer_count;
  const char *const *property_names; ///< What sl_level_options.properties can choose from.
  size_t property_count;
  const char *const *level_names; ///< The levels of an LDtk project, or the maps of a Tiled world.
  size_t level_count;
  const char *const *warnings; ///< Whole sentences, for the user to see.
  size_t warning_count;
  const sl_level_object *objects;
  size_t object_count;
  sl_level_properties properties;     ///< Those of the map or level itself.
  const sl_level_place *level_places; ///< One for each of `level_names`.
  sl_level_place place;               ///< This level's own; with no world, just the map's size.
  sl_level_projection projection;
  const void *picture; ///< A Universal VTT map's PNG, JPEG or WebP file; else NULL.
  size_t picture_size;
  const char *const *files; ///< Every file that was read, and the pictures and levels they name.
  size_t file_count;
  bool dropped_z; ///< Its positions had a third number, which a level does not hold.
  sl_level_properties foreign_members; ///< A GeoJSON file's other members, such as `crs`.
  /// Foreign members that have no place to be kept, such as a geometry's, as a list for people:
  /// `"title", "srid"`. Else NULL.
  const char *dropped_members;
} sl_level;

// ---- Reading ----

/// Whether a file's numbers are flat, or longitude and latitude.
typedef enum sl_level_coordinates {
  /// Degrees if GeoJSON or a table fits their ranges, spans under one and is over one from (0, 0).
  SL_LEVEL_GUESS_COORDINATES,
  SL_LEVEL_FLAT,
  SL_LEVEL_DEGREES ///< Longitude and latitude.
} sl_level_coordinates;

/// All zeros are the defaults. Names match in any letter case. Given layers, all that is on them is
/// solid; given properties, all that has one; given both, all on those layers that has one.
typedef struct sl_level_options {
  const char *level; ///< In an LDtk project or Tiled world: a name, WORLD/NAME or a number from 0.
  const char *const *layers; ///< Names of layers or of their groups.
  size_t layer_count;
  /// Each is NAME, for a property that is true or a class, or NAME=VALUE. An IntGrid value goes by
  /// its name or number, a CSV tile by its number, and a text grid's cell by its character.
  const char *const *properties;
  size_t property_count;
  /// Open a level in which nothing is solid, with a warning, in place of failing: to list it.
  bool allow_empty;
  /// Give each tile grid as its outlines, a polygon for each patch of cells, for questions about
  /// shapes.
  bool tiles_as_polygons;
  /// For levels from strangers: refuse one that refers to a file outside this folder.
  const char *folder;
  /// Called now and then during a load, with a word or two and a fraction from 0 to 1.
  void (*progress)(void *context, const char *stage, double fraction);
  void *progress_context;
  /// Use the world's coordinates: for the chosen level, or else for all that share the first one's
  /// world and depth. A Tiled world with no chosen map always does.
  bool in_world;
  /// The path of a Tiled project. By default, one beside or above the map that includes its folder.
  const char *project;
  sl_level_coordinates coordinates;
  /// How to trace a picture. Each is NULL to suit the picture: see docs/levels.md.
  const sl_trace_channel *trace_channel;
  const double *trace_tolerance;
} sl_level_options;

/// The kind of a failure.
typedef enum sl_level_fault {
  SL_LEVEL_OK,
  SL_LEVEL_IO,        ///< A file cannot be read or written.
  SL_LEVEL_MALFORMED, ///< It breaks its format's rules, or is in no known format.
  SL_LEVEL_LIMIT,     ///< It is past a stated limit of size or nesting.
  SL_LEVEL_CHOICE,    ///< Nothing is solid, or an option names what the file does not have.
  SL_LEVEL_MEMORY
} sl_level_fault;

/// Why a level could not be read or written.
typedef struct sl_level_error {
  sl_level_fault fault;
  /// "FILE: PLACE: CAUSE", ready to print. It spells options as the tool does: --layer, --property
  /// and --level.
  char message[2048];
} sl_level_error;

/// Opens a file of any format, known by its content, and the files that it refers to. The level is
/// yours to free with sl_level_destroy. On failure returns NULL and fills `error`, if not NULL.
sl_level *sl_level_open(const char *path, const sl_level_options *options, sl_level_error *error);

/// The same for `size` bytes in memory, which need no terminator. `name` stands for the file in
/// messages, and other files are looked for beside it.
sl_level *sl_level_read(const void *bytes, size_t size, const char *name,
                        const sl_level_options *options, sl_level_error *error);

/// The built-in level, with a marker "start", lights and an obstacle "door". Yours to free.
sl_level *sl_level_demo(void);

/// NULL is allowed.
void sl_level_destroy(sl_level *level);

// ---- Using a level ----

/// Adds every obstacle to the scene, in order, with its index as its user value. `ids` is NULL or
/// has room for obstacle_count. It does not call sl_scene_optimize. The level may then be freed.
sl_status sl_level_add_to_scene(const sl_level *level, sl_scene *scene, sl_id *ids);

/// The first marker of this name, or failing that in another letter case; else NULL.
const sl_level_marker *sl_level_find_marker(const sl_level *level, const char *name);

/// Where the player starts: a marker whose name or class is "start", "Player", "SpawnPoint", "@" or
/// the like; else NULL.
const sl_level_marker *sl_level_find_start(const sl_level *level);

/// The tile number of a grid's cell, counted as in sl_hit, or of the tile that a shape came from; 0
/// if there is none.
uint32_t sl_level_tile_at(const sl_level_obstacle *obstacle, uint32_t cell);

/// The tile of that number on the obstacle's layer, with its class, properties and art; else NULL.
const sl_level_tile *sl_level_find_tile(const sl_level *level, const sl_level_obstacle *obstacle,
                                        uint32_t number);
/// The same on any layer, solid or not: to draw the numbers in its chunks, say.
const sl_level_tile *sl_level_layer_tile(const sl_level_layer *layer, uint32_t number);

/// From longitude and latitude to a level's metres. A flat projection changes nothing.
sl_vec2 sl_level_project(sl_level_projection projection, sl_vec2 degrees);
/// From a level's metres to longitude and latitude. A flat projection changes nothing.
sl_vec2 sl_level_unproject(sl_level_projection projection, sl_vec2 metres);

/// Moves a level of shapes to another projection, so that it can be compared with another level.
void sl_level_reproject(sl_level *level, sl_level_projection projection);

/// The value of the property of this name, in any letter case; else NULL.
const char *sl_level_find_property(sl_level_properties properties, const char *name);

/// Reads "#rgb", "#rrggbb", "#rrggbbaa" or a basic name such as "red", as 0xAARRGGBB. False if the
/// text is none of those.
bool sl_level_parse_color(const char *text, uint32_t *color);

// ---- Writing ----

/// The formats that can be written.
typedef enum sl_level_output {
  SL_LEVEL_GEOJSON, ///< It reads back to the same obstacles, objects, markers and layers.
  SL_LEVEL_WKT      ///< Outlines alone, a geometry a line.
} sl_level_output;

/// Writes the level to `path`, or to standard output if that is "-". An existing file is replaced
/// only once the new one is whole. On failure returns false and fills `error`, if not NULL.
bool sl_level_save(const sl_level *level, sl_level_output output, const char *path,
                   sl_level_error *error);

/// The same text in memory, with a terminator, for you to free(). The paths of pictures are spelled
/// from `folder`, or in full if that is NULL.
char *sl_level_write(const sl_level *level, sl_level_output output, const char *folder,
                     size_t *size);

/// Writes any bytes in the same safe way.
bool sl_level_write_file(const char *path, const void *bytes, size_t size, sl_level_error *error);

/// Lists what WKT cannot hold of this level, such as "markers, heights", in `text`, cut to
/// `capacity` with its terminator. False, with "", if nothing is lost.
bool sl_level_wkt_losses(const sl_level *level, char *text, size_t capacity);
/// The same for GeoJSON, which holds all but a map's picture, Z coordinates, `dropped_members` and
/// digits that a double cannot hold.
bool sl_level_geojson_losses(const sl_level *level, char *text, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
