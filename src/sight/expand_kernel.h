// The inner loop of expand.c. It has no vectors, but gains from AVX's three-operand instructions.
#include "sight/wedges.h"

static void SL_TARGET(take_steps)(sl_wedge_walk *walk, size_t steps) {
  if (walk->reach_squared < HUGE_VAL) sl_step_wedges(walk, steps, true);
  else sl_step_wedges(walk, steps, false);
}
