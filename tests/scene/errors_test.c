// Invalid input gets a named error, and changes nothing.
#include "sightline.h"
#include "support/test.h"

#include <float.h>

static sl_scene *scene;
static sl_id box, grid;
static const sl_ray probe = {{0, 0}, {1, 0}, SL_UNLIMITED};

static const struct {
  double value;
  sl_status status;
} bad_numbers[] = {{NAN, SL_ERROR_NOT_FINITE},
                   {-HUGE_VAL, SL_ERROR_NOT_FINITE},
                   {1e15 + 0.125, SL_ERROR_TOO_LARGE},
                   {DBL_MAX, SL_ERROR_TOO_LARGE}};
enum { BAD_NUMBERS = sizeof bad_numbers / sizeof *bad_numbers };

static void set_up(void) {
  scene = sl_scene_create(NULL);
  sl_shape shape = sl_rectangle((sl_box){{-10, -10}, {10, 10}});
  sl_tiles tiles = {3, 2, {1, 1}, NULL, 0, 0};
  CHECK(sl_scene_add(scene, &shape, &(sl_obstacle_options){.room = true}, &box) == SL_OK);
  CHECK(sl_scene_add_tiles(scene, &tiles, NULL, &grid) == SL_OK);
}

static void expect_unchanged(void) {
  sl_hit hit;
  CHECK(sl_cast(scene, &probe, NULL, &hit) && hit.id == box && hit.distance == 10);
  CHECK(sl_scene_summarize(scene).obstacles == 2);
  CHECK(sl_scene_summarize(scene).bounds.max.x == 10);
}

static void tear_down(void) {
  sl_scene_destroy(scene);
  sl_scene_destroy(NULL);
}

FIXTURE(errors, set_up, tear_down);

TEST(errors, bad_coordinates) {
  for (int i = 0; i < BAD_NUMBERS; i++) {
    sl_vec2 bad = {1, bad_numbers[i].value};
    sl_status status = bad_numbers[i].status;
    sl_shape shape = sl_triangle((sl_vec2){0, 0}, (sl_vec2){1, 0}, bad);
    sl_id id = 77;
    CHECK(sl_scene_add(scene, &shape, NULL, &id) == status);
    CHECK(id == 77);
    CHECK(sl_scene_set_shape(scene, box, &shape) == status);
    CHECK(sl_scene_set_pose(scene, box, bad, 0) == status);
    CHECK(sl_scene_set_pose(scene, grid, bad, 0) == status);
    if (!(bad.y < 0))
      CHECK(sl_scene_add_tiles(scene, &(sl_tiles){2, 2, bad, NULL, 0, 0}, NULL, NULL) == status);
  }
  expect_unchanged();
}

TEST(errors, bad_poses) {
  CHECK(sl_scene_set_pose(scene, box, (sl_vec2){0, 0}, NAN) == SL_ERROR_NOT_FINITE);
  CHECK(sl_scene_set_pose(scene, grid, (sl_vec2){0, 0}, HUGE_VAL) == SL_ERROR_NOT_FINITE);
  CHECK(sl_scene_set_pose(scene, box, (sl_vec2){1e15, 0}, 0) == SL_ERROR_TOO_LARGE);
  CHECK(sl_scene_set_pose(scene, grid, (sl_vec2){1e15, 0}, 0) == SL_ERROR_TOO_LARGE);
  CHECK(sl_scene_set_pose(scene, grid, (sl_vec2){-1e15, 0}, SL_PI) == SL_ERROR_TOO_LARGE);
  sl_shape wide = sl_rectangle((sl_box){{0, 0}, {1e15, 1}});
  CHECK(sl_scene_set_pose(scene, box, (sl_vec2){1, 0}, 0) == SL_OK);
  CHECK(sl_scene_set_shape(scene, box, &wide) == SL_ERROR_TOO_LARGE);
  CHECK(sl_scene_set_pose(scene, box, (sl_vec2){0, 0}, 0) == SL_OK);
  expect_unchanged();
}

TEST(errors, bad_shapes_and_options) {
  sl_shape empty = sl_polygon(NULL, 0);
  sl_shape inside_out = sl_circle((sl_vec2){0, 0}, -1);
  sl_shape disc = sl_circle((sl_vec2){0, 0}, 1);
  sl_shape wall = sl_segment((sl_vec2){1, -1}, (sl_vec2){1, 1});
  sl_obstacle_options room = {.room = true};
  sl_obstacle_options one_way = {.one_way = true};
  CHECK(sl_scene_add(scene, &empty, NULL, NULL) == SL_ERROR_EMPTY);
  CHECK(sl_scene_add(scene, &inside_out, NULL, NULL) == SL_ERROR_NEGATIVE);
  CHECK(sl_scene_add(scene, &wall, &room, NULL) == SL_ERROR_ARGUMENT);
  CHECK(sl_scene_add(scene, &disc, &one_way, NULL) == SL_ERROR_ARGUMENT);
  CHECK(sl_scene_set_shape(scene, box, &wall) == SL_ERROR_ARGUMENT);

  expect_unchanged();
}

