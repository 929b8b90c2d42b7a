// Regions and lights into masks. A soft light is the mean of the regions seen from points of its
// disc: their outlines go into one coverage, so each pixel is written once.
#include "mask/paint.h"

#include "base/lanes.h"
#include "mask/check.h"

enum { DEFAULT_LIGHT_SAMPLES = 32 };

struct sl_painter {
  sl_allocator allocator;
  sl_coverage coverage;
  sl_region *region;
};

typedef struct mask_brush {
  uint8_t *pixels;
  ptrdiff_t stride;
  sl_falloff falloff;
  sl_blend blend;
  float intensity;
  // From the eye to the middle of pixel (0, 0), and on to the next, over the reach.
  float start, step;
  double row_start, row_step;
} mask_brush;

#define SL_KERNEL "mask/brush_kernel.h"
#include "base/each_target.h"

sl_painter *sl_painter_create(const sl_allocator *allocator) {
  sl_allocator chosen = sl_allocator_or_default(allocator);
  sl_painter *painter = sl_allocate(&chosen, 1, sizeof *painter);
  if (!painter) return NULL;
  *painter = (sl_painter){.allocator = chosen, .region = sl_region_create(&chosen)};
  painter->coverage.allocator = &painter->allocator;
  if (painter->region) return painter;
  sl_painter_destroy(painter);
  return NULL;
}

void sl_painter_destroy(sl_painter *painter) {
  if (!painter) return;
  sl_allocator allocator = painter->allocator;
  sl_coverage_free(&painter->coverage);
  sl_region_destroy(painter->region);
  sl_release(&allocator, painter, 1, sizeof *painter);
}

sl_paint sl_paint_resolved(const sl_paint *paint, double range) {
  sl_paint resolved = *paint;
  resolved.literal = true;
  if (paint->intensity == SL_AUTO || (paint->intensity == 0 && !paint->literal))
    resolved.intensity = 1;
  if (paint->reach == SL_AUTO || (paint->reach == 0 && !paint->literal)) resolved.reach = range;
  resolved.intensity = sl_at_least_zero(resolved.intensity);
  resolved.reach = sl_at_least_zero(resolved.reach);
  return resolved;
}

sl_light sl_light_resolved(const sl_light *light) {
  sl_light resolved = *light;
  resolved.eye.range = sl_at_least_zero(light->eye.range);
  resolved.eye.fov = sl_at_least_zero(light->eye.fov);
  resolved.radius = sl_at_least_zero(light->radius);
  resolved.paint = sl_paint_resolved(&light->paint, resolved.eye.range);
  return resolved;
}

static sl_status check_paint(const sl_paint *paint) {
  if ((unsigned)paint->falloff > SL_FALLOFF_QUADRATIC || (unsigned)paint->blend > SL_BLEND_MAX)
    return SL_ERROR_ARGUMENT;
  return sl_first_fault(sl_size_check(paint->intensity), sl_reach_check(paint->reach));
}

// Checks the arguments, fills in the mask's defaults and readies the coverage.
static sl_status begin_painting(sl_painter *painter, const sl_paint *paint, sl_mask *mask) {
  sl_status status = sl_buffer_check(mask->width, mask->height, 1, &mask->stride);
  status = sl_first_fault(status, sl_point_check(mask->origin));
  status = sl_first_fault(status, sl_point_check(mask->pixel_size));
  status = sl_first_fault(status, check_paint(paint));
  if (status != SL_OK) return status;
  sl_vec2 size = mask->pixel_size;
  mask->pixel_size.x = sl_size_or(fabs(size.x), 1) * (size.x < 0 ? -1 : 1);
  mask->pixel_size.y = sl_size_or(fabs(size.y), 1) * (size.y < 0 ? -1 : 1);
  return sl_coverage_begin(&painter->coverage, mask->width, mask->height) ? SL_OK : SL_ERROR_MEMORY;
}

static sl_vec2 place_in_mask(const sl_mask *mask, sl_vec2 point) {
  sl_vec2 offset = sl_sub(point, mask->origin);
  return (sl_vec2){offset.x / mask->pixel_size.x, offset.y / mask->pixel_size.y};
}

void sl_pen_line(sl_pen *pen, sl_vec2 from, sl_vec2 to) {
  if (!sl_coverage_add_edge(pen->coverage, place_in_mask(pen->mask, from),
                            place_in_mask(pen->mask, to)))
    pen->failed = true;
}

static void outline_region(void *context, const sl_region *region, sl_pen *pen) {
  (void)context;
  const sl_vec2 *points = sl_region_points(region);
  size_t count = sl_region_count(region);
  for (size_t i = 0; i < count; i++) sl_pen_line(pen, points[i ? i - 1 : count - 1], points[i]);
}

