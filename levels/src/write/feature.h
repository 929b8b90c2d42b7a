// The properties and notes of one GeoJSON feature.
//
// Its author's properties are written as they are. Where they alone would read as something else
// than the level holds, say because the height came from a layer, a property is added; or if the
// author has one of that name, an override goes in the notes. features/notes.c undoes both.
#ifndef SL_WRITE_FEATURE_H
#define SL_WRITE_FEATURE_H

#include "write/json.h"

// What one feature stands for. Any of the three may be NULL.
typedef struct sl_feature_parts {
  const sl_level_object *object;
  const sl_level_obstacle *obstacle;
  const sl_level_marker *marker;
  const sl_shape *shape; // Its first; NULL for a grid.
  size_t layer_index;    // Its obstacle's, if an earlier layer has the same name; else 0.
  bool is_point;         // Its geometry is a Point or MultiPoint.
} sl_feature_parts;

// Writes its members "properties" and "sightline". `load` is one in which to try out properties.
void sl_write_feature_members(GString *out, sl_load *load, const sl_feature_parts *parts,
                              const char *folder);

#endif
