// The vertices that a point sees among the fixed walls: the edges of a visibility graph. It looks
// through moving obstacles and one-way walls, and into any solid that the point is on.
#ifndef SL_SIGHT_VERTICES_H
#define SL_SIGHT_VERTICES_H

#include "base/memory.h"
#include "sightline/sight.h"

// Equal steps of pseudo-angle from +x.
enum { SL_VIEW_SECTORS = 64 };

// All zeros is empty. The arrays grow with the allocator of the region that is passed, and are the
// caller's to free.
typedef struct sl_vertices {
  // Every end of a wall that is in range and has no wall before it, in any order. There may be
  // repeats, hidden ends, and ends of walls that were looked through or have been removed.
  SL_ARRAY(sl_vec2) points;
  // So many of the first points are surely not hidden. If any is, the eye is on no fixed wall.
  size_t sure_count;
  SL_ARRAY(sl_id) circles; // Those that bound the view, perhaps repeated.
  bool skips_box;          // Set by a caller that does not need the next two fields.
  sl_box box;              // Around all that is seen. It may be infinite.
  // In each sector, nothing that is seen is further off than this, in x or in y.
  double depths[SL_VIEW_SECTORS];
  bool is_cut; // A finite range may end the view in some direction.
} sl_vertices;

// The eye is a valid point. `scratch` lends its working space, and is left empty. Fails only for
// lack of memory.
sl_status sl_visible_vertices(const sl_scene *scene, sl_vec2 eye, double range,
                              const sl_filter *filter, sl_region *scratch, sl_vertices *out);

#endif
