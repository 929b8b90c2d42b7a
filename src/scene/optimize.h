#ifndef SL_SCENE_OPTIMIZE_H
#define SL_SCENE_OPTIMIZE_H

#include "scene/state.h"

void sl_statics_free(sl_statics *statics, const sl_allocator *allocator);

#endif
