// Whatever starts at a hit is on the side that the ray came from.
#include "support/random.h"
#include "support/test.h"

#include <sightline.h>

static void expect_near_side(sl_scene *scene, sl_vec2 from, sl_vec2 direction, sl_vec2 beyond) {
  sl_region *region = sl_region_create(NULL);
  sl_ray ray = sl_ray_along(from, direction);
  sl_hit hit;
  CHECK(sl_cast(scene, &ray, NULL, &hit));
  CHECK(sl_sees(scene, hit.point, from, NULL) && !sl_sees(scene, hit.point, beyond, NULL),
        "from (%.17g, %.17g)", hit.point.x, hit.point.y);
  sl_eye blast = sl_eye_at(hit.point);
  blast.range = 1000;
  CHECK(sl_visibility(scene, &blast, NULL, region) == SL_OK);
  CHECK(sl_region_contains(region, from) && !sl_region_contains(region, beyond));
  sl_region_destroy(region);
}

TEST(sides, a_hit_on_a_thin_wall_or_a_flat_polygon) {
  const sl_vec2 bent[] = {{50, -100}, {50, 0}, {50, 25}, {51, 100}};
  const sl_shape walls[] = {sl_segment((sl_vec2){50, -100}, (sl_vec2){50, 100}), sl_chain(bent, 4),
                            sl_rectangle((sl_box){{50, -100}, {50, 100}})};
  rng random = {1};
  for (int i = 0; i < 3 * 3; i++) {
    sl_scene *scene = sl_scene_create(NULL);
    CHECK(sl_scene_add(scene, &walls[i % 3], &(sl_obstacle_options){.moving = i / 3 == 2}, NULL) ==
          SL_OK);
    sl_shape post = sl_circle((sl_vec2){0, 300}, 1);
    CHECK(sl_scene_add(scene, &post, NULL, NULL) == SL_OK);
    if (i >= 3) CHECK(sl_scene_optimize(scene) == SL_OK);
    for (int k = 0; k < 100; k++) {
      // The first two aim at the chain's corners.
      double slope = k < 2 ? k / 2.0 : random_real(&random, -1, 1);
      expect_near_side(scene, (sl_vec2){0, 0}, (sl_vec2){1, slope}, (sl_vec2){80, 3});
      expect_near_side(scene, (sl_vec2){100, 0}, (sl_vec2){-1, slope}, (sl_vec2){20, 3});
    }
    sl_scene_destroy(scene);
  }
}

TEST(sides, a_hit_on_a_diagonal_seam) {
  for (int i = 0; i < 4; i++) {
    sl_scene *scene = sl_scene_create(NULL);
    const sl_shape squares[] = {sl_rectangle((sl_box){{32, 0}, {64, 32}}),
                                sl_rectangle((sl_box){{0, 32}, {32, 64}})};
    const sl_tiles tiles = {2, 2, {32, 32}, (const uint8_t[]){0, 1, 1, 0}, 0, 0};
    for (int k = 0; k < 2 && i % 2; k++)
      CHECK(sl_scene_add(scene, &squares[k], NULL, NULL) == SL_OK);
    if (i % 2 == 0) CHECK(sl_scene_add_tiles(scene, &tiles, NULL, NULL) == SL_OK);
    if (i >= 2) CHECK(sl_scene_optimize(scene) == SL_OK);
    expect_near_side(scene, (sl_vec2){16, 16}, (sl_vec2){1, 1}, (sl_vec2){48, 50});
    expect_near_side(scene, (sl_vec2){0, 31}, (sl_vec2){32, 1}, (sl_vec2){48, 50});
    sl_scene_destroy(scene);
  }
}

TEST(sides, each_of_several_hits) {
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 1; i <= 4; i++) {
    const sl_vec2 fence[] = {{10.0 * i, -50}, {10.0 * i, 0}, {10.0 * i, 50}};
    sl_shape shape = sl_chain(fence, 3);
    CHECK(sl_scene_add(scene, &shape, NULL, NULL) == SL_OK);
  }
  for (int k = 0; k < 2; k++) {
    sl_ray ray = sl_ray_along((sl_vec2){0, 0}, (sl_vec2){1, 0.25 * k});
    sl_hit hits[4];
    CHECK(sl_cast_all(scene, &ray, NULL, hits, 4) == 4);
    for (int i = 0; i < 4; i++) CHECK(hits[i].point.x < 10.0 * (i + 1), "hit %d", i);
  }
  sl_scene_destroy(scene);
}

TEST(sides, streamed_chunks_leave_no_gap) {
  uint8_t rock[16 * 16];
  memset(rock, 1, sizeof rock);
  sl_scene *scene = sl_scene_create(NULL);
  for (int chunk = -50; chunk < 50; chunk++)
    CHECK(sl_scene_add_tiles(scene, &(sl_tiles){16, 16, {0.1, 0.1}, rock, 16 * chunk, 0}, NULL,
                             NULL) == SL_OK);
  for (int seam = -49; seam < 50; seam++) {
    double x = 16 * seam * 0.1;
    for (int ulps = -2; ulps <= 2; ulps++)
      CHECK(sl_obstacles_at(scene, (sl_vec2){x + ulps * x * 0x1p-53, 1}, NULL, NULL, 0) > 0,
            "seam %d", seam);
  }
  sl_scene_destroy(scene);
}
