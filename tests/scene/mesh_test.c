// What queries assume of a mesh, on walls that make one hard to build.
#include "base/predicates.h"
#include "scene/state.h"
#include "support/lattice.h"
#include "support/test.h"
#include "support/trial.h"

static bool face_lies_along(const sl_statics *statics, uint32_t face, sl_vec2 from, sl_vec2 to) {
  const sl_wall *wall = &statics->walls.items[face & SL_CONSTRAINT_WALL];
  return sl_on_segment(wall->a, wall->b, from) && sl_on_segment(wall->a, wall->b, to) &&
         (sl_dot_sign(wall->a, wall->b, from, to) < 0) == ((face & SL_CONSTRAINT_REVERSED) != 0);
}

static bool side_is_sound(const sl_statics *statics, uint32_t slot) {
  const sl_mesh *mesh = &statics->mesh;
  sl_vec2 from = sl_edge_end(mesh, sl_previous_edge(slot));
  sl_vec2 to = sl_edge_end(mesh, slot);
  sl_link link = mesh->links.items[slot];
  if (sl_orient(from, to, sl_edge_end(mesh, sl_next_edge(slot))) <= 0) return false;
  if (link == SL_CONSTRAINT_FRAME) return !sl_mesh_surrounds(mesh, sl_scale(sl_add(from, to), 0.5));

  uint32_t portal = sl_link_exit(link);
  sl_link back = mesh->links.items[sl_previous_edge(portal)];
  if (sl_link_exit(back) != sl_next_edge(slot) || (link ^ back) & SL_LINK_OPEN ||
      !sl_same(sl_edge_end(mesh, sl_previous_edge(portal)), from) ||
      !sl_same(sl_edge_end(mesh, sl_next_edge(portal)), to))
    return false;
  if (link & SL_LINK_OPEN) return link == sl_open_link(mesh, portal);
  uint32_t face = (uint32_t)link;
  for (; face & SL_CONSTRAINT_STACK; face = mesh->stacks.items[(face & SL_CONSTRAINT_WALL) + 1])
    if (!face_lies_along(statics, mesh->stacks.items[face & SL_CONSTRAINT_WALL], from, to))
      return false;
  return face_lies_along(statics, face, from, to);
}

static void check_mesh_of(const model *m, int seed) {
  static replica r;
  CHECK(replica_build(&r, m, OPTIMIZED_MIDWAY, NULL) == SL_OK);
  CHECK(sl_scene_optimize(r.scene) == SL_OK);
  const sl_statics *statics = &r.scene->statics;
  CHECK((statics->mesh.links.count > 0) == (statics->walls.count > statics->grid.circle_count));
  for (uint32_t slot = 0; slot < statics->mesh.links.count; slot++)
    if (!side_is_sound(statics, slot)) FAIL("seed %d, slot %u", seed, slot);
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
  double ray_cell = 1 / scene->statics.grid.levels.items[0].cells_per_unit;
  for (int i = 1; i < SIDE; i++) {
    sl_vec2 p = {WALLS / 2.0, (double)i * WALLS / SIDE};
    uint32_t start = sl_mesh_start_near(mesh, &scene->statics.grid, p);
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
  for (uint32_t slot = 0; slot < scene->statics.mesh.links.count; slot++)
    if (!side_is_sound(&scene->statics, slot)) FAIL("slot %u", slot);
  sl_scene_destroy(scene);
}
