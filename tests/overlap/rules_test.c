// Worked examples of sliding, ties and large obstacles.
#include "sightline.h"
#include "support/random.h"
#include "support/test.h"

static sl_scene *scene;
static void make_scene(void) { scene = sl_scene_create(NULL); }
static void free_scene(void) { sl_scene_destroy(scene); }
FIXTURE(rules, make_scene, free_scene);

static sl_id add_with(sl_shape shape, sl_obstacle_options options) {
  sl_id id;
  CHECK(sl_scene_add(scene, &shape, &options, &id) == SL_OK);
  return id;
}

static sl_id add(sl_shape shape) { return add_with(shape, (sl_obstacle_options){0}); }

static sl_shape square(double x, double y, double side) {
  return sl_rectangle((sl_box){{x, y}, {x + side, y + side}});
}

static sl_vec2 slid(sl_vec2 from, double radius, sl_vec2 motion) {
  sl_slide slide;
  CHECK(sl_move_and_slide(scene, from, radius, motion, NULL, &slide));
  return slide.position;
}

static bool is_near(sl_vec2 found, double x, double y) {
  return hypot(found.x - x, found.y - y) < 1e-7;
}

static sl_vec2 turned(double x, double y, double angle) {
  sl_vec2 turn = sl_direction(angle);
  return (sl_vec2){x * turn.x - y * turn.y, x * turn.y + y * turn.x};
}

TEST(rules, seams_never_slow_a_character) {
  sl_id tiles[60];
  for (int i = 0; i < 60; i++) tiles[i] = add(square(32 * i, 0, 32));
  for (int turn = 0; turn < 20; turn++) {
    double angle = 0.37 * turn;
    for (int i = 0; i < 60; i++) sl_scene_set_pose(scene, tiles[i], (sl_vec2){0, 0}, angle);
    sl_vec2 at = turned(16, turn % 2 ? -11 : -10, angle);
    for (int frame = 0; frame < 800; frame++) at = slid(at, 10, turned(2, 3, angle));
    at = turned(at.x, at.y, -angle);
    CHECK(is_near(at, 1616, -10), "at %g: %.17g, %.17g", angle, at.x, at.y);
  }
}

TEST(rules, a_corridor_of_its_own_width_lets_it_through) {
  for (int i = 0; i < 20; i++) add(square(32 * i, 32, 32)), add(square(32 * i, -32, 32));
  sl_vec2 at = slid((sl_vec2){-40, 16}, 16, (sl_vec2){60, 0});
  for (int frame = 0; frame < 100; frame++) at = slid(at, 16, (sl_vec2){5, frame % 3 - 1});
  CHECK(is_near(at, 520, 16), "%.17g, %.17g", at.x, at.y);
}

TEST(rules, nothing_slips_between_tiles_that_meet_at_a_corner) {
  const uint8_t solid[] = {0, 1, 1, 0};
  sl_id grid;
  CHECK(sl_scene_add_tiles(scene, &(sl_tiles){2, 2, {32, 32}, solid, 0, 0}, NULL, &grid) == SL_OK);
  for (int radius = 0; radius < 9; radius += 4) {
    sl_slide slide = {.position = {16, 16}};
    for (int frame = 0; frame < 500; frame++)
      CHECK(sl_move_and_slide(scene, slide.position, radius, (sl_vec2){1e3, 1e3 + frame % 3}, NULL,
                              &slide));
    sl_shape body = sl_circle(slide.position, radius);
    CHECK(is_near(slide.position, 32 - radius, 32 - radius) && slide.id == grid);
    CHECK(sl_obstacles_overlapping(scene, &body, NULL, NULL, 0) == 0);
  }
}

TEST(rules, a_wedge_holds_it_still_and_lets_it_back_out) {
  sl_vec2 wedge[] = {{0, -30}, {40, 0}, {0, 30}};
  add(sl_chain(wedge, 3));
  sl_vec2 at = slid((sl_vec2){0, 7}, 3, (sl_vec2){500, 0});
  CHECK(is_near(at, 35, 0));
  CHECK(is_near(slid(at, 3, (sl_vec2){5, 1}), 35, 0));
  CHECK(is_near(slid(at, 3, (sl_vec2){-5, 1}), 30, 1));
}

TEST(rules, it_runs_round_a_round_room) {
  add_with(sl_circle((sl_vec2){0, 0}, 105), (sl_obstacle_options){.room = true});
  sl_vec2 at = {0, 100};
  for (int frame = 0; frame < 400; frame++) at = slid(at, 5, (sl_vec2){10, 0});
  CHECK(is_near(at, 100, 0), "%.17g, %.17g", at.x, at.y);
}

