#include "index/grid_pieces.h"

#define GRID_MARGIN (1.0 / (1 << SL_GRID_MARGIN_BITS))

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

// The part of the wall that is in `box`.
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
  bool is_split = in > 1;
  const double arcs[2][2] = {{-out, is_split ? -in : out}, {in, out}};
  for (int i = 0; i < (is_split ? 2 : 1); i++) {
    double left = sl_max(center.x + arcs[i][0], box.min.x);
    double right = sl_min(center.x + arcs[i][1], box.max.x);
    for (int diagonal = 0; diagonal < 2 && left <= right; diagonal++)
      spread_in_row(ends, left, right, piece, sorted);
  }
}

void sl_spread_wall(const sl_grid_level *level, const sl_wall *walls, uint32_t index,
                    uint32_t *ends, uint32_t *sorted) {
  const double inset = 1.125;
  const sl_wall *wall = &walls[index];
  sl_vec2 whole[2];
  piece_in_level(level, wall,
                 (sl_box){{inset, inset}, {level->columns - inset, level->rows - inset}}, whole);
  sl_box box = sl_box_of(whole[0], whole[1]);
  int32_t first_row = (int32_t)(box.min.y - GRID_MARGIN);
  int32_t last_row = (int32_t)(box.max.y + GRID_MARGIN);
  for (int32_t row = first_row; row <= last_row; row++) {
    uint32_t *row_ends = ends + (ptrdiff_t)row * level->columns;
    sl_box in_row = {{box.min.x, row - GRID_MARGIN}, {box.max.x, row + 1 + GRID_MARGIN}};
    if (SL_UNLIKELY(sl_wall_is_round(wall))) {
      spread_circle_in_row(row_ends, sl_grid_position(level, wall->a),
                           wall->b.x * level->cells_per_unit, in_row, index, sorted);
      continue;
    }
    sl_vec2 part[2] = {whole[0], whole[1]};
    if (first_row < last_row) clip_to_box(part, in_row);
    spread_in_row(row_ends, sl_min(part[0].x, part[1].x), sl_max(part[0].x, part[1].x), index,
                  sorted);
  }
}

void sl_piece_in_cell(const sl_cell_walls *cell, size_t i, sl_vec2 ends[2]) {
  sl_box box = sl_box_padded((sl_box){cell->middle, cell->middle}, 0.5 + GRID_MARGIN);
  piece_in_level(cell->level, &cell->walls[cell->listed[i]], box, ends);
}

static uint32_t pack_offset(sl_vec2 offset) {
  // Shifted above zero, where conversion rounds down.
  return sl_pack_halves((int32_t)((offset.x + 1) * SL_GRID_UNIT + 0.5) - SL_GRID_UNIT,
                        (int32_t)((offset.y + 1) * SL_GRID_UNIT + 0.5) - SL_GRID_UNIT);
}

void sl_store_pieces(sl_grid *grid, const sl_cell_walls *cell) {
  uint32_t *words = grid->words.items + grid->words.count;
  for (size_t i = 0; i < cell->count; i++) {
    sl_vec2 ends[2];
    sl_piece_in_cell(cell, i, ends);
    sl_vec2 half = sl_scale(sl_sub(ends[1], ends[0]), 0.5);
    words[i] = pack_offset(sl_add(sl_sub(ends[0], cell->middle), half));
    // A circle is listed twice in a row.
    bool is_second = i > 0 && cell->listed[i] == cell->listed[i - 1];
    words[cell->count + i] = pack_offset((sl_vec2){half.x, is_second ? -half.y : half.y});
    bool is_round = sl_wall_is_round(&cell->walls[cell->listed[i]]);
    words[2 * cell->count + i] = cell->listed[i] | (is_round ? SL_PIECE_ROUND : 0);
  }
  grid->words.count += SL_GRID_WORDS * cell->count;
}
