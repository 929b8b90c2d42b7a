#include "shell.h"

#include "../../tool/run.h"

#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static char *folder;
static GPtrArray *texts, *trees;

static void release_tree(void *tree) { json_decref(tree); }

static char *kept(char *text) {
  g_ptr_array_add(texts, text);
  return text;
}

void enter_scratch(void) {
  texts = g_ptr_array_new_with_free_func(g_free);
  trees = g_ptr_array_new_with_free_func(release_tree);
  folder = kept(g_dir_make_tmp("sightline-XXXXXX", NULL));
  CHECK(folder && chdir(folder) == 0);
  if (!g_str_has_prefix(g_getenv("PATH"), BUILD_DIR ":"))
    g_setenv("PATH", kept(g_strconcat(BUILD_DIR ":", g_getenv("PATH"), NULL)), true);
  // A sanitizer's own exit code would pass for a refusal.
  g_setenv("ASAN_OPTIONS", "exitcode=99", true);
  g_setenv("UBSAN_OPTIONS", "exitcode=99", true);
  g_setenv("LSAN_OPTIONS",
           "print_suppressions=0:suppressions='" PROJECT_DIR "/tests/tool/leaks.txt'", true);
  write_file("room.wkt", "LINESTRING (0 0, 10 0, 10 10, 0 10, 0 0)\n"
                         "POLYGON ((4 4, 6 4, 6 6, 4 6, 4 4))\n");
}

void leave_scratch(void) {
  CHECK(chdir(BUILD_DIR) == 0);
  if (folder) run("rm -r '%s'", folder);
  g_ptr_array_unref(texts);
  g_ptr_array_unref(trees);
}

static outcome run_line(char *line) {
  char *words[] = {"/bin/sh", "-c", line, NULL}, *out = NULL, *err = NULL;
  int status = 0;
  CHECK(g_spawn_sync(NULL, words, NULL, G_SPAWN_DEFAULT, NULL, NULL, &out, &err, &status, NULL));
  return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : -1, kept(out), kept(err)};
}

outcome run(const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *line = kept(g_strdup_vprintf(format, values));
  va_end(values);
  return run_line(line);
}

json_t *parse(const char *text) {
  json_error_t error;
  json_t *json = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, &error);
  CHECK(json, "%s in %.300s", error.text, text);
  g_ptr_array_add(trees, json);
  return json;
}

json_t *ask(const char *format, ...) {
  va_list values;
  va_start(values, format);
  char *line = kept(g_strdup_vprintf(format, values));
  va_end(values);
  outcome done = run_line(line);
  CHECK(done.code == 0, "%s: exit %d: %s", line, done.code, done.err);
  return parse(done.out);
}

json_t *ask_in_process(const char *line) {
  int count = 0;
  char **words = NULL;
  CHECK(g_shell_parse_argv(line, &count, &words, NULL));
  fflush(stdout);
  int report = dup(STDOUT_FILENO), answer = creat("answer.json", 0644);
  CHECK(report >= 0 && answer >= 0 && dup2(answer, STDOUT_FILENO) >= 0);
  int code = run_tool(count, words);
  CHECK(dup2(report, STDOUT_FILENO) >= 0 && close(report) == 0 && close(answer) == 0);
  g_strfreev(words);
  CHECK(code == 0, "%s", line);
  return parse(read_file("answer.json"));
}

const char *read_file(const char *path) {
  char *text = NULL;
  CHECK(g_file_get_contents(path, &text, NULL, NULL), "cannot read %s", path);
  return kept(text);
}

void write_file(const char *path, const char *text) {
  remove(path); // Or the end of a longer file may stay.
  CHECK(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL));
}

json_t *at(json_t *json, const char *path) {
  char **steps = g_strsplit(path, ".", 0);
  for (char **step = steps; *step; step++)
    json = json_is_array(json) ? json_array_get(json, strtoul(*step, NULL, 10))
                               : json_object_get(json, *step);
  g_strfreev(steps);
  CHECK(json, "there is no %s", path);
  return json;
}

double number_at(json_t *json, const char *path) {
  CHECK(json_is_number(at(json, path)), "%s is not a number", path);
  return json_number_value(at(json, path));
}

sl_vec2 point_at(json_t *json, const char *path) {
  return (sl_vec2){number_at(at(json, path), "0"), number_at(at(json, path), "1")};
}

void expect_json(json_t *json, const char *path, const char *expected) {
  CHECK(json_equal(at(json, path), parse(expected)), "%s is %s, not %s", path,
        kept(json_dumps(at(json, path), JSON_ENCODE_ANY)), expected);
}

void expect_near(json_t *json, const char *path, double expected) {
  CHECK_NEAR(number_at(json, path), expected, 1e-9, "%s is %.17g, not %.17g", path,
             number_at(json, path), expected);
}

void expect_point(json_t *json, const char *path, double x, double y) {
  sl_vec2 p = point_at(json, path);
  CHECK(hypot(p.x - x, p.y - y) < 1e-9, "%s is %.17g,%.17g, not %g,%g", path, p.x, p.y, x, y);
}

void expect_output(const char *command, const char *words) {
  outcome done = run("%s", command);
  CHECK(done.code == 0 && strstr(done.out, words), "%s: exit %d: %s%s", command, done.code,
        done.out, done.err);
}

void expect_refusal(const char *command, int code, const char *words) {
  outcome done = run("%s", command);
  CHECK(done.code == code && !*done.out && strstr(done.err, words), "%s: exit %d: %s%s", command,
        done.code, done.out, done.err);
}
