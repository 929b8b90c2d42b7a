// Regions and fans on cases worked out on paper, their readers, and invalid input.
#include "sightline.h"
#include "support/test.h"

#include <float.h>

// A room from -10 to 10, with a thin wall at x = 5 whose shadow has an area of 30.
static sl_scene *scene;
static sl_region *region;
static sl_fan *fan;
static sl_id room, wall;
static sl_eye eye;

static void set_up(void) {
  scene = sl_scene_create(NULL);
  region = sl_region_create(NULL);
  fan = sl_fan_create(NULL);
  eye = sl_eye_at((sl_vec2){0, 0});
  sl_shape border = sl_rectangle((sl_box){{-10, -10}, {10, 10}});
  sl_shape screen = sl_segment((sl_vec2){5, -2}, (sl_vec2){5, 2});
  CHECK(sl_scene_add(scene, &border, &(sl_obstacle_options){.room = true}, &room) == SL_OK);
  CHECK(sl_scene_add(scene, &screen, NULL, &wall) == SL_OK);
}

static void tear_down(void) {
  sl_scene_destroy(scene);
  sl_region_destroy(region);
  sl_region_destroy(NULL);
  sl_fan_destroy(fan);
  sl_fan_destroy(NULL);
}

FIXTURE(rules, set_up, tear_down);

static double area_seen(void) {
  CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK);
  return sl_region_area(region);
}

TEST(rules, areas) {
  CHECK_NEAR(area_seen(), 370, 1e-11);
  eye.range = 4;
  CHECK_NEAR(area_seen(), 16 * SL_PI, 1e-11);
  eye.fov = 1;
  CHECK_NEAR(area_seen(), 8, 1e-11);
  eye = sl_eye_at((sl_vec2){5, 0});
  CHECK_NEAR(area_seen(), 400, 1e-11);
  eye.clip = &(sl_box){{-4, -4}, {0, 4}};
  CHECK_NEAR(area_seen(), 32, 1e-11);
  eye = sl_eye_at((sl_vec2){-10, 0});
  CHECK_NEAR(area_seen(), 400 - 70.0 / 3, 1e-11);
}

TEST(rules, arcs_are_as_fine_as_asked) {
  eye.range = 4;
  eye.arc_tolerance = 1e-7;
  area_seen();
  const sl_vec2 *points = sl_region_points(region);
  size_t count = sl_region_count(region);
  for (size_t i = 0; i < count; i++) {
    sl_vec2 a = points[i];
    sl_vec2 b = points[(i + 1) % count];
    if (fabs(hypot(a.x, a.y) - 4) > 4e-13 || hypot(a.x + b.x, a.y + b.y) / 2 < 4 - 4.001e-7)
      FAIL("point %zu of %zu", i, count);
  }
  CHECK(count > 7000 && count < 14000);
}

TEST(rules, extreme_ranges_and_cones) {
  eye.range = DBL_MAX;
  eye.fov = 100;
  CHECK_NEAR(area_seen(), 370, 1e-11);
  for (int i = 0; i < 100; i++) {
    eye.angle = i * 0.37;
    eye.fov = nextafter(2 * SL_PI, 0);
    CHECK_NEAR(area_seen(), 370, 1e-10, "at %g", eye.angle);
    eye.fov = ldexp(1, -50 - i % 5);
    CHECK_NEAR(area_seen(), 0, 1e-10, "at %g", eye.angle);
  }
}

TEST(rules, no_range_or_no_width_sees_nothing) {
  eye.range = 0;
  CHECK(area_seen() == 0 && sl_region_count(region) == 0);
  eye.range = 5;
  eye.fov = 0;
  CHECK(area_seen() == 0 && sl_region_count(region) == 0);
  sl_shape all = sl_circle(eye.position, 100);
  CHECK(!(sl_region_contains(region, eye.position) || sl_region_overlaps(region, &all)));
  CHECK(sl_region_obstacles(region, NULL, 0) == 0);
  CHECK(sl_region_walls(region, NULL, 0) == 0);
  CHECK(sl_region_triangle_fan(region, NULL, 0) == 0);
  CHECK(sl_cast_fan(scene, &eye, NULL, SL_BY_ANGLE, 90, fan) == SL_OK);
  for (int i = 0; i < 90; i++) CHECK(sl_fan_results(fan).ids[i] == SL_NO_ID);
}

TEST(rules, a_region_outlives_its_scene) {
  sl_box camera = {{-20, -20}, {20, 20}};
  eye.clip = &camera;
  area_seen();
  camera.max.x = 0;
  sl_scene_destroy(scene);
  scene = NULL;
  CHECK(sl_region_eye(region).clip->max.x == 20);
  CHECK(sl_region_contains(region, (sl_vec2){5, 0}));
  CHECK(sl_region_contains(region, (sl_vec2){7.5, 3}));
  CHECK(!sl_region_contains(region, (sl_vec2){7.5, nextafter(3, 0)}));
  CHECK(!sl_region_contains(region, (sl_vec2){NAN, 0}));
  sl_shape hidden = sl_circle((sl_vec2){8, 0}, 2);
  sl_shape peeking = sl_circle((sl_vec2){8, 0}, 3);
  sl_shape invalid = sl_circle((sl_vec2){0, 0}, -1);
  CHECK(!sl_region_overlaps(region, &hidden) && sl_region_overlaps(region, &peeking));
  CHECK(!sl_region_overlaps(region, &invalid));
}

