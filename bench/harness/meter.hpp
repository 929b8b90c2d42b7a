// An allocator that counts the bytes that a scene holds.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <sightline.h>

struct Meter {
  size_t held = 0, peak = 0;
  sl_allocator allocator = {resize, this};

  Meter() = default;
  Meter(const Meter &) = delete;

  static void *resize(void *context, void *block, size_t old_size, size_t new_size) {
    Meter &meter = *static_cast<Meter *>(context);
    meter.held += new_size - old_size;
    meter.peak = std::max(meter.peak, meter.held);
    if (new_size) return realloc(block, new_size);
    free(block);
    return nullptr;
  }
};
