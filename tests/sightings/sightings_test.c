// sl_find_sightings, against sl_region_sees for every pair.
#include "support/allocator.h"
#include "support/random.h"
#include "support/test.h"

enum { WATCHERS = 12, TARGETS = 60, WALLS = 14 };

static sl_scene *scene;
static sl_sightings *sightings;

static void set_up(void) {
  scene = sl_scene_create(NULL);
  sightings = sl_sightings_create(NULL);
}

static void tear_down(void) {
  sl_scene_destroy(scene);
  sl_sightings_destroy(sightings);
}

FIXTURE(sightings, set_up, tear_down);

static sl_target ball(double x, double y, uint32_t teams) {
  return (sl_target){sl_circle((sl_vec2){x, y}, 1), teams};
}

static sl_watcher watcher_at(double x, double y) {
  return (sl_watcher){.eye = sl_eye_at((sl_vec2){x, y})};
}

static sl_sighting_list find(const sl_watcher *watchers, size_t watcher_count,
                             const sl_target *targets, size_t target_count) {
  CHECK(sl_find_sightings(scene, watchers, watcher_count, targets, target_count, sightings) ==
        SL_OK);
  return sl_sightings_results(sightings);
}

TEST(sightings, an_unlimited_eye_sees_past_the_last_obstacle) {
  sl_shape wall = sl_segment((sl_vec2){10, -5}, (sl_vec2){10, 5});
  CHECK(sl_scene_add(scene, &wall, NULL, NULL) == SL_OK);
  sl_watcher watcher = watcher_at(0, 0);
  sl_target targets[] = {ball(1e9, 0, 0), ball(0, 1e9, 0), {sl_point((sl_vec2){0, 0}), 0}};
  sl_sighting_list list = find(&watcher, 1, targets, 3);
  CHECK(list.count == 2 && list.pairs[0].target == 1 && list.pairs[1].target == 2);
  CHECK(find(&watcher, 1, &targets[2], 1).count == 1);
  CHECK(find(&watcher, 1, NULL, 0).count == 0 && find(NULL, 0, targets, 3).count == 0);
}

TEST(sightings, a_watcher_with_no_target_near_its_cone_costs_no_region) {
  sl_watcher watchers[] = {watcher_at(0, 0), watcher_at(0, 0), watcher_at(0, 0), watcher_at(0, 0)};
  watchers[0].eye.range = 40;
  watchers[1].eye.fov = 1, watchers[1].eye.angle = 2;
  watchers[2].teams = 1;
  watchers[3].teams = 4;
  sl_target target = ball(50, 0, 6);
  sl_sighting_list list = find(watchers, 4, &target, 1);
  CHECK(list.regions == 1 && list.count == 1 && list.pairs[0].watcher == 3);
}

TEST(sightings, bad_input_is_named_and_leaves_none) {
  sl_watcher watchers[] = {watcher_at(0, 0), watcher_at(1e6, 0)};
  sl_target target = ball(5, 0, 0);
  watchers[1].eye.range = -1;
  CHECK(sl_find_sightings(scene, watchers, 2, &target, 1, sightings) == SL_ERROR_NEGATIVE);
  CHECK(sl_sightings_results(sightings).count == 0);
  target = ball(NAN, 0, 0);
  CHECK(sl_find_sightings(scene, watchers, 1, &target, 1, sightings) == SL_ERROR_NOT_FINITE);
}

TEST(sightings, each_failed_allocation_is_reported_and_leaks_nothing) {
  sl_watcher watcher = watcher_at(0, 0);
  sl_target target = ball(5, 0, 0);
  for (size_t nth = 1, failures = 1; failures; nth++) {
    ledger book = {0};
    sl_allocator allocator = ledger_allocator(&book);
    ledger_fail_after(&book, nth);
    sl_sightings *own = sl_sightings_create(&allocator);
    sl_status status =
        own ? sl_find_sightings(scene, &watcher, 1, &target, 1, own) : SL_ERROR_MEMORY;
    failures = book.failures;
    CHECK(status == (failures ? SL_ERROR_MEMORY : SL_OK));
    sl_sightings_destroy(own);
    CHECK(book.blocks == 0);
  }
}

