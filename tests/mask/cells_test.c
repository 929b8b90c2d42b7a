// The cells in sight, against their definition in whole numbers.
#include "room.h"
#include "support/allocator.h"
#include "support/random.h"

// The reference counts in quarters of a cell.
enum { COLUMNS = 10, ROWS = 8, CELLS = COLUMNS * ROWS, CELL = 4 };

static sl_cell_list *list;

static void open_cells(void) {
  open_room();
  list = sl_cell_list_create(NULL);
}

static void close_cells(void) {
  sl_cell_list_destroy(list);
  close_room();
}

FIXTURE(cells, open_cells, close_cells);

typedef struct board {
  uint8_t solid[CELLS];
  int64_t eye[2], range;
} board;

// Whether the way from the eye to eye + to / over touches the cell before its end. All the numbers
// are whole and below 2^25, so quotients that differ do so by more than a rounding.
static bool cell_is_in_the_way(const board *b, int cell, const int64_t to[2], int64_t over) {
  double enter = 0, leave = 2;
  for (int axis = 0; axis < 2; axis++) {
    int64_t low = (CELL * (axis ? cell / COLUMNS : cell % COLUMNS) - b->eye[axis]) * over;
    int64_t high = low + CELL * over;
    if (to[axis] == 0 && (low > 0 || high < 0)) return false;
    if (to[axis] == 0) continue;
    enter = fmax(enter, (double)(to[axis] > 0 ? low : high) / (double)to[axis]);
    leave = fmin(leave, (double)(to[axis] > 0 ? high : low) / (double)to[axis]);
  }
  return enter <= leave && enter < 1;
}

static bool reference_sees(const board *b, const int64_t to[2], int64_t over) {
  if (to[0] * to[0] + to[1] * to[1] > b->range * over * b->range * over) return false;
  for (int cell = 0; cell < CELLS; cell++)
    if (b->solid[cell] && cell_is_in_the_way(b, cell, to, over)) return false;
  return true;
}

// A side runs along `axis` from `start`, at `level` on the other axis; both are from the eye. Sight
// of it changes only behind a lattice point, so those places and their near neighbours decide.
static bool reference_sees_side(const board *b, int axis, int64_t start, int64_t level) {
  int64_t to[2];
  to[!axis] = level;
  to[axis] = start > 0 ? start : start + CELL < 0 ? start + CELL : 0;
  if (reference_sees(b, to, 1)) return true;
  for (int point = 0; point < (COLUMNS + 1) * (ROWS + 1); point++) {
    int64_t p[] = {CELL * (point % (COLUMNS + 1)) - b->eye[0],
                   CELL * (point / (COLUMNS + 1)) - b->eye[1]};
    if (p[!axis] * level <= 0 || llabs(p[!axis]) > llabs(level)) continue;
    int64_t over = 4096 * llabs(p[!axis]);
    to[!axis] = level * over;
    for (int nudge = -1; nudge <= 1; nudge++) {
      to[axis] = 4096 * p[axis] * llabs(level) + nudge;
      bool on_side = to[axis] >= start * over && to[axis] <= (start + CELL) * over;
      if (on_side && reference_sees(b, to, over)) return true;
    }
  }
  return false;
}

static bool reference_sees_cell(const board *b, int cell) {
  int64_t at[] = {CELL * (cell % COLUMNS) - b->eye[0], CELL * (cell / COLUMNS) - b->eye[1]};
  if (!b->solid[cell]) return reference_sees(b, (int64_t[]){at[0] + 2, at[1] + 2}, 1);
  for (int side = 0; side < 4; side++)
    if (reference_sees_side(b, side % 2, at[side % 2], at[1 - side % 2] + side / 2 * CELL))
      return true;
  return false;
}

static board random_board(rng *random, int trial) {
  board b = {.range = trial % 3 ? random_int(random, 1, 30) : 100};
  int density = random_int(random, 2, 9);
  for (int cell = 0; cell < CELLS; cell++) b.solid[cell] = random_int(random, 0, density) == 0;
  for (int axis = 0; axis < 2; axis++) {
    b.eye[axis] = random_int(random, 0, CELL * (axis ? ROWS : COLUMNS) - 1);
    if (trial % 2) b.eye[axis] += 2 - b.eye[axis] % CELL;
  }
  for (int i = 0; i < 4; i++) {
    int64_t x = b.eye[0] - i % 2, y = b.eye[1] - i / 2;
    if (x >= 0 && y >= 0) b.solid[y / CELL * COLUMNS + x / CELL] = 0;
  }
  return b;
}

