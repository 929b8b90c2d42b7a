// One writer for each format, and what they share.
#ifndef SL_WRITE_WRITE_H
#define SL_WRITE_WRITE_H

#include "load/outline.h"

// `folder` is where the file will be, as a canonical path; NULL if that is not known.
void sl_write_geojson(GString *out, const sl_level *level, const char *folder);
void sl_write_wkt(GString *out, const sl_level *level);

// How a format spells coordinates.
typedef struct sl_notation {
  const char *list_open, *list_close, *point_open, *point_middle, *point_close;
} sl_notation;

void sl_write_point(GString *out, const sl_notation *notation, sl_vec2 point);
// The points of a chain or loop as a list, or those of a polygon as a list of closed rings.
void sl_write_points(GString *out, const sl_notation *notation, const sl_shape *shape);

#endif
