// Finding a point in a scene's mesh.
#ifndef SL_SCENE_LOCATE_H
#define SL_SCENE_LOCATE_H

#include "scene/state.h"

// The triangle that holds `p`, which the mesh surrounds. Bit j of `*on_edges` says that the point
// lies on its half-edge j.
uint32_t sl_locate_in_mesh(const sl_scene *scene, sl_vec2 p, unsigned *on_edges);

#endif
