// Ordering points by place.
#include "base/hilbert.h"
#include "support/random.h"
#include "support/test.h"

enum { SIDE = 64, COUNT = SIDE * SIDE };

static void order_points(const sl_vec2 *points, size_t count, uint32_t *order) {
  sl_allocator allocator = sl_allocator_or_default(NULL);
  CHECK(sl_hilbert_order(&allocator, points, count, order));
  bool seen[COUNT] = {false};
  for (size_t i = 0; i < count; i++) {
    if (order[i] >= count || seen[order[i]]) FAIL("place %zu", i);
    seen[order[i]] = true;
  }
}

TEST(order, steps_from_each_point_of_a_lattice_to_a_neighbour) {
  static sl_vec2 points[COUNT];
  static uint32_t order[COUNT];
  for (int i = 0; i < COUNT; i++) {
    int row = i / SIDE;
    points[i] = (sl_vec2){i % SIDE, row};
  }
  order_points(points, COUNT, order);
  for (int i = 1; i < COUNT; i++)
    CHECK(sl_length(sl_sub(points[order[i]], points[order[i - 1]])) == 1, "step %d", i);
}

// The mesh relies on this to give each place one corner.
TEST(order, brings_equal_points_together_at_every_scale) {
  static sl_vec2 points[COUNT];
  static uint32_t order[COUNT];
  rng random = {0};
  for (size_t count = 0; count <= COUNT; count += 1 + count) {
    for (size_t i = 0; i < count; i++) {
      int exponent = 48 - 66 * random_int(&random, 0, 17);
      points[i] = (sl_vec2){ldexp(random_int(&random, -2, 2), exponent),
                            ldexp(random_int(&random, -2, 2), exponent)};
    }
    order_points(points, count, order);
    for (size_t i = 1; i < count; i++) {
      if (sl_same(points[order[i]], points[order[i - 1]])) continue;
      for (size_t earlier = 0; earlier < i; earlier++)
        if (sl_same(points[order[i]], points[order[earlier]])) FAIL("%zu of %zu", i, count);
    }
  }
}
