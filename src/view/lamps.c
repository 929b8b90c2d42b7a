// A view's lights. Each has a mask of its own, so its sharpness does not depend on the size of the
// world, and moving one repaints no other.
#include "view/far_light.h"
#include "view/shadows.h"

#include <string.h>

enum { LAMP_PIXELS_TO_A_WALL = 40, LEAST_LAMP_SIDE = 64, MOST_LAMP_SIDE = 1024 };
// In wall heights. A mask reaches no farther than leaves it 16 pixels to a wall height: any
// coarser, and it would blur light into small rooms. A light reaches no farther than floats count
// its pixels.
enum { MOST_MASK_RANGE = MOST_LAMP_SIDE / 2 / 16, MOST_LAMP_RANGE = 1 << 20 };
// A wall's own pixels are half dark, and erosion and blending each spread that by one more. So it
// takes its light from this many pixels in front.
enum { WALL_SAMPLE_OFFSET = 3 };

SL_INLINE uint8_t lesser_byte(uint8_t a, uint8_t b) { return a < b ? a : b; }

// The least of the three, which falls on to 0 as it goes from two thirds of the pixel to half. So
// beside a pixel that a wall leaves less than half lit, blending the two puts no light past the
// wall.
SL_INLINE uint8_t eroded_pixel(uint8_t before, uint8_t pixel, uint8_t after) {
  uint8_t least = lesser_byte(lesser_byte(before, after), pixel);
  uint8_t drop = lesser_byte((uint8_t)(pixel - least), least);
  uint8_t rest = (uint8_t)(least - drop);
  return (uint8_t)(rest + lesser_byte(rest, drop));
}

// A pixel's neighbours are `gap` before and after it.
static void erode_pixels(const uint8_t *restrict from, uint8_t *restrict to, size_t count,
                         size_t gap) {
  memset(to, 0, gap);
  for (size_t i = gap; i < count - gap; i++)
    to[i] = eroded_pixel(from[i - gap], from[i], from[i + gap]);
  memset(to + count - gap, 0, gap);
}

// How far the light can reach. With no limit, that is well past the scene's farthest corner.
static double lamp_range(const sl_view *view, const sl_scene *scene, const sl_light *light) {
  double range = light->eye.range + light->radius;
  if (light->paint.falloff != SL_FALLOFF_NONE) range = sl_min(range, light->paint.reach);
  if (range > SL_MAX_COORDINATE) {
    sl_box box = sl_box_with(sl_scene_summarize(scene).bounds, light->eye.position);
    range = sl_length(sl_sub(box.max, box.min)) + 8 * view->look.wall_height;
  }
  return sl_clamp(range, SL_LEAST_SIZE,
                  sl_min(MOST_LAMP_RANGE * view->look.wall_height, SL_MAX_COORDINATE));
}

// Paints one of a lamp's masks into the scratch at `offset`.
static sl_status paint_lamp_mask(sl_shadow_job *job, const sl_light *light, const sl_lamp *lamp,
                                 size_t offset) {
  sl_view *view = job->view;
  size_t count = (size_t)lamp->side * lamp->side;
  if (!SL_RESERVE(&view->allocator, view->lamp_scratch, offset + 2 * count)) return SL_ERROR_MEMORY;
  uint8_t *painted = view->lamp_scratch.items + offset;
  memset(painted, 0, count);
  uint32_t inner = lamp->side - 2 * SL_LAMP_BORDER;
  sl_mask mask = {.pixels = painted + (lamp->side + 1) * SL_LAMP_BORDER,
                  .width = inner,
                  .height = inner,
                  .stride = (ptrdiff_t)lamp->side,
                  .origin = sl_sub(lamp->position, (sl_vec2){lamp->mask_range, lamp->mask_range}),
                  .pixel_size = {1 / lamp->scale, 1 / lamp->scale}};
  sl_status status =
      sl_paint_outlined(view->painter, job->scene, light, &mask, sl_outline_lamplight, job);
  // Drawing blends neighbouring pixels, which would carry light under thin walls.
  erode_pixels(painted, painted + count, count, 1);
  erode_pixels(painted + count, painted, count, lamp->side);
  return status;
}

