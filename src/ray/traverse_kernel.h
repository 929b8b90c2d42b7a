// The vector half of traverse.c.

#include "index/tree_walk_kernel.h"
#include "ray/sieve_kernel.h"

// Offers the walls whose pieces in the cell may cross the part of the ray that matters.
SL_INLINE void SL_TARGET(search_cell)(sl_search *search, const sl_cell_walk *walk,
                                      const uint32_t *words) {
  const int32_t count = walk->cell->count;
  const uint32_t *indexes = words + walk->cell->first + 2 * (ptrdiff_t)count;
  float from = (float)(sl_walk_place(walk, search->from) - walk->along);
  for (int32_t i = 0; i < count; i += (int32_t)SL_F32_LANES) {
    SL_TARGET(sl_pieces) pieces = SL_TARGET(sl_load_pieces)(walk, words, i);
    if (!sl_f32_bits(SL_TARGET(sl_near_line)(&pieces))) continue;
    double reach = search->reach;
    float to = (float)(sl_walk_place(walk, reach) - walk->along);
    SL_TARGET(sl_crossings) at = SL_TARGET(sl_cross_pieces)(walk, &pieces);
    SL_TARGET(sl_keep_to_pieces)(walk, &pieces, &at);
    if (search->scene->statics.grid.circle_count)
      SL_TARGET(sl_widen_to_circles)(walk, &pieces, indexes + i, &at);
    unsigned open = SL_TARGET(sl_open_pieces)(&pieces, &at, count - i, from, to);
    // The earliest goes first, and usually puts the rest out of reach.
    for (unsigned lane = open ? SL_TARGET(sl_earliest_piece)(&at, open) : 0; open;) {
      offer_piece(search, (indexes + i)[lane]);
      open ^= 1U << lane;
      if (search->reach < 0) return;
      if (search->reach < reach) {
        reach = search->reach;
        open &= sl_f32_bits(at.earliest <= (float)(sl_walk_place(walk, reach) - walk->along));
      }
      lane = sl_lowest_bit(open | 1U << SL_F32_LANES);
    }
  }
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than SL_GRID_DEEPEST.
static void SL_TARGET(search_level)(sl_search *search, const sl_grid *grid, uint32_t index,
                                    int32_t clear_steps) {
  sl_cell_walk walk;
  if (!sl_begin_cell_walk(&walk, grid, &grid->levels.items[index], &search->ray, search->from,
                          true))
    return;
  sl_skip_cells(&walk, clear_steps);
  for (int64_t reach = sl_walk_place(&walk, search->reach); !sl_walk_is_past(&walk, reach);
       sl_step_cell_walk(&walk)) {
    sl_grid_cell cell = *walk.cell;
    if (!cell.count) continue;
    if (cell.count == SL_GRID_BORDER) return;
    if (cell.count == SL_GRID_NESTED) SL_TARGET(search_level)(search, grid, cell.first, 0);
    else SL_TARGET(search_cell)(search, &walk, grid->words.items);
    if (search->reach < 0) return;
    reach = sl_walk_place(&walk, search->reach);
    int64_t place = reach - walk.along + SL_WALK_MARGIN;
    if (llabs(place) < 2 * SL_WALK_ALONG && sl_walk_is_in_cell(&walk, place)) return;
  }
}

static void SL_TARGET(offer_sieved)(sl_search *search, const sl_sieved_run *runs, size_t count,
                                    double reach) {
  for (size_t i = 0; i < count; i++)
    offer_edges(search, runs[i].run, SL_TARGET(sl_edges_within)(&runs[i], reach));
}

// Sure crossings shorten the walk without a branch. Only the edges that are still within reach at
// its end are offered, which is usually one.
static SL_NOINLINE void SL_TARGET(search_tree)(sl_search *search, const sl_tree *tree) {
  enum { MOST_HELD = 16 };
  if (!tree->height) return;
  const sl_exact_ray *ray = &search->ray;
  const sl_sieve sieve = sl_sieve_along(ray, search->slack, search->from, search->plainly_after);
  sl_tree_walk walk;
  sl_tree_walk_begin(&walk, tree, ray, sl_size_with(search->scene, ray->origin), search->from);
  sl_sieved_run held[MOST_HELD];
  size_t count = 0;
  double reach = search->reach;
  for (uint32_t index; (index = SL_TARGET(sl_tree_walk_next)(&walk, reach)) != SL_NONE;) {
    const sl_run *run = &search->scene->runs.items[index];
    if (offer_unless_straight(search, run)) {
      double crossed = SL_TARGET(sl_sieve_run)(&sieve, run, &held[count++]);
      if (SL_LIKELY(!(run->tag & SL_WALL_ONE_WAY))) reach = sl_min(reach, crossed + search->slack);
      bool any_will_do = search->goal != SL_GOAL_NEAREST && reach < search->reach;
      if (SL_LIKELY(count < MOST_HELD && !any_will_do)) continue;
      SL_TARGET(offer_sieved)(search, held, count, reach);
      count = 0;
    }
    reach = sl_min(reach, search->reach);
  }
  SL_TARGET(offer_sieved)(search, held, count, reach);
}

static bool SL_TARGET(has_loose_wall_near)(const sl_scene *scene, const sl_exact_ray *ray,
                                           sl_filter filter, double end) {
  const double slack = sl_slack_of(scene, ray->origin, ray->direction);
  const sl_sieve sieve = sl_sieve_along(ray, slack, 0, 0);
  sl_tree_walk walk;
  sl_tree_walk_begin(&walk, &scene->trees[SL_DYNAMIC], ray, sl_size_with(scene, ray->origin), 0);
  for (uint32_t index; (index = SL_TARGET(sl_tree_walk_next)(&walk, end + slack)) != SL_NONE;) {
    const sl_run *run = &scene->runs.items[index];
    if (!sl_filter_admits(&filter, run->layers, run->id)) continue;
    if (run->tag & SL_WALL_ROUND) {
      if (!sl_certify_circle_miss(ray, run->points[0], run->points[1].x)) return true;
    } else {
      sl_sieved_run sieved;
      SL_TARGET(sl_sieve_run)(&sieve, run, &sieved);
      if (SL_TARGET(sl_edges_within)(&sieved, end + slack)) return true;
    }
  }
  return false;
}

static void SL_TARGET(search_settled)(sl_search *search, int32_t clear_steps) {
  const sl_scene *scene = search->scene;
  const sl_grid *grid = &scene->statics.grid;
  if (!grid->levels.count) return;
  sl_vec2 offset = sl_sub(search->ray.origin, grid->levels.items[0].corner);
  if (!sl_most_statics_are_passable(&scene->statics) &&
      sl_magnitude(offset) < grid->farthest_origin &&
      sl_magnitude(search->ray.direction) > 1e-100) {
    SL_TARGET(search_level)(search, grid, 0, clear_steps);
  } else {
    SL_TARGET(search_tree)(search, &scene->trees[SL_STATIC_MESHED]);
    SL_TARGET(search_tree)(search, &scene->trees[SL_STATIC_UNMESHED]);
  }
}

static void SL_TARGET(visit_runs_along)(const sl_scene *scene, sl_partition partition,
                                        const sl_exact_ray *ray,
                                        void (*visit)(void *context, const sl_run *run),
                                        void *context) {
  sl_tree_walk walk;
  sl_tree_walk_begin(&walk, &scene->trees[partition], ray, sl_size_with(scene, ray->origin), 0);
  for (uint32_t index; (index = SL_TARGET(sl_tree_walk_next)(&walk, HUGE_VAL)) != SL_NONE;)
    visit(context, &scene->runs.items[index]);
}
