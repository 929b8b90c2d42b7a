// How a mover that is pressed against one wall would travel along it, if nothing else were there.
#ifndef SL_MOVE_GLIDE_H
#define SL_MOVE_GLIDE_H

#include "move/sweep.h"

// A leg along one face or arc of a C-obstacle.
typedef struct sl_glide {
  sl_leg leg;
  sl_vec2 normal; // At the start.
  double speed;   // The distance that the whole motion would give, at the starting rate.
  bool on_floor;
  bool is_held; // If not, it only steps off the corner of a one-way wall, to the side that lets it
                // by.
} sl_glide;

// False if the motion does not press on this side of the wall, or gives no travel along it. With
// `walks`, floors and steep slopes act as they do under gravity.
bool sl_plan_glide(const sl_move_state *move, const sl_near_wall *wall, sl_proximity side,
                   sl_vec2 motion, bool walks, sl_glide *glide);

// The share of the motion that is used up by going from `start` to `end`, at that progress.
double sl_glide_share(const sl_move_state *move, const sl_glide *glide, sl_vec2 motion,
                      sl_vec2 start, sl_vec2 end, double progress);

#endif
