// From a contact's point to the tile that it is on.
#include "support/random.h"
#include "support/test.h"

#include <sightline.h>

enum { SIDE = 5, CELLS = SIDE * SIDE };

static sl_vec2 posed(sl_vec2 p, sl_vec2 position, double angle) {
  sl_vec2 turn = sl_direction(angle);
  return (sl_vec2){position.x + p.x * turn.x - p.y * turn.y,
                   position.y + p.x * turn.y + p.y * turn.x};
}

// By brute force, for a point in the grid's own frame.
static uint32_t nearest_cell(const sl_tiles *tiles, sl_vec2 p) {
  uint32_t nearest = SL_NO_CELL;
  double least = HUGE_VAL;
  sl_vec2 size = tiles->cell_size;
  for (int cell = 0; cell < CELLS; cell++) {
    int column = tiles->first_column + cell % SIDE;
    int row = tiles->first_row + cell / SIDE;
    double dx = fmax(fabs(p.x - (column + 0.5) * size.x) - size.x / 2, 0);
    double dy = fmax(fabs(p.y - (row + 0.5) * size.y) - size.y / 2, 0);
    if (!tiles->solid[cell] || dx > size.x / 2 || dy > size.y / 2 || hypot(dx, dy) >= least)
      continue;
    least = hypot(dx, dy);
    nearest = (uint32_t)cell;
  }
  return nearest;
}

TEST(cell_at, is_the_nearest_solid_cell_of_a_posed_grid) {
  rng random = {1};
  for (int trial = 0; trial < 100; trial++) {
    uint8_t solid[CELLS];
    for (int i = 0; i < CELLS; i++) solid[i] = (uint8_t)random_int(&random, 0, 1);
    sl_tiles tiles = {SIDE, SIDE, {4, 10}, solid, -2, 1};
    sl_vec2 position = {trial, -30};
    sl_scene *scene = sl_scene_create(NULL);
    sl_id id;
    CHECK(sl_scene_add_tiles(scene, &tiles, NULL, &id) == SL_OK);
    CHECK(sl_scene_set_pose(scene, id, position, trial) == SL_OK);
    for (int i = 0; i < 100; i++) {
      sl_vec2 p = {random_real(&random, -16, 20), 0};
      p.y = random_real(&random, -10, 80);
      CHECK(sl_scene_cell_at(scene, id, posed(p, position, trial)) == nearest_cell(&tiles, p));
    }
    sl_scene_destroy(scene);
  }
}

TEST(cell_at, names_the_ledge_that_a_mover_hangs_over_and_nothing_else) {
  sl_scene *scene = sl_scene_create(NULL);
  sl_tiles tiles = {.columns = 3, .rows = 1, .cell_size = {32, 32}};
  tiles.solid = (const uint8_t[]){1, 1, 0};
  sl_shape body = sl_rectangle((sl_box){{-8, -24}, {8, 0}});
  sl_id grid;
  sl_id crate;
  CHECK(sl_scene_add_tiles(scene, &tiles, NULL, &grid) == SL_OK);
  CHECK(sl_scene_add(scene, &body, NULL, &crate) == SL_OK);
  sl_mover hero = sl_mover_at(&body, (sl_vec2){70, -5});
  hero.up = (sl_vec2){0, -1};
  CHECK(sl_move(scene, &hero, (sl_vec2){0, 9}, NULL) == SL_OK && hero.on_floor);
  CHECK(sl_scene_cell_at(scene, hero.contacts[0].id, hero.contacts[0].point) == 1);
  CHECK(sl_scene_cell_at(scene, crate, (sl_vec2){0, 0}) == SL_NO_CELL);
  CHECK(sl_scene_cell_at(scene, SL_NO_ID, (sl_vec2){0, 0}) == SL_NO_CELL);
  CHECK(sl_scene_cell_at(scene, grid, (sl_vec2){NAN, 0}) == SL_NO_CELL);
  CHECK(sl_scene_cell_at(scene, grid, (sl_vec2){1e15, 0}) == SL_NO_CELL);
  sl_scene_destroy(scene);
}
