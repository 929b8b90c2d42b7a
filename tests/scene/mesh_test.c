// What queries assume of a mesh, on walls that make one hard to build. The validator asserts it, in
// builds with SL_CHECKED.
#include "optimize/optimize.h"
#include "support/lattice.h"
#include "support/test.h"
#include "support/trial.h"

static void check_mesh_of(const model *m, int seed) {
  static replica r;
  CHECK(replica_build(&r, m, seed % 2 ? OPTIMIZED_IN_STEPS : OPTIMIZED_LAST, NULL) == SL_OK);
  CHECK(sl_scene_optimize_some(r.scene, SIZE_MAX) == SL_OK);
  CHECK(sl_scene_summarize(r.scene).loose_edges == 0);
  sl_validate_statics(r.scene);
  sl_scene_destroy(r.scene);
}

TEST(mesh, is_sound_over_random_obstacles) {
  static model m;
  for (int seed = 0; seed < 4 * LATTICE_STYLES; seed++) {
    lattice l = lattice_of((uint64_t)seed, 10 + 3 * seed);
    lattice_model(&l, 100, &m);
    check_mesh_of(&m, seed);
  }
}

TEST(mesh, is_sound_over_crowds) {
  static model m;
  for (int seed = 0; seed < CROWDS * LATTICE_STYLES; seed++) {
    lattice l;
    lattice_crowd((uint64_t)seed, &l, &m);
    check_mesh_of(&m, seed);
  }
}

TEST(mesh, starts_near_a_point_among_long_walls) {
  enum { WALLS = 4000, SIDE = 30 };
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 0; i < WALLS; i++) {
    sl_shape wall = sl_segment((sl_vec2){0, i}, (sl_vec2){WALLS, i});
    CHECK(sl_scene_add(scene, &wall, NULL, NULL) == SL_OK);
  }
  CHECK(sl_scene_optimize(scene) == SL_OK);
  const sl_mesh *mesh = &scene->statics.mesh;
  double ray_cell = 1 / scene->statics.grid.layout.cells_per_unit;
  for (int i = 1; i < SIDE; i++) {
    sl_vec2 p = {WALLS / 2.0, (double)i * WALLS / SIDE};
    uint32_t start;
    CHECK(sl_hinted_triangle(&scene->statics.hints, mesh, p, &start));
    CHECK(fabs(sl_edge_end(mesh, start).y - p.y) < ray_cell / 4);
  }
  sl_scene_destroy(scene);
}

TEST(mesh, takes_in_long_walls_that_cross_many_triangles_but_no_wall) {
  enum { SLATS = 40, SPECKS = 25 };
  sl_scene *scene = sl_scene_create(NULL);
  for (int i = 0; i < SLATS; i++) {
    sl_shape slat = sl_segment((sl_vec2){0, i}, (sl_vec2){1000, i + 0.25});
    CHECK(sl_scene_add(scene, &slat, NULL, NULL) == SL_OK);
    for (int k = 0; k < SPECKS; k++) {
      sl_shape speck = sl_point((sl_vec2){(i * 131 + k * 397) % 1000, i + 0.5 + k % 3 / 8.0});
      CHECK(sl_scene_add(scene, &speck, NULL, NULL) == SL_OK);
    }
  }
  CHECK(sl_scene_optimize(scene) == SL_OK);
  CHECK(scene->trees[SL_STATIC_UNMESHED].height == 0);
  sl_validate_statics(scene);
  sl_scene_destroy(scene);
}
