// Adds obstacles, markers and layers to the level.
#ifndef SL_LOAD_BUILD_H
#define SL_LOAD_BUILD_H

#include "load/traits.h"

// What an obstacle has beside its geometry. The texts are kept ones.
typedef struct sl_label {
  const char *name, *layer;
  sl_style style;
} sl_label;

// A thing goes by its name or else its class, and looks like its layer unless it says otherwise.
sl_label sl_label_of(const sl_traits *layer, const sl_traits *thing);

// Adds a copy of the shape, in one form whatever the format: a ring does not repeat its first
// point, and a chain that ends where it began is a loop. A shape with no points is passed over.
bool sl_add_shape(sl_load *load, const sl_label *label, const sl_shape *shape);
// Adds the grid, whose cells must come from sl_keep.
bool sl_add_tiles(sl_load *load, const sl_label *label, const sl_tiles *tiles, sl_vec2 position);

// `degrees` is used unless it has an `angle` property.
bool sl_add_marker(sl_load *load, const sl_traits *layer, const sl_traits *thing, sl_vec2 position,
                   double degrees);
static inline double sl_radians(double degrees) { return degrees * (SL_PI / 180); }

// Lists a layer, and returns its index for sl_count_items.
size_t sl_add_layer(sl_load *load, const char *name, const char *kind);
void sl_count_items(sl_load *load, size_t layer, size_t count, bool solid);

// A polygon being gathered ring by ring, or a chain. It is reused from one shape to the next.
typedef struct sl_rings {
  GArray *points, *ends;
} sl_rings;

sl_rings sl_rings_create(void);
void sl_rings_destroy(sl_rings *rings);
void sl_end_ring(sl_rings *rings);
// Adds what has been gathered, as a point, chain or polygon, and empties `rings`.
bool sl_add_rings(sl_load *load, const sl_label *label, sl_shape_kind kind, sl_rings *rings);

#endif
