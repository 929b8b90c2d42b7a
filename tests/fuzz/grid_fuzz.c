#include "level_fuzzing.h"

// Text grids, CSV and Moving AI maps.
static bool read_any_grid(sl_load *load, sl_text text) {
  if (sl_is_moving_ai(text)) return sl_read_moving_ai(load, text);
  return sl_is_wkt(text) ? sl_read_wkt(load, text) : sl_read_grid(load, text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  return fuzz_reader(data, size, read_any_grid);
}
