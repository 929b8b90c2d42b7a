// Coloured lights together. The shaders in js/src/webgl draw by the same formulas.
//
// Plain sums turn white wherever a few lights overlap. So each light's brightness b is also summed
// as b / (CEILING - b), and the inverse of that curve, which is Reinhard's (Photographic Tone
// Reproduction for Digital Images, 2002), gives the brightness of them all. It leaves a lone light
// as it is, and falls with every light that is shadowed. The plain sum gives the hue. Both sums are
// linear in each light's share, so a GPU can add penumbras in any order.
#include "mask/painter.h"

#include <string.h>

// Just above 1, so that a light at full brightness adds 50 and not infinity.
#define LIGHTING_CEILING 1.02F

// Rows are summed in bands of about this many pixels.
enum { LIGHTING_BAND_PIXELS = 1 << 18 };
enum { SUM_RED, SUM_GREEN, SUM_BLUE, SUM_TONE, LIGHT_SUMS };

// A light, ready for many pixels.
typedef struct light_tint {
  float color[3], peak; // From 0 to 1; the peak is the brightest channel.
  float intensity;
  // With t the distance over the reach, the fall-off is u (1 - squared + squared u), where
  // u = 1 - linear t - quadratic t^2.
  float linear, quadratic, squared;
  double inverse_reach;
} light_tint;

static void split_color(uint32_t color, float channels[3]) {
  for (int i = 0; i < 3; i++) channels[i] = (float)(color >> (16 - 8 * i) & 255) / 255;
}

SL_INLINE float float_max(float a, float b) { return a > b ? a : b; }

static sl_status make_light_tint(const sl_colored_light *light, light_tint *tint) {
  sl_paint paint = sl_paint_resolved(&light->paint, light->mesh->range);
  sl_status status = sl_paint_check(&paint);
  if (status != SL_OK) return status;
  bool smooth = paint.falloff == SL_FALLOFF_SMOOTH, fades = paint.falloff != SL_FALLOFF_NONE;
  *tint = (light_tint){.intensity = fades && paint.reach == 0 ? 0 : (float)paint.intensity,
                       .linear = fades && !smooth,
                       .quadratic = smooth,
                       .squared = smooth || paint.falloff == SL_FALLOFF_QUADRATIC,
                       .inverse_reach = 1 / sl_max(paint.reach, SL_LEAST_SIZE)};
  split_color(light->color, tint->color);
  tint->peak = float_max(tint->color[0], float_max(tint->color[1], tint->color[2]));
  return SL_OK;
}

// The light's level, from 0 to 1, given the square of t.
SL_INLINE float tint_level(const light_tint *tint, float t_squared) {
  t_squared = sl_float_clamp(t_squared, 0, 1);
  float u = 1 - tint->linear * sqrtf(t_squared) - tint->quadratic * t_squared;
  return sl_float_clamp(tint->intensity * u * (1 - tint->squared + tint->squared * u), 0, 1);
}

SL_INLINE float tone_of(float brightness) { return brightness / (LIGHTING_CEILING - brightness); }

// What the sums of the three channels are multiplied by.
SL_INLINE float exposure_of(float red, float green, float blue, float tone) {
  float plain = float_max(float_max(red, green), float_max(blue, 1e-6F));
  return sl_float_clamp(sl_float_clamp(LIGHTING_CEILING * tone / (1 + tone), 0, 1) / plain, 0, 1);
}

SL_INLINE float over_ambient(float ambient, float light) { return ambient + (1 - ambient) * light; }

double sl_lighting_at(const sl_lighting *lighting, sl_vec2 point) {
  if (!sl_point_is_valid(point)) return 0;
  float sums[LIGHT_SUMS] = {0}, ambient[3], brightest = 0;
  for (size_t i = 0; i < lighting->count; i++) {
    const sl_light_mesh *mesh = lighting->lights[i].mesh;
    float share = (float)sl_light_mesh_share(mesh, point);
    light_tint tint;
    if (share == 0) continue;
    if (make_light_tint(&lighting->lights[i], &tint) != SL_OK) return 0;
    double t = sl_min(sl_length(sl_sub(point, mesh->position)) * tint.inverse_reach, 1);
    float level = tint_level(&tint, (float)(t * t));
    for (int k = 0; k < 3; k++) sums[k] += share * level * tint.color[k];
    sums[SUM_TONE] += share * tone_of(level * tint.peak);
  }
  split_color(lighting->ambient, ambient);
  float exposure = exposure_of(sums[SUM_RED], sums[SUM_GREEN], sums[SUM_BLUE], sums[SUM_TONE]);
  for (int k = 0; k < 3; k++)
    brightest = float_max(brightest, over_ambient(ambient[k], sums[k] * exposure));
  return sl_min(brightest, 1);
}

typedef struct lighting_band {
  float *sums; // For each row, each of the LIGHT_SUMS in turn.
  sl_mask rows;
  light_tint tint;
  sl_vec2 position; // Of the light in hand.
} lighting_band;

