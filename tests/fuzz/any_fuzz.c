#include "level_fuzzing.h"

// Also the choice of a reader, and pictures.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) { return fuzz_any_format(data, size); }
