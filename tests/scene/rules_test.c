// The rules of rays, on cases worked out on paper, and reading a scene back.
#include "sightline.h"
#include "support/test.h"

static sl_scene *scene;
static void set_up(void) { scene = sl_scene_create(NULL); }
static void tear_down(void) { sl_scene_destroy(scene); }
FIXTURE(rules, set_up, tear_down);

static sl_id add(sl_shape shape, sl_obstacle_options options) {
  sl_id id;
  CHECK(sl_scene_add(scene, &shape, &options, &id) == SL_OK);
  return id;
}

static sl_id add_box(double x0, double y0, double x1, double y1, bool room) {
  return add(sl_rectangle((sl_box){{x0, y0}, {x1, y1}}), (sl_obstacle_options){.room = room});
}

static sl_hit cast(double x, double y, double dx, double dy) {
  sl_ray ray = sl_ray_along((sl_vec2){x, y}, (sl_vec2){dx, dy});
  sl_hit hit = {.distance = HUGE_VAL};
  sl_cast(scene, &ray, NULL, &hit);
  return hit;
}

static bool is_near(sl_vec2 v, double x, double y) { return hypot(v.x - x, v.y - y) < 1e-12; }

TEST(rules, an_empty_scene_stops_nothing) {
  CHECK(sl_scene_optimize(scene) == SL_OK);
  CHECK(cast(0, 0, 1, 0).id == SL_NO_ID);
  CHECK(sl_sees(scene, (sl_vec2){0, 0}, (sl_vec2){1, 1}, NULL));
  CHECK(sl_scene_next(scene, SL_NO_ID) == SL_NO_ID);
  sl_scene_summary summary = sl_scene_summarize(scene);
  CHECK(summary.edges == 0 && summary.bounds.min.x > summary.bounds.max.x);
}

TEST(rules, a_torch_on_a_wall) {
  add_box(0, 0, 4, 4, false);
  add(sl_segment((sl_vec2){10, 0}, (sl_vec2){10, 4}), (sl_obstacle_options){0});
  CHECK(cast(4, 2, 1, 0).distance == 6);
  CHECK(cast(4, 2, -1, 0).distance == 0);
  CHECK(cast(4, 2, 0, 1).distance == 0);
  CHECK(cast(10, 2, -1, 0).distance == 6);
  CHECK(cast(10, 2, 1, 0).id == SL_NO_ID);
  CHECK(cast(1, 2, 1, 0).distance == 3);
}

TEST(rules, a_corner_is_a_hit_and_so_is_the_range) {
  sl_id first = add_box(3, 4, 6, 5, false);
  add_box(3, 4, 6, 5, false);
  sl_hit hit;
  CHECK(sl_cast(scene, &(sl_ray){{0, 0}, {6, 8}, 5}, NULL, &hit));
  CHECK(hit.id == first && hit.edge == 0 && hit.cell == SL_NO_CELL);
  CHECK(is_near(hit.normal, -0.6, -0.8));
  CHECK(!sl_cast(scene, &(sl_ray){{0, 0}, {6, 8}, nextafter(5, 0)}, NULL, NULL));
}

TEST(rules, a_circle_is_round) {
  add(sl_circle((sl_vec2){0, 0}, 5), (sl_obstacle_options){0});
  CHECK(is_near(cast(-9, 3, 1, 0).normal, -0.8, 0.6));
  CHECK(is_near(cast(-9, 5, 1, 0).normal, -1, 0));
  CHECK(cast(-9, nextafter(5, 6), 1, 0).id == SL_NO_ID);
  CHECK(cast(3, 4, -1, 0).distance == 0);
  CHECK(cast(3, 4, 4, -3).id == SL_NO_ID);
}

TEST(rules, a_one_way_wall) {
  add(sl_segment((sl_vec2){0, 0}, (sl_vec2){4, 0}), (sl_obstacle_options){.one_way = true});
  CHECK(cast(2, -1, 0, 1).distance == 1);
  CHECK(cast(2, 1, 0, -1).id == SL_NO_ID);
  CHECK(cast(-1, 0, 1, 0).id == SL_NO_ID);
  CHECK(cast(2, 0, 0, 1).id == SL_NO_ID);
}

TEST(rules, a_ray_from_far_off_names_the_cell_that_it_crosses) {
  const uint8_t solid[] = {1, 1, 1, 1};
  sl_id id;
  CHECK(sl_scene_add_tiles(scene, &(sl_tiles){1, 4, {1, 1}, solid, -1, 9}, NULL, &id) == SL_OK);
  CHECK(sl_scene_set_pose(scene, id, (sl_vec2){12, 39}, SL_PI) == SL_OK);
  // It leaves the column at (12, 27.9).
  sl_ray ray = {{11e12 + 2, 50e12 + 2}, {12 - 11e12, 35 - 50e12}, SL_UNLIMITED};
  sl_hit hits[2];
  CHECK(sl_cast_all(scene, &ray, NULL, hits, 2) == 2 && hits[1].cell == 2);
}

