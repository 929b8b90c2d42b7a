// Every call on every pair of kinds, against the reference.
#include "checks.h"
#include "support/lattice.h"
#include "support/test.h"

enum { KINDS = SL_CIRCLE + 1, LONG_POINTS = 700, LONG_RINGS = 64 };

static sl_vec2 lattice_motion(lattice *l) {
  sl_vec2 from = lattice_point(l);
  sl_vec2 to = lattice_point(l);
  return (sl_vec2){to.x - from.x, to.y - from.y};
}

// Some of a figure's own points, in their order, so that outlines run along each other.
static figure echo_of(lattice *l, const figure *source, sl_shape_kind kind) {
  figure echo = {.kind = kind};
  for (size_t i = 0; i < source->count; i++)
    if (i == 0 || !one_in(l, 4)) echo.points[echo.count++] = source->points[i];
  return echo;
}

static void try_small_shapes(duel_check *check, int rounds) {
  int yes = 0;
  int count = rounds * soak_factor() * KINDS * KINDS * LATTICE_STYLES;
  for (int seed = 0; seed < count; seed++) {
    lattice l = lattice_of(seed, 2 + seed % 7);
    int kinds = seed / LATTICE_STYLES;
    figure a = lattice_figure(&l, kinds % KINDS);
    figure b = lattice_figure(&l, kinds / KINDS % KINDS);
    if (b.count > 2 && one_in(&l, 4)) b = echo_of(&l, &a, b.kind);
    yes += check(&(duel){figure_shape(&a), figure_shape(&b), lattice_motion(&l)});
  }
  CHECK(yes > count / 50 && yes < count - count / 50, "%d of %d said yes", yes, count);
}

TEST(small_shapes, overlaps) { try_small_shapes(check_overlaps, 30); }
TEST(small_shapes, covers) { try_small_shapes(check_covers, 30); }
TEST(small_shapes, crossings) { try_small_shapes(check_crossings, 10); }
TEST(small_shapes, distance) { try_small_shapes(check_distance, 5); }
TEST(small_shapes, sweep) { try_small_shapes(check_sweep, 10); }
TEST(small_shapes, separation) { try_small_shapes(check_separation, 8); }
TEST(small_shapes, cast) { try_small_shapes(check_cast, 10); }
TEST(small_shapes, area) { try_small_shapes(check_area, 5); }

typedef struct long_shape {
  sl_vec2 points[LONG_POINTS];
  size_t ring_ends[LONG_RINGS];
} long_shape;

// A ragged ring on whole numbers, which often touches and crosses itself.
static void ragged_ring(rng *random, sl_vec2 center, double radius, sl_vec2 *points, size_t count) {
  double raggedness = random_real(random, 0, 3);
  for (size_t i = 0; i < count; i++) {
    sl_vec2 round_it = sl_direction(2 * SL_PI * i / count);
    points[i].x = round(center.x + radius * round_it.x + random_real(random, -1, 1) * raggedness);
    points[i].y = round(center.y + radius * round_it.y + random_real(random, -1, 1) * raggedness);
  }
}

static sl_shape random_long_shape(rng *random, long_shape *room, int most, double scale) {
  size_t count = random_int(random, 1, most);
  size_t rings = 0;
  double radius = random_real(random, 2, 30);
  sl_vec2 center = {random_int(random, -12, 12), 0};
  int style = random_int(random, 0, 7);
  size_t end = style < 3 ? (count + 1) / 2 : count;
  ragged_ring(random, center, radius, room->points, end);
  for (room->ring_ends[rings++] = end; end < count; room->ring_ends[rings++] = end) {
    size_t length = rings + 1 == LONG_RINGS ? count - end : (size_t)random_int(random, 1, 14);
    if (length > count - end) length = count - end;
    sl_vec2 hole = {random_int(random, -25, 25), 0};
    hole.y = random_int(random, -25, 25);
    ragged_ring(random, hole, 2, room->points + end, length);
    end += length;
  }
  for (size_t i = 0; i < count; i++)
    room->points[i] = (sl_vec2){room->points[i].x * scale, room->points[i].y * scale};
  if (style == 5) return sl_circle(room->points[0], round(radius) * scale / 4);
  if (style > 5) return style == 6 ? sl_chain(room->points, count) : sl_loop(room->points, count);
  return sl_polygon_rings(room->points, room->ring_ends, rings);
}

static void try_long_shapes(duel_check *check, int rounds, int most_a, int most_b) {
  static const double scales[] = {1, 0.1, 1e-29, 1e13};
  static long_shape rooms[2];
  int yes = 0;
  for (int seed = 0; seed < rounds * soak_factor(); seed++) {
    rng random = {seed};
    double scale = scales[seed % 4];
    duel d = {.a = random_long_shape(&random, &rooms[0], most_a, scale)};
    d.b = random_long_shape(&random, &rooms[1], most_b, scale);
    if (check == check_sweep || (check == check_distance && seed % 3))
      d.a = sl_shape_posed(&d.a, (sl_vec2){-40 * scale, 0}, 0, rooms[0].points);
    d.motion.x = random_int(&random, 0, 40) * scale;
    d.motion.y = random_int(&random, -3, 3) * scale;
    yes += check(&d);
  }
  CHECK(yes > 0);
}

TEST(long_shapes, overlaps) { try_long_shapes(check_overlaps, 60, 300, LONG_POINTS); }
TEST(long_shapes, covers) { try_long_shapes(check_covers, 100, 140, 30); }
TEST(long_shapes, crossings) { try_long_shapes(check_crossings, 50, LONG_POINTS, 300); }
TEST(long_shapes, distance) { try_long_shapes(check_distance, 24, 100, 140); }
TEST(long_shapes, sweep) { try_long_shapes(check_sweep, 24, 100, 140); }
TEST(long_shapes, separation) { try_long_shapes(check_separation, 30, 100, 140); }
TEST(long_shapes, cast) { try_long_shapes(check_cast, 100, 6, LONG_POINTS); }
TEST(long_shapes, area) { try_long_shapes(check_area, 24, 140, 1); }

TEST(long_shapes, convex_pushes_are_shortest) {
  sl_vec2 points[2][64];
  for (int seed = 0; seed < 40 * soak_factor(); seed++) {
    rng random = {seed};
    sl_vec2 at = {random_real(&random, -3, 3), 1};
    double angle = random_real(&random, 0, 7);
    size_t count = sl_ellipse_points(at, (sl_vec2){4, 1}, angle, 0.05, points[0], 64);
    duel d = {.a = sl_polygon(points[0], count), .b = sl_circle((sl_vec2){0, 0}, 3)};
    if (seed % 4)
      d.b = sl_polygon(points[1], sl_capsule_points((sl_vec2){-2, 0}, (sl_vec2){2, angle}, 2, 0.05,
                                                    points[1], 64));
    check_separation(&d);
  }
}
