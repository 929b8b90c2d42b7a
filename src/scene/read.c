// Reading a scene's obstacles back.
#include "scene/tiles.h"

sl_status sl_scene_get(const sl_scene *scene, sl_id id, sl_obstacle_info *info) {
  const sl_obstacle *obstacle = sl_find_obstacle(scene, id);
  if (!obstacle) return SL_ERROR_STALE_ID;
  info->options = obstacle->options;
  info->enabled = obstacle->enabled;
  info->is_tiles = obstacle->tiles != NULL;
  info->position = sl_obstacle_position(obstacle);
  info->angle = sl_obstacle_angle(obstacle);
  info->bounds = obstacle->bounds;
  info->shape = obstacle->tiles ? (sl_shape){0} : sl_obstacle_shape(obstacle);
  info->tiles = obstacle->tiles ? obstacle->tiles->cells : (sl_tiles){0};
  return SL_OK;
}

uint32_t sl_scene_cell_at(const sl_scene *scene, sl_id id, sl_vec2 point) {
  const sl_obstacle *obstacle = sl_find_obstacle(scene, id);
  if (!obstacle || !obstacle->tiles || !sl_point_is_valid(point)) return SL_NO_CELL;
  return sl_nearest_solid_cell(obstacle->tiles, point);
}

sl_id sl_scene_next(const sl_scene *scene, sl_id previous) {
  size_t slot = previous == SL_NO_ID ? 0 : (size_t)(previous & (SL_MAX_OBSTACLES - 1)) + 1;
  for (; slot < scene->obstacles.count; slot++)
    if (scene->obstacles.items[slot].order) return scene->obstacles.items[slot].id;
  return SL_NO_ID;
}

sl_status sl_scene_each_edge(const sl_scene *scene, sl_id id,
                             void (*visit)(void *context, sl_vec2 a, sl_vec2 b, uint32_t edge),
                             void *context) {
  const sl_obstacle *obstacle = sl_find_obstacle(scene, id);
  if (!obstacle) return SL_ERROR_STALE_ID;
  if (obstacle->tiles) sl_tiles_each_edge(obstacle->tiles, visit, context);
  if (obstacle->tiles || obstacle->kind == SL_CIRCLE) return SL_OK;
  for (uint32_t i = obstacle->outline.first_run; i != SL_NONE; i = scene->runs.items[i].next) {
    const sl_run *run = &scene->runs.items[i];
    for (unsigned k = 0; k < run->count; k++) {
      sl_wall wall = sl_run_wall(run, k);
      if (!sl_run_skips(run, &wall)) visit(context, wall.a, wall.b, sl_wall_edge(&wall));
    }
  }
  return SL_OK;
}

sl_scene_summary sl_scene_summarize(const sl_scene *scene) {
  return (sl_scene_summary){scene->obstacle_count, scene->edge_count,
                            scene->pending_edge_count + scene->statics.retired.count,
                            scene->bounds};
}
