// Finds the cells that a wall or a box passes through, and cuts it into pieces for them. All places
// here are in cells, from the layout's corner.
//
// Adding and removing do the same arithmetic, so they find the same cells.
#include "index/grid_cells.h"

#define GRID_MARGIN (1.0 / (1 << SL_GRID_MARGIN_BITS))
// A coordinate this many cells from the corner is rounded by 2^-19 of a cell, which is a sixteenth
// of the unit that pieces are stored in.
#define FARTHEST_CUT 0x1p34
// A hit's point may be moved by 2^-45 of the coordinates around it. Up to this many cells from
// (0, 0), that is at most the unit that pieces are stored in, which the walk's margin covers.
#define FARTHEST_CERTAIN 0x1p30

// ---- Cutting ----

// The inner cells, and `extra` all round.
static sl_box inner_cells(const sl_grid *grid, double extra) {
  return sl_box_padded((sl_box){{1, 1}, {grid->layout.columns - 1, grid->layout.rows - 1}}, extra);
}

static sl_box box_in_cells(const sl_grid *grid, sl_box box) {
  return (sl_box){sl_in_cells(&grid->layout, box.min), sl_in_cells(&grid->layout, box.max)};
}

static double box_magnitude(sl_box box) {
  return sl_max(sl_magnitude(box.min), sl_magnitude(box.max));
}

static bool is_coarse(const sl_grid *grid, sl_box box) {
  return box_magnitude(box) * grid->layout.cells_per_unit >= FARTHEST_CERTAIN;
}

// Cuts a segment down to the box. False if it misses, and the ends then lie at the box's rim.
static bool clip_segment(sl_vec2 ends[2], sl_box box) {
  if (sl_box_covers(box, sl_box_of(ends[0], ends[1]))) return true;
  sl_vec2 start = ends[0];
  sl_vec2 change = sl_sub(ends[1], start);
  double span[2] = {0, 1};
  bool meets = sl_clip_line(start, change, box, span);
  for (int i = 0; i < 2; i++)
    ends[i] = sl_clamp_to_box(sl_step(start, change, sl_clamp(span[i], 0, 1)), box);
  return meets;
}

// A straight wall's ends, or opposite corners of a box.
typedef struct grid_item {
  sl_vec2 ends[2];
  uint32_t source;
} grid_item;

static sl_cell_piece piece_in_cell(const grid_item *item, int32_t column, int32_t row) {
  sl_vec2 middle = {column + 0.5, row + 0.5};
  sl_box cell = sl_box_padded((sl_box){middle, middle}, 0.5 + GRID_MARGIN);
  sl_vec2 ends[2] = {item->ends[0], item->ends[1]};
  if (!(item->source & SL_SOURCE_BOX)) clip_segment(ends, cell);
  else
    for (int i = 0; i < 2; i++) ends[i] = sl_clamp_to_box(ends[i], cell);
  sl_vec2 half = sl_scale(sl_sub(ends[1], ends[0]), 0.5);
  return (sl_cell_piece){sl_add(sl_sub(ends[0], middle), half), half};
}

// The first and last of the inner columns or rows that come within the margin of a range.
typedef struct cell_range {
  int32_t first, last;
} cell_range;

SL_INLINE cell_range cells_between(double low, double high, int32_t count) {
  return (cell_range){(int32_t)sl_clamp(low - GRID_MARGIN, 1, count - 1),
                      (int32_t)sl_clamp(high + GRID_MARGIN, 0, count - 2)};
}

// Call after a change to anything that the answer rests on.
static void update_certainty(sl_grid *grid) {
  sl_box inner = inner_cells(grid, 0);
  double size =
      sl_magnitude(grid->layout.corner) * grid->layout.cells_per_unit + SL_WIDEST_LAYOUT * 2;
  bool is_certain = !grid->coarse_walls && !grid->walls.missing && !grid->runs.missing &&
                    size < FARTHEST_CERTAIN &&
                    size < SL_MAX_COORDINATE * grid->layout.cells_per_unit;
  grid->trusted_corner = is_certain ? inner.max : (sl_vec2){0, 0};
}

