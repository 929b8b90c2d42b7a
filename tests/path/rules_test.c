// The rules of docs/paths.md, each in a scene small enough to work out by hand.
#include "sightline.h"
#include "support/test.h"

static sl_scene *scene;
static sl_pathfinder *finder;

static void open_scene(void) {
  scene = sl_scene_create(NULL);
  finder = sl_pathfinder_create(scene, NULL, NULL);
}

static void close_scene(void) {
  sl_pathfinder_destroy(finder);
  sl_scene_destroy(scene);
}

FIXTURE(rules, open_scene, close_scene);
FIXTURE(follower, open_scene, close_scene);

static sl_id add(sl_shape shape, sl_obstacle_options options) {
  sl_id id;
  CHECK(sl_scene_add(scene, &shape, &options, &id) == SL_OK);
  return id;
}

static const sl_obstacle_options fixed = {0};
static const sl_obstacle_options moving = {.moving = true};

static sl_shape box(double x0, double y0, double x1, double y1) {
  return sl_rectangle((sl_box){{x0, y0}, {x1, y1}});
}

static sl_shape wall(double x0, double y0, double x1, double y1) {
  return sl_segment((sl_vec2){x0, y0}, (sl_vec2){x1, y1});
}

static sl_trip trip_of(double x0, double y0, double x1, double y1, double radius) {
  sl_trip trip = sl_trip_between((sl_vec2){x0, y0}, (sl_vec2){x1, y1});
  trip.radius = radius;
  return trip;
}

static sl_path walk(double x0, double y0, double x1, double y1, double radius) {
  sl_trip trip = trip_of(x0, y0, x1, y1, radius);
  sl_path path;
  CHECK(sl_find_path(finder, &trip, &path) == SL_OK);
  return path;
}

static bool is_at(sl_vec2 p, double x, double y) { return hypot(p.x - x, p.y - y) < 1e-9; }
static bool ends_at(sl_path path, double x, double y) {
  return is_at(path.points[path.count - 1], x, y);
}

TEST(rules, an_empty_scene_gives_a_straight_line) {
  sl_path path = walk(1, 2, 4, 6, 3);
  CHECK(path.arrives && path.count == 2 && path.length == 5);
  path = walk(1, 2, 1, 2, 0);
  CHECK(path.arrives && path.count == 1 && path.length == 0);
}

TEST(rules, a_point_turns_at_the_very_corners) {
  add(box(40, 40, 60, 70), fixed);
  sl_path path = walk(0, 50, 100, 50, 0);
  CHECK(path.arrives && path.count == 4 && path.points[1].x == 40 && path.points[2].y == 40);
  CHECK_NEAR(path.length, 2 * hypot(40, 10) + 20, 1e-12);
}

TEST(rules, arcs_count_as_arcs_and_the_points_stay_outside) {
  add(sl_circle((sl_vec2){0, 0}, 7), fixed);
  sl_path path = walk(-20, 0, 20, 0, 3);
  CHECK_NEAR(path.length, 2 * sqrt(300) + 10 * SL_PI / 3, 1e-12);
  for (size_t i = 1; i + 1 < path.count; i++) {
    double distance = hypot(path.points[i].x, path.points[i].y);
    CHECK(distance > 10 && distance <= 10.01);
  }
}

TEST(rules, a_gap_is_decided_to_the_last_bit) {
  // Between corners 10 apart, a corner and a slanted wall, and two circles.
  add(wall(0, 0, -300, 0), fixed);
  add(wall(6, 8, 300, 8), fixed);
  add(wall(1000, 0, 700, 0), fixed);
  add(wall(1006 - 4, 8 + 3, 1006 + 400, 8 - 300), fixed);
  add(sl_circle((sl_vec2){2000 - 105, 0}, 100), fixed);
  add(sl_circle((sl_vec2){2000 + 105, 0}, 100), fixed);
  const sl_vec2 starts[3] = {{-20, 30}, {980, 10}, {1990, 60}};
  const sl_vec2 goals[3] = {{10, -30}, {1000, -30}, {2010, -60}};
  for (int i = 0; i < 3; i++) {
    double fits = walk(starts[i].x, starts[i].y, goals[i].x, goals[i].y, 5).length;
    double wider = walk(starts[i].x, starts[i].y, goals[i].x, goals[i].y, nextafter(5, 6)).length;
    CHECK(fits < 130 && (i == 1 ? wider > fits + 10 : wider > 400), "%d: %g, %g", i, fits, wider);
  }
}

