// A scene's life, and the obstacles' slots and ids.
#include "scene/geometry.h"
#include "scene/wide.h"

#include <string.h>

sl_scene *sl_scene_create(const sl_allocator *allocator) {
  sl_allocator chosen = sl_allocator_or_default(allocator);
  sl_scene *scene = sl_allocate(&chosen, 1, sizeof *scene);
  if (!scene) return NULL;
  // The logs' entries are most of the struct, and need no clearing.
  memset(scene, 0, offsetof(sl_scene, logs));
  for (int i = 0; i < 2; i++) scene->logs[i].count = scene->logs[i].forgotten = 0;
  scene->bounds = sl_box_empty();
  scene->pending.first = scene->pending.last = SL_NONE;
  scene->allocator = chosen;
  return scene;
}

void sl_scene_destroy(sl_scene *scene) {
  if (!scene) return;
  sl_allocator allocator = scene->allocator;
  for (size_t i = 0; i < scene->obstacles.count; i++)
    if (scene->obstacles.items[i].order) sl_geometry_free(&allocator, &scene->obstacles.items[i]);
  sl_statics_free(&scene->statics, &allocator);
  for (unsigned partition = 0; partition < SL_PARTITIONS; partition++)
    SL_FREE_ARRAY(&allocator, scene->trees[partition].nodes);
  SL_FREE_ARRAY(&allocator, scene->runs);
  SL_FREE_ARRAY(&allocator, scene->places);
  SL_FREE_ARRAY(&allocator, scene->pending.next);
  SL_FREE_ARRAY(&allocator, scene->free_slots);
  SL_FREE_ARRAY(&allocator, scene->groups);
  SL_FREE_ARRAY(&allocator, scene->obstacles);
  SL_FREE_ARRAY(&allocator, scene->wide_tree.nodes);
  SL_FREE_ARRAY(&allocator, scene->wide_places);
  sl_release(&allocator, scene, 1, sizeof *scene);
}

static void free_slot(sl_scene *scene, sl_obstacle *obstacle) {
  obstacle->order = 0;
  // A slot whose ids have run out is never used again.
  if (obstacle->id >= (1ULL << 53) - SL_MAX_OBSTACLES) return;
  scene->free_slots.items[scene->free_slots.count++] =
      (uint32_t)(obstacle - scene->obstacles.items);
}

static sl_status make_slot_available(sl_scene *scene) {
  size_t count = scene->obstacles.count;
  if (scene->free_slots.count) return SL_OK;
  if (count == SL_MAX_OBSTACLES) return SL_ERROR_LIMIT;
  if (!SL_RESERVE(&scene->allocator, scene->obstacles, count + 1) ||
      !SL_RESERVE(&scene->allocator, scene->free_slots, count + 1))
    return SL_ERROR_MEMORY;
  scene->obstacles.items[scene->obstacles.count++].id = count;
  free_slot(scene, &scene->obstacles.items[count]);
  return SL_OK;
}

// Adds the shape, or if that is NULL the tiles.
static sl_status add_obstacle(sl_scene *scene, const sl_shape *shape, const sl_tiles *tiles,
                              const sl_obstacle_options *options, sl_id *id) {
  sl_status status = make_slot_available(scene);
  if (status != SL_OK) return status;
  bool is_wide = !shape || sl_is_wide(shape, options);
  if (is_wide && !sl_reserve_wide(scene)) return SL_ERROR_MEMORY;
  sl_obstacle *obstacle =
      &scene->obstacles.items[scene->free_slots.items[scene->free_slots.count - 1]];
  sl_obstacle unused = *obstacle;
  *obstacle = (sl_obstacle){.id = unused.id + SL_MAX_OBSTACLES, .enabled = true};
  if (options) obstacle->options = *options;
  if (!obstacle->options.layers) obstacle->options.layers = 1;

  status = shape ? sl_geometry_set_shape(scene, obstacle, shape)
                 : sl_geometry_set_tiles(scene, obstacle, tiles);
  if (status != SL_OK) {
    *obstacle = unused;
    return status;
  }
  sl_set_wide(scene, obstacle, is_wide);
  scene->free_slots.count--;
  obstacle->order = ++scene->last_order;
  scene->obstacle_count++;
  scene->room_count += obstacle->options.room;
  sl_log_change(scene, obstacle->id, sl_box_empty(), sl_obstacle_extent(obstacle));
  if (id) *id = obstacle->id;
  return SL_OK;
}

sl_status sl_scene_add(sl_scene *scene, const sl_shape *shape, const sl_obstacle_options *options,
                       sl_id *id) {
  return add_obstacle(scene, shape, NULL, options, id);
}

sl_status sl_scene_add_tiles(sl_scene *scene, const sl_tiles *tiles,
                             const sl_obstacle_options *options, sl_id *id) {
  return add_obstacle(scene, NULL, tiles, options, id);
}

