#include "backdrop.h"

#include "marks.h"

#include <stb_image.h>

#define BRIGHTNESS 0.4

/// Turns RGBA into cairo's native words, in place.
static void to_dim_words(stbi_uc *pixels, size_t count) {
  for (size_t i = 0; i < count; i++) {
    const stbi_uc *rgba = pixels + 4 * i;
    double scale = BRIGHTNESS * rgba[3] / 255;
    ((uint32_t *)pixels)[i] = (uint32_t)rgba[3] << 24 | (uint32_t)(rgba[0] * scale) << 16 |
                              (uint32_t)(rgba[1] * scale) << 8 | (uint32_t)(rgba[2] * scale);
  }
}

static stbi_uc *decode(const sl_level *level, int *width, int *height) {
  enum { LONGEST_CAIRO_SIDE = 32767 };
  int size = (int)level->picture_size;
  if (!stbi_info_from_memory(level->picture, size, width, height, NULL) ||
      *width > LONGEST_CAIRO_SIDE || *height > LONGEST_CAIRO_SIDE ||
      *width * *height > (int)SL_LEVEL_MAX_CELLS)
    return NULL;
  return stbi_load_from_memory(level->picture, size, width, height, NULL, 4);
}

void draw_backdrop(canvas *c, const sl_level *level) {
  if (!level->picture) return;
  int width = 0, height = 0;
  stbi_uc *pixels = decode(level, &width, &height);
  if (!pixels) {
    warn("warning: the map's picture is left out: only PNG and JPEG up to %u pixels are drawn",
         SL_LEVEL_MAX_CELLS);
    return;
  }
  to_dim_words(pixels, (size_t)width * (size_t)height);
  cairo_surface_t *picture =
      cairo_image_surface_create_for_data(pixels, CAIRO_FORMAT_ARGB32, width, height, 4 * width);
  sl_vec2 corner = to_pixels(c, (sl_vec2){0, 0}), size = level->place.size;
  if (size.x <= 0 || size.y <= 0) size = (sl_vec2){width, height};
  cairo_save(c->cr);
  cairo_translate(c->cr, corner.x, corner.y);
  cairo_scale(c->cr, c->scale * size.x / width, c->scale * size.y / height);
  cairo_set_source_surface(c->cr, picture, 0, 0);
  cairo_paint(c->cr);
  cairo_restore(c->cr);
  cairo_surface_finish(picture); // An SVG takes its own copy now.
  cairo_surface_destroy(picture);
  stbi_image_free(pixels);
}

void draw_open_objects(canvas *c, const sl_level *level) {
  for (size_t i = 0; i < level->object_count; i++) {
    const sl_shape *shape = &level->objects[i].shape;
    if (level->objects[i].solid || shape->kind == SL_POINT ||
        !canvas_shows(c, sl_shape_bounds(shape)))
      continue;
    path_shape(c, shape);
    stroke_with(c, MINT, 0.3, 1);
    cairo_new_path(c->cr);
  }
}
