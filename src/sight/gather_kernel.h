// The vector half of gather.c.

// As sl_key_of.
SL_INLINE sl_f32v SL_TARGET(keys_of)(const gathering *work, sl_f32v x, sl_f32v y) {
  sl_f32v along = x * work->edge_x + y * work->edge_y;
  sl_f32v across = y * work->edge_x - x * work->edge_y;
  sl_f32v share = along / (sl_f32_abs(along) + sl_f32_abs(across) + 1e-30F);
  return sl_f32_select(across >= 0, 1 - share, 3 + share);
}

// The keys between which the eye has each box, and its squared distance. A box that lies across the
// first edge has a last key of a whole turn or more.
typedef struct SL_TARGET(box_views) {
  sl_f32v first, last, nearest;
} SL_TARGET(box_views);

// From lane i of the node on. Cutting a box down to the scene keeps it in the range of floats.
SL_INLINE SL_TARGET(box_views)
    SL_TARGET(view_boxes)(const gathering *work, const sl_node *node, unsigned i) {
  const sl_f32v zero = sl_f32_all(0);
  const sl_f32v turn = sl_f32_all((float)SL_KEY_TURN);
  const sl_f32v most = sl_f32_all(2);
  sl_f32v x0 = sl_f32_max(sl_f32_narrow(node->min[0] + i, work->eye.x, work->per_size), -most);
  sl_f32v y0 = sl_f32_max(sl_f32_narrow(node->min[1] + i, work->eye.y, work->per_size), -most);
  sl_f32v x1 = sl_f32_min(sl_f32_narrow(node->max[0] + i, work->eye.x, work->per_size), most);
  sl_f32v y1 = sl_f32_min(sl_f32_narrow(node->max[1] + i, work->eye.y, work->per_size), most);
  sl_f32v x = sl_f32_max(x0, sl_f32_min(x1, zero)); // The box's nearest point.
  sl_f32v y = sl_f32_max(y0, sl_f32_min(y1, zero));
  sl_f32v nearest = (x * x + y * y) * (1 - ROUGH_DOUBT);

  sl_f32v first = SL_TARGET(keys_of)(work, sl_f32_select(y > 0, x1, sl_f32_select(y < 0, x0, x)),
                                     sl_f32_select(x > 0, y0, sl_f32_select(x < 0, y1, y)));
  sl_f32v last = SL_TARGET(keys_of)(work, sl_f32_select(y > 0, x0, sl_f32_select(y < 0, x1, x)),
                                    sl_f32_select(x > 0, y1, sl_f32_select(x < 0, y0, y)));
  first -= ROUGH_DOUBT;
  last += ROUGH_DOUBT;
  first += sl_f32_select(first < 0, turn, zero);
  last += sl_f32_select(last < first, turn, zero);
  sl_i32v is_apart = (nearest > 1e-28F) & (nearest < 16);
  return (SL_TARGET(box_views)){sl_f32_select(is_apart, first, zero),
                                sl_f32_select(is_apart, last, turn - ROUGH_DOUBT),
                                sl_f32_select(nearest > 1e-28F, nearest, zero)};
}

// Fills in the waiting node's boxes, and returns a bit for each that is in the cone and in range.
SL_INLINE unsigned SL_TARGET(view_node)(const gathering *work, sl_waiting *waiting) {
  const sl_f32v zero = sl_f32_all(0);
  const sl_f32v turn = sl_f32_all((float)SL_KEY_TURN);
  const sl_f32v end = sl_f32_all(work->end_key);
  unsigned lanes = 0;
  for (unsigned i = 0; i < SL_TREE_WIDTH; i += SL_F32_LANES) {
    SL_TARGET(box_views) boxes = SL_TARGET(view_boxes)(work, waiting->node, i);
    sl_i32v starts_in = boxes.first <= end;
    sl_i32v wraps = boxes.last >= turn;
    sl_f32v last = sl_f32_min(boxes.last - sl_f32_select(wraps, turn, zero), end);
    sl_f32_store(waiting->first_key + i, sl_f32_select(starts_in, boxes.first, zero));
    sl_f32_store(waiting->last_key + i, last);
    sl_f32_store(waiting->nearest + i, boxes.nearest);
    lanes |= sl_f32_bits((boxes.nearest <= work->range_squared) & (starts_in | wraps)) << i;
  }
  return lanes;
}

