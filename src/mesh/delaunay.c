// Triangulates points one at a time, flipping edges towards the Delaunay triangulation (Lawson,
// Software for C1 Surface Interpolation, 1977). Only validity has to be exact.
#include "mesh/draft.h"

static void link_triangle(sl_draft *draft, uint32_t first, uint32_t second, uint32_t third) {
  draft->halves.items[first].next = second;
  draft->halves.items[second].next = third;
  draft->halves.items[third].next = first;
}

static uint32_t new_edge(sl_draft *draft, uint32_t from, uint32_t to) {
  uint32_t h = (uint32_t)draft->halves.count;
  draft->halves.items[h] = (sl_half){from, SL_NONE};
  draft->halves.items[h + 1] = (sl_half){to, SL_NONE};
  draft->halves.count += 2;
  draft->top_owner.items[draft->top_owner.count++] = SL_NONE;
  draft->leaving.items[from] = h;
  return h;
}

bool sl_draft_can_flip(const sl_draft *draft, uint32_t h) {
  sl_vec2 left = sl_half_apex(draft, h);
  sl_vec2 right = sl_half_apex(draft, h ^ 1);
  return sl_orient(right, left, sl_half_start(draft, h)) > 0 &&
         sl_orient(right, left, sl_half_start(draft, h ^ 1)) < 0;
}

void sl_draft_flip(sl_draft *draft, uint32_t h) {
  sl_half *halves = draft->halves.items;
  uint32_t twin = h ^ 1;
  uint32_t h1 = halves[h].next;
  uint32_t h2 = halves[h1].next;
  uint32_t t1 = halves[twin].next;
  uint32_t t2 = halves[t1].next;
  draft->leaving.items[halves[h].from] = t1;
  draft->leaving.items[halves[twin].from] = h1;
  halves[h].from = halves[t2].from;
  halves[twin].from = halves[h2].from;
  link_triangle(draft, h, h2, t1);
  link_triangle(draft, twin, t2, h1);
}

bool sl_draft_begin(sl_draft *draft) {
  size_t count = draft->points.count;
  if (!SL_RESERVE(draft->allocator, draft->leaving, count) ||
      !SL_RESERVE(draft->allocator, draft->halves, 6 * count) ||
      !SL_RESERVE(draft->allocator, draft->top_owner, 3 * count))
    return false;
  for (size_t i = 0; i < count; i++) draft->leaving.items[i] = SL_NONE;
  uint32_t first = (uint32_t)count - 4;
  for (uint32_t i = 0; i < 4; i++) new_edge(draft, first + i, first + (i + 1) % 4);
  uint32_t diagonal = new_edge(draft, first + 2, first);
  link_triangle(draft, 0, 2, diagonal);
  link_triangle(draft, 4, 6, diagonal ^ 1);
  return true;
}

// True only if rounding leaves no doubt that the far apex is in the circle of h's triangle.
static bool is_surely_illegal(const sl_draft *draft, uint32_t h) {
  sl_vec2 far = sl_half_apex(draft, h ^ 1);
  sl_vec2 a = sl_sub(sl_half_start(draft, h), far);
  sl_vec2 b = sl_sub(sl_half_start(draft, h ^ 1), far);
  sl_vec2 c = sl_sub(sl_half_apex(draft, h), far);
  double aa = sl_dot(a, a);
  double bb = sl_dot(b, b);
  double cc = sl_dot(c, c);
  double sum = aa * sl_cross(b, c) + bb * sl_cross(c, a) + cc * sl_cross(a, b);
  return sum > 16 * SL_ROUNDOFF * (aa * (bb + cc) + bb * cc);
}

SL_INLINE int side_of_half(const sl_draft *draft, uint32_t h, sl_vec2 p) {
  return sl_orient(sl_half_start(draft, h), sl_half_start(draft, h ^ 1), p);
}

