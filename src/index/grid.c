// Builds the grids, a level at a time: choose a cell size, sort the walls into cells, and queue a
// finer level for each crowded cell.
#include "index/grid.h"

#include <string.h>

#define GRID_MARGIN (1.0 / (1 << SL_GRID_MARGIN_BITS))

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

static void clip_to_slab(double start, double change, double low, double high, double span[2]) {
  if (change == 0) return;
  double inverse = 1 / change;
  double first = (low - start) * inverse;
  double second = (high - start) * inverse;
  span[0] = sl_max(span[0], sl_min(first, second));
  span[1] = sl_min(span[1], sl_max(first, second));
}

static sl_vec2 clamp_to_box(sl_vec2 p, sl_box box) {
  return (sl_vec2){sl_clamp(p.x, box.min.x, box.max.x), sl_clamp(p.y, box.min.y, box.max.y)};
}

// Cuts a segment that is in the box, or nearly, down to it.
static void clip_to_box(sl_vec2 ends[2], sl_box box) {
  if (sl_box_covers(box, sl_box_of(ends[0], ends[1]))) return;
  sl_vec2 start = ends[0];
  sl_vec2 change = sl_sub(ends[1], start);
  double span[2] = {0, 1};
  clip_to_slab(start.x, change.x, box.min.x, box.max.x, span);
  clip_to_slab(start.y, change.y, box.min.y, box.max.y, span);
  for (int i = 0; i < 2; i++)
    ends[i] = clamp_to_box(sl_step(start, change, sl_clamp(span[i], 0, 1)), box);
}

// A straight wall's ends, or opposite corners of a circle's box.
static void ends_of_wall(const sl_wall *wall, sl_vec2 ends[2]) {
  sl_box around = sl_box_padded((sl_box){wall->a, wall->a}, wall->b.x);
  ends[0] = sl_wall_is_round(wall) ? around.min : wall->a;
  ends[1] = sl_wall_is_round(wall) ? around.max : wall->b;
}