// Paints a mask into the scratch for each receiver that needs its own, and counts their bytes.
static sl_status paint_lamp_masks(sl_view *view, const sl_scene *scene, sl_light light,
                                  sl_lamp *lamp) {
  // Past the mask's corners, a longer range would only cost more.
  double longest = 2 * lamp->mask_range + light.radius;
  if (light.eye.range > longest) light.eye.range = longest;
  sl_shadow_job job = {
      .view = view, .scene = scene, .filter = &light.filter, .differs[SL_ON_CEILING] = true};
  lamp->masks.count = 0;
  for (int receiver = 0; receiver < SL_RECEIVERS; receiver++) {
    lamp->mask_starts[receiver] = job.differs[receiver] ? lamp->masks.count : 0;
    if (!job.differs[receiver]) continue;
    job.receiver = (sl_receiver)receiver;
    sl_status status = paint_lamp_mask(&job, &light, lamp, lamp->masks.count);
    if (status != SL_OK) return status;
    lamp->masks.count += (size_t)lamp->side * lamp->side;
  }
  return SL_OK;
}

// On failure the lamp shines as it did.
static sl_status paint_lamp(sl_view *view, const sl_scene *scene, const sl_light *given,
                            sl_lamp *lamp) {
  sl_light light = sl_light_resolved(given);
  sl_lamp fresh = *lamp;
  fresh.on = true;
  fresh.reaches_far = false;
  fresh.position = light.eye.position;
  fresh.range = lamp_range(view, scene, &light);
  fresh.mask_range = sl_min(fresh.range, MOST_MASK_RANGE * view->look.wall_height);
  double wanted = 2 * fresh.mask_range / view->look.wall_height * LAMP_PIXELS_TO_A_WALL;
  fresh.side = (uint32_t)sl_clamp(wanted, LEAST_LAMP_SIDE, MOST_LAMP_SIDE);
  fresh.scale = (fresh.side - 2 * SL_LAMP_BORDER) / (2 * fresh.mask_range);

  sl_status status = paint_lamp_masks(view, scene, light, &fresh);
  if (status != SL_OK) return status;
  if (!SL_RESERVE(&view->allocator, fresh.masks, fresh.masks.count)) return SL_ERROR_MEMORY;
  if (fresh.range > fresh.mask_range) status = sl_set_far_light(view, scene, &light, &fresh);
  // The arrays may have moved, whether or not all went well.
  lamp->masks = fresh.masks;
  lamp->far_light = fresh.far_light;
  if (status != SL_OK) return status;
  if (!fresh.reaches_far) fresh.range = fresh.mask_range;
  memcpy(fresh.masks.items, view->lamp_scratch.items, fresh.masks.count);
  *lamp = fresh;
  return SL_OK;
}

sl_status sl_view_set_light(sl_view *view, uint32_t index, const sl_scene *scene,
                            const sl_light *light, sl_color color) {
  if (index >= SL_MAX_LIGHTS) return SL_ERROR_LIMIT;
  if (!SL_RESERVE(&view->allocator, view->lamps, index + 1)) return SL_ERROR_MEMORY;
  while (view->lamps.count <= index) view->lamps.items[view->lamps.count++] = (sl_lamp){0};
  sl_lamp *lamp = &view->lamps.items[index];
  if (light) {
    sl_status status = sl_view_ensure_look(view, scene);
    if (status == SL_OK) status = paint_lamp(view, scene, light, lamp);
    if (status != SL_OK) return status;
    lamp->color = sl_rgbf_of(sl_color_or(color, 0xffffff));
  } else {
    lamp->on = false;
  }
  view->prepared = false;
  return SL_OK;
}

