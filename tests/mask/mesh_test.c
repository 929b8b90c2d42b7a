// Lit walls and penumbras, against rays; and the agreement of all that is drawn from a mesh.
#include "room.h"
#include "support/allocator.h"
#include "support/random.h"

static sl_light_mesh *mesh;

static void open_meshes(void) {
  open_room();
  mesh = sl_light_mesh_create(NULL);
}

static void close_meshes(void) {
  sl_light_mesh_destroy(mesh);
  close_room();
}

FIXTURE(mesh, open_meshes, close_meshes);

static void shine(double x, double y, double wall_depth) {
  sl_light light = sl_light_at((sl_vec2){x, y}, 1000);
  light.wall_depth = wall_depth;
  OK(sl_trace_light(painter, scene, &light, mesh));
}

static double share(double x, double y) { return sl_light_mesh_share(mesh, (sl_vec2){x, y}); }

static sl_vec2 random_place(rng *random) {
  return (sl_vec2){random_real(random, 0, 256), random_real(random, 0, 256)};
}

// A grid, and shapes of each kind that overlap it and one another.
static void scatter(rng *random) {
  sl_scene_destroy(scene);
  scene = sl_scene_create(NULL);
  uint8_t solid[256];
  for (int i = 0; i < 256; i++) solid[i] = random_int(random, 0, 11) == 0;
  sl_tiles tiles = {.columns = 16, .rows = 16, .cell_size = {16, 16}, .solid = solid};
  OK(sl_scene_add_tiles(scene, &tiles, NULL, NULL));
  for (int i = 0; i < 8; i++) {
    sl_vec2 at = random_place(random), points[5];
    for (int k = 0; k < 5; k++)
      points[k] = (sl_vec2){at.x + random_int(random, -30, 30), at.y + random_int(random, -30, 30)};
    const sl_shape shapes[] = {sl_circle(at, random_real(random, 2, 20)), sl_polygon(points, 5),
                               sl_chain(points, 3), box(at.x, at.y, at.x + 40, at.y + 6)};
    add(shapes[i % 4]);
  }
}

static sl_light light_in_the_open(rng *random, double radius) {
  sl_shape disc;
  do disc = sl_circle(random_place(random), 2 * radius + 0.1);
  while (sl_obstacles_overlapping(scene, &disc, NULL, NULL, 0));
  sl_box bounds = sl_shape_bounds(&disc);
  sl_light light = sl_light_at(
      (sl_vec2){(bounds.min.x + bounds.max.x) / 2, (bounds.min.y + bounds.max.y) / 2}, 200);
  light.radius = radius;
  return light;
}

static double distance(sl_vec2 a, sl_vec2 b) { return hypot(a.x - b.x, a.y - b.y); }

// Rays from the point to the disc, each standing for the chord that it runs along.
static double share_by_rays(const sl_light *light, sl_vec2 point) {
  sl_vec2 center = light->eye.position;
  double far = distance(point, center), seen = 0, all = 0;
  double towards = atan2(center.y - point.y, center.x - point.x);
  for (int i = 0; i < 100; i++) {
    double t = (i + 0.5) / 50 - 1, chord = sqrt(1 - t * t);
    sl_ray ray = {point, sl_direction(towards + asin(t * light->radius / far)), far};
    all += chord;
    seen += sl_cast(scene, &ray, NULL, NULL) ? 0 : chord;
  }
  return seen / all;
}

static bool is_near_an_obstacle(sl_vec2 point, double within) {
  sl_shape spot = sl_circle(point, within);
  return sl_obstacles_overlapping(scene, &spot, NULL, NULL, 0) > 0;
}

TEST(mesh, a_penumbra_is_the_share_of_the_disc_that_rays_reach) {
  rng random = {1};
  int partly_lit = 0;
  for (int trial = 0; trial < 40; trial++) {
    scatter(&random);
    sl_light light = light_in_the_open(&random, random_real(&random, 1, 10));
    OK(sl_trace_light(painter, scene, &light, mesh));
    for (int i = 0; i < 100; i++) {
      sl_vec2 p = random_place(&random);
      double far = distance(p, light.eye.position);
      if (far > 200 || far < 2 * light.radius || is_near_an_obstacle(p, 0.1)) continue;
      double right = share_by_rays(&light, p);
      CHECK_NEAR(share(p.x, p.y), right, 0.04, "trial %d, point %d", trial, i);
      partly_lit += right > 0.1 && right < 0.9;
    }
  }
  CHECK(partly_lit > 200, "%d", partly_lit);
}

