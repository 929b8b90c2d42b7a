// Where things are on screen, against closed forms and against a ray traced for every pixel.
#include "stage.h"
#include "support/random.h"

FIXTURE(geometry, open_stage, close_stage);

TEST(geometry, a_facing_wall_has_no_fisheye) {
  sl_id id = add(wall_at(23), flat(RED, 0, 0));
  render();
  sl_fan_rays columns = sl_view_columns(view);
  CHECK(columns.count == WIDTH);
  for (int x = 0; x < WIDTH; x++) {
    expect_rows(x, CEILING, 0, screen_y(WALL, 23));
    expect_rows(x, RED, screen_y(WALL, 23), screen_y(0, 23));
    expect_rows(x, FLOOR, screen_y(0, 23), HEIGHT);
    CHECK_NEAR(columns.depths[x], 23, 1e-9);
    CHECK(columns.ids[x] == id);
  }
}

TEST(geometry, a_slanted_wall_and_a_pillar) {
  add(sl_segment((sl_vec2){-60, -300}, (sl_vec2){120, 300}), flat(RED, 0, 0));
  add(sl_circle((sl_vec2){15, 0}, 3), flat(BLUE, 0, 0));
  render();
  for (int x = 0; x < WIDTH; x++) {
    double s = slope_of(x);
    double reach = 225 - (1 + s * s) * (225 - 9);
    double depth = reach > 0 ? (15 - sqrt(reach)) / (1 + s * s) : 30 / (1 - 0.3 * s);
    expect_rows(x, reach > 0 ? BLUE : RED, screen_y(WALL, depth), screen_y(0, depth));
  }
}

TEST(geometry, eye_height_pitch_and_fov) {
  add(sl_segment((sl_vec2){20, -1e6}, (sl_vec2){20, 1e6}), flat(RED, 0, 0));
  const double fovs[] = {0.3, 1, 2.5, 3.1};
  for (int i = 0; i < 4; i++) {
    frame.fov = fovs[i];
    frame.eye_height = 1 + 2 * i;
    frame.pitch = 0.11 * (i - 1);
    render();
    double focal = WIDTH / 2.0 / tan(frame.fov / 2);
    double foot = HEIGHT / 2.0 + focal * (tan(frame.pitch) + frame.eye_height / 20);
    for (int x = 0; x < WIDTH; x += 7) expect_rows(x, RED, foot - focal * WALL / 20, foot);
  }
}

TEST(geometry, taller_walls_show_over_nearer_ones_under_a_sky) {
  look.sky = true;
  add(wall_at(31), flat(RED, 0, 0));
  sl_id tower = add(wall_at(61), flat(BLUE, 0, 33));
  render();
  expect_rows(9, BLUE, screen_y(33, 61), screen_y(WALL, 31));
  expect_rows(9, CEILING, 0, screen_y(33, 61));
  OK(sl_view_set_material(view, tower, NULL));
  render();
  expect_rows(9, CEILING, 0, screen_y(WALL, 31));
}

TEST(geometry, sprites_hide_behind_walls_and_show_over_low_ones) {
  add(box(14, -50, 16, 0), flat(RED, 0, 3));
  add(sl_segment((sl_vec2){15, 2}, (sl_vec2){15, 50}), flat(BLUE, 0, 0));
  const sl_sprite sprites[] = {{{41, 0}, 0, 9.5, 4, .color = sl_rgb(YELLOW)},
                               {{21, 0}, 0, 6, 12, .color = sl_rgb(GREEN)},
                               {{-5, 0}, .color = sl_rgb(WHITE)},
                               {{5, 90}, .color = sl_rgb(WHITE)},
                               {{5, -90}, .color = sl_rgb(WHITE)}};
  frame.sprites = sprites;
  frame.sprite_count = 5;
  render();
  for (int x = 0; x < WIDTH; x++) {
    double s = slope_of(x);
    bool shows = fabs(s * 21) < 6 && s * 15 < 2;
    double foot = s < 0 ? screen_y(3, 16) : screen_y(0, 21);
    expect_rows(x, GREEN, screen_y(6, 21), shows ? foot : 0);
    expect_rows(x, YELLOW, screen_y(9.5, 41), fabs(s * 41) < 2 ? screen_y(6, 21) : 0);
    expect_rows(x, WHITE, 0, 0);
  }
}

TEST(geometry, a_sprite_shows_over_a_wall_under_a_sky) {
  look.sky = true;
  add(wall_at(31), flat(RED, 0, 0));
  frame.sprites = &(sl_sprite){{61, 0}, 10, 20, .color = sl_rgb(GREEN)};
  frame.sprite_count = 1;
  render();
  expect_rows(100, GREEN, screen_y(30, 61), screen_y(WALL, 31));
}

