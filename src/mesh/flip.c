// Swapping the diagonal of two triangles.
#include "mesh/editor.h"

bool sl_can_flip(const sl_mesh *mesh, uint32_t edge) {
  sl_vec2 left = sl_edge_end(mesh, sl_next_edge(edge));
  sl_vec2 right = mesh->vertices.items[(uint32_t)mesh->links.items[edge]];
  return (sl_orient(right, left, sl_edge_end(mesh, sl_previous_edge(edge))) > 0) &
         (sl_orient(right, left, sl_edge_end(mesh, edge)) < 0);
}

void sl_flip(sl_mesh *mesh, uint32_t edge) {
  sl_link *links = mesh->links.items;
  uint32_t *ends = mesh->ends.items;
  uint32_t exit = sl_link_exit(links[edge]);
  // Each triangle's half-edges, from the one that ends at its apex.
  const uint32_t edges[2][SL_TRIANGLE_EDGES] = {{sl_next_edge(edge), sl_previous_edge(edge), edge},
                                                {exit, sl_next_edge(exit), sl_previous_edge(exit)}};
  for (int i = 0; i < 2; i++) {
    ends[edges[i][2]] = ends[edges[!i][0]];
    links[edges[i][2]] = links[edges[!i][0]];
  }
  for (int i = 0; i < 2; i++) {
    links[edges[i][0]] = sl_open_link(mesh, edges[!i][1]);
    sl_relink_twin(mesh, links[edges[i][1]], edges[i][2], ends[edges[i][2]]);
    sl_relink_twin(mesh, links[edges[i][2]], edges[i][0], ends[edges[i][0]]);
    mesh->uses.items[ends[edges[i][1]]].edge = edges[i][1];
  }
}

// Whether the edge is open, and longer than the other diagonal. It has no branch.
SL_INLINE bool is_longer_diagonal(const sl_vec2 *vertices, sl_link link, sl_vec2 along,
                                  sl_vec2 apex) {
  sl_vec2 across = sl_sub(vertices[(uint32_t)(link & (0 - (link >> 63)))], apex);
  return (link >> 63) & (sl_dot(across, across) < sl_dot(along, along));
}

// A suspect's triangle may have been removed since. Its links are then not open.
static bool flip_shortens(const sl_mesh *mesh, uint32_t edge) {
  if (!(mesh->links.items[edge] & SL_LINK_OPEN)) return false;
  sl_vec2 along = sl_sub(sl_edge_end(mesh, edge), sl_edge_end(mesh, sl_previous_edge(edge)));
  return is_longer_diagonal(mesh->vertices.items, mesh->links.items[edge], along,
                            sl_edge_end(mesh, sl_next_edge(edge))) &&
         sl_can_flip(mesh, edge);
}

// Flips the suspects that it can, and suspects the four edges around each in turn. Returns how many
// of the flips allowed are left.
static size_t flip_suspects(sl_mesh_editor *editor, size_t flips) {
  while (editor->suspect_count && flips) {
    uint32_t edge = editor->suspects[--editor->suspect_count];
    if (!flip_shortens(editor->mesh, edge)) continue;
    uint32_t exit = sl_link_exit(editor->mesh->links.items[edge]);
    const uint32_t around[4] = {edge, sl_previous_edge(edge), sl_next_edge(exit),
                                sl_previous_edge(exit)};
    for (int i = 0; i < 4; i++) sl_suspect_edge(editor, around[i]);
    sl_flip(editor->mesh, edge);
    flips--;
  }
  return flips;
}

// Flips for each edge that is first suspected. Without a limit they can grow with the square.
enum { FLIPS_PER_SUSPECT = 4 };

void sl_shorten_suspects(sl_mesh_editor *editor) {
  flip_suspects(editor, FLIPS_PER_SUSPECT * editor->suspect_count);
}

// Suspects each open edge of these triangles once, if it is the longer diagonal.
static void list_suspects(sl_mesh_editor *editor, uint32_t triangle, uint32_t end) {
  const sl_mesh *mesh = editor->mesh;
  uint32_t *suspect = editor->suspects;
  for (; triangle < end; triangle += SL_TRIANGLE_EDGES) {
    const sl_vec2 p[3] = {sl_edge_end(mesh, triangle), sl_edge_end(mesh, triangle + 1),
                          sl_edge_end(mesh, triangle + 2)};
    for (uint32_t j = 0; j < 3; j++) {
      sl_link link = mesh->links.items[triangle + j];
      *suspect = triangle + j;
      suspect += (sl_link_exit(link) > triangle) & is_longer_diagonal(mesh->vertices.items, link,
                                                                      sl_sub(p[j], p[(j + 2) % 3]),
                                                                      p[(j + 1) % 3]);
    }
  }
  editor->suspect_count = (size_t)(suspect - editor->suspects);
}

void sl_shorten_all(sl_mesh_editor *editor) {
  enum { BATCH = 64 * SL_TRIANGLE_EDGES };
  SL_ASSERT(!editor->mesh->vacancies.count);
  uint32_t edges = (uint32_t)editor->mesh->links.count;
  size_t flips = FLIPS_PER_SUSPECT * (size_t)edges;
  for (uint32_t first = 0; first < edges; first += BATCH) {
    list_suspects(editor, first, edges - first < BATCH ? edges : first + BATCH);
    flips = flip_suspects(editor, flips);
  }
}
