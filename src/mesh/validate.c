// The invariants of a mesh, which test builds check after edits.
#include "mesh/editor.h"

static void validate_constraint(const sl_wall *walls, uint32_t constraint, sl_vec2 from,
                                sl_vec2 to) {
  const sl_wall *wall = &walls[constraint & SL_CONSTRAINT_WALL];
  SL_ASSERT(sl_on_segment(wall->a, wall->b, from) && sl_on_segment(wall->a, wall->b, to));
  SL_ASSERT((sl_dot_sign(wall->a, wall->b, from, to) < 0) ==
            ((constraint & SL_CONSTRAINT_REVERSED) != 0));
}

static void validate_half_edge(const sl_mesh *mesh, const sl_wall *walls, uint32_t edge) {
  const uint32_t *ends = mesh->ends.items;
  sl_vec2 from = sl_edge_end(mesh, sl_previous_edge(edge));
  sl_vec2 to = sl_edge_end(mesh, edge);
  sl_link link = mesh->links.items[edge];
  SL_ASSERT(sl_orient(from, to, sl_edge_end(mesh, sl_next_edge(edge))) > 0);
  SL_ASSERT(ends[mesh->uses.items[ends[edge]].edge] == ends[edge]);
  if (link == SL_CONSTRAINT_FRAME) {
    SL_ASSERT(!sl_mesh_surrounds(mesh, sl_scale(sl_add(from, to), 0.5)));
    return;
  }
  uint32_t twin = sl_link_twin(link);
  sl_link back = mesh->links.items[twin];
  SL_ASSERT(sl_link_twin(back) == edge && !((link ^ back) & SL_LINK_OPEN));
  SL_ASSERT(ends[twin] == ends[sl_previous_edge(edge)]);
  if (link & SL_LINK_OPEN) {
    SL_ASSERT(link == sl_open_link(mesh, sl_link_exit(link)));
    return;
  }
  uint32_t rest = (uint32_t)link;
  for (; rest & SL_CONSTRAINT_STACK; rest = mesh->stacks.items[(rest & SL_CONSTRAINT_WALL) + 1])
    validate_constraint(walls, mesh->stacks.items[rest & SL_CONSTRAINT_WALL], from, to);
  validate_constraint(walls, rest, from, to);
}

void sl_mesh_validate(const sl_mesh *mesh, const sl_wall *walls) {
  if (!SL_IS_CHECKED || !mesh->links.count) return;
  SL_ASSERT(mesh->links.count == sl_numbers_for((uint32_t)mesh->vertices.count).triangles[0]);
  size_t vacant_edges = 0;
  for (uint32_t edge = 0; edge < mesh->links.count; edge++) {
    if (mesh->ends.items[edge] == SL_NO_VERTEX) vacant_edges++;
    else validate_half_edge(mesh, walls, edge);
  }
  SL_ASSERT(vacant_edges == mesh->vacancies.count * 2 * SL_TRIANGLE_EDGES);
}
