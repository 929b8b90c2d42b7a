// --stdin: JSON Lines in and out.
#include "shell.h"

#include <glib.h>

TOOL_SUITE(stream);

static json_t *as_array(const char *lines) {
  GString *text = g_string_new(lines);
  for (size_t i = 0; i + 1 < text->len; i++)
    if (text->str[i] == '\n') text->str[i] = ',';
  json_t *array = parse(g_string_append_c(g_string_prepend_c(text, '['), ']')->str);
  g_string_free(text, true);
  return array;
}

TEST(stream, lines_override_flags_and_may_change_the_command) {
  write_file("in", "{\"dir\": [1, 0], \"id\": \"a\"}\n"
                   "{\"from\": [9, 5], \"angle\": 180, \"range\": 2}\n"
                   "{\"op\": \"sees\", \"to\": \"1,9\", \"id\": 9007199254740993}\n"
                   "{\"op\": \"Light\", \"at\": [5, 2]}\n"
                   "{\"dir\": [100000000000000000000, 0], \"all\": true}\n");
  outcome done = run("sightline cast room.wkt --from 1,5 --stdin < in");
  CHECK(done.code == 0, "%s", done.err);
  json_t *answers = as_array(done.out);
  expect_json(answers, "0.id", "\"a\"");
  expect_near(answers, "0.hit.distance", 3);
  expect_json(answers, "1.hit", "null");
  CHECK(strstr(done.out, "{\"id\":9007199254740993,\"sees\":true}\n"));
  expect_near(answers, "3.area", 70);
  expect_near(answers, "4.hits.2.distance", 9);
}

TEST(stream, a_direction_on_the_line_replaces_any_kind_of_default) {
  write_file("in", "{}\n{\"angle\": 180}\n{\"to\": [1, 9]}\n{\"to\": [1, 9], \"angle\": 0}\n");
  json_t *answers = as_array(run("sightline cast room.wkt --from 1,5 --dir 1,0 --stdin < in").out);
  expect_near(answers, "0.hit.distance", 3);
  expect_near(answers, "1.hit.distance", 1);
  expect_near(answers, "2.hit.distance", 5);
  expect_json(answers, "3.line", "4");
  write_file("in", "{\"bounces\": 2}");
  CHECK(json_array_size(at(ask("sightline cast room.wkt --from 1,5 --dir 1,0 --all --stdin < in"),
                           "hits")) == 3);
}

TEST(stream, a_long_message_cut_within_a_character_is_still_json) {
  outcome done = run("for pad in '' x; do printf '{\"to\": \"%%s' \"$pad\"; printf 'é%%.0s' $(seq "
                     "400); echo '\"}'; done | sightline sees --stdin");
  json_t *answers = as_array(done.out);
  CHECK(strstr(json_string_value(at(answers, "0.error")), "to 'éé"));
  CHECK(strstr(json_string_value(at(answers, "1.error")), "to 'xéé"));
}

TEST(stream, a_bad_line_names_its_number_and_loses_no_other_answer) {
  static const char *const bad[] = {"{\"to\": [1, 9]",
                                    "[1, 2]",
                                    "{\"to\": [1]}",
                                    "{\"to\": [1, 9], \"too\": 1}",
                                    "{\"to\": [1, 1e16]}",
                                    "{\"to\": [1, null]}",
                                    "{\"to\": \"nowhere\"}",
                                    "{\"op\": \"info\"}",
                                    "{\"to\": [1, 9]} {}",
                                    "{\"to\": \"\xFF\"}",
                                    "{\"to\": [1, 9], \"to\": [2, 2]}",
                                    "{}"};
  GString *text = g_string_new("");
  for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
    g_string_append_printf(text, "%s\r\n\r\n{\"to\": [1, 9]}\r\n", bad[i]);
  write_file("in", text->str);
  g_string_free(text, true);
  outcome done = run("sightline sees room.wkt --from 1,1 --stdin < in");
  CHECK(done.code == 1);
  CHECK(strstr(done.err, "line 10: sees has no key 'too'"), "%s", done.err);
  json_t *answers = as_array(done.out);
  CHECK(json_array_size(answers) == 2 * G_N_ELEMENTS(bad));
  for (size_t i = 0; i < G_N_ELEMENTS(bad); i++) {
    expect_near(json_array_get(answers, 2 * i), "line", (double)(3 * i + 1));
    expect_json(json_array_get(answers, 2 * i + 1), "sees", "true");
  }
}

TEST(stream, files_as_people_save_them) {
  write_file("in",
             "\xEF\xBB\xBF{\"to\":[1,9]}\r\n \t\n  { \"TO\" : [ 9e0 , 9.0 ] } \r{\"to\":[9,1]}");
  expect_output("sightline sees room.wkt --from 1,1 --stdin < in",
                "{\"sees\":true}\n{\"sees\":false}\n{\"sees\":true}\n");
}

TEST(stream, an_endless_line_costs_only_itself) {
  outcome done = run("(head -c 3000000 /dev/zero | tr '\\0' '['; echo; echo '{\"to\":[1,9]}') | "
                     "sightline sees room.wkt --from 1,1 --stdin");
  json_t *answers = as_array(done.out);
  CHECK(strstr(done.err, "line 1: it is longer than"));
  CHECK(json_array_size(answers) == 2);
  expect_json(answers, "1.sees", "true");
}

TEST(stream, each_answer_comes_before_the_next_question) {
  expect_output("mkfifo in out; sightline sees room.wkt --from 1,1 --stdin <in >out & "
                "exec 3>in 4<out; echo '{\"to\":[9,9]}' >&3; timeout 60 head -n 1 <&4; "
                "exec 3>&-; wait",
                "{\"sees\":false}");
}

// Enough lines to cross many buffers, and for the scene to be optimised on the way.
TEST(stream, numbers_come_back_bit_for_bit) {
  enum { COUNT = 20000 };
  static sl_vec2 asked[COUNT];
  GRand *random = g_rand_new_with_seed(1);
  GString *text = g_string_new("");
  for (size_t i = 0; i < COUNT; i++) {
    asked[i].x = ldexp(g_rand_double_range(random, -1, 1), g_rand_int_range(random, -99, 49));
    asked[i].y = g_rand_int(random) / pow(10, g_rand_int_range(random, 0, 12));
    g_string_append_printf(text, "{\"at\":[%.17g,%.17g]}\n", asked[i].x, asked[i].y);
  }
  write_file("in", text->str);
  g_string_free(text, true);
  g_rand_free(random);
  json_t *answers = as_array(run("sightline light room.wkt --range 0 --stdin < in").out);
  CHECK(json_array_size(answers) == COUNT);
  for (size_t i = 0; i < COUNT; i++) {
    json_t *point = json_object_get(json_array_get(answers, i), "at");
    double x = json_number_value(json_array_get(point, 0));
    double y = json_number_value(json_array_get(point, 1));
    if (x != asked[i].x || y != asked[i].y) FAIL("line %zu: %.17g,%.17g", i + 1, x, y);
  }
}
