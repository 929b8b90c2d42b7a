// A constrained triangulation of the static walls, which regions expand through. Walls come and go
// by local edits (Kallmann, Bieri and Thalmann, Fully Dynamic Constrained Delaunay Triangulations,
// 2004). Every vertex is an end of a wall or a corner of the frame, so no point is ever rounded: a
// wall that crosses another simply stays out.
#ifndef SL_MESH_MESH_H
#define SL_MESH_MESH_H

#include "base/memory.h"
#include "index/wall.h"

// So that a half-edge's number is below 2^29.
#define SL_MESH_MOST_WALLS (1U << 25)
#define SL_NO_VERTEX UINT32_MAX

// A triangle is three half-edges with consecutive numbers, and is named by the first. They run by
// increasing angle, so each has its triangle on its left.
enum { SL_TRIANGLE_EDGES = 3 };

// edge % 3, from the top bits of the fraction of edge / 3.
SL_INLINE uint32_t sl_edge_rank(uint32_t edge) { return edge * 0x55555556U >> 30; }
SL_INLINE uint32_t sl_triangle_of(uint32_t edge) { return edge - sl_edge_rank(edge); }
SL_INLINE uint32_t sl_next_edge(uint32_t edge) { return edge + 1 - (sl_edge_rank(edge) >> 1) * 3; }
SL_INLINE uint32_t sl_previous_edge(uint32_t edge) {
  return edge - 1 + (sl_edge_rank(edge) == 0) * 3;
}

// What lies across a half-edge, in one load.
//
// The high half is the exit: the half-edge that follows this one's twin, and so ends at the apex of
// the triangle beyond. Of the two ways out of that triangle, the exit is the one at smaller angles,
// and the half-edge after it is the other.
//
// If the edge is no wall, the link has SL_LINK_OPEN and its low half is that apex. Otherwise its
// low half is a constraint.
typedef uint64_t sl_link;
#define SL_LINK_OPEN (1ULL << 63)

// A constraint is one side of a wall: the wall's number and these flags.
enum {
  SL_CONSTRAINT_WALL = (1 << 28) - 1,
  SL_CONSTRAINT_REVERSED = 1 << 28, // The wall runs against the half-edge.
  // Several walls lie on the edge. The number is then a place in `stacks`, which holds one wall's
  // constraint and then that of the rest, which may be a stack again.
  SL_CONSTRAINT_STACK = 1 << 29,
  SL_CONSTRAINT_FRAME = 1 << 30 // No wall, but the frame around the mesh. It has no exit.
};

// What the editor knows of a vertex, and queries do not need.
typedef struct sl_vertex_use {
  uint32_t edge;      // A half-edge that ends at the vertex.
  uint32_t wall_ends; // How many end there. At a corner of the frame, that counts as one.
} sl_vertex_use;

// The numbers that a removed vertex has left for the next one: each vertex brings two triangles.
typedef struct sl_vacancy {
  uint32_t vertex, triangles[2];
} sl_vacancy;

// All zeros is a mesh with no triangles.
typedef struct sl_mesh {
  SL_ARRAY(sl_link) links; // For each half-edge.
  SL_ARRAY(uint32_t) ends; // The vertex that each half-edge ends at; SL_NO_VERTEX if it is vacant.
  SL_ARRAY(sl_vec2) vertices;
  SL_ARRAY(uint32_t) stacks;
  sl_box frame;
  // Bounds the error of a cross product of offsets within the frame, or of unit vectors.
  double cross_error;

  SL_ARRAY(sl_vertex_use) uses; // For each vertex.
  SL_ARRAY(sl_vacancy) vacancies;
  uint32_t
      free_stack; // A list of the unused places in `stacks`, as a constraint; 0 if it is empty.
  uint32_t frame_vertex; // The first of the frame's four.
} sl_mesh;

// Where a wall stands with the mesh.
typedef struct sl_mesh_wall {
  uint32_t vertices[2]; // At its a and b, or SL_NO_VERTEX if it is of no use to the mesh.
  bool is_meshed;       // All of it lies on edges. Otherwise none does.
} sl_mesh_wall;

#define SL_NOT_IN_MESH ((sl_mesh_wall){{SL_NO_VERTEX, SL_NO_VERTEX}, false})

// Calls that return bool fail only when memory runs out.

// Fills an empty mesh with the walls, and says in placed[i] what became of each. On failure the
// mesh still needs freeing.
bool sl_mesh_build(sl_mesh *mesh, const sl_allocator *allocator, const sl_wall *walls, size_t count,
                   sl_mesh_wall *placed);
void sl_mesh_free(sl_mesh *mesh, const sl_allocator *allocator);

// Adds wall number `index`; on failure it stays out, as `*placed` says. `*near` is a triangle close
// to its a, if the mesh surrounds that, and becomes one close to its b.
bool sl_mesh_add_wall(sl_mesh *mesh, const sl_allocator *allocator, const sl_wall *wall,
                      uint32_t index, uint32_t *near, sl_mesh_wall *placed);
// Takes the wall out, and its vertices too if no other wall needs them.
bool sl_mesh_remove_wall(sl_mesh *mesh, const sl_allocator *allocator, uint32_t index,
                         sl_mesh_wall placed);

// Walks from `*triangle` towards `p`, which the mesh surrounds, and takes one from `*steps` for
// each edge that it crosses. False if they run out. Otherwise `*triangle` holds the point, and bit
// j of
// `*on_edges` says that it lies on that triangle's half-edge j.
bool sl_mesh_locate(const sl_mesh *mesh, sl_vec2 p, uint32_t *triangle, size_t *steps,
                    unsigned *on_edges);

// Asserts every invariant above. It does nothing outside test builds.
void sl_mesh_validate(const sl_mesh *mesh, const sl_wall *walls);

SL_INLINE bool sl_mesh_surrounds(const sl_mesh *mesh, sl_vec2 p) {
  return mesh->links.count && p.x > mesh->frame.min.x && p.x < mesh->frame.max.x &&
         p.y > mesh->frame.min.y && p.y < mesh->frame.max.y;
}

SL_INLINE uint32_t sl_link_exit(sl_link link) { return (uint32_t)((link & ~SL_LINK_OPEN) >> 32); }
// The half-edge that runs the other way along the link's edge.
SL_INLINE uint32_t sl_link_twin(sl_link link) { return sl_previous_edge(sl_link_exit(link)); }

SL_INLINE sl_link sl_link_to(uint32_t exit, uint32_t apex) {
  return SL_LINK_OPEN | (sl_link)exit << 32 | apex;
}

// The link that an edge with this exit would have if it were open.
SL_INLINE sl_link sl_open_link(const sl_mesh *mesh, uint32_t exit) {
  return sl_link_to(exit, mesh->ends.items[exit]);
}

SL_INLINE sl_vec2 sl_edge_end(const sl_mesh *mesh, uint32_t edge) {
  return mesh->vertices.items[mesh->ends.items[edge]];
}

// A triangle that has the vertex.
SL_INLINE uint32_t sl_triangle_at(const sl_mesh *mesh, uint32_t vertex) {
  return sl_triangle_of(mesh->uses.items[vertex].edge);
}

#endif
