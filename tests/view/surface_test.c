// What colour things are: textures, fog, glass and light.
#include "stage.h"

#include <stdlib.h>
#include <string.h>

FIXTURE(surface, open_stage, close_stage);

// How far a byte of the coordinate texture is from a count of repeats, in texels, either way round.
static double texels_from(uint8_t byte, double repeats) {
  return fabs(remainder((byte / 4.0 + 0.5) / 64 - repeats, 1)) * 64;
}

static double largest_jump_in_u(int y, int first, int end) {
  double largest = 0;
  for (int x = first + 1; x < end; x++) {
    double jump = remainder((picture[y][x].r - picture[y][x - 1].r) / 4.0, 64);
    CHECK(jump >= -1, "the texture runs backwards at column %d", x);
    largest = fmax(largest, jump);
  }
  return largest;
}

TEST(surface, wall_coordinates_are_in_perspective) {
  sl_material material = {.side = {coordinate_texture(), .size = 40}, .base = 1, .height = 8};
  add(sl_segment((sl_vec2){4, -20}, (sl_vec2){16, 20}), material);
  render();
  for (int x = 0; x < WIDTH; x++) {
    double depth = 10 / (1 - 0.3 * slope_of(x));
    double along = hypot(depth - 4, depth * slope_of(x) + 20);
    for (int y = 35; y < 85; y++) {
      double height = WALL / 2.0 + (HEIGHT / 2.0 - y - 0.5) * depth / FOCAL;
      CHECK(texels_from(picture[y][x].r, along / 40) <= 0.501);
      CHECK(texels_from(picture[y][x].g, (1 - height) / 40) <= 0.501);
    }
  }
}

TEST(surface, floor_and_ceiling_coordinates) {
  look.floor = look.ceiling = (sl_surface){coordinate_texture(), .size = 30};
  frame.position = (sl_vec2){1e9 + 7, -13};
  frame.angle = 0.7;
  render();
  for (int y = 0; y < HEIGHT; y += y == 29 ? 61 : 1) {
    double depth = WALL / 2.0 * FOCAL / fabs(y + 0.5 - HEIGHT / 2.0);
    for (int x = 0; x < WIDTH; x += 3) {
      double east = frame.position.x + depth * (cos(0.7) - slope_of(x) * sin(0.7));
      double south = frame.position.y + depth * (sin(0.7) + slope_of(x) * cos(0.7));
      CHECK(texels_from(picture[y][x].r, east / 30) <= 0.502);
      CHECK(texels_from(picture[y][x].g, south / 30) <= 0.502);
    }
  }
}

TEST(surface, textures_run_on_round_every_corner_of_either_winding) {
  look.walls = (sl_surface){coordinate_texture(), .size = 33};
  sl_id id = add(wall_at(1), (sl_material){0});
  const int counts[] = {5, -5, 150, -150, 170, 0};
  for (int i = 0; i < 6; i++) {
    sl_vec2 points[170];
    for (int j = 0; j < abs(counts[i]); j++) {
      double angle = j * 2 * SL_PI / counts[i];
      points[j] = (sl_vec2){(11 + i) * cos(angle), 14 * sin(angle)};
    }
    sl_shape shape =
        counts[i] ? sl_polygon(points, abs(counts[i])) : sl_circle((sl_vec2){1, 2}, 14);
    OK(sl_scene_set_shape(scene, id, &shape));
    for (int turn = 0; turn < 5; turn++) {
      frame.angle = turn * 1.3;
      render();
      CHECK(largest_jump_in_u(60, 0, WIDTH) == 1, "shape %d, turn %d", i, turn);
    }
  }
}

TEST(surface, textures_run_on_along_a_long_chain) {
  static sl_vec2 points[5000];
  for (int i = 0; i < 5000; i++) points[i] = (sl_vec2){12 + sin(i * 0.01), i * 0.1 - 250};
  look.walls = (sl_surface){coordinate_texture(), .size = 10};
  add(sl_chain(points, 5000), (sl_material){0});
  for (int y = -230; y < 230; y += 19) {
    frame.position.y = y;
    render();
    CHECK(largest_jump_in_u(60, 0, WIDTH) <= 2, "at %d", y);
  }
}

