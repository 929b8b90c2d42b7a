// The visibility query: builds the lower envelope of a scene's walls around an eye. Regions and
// fans are both read off its result. It has three steps:
//
//   expand.c   reads the meshed walls off the mesh, already in order;
//   gather.c   fetches all other walls from the trees, and inserts those that are not hidden;
//   on_wall.c  blocks the directions that lead into a solid whose outline the eye is on.
#ifndef SL_SIGHT_QUERY_H
#define SL_SIGHT_QUERY_H

#include "scene/state.h"
#include "sight/envelope/builder.h"
#include "sightline/sight.h"

typedef struct sl_query_options {
  sl_vec2 first_direction; // The unit vector at which a view all round starts.
  size_t most_spans;       // If not 0, the query may be abandoned once it has cost more than these.
  bool wants_corners;      // See the builder's `corners`.
  // Looks through moving obstacles and one-way walls, and into the solids that the eye is on.
  bool only_fixed_walls;
  bool takes_wedges; // If the mesh alone decides the view, its wedges will do in place of spans.
} sl_query_options;

// All zeros but for the builder's allocator is ready to run. Its arrays are kept for the next run.
typedef struct sl_visibility_query {
  sl_envelope_builder builder;
  const sl_scene *scene;
  sl_filter filter; // With its defaults filled in.
  sl_box bounds;    // Around the scene, the eye and the clip box.
  double reach;     // Nothing farther than this is in range and in the clip box.
  sl_query_options options;
  bool is_cone;
  bool is_abandoned;
  bool may_be_open; // Some span may have no wall.
  // If not NULL, there are no spans, but these wedges, in any order. Each has a vertex, and ends at
  // a wall that stops sight or at none.
  const struct sl_wedge *split_wedges;
  size_t split_count;

  // Working space, whose types belong to the steps.
  SL_ARRAY(struct sl_wedge) wedges;
  SL_ARRAY(struct sl_queued_wedge) queue, passing;
  SL_ARRAY(struct sl_viewed_node) nodes;
  SL_ARRAY(struct sl_incident_edge) incident_edges;
} sl_visibility_query;

// The boxes of a tree's node as the eye has them.
typedef struct sl_viewed_node {
  float first[SL_TREE_WIDTH], last[SL_TREE_WIDTH]; // Pseudo-angles. If first > last, the box wraps.
  float nearest[SL_TREE_WIDTH]; // Squared, in units of the depth buffer's extent.
  uint32_t next[SL_TREE_WIDTH]; // The next box in the queue, or SL_NONE.
  unsigned lanes;               // A bit for each box that may show.
  const sl_tree *tree;
  const sl_node *node;
} sl_viewed_node;

// One way along a solid's outline from an eye that is on it.
typedef struct sl_incident_edge {
  sl_exact_direction direction;
  sl_id id;
} sl_incident_edge;

// Rounded up.
SL_INLINE double sl_reach_squared(const sl_visibility_query *query) {
  return query->reach * query->reach * (1 + SL_PRODUCT_ERROR);
}

// False only if the query need not look at the trees, once it has crossed the mesh.
SL_INLINE bool sl_has_walls_outside_mesh(const sl_visibility_query *query) {
  const sl_scene *scene = query->scene;
  // Every dynamic edge is pending, unless its obstacle is `moving`.
  return scene->trees[SL_STATIC_UNMESHED].height ||
         (query->options.only_fixed_walls ? scene->pending_edge_count
                                          : scene->trees[SL_DYNAMIC].height);
}

sl_status sl_eye_check(const sl_eye *eye);

// Runs the query for a valid eye. The range and clip box only limit how far to look: the caller
// cuts the envelope. Returns whether there is a finished envelope or, with `takes_wedges`, perhaps
// `split_wedges` in its place. If not, the view is empty, the query was abandoned, or the builder
// is out of memory.
bool sl_run_query(sl_visibility_query *query, const sl_scene *scene, const sl_eye *eye,
                  const sl_filter *filter, const sl_query_options *options);
void sl_free_query(sl_visibility_query *query);

// The rule for ties in docs/rules.md. A wall of no obstacle loses. `scene` is an sl_scene.
bool sl_is_seen_in_tie(const void *scene, const sl_wall *one, const sl_wall *other);

// ---- The steps ----

// Fills an envelope that has no walls yet. The mesh surrounds the eye. Returns false, with the
// envelope as it was, if the trees will be quicker, the query is abandoned or memory runs out.
bool sl_expand(sl_visibility_query *query);
// `has_mesh_walls` says that sl_expand has succeeded.
void sl_gather(sl_visibility_query *query, bool has_mesh_walls);
void sl_block_solid_directions(sl_visibility_query *query);

#endif
