#include <sightline_levels.h>

sl_level *sl_level_demo(void) {
  static const unsigned char bytes[] = {
#include "demo_bytes.inc"
  };
  return sl_level_read(bytes, sizeof bytes, "demo", NULL, NULL);
}