// Counts an item with these bounds among the gaps, if it is one. `change` is 1 or -1. Returns
// whether it belongs in cells.
static bool count_gaps(const sl_grid *grid, sl_grid_gaps *gaps, sl_box bounds, bool fits,
                       int change) {
  // Rays from outside start a sixteenth of a cell in, and must have passed nothing.
  gaps->beyond += sl_box_covers(inner_cells(grid, -0.125), bounds) ? 0 : (size_t)change;
  if (!sl_boxes_meet(inner_cells(grid, GRID_MARGIN), bounds)) return false;
  gaps->missing += fits ? 0 : (size_t)change;
  return fits;
}

// ---- Static walls ----

// Each is the change that it makes to the grid's counts.
typedef enum wall_action { WALL_EXPECT = 0, WALL_ADD = 1, WALL_REMOVE = -1 } wall_action;

typedef struct wall_spread {
  sl_grid *grid;
  const sl_allocator *allocator;
  grid_item item;
  wall_action action;
  size_t pieces;
} wall_spread;

SL_INLINE void spread_in_row(wall_spread *spread, int32_t row, double left, double right) {
  sl_grid *grid = spread->grid;
  const unsigned pieces = spread->item.source & SL_SOURCE_BOX ? 2 : 1;
  cell_range columns = cells_between(left, right, grid->layout.columns);
  for (int32_t column = columns.first; column <= columns.last; column++) {
    sl_grid_cell *cell = &grid->cells.items[(ptrdiff_t)row * grid->layout.columns + column];
    spread->pieces += pieces;
    if (spread->action == WALL_EXPECT) {
      if (cell->capacity < SL_CELL_COUNT - 1) cell->capacity = (uint16_t)(cell->capacity + pieces);
    } else if (spread->action == WALL_REMOVE) {
      bool was_listed = sl_unlist_source(grid, cell, spread->item.source);
      SL_ASSERT(was_listed || cell->state & SL_CELL_CROWDED);
    } else if (!(cell->state & SL_CELL_CROWDED) &&
               !sl_list_piece(grid, spread->allocator, cell,
                              piece_in_cell(&spread->item, column, row), spread->item.source)) {
      sl_give_up_cell(grid, cell);
    }
  }
}

// Over the cells that the rim passes, and not those within it.
static void spread_circle(wall_spread *spread, sl_vec2 center, double radius) {
  double outer = radius + GRID_MARGIN;
  double inner = sl_max(radius - GRID_MARGIN, 0);
  cell_range rows = cells_between(center.y - radius, center.y + radius, spread->grid->layout.rows);
  for (int32_t row = rows.first; row <= rows.last; row++) {
    double top = row - GRID_MARGIN - center.y;
    double bottom = row + 1 + GRID_MARGIN - center.y;
    double nearest = fabs(sl_clamp(0, top, bottom));
    double farthest = sl_max(-top, bottom);
    double out = sl_min(sqrt(sl_max((outer - nearest) * (outer + nearest), 0)), radius);
    double in = sqrt(sl_max((inner - farthest) * (inner + farthest), 0));
    // Two arcs, unless they might share a cell.
    bool is_split = in > 1;
    spread_in_row(spread, row, center.x - out, center.x + (is_split ? -in : out));
    if (is_split) spread_in_row(spread, row, center.x + in, center.x + out);
  }
}

SL_INLINE void spread_segment(wall_spread *spread) {
  sl_vec2 whole[2] = {spread->item.ends[0], spread->item.ends[1]};
  if (!clip_segment(whole, inner_cells(spread->grid, GRID_MARGIN))) return;
  sl_box box = sl_box_of(whole[0], whole[1]);
  cell_range rows = cells_between(box.min.y, box.max.y, spread->grid->layout.rows);
  for (int32_t row = rows.first; row <= rows.last; row++) {
    sl_vec2 part[2] = {whole[0], whole[1]};
    if (rows.first < rows.last)
      clip_segment(part,
                   (sl_box){{box.min.x, row - GRID_MARGIN}, {box.max.x, row + 1 + GRID_MARGIN}});
    spread_in_row(spread, row, sl_min(part[0].x, part[1].x), sl_max(part[0].x, part[1].x));
  }
}

