// Finding a point in a mesh.
#include "base/predicates.h"
#include "mesh/mesh.h"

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

uint32_t sl_mesh_locate(const sl_mesh *mesh, uint32_t start, sl_vec2 p, unsigned *on_sides) {
  for (uint32_t seed = start;;) {
    sl_vec2 a = sl_sub(sl_mesh_corner(mesh, start), p);
    sl_vec2 b = sl_sub(sl_mesh_corner(mesh, start + 1), p);
    sl_vec2 c = sl_sub(sl_mesh_corner(mesh, start + 2), p);
    const double sides[3] = {sl_cross(c, a), sl_cross(a, b), sl_cross(b, c)};
    unsigned outside =
        (unsigned)(sides[0] < 0) | (unsigned)(sides[1] < 0) << 1 | (unsigned)(sides[2] < 0) << 2;
    *on_sides = 0;
    if (SL_UNLIKELY(sl_min(fabs(sides[0]), sl_min(fabs(sides[1]), fabs(sides[2]))) <= mesh->doubt))
      outside = sides_outside(mesh, start, p, on_sides);
    if (!outside) return start;
    unsigned second = outside & (outside - 1);
    unsigned exit = sl_lowest_bit((walk_coin(&seed) & (second != 0)) ? second : outside);
    start = sl_slot_first(sl_link_portal(mesh->links.items[start + exit]));
  }
}

bool sl_mesh_find_starts(sl_mesh *mesh, const sl_allocator *allocator, const sl_grid *grid) {
  if (!mesh->links.count) return true;
  if (!SL_RESERVE(allocator, mesh->starts, grid->cells.count)) return false;
  uint32_t triangle = 0;
  for (size_t i = 0; i < grid->levels.count; i++) {
    const sl_grid_level *level = &grid->levels.items[i];
    for (int32_t row = 0; row < level->rows; row++)
      for (int32_t k = 0; k < level->columns; k++) {
        int32_t column = row % 2 ? level->columns - 1 - k : k; // To and fro keeps the walks short.
        sl_vec2 middle =
            sl_step(level->corner, (sl_vec2){column + 0.5, row + 0.5}, 1 / level->cells_per_unit);
        unsigned on_sides;
        bool is_border = row == 0 || row == level->rows - 1 || k == 0 || k == level->columns - 1;
        if (!is_border && sl_mesh_surrounds(mesh, middle))
          triangle = sl_mesh_locate(mesh, triangle, middle, &on_sides);
        mesh->starts.items[level->first_cell + (uint32_t)(row * level->columns + column)] =
            triangle;
      }
  }
  return true;
}
