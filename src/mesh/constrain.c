// Forces walls into the triangulation by flipping the sides that they cross (Sloan, A Fast
// Algorithm for Generating Constrained Delaunay Triangulations, 1993). Giving up part way leaves a
// valid triangulation, so a wall that crosses another, or costs too much, simply stays out.
#include "mesh/editor.h"

enum {
  TALLEST_STACK = 8, // Of walls along one side.
  FREE_STEPS = 64,   // What any wall may spend without drawing on the shared spare.
  BUSY_CORNER = 24   // With more sides than this, start from the wall's other end.
};

typedef struct wall_path {
  sl_mesh_editor *editor;
  sl_vec2 start, end;
  uint32_t face; // Of the wall, from the left of the path.
  size_t steps;
  bool out_of_memory;
} wall_path;

static bool take_step(wall_path *path) {
  if (++path->steps <= FREE_STEPS) return true;
  if (!path->editor->spare_steps) return false;
  path->editor->spare_steps--;
  return true;
}

SL_INLINE int side_of_path(const wall_path *path, uint32_t slot) {
  return sl_orient(path->start, path->end, sl_edge_end(&path->editor->mesh, slot));
}

// The same corner's slot in the next triangle around it, by increasing angle.
SL_INLINE uint32_t slot_around(const sl_mesh *mesh, uint32_t slot) {
  return sl_next_edge(sl_link_exit(mesh->links.items[slot]));
}

// Finds the side from the corner that is along the path or just to its right. False on giving up.
static bool find_way_out(wall_path *path, uint32_t corner, uint32_t *side, bool *is_along) {
  uint32_t *slot = &path->editor->slots.items[corner];
  int first = side_of_path(path, sl_next_edge(*slot));
  for (; take_step(path); *slot = slot_around(&path->editor->mesh, *slot)) {
    int second = side_of_path(path, sl_previous_edge(*slot));
    *side = sl_next_edge(*slot);
    *is_along = first == 0;
    if ((first <= 0) & (second > 0)) return true;
    first = second;
  }
  return false;
}

// Follows the path from a side that it crosses to the next corner on it, flipping what it can if
// asked to. False if it meets a wall, or gives up.
static bool cross_sides(wall_path *path, uint32_t side, bool flips) {
  sl_mesh_editor *editor = path->editor;
  while (editor->mesh.links.items[side] & SL_LINK_OPEN && take_step(path)) {
    uint32_t portal = sl_link_exit(editor->mesh.links.items[side]);
    int apex = side_of_path(path, portal);
    uint32_t first_exit = portal;
    if (flips && sl_draft_can_flip(editor, side)) {
      sl_draft_flip(editor, side);
      first_exit = side;
    }
    if (apex == 0) return true;
    side = apex > 0 ? first_exit : sl_next_edge(portal);
  }
  return false;
}

static unsigned stack_height(const sl_mesh *mesh, uint32_t face) {
  unsigned height = 1;
  for (; face & SL_CONSTRAINT_STACK; height++)
    face = mesh->stacks.items[(face & SL_CONSTRAINT_WALL) + 1];
  return height;
}

static bool has_room_to_stack(wall_path *path, uint32_t face) {
  sl_mesh *mesh = &path->editor->mesh;
  size_t needed = mesh->stacks.count + 4;
  if (stack_height(mesh, face) == TALLEST_STACK || needed > SL_CONSTRAINT_WALL) return false;
  path->out_of_memory = !SL_RESERVE(path->editor->allocator, mesh->stacks, needed);
  return !path->out_of_memory;
}

SL_INLINE void put_face(sl_mesh *mesh, sl_link *link, uint32_t face) {
  if (!(*link & SL_LINK_OPEN)) {
    uint32_t stack = SL_CONSTRAINT_STACK | (uint32_t)mesh->stacks.count;
    mesh->stacks.items[mesh->stacks.count++] = face;
    mesh->stacks.items[mesh->stacks.count++] = (uint32_t)*link;
    face = stack;
  }
  *link = (sl_link)sl_link_exit(*link) << 32 | face;
}

// Puts the wall on a side that runs the same way as the path. False if it has to stay out.
SL_INLINE bool close_side(wall_path *path, uint32_t side) {
  sl_mesh *mesh = &path->editor->mesh;
  sl_link *link = &mesh->links.items[side];
  if (!(*link & SL_LINK_OPEN) && !has_room_to_stack(path, (uint32_t)*link)) return false;
  put_face(mesh, &mesh->links.items[sl_link_twin(*link)], path->face ^ SL_CONSTRAINT_REVERSED);
  put_face(mesh, link, path->face);
  return true;
}

// Whether all of the path went in.
static bool force_path(wall_path *path, uint32_t at, uint32_t goal) {
  const sl_mesh *mesh = &path->editor->mesh;
  path->start = mesh->vertices.items[at];
  path->end = mesh->vertices.items[goal];
  for (bool is_clear = false; at != goal;) {
    uint32_t side;
    bool is_along;
    if (!find_way_out(path, at, &side, &is_along)) return false;
    if (is_along) {
      if (!close_side(path, side)) return false;
      at = mesh->ends.items[side];
    } else {
      // Look before flipping, so that a wall that stays out leaves no slivers.
      side = sl_next_edge(side);
      if (!(is_clear || cross_sides(path, side, false)) || !cross_sides(path, side, true))
        return false;
    }
    is_clear = !is_along;
  }
  return true;
}

// Whether all of the wall went in. Most are sides already, which takes no geometry to find.
static bool place_wall(wall_path *path, uint32_t from, uint32_t to) {
  const sl_mesh *mesh = &path->editor->mesh;
  uint32_t first = path->editor->slots.items[from];
  uint32_t slot = first;
  for (int i = 0; i < BUSY_CORNER; i++) {
    uint32_t side = sl_next_edge(slot);
    if (mesh->ends.items[side] == to) return close_side(path, side);
    slot = slot_around(mesh, slot);
    if (slot == first) return force_path(path, from, to);
  }
  path->face ^= SL_CONSTRAINT_REVERSED;
  return force_path(path, to, from);
}

bool sl_draft_add_wall(sl_mesh_editor *editor, uint32_t wall, uint32_t from, uint32_t to,
                       bool *whole) {
  wall_path path = {.editor = editor, .face = wall};
  *whole = place_wall(&path, from, to);
  return !path.out_of_memory;
}
