#include "support/edits.h"

#include "support/trial.h"

#include <stdlib.h>
#include <string.h>

twins *twins_create(const sl_allocator *allocator) {
  twins *t = ref_resize(NULL, 1, sizeof *t);
  t->model.count = 0;
  t->replica = (replica){.scene = sl_scene_create(allocator)};
  return t;
}

void twins_destroy(twins *t) {
  sl_scene_destroy(t->replica.scene);
  free(t);
}

static sl_status add_obstacle(twins *t, const model_obstacle *values) {
  if (t->model.count == MODEL_OBSTACLES) return SL_OK;
  sl_status status = replica_add(t->replica.scene, values, &t->replica.ids[t->model.count]);
  if (status) return status;
  model_obstacle *added = &t->model.obstacles[t->model.count++];
  *added = *values;
  added->posed = added->disabled = false;
  return SL_OK;
}

static sl_status remove_obstacle(twins *t, size_t index) {
  sl_id *ids = t->replica.ids;
  sl_status status = sl_scene_remove(t->replica.scene, ids[index]);
  model_remove(&t->model, index);
  memmove(&ids[index], &ids[index + 1], (t->model.count - index) * sizeof *ids);
  ids[t->model.count] = SL_NO_ID;
  return status;
}

static bool suits(const model_obstacle *o, const model_obstacle *values) {
  sl_shape_kind kind = values->figure.kind;
  return !values->columns && (!o->options.room || kind == SL_POLYGON || kind == SL_CIRCLE) &&
         (!o->options.one_way || kind == SL_CHAIN || kind == SL_LOOP);
}

// Makes the edit to the scene, and to `o` whether or not that succeeds.
static sl_status change(sl_scene *scene, sl_id id, const edit *e, model_obstacle *o) {
  if (e->kind == EDIT_POSE) {
    o->posed = true;
    o->position = e->values.position;
    o->angle = e->values.angle;
    return sl_scene_set_pose(scene, id, o->position, o->angle);
  }
  if (e->kind == EDIT_SHAPE && suits(o, &e->values)) {
    o->figure = e->values.figure;
    o->columns = 0;
    sl_shape shape = figure_shape(&o->figure);
    return sl_scene_set_shape(scene, id, &shape);
  }
  if (e->kind == EDIT_CELL && o->columns) {
    uint32_t cell = e->cell % (o->columns * o->rows);
    o->solid[cell] = !o->solid[cell];
    return sl_scene_set_cell(scene, id, cell % o->columns, cell / o->columns, o->solid[cell]);
  }
  if (e->kind == EDIT_ENABLE) {
    o->disabled = e->values.disabled;
    return sl_scene_set_enabled(scene, id, !o->disabled);
  }
  if (e->kind != EDIT_LAYERS) return SL_OK;
  o->options.layers = e->values.options.layers;
  return sl_scene_set_layers(scene, id, o->options.layers);
}

sl_status twins_edit(twins *t, const edit *e) {
  if (e->kind == EDIT_ADD) return add_obstacle(t, &e->values);
  if (e->kind == EDIT_OPTIMIZE) return sl_scene_optimize(t->replica.scene);
  if (e->kind == EDIT_OPTIMIZE_SOME) return sl_scene_optimize_some(t->replica.scene, e->cell % 32);
  if (!t->model.count) return SL_OK;
  size_t index = e->target % t->model.count;
  if (e->kind == EDIT_REMOVE) return remove_obstacle(t, index);
  model_obstacle changed = t->model.obstacles[index];
  sl_status status = change(t->replica.scene, t->replica.ids[index], e, &changed);
  if (!status) t->model.obstacles[index] = changed;
  return status;
}

// A small move or none, as from one frame to the next, or a jump.
static void choose_pose(lattice *l, const model_obstacle *o, model_obstacle *values) {
  values->position = o->posed ? o->position : (sl_vec2){0, 0};
  values->angle = o->posed ? o->angle : 0;
  bool is_local = o->columns || fabs(o->figure.points[0].x) < 1e14;
  if (is_local && one_in(l, 2)) values->angle = lattice_turn(l, o);
  if (is_local && one_in(l, 2)) values->position = lattice_point(l);
  else if (!one_in(l, 4)) values->position.y += lattice_length(l, 1) / (one_in(l, 2) ? 1 : -4);
}

