// A pathfinder keeps whatever an edit has not touched. So one that has learned a scene is held
// against a new one after each edit, in scenes where most edits are hidden from most corners.
#include "sightline.h"
#include "support/random.h"
#include "support/test.h"

#include <stdlib.h>

enum { SIDE = 20, PROPS = 24, EDITS = 40, TRIPS = 6 };

typedef struct mine {
  rng random;
  sl_scene *scene;
  sl_id tiles, props[PROPS];
} mine;

// On a lattice of half cells, where ties are common.
static sl_vec2 place_in(mine *m) {
  double x = random_int(&m->random, 0, 2 * SIDE) / 2.0;
  return (sl_vec2){x, random_int(&m->random, 0, 2 * SIDE) / 2.0};
}

static void add_prop(mine *m, sl_id *id) {
  sl_vec2 at = place_in(m);
  sl_vec2 end = {at.x + random_int(&m->random, 0, 3), at.y + 1};
  int kind = random_int(&m->random, 0, 4);
  sl_shape shape = sl_segment(at, end);
  if (kind == 0) shape = sl_circle(at, 0.5);
  if (kind == 1) shape = sl_turned_rectangle(at, (sl_vec2){1, 0.25}, random_real(&m->random, 0, 3));
  if (kind == 2) shape = sl_segment(at, (sl_vec2){end.x + 1, at.y});
  CHECK(sl_scene_add(m->scene, &shape, NULL, id) == SL_OK);
}

static mine mine_of(uint64_t seed) {
  mine m = {.random = {seed}, .scene = sl_scene_create(NULL)};
  uint8_t cells[SIDE * SIDE];
  for (size_t i = 0; i < sizeof cells; i++)
    cells[i] = random_int(&m.random, 0, 4 + (int)(seed % 3) * 4) == 0;
  sl_tiles tiles = {.columns = SIDE, .rows = SIDE, .cell_size = {1, 1}, .solid = cells};
  CHECK(sl_scene_add_tiles(m.scene, &tiles, NULL, &m.tiles) == SL_OK);
  for (int i = 0; i < PROPS; i++) add_prop(&m, &m.props[i]);
  return m;
}

static void edit_mine(mine *m) {
  sl_id *prop = &m->props[random_int(&m->random, 0, PROPS - 1)];
  uint32_t cell = (uint32_t)random_int(&m->random, 0, SIDE * SIDE - 1);
  sl_obstacle_info info;
  if (random_int(&m->random, 0, 2) == 0) {
    CHECK(sl_scene_remove(m->scene, *prop) == SL_OK);
    add_prop(m, prop);
    return;
  }
  CHECK(sl_scene_get(m->scene, m->tiles, &info) == SL_OK);
  // As many are dug as are built.
  bool builds = random_int(&m->random, 0, 1);
  while (!builds && !info.tiles.solid[cell]) cell = (cell + 7) % (SIDE * SIDE);
  CHECK(sl_scene_set_cell(m->scene, m->tiles, cell % SIDE, cell / SIDE, builds) == SL_OK);
}

static void check_trips(mine *m, sl_pathfinder *learned, double radius, uint64_t seed) {
  sl_pathfinder *fresh = sl_pathfinder_create(m->scene, NULL, NULL);
  for (int i = 0; i < TRIPS; i++) {
    sl_vec2 from = place_in(m);
    sl_trip trip = {from, place_in(m), radius, NULL, 0};
    sl_path expected;
    sl_path path;
    CHECK(sl_find_path(fresh, &trip, &expected) == SL_OK);
    CHECK(sl_find_path(learned, &trip, &path) == SL_OK);
    CHECK(path.arrives == expected.arrives, "seed %d", (int)seed);
    CHECK_NEAR(path.length, expected.length, 1e-9 * SIDE, "seed %d", (int)seed);
  }
  sl_pathfinder_destroy(fresh);
}

// SOAK multiplies the number of scenes.
TEST(edits, a_pathfinder_that_has_learned_agrees_with_a_new_one) {
  const double radii[4] = {0, 0.125, 0.3, 0.5};
  const char *soak = getenv("SOAK");
  for (uint64_t seed = 0; seed < 8 * (soak ? strtoull(soak, NULL, 10) : 1); seed++) {
    mine m = mine_of(seed);
    sl_pathfinder *learned = sl_pathfinder_create(m.scene, NULL, NULL);
    for (int i = 0; i < EDITS; i++) {
      if (seed % 5) CHECK(sl_scene_optimize_some(m.scene, 1000) == SL_OK);
      check_trips(&m, learned, radii[seed % 4], seed);
      edit_mine(&m);
    }
    sl_pathfinder_destroy(learned);
    sl_scene_destroy(m.scene);
  }
}

// From the first corner, the post lies in no direction that the walker could turn to.
TEST(edits, a_post_beside_a_known_edge_is_in_a_wide_walkers_way) {
  sl_scene *scene = sl_scene_create(NULL);
  sl_shape walls[3] = {sl_segment((sl_vec2){0, 0}, (sl_vec2){0, -50}),
                       sl_segment((sl_vec2){20, 0}, (sl_vec2){20, -50}),
                       sl_segment((sl_vec2){4, 1.9}, (sl_vec2){4, 50})};
  sl_pathfinder *finder = sl_pathfinder_create(scene, NULL, NULL);
  sl_trip trip = {{-20, 0.5}, {40, 0.5}, 1, NULL, 0};
  sl_path path;
  for (int i = 0; i < 2; i++) CHECK(sl_scene_add(scene, &walls[i], NULL, NULL) == SL_OK);
  CHECK(sl_find_path(finder, &trip, &path) == SL_OK);
  double before = path.length;
  CHECK(sl_scene_add(scene, &walls[2], NULL, NULL) == SL_OK);
  CHECK(sl_find_path(finder, &trip, &path) == SL_OK);
  CHECK(path.arrives && path.length > before + 0.001);
  sl_pathfinder_destroy(finder);
  sl_scene_destroy(scene);
}

// Far from the origin, a shorter edge of a turned grid has a direction of its own.
TEST(edits, digging_a_turned_grid_changes_the_corner_at_the_walls_other_end) {
  const uint8_t cells[8] = {1, 1, 1};
  const sl_tiles tiles = {.columns = 8, .rows = 1, .cell_size = {16, 16}, .solid = cells};
  sl_scene *scene = sl_scene_create(NULL);
  sl_id grid;
  CHECK(sl_scene_add_tiles(scene, &tiles, NULL, &grid) == SL_OK);
  CHECK(sl_scene_set_pose(scene, grid, (sl_vec2){1e6, 1e6}, 0.1) == SL_OK);
  sl_pathfinder *finder = sl_pathfinder_create(scene, NULL, NULL);
  sl_trip trip = sl_trip_between((sl_vec2){1e6 - 16, 1e6 + 3}, (sl_vec2){1e6 + 143, 1e6 + 19});
  sl_path path;
  CHECK(sl_find_path(finder, &trip, &path) == SL_OK);
  CHECK(sl_scene_set_cell(scene, grid, 2, 0, false) == SL_OK);
  CHECK(sl_find_path(finder, &trip, &path) == SL_OK && path.arrives);
  CHECK_NEAR(path.length, 160.55, 0.05);
  sl_pathfinder_destroy(finder);
  sl_scene_destroy(scene);
}
