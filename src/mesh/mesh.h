// A triangulation that has the settled walls among its edges, for regions.
#ifndef SL_MESH_MESH_H
#define SL_MESH_MESH_H

#include "index/grid.h"

// So that a slot's number is below 2^29.
#define SL_MESH_MOST_WALLS (1U << 25)

// A triangle has three slots in `ends` and in `links`. Its corners run by increasing angle, and a
// slot's link leads across the side that ends at that slot's corner.
//
// A portal is a way into a triangle: the slot of the corner opposite. Whoever comes in by a portal
// has that slot's link as the exit on the side of smaller angles, and the next slot's on the other.
enum { SL_TRIANGLE_EDGES = 3 };

// slot % 3, from the fraction of slot / 3.
SL_INLINE uint32_t sl_edge_rank(uint32_t slot) { return slot * 0x55555556U >> 30; }
// The slots of the same triangle.
SL_INLINE uint32_t sl_triangle_of(uint32_t slot) { return slot - sl_edge_rank(slot); }
SL_INLINE uint32_t sl_next_edge(uint32_t slot) { return slot + 1 - (sl_edge_rank(slot) >> 1) * 3; }
SL_INLINE uint32_t sl_previous_edge(uint32_t slot) {
  return slot - 1 + (sl_edge_rank(slot) == 0) * 3;
}

// A link's high half is the portal beyond the side. If the side is open, the link has this bit and
// its low half is the corner opposite. Otherwise its low half is a face.
typedef uint64_t sl_link;
#define SL_LINK_OPEN (1ULL << 63)

// A face is one side of a wall: the wall's number and these flags.
enum {
  SL_CONSTRAINT_WALL = (1 << 28) - 1,
  SL_CONSTRAINT_REVERSED = 1 << 28, // The wall's a is at the larger angle.
  // Several walls lie here. At this number, `stacks` has the top one's face and then that of the
  // rest, which may be a stack again.
  SL_CONSTRAINT_STACK = 1 << 29,
  SL_CONSTRAINT_FRAME = 1 << 30 // No wall, but the frame around the mesh.
};

// All zeros is no mesh.
typedef struct sl_mesh {
  SL_ARRAY(sl_link) links;
  SL_ARRAY(uint32_t) ends;
  SL_ARRAY(sl_vec2) vertices;
  SL_ARRAY(uint32_t) stacks;
  SL_ARRAY(sl_grid_level) start_levels; // The grid's, but finer where triangles are slivers.
  SL_ARRAY(uint32_t) starts; // For each of their cells, the first slot of a triangle close by.
  sl_box frame;
  double cross_error; // No cross product of unit vectors, or of offsets within the frame, is off by
                      // more.
} sl_mesh;

// Meshes what it can of the walls, and says which in meshed[i]. The rest are chiefly those that
// cross one already in. False if memory runs out; the mesh then still needs freeing.
bool sl_mesh_build(sl_mesh *mesh, const sl_allocator *allocator, const sl_wall *walls, size_t count,
                   bool *meshed);
// Fills in the starts, once the mesh and the grid are built. False if memory runs out.
bool sl_mesh_find_starts(sl_mesh *mesh, const sl_allocator *allocator, const sl_grid *grid);
void sl_mesh_free(sl_mesh *mesh, const sl_allocator *allocator);

SL_INLINE bool sl_mesh_surrounds(const sl_mesh *mesh, sl_vec2 p) {
  return mesh->links.count && p.x > mesh->frame.min.x && p.x < mesh->frame.max.x &&
         p.y > mesh->frame.min.y && p.y < mesh->frame.max.y;
}

SL_INLINE uint32_t sl_link_exit(sl_link link) { return (uint32_t)((link & ~SL_LINK_OPEN) >> 32); }

SL_INLINE sl_link sl_link_to(uint32_t portal, uint32_t corner) {
  return SL_LINK_OPEN | (sl_link)portal << 32 | corner;
}

// The link that a side would have if it were open.
SL_INLINE sl_link sl_open_link(const sl_mesh *mesh, uint32_t portal) {
  return sl_link_to(portal, mesh->ends.items[portal]);
}

SL_INLINE sl_vec2 sl_edge_end(const sl_mesh *mesh, uint32_t slot) {
  return mesh->vertices.items[mesh->ends.items[slot]];
}

// The first slot of a triangle that is near the point.
SL_INLINE uint32_t sl_mesh_start_near(const sl_mesh *mesh, const sl_grid *grid, sl_vec2 p) {
  uint32_t level = 0;
  while (level + 1 < grid->levels.count) {
    sl_grid_cell cell = grid->cells.items[sl_grid_cell_near(&grid->levels.items[level], p)];
    if (cell.count != SL_GRID_NESTED) break;
    level = cell.first;
  }
  return mesh->starts.items[sl_grid_cell_near(&mesh->start_levels.items[level], p)];
}

// The first slot of a triangle that holds `p`, which the mesh surrounds, found by walking from the
// triangle at `start`. Bit j of `on_sides` says that the point is on the side of link j.
uint32_t sl_mesh_locate(const sl_mesh *mesh, uint32_t start, sl_vec2 p, unsigned *on_sides);

#endif
