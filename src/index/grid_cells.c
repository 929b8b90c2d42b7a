// The grid's storage: its cells, and the blocks of words that hold their pieces.
#include "index/grid_cells.h"

#include <stdlib.h>
#include <string.h>

enum {
  // Words at either end of the array. A vector may be loaded from any block's last word, and from
  // the first of all for an empty cell.
  GRID_SPARE_WORDS = 8,
  // Scanning this many pieces takes as long as a search of a tree that parts them well.
  MOST_SHORT_PIECES = 256
};

// ---- Blocks ----

// Makes room for this many more words. Those past the count stay readable.
static bool reserve_words(sl_grid *grid, const sl_allocator *allocator, size_t words) {
  size_t needed = grid->words.count + words + GRID_SPARE_WORDS;
  return needed <= UINT32_MAX / 2 && SL_RESERVE(allocator, grid->words, needed);
}

static uint32_t append_words(sl_grid *grid, size_t words) {
  size_t first = grid->words.count;
  SL_ASSERT(first + words + GRID_SPARE_WORDS <= grid->words.capacity);
  memset(grid->words.items + first, 0, (words + GRID_SPARE_WORDS) * sizeof(uint32_t));
  grid->words.count += words;
  return (uint32_t)first;
}

// A block for 2^size_class pieces, or 0 if memory runs out.
static uint32_t take_block(sl_grid *grid, const sl_allocator *allocator, unsigned size_class) {
  uint32_t first = grid->free_blocks[size_class];
  size_t words = (size_t)SL_PIECE_WORDS << size_class;
  if (!first) return reserve_words(grid, allocator, words) ? append_words(grid, words) : 0;
  grid->free_blocks[size_class] = grid->words.items[first];
  return first;
}

// Files the cell's block under the largest class that it can hold.
static void give_back_block(sl_grid *grid, sl_grid_cell *cell) {
  if (!cell->capacity) return;
  unsigned size_class = 0;
  while (2U << size_class <= cell->capacity) size_class++;
  grid->words.items[cell->first] = grid->free_blocks[size_class];
  grid->free_blocks[size_class] = cell->first;
  cell->first = cell->capacity = 0;
}

static bool enlarge_cell(sl_grid *grid, const sl_allocator *allocator, sl_grid_cell *cell,
                         size_t needed) {
  unsigned size_class = 1;
  while (1U << size_class < needed) size_class++;
  uint32_t first = take_block(grid, allocator, size_class);
  if (!first) return false;
  uint32_t *words = grid->words.items;
  size_t capacity = (size_t)1 << size_class;
  for (size_t part = 0; part < SL_PIECE_WORDS; part++)
    for (size_t i = 0; i < (cell->state & SL_CELL_COUNT); i++)
      words[first + part * capacity + i] = words[cell->first + part * cell->capacity + i];
  give_back_block(grid, cell);
  cell->first = first;
  cell->capacity = (uint16_t)capacity;
  return true;
}

// ---- Pieces ----

static uint32_t pack_offset(sl_vec2 offset) {
  // Shifted above zero, where conversion rounds down.
  return sl_pack_halves((int32_t)((offset.x + 1) * SL_GRID_UNIT + 0.5) - SL_GRID_UNIT,
                        (int32_t)((offset.y + 1) * SL_GRID_UNIT + 0.5) - SL_GRID_UNIT);
}

// Those under an eighth of the cell long. Long ones overlap in a tree as badly as they do here.
static size_t count_short_pieces(const sl_grid *grid, const sl_grid_cell *cell) {
  const uint32_t *normals = grid->words.items + cell->first + cell->capacity;
  size_t count = 0;
  for (size_t i = 0; i < (cell->state & SL_CELL_COUNT); i++)
    count += abs((int16_t)normals[i]) + abs((int16_t)(normals[i] >> 16)) < SL_GRID_UNIT / 16;
  return count;
}

bool sl_list_piece(sl_grid *grid, const sl_allocator *allocator, sl_grid_cell *cell,
                   sl_cell_piece piece, uint32_t source) {
  SL_ASSERT(!(cell->state & (SL_CELL_CROWDED | SL_CELL_BORDER)));
  size_t count = cell->state & SL_CELL_COUNT;
  size_t needed = count + (source & SL_SOURCE_BOX ? 2 : 1);
  bool is_review = needed / MOST_SHORT_PIECES > count / MOST_SHORT_PIECES;
  if (SL_UNLIKELY(is_review) &&
      (needed > SL_CELL_COUNT || count_short_pieces(grid, cell) >= MOST_SHORT_PIECES))
    return false;
  if (needed > cell->capacity && !enlarge_cell(grid, allocator, cell, needed)) return false;
  uint32_t *words = grid->words.items + cell->first;
  for (size_t i = count; i < needed; i++) {
    words[i] = pack_offset(piece.middle);
    words[cell->capacity + i] = pack_offset(sl_perp(piece.half));
    words[2 * (size_t)cell->capacity + i] = source;
    piece.half.y = -piece.half.y;
  }
  cell->state = (uint16_t)(cell->state + needed - count);
  grid->piece_count += needed - count;
  return true;
}

