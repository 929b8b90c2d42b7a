// Bounces into corners so sharp that, near the tip, no double lies between the walls.
#include "sightline.h"
#include "support/test.h"

enum { BOUNCES = 400 };

static void bounce_at_tip(double width, double angle, bool room, double aside) {
  sl_vec2 d = sl_direction(angle);
  sl_vec2 tip = {100 * d.x, 100 * d.y};
  sl_shape wedge = sl_triangle(tip, (sl_vec2){-10 * d.x - width * d.y, -10 * d.y + width * d.x},
                               (sl_vec2){-10 * d.x + width * d.y, -10 * d.y - width * d.x});
  sl_scene *scene = sl_scene_create(NULL);
  CHECK(sl_scene_add(scene, &wedge, &(sl_obstacle_options){.room = room}, NULL) == SL_OK);
  sl_ray ray = sl_ray_along((sl_vec2){0, 0}, (sl_vec2){tip.x, tip.y + aside});
  sl_hit hits[BOUNCES];
  CHECK(sl_bounce(scene, &ray, NULL, hits, BOUNCES, NULL) == BOUNCES);
  size_t inside = 0;
  for (size_t i = 0; i < BOUNCES; i++) inside += sl_contains_point(&wedge, hits[i].point);
  CHECK(inside == BOUNCES, "width %g, angle %g, aside %g", width, angle, aside);
  sl_scene_destroy(scene);
}

TEST(wedges, a_bounce_neither_escapes_nor_sticks) {
  static const double widths[] = {0.3, 1e-2, 1e-4};
  static const double asides[] = {0, 3e-14, 1e-12};
  for (int turn = 0; turn < 8; turn++)
    for (int i = 0; i < 9; i++) bounce_at_tip(widths[i / 3], 0.7 * turn, turn % 2, asides[i % 3]);
}
