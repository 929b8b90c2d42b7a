// Materials by tile number, and picking. A grid must look like a separate box for each cell.
#include "stage.h"
#include "support/random.h"

FIXTURE(tiles, open_stage, close_stage);

enum { SIDE = 9, CELLS = SIDE * SIDE, CELL = 8, KINDS = 5 };

typedef struct maze {
  uint8_t solid[CELLS];
  uint32_t tiles[CELLS]; // Number 0 has no material.
  sl_material materials[KINDS];
  sl_vec2 position;
  double angle;
} maze;

static maze random_maze(rng *random) {
  maze m = {.materials = {flat(WHITE, 0, 0), flat(RED, 0, 0), flat(GREEN, 0, 2), flat(BLUE, 0, 3.5),
                          flat(YELLOW, 7, 0)}};
  for (int i = 0; i < CELLS; i++) {
    m.solid[i] = random_int(random, 0, 9) < 6;
    m.tiles[i] = random_int(random, 0, 3) ? random_int(random, 2, 4) : random_int(random, 0, 1);
  }
  m.tiles[CELLS / 2] = random_int(random, 2, 4);
  m.angle = random_int(random, 0, 1) ? random_real(random, 0, 7) : 0;
  m.position = (sl_vec2){1000, -70};
  return m;
}

// The middle cell starts at the maze's position.
static sl_id add_as_grid(const maze *m) {
  sl_id id = SL_NO_ID;
  OK(sl_scene_add_tiles(
      scene, &(sl_tiles){SIDE, SIDE, {CELL, CELL}, m->solid, -SIDE / 2, -SIDE / 2}, NULL, &id));
  OK(sl_scene_set_pose(scene, id, m->position, m->angle));
  OK(sl_view_set_tiles(view, id, 30, m->tiles + 30, CELLS - 30));
  OK(sl_view_set_tiles(view, id, 0, m->tiles, 30));
  for (uint32_t i = 1; i < KINDS; i++) OK(sl_view_set_tile_material(view, i, &m->materials[i]));
  return id;
}

static void add_as_boxes(const maze *m, sl_id *ids) {
  for (int i = 0; i < CELLS; i++) {
    int x = (i % SIDE - SIDE / 2) * CELL;
    int y = (i / SIDE - SIDE / 2) * CELL;
    if (!m->solid[i]) continue;
    ids[i] = add(box(x, y, x + CELL, y + CELL), m->materials[m->tiles[i]]);
    OK(sl_scene_set_pose(scene, ids[i], m->position, m->angle));
  }
}

static sl_vec2 place_in_middle_cell(const maze *m, rng *random) {
  double x = random_real(random, 0.5, CELL - 0.5);
  double y = random_real(random, 0.5, CELL - 0.5);
  return (sl_vec2){m->position.x + x * cos(m->angle) - y * sin(m->angle),
                   m->position.y + x * sin(m->angle) + y * cos(m->angle)};
}

static void render_afresh(sl_frame shown, bool lit, sl_vec2 lamp) {
  frame = shown;
  if (lit) light_in_the_dark(lamp, 50, 0, WHITE);
  render();
}

TEST(tiles, a_numbered_grid_looks_and_shades_like_its_cells_apart) {
  static sl_color boxes[HEIGHT][WIDTH];
  for (uint64_t seed = 0; seed < 40; seed++) {
    rng random = {seed};
    maze m = random_maze(&random);
    bool lit = seed % 4 == 0;
    // A lamp stands over a low cell or a free one, and not in a raised one.
    if (lit) m.tiles[CELLS / 2] = 2;
    sl_frame shown = frame;
    shown.position = place_in_middle_cell(&m, &random);
    shown.angle = random_real(&random, 0, 7);
    sl_vec2 lamp = place_in_middle_cell(&m, &random);
    sl_id ids[CELLS];
    add_as_boxes(&m, ids);
    render_afresh(shown, lit, lamp);
    memcpy(boxes, picture, sizeof picture);
    close_stage();
    open_stage();

    add_as_grid(&m);
    render_afresh(shown, lit, lamp);
    int differing = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
      sl_color a = boxes[i / WIDTH][i % WIDTH];
      sl_color b = picture[i / WIDTH][i % WIDTH];
      differing += abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b) > (lit ? 90 : 0);
    }
    CHECK(differing <= (lit ? WIDTH * HEIGHT / 100 : 0), "seed %d: %d pixels", (int)seed,
          differing);
    close_stage();
    open_stage();
  }
}

