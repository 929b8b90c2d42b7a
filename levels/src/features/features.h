// The formats whose files list features, each a geometry with properties: GeoJSON, WKT and tables
// with a WKT column. A reader gathers a feature's parts, and then adds it.
#ifndef SL_FEATURES_FEATURES_H
#define SL_FEATURES_FEATURES_H

#include "load/build.h"

// All zeros but the load is a new one.
typedef struct sl_features {
  sl_load *load;
  sl_table layers; // By kept name.
  sl_rings rings;
  SL_LIST(sl_shape) parts; // Kept shapes.
  bool is_point;           // The geometry is a point or multi-point, and not a collection.
} sl_features;

typedef struct sl_feature {
  const sl_node *properties; // With its notes' overrides.
  const sl_node *id;
  const sl_node *notes; // What `convert` wrote beside the properties: see notes.c.
  sl_level_properties foreign_members;
  const sl_traits *layer;
  sl_traits traits;
  sl_label label;
  bool solid;
} sl_feature;

// ---- features.c ----

// Makes what the rings hold a part, unless that is nothing.
bool sl_end_part(sl_features *features, sl_shape_kind kind);
// Lists a layer, unless there is one of its name already. Returns that or the new one.
const sl_traits *sl_find_feature_layer(sl_features *features, const char *name);
// Fills in a feature from its properties and notes, which may be NULL.
bool sl_read_feature(sl_features *features, sl_feature *feature);
// Adds the parts as the feature's objects, obstacles and markers, and empties the list.
bool sl_add_parts(sl_features *features, sl_feature *feature);

// ---- notes.c ----

// The properties by which the feature is read.
const sl_node *sl_apply_overrides(sl_load *load, const sl_node *properties, const sl_node *notes);
// Those that its author gave it.
sl_level_properties sl_own_properties(sl_load *load, const sl_node *properties,
                                      const sl_node *notes);
void sl_apply_object_notes(sl_load *load, const sl_node *notes, sl_level_object *object);
// Restores the level's properties, place and layers.
bool sl_read_level_notes(sl_features *features, const sl_node *notes);

// ---- tile_grid.c ----

// Whether a feature's "tile_grid" has any cells.
bool sl_has_tile_grid(const sl_node *grid);
// Adds the grid, unless the parts are another outline than its own. Returns whether it did.
bool sl_add_tile_grid(sl_features *features, sl_feature *feature, const sl_node *grid,
                      bool has_geometry);

// ---- wkt.c ----

// Whether a geometry starts here: a type, and then a bracket or EMPTY.
bool sl_starts_wkt(const char *text);
// Gathers the parts of the one geometry that the text holds.
bool sl_gather_wkt(sl_features *features, const char *text);

#endif
