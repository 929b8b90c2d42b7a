// Regions and lights into masks: the share of each pixel that is lit, times the fall-off there.
#include "base/lanes.h"
#include "mask/painter.h"

enum { DEFAULT_LIGHT_SAMPLES = 32 };

// With no range, a light is traced this share of the mask's size beyond it, so that a wall just
// outside the mask still shows within it.
#define MASK_MARGIN 0.25
// The ray to a sample goes this share of its length past it, since a sample that landed on a thin
// wall would light both its sides.
#define SAMPLE_OVERSHOOT 0x1p-20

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
  *painter = (sl_painter){.allocator = chosen, .mesh.allocator = chosen};
  painter->coverage.allocator = &painter->allocator;
  if (sl_tracer_init(&painter->tracer, &painter->allocator)) return painter;
  sl_painter_destroy(painter);
  return NULL;
}

void sl_painter_destroy(sl_painter *painter) {
  if (!painter) return;
  sl_allocator allocator = painter->allocator;
  sl_coverage_free(&painter->coverage);
  sl_tracer_free(&painter->tracer);
  sl_light_mesh_free_arrays(&painter->mesh);
  SL_FREE_ARRAY(&allocator, painter->shares);
  SL_FREE_ARRAY(&allocator, painter->extents);
  SL_FREE_ARRAY(&allocator, painter->sums);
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
  resolved.wall_depth = sl_at_least_zero(light->wall_depth);
  resolved.paint = sl_paint_resolved(&light->paint, resolved.eye.range);
  return resolved;
}

sl_status sl_paint_check(const sl_paint *paint) {
  if ((unsigned)paint->falloff > SL_FALLOFF_QUADRATIC || (unsigned)paint->blend > SL_BLEND_MAX)
    return SL_ERROR_ARGUMENT;
  return sl_first_fault(sl_size_check(paint->intensity), sl_reach_check(paint->reach));
}

sl_status sl_mask_resolve(sl_mask *mask, unsigned pixel_bytes) {
  sl_status status = sl_buffer_check(mask->width, mask->height, pixel_bytes, &mask->stride);
  status = sl_first_fault(status, sl_point_check(mask->origin));
  status = sl_first_fault(status, sl_point_check(mask->pixel_size));
  if (status != SL_OK) return status;
  sl_vec2 size = mask->pixel_size;
  mask->pixel_size.x = sl_size_or(fabs(size.x), 1) * (size.x < 0 ? -1 : 1);
  mask->pixel_size.y = sl_size_or(fabs(size.y), 1) * (size.y < 0 ? -1 : 1);
  return SL_OK;
}

// Checks the arguments, fills in the mask's defaults and readies the coverage.
static sl_status begin_painting(sl_painter *painter, const sl_paint *paint, sl_mask *mask) {
  sl_status status = sl_first_fault(sl_mask_resolve(mask, 1), sl_paint_check(paint));
  if (status != SL_OK) return status;
  return sl_coverage_begin(&painter->coverage, mask->width, mask->height) ? SL_OK : SL_ERROR_MEMORY;
}

void sl_pen_line(sl_pen *pen, sl_vec2 from, sl_vec2 to) {
  if (!sl_coverage_add_edge(pen->coverage, sl_place_in_mask(pen->mask, from),
                            sl_place_in_mask(pen->mask, to)))
    pen->failed = true;
}

static void outline_region(void *context, const sl_region *region, sl_pen *pen) {
  (void)context;
  const sl_vec2 *points = sl_region_points(region);
  size_t count = sl_region_count(region);
  for (size_t i = 0; i < count; i++) sl_pen_line(pen, points[i ? i - 1 : count - 1], points[i]);
}

// False if the paint gives no light.
static bool make_brush(sl_vec2 position, const sl_paint *paint, const sl_mask *mask,
                       mask_brush *brush) {
  double reach = sl_max(paint->reach, SL_LEAST_SIZE);
  sl_vec2 to_first = sl_step(sl_sub(mask->origin, position), mask->pixel_size, 0.5);
  // The limits keep floats finite. A pixel so far past the reach is dark in any case.
  *brush = (mask_brush){.pixels = mask->pixels,
                        .stride = mask->stride,
                        .falloff = paint->falloff,
                        .blend = paint->blend,
                        .intensity = (float)paint->intensity,
                        .start = (float)sl_clamp(to_first.x / reach, -1e13, 1e13),
                        .step = (float)sl_clamp(mask->pixel_size.x / reach, -1e8, 1e8),
                        .row_start = to_first.y / reach,
                        .row_step = mask->pixel_size.y / reach};
  return paint->intensity > 0 && (paint->reach > 0 || paint->falloff == SL_FALLOFF_NONE);
}

// A brush with no fall-off leaves the intensity to the coverage, from 0 to 1.
static double coverage_level(const sl_paint *paint) {
  return paint->falloff == SL_FALLOFF_NONE ? sl_min(paint->intensity, 1) : 1;
}

