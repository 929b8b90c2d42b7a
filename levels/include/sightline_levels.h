// Level files to scenes: Tiled, LDtk, text grids, WKT and GeoJSON. Link sightline_levels.
//
// The general rules of <sightline.h> hold here too, but memory comes from GLib, which ends the
// process if the system has none left; a load keeps within the limits below. A level is plain data
// that owns all that it points to, and any number of threads may read one. Its text is UTF-8.
#ifndef SIGHTLINE_LEVELS_H
#define SIGHTLINE_LEVELS_H

#include <sightline.h>

#ifdef __cplusplus
extern "C" {
#endif

/// A load past any of these limits fails with SL_LEVEL_LIMIT.
#define SL_LEVEL_MAX_FILE (256U << 20) ///< Bytes in one file.
#define SL_LEVEL_MAX_MEMORY (1U << 30) ///< Bytes, as estimated, for all files and what they hold.
#define SL_LEVEL_MAX_CELLS (1U << 26)  ///< Cells in all layers together.
#define SL_LEVEL_MAX_NESTING 200       ///< Depth of brackets or elements.

// ---- What a level holds ----

/// A custom property. Numbers and booleans are spelled as in JSON, and so are nested values.
typedef struct sl_level_property {
  const char *name, *value;
} sl_level_property;

typedef struct sl_level_properties {
  const sl_level_property *items;
  size_t count;
} sl_level_properties;

/// A shape or a tile grid, with what the file says about it. Missing text is "", never NULL.
typedef struct sl_level_obstacle {
  bool is_tiles;
  sl_shape shape;              ///< Unless is_tiles: already in its place.
  sl_tiles tiles;              ///< If is_tiles.
  sl_vec2 position;            ///< Where a grid's (0, 0) goes. Zero for a shape.
  sl_obstacle_options options; ///< Its `user` is this obstacle's index in the level.
  const char *name, *layer;
  const char *texture; ///< A path resolved against the file if it has a dot, else a name: "brick".
  double base;         ///< How high its underside is; 0 unless given.
  double height;       ///< From its base to its top; 0 if not given.
  uint32_t color;      ///< 0xAARRGGBB; 0 if not given.
} sl_level_obstacle;

/// A named place that blocks nothing: a start, a light, an item.
typedef struct sl_level_marker {
  const char *name, *layer;
  sl_vec2 position;
  double angle;   ///< Radians, from its `angle` property in degrees or its rotation; else 0.
  bool is_light;  ///< Its `light` property is true, or its name or class has the word light.
  double range;   ///< From its `range` property; SL_UNLIMITED if not given.
  uint32_t color; ///< 0xAARRGGBB; 0 if not given.
  sl_level_properties properties; ///< Those with no field above. A `sprite` is as a texture.
} sl_level_marker;

/// A layer of the file, solid or not.
typedef struct sl_level_layer {
  const char *name;
  const char *kind; ///< "tiles", "objects", "intgrid", "entities", "features" or "grid".
  size_t items;     ///< Its objects, or its cells that are not empty.
  size_t solid;     ///< How many of those are solid.
} sl_level_layer;

typedef struct sl_level {
  const char *format; ///< "WKT", "GeoJSON", "Tiled", "LDtk", "text grid", "CSV" or "Moving AI".
  const char *rule;   ///< A phrase that says what was taken as solid.
  const char *name;   ///< Which of `level_names` this is; else "".
  double cell_size;   ///< The width of a tile, as a hint of scale; 0 if the format has none.
  const sl_level_obstacle *obstacles;
  size_t obstacle_count;
  const sl_level_marker *markers;
  size_t marker_count;
  const sl_level_layer *layers;
  size_t layer_count;
  const char *const *property_names; ///< What sl_level_options.properties can choose from.
  size_t property_count;
  const char *const *level_names; ///< The levels of an LDtk project.
  size_t level_count;
  const char *const *warnings; ///< Whole sentences, for the user to see.
  size_t warning_count;
} sl_level;

// ---- Reading ----

/// All zeros are the defaults. Names match in any letter case. Given layers, all that is on them is
/// solid; given properties, all that has one; given both, all on those layers that has one.
typedef struct sl_level_options {
  const char *level;         ///< In an LDtk project: a name, WORLD/NAME or a number from 0.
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
} sl_level_options;

typedef enum sl_level_fault {
  SL_LEVEL_OK,
  SL_LEVEL_IO,        ///< A file cannot be read or written.
  SL_LEVEL_MALFORMED, ///< It breaks its format's rules, or is in no known format.
  SL_LEVEL_LIMIT,     ///< It is past a stated limit of size or nesting.
  SL_LEVEL_CHOICE,    ///< Nothing is solid, or an option names what the file does not have.
  SL_LEVEL_MEMORY
} sl_level_fault;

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

/// The value of the property of this name, in any letter case; else NULL.
const char *sl_level_find_property(sl_level_properties properties, const char *name);

/// Reads "#rgb", "#rrggbb", "#rrggbbaa" or a basic name such as "red", as 0xAARRGGBB. False if the
/// text is none of those.
bool sl_level_parse_color(const char *text, uint32_t *color);

// ---- Writing ----

typedef enum sl_level_output {
  SL_LEVEL_GEOJSON, ///< Everything: it reads back to the same obstacles and markers.
  SL_LEVEL_WKT      ///< Outlines alone, a geometry a line.
} sl_level_output;

/// Writes the level to `path`, or to standard output if that is "-". An existing file is replaced
/// only once the new one is whole. On failure returns false and fills `error`, if not NULL.
bool sl_level_save(const sl_level *level, sl_level_output output, const char *path,
                   sl_level_error *error);

/// Writes any bytes in the same safe way.
bool sl_level_write_file(const char *path, const void *bytes, size_t size, sl_level_error *error);

/// Lists what WKT cannot hold of this level, such as "markers, heights", in `text`, cut to
/// `capacity` with its terminator. False, with "", if nothing is lost.
bool sl_level_wkt_losses(const sl_level *level, char *text, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
