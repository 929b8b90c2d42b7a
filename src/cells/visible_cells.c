// The cells in sight. Where only the grid blocks sight, shadowcast.c finds them. Otherwise each
// cell near the eye's region is asked about.
#include "base/lanes.h"
#include "base/predicates.h"
#include "cells/cell_search.h"
#include "scene/solid.h"
#include "scene/tiles.h"
#include "sight/query.h"

// A side is tested without its ends, and within a shorter range, each by this share, since a shadow
// that falls exactly on such an end hides it. It is also drawn towards the eye by SIDE_LIFT of the
// largest coordinate, 9 times a computed point's error, to lift it off a turned grid's outline.
#define SIDE_INSET 0x1p-26
#define SIDE_LIFT 0x1p-40

sl_cell_list *sl_cell_list_create(const sl_allocator *allocator) {
  sl_allocator chosen = sl_allocator_or_default(allocator);
  sl_cell_list *list = sl_allocate(&chosen, 1, sizeof *list);
  if (!list) return NULL;
  *list = (sl_cell_list){.allocator = chosen, .region = sl_region_create(&chosen)};
  if (list->region) return list;
  sl_cell_list_destroy(list);
  return NULL;
}

void sl_cell_list_destroy(sl_cell_list *list) {
  if (!list) return;
  sl_allocator allocator = list->allocator;
  sl_region_destroy(list->region);
  SL_FREE_ARRAY(&allocator, list->cells);
  SL_FREE_ARRAY(&allocator, list->marks);
  SL_FREE_ARRAY(&allocator, list->solid);
  SL_FREE_ARRAY(&allocator, list->beams[0]);
  SL_FREE_ARRAY(&allocator, list->beams[1]);
  sl_release(&allocator, list, 1, sizeof *list);
}

const uint32_t *sl_cell_list_cells(const sl_cell_list *list) { return list->cells.items; }
size_t sl_cell_list_count(const sl_cell_list *list) { return list->cells.count; }

// The region has the range, cone and box, but also holds the edges of its shadows.
static bool sees_cell_point(const sl_cell_search *search, sl_vec2 point) {
  return sl_region_contains(search->list->region, point) &&
         sl_sees(search->scene, search->eye->position, point, &search->filter);
}

static bool sees_cell_side(const sl_cell_search *search, sl_vec2 a, sl_vec2 b) {
  sl_vec2 eye = search->eye->position, along = sl_sub(b, a), to_eye = sl_sub(eye, a);
  double length = sl_length(along), height = sl_cross(along, to_eye) / length;
  double foot = sl_dot(along, to_eye) / sl_dot(along, along);
  double range = search->eye->range * (1 - SIDE_INSET);
  double half = sqrt(sl_max(range * range - height * height, 0)) / length;
  if (half == 0) return foot > 0 && foot < 1 && sees_cell_point(search, sl_step(a, along, foot));
  double from = sl_max(foot - half, SIDE_INSET), to = sl_min(foot + half, 1 - SIDE_INSET);
  if (from > to) return false;
  sl_vec2 ends[] = {sl_step(a, along, from), sl_step(a, along, to)};
  double lift = SIDE_LIFT * (sl_magnitude(a) + sl_magnitude(b) + sl_magnitude(eye));
  for (int i = 0; i < 2; i++) {
    sl_vec2 back = sl_sub(eye, ends[i]);
    ends[i] = sl_step(ends[i], back, sl_min(lift / sl_magnitude(back), 0.5));
  }
  sl_shape side = sl_segment(ends[0], ends[1]);
  return sl_region_overlaps(search->list->region, &side);
}

static bool sees_solid_cell(const sl_cell_search *search, int32_t column, int32_t row) {
  sl_vec2 corners[4];
  for (int i = 0; i < 4; i++)
    corners[i] = sl_lattice_point(search->obstacle->tiles, column + (i % 3 != 0), row + i / 2);
  bool holds_eye = true;
  for (int i = 0; i < 4; i++) {
    if (sl_orient(corners[i], corners[(i + 1) % 4], search->eye->position) >= 0) continue;
    holds_eye = false;
    if (sees_cell_side(search, corners[i], corners[(i + 1) % 4])) return true;
  }
  for (int i = 0; i < 4; i++)
    if (sees_cell_point(search, corners[i])) return true;
  return holds_eye;
}

// Whether the cell's neighbours are all solid and block the eye, so that it cannot be seen.
static bool is_buried_cell(const sl_tiles *cells, int32_t column, int32_t row) {
  for (int i = 0; i < 9; i++)
    if (!sl_cell_is_solid(cells, column + i % 3 - 1, row + i / 3 - 1)) return false;
  return true;
}

