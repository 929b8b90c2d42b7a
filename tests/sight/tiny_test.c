// Below 1e-30 answers need not be exact, but every call must come back.
#include "support/lattice.h"
#include "support/test.h"

static void ask_everything(const sl_scene *scene, lattice *l, sl_region *region, sl_fan *fan) {
  sl_eye eye = sl_eye_at(lattice_point(l));
  sl_box camera = {eye.position, {8 * l->step, 8 * l->step}};
  if (one_in(l, 2)) eye.range = one_in(l, 2) ? 1 : lattice_length(l, 3);
  if (one_in(l, 3)) eye.fov = 2;
  if (one_in(l, 4)) eye.clip = &camera;
  sl_ray ray = {eye.position, sl_direction(lattice_angle(l)), eye.range};
  sl_hit hits[16];
  size_t count = sl_cast_all(scene, &ray, NULL, hits, 8);
  count += sl_bounce(scene, &ray, NULL, hits + count, 8, NULL);
  (void)sl_sees(scene, eye.position, lattice_point(l), NULL);
  CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK, "step %g", l->step);
  CHECK(sl_cast_fan(scene, &eye, NULL, SL_BY_ANGLE, 64, fan) == SL_OK);
  figure probe = lattice_figure(l, lattice_kind(l));
  sl_shape shape = figure_shape(&probe);
  (void)sl_region_overlaps(region, &shape);

  double sum = sl_region_area(region);
  for (size_t i = 0; i < count; i++)
    sum += hits[i].distance + hits[i].point.x + hits[i].point.y + hits[i].normal.x;
  for (size_t i = 0; i < sl_region_count(region); i++)
    sum += sl_region_points(region)[i].x + sl_region_points(region)[i].y;
  // Once squares underflow, a result may be NaN.
  CHECK(isfinite(sum) || l->step < 1e-100, "step %g", l->step);
}

TEST(tiny, coordinates_never_crash_or_hang) {
  static const double steps[] = {1e-40, 1e-46, 1e-80, 1e-155, 1e-162, 1e-300, 1e-310, 5e-324};
  static model m;
  static replica r;
  sl_region *region = sl_region_create(NULL);
  sl_fan *fan = sl_fan_create(NULL);
  for (int i = 0; i < 480; i++) {
    lattice l = lattice_of((uint64_t)i * LATTICE_STYLES + LATTICE_TINY, 6);
    l.step = steps[i % 8];
    lattice_model(&l, 1 + i % 11, &m);
    // Some share the scene with an obstacle of an ordinary size.
    lattice ordinary = lattice_of((uint64_t)i * LATTICE_STYLES, 6);
    if (i % 5 == 0) lattice_obstacle(&ordinary, &m.obstacles[m.count++]);
    CHECK(replica_build(&r, &m, (history)(i % HISTORIES), NULL) == SL_OK);
    for (int k = 0; k < 4; k++) ask_everything(r.scene, &l, region, fan);
    sl_scene_destroy(r.scene);
  }
  sl_region_destroy(region);
  sl_fan_destroy(fan);
}

// Products of these are subnormal, so rounded signs would contradict exact ones.
TEST(tiny, walls_far_below_the_exact_range_are_at_zero) {
  const sl_vec2 points[] = {{5.6904444870785562e-154, -5.6900803102850405e-154},
                            {5.6904444870785562e-154, -5.6899892660866616e-154},
                            {5.6903534428801773e-154, -5.6899892660866616e-154},
                            {5.690626575475314e-154, -5.6901713544834194e-154},
                            {5.6905355312769351e-154, -5.6901713544834194e-154},
                            {5.690626575475314e-154, -5.6900803102850405e-154},
                            {5.6908086638720718e-154, -5.6902623986817984e-154},
                            {5.6908086638720718e-154, -5.6899892660866616e-154}};
  const size_t ends[] = {4, 8};
  sl_shape shape = sl_polygon_rings(points, ends, 2);
  sl_scene *scene = sl_scene_create(NULL);
  sl_region *region = sl_region_create(NULL);
  CHECK(sl_scene_add(scene, &shape, NULL, NULL) == SL_OK);
  CHECK(sl_scene_summarize(scene).bounds.max.x == 0);
  sl_eye eye = sl_eye_at((sl_vec2){0, 0});
  CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK);
  sl_region_destroy(region);
  sl_scene_destroy(scene);
}

TEST(tiny, a_grid_that_a_pose_rounds_to_a_point_can_be_optimised) {
  const sl_vec2 far = {5e14, 5e14};
  sl_scene *scene = sl_scene_create(NULL);
  sl_region *region = sl_region_create(NULL);
  sl_tiles tiles = {1, 1, {0.001, 0.001}, (const uint8_t[]){1}, 0, 0};
  sl_id id;
  CHECK(sl_scene_add_tiles(scene, &tiles, NULL, &id) == SL_OK);
  CHECK(sl_scene_set_pose(scene, id, far, 0) == SL_OK);
  CHECK(sl_scene_optimize(scene) == SL_OK);
  sl_eye eye = sl_eye_at((sl_vec2){far.x + 1, far.y});
  eye.range = 100;
  CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK);
  CHECK_NEAR(sl_region_area(region), SL_PI * 100 * 100, 100);
  sl_region_destroy(region);
  sl_scene_destroy(scene);
}
