#include "path/terrain.h"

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

SL_INLINE double offset_from_strip(const barrier_strip *area, double x, double y) {
  return area->normal.x * (x - area->origin.x) + area->normal.y * (y - area->origin.y);
}

// 1 if p is surely past the strip on the normal's side, -1 if on the other, else 0.
SL_INLINE int side_of_strip(const barrier_strip *area, sl_vec2 p) {
  double x = area->normal.x * (p.x - area->origin.x);
  double y = area->normal.y * (p.y - area->origin.y);
  double width = area->width + SL_CROSS_ERROR * (fabs(x) + fabs(y));
  return (x + y > width) - (x + y < -width);
}

// A bit for each lane of the node whose box meets the strip. A corner's offset is uncertain only if
// it is far away, and then so is all of the box that is as near to the line.
static unsigned lanes_in_strip(const barrier_strip *area, const sl_node *node) {
  const double *low_x = area->normal.x > 0 ? node->boxes.min[0] : node->boxes.max[0];
  const double *low_y = area->normal.y > 0 ? node->boxes.min[1] : node->boxes.max[1];
  const double *high_x = area->normal.x > 0 ? node->boxes.max[0] : node->boxes.min[0];
  const double *high_y = area->normal.y > 0 ? node->boxes.max[1] : node->boxes.min[1];
  unsigned lanes = sl_node_lanes_meeting(node, &area->box);
  for (unsigned rest = lanes; rest; rest &= rest - 1) {
    unsigned i = sl_lowest_bit(rest);
    bool misses = (offset_from_strip(area, low_x[i], low_y[i]) > area->width) |
                  (offset_from_strip(area, high_x[i], high_y[i]) < -area->width);
    lanes ^= (unsigned)misses << i;
  }
  return lanes;
}

static unsigned barrier_kind_of(const sl_scene *scene, const sl_run *run) {
  if (run->partition == SL_DYNAMIC && sl_obstacle_of(scene, run->id)->options.moving)
    return SL_BARRIER_MOVING;
  SL_ASSERT(!sl_obstacle_of(scene, run->id)->options.moving);
  return run->tag & SL_WALL_ONE_WAY ? SL_BARRIER_ONE_WAY : SL_BARRIER_FIXED;
}

static bool visit_edges_in_strip(const barrier_strip *area, const sl_run *run,
                                 sl_barrier *barrier) {
  sl_vec2 a = run->points[0];
  int before = side_of_strip(area, a);
  for (unsigned k = 1; k <= run->count; k++) {
    sl_vec2 b = *sl_run_point(run, k);
    int after = side_of_strip(area, b);
    if ((before * after <= 0) & sl_boxes_meet(sl_box_of(a, b), area->box)) {
      barrier->a = a;
      barrier->b = b;
      if ((!sl_same(a, b) || run->is_point) && !area->visit(area->context, barrier)) return false;
    }
    a = b;
    before = after;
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
    for (unsigned lanes = lanes_in_strip(area, node); lanes; lanes &= lanes - 1) {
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
