#include "soak/workload.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// As in lattice.c, no statement draws random numbers twice: compilers order arguments differently.

typedef struct job {
  const world *world;
  const sl_scene *scene;
  lattice lattice;
  uint64_t hash;
} job;

static void require(bool succeeded, const char *call) {
  if (succeeded) return;
  (void)fprintf(stderr, "workload: %s failed\n", call);
  exit(1);
}

static void mix_word(job *j, uint64_t word) { j->hash = random_bits(&(rng){j->hash ^ word}); }

// Returns its argument, so that a yes/no answer can be hashed and then acted on.
static size_t mix_count(job *j, size_t count) {
  mix_word(j, count);
  return count;
}

static void mix_bytes(job *j, const void *bytes, size_t size) {
  for (size_t at = 0; at < size; at += 8) {
    uint64_t word = 0;
    memcpy(&word, (const char *)bytes + at, size - at < 8 ? size - at : 8);
    mix_word(j, word);
  }
}

// For values with no padding, pointer or size_t.
#define MIX(j, value) mix_bytes(j, &(value), sizeof(value))
static void mix_number(job *j, double number) { MIX(j, number); }

static sl_shape random_shape(job *j, figure *storage) {
  *storage = lattice_figure(&j->lattice, lattice_kind(&j->lattice));
  return figure_shape(storage);
}

static sl_vec2 random_motion(job *j) {
  sl_vec2 way = sl_direction(lattice_angle(&j->lattice));
  double length = lattice_length(&j->lattice, 4);
  return (sl_vec2){way.x * length, way.y * length};
}

static sl_eye random_eye(job *j) {
  sl_eye eye = sl_eye_at(lattice_point(&j->lattice));
  eye.angle = lattice_angle(&j->lattice);
  if (one_in(&j->lattice, 2)) eye.range = lattice_length(&j->lattice, 9);
  if (one_in(&j->lattice, 3)) eye.fov = random_real(&j->lattice.random, 0.1, 6);
  return eye;
}

static void work_on_shapes(job *j) {
  figure storage[2];
  sl_shape a = random_shape(j, &storage[0]);
  sl_shape b = one_in(&j->lattice, 3) ? *j->world->prepared : random_shape(j, &storage[1]);
  sl_vec2 motion = random_motion(j);
  sl_ray ray = sl_ray_along(lattice_point(&j->lattice), motion);
  sl_vec2 centroid = sl_shape_centroid(&a);
  MIX(j, centroid);
  mix_number(j, sl_shape_area(&a));
  mix_number(j, sl_angle_of(motion));
  mix_word(j, sl_overlaps(&a, &b) + 2 * sl_covers(&b, &a) + 4 * sl_contains_point(&b, ray.origin));
  sl_crossing crossings[32];
  size_t count = mix_count(j, sl_crossings(&a, &b, crossings, 32));
  mix_bytes(j, crossings, (count < 32 ? count : 32) * sizeof *crossings);
  sl_gap gap;
  sl_vec2 push;
  sl_contact contact;
  sl_shape_hit hit;
  if (mix_count(j, sl_distance(&a, &b, &gap))) MIX(j, gap);
  if (mix_count(j, sl_separation(&a, &b, &push))) MIX(j, push);
  if (mix_count(j, sl_sweep(&a, motion, &b, &contact))) MIX(j, contact);
  if (mix_count(j, sl_shape_cast(&b, &ray, &hit))) mix_bytes(j, &hit, offsetof(sl_shape_hit, edge));
}

static void work_on_rays(job *j) {
  sl_vec2 way = random_motion(j);
  sl_ray ray = sl_ray_along(lattice_point(&j->lattice), way);
  sl_filter filter = {.layers = random_int(&j->lattice.random, 0, 3)};
  sl_hit hits[12];
  mix_bytes(j, hits, mix_count(j, sl_cast(j->scene, &ray, &filter, hits)) * sizeof *hits);
  mix_bytes(j, hits, sl_cast_all(j->scene, &ray, &filter, hits, 12) * sizeof *hits);
  mix_bytes(j, hits, sl_bounce(j->scene, &ray, &filter, hits, 12, NULL) * sizeof *hits);
  mix_word(j, sl_sees(j->scene, ray.origin, lattice_point(&j->lattice), &filter));
}

