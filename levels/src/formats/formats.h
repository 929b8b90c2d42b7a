// One reader for each format, and the tests by which a file's content picks one.
#ifndef SL_FORMATS_FORMATS_H
#define SL_FORMATS_FORMATS_H

#include "load/build.h"

bool sl_is_wkt(sl_text text);
bool sl_read_wkt(sl_load *load, sl_text text);

bool sl_is_geojson(const json_t *root);
bool sl_read_geojson(sl_load *load, const json_t *root);

#endif
