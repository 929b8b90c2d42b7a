// Shadowcasting (Bergstrom, FOV Using Recursive Shadowcasting, 2001), with exact answers for an eye
// anywhere in a cell. Beams of directions sweep the rows above the eye and then those below, and
// are split and narrowed by the solid cells that they meet. Places are in rows, and in columns that
// are numbered as the bits of a row of marks.
#include "base/lanes.h"
#include "base/predicates.h"
#include "cells/cell_search.h"
#include "scene/solid.h"
#include "scene/tiles.h"

// With a greater error bound than this many cells, a rounded column might be off by more than one.
#define GREATEST_CELL_ERROR 0x1p-6

// The columns from `first` to `last`.
typedef struct column_span {
  int32_t first, last;
} column_span;

// One column, in fixed point. A half step is off by less than 1 in this.
#define FIXED_COLUMN ((int64_t)1 << 32)

typedef struct cell_sweep {
  sl_cell_search *search;
  const sl_tile_grid *grid;
  int32_t origin, width; // The grid's own number for column 0, and the window's last column.
  int32_t last_row;
  int32_t step; // 1 or -1: the way that rows go.
  sl_vec2 eye, size;
  double error;                   // Bounds that of a rounded column, or of a distance in cells.
  double surely_near, surely_far; // Squared distances, just within and just beyond the range.
  int64_t fixed_error;            // The same in fixed point.
  uint32_t doubtful;              // Twice that, or 0 if no tie needs an exact test.
  double widest_step;             // Of a ray that crosses the whole window in half a row.
  double between_centers;         // See find_gap_at_range.

  // The row in hand.
  int32_t row, near_line, far_line;
  double near; // From the eye to its nearer line, in rows.
  // For the nearer line and the farther: from a column's offset to the half step of its ray.
  double step_scales[2];
  uint64_t *solid, *marks;
  uint64_t *next_marks;              // NULL if this is the last row.
  column_span centers, next_centers; // Those that are in range, in this row and the next.
  column_span inner;                 // Cells that are wholly in range.
  column_span outer, next_outer;     // Beyond these, cells are wholly out of it.
} cell_sweep;

// A coordinate is rounded by 2^-53 of the largest, a few times over. A ray's slope magnifies that
// by the window's size over the eye's distance from a line of the lattice. Each row then adds the
// rounding of two half steps.
static double cell_error_bound(const sl_cell_search *search, sl_vec2 eye) {
  const sl_tile_grid *grid = search->obstacle->tiles;
  sl_box bounds = search->obstacle->bounds;
  sl_cell_box w = search->window;
  double largest =
      sl_magnitude(bounds.min) + sl_magnitude(bounds.max) + sl_magnitude(grid->position);
  double x = eye.x - (int32_t)eye.x, y = eye.y - (int32_t)eye.y;
  double clearance = sl_min(sl_min(x, 1 - x), sl_min(y, 1 - y));
  double cells = 2.0 + (w.right - w.left) + (w.bottom - w.top);
  double smallest = sl_min(grid->cells.cell_size.x, grid->cells.cell_size.y);
  return cells * (64 * SL_ROUNDOFF * largest / (smallest * clearance) + 2.0 / FIXED_COLUMN);
}

typedef struct stranger_search {
  sl_id grid;
  sl_box box;
} stranger_search;

// A wall along the box's sides, such as a border around the map, hides nothing within it.
static bool run_leaves_window_clear(void *context, const sl_run *run) {
  const stranger_search *search = context;
  if (run->id == search->grid) return true;
  sl_box box = search->box;
  for (unsigned k = 0; k < run->count; k++) {
    sl_wall wall = sl_run_wall(run, k);
    sl_box own = sl_wall_is_round(&wall) ? sl_run_bounds(run) : sl_box_of(wall.a, wall.b);
    if (own.min.x < box.max.x && own.max.x > box.min.x && own.min.y < box.max.y &&
        own.max.y > box.min.y)
      return false;
  }
  return true;
}