// What a GPU would add up at the point.
static double sum_of_triangles(sl_vec2 p) {
  static sl_light_vertex vertices[1 << 14];
  static uint32_t indices[1 << 15];
  sl_light_mesh_size size = sl_light_mesh_measure(mesh);
  CHECK(size.vertices <= 1 << 14 && size.indices <= 1 << 15);
  sl_light_mesh_triangles(mesh, 7, vertices, indices);
  double sum = 0;
  for (size_t i = 0; i < size.indices; i += 3) {
    double parts[3], area = 0, offset = 0, along = 0, across = 0, weight = 0;
    for (int k = 0; k < 3; k++) {
      const sl_light_vertex *a = &vertices[indices[i + (k + 1) % 3] - 7];
      const sl_light_vertex *b = &vertices[indices[i + (k + 2) % 3] - 7];
      area += parts[k] = (a->x - p.x) * (b->y - p.y) - (a->y - p.y) * (b->x - p.x);
    }
    if (parts[0] <= 0 || parts[1] <= 0 || parts[2] <= 0) continue;
    for (int k = 0; k < 3; k++) {
      const sl_light_vertex *v = &vertices[indices[i + k] - 7];
      offset += v->offset * parts[k] / area;
      along += v->along * parts[k] / area;
      across += v->across * parts[k] / area;
      weight += v->weight * parts[k] / area;
    }
    double t = fmin(fmax(offset / hypot(along, across), 0), 1);
    sum += weight * pow(1 - t, 1.5) * (1 + 0.21 * t);
  }
  return sum;
}

// The sum is not clamped, so patches that overlapped would show.
TEST(mesh, its_triangles_add_up_to_its_share) {
  rng random = {2};
  for (int trial = 0; trial < 30; trial++) {
    scatter(&random);
    sl_light light = light_in_the_open(&random, trial % 2 * 5);
    if (trial % 3 == 0) light.wall_depth = SL_UNLIMITED;
    OK(sl_trace_light(painter, scene, &light, mesh));
    for (int i = 0; i < 150; i++) {
      sl_vec2 p = random_place(&random), at = light.eye.position;
      if (distance(p, at) > 200 || is_near_an_obstacle(p, 0.1) != is_near_an_obstacle(p, 0))
        continue;
      CHECK_NEAR(sum_of_triangles((sl_vec2){p.x - at.x, p.y - at.y}), share(p.x, p.y), 0.02,
                 "trial %d, point %d", trial, i);
    }
  }
}

static bool is_in_an_obstacle_that_bounds(const sl_region *region, sl_vec2 p) {
  sl_id here[16], seen[1024];
  size_t count = sl_obstacles_at(scene, p, NULL, here, 16);
  for (size_t i = sl_region_obstacles(region, seen, 1024); i-- > 0;)
    for (size_t k = 0; k < count; k++)
      if (seen[i] == here[k]) return true;
  return false;
}

TEST(mesh, all_that_is_lit_is_in_sight_or_in_a_solid_that_is) {
  rng random = {3};
  sl_region *region = sl_region_create(NULL);
  int in_walls = 0;
  for (int trial = 0; trial < 60; trial++) {
    scatter(&random);
    sl_light light = light_in_the_open(&random, 0);
    light.wall_depth = trial % 3 ? 12 * (trial % 3) : SL_UNLIMITED;
    OK(sl_trace_light(painter, scene, &light, mesh));
    light.eye.range *= 1.01;
    OK(sl_visibility(scene, &light.eye, NULL, region));
    for (int i = 0; i < 1500; i++) {
      sl_vec2 p = random_place(&random);
      bool seen = sl_region_contains(region, p), in_range = distance(p, light.eye.position) <= 200;
      if (seen) CHECK(share(p.x, p.y) == in_range, "trial %d", trial);
      if (seen || share(p.x, p.y) == 0) continue;
      // A mitre reaches up to the square root of 5 times the depth from its corner.
      sl_shape near = sl_circle(p, fmin(2.24 * light.wall_depth, 1e4));
      CHECK(is_in_an_obstacle_that_bounds(region, p) && sl_region_overlaps(region, &near),
            "trial %d, point %d", trial, i);
      in_walls++;
    }
  }
  CHECK(in_walls > 1000, "%d", in_walls);
  sl_region_destroy(region);
}

