// Small scenes at the edge of what doubles can tell, each held against the reference.
#include "support/test.h"
#include "support/trial.h"

#define WALL(...)                                                                                  \
  {                                                                                                \
    .figure = { SL_CHAIN, 2, .points = {__VA_ARGS__} }                                             \
  }
#define DISC(x, y, r)                                                                              \
  {                                                                                                \
    .figure = { SL_CIRCLE, 1, .points = {{x, y}}, .radius = (r) }                                  \
  }
#define DOT(x, y)                                                                                  \
  {                                                                                                \
    .figure = { SL_POINT, 1, .points = {{x, y}} }                                                  \
  }
#define EYE(x, y, range)                                                                           \
  { {x, y}, range, 0, 2 * SL_PI, NULL, 0 }
#define RAY(x, y, dx, dy)                                                                          \
  { {x, y}, {dx, dy}, SL_UNLIMITED }

typedef struct hard_case {
  const char *name;
  query query;
  model_obstacle obstacles[3];
} hard_case;

static const hard_case cases[] = {
    {"a shape that its pose rounds to a point",
     {QUERY_CAST, .ray = RAY(48, 46, 0, -1)},
     {{{SL_POLYGON, 2, .points = {{-1.0000000000000004, 0}, {-1, 0}}},
       .posed = true,
       .position = {49, 44}}}},
    {"a corner, a point and an edge in one tie",
     {QUERY_CAST, .ray = RAY(-1, 1, 2, -4)},
     {WALL({0, -3}, {0, -1}), DOT(0, -1), WALL({1, 0}, {-2, -3})}},
    {"a grazing hit just past the end of another wall",
     {QUERY_CAST, .ray = RAY(-70.7, 29.300000000001003, 33.333333333333336, -33.333333333334338)},
     {WALL({29.299999999999997, -70.7}, {-70.7, 29.299999999999997}),
      WALL({-37.366666666666667, -4.0333333333333314}, {62.63333333333334, -4.0333333333333314})}},
    {"a point on a rim", {QUERY_CAST, .ray = RAY(-1, 1, 0, -1)}, {DISC(-1, 2, 3), DOT(-1, -1)}},
    {"a circle that holds only its centre",
     {QUERY_CAST, .ray = RAY(-2.0000000000000004, -1, 1, 0)},
     {DISC(-0.99999999999999989, -1, 0x1p-59)}},
    {"an edge through a rim",
     {QUERY_CAST, .ray = RAY(0.2, 0.6, 0.2, -0.6)},
     {WALL({0, 0}, {0.6, 0}), DISC(0.2, 0, 0.2)}},
    {"a bounce where a tile's corner meets a polygon",
     {QUERY_BOUNCE, .ray = RAY(3, 5, -1, -1)},
     {{.columns = 1,
       .rows = 1,
       .cell_size = {1, 1},
       .solid = {1},
       .posed = true,
       .position = {1, 3}},
      {.figure = {SL_POLYGON, 3, .points = {{6, 6}, {2, 6}, {2, 1}}}}}},
    {"a bounce inside a triangle with a wall along its side",
     {QUERY_BOUNCE, .ray = RAY(0.4, 0.6, -1, -3)},
     {WALL({0.7, 0.7}, {0, 0.7}),
      {.figure = {SL_POLYGON, 3, .points = {{0.3, 0.5}, {0.3, 0.7}, {0.6, 0.7}}}}}},
    {"a fan through the point where a wall touches a circle",
     {QUERY_FAN, .eye = EYE(3, 4, SL_UNLIMITED), .count = 72},
     {WALL({5, 3}, {3, 3}), DISC(4, 8, 5)}},
    {"a shadow that ends on the range, near the least size",
     {QUERY_REGION, .eye = EYE(2e-29, 2.8e-29, 2e-29)},
     {DISC(2.4e-29, 1.6e-29, 8e-30)}},
    {"a grazing cone from a rim",
     {QUERY_REGION, .eye = {{0.3, 0.1}, SL_UNLIMITED, 0.79, SL_PI / 2, NULL, 0}},
     {DISC(0.2, 0.1, 0.1)}},
    {"a wall through a circle that is 1e11 radii away",
     {QUERY_REGION, .eye = EYE(500000000000.5, 2, SL_UNLIMITED)},
     {WALL({5, 5}, {-1, 5}), DISC(3, 3, 3)}},
    {"a wall whose ends spell a circle's centre and radius",
     {QUERY_REGION, .eye = EYE(1.5, 2.5, SL_UNLIMITED)},
     {DISC(1, 3, 1), WALL({1, 0}, {1, 3}), DISC(0, 2, 1)}},
    {"a triangle that its pose flattens",
     {QUERY_REGION, .eye = EYE(-1, -3, SL_UNLIMITED)},
     {{{SL_POLYGON, 3, .points = {{1 - 0x1p-52, 2}, {1 - 0x1p-52, 0}, {1, 0}}},
       .posed = true,
       .position = {-3, -1}}}},
    {"a shape over the second part of a clipped region",
     {QUERY_OVERLAPS, .eye = EYE(0, 20, SL_UNLIMITED), .clipped = true,
      .clip = {{8, 0}, {16, 15.9}}, .count = 1,
      .probes = {{SL_POLYGON, 3, .points = {{12, 0}, {20, 20}, {12, 20}}}}},
     {WALL({12, 8}, {4, 4}), DISC(12, 12, 4)}},
    {"an eye just off a pillar",
     {QUERY_REGION, .eye = EYE(-3, -1, SL_UNLIMITED)},
     {DISC(-3, 0.99999999999999989, 2)}},
    {"a small light on a rim",
     {QUERY_REGION, .eye = EYE(0.6, 0.3, 5.2683560638617543e-09)},
     {DISC(0.1, 0.3, 0.5)}},
    {"a range of an ulp, an ulp from a rim",
     {QUERY_REGION, .eye = EYE(5.9999999999999991, 17, 9.217277817219097e-16)},
     {DISC(5, 19, 2), DISC(0.99999999999999989, 17, 5)}},
    {"a wall within an ulp of the range",
     {QUERY_REGION, .eye = EYE(1.0000000000000004, 3, 7)},
     {WALL({8, -1}, {8, 8})}},
    {"a tangent to a round room from outside",
     {QUERY_CAST, .ray = RAY(-1, 2, 1.5, -2)},
     {{{SL_CIRCLE, 1, .points = {{1, 1}}, .radius = 1}, .options.room = true}}},
    {"a bounce that sets off a rounding from a rim",
     {QUERY_BOUNCE, .ray = RAY(-3, -1, 0, 1)},
     {DISC(0, -1.0000000000000002, 3), DISC(-1, 1.0000000000000004, 5)}},
    {"a bounce inside a polygon with a hole",
     {QUERY_BOUNCE, .ray = RAY(4, 7, -1, -1)},
     {{.figure = {SL_POLYGON,
                  7,
                  .points = {{7, 2}, {0, 2}, {0, 8}, {7, 8}, {4, 6}, {4, 3}, {5, 5}},
                  2,
                  {4, 7}}}}},
    {"a tangent along the side of the bounds",
     {QUERY_CONTAINS, .eye = EYE(0, 0, SL_UNLIMITED), .count = 1,
      .probes = {{SL_POINT, 1, .points = {{0, -3}}}}},
     {DISC(-2, -2, 2)}},
    {"a circle that just touches the bounds",
     {QUERY_OVERLAPS, .eye = EYE(96, 48, SL_UNLIMITED), .count = 1,
      .probes = {{SL_CIRCLE, 1, .points = {{80, 32}}, .radius = 16}}},
     {DOT(48, 96)}},
    {"a long edge that just misses the clip box",
     {QUERY_OVERLAPS, .eye = EYE(0, 1, SL_UNLIMITED), .clipped = true, .clip = {{-3, -2}, {-2, 1}},
      .count = 1, .probes = {{SL_CHAIN, 2, .points = {{-1e12, 2e12}, {0, -3}}}}},
     {DOT(9, 9)}},
    {"a circle that touches a pillar's tangent beyond the bounds",
     {QUERY_OVERLAPS, .eye = EYE(1000072, -999904, SL_UNLIMITED), .count = 1,
      .probes = {{SL_CIRCLE, 1, .points = {{1000032, -999984}}, .radius = 16}}},
     {DISC(1000096, -999936, 32)}},
    {"a point on a rim, a hair past the tangent",
     {QUERY_CONTAINS, .eye = EYE(1.9999999999999996, 2, SL_UNLIMITED), .count = 1,
      .probes = {{SL_POINT, 1, .points = {{2, 6}}}}},
     {WALL({6, 6}, {0, 6}), DISC(1, 6, 1)}},
    {"an edge that meets a rim a hair past the tangent",
     {QUERY_OVERLAPS, .eye = EYE(-2.9999999999999991, -2, SL_UNLIMITED), .count = 1,
      .probes = {{SL_POLYGON, 2, .points = {{-3, -1}, {-3, 1}}}}},
     {DISC(-1, -1, 2)}},
    {"a rim crossed by a wall that comes from very far",
     {QUERY_OVERLAPS, .eye = EYE(2, 2, SL_UNLIMITED), .count = 1,
      .probes = {{SL_POLYGON, 2, .points = {{2, 4}, {0, 4}}}}},
     {WALL({0, 3}, {4e12, 4e12}), DISC(1, 2, 2)}},
    {"a wall along the near side of the clip box, and one a rounding from it",
     {QUERY_REGION, .eye = EYE(-70.7, -37.366666666666667, SL_UNLIMITED), .clipped = true,
      .clip = {{-37.366666666666667, -37.366666666666667},
               {62.63333333333334, -4.0333333333333314}}},
     {{{SL_CHAIN, 2, .points = {{0, 33.333333333333336}, {-100, 0}}},
       .posed = true,
       .position = {-70.7, -4.0333333333333314},
       .angle = -7.8539816339744828},
      WALL({-37.366666666666667, 62.63333333333334}, {-37.366666666666667, -37.366666666666667})}},
    {"an edge that enters the clip box at a shadow's edge",
     {QUERY_OVERLAPS, .eye = EYE(0.4, 0, SL_UNLIMITED), .clipped = true,
      .clip = {{0.2, 0.1}, {0.3, 0.2}}, .count = 1,
      .probes = {{SL_CHAIN, 2, .points = {{0.1, 0.3}, {0.4, 0}}}}},
     {WALL({0.2, 0.1}, {0.4, 0.5})}},
    {"a circle between the eye and the clip box",
     {QUERY_OVERLAPS, .eye = EYE(-1, 1, SL_UNLIMITED), .clipped = true, .clip = {{4, 3}, {5, 7}},
      .count = 1, .probes = {{SL_CIRCLE, 1, .points = {{2, 5.5}}, .radius = 1}}},
     {DOT(9, 9)}},
    {"a rim that is the range's but for a rounding",
     {QUERY_REGION, .eye = EYE(0, 0.99999999999999978, 3)},
     {DISC(0, 1, 3)}},
    {"a polygon over a part whose entry is shorter than a rounding",
     {QUERY_OVERLAPS,
      .eye = {{3.9999999999999996e-30, 4e-30}, SL_UNLIMITED, 0.24497866312686414, 0x1p-25, NULL, 0},
      .clipped = true, .clip = {{4e-30, 4.000000000000001e-30}, {1.2e-29, 1.6e-29}}, .count = 1,
      .probes = {{SL_POLYGON, 3, .points = {{4e-30, 0}, {0, 1.6e-29}, {1.6e-29, 4e-30}}}}},
     {DOT(0, 0)}},
    {"a dark corner of the clip box",
     {QUERY_OVERLAPS, .eye = EYE(-0.1, 0.4, SL_UNLIMITED), .clipped = true,
      .clip = {{0.1, 0}, {0.3, 0.3}}, .count = 1,
      .probes = {{SL_CHAIN, 1, .points = {{0.1, 0.3}}}}},
     {WALL({0, 0.3}, {0.4, 0.4})}},
    {"a circle that just touches the clip box's corner",
     {QUERY_OVERLAPS, .eye = EYE(0, -2, SL_UNLIMITED), .clipped = true, .clip = {{-1, -3}, {3, -2}},
      .count = 1, .probes = {{SL_CIRCLE, 1, .points = {{-1, 1}}, .radius = 3}}},
     {DOT(9, 9)}},
    {"a polygon over a part that is too thin to hold a point",
     {QUERY_OVERLAPS, .eye = EYE(1, -3.0000000000000004, SL_UNLIMITED), .clipped = true,
      .clip = {{-2, 0}, {1, 1}}, .count = 1,
      .probes = {{SL_POLYGON, 4, .points = {{-2.1, -0.1}, {1.1, -0.1}, {1.1, 1.1}, {-2.1, 1.1}}}}},
     {WALL({1, -2}, {-1, -1})}},
    {"a far circle whose tangent runs along a wall",
     {QUERY_OVERLAPS, .eye = EYE(0, -2.0000000000000004, SL_UNLIMITED), .count = 1,
      .probes = {{SL_CIRCLE, 1, .points = {{-1, 1}}, .radius = 1}}},
     {WALL({0x1p-59, -3}, {0, -2})}},
    {"a point within a rounding of where a rim crosses the range",
     {QUERY_CONTAINS, .eye = EYE(3.9999999999999996, 4.0000000000000009, 3.0000000000000009),
      .clipped = true, .clip = {{0, 4}, {3, 67108864}}, .count = 1,
      .probes = {{SL_POINT, 1, .points = {{1, 4}}}}},
     {WALL({1, 4.0000000000000018}, {2, 5}), DISC(-510.98704164069454, 7.6426902159954047, 512)}},
};

TEST(hard_cases, agree_with_the_reference) {
  static model m;
  for (const hard_case *c = cases; c < cases + sizeof cases / sizeof *cases; c++) {
    m.count = 0;
    for (const model_obstacle *o = c->obstacles; o < c->obstacles + 3; o++)
      if (o->columns || o->figure.count) m.obstacles[m.count++] = *o;
    comparison h;
    CHECK(try_case(&m, &c->query, &h) && !h.excused, "%s: %s", c->name, h.text);
  }
}
