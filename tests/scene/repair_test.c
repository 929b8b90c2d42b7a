// Worlds that are dug and streamed, with only sl_scene_optimize_some to keep them fast.
#include "optimize/optimize.h"
#include "support/allocator.h"
#include "support/random.h"
#include "support/test.h"

enum { CHUNK = 16, WINDOW = 4 };

static void catch_up(sl_scene *scene) {
  for (size_t left = sl_scene_summarize(scene).loose_edges; left > 0;) {
    CHECK(sl_scene_optimize_some(scene, 16) == SL_OK);
    size_t now = sl_scene_summarize(scene).loose_edges;
    CHECK(now < left && left - now < 16 + SL_RUN_EDGES, "a step took %zu of %zu", left - now, left);
    left = now;
  }
}

// The same chunk always has the same cells.
static sl_id add_chunk(sl_scene *scene, int column, int row) {
  uint8_t solid[CHUNK * CHUNK];
  rng random = {(uint64_t)(1000 + column) << 16 | (uint64_t)(1000 + row)};
  for (int i = 0; i < CHUNK * CHUNK; i++) solid[i] = random_int(&random, 0, 11) == 0;
  sl_tiles tiles = {CHUNK, CHUNK, {0.1, 0.1}, solid, CHUNK * column, CHUNK * row};
  sl_id id;
  CHECK(sl_scene_add_tiles(scene, &tiles, NULL, &id) == SL_OK);
  return id;
}

// `plain` has the same obstacles, and was never optimised.
static void expect_same_answers(const sl_scene *scene, const sl_scene *plain, rng *random) {
  sl_box box = sl_scene_summarize(plain).bounds;
  sl_region *regions[2] = {sl_region_create(NULL), sl_region_create(NULL)};
  for (int i = 0; i < 40; i++) {
    sl_vec2 at = {random_real(random, box.min.x - 1, box.max.x + 1),
                  random_real(random, box.min.y - 1, box.max.y + 1)};
    sl_ray ray = sl_ray_along(at, sl_direction(random_real(random, 0, 7)));
    sl_hit hits[2] = {0};
    CHECK(sl_cast(scene, &ray, NULL, &hits[0]) == sl_cast(plain, &ray, NULL, &hits[1]));
    CHECK(sl_same(hits[0].point, hits[1].point) && hits[0].cell == hits[1].cell);
    if (i % 10) continue;
    sl_eye eye = sl_eye_at(at);
    CHECK(sl_visibility(scene, &eye, NULL, regions[0]) == SL_OK);
    CHECK(sl_visibility(plain, &eye, NULL, regions[1]) == SL_OK);
    CHECK_NEAR(sl_region_area(regions[0]), sl_region_area(regions[1]), 1e-9);
  }
  for (int i = 0; i < 2; i++) sl_region_destroy(regions[i]);
}

static void stream_towards(int dx, int dy) {
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  sl_scene *scenes[2] = {sl_scene_create(&allocator), sl_scene_create(NULL)};
  sl_id ids[2][WINDOW][WINDOW] = {0};
  rng random = {7};
  size_t early_peak = 0;
  for (int step = 0; step < 60; step++) {
    for (int i = 0; i < 2 * WINDOW; i++) {
      int aside = i / 2;
      sl_id *id = &ids[i % 2][step % WINDOW][aside];
      if (*id) CHECK(sl_scene_remove(scenes[i % 2], *id) == SL_OK);
      *id = add_chunk(scenes[i % 2], dx * step + (dx ? 0 : aside), dy * step + (dx ? aside : 0));
    }
    expect_same_answers(scenes[0], scenes[1], &random);
    catch_up(scenes[0]);
    expect_same_answers(scenes[0], scenes[1], &random);
    if (step == 30) early_peak = book.peak_bytes;
  }
  CHECK(book.peak_bytes < early_peak + early_peak / 4, "%zu, from %zu", book.peak_bytes,
        early_peak);
  CHECK(scenes[0]->statics.grid.walls.beyond == 0, "the grid has kept up");
  for (int i = 0; i < 2; i++) sl_scene_destroy(scenes[i]);
  CHECK(book.blocks == 0);
}

TEST(repair, a_world_streams_in_any_direction_in_level_memory) {
  stream_towards(1, 0);
  stream_towards(0, -1);
  stream_towards(-1, 1);
}

