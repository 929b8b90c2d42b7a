// Rays on random scenes, against the exact reference.
#include "support/test.h"
#include "support/trial.h"

TEST(reference, casts) {
  CHECK(run_trials((trial_plan){QUERY_CAST, .scenes = 900, .queries = 30}).failures == 0);
}

TEST(reference, lines_of_sight) {
  CHECK(run_trials((trial_plan){QUERY_SEES, .scenes = 900, .queries = 30}).failures == 0);
}

TEST(reference, bounces_neither_stick_nor_escape) {
  CHECK(run_trials((trial_plan){QUERY_BOUNCE, .scenes = 270, .queries = 8}).failures == 0);
}

TEST(reference, casts_in_large_scenes) {
  trial_plan plan = {QUERY_CAST, .scenes = 18, .queries = 150, .size = TRIAL_LARGE};
  CHECK(run_trials(plan).failures == 0);
}

TEST(reference, lines_of_sight_in_large_scenes) {
  trial_plan plan = {QUERY_SEES, .first_seed = 18, .scenes = 18, .queries = 150,
                     .size = TRIAL_LARGE};
  CHECK(run_trials(plan).failures == 0);
}

TEST(reference, lines_of_sight_in_crowds) {
  trial_plan plan = {QUERY_SEES, .scenes = CROWDS, .queries = 60, .size = TRIAL_CROWD};
  CHECK(run_trials(plan).failures == 0);
}

TEST(reference, casts_in_crowds) {
  trial_plan plan = {QUERY_CAST, .scenes = CROWDS, .queries = 60, .size = TRIAL_CROWD};
  CHECK(run_trials(plan).failures == 0);
}
