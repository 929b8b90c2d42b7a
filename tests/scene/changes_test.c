// The log of edits, which caches rely on.
#include "scene/changes.h"
#include "support/test.h"

static sl_id add_square(sl_scene *scene, double x, bool moving) {
  sl_shape square = sl_rectangle((sl_box){{x, 0}, {x + 1, 1}});
  sl_id id;
  CHECK(sl_scene_add(scene, &square, &(sl_obstacle_options){.moving = moving}, &id) == SL_OK);
  return id;
}

static bool changed_at(const sl_scene *scene, uint64_t version, double x) {
  return sl_scene_changed_in(scene, version, (sl_box){{x, 0.5}, {x, 0.5}});
}

TEST(changes, an_edit_touches_where_the_obstacle_was_and_is) {
  sl_scene *scene = sl_scene_create(NULL);
  sl_id id = add_square(scene, 0, false);
  uint64_t version = sl_scene_version(scene);
  CHECK(sl_scene_optimize(scene) == SL_OK && sl_scene_set_layers(scene, id, 1) == SL_OK);
  CHECK(sl_scene_version(scene) == version);
  CHECK(sl_scene_set_pose(scene, id, (sl_vec2){10, 0}, 0) == SL_OK);
  CHECK(changed_at(scene, version, 0.5) && changed_at(scene, version, 10.5));
  CHECK(!changed_at(scene, version, 5) && !changed_at(scene, version + 1, 10.5));
  sl_scene_destroy(scene);
}

static void count_change(void *count, const sl_change *change) { *(int *)count += !change->moving; }

TEST(changes, movers_do_not_push_other_edits_out_of_the_log) {
  sl_scene *scene = sl_scene_create(NULL);
  add_square(scene, 0, false);
  sl_id mover = add_square(scene, 5, true);
  for (int i = 1; i <= 2 * SL_CHANGES_KEPT; i++)
    CHECK(sl_scene_set_pose(scene, mover, (sl_vec2){i, 0}, 0) == SL_OK);
  int count = 0;
  CHECK(sl_scene_changes_since(scene, 0, false, count_change, &count) && count == 1);
  CHECK(!sl_scene_changes_since(scene, 0, true, count_change, &count) && count == 1);
  CHECK(changed_at(scene, 0, -100), "what is forgotten may have been anywhere");
  sl_scene_destroy(scene);
}