static sl_vec2 lattice_place(rng *random, sl_vec2 origin, int low, int high) {
  return (sl_vec2){origin.x + 4 * random_int(random, low, high),
                   origin.y + 4 * random_int(random, low, high)};
}

// Round numbers put the light on walls and corners, and make walls touch, repeat and line up.
// Solids may reach through the fence, but the floor beyond it must stay dark.
TEST(mesh, no_light_leaves_a_thin_fence) {
  rng random = {7};
  for (int trial = 0; trial < 600; trial++) {
    sl_scene_destroy(scene);
    scene = sl_scene_create(NULL);
    sl_vec2 o = {trial % 4 ? 0 : 1e7, 0};
    sl_vec2 corners[] = {o, {o.x + 40, 0}, {o.x + 40, 40}, {o.x, 40}};
    for (int i = 0; i < 4; i++) add(sl_segment(corners[i], corners[(i + 1) % 4]));
    for (int i = 0; i < trial % 9; i++) {
      sl_vec2 p[] = {lattice_place(&random, o, -2, 12), lattice_place(&random, o, -2, 12),
                     lattice_place(&random, o, -2, 12)};
      const sl_shape shapes[] = {box(p[0].x, p[0].y, p[0].x + 8, p[0].y + 4), sl_chain(p, 2),
                                 sl_circle(p[0], 4), sl_polygon(p, 3)};
      add(shapes[random_int(&random, 0, 3)]);
    }
    sl_light light = sl_light_at(lattice_place(&random, o, 1, 9), trial % 5 ? 80 : SL_UNLIMITED);
    light.radius = 2 * random_int(&random, 0, 8);
    if (trial % 7 == 0) light.wall_depth = SL_UNLIMITED;
    OK(sl_trace_light(painter, scene, &light, mesh));
    for (int i = 0; i < 100; i++) {
      sl_vec2 p = {o.x + random_real(&random, -20, 60), random_real(&random, -20, 60)};
      if (p.x >= o.x && p.x <= o.x + 40 && p.y >= 0 && p.y <= 40) continue;
      if (is_near_an_obstacle(p, 0.01)) continue;
      CHECK(share(p.x, p.y) < 0.002, "trial %d: %g at %g, %g", trial, share(p.x, p.y), p.x, p.y);
    }
  }
}

// On a lattice, shapes lie flush with cells, sink into them and end on their far sides.
TEST(mesh, no_floor_shows_behind_shapes_that_rest_on_a_grid) {
  rng random = {8};
  for (int trial = 0; trial < 600; trial++) {
    sl_scene_destroy(scene);
    scene = sl_scene_create(NULL);
    sl_vec2 o = {trial % 4 ? 0 : 1e7, 0};
    uint8_t solid[36];
    for (int i = 0; i < 36; i++) solid[i] = random_int(&random, 0, 3) == 0;
    sl_tiles tiles = {6, 6, {8, 8}, solid, (int32_t)(o.x / 8), 0};
    OK(sl_scene_add_tiles(scene, &tiles, NULL, NULL));
    for (int i = 0; i < 6; i++) {
      sl_vec2 a = lattice_place(&random, o, 0, 11), b = lattice_place(&random, a, -2, 2);
      add(i % 2 ? box(a.x, a.y, a.x + 8, a.y + 4) : sl_triangle(a, b, (sl_vec2){a.x, b.y}));
    }
    sl_vec2 at = lattice_place(&random, o, 0, 12);
    if (is_near_an_obstacle(at, 0)) continue;
    shine(at.x, at.y, SL_AUTO);
    for (int i = 0; i < 200; i++) {
      sl_vec2 p = {o.x + random_real(&random, -8, 56), random_real(&random, -8, 56)};
      if (is_near_an_obstacle(p, 0.01)) continue;
      CHECK(share(p.x, p.y) == sl_sees(scene, at, p, NULL), "trial %d, point %d", trial, i);
    }
  }
}

