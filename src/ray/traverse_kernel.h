// The body of traverse.c.

// ---- Runs ----

SL_INLINE sl_run_cull SL_TARGET(cull_for_search)(const sl_search *search) {
  // The slack is 1024 roundings of the scene's size. A sixteenth of it is twice the 32 that a
  // corner's offset needs.
  return sl_run_cull_along(&search->ray, search->slack / 16, search->t_min,
                           search->goal == SL_GOAL_COLLECT ? HUGE_VAL : 0);
}

// Offers the run's circle if it is one, and returns whether it has edges that the filter admits.
SL_INLINE bool SL_TARGET(offer_unless_straight)(sl_search *search, uint32_t index) {
  const sl_run *run = &search->scene->runs.items[index];
  if (!sl_filter_admits(&search->filter, run->layers, run->id)) return false;
  if (!(run->tag & SL_WALL_ROUND)) return true;
  sl_wall circle = sl_run_wall(run, 0);
  search->offered = (sl_wall_name){index | SL_SOURCE_RUN, 0};
  sl_search_offer_circle(search, &circle);
  return false;
}

static void SL_TARGET(offer_culled_runs)(sl_search *search, const sl_culled_run *runs, size_t count,
                                         double t_max) {
  for (const sl_culled_run *culled = runs; culled < runs + count; culled++) {
    const sl_run *run = culled->run;
    uint32_t source = (uint32_t)(run - search->scene->runs.items) | SL_SOURCE_RUN;
    for (unsigned edges = SL_TARGET(sl_edges_within)(culled, t_max); edges; edges &= edges - 1) {
      search->offered = (sl_wall_name){source, (uint8_t)sl_lowest_bit(edges)};
      sl_wall wall = sl_run_wall(run, search->offered.edge);
      if (!sl_run_skips(run, &wall) && !search->is_done) sl_search_offer_edge(search, &wall);
    }
  }
}

// ---- The trees ----

// Certain crossings shorten the walk without a branch. Only the edges that are still within its
// reach at the end are offered, which is usually one.
static SL_NOINLINE void SL_TARGET(search_tree)(sl_search *search, sl_partition partition) {
  enum { MOST_HELD = 16 };
  const sl_scene *scene = search->scene;
  if (!scene->trees[partition].height || search->is_done) return;
  const sl_run_cull cull = SL_TARGET(cull_for_search)(search);
  sl_tree_walk walk;
  sl_tree_walk_begin(&walk, &scene->trees[partition], &search->ray,
                     sl_size_with(scene, search->ray.origin), search->t_min);
  sl_culled_run held[MOST_HELD];
  size_t count = 0;
  double t_max = search->t_max;
  for (uint32_t index;
       !search->is_done && (index = SL_TARGET(sl_tree_walk_next)(&walk, t_max)) != SL_NONE;) {
    if (SL_TARGET(offer_unless_straight)(search, index)) {
      const sl_run *run = &scene->runs.items[index];
      // All eight, since a loop on the count would be a branch that cannot be guessed.
      double crossed = SL_TARGET(sl_cull_run)(&cull, run, SL_RUN_EDGES, &held[count++]);
      if (SL_LIKELY(sl_stops_every_crossing(run->tag)))
        t_max = sl_min(t_max, crossed + search->slack);
      bool is_urgent = search->goal == SL_GOAL_COLLECT ||
                       (search->goal != SL_GOAL_NEAREST && t_max < search->t_max);
      if (SL_LIKELY(count < MOST_HELD && !is_urgent)) continue;
      SL_TARGET(offer_culled_runs)(search, held, count, t_max);
      count = 0;
    }
    t_max = sl_min(t_max, search->t_max);
  }
  SL_TARGET(offer_culled_runs)(search, held, count, t_max);
}

// ---- The ray grid ----

// A box has two pieces in each of several cells, so the last one offered is skipped.
static SL_NOINLINE void SL_TARGET(offer_box)(sl_search *search, uint32_t source) {
  const sl_scene *scene = search->scene;
  uint32_t index = source & SL_SOURCE_INDEX;
  if (source == search->last_box) return;
  search->last_box = source;
  if (!(source & SL_SOURCE_RUN)) {
    const sl_wall *circle = &scene->statics.walls.items[index];
    search->offered = (sl_wall_name){index, 0};
    if (sl_filter_admits(&search->filter, circle->layers, circle->id))
      sl_search_offer_circle(search, circle);
  } else if (!scene->statics.grid.runs.missing && SL_TARGET(offer_unless_straight)(search, index)) {
    const sl_run_cull cull = SL_TARGET(cull_for_search)(search);
    const sl_run *run = &scene->runs.items[index];
    sl_culled_run culled;
    SL_TARGET(sl_cull_run)(&cull, run, run->count, &culled);
    SL_TARGET(offer_culled_runs)(search, &culled, 1, search->t_max);
  }
}

SL_INLINE void SL_TARGET(offer_static_edge)(sl_search *search, uint32_t index) {
  const sl_wall *wall = &search->scene->statics.walls.items[index];
  if (!sl_filter_admits(&search->filter, wall->layers, wall->id)) return;
  search->offered = (sl_wall_name){index, 0};
  // What is still within reach of a corner is nearly always a tie with it.
  if (search->found && search->best.kind == SL_ISECT_CORNER) sl_search_weigh(search, wall);
  else sl_search_offer_edge(search, wall);
}

// The ray's point `t`, as an along from the middle of the walk's cell.
SL_INLINE float SL_TARGET(along_in_cell)(const sl_cell_walk *walk, double t) {
  return (float)sl_walk_along_at(walk, t);
}

