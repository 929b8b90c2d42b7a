#include "mask/coverage.h"

#include "base/vec.h"

#include <string.h>

// Grows an array of zeros. Its count is how many of them have been cleared.
#define RESERVE_ZEROS(allocator, array, needed)                                                    \
  (SL_RESERVE(allocator, array, needed) && clear_up_to((array).items, &(array).count, needed))

static bool clear_up_to(uint32_t *items, size_t *cleared, size_t needed) {
  for (; *cleared < needed; ++*cleared) items[*cleared] = 0;
  return true;
}

void sl_coverage_restart(sl_coverage *coverage, uint32_t height) {
  SL_ASSERT(coverage->active.count == 0);
  coverage->height = height;
  coverage->first_row = height;
  coverage->end_row = 0;
  coverage->left = coverage->width;
  coverage->right = 0;
  coverage->edges.count = 0;
}

bool sl_coverage_begin(sl_coverage *coverage, uint32_t width, uint32_t height) {
  coverage->width = width;
  sl_coverage_restart(coverage, height);
  return RESERVE_ZEROS(coverage->allocator, coverage->starts, height) &&
         RESERVE_ZEROS(coverage->allocator, coverage->changes, width + 2) &&
         RESERVE_ZEROS(coverage->allocator, coverage->changed, width / 32 + 2) &&
         SL_RESERVE(coverage->allocator, coverage->bytes, width + 2 + SL_RUN_SLACK);
}

// The mask's sides cut an edge in three at most.
bool sl_coverage_reserve(sl_coverage *coverage, size_t edges) {
  size_t needed = coverage->edges.count + 3 * edges;
  return needed <= UINT32_MAX && SL_RESERVE(coverage->allocator, coverage->edges, needed) &&
         SL_RESERVE(coverage->allocator, coverage->active, needed);
}

void sl_coverage_free(sl_coverage *coverage) {
  SL_FREE_ARRAY(coverage->allocator, coverage->edges);
  SL_FREE_ARRAY(coverage->allocator, coverage->active);
  SL_FREE_ARRAY(coverage->allocator, coverage->starts);
  SL_FREE_ARRAY(coverage->allocator, coverage->changes);
  SL_FREE_ARRAY(coverage->allocator, coverage->changed);
  SL_FREE_ARRAY(coverage->allocator, coverage->bytes);
}

// ---- Clipping ----

// Where the line through a and b has this y, measured from the nearer end to keep its precision.
static double x_on_line(sl_vec2 a, sl_vec2 b, double y) {
  sl_vec2 end = fabs(a.y - y) < fabs(b.y - y) ? a : b;
  return end.x + (y - end.y) / (b.y - a.y) * (b.x - a.x);
}

// Whatever lies beside the mask is pressed flat against it, where it still opens or closes rows.
static void keep_piece(sl_coverage *coverage, sl_vec2 upper, sl_vec2 lower, int32_t sign) {
  int64_t top = (int64_t)(upper.y * SL_FULL_PIXEL);
  int64_t bottom = (int64_t)(lower.y * SL_FULL_PIXEL);
  if (top == bottom) return;
  double x = sl_clamp(upper.x, 0, coverage->width);
  double lower_x = sl_clamp(lower.x, 0, coverage->width);
  double slope = (lower_x - x) / (double)(bottom - top);
  coverage->left = sl_min(coverage->left, sl_min(x, lower_x));
  coverage->right = sl_max(coverage->right, sl_max(x, lower_x));
  coverage->edges.items[coverage->edges.count++] =
      (sl_coverage_edge){x, slope, top, bottom, sign, 0};
  uint32_t first_row = (uint32_t)(top / SL_FULL_PIXEL);
  uint32_t end_row = (uint32_t)((bottom - 1) / SL_FULL_PIXEL) + 1;
  if (first_row < coverage->first_row) coverage->first_row = first_row;
  if (end_row > coverage->end_row) coverage->end_row = end_row;
}

bool sl_coverage_add_edge(sl_coverage *coverage, sl_vec2 from, sl_vec2 to) {
  int32_t sign = from.y > to.y ? 1 : -1;
  sl_vec2 a = sign > 0 ? to : from;
  sl_vec2 b = sign > 0 ? from : to;
  double height = coverage->height;
  if (a.y == b.y || b.y <= 0 || a.y >= height) return true;
  if (!sl_coverage_reserve(coverage, 1)) return false;

  sl_vec2 upper = a.y < 0 ? (sl_vec2){x_on_line(a, b, 0), 0} : a;
  sl_vec2 lower = b.y > height ? (sl_vec2){x_on_line(a, b, height), height} : b;
  bool rightwards = upper.x < lower.x;
  for (int i = 0; i < 2; i++) {
    double side = i == rightwards ? coverage->width : 0;
    if ((upper.x < side) == (lower.x < side)) continue;
    double y = x_on_line((sl_vec2){upper.y, upper.x}, (sl_vec2){lower.y, lower.x}, side);
    sl_vec2 crossing = {side, sl_clamp(y, upper.y, lower.y)};
    keep_piece(coverage, upper, crossing, sign);
    upper = crossing;
  }
  keep_piece(coverage, upper, lower, sign);
  return true;
}

