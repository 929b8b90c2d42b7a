// One reader for each format, and the tests by which a file's content picks one.
#ifndef SL_FORMATS_FORMATS_H
#define SL_FORMATS_FORMATS_H

#include "formats/lines.h"

bool sl_is_wkt(sl_text text);
bool sl_read_wkt(sl_load *load, sl_text text);

bool sl_is_geojson(const json_t *root);
bool sl_read_geojson(sl_load *load, const json_t *root);

bool sl_is_tiled(const json_t *root);
bool sl_read_tiled(sl_load *load, const json_t *root);
bool sl_read_tiled_xml(sl_load *load, sl_text text);

bool sl_is_ldtk(const json_t *root);
bool sl_read_ldtk(sl_load *load, json_t *root);

bool sl_is_moving_ai(sl_text text);
bool sl_read_moving_ai(sl_load *load, sl_text text);

bool sl_is_csv(const sl_rows *rows);
bool sl_read_csv(sl_load *load, const sl_rows *rows);

// Reads a grid of characters, or hands it to sl_read_csv.
bool sl_read_grid(sl_load *load, sl_text text);

#endif
