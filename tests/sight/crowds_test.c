// Scenes in which very many walls share a point, a line or a direction from the eye. Work that
// grew with the square of their number would take minutes.
#include "sight/region.h"
#include "support/allocator.h"
#include "support/test.h"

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

// Nearly all of them share one bin. Each shades a trapezium down to the floor.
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

// Each wall overlaps all the others, and the first added wins wherever it lies.
static sl_scene *overlapping_walls(int count) {
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 0; i < count; i++) add(scene, sl_segment((sl_vec2){i, 0}, (sl_vec2){i + count, 0}));
  return scene;
}

static void check_steps_are_few(const sl_region *region, size_t walls) {
  CHECK(region->workspace->query.builder.steps < 200 * walls);
}

TEST(crowds, walls_overlap_in_one_line) {
  enum { WALLS = 3000 };
  sl_scene *scene = overlapping_walls(WALLS);
  sl_region *region = sl_region_create(NULL);
  static sl_id ids[WALLS + 1];
  for (int optimised = 0; optimised < 2; optimised++) {
    sl_eye eye = sl_eye_at((sl_vec2){-5, -7});
    CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK);
    check_steps_are_few(region, WALLS);
    CHECK_NEAR(sl_region_area(region), 7 * (2 * WALLS + 4), 1e-6);
    CHECK(sl_region_obstacles(region, ids, WALLS + 1) == WALLS &&
          sl_region_obstacles(region, ids, 999) == 999);
    for (int i = 1; i < 999; i++) CHECK(ids[i - 1] < ids[i]);
    CHECK(sl_scene_optimize(scene) == SL_OK);
  }
  sl_region_destroy(region);
  sl_scene_destroy(scene);
}

TEST(crowds, each_allocation_of_a_batch_fails) {
  sl_scene *scene = overlapping_walls(700);
  for (size_t nth = 2, failures = 1; failures; nth++) {
    ledger book = {.fail_at = nth};
    sl_allocator allocator = ledger_allocator(&book);
    sl_region *region = sl_region_create(&allocator);
    sl_eye eye = sl_eye_at((sl_vec2){-5, -7});
    sl_status status = sl_visibility(scene, &eye, NULL, region);
    failures = book.failures;
    CHECK(status == (failures ? SL_ERROR_MEMORY : SL_OK) &&
          (sl_region_count(region) == 0) == (failures > 0));
    CHECK(failures || sl_is_batching(&region->workspace->query.builder));
    sl_region_destroy(region);
    CHECK(book.blocks == 0, "a leak after refusing allocation %zu", nth);
  }
  sl_scene_destroy(scene);
}

TEST(crowds, an_eye_and_a_fan_beside_a_row_of_posts) {
  enum { POSTS = 4000, RAYS = 360 };
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 0; i < POSTS; i++) add(scene, sl_circle((sl_vec2){10 * i, 0}, 1));
  sl_region *region = sl_region_create(NULL);
  sl_fan *fan = sl_fan_create(NULL);
  static sl_id ids[POSTS];
  sl_eye eye = sl_eye_at((sl_vec2){-5, -7});
  CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK);
  check_steps_are_few(region, POSTS);
  CHECK(sl_region_obstacles(region, ids, POSTS) == POSTS);
  CHECK(sl_cast_fan(scene, &eye, NULL, SL_BY_ANGLE, RAYS, fan) == SL_OK);
  sl_fan_rays rays = sl_fan_results(fan);
  for (size_t i = 0; i < RAYS; i++) {
    sl_ray ray = sl_ray_along(eye.position, rays.directions[i]);
    sl_hit hit = {0};
    sl_cast(scene, &ray, NULL, &hit);
    CHECK(hit.id == rays.ids[i], "ray %zu", i);
  }
  sl_fan_destroy(fan);
  sl_region_destroy(region);
  sl_scene_destroy(scene);
}

// Each petal is a triangle from the eye to the right side of a square room.
TEST(crowds, an_eye_on_thousands_of_edges_of_one_polygon) {
  enum { PETALS = 3000, HALF = PETALS };
  static sl_vec2 points[3 * PETALS];
  for (int i = 0; i < PETALS; i++) {
    points[3 * i + 1] = (sl_vec2){HALF, 2 * i - HALF};
    points[3 * i + 2] = (sl_vec2){HALF, 2 * i + 1 - HALF};
  }
  sl_scene *scene = sl_scene_create(NULL);
  add(scene, sl_polygon(points, 3 * PETALS));
  sl_region *region = sl_region_create(NULL);
  sl_eye eye = sl_eye_at((sl_vec2){0, 0});
  eye.clip = &(sl_box){{-HALF, -HALF}, {HALF, HALF}};
  CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK);
  CHECK_NEAR(sl_region_area(region), 4.0 * HALF * HALF - PETALS * HALF / 2.0, 1e-3);
  sl_region_destroy(region);
  sl_scene_destroy(scene);
}
