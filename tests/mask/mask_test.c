// Masks against the area of each pixel's own clipped polygon, and against closed forms.
#include "room.h"
#include "support/allocator.h"
#include "support/random.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 100, MOST_POINTS = 2048 };

static sl_region *region;
static uint8_t bytes[SIDE][SIDE];
static const sl_mask square = {bytes[0], SIDE, SIDE, 0, {0, 0}, {0, 0}};

static void open_masks(void) {
  open_room();
  region = sl_region_create(NULL);
}

static void close_masks(void) {
  sl_region_destroy(region);
  close_room();
}

FIXTURE(mask, open_masks, close_masks);

static void paint_afresh(const sl_light *light) {
  memset(bytes, 0, sizeof bytes);
  OK(sl_paint_light(painter, scene, light, &square));
}

static sl_light even_light(double x, double y, double radius) {
  return (sl_light){.eye = sl_eye_at((sl_vec2){x, y}), .radius = radius};
}

// Keeps the part with x at least 0, and then turns the unit square by a quarter.
static size_t clip_and_turn(const sl_vec2 *from, size_t count, sl_vec2 *to) {
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    sl_vec2 a = from[i];
    sl_vec2 b = from[(i + 1) % count];
    if (a.x >= 0) to[kept++] = (sl_vec2){1 - a.y, a.x};
    if ((a.x >= 0) != (b.x >= 0))
      to[kept++] = (sl_vec2){1 - a.y - (b.y - a.y) * a.x / (a.x - b.x), 0};
  }
  return kept;
}

static double covered_share(const sl_mask *mask, uint32_t x, uint32_t y) {
  static sl_vec2 points[2][MOST_POINTS];
  size_t count = sl_region_count(region);
  const sl_vec2 *outline = sl_region_points(region);
  for (size_t i = 0; i < count; i++)
    points[0][i] = (sl_vec2){(outline[i].x - mask->origin.x) / mask->pixel_size.x - x,
                             (outline[i].y - mask->origin.y) / mask->pixel_size.y - y};
  for (int i = 0; i < 4; i++) count = clip_and_turn(points[i % 2], count, points[1 - i % 2]);
  double twice = 0;
  for (size_t i = 0; i < count; i++) {
    sl_vec2 next = points[0][(i + 1) % count];
    twice += points[0][i].x * next.y - points[0][i].y * next.x;
  }
  return fabs(twice) / 2;
}

static void check_random_mask(rng *random, bool aligned) {
  sl_mask mask = {.width = random_int(random, 1, 100), .height = random_int(random, 1, 24)};
  mask.pixel_size.x =
      (aligned ? 1 : random_real(random, 0.2, 2)) * (random_int(random, 0, 3) ? 1 : -1);
  mask.pixel_size.y =
      (aligned ? 2 : random_real(random, 0.2, 5)) * (random_int(random, 0, 3) ? 1 : -1);
  mask.origin.x = random_int(random, 30, 70) - mask.pixel_size.x * floor(mask.width / 2.0);
  mask.origin.y = random_int(random, 30, 70) - mask.pixel_size.y * floor(mask.height / 2.0);
  size_t stride = mask.width + 3;
  uint8_t *buffer = calloc(stride, mask.height);
  bool upward = random_int(random, 0, 1);
  mask.pixels = buffer + (upward ? stride * (mask.height - 1) : 0);
  mask.stride = upward ? -(ptrdiff_t)stride : (ptrdiff_t)stride;
  OK(sl_paint_region(painter, region, NULL, &mask));
  for (uint32_t y = 0; y < mask.height; y++) {
    for (uint32_t x = 0; x < stride; x++) {
      double right = x < mask.width ? 255 * covered_share(&mask, x, y) : 0;
      uint8_t painted = mask.pixels[y * mask.stride + x];
      if (fabs(painted - right) > 0.51) FAIL("(%u, %u) is %d, not %g", x, y, painted, right);
    }
  }
  free(buffer);
}

TEST(mask, each_pixel_gets_its_covered_share) {
  rng random = {4};
  for (int i = 0; i < 90; i++) {
    if (i % 6 == 0) {
      sl_vec2 at = {random_int(&random, 0, 99), random_int(&random, 0, 99)};
      add(i % 24 ? box(at.x, at.y, at.x + 6, at.y + 4) : sl_circle(at, 3));
    }
    sl_eye eye = sl_eye_at((sl_vec2){random_int(&random, 20, 80), random_int(&random, 20, 80)});
    if (i % 2) eye.range = random_real(&random, 0.3, 70);
    if (i % 5 == 0) eye.fov = random_real(&random, 0, 6);
    eye.angle = i;
    OK(sl_visibility(scene, &eye, NULL, region));
    check_random_mask(&random, i % 3 == 0);
  }
}

