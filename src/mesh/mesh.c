// Builds a mesh: finds the walls' corners, triangulates those, and forces the walls in.
#include "base/order.h"
#include "mesh/editor.h"

typedef struct mesh_builder {
  sl_mesh_editor editor;
  const sl_wall *walls;
  size_t count;
  bool *meshed;
  SL_ARRAY(sl_vec2) ends;     // Of the meshed walls, in turn.
  SL_ARRAY(uint32_t) order;   // Of the ends, with neighbours together.
  SL_ARRAY(uint32_t) corners; // For each end.
} mesh_builder;

// Below this, products underflow and the predicates might contradict each other.
static bool is_too_fine(sl_vec2 p) {
  return ((p.x != 0) & (fabs(p.x) < 1e-40)) | ((p.y != 0) & (fabs(p.y) < 1e-40));
}

// Most walls end where the next begins, and need no end of their own there.
SL_INLINE bool leads_into_next(const mesh_builder *builder, size_t i) {
  return i + 1 < builder->count &&
         builder->meshed[i + 1] & sl_same(builder->walls[i].b, builder->walls[i + 1].a);
}

static bool list_wall_ends(mesh_builder *builder) {
  const sl_wall *walls = builder->walls;
  if (!SL_RESERVE(builder->editor.allocator, builder->ends, 2 * builder->count)) return false;
  for (size_t i = 0; i < builder->count; i++)
    builder->meshed[i] =
        !sl_wall_is_round(&walls[i]) && !is_too_fine(walls[i].a) && !is_too_fine(walls[i].b);
  uint32_t count = 0;
  for (size_t i = 0; i < builder->count; i++) {
    if (!builder->meshed[i]) continue;
    builder->ends.items[count] = walls[i].a;
    builder->ends.items[count + 1] = walls[i].b;
    count += 2 - leads_into_next(builder, i);
  }
  builder->ends.count = count;
  return true;
}

// Makes a corner of each place where walls end, with room for four more.
static bool number_corners(mesh_builder *builder) {
  const sl_allocator *allocator = builder->editor.allocator;
  sl_mesh *mesh = &builder->editor.mesh;
  size_t count = builder->ends.count;
  if (!SL_RESERVE(allocator, builder->order, count) ||
      !sl_order_by_place(allocator, builder->ends.items, count, builder->order.items) ||
      !SL_RESERVE(allocator, builder->corners, count) ||
      !SL_RESERVE(allocator, mesh->vertices, count + 4))
    return false;
  uint32_t corner = 0;
  sl_vec2 previous = builder->ends.items[builder->order.items[0]];
  for (size_t i = 0; i < count; i++) {
    uint32_t end = builder->order.items[i];
    corner += !sl_same(builder->ends.items[end], previous);
    mesh->vertices.items[corner] = previous = builder->ends.items[end];
    builder->corners.items[end] = corner;
  }
  mesh->vertices.count = corner + 1;
  builder->corners.count = count;
  SL_FREE_ARRAY(allocator, builder->ends);
  SL_FREE_ARRAY(allocator, builder->order);
  return true;
}

static void frame_corners(sl_mesh *mesh, const sl_allocator *allocator) {
  sl_box *frame = &mesh->frame;
  sl_box box = sl_box_empty();
  for (size_t i = 0; i < mesh->vertices.count; i++) box = sl_box_with(box, mesh->vertices.items[i]);
  double size = sl_max(sl_magnitude(box.min), sl_magnitude(box.max));
  *frame = sl_box_padded(box, sl_magnitude(sl_sub(box.max, box.min)) + size * 0x1p-40 + 1e-30);
  double width = sl_magnitude(sl_sub(frame->max, frame->min));
  mesh->cross_error = 2 * SL_CROSS_ERROR * width * sl_max(width, 1);
  const sl_vec2 corners[4] = {
      frame->min, {frame->max.x, frame->min.y}, frame->max, {frame->min.x, frame->max.y}};
  for (int i = 0; i < 4; i++) mesh->vertices.items[mesh->vertices.count++] = corners[i];
  SL_TRIM(allocator, mesh->vertices);
}

static bool insert_walls(mesh_builder *builder) {
  enum { AHEAD = 128 };
  builder->editor.spare_steps = 32 * builder->count + 100000;
  const uint32_t *ends = builder->corners.items;
  const uint32_t *last = ends + builder->corners.count;
  for (uint32_t i = 0; i < builder->count; i++) {
    if (!builder->meshed[i]) continue;
    if (last - ends > AHEAD) sl_draft_prefetch(&builder->editor, ends[AHEAD]);
    if (!sl_draft_add_wall(&builder->editor, i, ends[0], ends[1], &builder->meshed[i]))
      return false;
    ends += 2 - leads_into_next(builder, i);
  }
  SL_TRIM(builder->editor.allocator, builder->editor.mesh.stacks);
  return true;
}

static bool mesh_listed_walls(mesh_builder *builder) {
  sl_mesh_editor *editor = &builder->editor;
  if (!number_corners(builder)) return false;
  frame_corners(&editor->mesh, editor->allocator);
  return sl_draft_triangulate(editor) && insert_walls(builder) && sl_draft_shorten(editor);
}

bool sl_mesh_build(sl_mesh *mesh, const sl_allocator *allocator, const sl_wall *walls, size_t count,
                   bool *meshed) {
  mesh_builder builder = {.editor = {.allocator = allocator}, .walls = walls, .count = count};
  builder.meshed = meshed;
  bool built = list_wall_ends(&builder) && (!builder.ends.count || mesh_listed_walls(&builder));
  *mesh = builder.editor.mesh;
  SL_FREE_ARRAY(allocator, builder.ends);
  SL_FREE_ARRAY(allocator, builder.order);
  SL_FREE_ARRAY(allocator, builder.corners);
  SL_FREE_ARRAY(allocator, builder.editor.slots);
  SL_FREE_ARRAY(allocator, builder.editor.rim);
  SL_FREE_ARRAY(allocator, builder.editor.suspects);
  return built;
}

void sl_mesh_free(sl_mesh *mesh, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, mesh->links);
  SL_FREE_ARRAY(allocator, mesh->ends);
  SL_FREE_ARRAY(allocator, mesh->vertices);
  SL_FREE_ARRAY(allocator, mesh->stacks);
  SL_FREE_ARRAY(allocator, mesh->start_levels);
  SL_FREE_ARRAY(allocator, mesh->starts);
}
