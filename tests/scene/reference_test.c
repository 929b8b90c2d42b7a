// Rays on random scenes, against the exact reference.
#include "support/trial.h"

#include <criterion/criterion.h>

Test(reference, casts) {
  cr_assert_eq(run_trials((trial_plan){QUERY_CAST, .scenes = 900, .queries = 30}).failures, 0);
}

Test(reference, lines_of_sight) {
  cr_assert_eq(run_trials((trial_plan){QUERY_SEES, .scenes = 900, .queries = 30}).failures, 0);
}

Test(reference, bounces_neither_stick_nor_escape) {
  cr_assert_eq(run_trials((trial_plan){QUERY_BOUNCE, .scenes = 270, .queries = 8}).failures, 0);
}

Test(reference, casts_in_large_scenes) {
  trial_plan plan = {QUERY_CAST, .scenes = 18, .queries = 150, .size = TRIAL_LARGE};
  cr_assert_eq(run_trials(plan).failures, 0);
}

Test(reference, lines_of_sight_in_large_scenes) {
  trial_plan plan = {QUERY_SEES, .first_seed = 18, .scenes = 18, .queries = 150,
                     .size = TRIAL_LARGE};
  cr_assert_eq(run_trials(plan).failures, 0);
}

Test(reference, lines_of_sight_in_crowds) {
  trial_plan plan = {QUERY_SEES, .scenes = CROWDS, .queries = 60, .size = TRIAL_CROWD};
  cr_assert_eq(run_trials(plan).failures, 0);
}

Test(reference, casts_in_crowds) {
  trial_plan plan = {QUERY_CAST, .scenes = CROWDS, .queries = 60, .size = TRIAL_CROWD};
  cr_assert_eq(run_trials(plan).failures, 0);
}