TEST(rules, a_point_does_not_slip_between_what_touches) {
  add(box(0, 0, 50, 50), fixed);
  add(box(50, 50, 100, 100), moving);
  CHECK_NEAR(walk(75, 25, 25, 75, 0).length, 100 + 50 * sqrt(2), 1e-12);
  add(sl_circle((sl_vec2){490, 0}, 10), fixed);
  add(sl_circle((sl_vec2){510, 0}, 10), fixed);
  CHECK(walk(500, 30, 500, -30, 0).length > 70);
}

TEST(rules, a_point_keeps_its_side_of_a_thin_wall) {
  add(wall(0, 0, 100, 0), fixed);
  add(wall(50, 0, 50, 30), fixed);
  CHECK(walk(-10, 0, 110, 0, 0).length == 120);
  add(wall(70, 0, 70, -30), fixed);
  CHECK_NEAR(walk(-10, 0, 110, 0, 0).length, 2 * hypot(60, 30), 1e-12);
  // One that starts on the wall may take either.
  CHECK(walk(20, 0, 20, 5, 0).length == 5 && walk(20, 0, 20, -5, 0).length == 5);
}

TEST(rules, a_one_way_wall_is_passed_as_a_ray_passes_it) {
  add(wall(-50, 0, 50, 0), (sl_obstacle_options){.one_way = true});
  for (int radius = 0; radius <= 5; radius += 5) {
    CHECK(walk(0, 20, 0, -20, radius).length == 40);
    CHECK(walk(0, -20, 0, 20, radius).length > 100);
  }
  CHECK(walk(0, 1, 0, -20, 5).length == 21); // Half way through.
}

TEST(rules, an_arc_that_touches_a_one_way_wall_is_not_drawn_across_it) {
  add(box(5, 3, 6, 5), fixed);
  add(wall(3, 4, 6, 0), (sl_obstacle_options){.one_way = true});
  sl_path path = walk(7, 2, 3, 5, 1);
  CHECK(path.arrives && path.length < 6);
  for (size_t i = 0; i < path.count; i++)
    CHECK(4 * path.points[i].x + 3 * path.points[i].y > 24 - 1e-12);
}

TEST(rules, an_overlapping_start_steps_to_the_nearest_free_place) {
  add(box(40, 40, 60, 60), fixed);
  sl_path path = walk(41, 50, 37, 0, 3);
  CHECK(path.arrives && is_at(path.points[0], 41, 50) && is_at(path.points[1], 37, 50));
  CHECK_NEAR(path.length, 54, 1e-12);
}

TEST(rules, the_first_step_crosses_no_wall) {
  const sl_vec2 closet[] = {{0, 0}, {4, 0}, {4, 4}, {0, 4}};
  add(sl_loop(closet, 4), fixed);
  sl_path path = walk(1, 2, -50, 2, 3);
  CHECK(!path.arrives && path.count == 1 && ends_at(path, 1, 2));
}

TEST(rules, an_unreachable_goal_gives_the_nearest_reachable_place) {
  const sl_vec2 pen[] = {{0, 0}, {100, 0}, {100, 100}, {0, 100}};
  add(sl_loop(pen, 4), fixed);
  sl_path path = walk(-50, 50, 80, 60, 5);
  CHECK(!path.arrives && ends_at(path, 105, 60));
  path = walk(50, 50, 200, 200, 5);
  CHECK(!path.arrives && ends_at(path, 95, 95));
  // A point stays on its own side, so that it cannot go on from there.
  path = walk(50, 50, 200, 60, 0);
  CHECK(ends_at(path, 100, 60) && path.points[path.count - 1].x < 100);
}

