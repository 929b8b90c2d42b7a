// Finding a point in a mesh.
#include "base/predicates.h"
#include "mesh/mesh.h"

#include <string.h>

// A walk that chooses its exits at random cannot circle for ever. This says which to try first.
SL_INLINE unsigned walk_coin(uint32_t *state) {
  *state = *state * 1664525U + 1013904223U;
  return *state >> 31;
}

// A bit for each side of the triangle that the point is outside.
static SL_NOINLINE unsigned sides_outside(const sl_mesh *mesh, uint32_t first, sl_vec2 p,
                                          unsigned *on_sides) {
  unsigned outside = 0;
  for (unsigned j = 0; j < 3; j++) {
    int side = sl_orient(p, sl_edge_end(mesh, first + (j + 2) % 3), sl_edge_end(mesh, first + j));
    outside |= (unsigned)(side < 0) << j;
    *on_sides |= (unsigned)(side == 0) << j;
  }
  return outside;
}

// As sides_outside, but it seldom needs more than rounded arithmetic.
SL_INLINE unsigned exits_towards(const sl_mesh *mesh, uint32_t first, sl_vec2 p,
                                 unsigned *on_sides) {
  const uint32_t *ends = &mesh->ends.items[first];
  sl_vec2 a = sl_sub(mesh->vertices.items[ends[0]], p);
  sl_vec2 b = sl_sub(mesh->vertices.items[ends[1]], p);
  sl_vec2 c = sl_sub(mesh->vertices.items[ends[2]], p);
  const double sides[3] = {sl_cross(c, a), sl_cross(a, b), sl_cross(b, c)};
  *on_sides = 0;
  if (SL_UNLIKELY(sl_min(fabs(sides[0]), sl_min(fabs(sides[1]), fabs(sides[2]))) <=
                  mesh->cross_error))
    return sides_outside(mesh, first, p, on_sides);
  return (unsigned)(sides[0] < 0) | (unsigned)(sides[1] < 0) << 1 | (unsigned)(sides[2] < 0) << 2;
}

// The triangle beyond one of the exits. With none, the result means nothing.
SL_INLINE uint32_t take_exit(const sl_mesh *mesh, uint32_t first, unsigned exits, unsigned coin) {
  // Two bits for each set of exits: its lowest side, and then the same for its highest.
  const uint32_t choices = 0x1210U | 0xAA50U << 16;
  unsigned exit = choices >> (16 * coin + 2 * exits) & 3;
  return sl_triangle_of(sl_link_exit(mesh->links.items[first + exit]));
}

uint32_t sl_mesh_locate(const sl_mesh *mesh, uint32_t start, sl_vec2 p, unsigned *on_sides) {
  for (uint32_t seed = start;;) {
    // A step would otherwise wait for three loads in turn.
    for (uint32_t side = start; side < start + SL_TRIANGLE_EDGES; side++)
      SL_PREFETCH(&mesh->ends.items[sl_link_exit(mesh->links.items[side])]);
    unsigned exits = exits_towards(mesh, start, p, on_sides);
    if (!exits) return start;
    start = take_exit(mesh, start, exits, walk_coin(&seed));
  }
}

// ---- The triangles in the middles of a grid's cells ----

enum {
  WALKS_AT_ONCE = 64,
  SHORT_WALK = 6,       // Steps from one cell to the next that ask for no finer cells.
  CELLS_PER_CORNER = 4, // The most that finer cells may add.
  STEPS_PER_SLOT = 16   // What all walks may take together, so that slivers keep the build linear.
};

typedef struct start_finder {
  sl_mesh *mesh;
  uint32_t triangle; // Where the last level's first row ended.
  uint64_t steps, most_steps;
  size_t spare_cells;
} start_finder;

static sl_vec2 middle_of_cell(const sl_mesh *mesh, const sl_grid_level *level, double cell,
                              int32_t column, int32_t row) {
  sl_vec2 p = sl_step(level->corner, (sl_vec2){column + 0.5, row + 0.5}, cell);
  return (sl_vec2){sl_clamp(p.x, mesh->frame.min.x, mesh->frame.max.x),
                   sl_clamp(p.y, mesh->frame.min.y, mesh->frame.max.y)};
}

