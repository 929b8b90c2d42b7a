// The lower envelope is the same however its walls go in. Small scenes never reach the depth buffer
// or the batch by themselves, so these tests switch to them by hand.
#include "reference/walls.h"
#include "scene/solid.h"
#include "sight/query.h"
#include "support/lattice.h"
#include "support/test.h"

typedef struct insertion {
  sl_envelope_builder builder;
  int count;               // Of runs so far.
  int buffer_at, batch_at; // The run before which each is switched on, or -1.
} insertion;

static bool insert_any_run(void *context, const sl_run *run) {
  insertion *work = context;
  if (work->count == work->buffer_at) sl_use_depth_buffer(&work->builder);
  if (work->count++ == work->batch_at) work->builder.steps = SIZE_MAX / 2;
  sl_wall first = sl_run_wall(run, 0);
  if (sl_wall_is_round(&first)) sl_insert_circle(&work->builder, &first);
  else sl_insert_run(&work->builder, run, (1U << run->count) - 1, true, SL_NONE);
  return true;
}

static void build(insertion *work, const sl_scene *scene, sl_vec2 eye) {
  sl_box bounds = sl_box_with(scene->bounds, eye);
  sl_envelope_setup setup = {eye,
                             {1, 0},
                             HUGE_VAL,
                             HUGE_VAL,
                             sl_magnitude(sl_sub(bounds.max, bounds.min)) + 1e-20,
                             .wins_tie = sl_is_seen_in_tie,
                             .context = scene};
  sl_filter all = sl_filter_or_default(NULL);
  work->builder.allocator = sl_allocator_or_default(NULL);
  CHECK(sl_begin_envelope(&work->builder, &setup));
  sl_each_run_in_box(scene, bounds, &all, insert_any_run, work);
  sl_finish_envelope(&work->builder);
  CHECK(!work->builder.out_of_memory && sl_envelope_is_valid(&work->builder));
}

// The next span that has another wall.
static uint32_t next_change(const sl_span *spans, uint32_t index) {
  uint32_t wall = spans[index].wall;
  while (index != SL_END_SPAN && spans[index].wall == wall) index = spans[index].next;
  return index;
}

static bool are_the_same(const sl_envelope *one, const sl_envelope *other) {
  uint32_t k = SL_FIRST_SPAN;
  for (uint32_t i = SL_FIRST_SPAN; i != SL_END_SPAN;
       i = next_change(one->spans.items, i), k = next_change(other->spans.items, k)) {
    const sl_span *spans[2] = {&one->spans.items[i], &other->spans.items[k]};
    const sl_wall *a = &one->walls.items[spans[0]->wall];
    const sl_wall *b = &other->walls.items[spans[1]->wall];
    if (k == SL_END_SPAN || a->id != b->id || a->tag != b->tag || !sl_same(a->b, b->b) ||
        fabs(spans[0]->start.pseudo_angle - spans[1]->start.pseudo_angle) > SL_PSEUDO_ANGLE_ERROR)
      return false;
  }
  return k == SL_END_SPAN;
}

TEST(envelope, a_depth_buffer_and_a_batch_change_nothing) {
  model *m = ref_resize(NULL, 1, sizeof *m);
  size_t spans = 0;
  for (uint64_t seed = 0; seed < 360; seed++) {
    lattice l = lattice_of(seed, 6 + (int)(seed % 40));
    l.reach = 4;
    lattice_model(&l, random_int(&l.random, 1, 30), m);
    replica r;
    CHECK(replica_build(&r, m, NEVER_OPTIMIZED, NULL) == SL_OK);
    sl_vec2 eye = lattice_point(&l);
    insertion ways[] = {{.buffer_at = -1, .batch_at = -1},
                        {.buffer_at = 0, .batch_at = -1},
                        {.buffer_at = -1, .batch_at = 0},
                        {.buffer_at = 2, .batch_at = 5}};
    for (int i = 0; i < 4; i++) {
      build(&ways[i], r.scene, eye);
      CHECK(are_the_same(&ways[0].builder.envelope, &ways[i].builder.envelope), "seed %llu, way %d",
            (unsigned long long)seed, i);
    }
    spans += ways[0].builder.span_count;
    for (int i = 0; i < 4; i++) sl_free_builder(&ways[i].builder);
    sl_scene_destroy(r.scene);
  }
  CHECK(spans > 3000);
  free(m);
}
