// Fetches walls from the trees, near to far, and skips each box that the envelope already hides, so
// that the cost follows what is seen and not what exists.
//
// A few boxes, such as the movers in a room, are tested against the spans that they cover. Once
// that has cost about as much as a depth buffer would, one is laid out for the rest.
#include "scene/solid.h"
#include "sight/box_queue.h"

#define SL_KERNEL "sight/gather_kernel.h"
#include "base/each_target.h"

// Measured costs, in steps along the list of spans.
enum { BOX_COST = 8, DEPTH_BUFFER_COST = 128, DEPTH_BUFFER_COST_PER_SPAN = 4 };

// Posing rounds a point by 2^-53 of its size. A convex polygon up to this many times its own size
// from the origin is bent by 2^-29 of its size at most, which is too little to show its back.
#define MOST_CONVEX_DISTANCE 0x1p24

typedef struct gathering {
  sl_visibility_query *query;
  bool has_mesh_walls;
  sl_float_view view;
  size_t box_count; // Queued so far.
  sl_id grid;       // The tile grid that was last asked whether the eye is in it.
  bool is_in_grid;  // Its answer.
  sl_box_queue queue;
} gathering;

// Whether the eye is certainly outside a solid whose sides are known, so that no back of it is
// seen.
static bool hides_own_back(gathering *work, const sl_run *run) {
  const sl_scene *scene = work->query->scene;
  if (!run->is_convex && !(run->tag & SL_WALL_TILE)) return false;
  const sl_obstacle *obstacle = sl_obstacle_of(scene, run->id);
  if (run->is_convex) {
    sl_box box = obstacle->bounds;
    double distance = sl_magnitude(box.min) + sl_magnitude(sl_obstacle_position(obstacle));
    return !sl_box_holds(box, work->view.eye) &&
           distance < MOST_CONVEX_DISTANCE * sl_magnitude(sl_sub(box.max, box.min));
  }
  if (work->grid != run->id)
    work->is_in_grid = sl_obstacle_contains(scene, obstacle, work->view.eye);
  work->grid = run->id;
  return !work->is_in_grid;
}

static void insert_admitted_run(gathering *work, const sl_run *run) {
  sl_visibility_query *query = work->query;
  sl_envelope_builder *builder = &query->builder;
  if (run->tag & SL_WALL_ROUND) {
    sl_wall circle = sl_run_wall(run, 0);
    sl_insert_circle(builder, &circle);
  } else {
    unsigned edges = work->has_mesh_walls ? run->unmeshed : (1U << run->count) - 1;
    sl_insert_run(builder, run, edges, !(run->tag & SL_WALL_ONE_WAY) && !hides_own_back(work, run));
  }
  query->is_abandoned =
      query->options.most_walls && builder->envelope.walls.count > query->options.most_walls;
}

static void queue_children(gathering *work, const sl_tree *tree, uint32_t node) {
  sl_visibility_query *query = work->query;
  const sl_depth_buffer *buffer = &query->builder.depth_buffer;
  if (!SL_BUILDER_RESERVE(&query->builder, query->nodes, query->nodes.count + 1)) return;
  uint32_t first_box = (uint32_t)query->nodes.count * SL_TREE_WIDTH;
  sl_viewed_node *viewed = &query->nodes.items[query->nodes.count++];
  viewed->tree = tree;
  viewed->node = &tree->nodes.items[node];
  unsigned lanes = SL_DISPATCH(view_boxes)(&work->view, viewed);
  if (buffer->bin_count) lanes = SL_DISPATCH(cull_boxes)(buffer, viewed, lanes);
  for (; lanes; lanes &= lanes - 1, work->box_count++)
    sl_push_box(&work->queue, viewed, first_box + sl_lowest_bit(lanes));
}

