// Seeded queries against the exact reference, for as long as asked.
#include "support/trial.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

// What a round holds: over 10,000 queries. The slowest parts come only in some rounds.
static const struct {
  const char *name;
  trial_plan plan;
  unsigned every;
} parts[] = {
    {"cast", {QUERY_CAST, .scenes = 81, .queries = 60}, 1},
    {"sees", {QUERY_SEES, .scenes = 63, .queries = 60}, 1},
    {"bounce", {QUERY_BOUNCE, .scenes = 9, .queries = 5}, 1},
    {"fan", {QUERY_FAN, .scenes = 9, .queries = 4}, 1},
    {"region", {QUERY_REGION, .scenes = 45, .queries = 6}, 1},
    {"contains", {QUERY_CONTAINS, .scenes = 9, .queries = 3}, 1},
    {"overlaps", {QUERY_OVERLAPS, .scenes = 9, .queries = 3}, 1},
    {"cast-large", {QUERY_CAST, .scenes = 1, .queries = 400, .size = TRIAL_LARGE}, 1},
    {"sees-large", {QUERY_SEES, .scenes = 1, .queries = 600, .size = TRIAL_LARGE}, 1},
    {"fan-large", {QUERY_FAN, .scenes = 1, .queries = 6, .size = TRIAL_LARGE}, 4},
    {"region-large", {QUERY_REGION, .scenes = 1, .queries = 3, .size = TRIAL_LARGE}, 10},
    {"cast-crowd", {QUERY_CAST, .scenes = 1, .queries = 200, .size = TRIAL_CROWD}, 4},
    {"sees-crowd", {QUERY_SEES, .scenes = 1, .queries = 300, .size = TRIAL_CROWD}, 4},
    {"fan-crowd", {QUERY_FAN, .scenes = 1, .queries = 6, .size = TRIAL_CROWD}, 8},
    {"region-crowd", {QUERY_REGION, .scenes = 1, .queries = 3, .size = TRIAL_CROWD}, 16},
};
enum { PARTS = sizeof parts / sizeof *parts };

typedef struct account {
  trial_tally tally;
  double seconds; // Of processor time.
} account;

static void add_to(account *sum, trial_tally tally, clock_t start) {
  sum->tally.queries += tally.queries;
  sum->tally.answers += tally.answers;
  sum->tally.excused += tally.excused;
  sum->tally.failures += tally.failures;
  sum->seconds += (double)(clock() - start) / CLOCKS_PER_SEC;
}

static void print_account(const char *name, const account *a) {
  printf("%-13s %9zu queries %10zu answers %4zu excused %4zu scenes failed %7.1f s\n", name,
         a->tally.queries, a->tally.answers, a->tally.excused, a->tally.failures, a->seconds);
  (void)fflush(stdout);
}

int main(int argc, char **argv) {
  if (argc < 2 || argc > 4) {
    (void)fprintf(stderr, "usage: soak ROUNDS [PART or all] [FIRST_SEED]\n");
    return 2;
  }
  uint64_t rounds = strtoull(argv[1], NULL, 10);
  const char *only = argc > 2 && strcmp(argv[2], "all") != 0 ? argv[2] : NULL;
  uint64_t first_seed = argc > 3 ? strtoull(argv[3], NULL, 10) : 1000000;
  account accounts[PARTS] = {0};
  account total = {0};
  for (uint64_t round = 0; round < rounds; round++) {
    for (size_t i = 0; i < PARTS; i++) {
      if (round % parts[i].every || (only && strcmp(only, parts[i].name) != 0)) continue;
      trial_plan plan = parts[i].plan;
      plan.first_seed = first_seed + round / parts[i].every * plan.scenes;
      clock_t start = clock();
      trial_tally tally = run_trials(plan);
      add_to(&accounts[i], tally, start);
      add_to(&total, tally, start);
    }
    if (round % 50 == 49) print_account("so far", &total);
  }
  for (size_t i = 0; i < PARTS; i++) {
    if (accounts[i].seconds > 0) print_account(parts[i].name, &accounts[i]);
    total.tally.failures += !excuses_are_few(parts[i].plan.kind, accounts[i].tally);
  }
  print_account("total", &total);
  return total.tally.failures || !total.tally.queries;
}
