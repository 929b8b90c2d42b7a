#include "scene/solid.h"

#include "index/tree_walk.h"
#include "scene/tiles.h"

// Up to this many points, looking at every edge beats looking them up.
enum { FEW_POINTS = 96 };

// What a ray finds of one obstacle's outline.
typedef struct crossing_count {
  const sl_exact_ray *ray;
  sl_id id;
  bool odd, starts_on, starts_along;
} crossing_count;

// Counts as if the ray lay a hair to its right, so that it passes through no corner.
static void count_run_crossings(crossing_count *count, const sl_run *run) {
  const sl_exact_ray *ray = count->ray;
  if (run->id != count->id) return;
  int side_a = sl_ray_side(ray, run->points[0]);
  for (unsigned k = 0; k < run->count; k++) {
    sl_vec2 b = *sl_run_point(run, k + 1);
    int side_b = sl_ray_side(ray, b);
    sl_isect isect;
    if (side_a * side_b <= 0 && sl_intersect_edge(ray, run->points[k], b, &isect)) {
      bool at_origin = sl_isect_is_at_origin(&isect);
      count->starts_on |= at_origin;
      count->starts_along |= isect.kind == SL_ISECT_ALONG;
      count->odd ^= !at_origin && (side_a < 0) != (side_b < 0);
    }
    side_a = side_b;
  }
}

static crossing_count count_crossings(const sl_scene *scene, const sl_obstacle *obstacle,
                                      const sl_exact_ray *ray) {
  crossing_count count = {.ray = ray, .id = obstacle->id};
  if (obstacle->tiles || obstacle->outline.count > FEW_POINTS) {
    for (unsigned partition = 0; partition < SL_PARTITIONS; partition++) {
      sl_tree_walk walk;
      sl_tree_walk_begin(&walk, &scene->trees[partition], ray, sl_size_with(scene, ray->origin), 0);
      for (uint32_t i; (i = SL_DISPATCH(sl_tree_walk_next)(&walk, HUGE_VAL)) != SL_NONE;)
        count_run_crossings(&count, &scene->runs.items[i]);
    }
  } else {
    for (uint32_t i = obstacle->outline.first_run; i != SL_NONE; i = scene->runs.items[i].next)
      count_run_crossings(&count, &scene->runs.items[i]);
  }
  return count;
}

static bool is_upright_grid(const sl_obstacle *obstacle) {
  return obstacle->tiles && sl_same(obstacle->tiles->turn, (sl_vec2){1, 0});
}

static bool enters_upright_grid(const sl_tile_grid *grid, sl_vec2 origin, sl_vec2 direction) {
  // A ray along a line of the lattice is in the solid only if the cells on both sides are.
  sl_vec2 d = direction;
  return sl_enters_cell(grid, origin, (sl_vec2){d.x != 0 ? d.x : 1, d.y != 0 ? d.y : 1}) &&
         sl_enters_cell(grid, origin, (sl_vec2){d.x != 0 ? d.x : -1, d.y != 0 ? d.y : -1});
}

bool sl_enters_solid(const sl_scene *scene, const sl_obstacle *obstacle, const sl_exact_ray *ray) {
  const sl_vec2 *points = obstacle->outline.points;
  if (is_upright_grid(obstacle))
    return enters_upright_grid(obstacle->tiles, ray->origin, ray->direction);
  if (!obstacle->tiles && obstacle->kind == SL_CIRCLE) {
    int side = sl_circle_side(points[0], points[1].x, ray->origin);
    bool inside = side ? side < 0 : sl_dot_sign(ray->tail, ray->head, ray->origin, points[0]) > 0;
    return inside != obstacle->options.room;
  }
  if (!obstacle->tiles && obstacle->kind != SL_POLYGON) return false;
  crossing_count count = count_crossings(scene, obstacle, ray);
  return !count.starts_along && count.odd != obstacle->options.room;
}

bool sl_is_solid_on_right(const sl_scene *scene, const sl_obstacle *obstacle,
                          const sl_exact_ray *ray) {
  if (!is_upright_grid(obstacle))
    return count_crossings(scene, obstacle, ray).odd != obstacle->options.room;
  return sl_enters_cell(obstacle->tiles, ray->origin,
                        sl_sub(ray->direction, sl_perp(ray->direction)));
}

bool sl_obstacle_contains(const sl_scene *scene, const sl_obstacle *obstacle, sl_vec2 point) {
  bool room = obstacle->options.room;
  if (is_upright_grid(obstacle)) {
    for (int i = 0; i < 4; i++)
      if (sl_enters_cell(obstacle->tiles, point, (sl_vec2){i % 2 ? 1 : -1, i / 2 ? 1 : -1}))
        return true;
    return false;
  }
  if (!sl_box_holds(obstacle->bounds, point)) return room;

  // Towards the nearer side, which passes fewer edges.
  bool rightwards = point.x - obstacle->bounds.min.x > obstacle->bounds.max.x - point.x;
  sl_exact_ray ray = sl_exact_ray_along(point, (sl_vec2){rightwards ? 1 : -1, 0});
  crossing_count count = count_crossings(scene, obstacle, &ray);
  return count.starts_on || count.odd != room;
}

typedef struct run_visitor {
  const sl_scene *scene;
  const sl_filter *filter;
  bool (*visit)(void *context, const sl_run *run);
  void *context;
} run_visitor;

static bool visit_admitted_run(void *context, uint32_t item) {
  const run_visitor *visitor = context;
  const sl_run *run = &visitor->scene->runs.items[item];
  return !sl_filter_admits(visitor->filter, run->layers, run->id) ||
         visitor->visit(visitor->context, run);
}

bool sl_each_run_in_box(const sl_scene *scene, sl_box box, const sl_filter *filter,
                        bool (*visit)(void *context, const sl_run *run), void *context) {
  run_visitor visitor = {scene, filter, visit, context};
  for (unsigned partition = 0; partition < SL_PARTITIONS; partition++)
    if (!sl_tree_each_in_box(&scene->trees[partition], box, visit_admitted_run, &visitor))
      return false;
  return true;
}
