// Fog against masks, and its saved forms.
#include "room.h"
#include "support/allocator.h"
#include "support/random.h"

enum { WIDTH = 90, HEIGHT = 70 };
static const sl_mask layout = {NULL, WIDTH, HEIGHT, 0, {-20, -10}, {2, 2}};
static const sl_pixel_box everywhere = {0, 0, WIDTH, HEIGHT};

static sl_fog *fog;
static uint8_t levels[HEIGHT][WIDTH];

static void open_fog(void) {
  open_room();
  OK(sl_fog_create(NULL, &layout, &fog));
}

static void close_fog(void) {
  sl_fog_destroy(fog);
  close_room();
}

FIXTURE(fog, open_fog, close_fog);

static void look(double x, double y, double range) {
  sl_light sight = sl_light_at((sl_vec2){x, y}, range);
  OK(sl_fog_reveal(fog, painter, scene, &sight));
  sl_fog_read(fog, everywhere, levels[0]);
}

TEST(fog, holds_what_a_mask_would) {
  rng random = {1};
  for (int trial = 0; trial < 40; trial++) {
    add(sl_circle((sl_vec2){random_real(&random, 0, 150), random_real(&random, 0, 120)}, 2));
    sl_light sight = {.eye = sl_eye_at((sl_vec2){random_int(&random, -40, 180), 60})};
    if (trial % 4) sight.eye.range = random_real(&random, 5, 150);
    if (trial % 3 == 0) sight.eye.fov = trial / 8.0;
    uint8_t painted[HEIGHT][WIDTH] = {{0}};
    sl_mask mask = layout;
    mask.pixels = painted[0];
    OK(sl_paint_light(painter, scene, &sight, &mask));
    sl_fog_clear(fog);
    OK(sl_fog_reveal(fog, painter, scene, &sight));
    sl_fog_read(fog, everywhere, levels[0]);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
      int own = levels[i / WIDTH][i % WIDTH], right = painted[i / WIDTH][i % WIDTH];
      CHECK_NEAR(own, right, right % 255 ? 130 : 0, "trial %d, pixel %d", trial, i);
    }
  }
}

TEST(fog, views_join_without_a_seam) {
  sl_light sight = sl_light_at((sl_vec2){71, 61}, 500);
  sight.eye.fov = SL_PI / 4;
  for (int i = 0; i < 8; i++) {
    sight.eye.angle = (i + 0.5) * SL_PI / 4;
    OK(sl_fog_reveal(fog, painter, scene, &sight));
  }
  sl_fog_read(fog, everywhere, levels[0]);
  for (int i = 0; i < WIDTH * HEIGHT; i++) CHECK(levels[i / WIDTH][i % WIDTH] == 255, "%d", i);
}

TEST(fog, remembers_what_a_light_shows_of_a_wall_and_nothing_behind_it) {
  add_plan("..##.#|..##.#|..##.#|", 16);
  look(8, 24, SL_UNLIMITED);
  CHECK(sl_fog_is_explored(fog, (sl_vec2){55, 24}) && !sl_fog_is_explored(fog, (sl_vec2){57, 24}));
  CHECK(!sl_fog_is_explored(fog, (sl_vec2){85, 24}) && !sl_fog_is_explored(fog, (sl_vec2){NAN, 0}));
  CHECK(!sl_fog_is_explored(fog, (sl_vec2){-21, 24}));
}

TEST(fog, a_house_three_tiles_deep_is_whole_once_seen_from_both_sides) {
  add_plan(".......|.#####.|.#####.|.#####.|.......|", 16);
  look(56, 8, SL_UNLIMITED);
  look(56, 72, SL_UNLIMITED);
  for (int y = 17; y < 64; y += 2) CHECK(sl_fog_is_explored(fog, (sl_vec2){56, y}), "%d", y);
}

// Walls that are explored already are passed over, which must lose nothing.
TEST(fog, a_view_adds_all_that_it_would_show_alone) {
  rng random = {2};
  add_plan("########|#..##..#|#......#|#.#..#.#|#.#....#|########|", 16);
  add(sl_circle((sl_vec2){70, 40}, 5));
  sl_fog *alone = NULL;
  OK(sl_fog_create(NULL, &layout, &alone));
  for (int trial = 0; trial < 200; trial++) {
    if (trial % 10 == 0) sl_fog_clear(fog);
    sl_vec2 at = {random_real(&random, 16, 112), random_real(&random, 16, 80)};
    sl_light sight = sl_light_at(at, random_real(&random, 10, 90));
    look(at.x, at.y, sight.eye.range);
    sl_fog_clear(alone);
    OK(sl_fog_reveal(alone, painter, scene, &sight));
    uint8_t own[WIDTH * HEIGHT];
    sl_fog_read(alone, everywhere, own);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
      CHECK(levels[i / WIDTH][i % WIDTH] >= own[i], "trial %d, pixel %d", trial, i);
  }
  sl_fog_destroy(alone);
}

