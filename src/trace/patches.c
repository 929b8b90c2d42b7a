// A flood fill finds each patch, and a walk along the cracks between cells finds its rings.
#include "trace/patches.h"

#include "base/vec.h"

#include <string.h>

// A cell's state. One that is empty, or whose patch is finished, is 0.
enum { PATCH_UNVISITED = 1, PATCH_MEMBER = 2, PATCH_TOP_TRACED = 4 };

// Right, down, left and up, and then the diagonals.
static const int patch_step_x[] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int patch_step_y[] = {0, 1, 0, -1, 1, 1, -1, -1};

bool sl_ring_list_add(const sl_allocator *allocator, sl_ring_list *rings, sl_vec2 point) {
  if (!SL_RESERVE(allocator, rings->points, rings->points.count + 1)) return false;
  rings->points.items[rings->points.count++] = point;
  return true;
}

bool sl_ring_list_close(const sl_allocator *allocator, sl_ring_list *rings) {
  if (!SL_RESERVE(allocator, rings->ends, rings->ends.count + 1)) return false;
  rings->ends.items[rings->ends.count++] = rings->points.count;
  return true;
}

void sl_ring_list_free(const sl_allocator *allocator, sl_ring_list *rings) {
  SL_FREE_ARRAY(allocator, rings->points);
  SL_FREE_ARRAY(allocator, rings->ends);
}

bool sl_patches_begin(sl_patch_finder *finder, const sl_allocator *allocator, uint32_t columns,
                      uint32_t rows) {
  *finder = (sl_patch_finder){
      .allocator = sl_allocator_or_default(allocator), .columns = columns, .rows = rows};
  if ((uint64_t)columns * rows > SL_MAX_CELLS) {
    finder->status = SL_ERROR_LIMIT;
    return false;
  }
  finder->cells = sl_allocate(&finder->allocator, (size_t)columns * rows, 1);
  if (finder->cells) memset(finder->cells, 0, (size_t)columns * rows);
  else finder->status = SL_ERROR_MEMORY;
  return finder->cells != NULL;
}

sl_status sl_patches_end(sl_patch_finder *finder) {
  sl_release(&finder->allocator, finder->cells, (size_t)finder->columns * finder->rows, 1);
  SL_FREE_ARRAY(&finder->allocator, finder->patch);
  sl_ring_list_free(&finder->allocator, &finder->rings);
  return finder->status;
}

// Outside the bitmap all is empty. A coordinate of -1 has wrapped round to a large one.
static uint8_t patch_state(const sl_patch_finder *finder, uint32_t x, uint32_t y) {
  return x < finder->columns && y < finder->rows ? finder->cells[y * finder->columns + x] : 0;
}

static bool flood_patch(sl_patch_finder *finder, uint32_t first) {
  int ways = finder->joins_corners ? 8 : 4;
  if (!SL_RESERVE(&finder->allocator, finder->patch, 1)) return false;
  finder->patch.items[0] = first;
  finder->patch.count = 1;
  finder->cells[first] = PATCH_MEMBER;
  for (size_t i = 0; i < finder->patch.count; i++) {
    if (!SL_RESERVE(&finder->allocator, finder->patch, finder->patch.count + 8)) return false;
    uint32_t from = finder->patch.items[i];
    for (int way = 0; way < ways; way++) {
      uint32_t x = from % finder->columns + (uint32_t)patch_step_x[way];
      uint32_t y = from / finder->columns + (uint32_t)patch_step_y[way];
      if (patch_state(finder, x, y) != PATCH_UNVISITED) continue;
      finder->cells[y * finder->columns + x] = PATCH_MEMBER;
      finder->patch.items[finder->patch.count++] = y * finder->columns + x;
    }
  }
  return true;
}

// Whether the patch has the cell ahead and to the right of one who leaves a corner that way.
static bool patch_on_right(const sl_patch_finder *finder, uint32_t x, uint32_t y, int way) {
  return patch_state(finder, x - (way == 1 || way == 2), y - (way >= 2)) & PATCH_MEMBER;
}

// Walks from a cell's top left corner with the patch on the right. It turns left where it can, so
// cells of the patch that share a corner stay joined there.
static bool trace_patch_ring(sl_patch_finder *finder, uint32_t start_x, uint32_t start_y) {
  uint32_t x = start_x, y = start_y;
  int way = 0;
  do {
    if (way == 0) finder->cells[y * finder->columns + x] |= PATCH_TOP_TRACED;
    x += (uint32_t)patch_step_x[way];
    y += (uint32_t)patch_step_y[way];
    SL_ASSERT(x <= finder->columns && y <= finder->rows);
    int left = (way + 3) % 4;
    if (patch_on_right(finder, x, y, left)) way = left;
    else if (!patch_on_right(finder, x, y, way)) way = (way + 1) % 4;
    else continue;
    if (!sl_ring_list_add(&finder->allocator, &finder->rings, (sl_vec2){x, y})) return false;
  } while (x != start_x || y != start_y || way != 0);
  return sl_ring_list_close(&finder->allocator, &finder->rings);
}

static bool trace_patch_rings(sl_patch_finder *finder) {
  finder->rings.points.count = finder->rings.ends.count = 0;
  for (size_t i = 0; i < finder->patch.count; i++) {
    uint32_t cell = finder->patch.items[i];
    bool has_top_edge =
        cell < finder->columns || !(finder->cells[cell - finder->columns] & PATCH_MEMBER);
    if (has_top_edge && !(finder->cells[cell] & PATCH_TOP_TRACED) &&
        !trace_patch_ring(finder, cell % finder->columns, cell / finder->columns))
      return false;
  }
  for (size_t i = 0; i < finder->patch.count; i++) finder->cells[finder->patch.items[i]] = 0;
  return true;
}

bool sl_patches_next(sl_patch_finder *finder) {
  size_t left = (size_t)finder->columns * finder->rows - finder->next_cell;
  const uint8_t *first = memchr(finder->cells + finder->next_cell, PATCH_UNVISITED, left);
  if (!first) return false;
  finder->next_cell = (size_t)(first - finder->cells);
  if (flood_patch(finder, (uint32_t)finder->next_cell) && trace_patch_rings(finder)) return true;
  finder->status = SL_ERROR_MEMORY;
  return false;
}

sl_status sl_trace_tiles(const sl_tiles *tiles, sl_vec2 position, const sl_allocator *allocator,
                         sl_polygon_visitor *visit, void *context) {
  if (!tiles->solid || tiles->columns == 0 || tiles->rows == 0) return SL_OK;
  sl_patch_finder finder;
  bool going = sl_patches_begin(&finder, allocator, tiles->columns, tiles->rows);
  for (size_t i = 0; going && i < (size_t)tiles->columns * tiles->rows; i++)
    finder.cells[i] = tiles->solid[i] != 0;
  while (going && sl_patches_next(&finder)) {
    for (size_t i = 0; i < finder.rings.points.count; i++) {
      sl_vec2 *corner = &finder.rings.points.items[i];
      *corner = (sl_vec2){(corner->x + tiles->first_column) * tiles->cell_size.x + position.x,
                          (corner->y + tiles->first_row) * tiles->cell_size.y + position.y};
    }
    sl_shape polygon = sl_ring_list_polygon(&finder.rings);
    going = visit(context, &polygon);
  }
  return sl_patches_end(&finder);
}
