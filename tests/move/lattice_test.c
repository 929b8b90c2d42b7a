// Audited walks on a coarse lattice, where walls cross, repeat, touch and shrink to points, and
// every contact is a tie.
#include "move/audit.h"
#include "support/lattice.h"
#include "support/test.h"

#include <stdlib.h>

enum { SIDE = 12 };

static sl_vec2 lattice_spot(rng *random) {
  return (sl_vec2){random_int(random, 0, SIDE), random_int(random, 0, SIDE)};
}

static sl_scene *tangled_scene(rng *random) {
  sl_scene *scene = sl_scene_create(NULL);
  sl_shape border = sl_rectangle((sl_box){{-2, -2}, {SIDE + 2, SIDE + 2}});
  CHECK(sl_scene_add(scene, &border, &(sl_obstacle_options){.room = true}, NULL) == SL_OK);
  for (int i = random_int(random, 3, 16); i > 0; i--) {
    sl_vec2 points[5] = {lattice_spot(random)};
    for (int k = 1; k < 5; k++)
      points[k] = (sl_vec2){points[0].x + random_int(random, -3, 3),
                            points[0].y + random_int(random, -3, 3)};
    int count = random_int(random, 1, 5);
    sl_shape shapes[] = {sl_chain(points, count), sl_polygon(points, count), sl_point(points[0]),
                         sl_circle(points[0], count / 2.0), sl_segment(points[0], points[1])};
    int kind = random_int(random, 0, 4);
    CHECK(sl_scene_add(scene, &shapes[kind], &(sl_obstacle_options){.one_way = kind == 4}, NULL) ==
          SL_OK);
  }
  return scene;
}

static const char *walk_lattice(uint64_t seed, audit_counts *counts) {
  static const sl_vec2 diamond[] = {{0.5, 0}, {0, 0.5}, {-0.5, 0}, {0, -0.5}};
  rng random = {seed};
  sl_scene *scene = tangled_scene(&random);
  audit *check = audit_create(scene);
  sl_shape shapes[] = {sl_circle((sl_vec2){0, 0}, 0.5), sl_rectangle((sl_box){{0, 0}, {1, 1}}),
                       sl_segment((sl_vec2){0, 0}, (sl_vec2){0, 1}), sl_polygon(diamond, 4),
                       sl_triangle((sl_vec2){0, 0}, (sl_vec2){1, 1}, (sl_vec2){0, 1})};
  const char *fault = NULL;
  for (int i = 0; i < 10 && !fault; i++) {
    sl_mover mover = sl_mover_at(&shapes[i / 2], lattice_spot(&random));
    mover.radius = i / 2 == 2 ? 0.5 : 0;
    mover.up.y = -(i % 2);
    mover.step_height = random_int(&random, 0, 2) / 2.0;
    sl_vec2 motion = {0, 0};
    for (int frame = audit_is_clear(check, &mover) ? 0 : 60; frame < 60 && !fault; frame++) {
      double unit = random_int(&random, 0, 3) ? 0.125 : 1;
      if (frame % 6 == 0)
        motion = (sl_vec2){unit * random_int(&random, -2, 2), unit * random_int(&random, -2, 2)};
      fault = audit_move(check, &mover, motion, counts);
    }
  }
  audit_destroy(check);
  sl_scene_destroy(scene);
  return fault;
}

TEST(walks, on_a_lattice) {
  const char *soak = getenv("SOAK");
  audit_counts counts = {0};
  for (long seed = 0; seed < 30 * (soak ? strtol(soak, NULL, 10) : 1); seed++) {
    const char *fault = walk_lattice(seed, &counts);
    CHECK(!fault, "seed %ld: %s", seed, fault);
  }
  CHECK(counts.slides > counts.steps / 20 && counts.rests > counts.steps / 20);
}

// At scales from 1e-30 to 1e15 the audit's own arithmetic would not do, so this asks less: a mover
// with no gravity that starts clear of everything never outruns its motion, and no mover ends at
// NaN.
TEST(walks, at_any_scale) {
  static model m;
  static replica r;
  int moves = 0;
  for (int seed = 0; seed < 300; seed++) {
    lattice l = lattice_of(seed, 4 + seed % 13);
    lattice_model(&l, random_int(&l.random, 1, 12), &m);
    CHECK(replica_build(&r, &m, seed % HISTORIES, NULL) == SL_OK);
    sl_vec2 size = {lattice_length(&l, 1) / 2, lattice_length(&l, 2) / 2};
    sl_shape shapes[] = {sl_circle((sl_vec2){0, 0}, size.x), sl_segment((sl_vec2){0, 0}, size),
                         sl_rectangle((sl_box){{0, 0}, size})};
    for (int i = 0; i < 12; i++) {
      sl_vec2 from = lattice_point(&l);
      sl_vec2 to = lattice_point(&l);
      sl_mover mover = sl_mover_at(&shapes[i % 3], from);
      mover.up.y = i % 2;
      mover.step_height = size.x;
      sl_shape placed = sl_shape_posed(&mover.shape, from, 0, NULL);
      if (sl_move(r.scene, &mover, (sl_vec2){to.x - from.x, to.y - from.y}, NULL) != SL_OK)
        continue;
      double travel = hypot(mover.position.x - from.x, mover.position.y - from.y);
      bool is_bound = i % 2 == 0 && !sl_obstacles_overlapping(r.scene, &placed, NULL, NULL, 0);
      sl_box all = sl_scene_summarize(r.scene).bounds;
      double slack = 1e-5 * size.x + 1e-9 * (hypot(from.x, from.y) +
                                             hypot(all.max.x - all.min.x, all.max.y - all.min.y));
      CHECK(isfinite(travel) &&
                (!is_bound || travel <= 1.001 * hypot(to.x - from.x, to.y - from.y) + slack),
            "seed %d", seed);
      moves++;
    }
    sl_scene_destroy(r.scene);
  }
  CHECK(moves > 3000);
}
