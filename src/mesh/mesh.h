// A triangulation that has the settled walls among its edges, for regions.
#ifndef SL_MESH_MESH_H
#define SL_MESH_MESH_H

#include "index/grid.h"

// So that a portal's number fits in 31 bits.
#define SL_MESH_MOST_WALLS (1U << 25)

// A link that has this bit is the number of a face, not a portal.
#define SL_MESH_FACE 0x80000000U

// A triangle is eight words: three corners by increasing angle, the first again, then three links
// and the first again. Link j leads across the side that ends at corner j.
//
// A portal is a way into a triangle: the index of the word of the corner opposite. Whoever comes in
// by portal p has the exit words[p + 4] on the side of smaller angles, and words[p + 5] on the
// other.
enum { SL_TRIANGLE_WORDS = 8, SL_TRIANGLE_LINKS = 4 };

enum {
  SL_FACE_WALL = SL_MESH_MOST_WALLS - 1,
  SL_FACE_REVERSED = 1 << 29, // The wall's a is at the larger angle.
  SL_FACE_STACKED = 1 << 30   // The next face is another wall in the same place.
};

// One side of a wall. Face 0 is the frame around the mesh, and has neither wall nor anything
// beyond.
typedef struct sl_face {
  uint32_t wall; // With the flags above.
  uint32_t beyond;
} sl_face;

// All zeros is no mesh.
typedef struct sl_mesh {
  SL_ARRAY(uint32_t) words;
  SL_ARRAY(sl_vec2) corners;
  SL_ARRAY(sl_face) faces;
  SL_ARRAY(uint32_t) starts; // For each cell of the grid, a triangle's first word, close by.
  sl_box frame;
  bool has_stacks;
} sl_mesh;

// Meshes what it can of the walls, and clears meshed[i] for the rest: chiefly those that cross one
// already in. False if memory runs out; the mesh then still needs freeing.
bool sl_mesh_build(sl_mesh *mesh, const sl_allocator *allocator, sl_wall_list list,
                   const sl_grid *grid, bool *meshed);
void sl_mesh_free(sl_mesh *mesh, const sl_allocator *allocator);

SL_INLINE bool sl_mesh_surrounds(const sl_mesh *mesh, sl_vec2 p) {
  return mesh->words.count && p.x > mesh->frame.min.x && p.x < mesh->frame.max.x &&
         p.y > mesh->frame.min.y && p.y < mesh->frame.max.y;
}

// The portal behind a link, whether or not a wall is in the way.
SL_INLINE uint32_t sl_mesh_through(const sl_mesh *mesh, uint32_t link) {
  return link & SL_MESH_FACE ? mesh->faces.items[link ^ SL_MESH_FACE].beyond : link;
}

// The first word of a triangle that holds `p`, which the mesh surrounds, found by walking from the
// triangle at `start`. Bit j of `on_sides` says that the point is on the side of link j.
uint32_t sl_mesh_locate(const sl_mesh *mesh, uint32_t start, sl_vec2 p, unsigned *on_sides);

#endif
