// What only larger scenes bring out: landmarks, horizons, probes, the memory budget and failures.
// Work is counted in requests for memory, since each site that is learned makes one.
#include "sightline.h"
#include "support/allocator.h"
#include "support/random.h"
#include "support/test.h"

// A street plan of `side` by `side` blocks, 10 apart, with turned boxes and thin walls. An odd seed
// adds circles.
static sl_scene *town_of(int side, double angle, uint64_t seed) {
  sl_scene *scene = sl_scene_create(NULL);
  rng random = {seed};
  for (int i = 0; i < side * side; i++) {
    int row = i / side;
    sl_vec2 at = {i % side * 10 + random_int(&random, -2, 2),
                  row * 10 + random_int(&random, -2, 2)};
    sl_vec2 size = {random_int(&random, 2, 11), random_int(&random, 2, 11)};
    int kind = random_int(&random, 0, 7);
    sl_shape shape = sl_turned_rectangle(at, size, kind < 4 ? 0 : random_real(&random, 0, 3));
    if (kind == 0 && seed % 2) shape = sl_circle(at, size.x / 2);
    if (kind == 1) shape = sl_segment(at, (sl_vec2){at.x + 20, at.y});
    sl_id id;
    CHECK(sl_scene_add(scene, &shape, &(sl_obstacle_options){.moving = i % 37 == 5}, &id) == SL_OK);
    CHECK(sl_scene_set_pose(scene, id, (sl_vec2){0, 0}, angle) == SL_OK);
  }
  CHECK(sl_scene_optimize(scene) == SL_OK);
  return scene;
}

static sl_trip trip_within(rng *random, double size, double radius) {
  double numbers[4];
  for (int i = 0; i < 4; i++) numbers[i] = random_real(random, 0, size);
  sl_trip trip =
      sl_trip_between((sl_vec2){numbers[0], numbers[1]}, (sl_vec2){numbers[2], numbers[3]});
  trip.radius = radius;
  return trip;
}

static sl_path path_of(sl_pathfinder *finder, sl_trip trip) {
  sl_path path;
  CHECK(sl_find_path(finder, &trip, &path) == SL_OK);
  return path;
}

static void check_same(sl_path one, sl_path other, int trip) {
  CHECK(one.arrives == other.arrives, "trip %d", trip);
  CHECK_NEAR(one.length, other.length, 1e-9 * one.length, "trip %d", trip);
}

static void check_optimized_against_fresh(sl_scene *scene) {
  sl_pathfinder *optimized = sl_pathfinder_create(scene, NULL, NULL);
  CHECK(sl_pathfinder_optimize(optimized) == SL_OK);
  sl_pathfinder *shared = sl_pathfinder_share(optimized, NULL);
  rng random = {2};
  for (int i = 0; i < 60; i++) {
    sl_trip trip = trip_within(&random, 120, i % 2 ? 0 : i % 3 * 0.5);
    sl_shape crate = sl_turned_rectangle(trip.to, (sl_vec2){9, 2}, i);
    if (i >= 30 && i % 4 == 0) CHECK(sl_scene_add(scene, &crate, NULL, NULL) == SL_OK);
    if (i >= 45) CHECK(sl_scene_remove(scene, sl_scene_next(scene, SL_NO_ID)) == SL_OK);
    sl_pathfinder *fresh = sl_pathfinder_create(scene, NULL, NULL);
    check_same(path_of(fresh, trip), path_of(optimized, trip), i);
    check_same(path_of(fresh, trip), path_of(shared, trip), i);
    sl_pathfinder_destroy(fresh);
  }
  sl_pathfinder_destroy(shared);
  sl_pathfinder_destroy(optimized);
  sl_scene_destroy(scene);
}

// Turning the town leaves walls within a rounding of touching, and of being in line.
TEST(scale, optimizing_sharing_and_editing_change_no_length) {
  check_optimized_against_fresh(town_of(12, 0, 1));
  check_optimized_against_fresh(town_of(12, 0, 2));
  check_optimized_against_fresh(town_of(12, 0.1, 4));
}

