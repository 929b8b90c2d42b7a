// Sets up a frame: its camera, backdrop and sprites.
#include "view/prisms.h"

static sl_status check_frame(const sl_frame *frame) {
  if (frame->width == 0 || frame->height == 0) return SL_ERROR_EMPTY;
  if (frame->width > SL_MAX_SIDE || frame->height > SL_MAX_SIDE) return SL_ERROR_LIMIT;
  if (!isfinite(frame->angle) || !isfinite(frame->pitch)) return SL_ERROR_NOT_FINITE;
  sl_status status = sl_first_fault(sl_point_check(frame->position), sl_option_check(frame->fov));
  return sl_first_fault(status, sl_option_check(frame->eye_height));
}

// Half the fov, and the pitch, stop this near a quarter turn, where the tangent is still finite.
#define STEEPEST_ANGLE (SL_PI / 2 - 0x1p-21)
// As shares of the wall height: the highest eye under a ceiling, and the near plane.
#define HIGHEST_EYE (63.0 / 64)
#define NEAR_PLANE 0x1p-20

static double tangent_of(double angle) {
  sl_vec2 direction = sl_direction(sl_clamp(angle, -STEEPEST_ANGLE, STEEPEST_ANGLE));
  return direction.y / direction.x;
}

static void aim_camera(sl_view *view, const sl_frame *frame, double fov) {
  const sl_look *look = &view->look;
  sl_camera *camera = &view->camera;
  camera->width = frame->width;
  camera->height = frame->height;
  camera->position = frame->position;
  camera->forward = sl_direction(frame->angle);
  camera->right = sl_perp(camera->forward);
  camera->roof = look->sky ? HUGE_VAL : look->wall_height;
  camera->tallest = look->sky ? sl_tallest_top(view) : look->wall_height;
  camera->eye = sl_min(sl_option_or(frame->eye_height, frame->literal, look->wall_height / 2),
                       camera->roof * HIGHEST_EYE);
  camera->focal = frame->width / (2 * tangent_of(fov / 2));
  camera->horizon = frame->height / 2.0 + camera->focal * tangent_of(frame->pitch);
  camera->horizon_row = sl_row_at(camera, camera->horizon);
  camera->nearest = look->wall_height * NEAR_PLANE;
  camera->fog_rate = 1 / look->fog_distance;
  camera->fog = sl_rgbf_of(look->fog);
}

static sl_status set_backdrop(sl_view *view) {
  const sl_look *look = &view->look;
  sl_camera *camera = &view->camera;
  if (!sl_choose_lamps(view)) return SL_ERROR_MEMORY;
  uint32_t dim = look->sky ? 0xa4a8b4 : 0x585a66;
  camera->ambient = sl_rgbf_of(sl_color_or(look->ambient, view->lit ? dim : 0xffffff));

  sl_skin below;
  sl_skin above;
  sl_texture usual = look->sky ? SL_TEXTURE_SKY : SL_TEXTURE_PANELS;
  sl_status status =
      sl_skin_of(view, sl_literal_surface(look->floor, look->literal), SL_TEXTURE_TILES, &below);
  if (status == SL_OK)
    status = sl_skin_of(view, sl_literal_surface(look->ceiling, look->literal), usual, &above);
  if (status != SL_OK) return status;
  view->floor = sl_plane_at(camera, below, 0, (sl_vec2){0, 0}, (sl_vec2){1, 0});
  view->ceiling = sl_plane_at(camera, above, look->wall_height, (sl_vec2){0, 0}, (sl_vec2){1, 0});
  view->floor.receiver = SL_ON_FLOOR;
  view->ceiling.receiver = SL_ON_CEILING;
  view->sky = above;
  view->sky.see_through = false;
  return SL_OK;
}

// ---- Sprites ----