TEST(mesh, a_room_shows_its_walls_and_corners_but_not_the_next_room) {
  add_plan("#######|#..#..#|#..#..#|#######|", 32);
  shine(40, 50, SL_AUTO);
  for (int y = 1; y < 128; y += 2)
    for (int x = 1; x < 224; x += 2) CHECK(share(x, y) == (x < 128), "%d, %d", x, y);
  CHECK(share(129, 16) == 0 && share(129, 48) == 0 && share(16, 16) == 1);
}

TEST(mesh, a_grazed_wall_shows_as_deeply_beyond_a_doorway) {
  add_plan("###.########|###.########|............|", 32);
  shine(10, 65, 20);
  for (int x = 130; x < 384; x += 10) CHECK(share(x, 55) == 1 && share(x, 43) == 0, "%d", x);
}

TEST(mesh, nothing_shows_across_a_seam_a_gap_or_a_door) {
  add_plan("..#.|..#.|##..|....|", 32);
  add(box(64, 64, 90, 90));
  shine(20, 20, SL_AUTO);
  CHECK(share(70, 60) == 1 && share(60, 70) == 1 && share(66, 66) == 0);

  add(box(500, 0, 504, 100));
  add(box(505, 0, 540, 100));
  shine(450, 50, SL_AUTO);
  CHECK(share(503, 50) == 1 && share(504.5, 50) == 0 && share(506, 50) == 0);

  add(box(0, 1000, 200, 1032));
  sl_id door = add(box(100, 1032, 106, 1500));
  shine(50, 1080, SL_AUTO);
  CHECK(share(103, 1025) == 1 && share(108, 1025) == 0);
  sl_shape thin = sl_segment((sl_vec2){100, 1032}, (sl_vec2){100, 1500});
  OK(sl_scene_set_shape(scene, door, &thin));
  shine(50, 1080, SL_AUTO);
  CHECK(share(99, 1025) == 1 && share(101, 1025) == 0 && share(101, 1080) == 0);
}

TEST(mesh, the_ground_shows_under_a_slope_or_a_low_shape_that_rests_on_it) {
  add_plan("#.....|######|######|......|", 64);
  add(sl_triangle((sl_vec2){64, 0}, (sl_vec2){128, 64}, (sl_vec2){64, 64}));
  add(box(192, 44, 384, 64));
  shine(200, -100, SL_AUTO);
  CHECK(share(66, 62) == 1 && share(56, 40) == 1 && share(80, 70) == 1);
  CHECK(share(300, 107) == 1 && share(300, 124) > 0 && share(300, 141) == 0);
  shine(200, -100, 1000);
  CHECK(share(300, 191) == 1 && share(300, 193) == 0);
}

TEST(mesh, the_ground_stays_dark_across_a_gap_and_under_what_moves) {
  add_plan("........|###.####|", 32);
  add(box(0, 22, 160, 32));
  add(box(160, 22, 208, 31.9));
  sl_shape cart = box(208, 22, 256, 32);
  OK(sl_scene_add(scene, &cart, &(sl_obstacle_options){.moving = true}, NULL));
  shine(128, -100, SL_AUTO);
  CHECK(share(95, 40) == 1 && share(97, 40) == 0 && share(127, 40) == 0 && share(129, 40) == 1);
  CHECK(share(184, 40) == 0 && share(232, 40) == 0);
}

TEST(mesh, a_wall_shows_as_deeply_across_the_seam_between_chunks) {
  const uint8_t top[] = {1, 1, 1}, below[] = {1, 1, 0, 1, 1, 1};
  sl_tiles tiles = {.columns = 3, .rows = 1, .cell_size = {32, 32}, .solid = top};
  OK(sl_scene_add_tiles(scene, &tiles, NULL, NULL));
  tiles = (sl_tiles){3, 2, {32, 32}, below, 0, 1};
  sl_id chunk = SL_NO_ID;
  OK(sl_scene_add_tiles(scene, &tiles, NULL, &chunk));
  shine(48, -100, SL_AUTO);
  CHECK(share(16, 33) > 0.9 && share(16, 47) > 0 && share(16, 49) == 0 && share(80, 33) == 0);
  shine(48, -100, 1000);
  CHECK(share(16, 95) == 1 && share(16, 97) == 0 && share(80, 70) == 0);
  // A grid with another pose is another object.
  OK(sl_scene_set_pose(scene, chunk, (sl_vec2){1, 0}, 0));
  shine(48, -100, SL_AUTO);
  CHECK(share(16, 33) == 0);
}

