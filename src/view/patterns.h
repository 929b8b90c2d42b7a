// The built-in textures.
#ifndef SL_VIEW_PATTERNS_H
#define SL_VIEW_PATTERNS_H

#include "view/atlas.h"

// The colour that the built-in sky fades to.
#define SL_HORIZON_COLOR 0xcfdce6U

sl_texels sl_pattern_size(sl_texture texture);
// Writes the full-size texels, by columns.
void sl_pattern_draw(sl_texture texture, uint32_t *texels);

#endif
