// Worked examples of sliding: gaps, seams, crowds of walls, and what is reported.
#include "move/stage.h"
#include "support/random.h"

FIXTURE(gaps, make_scene, free_scene);

static sl_vec2 in_float32(sl_vec2 origin, double cell, double x, double y) {
  return XY((float)(origin.x + cell * x), (float)(origin.y + cell * y));
}

// A corridor from x = 0 on, between y = 0 and 1 in cells, of squares whose corners are float32.
static void add_corridor(sl_vec2 origin, double cell) {
  for (int x = 0; x < 40; x++)
    for (int y = -3; y < 4; y++)
      if (y != 0 && (x == 0 || abs(y) == 1))
        add(sl_rectangle(
            (sl_box){in_float32(origin, cell, x, y), in_float32(origin, cell, x + 1, y + 1)}));
}

TEST(gaps, of_its_own_size_let_it_in_at_an_angle) {
  rng random = {1};
  for (int trial = 0; trial < 400; trial++) {
    free_scene();
    make_scene();
    bool is_box = trial % 2;
    double cell = trial % 8 < 2 ? 32 : (float)random_real(&random, 0.1, 50);
    sl_vec2 origin = {cell * random_int(&random, -99, 99), cell * random_int(&random, -99, 99)};
    add_corridor(origin, cell);
    // A circle rolls past a mouth that it meets at more than 60 degrees, as it does past a wider
    // one.
    double angle = random_real(&random, 0.1, is_box ? 1.4 : 1) * (trial % 4 < 2 ? 1 : -1);
    sl_vec2 way = sl_direction(angle);
    double speed = cell * random_real(&random, 0.05, 0.5);
    sl_shape shape = is_box ? box(-cell / 2, -cell / 2, cell, cell) : sl_circle(XY(0, 0), cell / 2);
    double early = cell * (1 + random_real(&random, 0, 0.5) + 0.1 * fabs(way.y / way.x));
    sl_vec2 start = {origin.x - cell * 0.6, origin.y + cell * 0.5 - copysign(early, angle)};
    sl_mover mover = sl_mover_at(&shape, start);
    walk(&mover, speed * way.x, speed * way.y, (int)(38 * cell / speed));
    double went = (mover.position.x - origin.x) / cell;
    CHECK(went > 8 * way.x, "trial %d went %g cells at %g", trial, went, angle);
    CHECK_NEAR((mover.position.y - origin.y) / cell, 0.5, 1e-4, "trial %d, at %g", trial, angle);
  }
}

TEST(gaps, a_box_in_step_with_the_tiles_turns_in) {
  add_corridor(XY(0, 0), 32);
  sl_shape shape = box(0, 0, 32, 32);
  sl_mover mover = sl_mover_at(&shape, XY(-32, -32));
  walk(&mover, 1, 4, 18);
  CHECK(mover.position.x == -22 && mover.position.y == 0);
}

TEST(gaps, that_are_too_narrow_stop_it) {
  add(box(0, -50, 50, 50));
  add(box(0, 15.99, 50, 50));
  for (hero_kind kind = 0; kind < HERO_KINDS; kind++) {
    sl_mover mover = hero_at(kind, -30, 16);
    mover.up = XY(0, 0);
    walk(&mover, 3, 0.1, 100);
    CHECK(mover.position.x < 0 && mover.on_wall && !mover.crushed);
  }
}

TEST(gaps, between_two_pillars) {
  add(sl_circle(XY(0, -20), 12));
  add(sl_circle(XY(0, 20), 12));
  sl_shape shape = sl_circle(XY(0, 0), 8);
  for (int tenths = 1; tenths < 60; tenths++) {
    sl_mover mover = sl_mover_at(&shape, XY(-25, 3));
    walk(&mover, tenths / 10.0, 0, 1000 / tenths);
    CHECK(mover.position.x > 50);
  }
}

TEST(gaps, any_number_of_walls_may_be_near) {
  static sl_vec2 points[4000];
  for (int i = 0; i < 4000; i++) points[i] = XY(i / 20.0, i % 2 / 20.0);
  add(sl_chain(points, 4000));
  add(box(150, -50, 10, 50));
  sl_mover hero = hero_at(HERO_BOX, 20, -500);
  walk(&hero, 0, 1e4, 1);
  CHECK_AT(hero, 20, 0);
  hero.position.y = 3;
  walk(&hero, 3, 1, 50);
  CHECK_AT(hero, 142, 0);
  CHECK(hero.on_floor && hero.on_wall);
}

TEST(gaps, a_point_or_a_segment_can_be_a_mover) {
  add(sl_segment(XY(-50, 0), XY(50, 0)));
  add(sl_segment(XY(50, 0), XY(50, -50)));
  sl_shape shapes[] = {sl_point(XY(0, 0)), sl_segment(XY(-5, 0), XY(0, 0)), box(-5, 0, 5, 0),
                       sl_segment(XY(0, -5), XY(0, 0))};
  for (int i = 0; i < 4; i++) {
    sl_mover mover = sl_mover_at(&shapes[i], XY(0, -10));
    walk(&mover, 7, 5, 50);
    CHECK_AT(mover, 50, 0);
  }
}