enum { MAP_SIDE = 12 };

// Makes the scene a map of 16-unit cells, cut into square chunks and turned about (0, 0).
static void stream_map(const uint8_t *solid, int side, double angle) {
  sl_scene_destroy(scene);
  scene = sl_scene_create(NULL);
  for (int top = 0; top < MAP_SIDE; top += side) {
    for (int left = 0; left < MAP_SIDE; left += side) {
      uint8_t cells[MAP_SIDE * MAP_SIDE];
      for (int i = 0; i < side * side; i++)
        cells[i] = solid[(top + i / side) * MAP_SIDE + left + i % side];
      sl_tiles tiles = {side, side, {16, 16}, cells, left, top};
      sl_id id = SL_NO_ID;
      OK(sl_scene_add_tiles(scene, &tiles, NULL, &id));
      OK(sl_scene_set_pose(scene, id, (sl_vec2){0, 0}, angle));
    }
  }
}

static sl_vec2 turned(double x, double y, double angle) {
  sl_vec2 turn = sl_direction(angle);
  return (sl_vec2){x * turn.x - y * turn.y, x * turn.y + y * turn.x};
}

TEST(mesh, the_corners_of_a_room_show_the_same_in_chunks_and_turned) {
  sl_light_mesh *whole = sl_light_mesh_create(NULL);
  rng random = {1};
  for (int trial = 0; trial < 96; trial++) {
    // A room of 4 by 4 cells. The holes in the rock around it must stay dark.
    int left = 2 + trial % 4, top = 2 + trial / 4 % 4;
    uint8_t solid[MAP_SIDE * MAP_SIDE];
    for (int i = 0; i < MAP_SIDE * MAP_SIDE; i++) {
      int x = i % MAP_SIDE - left, y = i / MAP_SIDE - top;
      bool is_rock = x < -1 || x > 4 || y < -1 || y > 4;
      solid[i] = is_rock ? random_int(&random, 0, 3) > 0 : x < 0 || x > 3 || y < 0 || y > 3;
    }
    double angle = trial < 48 ? 0 : 0.3;
    sl_light light = sl_light_at((sl_vec2){16 * left + 27, 16 * top + 35}, 1000);
    stream_map(solid, MAP_SIDE, 0);
    OK(sl_trace_light(painter, scene, &light, whole));
    light.eye.position = turned(light.eye.position.x, light.eye.position.y, angle);
    stream_map(solid, 2 + trial / 16 % 3, angle);
    OK(sl_trace_light(painter, scene, &light, mesh));
    for (int i = 0; i < 2000; i++) {
      sl_vec2 p = {random_real(&random, 0, 192), random_real(&random, 0, 192)};
      double found = sl_light_mesh_share(mesh, turned(p.x, p.y, angle));
      CHECK(fabs(found - sl_light_mesh_share(whole, p)) < 0.01, "trial %d has %g at %g, %g", trial,
            found, p.x, p.y);
    }
  }
  sl_light_mesh_destroy(whole);
}

TEST(mesh, round_things_show_without_gaps) {
  add(sl_circle((sl_vec2){100, 0}, 10));
  sl_shape room = sl_circle((sl_vec2){0, 0}, 200);
  OK(sl_scene_add(scene, &room, &(sl_obstacle_options){.room = true}, NULL));
  shine(0, 0, SL_AUTO);
  for (int i = 0; i < 200; i++) {
    sl_vec2 d = sl_direction(0.2 + i * 0.029);
    CHECK(share(100 + 8.5 * d.x, 8.5 * d.y) == 1 && share(215 * d.x, 215 * d.y) == 1, "%d", i);
  }
  CHECK(share(111, 0) == 0 && share(-250, 0) == 0);
}

TEST(mesh, a_rough_outline_shows_evenly_and_takes_few_polygons) {
  sl_vec2 stairs[202] = {[200] = {100, 300}, {300, 300}};
  for (size_t i = 0; i < 200; i++)
    stairs[i] = (sl_vec2){300 - (double)(i + i % 2), 100 + (double)(i - i % 2)};
  add(sl_polygon(stairs, 202));
  shine(0, 0, SL_AUTO);
  for (int i = -200; i < 200; i++)
    CHECK(share(215 + 0.3 * i, 215 - 0.3 * i) == 1 && share(240 + 0.2 * i, 240 - 0.2 * i) == 0,
          "%d", i);
  CHECK(sl_light_mesh_measure(mesh).vertices < 200 * 12);
}

