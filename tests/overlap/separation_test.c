// The shortest push, for concave shapes and for scenes. The exact overlap test is the judge: the
// push must part them, and no shorter one on a fine polar grid may.
#include "sightline.h"
#include "support/random.h"
#include "support/test.h"

enum { MOST_CORNERS = 128, TURNS = 90, RINGS = 5 };

typedef struct rivals {
  sl_shape moving, fixed;
  const sl_scene *scene; // In place of `fixed`, if it is set.
} rivals;

static bool overlap_after(const rivals *r, sl_vec2 push) {
  sl_vec2 storage[MOST_CORNERS];
  sl_shape moved = sl_shape_posed(&r->moving, push, 0, storage);
  if (r->scene) return sl_obstacles_overlapping(r->scene, &moved, NULL, NULL, 0) > 0;
  return sl_overlaps(&moved, &r->fixed);
}

static void check_shortest(const rivals *r, sl_vec2 push, int trial) {
  CHECK(!overlap_after(r, push), "trial %d is not parted", trial);
  double length = hypot(push.x, push.y);
  for (int i = 0; i < TURNS * RINGS && length > 1e-6; i++) {
    sl_vec2 way = sl_direction(sl_angle_of(push) + 2 * SL_PI * i / TURNS);
    int ring = i / TURNS;
    double shorter = length * (0.9999 - 0.9 * ring * ring / (RINGS * RINGS));
    CHECK(overlap_after(r, (sl_vec2){shorter * way.x, shorter * way.y}),
          "trial %d: %g will do for %g", trial, shorter, length);
  }
}

static sl_shape ragged(rng *random, sl_vec2 center, double radius, int count, sl_vec2 *points) {
  int kind = random_int(random, 0, 7);
  if (kind == 0) return sl_circle(center, radius);
  for (int i = 0; i < count; i++) {
    sl_vec2 way = sl_direction(2 * SL_PI * i / count);
    double far = radius * random_real(random, 0.6, 1);
    points[i] = (sl_vec2){center.x + far * way.x, center.y + far * way.y};
  }
  return kind == 1 ? sl_chain(points, count) : sl_polygon(points, count);
}

TEST(separation, of_concave_shapes_is_the_shortest) {
  rng random = {17};
  sl_vec2 points[2][MOST_CORNERS];
  int tried = 0;
  for (int trial = 0; trial < 300; trial++) {
    int count = trial % 10 ? random_int(&random, 3, 24) : MOST_CORNERS;
    double radius = trial % 3 ? 100 : 5;
    rivals r = {ragged(&random, (sl_vec2){-250, 0}, radius, count, points[0]),
                ragged(&random, (sl_vec2){0, 0}, 100, count, points[1]), NULL};
    sl_contact contact;
    if (!sl_sweep(&r.moving, (sl_vec2){250, 0}, &r.fixed, &contact)) continue;
    double depth = random_real(&random, 0, count < MOST_CORNERS ? 25 : 4);
    r.moving =
        sl_shape_posed(&r.moving, (sl_vec2){250 * contact.fraction + depth, 0}, 0, points[0]);
    sl_vec2 push;
    if (!sl_separation(&r.moving, &r.fixed, &push)) continue;
    check_shortest(&r, push, trial);
    tried++;
  }
  CHECK(tried > 200);
}

TEST(separation, a_ball_leaves_a_funnel_by_its_mouth) {
  const double half = SL_PI / 9;
  for (int turn = 0; turn < 126; turn++) {
    sl_vec2 left = sl_direction(turn / 20.0 - half);
    sl_vec2 right = sl_direction(turn / 20.0 + half);
    sl_vec2 axis = sl_direction(turn / 20.0);
    sl_vec2 corners[] = {{400 * left.x, 400 * left.y}, {0, 0}, {400 * right.x, 400 * right.y}};
    sl_shape funnel = sl_chain(corners, 3);
    double far = 10 / sin(half) - 2;
    sl_shape ball = sl_circle((sl_vec2){far * axis.x, far * axis.y}, 10);
    sl_vec2 push;
    CHECK(sl_separation(&ball, &funnel, &push));
    CHECK(hypot(push.x - 2 * axis.x, push.y - 2 * axis.y) < 1e-9);
  }
}

static sl_scene *cluttered_scene(rng *random) {
  sl_scene *scene = sl_scene_create(NULL);
  uint8_t solid[20 * 20];
  for (int i = 0; i < 20 * 20; i++) solid[i] = random_int(random, 0, 3) == 0;
  sl_tiles tiles = {.columns = 20, .rows = 20, .cell_size = {16, 16}, .solid = solid};
  CHECK(sl_scene_add_tiles(scene, &tiles, NULL, NULL) == SL_OK);
  sl_shape room = random_int(random, 0, 1) ? sl_circle((sl_vec2){160, 160}, 170)
                                           : sl_rectangle((sl_box){{0, 0}, {320, 320}});
  CHECK(sl_scene_add(scene, &room, &(sl_obstacle_options){.room = true}, NULL) == SL_OK);
  for (int i = 0; i < 12; i++) {
    sl_vec2 points[12];
    sl_vec2 at = {random_real(random, 0, 320), random_real(random, 0, 320)};
    sl_shape shape = ragged(random, at, random_real(random, 1, 30), 12, points);
    CHECK(sl_scene_add(scene, &shape, NULL, NULL) == SL_OK);
  }
  return scene;
}

TEST(separation, from_a_scene_is_the_shortest) {
  rng random = {3};
  for (int trial = 0; trial < 200;) {
    sl_scene *scene = cluttered_scene(&random);
    do {
      sl_vec2 points[6];
      sl_vec2 at = {random_real(&random, -30, 350), random_real(&random, -30, 350)};
      rivals r = {.moving = ragged(&random, at, random_real(&random, 0, 12), 6, points),
                  .scene = scene};
      sl_vec2 push;
      bool found = sl_separation_scene(scene, &r.moving, NULL, &push);
      CHECK(found == overlap_after(&r, (sl_vec2){0, 0}), "trial %d", trial);
      if (found) check_shortest(&r, push, trial);
    } while (++trial % 10);
    sl_scene_destroy(scene);
  }
}

TEST(separation, a_room_may_have_no_room) {
  sl_scene *scene = sl_scene_create(NULL);
  sl_shape room = sl_rectangle((sl_box){{0, 0}, {10, 10}});
  sl_shape ball = sl_circle((sl_vec2){5, 5}, 6);
  sl_id id;
  sl_vec2 push;
  CHECK(sl_scene_add(scene, &room, &(sl_obstacle_options){.room = true}, &id) == SL_OK);
  CHECK(!sl_separation_scene(scene, &ball, NULL, &push));
  ball = sl_circle((sl_vec2){50, 5}, 1);
  CHECK(!sl_separation_scene(scene, &ball, &(sl_filter){.ignore = id}, &push));
  CHECK(sl_separation_scene(scene, &ball, NULL, &push));
  CHECK(hypot(push.x + 41, push.y) < 1e-9);
  sl_scene_destroy(scene);
}
