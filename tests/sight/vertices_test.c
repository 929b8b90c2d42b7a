// The vertices that a point sees among the fixed walls, against the exact reference.
#include "reference/rays.h"
#include "sight/vertices.h"
#include "support/lattice.h"
#include "support/test.h"

static bool is_listed(const sl_vertices *seen, sl_vec2 p) {
  for (size_t i = 0; i < seen->points.count; i++)
    if (seen->points.items[i].x == p.x && seen->points.items[i].y == p.y) return true;
  return false;
}

// Returns how many vertices had to be listed. A grid's lattice points are not all vertices.
static size_t check_vertices(const ref_walls *fixed, sl_vec2 eye, const sl_vertices *seen,
                             uint64_t seed) {
  size_t count = 0;
  for (size_t i = 0; i < 2 * fixed->count; i++) {
    const ref_wall *wall = &fixed->items[i / 2];
    sl_vec2 end = i % 2 ? wall->b : wall->a;
    if (wall->cell != SL_NO_CELL || wall->radius > 0 || (end.x == eye.x && end.y == eye.y) ||
        !ref_sees(fixed, (model_filter){0}, eye, end))
      continue;
    CHECK(is_listed(seen, end), "seed %llu: %g, %g", (unsigned long long)seed, end.x, end.y);
    count++;
  }
  return count;
}

TEST(vertices, every_end_in_sight_is_listed) {
  model *m = ref_resize(NULL, 1, sizeof *m);
  sl_region *scratch = sl_region_create(NULL);
  sl_vertices seen = {0};
  size_t count = 0;
  for (uint64_t seed = 0; seed < 600; seed++) {
    lattice l = lattice_of(seed, 4 + (int)(seed % 5));
    lattice_model(&l, random_int(&l.random, 1, 8), m);
    replica r;
    CHECK(replica_build(&r, m, (history)(seed / 2 % HISTORIES), NULL) == SL_OK);
    for (model_obstacle *o = m->obstacles; o < m->obstacles + m->count; o++)
      o->disabled |= o->options.moving || o->options.one_way;
    ref_walls fixed = ref_walls_of(m);
    for (int i = 0; i < 3; i++) {
      sl_vec2 eye = lattice_point(&l);
      CHECK(sl_visible_vertices(r.scene, eye, SL_UNLIMITED, NULL, scratch, &seen) == SL_OK);
      CHECK(!seen.is_cut);
      count += check_vertices(&fixed, eye, &seen, seed);
    }
    ref_walls_free(&fixed);
    sl_scene_destroy(r.scene);
  }
  CHECK(count > 3000);
  free(seen.points.items);
  free(seen.circles.items);
  sl_region_destroy(scratch);
  free(m);
}

TEST(vertices, the_box_holds_only_what_is_seen_of_a_long_wall) {
  sl_scene *scene = sl_scene_create(NULL);
  const sl_vec2 cup[] = {{0, 0}, {0, 10}, {10, 10}, {10, 0}};
  sl_shape shapes[] = {sl_chain(cup, 4), sl_segment((sl_vec2){-999, 0}, (sl_vec2){999, 0})};
  for (int i = 0; i < 2; i++) CHECK(sl_scene_add(scene, &shapes[i], NULL, NULL) == SL_OK);
  sl_region *scratch = sl_region_create(NULL);
  sl_vertices seen = {0};
  CHECK(sl_visible_vertices(scene, (sl_vec2){3, 4}, 2000, NULL, scratch, &seen) == SL_OK);
  CHECK(seen.box.min.x <= 0 && seen.box.min.x > -1e-9 && seen.box.max.x >= 10 &&
        seen.box.max.x < 10 + 1e-9 && !seen.is_cut);
  CHECK(sl_visible_vertices(scene, (sl_vec2){3, 4}, 6, NULL, scratch, &seen) == SL_OK);
  CHECK(seen.is_cut && is_listed(&seen, cup[0]) && !is_listed(&seen, cup[2]));
  free(seen.points.items);
  free(seen.circles.items);
  sl_region_destroy(scratch);
  sl_scene_destroy(scene);
}
