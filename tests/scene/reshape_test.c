// A pose neither loses the edges that only it rounds away, nor gives any to repeated corners.
#include "sightline.h"
#include "support/test.h"

// Sets the polygon while the obstacle is at `far`, and then brings it back to (0, 0).
static sl_scene *set_far_and_bring_back(const sl_vec2 *points, size_t count, sl_vec2 far) {
  sl_scene *scene = sl_scene_create(NULL);
  sl_shape polygon = sl_polygon(points, count);
  sl_id id;
  CHECK(sl_scene_add(scene, &polygon, NULL, &id) == SL_OK);
  CHECK(sl_scene_set_pose(scene, id, far, 0) == SL_OK);
  CHECK(sl_scene_set_shape(scene, id, &polygon) == SL_OK);
  CHECK(sl_scene_set_pose(scene, id, (sl_vec2){0, 0}, 0) == SL_OK);
  return scene;
}

// As a ring made with a sine does, it ends a rounding short of where it began.
TEST(reshape, a_ring_stays_closed) {
  const sl_vec2 points[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, -2.4e-16}};
  sl_scene *scene = set_far_and_bring_back(points, 5, (sl_vec2){100, 100});
  CHECK(!sl_sees(scene, (sl_vec2){5, -1e-16}, (sl_vec2){0, -1e-16}, NULL));
  sl_scene_destroy(scene);
}

TEST(reshape, a_small_ring_keeps_all_its_edges) {
  const sl_vec2 points[] = {{0.01, 0}, {0, 0.01}, {-0.01, 0}, {0, -0.01}};
  sl_scene *scene = set_far_and_bring_back(points, 4, (sl_vec2){5e14, 5e14});
  CHECK(!sl_sees(scene, (sl_vec2){-1, -1}, (sl_vec2){0, 0}, NULL));
  sl_scene_destroy(scene);
}

// Enough repeats to fill a run of their own.
TEST(reshape, a_pose_gives_repeated_corners_no_edges) {
  const sl_vec2 points[9] = {[7] = {0, 3}, [8] = {3, 3}};
  sl_scene *scene = set_far_and_bring_back(points, 9, (sl_vec2){1, 1});
  sl_ray ray = sl_ray_along((sl_vec2){-1, -1}, (sl_vec2){1, 1});
  sl_hit hit;
  CHECK(sl_cast(scene, &ray, NULL, &hit));
  CHECK(hit.edge == 6);
  sl_scene_destroy(scene);
}

TEST(reshape, a_ring_of_several_runs_that_a_pose_rounds_to_a_point_stops_rays) {
  sl_vec2 points[20];
  for (int i = 0; i < 20; i++) points[i] = (sl_vec2){i * 1e-4, i % 2 * 1e-4};
  sl_scene *scene = set_far_and_bring_back(points, 20, (sl_vec2){1, 1});
  const sl_vec2 far = {5e14, 5e14};
  CHECK(sl_scene_set_pose(scene, sl_scene_next(scene, SL_NO_ID), far, 0) == SL_OK);
  CHECK(!sl_sees(scene, (sl_vec2){0, far.y}, (sl_vec2){1e15, far.y}, NULL));
  sl_scene_destroy(scene);
}
