// Worked examples of what the header promises.
#include "sightline.h"
#include "support/allocator.h"
#include "support/random.h"
#include "support/test.h"

static sl_shape box(double left, double top, double right, double bottom) {
  return sl_rectangle((sl_box){{left, top}, {right, bottom}});
}

static bool is_near(sl_vec2 found, double x, double y) {
  return hypot(found.x - x, found.y - y) < 1e-11;
}

TEST(rules, bars_that_cross_and_shapes_that_nest_overlap) {
  sl_shape across = box(-5, -1, 5, 1);
  sl_shape down = box(-1, -5, 1, 5);
  sl_shape within = box(-0.5, -0.5, 0.5, 0.5);
  CHECK(sl_overlaps(&across, &down));
  CHECK(sl_crossings(&across, &down, NULL, 0) == 4);
  CHECK(sl_overlaps(&across, &within) && sl_overlaps(&within, &across));
  CHECK(sl_crossings(&across, &within, NULL, 0) == 0);
}

TEST(rules, tangent_circles_share_one_point) {
  sl_shape a = sl_circle((sl_vec2){0, 0}, 2);
  sl_shape b = sl_circle((sl_vec2){3, 4}, 3);
  sl_crossing found[2];
  CHECK(sl_crossings(&a, &b, found, 2) == 1);
  CHECK(is_near(found[0].point, 1.2, 1.6));
  CHECK(sl_crossings(&a, &a, found, 2) == 0);
  CHECK(sl_covers(&a, &a));
}

TEST(rules, crossings_run_along_the_first_shape_and_respect_the_capacity) {
  sl_shape line = sl_segment((sl_vec2){9, 0}, (sl_vec2){-9, 0});
  sl_shape square = box(-1, -1, 1, 1);
  sl_crossing found[2];
  CHECK(sl_crossings(&line, &square, found, 2) == 2);
  CHECK(is_near(found[0].point, 1, 0) && is_near(found[1].point, -1, 0));
  found[1].edge_a = 77;
  CHECK(sl_crossings(&line, &square, found, 1) == 2);
  CHECK(found[1].edge_a == 77);
}

TEST(rules, the_slit_of_a_keyhole_polygon_is_covered) {
  sl_vec2 points[] = {{0, 0},  {20, 0},  {20, 20}, {0, 20}, {0, 10}, {8, 10},
                      {8, 12}, {12, 12}, {12, 8},  {8, 8},  {8, 10}, {0, 10}};
  sl_shape keyhole = sl_polygon(points, 12);
  sl_shape on_slit = sl_circle((sl_vec2){4, 10}, 4);
  sl_shape over_hole = box(8, 8, 12, 12);
  CHECK(sl_covers(&keyhole, &on_slit));
  CHECK(!sl_covers(&keyhole, &over_hole));
  over_hole.kind = SL_LOOP;
  CHECK(sl_covers(&keyhole, &over_hole));
  CHECK(sl_shape_area(&keyhole) == 384);
}

TEST(rules, a_ring_that_goes_twice_round_leaves_its_middle_empty) {
  sl_vec2 points[] = {{-4, -4}, {4, -4}, {4, 4}, {-4, 4}, {-4, -4},
                      {0, -2},  {2, 0},  {0, 2}, {-2, 0}};
  sl_shape spiral = sl_polygon(points, 9);
  CHECK(sl_shape_area(&spiral) == 64 - 14);
}

TEST(rules, a_shape_without_area_has_the_centre_of_its_outline) {
  sl_vec2 bend[] = {{0, 0}, {6, 0}, {6, 2}};
  sl_shape chain = sl_chain(bend, 3);
  sl_shape flat = sl_triangle((sl_vec2){0, 0}, (sl_vec2){1, 1}, (sl_vec2){4, 4});
  sl_shape dots = sl_polygon_rings(bend, (size_t[]){1, 2}, 2);
  CHECK(is_near(sl_shape_centroid(&chain), 3.75, 0.25));
  CHECK(is_near(sl_shape_centroid(&flat), 2, 2));
  CHECK(is_near(sl_shape_centroid(&dots), 3, 0));
}

