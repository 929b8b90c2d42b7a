#include "load/outline.h"

// A cell's state, as bits.
enum { FOUND = 1, IN_PATCH = 2, TOP_TRACED = 4 };

typedef struct tracer {
  const sl_tiles *tiles;
  sl_vec2 position;
  uint8_t *states;
  GArray *patch; // The cells of the patch being traced.
  sl_rings rings;
} tracer;

// Right, down, left and up.
static const int step_x[] = {1, 0, -1, 0};
static const int step_y[] = {0, 1, 0, -1};

// The cell's index, or -1 outside the grid.
static int64_t cell_at(const sl_tiles *tiles, int64_t x, int64_t y) {
  return x >= 0 && y >= 0 && x < tiles->columns && y < tiles->rows ? y * tiles->columns + x : -1;
}

static bool in_patch(const tracer *t, int64_t x, int64_t y) {
  int64_t cell = cell_at(t->tiles, x, y);
  return cell >= 0 && t->states[cell] & IN_PATCH;
}

static void join_patch(tracer *t, int64_t cell) {
  if (cell < 0 || !t->tiles->solid[cell] || t->states[cell]) return;
  t->states[cell] = FOUND | IN_PATCH;
  uint32_t index = (uint32_t)cell;
  g_array_append_val(t->patch, index);
}

static void flood_patch(tracer *t, uint32_t first) {
  g_array_set_size(t->patch, 0);
  join_patch(t, first);
  for (size_t i = 0; i < t->patch->len; i++) {
    int64_t cell = g_array_index(t->patch, uint32_t, i);
    for (int way = 0; way < 4; way++)
      join_patch(t, cell_at(t->tiles, cell % t->tiles->columns + step_x[way],
                            cell / t->tiles->columns + step_y[way]));
  }
}

// Whether the patch has the cell that is ahead and to the right of one who leaves a corner that
// way.
static bool right_of(const tracer *t, int64_t x, int64_t y, int way) {
  return in_patch(t, x - (way == 1 || way == 2), y - (way >= 2));
}

// Walks from a cell's top left corner, with the patch on the right. Turning left where it can keeps
// a ring from touching itself, which other programs would call invalid.
static void trace_ring(tracer *t, int64_t start_x, int64_t start_y) {
  int64_t x = start_x;
  int64_t y = start_y;
  int way = 0;
  do {
    if (way == 0) t->states[cell_at(t->tiles, x, y)] |= TOP_TRACED;
    x += step_x[way];
    y += step_y[way];
    int left = (way + 3) % 4;
    if (right_of(t, x, y, left)) way = left;
    else if (!right_of(t, x, y, way)) way = (way + 1) % 4;
    else continue;
    sl_vec2 corner = {(double)x * t->tiles->cell_size.x + t->position.x,
                      (double)y * t->tiles->cell_size.y + t->position.y};
    g_array_append_val(t->rings.points, corner);
  } while (x != start_x || y != start_y || way != 0);
  sl_end_ring(&t->rings);
}

static sl_shape trace_patch(tracer *t) {
  g_array_set_size(t->rings.points, 0);
  g_array_set_size(t->rings.ends, 0);
  const uint32_t *cells = (const uint32_t *)t->patch->data;
  for (size_t i = 0; i < t->patch->len; i++) {
    int64_t x = cells[i] % t->tiles->columns;
    int64_t y = cells[i] / t->tiles->columns;
    if (!(t->states[cells[i]] & TOP_TRACED) && !in_patch(t, x, y - 1)) trace_ring(t, x, y);
  }
  for (size_t i = 0; i < t->patch->len; i++) t->states[cells[i]] = FOUND;
  return sl_polygon_rings((const sl_vec2 *)t->rings.points->data,
                          (const size_t *)t->rings.ends->data, t->rings.ends->len);
}

bool sl_each_patch(const sl_tiles *tiles, sl_vec2 position,
                   bool (*visit)(void *context, const sl_shape *patch), void *context) {
  uint32_t count = tiles->solid ? tiles->columns * tiles->rows : 0;
  tracer t = {tiles, position, g_malloc0(count), g_array_new(false, false, sizeof(uint32_t)),
              sl_rings_create()};
  bool going = true;
  for (uint32_t cell = 0; going && cell < count; cell++) {
    if (!tiles->solid[cell] || t.states[cell]) continue;
    flood_patch(&t, cell);
    sl_shape patch = trace_patch(&t);
    going = visit(context, &patch);
  }
  g_free(t.states);
  g_array_unref(t.patch);
  sl_rings_destroy(&t.rings);
  return going;
}
