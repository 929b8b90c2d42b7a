// The least of a row of keys that may change, as a tree of winners (Knuth, The Art of Computer
// Programming, volume 3, section 5.4.1). Unlike a heap it takes no branch on a key, and no load
// waits for a comparison.
#ifndef SL_PATH_TOURNAMENT_H
#define SL_PATH_TOURNAMENT_H

#include "base/memory.h"

#include <string.h>

// Doubles that are not negative are in the order of their bits, which compare more quickly.
typedef struct sl_contestant {
  uint64_t key_bits, item;
} sl_contestant;

// Node 1 is the root, the children of node i are 2i and 2i + 1, and the second half are the leaves.
// The count is a power of two, or 0 if there are no leaves.
typedef SL_ARRAY(sl_contestant) sl_tournament;

SL_INLINE sl_contestant sl_contestant_of(double key, size_t item) {
  sl_contestant contestant = {0, item};
  memcpy(&contestant.key_bits, &key, sizeof key);
  return contestant;
}

SL_INLINE sl_contestant sl_winner_of(sl_contestant one, sl_contestant other) {
  bool is_beaten = other.key_bits < one.key_bits;
  return (sl_contestant){is_beaten ? other.key_bits : one.key_bits,
                         is_beaten ? other.item : one.item};
}

// Infinite if there is none.
SL_INLINE double sl_winning_key(const sl_tournament *tree) {
  double key = HUGE_VAL;
  if (tree->count) memcpy(&key, &tree->items[1].key_bits, sizeof key);
  return key;
}

SL_INLINE size_t sl_winning_item(const sl_tournament *tree) { return (size_t)tree->items[1].item; }

SL_INLINE void sl_set_leaf(sl_tournament *tree, size_t leaf, sl_contestant contestant) {
  sl_contestant *nodes = tree->items;
  for (size_t at = tree->count / 2 + leaf; at > 1; at /= 2) {
    nodes[at] = contestant;
    contestant = sl_winner_of(contestant, nodes[at ^ 1]);
  }
  nodes[1] = contestant;
}

// Makes room for at least so many leaves. New ones have infinite keys. False if memory runs out.
static inline bool sl_grow_tournament(sl_tournament *tree, const sl_allocator *allocator,
                                      size_t leaves) {
  size_t old = tree->count / 2;
  size_t half = old ? old : 32;
  while (half < leaves) half *= 2;
  if (!SL_RESERVE(allocator, *tree, 2 * half)) return false;
  sl_contestant *nodes = tree->items;
  tree->count = 2 * half;
  for (size_t i = 0; i < old; i++) nodes[half + i] = nodes[old + i];
  for (size_t i = old; i < half; i++) nodes[half + i] = sl_contestant_of(HUGE_VAL, 0);
  for (size_t i = half - 1; i > 0; i--) nodes[i] = sl_winner_of(nodes[2 * i], nodes[2 * i + 1]);
  return true;
}

#endif
