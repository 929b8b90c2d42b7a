#include "level_textures.h"

#include <stb_image.h>
#include <string.h>

// A larger picture would take seconds to read, only to be shrunk.
enum { MOST_TEXTURE_SIDE = 8192 };

static void free_picture(void *picture) {
  stbi_image_free(((sl_image *)picture)->pixels);
  g_free(picture);
}

sl_level_textures sl_level_textures_for(sl_view *view, sl_level_error *error) {
  return (sl_level_textures){view, error,
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                             g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_picture)};
}

void sl_level_textures_free(sl_level_textures *textures) {
  g_hash_table_unref(textures->added);
  g_hash_table_unref(textures->pictures);
}

static bool refuse(sl_level_error *error, sl_level_fault fault, const char *what,
                   const char *cause) {
  error->fault = fault;
  g_snprintf(error->message, sizeof error->message, "%s: %s", what, cause);
  return false;
}

bool sl_level_accept_status(sl_level_error *error, sl_status status, const char *what) {
  sl_level_fault fault = status == SL_ERROR_MEMORY ? SL_LEVEL_MEMORY : SL_LEVEL_MALFORMED;
  return status == SL_OK || refuse(error, fault, what, sl_status_text(status));
}

static bool read_picture(const char *path, sl_image *image, sl_level_error *error) {
  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
    return refuse(error, SL_LEVEL_IO, path, "there is no such texture file");
  int width = 0;
  int height = 0;
  if (stbi_info(path, &width, &height, NULL) && MAX(width, height) > MOST_TEXTURE_SIDE)
    return refuse(error, SL_LEVEL_LIMIT, path, "a texture may be at most 8192 pixels a side");
  stbi_uc *pixels = stbi_load(path, &width, &height, NULL, 4);
  if (!pixels)
    return refuse(error, SL_LEVEL_MALFORMED, path,
                  "cannot read this texture as a PNG, JPEG, BMP, GIF or TGA picture");
  *image = (sl_image){pixels, (uint32_t)width, (uint32_t)height, (ptrdiff_t)4 * width};
  return true;
}

static bool find_added(sl_level_textures *textures, const char *key, sl_texture *texture) {
  const sl_texture *known = g_hash_table_lookup(textures->added, key);
  if (known) *texture = *known;
  return known != NULL;
}

static bool add_image(sl_level_textures *textures, const char *key, const sl_image *image,
                      sl_texture *texture) {
  if (!sl_level_accept_status(textures->error, sl_view_add_texture(textures->view, image, texture),
                              key))
    return false;
  g_hash_table_insert(textures->added, g_strdup(key), g_memdup2(texture, sizeof *texture));
  return true;
}

static bool refuse_texture_name(sl_level_error *error, const char *name) {
  g_autoptr(GString) cause = g_string_new("a texture is a picture's file name, or one of");
  for (sl_texture known = SL_TEXTURE_PLAIN; known < SL_BUILT_IN_TEXTURES; known++)
    g_string_append_printf(cause, "%s %s", known > SL_TEXTURE_PLAIN ? "," : "",
                           sl_texture_name(known));
  g_autofree char *what = g_strdup_printf("texture \"%s\"", name);
  return refuse(error, SL_LEVEL_MALFORMED, what, cause->str);
}

bool sl_level_named_texture(sl_level_textures *textures, const char *name, sl_texture *texture) {
  *texture = sl_texture_named(name);
  if (*texture != SL_TEXTURE_DEFAULT || !*name || find_added(textures, name, texture)) return true;
  if (!strchr(name, '.')) return refuse_texture_name(textures->error, name);
  sl_image image = {0};
  bool added =
      read_picture(name, &image, textures->error) && add_image(textures, name, &image, texture);
  stbi_image_free(image.pixels);
  return added;
}

// It has no size if it cannot be read.
static const sl_image *tileset_picture(sl_level_textures *textures, const char *path) {
  sl_image *picture = g_hash_table_lookup(textures->pictures, path);
  if (picture) return picture;
  picture = g_new0(sl_image, 1);
  sl_level_error ignored;
  (void)read_picture(path, picture, &ignored);
  g_hash_table_insert(textures->pictures, g_strdup(path), picture);
  return picture;
}

bool sl_level_art_texture(sl_level_textures *textures, sl_level_art art, sl_texture *texture) {
  g_autofree char *key =
      g_strdup_printf("%s at %u,%u,%u,%u", art.path, art.x, art.y, art.width, art.height);
  *texture = SL_TEXTURE_DEFAULT;
  if (find_added(textures, key, texture)) return true;
  const sl_image *picture = tileset_picture(textures, art.path);
  if (!art.width || !art.height || (uint64_t)art.x + art.width > picture->width ||
      (uint64_t)art.y + art.height > picture->height)
    return true;
  uint8_t *corner = (uint8_t *)picture->pixels + art.y * picture->stride + (size_t)4 * art.x;
  return add_image(textures, key, &(sl_image){corner, art.width, art.height, picture->stride},
                   texture) &&
         sl_level_accept_status(textures->error, sl_view_fill_texture(textures->view, *texture),
                                key);
}
