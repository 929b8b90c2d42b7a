// Worked examples with `up`: slopes, steps, lifts and one-way platforms.
#include "move/stage.h"

FIXTURE(gravity, make_scene, free_scene);

static const sl_obstacle_options one_way = {.one_way = true};

TEST(gravity, it_stands_on_45_degrees_and_slides_off_more) {
  sl_id slope = add(box(-500, 0, 1000, 50));
  for (hero_kind kind = 0; kind < HERO_KINDS; kind++)
    for (int degrees = -60; degrees <= 60; degrees++) {
      pose(slope, 0, 0, degrees * SL_PI / 180);
      sl_mover hero = hero_at(kind, 0, -30);
      walk(&hero, 0, 2, 30);
      sl_vec2 landed = hero.position;
      walk(&hero, 0, 2, 30);
      bool still = hero.position.x == landed.x && hero.position.y == landed.y;
      CHECK(still == (abs(degrees) <= 45) && hero.on_floor == still, "at %d degrees", degrees);
      CHECK(!still || fabs(landed.x) < 1e-9);
    }
}

TEST(gravity, it_keeps_to_hills_at_its_own_pace) {
  const sl_vec2 hills[] = {{-50, 0},   {50, 0},    {90, -40}, {120, -40},
                           {150, -10}, {200, -30}, {240, 10}, {500, 10}};
  sl_id ground = add(sl_chain(hills, 8));
  for (int pass = 0; pass < 2 * HERO_KINDS; pass++) {
    if (pass == HERO_KINDS) {
      sl_scene_remove(scene, ground);
      add_with(sl_chain(hills, 8), one_way);
    }
    sl_mover hero = hero_at(pass % HERO_KINDS, 0, 0);
    for (int frame = 1; frame <= 120; frame++) {
      walk(&hero, 3, 0.1, 1);
      CHECK(hero.on_floor && !hero.on_wall, "pass %d, frame %d", pass, frame);
      CHECK_NEAR(hero.position.x, 3 * frame, 1e-4);
    }
  }
}

TEST(gravity, a_steep_slope_is_neither_climbed_nor_clung_to) {
  add(box(-100, 0, 300, 10));
  add(sl_triangle(XY(20, 0), XY(80, -100), XY(80, 0)));
  for (hero_kind kind = 0; kind < HERO_KINDS; kind++) {
    sl_mover hero = hero_at(kind, 0, -80);
    hero.step_height = 3;
    walk(&hero, 6, 1, 200);
    CHECK(fabs(hero.position.y) < 1e-9 && hero.on_floor && hero.on_wall, "kind %d", kind);
    hero.max_slope = 1.1;
    walk(&hero, 3, 1, 10);
    CHECK(hero.position.y < -40 && hero.on_floor);
  }
}

TEST(gravity, it_rests_where_a_floor_becomes_just_too_steep) {
  const sl_vec2 bend[] = {{0, 0}, {100, -100}, {200, -200.3}};
  add(sl_chain(bend, 3));
  for (hero_kind kind = 0; kind < HERO_KINDS; kind++) {
    sl_mover hero = hero_at(kind, 50, -70);
    walk(&hero, 1.1, 3, 100);
    for (int frame = 0; frame < 3; frame++) {
      sl_vec2 rest = hero.position;
      walk(&hero, 1.1, 3, 1);
      CHECK(hero.on_floor && hero.position.x == rest.x && hero.position.y == rest.y);
    }
  }
}

TEST(gravity, a_steep_wedge_is_a_floor) {
  const sl_vec2 wedge[] = {{-30, -100}, {0, 0}, {40, -100}};
  add(sl_chain(wedge, 3));
  sl_mover hero = hero_at(HERO_CAPSULE, 0, -90);
  walk(&hero, 0, 5, 200);
  CHECK(hero.on_floor && hero.on_wall);
}