// Moves each triangle to the one that holds its point, while steps last. The walks take turns, with
// no branch on which have arrived, so the processor overlaps them.
static void locate_together(start_finder *finder, const sl_vec2 *points, uint32_t *triangles,
                            uint32_t count) {
  const sl_mesh *mesh = finder->mesh;
  uint32_t walking[WALKS_AT_ONCE];
  for (uint32_t i = 0; i < count; i++) walking[i] = i;
  for (uint32_t seed = count; count > 0 && finder->steps < finder->most_steps;) {
    finder->steps += count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
      uint32_t walk = walking[i];
      uint32_t here = triangles[walk];
      unsigned on_sides;
      unsigned exits = exits_towards(mesh, here, points[walk], &on_sides);
      uint32_t moves = exits != 0;
      triangles[walk] = here + moves * (take_exit(mesh, here, exits, walk_coin(&seed)) - here);
      SL_PREFETCH(&mesh->ends.items[triangles[walk]]);
      SL_PREFETCH(&mesh->links.items[triangles[walk] + 1]);
      walking[kept] = walk;
      kept += moves;
    }
    count = kept;
  }
}

// Each inner cell's walk sets out from the cell above it, and a border cell copies the next one in.
static void find_level_starts(start_finder *finder, const sl_grid_level *level) {
  sl_mesh *mesh = finder->mesh;
  int32_t columns = level->columns;
  double cell = 1 / level->cells_per_unit;
  uint32_t *starts = mesh->starts.items + level->first_cell;
  for (int32_t column = 1; column < columns - 1; column++) {
    sl_vec2 middle = middle_of_cell(mesh, level, cell, column, 1);
    locate_together(finder, &middle, &finder->triangle, 1);
    starts[column] = finder->triangle;
  }
  for (int32_t row = 0; row < level->rows; row++, starts += columns) {
    if (row > 0) memcpy(starts, starts - columns, (size_t)columns * sizeof *starts);
    bool walks = row > 1 && row < level->rows - 1;
    for (int32_t first = 1; walks && first < columns - 1; first += WALKS_AT_ONCE) {
      sl_vec2 middles[WALKS_AT_ONCE];
      int32_t count = 0;
      for (; count < WALKS_AT_ONCE && first + count < columns - 1; count++)
        middles[count] = middle_of_cell(mesh, level, cell, first + count, row);
      locate_together(finder, middles, starts + first, (uint32_t)count);
    }
    starts[0] = starts[1];
    starts[columns - 1] = starts[columns - 2];
  }
}

// Long walls coarsen the grid, just where walks cross many triangles. This is how many times finer
// a level should be that has taken these steps, which will grow by as much.
static int32_t fineness_for(const start_finder *finder, size_t cells, uint64_t steps) {
  double wanted = (double)steps / SHORT_WALK / (double)cells;
  double steps_allow =
      ((double)finder->most_steps / 2 - (double)finder->steps) / (double)(steps + 1);
  double cells_allow = sqrt((double)finder->spare_cells / (double)cells);
  return (int32_t)sl_max(sl_min(wanted, sl_min(steps_allow, cells_allow)), 1);
}

// Adds the starts for one of the grid's levels. False if memory runs out.
static bool add_start_level(start_finder *finder, const sl_allocator *allocator,
                            sl_grid_level level) {
  sl_mesh *mesh = finder->mesh;
  size_t cells = (size_t)level.columns * (size_t)level.rows;
  uint64_t steps_before = finder->steps;
  level.first_cell = (uint32_t)mesh->starts.count;
  if (!SL_RESERVE(allocator, mesh->starts, level.first_cell + cells)) return false;
  find_level_starts(finder, &level);
  int32_t fineness = fineness_for(finder, cells, finder->steps - steps_before);
  if (fineness > 1) {
    level.cells_per_unit *= fineness;
    level.columns *= fineness;
    level.rows *= fineness;
    cells = (size_t)level.columns * (size_t)level.rows;
    if (!SL_RESERVE(allocator, mesh->starts, level.first_cell + cells)) return false;
    finder->spare_cells -= cells;
    find_level_starts(finder, &level);
  }
  mesh->starts.count += cells;
  mesh->start_levels.items[mesh->start_levels.count++] = level;
  return true;
}

bool sl_mesh_find_starts(sl_mesh *mesh, const sl_allocator *allocator, const sl_grid *grid) {
  if (!mesh->links.count) return true;
  start_finder finder = {.mesh = mesh, .spare_cells = CELLS_PER_CORNER * mesh->vertices.count};
  finder.most_steps =
      STEPS_PER_SLOT * (uint64_t)mesh->links.count + 8 * (uint64_t)grid->cells.count;
  if (!SL_RESERVE(allocator, mesh->start_levels, grid->levels.count) ||
      !SL_RESERVE(allocator, mesh->starts, grid->cells.count))
    return false;
  for (size_t i = 0; i < grid->levels.count; i++)
    if (!add_start_level(&finder, allocator, grid->levels.items[i])) return false;
  SL_TRIM(allocator, mesh->starts);
  return true;
}