bool sl_can_shadowcast(const sl_cell_search *search) {
  const sl_tile_grid *grid = search->obstacle->tiles;
  const sl_eye *eye = search->eye;
  sl_cell_box w = search->window;
  sl_vec2 at = sl_grid_place(grid, eye->position);
  if (eye->fov < 2 * SL_PI || eye->clip || eye->range == 0 ||
      !sl_same(grid->turn, (sl_vec2){1, 0}) ||
      !(at.x > w.left && at.x < w.right + 1 && at.y > w.top && at.y < w.bottom + 1) ||
      sl_cell_is_solid(&grid->cells, (int32_t)at.x, (int32_t)at.y) ||
      !(cell_error_bound(search, at) < GREATEST_CELL_ERROR))
    return false;
  stranger_search strangers = {
      search->obstacle->id,
      {sl_lattice_point(grid, w.left, w.top), sl_lattice_point(grid, w.right + 1, w.bottom + 1)}};
  return search->scene->obstacle_count == 1 ||
         sl_each_run_in_box(search->scene, strangers.box, &search->filter, run_leaves_window_clear,
                            &strangers);
}

SL_INLINE bool is_small_sixteenths(double value, double most) {
  return fabs(value) <= most && (double)(int64_t)(16 * value) == 16 * value;
}

// Whether all the numbers are so round that ties need no exact test, as with an eye at a cell's
// centre. Then squared distances are exact. A ray also either passes through a lattice point or
// centre, or misses it by at least 1 / (256 rows) of a column, which is well above the error.
static bool has_round_numbers(const cell_sweep *s) {
  const sl_eye *eye = s->search->eye;
  sl_vec2 back = sl_lattice_point(s->grid, s->origin, 0);
  back = sl_add(back, (sl_vec2){s->eye.x * s->size.x, s->eye.y * s->size.y});
  double rows = s->search->window.bottom - s->search->window.top + 1;
  return is_small_sixteenths(s->eye.x, 0x1p28) && is_small_sixteenths(s->eye.y, 0x1p28) &&
         is_small_sixteenths(s->size.x, 0x1p12) && is_small_sixteenths(s->size.y, 0x1p12) &&
         is_small_sixteenths(s->grid->position.x, 0x1p40) &&
         is_small_sixteenths(s->grid->position.y, 0x1p40) && sl_same(back, eye->position) &&
         (eye->range > SL_MAX_COORDINATE || is_small_sixteenths(eye->range, 0x1p17)) &&
         s->error * rows < 0x1p-10;
}

// ---- The range ----

// With round numbers, squared distances are multiples of 2^-16. So half of that past the range's
// is a squared distance which every centre misses by 2^-18 / (range * size) columns or more.
// Returns that, or 0 unless the miss is well above a column's rounding, which is 2^-51 of the
// width.
static double find_gap_at_range(const cell_sweep *s) {
  double range = s->search->eye->range;
  bool is_clear =
      range > SL_MAX_COORDINATE || range * (range + s->size.x * (s->width + 2)) < 0x1p30;
  return is_clear ? range * range + 0x1p-17 : 0;
}

static bool point_is_in_range(const cell_sweep *s, sl_vec2 point) {
  const sl_eye *eye = s->search->eye;
  return sl_circle_side(eye->position, eye->range, point) <= 0;
}

// For a solid cell whose nearest seen point is at the range, to within rounding. That point is in
// sight only if it is a corner or the cell's own nearest point: any other is on a shadow's edge.
static bool is_seen_at_the_range(const cell_sweep *s, int32_t column, int32_t row) {
  sl_vec2 eye = s->search->eye->position;
  sl_vec2 min = sl_lattice_point(s->grid, s->origin + column, row);
  sl_vec2 max = sl_lattice_point(s->grid, s->origin + column + 1, row + 1);
  sl_vec2 points[] = {min,
                      max,
                      {min.x, max.y},
                      {max.x, min.y},
                      {sl_clamp(eye.x, min.x, max.x), sl_clamp(eye.y, min.y, max.y)}};
  for (int i = 0; i < 5; i++)
    if (point_is_in_range(s, points[i]) &&
        sl_sees(s->search->scene, eye, points[i], &s->search->filter))
      return true;
  return false;
}

