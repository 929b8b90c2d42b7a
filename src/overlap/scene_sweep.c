// A shape swept through a scene.
#include "overlap/obstacles.h"
#include "overlap/run_search.h"
#include "shape/sweep.h"
#include "sightline/overlap.h"

typedef struct scene_sweep {
  sl_run_search runs;
  const sl_obstacle *obstacle;
  sl_impact first;
} scene_sweep;

static bool beats_first_impact(const scene_sweep *sweep, sl_impact impact) {
  if (!sweep->obstacle) return true;
  sl_vec2 motion = sweep->runs.pairs.motion;
  if (sweep->obstacle == sweep->runs.obstacle)
    return sl_impact_precedes(&impact, &sweep->first, motion);
  // Between obstacles, their order breaks a tie in place of the normal.
  impact.normal = sweep->first.normal;
  return sweep->runs.obstacle->order < sweep->obstacle->order
             ? !sl_impact_precedes(&sweep->first, &impact, motion)
             : sl_impact_precedes(&impact, &sweep->first, motion);
}

static void offer_scene_impact(scene_sweep *sweep, const sl_impact *impact) {
  if (!beats_first_impact(sweep, *impact)) return;
  sweep->obstacle = sweep->runs.obstacle;
  sweep->first = *impact;
  sweep->runs.pairs.limit = sl_min(sweep->runs.pairs.limit, impact->time + impact->error);
}

static void sweep_at_wall(sl_pair_search *search, const sl_edge *edge, const sl_edge *wall) {
  scene_sweep *sweep = (scene_sweep *)search;
  sl_impact impact;
  if (!sl_is_room_rim(&sweep->runs, wall)) {
    if (sl_edges_impact(edge, search->motion, wall, &impact)) offer_scene_impact(sweep, &impact);
    return;
  }
  // A disc is convex, so an edge inside it reaches the rim with one of its ends first.
  for (int i = 0; i < 2; i++) {
    sl_edge end = {.a = i ? edge->b : edge->a, .radius = edge->radius};
    end.b = end.a;
    if (sl_rim_impact(&end, search->motion, wall, &impact)) offer_scene_impact(sweep, &impact);
  }
}

bool sl_sweep_scene(const sl_scene *scene, const sl_shape *shape, sl_vec2 motion,
                    const sl_filter *filter, sl_id *id, sl_contact *contact) {
  sl_contour_storage storage;
  const sl_contour *contour = sl_contour_of(shape, &storage);
  if (!contour || !sl_point_is_valid(motion)) return false;
  sl_filter admitted = sl_filter_or_default(filter);
  sl_vec2 shared;
  const sl_obstacle *touched = sl_first_overlapping(scene, contour, &admitted, &shared);
  scene_sweep sweep = {.runs.pairs = {sweep_at_wall, true, motion, 0, 1, 0}, .obstacle = touched};
  if (!touched) sl_search_runs(scene, &admitted, contour, &sweep.runs);
  if (!sweep.obstacle) return false;
  if (id) *id = sweep.obstacle->id;
  if (contact)
    *contact = touched ? sl_contact_at_start(shared, motion) : sl_contact_of(&sweep.first);
  return true;
}
