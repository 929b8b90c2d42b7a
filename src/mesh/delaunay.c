// Triangulates corners one at a time: each clears a hole of the triangles whose circles hold it,
// and fills it with a fan (Bowyer, Computing Dirichlet Tessellations, 1981; Watson, Computing the
// n-dimensional Delaunay Tessellation, 1981). Widening the hole by a triangle amounts to a flip, so
// the result is valid even where rounding leaves it short of the Delaunay triangulation.
#include "mesh/editor.h"

// Two triangles on the last four corners.
static void triangulate_frame(sl_mesh_editor *editor) {
  sl_mesh *mesh = &editor->mesh;
  const uint32_t corners[2 * SL_TRIANGLE_EDGES] = {0, 1, 2, 2, 3, 0};
  for (uint32_t slot = 0; slot < 2 * SL_TRIANGLE_EDGES; slot++) {
    mesh->ends.items[slot] = (uint32_t)mesh->vertices.count - 4 + corners[slot];
    mesh->links.items[slot] = SL_CONSTRAINT_FRAME;
  }
  mesh->links.items[0] = sl_open_link(mesh, 4);
  mesh->links.items[3] = sl_open_link(mesh, 1);
}

// True only if rounding leaves no doubt that p is in the circle of the triangle beyond the side.
SL_INLINE bool is_surely_illegal(const sl_vec2 *corners, const sl_rim_side *side, sl_vec2 p) {
  if (SL_UNLIKELY(!(side->outwards & SL_LINK_OPEN))) return false;
  sl_vec2 a = sl_sub(corners[side->to], p);
  sl_vec2 b = sl_sub(corners[side->from], p);
  sl_vec2 c = sl_sub(corners[(uint32_t)side->outwards], p);
  double aa = sl_dot(a, a);
  double bb = sl_dot(b, b);
  double cc = sl_dot(c, c);
  double sum = aa * sl_cross(b, c) + bb * sl_cross(c, a) + cc * sl_cross(a, b);
  return sum > 16 * SL_ROUNDOFF * (aa * (bb + cc) + bb * cc);
}

// The two sides that replace one when the hole takes in the triangle beyond it.
SL_INLINE void sides_beyond(const sl_link *links, sl_rim_side side, sl_rim_side *first,
                            sl_rim_side *second) {
  uint32_t portal = sl_link_exit(side.outwards);
  uint32_t apex = (uint32_t)side.outwards;
  *first = (sl_rim_side){links[portal], side.from, apex, side.triangle};
  *second = (sl_rim_side){links[sl_next_edge(portal)], apex, side.to, sl_triangle_of(portal)};
}

// Starts the hole with the triangle that holds the corner, and the next too if it is on a side.
static size_t open_hole(sl_mesh_editor *editor, uint32_t corner) {
  const sl_mesh *mesh = &editor->mesh;
  sl_rim_side *rim = editor->rim.items;
  unsigned on_sides;
  uint32_t host =
      sl_mesh_locate(mesh, editor->last_triangle, mesh->vertices.items[corner], &on_sides);
  const sl_link *links = &mesh->links.items[host];
  const uint32_t *ends = &mesh->ends.items[host];
  uint32_t own = sl_slot_brought_by(corner);
  rim[0] = (sl_rim_side){links[0], ends[2], ends[0], host};
  rim[1] = (sl_rim_side){links[1], ends[0], ends[1], own};
  rim[2] = (sl_rim_side){links[2], ends[1], ends[2], own + SL_TRIANGLE_EDGES};
  if (!on_sides) return 3;
  sl_rim_side *flat = &rim[sl_lowest_bit(on_sides)];
  sides_beyond(mesh->links.items, *flat, flat, &rim[3]);
  return 4;
}

// Widens the hole, and leaves its sides in the rim. They take turns, and no branch depends on a
// circle, so the processor overlaps their tests.
static bool widen_hole(sl_mesh_editor *editor, sl_vec2 p, size_t queued) {
  const sl_mesh *mesh = &editor->mesh;
  size_t kept = 0;
  for (size_t head = 0; head < queued; head++) {
    if (!SL_RESERVE(editor->allocator, editor->rim, queued + 2)) return false;
    sl_rim_side *rim = editor->rim.items;
    sl_rim_side side = {rim[head].outwards, rim[head].from, rim[head].to, rim[head].triangle};
    size_t widens = is_surely_illegal(mesh->vertices.items, &side, p);
    sides_beyond(mesh->links.items, side, &rim[queued], &rim[queued + 1]);
    queued += 2 * widens;
    rim[kept] = side;
    kept += 1 - widens;
    // The last side to start at a corner is the one that stays, and filling needs these of it.
    editor->slots.items[side.from] = side.triangle + 1;
    mesh->ends.items[side.triangle + 2] = side.to;
  }
  editor->rim.count = kept;
  return true;
}

// Each new triangle has the corner, then the two ends of its side of the rim.
static void fill_hole(sl_mesh_editor *editor, uint32_t corner) {
  sl_link *links = editor->mesh.links.items;
  uint32_t *ends = editor->mesh.ends.items;
  const sl_rim_side *rim = editor->rim.items;
  for (const sl_rim_side *side = rim, *end = rim + editor->rim.count; side < end; side++) {
    uint32_t own = side->triangle;
    uint32_t next = editor->slots.items[side->to] - 1;
    ends[own] = corner;
    ends[own + 1] = side->from;
    links[own] = sl_link_to(next + 2, ends[next + 2]);
    links[next + 1] = sl_link_to(own + 1, side->from);
    links[own + 2] = side->outwards;
    if (SL_LIKELY(side->outwards & SL_LINK_OPEN))
      links[sl_link_twin(side->outwards)] = sl_link_to(own, corner);
  }
  editor->slots.items[corner] = editor->last_triangle = rim->triangle;
}

// In rounds, each four times as dense as the last: every corner then lands near the one before,
// among triangles of about the right size (Amenta, Choi and Rote, Incremental Constructions con
// BRIO, 2003).
static bool insert_corners(sl_mesh_editor *editor, uint32_t count) {
  enum { AHEAD = 128 };
  uint32_t coarsest = 1;
  while (coarsest * 4 < count) coarsest *= 4;
  for (uint32_t stride = coarsest; stride > 0; stride /= 4)
    for (uint32_t corner = 0; corner < count; corner += stride) {
      if (count - corner > (uint64_t)AHEAD * stride)
        sl_draft_prefetch(editor, corner + AHEAD * stride);
      if (stride < coarsest && (corner & (4 * stride - 1)) == 0) continue;
      if (!widen_hole(editor, editor->mesh.vertices.items[corner], open_hole(editor, corner)))
        return false;
      fill_hole(editor, corner);
    }
  return true;
}

bool sl_draft_triangulate(sl_mesh_editor *editor) {
  sl_mesh *mesh = &editor->mesh;
  size_t inner = mesh->vertices.count - 4;
  size_t slots = sl_slot_brought_by((uint32_t)inner);
  if (!SL_RESERVE(editor->allocator, mesh->links, slots) ||
      !SL_RESERVE(editor->allocator, mesh->ends, slots) ||
      !SL_RESERVE(editor->allocator, editor->slots, mesh->vertices.count) ||
      !SL_RESERVE(editor->allocator, editor->rim, 32))
    return false;
  mesh->links.count = mesh->ends.count = slots;
  triangulate_frame(editor);
  return insert_corners(editor, (uint32_t)inner);
}