TEST(repair, digging_leaves_no_vertex_behind) {
  enum { SIDE = 40 };
  sl_scene *scenes[2] = {sl_scene_create(NULL), sl_scene_create(NULL)};
  sl_id grid;
  for (int i = 0; i < 2; i++)
    CHECK(sl_scene_add_tiles(scenes[i], &(sl_tiles){SIDE, SIDE, {8, 8}, NULL, 0, 0}, NULL, &grid) ==
          SL_OK);
  rng random = {3};
  for (int step = 0; step < 3000; step++) {
    uint32_t cell = (uint32_t)random_int(&random, 0, SIDE * SIDE - 1);
    for (int i = 0; i < 2; i++)
      CHECK(sl_scene_set_cell(scenes[i], grid, cell % SIDE, cell / SIDE, step % 3 == 0) == SL_OK);
    CHECK(sl_scene_optimize_some(scenes[0], 32) == SL_OK);
    if (step % 100 == 99) expect_same_answers(scenes[0], scenes[1], &random);
  }
  catch_up(scenes[0]);
  CHECK(sl_scene_optimize(scenes[1]) == SL_OK);
  const sl_mesh *dug = &scenes[0]->statics.mesh;
  CHECK(dug->vertices.count - dug->vacancies.count == scenes[1]->statics.mesh.vertices.count);
  CHECK(scenes[0]->trees[SL_STATIC_UNMESHED].height == 0);
  for (int i = 0; i < 2; i++) sl_scene_destroy(scenes[i]);
}

TEST(repair, boxes_that_stood_on_a_floor_leave_it_in_one_piece) {
  sl_scene *scene = sl_scene_create(NULL);
  sl_shape floor = sl_segment((sl_vec2){0, 0}, (sl_vec2){1000, 0});
  CHECK(sl_scene_add(scene, &floor, NULL, NULL) == SL_OK);
  CHECK(sl_scene_optimize(scene) == SL_OK);
  for (int i = 1; i < 200; i++) {
    sl_shape box = sl_rectangle((sl_box){{4.5 * i, -10}, {4.5 * i + 10, 0}});
    sl_id id;
    CHECK(sl_scene_add(scene, &box, NULL, &id) == SL_OK);
    catch_up(scene);
    CHECK(scene->trees[SL_STATIC_UNMESHED].height == 0);
    CHECK(sl_scene_remove(scene, id) == SL_OK);
  }
  catch_up(scene);
  const sl_mesh *mesh = &scene->statics.mesh;
  CHECK(mesh->vertices.count - mesh->vacancies.count == 4 + 2, "the frame, and the floor's ends");
  sl_scene_destroy(scene);
}

TEST(repair, optimising_again_builds_nothing) {
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  sl_scene *scene = sl_scene_create(&allocator);
  for (int i = 0; i < 9; i++) add_chunk(scene, i % 3, i / 3);
  CHECK(sl_scene_optimize(scene) == SL_OK);
  size_t requests = book.requests;
  CHECK(sl_scene_optimize(scene) == SL_OK && sl_scene_optimize_some(scene, 1000) == SL_OK);
  CHECK(book.requests == requests);
  sl_scene_destroy(scene);
}

// Two towns far apart each crowd one cell, and the border of a vast world is beyond the grid.
TEST(repair, crowded_cells_and_far_walls_are_left_to_the_trees) {
  sl_scene *scenes[2] = {sl_scene_create(NULL), sl_scene_create(NULL)};
  sl_shape border = sl_rectangle((sl_box){{-1e9, -1e9}, {1e9, 1e9}});
  for (int i = 0; i < 2; i++) {
    for (int k = 0; k < 32; k++)
      add_chunk(scenes[i], k % 4 + k / 16 * 100000, k / 4 % 4 + k / 16 * 100000);
    CHECK(sl_scene_add(scenes[i], &border, &(sl_obstacle_options){.room = true}, NULL) == SL_OK);
  }
  CHECK(sl_scene_optimize(scenes[0]) == SL_OK);
  const sl_grid *grid = &scenes[0]->statics.grid;
  CHECK(grid->walls.beyond == 4);
  CHECK(grid->cells.items[sl_cell_near(&grid->layout, (sl_vec2){3, 3})].state == SL_CELL_CROWDED);
  rng random = {5};
  for (int i = 0; i < 500; i++) {
    sl_vec2 at = {random_real(&random, -1, 7), random_real(&random, -1, 7)};
    sl_ray ray = sl_ray_along(at, sl_direction(i));
    sl_hit hits[2];
    CHECK(sl_cast(scenes[0], &ray, NULL, &hits[0]) && sl_cast(scenes[1], &ray, NULL, &hits[1]));
    CHECK(sl_same(hits[0].point, hits[1].point) && hits[0].id == hits[1].id);
  }
  for (int i = 0; i < 2; i++) sl_scene_destroy(scenes[i]);
}
