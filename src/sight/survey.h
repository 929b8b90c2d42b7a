// Works out an eye's horizon, for regions and fans alike:
//   expand.c  reads the meshed walls off the mesh,
//   gather.c  fetches the other walls from near to far, skipping what is already hidden,
//   chains.c  and merge.c lay out each kind of wall, for paint.c to put into the horizon, and
//   on_wall.c shuts the directions that lead into a solid which the eye is on.
#ifndef SL_SIGHT_SURVEY_H
#define SL_SIGHT_SURVEY_H

#include "scene/state.h"
#include "sight/buckets.h"
#include "sightline/sight.h"

// A part of the view that is on its way through the mesh.
typedef struct sl_wedge {
  sl_vec2 direction; // Of its first edge. Its last is the next wedge's first.
  struct sl_wedge *next;
  sl_link link;          // That it has reached.
  const sl_vec2 *corner; // That the first edge passes through, or NULL if `direction` is exact.
} sl_wedge;

// A wedge that waits to cross a triangle. The copy of its link saves waiting for two loads.
typedef struct sl_stride {
  sl_link link;
  sl_wedge *wedge;
} sl_stride;

// A tree node's boxes as the eye has them, waiting their turn.
typedef struct sl_waiting {
  float first_key[SL_TREE_WIDTH], last_key[SL_TREE_WIDTH], nearest[SL_TREE_WIDTH];
  uint32_t next[SL_TREE_WIDTH];
  const sl_tree *tree;
  const sl_node *node;
} sl_waiting;

// One way along an outline from an eye that is on it.
typedef struct sl_spoke {
  sl_bearing bearing;
  sl_id id;
} sl_spoke;

typedef struct sl_survey {
  sl_horizon horizon;
  const sl_scene *scene;
  sl_filter filter;
  double range;
  bool is_cone;
  bool is_empty;      // The eye sees nothing at all, and there are no spans.
  bool has_opening;   // Some span may have no wall.
  bool is_on_outline; // Or may be.
  bool is_measured;   // By sl_measure_horizon.
  bool out_of_memory;

  sl_buckets buckets;   // None until something is merged.
  double stale_keys[2]; // The first and last of those merged since the buckets were refreshed.
  size_t span_count;
  uint32_t late_span; // Until there are hints: a span that is near the end.

  // If wanted: keys at which a lone ray might hit something other than its span's wall.
  bool wants_needles;
  bool has_graze; // There is such a key that is not listed.
  SL_ARRAY(double) needles;

  SL_ARRAY(sl_wedge) wedges;
  SL_ARRAY(sl_stride) queue;
  SL_ARRAY(sl_waiting) waiting;
  SL_ARRAY(sl_spoke) spokes;
  sl_allocator allocator;
} sl_survey;

// SL_RESERVE that remembers a failure, so that the steps need not pass one up.
#define SL_SURVEY_RESERVE(survey, array, needed)                                                   \
  (SL_RESERVE(&(survey)->allocator, (survey)->array, needed) || !((survey)->out_of_memory = true))

sl_status sl_eye_check(const sl_eye *eye);

// Surveys from a valid eye, all round from `first_edge` or else over its cone. Its clip box only
// limits how far to look.
void sl_survey_run(sl_survey *survey, const sl_scene *scene, const sl_eye *eye,
                   const sl_filter *filter, sl_vec2 first_edge);
void sl_survey_free(sl_survey *survey);

// Whether `one` wins a tie with `other`. A wall of no obstacle loses.
bool sl_wall_outranks(const sl_scene *scene, const sl_wall *one, const sl_wall *other);

SL_INLINE void sl_add_needle(sl_survey *survey, double key) {
  if (SL_SURVEY_RESERVE(survey, needles, survey->needles.count + 1))
    survey->needles.items[survey->needles.count++] = key;
}

// Starts a span of `wall` at a bearing within the span `index`, and returns it. There is room.
SL_INLINE uint32_t sl_split_span(sl_survey *survey, uint32_t index, const sl_bearing *bearing,
                                 uint32_t wall) {
  sl_span *spans = survey->horizon.spans.items;
  uint32_t added = (uint32_t)survey->horizon.spans.count++;
  spans[added] = (sl_span){*bearing, wall, spans[index].next, 0};
  survey->span_count++;
  return spans[index].next = added;
}

// Around the scene, the eye and the clip box, if there is one.
SL_INLINE sl_box sl_survey_extent(const sl_survey *survey, const sl_box *clip) {
  sl_box bounds = survey->scene->bounds;
  return sl_box_with(clip ? sl_box_union(bounds, *clip) : bounds, survey->horizon.eye);
}

// One of the four, as a wall of no obstacle that has the box on its left.
SL_INLINE sl_wall sl_box_side(sl_box box, uint32_t side) {
  const sl_vec2 corners[4] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
  return (sl_wall){corners[side], corners[(side + 1) % 4], SL_NO_ID, side, 0};
}

// ---- The steps ----

// Replaces the one empty span. The mesh surrounds the eye. Returns false, with the horizon as it
// was, if the trees will be quicker: many meshed walls are gone, or the triangles are slivers.
bool sl_expand(sl_survey *survey);
// From the trees of the homes up to and including this one.
void sl_gather(sl_survey *survey, sl_partition last_partition);
void sl_shut_solid_directions(sl_survey *survey);

// The mesh leaves out the keys, duals and distances, which a plain outline does not need.
void sl_measure_keys(sl_survey *survey);
void sl_measure_horizon(sl_survey *survey);
// Cuts the span where its wall crosses the seen wall `limit`. The pieces in which it is behind that
// go to one wall, and the rest to the other. There is room for two more spans.
void sl_cut_span(sl_survey *survey, uint32_t index, uint32_t limit, uint32_t if_behind,
                 uint32_t otherwise);
// Gives to the range whatever lies beyond it. Nothing may be merged after this.
void sl_merge_range(sl_survey *survey);
// Must come before the calls below. False if memory runs out.
bool sl_begin_merging(sl_survey *survey);
// A run of straight walls: those of its edges that have a bit, and without `needs_backs`, that the
// eye is on the free side of.
void sl_merge_run(sl_survey *survey, const sl_run *run, unsigned edges, bool needs_backs);
void sl_merge_circle(sl_survey *survey, const sl_wall *circle);
// All round, if the bearings are the same.
void sl_merge_blocked(sl_survey *survey, const sl_bearing *from, const sl_bearing *to);
// The sides of a box that holds the eye, as walls of no obstacle.
void sl_merge_box(sl_survey *survey, sl_box box);

// Makes what has been merged so far hide what is still to come.
void sl_end_merging_run(sl_survey *survey);

#endif
