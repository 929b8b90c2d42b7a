// What has been explored, and which cells of a grid are in sight. Include <sightline.h>, not this
// file.
#ifndef SIGHTLINE_FOG_H
#define SIGHTLINE_FOG_H

#include "mask.h"

#ifdef __cplusplus
extern "C" {
#endif

// ---- Fog of war ----

/// Remembers what was seen, at eight points in each pixel, so that views join without a seam.
typedef struct sl_fog sl_fog;

/// Makes a fog with nothing explored, yours to free with sl_fog_destroy. It has the size, origin
/// and pixel size of `layout`, whose pixels play no part. Fails for lack of memory, with
/// SL_ERROR_EMPTY or SL_ERROR_LIMIT for the size, or by naming a bad number.
sl_status sl_fog_create(const sl_allocator *allocator, const sl_mask *layout, sl_fog **fog);
/// NULL is allowed.
void sl_fog_destroy(sl_fog *fog);

/// Explores all that the light's eye sees, and the walls that it shows. Its radius and paint play
/// no part. The cost follows the area in sight. Fails as sl_trace_light does.
sl_status sl_fog_reveal(sl_fog *fog, sl_painter *painter, const sl_scene *scene,
                        const sl_light *sight);
/// Forgets all that was explored.
void sl_fog_clear(sl_fog *fog);
/// Whether at least half of the pixel at this point has been seen.
bool sl_fog_is_explored(const sl_fog *fog, sl_vec2 point);

/// Fills a mask, of any size and place, with what is explored. Its edges are smooth, and fade out
/// before the true ones, so that nothing shows past a straight thin wall. Behind a corner, up to
/// half of one of the fog's pixels may show faintly. Fails as sl_paint_region does.
sl_status sl_paint_fog(const sl_fog *fog, const sl_mask *mask);

/// A rectangle of pixels.
typedef struct sl_pixel_box {
  uint32_t column, row, width, height;
} sl_pixel_box;

/// Writes how much of each pixel in the box is explored, from 0 to 255, in row order. Pixels beyond
/// the fog get 0.
void sl_fog_read(const sl_fog *fog, sl_pixel_box box, uint8_t *pixels);
/// A number that grows whenever a pixel in or near the box changes: read again only those boxes.
uint64_t sl_fog_version(const sl_fog *fog, sl_pixel_box box);

/// Returns the size of the fog's saved form, and writes up to `capacity` bytes of it. `bytes` may
/// be NULL if `capacity` is 0.
size_t sl_fog_save(const sl_fog *fog, uint8_t *bytes, size_t capacity);
/// Takes what sl_fog_save wrote, or a mask of the fog's size with a byte a pixel. Fails for lack of
/// memory, or with SL_ERROR_ARGUMENT if the bytes are damaged or from a fog of another size.
sl_status sl_fog_restore(sl_fog *fog, const uint8_t *bytes, size_t size);

// ---- The cells in sight, for roguelikes and tactics games ----

/// Holds a result. Reuse one and it stops allocating. Each thread needs its own.
typedef struct sl_cell_list sl_cell_list;

/// An empty list, yours to free with sl_cell_list_destroy; NULL if memory runs out.
sl_cell_list *sl_cell_list_create(const sl_allocator *allocator);
/// NULL is allowed.
void sl_cell_list_destroy(sl_cell_list *list);

/// Finds the cells of `grid` that the eye sees, as sl_sees would, within its range, cone and clip
/// box. An open cell is seen when its centre is, so between centres sight is symmetric. A solid
/// cell is seen when any point of its outline is. Every obstacle that the filter admits blocks
/// sight. Fails as sl_visibility does, with SL_ERROR_STALE_ID, or with SL_ERROR_ARGUMENT if the
/// obstacle is no grid; the list is then empty.
sl_status sl_visible_cells(const sl_scene *scene, sl_id grid, const sl_eye *eye,
                           const sl_filter *filter, sl_cell_list *list);

/// Each is row * columns + column, in increasing order. The array lasts until the next search.
const uint32_t *sl_cell_list_cells(const sl_cell_list *list);
/// How many cells there are.
size_t sl_cell_list_count(const sl_cell_list *list);

#ifdef __cplusplus
}
#endif
#endif