TEST(errors, bad_grids) {
  static const struct {
    sl_tiles tiles;
    sl_obstacle_options options;
    sl_status status;
  } cases[] = {{{0, 2, {1, 1}, NULL, 0, 0}, {0}, SL_ERROR_EMPTY},
               {{2, 0, {1, 1}, NULL, 0, 0}, {0}, SL_ERROR_EMPTY},
               {{2, 2, {-1, 1}, NULL, 0, 0}, {0}, SL_ERROR_NEGATIVE},
               {{2, 2, {1, -1}, NULL, 0, 0}, {0}, SL_ERROR_NEGATIVE},
               {{2, 2, {6e14, 1}, NULL, 0, 0}, {0}, SL_ERROR_TOO_LARGE},
               {{1 << 16, 1 << 16, {1, 1}, NULL, 0, 0}, {0}, SL_ERROR_LIMIT},
               {{2, 2, {1, 1}, NULL, 0, 0}, {.room = true}, SL_ERROR_ARGUMENT},
               {{2, 2, {1, 1}, NULL, 0, 0}, {.one_way = true}, SL_ERROR_ARGUMENT}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    CHECK(sl_scene_add_tiles(scene, &cases[i].tiles, &cases[i].options, NULL) == cases[i].status,
          "case %zu", i);
  CHECK(sl_scene_add_tiles(scene, &(sl_tiles){2, 2, {0, 1}, NULL, 0, 0}, NULL, NULL) != SL_OK);
  CHECK(sl_scene_add_tiles(scene, &(sl_tiles){2, 2, {1, 0}, NULL, 0, 0}, NULL, NULL) != SL_OK);
  CHECK(sl_scene_set_cell(scene, grid, 3, 0, true) == SL_ERROR_ARGUMENT);
  CHECK(sl_scene_set_cell(scene, grid, 0, 2, true) == SL_ERROR_ARGUMENT);
  CHECK(sl_scene_set_cell(scene, box, 0, 0, true) == SL_ERROR_ARGUMENT);
  expect_unchanged();
}

static void expect_refused(sl_ray ray, sl_status status) {
  sl_hit hit = {.edge = 77};
  CHECK(sl_ray_check(&ray) == status);
  CHECK(!sl_cast(scene, &ray, NULL, &hit));
  CHECK(sl_cast_all(scene, &ray, NULL, &hit, 1) == 0);
  CHECK(sl_bounce(scene, &ray, NULL, &hit, 1, NULL) == 0);
  CHECK(hit.edge == 77);
  CHECK(sl_cast_batch(scene, &ray, 1, NULL, &hit) == 0);
  CHECK(hit.id == SL_NO_ID && hit.distance == HUGE_VAL);
}

TEST(errors, bad_rays) {
  for (int i = 0; i < BAD_NUMBERS; i++) {
    sl_vec2 bad = {bad_numbers[i].value, 50};
    expect_refused(sl_ray_along(bad, probe.direction), bad_numbers[i].status);
    CHECK(!sl_sees(scene, bad, (sl_vec2){0, 50}, NULL));
    CHECK(!sl_sees(scene, (sl_vec2){0, 50}, bad, NULL));
    CHECK(!sl_sees(scene, bad, bad, NULL));
  }
  expect_refused(sl_ray_along(probe.origin, (sl_vec2){NAN, 1}), SL_ERROR_NOT_FINITE);
  expect_refused(sl_ray_along(probe.origin, (sl_vec2){1, HUGE_VAL}), SL_ERROR_NOT_FINITE);
  expect_refused(sl_ray_along(probe.origin, (sl_vec2){0, -0.0}), SL_ERROR_ZERO_DIRECTION);
  expect_refused((sl_ray){probe.origin, probe.direction, NAN}, SL_ERROR_NOT_FINITE);
  expect_refused((sl_ray){probe.origin, probe.direction, -1}, SL_ERROR_NEGATIVE);
}

TEST(errors, a_direction_of_any_length_is_valid) {
  const double lengths[] = {DBL_TRUE_MIN, DBL_MIN, 1e-200, 1e200, DBL_MAX};
  for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
    sl_ray ray = {{0, 5}, {lengths[i], -lengths[i]}, DBL_MAX};
    sl_hit hit;
    CHECK(sl_cast(scene, &ray, NULL, &hit), "%g", lengths[i]);
    CHECK_NEAR(hit.distance, sqrt(200), 1e-12, "%g", lengths[i]);
    CHECK(hit.normal.x == -1);
  }
}
