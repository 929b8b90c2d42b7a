// What the exports for masks, lights and fog share.
#ifndef SL_JS_MASKS_H
#define SL_JS_MASKS_H

#include "mask/erode.h"
#include "take.h"

// NULL if memory runs out.
sl_painter *shared_painter(void);
sl_mask take_mask(cursor *at, uint8_t *pixels);
// A light, its wall depth and its clip box, which is kept in `clip`.
sl_light take_clipped_light(cursor *at, sl_box *clip);

#endif
