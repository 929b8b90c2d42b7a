// Adding and removing one wall, at a cost that follows the triangles around it.
#include "mesh/editor.h"

// The steps that one wall may take to get in: about a tenth of a millisecond.
enum { MOST_STEPS_FOR_A_WALL = 4096 };

// The walls on an edge, while a vertex is put into it or taken out.
typedef struct lifted_walls {
  uint32_t from, to;
  unsigned count;
  uint32_t constraints[SL_TALLEST_STACK];
} lifted_walls;

static lifted_walls lift_walls(sl_mesh *mesh, uint32_t edge) {
  lifted_walls lifted = {.from = mesh->ends.items[sl_previous_edge(edge)],
                         .to = mesh->ends.items[edge]};
  lifted.count = sl_take_constraints(mesh, edge, lifted.constraints);
  return lifted;
}

// Nothing has come to cross the walls, so this cannot fail.
static void restore_walls(sl_mesh_editor *editor, const lifted_walls *lifted) {
  size_t spare_steps = editor->spare_steps;
  editor->spare_steps = SIZE_MAX;
  for (unsigned i = 0; i < lifted->count; i++) {
    bool is_back = sl_insert_constraint(editor, lifted->constraints[i], lifted->from, lifted->to);
    SL_ASSERT(is_back);
  }
  editor->spare_steps = spare_steps;
}

// ---- Removing ----

// Finds the half-edges to the vertex that are walls. Returns how many there are, up to three.
static unsigned find_walls_at(const sl_mesh *mesh, uint32_t vertex, uint32_t edges[3]) {
  unsigned count = 0;
  uint32_t edge = mesh->uses.items[vertex].edge;
  do {
    if (!(mesh->links.items[edge] & SL_LINK_OPEN)) edges[count++] = edge;
    edge = sl_edge_around(mesh, edge);
  } while (edge != mesh->uses.items[vertex].edge && count < 3);
  return count;
}

// Removes the vertex if no wall ends there. Walls may still pass through it: if they all lie along
// one line, their two edges become one, and if they cross, the vertex has to stay.
static void drop_vertex_if_idle(sl_mesh_editor *editor, uint32_t vertex) {
  sl_mesh *mesh = editor->mesh;
  if (mesh->uses.items[vertex].wall_ends || mesh->vacancies.count == mesh->vacancies.capacity)
    return;
  uint32_t edges[3];
  unsigned count = find_walls_at(mesh, vertex, edges);
  if (count == 3) return;
  SL_ASSERT(count != 1);
  lifted_walls lifted = {0};
  if (count == 2) {
    lifted = lift_walls(mesh, edges[0]);
    lifted.to = lift_walls(mesh, edges[1]).from;
  }
  mesh->vacancies.items[mesh->vacancies.count++] = sl_remove_vertex(editor, vertex);
  restore_walls(editor, &lifted);
}

static void release_vertex(sl_mesh_editor *editor, uint32_t vertex) {
  SL_ASSERT(editor->mesh->uses.items[vertex].wall_ends > 0);
  editor->mesh->uses.items[vertex].wall_ends--;
  drop_vertex_if_idle(editor, vertex);
}

// An edit frees a wall's two vertices or a frame's four, and seldom a few that had to stay before.
static bool reserve_vacancies(sl_mesh *mesh, const sl_allocator *allocator) {
  return SL_RESERVE(allocator, mesh->vacancies, mesh->vacancies.count + 16);
}

bool sl_mesh_remove_wall(sl_mesh *mesh, const sl_allocator *allocator, uint32_t index,
                         sl_mesh_wall placed) {
  const uint32_t *vertices = placed.vertices;
  if (vertices[0] == SL_NO_VERTEX) return true;
  if (!reserve_vacancies(mesh, allocator)) return false;
  sl_mesh_editor editor;
  sl_begin_mesh_edit(&editor, mesh, 0);
  if (placed.is_meshed && vertices[0] != vertices[1])
    sl_remove_constraint(&editor, index, vertices[0], vertices[1], drop_vertex_if_idle);
  for (int i = 0; i < 2; i++) release_vertex(&editor, vertices[i]);
  sl_shorten_suspects(&editor);
  return true;
}

