// Dresses a first-person view from what a level says.
#include <glib.h>
#include <sightline_level_view.h>
#include <stb_image.h>
#include <string.h>

// A larger picture would take seconds to read, only to be shrunk.
enum { MOST_TEXTURE_SIDE = 8192 };

typedef struct dresser {
  sl_view *view;
  GHashTable *textures; // From a file's path to its sl_texture.
  sl_level_error *error;
} dresser;

static bool refuse(dresser *d, sl_level_fault fault, const char *what, const char *cause) {
  d->error->fault = fault;
  g_snprintf(d->error->message, sizeof d->error->message, "%s: %s", what, cause);
  return false;
}

static bool accept_status(dresser *d, sl_status status, const char *what) {
  sl_level_fault fault = status == SL_ERROR_MEMORY ? SL_LEVEL_MEMORY : SL_LEVEL_MALFORMED;
  return status == SL_OK || refuse(d, fault, what, sl_status_text(status));
}

static sl_color color_of(uint32_t argb) {
  sl_color color = sl_rgb(argb);
  color.a = (uint8_t)(argb >> 24);
  return color;
}

// Half way to white.
static sl_color paler(uint32_t argb) { return color_of(argb ? argb >> 1 | 0xff808080 : 0); }

static double number_of(const sl_level_marker *marker, const char *name) {
  const char *value = sl_level_find_property(marker->properties, name);
  return value ? g_ascii_strtod(value, NULL) : 0;
}

// ---- Textures ----

static bool load_texture(dresser *d, const char *path, sl_texture *texture) {
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return refuse(d, SL_LEVEL_IO, path, "there is no such texture file");
  int width = 0;
  int height = 0;
  if (stbi_info(path, &width, &height, NULL) && MAX(width, height) > MOST_TEXTURE_SIDE)
    return refuse(d, SL_LEVEL_LIMIT, path, "a texture may be at most 8192 pixels a side");
  stbi_uc *pixels = stbi_load(path, &width, &height, NULL, 4);
  if (!pixels)
    return refuse(d, SL_LEVEL_MALFORMED, path,
                  "cannot read this texture as a PNG, JPEG, BMP, GIF or TGA picture");
  sl_image image = {pixels, (uint32_t)width, (uint32_t)height, 0};
  sl_status status = sl_view_add_texture(d->view, &image, texture);
  stbi_image_free(pixels);
  return accept_status(d, status, path);
}

static bool refuse_texture_name(dresser *d, const char *name) {
  g_autoptr(GString) cause = g_string_new("a texture is a picture's file name, or one of");
  for (sl_texture known = SL_TEXTURE_PLAIN; known < SL_BUILT_IN_TEXTURES; known++)
    g_string_append_printf(cause, "%s %s", known > SL_TEXTURE_PLAIN ? "," : "",
                           sl_texture_name(known));
  g_autofree char *what = g_strdup_printf("texture \"%s\"", name);
  return refuse(d, SL_LEVEL_MALFORMED, what, cause->str);
}

static bool find_texture(dresser *d, const char *name, sl_texture *texture) {
  *texture = sl_texture_named(name);
  if (*texture != SL_TEXTURE_DEFAULT || !*name) return true;
  if (!strchr(name, '.')) return refuse_texture_name(d, name);
  const sl_texture *known = g_hash_table_lookup(d->textures, name);
  if (known) *texture = *known;
  else if (!load_texture(d, name, texture)) return false;
  else g_hash_table_insert(d->textures, (char *)name, g_memdup2(texture, sizeof *texture));
  return true;
}

// ---- The look, materials and sprites ----

static bool choose_look(dresser *d, const sl_level *level, const sl_scene *scene, sl_look look) {
  bool height_given = look.wall_height != 0;
  if (!height_given) look.wall_height = level->cell_size;
  if (!accept_status(d, sl_view_set_look(d->view, scene, &look), "the view's look")) return false;
  if (height_given) return true;
  look.wall_height = sl_view_look(d->view).wall_height;
  for (size_t i = 0; i < level->obstacle_count; i++)
    look.sky |= level->obstacles[i].base + level->obstacles[i].height > look.wall_height;
  return accept_status(d, sl_view_set_look(d->view, scene, &look), "the view's look");
}

