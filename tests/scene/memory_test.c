// Scenes when memory runs out.
#include "support/allocator.h"
#include "support/edits.h"
#include "support/test.h"

static bool same_summary(sl_scene_summary a, sl_scene_summary b) {
  return a.obstacles == b.obstacles && a.edges == b.edges;
}

// The first obstacle is a grid of several chunks, which is then edited and moved.
static void edit_grid(lattice *l, size_t step, edit *e) {
  e->kind = step == 0 ? EDIT_ADD : EDIT_CELL;
  if (step == 24) e->kind = EDIT_POSE;
  e->target = 0;
  e->values = (model_obstacle){.columns = 20, .rows = 3, .cell_size = {1, 1}, .position = {1, 2}};
  for (int i = 0; i < 60; i++) e->values.solid[i] = one_in(l, 3);
}

// Replays one run of edits, refusing its nth allocation. False if there was no nth.
static bool survives_refusal(uint64_t seed, size_t population, size_t nth, bool keep_failing) {
  ledger book = {.fail_at = nth, .keep_failing = keep_failing};
  sl_allocator allocator = ledger_allocator(&book);
  lattice l = lattice_of(seed, 20);
  lattice questions = lattice_of(seed + LATTICE_STYLES * nth, 20);
  twins *t = twins_create(&allocator);
  for (size_t i = 0; i < 3 * population + 20 && t->replica.scene; i++) {
    edit e;
    random_edit(&l, &t->model, population, &e);
    if (i == 2 * population) e.kind = EDIT_OPTIMIZE;
    if (i % 8 == 0) edit_grid(&l, i, &e);
    sl_scene_summary before = sl_scene_summarize(t->replica.scene);
    sl_status status = twins_edit(t, &e);
    if (!book.failures || !book.fail_at) continue;
    book.fail_at = 0;
    // An allocation that the call can do without need not fail it.
    CHECK(status == SL_OK || status == SL_ERROR_MEMORY, "allocation %zu", nth);
    CHECK(!status || same_summary(before, sl_scene_summarize(t->replica.scene)));
    CHECK(twins_agree(t, &questions, QUERY_CAST, 10), "allocation %zu, edit %d", nth, e.kind);
    if (status) CHECK(twins_edit(t, &e) == SL_OK);
  }
  if (t->replica.scene) CHECK(twins_agree(t, &questions, QUERY_CAST, 4), "after %zu", nth);
  twins_destroy(t);
  CHECK(book.blocks == 0, "a leak after refusing allocation %zu", nth);
  return book.failures > 0;
}

static void refuse_each(uint64_t seed, size_t population, bool keep_failing) {
  size_t nth = 1;
  while (survives_refusal(seed, population, nth, keep_failing)) nth++;
  CHECK(nth > population);
}

TEST(memory, each_allocation_fails_alone) {
  refuse_each(0, 12, false);
  refuse_each(18, 20, false);
}

TEST(memory, each_allocation_fails_with_all_after_it) { refuse_each(9, 16, true); }

TEST(memory, queries_and_switches_never_allocate) {
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  lattice l = lattice_of(0, 30);
  static model m;
  static replica r;
  lattice_model(&l, 100, &m);
  CHECK(replica_build(&r, &m, OPTIMIZED_MIDWAY, &allocator) == SL_OK);
  size_t requests = book.requests;
  size_t found = 0;
  for (size_t i = 0; i < m.count; i++) {
    sl_hit hits[16];
    sl_ray ray = sl_ray_along(lattice_point(&l), sl_direction((double)i));
    found += sl_cast(r.scene, &ray, NULL, hits) + sl_cast_all(r.scene, &ray, NULL, hits, 16) +
             sl_bounce(r.scene, &ray, NULL, hits, 16, NULL) +
             sl_sees(r.scene, ray.origin, lattice_point(&l), NULL);
    CHECK(sl_scene_set_enabled(r.scene, r.ids[i], m.obstacles[i].disabled) == SL_OK);
    CHECK(sl_scene_set_layers(r.scene, r.ids[i], 8) == SL_OK);
    CHECK(sl_scene_set_user(r.scene, r.ids[i], i) == SL_OK);
    if (i % 2) CHECK(sl_scene_remove(r.scene, r.ids[i]) == SL_OK);
  }
  CHECK(found > 100);
  CHECK(book.requests == requests);
  sl_scene_destroy(r.scene);
  CHECK(book.blocks == 0);
}
