// Runs the built tool as a user would: from a shell, in an empty folder.
#ifndef TESTS_TOOL_SHELL_H
#define TESTS_TOOL_SHELL_H

#include "support/test.h"

#include <jansson.h>
#include <sightline.h>

/// A suite whose tests each start in a folder with room.wkt: a border from 0,0 to 10,10 (obstacle
/// 0) round a solid box from 4,4 to 6,6 (obstacle 1).
#define TOOL_SUITE(name) FIXTURE(name, enter_scratch, leave_scratch)
void enter_scratch(void);
void leave_scratch(void);

/// What these calls return lasts until the test ends.
typedef struct outcome {
  int code;
  const char *out, *err;
} outcome;

__attribute__((format(printf, 1, 2))) outcome run(const char *format, ...);
/// Runs a command that must succeed and print one JSON value.
__attribute__((format(printf, 1, 2))) json_t *ask(const char *format, ...);
/// The same for one call of the tool, with no shell or new process, which is far quicker.
json_t *ask_in_process(const char *line);
json_t *parse(const char *text);
const char *read_file(const char *path);
void write_file(const char *path, const char *text);

/// What a path such as "hits.2.point" leads to, which must exist.
json_t *at(json_t *json, const char *path);
double number_at(json_t *json, const char *path);
sl_vec2 point_at(json_t *json, const char *path);

void expect_json(json_t *json, const char *path, const char *expected);
void expect_near(json_t *json, const char *path, double expected);
void expect_point(json_t *json, const char *path, double x, double y);
/// The command succeeds, and its output has `words`.
void expect_output(const char *command, const char *words);
/// The command exits with `code` and no answer, and its message has `words`.
void expect_refusal(const char *command, int code, const char *words);

#endif