TEST(surface, textures_run_on_round_tiles) {
  sl_texture texture = coordinate_texture();
  sl_tiles tiles = {3, 3, {25, 20}, (const uint8_t[]){1, 1, 1, 1, 0, 1, 1, 1, 1}, 0, 0};
  sl_id id = SL_NO_ID;
  OK(sl_scene_add_tiles(scene, &tiles, NULL, &id));
  OK(sl_scene_set_pose(scene, id, (sl_vec2){-33, -34}, 0.1));
  for (int turn = 0; turn < 10; turn++) {
    frame.angle = turn * 1.3;
    look.walls = (sl_surface){texture, .size = turn < 5 ? 23 : 70};
    render();
    for (int x = 1; x < WIDTH; x++)
      CHECK(fabs(remainder(picture[60][x].r - picture[60][x - 1].r, 256)) <= 4);
    if (turn < 5) CHECK(largest_jump_in_u(60, 0, WIDTH) == 1);
  }
}

TEST(surface, far_chequers_blur_to_grey) {
  static sl_color texels[256][256];
  for (int i = 0; i < 256 * 256; i++)
    texels[i / 256][i % 256] = sl_rgb((i ^ i / 256) & 1 ? WHITE : 0);
  OK(sl_view_add_texture(view, &(sl_image){texels, 256, 256, 0}, &look.walls.texture));
  look.floor = look.ceiling = look.walls;
  add(wall_at(30), (sl_material){0});
  render();
  for (int i = 0; i < WIDTH * HEIGHT; i++) CHECK(abs(picture[i / WIDTH][i % WIDTH].g - 128) <= 1);
}

TEST(surface, odd_huge_and_upside_down_images) {
  static sl_color texels[2][3000];
  for (int i = 0; i < 3000; i++) {
    texels[0][i] = sl_rgb(i < 1500 ? RED : GREEN);
    texels[1][i] = sl_rgb(BLUE);
  }
  sl_sprite sprite = {.position = {10, 0}, .height = 10, .width = 10};
  frame.sprites = &sprite;
  frame.sprite_count = 1;
  const uint32_t widths[] = {3000, 3};
  for (int i = 0; i < 2; i++) {
    sl_image image = {texels[1], widths[i], 2, -(ptrdiff_t)sizeof texels[0]};
    OK(sl_view_add_texture(view, &image, &sprite.texture));
    render();
    expect_rows(50, BLUE, 10, 60);
    expect_rows(99, RED, 60, 110);
    expect_rows(149, i ? RED : GREEN, 60, 110);
  }
}

TEST(surface, fog_is_half_at_its_distance) {
  look.fog = sl_rgb(BLUE);
  look.fog_distance = 20;
  look.floor.color = sl_rgb(RED);
  add(wall_at(20), flat(RED, 0, 0));
  render();
  CHECK(color_at(3, 60) == 0x7f007f);
  double depth = WALL / 2.0 * FOCAL / 40.5;
  CHECK_NEAR(picture[100][3].r, 255 / (1 + depth * depth / 400), 1);
  CHECK(picture[100][3].r + picture[100][3].b >= 254);
}

TEST(surface, walls_are_shaded_by_direction) {
  look.unshaded = false;
  add(box(-20, -10, 20, 10), flat(WHITE, 0, 0));
  render();
  CHECK(picture[60][100].r > picture[60][0].r + 40);
}

TEST(surface, grates_and_glass_show_what_is_behind) {
  sl_color texels[2] = {sl_rgb(GREEN), {255, 255, 255, 0}};
  sl_material grate = {.side.size = 5};
  OK(sl_view_add_texture(view, &(sl_image){texels, 2, 1, 0}, &grate.side.texture));
  add(wall_at(10), grate);
  add(wall_at(15), (sl_material){.side.color = {255, 0, 0, 51}});
  add(box(16, -99, 17, 99), (sl_material){.side.color = {0, 0, 0, 1}, .height = 1});
  add(wall_at(20), flat(BLUE, 0, 0));
  render();
  for (int x = 0; x < WIDTH; x++)
    CHECK(color_at(x, 60) == (x / 50 % 2 ? 0x3300cc : GREEN), "%d: %x", x, color_at(x, 60));
}

