// Scene-wide questions on random scenes, against the reference taken an obstacle at a time.
#include "reference/bodies.h"
#include "reference/walls.h"
#include "support/lattice.h"
#include "support/test.h"

#include <stdlib.h>

enum { MOST_OBSTACLES = 24 };

// A scene, and each obstacle that the filter admits as a body; the rest have no edges.
typedef struct stage {
  lattice lattice;
  model model;
  replica replica;
  sl_filter filter;
  body bodies[MOST_OBSTACLES];
  double size;
  int seed;
} stage;

static body body_of_walls(const ref_walls *walls, size_t obstacle, model_filter filter) {
  body b = {.edges = rat_block(walls->count, sizeof(body_edge))};
  for (size_t i = 0; i < walls->count; i++) {
    const ref_wall *wall = &walls->items[i];
    if (wall->obstacle != obstacle || !ref_wall_passes(wall, filter)) continue;
    b.edges[b.count++] = (body_edge){rat2_of(wall->a), rat2_of(wall->round ? wall->a : wall->b)};
    b.radius = wall->round ? wall->radius : 0;
    b.filled = wall->solid && !wall->round;
    b.room = wall->room;
    b.size = fmax(b.size, ref_wall_size(wall));
  }
  return b;
}

static void set_stage(stage *s, int seed) {
  s->seed = seed;
  s->lattice = lattice_of(seed, 4 + seed % 13);
  lattice *l = &s->lattice;
  lattice_model(l, one_in(l, 6) ? MOST_OBSTACLES : random_int(&l->random, 0, 5), &s->model);
  CHECK(replica_build(&s->replica, &s->model, seed / 9 % HISTORIES, NULL) == SL_OK);
  model_filter filter = {0};
  if (one_in(l, 4)) filter.layers = random_int(&l->random, 0, 3);
  if (one_in(l, 4)) filter.ignore = random_int(&l->random, 0, (int)s->model.count);
  s->filter = replica_filter(&s->replica, filter);
  ref_walls walls = ref_walls_of(&s->model);
  s->size = 0;
  for (size_t i = 0; i < s->model.count; i++) {
    s->bodies[i] = body_of_walls(&walls, i, filter);
    s->size = fmax(s->size, s->bodies[i].size);
  }
  ref_walls_free(&walls);
}

static void on_many_stages(void (*check)(stage *s, const sl_shape *shape, const body *ref),
                           int count, int queries) {
  static stage s;
  const char *soak = getenv("SOAK");
  for (int seed = 0; seed < count * (soak ? strtol(soak, NULL, 10) : 1); seed++) {
    size_t mark = rat_mark();
    set_stage(&s, seed);
    for (int i = 0; i < queries; i++) {
      figure query = lattice_figure(&s.lattice, lattice_kind(&s.lattice));
      sl_shape shape = figure_shape(&query);
      body ref = body_of(&shape);
      check(&s, &shape, &ref);
    }
    sl_scene_destroy(s.replica.scene);
    rat_forget(mark);
  }
}

static size_t index_of(const stage *s, sl_id id) {
  size_t i = 0;
  while (i < s->model.count && s->replica.ids[i] != id) i++;
  CHECK(i < s->model.count && s->bodies[i].count, "seed %d names a stranger", s->seed);
  return i;
}

static void check_list(stage *s, const body *ref, const sl_id *ids, size_t count) {
  int listed[MOST_OBSTACLES] = {0};
  for (size_t i = 0; i < count; i++) listed[index_of(s, ids[i])]++;
  for (size_t i = 0; i < s->model.count; i++)
    if (listed[i] != (s->bodies[i].count && bodies_overlap(ref, &s->bodies[i])))
      FAIL("seed %d lists obstacle %zu %d times", s->seed, i, listed[i]);
}

static void check_overlapping(stage *s, const sl_shape *shape, const body *ref) {
  const sl_scene *scene = s->replica.scene;
  sl_id ids[MOST_OBSTACLES];
  size_t count = sl_obstacles_overlapping(scene, shape, &s->filter, ids, MOST_OBSTACLES);
  check_list(s, ref, ids, count);
  CHECK(sl_obstacles_overlapping(scene, shape, &s->filter, NULL, 0) == count);
  sl_shape point = sl_point(lattice_point(&s->lattice));
  body spot = body_of(&point);
  check_list(s, &spot, ids, sl_obstacles_at(scene, point.held[0], &s->filter, ids, MOST_OBSTACLES));
}
TEST(scenes, overlapping) { on_many_stages(check_overlapping, 600, 4); }

static const stage *paired_stage;

static bool note_pair(void *context, sl_id a, sl_id b) {
  int(*listed)[MOST_OBSTACLES] = context;
  listed[index_of(paired_stage, a)][index_of(paired_stage, b)]++;
  return true;
}

static void check_pairs(stage *s, const sl_shape *shape, const body *ref) {
  (void)shape, (void)ref;
  int listed[MOST_OBSTACLES][MOST_OBSTACLES] = {{0}};
  paired_stage = s;
  sl_each_overlapping_pair(s->replica.scene, &s->filter, note_pair, listed);
  for (size_t i = 0; i < s->model.count; i++)
    for (size_t j = 0; j < s->model.count; j++) {
      const body *a = &s->bodies[i];
      const body *b = &s->bodies[j];
      bool expected = i < j && a->count && b->count &&
                      ((a->room && b->room) || bodies_overlap(a->room ? b : a, a->room ? a : b));
      if (listed[i][j] != expected) FAIL("seed %d, pair %zu and %zu", s->seed, i, j);
    }
}
TEST(scenes, pairs) { on_many_stages(check_pairs, 400, 1); }