// The part of those that is in `box`, all in the level's cell units.
static void piece_in_level(const sl_grid_level *level, const sl_wall *wall, sl_box box,
                           sl_vec2 ends[2]) {
  ends[0] = sl_grid_position(level, wall->a);
  if (SL_UNLIKELY(sl_wall_is_round(wall))) {
    sl_box around = sl_box_padded((sl_box){ends[0], ends[0]}, wall->b.x * level->cells_per_unit);
    ends[0] = clamp_to_box(around.min, box);
    ends[1] = clamp_to_box(around.max, box);
    return;
  }
  ends[1] = sl_grid_position(level, wall->b);
  clip_to_box(ends, box);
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

// Counts the piece in the cells of a row from `left` to `right`, give or take the margin, and lists
// it there too if `sorted` is not NULL.
SL_INLINE void spread_in_row(uint32_t *ends, double left, double right, uint32_t piece,
                             uint32_t *sorted) {
  int32_t last = (int32_t)(right + GRID_MARGIN);
  for (int32_t x = (int32_t)(left - GRID_MARGIN); x <= last; x++) {
    uint32_t at = ends[x]++;
    if (sorted) sorted[at] = piece;
  }
}

// Over the cells that its rim passes, and not those within it. `box` is what matters of the rim.
static void spread_circle_in_row(uint32_t *ends, sl_vec2 center, double radius, sl_box box,
                                 uint32_t piece, uint32_t *sorted) {
  double outer = radius + GRID_MARGIN;
  double inner = sl_max(radius - GRID_MARGIN, 0);
  double nearest = fabs(sl_clamp(center.y, box.min.y, box.max.y) - center.y);
  double farthest = sl_max(center.y - box.min.y, box.max.y - center.y);
  double out = sqrt(sl_max((outer - nearest) * (outer + nearest), 0));
  double in = sqrt(sl_max((inner - farthest) * (inner + farthest), 0));
  // Two arcs, unless they might share a cell.
  const double arcs[2][2] = {{-out, in > 1 ? -in : out}, {in, out}};
  for (int i = 0; i <= (in > 1); i++) {
    double left = sl_max(center.x + arcs[i][0], box.min.x);
    double right = sl_min(center.x + arcs[i][1], box.max.x);
    for (int diagonal = 0; diagonal < 2 && left <= right; diagonal++)
      spread_in_row(ends, left, right, piece, sorted);
  }
}

static void spread_wall(const grid_builder *builder, const sl_grid_level *level, uint32_t index,
                        uint32_t *sorted) {
  const double inset = 1.125;
  const sl_wall *wall = &builder->walls[index];
  sl_vec2 ends[2];
  piece_in_level(level, wall,
                 (sl_box){{inset, inset}, {level->columns - inset, level->rows - inset}}, ends);
  sl_box box = sl_box_of(ends[0], ends[1]);
  int32_t first_row = (int32_t)(box.min.y - GRID_MARGIN);
  int32_t last_row = (int32_t)(box.max.y + GRID_MARGIN);
  for (int32_t row = first_row; row <= last_row; row++) {
    uint32_t *row_ends = builder->ends.items + (ptrdiff_t)row * level->columns;
    sl_box in_row = {{box.min.x, row - GRID_MARGIN}, {box.max.x, row + 1 + GRID_MARGIN}};
    if (SL_UNLIKELY(sl_wall_is_round(wall))) {
      spread_circle_in_row(row_ends, sl_grid_position(level, wall->a),
                           wall->b.x * level->cells_per_unit, in_row, index, sorted);
      continue;
    }
    sl_vec2 part[2] = {ends[0], ends[1]};
    if (first_row < last_row) clip_to_box(part, in_row);
    spread_in_row(row_ends, sl_min(part[0].x, part[1].x), sl_max(part[0].x, part[1].x), index,
                  sorted);
  }
}

static void spread_walls(const grid_builder *builder, const grid_job *job,
                         const sl_grid_level *level, uint32_t *sorted) {
  for (size_t i = 0; i < job->count; i++)
    spread_wall(builder, level, builder->listed.items[job->first + i], sorted);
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
  return 0.6 * walls + sl_min(0.5 * walls, 20000) + (job->depth ? 1 : sl_min(walls, 150));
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

// One cell of the level at hand.
typedef struct grid_cell {
  const sl_grid_level *level;
  sl_vec2 middle;
  const uint32_t *walls;
  size_t count;
} grid_cell;

static void piece_in_cell(const grid_builder *builder, const grid_cell *cell, size_t i,
                          sl_vec2 ends[2]) {
  sl_box box = sl_box_padded((sl_box){cell->middle, cell->middle}, 0.5 + GRID_MARGIN);
  piece_in_level(cell->level, &builder->walls[cell->walls[i]], box, ends);
}

static uint32_t pack_offset(sl_vec2 offset) {
  // Shifted above zero, where conversion rounds down.
  return sl_pack_halves((int32_t)((offset.x + 1) * SL_GRID_UNIT + 0.5) - SL_GRID_UNIT,
                        (int32_t)((offset.y + 1) * SL_GRID_UNIT + 0.5) - SL_GRID_UNIT);
}

static void store_cell(grid_builder *builder, const grid_cell *cell) {
  uint32_t *words = builder->grid->words.items + builder->grid->words.count;
  for (size_t i = 0; i < cell->count; i++) {
    sl_vec2 ends[2];
    piece_in_cell(builder, cell, i, ends);
    sl_vec2 half = sl_scale(sl_sub(ends[1], ends[0]), 0.5);
    words[i] = pack_offset(sl_add(sl_sub(ends[0], cell->middle), half));
    // A circle is listed twice in a row.
    bool is_second = i > 0 && cell->walls[i] == cell->walls[i - 1];
    words[cell->count + i] = pack_offset((sl_vec2){half.x, is_second ? -half.y : half.y});
    bool is_round = sl_wall_is_round(&builder->walls[cell->walls[i]]);
    words[2 * cell->count + i] = cell->walls[i] | (is_round ? SL_PIECE_ROUND : 0);
  }
  builder->grid->words.count += SL_GRID_WORDS * cell->count;
}

static void widen_job(grid_job *job, sl_vec2 a, sl_vec2 b) {
  job->box = sl_box_union(job->box, sl_box_of(a, b));
  job->length += fabs(a.x - b.x) + fabs(a.y - b.y);
}

// Whether a finer level would thin the cell out; if so, `job` describes it.
static bool plan_nested_level(const grid_builder *builder, const grid_cell *cell, grid_job *job) {
  double unit = 1 / cell->level->cells_per_unit;
  if (cell->count <= GRID_CROWD || job->depth > SL_GRID_DEEPEST) return false;
  for (size_t i = 0; i < cell->count; i++) {
    sl_vec2 ends[2];
    piece_in_cell(builder, cell, i, ends);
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
      grid_cell cell = {
          &level, {column + 0.5, row + 0.5}, builder->sorted.items + first, *end - first};
      grid_job nested = {sl_box_empty(), 0, 0, cell.count, job.depth + 1};
      sl_grid_cell *stored = &grid->cells.items[grid->cells.count++];
      // Walks load an empty cell's words too, and the first are always in the cache.
      *stored = (sl_grid_cell){cell.count ? (uint32_t)grid->words.count : 0, (int32_t)cell.count};
      if (row == 0 || row == level.rows - 1 || column == 0 || column == level.columns - 1)
        *stored = (sl_grid_cell){-SL_GRID_BORDER, SL_GRID_BORDER};
      else if (!plan_nested_level(builder, &cell, &nested)) store_cell(builder, &cell);
      else if (!queue_job(builder, nested, cell.walls)) return false;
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
  return built && sl_parity_build(&grid->parity, allocator, list);
}

void sl_grid_free(sl_grid *grid, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, grid->levels);
  SL_FREE_ARRAY(allocator, grid->cells);
  SL_FREE_ARRAY(allocator, grid->words);
  SL_FREE_ARRAY(allocator, grid->parity.pixels);
}
