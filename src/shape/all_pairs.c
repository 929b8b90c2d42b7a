// Every overlapping pair among many shapes, through a packed tree of their boxes.
#include "base/memory.h"
#include "base/order.h"
#include "shape/edge_lanes.h"
#include "shape/overlaps.h"

// Level 0 holds the shapes' own boxes, with neighbours together.
typedef struct packed_shapes {
  const sl_shape *shapes;
  uint32_t count, height;
  uint32_t *order;
  sl_branch_boxes *levels[SL_BRANCH_LEVELS + 1];
  bool (*visit)(void *context, size_t a, size_t b);
  void *context;
} packed_shapes;

static uint32_t packed_node_count(uint32_t count, uint32_t level) {
  return ((count - 1) >> (SL_FAN_BITS * (level + 1))) + 1;
}

static void pack_levels(packed_shapes *pack, const sl_box *bounds, sl_branch_boxes *nodes) {
  uint32_t below = pack->count;
  for (uint32_t level = 0; level <= pack->height; level++) {
    uint32_t count = packed_node_count(pack->count, level);
    pack->levels[level] = nodes;
    for (uint32_t i = 0; i < count * SL_FAN; i++) {
      sl_box box = sl_box_empty();
      if (i < below)
        box = level ? sl_branch_bounds(&pack->levels[level - 1][i]) : bounds[pack->order[i]];
      sl_set_branch_box(&nodes[i / SL_FAN], i % SL_FAN, box);
    }
    nodes += count;
    below = count;
  }
}

static const sl_contour *packed_contour(const packed_shapes *pack, uint32_t place,
                                        sl_contour_room *room) {
  const sl_shape *shape = &pack->shapes[pack->order[place]];
  if (shape->index) return &shape->index->outline;
  return sl_contour_within(shape, sl_branch_box(&pack->levels[0][place / SL_FAN], place % SL_FAN),
                           room);
}

// False to stop.
static bool test_packed_pair(const packed_shapes *pack, uint32_t first, uint32_t second) {
  sl_contour_room rooms[2];
  if (!sl_contours_overlap(packed_contour(pack, first, &rooms[0]),
                           packed_contour(pack, second, &rooms[1])))
    return true;
  uint32_t a = pack->order[first];
  uint32_t b = pack->order[second];
  return pack->visit(pack->context, a < b ? a : b, a < b ? b : a);
}

#define SL_KERNEL "shape/all_pairs_kernel.h"
#include "base/each_target.h"

static sl_status bound_shapes(packed_shapes *pack, sl_box *bounds, sl_vec2 *places) {
  for (uint32_t i = 0; i < pack->count; i++) {
    sl_contour_room room;
    const sl_contour *contour = sl_contour_of(&pack->shapes[i], &room);
    if (!contour) return sl_shape_check(&pack->shapes[i]);
    bounds[i] = contour->box;
    places[i] = sl_add(bounds[i].min, bounds[i].max);
  }
  return SL_OK;
}

sl_status sl_shapes_each_overlapping_pair(const sl_shape *shapes, size_t count,
                                          const sl_allocator *allocator,
                                          bool (*visit)(void *context, size_t a, size_t b),
                                          void *context) {
  if (count == 0) return SL_OK;
  if (count > SL_MAX_POINTS) return SL_ERROR_LIMIT;
  packed_shapes pack = {
      .shapes = shapes, .count = (uint32_t)count, .visit = visit, .context = context};
  size_t node_count = 1;
  for (; packed_node_count(pack.count, pack.height) > 1; pack.height++)
    node_count += packed_node_count(pack.count, pack.height);

  sl_allocator chosen = sl_allocator_or_default(allocator);
  sl_box *bounds = sl_allocate(&chosen, count, sizeof *bounds);
  sl_branch_boxes *nodes = sl_allocate(&chosen, node_count, sizeof *nodes);
  pack.order = sl_allocate(&chosen, count, sizeof *pack.order);
  sl_vec2 *places = sl_allocate(&chosen, count, sizeof *places);
  sl_status status = bounds && nodes && pack.order && places ? bound_shapes(&pack, bounds, places)
                                                             : SL_ERROR_MEMORY;
  if (status == SL_OK && !sl_order_by_place(&chosen, places, count, pack.order))
    status = SL_ERROR_MEMORY;
  sl_release(&chosen, places, count, sizeof *places);
  if (status == SL_OK) {
    pack_levels(&pack, bounds, nodes);
    SL_DISPATCH(join_packed_shapes)(&pack);
  }
  sl_release(&chosen, bounds, count, sizeof *bounds);
  sl_release(&chosen, nodes, node_count, sizeof *nodes);
  sl_release(&chosen, pack.order, count, sizeof *pack.order);
  return status;
}