// Marks a solid cell whose nearest seen point is (x, y) from the eye, if that is in range.
static SL_NOINLINE void mark_outer_wall(const cell_sweep *s, int32_t column, int32_t row, double x,
                                        double y) {
  sl_vec2 offset = {x * s->size.x, y * s->size.y};
  double squared = sl_dot(offset, offset);
  if (squared > s->surely_far || column < 1 || column > s->width) return;
  if (squared <= s->surely_near || is_seen_at_the_range(s, column, row))
    sl_mark_cell(s->search, s->origin + column, row);
}

// Marks a solid cell of the row in hand, unless the range may cut it: then it returns false.
SL_INLINE bool mark_inner_wall(const cell_sweep *s, int32_t column) {
  if (column < s->inner.first || column > s->inner.last) return false;
  s->marks[(uint32_t)column / 64] |= (uint64_t)1 << (uint32_t)column % 64;
  return true;
}

SL_INLINE int32_t least_column(int32_t a, int32_t b) { return a < b ? a : b; }
SL_INLINE int32_t greatest_column(int32_t a, int32_t b) { return a > b ? a : b; }

// The centres of a row that are within a squared distance of the eye, to within rounding.
SL_INLINE column_span centers_within(const cell_sweep *s, int32_t row, double squared) {
  double y = (row + 0.5 - s->eye.y) * s->size.y, spare = squared - y * y, width = s->width;
  if (spare < 0) return (column_span){1, 0};
  double half = sqrt(spare) / s->size.x, middle = s->eye.x - 0.5;
  return (column_span){s->width + 1 - (int32_t)sl_min(width + 1 - middle + half, width),
                       (int32_t)sl_min(middle + half, width)};
}

static SL_NOINLINE column_span narrow_to_range(const cell_sweep *s, int32_t row, column_span span) {
  while (span.first <= span.last &&
         !point_is_in_range(s, sl_cell_center(s->grid, s->origin + span.first, row)))
    span.first++;
  while (span.first < span.last &&
         !point_is_in_range(s, sl_cell_center(s->grid, s->origin + span.last, row)))
    span.last--;
  return span;
}

SL_INLINE column_span centers_in_range(const cell_sweep *s, int32_t row) {
  if (s->between_centers > 0) return centers_within(s, row, s->between_centers);
  column_span most = centers_within(s, row, s->surely_far);
  column_span least = centers_within(s, row, s->surely_near);
  return least.first == most.first && least.last == most.last ? most
                                                              : narrow_to_range(s, row, most);
}

SL_INLINE void mark_centers(const cell_sweep *s, int32_t first, int32_t last) {
  first = greatest_column(first, s->centers.first);
  last = least_column(last, s->centers.last);
  if (first <= last) sl_set_bits(s->marks, (uint32_t)first, (uint32_t)last);
}

// ---- Rows ----

// A cell is wholly in range if the centres diagonally beyond it are, and wholly out of it if those
// diagonally before it are.
SL_INLINE void enter_cell_row(cell_sweep *s, int32_t row) {
  s->row = row;
  s->near_line = row + (s->step < 0);
  s->far_line = s->near_line + s->step;
  s->near = (s->near_line - s->eye.y) * s->step;
  s->step_scales[0] = s->step_scales[1];
  s->step_scales[1] = (FIXED_COLUMN / 2.0) / (s->near + 1);
  s->marks = s->next_marks;
  s->next_marks = row == s->last_row ? NULL : s->marks + s->step * (ptrdiff_t)s->search->row_words;
  s->outer = s->next_outer;
  s->centers = s->next_centers;
  s->next_outer = (column_span){s->centers.first - 1, s->centers.last + 1};
  if (s->centers.first > s->centers.last)
    s->next_outer = (column_span){(int32_t)s->eye.x - 1, (int32_t)s->eye.x + 1};
  s->next_centers = centers_in_range(s, row + s->step);
  s->inner = (column_span){s->next_centers.first + 1, s->next_centers.last - 1};
}

