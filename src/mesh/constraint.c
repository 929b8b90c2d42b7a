// Putting walls on edges, and taking them off. A wall is forced in by flipping the edges that it
// crosses (Sloan, A Fast Algorithm for Generating Constrained Delaunay Triangulations, 1993).
#include "mesh/editor.h"

// ---- One edge ----
//
// The two half-edges of an edge keep their stacks side by side, in blocks of SL_STACK_WORDS.

static unsigned stack_height(const sl_mesh *mesh, uint32_t constraint) {
  unsigned height = 1;
  for (; constraint & SL_CONSTRAINT_STACK; height++)
    constraint = mesh->stacks.items[(constraint & SL_CONSTRAINT_WALL) + 1];
  return height;
}

// Returns a block's place in `stacks`, or SL_CONSTRAINT_WALL if there is no room.
static uint32_t take_stack_block(sl_mesh *mesh) {
  uint32_t block = mesh->free_stack & SL_CONSTRAINT_WALL;
  if (mesh->free_stack) {
    mesh->free_stack = mesh->stacks.items[block + 1];
    return block;
  }
  size_t needed = mesh->stacks.count + SL_STACK_WORDS;
  if (needed > mesh->stacks.capacity || needed > SL_CONSTRAINT_WALL) return SL_CONSTRAINT_WALL;
  mesh->stacks.count = needed;
  return (uint32_t)needed - SL_STACK_WORDS;
}

// Adds a constraint to the half-edge, and its reverse to the twin. False if there is no room.
SL_INLINE bool constrain_edge(sl_mesh *mesh, uint32_t edge, uint32_t constraint) {
  sl_link *links[2] = {&mesh->links.items[edge]};
  links[1] = &mesh->links.items[sl_link_twin(*links[0])];
  uint32_t constraints[2] = {constraint, constraint ^ SL_CONSTRAINT_REVERSED};
  if (!(*links[0] & SL_LINK_OPEN)) {
    if (stack_height(mesh, (uint32_t)*links[0]) == SL_TALLEST_STACK) return false;
    uint32_t block = take_stack_block(mesh);
    if (block == SL_CONSTRAINT_WALL) return false;
    for (uint32_t i = 0; i < 2; i++) {
      mesh->stacks.items[block + 2 * i] = constraints[i];
      mesh->stacks.items[block + 2 * i + 1] = (uint32_t)*links[i];
      constraints[i] = SL_CONSTRAINT_STACK | (block + 2 * i);
    }
  }
  for (int i = 0; i < 2; i++) *links[i] = (sl_link)sl_link_exit(*links[i]) << 32 | constraints[i];
  return true;
}

unsigned sl_take_constraints(sl_mesh *mesh, uint32_t edge, uint32_t taken[SL_TALLEST_STACK]) {
  sl_link link = mesh->links.items[edge];
  if (link & SL_LINK_OPEN) return 0;
  unsigned count = 0;
  uint32_t rest = (uint32_t)link;
  while (rest & SL_CONSTRAINT_STACK) {
    uint32_t at = rest & SL_CONSTRAINT_WALL;
    uint32_t block = at - at % SL_STACK_WORDS;
    taken[count++] = mesh->stacks.items[at];
    rest = mesh->stacks.items[at + 1];
    mesh->stacks.items[block + 1] = mesh->free_stack;
    mesh->free_stack = SL_CONSTRAINT_STACK | block;
  }
  taken[count++] = rest;
  mesh->links.items[edge] = sl_open_link(mesh, sl_link_exit(link));
  mesh->links.items[sl_link_twin(link)] = sl_open_link(mesh, sl_next_edge(edge));
  return count;
}

static void free_edge_of_wall(sl_mesh_editor *editor, uint32_t edge, uint32_t wall) {
  uint32_t taken[SL_TALLEST_STACK];
  unsigned count = sl_take_constraints(editor->mesh, edge, taken);
  unsigned kept = 0;
  for (unsigned i = 0; i < count; i++)
    if ((taken[i] & SL_CONSTRAINT_WALL) != wall)
      kept += constrain_edge(editor->mesh, edge, taken[i]);
  SL_ASSERT(kept + 1 == count);
  sl_suspect_edge(editor, edge);
}

// ---- A segment between two vertices ----

enum {
  FREE_STEPS = 64, // What any wall may spend without drawing on the editor's spare steps.
  BUSY_VERTEX = 24 // With more edges than this, it is better to start from the wall's other end.
};

typedef struct mesh_segment {
  sl_mesh_editor *editor;
  sl_vec2 start, end;
  size_t steps; // Taken so far.
} mesh_segment;

static bool take_segment_step(mesh_segment *segment) {
  if (++segment->steps <= FREE_STEPS) return true;
  if (!segment->editor->spare_steps) return false;
  segment->editor->spare_steps--;
  return true;
}

SL_INLINE int side_of_segment(const mesh_segment *segment, uint32_t edge) {
  return sl_orient(segment->start, segment->end, sl_edge_end(segment->editor->mesh, edge));
}

