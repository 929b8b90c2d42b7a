#include "support/trial.h"

#include <stdlib.h>

// A model's walls, and a real scene for each history.
typedef struct court {
  ref_walls walls;
  replica replicas[HISTORIES];
} court;

static bool open_court(court *c, const model *m, hearing *h) {
  *c = (court){.walls = ref_walls_of(m)};
  *h = (hearing){.walls = &c->walls, .replicas = c->replicas, .replica_count = HISTORIES};
  for (; h->replica < HISTORIES; h->replica++) {
    sl_status status = replica_build(&c->replicas[h->replica], m, (history)h->replica, NULL);
    if (status) return convict(h, "building fails: %s", sl_status_text(status));
  }
  return true;
}

static void close_court(court *c, hearing *h) {
  for (int i = 0; i < HISTORIES; i++) sl_scene_destroy(c->replicas[i].scene);
  ref_walls_free(&c->walls);
  h->walls = NULL;
  h->replicas = NULL;
}

bool try_case(const model *m, const query *q, hearing *h) {
  court c;
  bool passed = open_court(&c, m, h) && judge(h, q);
  close_court(&c, h);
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
static bool try_seed(const trial_plan *plan, uint64_t seed, model *m, query *q, hearing *h) {
  lattice l = make_model(plan->size, seed, m);
  court c;
  bool passed = open_court(&c, m, h);
  landmarks marks = {&c.walls, m->count, c.replicas[0].scene};
  for (int i = 0; i < plan->queries && passed; i++) {
    random_query(&l, &marks, plan->kind, q);
    passed = judge(h, q);
  }
  close_court(&c, h);
  return passed;
}

// Whether this process has yet to see such a failure.
static bool is_new(const char *charge) {
  enum { MOST_CHARGES = 32 };
  static const char *charges[MOST_CHARGES];
  for (int i = 0; i < MOST_CHARGES && charges[i] != charge; i++)
    if (!charges[i]) return (charges[i] = charge) != NULL;
  return false;
}

trial_tally run_trials(trial_plan plan) {
  model *m = ref_resize(NULL, 1, sizeof *m);

  trial_tally tally = {0};
  for (uint64_t seed = plan.first_seed; seed < plan.first_seed + plan.scenes; seed++) {
    query q = {0};
    hearing h;
    bool passed = try_seed(&plan, seed, m, &q, &h);
    tally.queries += passed ? plan.queries : 0;
    tally.answers += h.answers;
    tally.excused += h.excused;
    tally.failures += !passed;
    if (passed || !is_new(h.charge)) continue;
    shrink_case(m, &q, &h);
    (void)fprintf(stderr, "// Seed %llu: %s\n", (unsigned long long)seed, h.text);
    print_case(stderr, m, &q, (history)h.replica);
  }
  free(m);
  return tally;
}