static bool run_stops_sight(const sl_visibility_query *query, const sl_run *run) {
  return sl_filter_admits(&query->filter, run->layers, run->id) &&
         !(query->options.only_fixed_walls &&
           (run->tag & SL_WALL_ONE_WAY || sl_obstacle_of(query->scene, run->id)->options.moving));
}

// Without a depth buffer.
static bool spans_may_show(sl_envelope_builder *builder, const sl_viewed_node *viewed,
                           unsigned lane) {
  sl_box box = sl_node_box(viewed->node, lane);
  double first = viewed->first[lane];
  double last = viewed->last[lane];
  if (SL_LIKELY(first <= last)) return sl_box_may_show(builder, box, first, last);
  return sl_box_may_show(builder, box, 0, last) ||
         sl_box_may_show(builder, box, first, SL_FULL_TURN);
}

static void open_box(gathering *work, const sl_viewed_node *viewed, unsigned lane) {
  sl_visibility_query *query = work->query;
  sl_envelope_builder *builder = &query->builder;
  if (!builder->depth_buffer.bin_count &&
      BOX_COST * work->box_count + builder->steps >
          DEPTH_BUFFER_COST + DEPTH_BUFFER_COST_PER_SPAN * builder->span_count)
    sl_use_depth_buffer(builder);
  bool has_buffer = builder->depth_buffer.bin_count != 0;
  if (has_buffer && !SL_DISPATCH(cull_boxes)(&builder->depth_buffer, viewed, 1U << lane)) return;
  uint32_t child = viewed->node->children[lane];
  if (!(child & SL_TREE_ITEM)) {
    queue_children(work, viewed->tree, child);
    return;
  }
  const sl_run *run = &query->scene->runs.items[child ^ SL_TREE_ITEM];
  if (run_stops_sight(query, run) && (has_buffer || spans_may_show(builder, viewed, lane)))
    insert_admitted_run(work, run);
}

// Rounding keeps order, so a box that meets the bounds still does once both are rounded alike.
static sl_float_view float_view_of(const sl_visibility_query *query) {
  const sl_envelope *envelope = &query->builder.envelope;
  const sl_vec2 eye = envelope->eye;
  const double scale = 1 / query->builder.depth_buffer.extent;
  const double reach = query->reach * scale;
  sl_box bounds = query->may_be_open ? query->bounds : sl_envelope_bounds(envelope);
  sl_vec2 low = sl_scale(sl_sub(bounds.min, eye), scale);
  sl_vec2 high = sl_scale(sl_sub(bounds.max, eye), scale);
  return (sl_float_view){eye,
                         scale,
                         (float)envelope->first_edge.x,
                         (float)envelope->first_edge.y,
                         (float)envelope->spans.items[SL_END_SPAN].start.pseudo_angle,
                         (float)sl_clamp(reach * reach, SL_LEAST_FLOAT_DEPTH,
                                         2 * SL_MOST_FLOAT_OFFSET * SL_MOST_FLOAT_OFFSET),
                         (float)low.x,
                         (float)low.y,
                         (float)high.x,
                         (float)high.y};
}

void sl_gather(sl_visibility_query *query, bool has_mesh_walls) {
  gathering work; // Not cleared whole, since most of it is the queue's bands.
  work.query = query;
  work.has_mesh_walls = has_mesh_walls;
  work.view = float_view_of(query);
  work.box_count = query->nodes.count = 0;
  work.grid = SL_NO_ID;
  sl_clear_box_queue(&work.queue);
  const sl_tree *trees = query->scene->trees;
  for (unsigned i = 0; i <= (has_mesh_walls ? SL_STATIC_UNMESHED : SL_STATIC_MESHED); i++)
    if (trees[i].height) queue_children(&work, &trees[i], trees[i].root);
  while (work.queue.words && !query->builder.out_of_memory && !query->is_abandoned) {
    uint32_t box = sl_pop_box(&work.queue, query->nodes.items);
    open_box(&work, &query->nodes.items[box / SL_TREE_WIDTH], box % SL_TREE_WIDTH);
  }
}
