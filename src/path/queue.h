// A priority queue of numbers, as a binary heap.
#ifndef SL_PATH_QUEUE_H
#define SL_PATH_QUEUE_H

#include "base/memory.h"

typedef struct sl_queued {
  double key;
  uint32_t item;
} sl_queued;

typedef SL_ARRAY(sl_queued) sl_priority_queue;

SL_INLINE void sl_raise_queued(sl_queued *heap, size_t at, sl_queued entry) {
  for (; at > 0 && entry.key < heap[(at - 1) / 2].key; at = (at - 1) / 2)
    heap[at] = heap[(at - 1) / 2];
  heap[at] = entry;
}

// There is room.
SL_INLINE void sl_enqueue(sl_priority_queue *queue, double key, uint32_t item) {
  sl_raise_queued(queue->items, queue->count++, (sl_queued){key, item});
}

// Takes the entry of least key. The hole sinks to the bottom first, which needs no branch on keys.
SL_INLINE sl_queued sl_dequeue(sl_priority_queue *queue) {
  sl_queued *heap = queue->items;
  sl_queued first = heap[0];
  size_t last = --queue->count;
  size_t at = 0;
  for (size_t child = 1; child < last; at = child, child = 2 * at + 1) {
    child += heap[child + 1].key < heap[child].key;
    heap[at] = heap[child];
  }
  sl_raise_queued(heap, at, heap[last]);
  return first;
}

#endif
