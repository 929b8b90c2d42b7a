// The trials' excuses must be narrow, or their checks could not fail.
#include "support/test.h"
#include "support/trial.h"

TEST(excuses, only_the_sliver_by_a_tangent_is_excused) {
  ref_walls walls = {0};
  ref_walls_add(&walls, (ref_wall){.a = {10, 1}, .b = {10, 1}, .radius = 1, .round = true});
  ref_walls_add(&walls, (ref_wall){.a = {0, 0}, .b = {20, 0}, .obstacle = 1});
  sl_vec2 eye = {3, 7};
  CHECK(is_in_sliver(&walls, eye, (sl_vec2){10 + 1e-7, 0}));
  CHECK(!is_in_sliver(&walls, eye, (sl_vec2){10 + 1e-5, 0}));
  CHECK(!is_in_sliver(&walls, eye, (sl_vec2){10, 1e-9}));
  CHECK(!is_in_sliver(&walls, eye, (sl_vec2){9, 1}));
  ref_walls_free(&walls);
}

TEST(excuses, a_rise_in_their_number_fails) {
  CHECK(excuses_are_few(QUERY_REGION, (trial_tally){.queries = 100000, .excused = 120}));
  CHECK(!excuses_are_few(QUERY_REGION, (trial_tally){.queries = 100000, .excused = 180}));
  CHECK(!excuses_are_few(QUERY_SEES, (trial_tally){.queries = 100000, .excused = 1}));
}
