// The exports for sightline/fog.h.
#include "masks.h"

// The layout arrives in the record, and the fog's address leaves in it.
EXPORT sl_status fog_create(void) {
  cursor at = record;
  sl_mask layout = take_mask(&at, NULL);
  sl_fog *fog = NULL;
  sl_status status = sl_fog_create(NULL, &layout, &fog);
  PUT(record, address_number(fog));
  return status;
}

EXPORT void fog_destroy(sl_fog *fog) { sl_fog_destroy(fog); }
EXPORT void fog_clear(sl_fog *fog) { sl_fog_clear(fog); }

EXPORT sl_status fog_reveal(sl_fog *fog, const sl_scene *scene) {
  if (!shared_painter()) return SL_ERROR_MEMORY;
  cursor at = record;
  sl_box clip;
  sl_light sight = take_clipped_light(&at, &clip);
  return sl_fog_reveal(fog, shared_painter(), scene, &sight);
}

EXPORT bool fog_is_explored(const sl_fog *fog, double x, double y) {
  return sl_fog_is_explored(fog, XY(x, y));
}

EXPORT double fog_version(const sl_fog *fog, uint32_t column, uint32_t row, uint32_t width,
                          uint32_t height) {
  return (double)sl_fog_version(fog, (sl_pixel_box){column, row, width, height});
}

// This and the next two leave their bytes in the list.
EXPORT sl_status fog_read(const sl_fog *fog, uint32_t column, uint32_t row, uint32_t width,
                          uint32_t height) {
  uint8_t *pixels = (uint8_t *)list_reserve(width / sizeof(double) + 1, height);
  if (pixels) sl_fog_read(fog, (sl_pixel_box){column, row, width, height}, pixels);
  return pixels ? SL_OK : SL_ERROR_MEMORY;
}

EXPORT int fog_save(const sl_fog *fog) {
  size_t size = sl_fog_save(fog, NULL, 0);
  uint8_t *bytes = (uint8_t *)list_reserve(size / sizeof(double) + 1, 1);
  return bytes ? (int)sl_fog_save(fog, bytes, size) : failure(SL_ERROR_MEMORY);
}

// `visible` has a byte for each pixel of the image, whose place arrives in the record.
EXPORT sl_status paint_fog(const sl_fog *fog, uint8_t *visible, uint32_t color, double unexplored,
                           double explored) {
  cursor at = record;
  sl_mask now = take_mask(&at, visible), ever = now;
  size_t count = (size_t)now.width * now.height;
  uint32_t *rgba = (uint32_t *)list_reserve(count / 2 + 1, 1);
  ever.pixels = staging_reserve(count, 1);
  if (!rgba || !ever.pixels) return SL_ERROR_MEMORY;
  sl_status status = sl_paint_fog(fog, &ever);
  if (status != SL_OK) return status;
  sl_erode(&now, 1, (uint8_t *)rgba);
  sl_erode(&ever, 1, (uint8_t *)rgba);
  float thick = (float)unexplored, thinning = (float)(explored - unexplored) / 255;
  for (size_t i = 0; i < count; i++) {
    float alpha = (thick + thinning * ever.pixels[i]) * (float)(255 - visible[i]);
    rgba[i] = __builtin_bswap32(color << 8) | (uint32_t)(int32_t)(alpha + 0.5F) << 24;
  }
  return SL_OK;
}

EXPORT sl_status fog_restore(sl_fog *fog, const uint8_t *bytes, size_t size) {
  return sl_fog_restore(fog, bytes, size);
}

// The clip box, if there is one, arrives in the record. The address of the cells leaves in it.
EXPORT int visible_cells(const sl_scene *scene, double grid, double x, double y, double range,
                         double angle, double fov, uint32_t layers, double ignore, bool clipped) {
  static sl_cell_list *cells;
  if (!cells) cells = sl_cell_list_create(NULL);
  if (!cells) return failure(SL_ERROR_MEMORY);
  sl_box clip = {{record[0], record[1]}, {record[2], record[3]}};
  sl_eye eye = {{x, y}, range, angle, fov, clipped ? &clip : NULL, 0};
  sl_filter filter = filter_from(layers, ignore);
  sl_status status = sl_visible_cells(scene, id_from(grid), &eye, &filter, cells);
  PUT(record, address_number(sl_cell_list_cells(cells)));
  return status == SL_OK ? (int)sl_cell_list_count(cells) : failure(status);
}