// Paints the mean of the regions that have been covered.
static void finish_painting(sl_painter *painter, uint32_t regions, const sl_eye *eye,
                            const sl_paint *paint, const sl_mask *mask) {
  double intensity = paint->intensity;
  if (intensity == 0 || (paint->reach == 0 && paint->falloff != SL_FALLOFF_NONE)) return;
  double reach = sl_max(paint->reach, SL_LEAST_SIZE);
  sl_vec2 to_first = sl_step(sl_sub(mask->origin, eye->position), mask->pixel_size, 0.5);
  // The limits keep floats finite. A pixel so far past the reach is dark in any case.
  mask_brush brush = {.pixels = mask->pixels,
                      .stride = mask->stride,
                      .falloff = paint->falloff,
                      .blend = paint->blend,
                      .intensity = (float)intensity,
                      .start = (float)sl_clamp(to_first.x / reach, -1e13, 1e13),
                      .step = (float)sl_clamp(mask->pixel_size.x / reach, -1e8, 1e8),
                      .row_start = to_first.y / reach,
                      .row_step = mask->pixel_size.y / reach};
  double level = paint->falloff == SL_FALLOFF_NONE ? 255 * sl_min(intensity, 1) : 255;
  sl_coverage_sweep(&painter->coverage, level / regions, SL_DISPATCH(brush_run), &brush);
}

sl_status sl_paint_region(sl_painter *painter, const sl_region *region, const sl_paint *paint,
                          const sl_mask *mask) {
  sl_eye eye = sl_region_eye(region);
  sl_paint chosen = sl_paint_resolved(paint ? paint : &(sl_paint){0}, eye.range);
  sl_mask target = *mask;
  sl_status status = begin_painting(painter, &chosen, &target);
  if (status != SL_OK) return status;
  sl_pen pen = {&painter->coverage, &target, false};
  outline_region(NULL, region, &pen);
  if (pen.failed) return SL_ERROR_MEMORY;
  finish_painting(painter, 1, &eye, &chosen, &target);
  return SL_OK;
}

// The light's eye, made to end where the mask does and to follow its arcs as finely as that shows.
static sl_eye eye_for_mask(sl_eye eye, const sl_mask *mask, sl_box *bounds) {
  sl_vec2 size = {mask->pixel_size.x * mask->width, mask->pixel_size.y * mask->height};
  if (!eye.clip && eye.range > SL_MAX_COORDINATE) {
    sl_vec2 corner = sl_add(mask->origin, size);
    corner.x = sl_clamp(corner.x, -SL_MAX_COORDINATE, SL_MAX_COORDINATE);
    corner.y = sl_clamp(corner.y, -SL_MAX_COORDINATE, SL_MAX_COORDINATE);
    *bounds = sl_box_of(mask->origin, corner);
    eye.clip = bounds;
  }
  if (eye.arc_tolerance == 0) {
    double pixel = sl_min(fabs(mask->pixel_size.x), fabs(mask->pixel_size.y));
    eye.arc_tolerance = sl_clamp(pixel / 16 / sl_min(eye.range, sl_magnitude(size)), 1e-5, 1e-3);
  }
  return eye;
}

// Point i of a sunflower's spiral, which spreads any number evenly over the light's disc. False if
// something lies between it and the centre.
static bool sample_light(const sl_scene *scene, const sl_light *light, uint32_t i, uint32_t count,
                         sl_vec2 *point) {
  const double golden_angle = 2.39996322972865332;
  sl_vec2 center = light->eye.position;
  double distance = light->radius * sqrt((i + 0.5) / count);
  *point = sl_step(center, sl_direction(i * golden_angle), distance);
  // A point that landed on a thin wall would light both its sides, so the ray goes a little past.
  sl_vec2 offset = sl_sub(*point, center);
  sl_ray ray = {center, offset, sl_length(offset) * (1 + 0x1p-20)};
  return sl_point_is_valid(*point) && !sl_cast(scene, &ray, &light->filter, NULL);
}

sl_status sl_paint_outlined(sl_painter *painter, const sl_scene *scene, const sl_light *given,
                            const sl_mask *mask, sl_outliner *outline, void *context) {
  const sl_light resolved = sl_light_resolved(given), *light = &resolved;
  sl_mask target = *mask;
  sl_status status =
      light->samples > SL_MAX_SAMPLES ? SL_ERROR_LIMIT : sl_size_check(light->radius);
  if (status == SL_OK) status = begin_painting(painter, &light->paint, &target);
  if (status != SL_OK) return status;

  sl_box bounds;
  sl_eye eye = eye_for_mask(light->eye, &target, &bounds);
  sl_pen pen = {&painter->coverage, &target, false};
  uint32_t samples = light->samples ? light->samples : DEFAULT_LIGHT_SAMPLES;
  if (light->radius == 0) samples = 0;
  uint32_t regions = 0;
  // If no point of the disc is in sight, its centre shines alone.
  for (uint32_t i = 0; i < samples || regions == 0; i++) {
    if (i == samples) eye.position = light->eye.position;
    else if (!sample_light(scene, light, i, samples, &eye.position)) continue;
    status = sl_visibility(scene, &eye, &light->filter, painter->region);
    if (status != SL_OK) return status;
    outline(context, painter->region, &pen);
    if (pen.failed) return SL_ERROR_MEMORY;
    regions++;
  }
  finish_painting(painter, regions, &light->eye, &light->paint, &target);
  return SL_OK;
}

sl_status sl_paint_light(sl_painter *painter, const sl_scene *scene, const sl_light *light,
                         const sl_mask *mask) {
  return sl_paint_outlined(painter, scene, light, mask, outline_region, NULL);
}