// The walker sees the posts outside, so many places there are tried before one of its own.
TEST(rules, a_walker_behind_bars_goes_to_the_bars_nearest_its_goal) {
  for (int i = 0; i < 40; i++) {
    double along = i % 10 * 8;
    const sl_vec2 bars[] = {{along, 0}, {80, along}, {80 - along, 80}, {0, 80 - along}};
    add(sl_point(bars[i / 10]), fixed);
  }
  for (int i = 0; i < 400; i++) add(sl_point((sl_vec2){100 + i % 20 * 30, i * 1.5 - 300}), fixed);
  add(wall(40, 20, 40, 60), fixed);
  sl_path path = walk(20, 40, 700, 44, 5);
  CHECK(!path.arrives && ends_at(path, 77, 44));
  CHECK(walk(20, 40, 700, 44, 4).arrives);
}

TEST(rules, a_mover_that_rests_is_gone_round_afresh_when_anything_else_changes) {
  sl_id crate = add(box(40, -10, 60, 10), moving);
  sl_id fence = add(wall(70, -100, 70, 5), fixed);
  for (int round = 0; round < 8; round++) {
    if (round == 3) CHECK(sl_scene_set_pose(scene, fence, (sl_vec2){0, 30}, 0) == SL_OK);
    if (round == 6) CHECK(sl_scene_set_pose(scene, crate, (sl_vec2){0, 9}, 0) == SL_OK);
    sl_trip trip = trip_of(0, 0, 100, 0, round % 3 == 1 ? 4 : 2);
    sl_pathfinder *fresh = sl_pathfinder_create(scene, NULL, NULL);
    sl_path expected;
    CHECK(sl_find_path(fresh, &trip, &expected) == SL_OK);
    CHECK_NEAR(walk(0, 0, 100, 0, trip.radius).length, expected.length, 1e-9, "round %d", round);
    sl_pathfinder_destroy(fresh);
  }
}

TEST(rules, a_point_gets_into_the_cusp_between_circles_that_touch) {
  add(sl_circle((sl_vec2){3, 0}, 1), fixed);
  add(sl_circle((sl_vec2){0, 0}, 2), fixed);
  sl_path path = walk(4.5, 1.5, 0.5, 0, 0);
  CHECK(!path.arrives && ends_at(path, 2, 0));
}

// The circle cuts the wall by a rounding, and the first step leads into the cusp between them.
TEST(rules, a_point_does_not_slip_past_where_a_circle_just_cuts_a_wall) {
  add(box(-2, 0, 8, 8), (sl_obstacle_options){.room = true});
  add(sl_circle((sl_vec2){3 * 0.1, 1.6}, 0.2), fixed);
  add(wall(0.5, 5, 0.5, 0), fixed);
  sl_path path = walk(3 * 0.1, 1.6, 7.5, 0.3, 0);
  CHECK(path.arrives);
  CHECK_NEAR(path.length, 12.6833, 1e-4);
}

// The wall touches the circle, and its end is 6e-32 outside.
TEST(rules, a_walker_goes_on_from_a_wall_to_the_circle_that_it_ends_on) {
  add(sl_circle((sl_vec2){0.1, 0.5}, 0.1), fixed);
  add(wall(0, nextafter(0.5, 1), 0, -5), fixed);
  sl_path path = walk(-0.2, 0, 0.3, 0.8, 0.2);
  CHECK(path.arrives);
  CHECK_NEAR(path.length, 0.5 + 0.3 * SL_PI / 2 + 0.2, 1e-6);
}

TEST(rules, a_huge_obstacle_costs_the_others_no_precision) {
  add(box(-1e15, -1e15, 1e15, 1e15), (sl_obstacle_options){.room = true});
  add(box(40, 40, 60, 60), fixed);
  sl_path path = walk(0, 50, 41, 50, 0);
  CHECK(!path.arrives && ends_at(path, 40, 50));
  double distance;
  CHECK(sl_walking_distances(finder, (sl_vec2){0, 0}, &(sl_vec2){0, 11}, 1, 10, NULL, &distance) ==
        SL_OK);
  CHECK(distance == SL_UNLIMITED);
}