// Thousands of edges are searched in another way than a few.
TEST(mesh, a_crowd_that_is_shut_in_changes_no_penumbra) {
  sl_light_mesh *plain = sl_light_mesh_create(NULL);
  rng random = {1};
  for (int trial = 0; trial < 20; trial++) {
    scatter(&random);
    sl_light light = sl_light_at(random_place(&random), 400);
    light.radius = random_real(&random, 0.1, 8);
    light.wall_depth = 0;
    sl_vec2 pen = {light.eye.position.x + 12, light.eye.position.y + 12};
    add(box(pen.x - 2, pen.y - 2, pen.x + 2, pen.y + 2));
    OK(sl_trace_light(painter, scene, &light, plain));
    for (int i = 0; i < 70; i++) add(sl_circle(pen, 1 + i / 100.0));
    OK(sl_trace_light(painter, scene, &light, mesh));
    for (int i = 0; i < 1000; i++) {
      sl_vec2 p = random_place(&random);
      CHECK_NEAR(share(p.x, p.y), sl_light_mesh_share(plain, p), 1e-6);
    }
  }
  sl_light_mesh_destroy(plain);
}

TEST(mesh, each_of_a_thousand_overlapping_posts_is_lit_once) {
  for (int i = 0; i < 1000; i++) add(sl_circle(turned(900, 0, i * SL_PI / 500), 4));
  shine(0, 0, SL_UNLIMITED);
  for (int i = 0; i < 3000; i++) {
    sl_vec2 p = turned(900.5, 0, i + 0.5);
    CHECK_NEAR(share(p.x, p.y), 1, 1e-9);
  }
}

TEST(mesh, a_long_wall_behind_a_fence_has_the_light_that_falls_on_it) {
  add(box(-9000, 2100, 9000, 2200));
  for (int i = -400; i < 400; i++) add(box(10 * i, 2000, 10 * i + 3, 2003));
  sl_light light = sl_light_at((sl_vec2){0, 0}, 9000);
  light.radius = 4;
  OK(sl_trace_light(painter, scene, &light, mesh));
  // Across a penumbra, a wall's share is taken as linear.
  for (int i = -500; i < 500; i++)
    CHECK_NEAR(share(7.31 * i, 2101), share(7.31 * i, 2099.9999), 0.1);
}

TEST(mesh, an_unlimited_depth_shows_whole_obstacles_and_blocks) {
  add_plan(".###.#|.#...#|.###..|", 32);
  sl_vec2 hook[] = {{-100, 0}, {-400, 0}, {-400, 200}, {-380, 200}, {-380, 80}, {-100, 80}};
  add(sl_polygon(hook, 6));
  shine(0, 48, SL_UNLIMITED);
  CHECK(share(120, 90) == 1 && share(100, 48) == 0 && share(170, 40) == 0);
  CHECK(share(-390, 190) == 1 && share(-370, 100) == 0);
}

TEST(mesh, a_whole_block_between_two_penumbras_takes_the_brighter) {
  add_plan("..........#|", 32);
  sl_light light = sl_light_at((sl_vec2){0, 16}, 1000);
  light.radius = 8;
  light.wall_depth = SL_UNLIMITED;
  for (int way = -1; way <= 1; way += 2) {
    sl_id screen = add(sl_segment((sl_vec2){100, 16 + 5.5 * way}, (sl_vec2){100, 16 - 8.5 * way}));
    OK(sl_trace_light(painter, scene, &light, mesh));
    CHECK_NEAR(share(336, 16), share(319.9, 16 + 15.9 * way), 0.01);
    OK(sl_scene_remove(scene, screen));
  }
}

TEST(mesh, only_edits_within_reach_make_it_stale) {
  add(wall_at(50));
  shine(0, 0, SL_AUTO);
  add(box(20, 0, 30, 10));
  CHECK(sl_light_mesh_is_stale(mesh, scene));
  shine(0, 0, SL_AUTO);
  add(box(200, 0, 210, 10));
  CHECK(!sl_light_mesh_is_stale(mesh, scene));
}

enum { SIDE = 128 };

