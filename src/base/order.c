#include "base/order.h"

// A stretch of items, and how the curve enters it: the axis that it halves first, and which way it
// runs on each axis.
typedef struct order_part {
  size_t first, end;
  bool along_y, reversed[2];
} order_part;

static double order_key(const sl_keyed *item, bool y, bool reversed) {
  double key = y ? item->point.y : item->point.x;
  return reversed ? -key : key;
}

// Moves the items below `pivot` to the front, with no branch to mispredict; returns where they end.
static size_t partition_below(sl_keyed *items, size_t first, size_t end, bool y, bool reversed,
                              double pivot) {
  size_t low = first;
  for (size_t i = first; i < end; i++) {
    sl_keyed item = items[i];
    items[i] = items[low];
    items[low] = item;
    low += order_key(&item, y, reversed) < pivot;
  }
  return low;
}

// Cuts the items near their median on one axis, and returns where.
static size_t halve_items(sl_keyed *items, size_t first, size_t end, bool y, bool reversed) {
  enum { SAMPLES = 9 };
  size_t count = end - first;
  if (count < 2) return first;
  size_t samples = count < 4 * (size_t)SAMPLES ? 3 : SAMPLES;
  double keys[SAMPLES];
  for (size_t i = 0; i < samples; i++) {
    double key = order_key(&items[first + count * (2 * i + 1) / (2 * samples)], y, reversed);
    size_t at = i;
    for (; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
    keys[at] = key;
  }
  double pivot = keys[samples / 2];
  size_t cut = partition_below(items, first, end, y, reversed, pivot);
  if (cut > first) return cut;
  return partition_below(items, first, end, y, reversed, nextafter(pivot, HUGE_VAL));
}

void sl_order_by_place(sl_keyed *items, size_t count) {
  // A part that would overflow the stack stays as it is: the order only matters for speed.
  enum { DEEPEST = 40, SMALL = 8 };
  struct {
    order_part part;
    int depth;
  } stack[3 * DEEPEST + 4] = {{{0, count, false, {false, false}}, 0}};
  for (size_t top = 1; top > 0;) {
    order_part p = stack[--top].part;
    int depth = stack[top].depth + 1;
    if (p.end - p.first <= SMALL || depth > DEEPEST) continue;
    bool y = p.along_y;
    size_t middle = halve_items(items, p.first, p.end, y, p.reversed[y]);
    size_t quarter = halve_items(items, p.first, middle, !y, p.reversed[!y]);
    size_t last = halve_items(items, middle, p.end, !y, !p.reversed[!y]);
    const order_part parts[4] = {{p.first, quarter, !y, {p.reversed[0], p.reversed[1]}},
                                 {quarter, middle, y, {p.reversed[0], p.reversed[1]}},
                                 {middle, last, y, {p.reversed[0], p.reversed[1]}},
                                 {last, p.end, !y, {!p.reversed[0], !p.reversed[1]}}};
    for (int i = 0; i < 4; i++) {
      if (parts[i].end - parts[i].first == p.end - p.first) continue; // All at one point.
      stack[top].part = parts[i];
      stack[top++].depth = depth;
    }
  }
}
