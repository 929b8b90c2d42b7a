// The parity picture may rule out only lines of sight that a scene without one finds blocked.
#include "scene/state.h"
#include "support/random.h"

#include <criterion/criterion.h>
#include <string.h>

enum { SIDE = 48, LINES = 4000 };

typedef struct twin_scenes {
  sl_scene *settled, *loose;
  sl_vec2 origin;
  double step;
} twin_scenes;

// Half of them on the lattice, where lines run along walls and through corners.
static sl_vec2 any_point(rng *random, const twin_scenes *twins) {
  sl_vec2 p = {random_real(random, -1, SIDE + 1), random_real(random, -1, SIDE + 1)};
  if (random_int(random, 0, 1)) p = (sl_vec2){floor(p.x), floor(p.y)};
  return sl_step(twins->origin, p, twins->step);
}

// Polygons that overlap and cross themselves, among thin walls and circles, which have no say.
static void add_shapes(rng *random, const twin_scenes *twins) {
  const sl_vec2 hexagon[6] = {{0, 0}, {4, -2}, {7, 1}, {7, 5}, {3, 7}, {-1, 4}};
  for (int i = 0; i < 60; i++) {
    sl_vec2 place = any_point(random, twins);
    sl_vec2 points[6];
    for (int k = 0; k < 6; k++) {
      sl_vec2 stray = {random_int(random, -1, 1), random_int(random, -1, 1)};
      points[k] =
          sl_step(place, sl_add(hexagon[k < 2 && i % 7 == 0 ? 1 - k : k], stray), twins->step);
    }
    sl_shape shape = sl_polygon(points, i % 9 ? 6 : (size_t)random_int(random, 1, 3));
    if (i % 10 == 0) shape = i % 20 ? sl_chain(points, 2) : sl_circle(points[0], twins->step);
    cr_assert_eq(sl_scene_add(twins->settled, &shape, NULL, NULL), SL_OK);
    cr_assert_eq(sl_scene_add(twins->loose, &shape, NULL, NULL), SL_OK);
  }
}

static void add_tiles(rng *random, const twin_scenes *twins, double angle) {
  static uint8_t solid[SIDE * SIDE];
  memset(solid, 0, sizeof solid);
  for (int i = 0; i < 30; i++) {
    int corner = random_int(random, 0, SIDE - 8) * SIDE + random_int(random, 0, SIDE - 8);
    for (int row = 0; row < 7; row++) memset(&solid[corner + row * SIDE], 1, (size_t)(3 + i % 5));
  }
  sl_tiles tiles = {SIDE, SIDE, {twins->step, twins->step}, solid};
  sl_scene *scenes[2] = {twins->settled, twins->loose};
  for (int i = 0; i < 2; i++) {
    sl_id id;
    cr_assert_eq(sl_scene_add_tiles(scenes[i], &tiles, NULL, &id), SL_OK);
    cr_assert_eq(sl_scene_set_pose(scenes[i], id, twins->origin, angle), SL_OK);
  }
}

Test(parity, parts_only_points_that_cannot_see_each_other) {
  const double origins[] = {0, -1e9, 1e-26, 3e14};
  const double steps[] = {1, 0.1, 1e-28, 1e12};
  for (int seed = 0; seed < 12; seed++) {
    rng random = {(uint64_t)seed};
    twin_scenes twins = {
        sl_scene_create(NULL), sl_scene_create(NULL), {origins[seed % 4], 0}, steps[seed % 4]};
    if (seed < 4) add_shapes(&random, &twins);
    else add_tiles(&random, &twins, seed < 8 ? 0 : 0.2);
    cr_assert_eq(sl_scene_optimize(twins.settled), SL_OK);
    int parted = 0;
    for (int i = 0; i < LINES; i++) {
      sl_vec2 from = any_point(&random, &twins);
      sl_vec2 to = any_point(&random, &twins);
      parted += sl_parity_parts(&twins.settled->settled.grid.parity, from, to);
      if (sl_sees(twins.settled, from, to, NULL) != sl_sees(twins.loose, from, to, NULL))
        cr_assert_fail("seed %d, line %d", seed, i);
    }
    cr_assert_gt(parted, LINES / 10, "seed %d: %d", seed, parted);
    sl_scene_destroy(twins.settled);
    sl_scene_destroy(twins.loose);
  }
}

Test(parity, has_no_say_once_a_wall_is_gone) {
  sl_scene *scene = sl_scene_create(NULL);
  sl_id ids[100];
  for (int i = 0; i < 100; i++) {
    int row = i / 10;
    sl_vec2 corner = {10 * (i % 10), 10 * row};
    sl_shape block = sl_rectangle((sl_box){corner, {corner.x + 7, corner.y + 7}});
    cr_assert_eq(sl_scene_add(scene, &block, NULL, &ids[i]), SL_OK);
  }
  cr_assert_eq(sl_scene_optimize(scene), SL_OK);
  const sl_vec2 from = {8.5, 13.5};
  const sl_vec2 to = {88.5, 13.5};
  cr_assert(sl_parity_parts(&scene->settled.grid.parity, from, to));
  for (int i = 11; i < 18; i++) cr_assert_eq(sl_scene_remove(scene, ids[i]), SL_OK);
  cr_assert_not(sl_sees(scene, from, to, NULL));
  cr_assert(sl_sees(scene, from, to, &(sl_filter){.ignore = ids[18]}));
  cr_assert_eq(sl_scene_set_enabled(scene, ids[18], false), SL_OK);
  cr_assert(sl_sees(scene, from, to, NULL));
  sl_scene_destroy(scene);
}
