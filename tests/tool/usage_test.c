// Help, exit codes and messages.
#include "shell.h"

#include <glib.h>

TOOL_SUITE(usage);

TEST(usage, help_lists_every_command_and_its_examples) {
  static const char *const names[] = {"light",   "cast", "sees", "path",
                                      "overlap", "view", "info", "convert"};
  outcome overview = run("sightline --help");
  CHECK(overview.code == 0);
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    CHECK(strstr(overview.out, names[i]));
    outcome help = run("sightline %s --help", names[i]);
    CHECK(help.code == 0 && strstr(help.out, "Examples:\n  sightline"), "%s", names[i]);
  }
  expect_output("sightline help cast", "--bounces N");
  expect_output("sightline --version", SL_VERSION);
}

TEST(usage, the_examples_that_need_no_file_work) {
  outcome done =
      run("for c in '' light cast sees path overlap view info convert; do sightline $c --help;"
          "done | grep -E '^  (sightline|echo) ' | grep -vE 'level\\.|world\\.|crates\\.'"
          "| sed 's/ -o [a-z]*\\.\\(png\\|svg\\)/& --size 64x40/' | sort -u | sh -ex");
  CHECK(done.code == 0, "%s", done.err);
  CHECK(strstr(done.err, "+ sightline convert"));
}

TEST(usage, bad_usage_exits_2) {
  static const char *const cases[][2] = {
      {"sightline", "Usage:"},
      {"sightline shine", "no command 'shine'"},
      {"sightline cast room.wkt --dir 1,0", "'from' is missing"},
      {"sightline info room.wkt --trace grey", "alpha|dark|light"},
      {"sightline light room.wkt --at", "--at needs a value"},
      {"sightline light room.wkt --at 1", "--at takes X,Y"},
      {"sightline light room.wkt --at 1,2,3", "not 3 numbers"},
      {"sightline light room.wkt --at 1,1 --range far", "not 'far'"},
      {"sightline light room.wkt --at 1,1 --bounces 2", "no option '--bounces'"},
      {"sightline light room.wkt --at 1,1 --color puce?", "puce?"},
      {"sightline light room.wkt --at 1,1 -o light.jpg", ".png or .svg"},
      {"sightline light room.wkt --at 1,1 -o a.png --size 0x10", "from 1 to 16384"},
      {"sightline light room.wkt --at 1,1 -o a.png --frame all", "not 'all'"},
      {"sightline light room.wkt more.wkt --at 1,1", "unexpected 'more.wkt'"},
      {"sightline cast room.wkt --from 1,1", "direction is missing"},
      {"sightline cast room.wkt --from 1,1 --dir 1,0 --angle 5", "only one of"},
      {"sightline cast room.wkt --from 1,1 --dir 1,0 --fan 2.5", "whole numbers"},
      {"sightline sees room.wkt --from 1,1", "'to' is missing"},
      {"sightline convert room.wkt -o room.txt", "--format"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) expect_refusal(cases[i][0], 2, cases[i][1]);
}

TEST(usage, bad_input_exits_1) {
  write_file("cut.wkt", "POINT (1 1)\nPOLYGON ((0 0, 1 0,");
  static const char *const cases[][2] = {
      {"sightline info missing.wkt", "missing.wkt"},
      {"sightline info 'missing (copy).wkt'", "missing (copy).wkt"},
      {"sightline info cut.wkt", "cut.wkt: line 2"},
      {"sightline overlap 'POINT (1 1)' 'POLYGON ((0 0'", "the text given"},
      {"sightline light room.wkt --at nan,1", "--at nan"},
      {"sightline light room.wkt --at 1,1e16", "--at 1e+16"},
      {"sightline light room.wkt --at 1,1 --range -1", "--range -1"},
      {"sightline view --eye-height 0", "--eye-height"},
      {"sightline view --wall-height 0", "--wall-height"},
      {"sightline light --at nowhere", "'nowhere'"},
      {"sightline cast room.wkt --from 1,1 --dir 0,0", "direction"},
      {"sightline cast room.wkt --from 1,1 --dir 1,0 --ignore 2", "no obstacle 2"},
      {"sightline sees room.wkt --from 1,1 --to inf,0", "--to inf"},
      {"sightline info room.wkt >/dev/full", "standard output"},
      {"sightline info room.wkt --json >/dev/full", "standard output"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) expect_refusal(cases[i][0], 1, cases[i][1]);
}

TEST(usage, a_failed_write_leaves_the_old_file) {
  static const char *const cases[][2] = {
      {"light", "old.png"}, {"light", "old.svg"}, {"view", "old.png"}, {"convert", "old.geojson"}};
  for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
    write_file(cases[i][1], "precious");
    outcome done =
        run("ulimit -f 1; sightline %s '%s' -o %s %s", cases[i][0],
            PROJECT_DIR "/levels/demo.geojson", cases[i][1], i < 3 ? "--size 160x100" : "");
    CHECK(done.code == 1 && strstr(done.err, cases[i][1]), "%d %s", done.code, done.err);
    CHECK_TEXT(read_file(cases[i][1]), "precious");
  }
  CHECK_TEXT(run("ls -A").out, "old.geojson\nold.png\nold.svg\nroom.wkt\n");
}
