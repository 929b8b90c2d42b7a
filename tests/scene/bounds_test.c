// The scene's bounds, as whatever defines a side keeps leaving it.
#include "sightline.h"
#include "support/random.h"
#include "support/test.h"

enum { CRATES = 20000 };

static sl_shape crate_at(double x, double y) {
  return sl_rectangle((sl_box){{x, y}, {x + 1, y + 1}});
}

static void expect_bounds(const sl_scene *scene, sl_box wanted) {
  sl_box found = sl_scene_summarize(scene).bounds;
  if (found.min.x != wanted.min.x || found.min.y != wanted.min.y || found.max.x != wanted.max.x ||
      found.max.y != wanted.max.y)
    FAIL("(%g, %g) to (%g, %g), and not (%g, %g) to (%g, %g)", found.min.x, found.min.y,
         found.max.x, found.max.y, wanted.min.x, wanted.min.y, wanted.max.x, wanted.max.y);
}

// Crate i is at (i * pitch, -i). They are added out of order.
static sl_scene *row_of_crates(sl_id *ids, double pitch) {
  sl_scene *scene = sl_scene_create(NULL);
  sl_shape crate = crate_at(0, 0);
  for (int n = 0; n < CRATES; n++) {
    int i = n * 7919 % CRATES;
    if (sl_scene_add(scene, &crate, NULL, &ids[i]) ||
        sl_scene_set_pose(scene, ids[i], (sl_vec2){i * pitch, -i}, 0))
      FAIL("crate %d", i);
  }
  return scene;
}

static sl_box crates_from(int first, double pitch) {
  return (sl_box){{first * pitch, 1 - CRATES}, {(CRATES - 1) * pitch + 1, 1 - first}};
}

TEST(bounds, follow_obstacles_that_are_disabled_from_one_side) {
  static sl_id ids[CRATES];
  sl_scene *scene = row_of_crates(ids, 2);
  for (int round = 0; round < 2; round++) {
    for (int i = 0; i < CRATES; i++) {
      expect_bounds(scene, crates_from(i, 2));
      sl_scene_set_enabled(scene, ids[i], false);
    }
    expect_bounds(scene, (sl_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}});
    CHECK(sl_scene_optimize(scene) == SL_OK);
    for (int i = CRATES; i-- > 0;) {
      sl_scene_set_enabled(scene, ids[i], true);
      expect_bounds(scene, crates_from(i, 2));
    }
  }
  sl_scene_destroy(scene);
}

// All of them are nearer to that side than the room that a moved obstacle has in its tree.
TEST(bounds, follow_moved_obstacles_that_are_removed_from_a_ragged_column) {
  static sl_id ids[CRATES];
  const double pitch = 0x1p-30;
  sl_scene *scene = row_of_crates(ids, pitch);
  for (int i = 0; i < CRATES; i++) {
    expect_bounds(scene, crates_from(i, pitch));
    sl_scene_remove(scene, ids[i]);
  }
  sl_scene_destroy(scene);
}

static sl_box bounds_of_enabled(const sl_scene *scene) {
  sl_box all = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
  for (sl_id id = SL_NO_ID; (id = sl_scene_next(scene, id)) != SL_NO_ID;) {
    sl_obstacle_info info;
    sl_scene_get(scene, id, &info);
    for (size_t i = 0; info.enabled && i < info.shape.count; i++) {
      sl_vec2 p = info.shape.points[i];
      all = (sl_box){{fmin(all.min.x, p.x), fmin(all.min.y, p.y)},
                     {fmax(all.max.x, p.x), fmax(all.max.y, p.y)}};
    }
  }
  return all;
}

TEST(bounds, are_exact_after_any_edits) {
  enum { CHAINS = 60, MOST_POINTS = 30 };
  sl_id ids[CHAINS] = {0};
  rng random = {1};
  sl_scene *scene = sl_scene_create(NULL);
  for (int step = 0; step < 20000; step++) {
    sl_vec2 points[MOST_POINTS];
    for (int i = 0; i < MOST_POINTS; i++)
      points[i] = (sl_vec2){random_real(&random, -9, 9), random_real(&random, -9, 9)};
    sl_shape chain = sl_chain(points, (size_t)random_int(&random, 2, MOST_POINTS));
    sl_id *id = &ids[random_int(&random, 0, CHAINS - 1)];
    int edit = random_int(&random, 0, 7);
    if (*id == SL_NO_ID) sl_scene_add(scene, &chain, NULL, id);
    else if (edit == 0 && sl_scene_remove(scene, *id) == SL_OK) *id = SL_NO_ID;
    else if (edit < 3) sl_scene_set_shape(scene, *id, &chain);
    else if (edit < 5) sl_scene_set_enabled(scene, *id, edit == 3);
    else sl_scene_set_pose(scene, *id, points[0], points[1].x);
    if (step % 1000 == 0) CHECK(sl_scene_optimize(scene) == SL_OK);
    expect_bounds(scene, bounds_of_enabled(scene));
  }
  sl_scene_destroy(scene);
}
