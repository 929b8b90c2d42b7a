// Turns a finished draft into the compact form that queries read, with neighbours close in memory.
#include "mesh/draft.h"

typedef struct mesh_packer {
  sl_draft *draft;
  sl_mesh *mesh;
  uint32_t *portals; // For each half-edge: the way into its triangle across it.
} mesh_packer;

// Numbers the vertices in their order, and each triangle when its first vertex comes up. Until
// it is packed, a triangle's first end is one of its half-edges; `leaving` becomes the new numbers.
static void number_parts(mesh_packer *packer) {
  const sl_draft *draft = packer->draft;
  sl_mesh *mesh = packer->mesh;
  for (size_t h = 0; h < draft->halves.count; h++) packer->portals[h] = SL_NONE;
  for (size_t vertex = 0; vertex < draft->points.count; vertex++) {
    uint32_t first = draft->leaving.items[vertex];
    if (first == SL_NONE) continue;
    draft->leaving.items[vertex] = (uint32_t)mesh->corners.count;
    mesh->corners.items[mesh->corners.count++] = draft->points.items[vertex];
    if (vertex + 4 >= draft->points.count) continue; // Every triangle has a vertex off the frame.
    uint32_t h = first;
    do {
      if (packer->portals[h] == SL_NONE) {
        mesh->ends.items[mesh->links.count] = h;
        for (uint32_t k = 0, side = h; k < 3; k++, side = sl_half_next(draft, side))
          packer->portals[side] = (uint32_t)mesh->links.count + k;
        mesh->links.count += SL_TRIANGLE_SLOTS;
      }
      h = sl_half_previous(draft, h) ^ 1;
    } while (h != first);
  }
}

static uint32_t packed_apex(const mesh_packer *packer, uint32_t h) {
  return packer->draft->leaving
      .items[sl_half_vertex(packer->draft, sl_half_previous(packer->draft, h))];
}

static uint32_t face_of_owner(const sl_draft_owner *owner, uint32_t h) {
  return owner->wall | (owner->half != (h & 1) ? SL_FACE_REVERSED : 0);
}

// The link out of h's triangle across h.
static sl_link pack_link(mesh_packer *packer, uint32_t h) {
  const sl_draft *draft = packer->draft;
  sl_mesh *mesh = packer->mesh;
  if (h < SL_FRAME_HALVES) return SL_FACE_NONE;
  sl_link beyond = (sl_link)packer->portals[h ^ 1] << 32;
  uint32_t top = draft->top_owner.items[h / 2];
  if (top == SL_NONE) return SL_LINK_OPEN | beyond | packed_apex(packer, h ^ 1);
  const sl_draft_owner *owners = draft->owners.items;
  if (owners[top].below == SL_NONE) return beyond | face_of_owner(&owners[top], h);
  sl_link link = beyond | SL_FACE_STACK | mesh->stacks.count;
  for (uint32_t i = top; i != SL_NONE; i = owners[i].below)
    mesh->stacks.items[mesh->stacks.count++] = face_of_owner(&owners[i], h);
  mesh->stacks.items[mesh->stacks.count++] = SL_FACE_NONE;
  return link;
}

static void pack_triangle(mesh_packer *packer, size_t first) {
  uint32_t *ends = packer->mesh->ends.items + first;
  sl_link *links = packer->mesh->links.items + first;
  uint32_t h = ends[0];
  for (int k = 0; k < 3; k++) {
    ends[k] = packed_apex(packer, h);
    h = sl_half_next(packer->draft, h);
    links[k] = pack_link(packer, h);
  }
  ends[3] = ends[0];
  links[3] = links[0];
}

static size_t room_for_stacks(const sl_draft *draft) {
  size_t room = 0;
  for (size_t i = 0; i < draft->owners.count; i++) {
    unsigned height = draft->owners.items[i].height;
    room += height == 2 ? 3 : height > 2;
  }
  return 2 * room;
}

bool sl_draft_pack(sl_draft *draft, sl_mesh *mesh) {
  const sl_allocator *allocator = draft->allocator;
  size_t triangles = (draft->halves.count - SL_FRAME_HALVES / 2) / 3;
  size_t stacks = room_for_stacks(draft);
  if (stacks > SL_FACE_WALL || !SL_RESERVE(allocator, mesh->links, triangles * SL_TRIANGLE_SLOTS) ||
      !SL_RESERVE(allocator, mesh->ends, triangles * SL_TRIANGLE_SLOTS) ||
      !SL_RESERVE(allocator, mesh->corners, triangles / 2 + 3) ||
      !SL_RESERVE(allocator, mesh->stacks, stacks) ||
      !SL_RESERVE(allocator, draft->work, draft->halves.count))
    return false;
  mesh_packer packer = {draft, mesh, draft->work.items};
  number_parts(&packer);
  for (size_t first = 0; first < mesh->links.count; first += SL_TRIANGLE_SLOTS)
    pack_triangle(&packer, first);
  return true;
}