TEST(rules, poses_turn_and_then_move) {
  sl_shape turned = sl_turned_rectangle((sl_vec2){10, 20}, (sl_vec2){4, 2}, SL_PI / 2);
  sl_box bounds = sl_shape_bounds(&turned);
  CHECK(is_near(bounds.min, 9, 18) && is_near(bounds.max, 11, 22));
  sl_shape *prepared = sl_shape_prepare(&turned, NULL);
  sl_shape posed = sl_shape_posed(prepared, (sl_vec2){1, 1}, SL_PI, NULL);
  sl_shape_destroy(prepared);
  CHECK(is_near(sl_shape_centroid(&posed), -9, -19));
  sl_vec2 five[5] = {{0, 0}};
  sl_shape view = sl_polygon(five, 5);
  posed = sl_shape_posed(&view, (sl_vec2){1, 1}, 0, NULL);
  CHECK(sl_shape_check(&posed) == SL_ERROR_EMPTY);
}

TEST(rules, a_sweep_never_tunnels_and_names_the_face) {
  sl_shape bullet = sl_circle((sl_vec2){0, 0}, 1e-9);
  sl_shape wall = sl_segment((sl_vec2){5, -1}, (sl_vec2){5, 1});
  sl_contact contact;
  CHECK(sl_sweep(&bullet, (sl_vec2){1e12, 0}, &wall, &contact));
  CHECK(is_near(contact.point, 5, 0) && is_near(contact.normal, -1, 0));

  // Corner lands on corner at both ends, yet it is the faces that meet.
  sl_shape crate = box(0, 0, 2, 2);
  sl_shape tile = box(6, 4, 8, 6);
  CHECK(sl_sweep(&crate, (sl_vec2){12, 4}, &tile, &contact));
  CHECK(fabs(contact.fraction - 0.5) < 1e-13 && is_near(contact.normal, 0, -1));
  sl_shape moved =
      sl_shape_posed(&crate, (sl_vec2){12 * contact.fraction, 4 * contact.fraction}, 0, NULL);
  CHECK(!sl_overlaps(&moved, &tile));

  sl_shape ball = sl_circle((sl_vec2){-10, -3}, 5);
  CHECK(sl_sweep(&ball, (sl_vec2){12, 0}, &crate, &contact));
  CHECK(is_near(contact.normal, -0.8, -0.6) && is_near(contact.point, 0, 0));
  CHECK(sl_sweep(&crate, (sl_vec2){-12, 0}, &ball, &contact));
  CHECK(is_near(contact.normal, 0.8, 0.6) && is_near(contact.point, -6, 0));
}

TEST(rules, a_ball_in_a_nook_is_pushed_out_of_the_nook) {
  sl_vec2 points[] = {{0, 0}, {100, 0}, {100, 10}, {10, 10}, {10, 100}, {0, 100}};
  sl_shape nook = sl_polygon(points, 6);
  sl_shape ball = sl_circle((sl_vec2){12, 13}, 4);
  sl_vec2 push;
  CHECK(sl_separation(&ball, &nook, &push));
  CHECK(push.x > 2 && push.y > 1 && hypot(push.x, push.y) < 1.02 * sqrt(5));
}

// How far the curve's point at each of many angles is from the outline.
static double worst_stray(const sl_vec2 *points, size_t count, sl_vec2 radii, double stretch) {
  sl_shape outline = sl_loop(points, count);
  double worst = 0;
  for (int i = 0; i < 2000; i++) {
    sl_vec2 round = sl_direction(i * SL_PI / 1000);
    sl_shape spot =
        sl_point((sl_vec2){round.x * radii.x + copysign(stretch, round.x), round.y * radii.y});
    sl_gap gap;
    CHECK(sl_distance(&spot, &outline, &gap));
    worst = fmax(worst, gap.distance);
  }
  return worst;
}

TEST(flatten, curves_keep_to_their_tolerance_without_waste) {
  sl_vec2 points[256] = {{7, 7}};
  sl_vec2 origin = {0, 0};
  sl_vec2 radii = {40, 9};
  size_t count = sl_ellipse_points(origin, radii, 0, 0.02, points, 3);
  CHECK(count > 3 && count <= 256 && points[0].x == 7);
  CHECK(sl_ellipse_points(origin, radii, 0, 0.02, points, count) == count);
  double stray = worst_stray(points, count, radii, 0);
  CHECK(stray <= 0.02 && stray > 0.01);
  for (int reach = 0; reach < 2; reach++) {
    sl_vec2 ends[2] = {{-reach, 0}, {reach, 0}};
    count = sl_capsule_points(ends[0], ends[1], 5, 0.01, NULL, 0);
    CHECK(sl_capsule_points(ends[0], ends[1], 5, 0.01, points, 256) == count);
    stray = worst_stray(points, count, (sl_vec2){5, 5}, reach);
    CHECK(stray <= 0.01 && stray > 0.005);
  }
}

