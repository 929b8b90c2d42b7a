// From points on a tile grid's outline back to its cells.
#include "scene/tiles.h"

// `p` in cells from the grid's first corner.
SL_INLINE sl_vec2 point_in_cells(const sl_tile_grid *grid, sl_vec2 p) {
  sl_vec2 local = sl_rotate(sl_sub(p, grid->position), (sl_vec2){grid->turn.x, -grid->turn.y});
  return (sl_vec2){local.x / grid->cells.cell_size.x - grid->cells.first_column,
                   local.y / grid->cells.cell_size.y - grid->cells.first_row};
}

// The lattice point nearest to `p`.
static void nearest_lattice(const sl_tile_grid *grid, sl_vec2 p, int32_t at[2]) {
  sl_vec2 in_cells = point_in_cells(grid, p);
  at[0] = (int32_t)sl_clamp(in_cells.x + 0.5, 0, grid->cells.columns);
  at[1] = (int32_t)sl_clamp(in_cells.y + 0.5, 0, grid->cells.rows);
}

// The cell behind a point of the wall, or SL_NO_CELL if that is within rounding of a seam.
static uint32_t cell_behind(const sl_tile_grid *grid, sl_vec2 origin, const sl_wall *wall,
                            sl_vec2 point) {
  const int8_t *step = sl_side_steps[sl_wall_edge(wall)];
  sl_vec2 inside = sl_step(point_in_cells(grid, point), (sl_vec2){-step[1], step[0]}, 0.5);
  int32_t column = (int32_t)sl_clamp(inside.x, 0, grid->cells.columns - 1);
  int32_t row = (int32_t)sl_clamp(inside.y, 0, grid->cells.rows - 1);
  double room = 0.5 - sl_magnitude(sl_sub(inside, (sl_vec2){column + 0.5, row + 0.5}));
  double size = sl_magnitude(origin) + sl_magnitude(wall->a) + sl_magnitude(wall->b) +
                sl_magnitude(grid->position);
  // Eight times the point's own error leaves room for turning it into cells.
  double error = 8 * SL_POINT_ERROR * size;
  bool is_sure = room * sl_min(grid->cells.cell_size.x, grid->cells.cell_size.y) > error;
  return is_sure ? (uint32_t)row * grid->cells.columns + (uint32_t)column : SL_NO_CELL;
}

// Moves `at` to a lattice point of the wall that is less than a cell from where the ray crosses it.
// From very far off, a hit's point is rounded by more than that. Returns -1 if the crossing comes
// before that point on the way from the wall's a to its b, 0 if at it, and 1 if after.
static int order_of_crossing(const sl_tile_grid *grid, const sl_exact_ray *ray, const sl_wall *wall,
                             int32_t at[2]) {
  const int8_t *step = sl_side_steps[sl_wall_edge(wall)];
  const int along = step[0] == 0;
  int32_t ends[2][2];
  nearest_lattice(grid, wall->a, ends[0]);
  nearest_lattice(grid, wall->b, ends[1]);
  const int32_t low = ends[step[along] < 0][along];
  const int32_t high = ends[step[along] > 0][along];
  at[!along] = ends[0][!along];
  at[along] = (int32_t)sl_clamp(at[along], low, high);
  const int side_of_a = sl_ray_side(ray, wall->a);
  for (int previous = 0;;) {
    int order = sl_ray_side(ray, sl_lattice_point(grid, at[0], at[1])) * side_of_a;
    int32_t next = at[along] + order * step[along];
    if (order == 0 || order == -previous || next < low || next > high) return order;
    at[along] = next;
    previous = order;
  }
}

uint32_t sl_cell_of_hit(const sl_tile_grid *grid, const sl_exact_ray *ray, const sl_wall *wall,
                        sl_isect_kind kind, sl_vec2 point) {
  uint32_t cell = cell_behind(grid, ray->origin, wall, point);
  if (cell != SL_NO_CELL) return cell;
  int32_t at[2];
  nearest_lattice(grid, point, at);
  int order = kind == SL_ISECT_EDGE
                  ? order_of_crossing(grid, ray, wall, at)
                  : sl_dot_sign(wall->a, wall->b, sl_lattice_point(grid, at[0], at[1]), point);
  const int8_t *step = sl_side_steps[sl_wall_edge(wall)];
  // Of the four cells at that lattice point, those that show a side at the hit, in row order.
  for (int32_t i = 0; i < 4; i++) {
    int32_t right = i % 2;
    int32_t below = i / 2;
    if (order * (step[0] * (2 * right - 1) + step[1] * (2 * below - 1)) < 0) continue;
    int32_t column = at[0] - 1 + right;
    int32_t row = at[1] - 1 + below;
    bool is_walled_in = sl_cell_is_solid(&grid->cells, at[0] - right, row) &&
                        sl_cell_is_solid(&grid->cells, column, at[1] - below);
    if (sl_cell_is_solid(&grid->cells, column, row) && (order || !is_walled_in))
      return (uint32_t)row * grid->cells.columns + (uint32_t)column;
  }
  return SL_NO_CELL; // Only if cells are smaller than the rounding of their corners.
}

uint32_t sl_nearest_solid_cell(const sl_tile_grid *grid, sl_vec2 point) {
  const sl_tiles *cells = &grid->cells;
  sl_vec2 p = point_in_cells(grid, point);
  int32_t at[2];
  nearest_lattice(grid, point, at);
  uint32_t nearest = SL_NO_CELL;
  double least = HUGE_VAL;
  for (int32_t i = 0; i < 4; i++) {
    int32_t column = at[0] - 1 + i % 2;
    int32_t row = at[1] - 1 + i / 2;
    sl_vec2 gap = {p.x - sl_clamp(p.x, column, column + 1), p.y - sl_clamp(p.y, row, row + 1)};
    if (!sl_cell_is_solid(cells, column, row) || sl_magnitude(gap) > 0.5) continue;
    double distance = sl_length((sl_vec2){gap.x * cells->cell_size.x, gap.y * cells->cell_size.y});
    if (distance >= least) continue;
    least = distance;
    nearest = (uint32_t)row * cells->columns + (uint32_t)column;
  }
  return nearest;
}

bool sl_is_chunk_seam(const sl_tile_grid *grid, sl_vec2 point) {
  int32_t at[2];
  nearest_lattice(grid, point, at);
  bool around[4];
  for (int32_t i = 0; i < 4; i++)
    around[i] = sl_cell_is_solid(&grid->cells, at[0] - 1 + i % 2, at[1] - 1 + i / 2);
  return around[0] != around[3] && around[1] != around[2];
}

bool sl_enters_cell(const sl_tile_grid *grid, sl_vec2 origin, sl_vec2 direction) {
  int32_t at[2];
  nearest_lattice(grid, origin, at);
  sl_vec2 offset = sl_sub(origin, sl_lattice_point(grid, at[0], at[1]));
  bool before_x = (offset.x != 0 ? offset.x : direction.x) < 0;
  bool before_y = (offset.y != 0 ? offset.y : direction.y) < 0;
  return sl_cell_is_solid(&grid->cells, at[0] - before_x, at[1] - before_y);
}