TEST(rules, a_walker_may_ignore_its_own_body) {
  sl_id ids[2] = {add(box(-1, -1, 1, 1), moving), add(box(4, -9, 5, 9), fixed)};
  sl_trip trip = trip_of(0, 0, 10, 0, 1);
  sl_path path;
  trip.ignore_list = ids;
  for (int i = 0; i < 4; i++) {
    trip.ignore_count = 1 + (size_t)i % 2;
    CHECK(sl_find_path(finder, &trip, &path) == SL_OK);
    CHECK(i % 2 ? path.length == 10 : path.length > 20 && path.length < 25);
  }
}

TEST(rules, the_filter_is_copied) {
  sl_id list[1] = {add(box(4, -9, 5, 9), fixed)};
  sl_pathfinder_destroy(finder);
  finder = sl_pathfinder_create(scene, &(sl_filter){.ignore_list = list, .ignore_count = 1}, NULL);
  list[0] = SL_NO_ID;
  CHECK(walk(0, 0, 10, 0, 1).length == 10);
}

TEST(rules, walking_distance_goes_round_walls_and_stops_at_the_limit) {
  add(wall(3, -4, 3, 4), fixed);
  const sl_vec2 to[] = {{6, 0}, {0, 10}, {6.5, 0}, {0, 11}, {3, 0}};
  double distances[5];
  CHECK(sl_walking_distances(finder, (sl_vec2){0, 0}, to, 5, 10, NULL, distances) == SL_OK);
  CHECK(distances[0] == 10 && distances[1] == 10);
  CHECK(distances[2] == SL_UNLIMITED && distances[3] == SL_UNLIMITED);
  CHECK_NEAR(distances[4], 3, 1e-12);
}

TEST(rules, bad_numbers_are_named) {
  const struct {
    sl_trip trip;
    sl_status status;
  } cases[] = {{trip_of(NAN, 0, 1, 1, 0), SL_ERROR_NOT_FINITE},
               {trip_of(0, 0, 1, 2e15, 0), SL_ERROR_TOO_LARGE},
               {trip_of(0, 0, 1, 1, -1), SL_ERROR_NEGATIVE},
               {trip_of(0, 0, 1, 1, HUGE_VAL), SL_ERROR_NOT_FINITE},
               {{.ignore_count = 1}, SL_ERROR_ARGUMENT}};
  sl_follower *follower = sl_follower_create(finder, NULL);
  sl_path path = {.count = 77};
  sl_progress progress;
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    CHECK(sl_find_path(finder, &cases[i].trip, &path) == cases[i].status && path.count == 77);
    CHECK(sl_follow(follower, &cases[i].trip, 1, &progress) == cases[i].status);
  }
  const sl_vec2 origin = {0, 0};
  double distance;
  CHECK(sl_walking_distances(finder, origin, &origin, 1, -1, NULL, &distance) == SL_ERROR_NEGATIVE);
  CHECK(sl_follow(follower, &(sl_trip){0}, NAN, &progress) == SL_ERROR_NOT_FINITE);
  sl_follower_destroy(follower);
}

// ---- Followers ----

typedef struct chase {
  sl_follower *follower;
  sl_trip trip;
  sl_mover mover;
  sl_progress progress;
  int plans, steps;
} chase;

static chase begin_chase(sl_trip trip) {
  sl_shape shape = sl_circle((sl_vec2){0, 0}, trip.radius);
  return (chase){sl_follower_create(finder, NULL), trip, sl_mover_at(&shape, trip.from),
                 .steps = 0};
}

static void run_chase(chase *c, int most_steps, double stride) {
  for (int i = 0; i < most_steps; i++) {
    CHECK(sl_follow_with_mover(c->follower, &c->trip, stride, &c->mover, &c->progress) == SL_OK);
    c->plans += c->progress.has_planned;
    c->steps++;
    if (c->progress.rest.length == 0) return;
  }
}

TEST(follower, takes_a_mover_through_an_exact_gap_at_full_speed) {
  add(box(0, 0, 100, 40), fixed);
  add(box(-10, 50, 300, 90), fixed);
  add(box(110, -100, 300, 50), fixed);
  add(box(40, -300, 50, 0), fixed);
  double length = walk(-30, 0, 80, -20, 5).length;
  chase c = begin_chase(trip_of(-30, 0, 80, -20, 5));
  run_chase(&c, 1000, 7);
  CHECK(c.plans == 1 && c.steps == (int)ceil(length / 7) && c.progress.rest.arrives);
  CHECK(is_at(c.mover.position, 80, -20));
  sl_follower_destroy(c.follower);
}

