// Computing a region, and reading its outline.
#include "sight/region.h"

#include <string.h>

sl_region *sl_region_create(const sl_allocator *allocator) {
  sl_allocator chosen = sl_allocator_or_default(allocator);
  sl_region *region = sl_allocate(&chosen, 1, sizeof *region);
  if (region) *region = (sl_region){.survey = {.allocator = chosen}};
  return region;
}

void sl_region_destroy(sl_region *region) {
  if (!region) return;
  sl_allocator allocator = region->survey.allocator;
  sl_survey_free(&region->survey);
  SL_FREE_ARRAY(&allocator, region->order);
  SL_FREE_ARRAY(&allocator, region->shadows);
  SL_FREE_ARRAY(&allocator, region->ring.points);
  SL_FREE_ARRAY(&allocator, region->ring.edges);
  sl_release(&allocator, region, 1, sizeof *region);
}

static bool has_open_span(const sl_survey *survey) {
  const sl_span *spans = survey->horizon.spans.items;
  for (uint32_t i = SL_SPAN_FIRST; survey->has_opening && i != SL_SPAN_LAST; i = spans[i].next)
    if (spans[i].wall == SL_SEEN_RANGE) return true;
  return false;
}

// Ends the view at the clip box and the range, or where nothing else would, at the scene's bounds.
static void enclose_view(sl_region *region) {
  sl_survey *survey = &region->survey;
  bool has_range = survey->horizon.walls.items[SL_SEEN_RANGE].wall.b.x < HUGE_VAL;
  if ((region->eye.clip || (!has_range && has_open_span(survey))) && sl_begin_merging(survey))
    sl_merge_box(survey, sl_box_with(region->eye.clip ? region->clip : survey->scene->bounds,
                                     survey->horizon.eye));
  if (has_range && !survey->out_of_memory) sl_merge_range(survey);
  if (sl_eye_is_outside_clip(region) && !survey->out_of_memory) sl_block_outside_clip(region);
}

sl_status sl_visibility(const sl_scene *scene, const sl_eye *eye, const sl_filter *filter,
                        sl_region *region) {
  region->count = 0;
  region->bulge = 0;
  region->entry_count = 0;
  sl_status status = sl_eye_check(eye);
  if (status != SL_OK) return status;
  region->eye = *eye;
  region->arc_step =
      sqrt(8 * (eye->arc_tolerance > 0 ? sl_clamp(eye->arc_tolerance, 1e-9, 0.25) : 1e-3));
  if (eye->clip)
    region->clip =
        (sl_box){sl_flush_tiny_point(eye->clip->min), sl_flush_tiny_point(eye->clip->max)};
  if (eye->clip) region->eye.clip = &region->clip;

  sl_survey *survey = &region->survey;
  sl_survey_run(survey, scene, &region->eye, filter, (sl_vec2){1, 0});
  if (!survey->is_empty && !survey->out_of_memory) enclose_view(region);
  if (!survey->is_empty && !survey->out_of_memory) sl_draw_outline(region);

  if (!survey->out_of_memory) return SL_OK;
  region->count = 0;
  return SL_ERROR_MEMORY;
}

sl_status sl_visibility_batch(const sl_scene *scene, const sl_eye *eyes, size_t count,
                              const sl_filter *filter, sl_region *const *regions) {
  sl_status status = SL_OK;
  for (size_t i = 0; i < count && status == SL_OK; i++)
    status = sl_visibility(scene, &eyes[i], filter, regions[i]);
  return status;
}

const sl_vec2 *sl_region_points(const sl_region *region) {
  return region->count ? region->ring.points.items : NULL;
}

const sl_region_edge *sl_region_edges(const sl_region *region) {
  return region->count ? region->ring.edges.items : NULL;
}

size_t sl_region_count(const sl_region *region) { return region->count; }
double sl_region_area(const sl_region *region) {
  if (!region->count) return 0;
  const sl_vec2 *points = region->ring.points.items;
  double twice = 0;
  for (size_t i = 2; i < region->count; i++)
    twice += sl_cross(sl_sub(points[i - 1], points[0]), sl_sub(points[i], points[i - 1]));
  return sl_max(twice / 2 + region->bulge, 0);
}
sl_eye sl_region_eye(const sl_region *region) { return region->eye; }

// Keeps the list sorted, so that looking an id up takes a binary search.
size_t sl_region_obstacles(const sl_region *region, sl_id *ids, size_t capacity) {
  const sl_region_edge *edges = sl_region_edges(region);
  size_t count = 0;
  sl_id latest = SL_NO_ID;
  for (size_t i = 0; i < region->count && count < capacity; i++) {
    if (edges[i].id == SL_NO_ID || edges[i].id == latest) continue;
    latest = edges[i].id;
    size_t low = 0;
    for (size_t high = count; low < high;) {
      size_t middle = (low + high) / 2;
      if (ids[middle] < latest) low = middle + 1;
      else high = middle;
    }
    if (low < count && ids[low] == latest) continue;
    memmove(ids + low + 1, ids + low, (count++ - low) * sizeof *ids);
    ids[low] = latest;
  }
  return count;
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
