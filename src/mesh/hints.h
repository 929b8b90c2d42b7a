// For each cell of a uniform grid, a triangle to start walking from. Edits of the mesh leave some
// hints stale: a query notices that and starts elsewhere, and a sweep over the cells mends them.
#ifndef SL_MESH_HINTS_H
#define SL_MESH_HINTS_H

#include "index/layout.h"
#include "mesh/mesh.h"

// All zeros is no hints.
typedef struct sl_mesh_hints {
  sl_grid_layout layout;
  SL_ARRAY(uint32_t) triangles; // For the cells that the sweep has got to so far.
  size_t next;                  // The cell that it comes to next.
  size_t stale;                 // How many it must pass before all are right.
} sl_mesh_hints;

// Starts afresh, with about `cells` cells over the box. False if memory runs out.
bool sl_lay_out_hints(sl_mesh_hints *hints, const sl_allocator *allocator, sl_box box,
                      size_t cells);

// Call after the mesh is edited.
SL_INLINE void sl_distrust_hints(sl_mesh_hints *hints) {
  hints->stale = sl_cell_count(&hints->layout);
}

// Sweeps on until all hints are right, or it has taken about this many steps through the mesh.
void sl_refresh_hints(sl_mesh_hints *hints, const sl_mesh *mesh, size_t steps);

// Sets `*triangle` to one near the point. False if there is no hint that can be trusted.
bool sl_hinted_triangle(const sl_mesh_hints *hints, const sl_mesh *mesh, sl_vec2 p,
                        uint32_t *triangle);

#endif
