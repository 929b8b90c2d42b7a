#include "path/pathfinder.h"

#include "scene/wide.h"
#include "sightline/sight.h"

sl_pathfinder *sl_pathfinder_create(const sl_scene *scene, const sl_filter *filter,
                                    const sl_allocator *allocator) {
  sl_allocator chosen = sl_allocator_or_default(allocator);
  sl_pathfinder *finder = sl_allocate(&chosen, 1, sizeof *finder);
  if (!finder) return NULL;
  *finder = (sl_pathfinder){.graph = {.version = sl_scene_version(scene)}};
  sl_terrain *terrain = &finder->graph.terrain;
  *terrain = (sl_terrain){scene, sl_filter_or_default(filter), .allocator = chosen};
  finder->search.graph = finder->probe.graph = &finder->graph;
  finder->hubs = &finder->own_hubs;
  finder->filter_count = terrain->filter.ignore_count;
  for (size_t i = 0; i < finder->filter_count; i++)
    SL_TERRAIN_PUSH(terrain, finder->ignored, terrain->filter.ignore_list[i]);
  terrain->filter.ignore_list = finder->ignored.items;
  finder->graph.region = sl_region_create(&chosen);
  if (finder->graph.region && !terrain->out_of_memory) return finder;
  sl_pathfinder_destroy(finder);
  return NULL;
}

void sl_pathfinder_destroy(sl_pathfinder *finder) {
  if (!finder) return;
  sl_allocator allocator = finder->graph.terrain.allocator;
  sl_graph_free(&finder->graph);
  sl_region_destroy(finder->graph.region);
  sl_free_search(&finder->search, &allocator);
  sl_free_search(&finder->probe, &allocator);
  sl_free_hub_labels(&finder->own_hubs, &allocator);
  sl_free_hub_query(&finder->hub_query, &allocator);
  SL_FREE_ARRAY(&allocator, finder->landmarks.owned);
  SL_FREE_ARRAY(&allocator, finder->ignored);
  SL_FREE_ARRAY(&allocator, finder->fixed_ignored);
  SL_FREE_ARRAY(&allocator, finder->places.ring);
  SL_FREE_ARRAY(&allocator, finder->start.places);
  SL_FREE_ARRAY(&allocator, finder->goal.places);
  SL_FREE_ARRAY(&allocator, finder->lines.points);
  SL_FREE_ARRAY(&allocator, finder->lines.pivots);
  SL_FREE_ARRAY(&allocator, finder->lines.pinches);
  SL_FREE_ARRAY(&allocator, finder->firsts);
  sl_release(&allocator, finder, 1, sizeof *finder);
}

sl_pathfinder *sl_pathfinder_share(const sl_pathfinder *source, const sl_allocator *allocator) {
  sl_filter filter = source->graph.terrain.filter;
  filter.ignore_list = source->ignored.items;
  filter.ignore_count = source->filter_count;
  sl_pathfinder *finder = sl_pathfinder_create(source->graph.terrain.scene, &filter, allocator);
  if (!finder) return NULL;
  sl_graph_share(&finder->graph, &source->graph);
  for (size_t i = 0; i < source->fixed_ignored.count; i++)
    SL_TERRAIN_PUSH(&finder->graph.terrain, finder->fixed_ignored, source->fixed_ignored.items[i]);
  finder->landmarks.rows = source->landmarks.rows;
  finder->hubs = source->hubs;
  finder->landmarks.unit = source->landmarks.unit;
  if (!finder->graph.terrain.out_of_memory) return finder;
  sl_pathfinder_destroy(finder);
  return NULL;
}

