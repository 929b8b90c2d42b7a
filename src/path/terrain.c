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

SL_INLINE double offset_from_strip(const barrier_strip *strip, double x, double y) {
  return strip->normal.x * (x - strip->origin.x) + strip->normal.y * (y - strip->origin.y);
}

// 1 if p is surely past the strip on the normal's side, -1 if on the other, else 0.
SL_INLINE int side_of_strip(const barrier_strip *strip, sl_vec2 p) {
  double x = strip->normal.x * (p.x - strip->origin.x);
  double y = strip->normal.y * (p.y - strip->origin.y);
  double width = strip->width + SL_CROSS_ERROR * (fabs(x) + fabs(y));
  return (x + y > width) - (x + y < -width);
}

// A bit for each lane of the node whose box meets the strip. A corner's offset is uncertain only if
// it is far away, and then so is all of the box that is as near to the line.
static unsigned lanes_in_strip(const barrier_strip *strip, const sl_node *node) {
  const double *low_x = strip->normal.x > 0 ? node->min[0] : node->max[0];
  const double *low_y = strip->normal.y > 0 ? node->min[1] : node->max[1];
  const double *high_x = strip->normal.x > 0 ? node->max[0] : node->min[0];
  const double *high_y = strip->normal.y > 0 ? node->max[1] : node->min[1];
  unsigned lanes = sl_node_lanes_meeting(node, &strip->box);
  for (unsigned rest = lanes; rest; rest &= rest - 1) {
    unsigned i = sl_lowest_bit(rest);
    bool misses = (offset_from_strip(strip, low_x[i], low_y[i]) > strip->width) |
                  (offset_from_strip(strip, high_x[i], high_y[i]) < -strip->width);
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

static bool visit_edges_in_strip(const barrier_strip *strip, const sl_run *run,
                                 sl_barrier *barrier) {
  sl_vec2 a = run->points[0];
  int before = side_of_strip(strip, a);
  for (unsigned k = 1; k <= run->count; k++) {
    sl_vec2 b = *sl_run_point(run, k);
    int after = side_of_strip(strip, b);
    if ((before * after <= 0) & sl_boxes_meet(sl_box_of(a, b), strip->box)) {
      barrier->a = a;
      barrier->b = b;
      if ((!sl_same(a, b) || run->is_point) && !strip->visit(strip->context, barrier)) return false;
    }
    a = b;
    before = after;
  }
  return true;
}

static bool visit_run_in_strip(const barrier_strip *strip, const sl_run *run) {
  const sl_scene *scene = strip->terrain->scene;
  if (!sl_filter_admits(&strip->terrain->filter, run->layers, run->id)) return true;
  sl_barrier barrier = {.id = run->id, .kind = barrier_kind_of(scene, run)};
  if (!(barrier.kind & strip->kinds)) return true;
  barrier.is_one_way = run->tag & SL_WALL_ONE_WAY;
  barrier.is_solid = run->tag & (SL_WALL_SOLID_LEFT | SL_WALL_SOLID_RIGHT);
  if (!(run->tag & SL_WALL_ROUND)) return visit_edges_in_strip(strip, run, &barrier);

  barrier.a = barrier.b = run->points[0];
  barrier.radius = run->points[1].x;
  if (barrier.radius > 0)
    barrier.form = sl_obstacle_of(scene, run->id)->options.room ? SL_FORM_ROOM : SL_FORM_DISC;
  return strip->visit(strip->context, &barrier);
}

static bool visit_tree_in_strip(const barrier_strip *strip, const sl_tree *tree) {
  uint32_t stack[SL_TREE_STACK];
  size_t count = 0;
  if (tree->height) stack[count++] = tree->root;
  while (count) {
    const sl_node *node = &tree->nodes.items[stack[--count]];
    for (unsigned lanes = lanes_in_strip(strip, node); lanes; lanes &= lanes - 1) {
      uint32_t child = node->children[sl_lowest_bit(lanes)];
      if (!(child & SL_TREE_ITEM)) stack[count++] = child;
      else if (!visit_run_in_strip(strip, &strip->terrain->scene->runs.items[child ^ SL_TREE_ITEM]))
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
  barrier_strip strip = {sl_box_padded(sl_box_of(from, to), reach),
                         from,
                         normal,
                         reach * sl_length(normal),
                         terrain,
                         kinds,
                         visit,
                         context};
  if (kinds == SL_BARRIER_MOVING) return visit_tree_in_strip(&strip, &trees[SL_DYNAMIC]);
  for (unsigned i = 0; i < SL_PARTITIONS; i++)
    if (!visit_tree_in_strip(&strip, &trees[i])) return false;
  return true;
}
