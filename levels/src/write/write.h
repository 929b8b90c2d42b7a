// One writer for each format, and what they share. Writing is native only.
#ifndef SL_WRITE_WRITE_H
#define SL_WRITE_WRITE_H

#include "load/build.h"

#include <glib.h>

// `folder` is where the file will be, as a canonical path; NULL if that is not known.
void sl_write_geojson(GString *out, const sl_level *level, const char *folder);
void sl_write_wkt(GString *out, const sl_level *level);

// ---- points.c ----

// How a format spells coordinates, and the level's projection, which is undone.
typedef struct sl_notation {
  const char *list_open, *list_close, *point_open, *point_middle, *point_close;
  sl_level_projection projection;
} sl_notation;

void sl_write_point(GString *out, const sl_notation *notation, sl_vec2 point);
// The points of a chain or loop as a list, or those of a polygon as a list of closed rings.
void sl_write_points(GString *out, const sl_notation *notation, const sl_shape *shape);
// As sl_trace_tiles. Like GLib, it ends the process if memory runs out.
void sl_each_patch(const sl_level_obstacle *grid, sl_polygon_visitor *visit, void *context);

#endif