// Whether the eye sees as far as `nearest` in any of the buckets.
SL_INLINE bool SL_TARGET(is_open_between)(const float *depths, float nearest, int32_t first,
                                          int32_t last) {
  enum { WINDOW = 16 };
  for (;; first += WINDOW) {
    uint32_t open = 1U << WINDOW;
    for (unsigned i = 0; i < WINDOW; i += SL_F32_LANES)
      open |= sl_f32_bits(sl_f32_load(depths + first + i) >= nearest) << i;
    int32_t first_open = (int32_t)sl_lowest_bit(open);
    if (SL_LIKELY(sl_as_one_test((first_open < WINDOW) | (last - first < WINDOW))))
      return first + first_open <= last;
  }
}

SL_INLINE bool SL_TARGET(may_show)(const sl_buckets *buckets, const sl_waiting *waiting,
                                   unsigned lane) {
  const float *depths = buckets->depths.items;
  float nearest = waiting->nearest[lane];
  int32_t first = (int32_t)sl_bucket_of(buckets, waiting->first_key[lane]);
  int32_t last = (int32_t)sl_bucket_after_doubt(buckets, waiting->last_key[lane]);
  if (SL_LIKELY(first <= last)) return SL_TARGET(is_open_between)(depths, nearest, first, last);
  return SL_TARGET(is_open_between)(depths, nearest, 0, last) ||
         SL_TARGET(is_open_between)(depths, nearest, first, (int32_t)buckets->hints.count - 1);
}

SL_INLINE void SL_TARGET(queue_boxes)(gathering *work, const sl_tree *tree, uint32_t node) {
  sl_survey *survey = work->survey;
  if (!SL_SURVEY_RESERVE(survey, waiting, survey->waiting.count + 1)) return;
  uint32_t first = (uint32_t)survey->waiting.count * SL_TREE_WIDTH;
  sl_waiting *waiting = &survey->waiting.items[survey->waiting.count++];
  waiting->tree = tree;
  waiting->node = &tree->nodes.items[node];
  unsigned lanes = SL_TARGET(view_node)(work, waiting);
  if (!lanes || !sl_begin_merging(survey)) return;
  for (; lanes; lanes &= lanes - 1) {
    unsigned lane = sl_lowest_bit(lanes);
    queue_box(work, waiting, first, lane, SL_TARGET(may_show)(&survey->buckets, waiting, lane));
  }
}

static void SL_TARGET(gather_trees)(gathering *work, sl_partition last_partition) {
  sl_survey *survey = work->survey;
  const sl_scene *scene = survey->scene;
  for (const sl_tree *tree = scene->trees; tree <= scene->trees + last_partition; tree++)
    if (tree->height) SL_TARGET(queue_boxes)(work, tree, tree->root);
  while (work->words && !survey->out_of_memory) {
    uint32_t taken = take_box(work);
    const sl_waiting *waiting = &survey->waiting.items[taken / SL_TREE_WIDTH];
    if (!SL_TARGET(may_show)(&survey->buckets, waiting, taken % SL_TREE_WIDTH)) continue;
    uint32_t child = waiting->node->children[taken % SL_TREE_WIDTH];
    if (child & SL_TREE_ITEM) {
      const sl_run *run = &scene->runs.items[child ^ SL_TREE_ITEM];
      merge_run(work, run,
                last_partition == SL_STATIC_MESHED ? (1U << run->count) - 1 : run->unmeshed);
    } else {
      SL_TARGET(queue_boxes)(work, waiting->tree, child);
    }
  }
}