static sl_material topped(double base, double height) {
  return (sl_material){{.color = sl_rgb(RED)}, {.color = sl_rgb(GREEN)}, base, .height = height};
}

TEST(geometry, a_grazed_corner_leaves_no_streak) {
  add(sl_triangle((sl_vec2){20, 0}, (sl_vec2){18, 5}, (sl_vec2){25, 5}), topped(0, 2));
  add(sl_circle((sl_vec2){30, -3}, 3), topped(0, 2));
  frame.width = 1;
  sl_color column[HEIGHT];
  OK(sl_view_set_look(view, scene, &look));
  frame.fov = 0.01;
  OK(sl_view_prepare(view, scene, &frame));
  OK(sl_view_draw(view, &(sl_image){column, 1, HEIGHT, 0}));
  for (int y = 0; y < HEIGHT; y++) CHECK(column[y].g != 255, "row %d", y);
}

TEST(geometry, holes_show_the_floor_however_they_are_cut) {
  const sl_vec2 keyhole[] = {{10, -40}, {40, -40}, {40, 40}, {10, 40}, {10, -40},
                             {20, 20},  {20, 30},  {30, 30}, {30, 20}, {20, 20}};
  const sl_vec2 rings[] = {{10, -40}, {40, -40}, {40, 40}, {10, 40},
                           {20, 20},  {20, 30},  {30, 30}, {30, 20}};
  sl_id id = add(sl_polygon(keyhole, 10), topped(0, 0.5));
  for (int i = 0; i < 2; i++) {
    render();
    expect_rows(90, GREEN, screen_y(0.5, 40), screen_y(0.5, 10));
    CHECK(color_at(195, (int)screen_y(0, 27)) == FLOOR);
    sl_shape holed = sl_polygon_rings(rings, (const size_t[]){4, 8}, 2);
    OK(sl_scene_set_shape(scene, id, &holed));
  }
}

TEST(geometry, low_tiles_have_tops_even_under_the_eye) {
  sl_tiles tiles = {3, 1, {15, 400}, (const uint8_t[]){1, 0, 1}, 0, 0};
  sl_id id = SL_NO_ID;
  OK(sl_scene_add_tiles(scene, &tiles, NULL, &id));
  sl_material material = topped(0, 1);
  OK(sl_view_set_material(view, id, &material));
  frame.position = (sl_vec2){2, 200};
  render();
  CHECK(color_at(50, HEIGHT - 1) == GREEN);
  expect_rows(50, RED, screen_y(1, 28), screen_y(0, 28));
  CHECK(color_at(50, (int)screen_y(1, 35)) == GREEN);
  CHECK(color_at(50, (int)screen_y(1, 60)) == FLOOR);
}

TEST(geometry, a_ray_through_the_corners_of_low_tiles) {
  sl_tiles tiles = {2, 2, {10, 10}, (const uint8_t[]){1, 0, 0, 1}, 0, 0};
  sl_id id = SL_NO_ID;
  OK(sl_scene_add_tiles(scene, &tiles, NULL, &id));
  sl_material material = topped(0, 1);
  OK(sl_view_set_material(view, id, &material));
  OK(sl_view_set_look(view, scene, &look));
  // Two diagonals run through both cells, and two only touch where the cells meet.
  const sl_vec2 eyes[] = {{-10, -10}, {30, -10}, {30, 30}, {-10, 30}};
  for (int i = 0; i < 4; i++) {
    frame = (sl_frame){1, HEIGHT, eyes[i], (2 * i + 1) * SL_PI / 4, .fov = 2 * atan(0.5 / FOCAL)};
    sl_color column[HEIGHT];
    OK(sl_view_prepare(view, scene, &frame));
    OK(sl_view_draw(view, &(sl_image){column, 1, HEIGHT, 0}));
    for (int y = 0; y < HEIGHT; y++) {
      bool top =
          i % 2 == 0 && y + 0.5 > screen_y(1, 30 * sqrt(2)) && y + 0.5 < screen_y(1, 10 * sqrt(2));
      CHECK((column[y].g == 255) == top, "eye %d, row %d", i, y);
    }
  }
}

TEST(geometry, an_eye_on_the_edge_of_a_low_solid) {
  add(box(0, -90, 20, 90), topped(0, 1));
  render();
  expect_rows(70, GREEN, screen_y(1, 20), HEIGHT);
  frame.angle = SL_PI;
  render();
  expect_rows(70, FLOOR, HEIGHT / 2.0, HEIGHT);
}