TEST(rules, tiles_are_sealed_and_flat) {
  const uint8_t solid[] = {1, 7, 0, 0, 0, 1};
  CHECK(sl_scene_add_tiles(scene, &(sl_tiles){3, 2, {2, 2}, solid, 0, 0}, NULL, NULL) == SL_OK);
  sl_hit seam = cast(1, -1, 1, 1);
  CHECK(seam.cell == 0 && seam.edge == SL_SIDE_TOP && is_near(seam.normal, 0, -1));
  CHECK(cast(3, -1, 0, 1).cell == 1);
  CHECK(!sl_sees(scene, (sl_vec2){3, 3}, (sl_vec2){5, 1}, NULL));
  CHECK(sl_sees(scene, (sl_vec2){1, 1}, (sl_vec2){3, 1}, NULL));
}

TEST(rules, a_bounce_spends_its_range) {
  add_box(0, 0, 8, 9, true);
  sl_hit hits[4];
  sl_ray rest;
  CHECK(sl_bounce(scene, &(sl_ray){{4, 3}, {4, 3}, 12}, NULL, hits, 4, &rest) == 2);
  CHECK(is_near(hits[0].point, 8, 6) && is_near(hits[1].point, 4, 9));
  CHECK_NEAR(hits[1].distance, 10, 1e-12);
  CHECK(is_near(rest.origin, 4, 9) && fabs(rest.range - 2) < 1e-12);
  CHECK_NEAR(sl_angle_of(rest.direction), atan2(-3, -4), 1e-12);
  CHECK(sl_bounce(scene, &(sl_ray){{8, 3}, {1, 0}, 12}, NULL, hits, 4, NULL) == 1);
  CHECK(sl_bounce(scene, &(sl_ray){{4, 3}, {1, 0}, 12}, NULL, hits, 0, NULL) == 0);
}

static bool stop_at_third(void *count, const sl_hit *hit) {
  CHECK(hit->distance == ++*(int *)count);
  return hit->distance < 3;
}

TEST(rules, every_hit_comes_in_order_however_many) {
  enum { WALLS = 700 };
  static sl_id ids[WALLS];
  static sl_hit hits[2 * WALLS + 1];
  for (int i = 0; i < WALLS; i++) ids[i] = add_box(i + 1, -1, 1000, 1, false);
  sl_ray ray = sl_ray_along((sl_vec2){0, 0}, (sl_vec2){1, 0});
  CHECK(sl_cast_all(scene, &ray, NULL, hits, 2 * WALLS + 1) == 2 * WALLS);
  for (int i = 0; i < 2 * WALLS; i++) CHECK(hits[i].id == ids[i % WALLS], "hit %d", i);
  CHECK(sl_cast_all(scene, &ray, NULL, hits, 5) == 5);
  CHECK(sl_cast_all(scene, &ray, NULL, hits, 0) == 0);
  int count = 0;
  sl_cast_each(scene, &ray, NULL, stop_at_third, &count);
  CHECK(count == 3);
}

TEST(rules, batches_answer_as_single_calls_do) {
  enum { COUNT = 37 };
  add_box(0, 0, 4, 4, false);
  sl_filter filter = {.ignore = add_box(-3, -3, 2, -2, false)};
  sl_ray rays[COUNT];
  sl_vec2 from[COUNT], to[COUNT];
  for (int i = 0; i < COUNT; i++) {
    from[i] = (sl_vec2){i % 7 - 3, -5};
    to[i] = (sl_vec2){i % 11 - 5, i % 9};
    rays[i] = sl_ray_along(from[i], to[i]);
  }
  sl_hit hits[COUNT];
  bool seen[COUNT];
  size_t found = sl_cast_batch(scene, rays, COUNT, &filter, hits);
  size_t clear = sl_sees_batch(scene, from, to, COUNT, &filter, seen);
  CHECK(found > 0 && found < COUNT && clear > 0 && clear < COUNT);
  for (int i = 0; i < COUNT; i++) {
    sl_hit hit = {.distance = HUGE_VAL};
    found -= sl_cast(scene, &rays[i], &filter, &hit);
    clear -= seen[i];
    CHECK(hit.id == hits[i].id && hit.distance == hits[i].distance);
    CHECK(seen[i] == sl_sees(scene, from[i], to[i], &filter));
  }
  CHECK(found == 0 && clear == 0);
}

typedef struct tape {
  int edges;
  double length;
} tape;

static void measure_edge(void *context, sl_vec2 a, sl_vec2 b, uint32_t edge) {
  tape *t = context;
  CHECK(edge < 4);
  t->edges++;
  t->length += hypot(b.x - a.x, b.y - a.y);
}

static tape measure(sl_id id) {
  tape t = {0};
  CHECK(sl_scene_each_edge(scene, id, measure_edge, &t) == SL_OK);
  return t;
}

