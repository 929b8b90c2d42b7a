#include "light/box_index.h"

#include "base/bits.h"
#include "base/heap_sort.h"
#include "base/node_lanes.h"
#include "sightline/shape.h"

#include <string.h>

// Up to this many boxes stay in their own order: sorting them would cost more than it saves.
enum { UNSORTED_BOXES = 512 };

bool sl_box_index_begin(sl_box_index *index, size_t count) {
  if (count > SL_MAX_POINTS || !SL_RESERVE(index->allocator, index->boxes, count) ||
      !SL_RESERVE(index->allocator, index->found, count) ||
      !SL_RESERVE(index->allocator, index->nodes,
                  count ? sl_packed_node_count((uint32_t)count) : 0))
    return false;
  // The sort takes turns between two halves of `leaves`.
  if (count > UNSORTED_BOXES && (!SL_RESERVE(index->allocator, index->leaves, 2 * count) ||
                                 !SL_RESERVE(index->allocator, index->marks, count / 64 + 1)))
    return false;
  index->boxes.count = count;
  return true;
}

void sl_box_index_free(sl_box_index *index) {
  SL_FREE_ARRAY(index->allocator, index->boxes);
  SL_FREE_ARRAY(index->allocator, index->found);
  SL_FREE_ARRAY(index->allocator, index->leaves);
  SL_FREE_ARRAY(index->allocator, index->marks);
  SL_FREE_ARRAY(index->allocator, index->nodes);
}

// Where the value lies from `low` to `high`, as 16 bits with a 0 after each.
static uint64_t morton_bits(double value, double low, double high) {
  uint64_t bits = value > low ? (uint32_t)(65535 * sl_min((value - low) / (high - low), 1)) : 0;
  bits = (bits | bits << 8) & 0x00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f;
  bits = (bits | bits << 2) & 0x33333333;
  return (bits | bits << 1) & 0x55555555;
}

// One pass of a radix sort.
static void sort_leaves_by_byte(const uint64_t *from, uint64_t *to, size_t count, unsigned shift) {
  uint32_t starts[257] = {0};
  for (size_t i = 0; i < count; i++) starts[(from[i] >> shift & 255) + 1]++;
  for (size_t i = 1; i < 256; i++) starts[i] += starts[i - 1];
  for (size_t i = 0; i < count; i++) to[starts[from[i] >> shift & 255]++] = from[i];
}

// Orders the boxes along a Morton curve, so that those which share a node are near each other.
// sl_hilbert_order would do, but it allocates, and a warm painter must not.
static void sort_leaves(sl_box_index *index) {
  const sl_box *boxes = index->boxes.items;
  size_t count = index->boxes.count;
  uint64_t *leaves = index->leaves.items;
  sl_box all = sl_box_empty();
  for (size_t i = 0; i < count; i++) all = sl_box_union(all, boxes[i]);
  for (size_t i = 0; i < count; i++) {
    sl_vec2 middle = sl_scale(sl_add(boxes[i].min, boxes[i].max), 0.5);
    leaves[i] = morton_bits(middle.x, all.min.x, all.max.x) << 33 |
                morton_bits(middle.y, all.min.y, all.max.y) << 32 | i;
  }
  for (unsigned shift = 32; shift < 64; shift += 16) {
    sort_leaves_by_byte(leaves, leaves + count, count, shift);
    sort_leaves_by_byte(leaves + count, leaves, count, shift + 8);
  }
}

static sl_box indexed_box(const void *context, uint32_t leaf) {
  const sl_box_index *index = context;
  if (index->boxes.count > UNSORTED_BOXES) leaf = (uint32_t)index->leaves.items[leaf];
  return index->boxes.items[leaf];
}

void sl_box_index_build(sl_box_index *index) {
  if (index->boxes.count > UNSORTED_BOXES) {
    sort_leaves(index);
    memset(index->marks.items, 0, (index->boxes.count / 64 + 1) * sizeof *index->marks.items);
  }
  index->tree = sl_pack_tree((uint32_t)index->boxes.count, indexed_box, index, index->nodes.items);
}

#define SL_KERNEL "light/box_index_kernel.h"
#include "base/each_target.h"

static bool is_lower_number(void *context, size_t i, size_t j) {
  const uint32_t *numbers = context;
  return numbers[i] < numbers[j];
}

static void swap_numbers(void *context, size_t i, size_t j) {
  uint32_t *numbers = context, kept = numbers[i];
  numbers[i] = numbers[j];
  numbers[j] = kept;
}

// Turns the leaves in `found` into their boxes' numbers, in order. Only the words of marks are
// sorted, which keeps a search that finds most of the boxes linear.
static void number_found_leaves(sl_box_index *index, size_t count) {
  uint32_t *found = index->found.items;
  uint64_t *marks = index->marks.items;
  size_t words = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t number = (uint32_t)index->leaves.items[found[i]];
    if (!marks[number / 64]) found[words++] = number / 64;
    marks[number / 64] |= (uint64_t)1 << number % 64;
  }
  sl_heap_sort((sl_sortable){found, is_lower_number, swap_numbers}, words);
  // From the last word back, so that none is overwritten before it is read.
  while (words-- > 0) {
    uint32_t word = found[words];
    while (marks[word]) {
      uint32_t bit = sl_highest_bit_of_word(marks[word]);
      marks[word] ^= (uint64_t)1 << bit;
      found[--count] = 64 * word + bit;
    }
  }
}

size_t sl_box_index_find(sl_box_index *index, sl_box box) {
  uint32_t *found = index->found.items;
  if (index->boxes.count < 2) {
    if (index->boxes.count == 0) return 0;
    found[0] = 0;
    return sl_boxes_meet(index->boxes.items[0], box);
  }
  size_t count = SL_DISPATCH(list_meeting_leaves)(&index->tree, box, found);
  if (index->boxes.count > UNSORTED_BOXES) number_found_leaves(index, count);
  return count;
}
