// Sorts points by their cells on a square grid, then sorts those that share a cell in the same way.
#include "base/hilbert.h"

#include <string.h>

enum {
  ORDER_BLOCK = 16, // Keys are made this many at a time, in loops that compilers vectorise.
  ORDER_FEW = 32    // Up to this many are sorted by insertion.
};

typedef struct order_item {
  uint32_t key; // Its cell's place on the curve. Once sorted: how many, from here on, still tie.
  uint32_t index;
} order_item;

// The places on the curve of cells that have `levels` bits a coordinate. Uses up x and y.
static void hilbert_keys(uint32_t *restrict x, uint32_t *restrict y, unsigned levels,
                         uint32_t *restrict keys) {
  memset(keys, 0, ORDER_BLOCK * sizeof *keys);
  while (levels--)
    for (unsigned i = 0; i < ORDER_BLOCK; i++) {
      uint32_t right = 0 - (x[i] >> levels & 1);
      uint32_t upper = 0 - (y[i] >> levels & 1);
      keys[i] = keys[i] << 2 | ((right & 3) ^ (upper & 1));
      // The curve in each lower quarter is the whole one, mirrored in a diagonal.
      uint32_t change = (x[i] ^ y[i] ^ right) & ~upper;
      x[i] ^= change;
      y[i] ^= change;
    }
}

// Gives the items keys of this many bytes. False if they are all at one point.
static bool key_by_cell(const sl_vec2 *points, order_item *items, size_t count, unsigned bytes) {
  sl_box box = sl_box_empty();
  for (size_t i = 0; i < count; i++) box = sl_box_with(box, points[items[i].index]);
  double size = sl_magnitude(sl_sub(box.max, box.min));
  if (size == 0) return false;
  double last_cell = (1 << 4 * bytes) - 1;
  for (size_t first = 0; first < count; first += ORDER_BLOCK) {
    uint32_t x[ORDER_BLOCK] = {0};
    uint32_t y[ORDER_BLOCK] = {0};
    uint32_t keys[ORDER_BLOCK];
    size_t taken = count - first < ORDER_BLOCK ? count - first : ORDER_BLOCK;
    for (size_t i = 0; i < taken; i++) {
      sl_vec2 offset = sl_sub(points[items[first + i].index], box.min);
      x[i] = (uint32_t)(offset.x / size * last_cell);
      y[i] = (uint32_t)(offset.y / size * last_cell);
    }
    hilbert_keys(x, y, 4 * bytes, keys);
    for (size_t i = 0; i < taken; i++) items[first + i].key = keys[i];
  }
  return true;
}

static void sort_few_keys(order_item *items, size_t count) {
  for (size_t i = 1; i < count; i++) {
    order_item item = items[i];
    size_t at = i;
    for (; at > 0 && items[at - 1].key > item.key; at--) items[at] = items[at - 1];
    items[at] = item;
  }
}

static void sort_many_keys(order_item *items, order_item *spare, size_t count, unsigned bytes) {
  order_item *const sides[2] = {items, spare};
  for (unsigned byte = 0; byte < bytes; byte++) {
    const order_item *from = sides[byte % 2];
    order_item *to = sides[1 - byte % 2];
    uint32_t starts[256] = {0};
    for (size_t i = 0; i < count; i++) starts[from[i].key >> 8 * byte & 255]++;
    for (uint32_t digit = 0, total = 0; digit < 256; digit++) {
      total += starts[digit];
      starts[digit] = total - starts[digit];
    }
    for (size_t i = 0; i < count; i++) to[starts[from[i].key >> 8 * byte & 255]++] = from[i];
  }
  if (bytes % 2) memcpy(items, spare, count * sizeof *items);
}

// Sorts items that tie, and counts the ties that remain.
static void order_tied(const sl_vec2 *points, order_item *items, order_item *spare, size_t count) {
  unsigned bytes = 1 + (count > 8) + (count > 1 << 10) + (count > 1 << 21);
  if (!key_by_cell(points, items, count, bytes)) {
    for (size_t i = 0; i < count; i++) items[i].key = 1;
    return;
  }
  if (count <= ORDER_FEW) sort_few_keys(items, count);
  else sort_many_keys(items, spare, count, bytes);
  uint32_t tied = 0;
  uint32_t following = 0;
  for (size_t i = count; i-- > 0;) {
    tied = 1 + tied * (items[i].key == following);
    following = items[i].key;
    items[i].key = tied;
  }
}

bool sl_hilbert_order(const sl_allocator *allocator, const sl_vec2 *points, size_t count,
                      uint32_t *order) {
  order_item *items = sl_allocate(allocator, 2 * count, sizeof *items);
  if (!items) return false;
  for (uint32_t i = 0; i < count; i++) items[i] = (order_item){(uint32_t)count - i, i};
  for (size_t i = 0; i < count; i++) {
    while (items[i].key > 1) order_tied(points, items + i, items + count, items[i].key);
    order[i] = items[i].index;
  }
  sl_release(allocator, items, 2 * count, sizeof *items);
  return true;
}
