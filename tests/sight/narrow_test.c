// Cones so narrow that the pseudo-angles of all their spans are within rounding of each other.
#include "support/allocator.h"
#include "support/test.h"

// Along +x, a wall at 10 covers the half of the cone on `side`, and one at 20 covers it all.
static void look_past_half_wall(double fov, double side) {
  const sl_shape walls[] = {sl_segment((sl_vec2){10, 0}, (sl_vec2){10, 5 * side}),
                            sl_segment((sl_vec2){20, -5}, (sl_vec2){20, 5}),
                            sl_segment((sl_vec2){99, 50}, (sl_vec2){99, 60})};
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 0; i < 3; i++) CHECK(sl_scene_add(scene, &walls[i], NULL, NULL) == SL_OK);
  ledger book = {0};
  sl_allocator rubbish = ledger_allocator(&book);
  sl_region *region = sl_region_create(&rubbish);
  sl_eye eye = sl_eye_at((sl_vec2){0, 0});
  eye.fov = fov;
  CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK);
  CHECK_NEAR(sl_region_area(region) / fov, (10 * 10 + 20 * 20) / 4.0, 1, "fov %g", fov);
  sl_region_destroy(region);
  sl_scene_destroy(scene);
}

static const double narrow_fovs[] = {1e-7, 1e-8, 1e-9, 3e-10, 1e-10, 3e-11, 1e-11, 1e-12};

TEST(narrow, a_far_wall_closes_the_last_half) {
  for (int i = 0; i < 8; i++) look_past_half_wall(narrow_fovs[i], -1);
}

TEST(narrow, a_far_wall_closes_the_first_half) {
  for (int i = 0; i < 8; i++) look_past_half_wall(narrow_fovs[i], 1);
}
