// How the tool reports what went wrong.
#ifndef TOOL_PROBLEM_H
#define TOOL_PROBLEM_H

#include <sightline.h>
#include <stdio.h>

/// The exit codes of failure.
typedef enum blame { BAD_INPUT = 1, BAD_USAGE = 2 } blame;

/// Why one question has no answer. A stream of questions reports it and carries on.
typedef struct problem {
  blame blame;
  char text[512];
} problem;

/// Describes the problem and returns false.
__attribute__((format(printf, 3, 4))) bool refuse(problem *why, blame code, const char *format,
                                                  ...);

/// Prints text that came from a file or a user. Control characters, which a terminal would obey,
/// are spelled as in JSON.
void print_plain(FILE *to, const char *text);

/// Prints a line on standard error.
__attribute__((format(printf, 1, 2))) void warn(const char *format, ...);

/// Prints a line on standard error and ends the program.
__attribute__((format(printf, 2, 3))) _Noreturn void quit(blame code, const char *format, ...);

/// Ends the program unless the status is SL_OK.
void require(sl_status status, const char *subject);

/// Returns the new object, or ends the program if it is NULL.
void *allocated(void *object);

/// Room for `count` items, in place of `items`, which may be NULL. Never fails.
void *resized(void *items, size_t count, size_t item_size);

/// The same, but it doubles `*capacity` as needed, so that appending is cheap.
void *reserved(void *items, size_t *capacity, size_t count, size_t item_size);

#endif
