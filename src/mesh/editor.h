// The local operations that build.c and edit.c are made of. Each leaves a valid triangulation, and
// none allocates: the caller has made room.
#ifndef SL_MESH_EDITOR_H
#define SL_MESH_EDITOR_H

#include "base/predicates.h"
#include "mesh/mesh.h"

enum {
  SL_TALLEST_STACK = 8, // The most walls on one edge. Any more stay out of the mesh.
  SL_STACK_WORDS = 4,   // That each wall but the first takes in `stacks`: two for either side.
  // Past these limits, the triangles are only less well shaped.
  SL_LONGEST_RIM = 256,
  SL_MOST_SUSPECTS = 1024
};

// An edge of the cavity around a new vertex, and the triangle that will join the two.
typedef struct sl_rim_edge {
  sl_link outwards;
  uint32_t from, to;
  uint32_t triangle;
} sl_rim_edge;

typedef struct sl_mesh_editor {
  sl_mesh *mesh;
  size_t spare_steps; // What walls that cross many edges may still spend, all together.
  size_t rim_count, suspect_count;
  sl_rim_edge rim[SL_LONGEST_RIM];     // Around the vertex that went in last.
  uint32_t suspects[SL_MOST_SUSPECTS]; // Half-edges that a flip may shorten.
} sl_mesh_editor;

SL_INLINE void sl_begin_mesh_edit(sl_mesh_editor *editor, sl_mesh *mesh, size_t spare_steps) {
  editor->mesh = mesh;
  editor->spare_steps = spare_steps;
  editor->rim_count = editor->suspect_count = 0;
}

// Circles are no edges, and below 1e-40 the predicates' products could underflow.
SL_INLINE bool sl_mesh_can_hold(const sl_wall *wall) {
  const double coordinates[] = {wall->a.x, wall->a.y, wall->b.x, wall->b.y};
  bool is_too_fine = false;
  for (int i = 0; i < 4; i++) is_too_fine |= (coordinates[i] != 0) & (fabs(coordinates[i]) < 1e-40);
  return !is_too_fine && !sl_wall_is_round(wall);
}

// The numbers for a vertex that is at no vacancy. The frame's first four share two triangles, and
// later ones are numbered as their vertices are, so that neighbours stay close in memory.
SL_INLINE sl_vacancy sl_numbers_for(uint32_t vertex) {
  uint32_t first = (2 * vertex - 6) * SL_TRIANGLE_EDGES;
  return (sl_vacancy){vertex, {first, first + SL_TRIANGLE_EDGES}};
}

// The next half-edge that ends at the same vertex, by increasing angle.
SL_INLINE uint32_t sl_edge_around(const sl_mesh *mesh, uint32_t edge) {
  return sl_next_edge(sl_link_exit(mesh->links.items[edge]));
}

// Points the twin of a half-edge that has moved back at it. `next` and `apex` are the half-edge
// after it and that one's end.
SL_INLINE void sl_relink_twin(sl_mesh *mesh, sl_link link, uint32_t next, uint32_t apex) {
  if (SL_UNLIKELY(link == SL_CONSTRAINT_FRAME)) return;
  sl_link *back = &mesh->links.items[sl_link_twin(link)];
  sl_link closed = (sl_link)next << 32 | (uint32_t)*back;
  *back = closed ^ ((closed ^ sl_link_to(next, apex)) & (0 - (link >> 63)));
}

// ---- frame.c ----

// Makes room for `vertices` in all and their triangles. False if memory runs out.
bool sl_mesh_reserve_vertices(sl_mesh *mesh, const sl_allocator *allocator, size_t vertices);
// Adds four vertices as a new frame, well outside the box and any frame that the mesh has.
void sl_add_frame(sl_mesh *mesh, sl_box box);

// ---- vertex.c ----

// Joins a vertex to the mesh. It lies in `triangle`, and on at most one edge, which is open.
void sl_insert_vertex(sl_mesh_editor *editor, sl_vacancy numbers, uint32_t triangle,
                      unsigned on_edges);
// Takes out a vertex whose edges are all open, and returns the numbers that this frees.
sl_vacancy sl_remove_vertex(sl_mesh_editor *editor, uint32_t vertex);

// ---- constraint.c ----

// Makes room for one wall to split the stacks at its ends, and to join a few hundred on its way. A
// wall that lies along more stays out. False if memory runs out.
SL_INLINE bool sl_mesh_reserve_stacks(sl_mesh *mesh, const sl_allocator *allocator) {
  return SL_RESERVE(allocator, mesh->stacks, mesh->stacks.count + (size_t)256 * SL_STACK_WORDS);
}

// Opens an edge. Writes the constraints that the half-edge had, and returns how many.
unsigned sl_take_constraints(sl_mesh *mesh, uint32_t edge, uint32_t taken[SL_TALLEST_STACK]);
// Makes edges of the segment between two vertices, and puts the constraint on them. False, with
// the constraint nowhere, if it would cross another, or lacks the steps or the room in `stacks`.
bool sl_insert_constraint(sl_mesh_editor *editor, uint32_t constraint, uint32_t from, uint32_t to);
// Takes the wall off the edges between its two vertices. `visit` may be NULL. It is called with
// each vertex between them, once the wall has left that, and may edit the mesh.
void sl_remove_constraint(sl_mesh_editor *editor, uint32_t wall, uint32_t from, uint32_t to,
                          void (*visit)(sl_mesh_editor *editor, uint32_t vertex));

// ---- flip.c ----

// Whether the two triangles of an open edge make a strictly convex quadrilateral.
bool sl_can_flip(const sl_mesh *mesh, uint32_t edge);
// Replaces the edge with the other diagonal of its two triangles. Of the two ways out of the
// triangle beyond, the first moves to the number `edge` and the second stays where it is.
void sl_flip(sl_mesh *mesh, uint32_t edge);

SL_INLINE void sl_suspect_edge(sl_mesh_editor *editor, uint32_t edge) {
  if (editor->suspect_count < SL_MOST_SUSPECTS) editor->suspects[editor->suspect_count++] = edge;
}
SL_INLINE void sl_suspect_triangle(sl_mesh_editor *editor, uint32_t triangle) {
  for (uint32_t j = 0; j < SL_TRIANGLE_EDGES; j++) sl_suspect_edge(editor, triangle + j);
}

// Flip open edges while that shortens them, since the less edge there is, the less a view must
// cross. The first starts from the suspects, and the second from every edge.
void sl_shorten_suspects(sl_mesh_editor *editor);
void sl_shorten_all(sl_mesh_editor *editor);

#endif
