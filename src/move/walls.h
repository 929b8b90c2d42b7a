// The walls near a mover, as C-obstacles.
#ifndef SL_MOVE_WALLS_H
#define SL_MOVE_WALLS_H

#include "move/state.h"

// A visitor must not ask for walls itself.
typedef void sl_wall_visitor(void *context, sl_near_wall *wall);

// Makes the cache cover a box of positions. False if too many walls are near it.
bool sl_gather_walls(sl_move_state *move, sl_box box);

// Visits the walls straight from the scene, for when the cache cannot hold them.
void sl_stream_walls(const sl_move_state *move, sl_box box, sl_wall_visitor *visit, void *context);

// Visits each wall that the mover could touch from a position in the box, in no set order.
SL_INLINE void sl_each_near_wall(sl_move_state *move, sl_box box, sl_wall_visitor *visit,
                                 void *context) {
  if (SL_UNLIKELY(!sl_box_covers(move->cache.box, box)) && !sl_gather_walls(move, box)) {
    sl_stream_walls(move, box, visit, context);
    return;
  }
  for (unsigned i = 0; i < move->cache.count; i++) {
    sl_near_wall *wall = &move->cache.walls[i];
    if (sl_boxes_meet(wall->box, box)) visit(context, wall);
  }
}

// Breaks a tie: the earliest-added obstacle wins, and then geometry decides.
bool sl_near_wall_precedes(const sl_move_state *move, const sl_near_wall *p, const sl_near_wall *q);

// Whether a mover that is wholly inside this obstacle has been swallowed by it. If not, the
// obstacle is large and still, and is taken for a border that was added without `room`.
bool sl_can_swallow(const sl_move_state *move, const sl_obstacle *obstacle);

#endif
