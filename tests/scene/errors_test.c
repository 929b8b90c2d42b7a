// Invalid input gets a named error, and changes nothing.
#include "sightline.h"

#include <criterion/criterion.h>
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
  sl_tiles tiles = {3, 2, {1, 1}, NULL};
  cr_assert_eq(sl_scene_add(scene, &shape, &(sl_obstacle_options){.room = true}, &box), SL_OK);
  cr_assert_eq(sl_scene_add_tiles(scene, &tiles, NULL, &grid), SL_OK);
}

static void expect_unchanged(void) {
  sl_hit hit;
  cr_assert(sl_cast(scene, &probe, NULL, &hit) && hit.id == box && hit.distance == 10);
  cr_assert_eq(sl_scene_summarize(scene).obstacles, 2);
  cr_assert_eq(sl_scene_summarize(scene).bounds.max.x, 10);
}

static void tear_down(void) {
  sl_scene_destroy(scene);
  sl_scene_destroy(NULL);
}

TestSuite(errors, .init = set_up, .fini = tear_down);

Test(errors, bad_coordinates) {
  for (int i = 0; i < BAD_NUMBERS; i++) {
    sl_vec2 bad = {1, bad_numbers[i].value};
    sl_status status = bad_numbers[i].status;
    sl_shape shape = sl_triangle((sl_vec2){0, 0}, (sl_vec2){1, 0}, bad);
    sl_id id = 77;
    cr_assert_eq(sl_scene_add(scene, &shape, NULL, &id), status);
    cr_assert_eq(id, 77);
    cr_assert_eq(sl_scene_set_shape(scene, box, &shape), status);
    cr_assert_eq(sl_scene_set_pose(scene, box, bad, 0), status);
    cr_assert_eq(sl_scene_set_pose(scene, grid, bad, 0), status);
    if (!(bad.y < 0))
      cr_assert_eq(sl_scene_add_tiles(scene, &(sl_tiles){2, 2, bad, NULL}, NULL, NULL), status);
  }
  expect_unchanged();
}

Test(errors, bad_poses) {
  cr_assert_eq(sl_scene_set_pose(scene, box, (sl_vec2){0, 0}, NAN), SL_ERROR_NOT_FINITE);
  cr_assert_eq(sl_scene_set_pose(scene, grid, (sl_vec2){0, 0}, HUGE_VAL), SL_ERROR_NOT_FINITE);
  cr_assert_eq(sl_scene_set_pose(scene, box, (sl_vec2){1e15, 0}, 0), SL_ERROR_TOO_LARGE);
  cr_assert_eq(sl_scene_set_pose(scene, grid, (sl_vec2){1e15, 0}, 0), SL_ERROR_TOO_LARGE);
  cr_assert_eq(sl_scene_set_pose(scene, grid, (sl_vec2){-1e15, 0}, SL_PI), SL_ERROR_TOO_LARGE);
  sl_shape wide = sl_rectangle((sl_box){{0, 0}, {1e15, 1}});
  cr_assert_eq(sl_scene_set_pose(scene, box, (sl_vec2){1, 0}, 0), SL_OK);
  cr_assert_eq(sl_scene_set_shape(scene, box, &wide), SL_ERROR_TOO_LARGE);
  cr_assert_eq(sl_scene_set_pose(scene, box, (sl_vec2){0, 0}, 0), SL_OK);
  expect_unchanged();
}

Test(errors, bad_shapes_and_options) {
  sl_shape empty = sl_polygon(NULL, 0);
  sl_shape inside_out = sl_circle((sl_vec2){0, 0}, -1);
  sl_shape disc = sl_circle((sl_vec2){0, 0}, 1);
  sl_shape wall = sl_segment((sl_vec2){1, -1}, (sl_vec2){1, 1});
  sl_obstacle_options room = {.room = true};
  sl_obstacle_options one_way = {.one_way = true};
  cr_assert_eq(sl_scene_add(scene, &empty, NULL, NULL), SL_ERROR_EMPTY);
  cr_assert_eq(sl_scene_add(scene, &inside_out, NULL, NULL), SL_ERROR_NEGATIVE);
  cr_assert_eq(sl_scene_add(scene, &wall, &room, NULL), SL_ERROR_ARGUMENT);
  cr_assert_eq(sl_scene_add(scene, &disc, &one_way, NULL), SL_ERROR_ARGUMENT);
  cr_assert_eq(sl_scene_set_shape(scene, box, &wall), SL_ERROR_ARGUMENT);

  expect_unchanged();
}

