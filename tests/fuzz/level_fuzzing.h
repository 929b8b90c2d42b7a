// What the fuzzers of the level readers share. They run in a folder of sample files, the only ones
// that an input may refer to.
#ifndef TESTS_FUZZ_LEVEL_FUZZING_H
#define TESTS_FUZZ_LEVEL_FUZZING_H

#include "formats/formats.h"

// Aborts unless `read` either fails with a message, or gives a level whose shapes are valid and
// which is the same after a trip through GeoJSON.
int fuzz_reader(const uint8_t *data, size_t size, bool (*read)(sl_load *load, sl_text text));
// The same for a file of any format, which need not be text.
int fuzz_any_format(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
