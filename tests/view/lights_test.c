// Lights and their shadows.
#include "stage.h"

FIXTURE(lights, open_stage, close_stage);

TEST(lights, lights_fade_and_add_up_on_the_floor) {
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

TEST(lights, shadows_fall_on_floors_walls_tops_and_sprites) {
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

TEST(lights, low_walls_cast_short_shadows_on_the_floor_alone) {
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

TEST(lights, a_table_shades_the_floor_beyond_it) {
  look.light_height = 8;
  add(box(-7, -30, -1, 30), flat(RED, 4, 0.2));
  light_in_the_dark((sl_vec2){-24, 0}, SL_UNLIMITED, 0, WHITE);
  render();
  CHECK(floor_at(8.6, 0).g == 255);
  for (int depth = 11; depth < 24; depth++) CHECK(floor_at(depth, 0).g == 0);
  CHECK(floor_at(30, 0).g == 255);
}

TEST(lights, no_light_passes_under_a_thin_wall) {
  add(sl_segment((sl_vec2){10, -99}, (sl_vec2){13, 99}), flat(WHITE, 0, 0));
  for (int i = 0; i < 8; i++) {
    light_in_the_dark((sl_vec2){14 + 0.03 * i, 0}, 20, 0, WHITE);
    render();
    for (int j = 0; j < WIDTH * HEIGHT; j++)
      if (picture[j / WIDTH][j % WIDTH].r > 0) FAIL("%d: %d", i, picture[j / WIDTH][j % WIDTH].r);
  }
}

TEST(lights, light_passes_under_a_lintel_and_a_rising_door) {
  look.light_height = 8;
  add(wall_at(45), flat(WHITE, 0, 0));
  sl_id door = add(box(-2, -99, 0, 99), flat(WHITE, 0, 0));
  frame.position.x = 1;
  for (int base = 0; base <= 8; base += 2) {
    sl_material raised = flat(WHITE, base, 0);
    OK(sl_view_set_material(view, door, &raised));
    light_in_the_dark((sl_vec2){-12, 0}, 300, 0, WHITE);
    render();
    // The door's near edge is 10 from the light, which falls 8 - base on the way there.
    double end = 10 * 8.0 / (8 - base) - 13;
    for (int depth = 9; depth < 40; depth += 2)
      if (fabs(depth - end) > 3)
        CHECK((floor_at(depth, 0).g > 200) == (depth < end), "base %d, depth %d", base, depth);
    CHECK((picture[60][100].g > 200) == (base == 8), "the far wall, at base %d", base);
    CHECK(picture[0][100].g == 0, "the ceiling, at base %d", base);
  }
}

static int count_lit_pixels(void) {
  int lit = 0;
  for (int i = 0; i < WIDTH * HEIGHT; i++) lit += color_at(i % WIDTH, i / WIDTH) != 0;
  return lit;
}

TEST(lights, a_sealed_hut_is_dark_on_a_level_of_any_size) {
  const double distances[] = {60, 310, 330, 2e3, 5e4, 1e6};
  add(sl_loop((const sl_vec2[]){{-2e6, -2e6}, {2e6, -2e6}, {2e6, 2e6}, {-2e6, 2e6}}, 4),
      flat(WHITE, 0, 0));
  sl_id hut = add(sl_loop((const sl_vec2[]){{-12, -11}, {13, -12}, {12, 14}, {-13, 12}}, 4),
                  flat(WHITE, 0, 0));
  frame.sprites = &(sl_sprite){.position = {6, 2}};
  frame.sprite_count = 1;
  for (int i = 0; i < 6; i++) {
    sl_vec2 way = sl_direction(0.8 + i);
    light_in_the_dark((sl_vec2){way.x * distances[i], way.y * distances[i]}, SL_UNLIMITED, 0,
                      WHITE);
    for (int turn = 0; turn < 4; turn++) {
      frame.angle = 1.6 * turn;
      render();
      CHECK(count_lit_pixels() == 0, "%d lit from %g away", count_lit_pixels(), distances[i]);
    }
  }
  OK(sl_scene_remove(scene, hut));
  light_in_the_dark((sl_vec2){5e4, 99}, SL_UNLIMITED, 0, WHITE);
  render();
  CHECK(floor_at(15, 0).g == 255);
}

TEST(lights, a_far_light_fades_and_casts_shadows_as_a_near_one_does) {
  add(wall_at(60), flat(WHITE, 0, 0));
  add(sl_segment((sl_vec2){-50, 0}, (sl_vec2){-50, 400}), flat(WHITE, 0, 0));
  sl_id ignored[] = {add(wall_at(-70), flat(WHITE, 0, 0)), add(wall_at(-80), flat(WHITE, 0, 0))};
  light_in_the_dark((sl_vec2){0, 0}, 0, 0, WHITE);
  for (int distance = 290; distance < 1000; distance += 235) {
    sl_id list[] = {ignored[0], ignored[1]};
    sl_light light = sl_light_at((sl_vec2){-distance, 0}, 1500);
    light.filter = (sl_filter){.ignore_list = list, .ignore_count = 2};
    OK(sl_view_set_light(view, 0, scene, &light, sl_rgb(WHITE)));
    list[0] = list[1] = SL_NO_ID;
    render();
    for (int depth = 10; depth < 50; depth += 5) {
      double t = (distance + depth) / 1500.0;
      CHECK_NEAR(floor_at(depth, -depth / 2.0).g, 255 * pow(1 - t * t, 2), 3, "%d, %d", distance,
                 depth);
      CHECK(floor_at(depth, depth / 2.0).g == 0);
    }
    CHECK_NEAR(picture[60][90].g, 255 * pow(1 - pow((distance + 60) / 1500.0, 2), 2), 3);
    CHECK(picture[60][110].g == 0);
    light.filter.ignore_list = ignored;
    light.eye.angle = 1;
    light.eye.fov = 1;
    OK(sl_view_set_light(view, 0, scene, &light, sl_rgb(WHITE)));
    render();
    CHECK(count_lit_pixels() == 0, "outside the cone");
  }
}
