// Values that a game animates to 0, and past it.
#include "stage.h"

static void open_walled_stage(void) {
  open_stage();
  add(wall_at(40), flat(BLUE, 0, 0));
}

FIXTURE(zero, open_walled_stage, close_stage);

static sl_color empty[HEIGHT][WIDTH];

static void remember_the_empty_stage(void) {
  render();
  memcpy(empty, picture, sizeof picture);
}

static bool shows_anything(void) {
  render();
  // Light that passes an obstacle is outlined by rays, which may move it by a level or two.
  for (size_t i = 0; i < sizeof picture; i++)
    if (abs(((const uint8_t *)empty)[i] - ((const uint8_t *)picture)[i]) > 3) return true;
  return false;
}

TEST(zero, a_door_sinks_and_fades_to_nothing) {
  light_in_the_dark((sl_vec2){0, 0}, 99, 0, WHITE);
  remember_the_empty_stage();
  sl_id door = add(box(15, -9, 20, 9), (sl_material){0});
  for (int step = 2; step >= -1; step--) {
    sl_material sinking = sl_material_default();
    sl_material fading = sinking;
    sinking.height = 0.1 * step;
    fading.side.color.a = step > 0 ? 9 * step : 0;
    for (int i = 0; i < 2; i++) {
      OK(sl_view_set_material(view, door, i ? &fading : &sinking));
      light_in_the_dark((sl_vec2){0, 0}, 99, 0, WHITE);
      CHECK(shows_anything() == (step > 0), "step %d of way %d", step, i);
    }
  }
}

TEST(zero, a_sprite_shrinks_and_fades_to_nothing) {
  remember_the_empty_stage();
  for (int i = 0; i < 9; i++) {
    sl_sprite sprite = sl_sprite_default();
    double size = 1 - i % 3;
    sprite.position.x = 10;
    if (i / 3 == 0) sprite.height = size;
    if (i / 3 == 1) sprite.width = size;
    if (i / 3 == 2) sprite.color.a = size > 0 ? 30 : 0;
    frame.sprites = &sprite;
    frame.sprite_count = 1;
    CHECK(shows_anything() == (size > 0), "case %d", i);
  }
}

TEST(zero, a_light_dies_to_nothing) {
  light_in_the_dark((sl_vec2){-999, 0}, 1, 0, WHITE);
  remember_the_empty_stage();
  for (int i = 0; i < 24; i++) {
    sl_light light = sl_light_at((sl_vec2){10, 0}, i < 12 ? 30 : SL_UNLIMITED);
    double *fields[] = {&light.paint.intensity, &light.paint.reach, &light.eye.range,
                        &light.eye.fov};
    *fields[i / 3 % 4] = 2 - 2 * (i % 3);
    light.radius = -1;
    OK(sl_view_set_light(view, 0, scene, &light, sl_rgb(WHITE)));
    CHECK(shows_anything() == (i % 3 == 0), "case %d", i);
  }
}

TEST(zero, the_eye_and_the_fog_reach_zero_and_angles_stop_at_their_limits) {
  add(wall_at(20), flat(RED, 0, 0));
  frame = sl_frame_default(WIDTH, HEIGHT);
  frame.fov = SL_PI / 2;
  for (int height = 0; height >= -1; height--) {
    frame.eye_height = height;
    render();
    expect_rows(100, RED, 10, 60);
  }
  const double angles[] = {-9, -0.1, 0, SL_PI / 2, SL_PI, 9};
  for (int i = 0; i < 36; i++) {
    frame.fov = angles[i % 6];
    frame.pitch = angles[i / 6];
    render();
  }
  CHECK(color_at(100, 60) != 0 && color_at(100, 60) >> 24 == 0);

  frame = sl_frame_default(WIDTH, HEIGHT);
  look = sl_look_default();
  look.fog = sl_rgb(GREEN);
  look.fog_distance = 0;
  render();
  expect_rows(7, GREEN, 0, HEIGHT);
}

TEST(zero, structs_of_zeros_look_like_the_defaults) {
  sl_sprite sprite = {.position = {10, 2}};
  frame = (sl_frame){WIDTH, HEIGHT, .sprites = &sprite, .sprite_count = 1};
  look = (sl_look){0};
  sl_id id = add(box(15, -9, 20, 0), (sl_material){0});
  remember_the_empty_stage();

  sprite = sl_sprite_default();
  sprite.position = (sl_vec2){10, 2};
  frame = sl_frame_default(WIDTH, HEIGHT);
  frame.sprites = &sprite;
  frame.sprite_count = 1;
  look = sl_look_default();
  sl_material material = sl_material_default();
  OK(sl_view_set_material(view, id, &material));
  CHECK(!shows_anything());
}
