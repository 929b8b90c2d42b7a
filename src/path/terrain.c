#include "path/terrain.h"

#include "base/node_lanes.h"
#include "base/predicates.h"

// The part of a box that is within `width` of a line: |dot(normal, p - origin)| <= width.
typedef struct barrier_strip {
  sl_box box;
  sl_vec2 origin, normal;
  double width;
  const sl_terrain *terrain;
  unsigned kinds;
  sl_barrier_visitor *visit;
  void *context;
} barrier_strip;

#define SL_KERNEL "path/strip_kernel.h"
#include "base/each_target.h"

static unsigned barrier_kind_of(const sl_scene *scene, const sl_run *run) {
  if (run->partition == SL_DYNAMIC && sl_obstacle_of(scene, run->id)->options.moving)
    return SL_BARRIER_MOVING;
  SL_ASSERT(!sl_obstacle_of(scene, run->id)->options.moving);
  return run->tag & SL_WALL_ONE_WAY ? SL_BARRIER_ONE_WAY : SL_BARRIER_FIXED;
}

static bool visit_edges_in_strip(const barrier_strip *area, const sl_run *run,
                                 sl_barrier *barrier) {
  for (unsigned edges = SL_DISPATCH(edges_in_strip)(area, run); edges; edges &= edges - 1) {
    unsigned k = sl_lowest_bit(edges);
    barrier->a = run->points[k];
    barrier->b = *sl_run_point(run, k + 1);
    if ((!sl_same(barrier->a, barrier->b) || run->is_point) && !area->visit(area->context, barrier))
      return false;
  }
  return true;
}

static bool visit_run_in_strip(const barrier_strip *area, const sl_run *run) {
  const sl_scene *scene = area->terrain->scene;
  if (!sl_filter_admits(&area->terrain->filter, run->layers, run->id)) return true;
  sl_barrier barrier = {.id = run->id, .kind = barrier_kind_of(scene, run)};
  if (!(barrier.kind & area->kinds)) return true;
  barrier.is_one_way = run->tag & SL_WALL_ONE_WAY;
  barrier.is_solid = run->tag & (SL_WALL_SOLID_LEFT | SL_WALL_SOLID_RIGHT);
  if (!(run->tag & SL_WALL_ROUND)) return visit_edges_in_strip(area, run, &barrier);

  barrier.a = barrier.b = run->points[0];
  barrier.radius = run->points[1].x;
  if (barrier.radius > 0)
    barrier.form = sl_obstacle_of(scene, run->id)->options.room ? SL_FORM_ROOM : SL_FORM_DISC;
  return area->visit(area->context, &barrier);
}

static bool visit_tree_in_strip(const barrier_strip *area, const sl_tree *tree) {
  uint32_t stack[SL_TREE_STACK];
  size_t count = 0;
  if (tree->height) stack[count++] = tree->root;
  while (count) {
    const sl_node *node = &tree->nodes.items[stack[--count]];
    for (unsigned lanes = SL_DISPATCH(lanes_in_strip)(area, node); lanes; lanes &= lanes - 1) {
      uint32_t child = node->children[sl_lowest_bit(lanes)];
      if (!(child & SL_TREE_ITEM)) stack[count++] = child;
      else if (!visit_run_in_strip(area, &area->terrain->scene->runs.items[child ^ SL_TREE_ITEM]))
        return false;
    }
  }
  return true;
}

bool sl_each_barrier_near(const sl_terrain *terrain, unsigned kinds, sl_vec2 from, sl_vec2 to,
                          double reach, sl_barrier_visitor *visit, void *context) {
  const sl_tree *trees = terrain->scene->trees;
  sl_vec2 normal = sl_perp(sl_sub(to, from));
  reach += SL_PLACE_ERROR * (sl_magnitude(from) + sl_magnitude(to) + reach);
  barrier_strip area = {sl_box_padded(sl_box_of(from, to), reach),
                        from,
                        normal,
                        reach * sl_length(normal),
                        terrain,
                        kinds,
                        visit,
                        context};
  if (kinds == SL_BARRIER_MOVING) return visit_tree_in_strip(&area, &trees[SL_DYNAMIC]);
  for (unsigned i = 0; i < SL_PARTITIONS; i++)
    if (!visit_tree_in_strip(&area, &trees[i])) return false;
  return true;
}