// Reads these columns of the row into `solid`. The column beyond each end counts as solid, so the
// window's sides stop rays as walls do. Only solid cells keep the marks that corners gave them.
SL_INLINE void read_solid_cells(const cell_sweep *s, int32_t from, int32_t to) {
  uint32_t before = (uint32_t)greatest_column(from, 1) - 1;
  uint32_t end = (uint32_t)least_column(to, s->width) + 1;
  for (uint32_t i = before / 64; i <= end / 64; i++) {
    s->solid[i] = sl_solid_bits_from(s->grid, s->origin + 64 * (int32_t)i, s->row);
    s->marks[i] &= s->solid[i];
  }
  s->solid[before / 64] |= (uint64_t)1 << before % 64;
  s->solid[end / 64] |= (uint64_t)1 << end % 64;
}

// ---- Beams ----

// The sign of the point's column less the ray's, at the point's height.
static SL_NOINLINE int side_of_beam(const cell_sweep *s, const sl_beam_side *ray, int32_t column,
                                    bool is_center) {
  sl_vec2 point = is_center ? sl_cell_center(s->grid, s->origin + column, s->row)
                            : sl_lattice_point(s->grid, s->origin + column, s->far_line);
  sl_vec2 through = sl_lattice_point(s->grid, s->origin + ray->column, ray->line);
  return -s->step * sl_orient(s->search->eye->position, through, point);
}

// Of the row's centres, or of the lattice points on its far line: the first that is strictly to the
// right of the ray if `sense` is 1, or the last strictly to its left if -1. A column within the
// error of the ray is first taken to be on it.
SL_INLINE int32_t column_beside(const cell_sweep *s, const sl_beam_side *ray, bool is_center,
                                int sense) {
  int64_t x = ray->x + (is_center ? ray->half_step - FIXED_COLUMN / 2 : 2 * ray->half_step);
  x += sense > 0 ? s->fixed_error : FIXED_COLUMN - s->fixed_error;
  int32_t on = (int32_t)(x >> 32);
  uint32_t past = sense > 0 ? (uint32_t)x : ~(uint32_t)x;
  if (SL_UNLIKELY(past < s->doubtful) && side_of_beam(s, ray, on, is_center) == sense) return on;
  return on + sense;
}

SL_INLINE sl_beam_side side_through(const cell_sweep *s, int32_t column, bool on_far_line) {
  double half_step = (column - s->eye.x) * s->step_scales[on_far_line];
  return (sl_beam_side){column * FIXED_COLUMN,
                        (int64_t)sl_clamp(half_step, -s->widest_step, s->widest_step), column,
                        on_far_line ? s->far_line : s->near_line};
}

// Columns for each row away from the eye.
static double slope_of_side(const cell_sweep *s, const sl_beam_side *ray) {
  return (ray->column - s->eye.x) / fabs(ray->line - s->eye.y);
}

// A wall's corner on the far line is in sight, and so is a solid cell diagonally beyond it. Within
// the range the cell is marked at once, and entering its row clears that if it is open.
SL_INLINE void mark_beyond_corner(const cell_sweep *s, int32_t column, int32_t corner) {
  if (column >= s->next_centers.first && column <= s->next_centers.last && s->next_marks)
    s->next_marks[(uint32_t)column / 64] |= (uint64_t)1 << (uint32_t)column % 64;
  else if (sl_cell_is_solid(&s->grid->cells, s->origin + column, s->row + s->step))
    mark_outer_wall(s, column, s->row + s->step, corner - s->eye.x, s->near + 1);
}