// Hub labels hold throughout, and guide the searches that a radius or a mover calls for.
TEST(scale, hub_labels_change_no_length_among_tiles_and_movers) {
  enum { SIDE = 24, MOVERS = 6 };
  rng random = {9};
  uint8_t cells[SIDE * SIDE];
  for (size_t i = 0; i < sizeof cells; i++) cells[i] = random_int(&random, 0, 4) == 0;
  sl_tiles tiles = {.columns = SIDE, .rows = SIDE, .cell_size = {1, 1}, .solid = cells};
  sl_scene *scene = sl_scene_create(NULL);
  CHECK(sl_scene_add_tiles(scene, &tiles, NULL, NULL) == SL_OK && !sl_scene_optimize(scene));
  sl_id movers[MOVERS];
  for (int i = 0; i < MOVERS; i++) {
    sl_shape shape = i % 2 ? sl_circle((sl_vec2){0, 0}, 1) : sl_rectangle((sl_box){{0, 0}, {3, 1}});
    CHECK(sl_scene_add(scene, &shape, &(sl_obstacle_options){.moving = true}, &movers[i]) == SL_OK);
  }
  sl_pathfinder *plain = sl_pathfinder_create(scene, NULL, NULL);
  sl_pathfinder *optimized = sl_pathfinder_create(scene, NULL, NULL);
  CHECK(sl_pathfinder_optimize(optimized) == SL_OK);
  for (int i = 0; i < 150; i++) {
    sl_trip trip = trip_within(&random, SIDE, i % 3 * 0.25);
    if (i % 2) trip.to = (sl_vec2){floor(trip.to.x) + 0.5, floor(trip.to.y) + 0.5};
    sl_vec2 place = trip_within(&random, SIDE, 0).to;
    CHECK(sl_scene_set_pose(scene, movers[i % MOVERS], place, 0) == SL_OK);
    check_same(path_of(plain, trip), path_of(optimized, trip), i);
  }
  sl_pathfinder_destroy(plain);
  sl_pathfinder_destroy(optimized);
  sl_scene_destroy(scene);
}

TEST(scale, many_walkers_get_what_each_would_alone) {
  enum { WALKERS = 40 };
  sl_scene *scene = town_of(10, 0, 3);
  sl_pathfinder *finder = sl_pathfinder_create(scene, NULL, NULL);
  sl_pathfinder *lone = sl_pathfinder_create(scene, NULL, NULL);
  rng random = {4};
  sl_trip trips[WALKERS];
  sl_path paths[WALKERS];
  for (int i = 0; i < WALKERS; i++) {
    trips[i] = trip_within(&random, 100, 0.5);
    trips[i].to = i < 30 ? (sl_vec2){45, 55} : (sl_vec2){-20, 3};
  }
  CHECK(sl_find_paths(finder, trips, WALKERS, paths) == SL_OK);
  for (int i = 0; i < WALKERS; i++) {
    check_same(path_of(lone, trips[i]), paths[i], i);
    CHECK(paths[i].points[0].x == trips[i].from.x);
  }
  sl_pathfinder_destroy(finder);
  sl_pathfinder_destroy(lone);
  sl_scene_destroy(scene);
}

// Far obstacles make the scene so large that views are cut short, and searches must start again.
TEST(scale, a_detour_is_found_beyond_the_first_horizon) {
  sl_scene *scene = town_of(30, 0, 5);
  sl_shape wall = sl_segment((sl_vec2){-50, -200}, (sl_vec2){-50, 400});
  CHECK(sl_scene_add(scene, &wall, NULL, NULL) == SL_OK);
  sl_pathfinder *finder = sl_pathfinder_create(scene, NULL, NULL);
  sl_path path = path_of(finder, sl_trip_between((sl_vec2){-51, 0}, (sl_vec2){-49, 0}));
  CHECK_NEAR(path.length, 2 * hypot(1, 200), 1e-9);
  sl_pathfinder_destroy(finder);
  sl_scene_destroy(scene);
}

TEST(scale, short_trips_edits_and_shut_goals_cost_what_they_touch) {
  sl_scene *scene = town_of(70, 0, 6);
  const sl_vec2 pen[] = {{392, 392}, {418, 392}, {418, 418}, {392, 418}};
  sl_shape shape = sl_loop(pen, 4);
  CHECK(sl_scene_add(scene, &shape, NULL, NULL) == SL_OK);
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  sl_pathfinder *finder = sl_pathfinder_create(scene, NULL, &allocator);
  sl_trip trip = sl_trip_between((sl_vec2){105, 105}, (sl_vec2){135, 145});
  double length = path_of(finder, trip).length;
  CHECK(book.requests < 300, "%zu", book.requests);

  size_t before = book.requests;
  shape = sl_circle((sl_vec2){600, 600}, 3);
  CHECK(sl_scene_add(scene, &shape, NULL, NULL) == SL_OK);
  CHECK(path_of(finder, trip).length == length && book.requests == before);

  CHECK(!path_of(finder, sl_trip_between((sl_vec2){365, 375}, (sl_vec2){405, 405})).arrives);
  CHECK(book.requests - before < 2000, "%zu", book.requests - before);
  sl_pathfinder_destroy(finder);
  sl_scene_destroy(scene);
}

// Points on a parabola all see each other, and every line between two is a tangent.
TEST(scale, memory_stays_linear_where_all_corners_see_each_other) {
  enum { POINTS = 500 };
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 0; i < POINTS; i++) {
    sl_shape point = sl_point((sl_vec2){i, i * i / 64.0});
    CHECK(sl_scene_add(scene, &point, NULL, NULL) == SL_OK);
  }
  sl_shape wall = sl_segment((sl_vec2){-10, -9000}, (sl_vec2){-10, 9000});
  CHECK(sl_scene_add(scene, &wall, NULL, NULL) == SL_OK && sl_scene_optimize(scene) == SL_OK);
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  sl_pathfinder *finder = sl_pathfinder_create(scene, NULL, &allocator);
  CHECK(sl_pathfinder_optimize(finder) == SL_OK);
  sl_path path = path_of(finder, sl_trip_between((sl_vec2){-5, 0}, (sl_vec2){-15, 0}));
  CHECK_NEAR(path.length, 2 * hypot(5, 9000), 1e-9);
  // All of the edges would take 24 MB.
  CHECK(book.peak_bytes < 7 << 20, "%zu", book.peak_bytes);
  sl_pathfinder_destroy(finder);
  CHECK(book.bytes == 0);
  sl_scene_destroy(scene);
}

