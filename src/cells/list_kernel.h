// Turns the marks into a list of cells, a run of them at a time.

// Lists `first` plus the place of each bit. It may write up to 32 more than that.
SL_INLINE uint32_t *SL_TARGET(list_marked_word)(uint64_t bits, uint32_t first, uint32_t *cells) {
  uint64_t starts = bits & ~(bits << 1), ends = bits & ~(bits >> 1);
  for (; starts; starts &= starts - 1, ends &= ends - 1) {
    size_t start = sl_lowest_bit_of_word(starts);
    uint32_t *end = cells + (sl_lowest_bit_of_word(ends) + 1 - start);
    sl_u32v numbers = sl_u32_ramp() + (first + (uint32_t)start);
    // Most runs take one turn, so the branch is easy to predict.
    do {
      for (unsigned i = 0; i < 3; i++, cells += SL_F32_LANES, numbers += SL_F32_LANES)
        sl_u32_store(cells, numbers);
    } while (cells < end);
    cells = end;
  }
  return cells;
}

// Moves the marks into the list, and clears them.
static bool SL_TARGET(list_cells)(const sl_cell_search *search) {
  if (search->top > search->bottom) return true;
  sl_cell_list *list = search->list;
  uint32_t columns = search->obstacle->tiles->cells.columns;
  size_t row_words = search->row_words, rows = (size_t)(search->bottom - search->top) + 1;
  uint64_t *words = sl_marks_of_row(search, search->top);
  uint32_t first = (uint32_t)search->top * columns + (uint32_t)search->window.left - 1;
  size_t count = 0;
  for (size_t row = 0; row < rows; row++, first += columns) {
    if (!SL_RESERVE(&list->allocator, list->cells, count + 64 * row_words + 32)) {
      list->marks.count = 0; // The next search clears them.
      return false;
    }
    uint32_t *cells = list->cells.items + count;
    for (uint32_t i = 0; i < row_words; i++, *words++ = 0)
      cells = SL_TARGET(list_marked_word)(*words, first + 64 * i, cells);
    count = (size_t)(cells - list->cells.items);
  }
  list->cells.count = count;
  return true;
}
