// Every overlapping pair among many shapes, through a packed tree of their boxes.
#include "base/hilbert.h"
#include "shape/overlaps.h"
#include "shape/prepare.h"

// A plain shape is read in full for each partner, so one with more points is indexed first.
enum { MOST_UNINDEXED_POINTS = 256 };

// The arrays are by shape, but for `order`, which gives the shape at each leaf.
typedef struct shape_join {
  const sl_shape *shapes;
  uint32_t count;
  sl_allocator allocator;
  sl_box *bounds;
  sl_shape **copies; // Indexed copies, or NULL.
  uint32_t *order;
  bool (*visit)(void *context, size_t a, size_t b);
  void *context;
} shape_join;

static sl_box joined_leaf_box(const void *context, uint32_t leaf) {
  const shape_join *join = context;
  return join->bounds[join->order[leaf]];
}

static const sl_contour *joined_contour(shape_join *join, uint32_t i, sl_contour_storage *storage) {
  const sl_shape *shape = &join->shapes[i];
  if (shape->index) return &shape->index->contour;
  const sl_contour *plain = sl_contour_within(shape, join->bounds[i], storage);
  if (shape->count <= MOST_UNINDEXED_POINTS) return plain;
  if (join->copies[i]) return &join->copies[i]->index->contour;
  return sl_contour_indexed(plain, &join->allocator, &join->copies[i]);
}

static bool test_joined_pair(void *context, uint32_t first, uint32_t second) {
  shape_join *join = context;
  uint32_t a = join->order[first];
  uint32_t b = join->order[second];
  sl_contour_storage storage[2];
  return !sl_contours_overlap(joined_contour(join, a, &storage[0]),
                              joined_contour(join, b, &storage[1])) ||
         join->visit(join->context, a < b ? a : b, a < b ? b : a);
}

// Bounds each shape, and orders them so that neighbours are together.
static sl_status order_shapes(shape_join *join, sl_vec2 *centers) {
  for (uint32_t i = 0; i < join->count; i++) {
    sl_contour_storage storage;
    const sl_contour *contour = sl_contour_of(&join->shapes[i], &storage);
    if (!contour) return sl_shape_check(&join->shapes[i]);
    join->bounds[i] = contour->box;
    join->copies[i] = NULL;
    centers[i] = sl_add(contour->box.min, contour->box.max); // Doubled, which keeps their order.
  }
  return sl_hilbert_order(&join->allocator, centers, join->count, join->order) ? SL_OK
                                                                               : SL_ERROR_MEMORY;
}

sl_status sl_shapes_each_overlapping_pair(const sl_shape *shapes, size_t count,
                                          const sl_allocator *allocator,
                                          bool (*visit)(void *context, size_t a, size_t b),
                                          void *context) {
  if (count < 2) return count ? sl_shape_check(shapes) : SL_OK;
  if (count > SL_MAX_POINTS) return SL_ERROR_LIMIT;
  shape_join join = {shapes, (uint32_t)count, sl_allocator_or_default(allocator), .visit = visit,
                     .context = context};
  size_t node_count = sl_packed_node_count(join.count);
  sl_node_boxes *nodes = sl_allocate(&join.allocator, node_count, sizeof *nodes);
  sl_vec2 *centers = sl_allocate(&join.allocator, count, sizeof *centers);
  join.bounds = sl_allocate(&join.allocator, count, sizeof *join.bounds);
  join.copies = sl_allocate(&join.allocator, count, sizeof(sl_shape *));
  join.order = sl_allocate(&join.allocator, count, sizeof *join.order);
  bool allocated = nodes && centers && join.bounds && join.copies && join.order;
  sl_status status = allocated ? order_shapes(&join, centers) : SL_ERROR_MEMORY;
  if (status == SL_OK) {
    sl_packed_tree tree = sl_pack_tree(join.count, joined_leaf_box, &join, nodes);
    sl_each_meeting_leaf_pair(&tree, join.count, test_joined_pair, &join);
    for (size_t i = 0; i < count; i++) sl_shape_destroy(join.copies[i]);
  }
  sl_release(&join.allocator, join.order, count, sizeof *join.order);
  sl_release(&join.allocator, join.copies, count, sizeof(sl_shape *));
  sl_release(&join.allocator, join.bounds, count, sizeof *join.bounds);
  sl_release(&join.allocator, centers, count, sizeof *centers);
  sl_release(&join.allocator, nodes, node_count, sizeof *nodes);
  return status;
}
