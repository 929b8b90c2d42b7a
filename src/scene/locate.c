// A walk through the mesh starts from a hint if there is a good one, and otherwise from the meshed
// run whose box is nearest.
#include "scene/locate.h"

// A hint this far off is in a cell crowded with triangles, which the tree finds its way through.
enum { MOST_STEPS_FROM_A_HINT = 64 };

static double distance_to_box(sl_vec2 p, sl_box box) {
  return sl_magnitude(sl_sub(sl_clamp_to_box(p, box), p));
}

// Branch and bound, depth first. Of each node's children, the nearest is taken next.
static uint32_t find_nearest_item(const sl_tree *tree, sl_vec2 p) {
  struct {
    double distance;
    uint32_t child;
  } stack[SL_TREE_STACK + 1], swapped;
  uint32_t nearest = SL_NONE;
  double least = HUGE_VAL;
  stack[0].distance = 0;
  stack[0].child = tree->root;
  for (size_t depth = tree->height > 0; depth > 0;) {
    if (stack[--depth].distance >= least) continue;
    if (stack[depth].child & SL_TREE_ITEM) {
      nearest = stack[depth].child ^ SL_TREE_ITEM;
      least = stack[depth].distance;
      continue;
    }
    const sl_node *node = &tree->nodes.items[stack[depth].child];
    for (unsigned lane = 0; lane < node->count; lane++, depth++) {
      stack[depth].distance = distance_to_box(p, sl_node_box(node, lane));
      stack[depth].child = node->children[lane];
      if (lane == 0 || stack[depth].distance <= stack[depth - 1].distance) continue;
      swapped = stack[depth];
      stack[depth] = stack[depth - 1];
      stack[depth - 1] = swapped;
    }
  }
  return nearest;
}

static SL_NOINLINE uint32_t vertex_of_nearest_run(const sl_scene *scene, sl_vec2 p) {
  const sl_statics *statics = &scene->statics;
  uint32_t run = find_nearest_item(&scene->trees[SL_STATIC_MESHED], p);
  return run == SL_NONE ? statics->mesh.frame_vertex
                        : statics->placed.items[scene->runs.items[run].first_wall].vertices[0];
}

uint32_t sl_locate_in_mesh(const sl_scene *scene, sl_vec2 p, unsigned *on_edges) {
  const sl_mesh *mesh = &scene->statics.mesh;
  SL_ASSERT(sl_mesh_surrounds(mesh, p));
  uint32_t triangle;
  const sl_mesh_hints *hints = &scene->statics.hints;
  bool is_hinted = sl_hinted_triangle(hints, mesh, p, &triangle);
  if (SL_LIKELY(is_hinted &&
                sl_mesh_locate(mesh, p, &triangle, &(size_t){MOST_STEPS_FROM_A_HINT}, on_edges)))
    return triangle;
  // Among long slanted walls, the nearest box may have no end near. The walk then goes on instead.
  uint32_t vertex = vertex_of_nearest_run(scene, p);
  if (!is_hinted ||
      sl_magnitude(sl_sub(mesh->vertices.items[vertex], p)) * hints->layout.cells_per_unit < 1)
    triangle = sl_triangle_at(mesh, vertex);
  sl_mesh_locate(mesh, p, &triangle, &(size_t){SIZE_MAX}, on_edges);
  return triangle;
}
