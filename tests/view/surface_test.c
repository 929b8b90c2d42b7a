// What colour things are: textures, fog and glass.
#include "stage.h"
#include "support/allocator.h"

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

// ---- Textures that change ----

// Its texels are all different, and their red and green are their column and row.
static sl_image numbered_image(uint32_t width, uint32_t height, uint8_t blue) {
  static sl_color texels[100 * 100];
  for (uint32_t i = 0; i < width * height; i++)
    texels[i] = (sl_color){i % width, i / width, blue, 255};
  return (sl_image){texels, width, height, 0};
}

TEST(surface, texels_are_even_at_any_size) {
  sl_sprite sprite = {.position = {10, 0}, .base = 0.2, .height = 9.6, .width = 9.6};
  frame.sprites = &sprite;
  frame.sprite_count = 1;
  const uint32_t sides[] = {3, 12, 24, 48, 96};
  for (int i = 0; i < 10; i++) {
    uint32_t side = sides[i / 2];
    sl_image image = numbered_image(side, side, 0);
    OK(sl_view_add_texture(view, &image, &sprite.texture));
    sprite.mirrored = i % 2;
    render();
    for (uint32_t j = 0; j < 96 * 96; j++) {
      uint32_t x = sprite.mirrored ? 95 - j % 96 : j % 96;
      sl_color seen = picture[12 + j / 96][52 + j % 96];
      CHECK(seen.r == x * side / 96 && seen.g == j / 96 * side / 96, "side %u, pixel %u", side, j);
    }
  }
}

TEST(surface, offsets_slide_textures_of_odd_sizes_on_walls_and_floors) {
  sl_image image = numbered_image(5, 7, 0);
  look.walls = (sl_surface){.size = 7, .offset = {-3.25, 0.4}};
  OK(sl_view_add_texture(view, &image, &look.walls.texture));
  look.floor = look.walls;
  add(wall_at(20), (sl_material){0});
  render();
  for (int i = 35 * WIDTH; i < HEIGHT * WIDTH; i++) {
    sl_pick at = sl_view_pick(view, i % WIDTH, i / WIDTH);
    sl_vec2 place = at.kind == SL_PICK_WALL ? (sl_vec2){at.point.y + 500, -at.height} : at.point;
    sl_color seen = picture[i / WIDTH][i % WIDTH];
    CHECK_NEAR(remainder(seen.r + 0.5 - (place.x - 3.25 * 5), 5), 0, 0.501, "pixel %d", i);
    CHECK_NEAR(remainder(seen.g + 0.5 - (place.y + 0.4 * 7), 7), 0, 0.501, "pixel %d", i);
  }
}

TEST(surface, a_filled_texture_has_its_mean_colour_in_its_holes) {
  sl_color texels[] = {sl_rgb(RED), {9, 9, 9, 0}, sl_rgb(BLUE)};
  sl_sprite sprite = {.position = {10, 0}, .height = 10, .width = 9};
  OK(sl_view_add_texture(view, &(sl_image){texels, 3, 1, 0}, &sprite.texture));
  OK(sl_view_fill_texture(view, sprite.texture));
  frame.sprites = &sprite;
  frame.sprite_count = 1;
  render();
  CHECK(color_at(70, 60) == RED && color_at(100, 60) == 0x800080 && color_at(130, 60) == BLUE);
}

TEST(surface, textures_are_updated_and_removed_in_level_memory) {
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  sl_view_destroy(view);
  view = sl_view_create(&allocator);
  sl_id id = add(wall_at(10), (sl_material){0});
  sl_material material = {0};
  sl_image image = numbered_image(8, 8, 7);
  OK(sl_view_add_texture(view, &image, &look.floor.texture));
  size_t warm = 0;
  for (uint8_t i = 0; i < 60; i++) {
    if (i == 12) warm = book.requests;
    sl_texture before = material.side.texture;
    image = numbered_image(3 + i % 4 * 9, 5, 0);
    OK(sl_view_add_texture(view, &image, &material.side.texture));
    CHECK(sl_view_update_texture(view, before, &image) == SL_ERROR_ARGUMENT);
    OK(sl_view_set_material(view, id, &material));
    image = numbered_image(5, 2 + i % 3 * 20, i);
    OK(sl_view_update_texture(view, material.side.texture, &image));
    render();
    CHECK(picture[60][100].b == i && picture[HEIGHT - 1][100].b <= 7);
    OK(sl_view_remove_texture(view, material.side.texture));
    CHECK(sl_view_remove_texture(view, material.side.texture) == SL_ERROR_ARGUMENT);
    render();
    CHECK(picture[60][100].r > 50, "the wall is not brick");
  }
  CHECK(book.requests == warm);
  CHECK(sl_view_remove_texture(view, SL_TEXTURE_BRICK) == SL_ERROR_ARGUMENT);
  sl_view_destroy(view);
  view = NULL;
}
