// Inserting and removing a vertex.
#include "mesh/editor.h"

// ---- Insertion ----
//
// The vertex clears a cavity of the triangles whose circumcircles hold it, and fills that with a
// fan (Bowyer, Computing Dirichlet Tessellations, 1981; Watson, Computing the n-dimensional
// Delaunay Tessellation, 1981). Widening the cavity by a triangle amounts to a flip, so the result
// is valid wherever the widening stops: at a wall, or for want of precision or room.

// True only if the edge is open and p is certainly in the circumcircle of the triangle beyond it.
SL_INLINE bool is_certainly_illegal(const sl_vec2 *vertices, const sl_rim_edge *edge, sl_vec2 p) {
  if (SL_UNLIKELY(!(edge->outwards & SL_LINK_OPEN))) return false;
  sl_vec2 a = sl_sub(vertices[edge->to], p);
  sl_vec2 b = sl_sub(vertices[edge->from], p);
  sl_vec2 c = sl_sub(vertices[(uint32_t)edge->outwards], p);
  double aa = sl_dot(a, a);
  double bb = sl_dot(b, b);
  double cc = sl_dot(c, c);
  double determinant = aa * sl_cross(b, c) + bb * sl_cross(c, a) + cc * sl_cross(a, b);
  // Shewchuk's in-circle bound is 10 roundoffs of the permanent, which is at most this sum.
  return determinant > 16 * SL_ROUNDOFF * (aa * (bb + cc) + bb * cc);
}

// The two edges that replace one when the cavity takes in the triangle beyond it.
SL_INLINE void rim_edges_beyond(const sl_link *links, sl_rim_edge edge, sl_rim_edge *first,
                                sl_rim_edge *second) {
  uint32_t exit = sl_link_exit(edge.outwards);
  uint32_t apex = (uint32_t)edge.outwards;
  *first = (sl_rim_edge){links[exit], edge.from, apex, edge.triangle};
  *second = (sl_rim_edge){links[sl_next_edge(exit)], apex, edge.to, sl_triangle_of(exit)};
}

// Starts with the triangle that holds the vertex, and the next too if it is on an edge.
static void open_cavity(sl_mesh_editor *editor, sl_vacancy numbers, uint32_t triangle,
                        unsigned on_edges) {
  const sl_mesh *mesh = editor->mesh;
  const sl_link *links = &mesh->links.items[triangle];
  const uint32_t *ends = &mesh->ends.items[triangle];
  sl_rim_edge *rim = editor->rim;
  rim[0] = (sl_rim_edge){links[0], ends[2], ends[0], triangle};
  rim[1] = (sl_rim_edge){links[1], ends[0], ends[1], numbers.triangles[0]};
  rim[2] = (sl_rim_edge){links[2], ends[1], ends[2], numbers.triangles[1]};
  editor->rim_count = 3;
  if (!on_edges) return;
  sl_rim_edge *split = &rim[sl_lowest_bit(on_edges)];
  SL_ASSERT(!(on_edges & (on_edges - 1)) && split->outwards & SL_LINK_OPEN);
  rim_edges_beyond(mesh->links.items, *split, split, &rim[editor->rim_count++]);
}

// The rim's edges take turns, and no branch depends on a circle, so the processor overlaps their
// tests.
static void widen_cavity(sl_mesh_editor *editor, sl_vec2 p) {
  const sl_mesh *mesh = editor->mesh;
  sl_rim_edge *rim = editor->rim;
  size_t kept = 0;
  for (size_t head = 0, queued = editor->rim_count; head < queued; head++) {
    sl_rim_edge edge = {rim[head].outwards, rim[head].from, rim[head].to, rim[head].triangle};
    size_t widens =
        is_certainly_illegal(mesh->vertices.items, &edge, p) & (queued + 4 <= SL_LONGEST_RIM);
    rim_edges_beyond(mesh->links.items, edge, &rim[queued], &rim[queued + 1]);
    queued += 2 * widens;
    rim[kept] = edge;
    kept += 1 - widens;
    // The last edge to start at a vertex is the one that stays. fill_cavity needs these two of it.
    mesh->uses.items[edge.from].edge = edge.triangle + 1;
    mesh->ends.items[edge.triangle + 2] = edge.to;
  }
  editor->rim_count = kept;
}

