// The boxes of the trees that wait to be opened, roughly from near to far. They wait in bands of
// distance, four to each doubling, so a push or a pop takes constant time (Dial's bucket queue).
#ifndef SL_SIGHT_BOX_QUEUE_H
#define SL_SIGHT_BOX_QUEUE_H

#include "sight/query.h"

// Boxes are measured in floats, as offsets from the eye in units of the depth buffer's extent.
// This bounds the error of a pseudo-angle, and the relative error of a squared distance: it is 128
// roundings of a float, and each takes about ten, on numbers of up to 4.
#define SL_FLOAT_BOX_ERROR 0x1p-17F
// A smaller squared distance counts as 0, since products would leave the range of floats. It is
// above 2^-96, where the bands start.
#define SL_LEAST_FLOAT_DEPTH 1e-28F
// No offset within the scene is above 1, so a box may be cut down to this.
#define SL_MOST_FLOAT_OFFSET 2.0F

// The view in those terms.
typedef struct sl_float_view {
  sl_vec2 eye;
  double scale;
  float edge_x, edge_y; // The view's first direction.
  float end;            // The pseudo-angle of the last.
  float reach_squared;
  float min_x, min_y, max_x, max_y; // Nothing outside this box is seen.
} sl_float_view;

enum { SL_BAND_WORDS = 7 };

// All zeros is empty.
// A box is named by its node's place in `nodes`, times SL_TREE_WIDTH, plus its lane.
typedef struct sl_box_queue {
  uint32_t words;                     // A bit for each word of `occupied` that is not 0.
  uint32_t occupied[SL_BAND_WORDS];   // A bit for each band that has a box.
  uint32_t heads[32 * SL_BAND_WORDS]; // The first box of each such band.
} sl_box_queue;

SL_INLINE void sl_push_box(sl_box_queue *queue, sl_viewed_node *node, uint32_t box) {
  // The band is a float's exponent, from -96 on, and the first bit of its fraction.
  enum { LOWEST_BAND = 2 * (127 - 96), BAND_SHIFT = 22 };
  uint32_t bits;
  memcpy(&bits, &node->nearest[box % SL_TREE_WIDTH], sizeof bits);
  uint32_t band = bits ? (bits >> BAND_SHIFT) - LOWEST_BAND : 0;
  SL_ASSERT(band < 32 * SL_BAND_WORDS);
  bool is_occupied = queue->occupied[band / 32] >> band % 32 & 1;
  node->next[box % SL_TREE_WIDTH] = is_occupied ? queue->heads[band] : SL_NONE;
  queue->heads[band] = box;
  queue->occupied[band / 32] |= 1U << band % 32;
  queue->words |= 1U << band / 32;
}

// Takes a box from the nearest band. There is one.
SL_INLINE uint32_t sl_pop_box(sl_box_queue *queue, const sl_viewed_node *nodes) {
  unsigned word = sl_lowest_bit(queue->words);
  unsigned bit = sl_lowest_bit(queue->occupied[word]);
  uint32_t *head = &queue->heads[32 * word + bit];
  uint32_t box = *head;
  *head = nodes[box / SL_TREE_WIDTH].next[box % SL_TREE_WIDTH];
  queue->occupied[word] ^= (uint32_t)(*head == SL_NONE) << bit;
  queue->words ^= (uint32_t)(queue->occupied[word] == 0) << word;
  return box;
}

#endif
