// One reader for each format, and the tests by which a file's content picks one.
#ifndef SL_FORMATS_FORMATS_H
#define SL_FORMATS_FORMATS_H

#include "formats/lines.h"

// Picks a reader, runs it, and makes sure that the outcome is what the options asked for.
void sl_read_level(sl_load *load, sl_bytes bytes);

bool sl_is_wkt(sl_text text);
bool sl_read_wkt(sl_load *load, sl_text text);

typedef struct sl_table_layout {
  char separator;
  size_t header; // Its place among the rows that are not blank; SIZE_MAX if there is none.
  size_t column; // The geometry's.
  size_t width;  // Of the first row of data.
} sl_table_layout;

bool sl_is_wkt_table(sl_load *load, sl_text text, sl_table_layout *layout);
bool sl_read_wkt_table(sl_load *load, sl_text text, const sl_table_layout *layout);

bool sl_is_geojson(const sl_node *root);
bool sl_read_geojson(sl_load *load, const sl_node *root, sl_text text);

bool sl_is_tiled(const sl_node *root);
bool sl_read_tiled(sl_load *load, const sl_node *root);
bool sl_read_tiled_xml(sl_load *load, sl_text text);
bool sl_is_tiled_world(const sl_node *root);
bool sl_read_tiled_world(sl_load *load, const sl_node *root);

bool sl_is_ldtk(const sl_node *root);
bool sl_read_ldtk(sl_load *load, const sl_node *root);

bool sl_is_vtt(const sl_node *root);
bool sl_read_vtt(sl_load *load, const sl_node *root);

bool sl_is_png(sl_bytes bytes);
bool sl_read_png(sl_load *load, sl_bytes bytes);

bool sl_is_moving_ai(sl_text text);
bool sl_read_moving_ai(sl_load *load, sl_text text);

bool sl_is_csv(const sl_rows *rows);
bool sl_read_csv(sl_load *load, const sl_rows *rows);

// Reads a grid of characters, or hands it to sl_read_csv.
bool sl_read_grid(sl_load *load, sl_text text);

#endif