void random_edit(lattice *l, const model *m, size_t population, edit *e) {
  static const edit_kind kinds[] = {EDIT_ADD,   EDIT_ADD,  EDIT_POSE,   EDIT_POSE,
                                    EDIT_SHAPE, EDIT_CELL, EDIT_ENABLE, EDIT_LAYERS};
  lattice_obstacle(l, &e->values);
  e->kind = m->count ? kinds[random_int(&l->random, 0, 7)] : EDIT_ADD;
  if (e->kind == EDIT_ADD && m->count >= population) e->kind = EDIT_REMOVE;
  if (one_in(l, 4)) e->kind = EDIT_OPTIMIZE_SOME;
  if (one_in(l, 20 + 4 * (int)population)) e->kind = EDIT_OPTIMIZE;
  e->target = m->count ? (size_t)random_int(&l->random, 0, (int)m->count - 1) : 0;
  e->cell = (uint32_t)random_bits(&l->random);
  e->values.disabled = one_in(l, 3);
  if (e->kind == EDIT_POSE) choose_pose(l, &m->obstacles[e->target], &e->values);
  for (size_t i = 0; e->kind == EDIT_CELL && i < m->count && !m->obstacles[e->target].columns; i++)
    e->target = (e->target + 1) % m->count;
}

static bool same_box(sl_box a, sl_box b) {
  return a.min.x == b.min.x && a.min.y == b.min.y && a.max.x == b.max.x && a.max.y == b.max.y;
}

static bool check_summary(comparison *c, const twins *t) {
  sl_scene_summary summary = sl_scene_summarize(t->replica.scene);
  size_t listed = 0;
  for (sl_id id = SL_NO_ID; (id = sl_scene_next(t->replica.scene, id)) != SL_NO_ID; listed++)
    if (obstacle_index(c, id) < 0) return mismatch(c, "the scene lists an unknown id");
  if (summary.obstacles != t->model.count || listed != t->model.count)
    return mismatch(c, "the scene counts %zu obstacles and lists %zu", summary.obstacles, listed);
  bool both_empty = summary.bounds.min.x > summary.bounds.max.x && isinf(c->walls->bounds.min.x);
  return both_empty || same_box(summary.bounds, c->walls->bounds) ||
         mismatch(c, "the scene's bounds are wrong");
}

void twins_report(const twins *t, query *q, comparison *c) {
  (void)fprintf(stderr, "// After edits, in the %s scene: %s\n", c->replica ? "fresh" : "edited",
                c->text);
  model *copy = ref_resize(NULL, 1, sizeof *copy);
  *copy = t->model;
  if (!try_case(copy, q, c)) shrink_case(copy, q, c);
  if (copy->count < 20) print_case(stderr, copy, q, (history)c->replica);
  free(copy);
}

bool twins_agree(const twins *t, lattice *l, query_kind kind, int queries) {
  ref_walls walls = ref_walls_of(&t->model);
  replica both[2] = {t->replica};
  comparison c = {.walls = &walls, .replicas = both, .replica_count = 2};
  query q = {.kind = QUERY_SEES};
  bool agree = (replica_build(&both[1], &t->model, NEVER_OPTIMIZED, NULL) == SL_OK ||
                mismatch(&c, "the model cannot be built")) &&
               check_summary(&c, t);
  landmarks marks = {&walls, t->model.count, both[1].scene};
  for (int i = 0; i < queries && agree; i++) {
    random_query(l, &marks, (query_kind)(kind + i % 2), &q);
    agree = check_query(&c, &q);
  }
  if (!agree) twins_report(t, &q, &c);
  sl_scene_destroy(both[1].scene);
  ref_walls_free(&walls);
  return agree;
}
