#include "level_fuzzing.h"

static bool read_vtt(sl_load *load, sl_text text) {
  const sl_node *root = sl_parse_json(load, text);
  return root && sl_read_vtt(load, root);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  return fuzz_reader(data, size, read_vtt);
}
