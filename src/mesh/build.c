// Builds a whole mesh, several times faster than a wall at a time: it finds the walls' vertices,
// triangulates those in an order that suits the cache, and then forces the walls in.
#include "base/hilbert.h"
#include "mesh/editor.h"

typedef struct mesh_builder {
  sl_mesh_editor editor;
  const sl_allocator *allocator;
  const sl_wall *walls;
  size_t count;
  sl_mesh_wall *placed;
  SL_ARRAY(sl_vec2) ends;      // Of the walls that the mesh can hold, in turn.
  SL_ARRAY(uint32_t) order;    // Of the ends, with neighbours together.
  SL_ARRAY(uint32_t) vertices; // For each end.
} mesh_builder;

// How many vertices or walls ahead to start loading, since a large mesh has left the caches.
enum { MESH_PREFETCH_AHEAD = 128 };

SL_INLINE void prefetch_vertex(const sl_mesh *mesh, uint32_t vertex) {
  SL_PREFETCH(&mesh->vertices.items[vertex]);
  SL_PREFETCH(&mesh->uses.items[vertex]);
  SL_PREFETCH(&mesh->links.items[sl_numbers_for(vertex).triangles[0]]);
  SL_PREFETCH(&mesh->ends.items[sl_numbers_for(vertex).triangles[0]]);
}

// Lists the ends. Until number_vertices, each wall's `vertices` are places in that list.
static bool list_wall_ends(mesh_builder *builder) {
  if (!SL_RESERVE(builder->allocator, builder->ends, 2 * builder->count)) return false;
  sl_vec2 *ends = builder->ends.items;
  SL_ASSERT(ends || !builder->count);
  uint32_t count = 0;
  for (size_t i = 0; i < builder->count; i++) {
    const sl_wall *wall = &builder->walls[i];
    builder->placed[i] = SL_NOT_IN_MESH;
    if (!sl_mesh_can_hold(wall)) continue;
    // Most walls start where the last one ended.
    if (!count || !sl_same(ends[count - 1], wall->a)) ends[count++] = wall->a;
    builder->placed[i] = (sl_mesh_wall){{count - 1, count}, false};
    ends[count++] = wall->b;
  }
  builder->ends.count = count;
  return true;
}

// Makes a vertex of each place where walls end.
static bool number_vertices(mesh_builder *builder) {
  const sl_allocator *allocator = builder->allocator;
  const sl_vec2 *ends = builder->ends.items;
  size_t count = builder->ends.count;
  if (!SL_RESERVE(allocator, builder->order, count) ||
      !sl_hilbert_order(allocator, ends, count, builder->order.items) ||
      !SL_RESERVE(allocator, builder->vertices, count))
    return false;
  const uint32_t *order = builder->order.items;
  sl_box box = sl_box_empty();
  uint32_t last = 3; // The frame's vertices come first.
  for (size_t i = 0; i < count; i++) {
    last += i == 0 || !sl_same(ends[order[i]], ends[order[i - 1]]);
    builder->vertices.items[order[i]] = last;
    box = sl_box_with(box, ends[order[i]]);
  }
  SL_FREE_ARRAY(allocator, builder->order);

  sl_mesh *mesh = builder->editor.mesh;
  if (!sl_mesh_reserve_vertices(mesh, allocator, last + 1)) return false;
  sl_add_frame(mesh, box);
  for (size_t i = 0; i < count; i++) {
    mesh->vertices.items[builder->vertices.items[i]] = ends[i];
    mesh->uses.items[builder->vertices.items[i]].wall_ends = 0;
  }
  mesh->vertices.count = mesh->uses.count = last + 1;
  mesh->links.count = mesh->ends.count = sl_numbers_for(last + 1).triangles[0];
  for (sl_mesh_wall *wall = builder->placed; wall < builder->placed + builder->count; wall++)
    for (int i = 0; i < 2 && wall->vertices[i] != SL_NO_VERTEX; i++) {
      wall->vertices[i] = builder->vertices.items[wall->vertices[i]];
      mesh->uses.items[wall->vertices[i]].wall_ends++;
    }
  return true;
}

