// The obstacles that overlap each other.
//
// Obstacles are taken in batches, each from one low branch of a tree. One search finds all that are
// near the batch, and two levels of boxes sort out which of its members each may touch. Those pairs
// wait in a queue while their points are loaded.
#include "overlap/obstacles.h"
#include "scene/wide.h"
#include "sightline/overlap.h"

enum {
  PAIRING_HEIGHT = 3, // Of a batch's branch.
  PAIRING_SHELVES = 4,
  PAIRING_ROWS = PAIRING_SHELVES * SL_TREE_WIDTH,
  PAIRING_BATCH = PAIRING_ROWS * SL_TREE_WIDTH,
  PAIRING_QUEUE = 64
};

static const sl_box pairing_everywhere = {{-HUGE_VAL, -HUGE_VAL}, {HUGE_VAL, HUGE_VAL}};

typedef struct obstacle_pairing {
  const sl_scene *scene;
  sl_filter filter;
  bool (*visit)(void *context, sl_id a, sl_id b);
  void *context;
  const sl_obstacle *batch[PAIRING_BATCH];
  sl_node rows[PAIRING_ROWS];       // The members' boxes,
  sl_node shelves[PAIRING_SHELVES]; // and the rows'.
  unsigned count, queued;
  const sl_obstacle *queue[PAIRING_QUEUE + SL_TREE_WIDTH][2];
} obstacle_pairing;

SL_INLINE void prefetch_obstacle_points(const sl_obstacle *obstacle) {
  const sl_outline *outline = &obstacle->outline;
  if (obstacle->grid) return;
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

static bool pair_with_row(obstacle_pairing *pairing, unsigned row, const sl_obstacle *later,
                          const sl_box *extent) {
  for (unsigned near = sl_node_lanes_meeting(&pairing->rows[row], extent); near; near &= near - 1) {
    const sl_obstacle *earlier = pairing->batch[row * SL_TREE_WIDTH + sl_lowest_bit(near)];
    pairing->queue[pairing->queued][0] = earlier;
    pairing->queue[pairing->queued][1] = later;
    pairing->queued += earlier->order < later->order;
  }
  return pairing->queued < PAIRING_QUEUE || test_queued_pairs(pairing);
}

static bool pair_with_batch(void *context, const sl_obstacle *later) {
  obstacle_pairing *pairing = context;
  sl_box extent = sl_obstacle_extent(later);
  uint32_t rows = 0;
  for (unsigned i = 0; i * SL_TREE_WIDTH * SL_TREE_WIDTH < pairing->count; i++)
    rows |= sl_node_lanes_meeting(&pairing->shelves[i], &extent) << i * SL_TREE_WIDTH;
  if (rows) prefetch_obstacle_points(later);
  for (; rows; rows &= rows - 1)
    if (!pair_with_row(pairing, sl_lowest_bit(rows), later, &extent)) return false;
  return true;
}

// For nodes that are filled in turn.
static void shelve_box(sl_node *nodes, unsigned place, sl_box box) {
  sl_node *node = &nodes[place / SL_TREE_WIDTH];
  node->count = place % SL_TREE_WIDTH + 1;
  sl_set_node_box(node, place % SL_TREE_WIDTH, box);
}

// Fills in the batch's boxes, and returns the one around them all.
static sl_box shelve_batch(obstacle_pairing *pairing) {
  sl_box all = sl_box_empty();
  for (unsigned first = 0; first < pairing->count; first += SL_TREE_WIDTH) {
    sl_box row = sl_box_empty();
    for (unsigned i = first; i < first + SL_TREE_WIDTH; i++) {
      sl_box box = i < pairing->count ? sl_obstacle_extent(pairing->batch[i]) : sl_box_empty();
      shelve_box(pairing->rows, i, box);
      row = sl_box_union(row, box);
    }
    shelve_box(pairing->shelves, first / SL_TREE_WIDTH, row);
    all = sl_box_union(all, row);
  }
  return all;
}

static bool finish_batch(obstacle_pairing *pairing) {
  bool going =
      !pairing->count || sl_each_obstacle_in_box(pairing->scene, shelve_batch(pairing),
                                                 &pairing->filter, pair_with_batch, pairing);
  pairing->count = 0;
  return going;
}

// An obstacle that is a shape joins a batch where its first run is.
static bool add_run_to_batch(void *context, uint32_t index) {
  obstacle_pairing *pairing = context;
  const sl_run *run = &pairing->scene->runs.items[index];
  const sl_obstacle *obstacle = sl_obstacle_of(pairing->scene, run->id);
  SL_PREFETCH(&obstacle->bounds);
  pairing->batch[pairing->count] = obstacle;
  pairing->count += sl_run_is_first(run) & sl_filter_admits(&pairing->filter, run->layers, run->id);
  return pairing->count < PAIRING_BATCH || finish_batch(pairing);
}

static bool pair_grid(void *context, uint32_t slot) {
  obstacle_pairing *pairing = context;
  const sl_obstacle *obstacle = &pairing->scene->obstacles.items[slot];
  pairing->batch[0] = obstacle;
  pairing->count = obstacle->grid && obstacle->enabled &&
                   sl_filter_admits(&pairing->filter, obstacle->options.layers, obstacle->id);
  return finish_batch(pairing);
}

static bool pair_branches(obstacle_pairing *pairing, const sl_tree *tree) {
  struct {
    uint32_t child, height;
  } stack[SL_TREE_STACK];
  stack[0].child = tree->root;
  stack[0].height = tree->height;
  for (size_t depth = tree->height > 0; depth > 0;) {
    sl_tree branch = *tree;
    branch.root = stack[--depth].child;
    branch.height = stack[depth].height;
    if (branch.root & SL_TREE_ITEM) {
      if (!add_run_to_batch(pairing, branch.root ^ SL_TREE_ITEM)) return false;
    } else if (branch.height <= PAIRING_HEIGHT) {
      if (!sl_tree_each_in_box(&branch, pairing_everywhere, add_run_to_batch, pairing))
        return false;
    } else {
      const sl_node *node = &tree->nodes.items[branch.root];
      for (unsigned lane = 0; lane < node->count; lane++, depth++) {
        stack[depth].child = node->children[lane];
        stack[depth].height = branch.height - 1;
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
    if (!pair_branches(&pairing, &scene->trees[partition])) return;
  if (sl_tree_each_in_box(&scene->wide_tree, pairing_everywhere, pair_grid, &pairing))
    test_queued_pairs(&pairing);
}
