// Shadowcasting (Bergstrom, FOV Using Recursive Shadowcasting, 2001), with exact answers for an eye
// anywhere in a cell. Beams of directions sweep the rows above the eye and then those below, and
// are split and narrowed by the solid cells that they meet. Places are in columns and rows.
#include "base/predicates.h"
#include "cells/cell_search.h"
#include "scene/solid.h"
#include "scene/tiles.h"

#include <string.h>

// With a greater error bound than this many cells, a rounded column might be off by more than one.
#define GREATEST_CELL_ERROR 0x1p-6

typedef struct cell_sweep {
  sl_cell_search *search;
  const sl_tile_grid *grid;
  sl_vec2 eye, size;
  double error;                   // Bounds that of a rounded column, or of a distance in cells.
  double surely_near, surely_far; // Squared distances, just within and just beyond the range.
  int32_t left, right;            // The window's columns.
  int32_t step;                   // 1 or -1: the way that rows go.

  // The row in hand.
  int32_t row, near_line, far_line;
  double near; // From the eye to its nearer line, in rows.
  const uint8_t *solid;
  uint64_t *marks;
  int32_t first_in_range, last_in_range; // The cells whose centres are.
  sl_cell_beam *next;                    // Where the next beam that leaves it goes.
} cell_sweep;

