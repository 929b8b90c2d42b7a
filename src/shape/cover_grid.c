#include "shape/cover_grid.h"

#include "shape/locate.h"

#include <string.h>

enum { CELLS_PER_EDGE = 16, MARKS_PER_EDGE = 12, LEAST_GRID_SIDE = 32, MOST_GRID_SIDE = 2048 };

// In cells: far more than rounding can move a point.
#define CELL_MARGIN 0x1p-20

uint32_t sl_cover_grid_side(const sl_contour *outline) {
  sl_vec2 size = sl_sub(outline->box.max, outline->box.min);
  if (outline->edge_count <= 4 || sl_min(size.x, size.y) < 1e-100) return 0;
  double laps = 0; // The outline's length, in widths and heights of its box.
  for (uint32_t edge = 0; edge < outline->edge_count; edge++) {
    sl_piece piece = sl_contour_piece(outline, edge);
    laps += fabs(piece.b.x - piece.a.x) / size.x + fabs(piece.b.y - piece.a.y) / size.y;
  }
  double edges = outline->edge_count;
  double side = sl_clamp(sqrt(CELLS_PER_EDGE * edges), LEAST_GRID_SIDE, MOST_GRID_SIDE);
  // Long edges get a coarser grid, so that marking their cells takes linear time.
  return (uint32_t)sl_min(side, MARKS_PER_EDGE * edges / sl_max(laps, 1)) / 4 * 4;
}

static uint32_t cell_holding(const sl_cover_grid *grid, double place) {
  return (uint32_t)sl_clamp(place, 0, grid->side - 1);
}

// Marks every cell that comes near the edge, whose ends are measured in cells.
static void mark_edge_cells(sl_cover_grid *grid, sl_vec2 low, sl_vec2 high) {
  double rise = high.y - low.y;
  double slope = rise > CELL_MARGIN ? (high.x - low.x) / rise : 0;
  uint32_t last_row = cell_holding(grid, high.y + CELL_MARGIN);
  for (uint32_t row = cell_holding(grid, low.y - CELL_MARGIN); row <= last_row; row++) {
    double enter = low.x + slope * sl_max(row - CELL_MARGIN - low.y, 0);
    double leave = high.x - slope * sl_max(high.y - (row + 1 + CELL_MARGIN), 0);
    uint32_t last = cell_holding(grid, sl_max(enter, leave) + CELL_MARGIN);
    for (uint32_t column = cell_holding(grid, sl_min(enter, leave) - CELL_MARGIN); column <= last;
         column++)
      grid->cells[(row * grid->side + column) / 4] |= (uint8_t)(SL_COVER_MIXED << column % 4 * 2);
  }
}

// The cover of a cell that no edge comes near, which is that of any such neighbour.
static sl_cover cover_of_clear_cell(const sl_contour *outline, const sl_cover_grid *grid,
                                    uint32_t column, uint32_t row) {
  uint32_t cell = row * grid->side + column;
  sl_cover cover = row ? sl_cover_of_cell(grid, cell - grid->side) : SL_COVER_MIXED;
  if (cover != SL_COVER_MIXED) return cover;
  sl_vec2 origin = outline->box.min;
  sl_vec2 middle = {origin.x + (column + 0.5) / grid->scale.x,
                    origin.y + (row + 0.5) / grid->scale.y};
  sl_vec2 place = sl_cover_grid_place(grid, origin, middle);
  // Cells can be finer than the doubles, and then the middle may round into another.
  if ((uint32_t)place.x != column || (uint32_t)place.y != row) return SL_COVER_MIXED;
  return sl_contour_contains(outline, middle) ? SL_COVER_FULL : SL_COVER_NONE;
}

static void fill_grid_row(const sl_contour *outline, sl_cover_grid *grid, uint32_t row) {
  uint8_t *bytes = grid->cells + (size_t)row * grid->side / 4;
  sl_cover cover = SL_COVER_MIXED; // Of the cell before.
  for (uint32_t first = 0; first < grid->side; first += 4, bytes++) {
    unsigned marks = *bytes;
    if (marks == 0 && cover != SL_COVER_MIXED) {
      *bytes = (uint8_t)(cover * 0x55);
      continue;
    }
    for (unsigned i = 0; i < 4; i++) {
      if (marks >> 2 * i & 1) cover = SL_COVER_MIXED;
      else if (cover == SL_COVER_MIXED) cover = cover_of_clear_cell(outline, grid, first + i, row);
      *bytes |= (uint8_t)((unsigned)cover << 2 * i);
    }
  }
}

void sl_cover_grid_fill(sl_shape_index *index, uint32_t side, uint8_t *cells) {
  const sl_contour *outline = &index->outline;
  sl_vec2 size = sl_sub(outline->box.max, outline->box.min);
  double reach = side - 1.0 / 64; // The box's far sides fall within the last cells.
  sl_cover_grid grid = {{reach / size.x, reach / size.y}, side, cells};
  memset(cells, 0, sl_cover_grid_bytes(side));
  for (uint32_t edge = 0; edge < outline->edge_count; edge++) {
    sl_piece piece = sl_contour_piece(outline, edge);
    sl_vec2 a = sl_cover_grid_place(&grid, outline->box.min, piece.a);
    sl_vec2 b = sl_cover_grid_place(&grid, outline->box.min, piece.b);
    mark_edge_cells(&grid, a.y < b.y ? a : b, a.y < b.y ? b : a);
  }
  for (uint32_t row = 0; outline->filled && row < side; row++) fill_grid_row(outline, &grid, row);
  index->grid = grid;
}
