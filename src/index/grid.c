// Builds the grids, a level at a time: choose a cell size, sort the walls into cells, and queue a
// finer level for each crowded cell.
#include "index/grid.h"

#include "index/grid_pieces.h"

#include <string.h>

enum {
  GRID_CROWD = 40,          // More walls than this in a cell ask for a nested level.
  GRID_COARSE_CELLS = 16,   // For a level that only leads to the crowded part of the world.
  GRID_WIDEST = 1 << 12,    // Cells along one side.
  GRID_SPARE_WORDS = 8,     // A vector may be loaded from the last word.
  GRID_SPARE_PIECES = 50000 // Any map may have this many, however long its walls.
};

// A level that has yet to be built.
typedef struct grid_job {
  sl_box box;          // Of the parts of its walls that matter.
  double length;       // Of those parts, across plus down.
  size_t first, count; // In the builder's list.
  int depth;
} grid_job;

typedef struct grid_builder {
  sl_grid *grid;
  const sl_allocator *allocator;
  const sl_wall *walls;
  double smallest_cell;
  double spare_pieces; // How many more pieces long walls may still be cut into.
  SL_ARRAY(grid_job) jobs;
  SL_ARRAY(uint32_t) listed;
  // For the level at hand: where each cell's walls end in `sorted`.
  SL_ARRAY(uint32_t) ends;
  SL_ARRAY(uint32_t) sorted;
} grid_builder;

// A straight wall's ends, or opposite corners of a circle's box.
static void ends_of_wall(const sl_wall *wall, sl_vec2 ends[2]) {
  sl_box around = sl_box_padded((sl_box){wall->a, wall->a}, wall->b.x);
  ends[0] = sl_wall_is_round(wall) ? around.min : wall->a;
  ends[1] = sl_wall_is_round(wall) ? around.max : wall->b;
}

static size_t level_cells(const sl_grid_level *level) {
  return (size_t)level->columns * (size_t)level->rows;
}

// Cells of the inner part start half a cell before the box, and never on the same lattice as the
// walls of a tile map, which would each fall in two.
static sl_grid_level level_over(sl_box box, double cell) {
  sl_vec2 size = sl_sub(box.max, box.min);
  sl_grid_level level = {{box.min.x - 1.37 * cell, box.min.y - 1.37 * cell}, 1 / cell, 0, 0, 0};
  level.columns = (int32_t)(size.x / cell + 1.5) + 2;
  level.rows = (int32_t)(size.y / cell + 1.5) + 2;
  return level;
}

static double cell_size_for(const grid_builder *builder, const grid_job *job, double cells) {
  sl_vec2 size = sl_sub(job->box.max, job->box.min);
  double longer = sl_magnitude(size);
  double cell = sl_max(sqrt(size.x * size.y / cells), longer / sl_min(cells, GRID_WIDEST));
  double pieces = (double)job->count * 0.5 + sl_max(builder->spare_pieces, 0) / (job->depth + 1);
  return sl_max(sl_max(cell, job->length / pieces), builder->smallest_cell);
}

static void spread_walls(const grid_builder *builder, const grid_job *job,
                         const sl_grid_level *level, uint32_t *sorted) {
  for (size_t i = 0; i < job->count; i++)
    sl_spread_wall(level, builder->walls, builder->listed.items[job->first + i],
                   builder->ends.items, sorted);
}

static bool count_walls(grid_builder *builder, const grid_job *job, const sl_grid_level *level) {
  if (!SL_RESERVE(builder->allocator, builder->ends, level_cells(level))) return false;
  memset(builder->ends.items, 0, level_cells(level) * sizeof(uint32_t));
  spread_walls(builder, job, level, NULL);
  return true;
}

// Whether most walls are packed in a few cells, so that rays would wade through the empty rest.
static bool is_lopsided(const grid_builder *builder, const grid_job *job,
                        const sl_grid_level *level) {
  size_t crowded = 0;
  size_t crowded_cells = 0;
  for (size_t i = 0; i < level_cells(level); i++) {
    bool crowd = builder->ends.items[i] > GRID_CROWD;
    crowded += crowd ? builder->ends.items[i] : 0;
    crowded_cells += crowd;
  }
  return crowded > job->count / 2 && crowded_cells * 100 < level_cells(level) &&
         job->depth < SL_GRID_DEEPEST - 3;
}