TEST(flatten, bad_numbers_give_no_points) {
  sl_vec2 one = {1, 1};
  sl_vec2 bad = {1, NAN};
  CHECK(sl_ellipse_points(bad, one, 0, 1, NULL, 0) == 0);
  CHECK(sl_ellipse_points(one, bad, 0, 1, NULL, 0) == 0);
  CHECK(sl_ellipse_points(one, (sl_vec2){-1, 1}, 0, 1, NULL, 0) == 0);
  CHECK(sl_ellipse_points(one, (sl_vec2){1e16, 1}, 0, 1e16, NULL, 0) == 0);
  CHECK(sl_ellipse_points(one, one, NAN, 1, NULL, 0) == 0);
  CHECK(sl_ellipse_points(one, one, 0, 0, NULL, 0) == 0);
  CHECK(sl_ellipse_points(one, one, 0, 1e-300, NULL, 0) == 0);
  CHECK(sl_capsule_points(bad, one, 1, 1, NULL, 0) == 0);
  CHECK(sl_capsule_points(one, bad, 1, 1, NULL, 0) == 0);
  CHECK(sl_capsule_points(one, (sl_vec2){0, 0}, -1, 1, NULL, 0) == 0);
}

static bool tally_pair(void *context, size_t a, size_t b) {
  size_t *tally = context;
  CHECK(a < b);
  tally[0]++;
  tally[1] += a * a * 31 + b * b * b;
  return tally[0] != tally[2];
}

static void expect_refusal(sl_shape bad, sl_status status) {
  sl_shape good = box(-9, -9, 9, 9);
  sl_vec2 origin = {0, 0};
  sl_ray ray = sl_ray_along(origin, (sl_vec2){1, 0});
  sl_shape_hit hit;
  CHECK(sl_shape_check(&bad) == status);
  CHECK(!sl_shape_prepare(&bad, NULL));
  CHECK(sl_shape_area(&bad) == 0 && is_near(sl_shape_centroid(&bad), 0, 0));
  CHECK(is_near(sl_shape_bounds(&bad).max, 0, 0));
  CHECK(!(sl_contains_point(&bad, origin) || sl_shape_cast(&bad, &ray, &hit)));
  for (int i = 0; i < 2; i++) {
    sl_shape two[2] = {i ? bad : good, i ? good : bad};
    sl_gap gap;
    sl_vec2 push;
    sl_contact contact;
    CHECK(!(sl_overlaps(two, two + 1) || sl_covers(two, two + 1) ||
            sl_crossings(two, two + 1, NULL, 0)));
    CHECK(!(sl_distance(two, two + 1, &gap) || sl_separation(two, two + 1, &push) ||
            sl_sweep(two, origin, two + 1, &contact)));
    CHECK(sl_shapes_each_overlapping_pair(two, 2, NULL, tally_pair, NULL) == status);
  }
}

TEST(errors, a_bad_number_anywhere_is_refused) {
  const double bad[] = {NAN, INFINITY, -INFINITY, 2e15, -2e15};
  for (size_t count = 1; count <= 11; count++)
    for (size_t at = 0; at < 2 * count * 5; at++) {
      sl_vec2 points[11] = {{0, 0}, {1, 0}, {0, 1}};
      *(at % 2 ? &points[at / 10].x : &points[at / 10].y) = bad[at % 5];
      expect_refusal(sl_polygon(points, count),
                     at % 5 < 3 ? SL_ERROR_NOT_FINITE : SL_ERROR_TOO_LARGE);
    }
  expect_refusal(sl_circle((sl_vec2){0, 0}, -1), SL_ERROR_NEGATIVE);
  expect_refusal(sl_circle((sl_vec2){0, 0}, NAN), SL_ERROR_NOT_FINITE);
  expect_refusal(sl_circle((sl_vec2){0, 0}, 2e15), SL_ERROR_TOO_LARGE);
}

