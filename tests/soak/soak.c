// Seeded queries against the exact reference, for as long as asked.
#include "support/trial.h"

#include <stdlib.h>
#include <string.h>

// What one round holds: about 10,000 queries.
static const struct {
  const char *name;
  trial_plan plan;
} parts[] = {
    {"cast", {QUERY_CAST, .scenes = 117, .queries = 40}},
    {"sees", {QUERY_SEES, .scenes = 72, .queries = 40}},
    {"bounce", {QUERY_BOUNCE, .scenes = 18, .queries = 10}},
    {"fan", {QUERY_FAN, .scenes = 18, .queries = 5}},
    {"region", {QUERY_REGION, .scenes = 90, .queries = 8}},
    {"contains", {QUERY_CONTAINS, .scenes = 27, .queries = 4}},
    {"overlaps", {QUERY_OVERLAPS, .scenes = 27, .queries = 4}},
    {"cast-large", {QUERY_CAST, .scenes = 2, .queries = 350, .large = true}},
    {"sees-large", {QUERY_SEES, .scenes = 2, .queries = 270, .large = true}},
    {"fan-large", {QUERY_FAN, .scenes = 1, .queries = 4, .large = true}},
    {"region-large", {QUERY_REGION, .scenes = 1, .queries = 3, .large = true}},
};

int main(int argc, char **argv) {
  if (argc < 2 || argc > 4) {
    (void)fprintf(stderr, "usage: soak ROUNDS [PART or all] [FIRST_SEED]\n");
    return 2;
  }
  uint64_t rounds = strtoull(argv[1], NULL, 10);
  const char *only = argc > 2 ? argv[2] : "all";
  trial_tally total = {0};
  for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
    if (strcmp(only, "all") != 0 && strcmp(only, parts[i].name) != 0) continue;
    trial_plan plan = parts[i].plan;
    plan.first_seed = argc > 3 ? strtoull(argv[3], NULL, 10) : 1000000;
    plan.scenes *= rounds;
    trial_tally tally = run_trials(plan);
    printf("%-13s %9zu queries %10zu answers %6zu of %llu scenes failed\n", parts[i].name,
           tally.queries, tally.answers, tally.failures, (unsigned long long)plan.scenes);
    (void)fflush(stdout);
    total.queries += tally.queries;
    total.answers += tally.answers;
    total.failures += tally.failures;
  }
  printf("%-13s %9zu queries %10zu answers %6zu failed\n", "total", total.queries, total.answers,
         total.failures);
  return total.failures || !total.queries;
}
