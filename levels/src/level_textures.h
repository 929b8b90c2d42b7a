// The textures that a level names or that its tiles show, each added to the view once.
#ifndef SL_LEVEL_TEXTURES_H
#define SL_LEVEL_TEXTURES_H

#include <glib.h>
#include <sightline_levels.h>

typedef struct sl_level_textures {
  sl_view *view;
  sl_level_error *error;
  GHashTable *added;    // From a path, or a path and a rectangle, to its sl_texture.
  GHashTable *pictures; // From a tileset's path to its pixels.
} sl_level_textures;

sl_level_textures sl_level_textures_for(sl_view *view, sl_level_error *error);
// Frees what was kept on the way. The view keeps its textures.
void sl_level_textures_free(sl_level_textures *textures);

// These return false, with the error filled in, on failure.

bool sl_level_accept_status(sl_level_error *error, sl_status status, const char *what);
// `name` is empty, a built-in texture's name or a picture's path.
bool sl_level_named_texture(sl_level_textures *textures, const char *name, sl_texture *texture);
// A level needs no art to be a level, so one that cannot be read gives the default texture.
bool sl_level_art_texture(sl_level_textures *textures, sl_level_art art, sl_texture *texture);

#endif
