// A picture that is enlarged smoothly blends neighbouring pixels, which would carry light past a
// thin wall. Eroding it first prevents that.
#ifndef SL_MASK_ERODE_H
#define SL_MASK_ERODE_H

#include "sightline/mask.h"

// Moves each hard edge a pixel to its bright side, and leaves penumbras and fall-off in place. The
// rows follow one another, whatever the stride, and `spare` has room for a copy of them.
void sl_erode(const sl_mask *image, size_t pixel_bytes, uint8_t *spare);

#endif
