#include "mesh/hints.h"

// Among slivers, a walk from one cell to the next gives up after this many, to keep a sweep linear.
enum { MOST_STEPS_FOR_A_CELL = 256 };

bool sl_lay_out_hints(sl_mesh_hints *hints, const sl_allocator *allocator, sl_box box,
                      size_t cells) {
  SL_FREE_ARRAY(allocator, hints->triangles);
  *hints = (sl_mesh_hints){0};
  sl_grid_layout layout = sl_layout_over(box, sl_cell_size_for(box, (double)cells));
  if (!SL_RESERVE(allocator, hints->triangles, sl_cell_count(&layout))) return false;
  hints->layout = layout;
  sl_distrust_hints(hints);
  return true;
}

// The hint may be from before the mesh was emptied.
static bool is_live_triangle(const sl_mesh *mesh, uint32_t triangle) {
  return triangle < mesh->ends.count && mesh->ends.items[triangle] != SL_NO_VERTEX;
}

// Walks from the cell before, or at the start of a row from the one above.
static void refresh_next_hint(sl_mesh_hints *hints, const sl_mesh *mesh, size_t *steps) {
  const sl_grid_layout *layout = &hints->layout;
  uint32_t cell = (uint32_t)hints->next;
  uint32_t row = cell / (uint32_t)layout->columns;
  uint32_t column = cell % (uint32_t)layout->columns;
  uint32_t triangle = hints->triangles.count
                          ? hints->triangles.items[cell - (column ? 1
                                                           : row  ? layout->columns
                                                                  : 0)]
                          : UINT32_MAX;
  if (!is_live_triangle(mesh, triangle)) triangle = sl_triangle_at(mesh, mesh->frame_vertex);
  sl_vec2 middle =
      sl_step(layout->corner, (sl_vec2){column + 0.5, row + 0.5}, 1 / layout->cells_per_unit);
  unsigned on_edges;
  sl_mesh_locate(mesh, sl_clamp_to_box(middle, mesh->frame), &triangle, steps, &on_edges);
  hints->triangles.items[cell] = triangle;
  hints->triangles.count += cell == hints->triangles.count;
  hints->next = cell + 1 < sl_cell_count(layout) ? cell + 1 : 0;
}

void sl_refresh_hints(sl_mesh_hints *hints, const sl_mesh *mesh, size_t steps) {
  for (size_t taken = 0; hints->stale && mesh->links.count && taken < steps; hints->stale--) {
    size_t left = MOST_STEPS_FOR_A_CELL;
    refresh_next_hint(hints, mesh, &left);
    taken += 1 + MOST_STEPS_FOR_A_CELL - left;
  }
}

bool sl_hinted_triangle(const sl_mesh_hints *hints, const sl_mesh *mesh, sl_vec2 p,
                        uint32_t *triangle) {
  if (!hints->triangles.count) return false;
  size_t cell = sl_cell_near(&hints->layout, p);
  if (cell >= hints->triangles.count) return false;
  *triangle = hints->triangles.items[cell];
  if (!hints->stale) return true;
  if (!is_live_triangle(mesh, *triangle)) return false;
  sl_box box = sl_box_of(sl_edge_end(mesh, *triangle), sl_edge_end(mesh, *triangle + 1));
  box = sl_box_with(box, sl_edge_end(mesh, *triangle + 2));
  // A right hint is within a cell of the point. From three, a walk still beats a search.
  return sl_magnitude(sl_sub(sl_clamp_to_box(p, box), p)) * hints->layout.cells_per_unit <= 3;
}
