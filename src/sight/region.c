// Computing a region, copying it, and reading its outline.
#include "sight/region.h"

#include "base/heap_sort.h"

typedef struct owned_region {
  sl_region region;
  sl_region_workspace workspace;
} owned_region;

sl_region *sl_region_create(const sl_allocator *allocator) {
  sl_allocator chosen = sl_allocator_or_default(allocator);
  owned_region *owned = sl_allocate(&chosen, 1, sizeof *owned);
  if (!owned) return NULL;
  *owned = (owned_region){.region.workspace = &owned->workspace,
                          .workspace.query.builder.allocator = chosen};
  return &owned->region;
}

void sl_region_destroy(sl_region *region) {
  if (!region || !region->workspace) return;
  sl_region_workspace *workspace = region->workspace;
  sl_allocator allocator = workspace->query.builder.allocator;
  sl_free_query(&workspace->query);
  SL_FREE_ARRAY(&allocator, workspace->order);
  SL_FREE_ARRAY(&allocator, workspace->points);
  SL_FREE_ARRAY(&allocator, workspace->edges);
  SL_FREE_ARRAY(&allocator, workspace->shadows);
  sl_release(&allocator, region, 1, sizeof(owned_region));
}

// ---- Computing ----

static bool has_open_span(const sl_visibility_query *query) {
  const sl_span *spans = query->builder.envelope.spans.items;
  for (uint32_t i = SL_FIRST_SPAN; query->may_be_open && i != SL_END_SPAN; i = spans[i].next)
    if (spans[i].wall == SL_RANGE_WALL) return true;
  return false;
}

// Ends the view at the clip box and the range, or where nothing else would, at the scene's bounds.
static void enclose_view(sl_region *region) {
  sl_visibility_query *query = &region->workspace->query;
  sl_envelope_builder *builder = &query->builder;
  const sl_vec2 eye = builder->envelope.eye;
  bool has_range = builder->envelope.walls.items[SL_RANGE_WALL].b.x < HUGE_VAL;
  if (region->has_clip || (!has_range && has_open_span(query))) {
    sl_insert_box(builder, region->has_clip ? sl_box_with(region->clip, eye) : query->bounds);
    sl_finish_envelope(builder);
  }
  if (has_range && !builder->out_of_memory) sl_cut_at_range(builder);
  if (region->has_clip && !sl_box_holds(region->clip, eye) && !builder->out_of_memory)
    sl_block_outside_clip(region);
}

sl_status sl_visibility(const sl_scene *scene, const sl_eye *eye, const sl_filter *filter,
                        sl_region *region) {
  sl_region_workspace *workspace = region->workspace;
  if (!workspace) return SL_ERROR_ARGUMENT;
  region->count = region->entry_count = 0;
  region->bulge = 0;
  sl_status status = sl_eye_check(eye);
  if (status != SL_OK) return status;
  if (eye->clip)
    region->clip =
        (sl_box){sl_flush_tiny_point(eye->clip->min), sl_flush_tiny_point(eye->clip->max)};
  region->has_clip = eye->clip != NULL;
  region->eye = *eye;
  region->eye.clip = NULL;

  const sl_envelope_builder *builder = &workspace->query.builder;
  sl_eye stored_eye = sl_region_eye(region);
  if (sl_run_query(&workspace->query, scene, &stored_eye, filter,
                   &(sl_query_options){.first_direction = {1, 0}})) {
    enclose_view(region);
    if (!builder->out_of_memory) sl_draw_outline(region);
  }
  region->arrays =
      (sl_region_arrays){builder->envelope, workspace->order.items, workspace->order.count,
                         workspace->points.items, workspace->edges.items};
  return builder->out_of_memory ? SL_ERROR_MEMORY : SL_OK;
}

sl_status sl_visibility_batch(const sl_scene *scene, const sl_eye *eyes, size_t count,
                              const sl_filter *filter, sl_region *const *regions) {
  sl_status status = SL_OK;
  for (size_t i = 0; i < count && status == SL_OK; i++)
    status = sl_visibility(scene, &eyes[i], filter, regions[i]);
  return status;
}

size_t sl_region_copy(const sl_region *region, void *memory, size_t size) {
  enum { ARRAYS = 5 };
  const sl_region_arrays arrays = region->count ? sl_arrays_of(region) : (sl_region_arrays){0};
  const sl_envelope *envelope = &arrays.envelope;
  // In the order that sl_arrays_of expects.
  const void *items[ARRAYS] = {arrays.points, arrays.edges, envelope->spans.items,
                               envelope->walls.items, arrays.order};
  const size_t sizes[ARRAYS] = {
      region->count * sizeof(sl_vec2), region->count * sizeof(sl_region_edge),
      envelope->spans.count * sizeof(sl_span), envelope->walls.count * sizeof(sl_wall),
      arrays.order_count * sizeof(uint32_t)};
  size_t needed = sizeof *region;
  for (int i = 0; i < ARRAYS; i++) needed += sizes[i];
  if (needed > size) return needed;
  sl_region *copy = memory;
  *copy = *region;
  copy->workspace = NULL;
  copy->arrays = arrays;
  char *end = (char *)(copy + 1);
  for (int i = 0; i < ARRAYS && region->count; end += sizes[i++]) memcpy(end, items[i], sizes[i]);
  return needed;
}

