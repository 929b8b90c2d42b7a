// An obstacle's geometry: a copy of a shape (shape_geometry.c), or a tile grid (tile_geometry.c).
// Each call either succeeds or changes
// nothing, and leaves the scene's bounds right.
#ifndef SL_SCENE_GEOMETRY_H
#define SL_SCENE_GEOMETRY_H

#include "scene/runs.h"

// The unit vector that +x becomes. Most poses have no angle.
SL_INLINE sl_vec2 sl_turn_of(double angle) {
  return angle == 0 ? (sl_vec2){1, 0} : sl_direction(angle);
}

// Gives the obstacle a placement, which poses need. False if memory runs out.
bool sl_geometry_begin_posing(const sl_allocator *allocator, sl_obstacle *obstacle);

// Replaces whatever geometry the obstacle has.
sl_status sl_geometry_set_shape(sl_scene *scene, sl_obstacle *obstacle, const sl_shape *shape);
sl_status sl_geometry_pose_shape(sl_scene *scene, sl_obstacle *obstacle, sl_vec2 position,
                                 sl_vec2 turn);

// For an obstacle that has no geometry yet.
sl_status sl_geometry_set_tiles(sl_scene *scene, sl_obstacle *obstacle, const sl_tiles *tiles);
sl_status sl_geometry_pose_tiles(sl_scene *scene, sl_obstacle *obstacle, sl_vec2 position,
                                 sl_vec2 turn);
sl_status sl_geometry_set_cell(sl_scene *scene, sl_obstacle *obstacle, uint32_t column,
                               uint32_t row, bool solid);

// Takes the obstacle's runs out of the scene and frees its geometry.
void sl_geometry_remove(sl_scene *scene, sl_obstacle *obstacle);
// Frees the geometry alone, for a scene that is being destroyed.
void sl_geometry_free(const sl_allocator *allocator, sl_obstacle *obstacle);
void sl_tile_grid_free(const sl_allocator *allocator, sl_tile_grid *grid);

// sl_update_bounds, if the obstacle counts towards them.
SL_INLINE void sl_geometry_changed(sl_scene *scene, const sl_obstacle *obstacle, sl_box before,
                                   sl_box after) {
  if (obstacle->enabled) sl_update_bounds(scene, before, after);
}

#endif
