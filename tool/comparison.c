#include "comparison.h"

#include "room.h"

#include <float.h>
#include <stdlib.h>

/// How far the library's computed points may be off, as a share of the largest coordinate.
#define POINT_ERROR 1e-13

static bool is_room(const map *m, size_t index) { return m->level->obstacles[index].options.room; }

// ---- Pairs ----

static void add_pair(comparison *c, size_t a, size_t b) {
  c->pairs = reserved(c->pairs, &c->pair_capacity, c->pair_count + 1, sizeof *c->pairs);
  c->pairs[c->pair_count++] = (shape_pair){.a = a, .b = b};
}

static int order_of_counts(size_t x, size_t y) { return (x > y) - (x < y); }

static int by_shapes(const void *first, const void *second) {
  const shape_pair *p = first, *q = second;
  return p->a != q->a ? order_of_counts(p->a, q->a) : order_of_counts(p->b, q->b);
}

static void sort_pairs(comparison *c) {
  if (c->pairs) qsort(c->pairs, c->pair_count, sizeof *c->pairs, by_shapes);
}

static void find_pairs(const map *a, const map *b, comparison *c) {
  size_t most = b->level->obstacle_count;
  sl_id *found = resized(NULL, most, sizeof *found);
  for (size_t i = 0; i < a->level->obstacle_count; i++) {
    size_t count = sl_obstacles_overlapping(b->scene, shape_in(a, i), NULL, found, most);
    for (size_t k = 0; k < count; k++) add_pair(c, i, map_index_of(b, found[k]));
  }
  free(found);
  sort_pairs(c);
}

// ---- Crossings ----

static int order_of_numbers(double x, double y) { return (x > y) - (x < y); }

static int by_x(const void *first, const void *second) {
  const pair_crossing *p = first, *q = second;
  return order_of_numbers(p->at.point.x, q->at.point.x);
}

static int by_y(const void *first, const void *second) {
  const pair_crossing *p = first, *q = second;
  int order = order_of_numbers(p->at.point.y, q->at.point.y);
  if (order == 0) order = order_of_counts(p->a, q->a);
  return order ? order : order_of_counts(p->b, q->b);
}

/// Several pairs of shapes may report one point, each with its own rounding.
static void drop_repeats(comparison *c) {
  pair_crossing *all = c->crossings;
  if (!all) return;
  qsort(all, c->crossing_count, sizeof *all, by_x);
  size_t kept = 0;
  for (size_t start = 0, end = 0; start < c->crossing_count; start = end) {
    double x = all[start].at.point.x;
    double slack = all[start].slack;
    while (end < c->crossing_count && all[end].at.point.x - x <= fmax(slack, all[end].slack)) end++;
    qsort(all + start, end - start, sizeof *all, by_y);
    all[kept++] = all[start];
    for (size_t i = start + 1; i < end; i++) {
      const pair_crossing *last = &all[kept - 1];
      bool same_pair = all[i].a == last->a && all[i].b == last->b;
      double apart = all[i].at.point.y - last->at.point.y;
      if (same_pair || apart > fmax(last->slack, all[i].slack)) all[kept++] = all[i];
    }
  }
  c->crossing_count = kept;
}

static double largest_of(sl_vec2 v) { return fmax(fabs(v.x), fabs(v.y)); }

static double largest_in(const sl_shape *shape) {
  sl_box bounds = sl_shape_bounds(shape);
  return fmax(largest_of(bounds.min), largest_of(bounds.max));
}

static void find_crossings(const map *a, const map *b, comparison *c) {
  size_t capacity = 1024;
  sl_crossing *found = resized(NULL, capacity, sizeof *found);
  for (size_t i = 0; i < c->pair_count; i++) {
    shape_pair pair = c->pairs[i];
    size_t count = 0;
    while ((count = sl_crossings(shape_in(a, pair.a), shape_in(b, pair.b), found, capacity)) >
           capacity)
      found = reserved(found, &capacity, count, sizeof *found);
    c->crossings = reserved(c->crossings, &c->crossing_capacity, c->crossing_count + count,
                            sizeof *c->crossings);
    // A point near 0,0 has the rounding of its shapes. The smaller one's is taken, so that a vast
    // shape does not merge the crossings of small ones.
    double least =
        16 * DBL_EPSILON * fmin(largest_in(shape_in(a, pair.a)), largest_in(shape_in(b, pair.b)));
    for (size_t k = 0; k < count; k++) {
      double slack = fmax(least, POINT_ERROR * largest_of(found[k].point));
      c->crossings[c->crossing_count++] = (pair_crossing){found[k], pair.a, pair.b, slack};
    }
  }
  free(found);
  drop_repeats(c);
}

// ---- Covers, pushes, gaps and contacts ----

static bool all_true(const bool *flags, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!flags[i]) return false;
  return count > 0;
}

