// The shortest push is along the normal of an edge, or from a corner to a circle's centre. The
// corner that each edge faces is found by rotating calipers (Toussaint, 1983), in linear time.
#include "shape/convex.h"

// A convex ring, read so that it turns left.
typedef struct convex_ring {
  const sl_vec2 *points;
  uint32_t count;
  bool reversed;
  sl_vec2 ends[2]; // The points of a flat shape.
} convex_ring;

static sl_vec2 convex_corner(const convex_ring *ring, uint32_t i) {
  if (i == ring->count) i = 0;
  return ring->points[ring->reversed ? ring->count - 1 - i : i];
}

static bool is_further_on(sl_vec2 a, sl_vec2 b) { return a.x != b.x ? a.x > b.x : a.y > b.y; }

// Sets the ring to the two ends of a flat outline, or to its one point.
static void flatten_ring(const sl_contour *outline, convex_ring *ring) {
  ring->ends[0] = ring->ends[1] = outline->points[0];
  for (uint32_t i = 1; i < outline->point_count; i++) {
    if (is_further_on(ring->ends[0], outline->points[i])) ring->ends[0] = outline->points[i];
    if (is_further_on(outline->points[i], ring->ends[1])) ring->ends[1] = outline->points[i];
  }
  ring->points = ring->ends;
  ring->count = sl_same(ring->ends[0], ring->ends[1]) ? 1 : 2;
}

// A ring is convex if it only ever turns one way, and goes there and back just once.
static bool read_convex_ring(const sl_contour *outline, convex_ring *ring) {
  if (outline->ring_ends) return false;
  const sl_vec2 *points = outline->points;
  uint32_t count = outline->point_count;
  uint32_t last = count - 1;
  while (last > 0 && sl_same(points[last], points[0])) last--;
  sl_vec2 before = points[last];
  bool turns[3] = {false, false, false}; // Right, straight back, left.
  unsigned reversals = 0;
  for (uint32_t i = 0; i < count && !(turns[0] && turns[2]); i++) {
    sl_vec2 after = points[i + 1 < count ? i + 1 : 0];
    if (sl_same(points[i], after)) continue;
    int turn = sl_orient(before, points[i], after);
    bool reverses = is_further_on(points[i], before) != is_further_on(after, points[i]);
    turns[turn + 1] |= turn != 0 || reverses;
    reversals += reverses;
    before = points[i];
  }
  *ring = (convex_ring){.points = points, .count = count, .reversed = turns[0]};
  if (turns[0] || turns[2])
    return outline->filled && turns[0] != turns[2] && !turns[1] && reversals == 2;
  flatten_ring(outline, ring);
  return true;
}

static void keep_shorter_push(sl_push *best, sl_vec2 direction, double length) {
  if (length < best->length) *best = (sl_push){direction, length};
}

// Steps round from `corner` for as long as the edges that leave it go the wanted way across a-b.
static uint32_t advance_corner(const convex_ring *ring, uint32_t corner, sl_vec2 a, sl_vec2 b,
                               int way) {
  for (uint32_t steps = 0; steps < ring->count; steps++) {
    if (sl_cross_sign(a, b, convex_corner(ring, corner), convex_corner(ring, corner + 1)) == -way)
      break;
    corner = corner + 1 < ring->count ? corner + 1 : 0;
  }
  return corner;
}

// Tries pushing `other` out through each edge. `sign` is -1 if it is the edges that are to move.
static void try_edge_normals(const convex_ring *edges, const convex_ring *other, double sign,
                             sl_push *best) {
  uint32_t deepest = 0;
  bool started = false;
  for (uint32_t i = 0; i < edges->count; i++) {
    sl_vec2 a = convex_corner(edges, i);
    sl_vec2 b = convex_corner(edges, i + 1);
    if (sl_same(a, b)) continue;
    if (!started) deepest = advance_corner(other, 0, a, b, -1);
    started = true;
    deepest = advance_corner(other, deepest, a, b, 1);
    sl_vec2 inward = sl_unit_or_zero(sl_perp(sl_sub(b, a)));
    double depth = sl_dot(inward, sl_sub(convex_corner(other, deepest), a));
    keep_shorter_push(best, sl_add(sl_scale(inward, -sign), (sl_vec2){0, 0}), depth);
  }
}

// Tries pushing a circle straight away from the nearest corner.
static void try_nearest_corner(const convex_ring *corners, sl_vec2 center, double sign,
                               sl_push *best) {
  sl_vec2 direction = sl_sub(center, corners->points[0]);
  for (uint32_t i = 1; i < corners->count; i++) {
    sl_vec2 away = sl_sub(center, corners->points[i]);
    if (sl_dot(away, away) < sl_dot(direction, direction)) direction = away;
  }
  direction = sl_magnitude(direction) > 0 ? sl_unit_or_zero(direction) : (sl_vec2){0, -1};
  double depth = -HUGE_VAL;
  for (uint32_t i = 0; i < corners->count; i++)
    depth = sl_max(depth, sl_dot(direction, sl_sub(corners->points[i], center)));
  keep_shorter_push(best, sign > 0 ? direction : sl_negate(direction), depth);
}

bool sl_convex_push(const sl_contour *a, const sl_contour *b, sl_push *push) {
  convex_ring first;
  convex_ring second;
  if (!read_convex_ring(a, &first) || !read_convex_ring(b, &second)) return false;
  *push = (sl_push){{0, -1}, HUGE_VAL};
  try_edge_normals(&second, &first, 1, push);
  try_edge_normals(&first, &second, -1, push);
  if (first.count == 1) try_nearest_corner(&second, first.points[0], 1, push);
  else if (second.count == 1) try_nearest_corner(&first, second.points[0], -1, push);
  push->length = sl_max(push->length + a->radius + b->radius, 0);
  return true;
}
