// A painter's working memory, and what the files that paint share.
#ifndef SL_MASK_PAINTER_H
#define SL_MASK_PAINTER_H

#include "light/tracer.h"
#include "mask/check.h"
#include "mask/paint.h"

// The columns of a row that may hold something, from `first` up to `end`.
typedef struct sl_row_extent {
  uint32_t first, end;
} sl_row_extent;

struct sl_painter {
  sl_allocator allocator;
  sl_coverage coverage;
  sl_tracer tracer;
  sl_light_mesh mesh; // Of a light that is painted as soon as it is traced.
  // A band of rows in which a mesh's polygons are summed, 255 being all of the light. It is all
  // zeros between calls; its count is how many have been cleared.
  SL_ARRAY(int16_t) shares;
  SL_ARRAY(sl_row_extent) extents; // One for each row of the band.
  SL_ARRAY(float) sums;            // Of coloured lights.
};

// Checks a mask, and fills in its defaults.
sl_status sl_mask_resolve(sl_mask *mask, unsigned pixel_bytes);
// Checks a paint that has been resolved.
sl_status sl_paint_check(const sl_paint *paint);

// The nearest byte to a share from 0 to 1.
SL_INLINE uint8_t sl_share_as_byte(float share) {
  float rounded = 255 * share + 0.5F;
  return (uint8_t)(int32_t)rounded;
}

// In pixels from the mask's corner. The mask has been resolved.
SL_INLINE sl_vec2 sl_place_in_mask(const sl_mask *mask, sl_vec2 point) {
  sl_vec2 offset = sl_sub(point, mask->origin);
  return (sl_vec2){offset.x / mask->pixel_size.x, offset.y / mask->pixel_size.y};
}

// Gives a light with neither range nor clip box a box around the mask, which is kept in `clip`.
void sl_end_eye_at_mask(sl_light *light, const sl_mask *mask, sl_box *clip);

// Makes room for sl_sweep_mesh. False if memory runs out.
bool sl_prepare_mesh_sweep(sl_painter *painter, const sl_light_mesh *mesh, const sl_mask *mask);
// Visits the rows that the mesh reaches, with each pixel's share of the light times `level`.
void sl_sweep_mesh(sl_painter *painter, const sl_light_mesh *mesh, const sl_mask *mask, float level,
                   sl_run_visitor *visit, const void *context);

#endif
