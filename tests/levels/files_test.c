// What holds for every format: encodings, cut-off files, conversion and safe writing.
#include "compare.h"
#include "reading.h"
#include "support/allocator.h"
#include "support/random.h"

#include <iconv.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

FIXTURE(files, NULL, end_test);

static const char *const samples[] = {
    MAPS "cellar.tmx",    MAPS "cellar.tmj",    MAPS "old.json",
    MAPS "encodings.tmx", MAPS "caves.ldtk",    MAPS "yard.geojson",
    MAPS "yard.wkt",      MAPS "maze.txt",      MAPS "maze.csv",
    MAPS "maze.map",      MAPS "fences.csv",    MAPS "crypt.dd2vtt",
    MAPS "tiny.geojson",  MAPS "world/inn.tmx", PROJECT_DIR "/levels/demo.geojson"};
enum { SAMPLE_COUNT = sizeof samples / sizeof *samples };

static void expect_same(const sl_level *a, const sl_level *b, const char *name) {
  const char *difference = level_difference(a, b);
  CHECK(!difference, "%s: %s differs", name, difference);
}

static char *with_line_ends(const char *text, const char *line_end) {
  char *changed = repeated("  ", strlen(text));
  char *at = changed;
  for (; *text; text++) at = stpcpy(at, *text == '\n' ? line_end : (char[]){*text, '\0'});
  return changed;
}

TEST(files, line_ends_and_byte_order_marks_change_nothing) {
  for (size_t i = 0; i < SAMPLE_COUNT; i++) {
    const char *text = file_text(samples[i]);
    const sl_level *clean = read_level(text, NULL);
    char *marked = formatted("\xEF\xBB\xBF\r\n%s\r\n", with_line_ends(text, "\r\n"));
    expect_same(clean, read_level(marked, NULL), samples[i]);
    expect_same(clean, read_level(with_line_ends(text, "\r"), NULL), samples[i]);

    size_t left = strlen(marked);
    size_t room = 2 * left;
    char *wide = repeated(" ", room);
    char *end = wide;
    iconv_t converter = iconv_open(i % 2 ? "UTF-16LE" : "UTF-16BE", "UTF-8");
    CHECK(iconv(converter, &marked, &left, &end, &room) == 0);
    iconv_close(converter);
    sl_level *level = sl_level_read(wide, (size_t)(end - wide), MAPS "text", NULL, NULL);
    CHECK(level, "%s", samples[i]);
    expect_same(clean, level, samples[i]);
    sl_level_destroy(level);
  }
}

TEST(files, xml_and_json_cut_anywhere_are_refused) {
  for (size_t i = 0; i < 6; i++) {
    const char *text = file_text(samples[i]);
    for (size_t size = 0; size < strlen(text) - 1; size += 3) {
      sl_level_error error;
      CHECK(!sl_level_read(text, size, "cut", NULL, &error));
      if (error.fault != SL_LEVEL_MALFORMED || strncmp(error.message, "cut: ", 5) != 0)
        FAIL("%s", error.message);
    }
  }
}

TEST(files, unreadable_files_are_named) {
  sl_level_error error;
  CHECK(!sl_level_open(MAPS "gone", NULL, &error) && strstr(error.message, "gone: cannot open"));
  CHECK(!sl_level_open(MAPS, NULL, &error) && error.fault == SL_LEVEL_IO);
  CHECK(!sl_level_open(BUILD_DIR "/levels_test", NULL, &error) &&
        strstr(error.message, "not a level"));
  const char *huge = scratch_file("huge", "#");
  CHECK(truncate(huge, SL_LEVEL_MAX_FILE + 1) == 0);
  CHECK(!sl_level_open(huge, NULL, &error) && error.fault == SL_LEVEL_LIMIT);
}

static const sl_level *through(const sl_level *level, sl_level_output output) {
  const char *path = scratch_file("copy", NULL);
  unlink(path);
  CHECK(sl_level_save(level, output, path, NULL));
  return open_level(path, NULL);
}

TEST(files, geojson_reads_back_the_same) {
  for (size_t i = 0; i < SAMPLE_COUNT; i++) {
    const sl_level *level = open_level(samples[i], NULL);
    const sl_level *copy = through(level, SL_LEVEL_GEOJSON);
    expect_same(level, copy, samples[i]);
    CHECK(copy->warning_count == 0);
  }
}

TEST(files, an_edited_outline_overrules_its_grid) {
  through(read_level("#.", NULL), SL_LEVEL_GEOJSON);
  char *text = file_text(scratch_file("copy", NULL));
  strstr(text, "[0, 1]")[4] = '7';
  const sl_level *edited = read_level(text, NULL);
  CHECK(strstr(outlines(edited), "0 7") && warns(edited, "differs"));
}