static void check_nearest(stage *s, const sl_shape *shape, const body *ref) {
  double tolerance = 1e-13 * fmax(s->size, ref->size);
  double distances[MOST_OBSTACLES];
  double least = HUGE_VAL;
  size_t touched = MOST_OBSTACLES;
  for (size_t i = s->model.count; i-- > 0;) {
    distances[i] = s->bodies[i].count ? bodies_distance(ref, &s->bodies[i]) : HUGE_VAL;
    least = fmin(least, distances[i]);
    if (distances[i] == 0 && bodies_overlap(ref, &s->bodies[i])) touched = i;
  }
  sl_id id;
  sl_gap gap;
  const sl_scene *scene = s->replica.scene;
  bool found = sl_nearest_obstacle(scene, shape, SL_UNLIMITED, &s->filter, &id, &gap);
  CHECK(found == (least < HUGE_VAL), "seed %d", s->seed);
  if (!found) return;
  size_t nearest = index_of(s, id);
  CHECK(touched < MOST_OBSTACLES ? nearest == touched && gap.distance == 0 : gap.distance > 0,
        "seed %d", s->seed);
  CHECK(distances[nearest] - least <= tolerance && fabs(gap.distance - least) <= tolerance &&
            fabs(hypot(gap.on_a.x - gap.on_b.x, gap.on_a.y - gap.on_b.y) - least) <= tolerance &&
            body_distance_to(ref, gap.on_a) <= tolerance &&
            body_distance_to(&s->bodies[nearest], gap.on_b) <= tolerance,
        "seed %d", s->seed);
  CHECK(sl_nearest_obstacle(scene, shape, gap.distance, &s->filter, NULL, NULL));
  CHECK(!sl_nearest_obstacle(scene, shape, nextafter(gap.distance, -1), &s->filter, NULL, NULL));
}
TEST(scenes, nearest) { on_many_stages(check_nearest, 200, 2); }

static sl_vec2 stage_motion(stage *s) {
  sl_vec2 from = lattice_point(&s->lattice);
  sl_vec2 to = lattice_point(&s->lattice);
  return (sl_vec2){to.x - from.x, to.y - from.y};
}

static rat2 share_of(sl_vec2 motion, double fraction) {
  return rat2_step(rat2_of((sl_vec2){0, 0}), rat2_of(motion), rat_of(fraction));
}

static bool collides_by(const stage *s, const body *ref, sl_vec2 motion, double fraction) {
  for (size_t i = 0; i < s->model.count; i++)
    if (s->bodies[i].count && bodies_collide(ref, share_of(motion, fraction), &s->bodies[i]))
      return true;
  return false;
}

static void check_scene_sweep(stage *s, const sl_shape *shape, const body *ref) {
  sl_vec2 motion = stage_motion(s);
  double tolerance = 1e-13 * fmax(s->size, ref->size);
  sl_id id;
  sl_contact contact;
  bool hit = sl_sweep_scene(s->replica.scene, shape, motion, &s->filter, &id, &contact);
  CHECK(hit == collides_by(s, ref, motion, 1), "seed %d", s->seed);
  CHECK(hit == sl_sweep_scene(s->replica.scene, shape, motion, &s->filter, NULL, NULL));
  if (!hit) return;
  const body *struck = &s->bodies[index_of(s, id)];
  double further = contact.fraction + tolerance / fmax(hypot(motion.x, motion.y), 1e-40);
  CHECK(contact.fraction == 0 || !collides_by(s, ref, motion, contact.fraction), "seed %d",
        s->seed);
  CHECK(bodies_collide(ref, share_of(motion, further), struck), "seed %d", s->seed);
  CHECK(body_distance_to(struck, contact.point) <= tolerance, "seed %d", s->seed);
}
TEST(scenes, sweep) { on_many_stages(check_scene_sweep, 300, 3); }

// A character that starts clear of all that is solid stays clear. It never outruns its motion,
// unless it is first pushed out of a one-way wall.
static void check_slide(stage *s, const sl_shape *shape, const body *ref) {
  (void)ref;
  sl_shape character = sl_circle(sl_shape_points(shape)[0], lattice_length(&s->lattice, 1) / 2);
  double push = 0;
  for (size_t i = 0; i < s->model.count; i++) {
    if (!s->model.obstacles[i].options.one_way) continue;
    s->bodies[i].count = 0;
    push = character.radius;
  }
  body start = body_of(&character);
  if (collides_by(s, &start, (sl_vec2){0, 0}, 0)) return;
  for (int frame = 0; frame < 4; frame++) {
    sl_vec2 from = character.held[0];
    sl_vec2 motion = stage_motion(s);
    double length = hypot(motion.x, motion.y);
    double tolerance = 1e-11 * (fmax(s->size, hypot(from.x, from.y) + character.radius));
    sl_slide slide;
    if (!sl_move_and_slide(s->replica.scene, from, character.radius, motion, &s->filter, &slide))
      return;
    CHECK(hypot(slide.position.x - from.x, slide.position.y - from.y) <=
              length * (1 + 1e-14) + push + tolerance,
          "seed %d", s->seed);
    character.held[0] = slide.position;
    body core = body_of(&character);
    core.radius = fmax(core.radius - tolerance, 0);
    CHECK(core.radius == 0 || !collides_by(s, &core, motion, 0), "seed %d", s->seed);
  }
}
TEST(scenes, slide) { on_many_stages(check_slide, 400, 1); }
