// A view's lights. Each has a mask of its own, so its sharpness does not depend on the size of the
// world, and moving one repaints no other.
#include "view/state.h"

#include <string.h>

enum {
  LAMP_PIXELS_TO_A_WALL = 40,
  LEAST_LAMP_SIDE = 64,
  MOST_LAMP_SIDE = 1024,
  LAMP_BORDER = 2,
  LAMP_SLACK = 4 // Vectors read four bytes to use two.
};

SL_INLINE uint8_t least_of_three(uint8_t a, uint8_t b, uint8_t c) {
  uint8_t least = a < b ? a : b;
  return least < c ? least : c;
}

// Gives each pixel the least of itself and its neighbours `gap` before and after.
static void erode_pixels(const uint8_t *restrict from, uint8_t *restrict to, size_t count,
                         size_t gap) {
  memset(to, 0, gap);
  for (size_t i = gap; i < count - gap; i++)
    to[i] = least_of_three(from[i - gap], from[i], from[i + gap]);
  memset(to + count - gap, 0, gap);
}

// How far the light can reach. With no limit, that is well past the scene's farthest corner.
static double lamp_range(const sl_view *view, const sl_scene *scene, const sl_light *light) {
  double range = light->eye.range + light->radius;
  if (light->paint.falloff != SL_FALLOFF_NONE && light->paint.reach > 0)
    range = sl_min(range, light->paint.reach);
  if (range > SL_MAX_COORDINATE) {
    sl_box box = sl_box_with(sl_scene_summarize(scene).bounds, light->eye.position);
    range = sl_length(sl_sub(box.max, box.min)) + 8 * view->look.wall_height;
  }
  return sl_clamp(range, SL_LEAST_SIZE, SL_MAX_COORDINATE);
}

static sl_status paint_lamp(sl_view *view, const sl_scene *scene, const sl_light *light,
                            sl_lamp *lamp) {
  double range = lamp_range(view, scene, light);
  double wanted = 2 * range / view->look.wall_height * LAMP_PIXELS_TO_A_WALL;
  uint32_t side = (uint32_t)sl_clamp(wanted, LEAST_LAMP_SIDE, MOST_LAMP_SIDE);
  size_t count = (size_t)side * side;
  if (!SL_RESERVE(&view->allocator, view->lamp_scratch, 2 * count) ||
      !SL_RESERVE(&view->allocator, lamp->mask, count + LAMP_SLACK))
    return SL_ERROR_MEMORY;

  uint8_t *painted = view->lamp_scratch.items;
  memset(painted, 0, count);
  uint32_t inner = side - 2 * LAMP_BORDER;
  double pixel = 2 * range / inner;
  sl_mask mask = {painted + (side + 1) * LAMP_BORDER,
                  inner,
                  inner,
                  (ptrdiff_t)side,
                  sl_sub(light->eye.position, (sl_vec2){range, range}),
                  {pixel, pixel}};
  sl_status status = sl_paint_light(view->painter, scene, light, &mask);
  if (status != SL_OK) return status;

  // Drawing blends neighbouring pixels, which would carry light under thin walls.
  erode_pixels(painted, painted + count, count, 1);
  erode_pixels(painted + count, lamp->mask.items, count, side);
  memset(lamp->mask.items + count, 0, LAMP_SLACK);
  lamp->mask.count = count;
  lamp->side = side;
  lamp->position = light->eye.position;
  lamp->range = range;
  lamp->scale = 1 / pixel;
  lamp->intensity = (float)sl_size_or(light->paint.intensity, 1);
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
    lamp->color = sl_rgbf_of(color);
  } else {
    lamp->mask.count = 0;
  }
  view->prepared = false;
  return SL_OK;
}

bool sl_choose_lamps(sl_view *view) {
  if (!SL_RESERVE(&view->allocator, view->lamps_in_view, view->lamps.count)) return false;
  const sl_camera *camera = &view->camera;
  double spread = camera->width / (2 * camera->focal);
  view->lamps_in_view.count = 0;
  view->lit = false;
  for (uint32_t i = 0; i < view->lamps.count; i++) {
    const sl_lamp *lamp = &view->lamps.items[i];
    if (lamp->mask.count == 0) continue;
    view->lit = true;
    sl_vec2 offset = sl_sub(lamp->position, camera->position);
    double outside = fabs(sl_dot(offset, camera->right)) - spread * sl_dot(offset, camera->forward);
    if (outside < lamp->range * sqrt(1 + spread * spread))
      view->lamps_in_view.items[view->lamps_in_view.count++] = i;
  }
  return true;
}

// The mask's value from 0 to 1, at this many pixels from the light.
static float lamp_value(const sl_lamp *lamp, sl_vec2 offset) {
  double middle = (lamp->side - 1) / 2.0;
  double x = sl_clamp(middle + offset.x, 0, lamp->side - 2);
  double y = sl_clamp(middle + offset.y, 0, lamp->side - 2);
  const uint8_t *upper = lamp->mask.items + (uint32_t)y * lamp->side + (uint32_t)x;
  const uint8_t *lower = upper + lamp->side;
  x -= (uint32_t)x;
  y -= (uint32_t)y;
  double above = upper[0] + (upper[1] - upper[0]) * x;
  double below = lower[0] + (lower[1] - lower[0]) * x;
  return (float)((above + (below - above) * y) * (1.0 / 255));
}

sl_rgbf sl_add_lamplight(const sl_view *view, sl_rgbf light, sl_vec2 point, sl_vec2 normal) {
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
    // A wall's own pixels are half dark, so it takes the light from just in front.
    value *= lamp_value(lamp, sl_step(sl_scale(offset, lamp->scale), normal, 3));
    light.r += lamp->color.r * value;
    light.g += lamp->color.g * value;
    light.b += lamp->color.b * value;
  }
  return (sl_rgbf){light.r < 1 ? light.r : 1, light.g < 1 ? light.g : 1, light.b < 1 ? light.b : 1};
}
