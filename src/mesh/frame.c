// The frame: a box around all walls, so that every other vertex has triangles all round it. When
// the world outgrows it, a larger one is wrapped around it.
#include "mesh/editor.h"

bool sl_mesh_reserve_vertices(sl_mesh *mesh, const sl_allocator *allocator, size_t vertices) {
  size_t edges = 2 * vertices * SL_TRIANGLE_EDGES;
  return SL_RESERVE(allocator, mesh->vertices, vertices) &&
         SL_RESERVE(allocator, mesh->uses, vertices) && SL_RESERVE(allocator, mesh->links, edges) &&
         SL_RESERVE(allocator, mesh->ends, edges);
}

// Appends a triangle whose half-edges end at these vertices, and have nothing beyond them yet.
static uint32_t append_triangle(sl_mesh *mesh, uint32_t a, uint32_t b, uint32_t c) {
  const uint32_t ends[SL_TRIANGLE_EDGES] = {a, b, c};
  uint32_t triangle = (uint32_t)mesh->links.count;
  for (uint32_t j = 0; j < SL_TRIANGLE_EDGES; j++) {
    mesh->ends.items[mesh->ends.count++] = ends[j];
    mesh->links.items[mesh->links.count++] = SL_CONSTRAINT_FRAME;
    mesh->uses.items[ends[j]].edge = triangle + j;
  }
  return triangle;
}

static void join_twins(sl_mesh *mesh, uint32_t edge, uint32_t twin) {
  mesh->links.items[edge] = sl_open_link(mesh, sl_next_edge(twin));
  mesh->links.items[twin] = sl_open_link(mesh, sl_next_edge(edge));
}

// The side of the frame that ends at this corner of it.
static uint32_t frame_edge_to(const sl_mesh *mesh, uint32_t vertex) {
  uint32_t edge = mesh->uses.items[vertex].edge;
  while (mesh->links.items[edge] != SL_CONSTRAINT_FRAME) edge = sl_edge_around(mesh, edge);
  return edge;
}

// Two triangles fill the trapezium between each old side and the new one outside it.
static void wrap_old_frame(sl_mesh *mesh, uint32_t inner, uint32_t outer) {
  uint32_t sides[4];
  for (uint32_t i = 0; i < 4; i++) sides[i] = frame_edge_to(mesh, inner + (i + 1) % 4);
  uint32_t first = (uint32_t)mesh->links.count;
  for (uint32_t i = 0; i < 4; i++) {
    uint32_t next = (i + 1) % 4;
    uint32_t on_inner = append_triangle(mesh, inner + i, outer + i, inner + next);
    uint32_t on_outer = append_triangle(mesh, outer + i, outer + next, inner + next);
    join_twins(mesh, sides[i], on_inner);
    join_twins(mesh, on_inner + 2, on_outer);
  }
  for (uint32_t i = 0; i < 4; i++)
    join_twins(mesh, first + 6 * i + 5, first + 6 * ((i + 1) % 4) + 1);
}

void sl_add_frame(sl_mesh *mesh, sl_box box) {
  bool has_frame = mesh->links.count > 0;
  if (has_frame) box = sl_box_union(box, mesh->frame);
  // This keeps the frame thousands of roundings clear of a box that is a point, even at (0, 0).
  const double least_margin =
      sl_max(sl_magnitude(box.min), sl_magnitude(box.max)) * 0x1p-40 + 1e-30;
  box = sl_box_padded(box, sl_magnitude(sl_sub(box.max, box.min)) + least_margin);
  double width = sl_magnitude(sl_sub(box.max, box.min));
  mesh->frame = box;
  mesh->cross_error = 2 * SL_CROSS_ERROR * width * sl_max(width, 1);

  uint32_t first = (uint32_t)mesh->vertices.count;
  const sl_vec2 corners[4] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
  for (int i = 0; i < 4; i++) {
    mesh->vertices.items[mesh->vertices.count++] = corners[i];
    mesh->uses.items[mesh->uses.count++].wall_ends = 1;
  }
  if (has_frame) {
    wrap_old_frame(mesh, mesh->frame_vertex, first);
  } else {
    uint32_t one = append_triangle(mesh, 0, 1, 2);
    join_twins(mesh, one, append_triangle(mesh, 2, 3, 0));
  }
  mesh->frame_vertex = first;
}
