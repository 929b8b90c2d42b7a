#include "mask/erode.h"

// Takes the least of each byte and those `gap` before and after it. Compilers turn these loops into
// vector code.
static void erode_along(const uint8_t *restrict from, uint8_t *restrict to, size_t count,
                        size_t gap) {
  for (size_t i = 0; i < gap; i++) to[i] = from[i];
  for (size_t i = gap; i < count; i++) to[i] = from[i] < from[i - gap] ? from[i] : from[i - gap];
  for (size_t i = 0; i < count - gap; i++) to[i] = to[i] < from[i + gap] ? to[i] : from[i + gap];
}

void sl_erode(const sl_mask *image, size_t pixel_bytes, uint8_t *spare) {
  size_t row = image->width * pixel_bytes, count = row * image->height;
  if (count == 0) return;
  for (size_t at = 0; at < count; at += row)
    erode_along(image->pixels + at, spare + at, row, pixel_bytes);
  erode_along(spare, image->pixels, count, row);
}
