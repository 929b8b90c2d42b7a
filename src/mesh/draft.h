// The triangulation while it is being made: half-edges in pairs, so that h ^ 1 is the twin of h.
#ifndef SL_MESH_DRAFT_H
#define SL_MESH_DRAFT_H

#include "base/predicates.h"
#include "index/tree.h"
#include "mesh/mesh.h"

// The first four edges are the frame. Their outer halves have no `next`.
enum { SL_FRAME_HALVES = 8 };

typedef struct sl_half {
  uint32_t from; // A vertex.
  uint32_t next; // Around the triangle on its left.
} sl_half;

// One of the walls along an edge.
typedef struct sl_draft_owner {
  uint32_t wall;
  uint32_t below; // The next, or SL_NONE.
  uint8_t height;
  uint8_t half; // Which half of the edge runs from the wall's a towards its b.
} sl_draft_owner;

typedef struct sl_draft {
  const sl_allocator *allocator;
  SL_ARRAY(sl_vec2) points;
  SL_ARRAY(uint32_t) leaving; // For each vertex, a half-edge that starts there; or SL_NONE.
  SL_ARRAY(sl_half) halves;
  SL_ARRAY(uint32_t) top_owner; // For each edge, or SL_NONE.
  SL_ARRAY(sl_draft_owner) owners;
  SL_ARRAY(uint32_t) work; // Edges waiting their turn.
  uint32_t last_half;      // Where the last point went in.
  size_t spare_steps; // What hard walls may still spend, so that none makes the build quadratic.
} sl_draft;

SL_INLINE uint32_t sl_half_next(const sl_draft *draft, uint32_t h) {
  return draft->halves.items[h].next;
}
SL_INLINE uint32_t sl_half_previous(const sl_draft *draft, uint32_t h) {
  return sl_half_next(draft, sl_half_next(draft, h));
}
SL_INLINE uint32_t sl_half_vertex(const sl_draft *draft, uint32_t h) {
  return draft->halves.items[h].from;
}
SL_INLINE sl_vec2 sl_half_start(const sl_draft *draft, uint32_t h) {
  return draft->points.items[sl_half_vertex(draft, h)];
}
// The corner of the triangle on the left that is not on the edge.
SL_INLINE sl_vec2 sl_half_apex(const sl_draft *draft, uint32_t h) {
  return sl_half_start(draft, sl_half_previous(draft, h));
}
SL_INLINE bool sl_half_is_free(const sl_draft *draft, uint32_t h) {
  return h >= SL_FRAME_HALVES && draft->top_owner.items[h / 2] == SL_NONE;
}
SL_INLINE bool sl_draft_push(sl_draft *draft, uint32_t h) {
  if (!SL_RESERVE(draft->allocator, draft->work, draft->work.count + 1)) return false;
  draft->work.items[draft->work.count++] = h;
  return true;
}

// Whether the edge's two triangles make a strictly convex shape.
bool sl_draft_can_flip(const sl_draft *draft, uint32_t h);
// Replaces the edge with the other diagonal of its two triangles.
void sl_draft_flip(sl_draft *draft, uint32_t h);

// Calls that return bool below fail only when memory runs out.

// Starts with two triangles on the last four points, which surround the rest.
bool sl_draft_begin(sl_draft *draft);
// Inserts a point, before any wall. `*vertex` is changed if an equal one is already in.
bool sl_draft_add_vertex(sl_draft *draft, uint32_t *vertex);
// Makes edges of the wall between two vertices, and clears `*whole` if some of it has to stay out.
bool sl_draft_add_wall(sl_draft *draft, uint32_t wall, uint32_t from, uint32_t to, bool *whole);
// Flips free edges while that shortens them: the less edge there is, the less a view must cross.
bool sl_draft_shorten(sl_draft *draft);
// Fills in the mesh's links, ends, corners and stacks.
bool sl_draft_pack(sl_draft *draft, sl_mesh *mesh);

// A walk that chooses its exits at random cannot circle for ever. This says which to try first.
SL_INLINE unsigned sl_walk_coin(uint32_t *state) {
  *state = *state * 1664525U + 1013904223U;
  return *state >> 31;
}

#endif
