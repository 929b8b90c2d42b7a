// A user's program, which is both C11 and C++17. It fails unless the answers are right.
#include <sightline.h>

#include <stdio.h>

static bool answers_rightly(sl_scene *scene, sl_region *lit) {
  const sl_box walls = {{0, 0}, {100, 100}};
  const sl_box crate_sides = {{60, 40}, {80, 60}};
  const sl_vec2 middle = {50, 50};
  const sl_vec2 east = {1, 0};
  sl_shape room = sl_rectangle(walls);
  sl_shape crate = sl_rectangle(crate_sides);
  sl_ray ray = sl_ray_along(middle, east);
  sl_eye eye = sl_eye_at(middle);
  sl_hit hit;
  if (sl_scene_add(scene, &room, NULL, NULL) || sl_scene_add(scene, &crate, NULL, NULL) ||
      sl_scene_optimize(scene) || sl_visibility(scene, &eye, NULL, lit))
    return false;
  // The crate hides a quarter of the room, but for the triangle before it.
  return sl_overlaps(&room, &crate) && sl_cast(scene, &ray, NULL, &hit) && hit.distance == 10 &&
         fabs(sl_region_area(lit) - 7600) < 1e-9;
}

int main(void) {
  sl_scene *scene = sl_scene_create(NULL);
  sl_region *lit = sl_region_create(NULL);
  bool right = scene && lit && answers_rightly(scene, lit);
  sl_region_destroy(lit);
  sl_scene_destroy(scene);
  if (!right) fputs("wrong answers\n", stderr);
  return !right;
}