TEST(surface, no_opacity_overflows_a_byte) {
  sl_color texels[256];
  for (int i = 0; i < 256; i++) texels[i] = (sl_color){255, 255, 255, i};
  sl_sprite sprite = {.position = {10, 0}, .height = 10, .width = 20};
  OK(sl_view_add_texture(view, &(sl_image){texels, 256, 1, 0}, &sprite.texture));
  add(wall_at(11), flat(WHITE, 0, 0));
  frame.sprites = &sprite;
  frame.sprite_count = 1;
  look.fog = sl_rgb(WHITE);
  for (int alpha = 1; alpha < 256; alpha += 2) {
    sprite.color = (sl_color){255, 255, 255, alpha};
    look.fog_distance = 3 + alpha % 37;
    render();
    for (int x = 0; x < WIDTH; x++)
      if (picture[60][x].r < 250 || picture[60][x].g != picture[60][x].r) FAIL("%d", alpha);
  }
}

TEST(surface, the_sky_turns_with_the_eye_and_has_no_second_horizon) {
  look.sky = true;
  look.ceiling = (sl_surface){.texture = coordinate_texture()};
  frame.angle = 2;
  frame.pitch = 0.7;
  render();
  double horizon = HEIGHT / 2.0 + FOCAL * tan(0.7);
  for (int y = 0; y < HEIGHT; y++) {
    double v = (y + 0.5 - horizon) / FOCAL;
    if (v < -1) CHECK(picture[y][30].g == 0);
    else CHECK(texels_from(picture[y][30].g, v) <= 0.501);
  }
  CHECK(texels_from(picture[100][30].r, (2 + atan(slope_of(30))) * 3 / SL_PI) <= 0.501);
}

TEST(surface, built_in_textures_have_names_and_detail) {
  CHECK(!sl_texture_name(SL_TEXTURE_DEFAULT));
  CHECK(!sl_texture_name(SL_BUILT_IN_TEXTURES));
  CHECK(sl_texture_named("BriCK") == SL_TEXTURE_BRICK);
  CHECK((sl_texture_named("bricks") | sl_texture_named("bric") | sl_texture_named("")) == 0);
  add(wall_at(10), (sl_material){0});
  for (sl_texture texture = SL_TEXTURE_BRICK; texture < SL_BUILT_IN_TEXTURES; texture++) {
    CHECK(sl_texture_named(sl_texture_name(texture)) == texture);
    look.walls = (sl_surface){.texture = texture};
    render();
    bool seen[256] = {0};
    int shades = 0;
    for (int i = 0; i < 100 * 100; i++) {
      uint8_t green = picture[10 + i / 100][i % 100].g;
      shades += !seen[green];
      seen[green] = true;
    }
    CHECK(shades >= 16, "%s", sl_texture_name(texture));
  }
}

// ---- Lights ----

static sl_color floor_at(double depth, double aside) {
  return picture[(int)screen_y(0, depth)][(int)(WIDTH / 2.0 + aside * FOCAL / depth)];
}

static void light_in_the_dark(sl_vec2 at, double range, uint32_t index, uint32_t color) {
  look.ambient = sl_rgb(0);
  look.floor.color = look.ceiling.color = sl_rgb(WHITE);
  OK(sl_view_set_look(view, scene, &look));
  sl_light light = sl_light_at(at, range);
  OK(sl_view_set_light(view, index, scene, &light, sl_rgb(color)));
}

TEST(surface, lights_fade_and_add_up_on_the_floor) {
  light_in_the_dark((sl_vec2){15, -3}, 20, 0, RED);
  light_in_the_dark((sl_vec2){12, 5}, 30, 5, BLUE);
  light_in_the_dark((sl_vec2){-99, 0}, 30, 1, GREEN);
  render();
  for (int y = 85; y < HEIGHT; y++) {
    double depth = WALL / 2.0 * FOCAL / (y + 0.5 - HEIGHT / 2.0);
    for (int x = 0; x < WIDTH; x += 3) {
      double aside = depth * slope_of(x);
      double red = fmax(1 - (pow(depth - 15, 2) + pow(aside + 3, 2)) / 400, 0);
      double blue = fmax(1 - (pow(depth - 12, 2) + pow(aside - 5, 2)) / 900, 0);
      CHECK_NEAR(picture[y][x].r, 255 * red * red, 10);
      CHECK_NEAR(picture[y][x].b, 255 * blue * blue, 10);
      CHECK(picture[y][x].g == 0);
    }
  }
  OK(sl_view_set_light(view, 0, NULL, NULL, (sl_color){0}));
  render();
  CHECK(floor_at(15, -3).r == 0);
}

