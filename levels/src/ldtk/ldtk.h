// LDtk (ldtk.io/json): project.c finds the level that is wanted, and layers.c reads it.
#ifndef SL_LDTK_LDTK_H
#define SL_LDTK_LDTK_H

#include "load/cells.h"

// `definitions` is the project's "defs", or NULL if there is no project.
bool sl_read_ldtk_layers(sl_load *load, const json_t *definitions, const json_t *layers);

#endif
