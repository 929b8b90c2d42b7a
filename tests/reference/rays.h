// Rays by brute force: every wall is tried, and every comparison is exact.
#ifndef TESTS_REFERENCE_RAYS_H
#define TESTS_REFERENCE_RAYS_H

#include "reference/walls.h"

// A point where a wall stops a ray.
typedef struct ref_isect {
  const ref_wall *wall;
  surd t;            // In lengths of the direction.
  long double value; // t, rounded.
  bool head_on;      // At the start, at an end of the edge, along it, or on a tangent.
  bool along;
  sl_vec2 at; // If head on to an edge: the point itself.
} ref_isect;

typedef struct ref_isects {
  ref_isect *items;
  size_t count, capacity;
} ref_isects;

// Refills `isects`, nearest first and then in the order of ties. Their numbers last until the
// caller's ex_release.
void ref_intersect_all(const ref_walls *walls, model_filter filter, sl_vec2 origin,
                       exact2 direction, ref_isects *isects);

// Which normals the rules allow.
enum { NORMAL_FACING = 1, NORMAL_BACK = 2 };

typedef struct ref_hit {
  const ref_wall *wall;
  uint32_t edge, cell;
  sl_vec2 point, facing, back;
  double distance, depth; // The depth is in lengths of the direction.
  bool leaving;           // From a circle's inside.
  unsigned normals;
} ref_hit;

// As sl_cast_all.
size_t ref_cast_all(const ref_walls *walls, model_filter filter, const sl_ray *ray, ref_hit *hits,
                    size_t capacity);
// As sl_sees.
bool ref_sees(const ref_walls *walls, model_filter filter, sl_vec2 from, sl_vec2 to);

#endif
