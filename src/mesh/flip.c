// Swapping the diagonal of two triangles.
#include "mesh/editor.h"

bool sl_draft_can_flip(const sl_mesh_editor *editor, uint32_t side) {
  const sl_mesh *mesh = &editor->mesh;
  sl_vec2 left = sl_edge_end(mesh, sl_next_edge(side));
  sl_vec2 right = mesh->vertices.items[(uint32_t)mesh->links.items[side]];
  return (sl_orient(right, left, sl_edge_end(mesh, sl_previous_edge(side))) > 0) &
         (sl_orient(right, left, sl_edge_end(mesh, side)) < 0);
}

// Makes the link from beyond a side lead in by the portal opposite.
SL_INLINE void aim_link_back(sl_mesh *mesh, uint32_t side, uint32_t portal) {
  sl_link link = mesh->links.items[side];
  if (SL_UNLIKELY(link == SL_CONSTRAINT_FRAME)) return;
  sl_link *back = &mesh->links.items[sl_link_twin(link)];
  sl_link closed = (sl_link)portal << 32 | (uint32_t)*back;
  *back = closed ^ ((closed ^ sl_open_link(mesh, portal)) & (0 - (link >> 63)));
}

void sl_draft_flip(sl_mesh_editor *editor, uint32_t side) {
  sl_mesh *mesh = &editor->mesh;
  sl_link *links = mesh->links.items;
  uint32_t *ends = mesh->ends.items;
  uint32_t portal = sl_link_exit(links[side]);
  // Each triangle's slots, from that of the corner opposite the side.
  const uint32_t slots[2][SL_TRIANGLE_EDGES] = {
      {sl_next_edge(side), sl_previous_edge(side), side},
      {portal, sl_next_edge(portal), sl_previous_edge(portal)}};
  for (int i = 0; i < 2; i++) {
    ends[slots[i][2]] = ends[slots[!i][0]];
    links[slots[i][2]] = links[slots[!i][0]];
  }
  for (int i = 0; i < 2; i++) {
    links[slots[i][0]] = sl_open_link(mesh, slots[!i][1]);
    aim_link_back(mesh, slots[i][1], slots[i][2]);
    aim_link_back(mesh, slots[i][2], slots[i][0]);
    editor->slots.items[ends[slots[i][1]]] = slots[i][1];
  }
}

// Whether the side is open, and longer than the other diagonal. It has no branch.
SL_INLINE bool is_longer_diagonal(const sl_vec2 *corners, sl_link link, sl_vec2 along,
                                  sl_vec2 opposite) {
  sl_vec2 across = sl_sub(corners[(uint32_t)(link & (0 - (link >> 63)))], opposite);
  return (link >> 63) & (sl_dot(across, across) < sl_dot(along, along));
}

static bool flip_shortens(const sl_mesh_editor *editor, uint32_t side) {
  const sl_mesh *mesh = &editor->mesh;
  sl_vec2 along = sl_sub(sl_edge_end(mesh, side), sl_edge_end(mesh, sl_previous_edge(side)));
  return is_longer_diagonal(mesh->vertices.items, mesh->links.items[side], along,
                            sl_edge_end(mesh, sl_next_edge(side))) &&
         sl_draft_can_flip(editor, side);
}

// Lists each open side of these triangles once, if it is the longer diagonal.
static void list_suspects(sl_mesh_editor *editor, uint32_t first, uint32_t end) {
  const sl_mesh *mesh = &editor->mesh;
  uint32_t *suspect = editor->suspects.items;
  for (; first < end; first += SL_TRIANGLE_EDGES) {
    const sl_vec2 p[3] = {sl_edge_end(mesh, first), sl_edge_end(mesh, first + 1),
                          sl_edge_end(mesh, first + 2)};
    for (uint32_t j = 0; j < 3; j++) {
      sl_link link = mesh->links.items[first + j];
      *suspect = first + j;
      suspect += (sl_link_exit(link) > first) & is_longer_diagonal(mesh->vertices.items, link,
                                                                   sl_sub(p[j], p[(j + 2) % 3]),
                                                                   p[(j + 1) % 3]);
    }
  }
  editor->suspects.count = (size_t)(suspect - editor->suspects.items);
}

// Flips the suspects that it can, and suspects the four sides around each in turn.
static bool flip_suspects(sl_mesh_editor *editor, size_t *spare_flips) {
  while (editor->suspects.count && *spare_flips) {
    uint32_t side = editor->suspects.items[--editor->suspects.count];
    if (!flip_shortens(editor, side)) continue;
    if (!SL_RESERVE(editor->allocator, editor->suspects, editor->suspects.count + 4)) return false;
    uint32_t portal = sl_link_exit(editor->mesh.links.items[side]);
    const uint32_t around[4] = {side, sl_previous_edge(side), sl_next_edge(portal),
                                sl_previous_edge(portal)};
    for (int i = 0; i < 4; i++) editor->suspects.items[editor->suspects.count++] = around[i];
    sl_draft_flip(editor, side);
    --*spare_flips;
  }
  return true;
}

bool sl_draft_shorten(sl_mesh_editor *editor) {
  enum { BATCH = 64 * SL_TRIANGLE_EDGES };
  uint32_t slots = (uint32_t)editor->mesh.links.count;
  size_t spare_flips = 4 * (size_t)slots;
  if (!SL_RESERVE(editor->allocator, editor->suspects, BATCH)) return false;
  for (uint32_t first = 0; first < slots; first += BATCH) {
    list_suspects(editor, first, slots - first < BATCH ? slots : first + BATCH);
    if (!flip_suspects(editor, &spare_flips)) return false;
  }
  return true;
}