TEST(tiles, nothing_shows_through_the_corner_where_cells_touch) {
  const uint8_t solid[] = {1, 1, 1, 1, 0, 0, 0, 0, 0};
  const uint32_t tiles[] = {2, 1, 1, 1};
  sl_id id = SL_NO_ID;
  OK(sl_scene_add_tiles(scene, &(sl_tiles){3, 3, {10, 10}, solid, 0, 0}, NULL, &id));
  sl_material low = flat(GREEN, 0, 1);
  sl_material tall = flat(RED, 0, 0);
  OK(sl_view_set_tiles(view, id, 0, tiles, 4));
  OK(sl_view_set_tile_material(view, 1, &tall));
  OK(sl_view_set_tile_material(view, 2, &low));
  frame.width = 1;
  frame.angle = SL_PI / 4;
  for (int start = -10; start <= 5; start += 5) {
    frame.position = (sl_vec2){start, start};
    OK(sl_view_set_look(view, scene, &look));
    frame.fov = 0.01;
    OK(sl_view_prepare(view, scene, &frame));
    sl_pick seen = sl_view_pick(view, 0, 59);
    CHECK(seen.kind == SL_PICK_WALL && tiles[seen.cell] == 1, "from %d", start);
    CHECK_NEAR(seen.depth, (10 - start) * sqrt(2), 1e-9);
  }
}

static void check_pick_in_maze(const maze *m, sl_id grid, int x, int y) {
  sl_pick seen = sl_view_pick(view, x, y);
  CHECK_NEAR(screen_y(seen.height, seen.depth), y + 0.5, 1e-6);
  if (seen.kind == SL_PICK_FLOOR || seen.kind == SL_PICK_CEILING) {
    CHECK(color_at(x, y) == (seen.kind == SL_PICK_FLOOR ? FLOOR : CEILING) && seen.id == SL_NO_ID);
    return;
  }
  CHECK(seen.id == grid && m->solid[seen.cell]);
  const sl_material *material = &m->materials[m->tiles[seen.cell]];
  CHECK(memcmp(&picture[y][x], &material->side.color, 4) == 0, "pixel %d, %d", x, y);
  if (seen.kind == SL_PICK_TOP) CHECK_NEAR(seen.height, material->height, 1e-9);
  if (seen.kind == SL_PICK_UNDERSIDE) CHECK_NEAR(seen.height, material->base, 1e-9);
  sl_vec2 from = {seen.point.x - m->position.x, seen.point.y - m->position.y};
  int column = (int)seen.cell % SIDE - SIDE / 2;
  int row = (int)seen.cell / SIDE - SIDE / 2;
  CHECK_NEAR((from.x * cos(m->angle) + from.y * sin(m->angle)) / CELL, column + 0.5, 0.5 + 1e-9);
  CHECK_NEAR((from.y * cos(m->angle) - from.x * sin(m->angle)) / CELL, row + 0.5, 0.5 + 1e-9);
}

TEST(tiles, pick_names_the_cell_that_each_pixel_shows) {
  for (uint64_t seed = 0; seed < 12; seed++) {
    rng random = {seed};
    maze m = random_maze(&random);
    sl_id grid = add_as_grid(&m);
    frame.position = place_in_middle_cell(&m, &random);
    frame.angle = random_real(&random, 0, 7);
    render();
    for (int i = 0; i < WIDTH * HEIGHT; i += 7) check_pick_in_maze(&m, grid, i % WIDTH, i / WIDTH);
    OK(sl_scene_remove(scene, grid));
    OK(sl_view_set_material(view, grid, NULL));
  }
}

TEST(tiles, pick_looks_over_a_rug_and_through_the_clear_part_of_a_sprite) {
  CHECK(sl_view_pick(view, 0, 0).kind == SL_PICK_NOTHING);
  sl_id rug = add(box(9, -3, 12, 3), flat(RED, 0, 0.01));
  sl_id wall = add(box(20, -9, 21, 9), flat(BLUE, 0, 0));
  sl_sprite sprites[] = {{.position = {-5, 0}}, {.position = {15, 0}, .height = 8, .width = 4}};
  sl_color texels[] = {sl_rgb(GREEN), {0, 0, 0, 0}};
  OK(sl_view_add_texture(view, &(sl_image){texels, 2, 1, 0}, &sprites[1].texture));
  frame.sprites = sprites;
  frame.sprite_count = 2;
  look.sky = true;
  render();
  OK(sl_view_set_material(view, rug, NULL));
  sl_pick seen = sl_view_pick(view, 100, 60);
  CHECK(seen.kind == SL_PICK_WALL && seen.id == wall && seen.edge == 3 && seen.cell == SL_NO_CELL);
  CHECK_NEAR(seen.depth, 20, 1e-12);
  seen = sl_view_pick(view, 99, 60);
  CHECK(seen.kind == SL_PICK_SPRITE && seen.sprite == 1 && seen.depth == 15);
  seen = sl_view_pick(view, 100, 109);
  CHECK(seen.kind == SL_PICK_TOP && seen.id == rug);
  CHECK(sl_view_pick(view, 0, 0).kind == SL_PICK_SKY);
  CHECK(sl_view_pick(view, WIDTH, 0).kind == SL_PICK_NOTHING);
  CHECK(sl_view_pick(view, 0, HEIGHT).kind == SL_PICK_NOTHING);
}
