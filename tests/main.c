// Usage: AREA_test [PATTERN]
// Runs the tests that support/test.h registered, or those whose "suite/name" matches the pattern.
#include "support/test.h"

#include <fnmatch.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { MOST_TESTS = 2048, MOST_FIXTURES = 256 };

typedef struct test {
  const char *suite, *name;
  test_function *run;
} test;

typedef struct fixture {
  const char *suite;
  test_function *before, *after;
} fixture;

static test tests[MOST_TESTS];
static fixture fixtures[MOST_FIXTURES];
static size_t test_count, fixture_count;

// Keeps cmocka from taking these signals from AddressSanitizer, which prints where they arose.
const char *__asan_default_options(void) { // NOLINT(bugprone-reserved-identifier)
  return "handle_segv=2:handle_sigbus=2:handle_sigfpe=2:handle_abort=1";
}

void test_register(const char *suite, const char *name, test_function *run) {
  assert_true(test_count < MOST_TESTS);
  tests[test_count++] = (test){suite, name, run};
}

void test_register_fixture(const char *suite, test_function *before, test_function *after) {
  assert_true(fixture_count < MOST_FIXTURES);
  fixtures[fixture_count++] = (fixture){suite, before, after};
}

bool test_is_near(double actual, double expected, double tolerance) {
  if (actual == expected || fabs(actual - expected) <= tolerance) return true;
  print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
  return false;
}

bool test_is_same_text(const char *actual, const char *expected) {
  if (actual && strcmp(actual, expected) == 0) return true;
  print_error("got:\n%s\n", actual ? actual : "NULL");
  print_error("expected:\n%s\n", expected);
  return false;
}

void test_fail(const char *file, int line, const char *condition, const char *format, ...) {
  va_list values;
  va_start(values, format);
  print_error("%s:%d: %s:", file, line, condition);
  vprint_error(format, values);
  print_error("\n");
  va_end(values);
  fail();
  abort(); // Not reached, but cmocka does not declare that.
}

static fixture fixture_of(const test *t) {
  for (size_t i = 0; i < fixture_count; i++)
    if (strcmp(fixtures[i].suite, t->suite) == 0) return fixtures[i];
  return (fixture){0};
}

static int set_up(void **state) {
  test_function *before = fixture_of(*state).before;
  if (before) before();
  return 0;
}

static int tear_down(void **state) {
  test_function *after = fixture_of(*state).after;
  if (after) after();
  return 0;
}

static void run_body(void **state) { ((const test *)*state)->run(); }

int main(int argc, char **argv) {
  const char *pattern = argc > 1 ? argv[1] : "*";
  static struct CMUnitTest chosen[MOST_TESTS];
  size_t count = 0;
  for (test *t = tests; t < tests + test_count; t++)
    if (fnmatch(pattern, t->name, 0) == 0)
      chosen[count++] = (struct CMUnitTest){t->name, run_body, set_up, tear_down, t};
  if (count == 0) print_error("No test matches %s\n", pattern);
  return count == 0 || _cmocka_run_group_tests(argv[0], chosen, count, NULL, NULL) != 0;
}
