// Longitude and latitude to metres.
#ifndef SL_LOAD_PROJECTION_H
#define SL_LOAD_PROJECTION_H

#include "load/load.h"

// Projects the level that has just been read, if the options say that it is in degrees, or else
// `stated` does, which is what its file says, or else its coordinates suggest it.
bool sl_choose_projection(sl_load *load, sl_level_coordinates stated);

// Whether the EPSG code that the text starts with is, or may be, one for longitude and latitude.
bool sl_may_be_degrees(const char *code);

// Whether the objects that have been read look like longitude and latitude.
bool sl_looks_geographic(const sl_load *load);

#endif