SL_INLINE size_t spread_wall(sl_grid *grid, const sl_allocator *allocator, const sl_wall *wall,
                             uint32_t index, wall_action action) {
  bool is_round = sl_wall_is_round(wall);
  sl_vec2 a = sl_in_cells(&grid->layout, wall->a);
  double radius = wall->b.x * grid->layout.cells_per_unit;
  sl_box around = sl_box_padded((sl_box){a, a}, radius);
  grid_item item = is_round ? (grid_item){{around.min, around.max}, index | SL_SOURCE_BOX}
                            : (grid_item){{a, sl_in_cells(&grid->layout, wall->b)}, index};
  sl_box bounds = sl_box_of(item.ends[0], item.ends[1]);
  wall_spread spread = {grid, allocator, item, action, 0};
  if (count_gaps(grid, &grid->walls, bounds, box_magnitude(bounds) < FARTHEST_CUT, action)) {
    grid->coarse_walls += is_coarse(grid, sl_box_of(wall->a, wall->b)) ? (size_t)action : 0;
    if (is_round) spread_circle(&spread, a, radius);
    else spread_segment(&spread);
  }
  if (action != WALL_EXPECT) update_certainty(grid);
  return spread.pieces;
}

size_t sl_grid_expect_wall(sl_grid *grid, const sl_wall *wall) {
  return spread_wall(grid, NULL, wall, 0, WALL_EXPECT);
}

size_t sl_grid_add_wall(sl_grid *grid, const sl_allocator *allocator, const sl_wall *wall,
                        uint32_t index) {
  return spread_wall(grid, allocator, wall, index, WALL_ADD);
}

void sl_grid_remove_wall(sl_grid *grid, const sl_wall *wall, uint32_t index) {
  spread_wall(grid, NULL, wall, index, WALL_REMOVE);
}

// ---- Dynamic runs ----

// These bound what a move costs. A box over more cells than the first is only counted in each, and
// one over more than the second is in none. Nor does a box join a list that is already long.
enum { MOST_CELLS_LISTED = 64, MOST_CELLS_COUNTED = 1024, LONGEST_LIST_FOR_RUNS = 64 };

static void count_unlisted_run(sl_grid *grid, size_t index, int change) {
  uint16_t *count = &grid->unlisted_runs.items[index];
  sl_grid_cell *cell = &grid->cells.items[index];
  SL_ASSERT(*count + change >= 0);
  if (*count < UINT16_MAX) *count = (uint16_t)(*count + change);
  cell->state = (uint16_t)((cell->state & ~SL_CELL_LACKS_RUNS) | (*count ? SL_CELL_LACKS_RUNS : 0));
}

// `change` is 1 to add the box, and -1 to remove it.
SL_INLINE void spread_run(sl_grid *grid, const sl_allocator *allocator, sl_box box, uint32_t run,
                          int change) {
  sl_box bounds = box_in_cells(grid, box);
  grid_item item = {{bounds.min, bounds.max}, run | SL_SOURCE_BOX | SL_SOURCE_RUN};
  cell_range columns = cells_between(bounds.min.x, bounds.max.x, grid->layout.columns);
  cell_range rows = cells_between(bounds.min.y, bounds.max.y, grid->layout.rows);
  int32_t cells = (columns.last - columns.first + 1) * (rows.last - rows.first + 1);
  bool fits = cells <= MOST_CELLS_COUNTED && !is_coarse(grid, box);
  if (!count_gaps(grid, &grid->runs, bounds, fits, change)) {
    update_certainty(grid);
    return;
  }
  for (int32_t row = rows.first; row <= rows.last; row++)
    for (int32_t column = columns.first; column <= columns.last; column++) {
      size_t index = (size_t)row * (size_t)grid->layout.columns + (size_t)column;
      sl_grid_cell *cell = &grid->cells.items[index];
      if (cell->state & SL_CELL_CROWDED) continue;
      bool is_listed =
          cells <= MOST_CELLS_LISTED &&
          (change < 0 ? sl_unlist_source(grid, cell, item.source)
                      : (cell->state & SL_CELL_COUNT) < LONGEST_LIST_FOR_RUNS &&
                            sl_list_piece(grid, allocator, cell, piece_in_cell(&item, column, row),
                                          item.source));
      if (!is_listed) count_unlisted_run(grid, index, change);
    }
}

void sl_grid_add_run(sl_grid *grid, const sl_allocator *allocator, sl_box box, uint32_t index) {
  spread_run(grid, allocator, box, index, 1);
}

void sl_grid_remove_run(sl_grid *grid, sl_box box, uint32_t index) {
  spread_run(grid, NULL, box, index, -1);
}