TEST(surface, shadows_fall_on_floors_walls_tops_and_sprites) {
  add(box(30, -40, 31, 40), flat(WHITE, 0, 0));
  add(sl_segment((sl_vec2){5, 0}, (sl_vec2){30, 0}), flat(WHITE, 0, 0));
  add(box(10, -9, 13, -6), flat(WHITE, 0, 2));
  add(box(10, 6, 13, 9), flat(WHITE, 0, 2));
  light_in_the_dark((sl_vec2){20, -5}, SL_UNLIMITED, 0, WHITE);
  const sl_sprite sprites[] = {{{20, -10}, 7, 2, .color = sl_rgb(RED)},
                               {{20, 10}, 7, 2, .color = sl_rgb(RED)},
                               {{20, 15}, 7, 2, .color = sl_rgb(RED), .glows = true}};
  frame.sprites = sprites;
  frame.sprite_count = 3;
  render();
  CHECK(floor_at(15, -3).r > 250);
  CHECK(floor_at(15, 3).r == 0);
  CHECK(picture[60][80].r > 240);
  CHECK(picture[60][120].r == 0);
  CHECK(picture[(int)screen_y(2, 11.5)][35].r > 250);
  CHECK(picture[(int)screen_y(2, 11.5)][165].r == 0);
  CHECK(color_at(50, 45) == RED);
  CHECK(color_at(150, 45) == 0);
  CHECK(color_at(175, 45) == RED);
}

TEST(surface, low_walls_cast_short_shadows_on_the_floor_alone) {
  look.light_height = 8;
  add(wall_at(60), flat(WHITE, 0, 0));
  const double depths[] = {2, 8, 14, 20, 24};
  for (int i = 0; i < 5; i++) add(wall_at(depths[i]), flat(RED, 0, 0.5 + 0.5 * (i == 1)));
  add(wall_at(11), (sl_material){.side.texture = SL_TEXTURE_GRATE, .base = 7});
  add(wall_at(12), flat(RED, 9, 0.1));
  add(wall_at(13), flat(RED, -5, 1));
  light_in_the_dark((sl_vec2){-10, 0}, 100, 0, WHITE);
  render();
  // From 18 away and 8 up, a wall 1 high shades the floor out to 18 * 8 / 7.
  CHECK(floor_at(10, 0).g == 0);
  CHECK(floor_at(11.3, 0).g > 220);
  CHECK(floor_at(13, 8).g > 210);
  CHECK(floor_at(22.5, 0).g == 0);
  CHECK(floor_at(45, 0).g > 100);
  CHECK_NEAR(picture[60][100].g, 255 * pow(1 - 0.69 * 0.69, 2), 5);
  CHECK(picture[0][100].g > 220);
}

TEST(surface, a_table_shades_the_floor_beyond_it) {
  look.light_height = 8;
  add(box(-7, -30, -1, 30), flat(RED, 4, 0.2));
  light_in_the_dark((sl_vec2){-24, 0}, SL_UNLIMITED, 0, WHITE);
  render();
  CHECK(floor_at(8.6, 0).g == 255);
  for (int depth = 11; depth < 24; depth++) CHECK(floor_at(depth, 0).g == 0);
  CHECK(floor_at(30, 0).g == 255);
}

TEST(surface, no_light_passes_under_a_thin_wall) {
  add(sl_segment((sl_vec2){10, -99}, (sl_vec2){13, 99}), flat(WHITE, 0, 0));
  for (int i = 0; i < 8; i++) {
    light_in_the_dark((sl_vec2){14 + 0.03 * i, 0}, 20, 0, WHITE);
    render();
    for (int j = 0; j < WIDTH * HEIGHT; j++)
      if (picture[j / WIDTH][j % WIDTH].r > 16) FAIL("%d: %d", i, picture[j / WIDTH][j % WIDTH].r);
  }
}
