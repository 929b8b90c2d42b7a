// Seeded scenes on a small lattice, where touching and exact gaps are common, against the
// reference. PATH_SEEDS=FIRST,COUNT runs other seeds.
#include "reference.h"
#include "support/random.h"
#include "support/test.h"

#include <stdio.h>

enum { SIDE = 10, MOST_OBSTACLES = 12, ROUNDS = 4, GOALS = 6, SAMPLES = 12 };

typedef struct trial {
  unsigned long seed;
  rng random;
  sl_scene *scene;
  sl_pathfinder *finder;
  sl_id ids[MOST_OBSTACLES];
  int count;
  bool has_one_way, has_circles;
  sl_filter filter; // The pathfinder's layers, and the walker's list.
  sl_id ignored;
  sl_trip trip;
} trial;

static reference truth;

static void print_failure(const trial *t) {
  fprintf(stderr, "seed %lu, radius %g, from %.17g,%.17g to %.17g,%.17g, among\n", t->seed,
          t->trip.radius, t->trip.from.x, t->trip.from.y, t->trip.to.x, t->trip.to.y);
  for (const reference_wall *w = truth.walls; w < truth.walls + truth.wall_count; w++)
    fprintf(stderr, "  %g,%g %g,%g radius %g%s\n", w->a.x, w->a.y, w->b.x, w->b.y, w->radius,
            w->one_way ? " one way" : "");
}