// Offers the walls in these lanes that may cross the part of the ray that matters.
SL_INLINE void SL_TARGET(search_pieces)(sl_search *search, const sl_cell_walk *walk,
                                        const SL_TARGET(sl_pieces) * pieces,
                                        const uint32_t *sources, unsigned lanes) {
  double t_max = search->t_max;
  SL_TARGET(sl_crossings) at = SL_TARGET(sl_cross_pieces)(walk, pieces);
  SL_TARGET(sl_keep_to_pieces)(walk, pieces, &at);
  lanes &= SL_TARGET(sl_crossings_between)(&at, SL_TARGET(along_in_cell)(walk, search->t_min),
                                           SL_TARGET(along_in_cell)(walk, t_max));
  // The earliest goes first, and usually puts the rest out of reach.
  for (unsigned lane = lanes ? SL_TARGET(sl_earliest_piece)(&at, lanes) : 0;
       lanes && !search->is_done;) {
    SL_TARGET(offer_static_edge)(search, sources[lane]);
    lanes ^= 1U << lane;
    if (search->t_max < t_max) {
      t_max = search->t_max;
      lanes &= sl_f32_bits(at.earliest <= SL_TARGET(along_in_cell)(walk, t_max));
    }
    lane = sl_lowest_bit(lanes | 1U << SL_F32_LANES);
  }
}

SL_INLINE void SL_TARGET(search_cell)(sl_search *search, const sl_cell_walk *walk) {
  const sl_grid *grid = &search->scene->statics.grid;
  const size_t count = walk->cell->state & SL_CELL_COUNT;
  const uint32_t *sources = sl_cell_sources(grid, walk->cell);
  for (size_t i = 0; i < count && !search->is_done; i += SL_F32_LANES) {
    SL_TARGET(sl_pieces) pieces = SL_TARGET(sl_load_pieces)(walk, grid->words.items, i);
    unsigned near = SL_TARGET(sl_near_pieces)(&pieces, count - i);
    unsigned boxes = near & sl_i32_signs((sl_i32v)sl_u32_load(sources + i));
    if (near ^ boxes) SL_TARGET(search_pieces)(search, walk, &pieces, sources + i, near ^ boxes);
    for (; boxes && !search->is_done; boxes &= boxes - 1)
      SL_TARGET(offer_box)(search, sources[i + sl_lowest_bit(boxes)]);
  }
}

// Returns the flags of the cells that it passed, as a cell's state has them.
SL_INLINE unsigned SL_TARGET(search_cells)(sl_search *search, sl_cell_walk walk) {
  unsigned flags = 0;
  for (; !sl_walk_is_past(&walk, search->t_max); sl_step_cell_walk(&walk)) {
    if (!walk.cell->state) continue;
    flags |= walk.cell->state;
    if (flags & (SL_CELL_BORDER | SL_CELL_CROWDED)) break;
    SL_TARGET(search_cell)(search, &walk);
    double end = sl_walk_along_at(&walk, search->t_max) + SL_WALK_ERROR;
    if (search->is_done ||
        (fabs(end) < 2 * SL_WALK_ALONG && sl_walk_is_in_cell(&walk, (int64_t)end)))
      break;
  }
  return flags;
}

// Returns the flags of the cells that the ray passed. It passes the border if any of it is outside.
// SL_NEEDS_ALL_TREES is set if it passed a crowded cell, or the grid is of no use to it.
SL_INLINE unsigned SL_TARGET(search_grid)(sl_search *search, int32_t clear_steps) {
  const sl_grid *grid = &search->scene->statics.grid;
  const sl_vec2 direction = search->ray.direction;
  const double shortest = 1e-100; // With a shorter direction, the walk's scale could underflow.
  sl_vec2 at = sl_in_cells(&grid->layout, search->ray.origin);
  if (!grid->cells.count || grid->walls.missing || !(sl_magnitude(at) < SL_WALK_FARTHEST_ORIGIN) ||
      sl_magnitude(direction) < shortest)
    return SL_NEEDS_ALL_TREES;
  double t = search->t_min;
  sl_vec2 end = {grid->layout.columns - 1, grid->layout.rows - 1};
  if ((t > 0 || !sl_is_inside_border(sl_pair_of(at), end)) &&
      !sl_enter_grid(&grid->layout, direction, &at, &t))
    return SL_CELL_BORDER;
  if (t > search->t_min && grid->walls.beyond) return SL_NEEDS_ALL_TREES;
  sl_cell_walk walk = sl_begin_cell_walk(grid, direction, sl_pair_of(at), t);
  sl_skip_cells(&walk, clear_steps);
  return SL_TARGET(search_cells)(search, walk) | (t > search->t_min ? SL_CELL_BORDER : 0);
}

static void SL_TARGET(search_scene)(sl_search *search, int32_t clear_steps) {
  const sl_grid *grid = &search->scene->statics.grid;
  // If a run is in no cell, the tree answers for all runs. It goes first, to shorten the walk.
  if (grid->runs.missing) SL_TARGET(search_tree)(search, SL_DYNAMIC);
  unsigned flags = SL_TARGET(search_grid)(search, clear_steps);
  bool leaves_grid = flags & SL_CELL_BORDER;
  if (!grid->runs.missing &&
      (flags & (SL_NEEDS_ALL_TREES | SL_CELL_LACKS_RUNS) || (leaves_grid && grid->runs.beyond)))
    SL_TARGET(search_tree)(search, SL_DYNAMIC);
  if (flags & SL_NEEDS_ALL_TREES || (leaves_grid && grid->walls.beyond)) {
    SL_TARGET(search_tree)(search, SL_STATIC_MESHED);
    SL_TARGET(search_tree)(search, SL_STATIC_UNMESHED);
  }
}
