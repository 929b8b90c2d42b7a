// The places along a ray where the material changes: the scene's outlines, and within a grid that
// has tile numbers, also the sides between solid cells of different materials.
#ifndef SL_VIEW_BOUNDARIES_H
#define SL_VIEW_BOUNDARIES_H

#include "view/state.h"

typedef enum sl_passage {
  SL_MEETS_OUTLINE, // The scene does not say whether the ray goes in or out.
  SL_ENTERS_TILE,
  SL_LEAVES_TILE,
  SL_STARTS_IN_TILE // At distance 0, where there is no wall.
} sl_passage;

typedef struct sl_boundary {
  sl_passage passage;
  sl_hit hit;    // It has a point and a normal only for SL_MEETS_OUTLINE.
  uint32_t tile; // As from sl_tile_of.
} sl_boundary;

// Returns whether to go on.
typedef bool sl_boundary_visitor(void *context, const sl_boundary *boundary);

// Also lists every obstacle at the point in view->around_start. False if memory runs out.
bool sl_find_ray_start(sl_view *view, const sl_scene *scene, const sl_filter *filter, sl_vec2 point,
                       sl_ray_start *start);

// Visits them from near to far. The ray's origin is the start's point.
void sl_each_boundary(const sl_view *view, const sl_scene *scene, const sl_filter *filter,
                      const sl_ray_start *start, const sl_ray *ray, sl_boundary_visitor *visit,
                      void *context);

// Whether the obstacle's solid holds the point that is a few roundings from `point` along
// `direction`.
bool sl_solid_lies_towards(const sl_obstacle_info *info, sl_vec2 point, sl_vec2 direction);
// Whether its solid lies all round the point, which is therefore not on its outline.
bool sl_solid_surrounds(const sl_obstacle_info *info, sl_vec2 point);

#endif