TEST(errors, a_bad_layout_is_refused) {
  sl_vec2 points[5] = {{0, 0}};
  expect_refusal(sl_chain(points, 0), SL_ERROR_EMPTY);
  expect_refusal(sl_chain(NULL, 3), SL_ERROR_EMPTY);
  expect_refusal(sl_loop(NULL, 3), SL_ERROR_EMPTY);
  expect_refusal(sl_polygon_rings(points, NULL, 0), SL_ERROR_EMPTY);
  expect_refusal(sl_polygon_rings(points, (size_t[]){2, 2, 4}, 3), SL_ERROR_EMPTY);
  expect_refusal(sl_polygon_rings(points, (size_t[]){3, 2, 4}, 3), SL_ERROR_ARGUMENT);
  expect_refusal(sl_polygon(points, SL_MAX_POINTS + 1), SL_ERROR_LIMIT);
  expect_refusal((sl_shape){.kind = SL_POLYGON, .count = 5}, SL_ERROR_ARGUMENT);
  expect_refusal((sl_shape){.kind = SL_CIRCLE, .count = 2}, SL_ERROR_ARGUMENT);
  expect_refusal((sl_shape){.kind = 9, .count = 1}, SL_ERROR_ARGUMENT);
  sl_shape ringed = sl_polygon_rings(points, (size_t[]){2, 4}, 2);
  ringed.count = 5;
  expect_refusal(ringed, SL_ERROR_ARGUMENT);
  ringed.kind = SL_CHAIN;
  expect_refusal(ringed, SL_ERROR_ARGUMENT);
}

TEST(errors, bad_points_and_motions_are_refused) {
  sl_shape disc = sl_circle((sl_vec2){1e15, 0}, 1e15);
  sl_shape *prepared = sl_shape_prepare(&disc, NULL);
  sl_vec2 good = {0, 0};
  sl_vec2 bad = {1.5e15, 0};
  sl_shape_hit hit;
  sl_contact contact;
  CHECK(sl_shape_check(prepared) == SL_OK);
  CHECK(!(sl_contains_point(&disc, bad) || sl_contains_point(prepared, bad)));
  CHECK(!sl_shape_cast_segment(&disc, good, bad, &hit));
  CHECK(!sl_shape_cast_segment(&disc, bad, good, &hit));
  CHECK(!sl_shape_cast(&disc, &(sl_ray){good, {1, 0}, 0}, &hit));
  CHECK(!sl_sweep(&disc, bad, &disc, &contact));
  sl_shape_destroy(prepared);
  sl_shape_destroy(NULL);
}

TEST(errors, coordinates_below_the_exact_range_neither_crash_nor_hang) {
  static const double sizes[] = {0, 1, 1e-60, 1e-99, 1e-160, 1e-300, 5e-324};
  rng random = {1};
  for (int round = 0; round < 3000; round++) {
    sl_vec2 points[25];
    for (size_t i = 0; i < 50; i++) {
      double size = sizes[round % 2 ? round % 7 : random_int(&random, 0, 6)];
      *(i % 2 ? &points[i / 2].x : &points[i / 2].y) = size * random_int(&random, -3, 3);
    }
    sl_shape plain = sl_polygon(points, 1 + round % 12);
    sl_shape *a = sl_shape_prepare(&plain, NULL);
    sl_shape b = round % 5 ? sl_polygon(points + 12, 1 + round % 11)
                           : sl_circle(points[12], fabs(points[13].x));
    sl_gap gap;
    sl_vec2 push = {0, 0};
    sl_contact contact = {0};
    sl_shape_hit hit;
    sl_covers(a, &b), sl_crossings(a, &b, NULL, 0), sl_separation(a, &b, &push);
    sl_sweep(a, points[24], &b, &contact), sl_shape_cast_segment(&b, points[23], points[24], &hit);
    CHECK(sl_distance(a, &b, &gap));
    CHECK(isfinite(gap.distance + push.x + contact.fraction + sl_shape_area(a) +
                   sl_shape_centroid(a).x));
    sl_shape_destroy(a);
  }
}

TEST(memory, preparing_fails_cleanly_and_stays_linear_for_long_spikes) {
  enum { COUNT = 20000 };
  static sl_vec2 star[COUNT];
  for (size_t i = 0; i < COUNT; i++) star[i] = sl_direction(3.14 * i);
  sl_shape plain = sl_polygon(star, COUNT);
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  ledger_fail_after(&book, 1);
  CHECK(!sl_shape_prepare(&plain, &allocator));
  sl_shape *prepared = sl_shape_prepare(&plain, &allocator);
  sl_shape *again = sl_shape_prepare(prepared, &allocator);
  CHECK(book.blocks == 2 && book.peak_bytes < 2 * 80 * COUNT);
  sl_shape_destroy(prepared);
  CHECK(sl_contains_point(again, star[77]));
  sl_shape_destroy(again);
  CHECK(book.blocks == 0);
}

