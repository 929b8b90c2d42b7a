// Regions and fans on random scenes, against the exact reference.
#include "support/test.h"
#include "support/trial.h"

TEST(reference, regions) {
  CHECK(run_trials((trial_plan){QUERY_REGION, .scenes = 450, .queries = 6}).failures == 0);
}

TEST(reference, points_in_regions) {
  CHECK(run_trials((trial_plan){QUERY_CONTAINS, .scenes = 180, .queries = 4}).failures == 0);
}

TEST(reference, shapes_in_regions) {
  CHECK(run_trials((trial_plan){QUERY_OVERLAPS, .scenes = 180, .queries = 3}).failures == 0);
}

TEST(reference, fans) {
  CHECK(run_trials((trial_plan){QUERY_FAN, .scenes = 135, .queries = 4}).failures == 0);
}

TEST(reference, regions_in_large_scenes) {
  trial_plan plan = {QUERY_REGION, .scenes = 9, .queries = 2, .size = TRIAL_LARGE};
  CHECK(run_trials(plan).failures == 0);
}

TEST(reference, fans_in_large_scenes) {
  trial_plan plan = {QUERY_FAN, .first_seed = 9, .scenes = 9, .queries = 3, .size = TRIAL_LARGE};
  CHECK(run_trials(plan).failures == 0);
}

TEST(reference, regions_in_crowds) {
  trial_plan plan = {QUERY_REGION, .scenes = CROWDS, .queries = 3, .size = TRIAL_CROWD};
  CHECK(run_trials(plan).failures == 0);
}
