// Scenes in which very many walls share a point, a line or a direction from the eye. Work that
// grew with the square of their number would take minutes.
#include "support/test.h"

#include <sightline.h>

static sl_id add(sl_scene *scene, sl_shape shape) {
  sl_id id = SL_NO_ID;
  CHECK(sl_scene_add(scene, &shape, NULL, &id) == SL_OK);
  return id;
}

TEST(crowds, an_eye_looks_along_a_row_of_points) {
  enum { POINTS = 4000 };
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 0; i < POINTS; i++) add(scene, sl_point((sl_vec2){i, 0}));
  sl_id room = add(scene, sl_rectangle((sl_box){{-8, -POINTS}, {POINTS, POINTS}}));
  CHECK(sl_scene_optimize(scene) == SL_OK);
  sl_region *region = sl_region_create(NULL);
  sl_eye eye = sl_eye_at((sl_vec2){0.25, 0.75});
  CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK);
  CHECK(sl_region_count(region) == 4);
  CHECK(sl_region_area(region) == (POINTS + 8) * 2.0 * POINTS);
  for (size_t i = 0; i < 4; i++) CHECK(sl_region_edges(region)[i].id == room);
  sl_region_destroy(region);
  sl_scene_destroy(scene);
}

TEST(crowds, a_fan_meets_a_corner_of_many_walls) {
  enum { WALLS = 10000, RAYS = 64 };
  sl_scene *scene = sl_scene_create(NULL);
  sl_shape wall = sl_segment((sl_vec2){5, -5}, (sl_vec2){5, 5});
  sl_id first = add(scene, wall);
  for (int i = 1; i < WALLS; i++) add(scene, wall);
  sl_fan *fan = sl_fan_create(NULL);
  sl_eye eye = sl_eye_at((sl_vec2){0, 0});
  CHECK(sl_cast_fan(scene, &eye, NULL, SL_BY_ANGLE, RAYS, fan) == SL_OK);
  for (size_t i = 0; i < RAYS; i++)
    CHECK(sl_fan_results(fan).ids[i] == (i <= RAYS / 8 || i >= RAYS * 7 / 8 ? first : SL_NO_ID));
  sl_fan_destroy(fan);
  sl_scene_destroy(scene);
}

// Nearly all of them share one bucket. Each shades a trapezium down to the floor.
TEST(crowds, an_eye_grazes_a_row_of_dashes) {
  enum { DASHES = 3000, LENGTH = 4 * DASHES + 8 };
  const double height = 1.0 / 64;
  sl_scene *scene = sl_scene_create(NULL);
  sl_shape room = sl_rectangle((sl_box){{-4, -height}, {LENGTH, 1}});
  CHECK(sl_scene_add(scene, &room, NULL, NULL) == SL_OK);
  for (int i = 0; i < DASHES; i++) {
    double left = 2 * (i * 7 % DASHES);
    sl_shape dash = sl_segment((sl_vec2){left, 0}, (sl_vec2){left + 1, 0});
    CHECK(sl_scene_add(scene, &dash, NULL, NULL) == SL_OK);
  }
  sl_region *region = sl_region_create(NULL);
  sl_eye eye = sl_eye_at((sl_vec2){-3, height});
  CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK);
  CHECK(sl_region_count(region) == 4 * DASHES + 4);
  CHECK_NEAR(sl_region_area(region), (LENGTH + 4) * (1 + height) - DASHES * 1.5 * height, 1e-6);
  sl_region_destroy(region);
  sl_scene_destroy(scene);
}
