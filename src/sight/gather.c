// Fetches walls from the trees, and skips each box that the envelope already hides, so that the
// cost follows what is seen and not what exists.
//
// A few runs, such as the moving obstacles in a room, are tested against the spans that they cover,
// and those that may show are inserted. Many are taken from near to far, and tested against a depth
// buffer.
#include "scene/solid.h"
#include "sight/box_queue.h"
#include "sight/envelope/cull.h"

#define SL_KERNEL "sight/gather_kernel.h"
#include "base/each_target.h"

// Up to this many runs, and one more for every few spans, cost less than a depth buffer does.
enum { FEW_TO_TEST = 16, SPANS_PER_TESTED_RUN = 2, FEW_TO_INSERT = 10, SPANS_PER_INSERTED_RUN = 4 };

// A span costs about as much as this many steps along the list.
enum { STEPS_PER_SPAN = 16 };

// Posing rounds a point by 2^-53 of its size. A convex polygon up to this many times its own size
// from the origin is bent by 2^-29 of its size at most, which is too little to show its back.
#define MOST_CONVEX_DISTANCE 0x1p24

typedef struct gathering {
  sl_visibility_query *query;
  bool has_mesh_walls;
  sl_float_view view;
  sl_id tiles_id;   // The tile grid that was last asked whether the eye is in it.
  bool is_in_tiles; // Its answer.
} gathering;

// Whether the eye is certainly outside a solid whose sides are known, and so sees no back of it.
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
  if (work->tiles_id != run->id)
    work->is_in_tiles = sl_obstacle_contains(scene, obstacle, work->view.eye);
  work->tiles_id = run->id;
  return !work->is_in_tiles;
}

SL_INLINE const sl_run *run_of_child(const sl_visibility_query *query, uint32_t child) {
  return &query->scene->runs.items[child ^ SL_TREE_ITEM];
}

SL_INLINE bool run_stops_sight(const sl_visibility_query *query, const sl_run *run) {
  return sl_filter_admits(&query->filter, run->layers, run->id) &&
         !(query->options.only_fixed_walls &&
           (run->tag & SL_WALL_ONE_WAY || sl_obstacle_of(query->scene, run->id)->options.moving));
}

static void insert_gathered_run(gathering *work, const sl_run *run, uint32_t near_span) {
  sl_visibility_query *query = work->query;
  sl_envelope_builder *builder = &query->builder;
  if (run->tag & SL_WALL_ROUND) {
    sl_wall circle = sl_run_wall(run, 0);
    sl_insert_circle(builder, &circle);
  } else {
    unsigned edges = work->has_mesh_walls ? run->unmeshed : (1U << run->count) - 1;
    sl_insert_run(builder, run, edges, !(run->tag & SL_WALL_ONE_WAY) && !hides_own_back(work, run),
                  near_span);
  }
  // Single rays are slow too where walls coincide, or pass through the eye.
  size_t most = query->options.most_spans;
  query->is_abandoned = most && builder->span_count + builder->steps / STEPS_PER_SPAN > most &&
                        !builder->envelope.has_ties && !builder->is_on_wall;
}

// Adds a node to the query's, with those of its boxes that may show.
static void view_node(gathering *work, const sl_tree *tree, uint32_t node) {
  sl_visibility_query *query = work->query;
  const sl_depth_buffer *buffer = &query->builder.depth_buffer;
  if (!SL_BUILDER_RESERVE(&query->builder, query->nodes, query->nodes.count + 1)) return;
  sl_viewed_node *viewed = &query->nodes.items[query->nodes.count++];
  viewed->tree = tree;
  viewed->node = &tree->nodes.items[node];
  viewed->lanes = SL_DISPATCH(view_boxes)(&work->view, viewed);
  if (buffer->bin_count) viewed->lanes = SL_DISPATCH(cull_by_depth)(buffer, viewed, viewed->lanes);
}

static bool gathering_goes_on(const gathering *work) {
  return !work->query->builder.out_of_memory && !work->query->is_abandoned;
}

// The runs that stop sight, and whose boxes are within the view's bounds.
typedef struct few_runs {
  sl_culled_box boxes[SL_MOST_CULLED_BOXES];
  const sl_run *runs[SL_MOST_CULLED_BOXES];
  size_t count;
} few_runs;