// Paints the mean of the regions that have been covered.
static void finish_painting(sl_painter *painter, uint32_t regions, const sl_eye *eye,
                            const sl_paint *paint, const sl_mask *mask) {
  mask_brush brush;
  if (!make_brush(eye->position, paint, mask, &brush)) return;
  sl_coverage_sweep(&painter->coverage, 255 * coverage_level(paint) / regions,
                    SL_DISPATCH(brush_run), &brush);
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

void sl_end_eye_at_mask(sl_light *light, const sl_mask *mask, sl_box *clip) {
  if (light->eye.clip || light->eye.range <= SL_MAX_COORDINATE) return;
  sl_vec2 size = {mask->pixel_size.x * mask->width, mask->pixel_size.y * mask->height};
  double margin = light->wall_depth != 0 ? MASK_MARGIN * sl_magnitude(size) : 0;
  *clip = sl_box_padded(sl_box_of(mask->origin, sl_add(mask->origin, size)), margin);
  *clip = sl_box_common(*clip, sl_box_padded((sl_box){0}, SL_MAX_COORDINATE));
  light->eye.clip = clip;
}

// Chords stray from the light's arcs by a sixteenth of a pixel.
static double arc_tolerance_for_mask(const sl_eye *eye, const sl_mask *mask) {
  if (eye->arc_tolerance != 0) return eye->arc_tolerance;
  sl_vec2 size = {mask->pixel_size.x * mask->width, mask->pixel_size.y * mask->height};
  double pixel = sl_min(fabs(mask->pixel_size.x), fabs(mask->pixel_size.y));
  return sl_clamp(pixel / 16 / sl_min(eye->range, sl_magnitude(size)), 1e-5, 1e-3);
}

// Point i of a sunflower's spiral, which spreads any number evenly over the light's disc. False if
// something lies between it and the centre.
static bool sample_light(const sl_scene *scene, const sl_light *light, uint32_t i, uint32_t count,
                         sl_vec2 *point) {
  const double golden_angle = 2.39996322972865332;
  sl_vec2 center = light->eye.position;
  double distance = light->radius * sqrt((i + 0.5) / count);
  *point = sl_step(center, sl_direction(i * golden_angle), distance);
  sl_vec2 offset = sl_sub(*point, center);
  sl_ray ray = {center, offset, sl_length(offset) * (1 + SAMPLE_OVERSHOOT)};
  return sl_point_is_valid(*point) && !sl_cast(scene, &ray, &light->filter, NULL);
}

sl_status sl_paint_outlined(sl_painter *painter, const sl_scene *scene, const sl_light *given,
                            const sl_mask *mask, sl_outliner *outline, void *context) {
  sl_light resolved = sl_light_resolved(given), *light = &resolved;
  light->wall_depth = 0;
  sl_mask target = *mask;
  sl_status status =
      light->samples > SL_MAX_SAMPLES ? SL_ERROR_LIMIT : sl_size_check(light->radius);
  if (status == SL_OK) status = begin_painting(painter, &light->paint, &target);
  if (status != SL_OK) return status;

  sl_box bounds;
  sl_end_eye_at_mask(light, &target, &bounds);
  sl_eye eye = light->eye;
  eye.arc_tolerance = arc_tolerance_for_mask(&eye, &target);
  sl_pen pen = {&painter->coverage, &target, false};
  uint32_t samples = light->samples ? light->samples : DEFAULT_LIGHT_SAMPLES;
  if (light->radius == 0) samples = 0;
  uint32_t regions = 0;
  // If no point of the disc is in sight, its centre shines alone.
  for (uint32_t i = 0; i < samples || regions == 0; i++) {
    if (i == samples) eye.position = light->eye.position;
    else if (!sample_light(scene, light, i, samples, &eye.position)) continue;
    status = sl_visibility(scene, &eye, &light->filter, painter->tracer.region);
    if (status != SL_OK) return status;
    outline(context, painter->tracer.region, &pen);
    if (pen.failed) return SL_ERROR_MEMORY;
    regions++;
  }
  finish_painting(painter, regions, &light->eye, &light->paint, &target);
  return SL_OK;
}

sl_status sl_trace_light(sl_painter *painter, const sl_scene *scene, const sl_light *light,
                         sl_light_mesh *mesh) {
  sl_light resolved = sl_light_resolved(light);
  return sl_tracer_run(&painter->tracer, scene, &resolved, NULL, mesh);
}

sl_status sl_paint_mesh(sl_painter *painter, const sl_light_mesh *mesh, const sl_paint *paint,
                        const sl_mask *mask) {
  sl_paint chosen = sl_paint_resolved(paint ? paint : &(sl_paint){0}, mesh->range);
  sl_mask target = *mask;
  sl_status status = sl_first_fault(sl_mask_resolve(&target, 1), sl_paint_check(&chosen));
  mask_brush brush;
  if (status != SL_OK || !make_brush(mesh->position, &chosen, &target, &brush)) return status;
  if (!sl_prepare_mesh_sweep(painter, mesh, &target)) return SL_ERROR_MEMORY;
  sl_sweep_mesh(painter, mesh, &target, (float)coverage_level(&chosen), SL_DISPATCH(brush_run),
                &brush);
  return SL_OK;
}

sl_status sl_paint_light(sl_painter *painter, const sl_scene *scene, const sl_light *light,
                         const sl_mask *mask) {
  sl_light resolved = sl_light_resolved(light);
  resolved.samples = 0;
  // A hard light that shows no walls is just its region.
  if (resolved.radius == 0 && resolved.wall_depth == 0)
    return sl_paint_outlined(painter, scene, &resolved, mask, outline_region, NULL);
  sl_mask target = *mask;
  sl_status status = sl_mask_resolve(&target, 1);
  if (status != SL_OK) return status;
  sl_box clip;
  sl_end_eye_at_mask(&resolved, &target, &clip);
  status = sl_trace_light(painter, scene, &resolved, &painter->mesh);
  return status == SL_OK ? sl_paint_mesh(painter, &painter->mesh, &resolved.paint, mask) : status;
}
