// Short ways for tests to open levels and say what they hold. Levels last until the test ends.
#ifndef TESTS_LEVELS_READING_H
#define TESTS_LEVELS_READING_H

#include "support/test.h"

#include <sightline_levels.h>

#define MAPS PROJECT_DIR "/tests/levels/maps/"
#define OPTIONS(...) (&(const sl_level_options){__VA_ARGS__})
#define LAYER(name) .layers = (const char *[]){name}, .layer_count = 1
#define PROPERTY(name) .properties = (const char *[]){name}, .property_count = 1

// These fail the test if the level does not load. Text stands for a file "text" among the maps.
const sl_level *open_level(const char *path, const sl_level_options *options);
const sl_level *read_level(const char *text, const sl_level_options *options);

// Expects the text to be refused with this fault, and a message that holds `phrase`.
void expect_refusal(const char *text, const sl_level_options *options, sl_level_fault fault,
                    const char *phrase);

// The level as WKT, and a grid as rows of # and . that each end in a bar.
const char *outlines(const sl_level *level);
const char *drawing(const sl_level_obstacle *grid);
bool warns(const sl_level *level, const char *phrase);

// Text that lasts until the test ends.
char *formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *repeated(const char *text, size_t times);
char *file_text(const char *path);

// A path in a folder of the test's own. Unless `text` is NULL, the file is written.
const char *scratch_file(const char *name, const char *text);

// Runs after each test, and frees all of the above.
void end_test(void);

#endif
