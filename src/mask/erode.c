#include "mask/erode.h"

#include "base/vec.h"

SL_INLINE uint8_t least_level(uint8_t a, uint8_t b) { return a < b ? a : b; }
SL_INLINE uint8_t rise_in_level(uint8_t from, uint8_t to) {
  return (uint8_t)(to - least_level(from, to));
}

// A level may stand above its neighbour by no more than the slope on both sides of that step, as in
// the minmod limiter. So a ramp is kept, and an edge moves a pixel to its bright side.
SL_INLINE uint8_t level_beside(uint8_t beyond, uint8_t neighbor, uint8_t own, uint8_t opposite) {
  uint8_t slope = least_level(rise_in_level(beyond, neighbor), rise_in_level(own, opposite));
  return (uint8_t)(own - rise_in_level(slope, rise_in_level(neighbor, own)));
}

// There is no slope to go by here, so this is the least of a byte and its neighbours.
static uint8_t eroded_near_end(const uint8_t *from, size_t count, size_t gap, size_t i) {
  size_t before = i < gap ? i : i - gap, after = i + gap < count ? i + gap : i;
  return least_level(from[i], least_level(from[before], from[after]));
}

// A byte's neighbours are `gap` before and after it. Compilers turn the middle loop into vector
// code.
static void erode_along(const uint8_t *restrict from, uint8_t *restrict to, size_t count,
                        size_t gap) {
  size_t first = count < 4 * gap ? count : 2 * gap, end = count < 4 * gap ? count : count - 2 * gap;
  for (size_t i = 0; i < first; i++) to[i] = eroded_near_end(from, count, gap, i);
  for (size_t i = first; i < end; i++)
    to[i] = least_level(level_beside(from[i - 2 * gap], from[i - gap], from[i], from[i + gap]),
                        level_beside(from[i + 2 * gap], from[i + gap], from[i], from[i - gap]));
  for (size_t i = end; i < count; i++) to[i] = eroded_near_end(from, count, gap, i);
}

void sl_erode(const sl_mask *image, size_t pixel_bytes, uint8_t *spare) {
  size_t row = image->width * pixel_bytes, count = row * image->height;
  if (count == 0) return;
  for (size_t at = 0; at < count; at += row)
    erode_along(image->pixels + at, spare + at, row, pixel_bytes);
  erode_along(spare, image->pixels, count, row);
}