TEST(gaps, every_contact_is_reported) {
  sl_id floor = add(box(-100, 0, 200, 10));
  sl_id wall = add(box(50, -100, 10, 100));
  sl_id roof = add(box(-100, -50, 110, 10));
  sl_mover hero = hero_at(HERO_BOX, 0, 0);
  walk(&hero, 0, 0, 1);
  CHECK(hero.on_floor && !hero.on_wall && !hero.on_ceiling && hero.contact_count == 1);
  walk(&hero, 30, -40, 1);
  CHECK(!hero.on_floor && hero.on_ceiling && hero.contacts[0].id == roof);
  walk(&hero, 40, 40, 1);
  CHECK(hero.position.x == 42 && hero.position.y == 0);
  CHECK(hero.on_floor && hero.on_wall && !hero.on_ceiling && hero.contact_count == 2);
  sl_mover_contact *c = hero.contacts;
  CHECK(c[0].id == floor && c[0].kind == SL_CONTACT_FLOOR && c[0].normal.y == -1);
  CHECK(c[0].point.x == 42 && c[0].point.y == 0);
  CHECK(c[1].id == wall && c[1].kind == SL_CONTACT_WALL && c[1].normal.x == -1);
  CHECK(c[1].point.x == 50 && c[1].point.y == -12);
  CHECK(sl_move(scene, &hero, XY(40, 1), &(sl_filter){.ignore = wall}) == SL_OK);
  CHECK_AT(hero, 82, 0);
}

TEST(gaps, optimizing_changes_no_move) {
  rng random = {5};
  sl_scene *other = sl_scene_create(NULL);
  for (int i = 0; i < 300; i++) {
    sl_vec2 at = {16 * random_int(&random, -15, 15), 16 * random_int(&random, -15, 15)};
    sl_shape shape = i % 4 ? box(at.x, at.y, 16, 16) : sl_circle(at, 8);
    add(shape);
    sl_scene_add(other, &shape, NULL, NULL);
  }
  CHECK(sl_scene_optimize(other) == SL_OK);
  for (int i = 0; i < 200; i++) {
    sl_mover a =
        hero_at(i % HERO_KINDS, random_int(&random, -200, 200), random_int(&random, -200, 200));
    if (i % 3) a.up = XY(0, 0);
    sl_mover b = a;
    sl_vec2 motion = {random_int(&random, -6, 6), random_int(&random, -6, 6)};
    for (int frame = 0; frame < 20; frame++) {
      CHECK(sl_move(scene, &a, motion, NULL) == SL_OK && sl_move(other, &b, motion, NULL) == SL_OK);
      CHECK(a.position.x == b.position.x && a.position.y == b.position.y, "mover %d", i);
      CHECK(a.contact_count == b.contact_count && a.contacts[0].id == b.contacts[0].id);
    }
  }
  sl_scene_destroy(other);
}

static sl_status status_for(sl_shape shape) {
  sl_mover mover = sl_mover_at(&shape, XY(0, 0));
  return sl_move(scene, &mover, XY(1, 0), NULL);
}

TEST(gaps, any_convex_ring_is_a_shape_and_no_other) {
  static sl_vec2 ring[SL_MAX_MOVER_POINTS + 1];
  const sl_vec2 untidy[] = {{0, 0}, {0, 0}, {0, 2}, {0, 4}, {4, 4}, {4, 0}, {2, 1e-9}, {0, 0}};
  const sl_vec2 dart[] = {{0, 0}, {4, 2}, {0, 4}, {1, 2}};
  sl_vec2 star[5];
  for (int i = 0; i < 5; i++) star[i] = sl_direction(i * 4 * SL_PI / 5);
  for (int i = 0; i <= SL_MAX_MOVER_POINTS; i++) ring[i] = sl_direction(i / 41.0);
  CHECK(status_for(sl_polygon(untidy, 8)) == SL_OK);
  CHECK(status_for(sl_polygon(ring, SL_MAX_MOVER_POINTS)) == SL_OK);
  CHECK(status_for(sl_polygon(ring, SL_MAX_MOVER_POINTS + 1)) == SL_ERROR_LIMIT);
  CHECK(status_for(sl_polygon(dart, 4)) == SL_ERROR_ARGUMENT);
  CHECK(status_for(sl_polygon(star, 5)) == SL_ERROR_ARGUMENT);
  CHECK(status_for(sl_circle(XY(0, 0), -1)) == SL_ERROR_NEGATIVE);
}

TEST(gaps, a_bad_number_is_named_and_changes_nothing) {
  sl_mover hero = hero_at(HERO_BOX, 1, 2);
  CHECK(sl_move(scene, &hero, XY(NAN, 0), NULL) == SL_ERROR_NOT_FINITE);
  CHECK(sl_move(scene, &hero, XY(2e15, 0), NULL) == SL_ERROR_TOO_LARGE);
  hero.max_slope = 45;
  CHECK(sl_move(scene, &hero, XY(1, 0), NULL) == SL_ERROR_ARGUMENT);
  hero.step_height = -1;
  CHECK(sl_move(scene, &hero, XY(1, 0), NULL) == SL_ERROR_NEGATIVE);
  CHECK_AT(hero, 1, 2);
}