static bool grid_blocks_eye(const sl_cell_search *search) {
  const sl_obstacle *obstacle = search->obstacle;
  uint32_t layers = obstacle->options.layers ? obstacle->options.layers : 1;
  return obstacle->enabled && sl_filter_admits(&search->filter, layers, obstacle->id);
}

static sl_status ask_about_each_cell(sl_cell_search *search) {
  const sl_tile_grid *grid = search->obstacle->tiles;
  sl_region *region = search->list->region;
  sl_eye eye = *search->eye;
  sl_box all = sl_box_padded(sl_box_with(search->obstacle->bounds, eye.position),
                             sl_magnitude(grid->cells.cell_size));
  all = sl_box_common(all, sl_box_padded((sl_box){0}, SL_MAX_COORDINATE));
  if (!eye.clip && eye.range > SL_MAX_COORDINATE) eye.clip = &all;
  eye.arc_tolerance = 0;
  sl_status status = sl_visibility(search->scene, &eye, &search->filter, region);
  if (status != SL_OK || sl_region_count(region) == 0) return status;

  sl_shape outline = sl_polygon(sl_region_points(region), sl_region_count(region));
  sl_box seen = sl_shape_bounds(&outline);
  // Arcs bulge past their chords by 1/1000 of their radius.
  seen = sl_box_padded(seen, sl_magnitude(sl_sub(seen.max, seen.min)) / 256);
  sl_cell_box near = sl_cells_meeting(&grid->cells, sl_grid_box(grid, seen)), w = search->window;
  bool outside = grid_blocks_eye(search) &&
                 !sl_obstacle_contains(search->scene, search->obstacle, eye.position);
  search->top = near.top > w.top ? near.top : w.top;
  search->bottom = near.bottom < w.bottom ? near.bottom : w.bottom;
  for (int32_t row = search->top; row <= search->bottom; row++) {
    for (int32_t c = near.left > w.left ? near.left : w.left; c <= near.right && c <= w.right;
         c++) {
      bool is_seen = sl_cell_is_solid(&grid->cells, c, row)
                         ? !(outside && is_buried_cell(&grid->cells, c, row)) &&
                               sees_solid_cell(search, c, row)
                         : sees_cell_point(search, sl_cell_center(grid, c, row));
      if (is_seen) sl_mark_cell(search, c, row);
    }
  }
  return SL_OK;
}

// Finds the window, and makes room for its marks.
static bool begin_cell_search(sl_cell_search *search) {
  const sl_tile_grid *grid = search->obstacle->tiles;
  sl_vec2 size = grid->cells.cell_size, at = sl_grid_place(grid, search->eye->position);
  sl_vec2 half = {search->eye->range / size.x + 1, search->eye->range / size.y + 1};
  sl_cell_box w = sl_cells_meeting(&grid->cells, (sl_box){sl_sub(at, half), sl_add(at, half)});
  search->window = w;
  search->top = 0;
  search->bottom = -1;
  if (w.left > w.right || w.top > w.bottom) return true;
  search->row_words = (size_t)(w.right - w.left + 2) / 64 + 1;
  sl_cell_list *list = search->list;
  size_t words = search->row_words * (size_t)(w.bottom - w.top + 1);
  if (!SL_RESERVE(&list->allocator, list->marks, words)) return false;
  while (list->marks.count < words) list->marks.items[list->marks.count++] = 0;
  return true;
}

#define SL_KERNEL "cells/list_kernel.h"
#include "base/each_target.h"

sl_status sl_visible_cells(const sl_scene *scene, sl_id grid, const sl_eye *eye,
                           const sl_filter *filter, sl_cell_list *list) {
  list->cells.count = 0;
  sl_cell_search search = {.scene = scene,
                           .obstacle = sl_find_obstacle(scene, grid),
                           .eye = eye,
                           .filter = sl_filter_or_default(filter),
                           .list = list};
  if (!search.obstacle) return SL_ERROR_STALE_ID;
  if (!search.obstacle->tiles) return SL_ERROR_ARGUMENT;
  sl_status status = sl_eye_check(eye);
  if (status != SL_OK) return status;
  if (!begin_cell_search(&search)) return SL_ERROR_MEMORY;
  if (grid_blocks_eye(&search) && sl_can_shadowcast(&search))
    status = sl_shadowcast(&search) ? SL_OK : SL_ERROR_MEMORY;
  else status = ask_about_each_cell(&search);
  if (SL_DISPATCH(list_cells)(&search) && status == SL_OK) return SL_OK;
  list->cells.count = 0;
  return status == SL_OK ? SL_ERROR_MEMORY : status;
}