// ---- Sweeping ----

// An edge passes `rise` of the way down pixel x, on average `across` of the way over it.
SL_INLINE void cross_pixel(sl_coverage *coverage, uint32_t x, int32_t rise, double across) {
  int32_t beyond = (int32_t)(rise * across);
  coverage->changes.items[x] += (uint32_t)(rise - beyond);
  coverage->changes.items[x + 1] += (uint32_t)beyond;
  coverage->changed.items[x / 32] |= 1U << x % 32;
  coverage->changed.items[(x + 1) / 32] |= 1U << (x + 1) % 32;
}

SL_INLINE void cross_row(sl_coverage *coverage, const sl_coverage_edge *edge, int64_t row_top) {
  int64_t top = edge->top > row_top ? edge->top : row_top;
  int64_t bottom = edge->bottom < row_top + SL_FULL_PIXEL ? edge->bottom : row_top + SL_FULL_PIXEL;
  double at_top = edge->x + (double)(top - edge->top) * edge->slope;
  double at_bottom = edge->x + (double)(bottom - edge->top) * edge->slope;
  double left = sl_max(sl_min(at_top, at_bottom), 0);
  double right = sl_max(at_top, at_bottom);
  int32_t rise = (int32_t)(bottom - top) * edge->sign;

  uint32_t x = (uint32_t)left;
  if (right > x + 1) {
    double start = left;
    double rate = rise / (right - left);
    int32_t risen = 0;
    do {
      int32_t so_far = (int32_t)((x + 1 - start) * rate);
      cross_pixel(coverage, x, so_far - risen, (left - x + 1) / 2);
      risen = so_far;
      left = ++x;
    } while (right > x + 1);
    rise -= risen;
  }
  cross_pixel(coverage, x, rise, (left + right) / 2 - x);
}

// Enters the row's edges, and drops those that end in it.
static void cross_row_edges(sl_coverage *coverage, uint32_t y) {
  const sl_coverage_edge *edges = coverage->edges.items;
  uint32_t *active = coverage->active.items;
  size_t count = coverage->active.count;
  for (uint32_t next = coverage->starts.items[y]; next; next = edges[next - 1].next)
    active[count++] = next - 1;
  coverage->starts.items[y] = 0;

  int64_t row_top = (int64_t)y * SL_FULL_PIXEL;
  size_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    const sl_coverage_edge *edge = &edges[active[i]];
    cross_row(coverage, edge, row_top);
    active[kept] = active[i];
    kept += edge->bottom > row_top + SL_FULL_PIXEL;
  }
  coverage->active.count = kept;
}

static void sum_row(sl_coverage *coverage, uint32_t y, float scale, sl_run_visitor *visit,
                    const void *context) {
  uint32_t *changes = coverage->changes.items;
  uint32_t *changed = coverage->changed.items;
  uint8_t *bytes = coverage->bytes.items;
  uint32_t start = 0; // The run in hand is from here to `end`.
  uint32_t end = 0;
  uint32_t sum = 0;
  uint8_t level = 0;
  // An edge also changes the pixel after its own, and rounding may take it into one more.
  const uint32_t last_word = (uint32_t)(coverage->right + 2) / 32;
  for (uint32_t word = (uint32_t)sl_max(coverage->left - 1, 0) / 32; word <= last_word; word++) {
    for (uint32_t bits = changed[word]; bits; bits &= bits - 1) {
      uint32_t x = word * 32 + sl_lowest_bit(bits);
      if (level == 0 && x - end > SL_RUN_SLACK) {
        if (end > start) visit(context, start, y, bytes + start, end - start);
        start = x;
      } else if (x > end) {
        memset(bytes + end, level, x - end);
      }
      sum += changes[x];
      changes[x] = 0;
      float value = fabsf((float)(int32_t)sum) * scale + 0.5F;
      bytes[x] = level = (uint8_t)(value < 255 ? value : 255);
      end = x + 1;
    }
    changed[word] = 0;
  }
  SL_ASSERT(sum == 0); // The outlines are closed.
  if (end > coverage->width) end = coverage->width;
  if (end > start) visit(context, start, y, bytes + start, end - start);
}

void sl_coverage_sweep(sl_coverage *coverage, double level, sl_run_visitor *visit,
                       const void *context) {
  for (uint32_t i = 0; i < coverage->edges.count; i++) {
    uint32_t *start = &coverage->starts.items[coverage->edges.items[i].top / SL_FULL_PIXEL];
    coverage->edges.items[i].next = *start;
    *start = i + 1;
  }
  for (uint32_t y = coverage->first_row; y < coverage->end_row; y++) {
    cross_row_edges(coverage, y);
    sum_row(coverage, y, (float)(level / SL_FULL_PIXEL), visit, context);
  }
}
