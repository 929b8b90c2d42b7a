// The cells of a tile grid, and its outline a chunk at a time.
#ifndef SL_SCENE_TILES_H
#define SL_SCENE_TILES_H

#include "base/isect.h"
#include "scene/state.h"

// Cells outside the grid are empty.
SL_INLINE bool sl_cell_is_solid(const sl_tiles *tiles, int32_t column, int32_t row) {
  return (uint32_t)column < tiles->columns && (uint32_t)row < tiles->rows &&
         tiles->solid[(size_t)row * tiles->columns + (size_t)column];
}

// A bit for each of the 64 cells from this one on, which may run into the next rows. The column may
// be from -1 to the grid's number of columns.
SL_INLINE uint64_t sl_solid_bits_from(const sl_tile_grid *grid, int32_t column, int32_t row) {
  size_t bit = (size_t)row * grid->cells.columns + (size_t)(column + 64);
  const uint64_t *words = grid->solid_bits + bit / 64;
  return words[0] >> bit % 64 | words[1] << 1 << (63 - bit % 64);
}

// The posed first corner of a cell. Every edge that ends there uses these same bits.
SL_INLINE sl_vec2 sl_lattice_point(const sl_tile_grid *grid, int32_t column, int32_t row) {
  const sl_tiles *cells = &grid->cells;
  sl_vec2 local = {((double)cells->first_column + column) * cells->cell_size.x,
                   ((double)cells->first_row + row) * cells->cell_size.y};
  return sl_flush_tiny_point(sl_place(local, grid->position, grid->turn));
}

// The step along each side of a cell that keeps the cell on the left.
static const int8_t sl_side_steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

enum {
  SL_TRACE_END = 4, // In place of a side: the chain ends at this point.
  SL_TRACE_POINTS = 4 * SL_CHUNK_CELLS * (SL_CHUNK_CELLS + 1)
};

// Chains of long edges along the open sides of a chunk's solid cells.
typedef struct sl_trace {
  uint32_t count;
  sl_vec2 points[SL_TRACE_POINTS];
  uint8_t sides[SL_TRACE_POINTS]; // Of the edge that starts at each point.
} sl_trace;

void sl_trace_chunk(const sl_tile_grid *grid, uint32_t chunk, sl_trace *trace);

// As sl_scene_each_edge.
void sl_tiles_each_edge(const sl_tile_grid *grid,
                        void (*visit)(void *context, sl_vec2 a, sl_vec2 b, uint32_t edge),
                        void *context);

// Which cell a hit on one of the grid's walls names. `point` is exact unless the kind is
// SL_ISECT_EDGE.
uint32_t sl_cell_of_hit(const sl_tile_grid *grid, const sl_exact_ray *ray, const sl_wall *wall,
                        sl_isect_kind kind, sl_vec2 point);

// As sl_scene_cell_at.
uint32_t sl_nearest_solid_cell(const sl_tile_grid *grid, sl_vec2 point);

// Whether the end of a wall at `point` is no corner, but only where a long edge leaves its chunk.
bool sl_is_chunk_seam(const sl_tile_grid *grid, sl_vec2 point);

// Whether a ray sets off into a solid cell. The grid is upright, and the direction slanted.
bool sl_enters_cell(const sl_tile_grid *grid, sl_vec2 origin, sl_vec2 direction);

#endif
