// A light's mesh as pixels. Each polygon adds its value, times the share of each pixel that it
// covers, to a band of rows. The sums are then cut to the light's range and cone.
#include "mask/painter.h"

#include <string.h>

// A band has about this many pixels, so that it stays in the cache and a huge mask needs no more.
enum { BAND_PIXELS = 1 << 17 };

typedef struct mesh_band {
  sl_painter *painter;
  const sl_light_mesh *mesh;
  uint32_t left, top, width, height; // Within the mask.
  sl_vec2 corner, pixel_size;        // The corner is measured from the light.
  const sl_shading *shading;         // Of the polygon in hand; NULL for those that are fully lit.
} mesh_band;

// The whole window that the mesh reaches, as one band.
static mesh_band mesh_window(sl_painter *painter, const sl_light_mesh *mesh, const sl_mask *mask) {
  mesh_band window = {.painter = painter, .mesh = mesh, .pixel_size = mask->pixel_size};
  if (mesh->polygons.count == 0) return window;
  sl_box box = sl_box_common(mesh->bounds, sl_box_padded((sl_box){0}, mesh->range));
  box = sl_box_of(sl_place_in_mask(mask, sl_add(box.min, mesh->position)),
                  sl_place_in_mask(mask, sl_add(box.max, mesh->position)));
  window.left = (uint32_t)sl_clamp(box.min.x, 0, mask->width);
  window.top = (uint32_t)sl_clamp(box.min.y, 0, mask->height);
  window.width = (uint32_t)sl_clamp(box.max.x + 1, 0, mask->width) - window.left;
  window.height = (uint32_t)sl_clamp(box.max.y + 1, 0, mask->height) - window.top;
  window.corner = sl_sub(mask->origin, mesh->position);
  window.corner.x += window.left * mask->pixel_size.x;
  window.corner.y += window.top * mask->pixel_size.y;
  return window;
}

static uint32_t rows_in_band(const mesh_band *window) {
  uint32_t rows = BAND_PIXELS / window->width;
  return rows < window->height ? rows : window->height;
}

bool sl_prepare_mesh_sweep(sl_painter *painter, const sl_light_mesh *mesh, const sl_mask *mask) {
  mesh_band window = mesh_window(painter, mesh, mask);
  if (window.width == 0 || window.height == 0) return true;
  uint32_t rows = rows_in_band(&window);
  size_t pixels = (size_t)window.width * rows;
  if (!SL_RESERVE(&painter->allocator, painter->shares, pixels)) return false;
  while (painter->shares.count < pixels) painter->shares.items[painter->shares.count++] = 0;
  return SL_RESERVE(&painter->allocator, painter->extents, rows) &&
         sl_coverage_begin(&painter->coverage, window.width, rows) &&
         sl_coverage_reserve(&painter->coverage, mesh->points.count);
}

static sl_vec2 middle_of_pixel(const mesh_band *band, uint32_t x, uint32_t y) {
  return (sl_vec2){band->corner.x + (x + 0.5) * band->pixel_size.x,
                   band->corner.y + (y + 0.5) * band->pixel_size.y};
}

// An affine function along a row: its value at the first pixel, and its step to the next.
typedef struct row_ramp {
  float start, step;
} row_ramp;

static row_ramp ramp_along_row(const mesh_band *band, sl_affine f, sl_vec2 first) {
  // Far beyond any share or fade that matters, and still finite when squared.
  const double most = 1e12;
  return (row_ramp){(float)sl_clamp(sl_affine_at(f, first), -most, most),
                    (float)sl_clamp(f.gradient.x * band->pixel_size.x, -most, most)};
}

