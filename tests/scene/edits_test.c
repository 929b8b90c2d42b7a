// Scenes that keep changing.
#include "support/allocator.h"
#include "support/edits.h"
#include "support/test.h"

static void edit_and_compare(uint64_t seed, int size, size_t population, int edits, int every) {
  lattice l = lattice_of(seed, size);
  twins *t = twins_create(NULL);
  for (int i = 1; i <= edits; i++) {
    edit e;
    random_edit(&l, &t->model, population, &e);
    sl_status status = twins_edit(t, &e);
    // Poses can add up to more than the largest coordinate.
    bool accepted = status == SL_OK || status == SL_ERROR_TOO_LARGE;
    if (!accepted || (i % every == 0 && !twins_agree(t, &l, QUERY_CAST, 6)))
      FAIL("seed %d, edit %d: %s", (int)seed, i, sl_status_text(status));
  }
  twins_destroy(t);
}

TEST(edits, small_scenes_agree_with_fresh_ones) {
  for (int seed = 0; seed < 27; seed++) edit_and_compare(seed, 6, 5, 80, 1);
}

TEST(edits, large_scenes_agree_with_fresh_ones) {
  for (int seed = 0; seed < 9; seed++) edit_and_compare(seed, 48, 120, 1000, 25);
}

enum { BOXES = 64, GRID_SIDE = 24 };

typedef struct world {
  sl_scene *scene;
  sl_id boxes[BOXES], grid;
  rng random;
  double drift; // The whole world wanders off, so that no place is used for long.
} world;

static sl_status churn(world *w, int step) {
  sl_id *box = &w->boxes[random_int(&w->random, 0, BOXES - 1)];
  sl_vec2 at = {w->drift += 0.01, random_real(&w->random, 0, 100)};
  sl_shape shape = sl_rectangle((sl_box){{0, 0}, {random_real(&w->random, 1, 5), 2}});
  if (step % 50000 == 0) return sl_scene_optimize(w->scene);
  if (step % 5 == 0 || *box == SL_NO_ID) {
    if (*box != SL_NO_ID) sl_scene_remove(w->scene, *box);
    return sl_scene_add(w->scene, &shape, NULL, box);
  }
  if (step % 5 == 1) return sl_scene_set_shape(w->scene, *box, &shape);
  if (step % 5 == 2) return sl_scene_set_enabled(w->scene, *box, at.y < 70);
  if (step % 5 == 3) return sl_scene_set_pose(w->scene, *box, at, at.y);
  int cell = random_int(&w->random, 0, GRID_SIDE * GRID_SIDE - 1);
  return sl_scene_set_cell(w->scene, w->grid, cell % GRID_SIDE, cell / GRID_SIDE, at.y < 30);
}

TEST(edits, nothing_grows_after_a_million) {
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  world w = {.scene = sl_scene_create(&allocator)};
  sl_tiles tiles = {GRID_SIDE, GRID_SIDE, {4, 4}, NULL, 0, 0};
  CHECK(sl_scene_add_tiles(w.scene, &tiles, NULL, &w.grid) == SL_OK);
  size_t early_peak = 0;
  for (int step = 1; step <= 1000000; step++) {
    if (churn(&w, step) != SL_OK) FAIL("step %d", step);
    if (step == 150000) early_peak = book.peak_bytes;
  }
  // An array may still take one last step of growth.
  CHECK(book.peak_bytes <= early_peak * 3 / 2, "%zu, from %zu", book.peak_bytes, early_peak);
  sl_scene_destroy(w.scene);
  CHECK(book.blocks == 0);
}

static void expect_stale(sl_scene *scene, sl_id id) {
  sl_shape dot = sl_point((sl_vec2){0, 0});
  sl_obstacle_info info;
  const sl_status answers[] = {sl_scene_remove(scene, id),
                               sl_scene_set_pose(scene, id, (sl_vec2){0, 0}, 0),
                               sl_scene_set_shape(scene, id, &dot),
                               sl_scene_set_cell(scene, id, 0, 0, true),
                               sl_scene_set_enabled(scene, id, false),
                               sl_scene_set_layers(scene, id, 2),
                               sl_scene_set_user(scene, id, 2),
                               sl_scene_get(scene, id, &info),
                               sl_scene_each_edge(scene, id, NULL, NULL)};
  for (size_t i = 0; i < sizeof answers / sizeof *answers; i++)
    CHECK(answers[i] == SL_ERROR_STALE_ID, "call %zu", i);
}

TEST(edits, an_id_is_never_good_twice) {
  sl_scene *scene = sl_scene_create(NULL);
  sl_shape wall = sl_segment((sl_vec2){1, -1}, (sl_vec2){1, 1});
  sl_id first;
  expect_stale(scene, 1);
  CHECK(sl_scene_add(scene, &wall, NULL, &first) == SL_OK);
  sl_id id = first;
  for (int i = 0; i < 70000; i++) {
    sl_id old = id;
    if (sl_scene_remove(scene, id) || sl_scene_add(scene, &wall, NULL, &id) || id == old ||
        id == first || id >= 1ULL << 53)
      FAIL("round %d", i);
  }
  expect_stale(scene, first);
  expect_stale(scene, SL_NO_ID);
  expect_stale(scene, UINT64_MAX);
  expect_stale(scene, id ^ 1ULL << 63);
  CHECK(!sl_sees(scene, (sl_vec2){0, 0}, (sl_vec2){2, 0}, &(sl_filter){.ignore = first}));
  CHECK(sl_scene_remove(scene, id) == SL_OK);
  expect_stale(scene, id);
  sl_scene_destroy(scene);
}

TEST(edits, setting_a_cell_leaves_the_rest_of_its_chunk_static) {
  enum { SIDE = 16 };
  uint8_t solid[SIDE * SIDE] = {0};
  for (int i = 0; i < SIDE * SIDE; i++) solid[i] = i % 4 == 0 && i / SIDE % 4 == 0;
  sl_scene *scene = sl_scene_create(NULL);
  sl_id grid;
  CHECK(sl_scene_add_tiles(scene, &(sl_tiles){SIDE, SIDE, {1, 1}, solid, 0, 0}, NULL, &grid) ==
        SL_OK);
  CHECK(sl_scene_optimize(scene) == SL_OK);
  CHECK(sl_scene_set_cell(scene, grid, 5, 4, true) == SL_OK);
  CHECK(sl_scene_summarize(scene).edges == 64);
  CHECK(sl_scene_summarize(scene).loose_edges == 4 + 4,
        "one square has gone, and a longer one come");
  sl_hit hit;
  sl_ray ray = sl_ray_along((sl_vec2){7, 4.5}, (sl_vec2){-1, 0});
  CHECK(sl_cast(scene, &ray, NULL, &hit) && hit.point.x == 6);
  ray.direction.x = 1;
  CHECK(sl_cast(scene, &ray, NULL, &hit) && hit.point.x == 8);
  sl_scene_destroy(scene);
}
