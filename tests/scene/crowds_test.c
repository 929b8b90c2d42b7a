// Rays that meet more walls than one search lists at a time.
#include "sightline.h"
#include "support/test.h"

static sl_id add(sl_scene *scene, sl_shape shape) {
  sl_id id = SL_NO_ID;
  CHECK(sl_scene_add(scene, &shape, NULL, &id) == SL_OK);
  return id;
}

TEST(crowds, ties_are_reported_in_the_order_of_adding) {
  enum { PLACES = 3, TIED = 150, WALLS = PLACES * TIED };
  static sl_id ids[WALLS];
  static sl_hit hits[WALLS + 1];
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 0; i < WALLS; i++) {
    // Only the last wall is out of line with the rest, and it makes a junction of its whole tie.
    double x = 1 + i % PLACES;
    double lean = i == WALLS - 1;
    ids[i] = add(scene, sl_segment((sl_vec2){x - lean, x - 9}, (sl_vec2){x + lean, x + 9}));
  }
  sl_ray ray = sl_ray_along((sl_vec2){0, 0}, (sl_vec2){1, 1});
  for (int round = 0; round < 2; round++) {
    CHECK(sl_cast_all(scene, &ray, NULL, hits, WALLS + 1) == WALLS);
    for (int i = 0; i < WALLS; i++) {
      CHECK(hits[i].id == ids[i % TIED * PLACES + i / TIED]);
      CHECK((hits[i].normal.y < 0) == (i >= WALLS - TIED));
    }
    CHECK(sl_scene_optimize(scene) == SL_OK);
  }
  sl_scene_destroy(scene);
}

TEST(crowds, nested_circles_are_entered_and_left_in_turn) {
  enum { CIRCLES = 200, HITS = 2 * CIRCLES };
  static sl_hit hits[HITS + 1];
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 0; i < CIRCLES; i++) add(scene, sl_circle((sl_vec2){0, 0}, 1 + i * 77 % CIRCLES));
  sl_ray ray = sl_ray_along((sl_vec2){-CIRCLES - 1, 0}, (sl_vec2){1, 0});
  CHECK(sl_cast_all(scene, &ray, NULL, hits, HITS + 1) == HITS);
  for (int i = 0; i < HITS; i++) CHECK_NEAR(hits[i].distance, i + 1 + (i >= CIRCLES), 1e-9);
  ray.range = 150.5;
  CHECK(sl_cast_all(scene, &ray, NULL, hits, HITS) == 150);
  sl_scene_destroy(scene);
}

TEST(crowds, a_ray_starts_where_many_edges_of_a_polygon_meet) {
  enum { BLADES = 3000, POINTS = 3 * BLADES };
  static sl_vec2 points[POINTS];
  for (size_t i = 0; i < BLADES; i++) {
    points[3 * i + 1] = (sl_vec2){4 * (double)i, 100};
    points[3 * i + 2] = (sl_vec2){4 * (double)i + 2, 100};
  }
  sl_scene *scene = sl_scene_create(NULL);
  add(scene, sl_polygon(points, POINTS));
  const sl_vec2 hub = {0, 0};
  const sl_vec2 in_blade = {200.5, 50};
  const sl_vec2 in_gap = {201.5, 50};
  CHECK(!sl_sees(scene, hub, in_blade, NULL) && !sl_sees(scene, in_blade, hub, NULL));
  CHECK(sl_sees(scene, hub, in_gap, NULL) && sl_sees(scene, in_gap, hub, NULL));
  sl_scene_destroy(scene);
}