// ---- Adding ----

static sl_vacancy take_vertex_numbers(sl_mesh *mesh) {
  if (mesh->vacancies.count) return mesh->vacancies.items[--mesh->vacancies.count];
  mesh->uses.count++;
  mesh->links.count = mesh->ends.count += (size_t)2 * SL_TRIANGLE_EDGES;
  return sl_numbers_for((uint32_t)mesh->vertices.count++);
}

static uint32_t add_vertex(sl_mesh_editor *editor, sl_vec2 p, uint32_t triangle,
                           unsigned on_edges) {
  sl_mesh *mesh = editor->mesh;
  lifted_walls lifted = {0};
  if (on_edges) lifted = lift_walls(mesh, triangle + sl_lowest_bit(on_edges));
  sl_vacancy numbers = take_vertex_numbers(mesh);
  mesh->vertices.items[numbers.vertex] = p;
  mesh->uses.items[numbers.vertex].wall_ends = 0;
  sl_insert_vertex(editor, numbers, triangle, on_edges);
  for (size_t i = 0; i < editor->rim_count; i++) {
    sl_suspect_edge(editor, editor->rim[i].triangle);
    sl_suspect_edge(editor, editor->rim[i].triangle + 2);
  }
  restore_walls(editor, &lifted);
  return numbers.vertex;
}

// The vertex at `p`, which is added if there is none, with one more wall ending at it.
static uint32_t hold_vertex(sl_mesh_editor *editor, sl_vec2 p, uint32_t triangle) {
  sl_mesh *mesh = editor->mesh;
  unsigned on_edges;
  sl_mesh_locate(mesh, p, &triangle, &(size_t){SIZE_MAX}, &on_edges);
  // Half-edges j and j + 1 meet at the end of j.
  uint32_t vertex = on_edges & (on_edges - 1)
                        ? mesh->ends.items[triangle + (on_edges == 5 ? 2 : sl_lowest_bit(on_edges))]
                        : add_vertex(editor, p, triangle, on_edges);
  mesh->uses.items[vertex].wall_ends++;
  return vertex;
}

// Wraps a new frame around the box and the old frame, whose corners then go.
static void grow_frame(sl_mesh_editor *editor, sl_box box) {
  sl_mesh *mesh = editor->mesh;
  uint32_t old_corners = mesh->links.count ? 4 : 0;
  uint32_t first = mesh->frame_vertex;
  sl_add_frame(mesh, box);
  for (uint32_t i = 0; i < old_corners; i++) release_vertex(editor, first + i);
}

bool sl_mesh_add_wall(sl_mesh *mesh, const sl_allocator *allocator, const sl_wall *wall,
                      uint32_t index, uint32_t *near, sl_mesh_wall *placed) {
  *placed = SL_NOT_IN_MESH;
  if (!sl_mesh_can_hold(wall)) return true;
  // The wall's two ends, and perhaps a frame.
  if (!sl_mesh_reserve_vertices(mesh, allocator, mesh->vertices.count + 6) ||
      !sl_mesh_reserve_stacks(mesh, allocator) || !reserve_vacancies(mesh, allocator))
    return false;
  sl_mesh_editor editor;
  sl_begin_mesh_edit(&editor, mesh, MOST_STEPS_FOR_A_WALL);
  if (!sl_mesh_surrounds(mesh, wall->a) || !sl_mesh_surrounds(mesh, wall->b)) {
    grow_frame(&editor, sl_box_of(wall->a, wall->b));
    *near = sl_triangle_at(mesh, mesh->frame_vertex);
  }
  uint32_t from = hold_vertex(&editor, wall->a, *near);
  uint32_t to = hold_vertex(&editor, wall->b, sl_triangle_at(mesh, from));
  *placed =
      (sl_mesh_wall){{from, to}, from == to || sl_insert_constraint(&editor, index, from, to)};
  sl_shorten_suspects(&editor);
  *near = sl_triangle_at(mesh, to);
  return true;
}