TEST(mask, far_corners_cost_no_precision) {
  sl_eye eye = {{10, 10}, 1e14, SL_PI / 8, SL_PI / 4, NULL, 0};
  OK(sl_visibility(scene, &eye, NULL, region));
  OK(sl_paint_region(painter, region, NULL, &square));
  for (int i = 11; i < SIDE - 1; i++) {
    CHECK_NEAR(bytes[i][i], 127.5, 0.5);
    CHECK(bytes[i][i + 1] == 255 && bytes[i + 1][i] == 0 && bytes[9][i] == 0);
  }
}

TEST(mask, falloffs_follow_their_formulas) {
  for (int i = 0; i < 12; i++) {
    sl_light light = sl_light_at((sl_vec2){47.3, 52.1}, i < 4 ? 80 : SL_UNLIMITED);
    light.paint =
        (sl_paint){i < 8 ? 0.75 : 3, (sl_falloff)(i % 4), i < 4 ? 0 : 40, SL_BLEND_ADD, false};
    paint_afresh(&light);
    for (int j = 0; j < SIDE * SIDE; j += 7) {
      int x = j % SIDE;
      int y = j / SIDE;
      double t = fmin(hypot(x + 0.5 - 47.3, y + 0.5 - 52.1) / (i < 4 ? 80 : 40), 1);
      const double faded[] = {1, 1 - t, pow(1 - t * t, 2), pow(1 - t, 2)};
      CHECK_NEAR(bytes[y][x], 255 * fmin(light.paint.intensity * faded[i % 4], 1), 0.51);
    }
  }
}

TEST(mask, a_value_that_falls_to_zero_or_below_gives_no_light) {
  for (int i = 0; i < 8; i++) {
    sl_light light = sl_light_at((sl_vec2){50.5, 50.5}, 40);
    double *values[] = {&light.paint.intensity, &light.paint.reach, &light.eye.range,
                        &light.eye.fov};
    light.radius = -1;
    paint_afresh(&light);
    CHECK(bytes[50][50] == 255);
    *values[i / 2] = i % 2 ? -0.1 : 0;
    paint_afresh(&light);
    for (int j = 0; j < SIDE * SIDE; j++) CHECK(bytes[j / SIDE][j % SIDE] == 0, "case %d", i);
  }
}

TEST(mask, zeros_in_a_paint_that_was_not_constructed_are_the_defaults) {
  sl_light light = sl_light_at((sl_vec2){50.5, 50.5}, 40);
  light.paint = (sl_paint){.falloff = SL_FALLOFF_LINEAR};
  paint_afresh(&light);
  CHECK(bytes[50][50] == 255 && bytes[50][80] == 64);
}

TEST(mask, lights_add_up_or_keep_the_maximum) {
  sl_light light = even_light(50, 50, 0);
  light.paint.intensity = 0.4;
  for (sl_blend blend = SL_BLEND_ADD; blend <= SL_BLEND_MAX; blend++) {
    for (int i = 0; i < SIDE * SIDE; i++) bytes[i / SIDE][i % SIDE] = (uint8_t)i;
    light.paint.blend = blend;
    OK(sl_paint_light(painter, scene, &light, &square));
    for (int i = 0; i < SIDE * SIDE; i++) {
      int expected = (int)(blend ? fmax(i % 256, 102) : fmin(i % 256 + 102, 255));
      CHECK(bytes[i / SIDE][i % SIDE] == expected);
    }
  }
}

TEST(mask, a_penumbra_is_the_share_of_the_disc_in_sight) {
  add(sl_segment((sl_vec2){50, 50}, (sl_vec2){50, 500}));
  sl_light light = even_light(20, 50, 8);
  paint_afresh(&light);
  for (int y = 0; y < SIDE; y++) {
    // The line from the pixel through the wall's end cuts the disc this far from its centre.
    double cut = fmax(fmin(30 * sin(atan2(y + 0.5 - 50, 40.5)) / 8, 1), -1);
    CHECK_NEAR(bytes[y][90], 255 * (acos(cut) - cut * sqrt(1 - cut * cut)) / SL_PI, 2.5);
  }
}

TEST(mask, a_disc_that_pokes_through_a_wall_does_not_leak) {
  sl_id id = add(wall_at(50));
  for (int i = 0; i < 12; i++) {
    sl_shape solid = box(50, -500, 51, 500);
    if (i == 6) OK(sl_scene_set_shape(scene, id, &solid));
    sl_light light = even_light(i == 11 ? 50 : 50 - pow(10, -2 * (i % 6)), 50, 9);
    paint_afresh(&light);
    for (int j = 0; j < SIDE * SIDE; j++)
      if (bytes[j / SIDE][j % SIDE] != (j % SIDE < 50 ? 255 : 0)) FAIL("%d: %d", i, j);
  }
}