static void work_on_overlaps(job *j) {
  figure storage;
  sl_shape shape = random_shape(j, &storage);
  sl_vec2 motion = random_motion(j);
  sl_vec2 at = lattice_point(&j->lattice);
  sl_id ids[MODEL_OBSTACLES];
  size_t count = sl_obstacles_overlapping(j->scene, &shape, NULL, ids, MODEL_OBSTACLES);
  mix_bytes(j, ids, count * sizeof *ids);
  mix_bytes(j, ids, sl_obstacles_at(j->scene, at, NULL, ids, MODEL_OBSTACLES) * sizeof *ids);
  sl_gap gap;
  sl_contact contact;
  sl_slide slide;
  if (sl_nearest_obstacle(j->scene, &shape, SL_UNLIMITED, NULL, ids, &gap)) MIX(j, gap);
  if (sl_sweep_scene(j->scene, &shape, motion, NULL, ids, &contact)) MIX(j, contact);
  // Pushing a shape out of a heap of obstacles costs more than all the other work together.
  if (j->world->model.count >= 50 && !one_in(&j->lattice, 64)) return;
  double radius = lattice_length(&j->lattice, 1) / 4;
  if (sl_move_and_slide(j->scene, at, radius, motion, NULL, &slide)) MIX(j, slide);
  sl_vec2 push;
  if (sl_separation_scene(j->scene, &shape, NULL, &push)) MIX(j, push);
  sl_mover mover = sl_mover_at(&shape, (sl_vec2){0, 0});
  mover.up = (sl_vec2){0, -1};
  mover.step_height = radius;
  if (sl_move(j->scene, &mover, motion, NULL) == SL_OK) MIX(j, mover.position);
}

static void work_on_regions(job *j) {
  sl_region *region = sl_region_create(NULL);
  sl_eye eye = random_eye(j);
  figure storage;
  sl_shape shape = random_shape(j, &storage);
  sl_box camera = sl_shape_bounds(&shape);
  if (one_in(&j->lattice, 4)) eye.clip = &camera;
  require(sl_visibility(j->scene, &eye, NULL, region) == SL_OK, "sl_visibility");
  mix_number(j, sl_region_area(region));
  for (size_t i = 0; i < sl_region_count(region); i++) {
    MIX(j, sl_region_points(region)[i]);
    mix_word(j, sl_region_edges(region)[i].id * 64 + sl_region_edges(region)[i].edge);
  }
  mix_word(j, sl_region_overlaps(region, &shape));
  mix_word(j, sl_region_overlaps(j->world->region, &shape));
  mix_word(j, sl_region_contains(j->world->region, eye.position));
  sl_region_destroy(region);
}

static void work_on_fans(job *j) {
  sl_fan *fan = sl_fan_create(NULL);
  sl_eye eye = random_eye(j);
  size_t count = random_int(&j->lattice.random, 1, 400);
  sl_spacing spacing = eye.fov < 3 ? SL_BY_SCREEN : SL_BY_ANGLE;
  require(sl_cast_fan(j->scene, &eye, NULL, spacing, count, fan) == SL_OK, "sl_cast_fan");
  sl_fan_rays rays = sl_fan_results(fan);
  mix_bytes(j, rays.directions, count * sizeof *rays.directions);
  mix_bytes(j, rays.depths, count * sizeof *rays.depths);
  mix_bytes(j, rays.ids, count * sizeof *rays.ids);
  for (size_t i = 0; i < count; i++) mix_word(j, rays.ids[i] ? rays.edges[i] : 0);
  sl_fan_destroy(fan);
}

static void mix_path(job *j, const sl_path *path) {
  mix_bytes(j, path->points, path->count * sizeof *path->points);
  mix_number(j, path->arrives ? path->length : -path->length);
}

enum { MAZE_SIDE = 10 };

static sl_vec2 maze_point(rng *random) {
  double x = random_int(random, 0, 4 * MAZE_SIDE) / 4.0;
  return (sl_vec2){x, random_int(random, 0, 4 * MAZE_SIDE) / 4.0};
}