// The half-edges of each new triangle end at the vertex, and then at the two ends of its rim edge.
static void fill_cavity(sl_mesh_editor *editor, uint32_t vertex) {
  sl_mesh *mesh = editor->mesh;
  sl_link *links = mesh->links.items;
  uint32_t *ends = mesh->ends.items;
  for (const sl_rim_edge *edge = editor->rim, *end = edge + editor->rim_count; edge < end; edge++) {
    uint32_t own = edge->triangle;
    uint32_t next = mesh->uses.items[edge->to].edge - 1;
    ends[own] = vertex;
    ends[own + 1] = edge->from;
    links[own] = sl_link_to(next + 2, ends[next + 2]);
    links[next + 1] = sl_link_to(own + 1, edge->from);
    links[own + 2] = edge->outwards;
    sl_relink_twin(mesh, edge->outwards, own, vertex);
  }
  mesh->uses.items[vertex].edge = editor->rim[0].triangle;
}

void sl_insert_vertex(sl_mesh_editor *editor, sl_vacancy numbers, uint32_t triangle,
                      unsigned on_edges) {
  open_cavity(editor, numbers, triangle, on_edges);
  widen_cavity(editor, editor->mesh->vertices.items[numbers.vertex]);
  fill_cavity(editor, numbers.vertex);
}

// ---- Removal ----
//
// Each flip of an edge at the vertex clips an ear off the polygon around it, until a triangle is
// left. Of any two ears at least one does not hold the vertex, so there is always one to clip.

static size_t vertex_degree(const sl_mesh *mesh, uint32_t vertex) {
  uint32_t first = mesh->uses.items[vertex].edge;
  size_t degree = 1;
  for (uint32_t edge = first; (edge = sl_edge_around(mesh, edge)) != first;) degree++;
  return degree;
}

// Whether the start of this half-edge to the vertex is the tip of such an ear. The vertex may lie
// on the ear's base: the flat triangle that this leaves goes with the vertex.
static bool starts_at_ear(const sl_mesh *mesh, uint32_t edge) {
  sl_vec2 before = sl_edge_end(mesh, sl_next_edge(edge));
  sl_vec2 after = mesh->vertices.items[(uint32_t)mesh->links.items[edge]];
  return sl_orient(before, sl_edge_end(mesh, sl_previous_edge(edge)), after) > 0 &&
         sl_orient(sl_edge_end(mesh, edge), before, after) >= 0;
}

// Makes one triangle of the three around the vertex.
static sl_vacancy merge_three_triangles(sl_mesh_editor *editor, uint32_t vertex) {
  sl_mesh *mesh = editor->mesh;
  sl_link links[3];
  uint32_t ends[3];
  uint32_t triangles[3];
  for (uint32_t i = 0, edge = mesh->uses.items[vertex].edge; i < 3; i++) {
    links[i] = mesh->links.items[sl_previous_edge(edge)];
    ends[i] = mesh->ends.items[sl_previous_edge(edge)];
    triangles[i] = sl_triangle_of(edge);
    edge = sl_edge_around(mesh, edge);
  }
  for (uint32_t j = 0; j < SL_TRIANGLE_EDGES; j++) {
    uint32_t edge = triangles[0] + j;
    mesh->links.items[edge] = links[j];
    mesh->ends.items[edge] = ends[j];
    mesh->uses.items[ends[j]].edge = edge;
    sl_relink_twin(mesh, links[j], sl_next_edge(edge), ends[(j + 1) % 3]);
    for (int i = 1; i < 3; i++) {
      mesh->links.items[triangles[i] + j] = SL_CONSTRAINT_FRAME;
      mesh->ends.items[triangles[i] + j] = SL_NO_VERTEX;
    }
  }
  sl_suspect_triangle(editor, triangles[0]);
  return (sl_vacancy){vertex, {triangles[1], triangles[2]}};
}

sl_vacancy sl_remove_vertex(sl_mesh_editor *editor, uint32_t vertex) {
  sl_mesh *mesh = editor->mesh;
  uint32_t edge = mesh->uses.items[vertex].edge;
  for (size_t degree = vertex_degree(mesh, vertex); degree > 3;) {
    SL_ASSERT(mesh->links.items[edge] & SL_LINK_OPEN);
    if (!starts_at_ear(mesh, edge)) {
      edge = sl_edge_around(mesh, edge);
      continue;
    }
    sl_flip(mesh, edge);
    sl_suspect_triangle(editor, sl_triangle_of(edge));
    degree--;
    // The neighbour before may have become an ear. Going back to it keeps the whole linear.
    edge = sl_link_twin(mesh->links.items[sl_next_edge(mesh->uses.items[vertex].edge)]);
  }
  return merge_three_triangles(editor, vertex);
}
