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
    int side =
        sl_orient(p, sl_mesh_corner(mesh, first + (j + 2) % 3), sl_mesh_corner(mesh, first + j));
    outside |= (unsigned)(side < 0) << j;
    *on_sides |= (unsigned)(side == 0) << j;
  }
  return outside;
}

// As sides_outside, but it seldom needs more than rounded arithmetic.
SL_INLINE unsigned exits_towards(const sl_mesh *mesh, uint32_t first, sl_vec2 p,
                                 unsigned *on_sides) {
  const uint32_t *ends = &mesh->ends.items[first];
  sl_vec2 a = sl_sub(mesh->corners.items[ends[0]], p);
  sl_vec2 b = sl_sub(mesh->corners.items[ends[1]], p);
  sl_vec2 c = sl_sub(mesh->corners.items[ends[2]], p);
  const double sides[3] = {sl_cross(c, a), sl_cross(a, b), sl_cross(b, c)};
  *on_sides = 0;
  if (SL_UNLIKELY(sl_min(fabs(sides[0]), sl_min(fabs(sides[1]), fabs(sides[2]))) <= mesh->doubt))
    return sides_outside(mesh, first, p, on_sides);
  return (unsigned)(sides[0] < 0) | (unsigned)(sides[1] < 0) << 1 | (unsigned)(sides[2] < 0) << 2;
}

// The triangle beyond one of the exits. With none, the result means nothing.
SL_INLINE uint32_t take_exit(const sl_mesh *mesh, uint32_t first, unsigned exits, unsigned coin) {
  // Two bits for each set of exits: its lowest side, and then the same for its highest.
  const uint32_t choices = 0x1210U | 0xAA50U << 16;
  unsigned exit = choices >> (16 * coin + 2 * exits) & 3;
  return sl_slot_first(sl_link_portal(mesh->links.items[first + exit]));
}

uint32_t sl_mesh_locate(const sl_mesh *mesh, uint32_t start, sl_vec2 p, unsigned *on_sides) {
  for (uint32_t seed = start;;) {
    unsigned exits = exits_towards(mesh, start, p, on_sides);
    if (!exits) return start;
    start = take_exit(mesh, start, exits, walk_coin(&seed));
  }
}

// ---- The triangles in the middles of a grid's cells ----

enum { WALKS_AT_ONCE = 64 };

static sl_vec2 middle_of_cell(const sl_mesh *mesh, const sl_grid_level *level, double cell,
                              int32_t column, int32_t row) {
  sl_vec2 p = sl_step(level->corner, (sl_vec2){column + 0.5, row + 0.5}, cell);
  return (sl_vec2){sl_clamp(p.x, mesh->frame.min.x, mesh->frame.max.x),
                   sl_clamp(p.y, mesh->frame.min.y, mesh->frame.max.y)};
}

// Moves each triangle to the one that holds its point. The walks take turns, with no branch on
// which have arrived, so the processor overlaps them.
static void locate_together(const sl_mesh *mesh, const sl_vec2 *points, uint32_t *triangles,
                            uint32_t count) {
  uint32_t walking[WALKS_AT_ONCE];
  for (uint32_t i = 0; i < count; i++) walking[i] = i;
  for (uint32_t seed = count; count > 0;) {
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
static void find_level_starts(sl_mesh *mesh, const sl_grid_level *level, uint32_t *triangle) {
  int32_t columns = level->columns;
  double cell = 1 / level->cells_per_unit;
  uint32_t *starts = mesh->starts.items + level->first_cell;
  for (int32_t column = 1; column < columns - 1; column++) {
    unsigned on_sides;
    starts[column] = *triangle =
        sl_mesh_locate(mesh, *triangle, middle_of_cell(mesh, level, cell, column, 1), &on_sides);
  }
  for (int32_t row = 0; row < level->rows; row++, starts += columns) {
    if (row > 0) memcpy(starts, starts - columns, (size_t)columns * sizeof *starts);
    bool walks = row > 1 && row < level->rows - 1;
    for (int32_t first = 1; walks && first < columns - 1; first += WALKS_AT_ONCE) {
      sl_vec2 middles[WALKS_AT_ONCE];
      int32_t count = 0;
      for (; count < WALKS_AT_ONCE && first + count < columns - 1; count++)
        middles[count] = middle_of_cell(mesh, level, cell, first + count, row);
      locate_together(mesh, middles, starts + first, (uint32_t)count);
    }
    starts[0] = starts[1];
    starts[columns - 1] = starts[columns - 2];
  }
}

bool sl_mesh_find_starts(sl_mesh *mesh, const sl_allocator *allocator, const sl_grid *grid) {
  if (!mesh->links.count) return true;
  if (!SL_RESERVE(allocator, mesh->starts, grid->cells.count)) return false;
  uint32_t triangle = 0;
  for (size_t i = 0; i < grid->levels.count; i++)
    find_level_starts(mesh, &grid->levels.items[i], &triangle);
  return true;
}