TEST(rules, a_copy_answers_alike_wherever_it_is_moved) {
  eye.clip = &(sl_box){{2, -8}, {9, 8}};
  eye.range = 9.5;
  double area = area_seen();
  double memory[2][1024] = {{0}};
  size_t size = sl_region_copy(region, NULL, 0);
  CHECK(sl_region_copy(region, memory[0], size - 1) == size && memory[0][9] == 0);
  CHECK(size <= sizeof memory[0] && sl_region_copy(region, memory[0], size) == size);
  memcpy(memory[1], memory[0], size);
  memset(memory[0], 0xFF, size);
  sl_region *copy = (sl_region *)memory[1];
  size_t count = sl_region_count(region);
  CHECK(sl_region_count(copy) == count && sl_region_area(copy) == area);
  for (size_t i = 0; i < count; i++)
    CHECK(sl_region_points(copy)[i].x == sl_region_points(region)[i].x &&
          sl_region_edges(copy)[i].id == sl_region_edges(region)[i].id);

  eye.range = 0;
  area_seen();
  sl_shape door = sl_segment((sl_vec2){5, -2}, (sl_vec2){5, 2});
  CHECK(sl_region_contains(copy, (sl_vec2){3, 0}) && !sl_region_contains(copy, (sl_vec2){6, 0}));
  CHECK(sl_region_sees(copy, &door) && sl_region_eye(copy).clip->max.x == 9);
  CHECK(sl_visibility(scene, &eye, NULL, copy) == SL_ERROR_ARGUMENT);
  CHECK(sl_region_copy(copy, memory[0], size) == size &&
        sl_region_sees((sl_region *)memory[0], &door));
  CHECK(sl_region_copy(region, memory[0], size) < size &&
        !sl_region_sees((sl_region *)memory[0], &door));
}

TEST(rules, an_obstacle_seen_in_pieces_is_listed_once) {
  for (int i = 1; i < 8; i++) {
    sl_vec2 way = sl_direction(i * SL_PI / 4);
    sl_shape post = sl_circle((sl_vec2){6 * way.x, 6 * way.y}, 1);
    CHECK(sl_scene_add(scene, &post, NULL, NULL) == SL_OK);
  }
  area_seen();
  sl_id ids[64];
  CHECK(sl_region_obstacles(region, ids, 64) == 9);
  for (int i = 0; i < 81; i++) CHECK((ids[i / 9] == ids[i % 9]) == (i / 9 == i % 9));
}

TEST(rules, obstacles_and_walls_seen) {
  area_seen();
  sl_id ids[16] = {0};
  CHECK(sl_region_obstacles(region, ids, 1) == 1);
  CHECK(ids[1] == SL_NO_ID);
  CHECK(sl_region_obstacles(region, ids, 16) == 2);
  CHECK((ids[0] == room && ids[1] == wall) || (ids[0] == wall && ids[1] == room));
  sl_wall_piece pieces[16];
  size_t count = sl_region_walls(region, pieces, 16);
  CHECK(sl_region_walls(region, NULL, 0) == count);
  double lengths[2] = {0};
  for (const sl_wall_piece *p = pieces; p < pieces + count; p++)
    lengths[p->id == wall] += hypot(p->b.x - p->a.x, p->b.y - p->a.y);
  CHECK(fabs(lengths[0] - 72) < 1e-11 && fabs(lengths[1] - 4) < 1e-11);
}

// A triangle may face backwards only outside the clip box, where it takes away as much as another
// adds.
static double area_of_triangles(void) {
  float xy[64];
  size_t count = sl_region_triangle_fan(region, xy, 32);
  CHECK(count <= sl_region_count(region) + 2 && sl_region_triangle_fan(region, NULL, 0) == count);
  double sum = 0;
  for (const float *p = xy + 2; p + 2 < xy + 2 * count; p += 2) {
    double area = ((p[0] - xy[0]) * (p[3] - xy[1]) - (p[1] - xy[1]) * (p[2] - xy[0])) / 2;
    CHECK(area > -1e-4 || (p[0] == eye.clip->min.x && p[2] == p[0] && xy[0] < p[0]));
    sum += area;
  }
  return sum;
}

TEST(rules, triangles_cover_the_region_once) {
  const sl_box boxes[] = {{{-20, -20}, {20, 20}}, {{2, -8}, {9, 8}}, {{6, -8}, {9, 8}}};
  for (int i = 0; i < 9; i++) {
    eye.clip = &boxes[i % 3];
    eye.fov = (double[]){2 * SL_PI, 5, 1.5}[i / 3];
    double area = area_seen();
    CHECK_NEAR(area_of_triangles(), area, 1e-3, "case %d", i);
  }
}

