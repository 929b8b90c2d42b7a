// A search for the cells in sight. It marks them in a bitmap, from which they are listed in order.
#ifndef SL_CELLS_CELL_SEARCH_H
#define SL_CELLS_CELL_SEARCH_H

#include "base/bits.h"
#include "base/memory.h"
#include "cells/places.h"
#include "sightline/fog.h"

// The ray from the eye through a lattice point.
typedef struct sl_beam_side {
  // Its column on the line that it has reached, and how far it moves in half a row, times 2^32.
  int64_t x, half_step;
  int32_t column, line;
} sl_beam_side;

// The directions strictly between two rays, as they reach a line between two rows. The lattice
// points on that line from column `first` to `last` lie strictly within it.
typedef struct sl_cell_beam {
  sl_beam_side left, right;
  int32_t first, last;
} sl_cell_beam;

struct sl_cell_list {
  sl_allocator allocator;
  SL_ARRAY(uint32_t) cells;
  SL_ARRAY(uint64_t) marks; // All zeros between searches; its count is how many have been cleared.
  SL_ARRAY(uint64_t) solid; // One row of the grid, laid out as a row of marks.
  SL_ARRAY(sl_cell_beam) beams[2];
  sl_region *region;
};

typedef struct sl_cell_search {
  const sl_scene *scene;
  const sl_obstacle *obstacle;
  const sl_eye *eye;
  sl_filter filter; // With its defaults filled in.
  sl_cell_list *list;
  sl_cell_box window; // The cells within range, which `marks` has a bit for.
  size_t row_words;
  int32_t top, bottom; // No row outside these has marks.
} sl_cell_search;

// A row has a spare bit at each end, so the window's first column is bit 1.
SL_INLINE uint64_t *sl_marks_of_row(const sl_cell_search *search, int32_t row) {
  SL_ASSERT(row >= search->window.top && row <= search->window.bottom);
  return search->list->marks.items + (size_t)(row - search->window.top) * search->row_words;
}

SL_INLINE void sl_mark_cell(const sl_cell_search *search, int32_t column, int32_t row) {
  SL_ASSERT(column >= search->window.left && column <= search->window.right);
  uint32_t bit = (uint32_t)(column - search->window.left + 1);
  sl_marks_of_row(search, row)[bit / 64] |= (uint64_t)1 << bit % 64;
}

// Whether sl_shadowcast can answer: the eye sees all round from inside an open cell of an upright
// grid, and nothing but that grid blocks it.
bool sl_can_shadowcast(const sl_cell_search *search);
// Marks the cells in sight. False if memory runs out.
bool sl_shadowcast(sl_cell_search *search);

#endif