TEST(gravity, it_climbs_steps_up_to_its_step_height) {
  add(box(-100, 0, 400, 10));
  for (int i = 0; i < 5; i++) add(box(30 + 20 * i, -6 * (i + 1), 200, 6));
  for (hero_kind kind = 0; kind < HERO_KINDS; kind++)
    for (int speed = 1; speed <= 50; speed *= 7) {
      sl_mover hero = hero_at(kind, 0, 0);
      hero.step_height = 5.9;
      walk(&hero, speed, 1, 147 / speed);
      CHECK(fabs(hero.position.y) < 1e-9 && hero.on_wall, "kind %d at speed %d", kind, speed);
      hero.position.x = 0.5;
      hero.step_height = 6;
      for (int frame = 0; frame < 2 * 147 / speed; frame++) {
        bool returns = frame >= 147 / speed;
        walk(&hero, returns ? -speed : speed, 0.1, 1);
        CHECK(hero.on_floor && (returns || !hero.on_wall), "kind %d, speed %d, frame %d", kind,
              speed, frame);
        if (frame + 1 == 147 / speed) CHECK_AT(hero, 147.5, -30);
      }
      CHECK_AT(hero, 0.5, 0);
    }
}

TEST(gravity, up_may_point_any_way) {
  add(box(0, -100, 10, 200));
  sl_mover hero = hero_at(HERO_BOX, -20, 0);
  hero.up = XY(-300, 0);
  walk(&hero, 3, 1, 10);
  CHECK_AT(hero, -8, 10);
  CHECK(hero.on_floor && !hero.on_wall);
}

TEST(gravity, a_lift_carries_it_however_it_is_moved) {
  for (int way = 0; way < 4 * HERO_KINDS; way++) {
    bool thin = way & 1;
    sl_shape deck = thin ? sl_segment(XY(-50, 0), XY(50, 0)) : box(-50, 0, 100, 4);
    sl_id lift = add_with(deck, (sl_obstacle_options){.one_way = thin});
    sl_mover hero = hero_at(way / 4, 10, 0);
    walk(&hero, 0, 1, 1);
    for (int frame = 1; frame <= 60; frame++) {
      sl_vec2 at = {7.3 * frame, 200 * sl_direction(frame / 5.0).y};
      sl_shape moved = sl_shape_posed(&deck, at, 0, NULL);
      if (way & 2) sl_scene_set_shape(scene, lift, &moved);
      else pose(lift, at.x, at.y, 0);
      walk(&hero, 0.5, 1, 1);
      CHECK_AT(hero, at.x + 10 + 0.5 * frame, at.y);
      CHECK(hero.on_floor);
    }
    sl_scene_remove(scene, lift);
  }
}

TEST(gravity, a_floor_that_turns_carries_it_round) {
  sl_id plank = add(box(-200, 0, 400, 10));
  for (hero_kind kind = 0; kind < HERO_KINDS; kind++) {
    pose(plank, 0, 0, 0);
    sl_mover hero = hero_at(kind, 150, 0);
    for (int frame = 0; frame <= 200; frame++) {
      double angle = 0.6 * sl_direction(frame * SL_PI / 100).y;
      pose(plank, 0, 0, angle);
      walk(&hero, 0, 0.1, 1);
      sl_vec2 along = sl_direction(angle);
      CHECK(hero.on_floor, "kind %d, frame %d", kind, frame);
      CHECK_NEAR(hero.position.x * along.x + hero.position.y * along.y, 150, 3);
    }
  }
}

TEST(gravity, a_rising_one_way_lift_catches_it) {
  sl_id lift = add_with(sl_segment(XY(-50, 0), XY(50, 0)), one_way);
  for (int trial = 0; trial < 100; trial++) {
    sl_mover hero = hero_at(trial % HERO_KINDS, 0, -20 - trial / 7.0);
    for (int frame = 0; frame <= 20; frame++) {
      pose(lift, 0, -3 * frame, 0);
      walk(&hero, 0, 2, 1);
    }
    CHECK_AT(hero, 0, -60);
  }
}