TEST(mask, a_soft_light_on_a_thin_wall_lights_both_sides) {
  add(wall_at(50));
  sl_light light = even_light(50, 50, 5);
  paint_afresh(&light);
  CHECK(bytes[50][20] == 255 && bytes[50][80] == 255, "%d %d", bytes[50][20], bytes[50][80]);
}

TEST(mask, clip_boxes_filters_and_empty_things) {
  sl_light light = even_light(20, 20, 0);
  light.filter.ignore = add(wall_at(25));
  light.eye.clip = &(sl_box){{10, 10}, {30, 30}};
  light.eye.arc_tolerance = 0.01;
  paint_afresh(&light);
  CHECK(bytes[20][29] == 255 && bytes[20][30] == 0);
  OK(sl_paint_light(painter, scene, &light, &(sl_mask){0}));
  light.eye.range = 0;
  paint_afresh(&light);
  OK(sl_paint_region(painter, region, NULL, &square));
  CHECK(bytes[20][20] == 0);
}

TEST(mask, bad_input_is_named) {
  const struct {
    sl_mask mask;
    sl_paint paint;
    sl_status status;
  } cases[] = {{{bytes[0], SL_MAX_SIDE + 1, .height = 1}, .status = SL_ERROR_LIMIT},
               {{bytes[0], 1, .height = SL_MAX_SIDE + 1}, .status = SL_ERROR_LIMIT},
               {{bytes[0], 9, 9, .stride = -8}, .status = SL_ERROR_ARGUMENT},
               {{bytes[0], 9, 9, .origin = {NAN, 0}}, .status = SL_ERROR_NOT_FINITE},
               {{bytes[0], 9, 9, .pixel_size = {1, 1e16}}, .status = SL_ERROR_TOO_LARGE},
               {square, {.intensity = NAN}, SL_ERROR_NOT_FINITE},
               {square, {.reach = NAN}, SL_ERROR_NOT_FINITE},
               {square, {.falloff = (sl_falloff)4}, SL_ERROR_ARGUMENT},
               {square, {.blend = (sl_blend)2}, SL_ERROR_ARGUMENT}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    CHECK(sl_paint_region(painter, region, &cases[i].paint, &cases[i].mask) == cases[i].status);
  sl_light light = even_light(5, 5, 1e16);
  CHECK(sl_paint_light(painter, scene, &light, &square) == SL_ERROR_TOO_LARGE);
  light = even_light(NAN, 5, 1);
  CHECK(sl_paint_light(painter, scene, &light, &square) == SL_ERROR_NOT_FINITE);
  light = even_light(5, 5, 0);
  light.wall_depth = NAN;
  CHECK(sl_paint_light(painter, scene, &light, &square) == SL_ERROR_NOT_FINITE);
}

TEST(mask, a_region_that_fails_paints_nothing) {
  sl_eye eye = sl_light_at((sl_vec2){50, 50}, 30).eye;
  OK(sl_visibility(scene, &eye, NULL, region));
  sl_status status = SL_ERROR_MEMORY;
  for (size_t nth = 1; status != SL_OK; nth++) {
    ledger book = {0};
    sl_allocator allocator = ledger_allocator(&book);
    sl_painter *failing = sl_painter_create(&allocator);
    ledger_fail_after(&book, nth);
    status = sl_paint_region(failing, region, NULL, &square);
    CHECK(status == (book.failures ? SL_ERROR_MEMORY : SL_OK));
    CHECK(bytes[50][50] == (book.failures ? 0 : 255));
    sl_painter_destroy(failing);
  }
}

TEST(mask, every_allocation_may_fail_and_none_is_needed_once_warm) {
  add(sl_circle((sl_vec2){60, 50}, 4));
  sl_light light = sl_light_at((sl_vec2){40, 50}, 70);
  light.radius = 2;
  paint_afresh(&light);
  for (size_t nth = 1, failures = 1; failures > 0; nth++) {
    ledger book = {.fail_at = nth};
    sl_allocator allocator = ledger_allocator(&book);
    sl_painter *failing = sl_painter_create(&allocator);
    uint8_t own[SIDE * SIDE] = {0};
    sl_mask mask = {.pixels = own, .width = SIDE, .height = SIDE};
    if (failing) {
      sl_status status = sl_paint_light(failing, scene, &light, &mask);
      if (status == SL_ERROR_MEMORY) status = sl_paint_light(failing, scene, &light, &mask);
      CHECK(status == SL_OK && memcmp(own, bytes, sizeof own) == 0);
      size_t warm = book.requests;
      OK(sl_paint_light(failing, scene, &light, &mask));
      CHECK(book.requests == warm);
    }
    sl_painter_destroy(failing);
    CHECK(book.blocks == 0);
    failures = book.failures;
  }
}