// Finer cells hold fewer pieces and take more steps. About one a wall is quickest, as long as they
// fit the cache; a small map can afford a few more.
static double cells_wanted(const grid_job *job) {
  double walls = (double)job->count;
  return 0.6 * walls + sl_min(0.5 * walls, 8000) + (job->depth ? 1 : sl_min(walls, 150));
}

// Chooses the job's level and fills `ends` and `sorted` for it.
static bool sort_into_cells(grid_builder *builder, const grid_job *job, sl_grid_level *level) {
  double cells = cells_wanted(job);
  *level = level_over(job->box, cell_size_for(builder, job, cells));
  if (!count_walls(builder, job, level)) return false;
  if (is_lopsided(builder, job, level)) {
    *level = level_over(job->box, cell_size_for(builder, job, GRID_COARSE_CELLS));
    if (!count_walls(builder, job, level)) return false;
  }
  size_t total = 0;
  for (size_t i = 0; i < level_cells(level); i++) {
    size_t count = builder->ends.items[i];
    builder->ends.items[i] = (uint32_t)total;
    total += count;
  }
  if (!SL_RESERVE(builder->allocator, builder->sorted, total + 1)) return false;
  spread_walls(builder, job, level, builder->sorted.items);
  builder->spare_pieces -= (double)total - (double)job->count;
  return true;
}

static void widen_job(grid_job *job, sl_vec2 a, sl_vec2 b) {
  job->box = sl_box_union(job->box, sl_box_of(a, b));
  job->length += fabs(a.x - b.x) + fabs(a.y - b.y);
}

// Whether a finer level would thin the cell out; if so, `job` describes it.
static bool plan_nested_level(const grid_builder *builder, const sl_cell_walls *cell,
                              grid_job *job) {
  double unit = 1 / cell->level->cells_per_unit;
  if (cell->count <= GRID_CROWD || job->depth > SL_GRID_DEEPEST) return false;
  for (size_t i = 0; i < cell->count; i++) {
    sl_vec2 ends[2];
    sl_piece_in_cell(cell, i, ends);
    widen_job(job, sl_step(cell->level->corner, ends[0], unit),
              sl_step(cell->level->corner, ends[1], unit));
  }
  // Walls that each cross much of the box, or all meet at a point, stay crowded however it is cut.
  double extent = sl_magnitude(sl_sub(job->box.max, job->box.min));
  return job->length < extent * (double)cell->count / 3 &&
         cell_size_for(builder, job, (double)cell->count) < unit / 2.5;
}

static bool queue_job(grid_builder *builder, grid_job job, const uint32_t *walls) {
  job.first = builder->listed.count;
  if (!SL_RESERVE(builder->allocator, builder->jobs, builder->jobs.count + 1) ||
      !SL_RESERVE(builder->allocator, builder->listed, job.first + job.count))
    return false;
  for (size_t i = 0; i < job.count; i++)
    if (i == 0 || walls[i] != walls[i - 1])
      builder->listed.items[builder->listed.count++] = walls[i];
  job.count = builder->listed.count - job.first;
  builder->jobs.items[builder->jobs.count++] = job;
  return true;
}