// With a pathfinder that reads the tables of the world's own.
static void work_in_maze(job *j, double radius) {
  enum { WALKERS = 3 };
  sl_pathfinder *finder = sl_pathfinder_share(j->world->finder, NULL);
  sl_follower *follower = finder ? sl_follower_create(finder, NULL) : NULL;
  require(follower != NULL, "sl_pathfinder_share");
  sl_vec2 goal = maze_point(&j->lattice.random);
  sl_vec2 starts[WALKERS];
  sl_trip trips[WALKERS];
  sl_path paths[WALKERS];
  for (int i = 0; i < WALKERS; i++) {
    starts[i] = maze_point(&j->lattice.random);
    trips[i] = (sl_trip){starts[i], goal, .radius = radius};
    sl_progress progress;
    require(sl_find_path(finder, &trips[i], paths) == SL_OK, "sl_find_path");
    mix_path(j, paths);
    require(sl_follow(follower, &trips[i], 3, &progress) == SL_OK, "sl_follow");
    mix_path(j, &progress.rest);
  }
  require(sl_find_paths(finder, trips, WALKERS, paths) == SL_OK, "sl_find_paths");
  for (int i = 0; i < WALKERS; i++) mix_path(j, &paths[i]);
  double distances[WALKERS];
  sl_walker walker = {.radius = radius};
  require(!sl_walking_distances(finder, goal, starts, WALKERS, 9, &walker, distances), "distances");
  MIX(j, distances);
  sl_follower_destroy(follower);
  sl_pathfinder_destroy(finder);
}

static void work_on_paths(job *j) {
  sl_pathfinder *finder = sl_pathfinder_create(j->scene, NULL, NULL);
  require(finder != NULL, "sl_pathfinder_create");
  int trips = j->world->model.count < 50 ? 12 : 2;
  for (int i = 0; i < trips; i++) {
    if (i == 6) require(sl_pathfinder_optimize(finder) == SL_OK, "sl_pathfinder_optimize");
    sl_vec2 from = lattice_point(&j->lattice);
    sl_trip trip = sl_trip_between(from, lattice_point(&j->lattice));
    if (i % 3) trip.radius = lattice_length(&j->lattice, 2) / 4;
    sl_path path;
    require(sl_find_path(finder, &trip, &path) == SL_OK, "sl_find_path");
    mix_path(j, &path);
  }
  sl_pathfinder_destroy(finder);
  work_in_maze(j, 0);
  work_in_maze(j, 0.25);
}

enum { WIDTH = 75, HEIGHT = 50 };

static sl_light random_light(job *j) {
  sl_light light = sl_light_at(lattice_point(&j->lattice), 0);
  light.eye.range = lattice_length(&j->lattice, 12);
  light.radius = one_in(&j->lattice, 2) ? light.eye.range / 20 : 0;
  light.samples = 5;
  light.paint.falloff = (sl_falloff)random_int(&j->lattice.random, 0, 3);
  light.paint.blend = (sl_blend)random_int(&j->lattice.random, 0, 1);
  return light;
}

static void work_on_masks(job *j) {
  uint8_t pixels[WIDTH * HEIGHT] = {0};
  double side = lattice_length(&j->lattice, j->lattice.size) / HEIGHT;
  sl_mask mask = {pixels, WIDTH, HEIGHT, 0, j->lattice.origin, {side, side}};
  sl_painter *painter = sl_painter_create(NULL);
  sl_light light = random_light(j);
  sl_paint dim = {.intensity = 0.3};
  require(sl_paint_region(painter, j->world->region, &dim, &mask) == SL_OK, "sl_paint_region");
  require(sl_paint_light(painter, j->scene, &light, &mask) == SL_OK, "sl_paint_light");
  MIX(j, pixels);
  sl_painter_destroy(painter);
}

