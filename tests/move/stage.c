#include "move/stage.h"

sl_scene *scene;
void make_scene(void) { scene = sl_scene_create(NULL); }
void free_scene(void) { sl_scene_destroy(scene); }

sl_shape box(double x, double y, double width, double height) {
  return sl_rectangle((sl_box){{x, y}, {x + width, y + height}});
}

sl_id add_with(sl_shape shape, sl_obstacle_options options) {
  sl_id id;
  CHECK(sl_scene_add(scene, &shape, &options, &id) == SL_OK);
  return id;
}

sl_id add(sl_shape shape) { return add_with(shape, (sl_obstacle_options){0}); }

void pose(sl_id id, double x, double y, double angle) {
  CHECK(sl_scene_set_pose(scene, id, XY(x, y), angle) == SL_OK);
}

sl_mover hero_at(hero_kind kind, double x, double y) {
  static const sl_vec2 hexagon[] = {{0, 0}, {8, -10}, {8, -18}, {0, -24}, {-8, -18}, {-8, -10}};
  sl_shape shapes[] = {box(-8, -24, 16, 24), sl_segment(XY(0, -16), XY(0, -8)),
                       sl_circle(XY(0, -8), 8), sl_polygon(hexagon, 6)};
  sl_mover hero = sl_mover_at(&shapes[kind], XY(x, y));
  hero.radius = kind == HERO_CAPSULE ? 8 : 0;
  hero.up = XY(0, -1);
  return hero;
}

void walk(sl_mover *mover, double dx, double dy, int frames) {
  while (frames--) CHECK(sl_move(scene, mover, XY(dx, dy), NULL) == SL_OK);
}