TEST(rules, a_shape_reads_back_as_posed) {
  sl_id box = add_box(0, 0, 4, 2, true);
  sl_id disc = add(sl_circle((sl_vec2){0, 0}, 1), (sl_obstacle_options){0});
  CHECK(sl_scene_set_pose(scene, box, (sl_vec2){10, 20}, SL_PI / 2) == SL_OK);
  CHECK(sl_scene_set_user(scene, box, UINT64_MAX) == SL_OK);
  CHECK(sl_scene_set_layers(scene, box, 6) == SL_OK);
  sl_obstacle_info info;
  CHECK(sl_scene_get(scene, box, &info) == SL_OK);
  CHECK(info.enabled && !info.is_tiles && info.options.room && info.options.layers == 6);
  CHECK(info.options.user == UINT64_MAX && info.angle == SL_PI / 2 && info.position.y == 20);
  CHECK(is_near(info.bounds.min, 8, 20) && is_near(info.bounds.max, 10, 24));
  CHECK(info.shape.count == 4 && is_near(sl_shape_points(&info.shape)[1], 10, 24));
  CHECK(measure(box).edges == 4 && measure(box).length == 12 && measure(disc).edges == 0);
  CHECK(sl_scene_summarize(scene).edges == 5);
  CHECK(sl_scene_summarize(scene).loose_edges >= 4);
  CHECK(sl_scene_optimize(scene) == SL_OK);
  CHECK(sl_scene_summarize(scene).loose_edges == 0);
}

TEST(rules, a_grid_reads_back_with_merged_edges) {
  sl_id grid;
  CHECK(sl_scene_add_tiles(scene, &(sl_tiles){100, 3, {2, 1}, NULL, 0, 0}, NULL, &grid) == SL_OK);
  for (uint32_t column = 0; column < 90; column++)
    CHECK(sl_scene_set_cell(scene, grid, column, 1, true) == SL_OK);
  CHECK(sl_scene_set_cell(scene, grid, 0, 1, true) == SL_OK);
  sl_obstacle_info info;
  CHECK(sl_scene_get(scene, grid, &info) == SL_OK);
  CHECK(info.is_tiles && info.tiles.columns == 100 && is_near(info.bounds.max, 200, 3));
  CHECK(info.tiles.solid[189] && !info.tiles.solid[190]);
  CHECK(measure(grid).edges == 4 && measure(grid).length == 362);
}

TEST(rules, a_wall_just_past_the_range_moves_both_casts_alike) {
  add(sl_segment((sl_vec2){1, 1}, (sl_vec2){4, 4}), (sl_obstacle_options){0});
  CHECK(sl_scene_optimize(scene) == SL_OK);
  add(sl_segment((sl_vec2){4e12, 1e12}, (sl_vec2){0, 2}), (sl_obstacle_options){0});
  sl_ray ray = {{1.5, 3}, {2.5, -1}, 1.0356947119488851};
  sl_hit nearest, first;
  CHECK(sl_cast(scene, &ray, NULL, &nearest));
  CHECK(sl_cast_all(scene, &ray, NULL, &first, 1) == 1);
  CHECK(nearest.point.x == first.point.x && nearest.point.y == first.point.y);
}

TEST(rules, a_bounce_off_a_rim_stays_out_of_a_solid_a_rounding_away) {
  sl_shape triangle = sl_polygon((sl_vec2[]){{3, -2}, {4.0000000000000018, -1}, {2, -1}}, 3);
  add(triangle, (sl_obstacle_options){0});
  add(sl_circle((sl_vec2){4, -2}, 2), (sl_obstacle_options){0});
  sl_ray ray = sl_ray_along((sl_vec2){3.4999999999999996, -2.5000000000000004},
                            (sl_vec2){-3.4999999999999996, 3.5000000000000004});
  sl_hit hit;
  CHECK(sl_bounce(scene, &ray, NULL, &hit, 1, NULL) == 1);
  sl_shape point = sl_point(hit.point);
  CHECK(!sl_overlaps(&triangle, &point));
}

TEST(rules, a_bounce_off_a_rim_far_from_the_origin_stays_out_of_a_solid_beside_it) {
  sl_shape triangle = sl_polygon((sl_vec2[]){{900000004000000, -900000000000000},
                                             {900000004000000, -899999996000000},
                                             {900000000000000, -899999996000000}},
                                 3);
  add(triangle, (sl_obstacle_options){0});
  add(sl_circle((sl_vec2){900000002000000, -899999997000000}, 2e6), (sl_obstacle_options){0});
  sl_ray ray = sl_ray_along((sl_vec2){900000001000000, -899999995999999.75}, (sl_vec2){-1, 0});
  sl_hit hit;
  CHECK(sl_bounce(scene, &ray, NULL, &hit, 1, NULL) == 1);
  sl_shape point = sl_point(hit.point);
  CHECK(!sl_overlaps(&triangle, &point));
}