// The ray runs into the side of a solid cell, which is at the column `face`. The beam goes on from
// that side's far corner if it `survives`.
SL_INLINE sl_beam_side hit_side_wall(const cell_sweep *s, const sl_beam_side *ray, int32_t wall,
                                     int32_t face, bool survives) {
  double x = face - s->eye.x;
  if (!mark_inner_wall(s, wall)) mark_outer_wall(s, wall, s->row, x, x / slope_of_side(s, ray));
  if (survives) mark_beyond_corner(s, wall, face);
  return side_through(s, face, true);
}

// Takes a beam across the row. It enters between the solid cells `left_wall` and `right_wall`.
// Writes what is left of it to `next`, and returns whether anything is.
SL_INLINE bool cross_gap(const cell_sweep *s, const sl_beam_side *left, const sl_beam_side *right,
                         int32_t left_wall, int32_t right_wall, sl_cell_beam *next) {
  mark_centers(s, greatest_column(column_beside(s, left, true, 1), left_wall + 1),
               least_column(column_beside(s, right, true, -1), right_wall - 1));
  int32_t first = column_beside(s, left, false, 1), last = column_beside(s, right, false, -1);
  *next = (sl_cell_beam){*left, *right, first, last};
  next->left.x += 2 * left->half_step;
  next->right.x += 2 * right->half_step;
  if (SL_LIKELY(first > left_wall + 1 && last < right_wall)) return true;
  bool survives = (last > left_wall) & (first <= right_wall);
  if (first <= left_wall + 1) {
    next->left = hit_side_wall(s, left, left_wall, left_wall + 1, survives);
    next->first = left_wall + 2;
  }
  if (last >= right_wall) {
    next->right = hit_side_wall(s, right, right_wall, right_wall, survives);
    next->last = right_wall - 1;
  }
  return survives;
}

// Marks a solid cell that the beam falls on as it enters the row.
SL_INLINE void mark_facing_wall(const cell_sweep *s, const sl_cell_beam *beam, int32_t column) {
  if (mark_inner_wall(s, column)) return;
  double from = sl_max(column - s->eye.x, slope_of_side(s, &beam->left) * s->near);
  double to = sl_min(column + 1 - s->eye.x, slope_of_side(s, &beam->right) * s->near);
  mark_outer_wall(s, column, s->row, sl_clamp(0, from, to), s->near);
}

// Appends the beams that leave the row to `next`, and returns their end.
SL_INLINE sl_cell_beam *cross_cell_row(const cell_sweep *s, const sl_cell_beam *beam,
                                       sl_cell_beam *next) {
  int32_t start = beam->first - 1, end = beam->last + 1;
  SL_ASSERT(start >= 1 && start < end && end <= s->width + 1);
  if (end <= s->outer.first || start > s->outer.last) return next;
  int32_t before = (int32_t)sl_previous_set_bit(s->solid, (uint32_t)start - 1);
  int32_t wall = (int32_t)sl_next_set_bit(s->solid, (uint32_t)start);
  if (wall >= end) return next + cross_gap(s, &beam->left, &beam->right, before, wall, next);
  sl_beam_side left = beam->left;
  for (int32_t column = start; column < end; before = wall, column = wall + 1) {
    wall = (int32_t)sl_next_set_bit(s->solid, (uint32_t)column);
    if (wall > column) {
      if (column > start) left = side_through(s, column, false);
      sl_beam_side right = wall < end ? side_through(s, wall, false) : beam->right;
      next += cross_gap(s, &left, &right, before, wall, next);
    }
    if (wall < end) mark_facing_wall(s, beam, wall);
  }
  return next;
}

