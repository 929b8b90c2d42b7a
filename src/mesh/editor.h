// The steps that make a mesh. Each works on its final arrays, and leaves a valid triangulation.
//
// A side is named by its link's slot: it runs from the corner before that slot to the slot's own,
// with its triangle on its left.
#ifndef SL_MESH_EDITOR_H
#define SL_MESH_EDITOR_H

#include "base/predicates.h"
#include "mesh/mesh.h"

// A side of the hole around a new corner, and the triangle that will join the two.
typedef struct sl_rim_side {
  sl_link outwards;
  uint32_t from, to;
  uint32_t triangle;
} sl_rim_side;

typedef struct sl_mesh_editor {
  sl_mesh mesh;
  const sl_allocator *allocator;
  SL_ARRAY(uint32_t) slots; // For each corner that is in, one of those that hold it.
  SL_ARRAY(sl_rim_side) rim;
  SL_ARRAY(uint32_t) suspects; // Sides that a flip may shorten.
  uint32_t last_triangle;      // Where the last corner went in.
  size_t spare_steps; // What hard walls may still spend, so that none makes the build quadratic.
} sl_mesh_editor;

// The same side, as the triangle beyond its link has it.
SL_INLINE uint32_t sl_link_twin(sl_link link) { return sl_previous_edge(sl_link_exit(link)); }

// A corner brings two triangles, numbered after it so that neighbours are close in memory. This is
// their first slot. Later corners reshape them, but they stay nearby.
SL_INLINE uint32_t sl_slot_brought_by(uint32_t corner) {
  return (corner + 1) * 2 * SL_TRIANGLE_EDGES;
}

// Starts loading what lies around a corner, which in a large mesh has left the caches.
SL_INLINE void sl_draft_prefetch(const sl_mesh_editor *editor, uint32_t corner) {
  SL_PREFETCH(&editor->mesh.vertices.items[corner]);
  SL_PREFETCH(&editor->slots.items[corner]);
  SL_PREFETCH(&editor->mesh.links.items[sl_slot_brought_by(corner)]);
  SL_PREFETCH(&editor->mesh.ends.items[sl_slot_brought_by(corner)]);
}

// Whether the two triangles of an open side make a strictly convex shape.
bool sl_draft_can_flip(const sl_mesh_editor *editor, uint32_t side);
// Replaces the side with the other diagonal of its two triangles. Of the two exits beyond it, the
// first moves to the slot `side` and the second stays where it is.
void sl_draft_flip(sl_mesh_editor *editor, uint32_t side);

// Calls that return bool below fail only when memory runs out.

// Triangulates the mesh's corners. The last four surround the rest, which differ from each other
// and have neighbours together.
bool sl_draft_triangulate(sl_mesh_editor *editor);
// Makes sides of the wall between two corners, and clears `*whole` if some of it has to stay out.
bool sl_draft_add_wall(sl_mesh_editor *editor, uint32_t wall, uint32_t from, uint32_t to,
                       bool *whole);
// Flips open sides while that shortens them: the less side there is, the less a view must cross.
bool sl_draft_shorten(sl_mesh_editor *editor);

#endif
