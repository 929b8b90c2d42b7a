// Sets up a frame: its camera, backdrop and sprites.
#include "view/faces.h"

static sl_status check_frame(const sl_frame *frame) {
  if (frame->width == 0 || frame->height == 0) return SL_ERROR_EMPTY;
  if (frame->width > SL_MAX_SIDE || frame->height > SL_MAX_SIDE) return SL_ERROR_LIMIT;
  if (!isfinite(frame->angle) || !isfinite(frame->pitch)) return SL_ERROR_NOT_FINITE;
  sl_status status = sl_first_fault(sl_point_check(frame->position), sl_size_check(frame->fov));
  status = sl_first_fault(status, sl_size_check(frame->eye_height));
  bool too_wide = frame->fov >= SL_PI || fabs(frame->pitch) >= SL_PI / 2;
  return sl_first_fault(status, too_wide ? SL_ERROR_ARGUMENT : SL_OK);
}

static double tangent_of(double angle) {
  sl_vec2 direction = sl_direction(angle);
  return direction.y / sl_max(direction.x, 0x1p-60);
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
  camera->eye =
      sl_min(sl_size_or(frame->eye_height, look->wall_height / 2), camera->roof * (63.0 / 64));
  camera->focal = frame->width / (2 * tangent_of(fov / 2));
  camera->horizon = frame->height / 2.0 + camera->focal * tangent_of(frame->pitch);
  camera->horizon_row = sl_row_at(camera, camera->horizon);
  camera->nearest = look->wall_height * 0x1p-20;
  camera->fog_rate = 1 / look->fog_distance;
  camera->fog = sl_rgbf_of(look->fog);
}

static sl_status set_backdrop(sl_view *view) {
  const sl_look *look = &view->look;
  sl_camera *camera = &view->camera;
  if (!sl_choose_lamps(view)) return SL_ERROR_MEMORY;
  sl_color dim = sl_rgb(look->sky ? 0xa4a8b4 : 0x585a66);
  camera->ambient = sl_rgbf_of(look->ambient.a == 0 && view->lit ? dim : look->ambient);

  const sl_surface none = {0};
  sl_skin below;
  sl_skin above;
  sl_texture usual = look->sky ? SL_TEXTURE_SKY : SL_TEXTURE_PANELS;
  sl_status status = sl_skin_of(view, look->floor, none, SL_TEXTURE_TILES, &below);
  if (status == SL_OK) status = sl_skin_of(view, look->ceiling, none, usual, &above);
  if (status != SL_OK) return status;
  view->floor = sl_plane_at(camera, below, 0, (sl_vec2){0, 0}, (sl_vec2){1, 0});
  view->ceiling = sl_plane_at(camera, above, look->wall_height, (sl_vec2){0, 0}, (sl_vec2){1, 0});
  view->sky = above;
  view->sky.see_through = false;
  return SL_OK;
}

// ---- Sprites ----

static sl_status place_sprite(sl_view *view, const sl_sprite *sprite) {
  sl_camera *camera = &view->camera;
  sl_status status =
      sl_first_fault(sl_point_check(sprite->position), sl_number_check(sprite->base));
  status = sl_first_fault(status, sl_size_check(sprite->height));
  status = sl_first_fault(status, sl_size_check(sprite->width));
  sl_surface surface = {sprite->texture, sprite->color,
                        sl_size_or(sprite->height, view->look.wall_height / 2)};
  sl_billboard billboard = {.base = sprite->base, .light = {1, 1, 1}};
  if (status == SL_OK)
    status = sl_skin_of(view, surface, (sl_surface){0}, SL_TEXTURE_BARREL, &billboard.skin);
  if (status != SL_OK) return status;

  sl_vec2 offset = sl_sub(sprite->position, camera->position);
  billboard.depth = sl_dot(offset, camera->forward);
  if (billboard.depth <= camera->nearest) return SL_OK;
  double zoom = camera->focal / billboard.depth;
  billboard.width = sl_size_or(sprite->width, billboard.skin.size.x) * zoom;
  billboard.left = (camera->width - billboard.width) / 2 + sl_dot(offset, camera->right) * zoom;
  if (billboard.left >= camera->width || billboard.left + billboard.width <= 0) return SL_OK;
  if (!sprite->glows)
    billboard.light = sl_add_lamplight(view, camera->ambient, sprite->position, (sl_vec2){0, 0});
  view->billboards.items[view->billboards.count++] = billboard;
  camera->tallest = sl_max(camera->tallest, sl_min(sprite->base + surface.size, camera->roof));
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

static sl_status place_sprites(sl_view *view, const sl_frame *frame) {
  view->billboards.count = 0;
  if (!SL_RESERVE(&view->allocator, view->billboards, frame->sprite_count)) return SL_ERROR_MEMORY;
  for (size_t i = 0; i < frame->sprite_count; i++) {
    sl_status status = place_sprite(view, &frame->sprites[i]);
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
  eye.fov = sl_size_or(frame->fov, SL_PI * 75 / 180);
  aim_camera(view, frame, eye.fov);
  status = set_backdrop(view);
  if (status == SL_OK) status = place_sprites(view, frame);
  if (status == SL_OK)
    status = sl_cast_fan(scene, &eye, &frame->filter, SL_BY_SCREEN, frame->width, view->fan);
  if (status == SL_OK) status = sl_trace_columns(view, scene, &frame->filter);
  view->prepared = status == SL_OK;
  if (view->prepared) view->columns = sl_fan_results(view->fan);
  return status;
}

sl_fan_rays sl_view_columns(const sl_view *view) { return view->columns; }
