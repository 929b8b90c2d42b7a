// Stairs are first replaced by the midpoints of their steps, which lie on the slope that was drawn
// and do not thin it. Then Douglas and Peucker's algorithm (The Canadian Cartographer 10(2), 1973)
// drops points between the true corners.
#include "trace/simplify.h"

#include "base/vec.h"

// A stair's corner has a step of one pixel beside it, so that step's midpoint is this near.
#define STAIR_ERROR 0.5
// Splitting at the farthest point can take quadratic time, so a longer span is split in half.
enum { LONGEST_SEARCHED_SPAN = 1024 };

typedef struct pixel_ring {
  const sl_vec2 *corners;
  size_t count;
} pixel_ring;

// The edge that leaves corner i, which may be past the last.
static sl_vec2 pixel_edge(pixel_ring ring, size_t i) {
  return sl_sub(ring.corners[(i + 1) % ring.count], ring.corners[i % ring.count]);
}

// The length of edge i. The blunt end of a thin bar counts as long as the bar's shorter side.
static double pixel_edge_weight(pixel_ring ring, size_t i) {
  sl_vec2 before = pixel_edge(ring, i + ring.count - 1), after = pixel_edge(ring, i + 1);
  double length = sl_magnitude(pixel_edge(ring, i));
  if (sl_dot(before, after) > 0) return length;
  return sl_max(length, sl_min(sl_magnitude(before), sl_magnitude(after)));
}

// The lesser weight of the corner's two edges, which is 1 on a stair.
static double pixel_corner_weight(pixel_ring ring, size_t i) {
  return sl_min(pixel_edge_weight(ring, i + ring.count - 1), pixel_edge_weight(ring, i));
}

// `list` has room for two points a corner, and ends with its first point again.
static void list_ring_candidates(pixel_ring ring, double tolerance, sl_ring_candidates *list) {
  bool smooths = tolerance >= STAIR_ERROR && ring.count > 4;
  list->count = 0;
  double weight = pixel_corner_weight(ring, 0);
  for (size_t i = 0; i < ring.count; i++) {
    double next_weight = pixel_corner_weight(ring, i + 1);
    bool pinned = !smooths || weight > 2 * tolerance;
    if (!smooths || weight > 1)
      list->items[list->count++] = (sl_ring_candidate){ring.corners[i], pinned, false};
    if (smooths && (weight == 1 || next_weight == 1))
      list->items[list->count++] =
          (sl_ring_candidate){sl_step(ring.corners[i], pixel_edge(ring, i), 0.5), false, false};
    weight = next_weight;
  }
  list->items[list->count] = list->items[0];
}

static double square_distance_to_chord(sl_vec2 point, sl_vec2 a, sl_vec2 b) {
  sl_vec2 chord = sl_sub(b, a), offset = sl_sub(point, a);
  double square = sl_dot(chord, chord);
  double t = square > 0 ? sl_clamp(sl_dot(offset, chord) / square, 0, 1) : 0;
  sl_vec2 gap = sl_step(offset, chord, -t);
  return sl_dot(gap, gap);
}

// Where to split the span between two kept points; `first` if its chord is near enough.
static size_t find_span_split(const sl_ring_candidate *all, size_t first, size_t last,
                              double tolerance) {
  size_t farthest = first;
  double most = tolerance * tolerance;
  for (size_t i = first + 1; i < last; i++) {
    double square = square_distance_to_chord(all[i].point, all[first].point, all[last].point);
    if (square <= most) continue;
    if (last - first > LONGEST_SEARCHED_SPAN) return (first + last) / 2;
    most = square;
    farthest = i;
  }
  return farthest;
}

// Marks the points to keep, and returns twice the signed area of the ring through them.
static double mark_kept_candidates(sl_ring_candidates *list, double tolerance) {
  sl_ring_candidate *all = list->items;
  for (size_t i = 0; i <= list->count; i++) all[i].kept = all[i].pinned || i % list->count == 0;
  double area = 0;
  for (size_t first = 0; first < list->count;) {
    size_t last = first + 1;
    while (!all[last].kept) last++;
    size_t split = find_span_split(all, first, last, tolerance);
    all[split].kept = true;
    if (split != first) continue;
    area += sl_cross(all[first].point, all[last].point);
    first = last;
  }
  return area;
}

bool sl_simplify_ring(const sl_allocator *allocator, const sl_vec2 *corners, size_t count,
                      double tolerance, sl_ring_candidates *scratch, sl_ring_list *out) {
  SL_ASSERT(count >= 4 && count % 2 == 0);
  if (!SL_RESERVE(allocator, *scratch, 2 * count + 1)) return false;
  list_ring_candidates((pixel_ring){corners, count}, tolerance, scratch);
  double area = 0;
  for (size_t i = 0; i < count; i++) area += sl_cross(corners[i], corners[(i + 1) % count]);
  // A small or thin ring can collapse to a line. If it loses half its area it is done again, finer.
  double left = sl_max(tolerance - STAIR_ERROR, 0);
  while (mark_kept_candidates(scratch, left) / area < 0.5 && left > 0)
    left = left > STAIR_ERROR ? sl_min(left, sqrt(fabs(area))) / 2 : 0;
  for (size_t i = 0; i < scratch->count; i++) {
    if (scratch->items[i].kept && !sl_ring_list_add(allocator, out, scratch->items[i].point))
      return false;
  }
  return sl_ring_list_close(allocator, out);
}