Test(errors, bad_grids) {
  static const struct {
    sl_tiles tiles;
    sl_obstacle_options options;
    sl_status status;
  } cases[] = {{{0, 2, {1, 1}, NULL}, {0}, SL_ERROR_EMPTY},
               {{2, 0, {1, 1}, NULL}, {0}, SL_ERROR_EMPTY},
               {{2, 2, {-1, 1}, NULL}, {0}, SL_ERROR_NEGATIVE},
               {{2, 2, {1, -1}, NULL}, {0}, SL_ERROR_NEGATIVE},
               {{2, 2, {6e14, 1}, NULL}, {0}, SL_ERROR_TOO_LARGE},
               {{1 << 16, 1 << 16, {1, 1}, NULL}, {0}, SL_ERROR_LIMIT},
               {{2, 2, {1, 1}, NULL}, {.room = true}, SL_ERROR_ARGUMENT},
               {{2, 2, {1, 1}, NULL}, {.one_way = true}, SL_ERROR_ARGUMENT}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    cr_assert_eq(sl_scene_add_tiles(scene, &cases[i].tiles, &cases[i].options, NULL),
                 cases[i].status, "case %zu", i);
  cr_assert_neq(sl_scene_add_tiles(scene, &(sl_tiles){2, 2, {0, 1}, NULL}, NULL, NULL), SL_OK);
  cr_assert_neq(sl_scene_add_tiles(scene, &(sl_tiles){2, 2, {1, 0}, NULL}, NULL, NULL), SL_OK);
  cr_assert_eq(sl_scene_set_cell(scene, grid, 3, 0, true), SL_ERROR_ARGUMENT);
  cr_assert_eq(sl_scene_set_cell(scene, grid, 0, 2, true), SL_ERROR_ARGUMENT);
  cr_assert_eq(sl_scene_set_cell(scene, box, 0, 0, true), SL_ERROR_ARGUMENT);
  expect_unchanged();
}

static void expect_refused(sl_ray ray, sl_status status) {
  sl_hit hit = {.edge = 77};
  cr_assert_eq(sl_ray_check(&ray), status);
  cr_assert_not(sl_cast(scene, &ray, NULL, &hit));
  cr_assert_eq(sl_cast_all(scene, &ray, NULL, &hit, 1), 0);
  cr_assert_eq(sl_bounce(scene, &ray, NULL, &hit, 1, NULL), 0);
  cr_assert_eq(hit.edge, 77);
  cr_assert_eq(sl_cast_batch(scene, &ray, 1, NULL, &hit), 0);
  cr_assert(hit.id == SL_NO_ID && hit.distance == HUGE_VAL);
}

Test(errors, bad_rays) {
  for (int i = 0; i < BAD_NUMBERS; i++) {
    sl_vec2 bad = {bad_numbers[i].value, 50};
    expect_refused(sl_ray_along(bad, probe.direction), bad_numbers[i].status);
    cr_assert_not(sl_sees(scene, bad, (sl_vec2){0, 50}, NULL));
    cr_assert_not(sl_sees(scene, (sl_vec2){0, 50}, bad, NULL));
    cr_assert_not(sl_sees(scene, bad, bad, NULL));
  }
  expect_refused(sl_ray_along(probe.origin, (sl_vec2){NAN, 1}), SL_ERROR_NOT_FINITE);
  expect_refused(sl_ray_along(probe.origin, (sl_vec2){1, HUGE_VAL}), SL_ERROR_NOT_FINITE);
  expect_refused(sl_ray_along(probe.origin, (sl_vec2){0, -0.0}), SL_ERROR_ZERO_DIRECTION);
  expect_refused((sl_ray){probe.origin, probe.direction, NAN}, SL_ERROR_NOT_FINITE);
  expect_refused((sl_ray){probe.origin, probe.direction, -1}, SL_ERROR_NEGATIVE);
}

Test(errors, a_direction_of_any_length_is_valid) {
  const double lengths[] = {DBL_TRUE_MIN, DBL_MIN, 1e-200, 1e200, DBL_MAX};
  for (size_t i = 0; i < sizeof lengths / sizeof *lengths; i++) {
    sl_ray ray = {{0, 5}, {lengths[i], -lengths[i]}, DBL_MAX};
    sl_hit hit;
    cr_assert(sl_cast(scene, &ray, NULL, &hit), "%g", lengths[i]);
    cr_assert_float_eq(hit.distance, sqrt(200), 1e-12, "%g", lengths[i]);
    cr_assert_eq(hit.normal.x, -1);
  }
}
