#include "path/extent.h"

#include <string.h>

// A true angle and its pseudo-angle differ by less than this many quarter turns.
#define HEADING_DEVIATION 0.046

void sl_set_extent(sl_view_extent *extent, const sl_site *site, double walker, sl_box seen,
                   const double *depths) {
  sl_box around = sl_box_padded(sl_box_of(site->center, site->center), site->radius);
  extent->box = sl_box_padded(sl_box_union(seen, around),
                              (site->radius + 2 * walker) * SL_SAFETY_FACTOR - site->radius);
  extent->unit = 0;
  memset(extent->depths, UINT8_MAX, sizeof extent->depths);
  if (!depths) return;
  double deepest = 0;
  for (int i = 0; i < SL_VIEW_SECTORS; i++)
    deepest = sl_max(deepest, depths[i] < HUGE_VAL ? depths[i] : 0);
  if (deepest == 0) return;
  extent->unit = deepest / (UINT8_MAX - 2);
  double scale = SL_SAFETY_FACTOR / extent->unit;
  for (int i = 0; i < SL_VIEW_SECTORS; i++)
    extent->depths[i] = (uint8_t)sl_min(depths[i] * scale + 1, UINT8_MAX);
}

// Of the pseudo-angles of a box that does not hold the origin, widened by `slack`.
static uint64_t sectors_of_box(sl_box box, double slack) {
  // The two corners that are on its silhouette, in the order of rising angles.
  bool is_right = box.min.x > 0;
  bool is_left = box.max.x < 0;
  bool is_above = box.min.y > 0;
  bool is_below = box.max.y < 0;
  sl_vec2 first = {is_above | (is_left & !is_below) ? box.max.x : box.min.x,
                   is_left | (is_below & !is_right) ? box.max.y : box.min.y};
  sl_vec2 last = {is_below | (is_left & !is_above) ? box.max.x : box.min.x,
                  is_right | (is_below & !is_left) ? box.max.y : box.min.y};
  double low = sl_heading_of(first, 0);
  return sl_sectors_between(low - slack, sl_wrap_turn(sl_heading_of(last, 0) - low) + 2 * slack);
}

static bool sees_as_far(const sl_view_extent *extent, uint64_t sectors, double distance) {
  unsigned deepest = 0;
  for (; sectors; sectors &= sectors - 1) {
    unsigned depth = extent->depths[sl_lowest_bit_of_word(sectors)];
    deepest = depth > deepest ? depth : deepest;
  }
  return deepest == UINT8_MAX || deepest * extent->unit >= distance;
}

uint64_t sl_sectors_touched(const sl_view_extent *extent, const sl_site *site, double walker,
                            sl_box edit) {
  const sl_vec2 origin = {0, 0};
  double error = SL_PLACE_ERROR * (sl_magnitude(edit.min) + sl_magnitude(edit.max));
  edit = sl_box_padded((sl_box){sl_sub(edit.min, site->center), sl_sub(edit.max, site->center)},
                       error);
  // The strip of a tangent is within this of the ray that has the same heading.
  sl_box padded = sl_box_padded(edit, (site->radius + 2 * walker) * SL_SAFETY_FACTOR);
  if (error == HUGE_VAL || sl_box_holds(padded, origin)) return UINT64_MAX;
  double distance = sl_magnitude(sl_clamp_to_box(origin, edit));
  if (!sees_as_far(extent, sectors_of_box(edit, SL_HEADING_ERROR), distance)) return 0;
  return sectors_of_box(padded, walker > 0 ? HEADING_DEVIATION : SL_HEADING_ERROR);
}
