// Traced pictures, against the pixels that they came from.
#include "support/allocator.h"
#include "support/random.h"
#include "support/test.h"

#include <sightline.h>

enum { SIDE = 40 };

typedef struct picture {
  uint8_t rgba[SIDE][SIDE][4];
} picture;

typedef struct tracing {
  sl_scene *scene;
  size_t polygons, rings, corners;
  double area;
} tracing;

static bool add_polygon(void *context, const sl_shape *polygon) {
  tracing *traced = context;
  traced->polygons++;
  traced->rings += polygon->ring_count;
  traced->corners += polygon->count;
  traced->area += sl_shape_area(polygon);
  return sl_scene_add(traced->scene, polygon, NULL, NULL) == SL_OK;
}

static tracing trace(picture *drawn, double tolerance) {
  tracing traced = {.scene = sl_scene_create(NULL)};
  sl_trace_options options = sl_trace_defaults();
  options.tolerance = tolerance;
  sl_image image = {drawn->rgba, SIDE, SIDE, 0};
  CHECK(sl_trace_image(&image, &options, NULL, add_polygon, &traced) == SL_OK);
  return traced;
}

static void fill(picture *drawn, int left, int top, int width, int height, uint8_t alpha) {
  for (int y = top; y < top + height && y < SIDE; y++) {
    for (int x = left; x < left + width && x < SIDE; x++) drawn->rgba[y][x][3] = alpha;
  }
}

static bool is_solid(const picture *drawn, int x, int y) {
  return x >= 0 && y >= 0 && x < SIDE && y < SIDE && drawn->rgba[y][x][3] > 127;
}

// How far the pixel's middle is from the nearest pixel of the other kind.
static double depth_of(const picture *drawn, int x, int y) {
  enum { REACH = 5 };
  double depth = REACH;
  for (int dy = -REACH; dy <= REACH; dy++) {
    for (int dx = -REACH; dx <= REACH; dx++) {
      if (is_solid(drawn, x + dx, y + dy) != is_solid(drawn, x, y))
        depth = fmin(depth, hypot(fmax(abs(dx) - 0.5, 0), fmax(abs(dy) - 0.5, 0)));
    }
  }
  return depth;
}

TEST(trace, only_pixels_within_the_tolerance_of_an_edge_change_sides) {
  const double tolerances[] = {0, 0.5, 1, 2.5};
  rng random = {3};
  for (int round = 0; round < 60; round++) {
    picture drawn = {0};
    for (int i = 0; i < 40; i++) {
      int most = i % 3 ? 3 : 14, left = random_int(&random, 0, SIDE),
          top = random_int(&random, 0, SIDE);
      int width = random_int(&random, 1, most), height = random_int(&random, 1, most);
      fill(&drawn, left, top, width, height, i % 4 == 3 ? 100 : 200);
    }
    double tolerance = tolerances[round % 4];
    tracing traced = trace(&drawn, tolerance);
    for (int y = 0; y < SIDE; y++) {
      for (int x = 0; x < SIDE; x++) {
        bool is_in = sl_obstacles_at(traced.scene, (sl_vec2){x + 0.5, y + 0.5}, NULL, NULL, 0) > 0;
        CHECK(is_in == is_solid(&drawn, x, y) || depth_of(&drawn, x, y) <= tolerance,
              "round %d, pixel %d, %d", round, x, y);
      }
    }
    sl_scene_destroy(traced.scene);
  }
}

TEST(trace, boxes_thin_bars_and_specks_keep_their_corners) {
  picture drawn = {0};
  fill(&drawn, 1, 1, 20, 12, 255);
  fill(&drawn, 5, 5, 6, 4, 0);
  fill(&drawn, 1, 20, 30, 1, 255);
  fill(&drawn, 35, 35, 1, 1, 255);
  for (int tolerance = 0; tolerance < 10; tolerance += 3) {
    tracing traced = trace(&drawn, tolerance);
    CHECK(traced.polygons == 3 && traced.rings == 4 && traced.corners == 16);
    CHECK(traced.area == 240 - 24 + 30 + 1);
    sl_scene_destroy(traced.scene);
  }
}

TEST(trace, a_thin_round_wall_stays_closed_and_loses_its_stairs) {
  picture drawn = {0};
  for (int i = 0; i < 720; i++) {
    sl_vec2 way = sl_direction(i * SL_PI / 360);
    fill(&drawn, (int)(20 + 17 * way.x), (int)(20 + 17 * way.y), 1, 1, 255);
  }
  const double tolerances[] = {0, 1, 4};
  size_t corners[3];
  for (size_t k = 0; k < 3; k++) {
    tracing traced = trace(&drawn, tolerances[k]);
    for (int i = 0; i < 720; i++) {
      sl_ray ray = sl_ray_along((sl_vec2){20, 20}, sl_direction(i * SL_PI / 360));
      CHECK(sl_cast(traced.scene, &ray, NULL, NULL), "ray %d escapes", i);
    }
    corners[k] = traced.corners;
    sl_scene_destroy(traced.scene);
  }
  CHECK(corners[1] < corners[0] / 4 && corners[2] < corners[1], "%zu, %zu, %zu", corners[0],
        corners[1], corners[2]);
}

static bool count_polygon(void *count, const sl_shape *polygon) {
  *(double *)count += sl_shape_area(polygon);
  return true;
}

TEST(trace, channels_and_strides) {
  uint8_t rows[2][8] = {{0, 0, 0, 255, 255, 255, 255, 255}, {0, 0, 0, 0, 40, 40, 40, 255}};
  const double areas[] = {3, 2, 1};
  for (int channel = 0; channel < 3; channel++) {
    double area = 0;
    sl_trace_options options = {(sl_trace_channel)channel, 0.5, 0};
    CHECK(sl_trace_image(&(sl_image){rows[1], 2, 2, -8}, &options, NULL, count_polygon, &area) ==
          SL_OK);
    CHECK(area == areas[channel]);
  }
  sl_image image = {rows, 2, 2, 0};
  CHECK(sl_trace_image(&image, &(sl_trace_options){.tolerance = -1}, NULL, count_polygon, NULL) ==
        SL_ERROR_NEGATIVE);
  image.stride = 4;
  CHECK(sl_trace_image(&image, NULL, NULL, count_polygon, NULL) == SL_ERROR_ARGUMENT);
}

TEST(trace, running_out_of_memory_leaks_nothing) {
  picture drawn = {0};
  for (int i = 0; i < SIDE; i++) fill(&drawn, i, i / 2, 3, 3, 255);
  sl_status status = SL_ERROR_MEMORY;
  size_t failures = 0;
  for (; status == SL_ERROR_MEMORY; failures++) {
    ledger book = {0};
    sl_allocator allocator = ledger_allocator(&book);
    ledger_fail_after(&book, failures + 1);
    double area = 0;
    status = sl_trace_image(&(sl_image){drawn.rgba, SIDE, SIDE, 0}, NULL, &allocator, count_polygon,
                            &area);
    CHECK(book.bytes == 0);
  }
  CHECK(status == SL_OK && failures > 4);
}
