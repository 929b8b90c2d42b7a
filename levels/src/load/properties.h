// Lists of custom properties, as a level keeps them. Each name is in a list once.
#ifndef SL_LOAD_PROPERTIES_H
#define SL_LOAD_PROPERTIES_H

#include "load/document.h"

// The members of an object, with the paths of textures and sprites resolved.
sl_level_properties sl_keep_properties(sl_load *load, const sl_node *object);

// Its own, and then those of its parent that it lacks.
sl_level_properties sl_merge_properties(sl_load *load, sl_level_properties own,
                                        sl_level_properties parent);

bool sl_is_picture_property(const char *name);

#endif
