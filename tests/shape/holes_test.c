// Polygons with thousands of holes, listed in no order.
#include "shape/prepare.h"
#include "support/allocator.h"
#include "support/test.h"

enum { SIDE = 40, HOLES = SIDE * SIDE, PITCH = 10, WIDTH = SIDE * PITCH };

typedef struct sieve {
  sl_vec2 points[4 * (HOLES + 1)];
  size_t ring_ends[HOLES + 1];
} sieve;

static sieve outer, inner;

static void put_square(sieve *rings, size_t ring, sl_vec2 center, double half) {
  sl_shape square = sl_rectangle(sl_box_padded((sl_box){center, center}, half));
  memcpy(&rings->points[4 * ring], square.held, sizeof square.held);
  rings->ring_ends[ring] = 4 * (ring + 1);
}

// A square plate, `margin` larger than its grid, with a square hole in the middle of each cell.
static sl_shape make_sieve(sieve *rings, double hole_size, double margin) {
  for (size_t i = 0; i < HOLES; i++) {
    size_t cell = i * 761 % HOLES; // A permutation, as 761 is prime.
    size_t row = cell / SIDE;
    sl_vec2 center = {((double)(cell % SIDE) + 0.5) * PITCH, ((double)row + 0.5) * PITCH};
    put_square(rings, i, center, hole_size / 2);
  }
  put_square(rings, HOLES, (sl_vec2){WIDTH / 2.0, WIDTH / 2.0}, WIDTH / 2.0 + margin);
  return sl_polygon_rings(rings->points, rings->ring_ends, HOLES + 1);
}

static void check_sieve(const sl_shape *plate) {
  CHECK(sl_shape_area(plate) == WIDTH * WIDTH - HOLES * 4 * 4);
  CHECK_NEAR(sl_shape_centroid(plate).x, WIDTH / 2.0, 1e-9);
  sl_shape thinner = make_sieve(&inner, 6, -1);
  CHECK(sl_covers(plate, &thinner) && !sl_covers(&thinner, plate));
  sl_shape row = sl_segment((sl_vec2){-1, 5}, (sl_vec2){WIDTH + 1, 5});
  CHECK(sl_crossings(plate, &row, NULL, 0) == 2 * SIDE + 2);

  make_sieve(&inner, 2, 0);
  sl_shape pegs = sl_polygon_rings(inner.points, inner.ring_ends, HOLES);
  sl_gap gap;
  sl_contact contact;
  CHECK(!sl_overlaps(plate, &pegs));
  CHECK(sl_distance(plate, &pegs, &gap) && gap.distance == 1);
  CHECK(sl_sweep(&pegs, (sl_vec2){4, 0}, plate, &contact));
  CHECK_NEAR(contact.fraction, 0.25, 1e-9);
}

TEST(holes, plain_and_prepared_polygons_answer_alike) {
  sl_shape plate = make_sieve(&outer, 4, 0);
  check_sieve(&plate);
  sl_shape *prepared = sl_shape_prepare(&plate, NULL);
  check_sieve(prepared);
  sl_shape_destroy(prepared);
}

// If each point is in few of the boxes, searches do not grow with the number of holes.
TEST(holes, a_query_indexes_them_under_boxes_that_barely_overlap) {
  sl_shape plate = make_sieve(&outer, 4, 1e9);
  sl_contour_pair pair;
  CHECK(sl_contour_pair_of(&plate, &plate, &pair));
  sl_index_pair(&pair, 0);
  double area = 0;
  for (uint32_t leaf = 0; leaf < sl_block_count(pair.a); leaf++) {
    const sl_node_boxes *boxes = sl_contour_boxes(pair.a, (sl_subtree){1, leaf / SL_TREE_WIDTH});
    sl_box box =
        sl_box_shared(sl_lane_box(boxes, leaf % SL_TREE_WIDTH), (sl_box){{0, 0}, {WIDTH, WIDTH}});
    area += (box.max.x - box.min.x) * (box.max.y - box.min.y);
  }
  sl_release_pair(&pair);
  CHECK(area < 3 * WIDTH * WIDTH, "%g", area);
}

static bool count_pair(void *count, size_t a, size_t b) {
  *(size_t *)count += a < b;
  return true;
}

TEST(holes, a_lack_of_memory_leaks_nothing_and_changes_no_answer) {
  sl_shape shapes[] = {make_sieve(&outer, 4, 0), sl_circle((sl_vec2){5, 5}, 1),
                       sl_circle((sl_vec2){15, 5}, 2)};
  ledger book = {.failures = 1};
  sl_allocator allocator = ledger_allocator(&book);
  for (size_t nth = 1; book.failures; nth++) {
    size_t pairs = 0;
    ledger_fail_after(&book, nth);
    sl_status status = sl_shapes_each_overlapping_pair(shapes, 3, &allocator, count_pair, &pairs);
    CHECK(status == SL_OK ? pairs == 1 : status == SL_ERROR_MEMORY && book.failures);
    CHECK(book.blocks == 0);
  }
}