// In rounds, each four times as dense as the last: every vertex then lands near the one before,
// among triangles of about the right size (Amenta, Choi and Rote, Incremental Constructions con
// BRIO, 2003).
static void insert_vertices(sl_mesh_editor *editor) {
  const sl_mesh *mesh = editor->mesh;
  uint32_t count = (uint32_t)mesh->vertices.count - 4;
  uint32_t coarsest = 1;
  while (coarsest * 4 < count) coarsest *= 4;
  uint32_t triangle = 0;
  for (uint32_t stride = coarsest; stride > 0; stride /= 4)
    for (uint32_t i = 0; i < count; i += stride) {
      if (count - i > (uint64_t)MESH_PREFETCH_AHEAD * stride)
        prefetch_vertex(mesh, 4 + i + MESH_PREFETCH_AHEAD * stride);
      if (stride < coarsest && (i & (4 * stride - 1)) == 0) continue;
      unsigned on_edges;
      sl_mesh_locate(mesh, mesh->vertices.items[4 + i], &triangle, &(size_t){SIZE_MAX}, &on_edges);
      sl_insert_vertex(editor, sl_numbers_for(4 + i), triangle, on_edges);
      triangle = editor->rim[0].triangle;
    }
}

static bool insert_walls(mesh_builder *builder) {
  sl_mesh *mesh = builder->editor.mesh;
  for (uint32_t i = 0; i < builder->count; i++) {
    sl_mesh_wall *wall = &builder->placed[i];
    if (wall->vertices[0] == SL_NO_VERTEX) continue;
    if (builder->count - i > MESH_PREFETCH_AHEAD &&
        wall[MESH_PREFETCH_AHEAD].vertices[0] != SL_NO_VERTEX)
      prefetch_vertex(mesh, wall[MESH_PREFETCH_AHEAD].vertices[0]);
    if (!sl_mesh_reserve_stacks(mesh, builder->allocator)) return false;
    wall->is_meshed =
        wall->vertices[0] == wall->vertices[1] ||
        sl_insert_constraint(&builder->editor, i, wall->vertices[0], wall->vertices[1]);
  }
  SL_TRIM(builder->allocator, mesh->stacks);
  return true;
}

bool sl_mesh_build(sl_mesh *mesh, const sl_allocator *allocator, const sl_wall *walls, size_t count,
                   sl_mesh_wall *placed) {
  // The spare steps keep the build linear, however many edges the walls cross.
  enum { STEPS_PER_WALL = 32, STEPS_FOR_ANY_MESH = 100000 };
  mesh_builder builder = {.allocator = allocator, .walls = walls, .count = count};
  builder.placed = placed;
  sl_begin_mesh_edit(&builder.editor, mesh, STEPS_PER_WALL * count + STEPS_FOR_ANY_MESH);
  bool built = list_wall_ends(&builder) && (!builder.ends.count || number_vertices(&builder));
  SL_FREE_ARRAY(allocator, builder.ends);
  SL_FREE_ARRAY(allocator, builder.order);
  SL_FREE_ARRAY(allocator, builder.vertices);
  if (!built || !mesh->links.count) return built;
  insert_vertices(&builder.editor);
  if (!insert_walls(&builder)) return false;
  sl_shorten_all(&builder.editor);
  return true;
}

void sl_mesh_free(sl_mesh *mesh, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, mesh->links);
  SL_FREE_ARRAY(allocator, mesh->ends);
  SL_FREE_ARRAY(allocator, mesh->vertices);
  SL_FREE_ARRAY(allocator, mesh->stacks);
  SL_FREE_ARRAY(allocator, mesh->uses);
  SL_FREE_ARRAY(allocator, mesh->vacancies);
  *mesh = (sl_mesh){0};
}