bool sl_unlist_source(sl_grid *grid, sl_grid_cell *cell, uint32_t source) {
  uint32_t *words = grid->words.items + cell->first;
  const size_t capacity = cell->capacity;
  const size_t count = cell->state & SL_CELL_COUNT;
  size_t kept = count;
  for (size_t i = count; i-- > 0;) {
    if (words[2 * capacity + i] != source) continue;
    kept--;
    for (size_t part = 0; part < SL_PIECE_WORDS; part++)
      words[part * capacity + i] = words[part * capacity + kept];
  }
  if (kept == count) return false;
  cell->state = (uint16_t)(cell->state - (count - kept));
  grid->piece_count -= count - kept;
  if (!kept) give_back_block(grid, cell);
  return true;
}

void sl_give_up_cell(sl_grid *grid, sl_grid_cell *cell) {
  grid->piece_count -= cell->state & SL_CELL_COUNT;
  give_back_block(grid, cell);
  cell->state = SL_CELL_CROWDED;
}

// ---- The whole ----

bool sl_grid_begin(sl_grid *grid, const sl_allocator *allocator, sl_grid_layout layout) {
  *grid = (sl_grid){.layout = layout};
  return SL_RESERVE(allocator, grid->cells, sl_cell_count(&layout)) &&
         SL_RESERVE(allocator, grid->unlisted_runs, sl_cell_count(&layout));
}

void sl_grid_add_row(sl_grid *grid) {
  size_t first = grid->cells.count;
  size_t columns = (size_t)grid->layout.columns;
  bool is_border = first == 0 || first + columns == sl_cell_count(&grid->layout);
  for (size_t i = 0; i < columns; i++) {
    bool is_inner = !is_border && i > 0 && i + 1 < columns;
    grid->cells.items[first + i] = (sl_grid_cell){0, 0, is_inner ? 0 : SL_CELL_BORDER};
    grid->unlisted_runs.items[first + i] = 0;
  }
  grid->cells.count = grid->unlisted_runs.count = first + columns;
}

bool sl_grid_reserve(sl_grid *grid, const sl_allocator *allocator, size_t pieces) {
  if (!reserve_words(grid, allocator, GRID_SPARE_WORDS + SL_PIECE_WORDS * pieces)) return false;
  append_words(grid, GRID_SPARE_WORDS);
  return true;
}

void sl_grid_allot_row(sl_grid *grid, int32_t row) {
  sl_grid_cell *cells = grid->cells.items + (ptrdiff_t)row * grid->layout.columns;
  size_t words = 0;
  for (int32_t i = 0; i < grid->layout.columns; i++) {
    // Walks load an empty cell's words too, and the first of all are always in the cache.
    cells[i].first = cells[i].capacity ? (uint32_t)(grid->words.count + words) : 0;
    words += (size_t)SL_PIECE_WORDS * cells[i].capacity;
  }
  append_words(grid, words);
}

void sl_grid_free(sl_grid *grid, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, grid->cells);
  SL_FREE_ARRAY(allocator, grid->unlisted_runs);
  SL_FREE_ARRAY(allocator, grid->words);
  *grid = (sl_grid){0};
}

void sl_grid_validate(const sl_grid *grid) {
  if (!SL_IS_CHECKED) return;
  size_t pieces = 0;
  for (size_t i = 0; i < grid->cells.count; i++) {
    const sl_grid_cell *cell = &grid->cells.items[i];
    size_t count = cell->state & SL_CELL_COUNT;
    SL_ASSERT(count <= cell->capacity && !cell->first == !cell->capacity);
    SL_ASSERT(cell->first + (size_t)SL_PIECE_WORDS * cell->capacity <= grid->words.count);
    SL_ASSERT(!count || !(cell->state & (SL_CELL_CROWDED | SL_CELL_BORDER)));
    SL_ASSERT(cell->state & SL_CELL_CROWDED ||
              !grid->unlisted_runs.items[i] == !(cell->state & SL_CELL_LACKS_RUNS));
    pieces += count;
  }
  SL_ASSERT(pieces == grid->piece_count);
}
