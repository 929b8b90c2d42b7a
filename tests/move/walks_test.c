// Seeded walks among tiles, slopes, circles, doors and lifts, with every step audited. SOAK=N in
// the environment makes them N times as long.
#include "move/player.h"
#include "support/test.h"

#include <stdio.h>

enum {
  COLUMNS = 24,
  ROWS = 18,
  MACHINES = 5,
  WORLDS = 20,
  STEPS = 500,
  STEPS_BETWEEN_PLACINGS = 125
};

// A door, lift or press, which swings about its home.
typedef struct machine {
  sl_id id;
  sl_vec2 home, stroke;
  double spin, pace;
} machine;

typedef struct world {
  rng random;
  sl_scene *scene;
  double cell;
  sl_vec2 origin;
  double angle; // Of the whole level.
  bool in_float32;
  machine machines[MACHINES];
} world;

static sl_vec2 place_of(const world *w, double column, double row) {
  sl_vec2 turn = sl_direction(w->angle);
  sl_vec2 at = {w->origin.x + w->cell * (column * turn.x - row * turn.y),
                w->origin.y + w->cell * (column * turn.y + row * turn.x)};
  return w->in_float32 ? (sl_vec2){(float)at.x, (float)at.y} : at;
}

static sl_id add_to(world *w, sl_shape shape, sl_obstacle_options options) {
  sl_id id;
  CHECK(sl_scene_add(w->scene, &shape, &options, &id) == SL_OK);
  return id;
}

// As one grid, or as a square for each cell, which leaves a seam between each two.
static void add_tiles(world *w) {
  uint8_t solid[ROWS * COLUMNS];
  for (int i = 0; i < ROWS * COLUMNS; i++) {
    bool continues = i > 0 && solid[i - 1];
    solid[i] = random_int(&w->random, 0, 99) < (continues ? 65 : 8);
  }
  if (!w->in_float32 && random_int(&w->random, 0, 1)) {
    sl_tiles tiles = {
        .columns = COLUMNS, .rows = ROWS, .cell_size = {w->cell, w->cell}, .solid = solid};
    sl_id id;
    CHECK(sl_scene_add_tiles(w->scene, &tiles, NULL, &id) == SL_OK);
    CHECK(sl_scene_set_pose(w->scene, id, w->origin, w->angle) == SL_OK);
    return;
  }
  for (int y = 0; y < ROWS; y++)
    for (int x = 0; x < COLUMNS; x++) {
      sl_vec2 corners[] = {place_of(w, x, y), place_of(w, x + 1, y), place_of(w, x + 1, y + 1),
                           place_of(w, x, y + 1)};
      if (solid[y * COLUMNS + x]) add_to(w, sl_polygon(corners, 4), (sl_obstacle_options){0});
    }
}

static void add_ornament(world *w) {
  rng *random = &w->random;
  double x = random_int(random, 0, COLUMNS);
  double y = random_int(random, 0, ROWS);
  double run = random_int(random, 1, 4) * (random_int(random, 0, 1) ? 1 : -1);
  double rise = random_int(random, 1, 8) / 4.0;
  sl_obstacle_options options = {0};
  sl_vec2 points[12];
  sl_shape shape;
  switch (random_int(random, 0, 4)) {
  case 0:
    shape = sl_triangle(place_of(w, x, y), place_of(w, x + run, y), place_of(w, x + run, y - rise));
    break;
  case 1: shape = sl_circle(place_of(w, x, y), w->cell * rise / 2); break;
  case 2:
    shape = sl_segment(place_of(w, x, y), place_of(w, x + fabs(run), y - (run > 0 ? 0 : rise)));
    options.one_way = true;
    break;
  case 3: shape = sl_segment(place_of(w, x, y), place_of(w, x + run, y + rise)); break;
  default:
    for (int i = 0; i < 12; i++)
      points[i] = place_of(w, x + i * run / 8, y += random_real(random, -0.25, 0.25));
    shape = sl_chain(points, 12);
  }
  add_to(w, shape, options);
}

static void add_machine(world *w, machine *it, int kind) {
  rng *random = &w->random;
  double cell = w->cell;
  sl_obstacle_options options = {.moving = true, .one_way = kind == 1};
  sl_shape shapes[MACHINES] = {sl_rectangle((sl_box){{0, 0}, {3 * cell, cell / 2}}),
                               sl_segment((sl_vec2){0, 0}, (sl_vec2){3 * cell, 0}),
                               sl_rectangle((sl_box){{0, 0}, {cell, 2 * cell}}),
                               sl_rectangle((sl_box){{-cell / 8, 0}, {cell / 8, 2 * cell}}),
                               sl_circle((sl_vec2){0, 0}, cell)};
  it->id = add_to(w, shapes[kind], options);
  it->home = place_of(w, random_int(random, 2, COLUMNS - 2), random_int(random, 2, ROWS - 2));
  it->stroke = (sl_vec2){cell * random_int(random, -3, 3), cell * random_int(random, -3, 3)};
  it->spin = kind >= 3 ? 2 : 0;
  it->pace = random_real(random, 0.01, 0.04);
}