sl_status sl_scene_remove(sl_scene *scene, sl_id id) {
  sl_obstacle *obstacle = sl_find_obstacle(scene, id);
  if (!obstacle) return SL_ERROR_STALE_ID;
  sl_log_change(scene, id, sl_obstacle_extent(obstacle), sl_box_empty());
  sl_geometry_remove(scene, obstacle);
  sl_set_wide(scene, obstacle, false);
  scene->obstacle_count--;
  scene->room_count -= obstacle->options.room;
  free_slot(scene, obstacle);
  return SL_OK;
}

sl_status sl_scene_set_pose(sl_scene *scene, sl_id id, sl_vec2 position, double angle) {
  sl_obstacle *obstacle = sl_find_obstacle(scene, id);
  if (!obstacle) return SL_ERROR_STALE_ID;
  sl_status status = isfinite(angle) ? sl_point_check(position) : SL_ERROR_NOT_FINITE;
  if (status != SL_OK) return status;
  // Games set every pose every frame, and what has not moved should stay static.
  if (sl_same(position, sl_obstacle_position(obstacle)) && angle == sl_obstacle_angle(obstacle))
    return SL_OK;
  if ((!obstacle->placement && !sl_geometry_begin_posing(&scene->allocator, obstacle)) ||
      (obstacle->is_wide && !sl_reserve_wide(scene)))
    return SL_ERROR_MEMORY;
  sl_vec2 turn = sl_turn_of(angle);
  sl_box before = sl_obstacle_extent(obstacle);
  status = obstacle->tiles ? sl_geometry_pose_tiles(scene, obstacle, position, turn)
                           : sl_geometry_pose_shape(scene, obstacle, position, turn);
  if (status != SL_OK) return status;
  sl_set_wide(scene, obstacle, obstacle->is_wide);
  obstacle->placement->position = position;
  obstacle->placement->angle = angle;
  sl_log_change(scene, id, before, sl_obstacle_extent(obstacle));
  return SL_OK;
}

sl_status sl_scene_set_shape(sl_scene *scene, sl_id id, const sl_shape *shape) {
  sl_obstacle *obstacle = sl_find_obstacle(scene, id);
  if (!obstacle) return SL_ERROR_STALE_ID;
  bool is_wide = sl_is_wide(shape, &obstacle->options);
  if (is_wide && !sl_reserve_wide(scene)) return SL_ERROR_MEMORY;
  sl_box before = sl_obstacle_extent(obstacle);
  sl_status status = sl_geometry_set_shape(scene, obstacle, shape);
  if (status != SL_OK) return status;
  sl_set_wide(scene, obstacle, is_wide);
  sl_log_change(scene, id, before, sl_obstacle_extent(obstacle));
  return SL_OK;
}

sl_status sl_scene_set_cell(sl_scene *scene, sl_id id, uint32_t column, uint32_t row, bool solid) {
  sl_obstacle *obstacle = sl_find_obstacle(scene, id);
  return obstacle ? sl_geometry_set_cell(scene, obstacle, column, row, solid) : SL_ERROR_STALE_ID;
}

// Passes the obstacle's layers on to its runs, and returns the bounds of those that this switches
// on or off.
static sl_box spread_layers(sl_scene *scene, sl_obstacle *obstacle) {
  uint32_t count;
  const sl_outline *outlines = sl_obstacle_outlines(obstacle, &count);
  sl_box bounds = sl_box_empty();
  for (uint32_t i = 0; i < count; i++)
    bounds =
        sl_box_union(bounds, sl_set_run_layers(scene, &outlines[i], sl_active_layers(obstacle)));
  return bounds;
}

sl_status sl_scene_set_enabled(sl_scene *scene, sl_id id, bool enabled) {
  sl_obstacle *obstacle = sl_find_obstacle(scene, id);
  if (!obstacle) return SL_ERROR_STALE_ID;
  if (obstacle->enabled == enabled) return SL_OK;
  obstacle->enabled = enabled;
  sl_box bounds = spread_layers(scene, obstacle);
  sl_update_bounds(scene, enabled ? sl_box_empty() : bounds, enabled ? bounds : sl_box_empty());
  sl_box extent = sl_obstacle_extent(obstacle);
  sl_log_change(scene, id, enabled ? sl_box_empty() : extent, enabled ? extent : sl_box_empty());
  return SL_OK;
}

sl_status sl_scene_set_layers(sl_scene *scene, sl_id id, uint32_t layers) {
  sl_obstacle *obstacle = sl_find_obstacle(scene, id);
  if (!obstacle) return SL_ERROR_STALE_ID;
  if (!layers) layers = 1;
  if (obstacle->options.layers == layers) return SL_OK;
  obstacle->options.layers = layers;
  spread_layers(scene, obstacle);
  sl_log_change(scene, id, sl_obstacle_extent(obstacle), sl_obstacle_extent(obstacle));
  return SL_OK;
}

sl_status sl_scene_set_user(sl_scene *scene, sl_id id, uint64_t user) {
  sl_obstacle *obstacle = sl_find_obstacle(scene, id);
  if (!obstacle) return SL_ERROR_STALE_ID;
  obstacle->options.user = user;
  return SL_OK;
}
