// Makes a failing case as small as it will go.
#include "support/trial.h"

#include <stdlib.h>
#include <string.h>

typedef struct test_case {
  model model;
  query query;
} test_case;

static void drop_points(figure *f, size_t first, size_t count) {
  f->count -= count;
  memmove(&f->points[first], &f->points[first + count], (f->count - first) * sizeof(sl_vec2));
  size_t rings = 0;
  for (size_t r = 0; r < f->ring_count; r++) {
    size_t end = f->ring_ends[r] > first ? f->ring_ends[r] - count : f->ring_ends[r];
    if (end > (rings ? f->ring_ends[rings - 1] : 0)) f->ring_ends[rings++] = end;
  }
  f->ring_count = rings > 1 ? rings : 0;
}

// Each simplify_* makes its nth change, which may be no change at all; false if it has no nth.

static bool simplify_figure(figure *f, size_t n) {
  if (n >= f->count) return false;
  if (f->count > 1) drop_points(f, n, 1);
  return true;
}

static bool simplify_obstacle(model_obstacle *o, size_t n) {
  switch (n) {
  case 0: o->options.layers = 0; return true;
  case 1: o->options.room = o->options.one_way = false; return true;
  case 2: o->options.moving = o->disabled = false; return true;
  case 3: o->angle = 0; return true;
  case 4: o->posed = false; return true;
  case 5: o->rows -= o->rows > 1; return true;
  default: n -= 6;
  }
  if (!o->columns) return simplify_figure(&o->figure, n);
  if (n >= (size_t)o->columns * o->rows) return false;
  o->solid[n] = 0;
  return true;
}

static bool simplify_query(query *q, size_t n) {
  switch (n) {
  case 0: q->filter = (model_filter){0}; return true;
  case 1: q->ray.range = q->eye.range = SL_UNLIMITED; return true;
  case 2: q->clipped = false; return true;
  case 3: q->eye.arc_tolerance = 0; return true;
  case 4: q->eye.fov = q->spacing == SL_BY_ANGLE ? 2 * SL_PI : q->eye.fov; return true;
  default: n -= 5;
  }
  if (q->kind < QUERY_CONTAINS) return false;
  if (q->count == 1) return simplify_figure(q->probes, n);
  if (n >= q->count) return false;
  q->probes[0] = q->probes[n];
  q->count = 1;
  return true;
}

static bool drop_obstacle(test_case *s, size_t n) {
  if (n >= s->model.count) return false;
  size_t index = s->model.count - 1 - n;
  model_remove(&s->model, index);
  size_t *ignore = &s->query.filter.ignore;
  *ignore = *ignore == index + 1 ? 0 : *ignore - (*ignore > index);
  model_filter *filter = &s->query.filter;
  if (index < filter->list_start) filter->list_start--;
  else if (index < filter->list_start + filter->list_count) filter->list_count--;
  return true;
}

// Part 0 is the list of obstacles, part 1 the query, and the rest are the obstacles.
static bool simplify(test_case *s, size_t part, size_t n) {
  if (part == 0) return drop_obstacle(s, n);
  if (part == 1) return simplify_query(&s->query, n);
  return simplify_obstacle(&s->model.obstacles[part - 2], n);
}

static bool shrink_part(test_case *best, test_case *attempt, size_t part, comparison *c) {
  bool shrank = false;
  for (size_t n = 0; memcpy(attempt, best, sizeof *best), simplify(attempt, part, n);) {
    comparison again;
    // NOLINTNEXTLINE(*-memory-comparison,cert-*): one is a byte copy of the other.
    bool changed = memcmp(attempt, best, sizeof *best) != 0;
    if (changed && !try_case(&attempt->model, &attempt->query, &again) && again.fault == c->fault) {
      memcpy(best, attempt, sizeof *best);
      *c = again;
      shrank = true;
    } else n++;
  }
  return shrank;
}

void shrink_case(model *m, query *q, comparison *c) {
  test_case *best = ref_resize(NULL, 2, sizeof *best);
  best->model = *m;
  best->query = *q;
  for (bool shrank = true; shrank;) {
    shrank = false;
    for (size_t part = 0; part < best->model.count + 2; part++)
      shrank |= shrink_part(best, best + 1, part, c);
  }
  *m = best->model;
  *q = best->query;
  free(best);
}