static void check_listed(const bool expected[CELLS], int trial) {
  size_t count = 0;
  for (uint32_t cell = 0; cell < CELLS; cell++) {
    bool listed = count < sl_cell_list_count(list) && sl_cell_list_cells(list)[count] == cell;
    CHECK(listed == expected[cell], "trial %d, cell %u", trial, cell);
    count += listed;
  }
  CHECK(count == sl_cell_list_count(list));
}

// Each board is asked about as it is, with a clip box that changes nothing, and a quarter turned.
TEST(cells, agree_with_their_definition) {
  rng random = {11};
  for (int trial = 0; trial < 1200; trial++) {
    board b = random_board(&random, trial);
    bool expected[CELLS];
    for (int cell = 0; cell < CELLS; cell++) expected[cell] = reference_sees_cell(&b, cell);
    double unit = trial % 5 ? 8 : 3001;
    sl_tiles tiles = {COLUMNS, ROWS, {CELL * unit, CELL * unit}, b.solid, -7, 3};
    sl_id grid = SL_NO_ID;
    OK(sl_scene_add_tiles(scene, &tiles, NULL, &grid));
    sl_vec2 at = {(double)(b.eye[0] - 7 * CELL) * unit, (double)(b.eye[1] + 3 * CELL) * unit};
    for (int way = 0; way < 3; way++) {
      sl_eye eye = sl_eye_at(way == 2 ? (sl_vec2){5 - at.y, at.x} : (sl_vec2){5 + at.x, at.y});
      if (b.range < 100) eye.range = (double)b.range * unit;
      sl_box all = {{-1e7, -1e7}, {1e7, 1e7}};
      if (way == 1) eye.clip = &all;
      OK(sl_scene_set_pose(scene, grid, (sl_vec2){5, 0}, way == 2 ? SL_PI / 2 : 0));
      OK(sl_visible_cells(scene, grid, &eye, NULL, list));
      check_listed(expected, 10 * trial + way);
    }
    OK(sl_scene_remove(scene, grid));
  }
}

// Large grids, with eyes and sizes that are round and that are not. A clip box makes the search ask
// about each cell, which the test above has checked.
TEST(cells, both_searches_agree_on_large_grids) {
  enum { WIDE = 150, HIGH = 24 };
  static uint8_t solid[WIDE * HIGH];
  rng random = {12};
  sl_cell_list *asked = sl_cell_list_create(NULL);
  for (int trial = 0; trial < 60; trial++) {
    for (int i = 0; i < WIDE * HIGH; i++)
      solid[i] = random_int(&random, 0, 8 + 3 * trial) ? 0 : 128;
    sl_vec2 size = trial % 2 ? (sl_vec2){5000, 5000} : (sl_vec2){0.75, 1.5};
    sl_id grid = SL_NO_ID;
    OK(sl_scene_add_tiles(scene, &(sl_tiles){WIDE, HIGH, size, solid, 0, 0}, NULL, &grid));
    double x = random_int(&random, 0, WIDE - 1) + (trial % 3 ? 0.5 : random_real(&random, 0, 1));
    sl_eye eye =
        sl_eye_at((sl_vec2){x * size.x, (random_int(&random, 0, HIGH - 1) + 0.5) * size.y});
    if (trial % 5) eye.range = random_int(&random, 1, 80) * size.x;
    OK(sl_visible_cells(scene, grid, &eye, NULL, list));
    eye.clip = &(sl_box){{-1e7, -1e7}, {1e7, 1e7}};
    OK(sl_visible_cells(scene, grid, &eye, NULL, asked));
    size_t count = sl_cell_list_count(list);
    CHECK(count > 0 && count == sl_cell_list_count(asked), "trial %d", trial);
    CHECK(memcmp(sl_cell_list_cells(list), sl_cell_list_cells(asked), 4 * count) == 0);
    OK(sl_scene_remove(scene, grid));
  }
  sl_cell_list_destroy(asked);
}

