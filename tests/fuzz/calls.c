// A libFuzzer target: the input is a sequence of edits, queries and refusals of memory. While its
// numbers stay in the exact range, every answer is also held against the reference.
#include "support/allocator.h"
#include "support/edits.h"
#include "support/trial.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

typedef struct tape {
  const uint8_t *bytes;
  size_t size, at;
  double step;
  bool inexact; // Some number so far has been invalid, or outside the range of exact answers.
} tape;

static unsigned next_byte(tape *t) { return t->at < t->size ? t->bytes[t->at++] : 0; }

static double next_wild_number(tape *t) {
  static const double limits[] = {1e15, -1e15, 1e-30, -0.0, 1e-200, DBL_TRUE_MIN, HUGE_VAL, NAN};
  unsigned choice = next_byte(t);
  if (choice < 128) return limits[choice % 8];
  uint64_t bits = 0;
  for (int i = 0; i < 8; i++) bits = bits << 8 | next_byte(t);
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

// Mostly a lattice position, so that ties are common.
static double next_number(tape *t) {
  unsigned byte = next_byte(t);
  double value = ((int)(byte % 16) - 4) * t->step;
  if (byte >= 208 && value != 0) value = nextafter(value, byte >= 224 ? HUGE_VAL : -HUGE_VAL);
  if (byte >= 248) value = next_wild_number(t);
  t->inexact |= value != 0 && !(fabs(value) >= 1e-30 && fabs(value) <= SL_MAX_COORDINATE);
  return value;
}

static sl_vec2 next_point(tape *t) {
  double x = next_number(t);
  return (sl_vec2){x, next_number(t)};
}

static double next_angle(tape *t) {
  unsigned byte = next_byte(t);
  t->inexact |= byte == 255;
  return byte == 255 ? next_wild_number(t) : byte * SL_PI / 32;
}

static void next_figure(tape *t, figure *f) {
  *f = (figure){.kind = (sl_shape_kind)(next_byte(t) % 5), .count = 1};
  if (f->kind == SL_CIRCLE) f->radius = fabs(next_number(t));
  else if (f->kind != SL_POINT) f->count += next_byte(t) % 12;
  size_t split = f->kind == SL_POLYGON ? next_byte(t) : 0;
  if (split > 0 && split < f->count) {
    f->ring_ends[f->ring_count++] = split;
    f->ring_ends[f->ring_count++] = f->count;
  }
  for (size_t i = 0; i < f->count; i++) f->points[i] = next_point(t);
}

static void next_obstacle(tape *t, model_obstacle *o) {
  unsigned flags = next_byte(t);
  o->options = (sl_obstacle_options){flags % 4, flags & 4, flags & 8, flags & 16, 0};
  if (flags < 224) {
    next_figure(t, &o->figure);
    return;
  }
  o->columns = 1 + next_byte(t) % 40;
  o->rows = 1 + next_byte(t) % 4;
  o->cell_size = (sl_vec2){t->step, t->step * (1 + next_byte(t) % 2)};
  for (unsigned i = 0, bits = 0; i < o->columns * o->rows; i++, bits >>= 1) {
    if (i % 8 == 0) bits = next_byte(t);
    o->solid[i] = bits & 1;
  }
}

// A grid has no exact answers if turned off the axes, or too far away to tell its cells apart.
static bool blurs_grid(const twins *both, const edit *e, double step) {
  sl_vec2 turn = sl_direction(e->values.angle);
  return both->model.count && both->model.obstacles[e->target % both->model.count].columns &&
         (turn.x * turn.y != 0 ||
          fabs(e->values.position.x) + fabs(e->values.position.y) > 1e12 * step);
}

static void next_edit(tape *t, edit_kind kind, twins *both) {
  edit e = {.kind = kind, .target = kind > EDIT_OPTIMIZE ? next_byte(t) : 0};
  if (kind == EDIT_ADD || kind == EDIT_SHAPE) next_obstacle(t, &e.values);
  if (kind == EDIT_POSE) {
    e.values.position = next_point(t);
    e.values.angle = next_angle(t);
    t->inexact |= blurs_grid(both, &e, t->step);
  }
  if (kind >= EDIT_CELL) e.values.options.layers = e.cell = next_byte(t);
  e.values.disabled = e.cell % 2;
  (void)twins_edit(both, &e);
}

static void next_query(tape *t, size_t obstacles, query *q) {
  unsigned flags = next_byte(t);
  q->filter.layers = flags % 4;
  if (flags & 4) q->filter.ignore = next_byte(t) % (obstacles + 1);
  q->ray.origin = next_point(t);
  q->ray.direction = q->target = next_point(t);
  q->ray.range = flags & 8 && q->kind != QUERY_BOUNCE ? fabs(next_number(t)) : SL_UNLIMITED;
  q->eye = sl_eye_at(q->ray.origin);
  q->eye.range = q->ray.range;
  if (flags & 16) q->eye.angle = next_angle(t);
  if (flags & 16) q->eye.fov = next_angle(t);
  q->clipped = flags & 32;
  if (q->clipped) q->clip.min = next_point(t);
  if (q->clipped) q->clip.max = next_point(t);
  q->spacing = flags & 64 && q->eye.fov < 3 ? SL_BY_SCREEN : SL_BY_ANGLE;
  q->count = q->kind == QUERY_FAN ? next_byte(t) : q->kind >= QUERY_CONTAINS;
  if (q->kind >= QUERY_CONTAINS) next_figure(t, q->probes);
  if (q->kind == QUERY_CONTAINS) q->probes[0] = (figure){SL_POINT, 1, .points = {q->target}};
}

// Calls whose answers are not checked here: they need only come back.
static void ask_blindly(const replica *r, const query *q, const sl_allocator *allocator) {
  sl_filter filter = replica_filter(r, q->filter);
  sl_eye eye = query_eye(q);
  sl_shape probe = q->probes[0].count ? figure_shape(q->probes) : sl_point(q->ray.origin);
  sl_hit hits[8];
  sl_id ids[8];
  sl_slide slide;
  if (q->kind < QUERY_FAN) {
    sl_cast_all(r->scene, &q->ray, &filter, hits, 8);
    sl_bounce(r->scene, &q->ray, &filter, hits, 8, NULL);
    sl_sees(r->scene, q->ray.origin, q->target, &filter);
    sl_move_and_slide(r->scene, q->ray.origin, q->ray.range, q->target, &filter, &slide);
  } else if (q->kind == QUERY_FAN) {
    sl_fan *fan = sl_fan_create(allocator);
    if (fan) sl_cast_fan(r->scene, &eye, &filter, q->spacing, q->count, fan);
    sl_fan_destroy(fan);
  } else {
    sl_region *region = sl_region_create(allocator);
    if (region) sl_visibility(r->scene, &eye, &filter, region);
    if (region) sl_region_overlaps(region, &probe);
    if (region) sl_region_sees(region, &probe);
    if (region) sl_region_obstacles(region, ids, 8);
    sl_region_destroy(region);
    sl_mover mover = sl_mover_at(&probe, (sl_vec2){0, 0});
    mover.up = q->ray.direction;
    sl_move(r->scene, &mover, q->target, &filter);
    sl_separation_scene(r->scene, &probe, &filter, &slide.position);
    sl_obstacles_overlapping(r->scene, &probe, &filter, ids, 8);
    sl_nearest_obstacle(r->scene, &probe, q->ray.range, &filter, ids, NULL);
    sl_sweep_scene(r->scene, &probe, q->target, &filter, ids, NULL);
  }
}

static void check_or_abort(twins *both, query *q) {
  ref_walls walls = ref_walls_of(&both->model);
  comparison h = {.walls = &walls, .replicas = &both->replica, .replica_count = 1};
  if (!check_query(&h, q)) {
    twins_report(both, q, &h);
    abort();
  }
  ref_walls_free(&walls);
}

static bool has_one_answer(const query *q) {
  if (q->kind == QUERY_CAST) return sl_ray_check(&q->ray) == SL_OK;
  bool box_is_valid = q->clip.min.x <= q->clip.max.x && q->clip.min.y <= q->clip.max.y;
  return q->kind != QUERY_BOUNCE && box_is_valid && q->eye.fov > 0;
}

// ---- Paths ----

// They live through the edits and the refusals of memory.
typedef struct walkers {
  const sl_allocator *allocator;
  sl_pathfinder *finder;
  sl_follower *follower;
} walkers;

// What a pathfinder has learned, optimised or forgotten must change no length.
static void check_against_fresh(const sl_scene *scene, const sl_trip *trip, const sl_path *path) {
  sl_pathfinder *fresh = sl_pathfinder_create(scene, NULL, NULL);
  sl_path expected;
  if (!fresh || sl_find_path(fresh, trip, &expected) != SL_OK) abort();
  double size = fabs(trip->from.x) + fabs(trip->from.y) + expected.length;
  if (path->arrives != expected.arrives ||
      (path->arrives && !(fabs(path->length - expected.length) <= 1e-9 * size)))
    abort();
  sl_pathfinder_destroy(fresh);
}

static void next_walk(tape *t, const twins *both, walkers *w) {
  const sl_scene *scene = both->replica.scene;
  if (!w->finder) w->finder = sl_pathfinder_create(scene, NULL, w->allocator);
  if (w->finder && !w->follower) w->follower = sl_follower_create(w->finder, w->allocator);
  if (!w->follower) return;
  unsigned flags = next_byte(t);
  sl_trip trips[2] = {{.from = next_point(t)}};
  trips[0].to = next_point(t);
  if (flags & 1) trips[0].radius = fabs(next_number(t)) / 4;
  trips[0].ignore_count = flags & 2 && both->model.count;
  if (trips[0].ignore_count)
    trips[0].ignore_list = &both->replica.ids[next_byte(t) % both->model.count];
  if (flags & 4) (void)sl_pathfinder_optimize(w->finder);
  sl_path paths[2];
  if (sl_find_path(w->finder, trips, paths) == SL_OK && !t->inexact)
    check_against_fresh(scene, trips, paths);

  trips[1] = trips[0];
  if (flags & 8) trips[1].from = next_point(t);
  if (flags & 8) (void)sl_find_paths(w->finder, trips, 2, paths);
  sl_walker walker = {trips->radius, trips->ignore_list, trips->ignore_count};
  double distance;
  if (flags & 16)
    (void)sl_walking_distances(w->finder, trips->from, &trips->to, 1, next_number(t), &walker,
                               &distance);
  sl_progress progress;
  if (flags & 32) (void)sl_follow(w->follower, trips, next_number(t), &progress);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static const double steps[] = {1, 0.1, 100.0 / 3, 4e-30, 2e13};
  tape t = {.bytes = bytes, .size = size};
  t.step = steps[next_byte(&t) % 5];
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  twins *both = twins_create(&allocator);
  walkers walking = {.allocator = &allocator};
  while (t.at < size) {
    unsigned call = next_byte(&t) % (EDIT_KINDS + QUERY_KINDS + 2);
    if (call < EDIT_KINDS) {
      next_edit(&t, (edit_kind)call, both);
    } else if (call == EDIT_KINDS + QUERY_KINDS) {
      ledger_fail_after(&book, 1 + next_byte(&t) % 32);
    } else if (call > EDIT_KINDS + QUERY_KINDS) {
      next_walk(&t, both, &walking);
    } else {
      query q = {.kind = (query_kind)(call - EDIT_KINDS)};
      next_query(&t, both->model.count, &q);
      ask_blindly(&both->replica, &q, &allocator);
      if (!t.inexact && has_one_answer(&q)) check_or_abort(both, &q);
    }
  }
  sl_follower_destroy(walking.follower);
  sl_pathfinder_destroy(walking.finder);
  twins_destroy(both);
  if (book.blocks) abort();
  return 0;
}
