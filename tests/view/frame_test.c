// Buffers, bands, memory and bad input.
#include "stage.h"
#include "support/allocator.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

FIXTURE(frames, open_stage, close_stage);

// Exactly the frame's size, so that the sanitizer sees any stray access.
static uint8_t *drawn(const sl_view *from, const sl_frame *of) {
  uint8_t *pixels = malloc((size_t)4 * of->width * of->height);
  memset(pixels, 7, (size_t)4 * of->width * of->height);
  OK(sl_view_draw(from, &(sl_image){pixels, of->width, of->height, 0}));
  for (size_t i = 0; i < (size_t)of->width * of->height; i++)
    if (pixels[4 * i + 3] != 255) FAIL("pixel %zu was not drawn", i);
  return pixels;
}

// Draws in bands of random heights into an unaligned buffer, with guard bytes round every row.
static void check_bands(rng *random, const uint8_t *whole) {
  size_t row_bytes = (size_t)4 * frame.width;
  size_t stride = row_bytes + random_int(random, 1, 9);
  size_t size = stride * (frame.height + 2);
  uint8_t *actual = memset(malloc(size), 0xa5, size);
  uint8_t *expected = memset(malloc(size), 0xa5, size);
  ptrdiff_t step = random_int(random, 0, 1) ? (ptrdiff_t)stride : -(ptrdiff_t)stride;
  size_t top = 1 + (step > 0 ? stride : stride * frame.height);
  for (uint32_t y = 0; y < frame.height + 30;) {
    uint32_t count = random_int(random, 0, 25);
    OK(sl_view_draw_band(view, &(sl_image){actual + top, frame.width, frame.height, step}, y,
                         count));
    for (; count > 0; count--, y++)
      if (y < frame.height) memcpy(expected + top + y * step, whole + y * row_bytes, row_bytes);
    CHECK(memcmp(actual, expected, size) == 0, "%u by %u, row %u", frame.width, frame.height, y);
  }
  free(actual);
  free(expected);
}

TEST(frames, bands_equal_the_whole_and_stay_inside_the_buffer) {
  rng random = {1};
  for (int sky = 0; sky < 2; sky++) {
    close_stage();
    open_stage();
    OK(build_showcase(scene, view, sky, &frame));
    const uint32_t widths[] = {1, 2, 7, 8, 9, 64, 203, 1100};
    for (int i = 0; i < 16; i++) {
      frame.width = widths[i % 8];
      frame.height = i == 3 ? 1 : random_int(&random, 2, 90);
      frame.angle = random_real(&random, -0.5, 0.5);
      frame.pitch = i < 8 ? 0 : -0.2;
      OK(sl_view_prepare(view, scene, &frame));
      uint8_t *whole = drawn(view, &frame);
      check_bands(&random, whole);
      free(whole);
    }
  }
}

static double extreme(rng *random) {
  const double sizes[] = {0, 1e-300, 1e-30, 1e-9, 0.5, 3, 10, 1e9, 1e15};
  return sizes[random_int(random, 0, 8)];
}

TEST(frames, extreme_numbers_still_fill_the_frame) {
  rng random = {2};
  OK(build_showcase(scene, view, false, &frame));
  sl_id id = add(sl_point((sl_vec2){5, 0}), (sl_material){0});
  add(sl_circle((sl_vec2){6, 0}, 0), flat(RED, 0, 1));
  look = sl_view_look(view);
  for (int i = 0; i < 300; i++) {
    const double fovs[] = {1e-300, 1e-9, 1, 3.14, nextafter(SL_PI, 0)};
    const double pitches[] = {0, 0, 1.5, -1.57, nextafter(SL_PI / 2, 0)};
    sl_sprite sprite = {
        {extreme(&random), 0}, -extreme(&random), extreme(&random), .width = extreme(&random)};
    frame = (sl_frame){9,
                       9,
                       {-extreme(&random), 0},
                       i % 3 ? 0 : extreme(&random),
                       fovs[random_int(&random, 0, 4)],
                       extreme(&random),
                       pitches[random_int(&random, 0, 4)],
                       {0},
                       &sprite,
                       1,
                       i % 4 == 0};
    look.sky = i % 2;
    look.literal = i % 3 == 0;
    look.light_height = extreme(&random);
    look.wall_height = extreme(&random);
    look.fog_distance = extreme(&random);
    look.floor.size = look.walls.size = extreme(&random);
    OK(sl_view_set_look(view, scene, &look));
    OK(sl_view_set_material(view, id, &(sl_material){.base = extreme(&random)}));
    sl_light light = sl_light_at((sl_vec2){1, 1}, fmin(extreme(&random), 1e14));
    if (i % 8 == 0) OK(sl_view_set_light(view, 0, scene, &light, (sl_color){0}));
    OK(sl_view_prepare(view, scene, &frame));
    free(drawn(view, &frame));
  }
}

