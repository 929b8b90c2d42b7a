// Declares tests and checks. Tests register themselves, and tests/main.c runs them with cmocka.
// The tests of one folder share a process, so each must undo what it changes.
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/// Begins the definition of a test, which is reported as "suite/name".
#define TEST(suite, name)                                                                          \
  static void test_##suite##_##name(void);                                                         \
  __attribute__((constructor)) static void register_##suite##_##name(void) {                       \
    test_register(#suite, #suite "/" #name, test_##suite##_##name);                                \
  }                                                                                                \
  static void test_##suite##_##name(void)

/// Names the functions that run before and after each test of a suite. Either may be NULL.
#define FIXTURE(suite, before, after)                                                              \
  __attribute__((constructor)) static void register_fixture_##suite(void) {                        \
    test_register_fixture(#suite, before, after);                                                  \
  }                                                                                                \
  static void register_fixture_##suite(void)

// A check that fails ends its test. Each takes an optional message, as a literal format for printf
// and its values, which are evaluated only on failure. Call them on the test's own thread.
#define FAIL(...) test_fail(__FILE__, __LINE__, "failed", " " __VA_ARGS__)
#define CHECK(condition, ...)                                                                      \
  ((condition) ? (void)0 : test_fail(__FILE__, __LINE__, #condition, " " __VA_ARGS__))
#define CHECK_NEAR(actual, expected, tolerance, ...)                                               \
  CHECK(test_is_near(actual, expected, tolerance), __VA_ARGS__)
#define CHECK_TEXT(actual, expected, ...) CHECK(test_is_same_text(actual, expected), __VA_ARGS__)

// ---- What the macros call. The comparisons print both values when they differ. ----

typedef void test_function(void);
void test_register(const char *suite, const char *name, test_function *run);
void test_register_fixture(const char *suite, test_function *before, test_function *after);
bool test_is_near(double actual, double expected, double tolerance);
bool test_is_same_text(const char *actual, const char *expected);
__attribute__((noreturn, format(printf, 4, 5))) void
test_fail(const char *file, int line, const char *condition, const char *format, ...);

#endif
