// The exports for sightline/view.h. Their many options arrive in the record, in the
// order of the `take_` functions here and the `put` functions in js/src/lights.ts and looks.ts.
#include "take.h"

// From 0xAARRGGBB.
static sl_color take_color(cursor *at) {
  uint32_t argb = take_index(at);
  sl_color color = sl_rgb(argb);
  color.a = (uint8_t)(argb >> 24);
  return color;
}

static sl_surface take_surface(cursor *at) {
  sl_surface surface;
  surface.texture = take_index(at);
  surface.color = take_color(at);
  surface.size = take(at);
  surface.offset = take_vec2(at);
  return surface;
}

static sl_sprite take_sprite(cursor *at) {
  sl_sprite sprite = sl_sprite_default();
  sprite.position = take_vec2(at);
  sprite.base = take(at);
  sprite.height = take(at);
  sprite.width = take(at);
  sprite.texture = take_index(at);
  sprite.color = take_color(at);
  sprite.glows = take(at) != 0;
  sprite.mirrored = take(at) != 0;
  return sprite;
}

static sl_material take_material(cursor *at) {
  sl_material material = sl_material_default();
  material.side = take_surface(at);
  material.top = take_surface(at);
  material.base = take(at);
  material.height = take(at);
  return material;
}

EXPORT sl_view *view_create(void) { return sl_view_create(NULL); }
EXPORT void view_destroy(sl_view *view) { sl_view_destroy(view); }
EXPORT const char *texture_name(sl_texture texture) { return sl_texture_name(texture); }

EXPORT int view_add_texture(sl_view *view, void *pixels, uint32_t width, uint32_t height) {
  sl_texture texture;
  sl_status status = sl_view_add_texture(view, &(sl_image){pixels, width, height, 0}, &texture);
  return status == SL_OK ? (int)texture : failure(status);
}

EXPORT sl_status view_update_texture(sl_view *view, sl_texture texture, void *pixels,
                                     uint32_t width, uint32_t height) {
  return sl_view_update_texture(view, texture, &(sl_image){pixels, width, height, 0});
}

EXPORT sl_status view_fill_texture(sl_view *view, sl_texture texture) {
  return sl_view_fill_texture(view, texture);
}

EXPORT sl_status view_remove_texture(sl_view *view, sl_texture texture) {
  return sl_view_remove_texture(view, texture);
}

EXPORT sl_status view_set_look(sl_view *view, const sl_scene *scene) {
  cursor at = record;
  sl_look look = sl_look_default();
  look.wall_height = take(&at);
  look.walls = take_surface(&at);
  look.floor = take_surface(&at);
  look.ceiling = take_surface(&at);
  look.sky = take(&at) != 0;
  look.fog = take_color(&at);
  look.fog_distance = take(&at);
  look.ambient = take_color(&at);
  look.light_height = take(&at);
  look.unshaded = take(&at) != 0;
  return sl_view_set_look(view, scene, &look);
}

EXPORT void view_look(const sl_view *view) {
  sl_look look = sl_view_look(view);
  PUT(record, look.wall_height, look.light_height, look.fog_distance,
      look.fog.r << 16 | look.fog.g << 8 | look.fog.b);
}

EXPORT sl_status view_set_material(sl_view *view, double id, bool given) {
  cursor at = record;
  sl_material material = given ? take_material(&at) : sl_material_default();
  return sl_view_set_material(view, id_from(id), given ? &material : NULL);
}

EXPORT sl_status view_set_tile_material(sl_view *view, double tile, bool given) {
  if (!is_index(tile)) return SL_ERROR_ARGUMENT;
  cursor at = record;
  sl_material material = given ? take_material(&at) : sl_material_default();
  return sl_view_set_tile_material(view, (uint32_t)tile, given ? &material : NULL);
}

EXPORT sl_status view_set_tiles(sl_view *view, double id, double first_cell, const uint32_t *tiles,
                                size_t count) {
  if (!is_index(first_cell)) return SL_ERROR_ARGUMENT;
  return sl_view_set_tiles(view, id_from(id), (size_t)first_cell, tiles, count);
}

// With no scene, the light is put out.
EXPORT sl_status view_set_light(sl_view *view, double index, const sl_scene *scene) {
  if (!is_index(index)) return SL_ERROR_ARGUMENT;
  if (!scene) return sl_view_set_light(view, (uint32_t)index, NULL, NULL, sl_rgb(0));
  cursor at = record;
  sl_light light = take_light(&at);
  return sl_view_set_light(view, (uint32_t)index, scene, &light, take_color(&at));
}

EXPORT sl_status view_prepare(sl_view *view, const sl_scene *scene, cursor sprite_numbers,
                              size_t sprite_count) {
  sl_sprite *sprites = staging_reserve(sprite_count, sizeof *sprites);
  if (!sprites) return SL_ERROR_MEMORY;
  for (size_t i = 0; i < sprite_count; i++) sprites[i] = take_sprite(&sprite_numbers);
  cursor at = record;
  sl_frame frame = {.sprites = sprites, .sprite_count = sprite_count, .literal = true};
  frame.width = take_index(&at);
  frame.height = take_index(&at);
  frame.position = take_vec2(&at);
  frame.angle = take(&at);
  frame.fov = take(&at);
  frame.eye_height = take(&at);
  frame.pitch = take(&at);
  frame.filter = take_filter(&at);
  return sl_view_prepare(view, scene, &frame);
}

EXPORT sl_status view_draw_band(const sl_view *view, void *pixels, uint32_t width, uint32_t height,
                                uint32_t first_row, uint32_t row_count) {
  return sl_view_draw_band(view, &(sl_image){pixels, width, height, 0}, first_row, row_count);
}

// Returns the pick's kind.
EXPORT int view_pick(const sl_view *view, double column, double row) {
  if (!is_index(column) || !is_index(row)) return SL_PICK_NOTHING;
  sl_pick pick = sl_view_pick(view, (uint32_t)column, (uint32_t)row);
  PUT(record, id_number(pick.id), pick.edge, (int32_t)pick.cell, pick.sprite, pick.depth,
      pick.point.x, pick.point.y, pick.height);
  return (int)pick.kind;
}

EXPORT int view_columns(const sl_view *view) {
  sl_fan_rays rays = sl_view_columns(view);
  int count = list_ids(rays.ids, rays.count);
  return count < 0 ? count : record_fan_rays(rays, list_reserve(rays.count, 1));
}
