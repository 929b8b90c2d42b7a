// The obstacles that overlap each other.
//
// Obstacles are taken in batches of neighbours, each from one low subtree of the runs. One search
// of the scene finds all that are near a batch, and a two-level tree over the batch picks the
// members whose boxes each one meets. Those pairs are queued while their points are prefetched,
// then tested.
#include "overlap/obstacles.h"
#include "scene/wide.h"
#include "sightline/overlap.h"

enum {
  PAIRING_SUBTREE_HEIGHT = 3, // The tallest subtree that is taken as one batch.
  PAIRING_BRANCHES = 4,
  PAIRING_LEAVES = PAIRING_BRANCHES * SL_TREE_WIDTH,
  PAIRING_BATCH = PAIRING_LEAVES * SL_TREE_WIDTH,
  PAIRING_QUEUE = 64
};

static const sl_box pairing_everywhere = {{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};

typedef struct obstacle_pairing {
  const sl_scene *scene;
  sl_filter filter;
  bool (*visit)(void *context, sl_id a, sl_id b);
  void *context;
  const sl_obstacle *batch[PAIRING_BATCH];
  sl_node leaves[PAIRING_LEAVES];     // Hold the members' boxes.
  sl_node branches[PAIRING_BRANCHES]; // Hold the leaves' boxes.
  unsigned count, queued;
  const sl_obstacle *queue[PAIRING_QUEUE + SL_TREE_WIDTH][2];
} obstacle_pairing;

SL_INLINE void prefetch_obstacle_points(const sl_obstacle *obstacle) {
  const sl_outline *outline = &obstacle->outline;
  if (obstacle->tiles) return;
  for (uint32_t third = 0; third <= 3; third++)
    SL_PREFETCH(outline->points + (outline->count - 1) * third / 3);
}

static bool test_queued_pairs(obstacle_pairing *pairing) {
  for (unsigned i = 0; i < pairing->queued; i++) {
    const sl_obstacle *const *pair = pairing->queue[i];
    if (sl_obstacles_overlap(pairing->scene, pair[0], pair[1]) &&
        !pairing->visit(pairing->context, pair[0]->id, pair[1]->id))
      return false;
  }
  pairing->queued = 0;
  return true;
}

static bool pair_with_leaf(obstacle_pairing *pairing, unsigned leaf, const sl_obstacle *later,
                           const sl_box *extent) {
  for (unsigned near = sl_node_lanes_meeting(&pairing->leaves[leaf], extent); near;
       near &= near - 1) {
    const sl_obstacle *earlier = pairing->batch[leaf * SL_TREE_WIDTH + sl_lowest_bit(near)];
    SL_ASSERT(pairing->queued < PAIRING_QUEUE + SL_TREE_WIDTH);
    pairing->queue[pairing->queued][0] = earlier;
    pairing->queue[pairing->queued][1] = later;
    pairing->queued += earlier->order < later->order;
  }
  return pairing->queued < PAIRING_QUEUE || test_queued_pairs(pairing);
}

static bool pair_with_batch(void *context, const sl_obstacle *later) {
  obstacle_pairing *pairing = context;
  sl_box extent = sl_obstacle_extent(later);
  uint32_t leaves = 0;
  for (unsigned i = 0; i * SL_TREE_WIDTH * SL_TREE_WIDTH < pairing->count; i++)
    leaves |= sl_node_lanes_meeting(&pairing->branches[i], &extent) << i * SL_TREE_WIDTH;
  if (leaves) prefetch_obstacle_points(later);
  for (; leaves; leaves &= leaves - 1)
    if (!pair_with_leaf(pairing, sl_lowest_bit(leaves), later, &extent)) return false;
  return true;
}

// Sets box number `place` of an array of nodes. The places before it are already set.
static void append_node_box(sl_node *nodes, unsigned place, sl_box box) {
  sl_node *node = &nodes[place / SL_TREE_WIDTH];
  node->count = place % SL_TREE_WIDTH + 1;
  sl_set_node_box(node, place % SL_TREE_WIDTH, box);
}

// Fills in the batch's boxes, and returns the one around them all.
static sl_box bound_batch(obstacle_pairing *pairing) {
  sl_box all = sl_box_empty();
  for (unsigned first = 0; first < pairing->count; first += SL_TREE_WIDTH) {
    sl_box leaf = sl_box_empty();
    for (unsigned i = first; i < first + SL_TREE_WIDTH; i++) {
      sl_box box = i < pairing->count ? sl_obstacle_extent(pairing->batch[i]) : sl_box_empty();
      append_node_box(pairing->leaves, i, box);
      leaf = sl_box_union(leaf, box);
    }
    append_node_box(pairing->branches, first / SL_TREE_WIDTH, leaf);
    all = sl_box_union(all, leaf);
  }
  return all;
}

static bool finish_batch(obstacle_pairing *pairing) {
  bool going =
      !pairing->count || sl_each_obstacle_in_box(pairing->scene, bound_batch(pairing),
                                                 &pairing->filter, pair_with_batch, pairing);
  pairing->count = 0;
  return going;
}

// A shape joins the batch that its first run is in. Grids have batches of their own.
static bool add_run_to_batch(void *context, uint32_t index) {
  obstacle_pairing *pairing = context;
  const sl_run *run = &pairing->scene->runs.items[index];
  const sl_obstacle *obstacle = sl_obstacle_of(pairing->scene, run->id);
  SL_PREFETCH(&obstacle->bounds);
  SL_ASSERT(pairing->count < PAIRING_BATCH);
  pairing->batch[pairing->count] = obstacle;
  pairing->count += sl_run_is_first(run) & sl_filter_admits(&pairing->filter, run->layers, run->id);
  return pairing->count < PAIRING_BATCH || finish_batch(pairing);
}

static bool pair_grid(void *context, uint32_t slot) {
  obstacle_pairing *pairing = context;
  const sl_obstacle *obstacle = &pairing->scene->obstacles.items[slot];
  pairing->batch[0] = obstacle;
  pairing->count = obstacle->tiles && obstacle->enabled &&
                   sl_filter_admits(&pairing->filter, obstacle->options.layers, obstacle->id);
  return finish_batch(pairing);
}

static bool pair_subtrees(obstacle_pairing *pairing, const sl_tree *tree) {
  struct {
    uint32_t child, height;
  } stack[SL_TREE_STACK];
  stack[0].child = tree->root;
  stack[0].height = tree->height;
  for (size_t depth = tree->height > 0; depth > 0;) {
    sl_tree subtree = *tree;
    subtree.root = stack[--depth].child;
    subtree.height = stack[depth].height;
    if (subtree.root & SL_TREE_ITEM) {
      if (!add_run_to_batch(pairing, subtree.root ^ SL_TREE_ITEM)) return false;
    } else if (subtree.height <= PAIRING_SUBTREE_HEIGHT) {
      if (!sl_tree_each_in_box(&subtree, pairing_everywhere, add_run_to_batch, pairing))
        return false;
    } else {
      const sl_node *node = &tree->nodes.items[subtree.root];
      for (unsigned lane = 0; lane < node->count; lane++, depth++) {
        stack[depth].child = node->children[lane];
        stack[depth].height = subtree.height - 1;
      }
    }
    if (!finish_batch(pairing)) return false;
  }
  return true;
}

void sl_each_overlapping_pair(const sl_scene *scene, const sl_filter *filter,
                              bool (*visit)(void *context, sl_id a, sl_id b), void *context) {
  obstacle_pairing pairing = {
      .scene = scene, .filter = sl_filter_or_default(filter), .visit = visit, .context = context};
  for (unsigned partition = 0; partition < SL_PARTITIONS; partition++)
    if (!pair_subtrees(&pairing, &scene->trees[partition])) return;
  if (sl_tree_each_in_box(&scene->wide_tree, pairing_everywhere, pair_grid, &pairing))
    test_queued_pairs(&pairing);
}
