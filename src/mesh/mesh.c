// The steps of building a mesh, and finding a point in one.
#include "base/order.h"
#include "mesh/draft.h"

typedef struct mesh_builder {
  sl_draft draft;
  sl_wall_list list;
  bool *meshed;
  SL_ARRAY(sl_keyed) ends;     // Each is 2 * (index in the list), plus 1 for the wall's b.
  SL_ARRAY(uint32_t) vertices; // For each such number.
} mesh_builder;

// Below this, products underflow and the predicates might contradict each other.
static bool is_too_fine(sl_vec2 p) {
  return (p.x != 0 && fabs(p.x) < 1e-40) || (p.y != 0 && fabs(p.y) < 1e-40);
}

static const sl_wall *listed_wall(const mesh_builder *builder, size_t i) {
  return &builder->list.walls[builder->list.chosen[i]];
}

static bool is_meshed(const mesh_builder *builder, size_t i) {
  return builder->meshed[builder->list.chosen[i]];
}

// Most walls end where the next begins, and need no point of their own there.
static bool leads_into_next(const mesh_builder *builder, size_t i) {
  return i + 1 < builder->list.count && is_meshed(builder, i + 1) &&
         sl_same(listed_wall(builder, i)->b, listed_wall(builder, i + 1)->a);
}

static bool list_wall_ends(mesh_builder *builder) {
  size_t count = builder->list.count;
  if (!SL_RESERVE(builder->draft.allocator, builder->ends, 2 * count) ||
      !SL_RESERVE(builder->draft.allocator, builder->vertices, 2 * count))
    return false;
  for (size_t i = 0; i < count; i++)
    if (is_too_fine(listed_wall(builder, i)->a) || is_too_fine(listed_wall(builder, i)->b))
      builder->meshed[builder->list.chosen[i]] = false;
  for (uint32_t i = 0; i < count; i++) {
    if (!is_meshed(builder, i)) continue;
    builder->ends.items[builder->ends.count++] = (sl_keyed){listed_wall(builder, i)->a, 2 * i};
    if (!leads_into_next(builder, i))
      builder->ends.items[builder->ends.count++] =
          (sl_keyed){listed_wall(builder, i)->b, 2 * i + 1};
  }
  sl_order_by_place(builder->ends.items, builder->ends.count);
  return true;
}

static bool frame_points(mesh_builder *builder, sl_mesh *mesh) {
  sl_box *frame = &mesh->frame;
  sl_draft *draft = &builder->draft;
  if (!SL_RESERVE(draft->allocator, draft->points, builder->ends.count + 4)) return false;
  sl_box box = sl_box_empty();
  for (size_t i = 0; i < builder->ends.count; i++) {
    draft->points.items[draft->points.count++] = builder->ends.items[i].point;
    box = sl_box_with(box, builder->ends.items[i].point);
  }
  double size = sl_max(sl_magnitude(box.min), sl_magnitude(box.max));
  *frame = sl_box_padded(box, sl_magnitude(sl_sub(box.max, box.min)) + size * 0x1p-40 + 1e-30);
  double width = sl_magnitude(sl_sub(frame->max, frame->min));
  mesh->doubt = 2 * SL_CROSS_ERROR * width * sl_max(width, 1);
  const sl_vec2 corners[4] = {
      frame->min, {frame->max.x, frame->min.y}, frame->max, {frame->min.x, frame->max.y}};
  for (int i = 0; i < 4; i++) draft->points.items[draft->points.count++] = corners[i];
  return sl_draft_begin(draft);
}

// In rounds, each four times as dense as the last: every point then lands near the one before,
// among triangles of about the right size (Amenta, Choi and Rote, Incremental Constructions con
// BRIO, 2003).
static bool insert_points(mesh_builder *builder) {
  size_t count = builder->ends.count;
  size_t coarsest = 1;
  while (coarsest * 4 < count) coarsest *= 4;
  for (size_t stride = coarsest; stride > 0; stride /= 4)
    for (size_t i = 0; i < count; i += stride) {
      if (stride < coarsest && (i & (4 * stride - 1)) == 0) continue;
      uint32_t *vertex = &builder->vertices.items[builder->ends.items[i].index];
      *vertex = (uint32_t)i;
      if (!sl_draft_add_vertex(&builder->draft, vertex)) return false;
    }
  return true;
}

static bool insert_walls(mesh_builder *builder) {
  SL_FREE_ARRAY(builder->draft.allocator, builder->ends);
  builder->draft.spare_steps = 32 * builder->list.count + 100000;
  for (size_t i = 0; i < builder->list.count; i++) {
    if (!is_meshed(builder, i)) continue;
    uint32_t wall = builder->list.chosen[i];
    const uint32_t *ends = &builder->vertices.items[2 * i];
    uint32_t to = ends[1 + leads_into_next(builder, i)];
    if (!sl_draft_add_wall(&builder->draft, wall, ends[0], to, &builder->meshed[wall]))
      return false;
  }
  return true;
}

