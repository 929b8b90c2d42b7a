// The parts of the quick pass that most rays never need.
#include "ray/quick_pass.h"

#include "ray/run_cull.h"

sl_grid_entry sl_enter_from_outside(const sl_grid *grid, sl_vec2 origin, sl_vec2 direction,
                                    sl_vec2 *at, double *t) {
  // From further off, the point of a hit is rounded by more than the walk's error bound covers.
  const double farthest = 0x1p29;
  *at = sl_in_cells(&grid->layout, origin);
  *t = 0;
  if (grid->trusted_corner.x == 0 || grid->walls.beyond || grid->runs.beyond ||
      !sl_point_is_valid(origin) || !(sl_magnitude(*at) < farthest))
    return SL_ENTRY_UNCERTAIN;
  return sl_enter_grid(&grid->layout, direction, at, t) ? SL_ENTERS_GRID : SL_MISSES_GRID;
}

bool sl_lets_ray_by(sl_quick_query query, const sl_wall *wall, bool is_crossed) {
  const sl_exact_ray *ray = &query.ray;
  sl_filter filter = sl_filter_or_default(query.filter);
  if (!sl_filter_admits(&filter, wall->layers, wall->id)) return true;
  if (is_crossed) return sl_passes_one_way(ray, wall);
  // A ray that starts a hair from a wall, as each bounce does, comes here. One that passes a corner
  // by a hair is left to the search, since the way to its hit's rounded point might touch that.
  sl_isect isect;
  return sl_certify_circle_miss(ray, wall->a, 0) && sl_certify_circle_miss(ray, wall->b, 0) &&
         !sl_intersect_edge(ray, wall->a, wall->b, &isect);
}

// ---- Boxes ----

// Takes a certain hit between two values of t, if it is certainly before the end and the nearest
// yet.
static void offer_box_hit(const sl_quick_query *query, const sl_wall *wall, double earliest,
                          double latest, sl_box_hit *hit) {
  bool has_hit = hit->certainty == SL_CERTAINLY_HIT;
  if (earliest > (has_hit ? hit->latest : query->t_max)) return;
  if (latest < (has_hit ? hit->earliest : query->t_max) && earliest > 0) {
    hit->certainty = SL_CERTAINLY_HIT;
    hit->earliest = earliest;
    hit->latest = latest;
    hit->wall = *wall;
  } else if (!has_hit || earliest != hit->earliest || wall->id != hit->wall.id ||
             wall->tag != hit->wall.tag || !sl_same(wall->a, hit->wall.a)) {
    hit->certainty = SL_UNCERTAIN; // Unless it is the same wall, met again in another cell.
  }
}

static void examine_circle(const sl_quick_query *query, const sl_wall *circle, sl_box_hit *hit) {
  SL_ASSERT(sl_stops_every_crossing(circle->tag)); // No circle is one-way, so this does not ask.
  sl_isect entry;
  if (sl_certify_circle_entry(&query->ray, circle->a, circle->b.x, &entry)) {
    double error = entry.error + sl_slack_of(query->scene, &query->ray);
    offer_box_hit(query, circle, entry.t - error, entry.t + error, hit);
  } else if (!sl_certify_circle_miss(&query->ray, circle->a, circle->b.x)) {
    hit->certainty = SL_UNCERTAIN;
  }
}

#define SL_KERNEL "ray/quick_pass_run_kernel.h"
#include "base/each_target.h"

static void examine_run(const sl_quick_query *query, const sl_run *run, sl_box_hit *hit) {
  if (run->tag & SL_WALL_ROUND) {
    sl_wall circle = sl_run_wall(run, 0);
    examine_circle(query, &circle, hit);
    return;
  }
  double bounds[2];
  unsigned edges = SL_DISPATCH(bound_first_crossing)(query, run, bounds);
  if (!edges) return;
  if (edges & (edges - 1) || !sl_stops_every_crossing(run->tag) || bounds[1] == HUGE_VAL) {
    hit->certainty = SL_UNCERTAIN;
    return;
  }
  sl_wall wall = sl_run_wall(run, sl_lowest_bit(edges));
  offer_box_hit(query, &wall, bounds[0], bounds[1], hit);
}

void sl_examine_boxes(sl_quick_query query, const uint32_t *sources, unsigned lanes,
                      sl_box_hit *hit) {
  const sl_scene *scene = query.scene;
  const sl_filter filter = sl_filter_or_default(query.filter);
  for (; lanes && hit->certainty != SL_UNCERTAIN; lanes &= lanes - 1) {
    uint32_t source = sources[sl_lowest_bit(lanes)];
    if (source == hit->last_source) continue;
    hit->last_source = source;
    if (source & SL_SOURCE_RUN) {
      const sl_run *run = &scene->runs.items[source & SL_SOURCE_INDEX];
      if (sl_filter_admits(&filter, run->layers, run->id)) examine_run(&query, run, hit);
    } else {
      const sl_wall *circle = &scene->statics.walls.items[source & SL_SOURCE_INDEX];
      if (sl_filter_admits(&filter, circle->layers, circle->id))
        examine_circle(&query, circle, hit);
    }
  }
}
