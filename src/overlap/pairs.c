// The obstacles that overlap each other.
//
// Obstacles are taken in the trees' order, a few neighbours at a time. One search finds all that
// are near the batch, and boxes sort out which of its members each may touch.
#include "overlap/obstacles.h"
#include "scene/wide.h"
#include "sightline/overlap.h"

enum { PAIRING_BATCH = 16, PAIRING_SPRAWL = 12 };

typedef struct obstacle_pairing {
  const sl_scene *scene;
  sl_filter filter;
  bool (*visit)(void *context, sl_id a, sl_id b);
  void *context;
  const sl_obstacle *batch[PAIRING_BATCH];
  sl_box extents[PAIRING_BATCH];
  unsigned count;
  sl_box around;   // Of the whole batch,
  double smallest; // and the size of its smallest member.
} obstacle_pairing;

static bool pair_with_batch(void *context, const sl_obstacle *later) {
  const obstacle_pairing *pairing = context;
  sl_box extent = sl_obstacle_extent(later);
  unsigned near = 0;
  for (unsigned i = 0; i < pairing->count; i++)
    near |= (unsigned)(sl_boxes_meet(pairing->extents[i], extent) &
                       (pairing->batch[i]->order < later->order))
            << i;
  for (; near; near &= near - 1) {
    const sl_obstacle *earlier = pairing->batch[sl_lowest_bit(near)];
    if (sl_obstacles_overlap(pairing->scene, earlier, later) &&
        !pairing->visit(pairing->context, earlier->id, later->id))
      return false;
  }
  return true;
}

static bool finish_batch(obstacle_pairing *pairing) {
  bool going =
      pairing->count == 0 || sl_each_obstacle_in_box(pairing->scene, pairing->around,
                                                     &pairing->filter, pair_with_batch, pairing);
  pairing->count = 0;
  pairing->around = sl_box_empty();
  pairing->smallest = HUGE_VAL;
  return going;
}

static bool add_to_batch(void *context, const sl_obstacle *obstacle) {
  obstacle_pairing *pairing = context;
  sl_box extent = sl_obstacle_extent(obstacle);
  double size = sl_box_extent(extent);
  // A batch that sprawls would search much that is near none of its members.
  double smallest = sl_min(pairing->smallest, size);
  bool sprawls = sl_box_extent(sl_box_union(pairing->around, extent)) > PAIRING_SPRAWL * smallest;
  if ((sprawls || pairing->count == PAIRING_BATCH) && !finish_batch(pairing)) return false;
  pairing->batch[pairing->count] = obstacle;
  pairing->extents[pairing->count++] = extent;
  pairing->around = sl_box_union(pairing->around, extent);
  pairing->smallest = sl_min(pairing->smallest, size);
  return true;
}

void sl_each_overlapping_pair(const sl_scene *scene, const sl_filter *filter,
                              bool (*visit)(void *context, sl_id a, sl_id b), void *context) {
  obstacle_pairing pairing = {
      .scene = scene, .filter = sl_filter_or_default(filter), .visit = visit, .context = context};
  finish_batch(&pairing);
  sl_box everywhere = {{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};
  if (sl_each_obstacle_in_box(scene, everywhere, &pairing.filter, add_to_batch, &pairing))
    finish_batch(&pairing);
}