static void run_machines(world *w, int frame) {
  for (machine *it = w->machines; it < w->machines + MACHINES; it++) {
    double phase = sl_direction(frame * it->pace).y;
    sl_vec2 at = {it->home.x + phase * it->stroke.x, it->home.y + phase * it->stroke.y};
    CHECK(sl_scene_set_pose(w->scene, it->id, at, phase * it->spin) == SL_OK);
  }
}

static void build_world(world *w, uint64_t seed) {
  *w = (world){.random = {seed}, .scene = sl_scene_create(NULL), .cell = 16};
  rng *random = &w->random;
  w->in_float32 = random_int(random, 0, 2) == 0;
  if (random_int(random, 0, 1)) w->cell = (float)random_real(random, 0.5, 40);
  if (random_int(random, 0, 1))
    w->origin = (sl_vec2){w->cell * random_int(random, -200, 200), w->cell * 50};
  if (random_int(random, 0, 3) == 0) w->angle = random_real(random, -1, 1);
  sl_vec2 border[] = {place_of(w, 0, 0), place_of(w, COLUMNS, 0), place_of(w, COLUMNS, ROWS),
                      place_of(w, 0, ROWS)};
  add_to(w,
         random_int(random, 0, 2) ? sl_polygon(border, 4)
                                  : sl_circle(place_of(w, COLUMNS / 2.0, ROWS / 2.0), 10 * w->cell),
         (sl_obstacle_options){.room = true});
  add_tiles(w);
  for (int i = 0; i < 24; i++) add_ornament(w);
  for (int i = 0; i < MACHINES; i++) add_machine(w, &w->machines[i], i);
  run_machines(w, 0);
  if (random_int(random, 0, 1)) CHECK(sl_scene_optimize(w->scene) == SL_OK);
}

static void walk_world(uint64_t seed, player_shape shape, audit_counts *counts) {
  world w;
  player p;
  build_world(&w, seed);
  player_begin(&p, seed, shape, w.cell, seed % 2);
  audit *check = audit_create(w.scene);
  bool rounds = w.cell >= 16 && random_int(&w.random, 0, 4) == 0;
  const char *fault = NULL;
  int frame = 0;
  for (; frame < STEPS && !fault; frame++) {
    run_machines(&w, frame);
    sl_vec2 *at = &p.mover.position;
    if (frame % STEPS_BETWEEN_PLACINGS == 0)
      CHECK(player_place(&p, check, sl_scene_summarize(w.scene).bounds));
    else if (rounds) *at = (sl_vec2){round(at->x), round(at->y)};
    fault = audit_move(check, &p.mover, player_motion(&p), counts);
  }
  audit_destroy(check);
  sl_scene_destroy(w.scene);
  CHECK(!fault, "seed %d, frame %d: %s", (int)seed, frame - 1, fault);
}

static void walk_worlds(player_shape shape) {
  const char *soak = getenv("SOAK");
  long worlds = WORLDS * (soak ? strtol(soak, NULL, 10) : 1);
  audit_counts n = {0};
  for (long i = 0; i < worlds; i++) walk_world(100000 * shape + i, shape, &n);
  if (soak)
    printf("%zu steps: %zu free, %zu slides, %zu rests, %zu pushes, %zu crushed; deepest %.2g\n",
           n.steps, n.free_steps, n.slides, n.rests, n.pushes, n.crushes, n.deepest);
  CHECK(n.free_steps > n.steps / 20 && n.slides > n.steps / 20 && n.rests > n.steps / 20);
  CHECK(n.pushes > 0 && n.landings > 0);
}

// Rounded out of a one-way wall and into a ceiling; pressed into the end of a gap that is a
// rounding too narrow; and leaving a one-way wall by less than a rounding.
TEST(walks, that_are_rare) {
  audit_counts counts = {0};
  walk_world(108919, PLAYER_BOX, &counts);
  walk_world(101710, PLAYER_BOX, &counts);
  walk_world(301020, PLAYER_POLYGON, &counts);
}

TEST(walks, of_circles) { walk_worlds(PLAYER_CIRCLE); }
TEST(walks, of_boxes) { walk_worlds(PLAYER_BOX); }
TEST(walks, of_capsules) { walk_worlds(PLAYER_CAPSULE); }
TEST(walks, of_polygons) { walk_worlds(PLAYER_POLYGON); }