// Compilers turn the loops in this file into vector code.
static void add_shaded_run(const mesh_band *band, sl_vec2 first, const uint8_t *restrict covered,
                           int16_t *restrict shares, int32_t count) {
  row_ramp offset = ramp_along_row(band, band->shading->offset, first);
  row_ramp along = ramp_along_row(band, band->shading->along, first);
  row_ramp across = ramp_along_row(band, band->shading->across, first);
  row_ramp weight = ramp_along_row(band, band->shading->weight, first);
  for (int32_t i = 0; i < count; i++) {
    float at = (float)i, x = along.start + along.step * at, y = across.start + across.step * at;
    float t = (offset.start + offset.step * at) / sqrtf(x * x + y * y + 1e-30F);
    float value = sl_half_disc_share(t) * sl_float_clamp(weight.start + weight.step * at, -1, 1);
    shares[i] = (int16_t)(shares[i] + (int32_t)(value * covered[i] + 256.5F) - 256);
  }
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is an sl_run_visitor.
static void add_mesh_run(const void *context, uint32_t x, uint32_t y, uint8_t *restrict covered,
                         uint32_t count) {
  const mesh_band *band = context;
  sl_row_extent *extent = &band->painter->extents.items[y];
  if (x < extent->first) extent->first = x;
  if (x + count > extent->end) extent->end = x + count;
  int16_t *restrict shares = band->painter->shares.items + (size_t)y * band->width + x;
  if (band->shading) {
    add_shaded_run(band, middle_of_pixel(band, x, y), covered, shares, (int32_t)count);
    return;
  }
  for (size_t i = 0; i < count; i++) shares[i] = (int16_t)(shares[i] + covered[i]);
}

static sl_vec2 place_in_band(const mesh_band *band, sl_vec2 p) {
  return (sl_vec2){(p.x - band->corner.x) / band->pixel_size.x,
                   (p.y - band->corner.y) / band->pixel_size.y};
}

static void cover_light_polygon(const mesh_band *band, const sl_light_polygon *polygon) {
  sl_box box =
      sl_box_of(place_in_band(band, polygon->bounds.min), place_in_band(band, polygon->bounds.max));
  if (!sl_boxes_meet(box, (sl_box){{0, 0}, {band->width, band->height}})) return;
  const sl_vec2 *points = band->mesh->points.items + polygon->first;
  sl_vec2 from = place_in_band(band, points[polygon->count - 1]);
  for (uint32_t i = 0; i < polygon->count; i++) {
    sl_vec2 to = place_in_band(band, points[i]);
    bool had_room = sl_coverage_add_edge(&band->painter->coverage, from, to);
    SL_ASSERT(had_room);
    from = to;
  }
}

// The polygons that are fully lit go into one coverage, so that they join without a seam.
static void sum_mesh_band(mesh_band *band) {
  sl_coverage *coverage = &band->painter->coverage;
  const sl_light_polygon *polygons = band->mesh->polygons.items;
  size_t count = band->mesh->polygons.count;
  for (uint32_t y = 0; y < band->height; y++)
    band->painter->extents.items[y] = (sl_row_extent){UINT32_MAX, 0};
  band->shading = NULL;
  sl_coverage_restart(coverage, band->height);
  for (size_t i = 0; i < count; i++)
    if (sl_shading_is_full(&polygons[i].shading)) cover_light_polygon(band, &polygons[i]);
  sl_coverage_sweep(coverage, 255, add_mesh_run, band);
  for (size_t i = 0; i < count; i++) {
    if (sl_shading_is_full(&polygons[i].shading)) continue;
    band->shading = &polygons[i].shading;
    sl_coverage_restart(coverage, band->height);
    cover_light_polygon(band, &polygons[i]);
    sl_coverage_sweep(coverage, 255, add_mesh_run, band);
  }
}

// Moves sums into bytes, and clears them.
static void take_shares(int16_t *restrict shares, uint8_t *restrict bytes, size_t count,
                        float level) {
  for (size_t i = 0; i < count; i++) {
    int16_t share = shares[i];
    share = (int16_t)(share < 0 ? 0 : share);
    bytes[i] = (uint8_t)(share > 255 ? 255 : share);
  }
  memset(shares, 0, count * sizeof *shares);
  for (size_t i = 0; i < count && level < 1; i++) bytes[i] = (uint8_t)(bytes[i] * level + 0.5F);
}

// False if the pixel lies wholly within the range, and so is left as it is.
static bool cut_to_range(const mesh_band *band, uint32_t x, uint32_t y, uint8_t *bytes) {
  double blur = sl_magnitude(band->pixel_size);
  double share = (band->mesh->range - sl_length(middle_of_pixel(band, x, y))) / blur + 0.5;
  if (share < 1) bytes[x] = (uint8_t)(bytes[x] * sl_max(share, 0) + 0.5);
  return share < 1;
}

// Only the ends of a row can be out of range, since a disc is convex.
static void cut_mesh_row(const mesh_band *band, uint32_t y, sl_row_extent extent, uint8_t *bytes) {
  uint32_t first = extent.first, end = extent.end;
  while (first < end && cut_to_range(band, first, y, bytes)) first++;
  while (first < end && cut_to_range(band, end - 1, y, bytes)) end--;
  const sl_cone_fade *cone = &band->mesh->cone;
  for (uint32_t x = extent.first; x < extent.end && cone->width > 0; x++)
    if (bytes[x])
      bytes[x] = (uint8_t)(bytes[x] * sl_cone_fade_at(cone, middle_of_pixel(band, x, y)) + 0.5);
}

void sl_sweep_mesh(sl_painter *painter, const sl_light_mesh *mesh, const sl_mask *mask, float level,
                   sl_run_visitor *visit, const void *context) {
  const mesh_band window = mesh_window(painter, mesh, mask);
  if (window.width == 0 || window.height == 0) return;
  uint32_t rows = rows_in_band(&window);
  bool had_room = sl_coverage_begin(&painter->coverage, window.width, rows);
  SL_ASSERT(had_room);
  uint8_t *bytes = painter->coverage.bytes.items;
  for (uint32_t top = 0; top < window.height; top += rows) {
    mesh_band band = window;
    band.height = rows < window.height - top ? rows : window.height - top;
    band.corner.y += top * band.pixel_size.y;
    sum_mesh_band(&band);
    for (uint32_t y = 0; y < band.height; y++) {
      sl_row_extent extent = painter->extents.items[y];
      if (extent.first >= extent.end) continue;
      uint32_t count = extent.end - extent.first;
      take_shares(painter->shares.items + (size_t)y * band.width + extent.first,
                  bytes + extent.first, count, level);
      cut_mesh_row(&band, y, extent, bytes);
      visit(context, window.left + extent.first, window.top + top + y, bytes + extent.first, count);
    }
  }
}
