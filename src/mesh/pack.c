// Turns a finished draft into the compact form that queries read, with neighbours close in memory.
#include "mesh/draft.h"

typedef struct mesh_packer {
  const sl_draft *draft;
  sl_mesh *mesh;
  uint32_t *portals; // For each half-edge: the way into its triangle across it.
  uint32_t *corners; // For each vertex.
} mesh_packer;

// Numbers the vertices in their order, and each triangle when its first vertex comes up.
static void number_parts(mesh_packer *packer, uint32_t *first_halves) {
  const sl_draft *draft = packer->draft;
  sl_mesh *mesh = packer->mesh;
  for (size_t h = 0; h < draft->halves.count; h++) packer->portals[h] = SL_NONE;
  for (size_t vertex = 0; vertex < draft->points.count; vertex++) {
    uint32_t first = draft->leaving.items[vertex];
    if (first == SL_NONE) continue;
    packer->corners[vertex] = (uint32_t)mesh->corners.count;
    mesh->corners.items[mesh->corners.count++] = draft->points.items[vertex];
    if (vertex + 4 >= draft->points.count) continue; // Every triangle has a vertex off the frame.
    uint32_t h = first;
    do {
      if (packer->portals[h] == SL_NONE) {
        first_halves[mesh->words.count / SL_TRIANGLE_WORDS] = h;
        for (uint32_t k = 0, side = h; k < 3; k++, side = sl_half_next(draft, side))
          packer->portals[side] = (uint32_t)mesh->words.count + k;
        mesh->words.count += SL_TRIANGLE_WORDS;
      }
      h = sl_half_previous(draft, h) ^ 1;
    } while (h != first);
  }
}

// The link out of h's triangle across h.
static uint32_t pack_link(mesh_packer *packer, uint32_t h) {
  const sl_draft *draft = packer->draft;
  sl_mesh *mesh = packer->mesh;
  if (h < SL_FRAME_HALVES) return SL_MESH_FACE;
  if (sl_half_is_free(draft, h)) return packer->portals[h ^ 1];
  uint32_t link = SL_MESH_FACE | (uint32_t)mesh->faces.count;
  for (uint32_t i = draft->top_owner.items[h / 2]; i != SL_NONE; i = draft->owners.items[i].below) {
    const sl_draft_owner *owner = &draft->owners.items[i];
    mesh->has_stacks |= owner->below != SL_NONE;
    uint32_t flags = (owner->half != (h & 1) ? SL_FACE_REVERSED : 0) |
                     (owner->below != SL_NONE ? SL_FACE_STACKED : 0);
    mesh->faces.items[mesh->faces.count++] = (sl_face){owner->wall | flags, packer->portals[h ^ 1]};
  }
  return link;
}

static void pack_triangle(mesh_packer *packer, uint32_t *words, uint32_t h) {
  const sl_draft *draft = packer->draft;
  for (int k = 0; k < 3; k++) {
    words[k] = packer->corners[sl_half_vertex(draft, sl_half_previous(draft, h))];
    h = sl_half_next(draft, h);
    words[SL_TRIANGLE_LINKS + k] = pack_link(packer, h);
  }
  words[3] = words[0];
  words[SL_TRIANGLE_LINKS + 3] = words[SL_TRIANGLE_LINKS];
}

bool sl_draft_pack(sl_draft *draft, sl_mesh *mesh) {
  const sl_allocator *allocator = draft->allocator;
  size_t triangles = (draft->halves.count - SL_FRAME_HALVES / 2) / 3;
  if (!SL_RESERVE(allocator, mesh->words, triangles * SL_TRIANGLE_WORDS) ||
      !SL_RESERVE(allocator, mesh->corners, triangles / 2 + 3) ||
      !SL_RESERVE(allocator, mesh->faces, 2 * draft->owners.count + 1) ||
      !SL_RESERVE(allocator, draft->work, draft->halves.count + draft->points.count + triangles))
    return false;
  mesh_packer packer = {draft, mesh, draft->work.items, draft->work.items + draft->halves.count};
  uint32_t *first_halves = packer.corners + draft->points.count;
  number_parts(&packer, first_halves);
  mesh->faces.items[mesh->faces.count++] = (sl_face){0, SL_NONE};
  for (size_t first = 0; first < mesh->words.count; first += SL_TRIANGLE_WORDS)
    pack_triangle(&packer, mesh->words.items + first, first_halves[first / SL_TRIANGLE_WORDS]);
  return true;
}
