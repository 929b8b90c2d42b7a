#include "reading.h"

#include <string.h>

FIXTURE(grids, NULL, end_test);

TEST(grids, one_maze_in_three_formats) {
  const char *names[][2] = {
      {"maze.txt", "text grid"}, {"maze.csv", "CSV"}, {"maze.map", "Moving AI"}};
  for (size_t i = 0; i < 3; i++) {
    const sl_level *level = open_level(formatted(MAPS "%s", names[i][0]), NULL);
    CHECK_TEXT(level->format, names[i][1]);
    CHECK_TEXT(drawing(level->obstacles), "#####|#...#|#.#..|#####|");
  }
  const sl_level_marker *start = sl_level_find_marker(open_level(MAPS "maze.txt", NULL), "@");
  CHECK(start && start->position.x == 2.5 && start->position.y == 1.5);
}

TEST(grids, as_people_type_them) {
  const char *spellings[] = {"##.\n#.#",
                             "\n\n##.  \r\n#.#\r\n\r\n",
                             "##.\n\n#.#\n",
                             "##\n# #\n",
                             "\t##.\n\t#.#\n",
                             "  # # .\n  # . #\n",
                             "#,#,.\n#,.,#\n",
                             "#\t#\t.\n#\t.\t#\n",
                             "██·\n█·█\n",
                             "# The first level\n##.\n#.#\n",
                             "110\n101\n",
                             "1,1,0,\n1,0,1\n",
                             " 1  1  0\n12  0  1\n",
                             "sep=;\n\"1\";\"1\";\"0\"\n1E+00;0;1.0\n;;\n",
                             "1\t1\t\n1\t\t1\n",
                             "[\n [1, 1, 0],\n [1, 0, 1]\n]\n",
                             "0,0,-1\n-2147483648,-1,5\n",
                             "Type  Octile\nWIDTH 3\nheight 2\n\nmap\n@t.\n\nT.@\n"};
  for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++)
    CHECK_TEXT(drawing(read_level(spellings[i], NULL)->obstacles), "##.|#.#|", "%s", spellings[i]);
}

TEST(grids, blanks_are_floor_where_there_are_no_dots) {
  CHECK_TEXT(drawing(read_level("# #\n\n # ", NULL)->obstacles), "#.#|...|.#.|");
}

TEST(grids, doubts_are_voiced) {
  CHECK(warns(read_level("#.X\n###", NULL), "\"X\": taken as open floor"));
  CHECK(warns(read_level("#.\n###", NULL), "Line 1 is shorter"));
  CHECK(warns(read_level("#.\n\n##", NULL), "Blank lines"));
  CHECK(warns(read_level("0,1\n2,0", NULL), "--property"));
  expect_refusal("X.X\n...", NULL, SL_LEVEL_CHOICE, "--property: \"X\"");
  expect_refusal("1,2\n2,1", NULL, SL_LEVEL_CHOICE, "--property: \"1\", \"2\"");
  CHECK_TEXT(drawing(read_level("X.#", OPTIONS(PROPERTY("X")))->obstacles), "#..|");
  CHECK_TEXT(drawing(read_level("0,2\n2,1", OPTIONS(PROPERTY("0")))->obstacles), "#.|..|");
}

TEST(grids, bad_files_are_named) {
  const char *header = "type octile\nheight 2\nwidth 2\nmap\n";
  const char *cases[][2] = {
      {"1,1,1\n1,0\n", "line 2: the row has the wrong length"},
      {"1,1\n1,x\n", "line 2, column 3: \"x\" is not a tile number"},
      {"1,1.5\n", "\"1.5\""},
      {"n/a,1,0\n1,1,1\n", "line 1, column 1: \"n/a\""},
      {"[[1,1],[1,0]]", "a line of its own"},
      {formatted("%s@@\n", header), "cut off after 1 of its 2 rows"},
      {formatted("%s@@\n@\n", header), "line 6: the row has the wrong length"},
      {formatted("%s@@\n@@\n@@\n", header), "more rows"},
      {formatted("%s@?\n", header), "\"?\""},
      {"Dear reader, this is a letter.\n", "not a level"},
      {"#.\xFF#", "not UTF-8"},
      {" \n", "empty"}};
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
    expect_refusal(cases[i][0], NULL, SL_LEVEL_MALFORMED, cases[i][1]);
  expect_refusal("type octile\nheight 4294967296\nwidth 4294967296\nmap\n", NULL, SL_LEVEL_LIMIT,
                 "too large");
  expect_refusal(formatted("%s%s", repeated("#", 10000), repeated("\n#", 10000)), NULL,
                 SL_LEVEL_LIMIT, "too large");
}
