#ifndef SL_SCENE_OPTIMIZE_H
#define SL_SCENE_OPTIMIZE_H

#include "scene/state.h"

void sl_settled_free(sl_settled *settled, const sl_allocator *allocator);

#endif
