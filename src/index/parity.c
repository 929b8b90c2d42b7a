#include "index/parity.h"

#include "base/lanes.h"

#define SL_KERNEL "index/parity_kernel.h"
#include "base/each_target.h"

#define PARITY_MARGIN (1.0 / 128) // Of a pixel: well above the rounding of a lookup, in floats.
enum {
  PARITY_PIXELS_PER_WALL = 24,
  PARITY_MOST_PIXELS = 1 << 19, // Beyond the cache, a lookup costs more than a walk.
  PARITY_WIDEST = 1 << 11,
  PARITY_SHORTEST = 16 // In pixels.
};

// What a pixel holds while the walls are drawn.
enum { PARITY_FLIPS = 1, PARITY_TOUCHED = 2 };

// Those of polygons and tile grids. Other walls only stop more.
static bool is_closed_outline(const sl_wall *wall) {
  return (wall->tag & (SL_WALL_SOLID_LEFT | SL_WALL_SOLID_RIGHT)) && !sl_wall_is_round(wall);
}

// Chooses the picture's place and size. False if there is nothing to draw, or no precision for it.
static bool frame_picture(sl_parity *parity, sl_wall_list list) {
  sl_box box = sl_box_empty();
  double length = 0;
  double count = 0;
  for (size_t i = 0; i < list.count; i++) {
    const sl_wall *wall = &list.walls[list.chosen[i]];
    if (!is_closed_outline(wall)) continue;
    box = sl_box_with(box, wall->a);
    length += fabs(wall->a.x - wall->b.x) + fabs(wall->a.y - wall->b.y);
    count++;
  }
  if (count == 0) return false;
  sl_vec2 size = sl_sub(box.max, box.min);
  double pixels = sl_min(count * PARITY_PIXELS_PER_WALL, PARITY_MOST_PIXELS);
  double pixel = sl_max(sqrt(size.x * size.y / pixels), length / pixels * 2);
  pixel = sl_max(pixel, sl_magnitude(size) / sl_min(pixels, PARITY_WIDEST));
  if (pixel < 0x1p-36 * sl_max(sl_magnitude(box.min), sl_magnitude(box.max)) + 1e-30) return false;
  parity->middle = sl_step(box.min, size, 0.5);
  parity->pixels_per_unit = 1 / pixel;
  parity->shortest = PARITY_SHORTEST * pixel;
  parity->columns = (uint32_t)(size.x / pixel) + 3;
  parity->half_columns = (float)parity->columns / 2;
  parity->half_rows = (float)((uint32_t)(size.y / pixel) + 3) / 2;
  parity->reach = sl_scale((sl_vec2){parity->half_columns - 0.25, parity->half_rows - 0.25}, pixel);
  return true;
}

static sl_vec2 in_pixels(const sl_parity *parity, sl_vec2 p) {
  return sl_step((sl_vec2){parity->half_columns, parity->half_rows}, sl_sub(p, parity->middle),
                 parity->pixels_per_unit);
}

// Marks the pixels that the wall comes near, and flips one where it crosses the middle of a row.
// Walls that share an end agree on its row, so each outline flips a row an even number of times.
static void draw_parity_wall(sl_parity *parity, const sl_wall *wall) {
  sl_vec2 a = in_pixels(parity, wall->a);
  sl_vec2 b = in_pixels(parity, wall->b);
  sl_box box = sl_box_of(a, b);
  double slope = (b.x - a.x) / (b.y == a.y ? 1e-200 : b.y - a.y);
  double spread = fabs(slope) * (0.5 + PARITY_MARGIN);
  int32_t last_row = (int32_t)(box.max.y + PARITY_MARGIN);
  for (int32_t row = (int32_t)(box.min.y - PARITY_MARGIN); row <= last_row; row++) {
    uint8_t *pixels = parity->pixels.items + (size_t)row * parity->columns;
    double x = a.x + (row + 0.5 - a.y) * slope;
    int32_t first = (int32_t)(sl_clamp(x - spread, box.min.x, box.max.x) - PARITY_MARGIN);
    int32_t last = (int32_t)(sl_clamp(x + spread, box.min.x, box.max.x) + PARITY_MARGIN);
    pixels[first] ^= (uint8_t)((a.y < row + 0.5) != (b.y < row + 0.5));
    for (int32_t column = first; column <= last; column++) pixels[column] |= PARITY_TOUCHED;
  }
}

// Returns how many pixels have the rarer parity.
static size_t sum_flips(sl_parity *parity) {
  uint8_t *pixels = parity->pixels.items;
  size_t known = 0;
  size_t odd_count = 0;
  unsigned odd = 0;
  for (size_t i = 0, count = parity->pixels.count; i < count; i++) {
    unsigned is_known = !(pixels[i] & PARITY_TOUCHED);
    odd ^= pixels[i] & PARITY_FLIPS;
    pixels[i] = (uint8_t)(is_known << odd);
    known += is_known;
    odd_count += is_known & odd;
  }
  return odd_count < known - odd_count ? odd_count : known - odd_count;
}

bool sl_parity_build(sl_parity *parity, const sl_allocator *allocator, sl_wall_list list) {
  if (!frame_picture(parity, list)) return true;
  size_t count = parity->columns * (size_t)(2 * parity->half_rows);
  if (!SL_RESERVE(allocator, parity->pixels, count)) return false;
  memset(parity->pixels.items, 0, count);
  parity->pixels.count = count;
  for (size_t i = 0; i < list.count; i++)
    if (is_closed_outline(&list.walls[list.chosen[i]]))
      draw_parity_wall(parity, &list.walls[list.chosen[i]]);
  // Among thin solids the samples would seldom differ.
  if (sum_flips(parity) * 16 < count) {
    SL_FREE_ARRAY(allocator, parity->pixels);
    *parity = (sl_parity){0};
  }
  return true;
}

bool sl_parity_parts(const sl_parity *parity, sl_vec2 from, sl_vec2 to) {
  return SL_DISPATCH(has_both_parities)(parity, from, to);
}