TEST(rules, a_round_room_is_met_from_inside) {
  add_with(sl_circle((sl_vec2){0, 0}, 10), (sl_obstacle_options){.room = true});
  sl_shape shapes[] = {sl_point((sl_vec2){0, 0}), sl_circle((sl_vec2){0, 0}, 2),
                       sl_segment((sl_vec2){1, 0}, (sl_vec2){2, 6})};
  const double gaps[] = {10, 8, 10 - sqrt(40)};
  const double runs[] = {10, 8, 6};
  for (int i = 0; i < 3; i++) {
    sl_gap gap;
    sl_contact contact;
    sl_vec2 motion = {runs[i], 0};
    CHECK(sl_nearest_obstacle(scene, &shapes[i], SL_UNLIMITED, NULL, NULL, &gap));
    CHECK(fabs(gap.distance - gaps[i]) < 1e-13 && fabs(hypot(gap.on_b.x, gap.on_b.y) - 10) < 1e-13);
    CHECK(sl_sweep_scene(scene, &shapes[i], motion, NULL, NULL, &contact));
    CHECK(contact.fraction > 1 - 1e-12 && is_near(contact.point, i < 2 ? 10 : 8, i < 2 ? 0 : 6));
    CHECK(is_near(contact.normal, -contact.point.x / 10, -contact.point.y / 10));
    motion.x = nextafter(motion.x, 0);
    CHECK(!sl_sweep_scene(scene, &shapes[i], motion, NULL, NULL, NULL));
  }
  CHECK(is_near(slid((sl_vec2){0, 8}, 2, (sl_vec2){0, -30}), 0, -8));
}

TEST(rules, one_that_starts_in_a_wall_is_pushed_clear) {
  add(square(-100, 0, 200));
  CHECK(is_near(slid((sl_vec2){0, -2}, 5, (sl_vec2){3, 4}), 3, -5));
  CHECK(is_near(slid((sl_vec2){0, -2}, 5, (sl_vec2){3, -4}), 3, -9));
}

TEST(rules, a_one_way_wall_is_a_platform) {
  add_with(sl_segment((sl_vec2){-50, 0}, (sl_vec2){50, 0}), (sl_obstacle_options){.one_way = true});
  CHECK(is_near(slid((sl_vec2){0, 20}, 5, (sl_vec2){0, -40}), 0, -20));
  CHECK(is_near(slid((sl_vec2){0, -20}, 5, (sl_vec2){1, 40}), 1, -5));
  CHECK(is_near(slid((sl_vec2){0, 2}, 5, (sl_vec2){0, 9}), 0, 11));
}

TEST(rules, ties_go_to_a_face_and_then_to_the_earliest) {
  sl_id right = add(square(10, 10, 10));
  sl_id left = add(square(0, 10, 10));
  sl_shape crate = square(-2, 4, 4);
  sl_id id;
  sl_contact contact;
  CHECK(sl_sweep_scene(scene, &crate, (sl_vec2){16, 4}, NULL, &id, &contact));
  CHECK(id == left && is_near(contact.normal, 0, -1));
  crate = square(8, 0, 4);
  CHECK(sl_sweep_scene(scene, &crate, (sl_vec2){0, 9}, NULL, &id, NULL) && id == right);
  CHECK(sl_nearest_obstacle(scene, &crate, 6, NULL, &id, NULL) && id == right);
}

static bool count_pair(void *context, sl_id a, sl_id b) {
  (void)a, (void)b;
  return --*(int *)context != 0;
}

static int pairs_in_scene(void) {
  int count = 0;
  sl_each_overlapping_pair(scene, NULL, count_pair, &count);
  return -count;
}

