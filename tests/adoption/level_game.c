// A user's program that reads a level, which is both C11 and C++17.
#include <sightline_levels.h>

int main(void) {
  static const char text[] = "LINESTRING (5 -1, 5 1)";
  const sl_vec2 here = {0, 0};
  const sl_vec2 behind_the_wall = {9, 0};
  sl_level_error error;
  sl_level *level = sl_level_read(text, sizeof text - 1, "wall.wkt", NULL, &error);
  sl_scene *scene = sl_scene_create(NULL);
  bool right = level && scene && sl_level_add_to_scene(level, scene, NULL) == SL_OK &&
               !sl_sees(scene, here, behind_the_wall, NULL);
  sl_scene_destroy(scene);
  sl_level_destroy(level);
  return !right;
}
