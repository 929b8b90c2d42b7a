// Forces walls into the triangulation by flipping the edges that they cross (Sloan, A Fast
// Algorithm for Generating Constrained Delaunay Triangulations, 1993). Giving up part way leaves a
// valid triangulation, so a wall that crosses another, or costs too much, simply stays out.
#include "mesh/draft.h"

enum {
  TALLEST_STACK = 8, // Of walls along one edge.
  FREE_STEPS = 64,   // What any wall may spend without drawing on the shared spare.
  BUSY_VERTEX = 24   // With more edges than this, start from the wall's other end.
};

typedef struct wall_path {
  sl_draft *draft;
  sl_vec2 start, end;
  size_t steps;
  bool out_of_memory;
} wall_path;

static bool take_step(wall_path *path) {
  if (++path->steps <= FREE_STEPS) return true;
  if (!path->draft->spare_steps) return false;
  path->draft->spare_steps--;
  return true;
}

static int side_of_path(const wall_path *path, sl_vec2 p) {
  return sl_orient(path->start, path->end, p);
}

// The half-edge from the vertex that is along the path or just to its right; SL_NONE on giving up.
static uint32_t half_towards_end(wall_path *path, uint32_t vertex, bool *is_along) {
  const sl_draft *draft = path->draft;
  uint32_t h = draft->leaving.items[vertex];
  int side = side_of_path(path, sl_half_start(draft, h ^ 1));
  while (take_step(path)) {
    uint32_t following = sl_half_previous(draft, h) ^ 1;
    int next_side = side_of_path(path, sl_half_start(draft, following ^ 1));
    *is_along = side == 0;
    if (side <= 0 && next_side > 0) return h;
    h = following;
    side = next_side;
  }
  return SL_NONE;
}

// Lists the edges that the path crosses after leaving by h, up to the next vertex on it.
static bool list_crossed_edges(wall_path *path, uint32_t h) {
  sl_draft *draft = path->draft;
  draft->work.count = 0;
  for (h = sl_half_next(draft, h); sl_half_is_free(draft, h) && take_step(path);) {
    path->out_of_memory = !sl_draft_push(draft, h);
    if (path->out_of_memory) return false;
    int side = side_of_path(path, sl_half_apex(draft, h ^ 1));
    if (side == 0) return true;
    h = side > 0 ? sl_half_next(draft, h ^ 1) : sl_half_previous(draft, h ^ 1);
  }
  return false;
}

static bool flip_crossed_edges(wall_path *path) {
  sl_draft *draft = path->draft;
  while (draft->work.count) {
    size_t kept = 0;
    for (size_t i = 0; i < draft->work.count; i++) {
      uint32_t h = draft->work.items[i];
      if (!take_step(path)) return false;
      if (sl_draft_can_flip(draft, h)) sl_draft_flip(draft, h);
      if (side_of_path(path, sl_half_start(draft, h)) *
              side_of_path(path, sl_half_start(draft, h ^ 1)) <
          0)
        draft->work.items[kept++] = h;
    }
    draft->work.count = kept;
  }
  return true;
}

// `h` runs the same way as the wall.
static bool add_owner(wall_path *path, uint32_t h, uint32_t wall) {
  sl_draft *draft = path->draft;
  uint32_t below = draft->top_owner.items[h / 2];
  unsigned height = below == SL_NONE ? 1 : draft->owners.items[below].height + 1U;
  if (height > TALLEST_STACK) return false;
  path->out_of_memory = !SL_RESERVE(draft->allocator, draft->owners, draft->owners.count + 1);
  if (path->out_of_memory) return false;
  draft->top_owner.items[h / 2] = (uint32_t)draft->owners.count;
  draft->owners.items[draft->owners.count++] =
      (sl_draft_owner){wall, below, (uint8_t)height, h & 1};
  return true;
}

static bool is_busy_vertex(const sl_draft *draft, uint32_t vertex) {
  uint32_t first = draft->leaving.items[vertex];
  uint32_t h = first;
  for (int i = 0; i < BUSY_VERTEX; i++) {
    h = sl_half_previous(draft, h) ^ 1;
    if (h == first) return false;
  }
  return true;
}

bool sl_draft_add_wall(sl_draft *draft, uint32_t wall, uint32_t from, uint32_t to, bool *whole) {
  bool backwards = is_busy_vertex(draft, from);
  uint32_t at = backwards ? to : from;
  uint32_t goal = backwards ? from : to;
  wall_path path = {draft, draft->points.items[at], draft->points.items[goal], 0, false};
  while (at != goal) {
    bool is_along;
    uint32_t h = half_towards_end(&path, at, &is_along);
    if (h == SL_NONE) break;
    if (is_along) {
      if (!add_owner(&path, h ^ backwards, wall)) break;
      at = sl_half_vertex(draft, h ^ 1);
    } else if (!list_crossed_edges(&path, h) || !flip_crossed_edges(&path)) {
      break;
    }
  }
  *whole = at == goal;
  return !path.out_of_memory;
}