// ---- Reading the outline ----

const sl_vec2 *sl_region_points(const sl_region *region) {
  return region->count ? sl_arrays_of(region).points : NULL;
}

const sl_region_edge *sl_region_edges(const sl_region *region) {
  return region->count ? sl_arrays_of(region).edges : NULL;
}

size_t sl_region_count(const sl_region *region) { return region->count; }

double sl_region_area(const sl_region *region) {
  const sl_vec2 *points = sl_region_points(region);
  double twice = 0;
  for (size_t i = 2; i < region->count; i++)
    twice += sl_cross(sl_sub(points[i - 1], points[0]), sl_sub(points[i], points[i - 1]));
  return region->count ? sl_max(twice / 2 + region->bulge, 0) : 0;
}

sl_eye sl_region_eye(const sl_region *region) {
  sl_eye eye = region->eye;
  eye.clip = region->has_clip ? &region->clip : NULL;
  return eye;
}

static bool lit_id_precedes(void *ids, size_t i, size_t j) {
  return ((sl_id *)ids)[i] < ((sl_id *)ids)[j];
}

static void swap_lit_ids(void *context, size_t i, size_t j) {
  sl_id *ids = context;
  sl_id kept = ids[i];
  ids[i] = ids[j];
  ids[j] = kept;
}

// Sorts the ids, drops repeats, and returns how many are left.
static size_t sort_lit_ids(sl_id *ids, size_t count) {
  sl_heap_sort((sl_sortable){ids, lit_id_precedes, swap_lit_ids}, count);
  size_t kept = count > 0;
  for (size_t i = 1; i < count; i++)
    if (ids[i] != ids[kept - 1]) ids[kept++] = ids[i];
  return kept;
}

// How many of the sorted ids are below `id`.
static size_t rank_of_lit_id(const sl_id *ids, size_t count, sl_id id) {
  size_t low = 0;
  for (size_t high = count; low < high;) {
    size_t middle = (low + high) / 2;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

// The first few ids are put in their places as they come. The rest are appended, and sorted once
// the array is full or the edges end, since moving the others up each time would be quadratic.
size_t sl_region_obstacles(const sl_region *region, sl_id *ids, size_t capacity) {
  enum { MOST_IDS_TO_MOVE = 512 };
  const sl_region_edge *edges = sl_region_edges(region);
  size_t sorted = 0;
  size_t count = 0;
  sl_id latest = SL_NO_ID;
  for (size_t i = 0; i < region->count && sorted < capacity; i++) {
    if (edges[i].id == SL_NO_ID || edges[i].id == latest) continue;
    latest = edges[i].id;
    size_t rank = rank_of_lit_id(ids, sorted, latest);
    if (rank < sorted && ids[rank] == latest) continue;
    if (sorted < MOST_IDS_TO_MOVE) {
      memmove(ids + rank + 1, ids + rank, (sorted - rank) * sizeof *ids);
      ids[rank] = latest;
      count = ++sorted;
    } else {
      ids[count++] = latest;
      if (count == capacity) count = sorted = sort_lit_ids(ids, count);
    }
  }
  return count > sorted ? sort_lit_ids(ids, count) : count;
}

size_t sl_region_walls(const sl_region *region, sl_wall_piece *pieces, size_t capacity) {
  const sl_vec2 *points = sl_region_points(region);
  const sl_region_edge *edges = sl_region_edges(region);
  size_t count = 0;
  for (size_t i = 0; i < region->count; i++) {
    if (edges[i].id == SL_NO_ID) continue;
    sl_vec2 end = points[i + 1 < region->count ? i + 1 : 0];
    if (count < capacity)
      pieces[count] = (sl_wall_piece){points[i], end, edges[i].id, edges[i].edge};
    count++;
  }
  return count;
}

size_t sl_region_triangle_fan(const sl_region *region, float *xy, size_t capacity) {
  const sl_vec2 *points = sl_region_points(region);
  size_t needed = region->count ? region->count + 2 : 0;
  for (size_t i = 0; i < needed && needed <= capacity; i++) {
    sl_vec2 p = i ? points[i <= region->count ? i - 1 : 0] : region->eye.position;
    xy[2 * i] = (float)p.x;
    xy[2 * i + 1] = (float)p.y;
  }
  return needed;
}
