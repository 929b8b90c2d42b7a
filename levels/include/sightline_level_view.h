// A level's heights, colours, textures, lights and sprites, for the first-person view. Link
// sightline_levels.
#ifndef SIGHTLINE_LEVEL_VIEW_H
#define SIGHTLINE_LEVEL_VIEW_H

#include <sightline_levels.h>

#ifdef __cplusplus
extern "C" {
#endif

/// All zeros are the defaults.
typedef struct sl_level_view_options {
  /// With no wall height it takes the level's cell size, or else one that suits the scene; and then
  /// has a sky if any obstacle is taller.
  sl_look look;
  bool unlit; ///< Leave out the level's lights.
} sl_level_view_options;

/// Gives a new view its look, a material for each obstacle and a light for each light marker. The
/// scene must hold just what sl_level_add_to_scene put there. Texture files may be PNG, JPEG, BMP,
/// GIF or TGA. Unless the look has walls of its own, a tile with no texture or colour shows its
/// art, or in a map with none, a built-in texture for its number. That takes the view's tile
/// numbers from 2^31 up.
///
/// `sprites` has room for level->marker_count, and gets a lamp for each light and a sprite for each
/// marker with a `sprite` property, which names a texture; `sprite_count` gets how many. On failure
/// returns false and fills `error`, and the view is left partly dressed.
bool sl_level_dress_view(const sl_level *level, const sl_scene *scene,
                         const sl_level_view_options *options, sl_view *view, sl_sprite *sprites,
                         size_t *sprite_count, sl_level_error *error);

/// The light that a marker describes. Its `fov` property, in degrees, makes a cone.
sl_light sl_level_light(const sl_level_marker *marker, double wall_height);

/// Paints the level's lights again, as after a door has moved: all of them, or if `changed` is not
/// NULL, those that reach that box. Fails as sl_view_set_light does.
sl_status sl_level_light_view(const sl_level *level, const sl_scene *scene, const sl_box *changed,
                              sl_view *view);

#ifdef __cplusplus
}
#endif
#endif