// Marks the eye's own row, and returns the beam that leaves it.
SL_INLINE sl_cell_beam leave_eye_row(cell_sweep *s) {
  s->next_centers = centers_in_range(s, (int32_t)s->eye.y);
  s->next_marks = sl_marks_of_row(s->search, (int32_t)s->eye.y);
  enter_cell_row(s, (int32_t)s->eye.y);
  // An eye near this row's far line is nearer to the next row than to this one's centres.
  s->next_outer = (column_span){1, s->width};
  read_solid_cells(s, 1, s->width);
  int32_t left = (int32_t)sl_previous_set_bit(s->solid, (uint32_t)s->eye.x);
  int32_t right = (int32_t)sl_next_set_bit(s->solid, (uint32_t)s->eye.x);
  mark_centers(s, left + 1, right - 1);
  mark_outer_wall(s, left, s->row, left + 1 - s->eye.x, 0);
  mark_outer_wall(s, right, s->row, right - s->eye.x, 0);
  mark_beyond_corner(s, left, left + 1);
  mark_beyond_corner(s, right, right);
  return (sl_cell_beam){side_through(s, left + 1, true), side_through(s, right, true), left + 2,
                        right - 1};
}

// Sweeps until `last_row`, or until no beam is left. `reached` follows the rows that have marks.
SL_INLINE bool sweep_cell_rows(cell_sweep *s, int32_t last_row, int32_t *reached) {
  s->last_row = last_row;
  sl_cell_list *list = s->search->list;
  if (!SL_RESERVE(&list->allocator, list->beams[0], 1)) return false;
  list->beams[0].items[0] = leave_eye_row(s);
  size_t count = 1;
  for (int from = 0; count > 0 && s->row != last_row; from = !from) {
    // Each run of solid cells splits off one beam at most.
    if (!SL_RESERVE(&list->allocator, list->beams[!from], count + (size_t)s->width)) return false;
    const sl_cell_beam *beams = list->beams[from].items, *last = &beams[count - 1];
    enter_cell_row(s, *reached = s->row + s->step);
    if (s->search->row_words == 1) read_solid_cells(s, 1, s->width);
    else
      read_solid_cells(s, least_column(beams->first, column_beside(s, &beams->left, false, 1)) - 2,
                       greatest_column(last->last, column_beside(s, &last->right, false, -1)) + 1);
    sl_cell_beam *next = list->beams[!from].items;
    for (size_t i = 0; i < count; i++) next = cross_cell_row(s, &beams[i], next);
    count = (size_t)(next - list->beams[!from].items);
  }
  return true;
}

#define SL_KERNEL "cells/sweep_kernel.h"
#include "base/each_target.h"

bool sl_shadowcast(sl_cell_search *search) {
  const sl_tile_grid *grid = search->obstacle->tiles;
  sl_cell_list *list = search->list;
  if (!SL_RESERVE(&list->allocator, list->solid, search->row_words)) return false;
  cell_sweep s = {.search = search,
                  .grid = grid,
                  .origin = search->window.left - 1,
                  .width = search->window.right - search->window.left + 1,
                  .step = -1,
                  .eye = sl_grid_place(grid, search->eye->position),
                  .size = grid->cells.cell_size,
                  .solid = list->solid.items};
  s.error = cell_error_bound(search, s.eye);
  s.eye.x -= s.origin;
  s.widest_step = (s.width + 2.0) * FIXED_COLUMN;
  bool is_round = has_round_numbers(&s);
  s.between_centers = is_round ? find_gap_at_range(&s) : 0;
  s.fixed_error = (int64_t)(s.error * FIXED_COLUMN) + 1;
  s.doubtful = is_round ? 0 : 2 * (uint32_t)s.fixed_error;
  double range = search->eye->range, doubt = s.error * sl_magnitude(s.size);
  s.surely_near = range > doubt ? (range - doubt) * (range - doubt) : -1;
  s.surely_far = (range + doubt) * (range + doubt);
  search->top = search->bottom = (int32_t)s.eye.y;
  if (!SL_DISPATCH(sweep_cells)(&s, search->window.top, &search->top)) return false;
  s.step = 1;
  return SL_DISPATCH(sweep_cells)(&s, search->window.bottom, &search->bottom);
}