static void work_on_views(job *j) {
  if (!one_in(&j->lattice, 3)) return; // Each new view draws its textures, which is slow.
  uint32_t pixels[WIDTH * HEIGHT];
  sl_view *view = sl_view_create(NULL);
  double unit = lattice_length(&j->lattice, 1);
  sl_look look = {.wall_height = 2 * unit, .sky = one_in(&j->lattice, 2)};
  require(sl_view_set_look(view, j->scene, &look) == SL_OK, "sl_view_set_look");
  for (size_t i = 0; i < j->world->model.count; i += 2) {
    sl_material material = {.side.texture = i % 8, .base = i % 3 * unit / 2, .height = unit};
    require(!sl_view_set_material(view, j->world->replica.ids[i], &material), "a material");
  }
  sl_light light = random_light(j);
  if (one_in(&j->lattice, 2))
    require(!sl_view_set_light(view, 0, j->scene, &light, sl_rgb(0xFFC080)), "sl_view_set_light");
  sl_sprite sprite = {.position = lattice_point(&j->lattice)};
  sl_eye eye = random_eye(j);
  sl_frame frame = {WIDTH, HEIGHT, eye.position, eye.angle, .sprites = &sprite, .sprite_count = 1};
  require(sl_view_prepare(view, j->scene, &frame) == SL_OK, "sl_view_prepare");
  require(sl_view_draw(view, &(sl_image){pixels, WIDTH, HEIGHT, 0}) == SL_OK, "sl_view_draw");
  MIX(j, pixels);
  sl_view_destroy(view);
}

const char *const workload_names[WORKLOAD_PARTS] = {"shapes", "rays",  "overlaps", "regions",
                                                    "fans",   "masks", "views",    "paths"};

uint64_t run_workload(const world *w, int part, uint64_t hash) {
  static const struct {
    void (*work)(job *);
    int times;
  } parts[WORKLOAD_PARTS] = {{work_on_shapes, 100}, {work_on_rays, 200}, {work_on_overlaps, 20},
                             {work_on_regions, 30}, {work_on_fans, 8},   {work_on_masks, 3},
                             {work_on_views, 1},    {work_on_paths, 1}};
  job j = {w, w->replica.scene, w->lattice, hash};
  for (int i = 0; i < parts[part].times; i++) parts[part].work(&j);
  return j.hash;
}

static void build_maze(world *w, uint64_t seed) {
  rng random = {seed};
  uint8_t cells[MAZE_SIDE * MAZE_SIDE];
  for (size_t i = 0; i < sizeof cells; i++) cells[i] = random_int(&random, 0, 3) == 0;
  sl_tiles tiles = {.columns = MAZE_SIDE, .rows = MAZE_SIDE, .cell_size = {1, 1}, .solid = cells};
  w->maze = sl_scene_create(NULL);
  require(w->maze && sl_scene_add_tiles(w->maze, &tiles, NULL, NULL) == SL_OK, "the maze");
  for (uint64_t i = 0; i < seed % 4; i++) {
    sl_vec2 at = maze_point(&random);
    sl_shape shape = i % 2 ? sl_circle(at, 0.5) : sl_turned_rectangle(at, (sl_vec2){2, 0.5}, 1);
    require(!sl_scene_add(w->maze, &shape, &(sl_obstacle_options){.moving = true}, NULL),
            "a mover");
  }
  w->finder = sl_pathfinder_create(w->maze, NULL, NULL);
  require(w->finder && !sl_scene_optimize(w->maze) && !sl_pathfinder_optimize(w->finder),
          "optimising the maze");
}

world *world_create(uint64_t seed) {
  world *w = malloc(sizeof *w);
  require(w != NULL, "malloc");
  bool large = seed % 2;
  w->lattice = lattice_of(seed, large ? 80 : 8);
  lattice_model(&w->lattice, large ? 200 : 6, &w->model);
  history how = (history)(seed / LATTICE_STYLES % HISTORIES);
  require(replica_build(&w->replica, &w->model, how, NULL) == SL_OK, "building a scene");
  figure loop = {.kind = SL_POLYGON, .count = MODEL_POINTS};
  for (size_t i = 0; i < loop.count; i++) loop.points[i] = lattice_point(&w->lattice);
  sl_shape shape = figure_shape(&loop);
  w->prepared = sl_shape_prepare(&shape, NULL);
  w->region = sl_region_create(NULL);
  sl_eye eye = sl_eye_at(lattice_point(&w->lattice));
  require(w->prepared && !sl_visibility(w->replica.scene, &eye, NULL, w->region), "a region");
  build_maze(w, seed);
  return w;
}

void world_destroy(world *w) {
  sl_scene_destroy(w->replica.scene);
  sl_shape_destroy(w->prepared);
  sl_region_destroy(w->region);
  sl_pathfinder_destroy(w->finder);
  sl_scene_destroy(w->maze);
  free(w);
}
