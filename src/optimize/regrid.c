// Lays out and fills every ray grid, in steps that can be spread over many frames, as a hash table
// is when it is resized incrementally. The old grid serves rays and takes edits until then. A new
// one is due only after edits in proportion to the scene, or when the world outgrows the old.
#include "base/heap_sort.h"
#include "optimize/optimize.h"

// Any map may have this many pieces, however long its walls.
#define SPARE_PIECES 50000

static bool is_regrid_due(const sl_scene *scene) {
  enum { FEW_EDGES = 16 };
  const sl_statics *statics = &scene->statics;
  const sl_grid_plan *plan = &statics->plan;
  if (statics->walls.count == statics->free.count + statics->retired.count) return false;
  size_t edges = scene->edge_count;
  // Rays stay within a few percent of their best until the edge count changes by a factor of 1.5.
  bool is_rescaled =
      2 * edges > 3 * plan->edges + FEW_EDGES || 2 * plan->edges > 3 * edges + FEW_EDGES;
  return !statics->grid.cells.count || is_rescaled || !sl_box_covers(plan->roomy, plan->added) ||
         statics->grid.piece_count > 2 * plan->pieces + SPARE_PIECES ||
         plan->edits > 4 * edges + FEW_EDGES;
}

// ---- The layout ----

enum { CORE_SAMPLES = 128 };

static bool sample_precedes(void *samples, size_t i, size_t j) {
  return ((double *)samples)[i] < ((double *)samples)[j];
}

static void swap_samples(void *context, size_t i, size_t j) {
  double *samples = context;
  double kept = samples[i];
  samples[i] = samples[j];
  samples[j] = kept;
}

// A box well around all but the outermost few of a sample of runs. What lies beyond it, such as
// the border of a vast empty world, would leave the rest in one crowded cell.
static sl_box find_core(const sl_scene *scene) {
  double samples[2][CORE_SAMPLES];
  size_t count = 0;
  for (size_t i = 0; i < scene->runs.count; i += scene->runs.count / CORE_SAMPLES + 1) {
    const sl_run *run = &scene->runs.items[i];
    if (!run->count || !sl_run_may_be_static(scene, run)) continue;
    samples[0][count] = run->points[0].x;
    samples[1][count++] = run->points[0].y;
  }
  size_t outermost = count / 16;
  if (!outermost) return sl_box_empty();
  for (int axis = 0; axis < 2; axis++)
    sl_heap_sort((sl_sortable){samples[axis], sample_precedes, swap_samples}, count);
  sl_box most = {{samples[0][outermost], samples[1][outermost]},
                 {samples[0][count - 1 - outermost], samples[1][count - 1 - outermost]}};
  // At 13 times the width, a cell among those runs has some 200 pieces, which a scan still beats a
  // tree at.
  return sl_box_padded(most, 6 * sl_magnitude(sl_sub(most.max, most.min)));
}

static void begin_regrid(sl_scene *scene) {
  const sl_grid_plan *old = &scene->statics.plan;
  sl_regrid *regrid = &scene->statics.regrid;
  bool is_outgrown = scene->statics.grid.cells.count && !sl_box_covers(old->roomy, old->added);
  *regrid = (sl_regrid){.phase = SL_REGRID_MEASURE,
                        .plan = {.added = sl_box_empty(), .edges = scene->edge_count},
                        .core = find_core(scene),
                        .in_core.box = sl_box_empty(),
                        .everywhere.box = sl_box_empty(),
                        .leaves_room = regrid->leaves_room || is_outgrown};
}

static void add_to_totals(sl_edge_totals *totals, const sl_run *run, sl_box bounds) {
  totals->box = sl_box_union(totals->box, bounds);
  // A circle has two pieces in each cell, and its rim is the length of four diameters this way.
  bool is_round = run->tag & SL_WALL_ROUND;
  totals->count += run->count;
  totals->length += is_round ? 16 * run->points[1].x : 0;
  for (unsigned k = 0; k < run->count && !is_round; k++) {
    sl_vec2 edge = sl_sub(*sl_run_point(run, k + 1), run->points[k]);
    totals->length += fabs(edge.x) + fabs(edge.y);
  }
}

static size_t measure_run(sl_scene *scene, const sl_run *run) {
  sl_regrid *regrid = &scene->statics.regrid;
  if (!run->count || !sl_run_may_be_static(scene, run)) return 1;
  sl_box bounds = sl_run_bounds(run);
  add_to_totals(&regrid->everywhere, run, bounds);
  if (sl_box_covers(regrid->core, bounds)) add_to_totals(&regrid->in_core, run, bounds);
  return 2;
}

// Finer cells hold fewer pieces and take more steps. About one an edge is quickest, as long as they
// fit the cache; a small map can afford a few more. Long walls call for coarser ones, to keep
// memory linear. `edges` counts those of moving obstacles too, whose boxes take pieces, but
// `totals` has only those that may be static.
static double choose_cell_size(const sl_edge_totals *totals, double edges) {
  // All were chosen by measurement.
  const double cells_per_edge = 0.6;
  const double cached_cells_per_edge = 0.5;
  const double most_cached_cells = 8000;
  const double most_small_map_cells = 150;
  const double most_cuts_per_edge = 1.5; // On average, by the cells' sides. Each adds a piece.
  double cells = cells_per_edge * edges + sl_min(cached_cells_per_edge * edges, most_cached_cells) +
                 sl_min(edges, most_small_map_cells);
  return sl_max(sl_cell_size_for(totals->box, cells),
                totals->length / (most_cuts_per_edge * totals->count + SPARE_PIECES));
}