// Boxes, circles and thin walls, 16 high. The path goes along their tops.
TEST(scale, a_row_of_posts_has_edges_only_between_neighbours) {
  enum { POSTS = 120 };
  const double end = 32 * (POSTS - 1);
  const double round_circle = sqrt(20 * 20 - 8 * 8) + 8 * asin(8 / 20.0);
  const double lengths[3] = {2 * hypot(12, 8) + 16, 2 * round_circle, 2 * hypot(20, 8)};
  for (int kind = 0; kind < 3; kind++) {
    sl_scene *scene = sl_scene_create(NULL);
    for (int i = 0; i < POSTS; i++) {
      sl_shape posts[3] = {sl_turned_rectangle((sl_vec2){32 * i, 0}, (sl_vec2){16, 16}, 0),
                           sl_circle((sl_vec2){32 * i, 0}, 8),
                           sl_segment((sl_vec2){32 * i, -8}, (sl_vec2){32 * i, 8})};
      CHECK(sl_scene_add(scene, &posts[kind], NULL, NULL) == SL_OK);
    }
    CHECK(sl_scene_optimize(scene) == SL_OK);
    ledger book = {0};
    sl_allocator allocator = ledger_allocator(&book);
    sl_pathfinder *finder = sl_pathfinder_create(scene, NULL, &allocator);
    sl_trip trip = sl_trip_between((sl_vec2){-20, 0}, (sl_vec2){end + 20, 0});
    CHECK_NEAR(path_of(finder, trip).length, end + lengths[kind], 1e-9);
    CHECK(book.peak_bytes < 1 << 20, "%zu for kind %d", book.peak_bytes, kind);
    CHECK(sl_pathfinder_optimize(finder) == SL_OK);
    CHECK_NEAR(path_of(finder, trip).length, end + lengths[kind], 1e-9);
    sl_pathfinder_destroy(finder);
    sl_scene_destroy(scene);
  }
}

// Every call on a pathfinder, with its allocator. Returns the first failure.
static sl_status use_pathfinder(sl_pathfinder *finder, const sl_allocator *allocator, double *sum) {
  sl_trip trips[3] = {sl_trip_between((sl_vec2){-9, -9}, (sl_vec2){20, 20})};
  trips[0].radius = 0.5;
  trips[1] = trips[2] = trips[0];
  trips[1].from = (sl_vec2){10, 10};
  trips[2].radius = 0;
  trips[2].to = (sl_vec2){40, 35};
  sl_path paths[3];
  double distance = 0;
  sl_progress progress;
  sl_status status = sl_find_paths(finder, trips, 3, paths);
  if (status == SL_OK) *sum = paths[0].length + paths[1].length + paths[2].length;
  if (status == SL_OK) status = sl_pathfinder_optimize(finder);
  if (status != SL_OK) return status;
  sl_pathfinder *shared = sl_pathfinder_share(finder, allocator);
  sl_follower *follower = sl_follower_create(finder, allocator);
  status = shared && follower ? sl_follow(follower, &trips[0], 5, &progress) : SL_ERROR_MEMORY;
  if (status == SL_OK) status = sl_find_path(shared, &trips[2], &paths[2]);
  if (status == SL_OK)
    status =
        sl_walking_distances(shared, trips[0].from, &(sl_vec2){40, 40}, 1, 99, NULL, &distance);
  if (status == SL_OK) *sum += distance + paths[2].length + progress.rest.length;
  sl_follower_destroy(follower);
  sl_pathfinder_destroy(shared);
  return status;
}

TEST(scale, each_failed_allocation_is_named_and_leaves_a_pathfinder_that_works) {
  sl_scene *scene = town_of(3, 0, 8);
  double expected = 0;
  for (size_t nth = 0;; nth++) {
    ledger book = {.fail_at = nth};
    sl_allocator allocator = ledger_allocator(&book);
    sl_pathfinder *finder = sl_pathfinder_create(scene, NULL, &allocator);
    double sum = 0;
    sl_status status = finder ? use_pathfinder(finder, &allocator, &sum) : SL_ERROR_MEMORY;
    CHECK(status == SL_OK || (status == SL_ERROR_MEMORY && book.failures), "request %zu", nth);
    if (finder && status != SL_OK) CHECK(use_pathfinder(finder, &allocator, &sum) == SL_OK);
    if (nth == 0) expected = sum;
    if (finder) CHECK_NEAR(sum, expected, 1e-9, "request %zu", nth);
    sl_pathfinder_destroy(finder);
    CHECK(book.bytes == 0);
    if (nth && !book.failures) break;
  }
  sl_scene_destroy(scene);
}
