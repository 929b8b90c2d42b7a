// A light's mesh is a list of polygons, and the share of the light at a point is the sum of their
// values there. The region has the value 1. Each half of a penumbra adds to it or takes from it.
// The polygons in walls overlap nothing. All points are measured from the light's position.
#ifndef SL_LIGHT_LIGHT_MESH_H
#define SL_LIGHT_LIGHT_MESH_H

#include "base/memory.h"
#include "light/convex.h"
#include "sightline/light.h"

// A polygon's value, as sl_light_vertex describes it.
typedef struct sl_shading {
  sl_affine offset, along, across, weight;
} sl_shading;

// A fan of triangles about its first point.
typedef struct sl_light_polygon {
  uint32_t first, count;
  sl_box bounds;
  sl_shading shading;
} sl_light_polygon;

// A soft light's cone fades inwards from each edge, over `width`. A width of 0 means no such fade.
typedef struct sl_cone_fade {
  sl_vec2 axis;
  sl_vec2 edge; // The cosine and sine of half the cone.
  double width;
} sl_cone_fade;

struct sl_light_mesh {
  sl_allocator allocator;
  SL_ARRAY(sl_vec2) points;
  SL_ARRAY(sl_light_polygon) polygons;
  sl_box bounds;
  sl_vec2 position;
  double range; // Polygons may reach past it, and count for nothing there.
  sl_cone_fade cone;
  uint64_t scene_version;
  sl_box depends_on; // In the world: no edit outside it changes the mesh.
};

void sl_light_mesh_free_arrays(sl_light_mesh *mesh);

SL_INLINE sl_shading sl_shading_even(double weight) {
  return (sl_shading){.along = sl_affine_constant(1), .weight = sl_affine_constant(weight)};
}

SL_INLINE bool sl_shading_is_full(const sl_shading *shading) {
  return sl_magnitude(shading->offset.gradient) == 0 && shading->offset.constant == 0 &&
         sl_magnitude(shading->weight.gradient) == 0 && shading->weight.constant == 1;
}

SL_INLINE float sl_float_clamp(float value, float low, float high) {
  value = value > low ? value : low;
  return value < high ? value : high;
}

// The share of a half disc that lies beyond a chord at t radii from its centre is
// 1 - 2 (t sqrt(1 - t^2) + asin t) / pi. This follows it to within 0.003.
SL_INLINE float sl_half_disc_share(float t) {
  t = sl_float_clamp(t, 0, 1);
  return (1 - t) * sqrtf(1 - t) * (1 + 0.21F * t);
}

SL_INLINE double sl_shading_at(const sl_shading *shading, sl_vec2 p) {
  sl_vec2 apart = {sl_affine_at(shading->along, p), sl_affine_at(shading->across, p)};
  double length = sl_length(apart);
  double t = length > 0 ? sl_clamp(sl_affine_at(shading->offset, p) / length, 0, 1) : 0;
  return sl_affine_at(shading->weight, p) * sl_half_disc_share((float)t);
}

// Near the apex the fade narrows, so that the middle of the cone is always fully lit.
SL_INLINE double sl_cone_fade_at(const sl_cone_fade *cone, sl_vec2 p) {
  sl_vec2 folded = {sl_dot(cone->axis, p), fabs(sl_cross(cone->axis, p))};
  double distance = sl_length(p);
  double inside = sl_dot(folded, cone->edge) < 0 ? distance : sl_cross(folded, cone->edge);
  double width = sl_min(cone->width, distance * (cone->edge.x > 0 ? cone->edge.y : 1) / 2);
  return width > 0 ? sl_clamp(inside / width, 0, 1) : 1;
}

#endif