static bool lay_out_grid(sl_scene *scene) {
  sl_regrid *regrid = &scene->statics.regrid;
  const sl_edge_totals *totals =
      2 * regrid->in_core.count > regrid->everywhere.count ? &regrid->in_core : &regrid->everywhere;
  // Every run may have gone since the first step.
  sl_box box = regrid->plan.box = totals->count > 0 ? totals->box : (sl_box){{0, 0}, {1, 1}};
  double cell_size = choose_cell_size(&(sl_edge_totals){box, totals->count, totals->length},
                                      (double)scene->edge_count);
  // A quarter more on each side, so that the next grid is ready before the world gets past that.
  sl_vec2 room = sl_scale(sl_sub(box.max, box.min), regrid->leaves_room ? 0.25 : 0);
  regrid->plan.roomy = sl_box_padded(
      (sl_box){sl_step(box.min, room, -0.5), sl_step(box.max, room, 0.5)}, cell_size / 16);
  box = (sl_box){sl_sub(box.min, room), sl_add(box.max, room)};
  cell_size = sl_max(cell_size, sl_cell_size_for(box, HUGE_VAL));
  return sl_grid_begin(&regrid->grid, &scene->allocator, sl_layout_over(box, cell_size));
}

// ---- The phases ----

static size_t phase_length(const sl_scene *scene) {
  const sl_statics *statics = &scene->statics;
  switch (statics->regrid.phase) {
  case SL_REGRID_ADD_ROWS:
  case SL_REGRID_ALLOT: return (size_t)statics->regrid.grid.layout.rows;
  case SL_REGRID_EXPECT:
  case SL_REGRID_ADD_WALLS: return statics->walls.count;
  default: return scene->runs.count;
  }
}

static size_t regrid_wall(sl_scene *scene, uint32_t index) {
  sl_regrid *regrid = &scene->statics.regrid;
  const sl_wall *wall = &scene->statics.walls.items[index];
  if (wall->id == SL_NO_ID) return 1;
  if (regrid->phase == SL_REGRID_ADD_WALLS)
    return 1 + sl_grid_add_wall(&regrid->grid, &scene->allocator, wall, index);
  size_t pieces = sl_grid_expect_wall(&regrid->grid, wall);
  regrid->expected_pieces += pieces;
  return 1 + pieces / 8;
}

static size_t regrid_run(sl_scene *scene, uint32_t index) {
  const sl_run *run = &scene->runs.items[index];
  if (!run->count || run->partition != SL_DYNAMIC) return 1;
  sl_grid_add_run(&scene->statics.regrid.grid, &scene->allocator, sl_dynamic_box(scene, index),
                  index);
  return 8;
}

// Deals with one of the phase's runs, rows or walls, and returns the steps that this counts for.
static size_t regrid_item(sl_scene *scene, uint32_t index) {
  sl_grid *grid = &scene->statics.regrid.grid;
  switch (scene->statics.regrid.phase) {
  case SL_REGRID_MEASURE: return measure_run(scene, &scene->runs.items[index]);
  case SL_REGRID_ADD_ROWS: sl_grid_add_row(grid); break;
  case SL_REGRID_ALLOT: sl_grid_allot_row(grid, (int32_t)index); break;
  case SL_REGRID_ADD_RUNS: return regrid_run(scene, index);
  default: return regrid_wall(scene, index);
  }
  return 1 + (size_t)grid->layout.columns / 8;
}

static bool swap_in_grid(sl_scene *scene) {
  sl_statics *statics = &scene->statics;
  sl_regrid *regrid = &statics->regrid;
  // Long walls have many pieces, and call for finer hints: a walk crosses many of them in a cell.
  size_t hints = (size_t)sl_max((double)regrid->plan.edges, (double)regrid->grid.piece_count / 2);
  if (!sl_lay_out_hints(&statics->hints, &scene->allocator, regrid->plan.roomy, hints))
    return false;
  sl_grid_free(&statics->grid, &scene->allocator);
  statics->grid = regrid->grid;
  statics->plan = regrid->plan;
  statics->plan.pieces = statics->grid.piece_count;
  *regrid = (sl_regrid){.leaves_room = regrid->leaves_room};
  return true;
}

static bool end_phase(sl_scene *scene) {
  sl_regrid *regrid = &scene->statics.regrid;
  if (regrid->phase == SL_REGRID_ADD_RUNS) return swap_in_grid(scene);
  if (regrid->phase == SL_REGRID_MEASURE && !lay_out_grid(scene)) return false;
  if (regrid->phase == SL_REGRID_EXPECT &&
      !sl_grid_reserve(&regrid->grid, &scene->allocator, regrid->expected_pieces))
    return false;
  regrid->phase++;
  regrid->done = 0;
  return true;
}

bool sl_regrid_some(sl_scene *scene, size_t *steps) {
  sl_regrid *regrid = &scene->statics.regrid;
  while (*steps) {
    if (regrid->phase == SL_REGRID_IDLE) {
      if (!is_regrid_due(scene)) break;
      begin_regrid(scene);
    }
    size_t length = phase_length(scene);
    size_t taken = 0;
    for (; regrid->done < length && taken < *steps; regrid->done++)
      taken += regrid_item(scene, (uint32_t)regrid->done);
    *steps -= taken < *steps ? taken : *steps;
    if (regrid->done < length || end_phase(scene)) continue;
    sl_grid_free(&regrid->grid, &scene->allocator);
    regrid->phase = SL_REGRID_IDLE;
    return false;
  }
  return true;
}
