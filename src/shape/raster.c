#include "shape/raster.h"

#include "shape/locate.h"

#include <string.h>

enum { CELLS_PER_EDGE = 16, MARKS_PER_EDGE = 12, LEAST_RASTER_SIDE = 32, MOST_RASTER_SIDE = 2048 };

// In cells. A position is below 2^11 and off by three roundoffs, so by under 2^-40.
#define RASTER_MARGIN 0x1p-20

uint32_t sl_raster_side(const sl_contour *contour) {
  sl_vec2 size = sl_sub(contour->box.max, contour->box.min);
  if (contour->edge_count <= 4 || sl_min(size.x, size.y) < SL_NEGLIGIBLE_LENGTH) return 0;
  double laps = 0; // The outline's length, in widths and heights of its box.
  for (uint32_t i = 0; i < contour->edge_count; i++) {
    sl_edge edge = sl_contour_edge(contour, i);
    laps += fabs(edge.b.x - edge.a.x) / size.x + fabs(edge.b.y - edge.a.y) / size.y;
  }
  double edges = contour->edge_count;
  double side = sl_clamp(sqrt(CELLS_PER_EDGE * edges), LEAST_RASTER_SIDE, MOST_RASTER_SIDE);
  // Long edges get a coarser raster, so that marking their cells takes linear time.
  return (uint32_t)sl_min(side, MARKS_PER_EDGE * edges / sl_max(laps, 1)) / 4 * 4;
}

// The row or column that holds a position.
static uint32_t raster_line(const sl_raster *raster, double position) {
  return (uint32_t)sl_clamp(position, 0, raster->side - 1);
}

// Marks every cell that comes near the edge, whose ends are measured in cells.
static void mark_edge_cells(sl_raster *raster, sl_vec2 low, sl_vec2 high) {
  double rise = high.y - low.y;
  double slope = rise > RASTER_MARGIN ? (high.x - low.x) / rise : 0;
  uint32_t last_row = raster_line(raster, high.y + RASTER_MARGIN);
  for (uint32_t row = raster_line(raster, low.y - RASTER_MARGIN); row <= last_row; row++) {
    double enter = low.x + slope * sl_max(row - RASTER_MARGIN - low.y, 0);
    double leave = high.x - slope * sl_max(high.y - (row + 1 + RASTER_MARGIN), 0);
    uint32_t last = raster_line(raster, sl_max(enter, leave) + RASTER_MARGIN);
    for (uint32_t column = raster_line(raster, sl_min(enter, leave) - RASTER_MARGIN);
         column <= last; column++)
      raster->cells[(row * raster->side + column) / 4] |=
          (uint8_t)(SL_RASTER_BOUNDARY << column % 4 * 2);
  }
}

// A cell that no edge comes near is of the same kind as any such neighbour.
static sl_raster_cell classify_clear_cell(const sl_contour *contour, const sl_raster *raster,
                                          uint32_t column, uint32_t row) {
  uint32_t cell = row * raster->side + column;
  sl_raster_cell kind = row ? sl_raster_cell_at(raster, cell - raster->side) : SL_RASTER_BOUNDARY;
  if (kind != SL_RASTER_BOUNDARY) return kind;
  sl_vec2 origin = contour->box.min;
  sl_vec2 middle = {origin.x + (column + 0.5) / raster->scale.x,
                    origin.y + (row + 0.5) / raster->scale.y};
  sl_vec2 position = sl_raster_position(raster, origin, middle);
  // Cells can be finer than the doubles, and then the middle may round into another.
  if ((uint32_t)position.x != column || (uint32_t)position.y != row) return SL_RASTER_BOUNDARY;
  return sl_contour_contains(contour, middle) ? SL_RASTER_INSIDE : SL_RASTER_OUTSIDE;
}

static void classify_row(const sl_contour *contour, sl_raster *raster, uint32_t row) {
  uint8_t *bytes = raster->cells + (size_t)row * raster->side / 4;
  sl_raster_cell kind = SL_RASTER_BOUNDARY; // Of the cell before.
  for (uint32_t first = 0; first < raster->side; first += 4, bytes++) {
    unsigned marks = *bytes;
    if (marks == 0 && kind != SL_RASTER_BOUNDARY) {
      *bytes = (uint8_t)(kind * 0x55); // Four cells of that kind.
      continue;
    }
    for (unsigned i = 0; i < 4; i++) {
      if (marks >> 2 * i & 1) kind = SL_RASTER_BOUNDARY;
      else if (kind == SL_RASTER_BOUNDARY)
        kind = classify_clear_cell(contour, raster, first + i, row);
      *bytes |= (uint8_t)((unsigned)kind << 2 * i);
    }
  }
}

sl_raster sl_rasterize(const sl_contour *contour, uint32_t side, uint8_t *cells) {
  SL_ASSERT(side % 4 == 0 && side <= MOST_RASTER_SIDE);
  sl_vec2 size = sl_sub(contour->box.max, contour->box.min);
  double span = side - 1.0 / 64; // The box's far sides fall within the last cells.
  sl_raster raster = {{span / size.x, span / size.y}, side, cells};
  memset(cells, 0, sl_raster_bytes(side));
  for (uint32_t i = 0; i < contour->edge_count; i++) {
    sl_edge edge = sl_contour_edge(contour, i);
    sl_vec2 a = sl_raster_position(&raster, contour->box.min, edge.a);
    sl_vec2 b = sl_raster_position(&raster, contour->box.min, edge.b);
    mark_edge_cells(&raster, a.y < b.y ? a : b, a.y < b.y ? b : a);
  }
  for (uint32_t row = 0; contour->filled && row < side; row++) classify_row(contour, &raster, row);
  return raster;
}
