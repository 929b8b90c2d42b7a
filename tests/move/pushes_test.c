// Worked examples of being pushed clear, and of being crushed.
#include "move/stage.h"

FIXTURE(pushes, make_scene, free_scene);

static const sl_obstacle_options moving = {.moving = true};

static sl_mover ball_at(double x, double y, double radius) {
  sl_shape shape = sl_circle(XY(0, 0), radius);
  return sl_mover_at(&shape, XY(x, y));
}

static sl_id add_corridor(void) {
  const uint8_t solid[] = {1, 1, 1, 1, 1, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1};
  sl_tiles tiles = {.columns = 5, .rows = 3, .cell_size = {32, 32}, .solid = solid};
  sl_id id;
  CHECK(sl_scene_add_tiles(scene, &tiles, NULL, &id) == SL_OK);
  return id;
}

TEST(pushes, a_closing_door_moves_it_aside) {
  add_corridor();
  sl_id door = add_with(box(72, 0, 16, 32), moving);
  for (int trial = 0; trial < 240; trial++) {
    sl_mover mover = hero_at(trial % HERO_KINDS, 65 + trial / 8.0, 60);
    if (trial % 3) mover.up = XY(0, 0);
    for (int y = 0; y <= 32; y += 1 << trial % 5) {
      pose(door, 0, y, 0);
      walk(&mover, 0, 0, 1);
      CHECK(!mover.crushed && mover.position.y <= 64 + 1e-9, "trial %d at %d", trial, y);
    }
    CHECK(fabs(mover.position.x - 80) > 16 - 1e-9, "trial %d", trial);
  }
}

TEST(pushes, a_solid_that_appears_over_it_does_not_swallow_it) {
  sl_id grid = add_corridor();
  for (int pass = 0; pass < 2; pass++) {
    sl_id door = pass ? SL_NO_ID : add(box(64, 32, 32, 32));
    if (pass) CHECK(sl_scene_set_cell(scene, grid, 2, 1, true) == SL_OK);
    for (int x = 60; x <= 100; x++) {
      sl_mover ball = ball_at(x + 0.25, 45, 6);
      walk(&ball, 0, 0, 1);
      CHECK_AT(ball, x < 80 ? 58 : 102, 45);
    }
    sl_scene_remove(scene, door);
  }
}

TEST(pushes, it_is_crushed_deep_in_a_grid_until_it_may_be_pushed_further) {
  add_corridor();
  sl_mover ball = ball_at(80, 20, 2);
  walk(&ball, 0, 0, 1);
  CHECK(ball.crushed);
  ball.max_push = 100;
  walk(&ball, 0, 0, 1);
  CHECK(!ball.crushed);
  CHECK_AT(ball, 80, 34);
}

TEST(pushes, a_large_still_solid_round_it_is_a_border) {
  sl_shape borders[] = {box(-100, -100, 200, 200), sl_circle(XY(0, 0), 100)};
  for (int i = 0; i < 2; i++) {
    sl_id border = add(borders[i]);
    sl_mover ball = ball_at(0, 0, 5.4);
    for (int frame = 0; frame < 50; frame++) {
      ball.position.x = round(ball.position.x);
      walk(&ball, 4, 0, 1);
    }
    CHECK_AT(ball, 94.6, 0);
    sl_scene_remove(scene, border);
  }
}

TEST(pushes, a_room_takes_it_back_in) {
  sl_shape rooms[] = {box(-100, -100, 200, 200), sl_circle(XY(0, 0), 100)};
  for (int i = 0; i < 2; i++) {
    sl_id room = add_with(rooms[i], (sl_obstacle_options){.room = true});
    sl_mover ball = ball_at(104, 0, 5);
    walk(&ball, 0, 0, 1);
    CHECK_AT(ball, 95, 0);
    sl_scene_remove(scene, room);
  }
}

TEST(pushes, a_press_crushes_it_and_lets_it_go) {
  add(sl_segment(XY(-500, 0), XY(500, 0)));
  sl_shape presses[] = {box(-200, -90, 400, 60), sl_segment(XY(-200, -30), XY(200, -30))};
  for (int trial = 0; trial < 2 * HERO_KINDS; trial++) {
    sl_id press = add_with(presses[trial % 2], moving);
    sl_mover hero = hero_at(trial / 2, 0, 0);
    for (int y = 0; y <= (trial % 2 ? 17 : 29); y++) {
      pose(press, 0, y, 0);
      hero.position.y += 0.4;
      walk(&hero, 0, 1, 1);
      CHECK(hero.crushed == (y > (trial / 2 == HERO_CIRCLE ? 14 : 6)), "%d at %d", trial, y);
      CHECK_AT(hero, 0, 0);
    }
    sl_scene_remove(scene, press);
    walk(&hero, 3, 1, 1);
    CHECK(!hero.crushed && hero.on_floor && hero.position.x == 3);
  }
}

TEST(pushes, a_piston_does_not_squeeze_it_through_a_narrow_gap) {
  add(sl_segment(XY(-100, 0), XY(100, 0)));
  sl_id lintel = add(sl_segment(XY(20, -100), XY(20, 0)));
  sl_id piston = add_with(box(-100, -100, 90, 200), moving);
  for (int trial = 0; trial < 3 * HERO_KINDS; trial++) {
    sl_mover hero = hero_at(trial / 3, 0, 0);
    pose(lintel, 0, (trial / 3 == HERO_CIRCLE ? -16 : -24) * (0.95 - 0.2 * (trial % 3)), 0);
    for (int x = 0; x <= 26; x += 2) {
      pose(piston, x, 0, 0);
      walk(&hero, 0, 1, 1);
    }
    CHECK(hero.crushed && hero.position.x < 20, "trial %d at %g", trial, hero.position.x);
  }
}

TEST(pushes, a_lift_does_not_carry_it_through_the_ceiling) {
  add(sl_segment(XY(-500, -40), XY(500, -40)));
  sl_id lift = add_with(box(-200, 0, 400, 80), moving);
  sl_mover hero = hero_at(HERO_BOX, 0, 0);
  for (int frame = 0; frame <= 6; frame++) {
    pose(lift, 0, -5 * frame, 0);
    walk(&hero, 0, 1, 1);
  }
  CHECK_AT(hero, 0, -16);
  CHECK(hero.crushed && hero.on_ceiling);
}
