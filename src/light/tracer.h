// Tracing a light into a mesh takes four steps, each in a file of its own:
//   trace.c     adds the region, and lists the faces that it ends on;
//   penumbra.c  adds a wedge at each silhouette, and lists the faces that those end on;
//   inset.c     gives each face patches within its solid, from strips (whole.c: whole obstacles);
//   brightest.c adds the patches, each without the parts where another is brighter.
// Points are measured from the light's position, unless a comment says "in the world".
#ifndef SL_LIGHT_TRACER_H
#define SL_LIGHT_TRACER_H

#include "light/box_index.h"
#include "light/light_mesh.h"
#include "light/profile.h"
#include "scene/state.h"

// A straight piece of an outline.
typedef struct sl_light_edge {
  sl_vec2 a, b;
  sl_id id; // SL_NO_ID for a side of the tracer's box.
} sl_light_edge;

// A piece of outline that a polygon of the mesh ends on. The light is on its left.
typedef struct sl_lit_face {
  sl_vec2 a, b;
  sl_id id;
  sl_shading shading; // Of that polygon.
} sl_lit_face;

// A lit part of a solid. Its value is share * sl_half_disc_share(fade).
typedef struct sl_solid_patch {
  sl_convex polygon;
  sl_affine share, fade;
} sl_solid_patch;

// Where light has passed through an obstacle to its far side, which may rest on a tile grid.
typedef struct sl_lit_seam {
  sl_id id;
  sl_vec2 a, b, inwards;
  sl_affine share;
  sl_affine deep; // The depth from the lit face.
  double depth;   // The most that the obstacle allows.
} sl_lit_seam;

// An area that a mesh will be added to, as a fog is. Then only the union of the polygons matters:
// patches may overlap, do not fade, and are left out where the area already covers their box.
typedef struct sl_light_union {
  bool (*covers)(const void *context, sl_box box);
  const void *context;
} sl_light_union;

// Working memory, and the light in hand.
typedef struct sl_tracer {
  const sl_allocator *allocator;
  sl_region *region;
  sl_profile profile;
  sl_box_index index; // Of the edges, faces or patches, as each step needs.
  SL_ARRAY(sl_light_edge) edges;
  SL_ARRAY(sl_value_range) edge_distances; // From the light.
  SL_ARRAY(uint64_t) sector_edges; // For each 64 edges, a word for each sector: those that meet it.
  SL_ARRAY(sl_lit_face) faces;
  SL_ARRAY(uint64_t) face_sectors;              // For a soft light.
  SL_ARRAY(uint32_t) face_order, bucket_starts; // See sl_bucket_faces.
  SL_ARRAY(uint32_t) dim_faces;
  SL_ARRAY(sl_id) grids; // Those near the light.
  SL_ARRAY(sl_lit_seam) seams;
  SL_ARRAY(sl_solid_patch) patches;
  SL_ARRAY(sl_affine) brightnesses; // Of the patches.
  SL_ARRAY(sl_convex) fragments;
  SL_ARRAY(sl_vec2) fan;
  SL_ARRAY(double) cuts, crossings;
  SL_ARRAY(uint32_t) chosen;
  SL_ARRAY(uint8_t) flooded;

  const sl_scene *scene;
  sl_light light; // With its defaults filled in, its filter's too.
  sl_light_mesh *mesh;
  sl_box box;                 // Around the light and all that it may reach.
  sl_box clip;                // What the mesh is cut to.
  const sl_light_union *into; // NULL for a mesh that is drawn.
  bool failed;                // Memory ran out.
} sl_tracer;

// False if memory runs out; the tracer must be freed all the same.
bool sl_tracer_init(sl_tracer *tracer, const sl_allocator *allocator);
void sl_tracer_free(sl_tracer *tracer);

// As sl_trace_light. The light has been resolved.
sl_status sl_tracer_run(sl_tracer *tracer, const sl_scene *scene, const sl_light *light,
                        const sl_light_union *into, sl_light_mesh *mesh);

// ---- For the steps ----

// Makes room in one of the tracer's arrays, or marks it as failed.
#define SL_TRACER_RESERVE(tracer, array, needed)                                                   \
  (SL_RESERVE((tracer)->allocator, (tracer)->array, needed) || ((tracer)->failed = true, false))
#define SL_TRACER_PUSH(tracer, array, ...)                                                         \
  do {                                                                                             \
    if (SL_TRACER_RESERVE(tracer, array, (tracer)->array.count + 1))                               \
      (tracer)->array.items[(tracer)->array.count++] = __VA_ARGS__;                                \
  } while (0)

// A length that counts as none, near this point. A computed point is off by at most 1e-13 of the
// largest coordinate (docs/rules.md), and this is 36 times that.
SL_INLINE double sl_tracer_slack(const sl_tracer *tracer, sl_vec2 p) {
  return 0x1p-38 * (sl_magnitude(tracer->light.eye.position) + sl_magnitude(p));
}

// A face shorter than this many slacks has no direction to speak of, and faces this close meet.
#define SL_FACE_SLACKS 1024

SL_INLINE sl_box sl_box_moved(sl_box box, sl_vec2 by) {
  return (sl_box){sl_add(box.min, by), sl_add(box.max, by)};
}

SL_INLINE bool sl_obstacle_is_round(const sl_obstacle *obstacle) {
  return !obstacle->tiles && obstacle->kind == SL_CIRCLE;
}

// Adds a fan about its first point to the mesh.
void sl_tracer_add_fan(sl_tracer *tracer, const sl_vec2 *points, size_t count,
                       const sl_shading *shading);

// Fills `edges` with those that may meet the box and stop this light: of the obstacles that
// `wanted` accepts, or of all if it is NULL. A circle comes as chords.
typedef bool sl_obstacle_test(const void *context, const sl_obstacle *obstacle);
void sl_tracer_gather(sl_tracer *tracer, sl_box box, sl_obstacle_test *wanted, const void *context);
// The same, but keeps those that are there.
void sl_tracer_gather_more(sl_tracer *tracer, sl_box box, sl_obstacle_test *wanted,
                           const void *context);

// Fills `grids` with those that may stop this light.
void sl_tracer_gather_grids(sl_tracer *tracer);

// Sorts the faces into buckets by obstacle, and keeps their order. Otherwise a forest would have
// every face compared with every other. False if memory runs out.
bool sl_bucket_faces(sl_tracer *tracer);

// The bucket's start in `face_order`, and after that its end. Other obstacles may share it.
SL_INLINE uint32_t *sl_face_bucket(const sl_tracer *tracer, sl_id id) {
  return tracer->bucket_starts.items + (uint32_t)id % (uint32_t)tracer->faces.count;
}

// As sl_box_index_begin, for the tracer's index, but marks it as failed.
SL_INLINE bool sl_tracer_begin_index(sl_tracer *tracer, size_t count) {
  tracer->failed |= !sl_box_index_begin(&tracer->index, count);
  return !tracer->failed;
}

// Sorts a few numbers.
void sl_sort_cuts(double *cuts, size_t count);

void sl_add_penumbras(sl_tracer *tracer);
void sl_inset_faces(sl_tracer *tracer);
void sl_cover_whole_obstacles(sl_tracer *tracer);
void sl_add_brightest_patches(sl_tracer *tracer);

#endif