// Opens the query's nodes breadth first, and takes each inner box out of its node's lanes. False as
// soon as the runs and the unopened nodes are more than `most`.
static bool list_few_runs(gathering *work, few_runs *few, size_t most) {
  sl_visibility_query *query = work->query;
  few->count = 0;
  for (size_t i = 0; i < query->nodes.count; i++)
    for (unsigned lanes = query->nodes.items[i].lanes; lanes; lanes &= lanes - 1) {
      if (few->count + query->nodes.count - i > most) return false;
      sl_viewed_node *viewed = &query->nodes.items[i];
      unsigned lane = sl_lowest_bit(lanes);
      uint32_t child = viewed->node->children[lane];
      if (child & SL_TREE_ITEM) {
        few->boxes[few->count] = (sl_culled_box){sl_node_box(viewed->node, lane),
                                                 viewed->first[lane], viewed->last[lane], false, 0};
        few->runs[few->count] = run_of_child(query, child);
        few->count += run_stops_sight(query, few->runs[few->count]);
      } else {
        viewed->lanes ^= 1U << lane;
        view_node(work, viewed->tree, child);
      }
    }
  return true;
}

// False, with nothing inserted, if a depth buffer would be cheaper.
static bool gather_few(gathering *work) {
  const sl_envelope_builder *builder = &work->query->builder;
  size_t most = FEW_TO_TEST + builder->span_count / SPANS_PER_TESTED_RUN;
  few_runs few;
  if (!list_few_runs(work, &few, most < SL_MOST_CULLED_BOXES ? most : SL_MOST_CULLED_BOXES))
    return false;
  sl_cull_by_spans(builder, few.boxes, few.count);
  uint32_t shown[SL_MOST_CULLED_BOXES];
  size_t count = 0;
  for (uint32_t i = 0; i < few.count; i++) {
    shown[count] = i;
    count += few.boxes[i].may_show;
  }
  if (count > FEW_TO_INSERT + builder->span_count / SPANS_PER_INSERTED_RUN) return false;
  for (size_t i = 0; i < count && gathering_goes_on(work); i++)
    insert_gathered_run(work, few.runs[shown[i]], few.boxes[shown[i]].near_span);
  return true;
}

// Opens the boxes that are left, from near to far, so that the near ones hide the rest.
static void gather_many(gathering *work) {
  sl_visibility_query *query = work->query;
  sl_box_queue queue = {0};
  sl_use_depth_buffer(&query->builder);
  for (uint32_t queued = 0; gathering_goes_on(work);) {
    for (; queued < query->nodes.count; queued++)
      for (unsigned lanes = query->nodes.items[queued].lanes; lanes; lanes &= lanes - 1)
        sl_push_box(&queue, &query->nodes.items[queued],
                    queued * SL_TREE_WIDTH + sl_lowest_bit(lanes));
    if (!queue.words) return;
    uint32_t box = sl_pop_box(&queue, query->nodes.items);
    const sl_viewed_node *viewed = &query->nodes.items[box / SL_TREE_WIDTH];
    unsigned lane = box % SL_TREE_WIDTH;
    if (!SL_DISPATCH(cull_by_depth)(&query->builder.depth_buffer, viewed, 1U << lane)) continue;
    uint32_t child = viewed->node->children[lane];
    if (!(child & SL_TREE_ITEM)) view_node(work, viewed->tree, child);
    else if (run_stops_sight(query, run_of_child(query, child)))
      insert_gathered_run(work, run_of_child(query, child), SL_NONE);
  }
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
                         (float)envelope->first_direction.x,
                         (float)envelope->first_direction.y,
                         (float)envelope->spans.items[SL_END_SPAN].start.pseudo_angle,
                         (float)sl_clamp(reach * reach, SL_LEAST_FLOAT_DEPTH,
                                         2 * SL_MOST_FLOAT_OFFSET * SL_MOST_FLOAT_OFFSET),
                         (float)low.x,
                         (float)low.y,
                         (float)high.x,
                         (float)high.y};
}

void sl_gather(sl_visibility_query *query, bool has_mesh_walls) {
  gathering work = {query, has_mesh_walls, float_view_of(query), .tiles_id = SL_NO_ID};
  query->nodes.count = 0;
  const sl_tree *trees = query->scene->trees;
  for (unsigned i = 0; i <= (has_mesh_walls ? SL_STATIC_UNMESHED : SL_STATIC_MESHED); i++)
    if (trees[i].height) view_node(&work, &trees[i], trees[i].root);
  if (!gather_few(&work)) gather_many(&work);
}
