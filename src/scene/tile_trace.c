// Follows the open sides of solid cells, joining them into long edges.
#include "scene/tiles.h"

// One side of one cell, counted from the chunk's corner.
typedef struct cell_side {
  int x, y;
  unsigned side;
} cell_side;

typedef struct chunk_tracer {
  const sl_tile_grid *grid;
  int32_t column, row;
  uint32_t solid[SL_CHUNK_CELLS + 2];   // A bit a cell, with a border of one all round.
  uint32_t untraced[4][SL_CHUNK_CELLS]; // For each side, a bit a cell.
  sl_trace *trace;
} chunk_tracer;

static bool tracer_is_solid(const chunk_tracer *tracer, int x, int y) {
  return tracer->solid[y + 1] >> (x + 1) & 1;
}

static bool is_untraced(const chunk_tracer *tracer, cell_side at) {
  return (unsigned)at.x < SL_CHUNK_CELLS && (unsigned)at.y < SL_CHUNK_CELLS &&
         tracer->untraced[at.side][at.y] >> at.x & 1;
}

// The open side that follows this one, or with a `way` of -1 the one before. Where two cells touch
// diagonally it turns the corner of its own cell.
static cell_side neighbour_side(const chunk_tracer *tracer, cell_side at, int way) {
  const int8_t *outward = sl_side_steps[(at.side + 3) % 4];
  int x = at.x + way * sl_side_steps[at.side][0];
  int y = at.y + way * sl_side_steps[at.side][1];
  if (!tracer_is_solid(tracer, x, y)) return (cell_side){at.x, at.y, (at.side + (unsigned)way) % 4};
  if (!tracer_is_solid(tracer, x + outward[0], y + outward[1])) return (cell_side){x, y, at.side};
  return (cell_side){x + outward[0], y + outward[1], (at.side - (unsigned)way) % 4};
}

// Side s of a cell starts at its corner s.
static void trace_corner(chunk_tracer *tracer, cell_side at, unsigned corner, unsigned side) {
  sl_trace *trace = tracer->trace;
  int32_t column = tracer->column + at.x + (corner == 1 || corner == 2);
  trace->points[trace->count] =
      sl_lattice_point(tracer->grid, column, tracer->row + at.y + (corner > 1));
  trace->sides[trace->count++] = (uint8_t)side;
}

static void trace_chain(chunk_tracer *tracer, cell_side at) {
  cell_side previous = {0, 0, SL_TRACE_END};
  for (; is_untraced(tracer, at); at = neighbour_side(tracer, at, 1)) {
    tracer->untraced[at.side][at.y] ^= 1U << at.x;
    if (at.side != previous.side) trace_corner(tracer, at, at.side, at.side);
    previous = at;
  }
  trace_corner(tracer, previous, (previous.side + 1) % 4, SL_TRACE_END);
}

// Traces from every side that comes in from another chunk, or with `loops` from all that are left.
static void trace_chains(chunk_tracer *tracer, bool loops) {
  const uint32_t rim = 1U | 1U << (SL_CHUNK_CELLS - 1);
  for (unsigned side = 0; side < 4; side++)
    for (int y = 0; y < SL_CHUNK_CELLS; y++) {
      uint32_t cells = tracer->untraced[side][y];
      if (!loops && y > 0 && y < SL_CHUNK_CELLS - 1) cells &= rim;
      for (; cells; cells &= cells - 1) {
        cell_side at = {(int)sl_lowest_bit(cells), y, side};
        if (!is_untraced(tracer, at)) continue;
        if (loops || !is_untraced(tracer, neighbour_side(tracer, at, -1))) trace_chain(tracer, at);
      }
    }
}

// Of a chunk's row that starts at `column`, and the cell to each side.
static uint32_t solid_row_bits(const sl_tile_grid *grid, int32_t column, int32_t row) {
  if ((uint32_t)row >= grid->cells.rows) return 0;
  int32_t end = (int32_t)grid->cells.columns - column;
  if (end > SL_CHUNK_CELLS) end = SL_CHUNK_CELLS + 1;
  uint32_t within = (2U << end) - (column ? 1 : 2);
  return (uint32_t)sl_solid_bits_from(grid, column - 1, row) & within;
}

void sl_trace_chunk(const sl_tile_grid *grid, uint32_t chunk, sl_trace *trace) {
  chunk_tracer tracer = {.grid = grid, .trace = trace};
  tracer.column = (int32_t)(chunk % grid->chunk_columns * SL_CHUNK_CELLS);
  tracer.row = (int32_t)(chunk / grid->chunk_columns * SL_CHUNK_CELLS);
  for (int y = 0; y < SL_CHUNK_CELLS + 2; y++)
    tracer.solid[y] = solid_row_bits(grid, tracer.column, tracer.row + y - 1);
  for (int y = 0; y < SL_CHUNK_CELLS; y++) {
    const uint32_t *row = &tracer.solid[y + 1];
    const uint32_t beyond[4] = {row[-1], *row >> 1, row[1], *row << 1};
    for (unsigned side = 0; side < 4; side++)
      tracer.untraced[side][y] = (*row & ~beyond[side]) >> 1 & ((1U << SL_CHUNK_CELLS) - 1);
  }
  trace->count = 0;
  trace_chains(&tracer, false);
  trace_chains(&tracer, true);
}

static bool side_is_open(const sl_tiles *tiles, int32_t column, int32_t row, unsigned side) {
  const int8_t *outward = sl_side_steps[(side + 3) % 4];
  return sl_cell_is_solid(tiles, column, row) &&
         !sl_cell_is_solid(tiles, column + outward[0], row + outward[1]);
}

void sl_tiles_each_edge(const sl_tile_grid *grid,
                        void (*visit)(void *context, sl_vec2 a, sl_vec2 b, uint32_t edge),
                        void *context) {
  const sl_tiles *tiles = &grid->cells;
  for (int32_t row = 0; row < (int32_t)tiles->rows; row++)
    for (int32_t column = 0; column < (int32_t)tiles->columns; column++)
      for (unsigned side = 0; side < 4 && sl_cell_is_solid(tiles, column, row); side++) {
        const int8_t *step = sl_side_steps[side];
        if (!side_is_open(tiles, column, row, side)) continue;
        if (side_is_open(tiles, column - step[0], row - step[1], side)) continue;
        int32_t length = 1;
        while (side_is_open(tiles, column + length * step[0], row + length * step[1], side))
          length++;
        int32_t x = column + (side == SL_SIDE_RIGHT || side == SL_SIDE_BOTTOM);
        int32_t y = row + (side >= SL_SIDE_BOTTOM);
        visit(context, sl_lattice_point(grid, x, y),
              sl_lattice_point(grid, x + length * step[0], y + length * step[1]), side);
      }
}
