// Numbers read and write the same in a locale with decimal commas, on any number of threads.
#include "reading.h"

#include <locale.h>
#include <pthread.h>
#include <stdio.h>

static void restore_locale(void) {
  setlocale(LC_NUMERIC, "C");
  unsetenv("LOCPATH");
  end_test();
}

FIXTURE(locale, NULL, restore_locale);

static void use_decimal_commas(void) {
  const char *source = scratch_file("comma.txt", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep "
                                                 "\"\"\ngrouping -1\nEND LC_NUMERIC\n");
  // It complains of the categories that are left out, and so its exit code says nothing.
  // NOLINTNEXTLINE(cert-env33-c): the command is fixed.
  CHECK(system(formatted("localedef -c -i '%s' '%s' 2>/dev/null", source,
                         scratch_file("comma", NULL))) != -1);
  setenv("LOCPATH", scratch_file("", NULL), 1);
  CHECK(setlocale(LC_NUMERIC, "comma") && strcmp(formatted("%.1f", 0.5), "0,5") == 0);
}

static void *read_many(void *failures) {
  const char text[] = "LINESTRING (0.5 1.25, 200.75 3)";
  for (int i = 0; i < 2000; i++) {
    sl_level *level = sl_level_read(text, sizeof text - 1, "text", NULL, NULL);
    *(int *)failures += !level || level->obstacles->shape.points[1].x != 200.75;
    sl_level_destroy(level);
  }
  return NULL;
}

TEST(locale, threads_read_wkt_and_leave_the_locale_alone) {
  enum { THREADS = 4 };
  use_decimal_commas();
  pthread_t threads[THREADS];
  int failures[THREADS] = {0};
  for (int i = 0; i < THREADS; i++)
    CHECK(pthread_create(&threads[i], NULL, read_many, &failures[i]) == 0);
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  for (int i = 0; i < THREADS; i++) CHECK(failures[i] == 0, "%d loads failed", failures[i]);
  CHECK_TEXT(setlocale(LC_NUMERIC, NULL), "comma");
}

TEST(locale, every_format_keeps_its_decimal_points) {
  use_decimal_commas();
  CHECK(open_level(MAPS "cellar.tmx", NULL)->obstacles[1].height == 4.5);
  CHECK(open_level(MAPS "fences.csv", NULL)->obstacles->height == 2.5);
  CHECK_TEXT(outlines(read_level("{\"type\": \"Point\", \"coordinates\": [0.5, 2]}", NULL)),
             "POINT (0.5 2)\n");
}