TEST(frames, a_warm_view_allocates_nothing) {
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  sl_view *counted = sl_view_create(&allocator);
  OK(build_showcase(scene, counted, false, &frame));
  size_t warm = 0;
  for (int i = 0; i < 40; i++) {
    if (i == 20) warm = book.requests;
    frame.angle = i % 20 * 0.3;
    sl_light torch = sl_light_at((sl_vec2){i % 20, 5}, 10);
    OK(sl_view_set_light(counted, 0, scene, &torch, sl_rgb(WHITE)));
    OK(sl_view_prepare(counted, scene, &frame));
    free(drawn(counted, &frame));
  }
  CHECK(book.requests == warm);
  sl_view_destroy(counted);
  CHECK(book.blocks == 0);
}

// More layers in one column than a view has room for at first.
static sl_status add_stairs(sl_scene *into, sl_view *shown) {
  sl_status status = SL_OK;
  for (int i = 0; i < 90 && status == SL_OK; i++) {
    sl_shape stair = box(i < 30 ? -1 : 0.4 * i, -30 - i, 40 - 0.01 * i, 30 + i);
    sl_material material = {.side.color = {200, 3 * i, 9, i % 3 == 2 ? 30 : 255},
                            .height = 0.05 * (i + 1)};
    sl_id id = SL_NO_ID;
    status = sl_scene_add(into, &stair, NULL, &id);
    if (status == SL_OK) status = sl_view_set_material(shown, id, &material);
  }
  return status;
}

TEST(frames, every_allocation_may_fail) {
  uint8_t *right = NULL;
  for (size_t nth = 0, failures = 1; nth < 2 || failures > 0; nth++) {
    ledger book = {.fail_at = nth};
    sl_allocator allocator = ledger_allocator(&book);
    sl_scene *own = sl_scene_create(NULL);
    sl_view *failing = sl_view_create(&allocator);
    sl_status status = failing ? build_showcase(own, failing, false, &frame) : SL_ERROR_MEMORY;
    if (status == SL_OK) status = add_stairs(own, failing);
    frame.width = 8;
    frame.height = 40;
    frame.fov = 0.2;
    frame.sprites = &(sl_sprite){.position = {9, 0}, .texture = SL_TEXTURE_LAMP};
    frame.sprite_count = 1;
    if (status == SL_OK && sl_view_prepare(failing, own, &frame) != SL_OK) {
      CHECK(sl_view_draw(failing, &(sl_image){picture, 8, 40, 0}) == SL_ERROR_ARGUMENT);
      OK(sl_view_prepare(failing, own, &frame));
    }
    if (status == SL_OK) {
      uint8_t *pixels = drawn(failing, &frame);
      if (right) CHECK(memcmp(pixels, right, (size_t)4 * 8 * 40) == 0, "allocation %zu", nth);
      free(right);
      right = pixels;
    }
    CHECK(status == SL_OK || (status == SL_ERROR_MEMORY && book.failures == 1));
    sl_view_destroy(failing);
    sl_scene_destroy(own);
    CHECK(book.blocks == 0);
    failures = book.failures;
  }
  free(right);
}

TEST(frames, materials_come_and_go) {
  enum { WALLS = 100 };
  rng random = {3};
  sl_id ids[WALLS];
  uint32_t colors[WALLS];
  for (int i = 0; i < WALLS; i++) {
    ids[i] = add(sl_segment((sl_vec2){50, i - 50}, (sl_vec2){50, i - 49}), flat(i, 0, 0));
    colors[i] = i;
  }
  for (int round = 0; round < 40; round++) {
    for (int change = 0; change < 30; change++) {
      int i = random_int(&random, 0, WALLS - 1);
      colors[i] = random_int(&random, 0, 2) ? random_int(&random, 0, 9999) : WHITE;
      sl_material material = flat(colors[i], 0, 0);
      OK(sl_view_set_material(view, ids[i], colors[i] == WHITE ? NULL : &material));
    }
    render();
    for (int i = 0; i < WALLS; i++) CHECK(color_at(2 * i, 60) == colors[i]);
  }
}

TEST(frames, the_default_height_suits_the_scene) {
  OK(sl_view_prepare(view, scene, &frame));
  CHECK(sl_view_look(view).wall_height == 1);
  add(box(0, 0, 600, 600), (sl_material){0});
  OK(sl_view_set_look(view, scene, NULL));
  CHECK(sl_view_look(view).wall_height == 100);
  for (int i = 0; i < 40; i++) add(sl_circle((sl_vec2){15 * i, 99}, 1), (sl_material){0});
  OK(sl_view_set_look(view, scene, NULL));
  CHECK(sl_view_look(view).wall_height == 32);
  OK(sl_scene_add_tiles(scene, &(sl_tiles){2, 2, {16, 16}, NULL, 0, 0}, NULL, NULL));
  OK(sl_view_set_look(view, scene, &(sl_look){.sky = true}));
  CHECK(sl_view_look(view).wall_height == 16);
}