static bool set_materials(dresser *d, const sl_level *level, const sl_scene *scene) {
  for (sl_id id = sl_scene_next(scene, SL_NO_ID); id != SL_NO_ID; id = sl_scene_next(scene, id)) {
    sl_obstacle_info info;
    if (sl_scene_get(scene, id, &info) != SL_OK || info.options.user >= level->obstacle_count)
      continue;
    const sl_level_obstacle *obstacle = &level->obstacles[info.options.user];
    if (!*obstacle->texture && !obstacle->color && obstacle->base == 0 && obstacle->height == 0)
      continue;
    sl_material material = {.side.color = color_of(obstacle->color),
                            .base = obstacle->base,
                            .height = obstacle->height};
    if (!find_texture(d, obstacle->texture, &material.side.texture)) return false;
    // A grid's colour is mostly just its label in an editor, and often black.
    if (obstacle->is_tiles && obstacle->color && !*obstacle->texture)
      material.side = (sl_surface){SL_TEXTURE_STONE, .color = paler(obstacle->color)};
    if (!accept_status(d, sl_view_set_material(d->view, id, &material), "an obstacle's height"))
      return false;
  }
  return true;
}

static bool list_sprites(dresser *d, const sl_level *level, bool unlit, sl_sprite *sprites,
                         size_t *count) {
  double wall = sl_view_look(d->view).wall_height;
  *count = 0;
  for (size_t i = 0; i < level->marker_count; i++) {
    const sl_level_marker *marker = &level->markers[i];
    const char *name = sl_level_find_property(marker->properties, "sprite");
    sl_sprite sprite = {
        .position = marker->position, .color = color_of(marker->color), .glows = marker->is_light};
    if (name) {
      sprite.base = number_of(marker, "base");
      sprite.height = number_of(marker, "height");
      if (!find_texture(d, name, &sprite.texture)) return false;
    } else if (marker->is_light && !unlit) {
      sprite.height = 0.3 * wall;
      sprite.base = sl_view_look(d->view).light_height - sprite.height / 2;
      sprite.color = paler(marker->color);
      sprite.texture = SL_TEXTURE_LAMP;
    } else {
      continue;
    }
    sprites[(*count)++] = sprite;
  }
  return true;
}

// ---- Lights ----

sl_light sl_level_light(const sl_level_marker *marker, double wall_height) {
  sl_light light =
      sl_light_at(marker->position, isfinite(marker->range) ? marker->range : 8 * wall_height);
  double fov = number_of(marker, "fov");
  if (fov > 0) light.eye.fov = fov * SL_PI / 180;
  light.eye.angle = marker->angle;
  light.radius = wall_height / 16;
  light.samples = 16;
  return light;
}

sl_status sl_level_light_view(const sl_level *level, const sl_scene *scene, const sl_box *changed,
                              sl_view *view) {
  uint32_t count = 0;
  for (size_t i = 0; i < level->marker_count; i++) {
    const sl_level_marker *marker = &level->markers[i];
    if (!marker->is_light) continue;
    uint32_t index = count++;
    sl_light light = sl_level_light(marker, sl_view_look(view).wall_height);
    if (changed) {
      sl_shape reach = sl_circle(marker->position, light.eye.range + light.radius);
      sl_shape box = sl_rectangle(*changed);
      if (!sl_overlaps(&reach, &box)) continue;
    }
    sl_status status = sl_view_set_light(view, index, scene, &light, color_of(marker->color));
    if (status != SL_OK) return status;
  }
  return SL_OK;
}

bool sl_level_dress_view(const sl_level *level, const sl_scene *scene,
                         const sl_level_view_options *options, sl_view *view, sl_sprite *sprites,
                         size_t *sprite_count, sl_level_error *error) {
  sl_level_view_options chosen = options ? *options : (sl_level_view_options){0};
  g_autoptr(GHashTable) textures = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
  dresser d = {view, textures, error};
  return choose_look(&d, level, scene, chosen.look) && set_materials(&d, level, scene) &&
         list_sprites(&d, level, chosen.unlit, sprites, sprite_count) &&
         (chosen.unlit ||
          accept_status(&d, sl_level_light_view(level, scene, NULL, view), "the level's lights"));
}