TEST(geometry, a_low_room_runs_to_the_horizon) {
  sl_shape border = box(-20, -90, 20, 90);
  sl_id id = SL_NO_ID;
  OK(sl_scene_add(scene, &border, &(sl_obstacle_options){.room = true}, &id));
  sl_material material = topped(0, 2);
  OK(sl_view_set_material(view, id, &material));
  render();
  expect_rows(70, GREEN, HEIGHT / 2.0, screen_y(2, 20));
}

TEST(geometry, an_eye_in_a_void_on_a_wall_or_in_a_solid) {
  render();
  expect_rows(0, FLOOR, HEIGHT / 2.0, HEIGHT);
  expect_rows(0, CEILING, 0, HEIGHT / 2.0);
  CHECK(isinf(sl_view_columns(view).depths[0]));
  add(box(0, -90, 33, 90), flat(RED, 0, 0));
  render();
  expect_rows(40, RED, 0, HEIGHT);
  frame.position.x = 10;
  render();
  expect_rows(40, RED, screen_y(WALL, 23), screen_y(0, 23));
}

TEST(geometry, filters_and_moved_obstacles) {
  sl_id door = add(wall_at(11), flat(RED, 0, 0));
  add(wall_at(41), flat(BLUE, 0, 0));
  OK(sl_scene_set_pose(scene, door, (sl_vec2){12, 0}, 0));
  render();
  expect_rows(5, RED, screen_y(WALL, 23), screen_y(0, 23));
  frame.filter.ignore = door;
  render();
  expect_rows(5, BLUE, screen_y(WALL, 41), screen_y(0, 41));
}

// ---- Random blocks that overlap, float and sink, against a ray for each pixel ----

typedef struct block {
  double low[3], high[3];
} block;

// Twice the index of the nearest block that the ray enters, plus 1 for a top or underside; or -1.
static int trace_pixel(const block *blocks, int count, const double ray[3]) {
  const double eye[3] = {0, 0, frame.eye_height};
  double nearest = ray[2] < 0 ? -eye[2] / ray[2] : look.sky ? INFINITY : (WALL - eye[2]) / ray[2];
  int found = -1;
  for (int i = 0; i < count; i++) {
    double enter = 0;
    double leave = INFINITY;
    int through = -1;
    for (int axis = 0; axis < 3; axis++) {
      double a = (blocks[i].low[axis] - eye[axis]) / ray[axis];
      double b = (blocks[i].high[axis] - eye[axis]) / ray[axis];
      if (fmin(a, b) > enter) through = axis;
      enter = fmax(enter, fmin(a, b));
      leave = fmin(leave, fmax(a, b));
    }
    if (enter >= leave || enter >= nearest) continue;
    nearest = enter;
    found = 2 * i + (through == 2);
  }
  return found;
}

static block random_block(rng *random) {
  for (;;) {
    block b = {.low = {random_real(random, -15, 50), random_real(random, -40, 30),
                       random_int(random, 0, 1) ? 0 : random_real(random, -2, 9)}};
    for (int axis = 0; axis < 3; axis++)
      b.high[axis] = b.low[axis] + random_real(random, 0.2, axis < 2 ? 20 : 6);
    bool holds_eye = b.low[0] < 0 && b.high[0] > 0 && b.low[1] < 0 && b.high[1] > 0 &&
                     b.low[2] < frame.eye_height && b.high[2] > frame.eye_height;
    if (!holds_eye) return b;
  }
}

static void check_random_blocks(rng *random, int count) {
  block blocks[100];
  for (int i = 0; i < count; i++) {
    block b = blocks[i] = random_block(random);
    add(box(b.low[0], b.low[1], b.high[0], b.high[1]),
        (sl_material){{.color = sl_rgb(2 * i)},
                      {.color = sl_rgb(2 * i + 1)},
                      b.low[2],
                      .height = b.high[2] - b.low[2]});
  }
  if (count % 2) OK(sl_scene_optimize(scene));
  render();
  for (int y = 0; y < HEIGHT; y++) {
    for (int x = y % 3; x < WIDTH; x += 3) {
      double ray[3] = {1, slope_of(x), (HEIGHT / 2.0 - y - 0.5) / FOCAL};
      int found = trace_pixel(blocks, count, ray);
      uint32_t backdrop = ray[2] < 0 ? FLOOR : CEILING;
      if (color_at(x, y) != (found < 0 ? backdrop : (uint32_t)found))
        FAIL("%d blocks: (%d, %d) is %x, not %x", count, x, y, color_at(x, y), found);
    }
  }
}

TEST(geometry, random_blocks_match_a_ray_tracer) {
  rng random = {5};
  for (int count = 1; count <= 100; count += 3) {
    close_stage();
    open_stage();
    look.sky = random_int(&random, 0, 1);
    frame.eye_height = random_real(&random, 0.5, look.sky ? 18 : 9.5);
    check_random_blocks(&random, count);
  }
}
