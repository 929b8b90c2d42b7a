#include "support/trial.h"

#include <stdlib.h>

// A model's walls, and a real scene for each history.
typedef struct subjects {
  ref_walls walls;
  replica replicas[HISTORIES];
} subjects;

static bool build_subjects(subjects *s, const model *m, comparison *c) {
  *s = (subjects){.walls = ref_walls_of(m)};
  *c = (comparison){.walls = &s->walls, .replicas = s->replicas, .replica_count = HISTORIES};
  for (; c->replica < HISTORIES; c->replica++) {
    sl_status status = replica_build(&s->replicas[c->replica], m, (history)c->replica, NULL);
    if (status) return mismatch(c, "building fails: %s", sl_status_text(status));
  }
  return true;
}

static void free_subjects(subjects *s, comparison *c) {
  for (int i = 0; i < HISTORIES; i++) sl_scene_destroy(s->replicas[i].scene);
  ref_walls_free(&s->walls);
  c->walls = NULL;
  c->replicas = NULL;
}

bool try_case(const model *m, const query *q, comparison *c) {
  subjects s;
  bool passed = build_subjects(&s, m, c) && check_query(c, q);
  free_subjects(&s, c);
  return passed;
}

static lattice make_model(trial_size size, uint64_t seed, model *m) {
  bool large = size == TRIAL_LARGE;
  int round = (int)(seed / LATTICE_STYLES % 60);
  lattice l = lattice_of(seed, large ? 24 + round % 3 * 36 : 4 + round % 5);
  if (large) l.reach = 2 + round % 5;
  if (size == TRIAL_CROWD) lattice_crowd(seed, &l, m);
  else lattice_model(&l, random_int(&l.random, 1, large ? MODEL_OBSTACLES : 6), m);
  return l;
}

// On failure, leaves the case in `m` and `q`.
static bool try_seed(const trial_plan *plan, uint64_t seed, model *m, query *q, comparison *c) {
  lattice l = make_model(plan->size, seed, m);
  subjects s;
  bool passed = build_subjects(&s, m, c);
  landmarks marks = {&s.walls, m->count, s.replicas[0].scene};
  for (int i = 0; i < plan->queries && passed; i++) {
    random_query(&l, &marks, plan->kind, q);
    passed = check_query(c, q);
  }
  free_subjects(&s, c);
  return passed;
}

// Whether this process has yet to see such a failure.
static bool is_new(const char *fault) {
  enum { MOST_FAULTS = 32 };
  static const char *faults[MOST_FAULTS];
  for (int i = 0; i < MOST_FAULTS && faults[i] != fault; i++)
    if (!faults[i]) return (faults[i] = fault) != NULL;
  return false;
}

bool excuses_are_few(query_kind kind, trial_tally tally) {
  // Excused queries in a million, as `make soak` counts them.
  static const double usual[QUERY_KINDS] = {[QUERY_CAST] = 5,
                                            [QUERY_BOUNCE] = 700,
                                            [QUERY_REGION] = 1200,
                                            [QUERY_CONTAINS] = 220,
                                            [QUERY_OVERLAPS] = 800};
  double expected = usual[kind] * (double)tally.queries / 1e6;
  // Four standard deviations of a Poisson count, and room for a scene whose queries go together.
  double most = expected > 0 ? expected + 4 * sqrt(expected) + 4 : 0;
  if ((double)tally.excused <= most) return true;
  (void)fprintf(stderr, "// %zu of %zu queries were excused, where %.1f are usual\n", tally.excused,
                tally.queries, expected);
  return false;
}

trial_tally run_trials(trial_plan plan) {
  model *m = ref_resize(NULL, 1, sizeof *m);

  trial_tally tally = {0};
  for (uint64_t seed = plan.first_seed; seed < plan.first_seed + plan.scenes; seed++) {
    query q = {0};
    comparison c;
    bool passed = try_seed(&plan, seed, m, &q, &c);
    tally.queries += passed ? plan.queries : 0;
    tally.answers += c.answers;
    tally.excused += c.excused;
    tally.failures += !passed;
    if (passed || !is_new(c.fault)) continue;
    shrink_case(m, &q, &c);
    (void)fprintf(stderr, "// Seed %llu: %s\n", (unsigned long long)seed, c.text);
    print_case(stderr, m, &q, (history)c.replica);
  }
  free(m);
  tally.failures += !excuses_are_few(plan.kind, tally);
  return tally;
}
