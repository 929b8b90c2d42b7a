// All pairs in scenes that are large enough for many batches.
#include "sightline.h"
#include "support/random.h"
#include "support/test.h"

#include <string.h>

enum { OBSTACLES = 1500, MOST_CORNERS = 24 };

typedef struct tally {
  const sl_scene *scene;
  uint8_t counts[OBSTACLES][OBSTACLES];
  size_t visits, limit;
} tally;

static sl_obstacle_info info_of(const sl_scene *scene, sl_id id) {
  sl_obstacle_info info;
  if (sl_scene_get(scene, id, &info) != SL_OK) FAIL("a stale id");
  return info;
}

static bool tally_pair(void *context, sl_id a, sl_id b) {
  tally *t = context;
  t->counts[info_of(t->scene, a).options.user][info_of(t->scene, b).options.user]++;
  return ++t->visits != t->limit;
}

// Mostly small stars, among a few that dwarf them.
static sl_id add_star(sl_scene *scene, rng *random, uint64_t number) {
  sl_vec2 center = {random_real(random, 0, 80), random_real(random, 0, 80)};
  double size = number % 97 ? 1.5 : 30;
  sl_vec2 corners[MOST_CORNERS];
  int count = random_int(random, 3, MOST_CORNERS);
  for (int i = 0; i < count; i++) {
    sl_vec2 way = sl_direction(2 * SL_PI * i / count);
    double reach = size * random_real(random, 0.3, 1);
    corners[i] = (sl_vec2){center.x + way.x * reach, center.y + way.y * reach};
  }
  sl_shape shape = number % 11 ? sl_polygon(corners, (size_t)count) : sl_circle(center, size);
  sl_obstacle_options options = {.layers = number % 13 ? 1 : 2, .user = number};
  sl_id id;
  CHECK(sl_scene_add(scene, &shape, &options, &id) == SL_OK);
  return id;
}

static void expect_all_pairs(const sl_scene *scene, const sl_id *ids) {
  static tally t;
  static sl_obstacle_info infos[OBSTACLES];
  static sl_box boxes[OBSTACLES];
  memset(&t, 0, sizeof t);
  t.scene = scene;
  sl_each_overlapping_pair(scene, &(sl_filter){.layers = 1}, tally_pair, &t);
  size_t pairs = 0;
  for (int b = 0; b < OBSTACLES; b++) {
    infos[b] = info_of(scene, ids[b]);
    boxes[b] = sl_shape_bounds(&infos[b].shape);
    for (int a = 0; a < b; a++) {
      bool overlap = boxes[a].min.x <= boxes[b].max.x && boxes[b].min.x <= boxes[a].max.x &&
                     infos[a].enabled && infos[b].enabled &&
                     infos[a].options.layers & infos[b].options.layers & 1 &&
                     sl_overlaps(&infos[a].shape, &infos[b].shape);
      if (t.counts[a][b] != overlap) FAIL("%d and %d", a, b);
      pairs += overlap;
    }
  }
  CHECK(t.visits == pairs);
  CHECK(pairs > OBSTACLES);
  t.visits = 0;
  t.limit = pairs / 2;
  sl_each_overlapping_pair(scene, &(sl_filter){.layers = 1}, tally_pair, &t);
  CHECK(t.visits == t.limit);
}

TEST(pairs, each_comes_once_whichever_trees_hold_them) {
  static sl_id ids[OBSTACLES];
  rng random = {0};
  sl_scene *scene = sl_scene_create(NULL);
  for (uint64_t i = 0; i < OBSTACLES; i++) ids[i] = add_star(scene, &random, i);
  expect_all_pairs(scene, ids);
  CHECK(sl_scene_optimize(scene) == SL_OK);
  expect_all_pairs(scene, ids);
  for (int i = 0; i < OBSTACLES; i += 3) {
    sl_vec2 step = {random_real(&random, -4, 4), random_real(&random, -4, 4)};
    CHECK(sl_scene_set_pose(scene, ids[i], step, 0) == SL_OK);
    CHECK(sl_scene_set_enabled(scene, ids[i], i % 5) == SL_OK);
  }
  expect_all_pairs(scene, ids);
  sl_scene_destroy(scene);
}