// Compilers turn this loop and the next into vector code.
static void add_tinted_pixels(light_tint tint, float start, float step, float across,
                              const uint8_t *restrict shares, float *restrict red,
                              float *restrict green, float *restrict blue, float *restrict tone,
                              int32_t count) {
  for (int32_t i = 0; i < count; i++) {
    float along = start + step * (float)i, share = (float)shares[i] * (1.0F / 255);
    float level = tint_level(&tint, along * along + across);
    red[i] += share * level * tint.color[0];
    green[i] += share * level * tint.color[1];
    blue[i] += share * level * tint.color[2];
    tone[i] += share * tone_of(level * tint.peak);
  }
}

static void expose_light_row(const float *restrict sums, size_t width, uint32_t ambient_color,
                             uint8_t *restrict pixels) {
  float ambient[3];
  split_color(ambient_color, ambient);
  const float *red = sums, *green = red + width, *blue = green + width, *tone = blue + width;
  for (size_t i = 0; i < width; i++) {
    float exposure = exposure_of(red[i], green[i], blue[i], tone[i]);
    pixels[4 * i] = sl_share_as_byte(over_ambient(ambient[0], red[i] * exposure));
    pixels[4 * i + 1] = sl_share_as_byte(over_ambient(ambient[1], green[i] * exposure));
    pixels[4 * i + 2] = sl_share_as_byte(over_ambient(ambient[2], blue[i] * exposure));
    pixels[4 * i + 3] = 255;
  }
}

// NOLINTNEXTLINE(readability-non-const-parameter): it is an sl_run_visitor.
static void add_tinted_run(const void *context, uint32_t x, uint32_t y, uint8_t *shares,
                           uint32_t count) {
  const lighting_band *band = context;
  sl_vec2 size = band->rows.pixel_size, offset = sl_sub(band->rows.origin, band->position);
  double scale = band->tint.inverse_reach;
  double down = sl_clamp((offset.y + (y + 0.5) * size.y) * scale, -1, 1);
  size_t width = band->rows.width;
  float *red = band->sums + LIGHT_SUMS * width * y + x;
  // The limits keep floats finite. A pixel so far past the reach is dark in any case.
  add_tinted_pixels(band->tint,
                    (float)sl_clamp((offset.x + (x + 0.5) * size.x) * scale, -1e13, 1e13),
                    (float)sl_clamp(size.x * scale, -1e8, 1e8), (float)(down * down), shares, red,
                    red + width, red + 2 * width, red + 3 * width, (int32_t)count);
}

static void paint_lighting_band(sl_painter *painter, const sl_lighting *lighting,
                                lighting_band *band) {
  size_t row_sums = (size_t)LIGHT_SUMS * band->rows.width;
  memset(band->sums, 0, row_sums * band->rows.height * sizeof *band->sums);
  for (size_t i = 0; i < lighting->count; i++) {
    const sl_colored_light *light = &lighting->lights[i];
    band->position = light->mesh->position;
    if (make_light_tint(light, &band->tint) == SL_OK && band->tint.intensity > 0)
      sl_sweep_mesh(painter, light->mesh, &band->rows, 1, add_tinted_run, band);
  }
  for (uint32_t y = 0; y < band->rows.height; y++)
    expose_light_row(band->sums + row_sums * y, band->rows.width, lighting->ambient,
                     band->rows.pixels + (ptrdiff_t)y * band->rows.stride);
}

sl_status sl_paint_lighting(sl_painter *painter, const sl_lighting *lighting,
                            const sl_mask *image) {
  sl_mask whole = *image;
  sl_status status = sl_mask_resolve(&whole, 4);
  for (size_t i = 0; i < lighting->count && status == SL_OK; i++) {
    light_tint tint;
    status = make_light_tint(&lighting->lights[i], &tint);
    if (status == SL_OK && !sl_prepare_mesh_sweep(painter, lighting->lights[i].mesh, &whole))
      status = SL_ERROR_MEMORY;
  }
  if (status != SL_OK || whole.width == 0 || whole.height == 0) return status;
  uint32_t rows = LIGHTING_BAND_PIXELS / whole.width;
  if (rows > whole.height) rows = whole.height;
  if (!SL_RESERVE(&painter->allocator, painter->sums, (size_t)LIGHT_SUMS * whole.width * rows))
    return SL_ERROR_MEMORY;
  for (uint32_t top = 0; top < whole.height; top += rows) {
    lighting_band band = {.sums = painter->sums.items, .rows = whole};
    band.rows.height = rows < whole.height - top ? rows : whole.height - top;
    band.rows.pixels += (ptrdiff_t)top * whole.stride;
    band.rows.origin.y += top * whole.pixel_size.y;
    paint_lighting_band(painter, lighting, &band);
  }
  return SL_OK;
}
