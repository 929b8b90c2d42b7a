#include "level_fuzzing.h"

static bool read_table(sl_load *load, sl_text text) {
  sl_table_layout layout;
  if (!sl_is_wkt_table(load, text, &layout)) return SL_MALFORMED(load, "not a table");
  return sl_read_wkt_table(load, text, &layout);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  return fuzz_reader(data, size, read_table);
}
