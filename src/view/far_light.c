#include "view/far_light.h"

#include "view/boundaries.h"
#include "view/shadows.h"

#include <string.h>

// A sector spans at most 8 / SL_FAR_SECTORS radians. A corner that pokes in between its two sides
// is nearer than both by less than twice that share of its distance, unless it is under 28 degrees.
#define SECTOR_DEPTH_SHARE (1 - 16.0 / SL_FAR_SECTORS)
// A wall is lit if the light reaches this share of the way from it to the camera, which is clear of
// the wall by far more than rounding.
#define OFF_THE_WALL 0x1p-14

// ---- Sectors. They are equal steps of the pseudo-angle y / (|x| + |y|), starting from -y. ----

static uint32_t far_sector_of(sl_vec2 heading) {
  double slope = heading.y / (fabs(heading.x) + fabs(heading.y));
  return (uint32_t)((heading.x < 0 ? 3 - slope : 1 + slope) * (SL_FAR_SECTORS / 4.0)) %
         SL_FAR_SECTORS;
}

static sl_vec2 first_side_of_sector(uint32_t sector) {
  double angle = sector * (4.0 / SL_FAR_SECTORS);
  double y = angle < 2 ? angle - 1 : 3 - angle;
  sl_vec2 side = {angle < 2 ? 1 - fabs(y) : fabs(y) - 1, y};
  return sl_scale(side, 1 / sl_length(side));
}

static double reach_within_cone(sl_shadow_job *job, const sl_eye *eye, sl_vec2 heading) {
  bool within = eye->fov >= 2 * SL_PI ||
                sl_dot(heading, sl_direction(eye->angle)) > sl_direction(eye->fov / 2).x;
  return within ? sl_light_reach(job, eye, heading) : 0;
}

// Fills the depths, and returns the greatest distance that any ray reached.
static double measure_sectors(sl_shadow_job *job, const sl_eye *eye, const sl_region *region,
                              double scale, float *depths) {
  double farthest = 0;
  double before = reach_within_cone(job, eye, first_side_of_sector(0));
  for (uint32_t i = 0; i < SL_FAR_SECTORS; i++) {
    double after = reach_within_cone(job, eye, first_side_of_sector(i + 1));
    depths[i] = (float)(sl_min(before, after) * SECTOR_DEPTH_SHARE * scale);
    farthest = sl_max(farthest, after);
    before = after;
  }
  // An obstacle narrower than a sector may lie between its sides, but it has an edge in the region.
  const sl_vec2 *points = sl_region_points(region);
  size_t count = sl_region_count(region);
  for (size_t i = 0; i < count; i++) {
    sl_vec2 offset =
        sl_sub(sl_scale(sl_add(points[i], points[(i + 1) % count]), 0.5), eye->position);
    if (sl_region_edges(region)[i].id == SL_NO_ID || sl_length(offset) < SL_LEAST_SIZE) continue;
    double reach = sl_light_reach(job, eye, sl_scale(offset, 1 / sl_length(offset)));
    float *depth = &depths[far_sector_of(offset)];
    *depth = (float)sl_min(*depth, reach * SECTOR_DEPTH_SHARE * scale);
    farthest = sl_max(farthest, reach);
  }
  return farthest;
}

// ---- The fall-off ----

static void outline_whole_mask(void *context, const sl_region *region, sl_pen *pen) {
  (void)context, (void)region;
  const sl_mask *mask = pen->mask;
  sl_vec2 low = mask->origin;
  sl_vec2 high = {low.x + mask->width * mask->pixel_size.x,
                  low.y + mask->height * mask->pixel_size.y};
  sl_pen_line(pen, (sl_vec2){high.x, low.y}, high);
  sl_pen_line(pen, (sl_vec2){low.x, high.y}, low);
}

// Paints the light with no shadows into one row of pixels, which runs from it out to the range.
static sl_status paint_falloff(sl_view *view, const sl_scene *scene, sl_paint paint, double range,
                               uint8_t *steps) {
  sl_light light = sl_light_at((sl_vec2){0, 0}, 0);
  light.paint = paint;
  double step = range / SL_FALLOFF_STEPS;
  sl_mask row = {
      .width = SL_FALLOFF_STEPS, .height = 1, .origin = {0, -step / 2}, .pixel_size = {step, step}};
  row.pixels = steps;
  return sl_paint_outlined(view->painter, scene, &light, &row, outline_whole_mask, NULL);
}

// ---- Lamps ----

sl_status sl_set_far_light(sl_view *view, const sl_scene *scene, const sl_light *light,
                           sl_lamp *lamp) {
  sl_far_light *far_light = &lamp->far_light;
  const sl_filter *filter = &light->filter;
  sl_eye eye = light->eye;
  eye.range = sl_min(eye.range, lamp->range);
  uint8_t falloff[SL_FALLOFF_STEPS + SL_LAMP_BORDER] = {0};
  sl_shadow_job job = {.view = view, .scene = scene, .filter = filter, .receiver = SL_ON_FLOOR};
  sl_status status = paint_falloff(view, scene, light->paint, lamp->range, falloff);
  if (status == SL_OK) status = sl_visibility(scene, &eye, filter, view->lamp_region);
  if (status != SL_OK) return status;
  if (!sl_find_ray_start(view, scene, filter, eye.position, &job.start) ||
      !SL_RESERVE(&view->allocator, far_light->depths, SL_FAR_SECTORS) ||
      !SL_RESERVE(&view->allocator, far_light->falloff, sizeof falloff) ||
      !SL_RESERVE(&view->allocator, far_light->ignored, filter->ignore_count))
    return SL_ERROR_MEMORY;

  double farthest =
      measure_sectors(&job, &eye, view->lamp_region, lamp->scale, far_light->depths.items);
  lamp->reaches_far = farthest * lamp->scale > sl_far_light_start(lamp);
  memcpy(far_light->falloff.items, falloff, sizeof falloff);
  for (size_t i = 0; i < filter->ignore_count; i++)
    far_light->ignored.items[i] = filter->ignore_list[i];
  far_light->filter = *filter;
  far_light->start = job.start;
  far_light->eye = eye;
  far_light->clip = eye.clip ? *eye.clip : (sl_box){{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};
  far_light->filter.ignore_list = NULL;
  far_light->eye.clip = NULL;
  return SL_OK;
}

float sl_far_light_at(sl_view *view, const sl_scene *scene, const sl_lamp *lamp, sl_vec2 point) {
  const sl_far_light *far_light = &lamp->far_light;
  point = sl_step(point, sl_sub(view->camera.position, point), OFF_THE_WALL);
  sl_vec2 offset = sl_sub(point, lamp->position);
  double distance = sl_length(offset);
  uint8_t value =
      far_light->falloff
          .items[(size_t)sl_min(distance / lamp->range * SL_FALLOFF_STEPS, SL_FALLOFF_STEPS)];
  if (value == 0 || distance == 0) return value / 255.0F;

  sl_filter filter = far_light->filter;
  filter.ignore_list = far_light->ignored.items;
  sl_eye eye = far_light->eye;
  eye.range = sl_min(eye.range, distance);
  eye.clip = &far_light->clip;
  sl_shadow_job job = {.view = view,
                       .scene = scene,
                       .filter = &filter,
                       .receiver = SL_ON_WALLS,
                       .start = far_light->start};
  return reach_within_cone(&job, &eye, sl_scale(offset, 1 / distance)) >= distance ? value / 255.0F
                                                                                   : 0;
}
