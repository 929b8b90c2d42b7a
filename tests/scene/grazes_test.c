// A ray that misses something by a rounding must end the same once the scene is optimised.
#include "support/check.h"
#include "support/test.h"

static void bounce_past(const sl_shape *grazed, sl_ray ray) {
  sl_vec2 o = ray.origin;
  sl_shape mirror = sl_segment((sl_vec2){o.x + 13, o.y - 10}, (sl_vec2){o.x + 10, o.y + 100});
  sl_scene *scene = sl_scene_create(NULL);
  CHECK(sl_scene_add(scene, grazed, NULL, NULL) == SL_OK);
  CHECK(sl_scene_add(scene, &mirror, NULL, NULL) == SL_OK);
  sl_hit unoptimized;
  sl_hit optimized;
  CHECK(sl_bounce(scene, &ray, NULL, &unoptimized, 1, NULL) == 1);
  CHECK(sl_scene_optimize(scene) == SL_OK);
  CHECK(sl_bounce(scene, &ray, NULL, &optimized, 1, NULL) == 1);
  CHECK(unoptimized.point.x == optimized.point.x && unoptimized.point.y == optimized.point.y,
        "along (%g, %g)", ray.direction.x, ray.direction.y);
  sl_scene_destroy(scene);
}

TEST(grazes, a_corner) {
  for (int x = 1; x < 10; x++)
    for (int y = 1; y < 10; y++) {
      sl_shape wall = sl_segment((sl_vec2){x, nextafter(y, 99)}, (sl_vec2){x, y + 5});
      bounce_past(&wall, sl_ray_along((sl_vec2){0, 0}, (sl_vec2){x, y}));
    }
}

// Far from (0, 0), a hit's point is rounded by much more than the circle's offset is.
TEST(grazes, a_circle) {
  const sl_vec2 origin = {0x1p20, 0x1p20};
  for (int i = 1; i < 80; i++) {
    sl_vec2 direction = sl_direction(i / 80.0);
    sl_shape disc =
        sl_circle((sl_vec2){origin.x + 4, origin.y + 7}, 7 * direction.x - 4 * direction.y - 1e-12);
    bounce_past(&disc, sl_ray_along(origin, direction));
  }
}

static void expect_same_bounces(sl_scene *scene, sl_ray ray) {
  sl_hit hits[2][5];
  size_t counts[2];
  for (int optimized = 0; optimized < 2; optimized++) {
    CHECK(sl_cast(scene, &ray, NULL, hits[optimized]));
    counts[optimized] = 1 + sl_bounce(scene, &ray, NULL, hits[optimized] + 1, 4, NULL);
    CHECK(sl_scene_optimize(scene) == SL_OK);
  }
  CHECK(counts[0] == counts[1]);
  for (size_t i = 0; i < counts[0]; i++) CHECK(same_hit(&hits[0][i], &hits[1][i]), "hit %zu", i);
  sl_scene_destroy(scene);
}

TEST(grazes, a_one_way_wall_that_a_leg_runs_along) {
  sl_shape wall = sl_chain((sl_vec2[]){{5, 4}, {6, 2}, {5, 0}, {6, 6}}, 4);
  sl_scene *scene = sl_scene_create(NULL);
  CHECK(sl_scene_add(scene, &wall, &(sl_obstacle_options){.one_way = true}, NULL) == SL_OK);
  expect_same_bounces(scene, sl_ray_along((sl_vec2){5.5, 3}, (sl_vec2){0.5, -1}));
}

TEST(grazes, the_far_side_of_a_tiny_circle) {
  sl_shape disc = sl_circle((sl_vec2){1e6, 0}, 1e-8);
  sl_shape wall = sl_segment((sl_vec2){1e6 + 4e-8, -1}, (sl_vec2){1e6 + 4e-8, 1});
  sl_scene *scene = sl_scene_create(NULL);
  CHECK(sl_scene_add(scene, &disc, NULL, NULL) == SL_OK);
  CHECK(sl_scene_add(scene, &wall, NULL, NULL) == SL_OK);
  expect_same_bounces(scene, sl_ray_along((sl_vec2){1e6 - 1e-3, 3e-9}, (sl_vec2){1, 0}));
}
