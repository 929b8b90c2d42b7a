// sl_region_sees, on cases worked out on paper and against the exact reference.
#include "sight/sees_reference.h"
#include "support/query.h"
#include "support/test.h"

#include <stdlib.h>

static sl_scene *scene;
static sl_region *region;

static void set_up(void) {
  scene = sl_scene_create(NULL);
  region = sl_region_create(NULL);
}

static void tear_down(void) {
  sl_scene_destroy(scene);
  sl_region_destroy(region);
}

FIXTURE(sees, set_up, tear_down);

static sl_shape box(double x0, double y0, double x1, double y1) {
  return sl_rectangle((sl_box){{x0, y0}, {x1, y1}});
}

static sl_shape line(double x0, double y0, double x1, double y1) {
  return sl_segment((sl_vec2){x0, y0}, (sl_vec2){x1, y1});
}

static void add(sl_shape shape, bool room) {
  CHECK(sl_scene_add(scene, &shape, &(sl_obstacle_options){.room = room}, NULL) == SL_OK);
}

static void look(sl_eye eye) { CHECK(sl_visibility(scene, &eye, NULL, region) == SL_OK); }
static bool is_seen(sl_shape shape) { return sl_region_sees(region, &shape); }
static bool only_touches(sl_shape shape) {
  return sl_region_overlaps(region, &shape) && !is_seen(shape);
}

TEST(sees, nothing_through_a_thin_door) {
  add(box(0, 0, 200, 100), true);
  add(line(100, 0, 100, 60), false);
  look(sl_eye_at((sl_vec2){30, 30}));
  CHECK(is_seen(box(80, 20, 100, 40)));
  CHECK(only_touches(box(100, 20, 120, 40)));
  CHECK(only_touches(box(100, 0, 120, 60)));
  CHECK(only_touches(sl_circle((sl_vec2){110, 30}, 10)));
  CHECK(only_touches(line(100, 30, 120, 30)));
  CHECK(only_touches(box(-20, 20, 0, 40)));
  CHECK(is_seen(line(100, 0, 100, 60)) && is_seen(line(100, 10, 100, 20)));
  CHECK(is_seen(sl_point((sl_vec2){100, 10})));
  CHECK(is_seen(box(100, 20, 120, 61)));
}

TEST(sees, tiles_but_nothing_through_their_seam) {
  static const uint8_t solid[] = {0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 0, 0, 0};
  sl_tiles tiles = {.solid = solid, .columns = 4, .rows = 4, .cell_size = {32, 32}};
  CHECK(sl_scene_add_tiles(scene, &tiles, NULL, NULL) == SL_OK);
  look(sl_eye_at((sl_vec2){10, 20}));
  CHECK(is_seen(box(44, 44, 64, 64)));
  CHECK(only_touches(box(64, 64, 84, 84)));
  CHECK(is_seen(box(64, 32, 96, 64)) && is_seen(box(0, 64, 32, 96)));
}

TEST(sees, an_obstacle_that_light_falls_on) {
  sl_shape shapes[] = {box(50, -10, 70, 10), sl_circle((sl_vec2){0, 40}, 7), line(-9, -3, -8, 4)};
  for (int i = 0; i < 3; i++) add(shapes[i], false);
  add(box(70, -5, 80, 5), false);
  look(sl_eye_at((sl_vec2){0, 0}));
  for (int i = 0; i < 3; i++) CHECK(is_seen(shapes[i]), "obstacle %d", i);
  CHECK(!is_seen(box(70, -5, 80, 5)));
}

TEST(sees, an_obstacle_behind_a_door_whichever_came_first) {
  for (int order = 0; order < 4; order++) {
    sl_scene_destroy(scene);
    scene = sl_scene_create(NULL);
    sl_shape shapes[] = {box(100, 20, 120, 40), line(100, 0, 100, 30), line(100, 30, 100, 65),
                         box(100, 60, 120, 80), box(100, 70, 105, 75)};
    for (int i = 0; i < 5; i++) add(shapes[order % 2 ? i : 4 - i], false);
    if (order / 2) CHECK(sl_scene_optimize(scene) == SL_OK);
    look(sl_eye_at((sl_vec2){30, 30}));
    CHECK(only_touches(shapes[0]) && is_seen(shapes[3]) && is_seen(shapes[4]), "order %d", order);
  }
}

TEST(sees, nothing_through_a_door_at_the_very_range) {
  add(line(64, -50, 64, 50), false);
  sl_eye eye = sl_eye_at((sl_vec2){0, 0});
  eye.range = 64;
  look(eye);
  CHECK(only_touches(box(64, -8, 80, 8)));
  CHECK(is_seen(box(-80, -8, -63, 8)));
}

// ---- Against the reference ----

typedef struct sees_tally {
  size_t seen, touching, hidden;
} sees_tally;

// Half of the probes are the shapes of obstacles, which lie along the region's outline.
static sl_shape probe_shape(const model *m, const query *q, size_t i, sl_vec2 *storage) {
  const model_obstacle *obstacle = &m->obstacles[i / 2 % m->count];
  if (i % 2 || obstacle->columns) return figure_shape(&q->probes[i]);
  sl_shape shape = figure_shape(&obstacle->figure);
  return obstacle->posed ? sl_shape_posed(&shape, obstacle->position, obstacle->angle, storage)
                         : shape;
}

static void check_query(const model *m, const ref_walls *walls, const replica *r, const query *q,
                        uint64_t seed, sees_tally *tally) {
  sl_eye eye = query_eye(q);
  sl_filter filter = replica_filter(r, q->filter);
  CHECK(sl_visibility(r->scene, &eye, &filter, region) == SL_OK);
  if (!sl_region_count(region)) return;
  ref_region right = ref_visibility(walls, q->filter, &eye);
  for (size_t i = 0; i < q->count; i++) {
    sl_vec2 storage[MODEL_POINTS];
    sl_shape shape = probe_shape(m, q, i, storage);
    bool sees = ref_region_sees(&right, walls, q->filter, &shape);
    bool overlaps = sl_region_overlaps(region, &shape);
    tally->seen += sees;
    tally->touching += overlaps && !sees;
    tally->hidden += !overlaps;
    CHECK(is_seen(shape) == sees, "seed %llu, probe %zu", (unsigned long long)seed, i);
  }
  ref_region_free(&right);
}

TEST(sees, as_the_reference_does) {
  model *m = ref_resize(NULL, 1, sizeof *m);
  sees_tally tally = {0};
  for (uint64_t seed = 0; seed < 540; seed++) {
    lattice l = lattice_of(seed, 4 + (int)(seed / LATTICE_STYLES % 4));
    lattice_model(&l, random_int(&l.random, 1, 6), m);
    ref_walls walls = ref_walls_of(m);
    replica r;
    CHECK(replica_build(&r, m, (history)(seed / 2 % HISTORIES), NULL) == SL_OK);
    for (int i = 0; i < 3; i++) {
      query q;
      random_query(&l, &(landmarks){&walls, m->count, r.scene}, QUERY_OVERLAPS, &q);
      check_query(m, &walls, &r, &q, seed, &tally);
    }
    sl_scene_destroy(r.scene);
    ref_walls_free(&walls);
  }
  free(m);
  CHECK(tally.seen > 4000 && tally.hidden > 2000 && tally.touching > 200);
}