TEST(fog, versions_grow_only_where_something_new_was_seen) {
  sl_pixel_box near = {0, 0, 20, 20}, far = {64, 48, 99, 99};
  look(0, 0, 20);
  uint64_t version = sl_fog_version(fog, near);
  CHECK(version > 0 && sl_fog_version(fog, far) == 0);
  look(0, 0, 15);
  look(140, 110, 10);
  CHECK(sl_fog_version(fog, near) == version && sl_fog_version(fog, far) > version);
  sl_fog_clear(fog);
  CHECK(sl_fog_version(fog, near) > version);
}

TEST(fog, a_save_is_small_and_comes_back_whole) {
  add(box(60, 40, 70, 50));
  look(30, 30, 70);
  look(160, 100, 30);
  uint8_t saved[1024], again[HEIGHT][WIDTH];
  size_t size = sl_fog_save(fog, saved, sizeof saved);
  CHECK(size < WIDTH * HEIGHT / 16 && size == sl_fog_save(fog, NULL, 0), "%zu", size);
  sl_fog_clear(fog);
  OK(sl_fog_restore(fog, saved, size));
  for (size_t length = 0; length < size; length++)
    CHECK(sl_fog_restore(fog, saved, length) == SL_ERROR_ARGUMENT);
  sl_fog_read(fog, everywhere, again[0]);
  CHECK(memcmp(again, levels, sizeof again) == 0);
  int refused = 0;
  for (size_t bit = 0; bit < 8 * size; bit++) {
    saved[bit / 8] ^= 1 << bit % 8;
    refused += sl_fog_restore(fog, saved, size) == SL_ERROR_ARGUMENT;
    saved[bit / 8] ^= 1 << bit % 8;
  }
  CHECK(refused > 32);
}

// These bytes are written out by hand from the format's description, and must always be read.
TEST(fog, version_2_is_as_described) {
  // 011 011: 2 by 2. 011 011 1 00101: fresh, 2 changes, at 0 and 4. 1: the same.
  // 010 1 0001001: shifted, by 0 and by 4. 011 1: fresh, with none.
  const uint8_t bytes[] = {'S', 'L', 'F', 2, 0x6d, 0xb9, 0x6a, 0x25, 0xc0};
  sl_fog *tiny = NULL;
  OK(sl_fog_create(NULL, &(sl_mask){.width = 2, .height = 2}, &tiny));
  OK(sl_fog_restore(tiny, bytes, sizeof bytes));
  uint8_t own[4], saved[16];
  sl_fog_read(tiny, (sl_pixel_box){0, 0, 2, 2}, own);
  CHECK(own[0] == 255 && own[1] == 0 && own[2] == 128 && own[3] == 128);
  CHECK(sl_fog_save(tiny, saved, sizeof saved) == sizeof bytes &&
        !memcmp(saved, bytes, sizeof bytes));
  CHECK(sl_fog_restore(fog, bytes, sizeof bytes) == SL_ERROR_ARGUMENT);
  sl_fog_destroy(tiny);
}

TEST(fog, a_save_never_has_the_size_of_version_1) {
  for (uint32_t width = 1; width < 12; width++) {
    sl_fog *tiny = NULL;
    OK(sl_fog_create(NULL, &(sl_mask){.width = width, .height = 1}, &tiny));
    uint8_t saved[16];
    size_t size = sl_fog_save(tiny, saved, sizeof saved);
    CHECK(size != width);
    OK(sl_fog_restore(tiny, saved, size));
    sl_fog_destroy(tiny);
  }
}

TEST(fog, a_byte_a_pixel_is_restored) {
  uint8_t old[WIDTH * HEIGHT];
  for (int i = 0; i < WIDTH * HEIGHT; i++) old[i] = (uint8_t)i;
  OK(sl_fog_restore(fog, old, sizeof old));
  sl_fog_read(fog, everywhere, levels[0]);
  for (int i = 0; i < WIDTH * HEIGHT; i++) {
    int x = i % WIDTH, y = i / WIDTH;
    CHECK_NEAR(levels[y][x], old[i], old[i] % 255 ? 32 : 0);
    CHECK(sl_fog_is_explored(fog, (sl_vec2){2 * x - 19, 2 * y - 9}) == (old[i] >= 128));
  }
}

TEST(fog, bad_input_is_named_and_every_allocation_may_fail) {
  sl_fog *own = NULL;
  CHECK(sl_fog_create(NULL, &(sl_mask){.width = 4}, &own) == SL_ERROR_EMPTY);
  CHECK(sl_fog_create(NULL, &(sl_mask){.width = 4, .height = 40000}, &own) == SL_ERROR_LIMIT);
  sl_light sight = sl_light_at((sl_vec2){50, 50}, 30);
  for (size_t nth = 1, failures = 1; failures > 0; nth++, own = NULL) {
    ledger book = {.fail_at = nth};
    sl_allocator allocator = ledger_allocator(&book);
    sl_status status = sl_fog_create(&allocator, &layout, &own);
    if (status == SL_OK) status = sl_fog_reveal(own, painter, scene, &sight);
    if (status == SL_OK) status = sl_fog_restore(own, levels[0], sizeof levels);
    CHECK(status == (book.failures ? SL_ERROR_MEMORY : SL_OK));
    sl_fog_destroy(own);
    CHECK(book.blocks == 0);
    failures = book.failures;
  }
}