void sl_free_lamps(sl_view *view) {
  const sl_allocator *allocator = &view->allocator;
  for (size_t i = 0; i < view->lamps.count; i++) {
    sl_lamp *lamp = &view->lamps.items[i];
    SL_FREE_ARRAY(allocator, lamp->masks);
    SL_FREE_ARRAY(allocator, lamp->far_light.depths);
    SL_FREE_ARRAY(allocator, lamp->far_light.falloff);
    SL_FREE_ARRAY(allocator, lamp->far_light.ignored);
  }
  SL_FREE_ARRAY(allocator, view->lamps);
  SL_FREE_ARRAY(allocator, view->lamp_scratch);
  SL_FREE_ARRAY(allocator, view->lamps_in_view);
}

// ---- Frames ----

bool sl_choose_lamps(sl_view *view) {
  if (!SL_RESERVE(&view->allocator, view->lamps_in_view, view->lamps.count)) return false;
  const sl_camera *camera = &view->camera;
  double spread = camera->width / (2 * camera->focal);
  view->lamps_in_view.count = 0;
  view->lit = false;
  for (uint32_t i = 0; i < view->lamps.count; i++) {
    const sl_lamp *lamp = &view->lamps.items[i];
    if (!lamp->on) continue;
    view->lit = true;
    sl_vec2 offset = sl_sub(lamp->position, camera->position);
    double outside = fabs(sl_dot(offset, camera->right)) - spread * sl_dot(offset, camera->forward);
    if (outside < lamp->range * sqrt(1 + spread * spread))
      view->lamps_in_view.items[view->lamps_in_view.count++] = i;
  }
  return true;
}

// The walls' mask's value from 0 to 1, at this many pixels from the light.
static float lamp_value(const sl_lamp *lamp, sl_vec2 offset) {
  double middle = (lamp->side - 1) / 2.0;
  double x = sl_clamp(middle + offset.x, 0, lamp->side - SL_LAMP_BORDER);
  double y = sl_clamp(middle + offset.y, 0, lamp->side - SL_LAMP_BORDER);
  const uint8_t *upper =
      lamp->masks.items + lamp->mask_starts[SL_ON_WALLS] + (uint32_t)y * lamp->side + (uint32_t)x;
  const uint8_t *lower = upper + lamp->side;
  x -= (uint32_t)x;
  y -= (uint32_t)y;
  double above = upper[0] + (upper[1] - upper[0]) * x;
  double below = lower[0] + (lower[1] - lower[0]) * x;
  return (float)((above + (below - above) * y) * (1.0 / 255));
}

static float fill_with_light(float ambient, float light) {
  return ambient + (1 - ambient) * (light < 1 ? light : 1);
}

sl_rgbf sl_add_lamplight(sl_view *view, const sl_scene *scene, sl_rgbf ambient, sl_vec2 point,
                         sl_vec2 normal) {
  sl_rgbf light = {0, 0, 0};
  for (size_t i = 0; i < view->lamps_in_view.count; i++) {
    const sl_lamp *lamp = &view->lamps.items[view->lamps_in_view.items[i]];
    sl_vec2 offset = sl_sub(point, lamp->position);
    double squared = sl_dot(offset, offset);
    if (squared >= lamp->range * lamp->range) continue;
    float value = 1;
    if (normal.x != 0 || normal.y != 0) {
      // Light that skims a wall is dimmer. One that hangs on the wall still makes a pool there.
      double hung = view->look.wall_height / 16;
      double facing = (hung - sl_dot(offset, normal)) / (sqrt(squared) + hung);
      if (facing <= 0) continue;
      value = (float)sqrt(sl_min(facing, 1));
    }
    if (lamp->reaches_far && sqrt(squared) * lamp->scale > sl_far_light_start(lamp))
      value *= sl_far_light_at(view, scene, lamp, point);
    else
      value *= lamp_value(lamp, sl_step(sl_scale(offset, lamp->scale), normal, WALL_SAMPLE_OFFSET));
    light.r += lamp->color.r * value;
    light.g += lamp->color.g * value;
    light.b += lamp->color.b * value;
  }
  return (sl_rgbf){fill_with_light(ambient.r, light.r), fill_with_light(ambient.g, light.g),
                   fill_with_light(ambient.b, light.b)};
}