#define EXPECT(t, condition, ...)                                                                  \
  ((condition) ? (void)0                                                                           \
               : (print_failure(t), test_fail(__FILE__, __LINE__, #condition, " " __VA_ARGS__)))

static double apart(sl_vec2 a, sl_vec2 b) { return hypot(a.x - b.x, a.y - b.y); }
static bool one_in(trial *t, int n) { return random_int(&t->random, 1, n) == 1; }

// ---- Scenes ----

static sl_vec2 point_near(trial *t, sl_vec2 center, int reach) {
  double x = center.x + random_int(&t->random, -reach, reach);
  return (sl_vec2){x, center.y + random_int(&t->random, -reach, reach)};
}

static sl_vec2 lattice_point(trial *t) {
  return point_near(t, (sl_vec2){SIDE / 2.0, SIDE / 2.0}, SIDE / 2);
}

static void add_tiles(trial *t, const sl_obstacle_options *options, sl_id *id) {
  uint8_t cells[16];
  for (int i = 0; i < 16; i++) cells[i] = one_in(t, 3);
  sl_tiles tiles = {.columns = 4, .rows = 4, .cell_size = {2, 1}, .solid = cells};
  CHECK(sl_scene_add_tiles(t->scene, &tiles, options, id) == SL_OK);
  CHECK(sl_scene_set_pose(t->scene, *id, point_near(t, (sl_vec2){2, 3}, 2), 0) == SL_OK);
}

static void add_obstacle(trial *t, sl_id *id) {
  sl_obstacle_options options = {.layers = one_in(t, 8) ? 2 : 1};
  options.moving = one_in(t, 4);
  sl_vec2 points[5] = {lattice_point(t)};
  bool is_square = one_in(t, 2);
  for (int i = 1; i < 5; i++) {
    points[i] = point_near(t, points[i - 1], 4);
    if (is_square && i % 2) points[i].x = points[i - 1].x;
    else if (is_square) points[i].y = points[i - 1].y;
  }
  sl_vec2 size = point_near(t, (sl_vec2){2, 2}, 1);
  sl_shape shape = sl_rectangle((sl_box){points[0], {points[0].x + size.x, points[0].y + size.y}});
  int kind = random_int(&t->random, 0, 15);
  if (kind < 5) shape = sl_chain(points, (size_t)random_int(&t->random, 2, 4));
  else if (kind < 7) shape = sl_polygon(points, (size_t)random_int(&t->random, 3, 5));
  else if (kind < 10 && t->has_circles)
    shape = sl_circle(points[0], random_int(&t->random, 1, 4) / 2.0);
  else if (kind == 10) shape = sl_point(points[0]);
  options.one_way = kind < 3 && t->has_one_way && apart(points[0], points[1]) > 0;
  if (kind == 11) add_tiles(t, &options, id);
  else CHECK(sl_scene_add(t->scene, &shape, &options, id) == SL_OK);
}

static void build_scene(trial *t) {
  t->scene = sl_scene_create(NULL);
  t->has_one_way = one_in(t, 4);
  t->has_circles = one_in(t, 2);
  t->count = random_int(&t->random, 2, MOST_OBSTACLES);
  for (int i = 0; i < t->count; i++) add_obstacle(t, &t->ids[i]);
  sl_shape room = one_in(t, 3) ? sl_circle((sl_vec2){SIDE / 2.0, SIDE / 2.0}, 7)
                               : sl_rectangle((sl_box){{-1, 0}, {SIDE + 2, SIDE + 1}});
  if (one_in(t, 2))
    CHECK(sl_scene_add(t->scene, &room, &(sl_obstacle_options){.room = true}, NULL) == SL_OK);
  if (one_in(t, 2)) CHECK(sl_scene_optimize(t->scene) == SL_OK);
  t->filter.layers = one_in(t, 3);
  t->finder = sl_pathfinder_create(t->scene, &t->filter, NULL);
  if (one_in(t, 2)) CHECK(sl_pathfinder_optimize(t->finder) == SL_OK);
}

static void edit_scene(trial *t) {
  sl_id *id = &t->ids[random_int(&t->random, 0, t->count - 1)];
  sl_obstacle_info info;
  CHECK(sl_scene_get(t->scene, *id, &info) == SL_OK);
  int kind = random_int(&t->random, 0, 4);
  if (info.is_tiles && kind < 3) {
    uint32_t cell = (uint32_t)random_int(&t->random, 0, 15);
    CHECK(sl_scene_set_cell(t->scene, *id, cell % 4, cell / 4, !info.tiles.solid[cell]) == SL_OK);
  } else if (kind == 0) {
    CHECK(sl_scene_set_layers(t->scene, *id, info.options.layers ^ 3) == SL_OK);
  } else if (kind == 1) {
    CHECK(sl_scene_remove(t->scene, *id) == SL_OK);
    add_obstacle(t, id);
  } else if (kind == 2 && t->count < MOST_OBSTACLES) {
    add_obstacle(t, &t->ids[t->count++]);
  } else if (kind == 3) {
    CHECK(sl_scene_set_enabled(t->scene, *id, !info.enabled) == SL_OK);
  } else {
    CHECK(sl_scene_set_pose(t->scene, *id, point_near(t, info.position, 1), 0) == SL_OK);
  }
}

// ---- Checks ----

static sl_vec2 trip_end(trial *t) {
  sl_vec2 p = lattice_point(t);
  for (int tries = one_in(t, 4) ? 0 : 8; tries > 0 && !reference_is_free(&truth, p); tries--) {
    p = point_near(t, (sl_vec2){SIDE, SIDE}, SIDE + 2);
    p = (sl_vec2){p.x / 2, p.y / 2};
  }
  return p;
}

static sl_vec2 sample_within(trial *t, sl_vec2 center, double radius) {
  double distance = radius * (1 - pow(random_real(&t->random, 0, 1), 3));
  sl_vec2 direction = sl_direction(random_real(&t->random, 0, 2 * SL_PI));
  return (sl_vec2){center.x + distance * direction.x, center.y + distance * direction.y};
}

// The reference's stand-ins for a point cost it some precision.
static double tolerance_between(const trial *t, sl_vec2 from, sl_vec2 to) {
  if (t->trip.radius > 0) return 1e-9 * SIDE;
  return reference_is_free(&truth, from) && reference_is_free(&truth, to) ? 1e-5 : 1e-3;
}

// It cannot get into the cusp where a circle touches something.
static bool reference_knows(const trial *t, sl_vec2 p) {
  return t->trip.radius > 0 ? !truth.has_one_way : !reference_touches_circle(&truth, p);
}

// Returns the free place that the walker steps to.
static sl_vec2 check_first_step(trial *t) {
  sl_trip trip = t->trip;
  sl_path path;
  trip.to = trip.from;
  CHECK(sl_find_path(t->finder, &trip, &path) == SL_OK);
  if (path.arrives) return trip.from;
  sl_vec2 place = path.points[path.count > 1];
  EXPECT(t, !reference_is_free(&truth, trip.from));
  double step = path.count > 1 ? apart(trip.from, place) : SIDE;
  for (int i = 0; i < 4 * SAMPLES && step > 0.01; i++) {
    sl_vec2 p = sample_within(t, trip.from, step - 0.01);
    // Only then is the nearest of all free places known to be one that it may step to.
    bool is_open = reference_room(&truth, trip.from, trip.from) > -1e-3 && truth.radius > 0.1 &&
                   !reference_crosses(&truth, trip.from, p, true);
    EXPECT(t, !is_open || !reference_is_free(&truth, p), "%g,%g is nearer", p.x, p.y);
  }
  return place;
}

static void check_points(trial *t, const sl_path *path, size_t first) {
  double length = 0;
  EXPECT(t, apart(path->points[0], t->trip.from) == 0);
  for (size_t i = 1; i < path->count; i++) {
    sl_vec2 from = path->points[i - 1];
    sl_vec2 to = path->points[i];
    length += apart(from, to);
    if (i <= first) continue;
    // In a round room, no line that touches an arc stays clear of the room.
    double slack = truth.radius / 1000;
    for (int k = 0; k < truth.wall_count && slack > 0; k++)
      if (truth.walls[k].radius < 0) slack = -0.003;
    EXPECT(t, reference_room(&truth, from, to) > fmin(slack, 0) - 1e-7, "piece %zu", i);
    EXPECT(t, !reference_crosses(&truth, from, to, false), "piece %zu", i);
  }
  // The tip of a cusp beside a circle is known only to the square root of a rounding.
  bool ends_at_circle = reference_touches_circle(&truth, path->points[path->count - 1]);
  double error = ends_at_circle ? 0x1p-26 * SIDE : 1e-9;
  EXPECT(t, length > path->length - error && length < path->length * 1.001 + error);
}

static void check_mover_follows(trial *t, const sl_path *path) {
  sl_shape shape = sl_circle((sl_vec2){0, 0}, t->trip.radius);
  sl_mover mover = sl_mover_at(&shape, t->trip.from);
  for (size_t i = 1; i < path->count; i++) {
    sl_vec2 motion = {path->points[i].x - mover.position.x, path->points[i].y - mover.position.y};
    CHECK(sl_move(t->scene, &mover, motion, &t->filter) == SL_OK);
    EXPECT(t, apart(mover.position, path->points[i]) < 0.01, "the mover stops at %g,%g",
           mover.position.x, mover.position.y);
  }
}

static void check_path(trial *t, const sl_path *path, sl_vec2 start) {
  sl_vec2 to = t->trip.to;
  sl_vec2 end = path->points[path->count - 1];
  double step = apart(t->trip.from, start);
  check_points(t, path, step > 0);
  // A new mover is first pushed out of a one-way wall.
  if (t->trip.radius > 0 && step == 0 && !reference_overlaps_one_way(&truth, start))
    check_mover_follows(t, path);
  EXPECT(t, !path->arrives || apart(end, to) == 0);
  if (!reference_knows(t, start) || !reference_knows(t, to)) return;
  double expected = step + reference_distance(&truth, to);
  EXPECT(t, path->arrives == (expected < HUGE_VAL), "it should be %g long", expected);
  double tolerance = tolerance_between(t, start, end);
  if (path->arrives) {
    EXPECT(t, fabs(path->length - expected) < tolerance, "%.12g, not %.12g", path->length,
           expected);
    return;
  }
  if (reference_knows(t, end) && t->trip.radius > 0)
    EXPECT(t, fabs(path->length - step - reference_distance(&truth, end)) < 1e-5);
  for (int i = 0; i < SAMPLES && apart(end, to) > 0.01; i++) {
    sl_vec2 p = sample_within(t, to, apart(end, to) - 0.01);
    EXPECT(t, !reference_is_free(&truth, p) || reference_distance(&truth, p) == HUGE_VAL,
           "%g,%g is nearer than %g,%g", p.x, p.y, end.x, end.y);
  }
}

// One search back from the goal, and one outwards, give what lone trips do.
static void check_shared_searches(trial *t, const sl_vec2 *ends, const double *lengths) {
  sl_walker walker = {t->trip.radius, t->trip.ignore_list, t->trip.ignore_count};
  double limit = one_in(t, 2) ? SL_UNLIMITED : 7.1;
  double distances[GOALS];
  CHECK(sl_walking_distances(t->finder, t->trip.from, ends, GOALS, limit, &walker, distances) ==
        SL_OK);
  sl_trip trips[GOALS];
  double back[GOALS];
  sl_vec2 origin = t->trip.from;
  for (int i = 0; i < GOALS; i++) {
    t->trip.to = ends[i];
    bool agrees = lengths[i] > limit || lengths[i] == HUGE_VAL
                      ? distances[i] == HUGE_VAL
                      : fabs(distances[i] - lengths[i]) < 1e-6;
    // The manual promises no shortest path to a walker who ends in a one-way wall.
    EXPECT(t, agrees || (t->trip.radius > 0 && reference_overlaps_one_way(&truth, ends[i])),
           "%g, not %g", distances[i], lengths[i]);
    trips[i] = t->trip;
    trips[i].from = ends[i];
    trips[i].to = origin;
    sl_path path;
    CHECK(sl_find_path(t->finder, &trips[i], &path) == SL_OK);
    back[i] = path.arrives ? path.length : -apart(path.points[path.count - 1], origin);
  }
  sl_path paths[GOALS];
  CHECK(sl_find_paths(t->finder, trips, GOALS, paths) == SL_OK);
  for (int i = 0; i < GOALS; i++) {
    t->trip = trips[i];
    const sl_path *path = &paths[i];
    double found = path->arrives ? path->length : -apart(path->points[path->count - 1], origin);
    EXPECT(t, fabs(found - back[i]) < 1e-6, "%.12g, not %.12g", found, back[i]);
    if (reference_is_free(&truth, ends[i])) check_points(t, path, 0);
  }
}

static void check_round(trial *t) {
  t->ignored = t->ids[random_int(&t->random, 0, t->count - 1)];
  t->filter.ignore_list = t->trip.ignore_list = &t->ignored;
  t->filter.ignore_count = t->trip.ignore_count = one_in(t, 5);
  reference_read(&truth, t->scene, &t->filter, t->trip.radius);
  t->trip.from = trip_end(t);
  sl_vec2 start = check_first_step(t);
  // A point that has stepped to a thin wall is on one side of it, but the reference would not know.
  bool stands = reference_is_free(&truth, start);
  if (!stands && (t->trip.radius > 0 || apart(start, t->trip.from) > 0)) return;
  reference_search(&truth, start);
  sl_vec2 ends[GOALS];
  double lengths[GOALS];
  for (int i = 0; i < GOALS; i++) {
    t->trip.to = ends[i] = trip_end(t);
    sl_path path;
    CHECK(sl_find_path(t->finder, &t->trip, &path) == SL_OK);
    lengths[i] = path.arrives ? path.length : HUGE_VAL;
    check_path(t, &path, start);
  }
  check_shared_searches(t, ends, lengths);
}

TEST(lattice, agrees_with_the_reference_before_and_after_edits) {
  static const double radii[] = {0, 0, 0, 0.25, 0.5, 0.5, 1, 0.3};
  const char *seeds = getenv("PATH_SEEDS");
  char *rest = NULL;
  unsigned long first = seeds ? strtoul(seeds, &rest, 10) : 0;
  unsigned long count = seeds ? strtoul(rest + (*rest == ','), NULL, 10) : 100;
  for (unsigned long seed = first; seed < first + count; seed++) {
    trial t = {seed, {seed}, .count = 0};
    build_scene(&t);
    for (int round = 0; round < ROUNDS; round++) {
      if (round == 0 || one_in(&t, 4)) t.trip.radius = radii[random_int(&t.random, 0, 7)];
      check_round(&t);
      edit_scene(&t);
      if (one_in(&t, 3)) CHECK(sl_pathfinder_optimize(t.finder) == SL_OK);
    }
    sl_pathfinder_destroy(t.finder);
    sl_scene_destroy(t.scene);
  }
}