TEST(follower, plans_again_only_when_it_must) {
  sl_id crate = add(box(-5, -5, 5, 5), moving);
  CHECK(sl_scene_set_pose(scene, crate, (sl_vec2){50, 40}, 0) == SL_OK);
  chase c = begin_chase(trip_of(0, 0, 100, 0, 2));
  run_chase(&c, 5, 1);
  CHECK(sl_scene_set_pose(scene, crate, (sl_vec2){50, 20}, 0) == SL_OK);
  run_chase(&c, 5, 1);
  CHECK(c.plans == 1);
  CHECK(sl_scene_set_pose(scene, crate, (sl_vec2){50, 0}, 0) == SL_OK);
  run_chase(&c, 5, 1);
  CHECK(c.plans == 2 && c.progress.rest.count > 2);
  c.trip.to.y = 1;
  run_chase(&c, 5, 1);
  c.mover.position.y += 3;
  run_chase(&c, 200, 1);
  CHECK(c.plans == 4 && is_at(c.mover.position, 100, 1));
  sl_follower_destroy(c.follower);
}

TEST(follower, waits_at_a_door_until_it_opens) {
  add(box(0, 0, 100, 20), (sl_obstacle_options){.room = true});
  sl_id door = add(box(50, 0, 52, 20), moving);
  chase c = begin_chase(trip_of(10, 10, 90, 10, 4));
  run_chase(&c, 100, 3);
  CHECK(!c.progress.rest.arrives && is_at(c.mover.position, 46, 10));
  CHECK(sl_scene_set_enabled(scene, door, false) == SL_OK);
  run_chase(&c, 100, 3);
  CHECK(c.progress.rest.arrives && is_at(c.mover.position, 90, 10));
  sl_follower_destroy(c.follower);
}

TEST(follower, takes_the_shorter_way_when_a_door_opens) {
  add(box(50, -100, 52, -10), fixed);
  add(box(50, 10, 52, 100), fixed);
  sl_id door = add(box(50, -10, 52, 10), moving);
  sl_id crate = add(box(500, 0, 510, 10), moving);
  for (int way = 0; way < 3; way++) {
    CHECK(sl_scene_set_pose(scene, door, (sl_vec2){0, 0}, 0) == SL_OK);
    CHECK(sl_scene_set_enabled(scene, door, true) == SL_OK);
    chase c = begin_chase(trip_of(0, 0, 100, 0, 2 * way));
    run_chase(&c, 1, 1);
    CHECK(sl_scene_set_pose(scene, crate, (sl_vec2){way + 1, 0}, 0) == SL_OK);
    run_chase(&c, 1, 1);
    CHECK(c.plans == 1 && c.progress.rest.length > 200);
    if (way == 0) CHECK(sl_scene_set_pose(scene, door, (sl_vec2){0, 20}, 0) == SL_OK);
    if (way == 1) CHECK(sl_scene_set_enabled(scene, door, false) == SL_OK);
    if (way == 2) CHECK(sl_scene_remove(scene, door) == SL_OK);
    run_chase(&c, 5, 1);
    CHECK(c.plans == 2 && c.progress.rest.length < 100);
    sl_follower_destroy(c.follower);
  }
}

TEST(follower, a_point_on_a_thin_wall_stays_on_its_side_when_the_goal_moves) {
  add(wall(0, 0, 100, 0), fixed);
  add(wall(50, 0, 50, -30), fixed);
  sl_follower *follower = sl_follower_create(finder, NULL);
  sl_trip trip = trip_of(-10, -1, 110, -1, 0);
  sl_progress progress;
  CHECK(sl_follow(follower, &trip, 40, &progress) == SL_OK);
  trip = trip_of(progress.position.x, progress.position.y, 30, -5, 0);
  CHECK(sl_follow(follower, &trip, 0, &progress) == SL_OK);
  CHECK(progress.rest.length > 59);
  sl_follower_destroy(follower);
}
