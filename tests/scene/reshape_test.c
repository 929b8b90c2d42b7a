// A shape that is set under one pose must keep the edges that only that pose rounds away.
#include "sightline.h"

#include <criterion/criterion.h>

// Sets the polygon while the obstacle is at `far`, and then brings it back to (0, 0).
static sl_scene *set_far_and_bring_back(const sl_vec2 *points, size_t count, sl_vec2 far) {
  sl_scene *scene = sl_scene_create(NULL);
  sl_shape polygon = sl_polygon(points, count);
  sl_id id;
  cr_assert_eq(sl_scene_add(scene, &polygon, NULL, &id), SL_OK);
  cr_assert_eq(sl_scene_set_pose(scene, id, far, 0), SL_OK);
  cr_assert_eq(sl_scene_set_shape(scene, id, &polygon), SL_OK);
  cr_assert_eq(sl_scene_set_pose(scene, id, (sl_vec2){0, 0}, 0), SL_OK);
  return scene;
}

// As a ring made with a sine does, it ends a rounding short of where it began.
Test(reshape, a_ring_stays_closed) {
  const sl_vec2 points[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, -2.4e-16}};
  sl_scene *scene = set_far_and_bring_back(points, 5, (sl_vec2){100, 100});
  cr_expect_not(sl_sees(scene, (sl_vec2){5, -1e-16}, (sl_vec2){0, -1e-16}, NULL));
  sl_scene_destroy(scene);
}

Test(reshape, a_small_ring_keeps_all_its_edges) {
  const sl_vec2 points[] = {{0.01, 0}, {0, 0.01}, {-0.01, 0}, {0, -0.01}};
  sl_scene *scene = set_far_and_bring_back(points, 4, (sl_vec2){5e14, 5e14});
  cr_expect_not(sl_sees(scene, (sl_vec2){-1, -1}, (sl_vec2){0, 0}, NULL));
  sl_scene_destroy(scene);
}