TEST(frames, bad_frames_are_named) {
  const sl_sprite sprites[] = {{.position = {NAN, 0}}, {.height = 1e16}, {.texture = 99}};
  const struct {
    sl_frame frame;
    sl_status status;
  } cases[] = {{{.height = 9}, SL_ERROR_EMPTY},
               {{.width = 9}, SL_ERROR_EMPTY},
               {{SL_MAX_SIDE + 1, .height = 9}, SL_ERROR_LIMIT},
               {{9, .height = SL_MAX_SIDE + 1}, SL_ERROR_LIMIT},
               {{9, 9, .position = {1e16, 0}}, SL_ERROR_TOO_LARGE},
               {{9, 9, .angle = NAN}, SL_ERROR_NOT_FINITE},
               {{9, 9, .pitch = NAN}, SL_ERROR_NOT_FINITE},
               {{9, 9, .fov = NAN}, SL_ERROR_NOT_FINITE},
               {{9, 9, .eye_height = HUGE_VAL}, SL_ERROR_NOT_FINITE},
               {{9, 9, .sprites = sprites, .sprite_count = 1}, SL_ERROR_NOT_FINITE},
               {{9, 9, .sprites = sprites + 1, .sprite_count = 1}, SL_ERROR_TOO_LARGE},
               {{9, 9, .sprites = sprites + 2, .sprite_count = 1}, SL_ERROR_ARGUMENT}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    render();
    CHECK(sl_view_prepare(view, scene, &cases[i].frame) == cases[i].status, "case %zu", i);
    CHECK(sl_view_draw(view, &(sl_image){picture, WIDTH, HEIGHT, 0}) == SL_ERROR_ARGUMENT);
    CHECK(sl_view_columns(view).count == 0);
  }
}

TEST(frames, bad_settings_are_named_and_change_nothing) {
  sl_id id = add(wall_at(20), flat(RED, 0, 0));
  render();
  sl_texture texture = 0;
  sl_light light = sl_light_at((sl_vec2){NAN, 0}, 5);
  sl_color white = sl_rgb(WHITE);
  CHECK(sl_view_set_look(view, scene, &(sl_look){.wall_height = 1e16}) == SL_ERROR_TOO_LARGE);
  CHECK(sl_view_set_look(view, scene, &(sl_look){.fog_distance = NAN}) == SL_ERROR_NOT_FINITE);
  CHECK(sl_view_set_look(view, scene, &(sl_look){.floor.texture = 99}) == SL_ERROR_ARGUMENT);
  CHECK(sl_view_set_material(view, SL_NO_ID, NULL) == SL_ERROR_STALE_ID);
  CHECK(sl_view_set_material(view, id, &(sl_material){.base = NAN}) == SL_ERROR_NOT_FINITE);
  CHECK(sl_view_set_material(view, id, &(sl_material){.top.offset.x = NAN}) == SL_ERROR_NOT_FINITE);
  CHECK(sl_view_set_light(view, SL_MAX_LIGHTS, scene, NULL, white) == SL_ERROR_LIMIT);
  CHECK(sl_view_set_light(view, 0, scene, &light, white) == SL_ERROR_NOT_FINITE);
  light = sl_light_at((sl_vec2){0, 0}, NAN);
  CHECK(sl_view_set_light(view, 0, scene, &light, white) == SL_ERROR_NOT_FINITE);
  CHECK(sl_view_add_texture(view, &(sl_image){picture, 0, 1, 0}, &texture) == SL_ERROR_EMPTY);
  CHECK(sl_view_add_texture(view, &(sl_image){picture, 1, 0, 0}, &texture) == SL_ERROR_EMPTY);
  CHECK(sl_view_add_texture(view, &(sl_image){picture, 2, 2, 7}, &texture) == SL_ERROR_ARGUMENT);
  CHECK(sl_view_draw(view, &(sl_image){picture, WIDTH - 1, HEIGHT, 0}) == SL_ERROR_ARGUMENT);
  CHECK(sl_view_draw(view, &(sl_image){picture, WIDTH, HEIGHT - 1, 0}) == SL_ERROR_ARGUMENT);
  CHECK(sl_view_draw(view, &(sl_image){picture, WIDTH, HEIGHT, WIDTH}) == SL_ERROR_ARGUMENT);
  OK(sl_view_draw(view, &(sl_image){picture, WIDTH, HEIGHT, 0}));
  CHECK(color_at(9, 60) == RED);
  OK(sl_view_set_material(view, id, NULL));
  CHECK(sl_view_draw(view, &(sl_image){picture, WIDTH, HEIGHT, 0}) == SL_ERROR_ARGUMENT);
}
