// A question for a scene, as plain data; and random ones that aim at the awkward places.
#ifndef TESTS_SUPPORT_QUERY_H
#define TESTS_SUPPORT_QUERY_H

#include "reference/walls.h"
#include "support/lattice.h"

typedef enum query_kind {
  QUERY_CAST,     // sl_cast and sl_cast_all.
  QUERY_SEES,     // From the ray's origin to `target`.
  QUERY_BOUNCE,   // sl_bounce, and the same by hand.
  QUERY_FAN,      // sl_cast_fan.
  QUERY_REGION,   // Its area, outline and labels.
  QUERY_CONTAINS, // A region against the probes, which are points.
  QUERY_OVERLAPS, // A region against the probes.
  QUERY_KINDS
} query_kind;

enum { QUERY_PROBES = 8 };

typedef struct query {
  query_kind kind;
  model_filter filter;
  sl_ray ray;
  sl_vec2 target;
  sl_eye eye; // Without its clip box: see query_eye.
  bool clipped;
  sl_box clip;
  sl_spacing spacing;
  size_t count; // Of a fan's rays, or of probes.
  figure probes[QUERY_PROBES];
} query;

// The eye, which points to the query's clip box.
sl_eye query_eye(const query *q);
// True too if there is no clip box.
bool query_eye_is_in_box(const query *q);

// The places that a query may aim at.
typedef struct landmarks {
  const ref_walls *walls;
  size_t obstacles;
  const sl_scene *scene; // For starting where a ray has hit.
} landmarks;

void random_query(lattice *l, const landmarks *marks, query_kind kind, query *q);

#endif