static void find_covers(const map *a, const map *b, comparison *c) {
  size_t a_count = a->level->obstacle_count, b_count = b->level->obstacle_count;
  bool *a_covered = allocated(calloc(a_count + b_count + 1, sizeof(bool)));
  bool *b_covered = a_covered + a_count;
  outside *rooms = allocated(calloc(b_count + 1, sizeof *rooms));
  for (size_t k = 0; k < c->pair_count; k++) {
    size_t i = c->pairs[k].a, j = c->pairs[k].b;
    const sl_shape *first = shape_in(a, i), *second = shape_in(b, j);
    if (is_room(b, j)) {
      if (!rooms[j].wall) rooms[j] = outside_of(second, a->summary.bounds);
      a_covered[i] = a_covered[i] || outside_covers(&rooms[j], a, i);
    } else {
      a_covered[i] = a_covered[i] || sl_covers(second, first);
      b_covered[j] = b_covered[j] || sl_covers(first, second);
    }
  }
  c->b_covers_a = all_true(a_covered, a_count);
  c->a_covers_b = all_true(b_covered, b_count);
  for (size_t j = 0; j < b_count; j++) outside_free(&rooms[j]);
  free(rooms);
  free(a_covered);
}

void find_pushes(const map *a, const map *b, size_t most, comparison *c) {
  c->push_count = most < c->pair_count ? most : c->pair_count;
  for (size_t i = 0; i < c->push_count; i++) {
    shape_pair *pair = &c->pairs[i];
    pair->has_push = !is_room(a, pair->a) && !is_room(b, pair->b) &&
                     sl_separation(shape_in(a, pair->a), shape_in(b, pair->b), &pair->push);
  }
}

static void find_gap(const map *a, const map *b, comparison *c) {
  size_t first = c->pair_count ? c->pairs[0].a : 0;
  size_t end = c->pair_count ? first + 1 : a->level->obstacle_count;
  for (size_t i = first; i < end; i++) {
    sl_gap gap;
    double range = c->has_gap ? c->gap.distance : SL_UNLIMITED;
    if (!sl_nearest_obstacle(b->scene, shape_in(a, i), range, NULL, NULL, &gap)) continue;
    if (gap.distance < range) c->gap = gap;
    c->has_gap = true;
  }
}

static void find_contact(const map *a, sl_vec2 motion, const map *b, comparison *c) {
  for (size_t i = 0; i < a->level->obstacle_count; i++) {
    sl_id id = SL_NO_ID;
    sl_contact contact;
    if (!sl_sweep_scene(b->scene, shape_in(a, i), motion, NULL, &id, &contact)) continue;
    if (c->has_contact && contact.fraction >= c->contact.fraction) continue;
    c->has_contact = true;
    c->contact = contact;
    c->swept = i;
    c->struck = map_index_of(b, id);
  }
}

// ---- Whole comparisons ----

/// Each shape of `a` is put to the scene of `b`, so only `b` may hold rooms.
static comparison compare_with_scene(const map *a, const map *b, const sl_vec2 *motion) {
  comparison c = {0};
  find_pairs(a, b, &c);
  find_crossings(a, b, &c);
  find_covers(a, b, &c);
  find_gap(a, b, &c);
  if (motion) find_contact(a, *motion, b, &c);
  return c;
}

static bool holds_room(const map *m) {
  for (size_t i = 0; i < m->level->obstacle_count; i++)
    if (is_room(m, i)) return true;
  return false;
}

static sl_vec2 reversed(sl_vec2 v) { return (sl_vec2){-v.x, -v.y}; }

/// The same answers, told from the other side.
static comparison with_sides_swapped(comparison c, sl_vec2 motion) {
  for (size_t i = 0; i < c.pair_count; i++) {
    shape_pair p = c.pairs[i];
    c.pairs[i] = (shape_pair){.a = p.b, .b = p.a};
  }
  sort_pairs(&c);
  for (size_t i = 0; i < c.crossing_count; i++) {
    pair_crossing x = c.crossings[i];
    c.crossings[i] = (pair_crossing){{x.at.point, x.at.edge_b, x.at.edge_a}, x.b, x.a, x.slack};
  }
  comparison other = c;
  other.a_covers_b = c.b_covers_a;
  other.b_covers_a = c.a_covers_b;
  other.gap = (sl_gap){c.gap.distance, c.gap.on_b, c.gap.on_a};
  other.contact.point.x += c.contact.fraction * motion.x;
  other.contact.point.y += c.contact.fraction * motion.y;
  other.contact.normal = reversed(c.contact.normal);
  other.swept = c.struck;
  other.struck = c.swept;
  return other;
}

comparison compare_maps(const map *a, const map *b, const sl_vec2 *motion) {
  if (!holds_room(a)) return compare_with_scene(a, b, motion);
  if (holds_room(b))
    quit(BAD_INPUT, "%s and %s both hold a room; rooms are solid outside, so any two overlap",
         a->name, b->name);
  sl_vec2 forth = motion ? *motion : (sl_vec2){0, 0}, back = reversed(forth);
  return with_sides_swapped(compare_with_scene(b, a, motion ? &back : NULL), forth);
}

typedef struct pair_search {
  const map *map;
  comparison *found;
} pair_search;

static bool take_pair(void *context, sl_id a, sl_id b) {
  pair_search *search = context;
  add_pair(search->found, map_index_of(search->map, a), map_index_of(search->map, b));
  return true;
}

comparison compare_within(const map *m, bool with_crossings) {
  comparison c = {0};
  sl_each_overlapping_pair(m->scene, NULL, take_pair, &(pair_search){m, &c});
  sort_pairs(&c);
  if (with_crossings) find_crossings(m, m, &c);
  return c;
}

void comparison_free(comparison *c) {
  free(c->pairs);
  free(c->crossings);
}
