// Finding a point by walking towards it, out of each triangle by an edge that has the point beyond
// it (Devillers, Pion and Teillaud, Walking in a Triangulation, 2002).
#include "base/predicates.h"
#include "mesh/mesh.h"

// A bit for each half-edge of the triangle that has the point beyond it.
static SL_NOINLINE unsigned find_exits_exactly(const sl_mesh *mesh, uint32_t triangle, sl_vec2 p,
                                               unsigned *on_edges) {
  unsigned exits = 0;
  for (unsigned j = 0; j < 3; j++) {
    int side =
        sl_orient(p, sl_edge_end(mesh, triangle + (j + 2) % 3), sl_edge_end(mesh, triangle + j));
    exits |= (unsigned)(side < 0) << j;
    *on_edges |= (unsigned)(side == 0) << j;
  }
  return exits;
}

SL_INLINE unsigned find_exits(const sl_mesh *mesh, uint32_t triangle, sl_vec2 p,
                              unsigned *on_edges) {
  sl_vec2 a = sl_sub(sl_edge_end(mesh, triangle), p);
  sl_vec2 b = sl_sub(sl_edge_end(mesh, triangle + 1), p);
  sl_vec2 c = sl_sub(sl_edge_end(mesh, triangle + 2), p);
  const double sides[3] = {sl_cross(c, a), sl_cross(a, b), sl_cross(b, c)};
  *on_edges = 0;
  double least = sl_min(fabs(sides[0]), sl_min(fabs(sides[1]), fabs(sides[2])));
  if (SL_UNLIKELY(least <= mesh->cross_error))
    return find_exits_exactly(mesh, triangle, p, on_edges);
  return (unsigned)(sides[0] < 0) | (unsigned)(sides[1] < 0) << 1 | (unsigned)(sides[2] < 0) << 2;
}

bool sl_mesh_locate(const sl_mesh *mesh, sl_vec2 p, uint32_t *triangle, size_t *steps,
                    unsigned *on_edges) {
  // Two bits for each set of exits: its lowest half-edge, and then the same for its highest.
  const uint32_t choices = 0x1210U | 0xAA50U << 16;
  uint32_t at = *triangle;
  for (uint32_t random = at;; --*steps) {
    // A step would otherwise wait for three loads in turn.
    for (uint32_t edge = at; edge < at + SL_TRIANGLE_EDGES; edge++)
      SL_PREFETCH(&mesh->ends.items[sl_link_exit(mesh->links.items[edge])]);
    unsigned exits = find_exits(mesh, at, p, on_edges);
    *triangle = at;
    if (!exits || !*steps) return !exits;
    // A walk that chooses between two exits at random cannot circle for ever.
    random = random * 1664525U + 1013904223U;
    unsigned exit = choices >> (16 * (random >> 31) + 2 * exits) & 3;
    at = sl_triangle_of(sl_link_exit(mesh->links.items[at + exit]));
  }
}