TEST(memory, a_grid_finer_than_the_doubles_is_still_right) {
  sl_vec2 points[12];
  rng random = {5};
  for (int round = 0; round < 200; round++) {
    for (size_t i = 0; i < 24; i++)
      *(i % 2 ? &points[i / 2].x : &points[i / 2].y) = 9e14 + random_int(&random, 0, 7) / 8.0;
    sl_shape plain = sl_polygon(points, 12);
    sl_shape *prepared = sl_shape_prepare(&plain, NULL);
    for (int i = 0; i < 64; i++) {
      sl_vec2 probe = {9e14 + (i & 7) / 8.0, 9e14 + (i >> 3) / 8.0};
      CHECK(sl_contains_point(prepared, probe) == sl_contains_point(&plain, probe));
    }
    sl_shape_destroy(prepared);
  }
}

// Long slanted teeth that interlock, a unit apart.
static sl_shape comb(sl_vec2 *points, size_t count, double level, double back) {
  for (size_t i = 0; i < count; i++) {
    double y = i + 2 < count ? level + 4096.0 * (i % 2) : back;
    points[i] = (sl_vec2){(i + 2 < count ? i : (count - 1 - i) * (count - 3)) + y, y};
  }
  return sl_polygon(points, count);
}

TEST(rules, combs_that_interlock_touch_only_where_a_tooth_is_bent) {
  enum { COUNT = 3000 };
  static sl_vec2 points[2][COUNT];
  sl_shape below = comb(points[0], COUNT, 0, -10);
  sl_shape above = comb(points[1], COUNT, 1, 5000);
  sl_shape *prepared = sl_shape_prepare(&below, NULL);
  CHECK(!(sl_overlaps(&below, &above) || sl_overlaps(&above, prepared)));
  sl_gap gap;
  sl_contact contact;
  CHECK(sl_distance(&above, prepared, &gap) && fabs(gap.distance * 4096 * sqrt(2) - 1) < 1e-3);
  CHECK(sl_sweep(&above, (sl_vec2){-4, -4}, &below, &contact));
  CHECK(fabs(contact.fraction - 0.25) < 1e-9);
  CHECK(!sl_sweep(&above, (sl_vec2){4, 4}, &below, &contact));
  for (size_t i = 1; i < COUNT - 2; i += 511) {
    sl_vec2 held = points[1][i];
    points[1][i] = points[0][i];
    CHECK(sl_crossings(&above, i % 4 < 2 ? prepared : &below, NULL, 0) == 1);
    points[1][i] = held;
  }
  sl_shape_destroy(prepared);
}

TEST(all_pairs, are_those_that_overlap_one_by_one) {
  static sl_shape shapes[700];
  rng random = {3};
  for (size_t i = 0; i < 700; i++) {
    sl_vec2 at = {random_int(&random, 0, 60), 0};
    at.y = random_int(&random, 0, 60);
    double size = i % 97 ? random_int(&random, 0, 3) : 30;
    shapes[i] = i % 2 ? sl_circle(at, size) : sl_turned_rectangle(at, (sl_vec2){size, 2}, i % 3);
  }
  sl_shape *prepared = sl_shape_prepare(&shapes[4], NULL);
  shapes[4] = *prepared;
  for (size_t count = 0; count <= 700; count += count < 70 ? 1 : 210) {
    size_t expected[3] = {0};
    size_t found[3] = {0};
    for (size_t i = 0; i < count * count; i++)
      if (i / count < i % count && sl_overlaps(&shapes[i / count], &shapes[i % count]))
        tally_pair(expected, i / count, i % count);
    CHECK(sl_shapes_each_overlapping_pair(shapes, count, NULL, tally_pair, found) == SL_OK);
    CHECK(found[0] == expected[0] && found[1] == expected[1]);
  }
  size_t stopped[3] = {0, 0, 5};
  CHECK(sl_shapes_each_overlapping_pair(shapes, 700, NULL, tally_pair, stopped) == SL_OK);
  CHECK(stopped[0] == 5);
  sl_shape_destroy(prepared);
}

TEST(all_pairs, fail_cleanly) {
  sl_shape shapes[2] = {box(0, 0, 1, 1), box(1, 1, 2, 2)};
  ledger book = {0};
  sl_allocator allocator = ledger_allocator(&book);
  size_t found[3] = {0};
  for (size_t nth = 1; found[0] == 0; nth++) {
    ledger_fail_after(&book, nth);
    sl_status status = sl_shapes_each_overlapping_pair(shapes, 2, &allocator, tally_pair, found);
    CHECK(status == (book.failures ? SL_ERROR_MEMORY : SL_OK));
    CHECK(book.blocks == 0 && found[0] == (status == SL_OK));
  }
  CHECK(sl_shapes_each_overlapping_pair(shapes, SL_MAX_POINTS + 1, NULL, tally_pair, NULL) ==
        SL_ERROR_LIMIT);
}
