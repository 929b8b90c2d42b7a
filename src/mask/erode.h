// A picture that is enlarged smoothly blends neighbouring pixels, which would carry light past a
// thin wall. Eroding it first prevents that.
#ifndef SL_MASK_ERODE_H
#define SL_MASK_ERODE_H

#include "sightline/mask.h"

// Gives each channel of each pixel the least value of the 3 by 3 pixels around it. The rows follow
// one another, whatever the stride, and `spare` has room for a copy of them.
void sl_erode(const sl_mask *image, size_t pixel_bytes, uint8_t *spare);

#endif