TEST(cells, follow_edits_of_the_grid) {
  enum { WIDE = 70, HIGH = 5 };
  sl_id grid = SL_NO_ID;
  OK(sl_scene_add_tiles(scene, &(sl_tiles){WIDE, HIGH, {1, 1}, NULL, 0, 0}, NULL, &grid));
  sl_eye eye = sl_eye_at((sl_vec2){0.5, 2.5});
  for (uint32_t column = 1; column < WIDE; column++) {
    for (int solid = 1; solid >= 0; solid--) {
      for (uint32_t row = 0; row < HIGH; row++)
        OK(sl_scene_set_cell(scene, grid, column, row, solid));
      OK(sl_visible_cells(scene, grid, &eye, NULL, list));
      CHECK(sl_cell_list_count(list) == (size_t)HIGH * (solid ? column + 1 : WIDE), "%u", column);
    }
  }
}

static const char *drawn(sl_id grid, const sl_eye *eye, const sl_filter *filter) {
  static char text[64];
  sl_obstacle_info info;
  OK(sl_scene_get(scene, grid, &info));
  OK(sl_visible_cells(scene, grid, eye, filter, list));
  uint32_t columns = info.tiles.columns, length = (columns + 1) * info.tiles.rows;
  CHECK(columns > 0);
  for (uint32_t i = 0; i < length; i++) text[i] = i % (columns + 1) == columns ? '|' : ' ';
  text[length] = 0;
  for (size_t i = 0; i < sl_cell_list_count(list); i++) {
    uint32_t cell = sl_cell_list_cells(list)[i];
    text[cell + cell / columns] = info.tiles.solid[cell] ? '#' : '.';
  }
  return text;
}

TEST(cells, doors_filters_and_cones_count) {
  sl_id grid = add_plan("#######|#.....#|#.....#|#######|", 1);
  sl_id door = add(sl_segment((sl_vec2){3.25, 1}, (sl_vec2){3.25, 3}));
  sl_eye eye = sl_eye_at((sl_vec2){1.5, 1.5});
  CHECK_TEXT(drawn(grid, &eye, NULL), "####   |#..    |#..    |####   |");
  CHECK_TEXT(drawn(grid, &eye, &(sl_filter){.ignore = door}), "#######|#.....#|#.....#|#######|");
  eye.angle = eye.fov = SL_PI / 2;
  CHECK_TEXT(drawn(grid, &eye, NULL), "       |#.     |#..    |####   |");
  eye.range = 0;
  CHECK_TEXT(drawn(grid, &eye, NULL), "       |       |       |       |");
  CHECK(sl_visible_cells(scene, door, &eye, NULL, list) == SL_ERROR_ARGUMENT);
  CHECK(sl_visible_cells(scene, SL_NO_ID, &eye, NULL, list) == SL_ERROR_STALE_ID);
  eye.position.x = NAN;
  CHECK(sl_visible_cells(scene, grid, &eye, NULL, list) == SL_ERROR_NOT_FINITE);
}

TEST(cells, an_eye_may_be_outside_the_grid_or_see_through_it) {
  sl_id grid = add_plan("##.|##.|", 1);
  sl_eye eye = sl_eye_at((sl_vec2){-3, 1});
  CHECK_TEXT(drawn(grid, &eye, NULL), "#  |#  |");
  CHECK_TEXT(drawn(grid, &eye, &(sl_filter){.ignore = grid}), "##.|##.|");
  eye.range = 2;
  CHECK_TEXT(drawn(grid, &eye, NULL), "   |   |");
}

TEST(cells, wide_rows_and_failed_allocations) {
  sl_id grid = SL_NO_ID;
  OK(sl_scene_add_tiles(scene, &(sl_tiles){.columns = 200, .rows = 3, .cell_size = {1, 1}}, NULL,
                        &grid));
  sl_eye eye = sl_eye_at((sl_vec2){70.5, 1.5});
  for (size_t nth = 1, failures = 1; failures > 0; nth++) {
    ledger book = {.fail_at = nth};
    sl_allocator allocator = ledger_allocator(&book);
    sl_cell_list *failing = sl_cell_list_create(&allocator);
    if (failing && sl_visible_cells(scene, grid, &eye, NULL, failing) != SL_OK) {
      CHECK(sl_cell_list_count(failing) == 0);
      OK(sl_visible_cells(scene, grid, &eye, NULL, failing));
    }
    CHECK(!failing || sl_cell_list_count(failing) == 600);
    sl_cell_list_destroy(failing);
    CHECK(book.blocks == 0);
    failures = book.failures;
  }
}
