// Adds obstacles, objects, markers and layers to the level.
#ifndef SL_LOAD_BUILD_H
#define SL_LOAD_BUILD_H

#include "load/traits.h"

// What an obstacle has beside its geometry. All that it points to is kept.
typedef struct sl_label {
  const char *name, *layer, *class_name;
  sl_style style;
  sl_level_properties properties;
  size_t object, layer_index;
  const uint32_t *tile_numbers;
  size_t tile_stride;
} sl_label;

// A thing goes by its name or else its class, and looks like its layer unless it says otherwise.
sl_label sl_label_of(const sl_traits *layer, const sl_traits *thing);
// Gives the label one tile number for all of its shape, unless that is 0.
void sl_label_tile(sl_load *load, sl_label *label, uint32_t number);

// Checks the shape, and makes it a kept one in one form whatever the format: a ring does not repeat
// its first point, and a chain that ends where it began is a loop.
bool sl_keep_shape(sl_load *load, sl_shape *shape);
// Adds a kept shape as an obstacle. One with no points is passed over.
bool sl_add_kept_shape(sl_load *load, const sl_label *label, const sl_shape *shape);
// Does both.
bool sl_add_shape(sl_load *load, const sl_label *label, sl_shape shape);
// Adds the grid, whose cells must be kept.
bool sl_add_tiles(sl_load *load, const sl_label *label, const sl_tiles *tiles, sl_vec2 position);

// An object with a kept shape, whose position and size are those of the shape's bounds.
sl_level_object sl_object_of(const sl_traits *thing, const sl_shape *shape);
// Sets the object's position and size in that way.
void sl_measure_object(sl_level_object *object);
// Adds the object, on the label's layer, and makes the label refer to it.
bool sl_add_object(sl_load *load, sl_label *label, const sl_level_object *object);
// Adds a marker for the label's object.
bool sl_add_marker(sl_load *load, const sl_label *label, const sl_traits *thing);
// Adds the object, and then an obstacle of its shape if it is solid, or else a marker.
bool sl_add_thing(sl_load *load, sl_label *label, const sl_traits *thing,
                  const sl_level_object *object);

static inline double sl_radians(double degrees) { return degrees * (SL_PI / 180); }

// Lists a layer, and returns its index. `kind` is static text.
size_t sl_add_layer(sl_load *load, sl_traits *layer, const char *kind);
void sl_count_items(sl_load *load, size_t layer, size_t count, bool solid);

// A polygon being gathered ring by ring, or a chain. All zeros is an empty one.
typedef struct sl_rings {
  SL_LIST(sl_vec2) points;
  SL_LIST(size_t) ends;
} sl_rings;

bool sl_end_ring(sl_load *load, sl_rings *rings);
// Makes a kept point, chain or polygon of what has been gathered, and empties `rings`.
bool sl_take_rings(sl_load *load, sl_rings *rings, sl_shape_kind kind, sl_shape *shape);

// A visitor for the core's tracers, which adds each polygon as an obstacle.
typedef struct sl_polygon_adder {
  sl_load *load;
  const sl_label *label;
} sl_polygon_adder;
bool sl_add_traced_polygon(void *adder, const sl_shape *polygon);

#endif