static bool build_level(grid_builder *builder, grid_job job) {
  sl_grid *grid = builder->grid;
  sl_grid_level level;
  if (!sort_into_cells(builder, &job, &level)) return false;
  size_t cells = level_cells(&level);
  size_t words = grid->words.count + SL_GRID_WORDS * (size_t)builder->ends.items[cells - 1];
  if (words > INT32_MAX || !SL_RESERVE(builder->allocator, grid->words, words + GRID_SPARE_WORDS) ||
      !SL_RESERVE(builder->allocator, grid->cells, grid->cells.count + cells) ||
      !SL_RESERVE(builder->allocator, grid->levels, grid->levels.count + 1))
    return false;
  level.first_cell = (uint32_t)grid->cells.count;
  grid->levels.items[grid->levels.count++] = level;

  const uint32_t *end = builder->ends.items;
  uint32_t first = 0;
  for (int32_t row = 0; row < level.rows; row++)
    for (int32_t column = 0; column < level.columns; column++, first = *end++) {
      sl_cell_walls cell = {&level,
                            builder->walls,
                            {column + 0.5, row + 0.5},
                            builder->sorted.items + first,
                            *end - first};
      grid_job nested = {sl_box_empty(), 0, 0, cell.count, job.depth + 1};
      sl_grid_cell *stored = &grid->cells.items[grid->cells.count++];
      // Walks load an empty cell's words too, and the first are always in the cache.
      *stored = (sl_grid_cell){cell.count ? (uint32_t)grid->words.count : 0, (int32_t)cell.count};
      if (row == 0 || row == level.rows - 1 || column == 0 || column == level.columns - 1)
        *stored = (sl_grid_cell){-SL_GRID_BORDER, SL_GRID_BORDER};
      else if (!plan_nested_level(builder, &cell, &nested)) sl_store_pieces(grid, &cell);
      else if (!queue_job(builder, nested, cell.listed)) return false;
      else *stored = (sl_grid_cell){(uint32_t)builder->jobs.count - 1, SL_GRID_NESTED};
    }
  return true;
}

static void finish_grid(sl_grid *grid, const sl_allocator *allocator, double size) {
  for (int i = 0; i < GRID_SPARE_WORDS; i++) grid->words.items[grid->words.count++] = 0;
  SL_TRIM(allocator, grid->cells);
  SL_TRIM(allocator, grid->words);
  double finest = 0;
  for (size_t i = 0; i < grid->levels.count; i++)
    finest = sl_max(finest, grid->levels.items[i].cells_per_unit);
  grid->farthest_origin = 0x1p34 / finest;
  grid->farthest_glance = size * finest < 0x1p30 ? sl_min(0x1p31 / finest, SL_MAX_COORDINATE) : 0;
}

bool sl_grid_build(sl_grid *grid, const sl_allocator *allocator, sl_wall_list list) {
  const sl_wall *walls = list.walls;
  const uint32_t *chosen = list.chosen;
  size_t count = list.count;
  if (count == 0) return true;
  grid_job whole = {sl_box_empty(), 0, 0, count, 0};
  for (size_t i = 0; i < count; i++) {
    sl_vec2 ends[2];
    ends_of_wall(&walls[chosen[i]], ends);
    // A circle has two pieces in each cell, and its rim is twice as long as the way between these.
    int weight = sl_wall_is_round(&walls[chosen[i]]) ? 4 : 1;
    for (int k = 0; k < weight; k++) widen_job(&whole, ends[0], ends[1]);
    grid->circle_count += weight > 1;
  }
  grid_builder builder = {.grid = grid, .allocator = allocator, .walls = walls};
  double extent = sl_magnitude(sl_sub(whole.box.max, whole.box.min));
  double size = sl_max(sl_magnitude(whole.box.min), sl_magnitude(whole.box.max));
  builder.smallest_cell = sl_max(sl_max(extent * 0x1p-33, size * 0x1p-44), 1e-60);
  builder.spare_pieces = (double)count + GRID_SPARE_PIECES;

  bool built = queue_job(&builder, whole, chosen);
  for (size_t i = 0; built && i < builder.jobs.count; i++)
    built = build_level(&builder, builder.jobs.items[i]);
  if (built) finish_grid(grid, allocator, size);
  SL_FREE_ARRAY(allocator, builder.jobs);
  SL_FREE_ARRAY(allocator, builder.listed);
  SL_FREE_ARRAY(allocator, builder.ends);
  SL_FREE_ARRAY(allocator, builder.sorted);
  return built;
}

void sl_grid_free(sl_grid *grid, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, grid->levels);
  SL_FREE_ARRAY(allocator, grid->cells);
  SL_FREE_ARRAY(allocator, grid->words);
}