static sl_status skin_of_sprite(sl_view *view, const sl_sprite *sprite, sl_skin *skin) {
  sl_surface surface = {.texture = sprite->texture, .color = sprite->color, .size = sprite->height};
  sl_status status =
      sl_first_fault(sl_point_check(sprite->position), sl_number_check(sprite->base));
  status = sl_first_fault(status, sl_option_check(sprite->width));
  if (status == SL_OK) status = sl_surface_check(view, surface);
  if (status != SL_OK) return status;
  surface = sl_literal_surface(surface, sprite->literal);
  if (surface.size == SL_AUTO) surface.size = view->look.wall_height / 2;
  return sl_skin_of(view, surface, SL_TEXTURE_BARREL, skin);
}

static sl_status place_sprite(sl_view *view, const sl_scene *scene, const sl_sprite *sprite,
                              uint32_t index) {
  sl_camera *camera = &view->camera;
  sl_billboard billboard = {
      .base = sprite->base, .light = {1, 1, 1}, .sprite = index, .mirrored = sprite->mirrored};
  sl_status status = skin_of_sprite(view, sprite, &billboard.skin);
  if (status != SL_OK) return status;

  sl_vec2 offset = sl_sub(sprite->position, camera->position);
  billboard.depth = sl_dot(offset, camera->forward);
  if (billboard.depth <= camera->nearest) return SL_OK;
  double zoom = camera->focal / billboard.depth;
  billboard.width = sl_option_or(sprite->width, sprite->literal, billboard.skin.size.x) * zoom;
  billboard.left = (camera->width - billboard.width) / 2 + sl_dot(offset, camera->right) * zoom;
  if (billboard.left >= camera->width || billboard.left + billboard.width <= 0) return SL_OK;
  if (!sprite->glows)
    billboard.light =
        sl_add_lamplight(view, scene, camera->ambient, sprite->position, (sl_vec2){0, 0});
  view->billboards.items[view->billboards.count++] = billboard;
  camera->tallest =
      sl_max(camera->tallest, sl_min(sprite->base + billboard.skin.size.y, camera->roof));
  return SL_OK;
}

// Shell's sort: qsort may allocate, and leaves ties in an order that differs between C libraries.
static void sort_billboards(sl_billboard *billboards, size_t count) {
  for (size_t gap = count; gap > 1;) {
    gap = gap < 5 ? 1 : gap * 5 / 11;
    for (size_t i = gap; i < count; i++) {
      sl_billboard moved = billboards[i];
      size_t j = i;
      for (; j >= gap && billboards[j - gap].depth > moved.depth; j -= gap)
        billboards[j] = billboards[j - gap];
      billboards[j] = moved;
    }
  }
}

static sl_status place_sprites(sl_view *view, const sl_scene *scene, const sl_frame *frame) {
  view->billboards.count = 0;
  if (!SL_RESERVE(&view->allocator, view->billboards, frame->sprite_count)) return SL_ERROR_MEMORY;
  for (size_t i = 0; i < frame->sprite_count; i++) {
    sl_status status = place_sprite(view, scene, &frame->sprites[i], (uint32_t)i);
    if (status != SL_OK) return status;
  }
  sort_billboards(view->billboards.items, view->billboards.count);
  return SL_OK;
}

sl_status sl_view_prepare(sl_view *view, const sl_scene *scene, const sl_frame *frame) {
  view->prepared = false;
  view->columns = (sl_fan_rays){0};
  sl_status status = check_frame(frame);
  if (status == SL_OK) status = sl_view_ensure_look(view, scene);
  if (status != SL_OK) return status;
  sl_eye eye = sl_eye_at(frame->position);
  eye.angle = frame->angle;
  eye.fov = sl_min(sl_option_or(frame->fov, frame->literal, SL_PI * 75 / 180), 2 * STEEPEST_ANGLE);
  aim_camera(view, frame, eye.fov);
  status = set_backdrop(view);
  if (status == SL_OK) status = place_sprites(view, scene, frame);
  if (status == SL_OK)
    status = sl_cast_fan(scene, &eye, &frame->filter, SL_BY_SCREEN, frame->width, view->fan);
  if (status == SL_OK) status = sl_trace_columns(view, scene, &frame->filter);
  view->prepared = status == SL_OK;
  if (view->prepared) view->columns = sl_fan_results(view->fan);
  return status;
}

sl_fan_rays sl_view_columns(const sl_view *view) { return view->columns; }