TEST(rules, a_batch_stops_at_its_first_failure) {
  sl_region *regions[] = {region, sl_region_create(NULL)};
  sl_eye eyes[] = {eye, sl_eye_at((sl_vec2){5, 0})};
  CHECK(sl_visibility_batch(scene, eyes, 2, NULL, regions) == SL_OK);
  CHECK_NEAR(sl_region_area(regions[0]), 370, 1e-11);
  eyes[0].range = -1;
  eyes[1].range = 1;
  CHECK(sl_visibility_batch(scene, eyes, 2, NULL, regions) == SL_ERROR_NEGATIVE);
  CHECK_NEAR(sl_region_area(regions[1]), 400, 1e-11);
  sl_region_destroy(regions[1]);
}

TEST(rules, a_screen_has_no_fisheye) {
  eye.angle = SL_PI;
  eye.fov = 1.5;
  CHECK(sl_cast_fan(scene, &eye, NULL, SL_BY_ANGLE, 101, fan) == SL_OK);
  CHECK(sl_cast_fan(scene, &eye, NULL, SL_BY_SCREEN, 101, fan) == SL_OK);
  sl_fan_rays rays = sl_fan_results(fan);
  for (size_t i = 0; i < 101; i++)
    CHECK(fabs(rays.depths[i] - 10) < 1e-12 && rays.ids[i] == room && rays.edges[i] == 3);
  CHECK(sl_cast_fan(scene, &eye, NULL, SL_BY_SCREEN, 0, fan) == SL_OK);
  CHECK(sl_fan_results(fan).count == 0);
  eye.fov = SL_PI;
  CHECK(sl_cast_fan(scene, &eye, NULL, SL_BY_SCREEN, 9, fan) == SL_ERROR_ARGUMENT);
  CHECK(sl_cast_fan(scene, &eye, NULL, (sl_spacing)2, 9, fan) == SL_ERROR_ARGUMENT);
  CHECK(sl_cast_fan(scene, &eye, NULL, SL_BY_ANGLE, SIZE_MAX, fan) != SL_OK);
}

static void expect_refused(sl_eye bad, sl_status status, bool by_fans_too) {
  CHECK(area_seen() > 0);
  CHECK(sl_visibility(scene, &bad, NULL, region) == status);
  CHECK(sl_region_count(region) == 0 && sl_region_area(region) == 0);
  if (!by_fans_too) return;
  CHECK(sl_cast_fan(scene, &eye, NULL, SL_BY_ANGLE, 9, fan) == SL_OK);
  CHECK(sl_cast_fan(scene, &bad, NULL, SL_BY_ANGLE, 9, fan) == status);
  CHECK(sl_fan_results(fan).count == 0);
}

TEST(rules, bad_eyes_are_named_and_leave_nothing) {
  expect_refused(sl_eye_at((sl_vec2){NAN, 0}), SL_ERROR_NOT_FINITE, true);
  expect_refused(sl_eye_at((sl_vec2){0, -2e15}), SL_ERROR_TOO_LARGE, true);
  expect_refused((sl_eye){.range = NAN, .fov = 1}, SL_ERROR_NOT_FINITE, true);
  expect_refused((sl_eye){.range = -1, .fov = 1}, SL_ERROR_NEGATIVE, true);
  expect_refused((sl_eye){.range = 1, .fov = NAN}, SL_ERROR_NOT_FINITE, true);
  expect_refused((sl_eye){.range = 1, .fov = -1}, SL_ERROR_NEGATIVE, true);
  expect_refused((sl_eye){.range = 1, .angle = HUGE_VAL, .fov = 1}, SL_ERROR_NOT_FINITE, true);
  expect_refused((sl_eye){.range = 1, .fov = 1, .arc_tolerance = NAN}, SL_ERROR_NOT_FINITE, false);
  expect_refused((sl_eye){.range = 1, .fov = 1, .arc_tolerance = -1}, SL_ERROR_NEGATIVE, false);
  expect_refused((sl_eye){.range = 1, .fov = 1, .clip = &(sl_box){{NAN, 0}, {1, 1}}},
                 SL_ERROR_NOT_FINITE, false);
  expect_refused((sl_eye){.range = 1, .fov = 1, .clip = &(sl_box){{0, 0}, {1, 2e15}}},
                 SL_ERROR_TOO_LARGE, false);
  expect_refused((sl_eye){.range = 1, .fov = 1, .clip = &(sl_box){{2, 0}, {1, 1}}},
                 SL_ERROR_NEGATIVE, false);
}

TEST(rules, a_cone_whose_edges_round_together_sees_nothing) {
  CHECK(sl_scene_optimize(scene) == SL_OK);
  eye.angle = 1e300;
  eye.fov = 2;
  CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK);
  CHECK(sl_region_count(region) == 0);
}