// Half the trials are on whole numbers, where things touch exactly.
typedef struct world {
  rng random;
  bool is_whole;
  double origin;
} world;

static double number(world *w, int low, int high) {
  return w->is_whole ? random_int(&w->random, low, high) : random_real(&w->random, low, high);
}

static sl_vec2 beside(world *w, sl_vec2 at, int low, int high) {
  double x = at.x + number(w, low, high);
  return (sl_vec2){x, at.y + number(w, low, high)};
}

static sl_vec2 place(world *w) { return beside(w, (sl_vec2){w->origin, w->origin}, 0, 40); }

static sl_shape any_shape(world *w, int size) {
  sl_vec2 at = place(w);
  sl_vec2 other = beside(w, at, -size, size);
  switch (random_int(&w->random, 0, 4)) {
  case 0: return sl_point(at);
  case 1: return sl_segment(at, other);
  case 2: return sl_circle(at, number(w, 0, size));
  case 3: return sl_triangle(at, other, beside(w, at, -size, size));
  default: return sl_rectangle((sl_box){at, beside(w, at, 0, size)});
  }
}

static sl_watcher any_watcher(world *w, sl_box *clip, sl_id ignored) {
  sl_watcher watcher = {sl_eye_at(place(w)), {.ignore = ignored}, 0};
  watcher.eye.range = random_int(&w->random, 0, 1) ? number(w, 0, 30) : 1000;
  watcher.eye.angle = number(w, -8, 8) * SL_PI / 4;
  watcher.eye.fov = number(w, 0, 10) * SL_PI / 4;
  clip->min = place(w);
  clip->max = beside(w, clip->min, 0, 30);
  if (random_int(&w->random, 0, 3) == 0) watcher.eye.clip = clip;
  return watcher;
}

// Returns how many pairs were seen.
static size_t compare_with_regions(const sl_watcher *watchers, const sl_target *targets,
                                   sl_region *region, uint64_t seed) {
  sl_sighting_list list = find(watchers, WATCHERS, targets, TARGETS);
  size_t next = 0;
  for (uint32_t i = 0; i < WATCHERS; i++) {
    CHECK(sl_visibility(scene, &watchers[i].eye, &watchers[i].filter, region) == SL_OK);
    for (uint32_t k = 0; k < TARGETS; k++) {
      bool listed =
          next < list.count && list.pairs[next].watcher == i && list.pairs[next].target == k;
      CHECK(listed == sl_region_sees(region, &targets[k].shape), "seed %d, watcher %u, target %u",
            (int)seed, i, k);
      next += listed;
    }
  }
  CHECK(next == list.count);
  return next;
}

TEST(sightings, agree_with_a_region_for_each_watcher) {
  enum { TRIALS = 300 };
  sl_region *region = sl_region_create(NULL);
  size_t seen = 0;
  for (uint64_t seed = 0; seed < TRIALS; seed++) {
    world w = {{seed}, seed % 2, seed % 3 ? 0 : 1e9};
    sl_scene_destroy(scene);
    scene = sl_scene_create(NULL);
    sl_target targets[TARGETS] = {0};
    sl_id ids[WALLS] = {0};
    // The first targets are the obstacles. One is large, so that eyes are often inside a circle.
    targets[0].shape = any_shape(&w, 30);
    for (int k = 1; k < TARGETS; k++) targets[k].shape = any_shape(&w, k < WALLS ? 8 : 2);
    for (uint64_t k = 0; k <= seed % WALLS; k++)
      CHECK(sl_scene_add(scene, &targets[k].shape, NULL, &ids[k]) == SL_OK);
    sl_watcher watchers[WATCHERS];
    sl_box clips[WATCHERS];
    for (int i = 0; i < WATCHERS; i++) watchers[i] = any_watcher(&w, &clips[i], ids[i]);
    seen += compare_with_regions(watchers, targets, region, seed);
  }
  sl_region_destroy(region);
  CHECK(seen > (size_t)TRIALS * WATCHERS && seen < (size_t)TRIALS * WATCHERS * TARGETS / 2);
}