// A half-edge of a triangle that holds the point. Bit i of `*flat` says that the point is on the
// i-th side from that one.
static uint32_t walk_to_point(const sl_draft *draft, sl_vec2 p, uint32_t seed, unsigned *flat) {
  uint32_t h = draft->last_half;
  int entry = side_of_half(draft, h, p);
  h ^= entry < 0;
  for (;; entry = 1) {
    const uint32_t exits[2] = {sl_half_next(draft, h), sl_half_previous(draft, h)};
    const int sides[2] = {side_of_half(draft, exits[0], p), side_of_half(draft, exits[1], p)};
    if ((sides[0] | sides[1]) >= 0) {
      *flat =
          (unsigned)(entry == 0) | (unsigned)(sides[0] == 0) << 1 | (unsigned)(sides[1] == 0) << 2;
      return h;
    }
    unsigned first = sl_walk_coin(&seed);
    h = exits[first ^ (sides[first] >= 0)] ^ 1;
  }
}

// Flips an edge opposite the new vertex, and queues the two that then are.
static bool flip_and_spread(sl_draft *draft, uint32_t h) {
  uint32_t beyond = sl_half_next(draft, h ^ 1);
  uint32_t after = sl_half_next(draft, beyond);
  sl_draft_flip(draft, h);
  return sl_draft_push(draft, beyond) && sl_draft_push(draft, after);
}

bool sl_draft_add_vertex(sl_draft *draft, uint32_t *vertex) {
  sl_vec2 p = draft->points.items[*vertex];
  unsigned flat;
  uint32_t h = walk_to_point(draft, p, *vertex, &flat);
  const uint32_t sides[3] = {h, sl_half_next(draft, h), sl_half_previous(draft, h)};
  draft->last_half = h;
  for (int i = 0; i < 3; i++)
    if (sl_same(sl_half_start(draft, sides[i]), p)) {
      *vertex = sl_half_vertex(draft, sides[i]);
      return true;
    }

  uint32_t spokes[3];
  for (int i = 0; i < 3; i++) spokes[i] = new_edge(draft, *vertex, sl_half_vertex(draft, sides[i]));
  for (int i = 0; i < 3; i++) link_triangle(draft, spokes[i], sides[i], spokes[(i + 1) % 3] ^ 1);
  draft->last_half = spokes[0];
  // A point on a side leaves a flat triangle there, which one flip removes.
  for (int i = 0; i < 3; i++) {
    bool is_flat = flat >> i & 1;
    if (!(is_flat ? flip_and_spread(draft, sides[i]) : sl_draft_push(draft, sides[i])))
      return false;
  }
  while (draft->work.count) {
    h = draft->work.items[--draft->work.count];
    if (h >= SL_FRAME_HALVES && is_surely_illegal(draft, h) && !flip_and_spread(draft, h))
      return false;
  }
  return true;
}

static bool flip_shortens(const sl_draft *draft, uint32_t h) {
  if (!sl_half_is_free(draft, h)) return false;
  sl_vec2 now = sl_sub(sl_half_start(draft, h), sl_half_start(draft, h ^ 1));
  sl_vec2 flipped = sl_sub(sl_half_apex(draft, h), sl_half_apex(draft, h ^ 1));
  return sl_dot(flipped, flipped) < sl_dot(now, now) && sl_draft_can_flip(draft, h);
}

bool sl_draft_shorten(sl_draft *draft) {
  size_t spare_flips = 4 * draft->halves.count;
  for (uint32_t first = SL_FRAME_HALVES; first < draft->halves.count; first += 2) {
    draft->work.count = 0;
    for (uint32_t h = first;; h = draft->work.items[--draft->work.count]) {
      if (spare_flips && flip_shortens(draft, h)) {
        spare_flips--;
        if (!sl_draft_push(draft, sl_half_next(draft, h)) ||
            !sl_draft_push(draft, sl_half_previous(draft, h)) || !flip_and_spread(draft, h))
          return false;
      }
      if (!draft->work.count) break;
    }
  }
  return true;
}