TEST(gravity, a_one_way_platform_holds_only_what_has_cleared_it) {
  add(box(-100, 0, 300, 10));
  add_with(sl_segment(XY(-30, -40), XY(30, -40)), one_way);
  for (hero_kind kind = 0; kind < HERO_KINDS; kind++)
    for (int height = 38; height <= 42; height++) {
      sl_mover hero = hero_at(kind, 0, 0);
      walk(&hero, 0, -1, height);
      walk(&hero, 0, 0.01, 5);
      walk(&hero, 0, 3, 30);
      CHECK_AT(hero, 0, height >= 40 ? -40 : 0);
      hero.drop_through = true;
      walk(&hero, 0, 0.25, 1);
      hero.drop_through = false;
      walk(&hero, 0, 3, 30);
      CHECK_AT(hero, 0, 0);
    }
}

TEST(gravity, a_one_way_platform_never_acts_from_the_side) {
  add(box(-100, 0, 300, 10));
  for (int height = 1; height < 24; height += 2)
    add_with(sl_segment(XY(30, -height), XY(60, -height)), one_way);
  for (hero_kind kind = 0; kind < HERO_KINDS; kind++) {
    sl_mover hero = hero_at(kind, 0, 0);
    hero.step_height = 8;
    for (int frame = 1; frame <= 40; frame++) {
      walk(&hero, 3, 2, 1);
      CHECK_AT(hero, 3 * frame, 0);
    }
  }
}

TEST(gravity, rounding_never_sinks_it_through_a_one_way_slope) {
  sl_id slope = add_with(sl_segment(XY(-50, 0), XY(900, 0)), one_way);
  for (int trial = 0; trial < 80; trial++) {
    double angle = (trial - 40) / 55.0;
    pose(slope, 0, 0.3, angle);
    sl_mover hero = hero_at(trial % HERO_KINDS, 0, -20);
    sl_slide ball = {.position = {0, -20}};
    for (int frame = 0; frame < 200; frame++) {
      hero.position = XY(floor(hero.position.x), ceil(hero.position.y));
      walk(&hero, 2, 2, 1);
      sl_vec2 whole = {round(ball.position.x), round(ball.position.y)};
      CHECK(sl_move_and_slide(scene, whole, 8, XY(2, 2), NULL, &ball));
    }
    CHECK(hero.on_floor && ball.id == slope, "trial %d", trial);
  }
}

TEST(gravity, a_one_way_fence_has_no_leaks_at_its_corners) {
  const sl_vec2 pen[] = {{0, -30}, {30, 0}, {0, 30}, {-5, 0}};
  add_with(sl_loop(pen, 4), one_way);
  sl_shape inside = sl_polygon(pen, 4);
  for (int trial = 0; trial < 360; trial++) {
    sl_vec2 way = sl_direction(trial * SL_PI / 180);
    sl_mover mover = hero_at(trial % HERO_KINDS, -80 * way.x, 10 - 80 * way.y);
    mover.up = XY(0, 0);
    for (int frame = 0; frame < 50; frame++) {
      walk(&mover, 3 * way.x, 3 * way.y, 1);
      CHECK(!sl_contains_point(&inside, XY(mover.position.x, mover.position.y - 1)), "%d", trial);
    }
  }
}

TEST(gravity, the_joints_of_a_one_way_slope_are_no_ledges) {
  for (int way = -1; way <= 1; way += 2) {
    const sl_vec2 slope[] = {{-32, 32 * way}, {0, 0}, {32, -32 * way}};
    sl_id id = add_with(sl_chain(slope, 3), one_way);
    for (hero_kind kind = 0; kind < HERO_HEXAGON; kind++) {
      // Its feet are above the joint, but it has not cleared the upper piece.
      sl_mover hero = hero_at(kind, -way, -0.5);
      walk(&hero, 0, 1, 40);
      CHECK_AT(hero, -way, 39.5);
    }
    sl_scene_remove(scene, id);
  }
}

