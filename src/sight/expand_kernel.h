// The inner loop of expand.c. It has no vectors, but gains from AVX's three-operand instructions.

static void SL_TARGET(take_steps)(expansion *work, size_t steps) {
  if (work->range_squared < HUGE_VAL) step_wedges(work, steps, true);
  else step_wedges(work, steps, false);
}