static bool find_starts(sl_mesh *mesh, const sl_allocator *allocator, const sl_grid *grid) {
  if (!SL_RESERVE(allocator, mesh->starts, grid->cells.count)) return false;
  uint32_t triangle = 0;
  for (size_t i = 0; i < grid->levels.count; i++) {
    const sl_grid_level *level = &grid->levels.items[i];
    for (int32_t row = 0; row < level->rows; row++)
      for (int32_t k = 0; k < level->columns; k++) {
        int32_t column = row % 2 ? level->columns - 1 - k : k; // To and fro keeps the walks short.
        sl_vec2 middle =
            sl_step(level->corner, (sl_vec2){column + 0.5, row + 0.5}, 1 / level->cells_per_unit);
        unsigned on_sides;
        bool is_border = row == 0 || row == level->rows - 1 || k == 0 || k == level->columns - 1;
        if (!is_border && sl_mesh_surrounds(mesh, middle))
          triangle = sl_mesh_locate(mesh, triangle, middle, &on_sides);
        mesh->starts.items[level->first_cell + (uint32_t)(row * level->columns + column)] =
            triangle;
      }
  }
  return true;
}

bool sl_mesh_build(sl_mesh *mesh, const sl_allocator *allocator, sl_wall_list list,
                   const sl_grid *grid, bool *meshed) {
  mesh_builder builder = {.draft = {.allocator = allocator}, .list = list};
  builder.meshed = meshed;
  sl_draft *draft = &builder.draft;
  bool built = list_wall_ends(&builder);
  if (built && builder.ends.count)
    built = frame_points(&builder, mesh) && insert_points(&builder) && insert_walls(&builder) &&
            sl_draft_shorten(draft) && sl_draft_pack(draft, mesh) &&
            find_starts(mesh, allocator, grid);
  SL_FREE_ARRAY(allocator, builder.ends);
  SL_FREE_ARRAY(allocator, builder.vertices);
  SL_FREE_ARRAY(allocator, draft->points);
  SL_FREE_ARRAY(allocator, draft->leaving);
  SL_FREE_ARRAY(allocator, draft->halves);
  SL_FREE_ARRAY(allocator, draft->top_owner);
  SL_FREE_ARRAY(allocator, draft->owners);
  SL_FREE_ARRAY(allocator, draft->work);
  return built;
}

void sl_mesh_free(sl_mesh *mesh, const sl_allocator *allocator) {
  SL_FREE_ARRAY(allocator, mesh->links);
  SL_FREE_ARRAY(allocator, mesh->ends);
  SL_FREE_ARRAY(allocator, mesh->corners);
  SL_FREE_ARRAY(allocator, mesh->stacks);
  SL_FREE_ARRAY(allocator, mesh->starts);
}

// A bit for each side of the triangle that the point is outside.
static SL_NOINLINE unsigned sides_outside(const sl_mesh *mesh, uint32_t first, sl_vec2 p,
                                          unsigned *on_sides) {
  unsigned outside = 0;
  for (unsigned j = 0; j < 3; j++) {
    int side =
        sl_orient(p, sl_mesh_corner(mesh, first + (j + 2) % 3), sl_mesh_corner(mesh, first + j));
    outside |= (unsigned)(side < 0) << j;
    *on_sides |= (unsigned)(side == 0) << j;
  }
  return outside;
}

uint32_t sl_mesh_locate(const sl_mesh *mesh, uint32_t start, sl_vec2 p, unsigned *on_sides) {
  for (uint32_t seed = start;;) {
    sl_vec2 a = sl_sub(sl_mesh_corner(mesh, start), p);
    sl_vec2 b = sl_sub(sl_mesh_corner(mesh, start + 1), p);
    sl_vec2 c = sl_sub(sl_mesh_corner(mesh, start + 2), p);
    const double sides[3] = {sl_cross(c, a), sl_cross(a, b), sl_cross(b, c)};
    unsigned outside =
        (unsigned)(sides[0] < 0) | (unsigned)(sides[1] < 0) << 1 | (unsigned)(sides[2] < 0) << 2;
    *on_sides = 0;
    if (SL_UNLIKELY(sl_min(fabs(sides[0]), sl_min(fabs(sides[1]), fabs(sides[2]))) <= mesh->doubt))
      outside = sides_outside(mesh, start, p, on_sides);
    if (!outside) return start;
    unsigned second = outside & (outside - 1);
    unsigned exit = sl_lowest_bit((sl_walk_coin(&seed) & (second != 0)) ? second : outside);
    start = sl_link_portal(mesh->links.items[start + exit]) & ~(SL_TRIANGLE_SLOTS - 1U);
  }
}