TEST(gravity, short_pieces_of_a_one_way_slope_do_not_slow_a_fall_through_it) {
  sl_vec2 slope[61];
  for (int i = 0; i <= 60; i++) slope[i] = XY(2 * i - 60, 1.5 * (30 - i));
  add_with(sl_chain(slope, 61), one_way);
  for (int trial = 0; trial < 40; trial++) {
    // A circle of radius 8 rests on this slope with its feet 2 above it.
    double x = trial / 10.0, y = -0.75 * x - 1.99 + trial % 8 / 8.0;
    sl_mover hero = hero_at(HERO_CIRCLE, x, y);
    hero.step_height = 4 * (trial % 2);
    walk(&hero, 0, 4, 6);
    CHECK_AT(hero, x, y + 24);
  }
}

TEST(gravity, it_stands_where_one_way_ramps_turn_back) {
  add_with(sl_segment(XY(-64, 32), XY(0, 0)), one_way);
  add_with(sl_segment(XY(-64, -32), XY(0, 0)), one_way);
  sl_mover hero = hero_at(HERO_BOX, -40, 16);
  walk(&hero, 2, 1, 22);
  CHECK_AT(hero, 4, 0);
}

enum { HILL_POINTS = 60 };

static sl_shape wavy_hills(double phase, sl_vec2 *points) {
  for (int i = 0; i < HILL_POINTS; i++)
    points[i] = XY(11 * i - 30, 4 * sl_direction(2 * i).y + 15 * sl_direction(i / 9.0 + phase).y);
  return sl_chain(points, HILL_POINTS);
}

TEST(gravity, one_way_hills_hold_it_as_they_sway_or_it_is_rounded) {
  sl_vec2 points[HILL_POINTS];
  sl_id hills = add_with(wavy_hills(0, points), one_way);
  for (int trial = 0; trial < 20 * HERO_KINDS; trial++) {
    bool sways = trial / HERO_KINDS % 2;
    sl_mover hero = hero_at(trial % HERO_KINDS, 0, -30);
    for (int frame = 0; frame < 200; frame++) {
      sl_shape now = wavy_hills(sways ? frame / 10.0 : trial, points);
      sl_scene_set_shape(scene, hills, &now);
      if (!sways) hero.position = XY(floor(hero.position.x), ceil(hero.position.y));
      walk(&hero, 1 + trial / 50.0, 3, 1);
    }
    CHECK(hero.position.y < 20, "trial %d", trial);
  }
}

TEST(gravity, it_keeps_to_a_slope_that_it_is_pushed_down) {
  add(sl_triangle(XY(-100, -50), XY(300, 150), XY(-100, 150)));
  sl_id ram = add_with(box(-30, -200, 20, 400), (sl_obstacle_options){.moving = true});
  for (hero_kind kind = 0; kind < HERO_KINDS; kind++) {
    pose(ram, 0, 0, 0);
    sl_mover hero = hero_at(kind, 0, -10);
    walk(&hero, 0, 20, 1);
    for (int frame = 0; frame < 60; frame++) {
      pose(ram, 3 * frame, 0, 0);
      walk(&hero, 0, 0.1, 1);
      CHECK(hero.on_floor, "kind %d, frame %d", kind, frame);
    }
  }
}

TEST(gravity, sinking_by_a_rounding_does_not_take_it_through_the_next_one_way_piece) {
  // The long piece has the larger coordinates, and so lets it sink further unnoticed.
  const sl_vec2 deck[] = {{-4000, 0}, {0, 0}, {40, 0}};
  add_with(sl_chain(deck, 3), one_way);
  for (int trial = 0; trial < 30 * HERO_KINDS; trial++) {
    sl_mover hero = hero_at(trial % HERO_KINDS, -10, 0);
    walk(&hero, 0, 1, 1);
    hero.position.y += 1e-6 * pow(1.1, trial);
    walk(&hero, 20, 1, 1);
    CHECK_AT(hero, 10, 0);
  }
}