TEST(rules, large_outlines_keep_up_with_edits) {
  static sl_vec2 points[2][1000];
  sl_vec2 origin = {0, 0};
  sl_shape big = sl_polygon(
      points[0], sl_ellipse_points(origin, (sl_vec2){100, 100}, 0, 0.002, points[0], 1000));
  sl_shape less = sl_polygon(
      points[1], sl_ellipse_points(origin, (sl_vec2){20, 20}, 0, 0.001, points[1], 1000));
  sl_shape speck = square(0, 0, 1);
  sl_id outer = add(big);
  sl_id inner = add(speck);
  CHECK(sl_scene_set_shape(scene, inner, &less) == SL_OK);
  rng random = {9};
  for (int i = 0; i < 200; i++) {
    sl_vec2 at = turned(random_int(&random, 0, 40) * 5 + 2, 0, i);
    CHECK(sl_scene_set_pose(scene, i % 2 ? inner : outer, at, i) == SL_OK);
    CHECK(sl_scene_set_pose(scene, i % 2 ? outer : inner, origin, 0) == SL_OK);
    double distance = hypot(at.x, at.y);
    CHECK(pairs_in_scene() == (distance < 120));
    CHECK(sl_obstacles_at(scene, at, NULL, NULL, 0) == 1 + (distance < (i % 2 ? 100 : 20)));
  }
  CHECK(sl_scene_set_shape(scene, inner, &speck) == SL_OK);
  CHECK(sl_scene_remove(scene, outer) == SL_OK);
  CHECK(sl_obstacles_overlapping(scene, &big, NULL, NULL, 0) == 1);
}

// A ragged ring of hundreds of corners, with a second ring beside or inside it.
static sl_shape ragged_pair(rng *random, sl_vec2 points[300], size_t ends[2]) {
  for (size_t ring = 0, i = 0; ring < 2; ring++) {
    size_t first = i;
    ends[ring] = first + random_int(random, 70, 150);
    double radius = pow(random_int(random, 1, 7), 2);
    double x = random_int(random, -120, 120);
    for (; i < ends[ring]; i++) {
      sl_vec2 p = turned(radius + random_int(random, 0, 1), 0,
                         2 * SL_PI * (i - first) / (ends[ring] - first));
      points[i] = (sl_vec2){round(p.x) + x, round(p.y)};
    }
  }
  return sl_polygon_rings(points, ends, 2);
}

TEST(rules, large_obstacles_agree_with_their_shapes) {
  sl_vec2 points[2][300];
  size_t ends[2][2];
  rng random = {4};
  int overlapping = 0;
  for (int round = 0; round < 300; round++) {
    sl_shape a = ragged_pair(&random, points[0], ends[0]);
    sl_shape b = ragged_pair(&random, points[1], ends[1]);
    if (round % 3 == 0) b = sl_loop(points[1], ends[1][1]);
    sl_id ids[2] = {add(a), 0};
    sl_gap expected;
    sl_gap found;
    CHECK(sl_distance(&b, &a, &expected));
    CHECK(sl_nearest_obstacle(scene, &b, SL_UNLIMITED, NULL, NULL, &found));
    CHECK(fabs(found.distance - expected.distance) < 1e-12);
    ids[1] = add(b);
    CHECK(pairs_in_scene() == (expected.distance == 0));
    overlapping += expected.distance == 0;
    for (int i = 0; i < 2; i++) CHECK(sl_scene_remove(scene, ids[i]) == SL_OK);
  }
  CHECK(overlapping > 30 && overlapping < 270);
}

TEST(rules, a_visitor_can_stop_the_pairs) {
  for (int i = 0; i < 4; i++) add_with(square(0, 0, 9), (sl_obstacle_options){.room = i < 2});
  CHECK(pairs_in_scene() == 6);
  for (int wanted = 1; wanted <= 6; wanted++) {
    int left = wanted;
    sl_each_overlapping_pair(scene, NULL, count_pair, &left);
    CHECK(left == 0);
  }
}

TEST(rules, bad_input_finds_nothing) {
  add_with(square(5, 5, 9), (sl_obstacle_options){.room = true});
  sl_vec2 good = {0, 0};
  sl_vec2 bad = {2e15, 0};
  sl_shape valid = sl_point(good);
  sl_shape invalid = sl_point(bad);
  sl_slide slide;
  CHECK(sl_obstacles_at(scene, bad, NULL, NULL, 0) == 0);
  CHECK(sl_obstacles_overlapping(scene, &invalid, NULL, NULL, 0) == 0);
  CHECK(!sl_nearest_obstacle(scene, &invalid, 1, NULL, NULL, NULL));
  CHECK(!sl_nearest_obstacle(scene, &valid, NAN, NULL, NULL, NULL));
  CHECK(!sl_sweep_scene(scene, &invalid, good, NULL, NULL, NULL));
  CHECK(!sl_sweep_scene(scene, &valid, bad, NULL, NULL, NULL));
  CHECK(!sl_move_and_slide(scene, bad, 1, good, NULL, &slide));
  CHECK(!sl_move_and_slide(scene, good, 1, bad, NULL, &slide));
  CHECK(!sl_move_and_slide(scene, good, -1, good, NULL, &slide));
  CHECK(!sl_move_and_slide(scene, good, 2e15, good, NULL, &slide));
}