static sl_colored_light colored(const sl_light_mesh *lit, sl_falloff falloff, uint32_t color) {
  sl_colored_light light = {lit, sl_paint_default(), color};
  light.paint.falloff = falloff;
  return light;
}

// Pixels that an edge crosses are left out: they hold a mean, and not the value at their middle.
TEST(mesh, masks_pictures_and_points_agree) {
  static uint8_t mask[SIDE][SIDE], image[SIDE][SIDE][4];
  rng random = {5};
  for (int trial = 0; trial < 8; trial++) {
    scatter(&random);
    sl_light light = light_in_the_open(&random, trial % 2 * 6);
    light.eye.fov = trial % 3 ? 7 : 1 + trial / 2.0;
    light.paint.falloff = (sl_falloff)(trial / 2);
    memset(mask, 0, sizeof mask);
    OK(sl_paint_light(painter, scene, &light, &(sl_mask){mask[0], SIDE, SIDE, 0, {0, 0}, {2, 2}}));
    OK(sl_trace_light(painter, scene, &light, mesh));
    sl_colored_light white = colored(mesh, light.paint.falloff, 0xffffff);
    sl_lighting lighting = {&white, 1, 0};
    OK(sl_paint_lighting(painter, &lighting,
                         &(sl_mask){image[0][0], SIDE, SIDE, 0, {0, 0}, {2, 2}}));
    int differing = 0;
    for (int i = 0; i < SIDE * SIDE; i += 3) {
      int x = i % SIDE, y = i / SIDE;
      CHECK_NEAR(image[y][x][1], mask[y][x], 1);
      differing +=
          fabs(255 * sl_lighting_at(&lighting, (sl_vec2){2 * x + 1, 2 * y + 1}) - mask[y][x]) > 6;
    }
    CHECK(differing < SIDE * SIDE / 3 / 16, "trial %d: %d", trial, differing);
  }
}

TEST(mesh, many_lights_keep_their_colour_and_shadows) {
  enum { LIGHTS = 30 };
  add(box(40, -5, 44, 5));
  sl_colored_light lights[LIGHTS];
  sl_light_mesh *meshes[LIGHTS];
  for (int i = 0; i < LIGHTS; i++) {
    sl_vec2 d = sl_direction(i);
    sl_light light = sl_light_at(i ? (sl_vec2){60 + 250 * d.x, 250 * d.y} : (sl_vec2){0, 0}, 300);
    meshes[i] = sl_light_mesh_create(NULL);
    OK(sl_trace_light(painter, scene, &light, meshes[i]));
    lights[i] = colored(meshes[i], SL_FALLOFF_SMOOTH, 0xff8040);
  }
  sl_lighting lighting = {lights, LIGHTS, 0};
  uint8_t lit[4];
  OK(sl_paint_lighting(painter, &lighting, &(sl_mask){lit, 1, 1, 0, {60, 12}, {1, 1}}));
  CHECK(lit[0] > 230 && abs(2 * lit[1] - lit[0]) < 4 && abs(4 * lit[2] - lit[0]) < 6);
  CHECK(sl_lighting_at(&lighting, (sl_vec2){60, 0}) < lit[0] / 255.0 - 0.15);
  for (int i = 0; i < LIGHTS; i++) sl_light_mesh_destroy(meshes[i]);
}

TEST(mesh, every_allocation_may_fail) {
  rng random = {6};
  scatter(&random);
  sl_light light = light_in_the_open(&random, 3);
  light.eye.range = 60;
  for (int whole = 0; whole < 2; whole++) {
    if (whole) light.wall_depth = SL_UNLIMITED;
    for (size_t nth = 1, failures = 1; failures > 0; nth++) {
      ledger book = {.fail_at = nth};
      sl_allocator allocator = ledger_allocator(&book);
      sl_painter *failing = sl_painter_create(&allocator);
      sl_light_mesh *own = sl_light_mesh_create(&allocator);
      if (failing && own) {
        sl_status status = sl_trace_light(failing, scene, &light, own);
        CHECK((status == SL_OK) == (sl_light_mesh_measure(own).vertices > 0));
        CHECK(status == SL_OK || (status == SL_ERROR_MEMORY && book.failures));
      }
      sl_light_mesh_destroy(own);
      sl_painter_destroy(failing);
      CHECK(book.blocks == 0);
      failures = book.failures;
    }
  }
}
