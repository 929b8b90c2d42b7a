// Regions and fans in scenes that keep changing, and when memory runs out.
#include "base/vec.h"
#include "support/allocator.h"
#include "support/edits.h"
#include "support/test.h"

static void edit_and_compare(uint64_t seed, int size, size_t population, int edits, int every) {
  lattice l = lattice_of(seed, size);
  twins *t = twins_create(NULL);
  for (int i = 1; i <= edits; i++) {
    edit e;
    random_edit(&l, &t->model, population, &e);
    (void)twins_edit(t, &e);
    if (i % every == 0 && !twins_agree(t, &l, QUERY_FAN, 4)) FAIL("seed %d, edit %d", (int)seed, i);
  }
  twins_destroy(t);
}

TEST(edits, small_scenes_agree_with_fresh_ones) {
  for (int seed = 0; seed < 18; seed++) edit_and_compare(seed, 6, 5, 60, 3);
}

TEST(edits, large_scenes_agree_with_fresh_ones) {
  for (int seed = 0; seed < 9; seed++) edit_and_compare(seed, 32, 40, 300, 100);
}

// A scene of every kind of obstacle, and a region and fan whose memory is counted.
typedef struct stage {
  ledger book;
  replica replica;
  sl_region *region;
  sl_fan *fan;
} stage;

static sl_status build_scene(replica *r, history how, const sl_allocator *allocator) {
  static model m;
  lattice l = lattice_of(LATTICE_FREE, 60);
  l.circles = true;
  lattice_model(&l, 40, &m);
  // The first eye stands on a solid's corner, and the second on a round room of no size.
  m.obstacles[1] =
      (model_obstacle){.figure = {SL_POLYGON, 3, .points = {{5, 50}, {9, 52}, {6, 55}}}};
  m.obstacles[2] =
      (model_obstacle){.figure = {SL_CIRCLE, 1, .points = {{9, 47}}}, .options.room = true};
  return replica_build(r, &m, how, allocator);
}

// Sums what a few eyes see; -1 if memory runs out.
static double look_around(stage *s) {
  static const sl_box camera = {{25, 5}, {50, 40}};
  double sum = 0;
  for (int i = 0; i < 12; i++) {
    sl_eye eye = sl_eye_at((sl_vec2){5 + 4 * i, 50 - 3 * i});
    eye.range = i % 2 ? 30 : SL_UNLIMITED;
    eye.fov = i % 3 ? eye.fov : 2;
    eye.clip = i % 5 == 1 ? &camera : NULL;
    sl_status status = sl_visibility(s->replica.scene, &eye, NULL, s->region);
    if (status) {
      CHECK(status == SL_ERROR_MEMORY && !sl_region_count(s->region));
      CHECK(sl_region_area(s->region) == 0 && !sl_region_contains(s->region, eye.position));
      return -1;
    }
    status = sl_cast_fan(s->replica.scene, &eye, NULL, SL_BY_ANGLE, 5 + 30 * i, s->fan);
    if (status) {
      CHECK(status == SL_ERROR_MEMORY && !sl_fan_results(s->fan).count);
      return -1;
    }
    sum += sl_region_area(s->region) + fmin(sl_fan_results(s->fan).depths[i % 5], 100);
  }
  return sum;
}

// Refuses the nth allocation, or none, and returns the sum from a second look.
static double look_twice(stage *s, size_t nth) {
  s->book = (ledger){.fail_at = nth};
  sl_allocator allocator = ledger_allocator(&s->book);
  while (!(s->region = sl_region_create(&allocator))) CHECK(s->book.failures == 1);
  while (!(s->fan = sl_fan_create(&allocator))) CHECK(s->book.failures == 1);
  double first = look_around(s);
  size_t requests = s->book.requests;
  double second = look_around(s);
  CHECK(first == second || (first < 0 && s->book.failures), "allocation %zu", nth);
  if (!s->book.failures) CHECK(s->book.requests == requests, "warm queries allocate");
  sl_region_destroy(s->region);
  sl_fan_destroy(s->fan);
  CHECK(s->book.blocks == 0, "a leak after refusing allocation %zu", nth);
  return second;
}

TEST(memory, each_allocation_of_a_query_fails) {
  static stage s;
  for (int how = 0; how < HISTORIES; how++) {
    CHECK(build_scene(&s.replica, (history)how, NULL) == SL_OK);
    double right = look_twice(&s, 0);
    size_t requests = s.book.requests;
    CHECK(right > 0 && requests > 4);
    for (size_t nth = 1; nth <= requests; nth++) CHECK(look_twice(&s, nth) == right);
    sl_scene_destroy(s.replica.scene);
  }
}

TEST(memory, regions_survive_a_failed_optimize) {
  static stage s;
  for (size_t nth = 1, failures = 1; failures; nth++) {
    ledger book = {0};
    sl_allocator allocator = ledger_allocator(&book);
    CHECK(build_scene(&s.replica, OPTIMIZED_MIDWAY, &allocator) == SL_OK);
    double right = look_twice(&s, 0);
    ledger_fail_after(&book, nth);
    sl_status status = sl_scene_optimize(s.replica.scene);
    failures = book.failures;
    CHECK(status == SL_OK || (status == SL_ERROR_MEMORY && failures));
    CHECK_NEAR(look_twice(&s, 0), right, 1e-8, "allocation %zu", nth);
    sl_scene_destroy(s.replica.scene);
    CHECK(book.blocks == 0, "a leak after refusing allocation %zu", nth);
  }
}

TEST(memory, a_region_cut_by_its_clip_box_is_warm_after_one_query) {
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 0; i < 40; i++) {
    sl_shape pillar = sl_circle(sl_scale(sl_direction(i), 20 + i), 1);
    CHECK(sl_scene_add(scene, &pillar, NULL, NULL) == SL_OK);
  }
  for (int i = 0; i < 8; i++) {
    ledger book = {0};
    sl_allocator allocator = ledger_allocator(&book);
    sl_region *region = sl_region_create(&allocator);
    sl_eye eye = sl_eye_at(sl_scale(sl_direction(i), 45));
    eye.clip = &(sl_box){{-30, -30}, {30, 30}};
    CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK);
    size_t requests = book.requests;
    CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK);
    CHECK(book.requests == requests, "eye %d", i);
    sl_region_destroy(region);
  }
  sl_scene_destroy(scene);
}
