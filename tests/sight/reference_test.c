// Regions and fans on random scenes, against the exact reference.
#include "support/trial.h"

#include <criterion/criterion.h>

Test(reference, regions) {
  cr_assert_eq(run_trials((trial_plan){QUERY_REGION, .scenes = 450, .queries = 6}).failures, 0);
}

Test(reference, points_in_regions) {
  cr_assert_eq(run_trials((trial_plan){QUERY_CONTAINS, .scenes = 180, .queries = 4}).failures, 0);
}

Test(reference, shapes_in_regions) {
  cr_assert_eq(run_trials((trial_plan){QUERY_OVERLAPS, .scenes = 180, .queries = 3}).failures, 0);
}

Test(reference, fans) {
  cr_assert_eq(run_trials((trial_plan){QUERY_FAN, .scenes = 135, .queries = 4}).failures, 0);
}

Test(reference, regions_in_large_scenes) {
  trial_plan plan = {QUERY_REGION, .scenes = 9, .queries = 2, .size = TRIAL_LARGE};
  cr_assert_eq(run_trials(plan).failures, 0);
}

Test(reference, fans_in_large_scenes) {
  trial_plan plan = {QUERY_FAN, .first_seed = 9, .scenes = 9, .queries = 3, .size = TRIAL_LARGE};
  cr_assert_eq(run_trials(plan).failures, 0);
}

Test(reference, regions_in_crowds) {
  trial_plan plan = {QUERY_REGION, .scenes = CROWDS, .queries = 3, .size = TRIAL_CROWD};
  cr_assert_eq(run_trials(plan).failures, 0);
}