// Finds the half-edge out of a vertex on the segment that runs along it, or else just to its right.
static uint32_t find_way_out(const mesh_segment *segment, uint32_t vertex, bool *is_along) {
  const sl_mesh *mesh = segment->editor->mesh;
  // The search starts where the last one ended, which suits a hub whose spokes come in order.
  uint32_t *edge = &mesh->uses.items[vertex].edge;
  for (int first = side_of_segment(segment, sl_next_edge(*edge));;
       *edge = sl_edge_around(mesh, *edge)) {
    int second = side_of_segment(segment, sl_previous_edge(*edge));
    *is_along = first == 0;
    if ((first <= 0) & (second > 0)) return sl_next_edge(*edge);
    first = second;
  }
}

// Follows the segment from an edge that it crosses to the next vertex on it, and with `flips`,
// flips what it can on the way. False if it meets a wall, or runs out of steps.
static bool cross_edges(mesh_segment *segment, uint32_t edge, bool flips) {
  sl_mesh *mesh = segment->editor->mesh;
  while (mesh->links.items[edge] & SL_LINK_OPEN && take_segment_step(segment)) {
    uint32_t exit = sl_link_exit(mesh->links.items[edge]);
    int apex = side_of_segment(segment, exit);
    uint32_t first_exit = exit;
    if (flips && sl_can_flip(mesh, edge)) {
      sl_flip(mesh, edge);
      sl_suspect_edge(segment->editor, exit);
      first_exit = edge;
    }
    if (apex == 0) return true;
    edge = apex > 0 ? first_exit : sl_next_edge(exit);
  }
  return false;
}

// Constrains edges from the vertex `at` towards `goal`, and returns the vertex that it got to.
static uint32_t force_segment(sl_mesh_editor *editor, uint32_t constraint, uint32_t at,
                              uint32_t goal) {
  sl_mesh *mesh = editor->mesh;
  mesh_segment segment = {editor, mesh->vertices.items[at], mesh->vertices.items[goal], 0};
  for (bool is_clear = false; at != goal;) {
    bool is_along;
    uint32_t edge = find_way_out(&segment, at, &is_along);
    if (is_along) {
      if (!take_segment_step(&segment) || !constrain_edge(mesh, edge, constraint)) break;
      at = mesh->ends.items[edge];
    } else {
      // Look before flipping, so that a wall that stays out leaves no slivers.
      edge = sl_next_edge(edge);
      if (!(is_clear || cross_edges(&segment, edge, false)) || !cross_edges(&segment, edge, true))
        break;
    }
    is_clear = !is_along;
  }
  return at;
}

// Looks among the first few half-edges out of `from` for one to `to`. Most walls are edges already,
// and this finds them with no geometry. If there is none, `*is_busy` says whether there were more.
static bool find_edge_between(const sl_mesh *mesh, uint32_t from, uint32_t to, uint32_t *found,
                              bool *is_busy) {
  uint32_t first = mesh->uses.items[from].edge;
  uint32_t edge = first;
  *is_busy = true;
  for (int i = 0; i < BUSY_VERTEX && *is_busy; i++) {
    *found = sl_next_edge(edge);
    if (mesh->ends.items[*found] == to) return true;
    edge = sl_edge_around(mesh, edge);
    *is_busy = edge != first;
  }
  return false;
}

bool sl_insert_constraint(sl_mesh_editor *editor, uint32_t constraint, uint32_t from, uint32_t to) {
  uint32_t edge;
  bool is_busy;
  if (find_edge_between(editor->mesh, from, to, &edge, &is_busy))
    return constrain_edge(editor->mesh, edge, constraint);
  uint32_t start = is_busy ? to : from;
  uint32_t goal = is_busy ? from : to;
  uint32_t reached = force_segment(
      editor, is_busy ? constraint ^ SL_CONSTRAINT_REVERSED : constraint, start, goal);
  if (reached != goal && reached != start)
    sl_remove_constraint(editor, constraint & SL_CONSTRAINT_WALL, start, reached, NULL);
  return reached == goal;
}

void sl_remove_constraint(sl_mesh_editor *editor, uint32_t wall, uint32_t from, uint32_t to,
                          void (*visit)(sl_mesh_editor *editor, uint32_t vertex)) {
  const sl_mesh *mesh = editor->mesh;
  uint32_t edge;
  bool is_busy;
  if (find_edge_between(mesh, from, to, &edge, &is_busy)) {
    free_edge_of_wall(editor, edge, wall);
    return;
  }
  uint32_t start = is_busy ? to : from;
  uint32_t goal = is_busy ? from : to;
  const mesh_segment segment = {editor, mesh->vertices.items[start], mesh->vertices.items[goal], 0};
  for (uint32_t at = start, next; at != goal; at = next) {
    bool is_along;
    edge = find_way_out(&segment, at, &is_along);
    SL_ASSERT(is_along);
    next = mesh->ends.items[edge];
    free_edge_of_wall(editor, edge, wall);
    if (visit && at != start) visit(editor, at);
  }
}