TEST(files, wkt_outlines_cover_just_the_solid_cells) {
  enum { SIDE = 7 };
  rng random = {6};
  for (int round = 0; round < 150; round++) {
    char *text = repeated("#######\n", SIDE);
    for (char *at = text + 1; *at; at++) {
      if (*at == '#' && random_int(&random, 0, 9) < 1 + round % 6) *at = '.';
    }
    const sl_level *level = through(read_level(text, NULL), SL_LEVEL_WKT);
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
      int column = cell % SIDE;
      int row = cell / SIDE;
      int covers = 0;
      for (size_t i = 0; i < level->obstacle_count; i++)
        covers += sl_contains_point(&level->obstacles[i].shape, (sl_vec2){column + 0.5, row + 0.5});
      if (covers != (text[row * (SIDE + 1) + column] == '#')) FAIL("cell %d of\n%s", cell, text);
    }
  }
}

TEST(files, wkt_says_what_it_loses) {
  char text[200];
  CHECK(!sl_level_wkt_losses(read_level("POINT (1 2)", NULL), text, sizeof text) && !*text);
  CHECK(sl_level_wkt_losses(open_level(MAPS "maze.txt", NULL), text, sizeof text));
  CHECK_TEXT(text, "markers, tile grids (they become polygons), tile numbers");
}

TEST(files, a_failed_write_leaves_the_old_file) {
  const sl_level *level = open_level(MAPS "cellar.tmx", NULL);
  const char *path = scratch_file("kept.geojson", "precious");
  struct rlimit before;
  getrlimit(RLIMIT_FSIZE, &before);
  signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, before.rlim_max});
  sl_level_error error;
  bool saved = sl_level_save(level, SL_LEVEL_GEOJSON, path, &error);
  setrlimit(RLIMIT_FSIZE, &before);
  CHECK(!saved && strstr(error.message, "kept.geojson: cannot write it: File too large"), "%s",
        error.message);
  CHECK_TEXT(file_text(path), "precious");
  CHECK(!sl_level_save(level, SL_LEVEL_WKT, scratch_file("no/folder", NULL), NULL));
}

TEST(files, a_write_keeps_links_and_permissions) {
  const char *path = scratch_file("private", "old");
  const char *link = scratch_file("link", NULL);
  CHECK(chmod(path, 0660) == 0 && symlink(path, link) == 0);
  CHECK(sl_level_write_file(link, "new", 3, NULL));
  struct stat status;
  CHECK(stat(path, &status) == 0 && (status.st_mode & 0777) == 0660);
  CHECK_TEXT(file_text(path), "new");
}

TEST(files, a_scene_gets_every_obstacle_in_its_place) {
  const sl_level *level = open_level(MAPS "yard.geojson", NULL);
  sl_scene *scene = sl_scene_create(NULL);
  sl_id ids[4];
  CHECK(sl_level_add_to_scene(level, scene, ids) == SL_OK);
  sl_ray ray = sl_ray_along((sl_vec2){0.5, 40}, (sl_vec2){0, 1});
  sl_hit hit;
  CHECK(sl_cast(scene, &ray, NULL, &hit) && hit.id == ids[3] && hit.distance == 12 &&
        hit.cell == 3);
  sl_scene_destroy(scene);
}

TEST(files, a_scene_that_runs_out_of_memory_gets_nothing) {
  const sl_level *level = open_level(MAPS "yard.geojson", NULL);
  sl_status status = SL_ERROR_MEMORY;
  size_t failures = 0;
  for (; status == SL_ERROR_MEMORY; failures++) {
    ledger book = {0};
    sl_allocator allocator = ledger_allocator(&book);
    sl_scene *scene = sl_scene_create(&allocator);
    ledger_fail_after(&book, failures + 1);
    status = sl_level_add_to_scene(level, scene, NULL);
    CHECK(sl_scene_summarize(scene).obstacles == (status == SL_OK ? 4 : 0));
    sl_scene_destroy(scene);
  }
  CHECK(status == SL_OK && failures > 4);
}

TEST(files, the_demo_is_built_in) {
  sl_level *demo = sl_level_demo();
  CHECK(demo && sl_level_find_marker(demo, "start") && demo->warning_count == 0);
  expect_same(demo, open_level(PROJECT_DIR "/levels/demo.geojson", NULL), "the demo");
  sl_level_destroy(demo);
}

static void note_progress(void *context, const char *stage, double fraction) {
  CHECK(*stage && fraction >= 0 && fraction <= 1);
  *(int *)context += fraction > 0;
}

TEST(files, a_long_load_reports_progress) {
  int reports = 0;
  read_level(repeated("POINT (1 2)\n", 10000),
             OPTIONS(.progress = note_progress, .progress_context = &reports));
  CHECK(reports >= 2);
}