// A coordinate is rounded by 2^-53 of the largest, a few times over. A ray's slope magnifies that
// by the window's size over the eye's distance from a line of the lattice.
static double cell_error_bound(const sl_cell_search *search, sl_vec2 eye) {
  const sl_tile_grid *grid = search->obstacle->grid;
  sl_box bounds = search->obstacle->bounds;
  sl_cell_box w = search->window;
  double largest =
      sl_magnitude(bounds.min) + sl_magnitude(bounds.max) + sl_magnitude(grid->position);
  double x = eye.x - floor(eye.x), y = eye.y - floor(eye.y);
  double clearance = sl_min(sl_min(x, 1 - x), sl_min(y, 1 - y));
  double cells = 2.0 + (w.right - w.left) + (w.bottom - w.top);
  return 64 * SL_ROUNDOFF * largest * cells /
         (sl_min(grid->cells.cell_size.x, grid->cells.cell_size.y) * clearance);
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
  const sl_tile_grid *grid = search->obstacle->grid;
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

// ---- The range ----

static bool point_is_in_range(const cell_sweep *s, sl_vec2 point) {
  const sl_eye *eye = s->search->eye;
  return sl_circle_side(eye->position, eye->range, point) <= 0;
}

// For a solid cell whose nearest seen point is at the range, to within rounding. That point is in
// sight only if it is a corner or the cell's own nearest point: any other is on a shadow's edge.
static SL_NOINLINE bool is_seen_at_the_range(const cell_sweep *s, int32_t column, int32_t row) {
  sl_vec2 eye = s->search->eye->position;
  sl_vec2 min = sl_lattice_point(s->grid, column, row);
  sl_vec2 max = sl_lattice_point(s->grid, column + 1, row + 1);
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
SL_INLINE void mark_wall(const cell_sweep *s, int32_t column, int32_t row, double x, double y) {
  sl_vec2 offset = {x * s->size.x, y * s->size.y};
  double squared = sl_dot(offset, offset);
  if (squared <= s->surely_near ||
      (squared <= s->surely_far && is_seen_at_the_range(s, column, row)))
    sl_mark_cell(s->search, column, row);
}

SL_INLINE bool center_is_in_range(const cell_sweep *s, int32_t column, double squared_height) {
  double x = (column + 0.5 - s->eye.x) * s->size.x, squared = x * x + squared_height;
  return squared <= s->surely_near ||
         (squared <= s->surely_far &&
          point_is_in_range(s, sl_cell_center(s->grid, column, s->row)));
}

// Each row is farther from the eye than the last, so the cells in range only get fewer.
static void enter_cell_row(cell_sweep *s, int32_t row) {
  s->row = row;
  s->near_line = row + (s->step < 0);
  s->far_line = s->near_line + s->step;
  s->near = (s->near_line - s->eye.y) * s->step;
  s->solid = s->grid->cells.solid + (size_t)row * s->grid->cells.columns;
  s->marks = sl_marks_of_row(s->search, row);
  double y = (s->near + 0.5) * s->size.y;
  while (s->first_in_range <= s->last_in_range && !center_is_in_range(s, s->first_in_range, y * y))
    s->first_in_range++;
  while (s->first_in_range < s->last_in_range && !center_is_in_range(s, s->last_in_range, y * y))
    s->last_in_range--;
}

SL_INLINE void mark_centers(const cell_sweep *s, int32_t first, int32_t last) {
  first = first > s->first_in_range ? first : s->first_in_range;
  last = last < s->last_in_range ? last : s->last_in_range;
  if (first <= last) sl_set_bits(s->marks, (uint32_t)(first - s->left), (uint32_t)(last - s->left));
}

// ---- Beams ----

// The sign of the point's column less the ray's, at the point's height.
static SL_NOINLINE int side_of_beam(const cell_sweep *s, sl_beam_side ray, int32_t column,
                                    bool is_center) {
  sl_vec2 point = is_center ? sl_cell_center(s->grid, column, s->row)
                            : sl_lattice_point(s->grid, column, s->far_line);
  sl_vec2 through = sl_lattice_point(s->grid, ray.column, ray.line);
  return -s->step * sl_orient(s->search->eye->position, through, point);
}

// Of the row's centres, or of the lattice points on its far line: the first that is strictly to the
// right of the ray if `sense` is 1, or the last strictly to its left if -1.
SL_INLINE int32_t column_beside(const cell_sweep *s, sl_beam_side ray, bool is_center, int sense) {
  double x = is_center ? s->eye.x - 0.5 + ray.slope * (s->near + 0.5)
                       : s->eye.x + ray.slope * (s->near + 1);
  x = sl_clamp(x, s->left - 1.5, s->right + 2.5);
  int32_t nearest = (int32_t)(x + 4.5) - 4;
  double beyond = (nearest - x) * sense;
  if (SL_UNLIKELY(fabs(beyond) <= s->error))
    beyond = side_of_beam(s, ray, nearest, is_center) * sense;
  return nearest + (beyond > 0 ? 0 : sense);
}

SL_INLINE sl_beam_side side_through(const cell_sweep *s, int32_t column, bool on_far_line) {
  return (sl_beam_side){(column - s->eye.x) / (s->near + on_far_line), column,
                        on_far_line ? s->far_line : s->near_line};
}

// The first solid cell from `column` on, or `end`.
SL_INLINE int32_t next_solid_cell(const uint8_t *solid, int32_t column, int32_t end) {
  for (uint64_t eight; column + 8 <= end; column += 8) {
    memcpy(&eight, solid + column, sizeof eight);
    if (eight) break;
  }
  while (column < end && !solid[column]) column++;
  return column;
}

// A wall's corner on the far line is in sight, and so is the cell diagonally beyond it.
SL_INLINE void mark_beyond_corner(const cell_sweep *s, int32_t column, int32_t corner) {
  int32_t row = s->row + s->step;
  if (column >= s->left && column <= s->right && row >= s->search->window.top &&
      row <= s->search->window.bottom && sl_cell_is_solid(&s->grid->cells, column, row))
    mark_wall(s, column, row, corner - s->eye.x, s->near + 1);
}

// Takes a beam that enters the open cells from `first` to `last` across the row. Its rays may go on
// sideways into other cells of the row. The window's sides stop them as walls do.
SL_INLINE void cross_gap(cell_sweep *s, sl_beam_side left, sl_beam_side right, int32_t first,
                         int32_t last) {
  int32_t first_out = column_beside(s, left, false, 1),
          last_out = column_beside(s, right, false, -1);
  while (first >= first_out && first > s->left && !s->solid[first - 1]) first--;
  while (last < last_out && last < s->right && !s->solid[last + 1]) last++;
  int32_t first_seen = column_beside(s, left, true, 1),
          last_seen = column_beside(s, right, true, -1);
  mark_centers(s, first_seen > first ? first_seen : first, last_seen < last ? last_seen : last);

  bool hits_left = first >= first_out, hits_right = last < last_out;
  double to_left = first - s->eye.x, to_right = last + 1 - s->eye.x;
  if (hits_left && first > s->left) mark_wall(s, first - 1, s->row, to_left, to_left / left.slope);
  if (hits_right && last < s->right)
    mark_wall(s, last + 1, s->row, to_right, to_right / right.slope);
  if (last_out < first || first_out > last + 1) return;
  if (hits_left) mark_beyond_corner(s, first - 1, first);
  if (hits_right) mark_beyond_corner(s, last + 1, last + 1);
  *s->next++ = (sl_cell_beam){hits_left ? side_through(s, first, true) : left,
                              hits_right ? side_through(s, last + 1, true) : right,
                              hits_left ? first + 1 : first_out, hits_right ? last : last_out};
}

static void cross_cell_row(cell_sweep *s, const sl_cell_beam *beam) {
  int32_t start = beam->first - 1, end = beam->last + 1;
  for (int32_t column = start; column < end;) {
    if (s->solid[column]) {
      double from = sl_max(column - s->eye.x, beam->left.slope * s->near);
      double to = sl_min(column + 1 - s->eye.x, beam->right.slope * s->near);
      mark_wall(s, column++, s->row, sl_clamp(0, from, to), s->near);
      continue;
    }
    int32_t wall = next_solid_cell(s->solid, column + 1, end);
    cross_gap(s, column == start ? beam->left : side_through(s, column, false),
              wall == end ? beam->right : side_through(s, wall, false), column, wall - 1);
    column = wall;
  }
}

// Marks the eye's own row, and returns the beam that leaves it.
static sl_cell_beam leave_eye_row(cell_sweep *s) {
  s->first_in_range = s->left;
  s->last_in_range = s->right;
  enter_cell_row(s, (int32_t)s->eye.y);
  int32_t first = (int32_t)s->eye.x, last = next_solid_cell(s->solid, first, s->right + 1) - 1;
  while (first > s->left && !s->solid[first - 1]) first--;
  mark_centers(s, first, last);
  if (first > s->left) mark_wall(s, first - 1, s->row, first - s->eye.x, 0);
  if (last < s->right) mark_wall(s, last + 1, s->row, last + 1 - s->eye.x, 0);
  mark_beyond_corner(s, first - 1, first);
  mark_beyond_corner(s, last + 1, last + 1);
  return (sl_cell_beam){side_through(s, first, true), side_through(s, last + 1, true), first + 1,
                        last};
}

// Sweeps until `last_row` or until no beam is left. `reached` follows the rows that may have marks.
static bool sweep_cell_rows(cell_sweep *s, int32_t last_row, int32_t *reached) {
  sl_cell_list *list = s->search->list;
  if (!SL_RESERVE(&list->allocator, list->beams[0], 1)) return false;
  list->beams[0].items[0] = leave_eye_row(s);
  size_t count = 1;
  for (int from = 0; count > 0 && s->row != last_row; from = !from) {
    *reached = s->row + s->step;
    // Each run of solid cells splits off one beam at most.
    if (!SL_RESERVE(&list->allocator, list->beams[!from], count + (size_t)(s->right - s->left)))
      return false;
    enter_cell_row(s, *reached);
    s->next = list->beams[!from].items;
    for (size_t i = 0; i < count; i++) cross_cell_row(s, &list->beams[from].items[i]);
    count = (size_t)(s->next - list->beams[!from].items);
  }
  return true;
}

bool sl_shadowcast(sl_cell_search *search) {
  const sl_tile_grid *grid = search->obstacle->grid;
  cell_sweep s = {.search = search,
                  .grid = grid,
                  .eye = sl_grid_place(grid, search->eye->position),
                  .size = grid->cells.cell_size,
                  .left = search->window.left,
                  .right = search->window.right,
                  .step = -1};
  s.error = cell_error_bound(search, s.eye);
  double range = search->eye->range, doubt = s.error * sl_magnitude(s.size);
  s.surely_near = range > doubt ? (range - doubt) * (range - doubt) : -1;
  s.surely_far = (range + doubt) * (range + doubt);
  search->top = search->bottom = (int32_t)s.eye.y;
  if (!sweep_cell_rows(&s, search->window.top, &search->top)) return false;
  s.step = 1;
  return sweep_cell_rows(&s, search->window.bottom, &search->bottom);
}