sl_status sl_pathfinder_optimize(sl_pathfinder *finder) {
  sl_status status = sl_prepare_for_walker(finder, &(sl_walker){0}, 0);
  if (status != SL_OK) return status;
  sl_graph_free(&finder->graph);
  finder->landmarks.rows = NULL;
  sl_free_hub_labels(&finder->own_hubs, &finder->graph.terrain.allocator);
  sl_free_hub_bounds(&finder->search.hub_bounds, &finder->graph.terrain.allocator);
  finder->hubs = &finder->own_hubs;
  if (sl_optimize_graph(&finder->graph, &finder->landmarks))
    sl_build_hub_labels(&finder->graph, &finder->own_hubs);
  finder->graph.is_edited = finder->graph.has_lost_walls = false;
  return finder->graph.terrain.out_of_memory ? SL_ERROR_MEMORY : SL_OK;
}

// ---- Walkers ----

static bool lists_id(const sl_id *ids, size_t count, sl_id id) {
  for (size_t i = 0; i < count; i++)
    if (ids[i] == id) return true;
  return false;
}

// Whether the obstacle is one that the graph would hold. If so, the graph forgets what saw it.
static bool forget_fixed_obstacle(sl_path_graph *graph, sl_id id) {
  const sl_obstacle *obstacle = sl_find_obstacle(graph->terrain.scene, id);
  if (!obstacle || obstacle->options.moving) return false;
  sl_graph_note_edit(graph, sl_obstacle_extent(obstacle));
  return true;
}

// To the graph, a fixed obstacle that only one of two walkers ignores has come or gone. There is
// room for the walker's ids.
static void change_fixed_ignored(sl_pathfinder *finder, const sl_walker *walker) {
  sl_id *ids = finder->fixed_ignored.items;
  size_t count = 0;
  for (size_t i = 0; i < finder->fixed_ignored.count; i++) {
    if (lists_id(walker->ignore_list, walker->ignore_count, ids[i])) ids[count++] = ids[i];
    else forget_fixed_obstacle(&finder->graph, ids[i]);
  }
  for (size_t i = 0; i < walker->ignore_count; i++) {
    sl_id id = walker->ignore_list[i];
    if (!lists_id(ids, count, id) && forget_fixed_obstacle(&finder->graph, id)) ids[count++] = id;
  }
  finder->fixed_ignored.count = count;
}

sl_status sl_prepare_for_walker(sl_pathfinder *finder, const sl_walker *walker, double size) {
  sl_terrain *terrain = &finder->graph.terrain;
  sl_status status = sl_length_check(walker->radius);
  if (status != SL_OK) return status;
  if (walker->ignore_count && !walker->ignore_list) return SL_ERROR_ARGUMENT;
  terrain->out_of_memory = false;
  finder->ignored.count = terrain->filter.ignore_count = finder->filter_count;
  terrain->filter.ignore_list = finder->ignored.items;
  sl_graph_catch_up(&finder->graph);
  if (!SL_TERRAIN_RESERVE(terrain, finder->fixed_ignored, walker->ignore_count) ||
      !SL_TERRAIN_RESERVE(terrain, finder->ignored, walker->ignore_count))
    return SL_ERROR_MEMORY;
  change_fixed_ignored(finder, walker);
  for (size_t i = 0; i < walker->ignore_count; i++)
    finder->ignored.items[finder->ignored.count++] = walker->ignore_list[i];
  terrain->filter.ignore_list = finder->ignored.items;
  terrain->filter.ignore_count = finder->ignored.count;

  terrain->radius = sl_flush_tiny(walker->radius);
  size += terrain->radius;
  terrain->margin = SL_PLACE_ERROR * (size > 0 ? size : 1);
  bool has_landmarks =
      finder->landmarks.rows && !finder->graph.has_lost_walls && !finder->fixed_ignored.count;
  finder->search.landmarks = finder->probe.landmarks = has_landmarks ? &finder->landmarks : NULL;
  bool has_hubs =
      finder->hubs->table.count && !finder->graph.is_edited && !finder->fixed_ignored.count;
  finder->search.hubs = has_hubs ? finder->hubs : NULL;
  return SL_OK;
}
