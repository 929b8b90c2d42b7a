// Fetches walls from the trees, near to far, and skips each box that the horizon already hides: the
// cost follows what is seen and not what exists.
#include "base/lanes.h"
#include "scene/solid.h"
#include "sight/survey.h"

#define SL_KERNEL "sight/gather_kernel.h"
#include "base/each_target.h"

// Boxes wait in bands of distance, four to each doubling: nearly in order, for the cost of a push.
enum { BAND_WORDS = 6, BANDS = 32 * BAND_WORDS };

typedef struct gathering {
  sl_survey *survey;
  sl_id grid;      // The last that was asked about,
  bool is_in_grid; // and whether the eye is in it.
  size_t meshed_walls;
  uint32_t band_offset;
  uint32_t occupied[BAND_WORDS]; // A bit for each band that has a box.
  uint32_t heads[BANDS];         // Each is a waiting node * SL_TREE_WIDTH + lane.
} gathering;

static uint32_t band_of(double squared) {
  uint64_t bits;
  memcpy(&bits, &squared, sizeof bits);
  return (uint32_t)(bits >> 51);
}

static void queue_boxes(gathering *work, const sl_tree *tree, uint32_t node) {
  sl_survey *survey = work->survey;
  if (!SL_SURVEY_RESERVE(survey, waiting, survey->waiting.count + 1)) return;
  uint32_t first = (uint32_t)survey->waiting.count * SL_TREE_WIDTH;
  sl_waiting *waiting = &survey->waiting.items[survey->waiting.count++];
  waiting->tree = tree;
  waiting->node = &tree->nodes.items[node];
  unsigned lanes = SL_DISPATCH(view_boxes)(&survey->horizon, waiting);
  if (!lanes || !sl_begin_merging(survey)) return;
  for (lanes = SL_DISPATCH(lanes_not_too_deep)(survey, waiting, lanes); lanes; lanes &= lanes - 1) {
    unsigned lane = sl_lowest_bit(lanes);
    uint32_t band = band_of(waiting->nearest[lane]);
    band = band > work->band_offset ? band - work->band_offset : 0;
    band = band < BANDS ? band : BANDS - 1;
    uint32_t bit = 1U << band % 32;
    waiting->next[lane] = work->occupied[band / 32] & bit ? work->heads[band] : SL_NONE;
    work->occupied[band / 32] |= bit;
    work->heads[band] = first + lane;
  }
}

// The next box from the nearest band, or SL_NONE.
static uint32_t take_box(gathering *work) {
  for (unsigned word = 0; word < BAND_WORDS; word++) {
    if (!work->occupied[word]) continue;
    unsigned bit = sl_lowest_bit(work->occupied[word]);
    uint32_t *head = &work->heads[32 * word + bit];
    uint32_t taken = *head;
    *head = work->survey->waiting.items[taken / SL_TREE_WIDTH].next[taken % SL_TREE_WIDTH];
    work->occupied[word] ^= (uint32_t)(*head == SL_NONE) << bit;
    return taken;
  }
  return SL_NONE;
}

// Whether every wall between the keys hides the box, which is given as offsets from the eye.
SL_INLINE bool hides_between(const sl_survey *survey, sl_box box, double nearest, double first_key,
                             double last_key) {
  const sl_span *spans = survey->horizon.spans.items;
  if (first_key > spans[SL_SPAN_LAST].start.key) return true;
  double size = SL_KEY_DOUBT * sl_max(sl_magnitude(box.min), sl_magnitude(box.max));
  for (uint32_t index = sl_hinted_span(&survey->buckets, spans, first_key);;) {
    const sl_seen *seen = &survey->horizon.walls.items[spans[index].wall];
    sl_vec2 dual = seen->dual;
    double least = sl_min(dual.x * box.min.x, dual.x * box.max.x) +
                   sl_min(dual.y * box.min.y, dual.y * box.max.y) - size * sl_magnitude(dual);
    index = spans[index].next;
    double end_key = spans[index].start.key;
    if ((end_key >= first_key) & (nearest <= seen->farthest) & !(least > 1)) return false;
    if ((end_key > last_key) | (index == SL_SPAN_LAST)) return true;
  }
}

// While the mesh's walls are most of the horizon, the buckets' first depths hide nearly all that
// fresher ones or a closer look would.
static bool is_mostly_meshed(const gathering *work) {
  return work->survey->horizon.walls.count < 2 * work->meshed_walls;
}

static bool is_hidden(const gathering *work, const sl_waiting *waiting, unsigned lane) {
  const sl_survey *survey = work->survey;
  if (is_mostly_meshed(work)) return false;
  if (!SL_DISPATCH(lanes_not_too_deep)(survey, waiting, 1U << lane)) return true;
  sl_box box = sl_node_box(waiting->node, lane);
  box = (sl_box){sl_sub(box.min, survey->horizon.eye), sl_sub(box.max, survey->horizon.eye)};
  double nearest = waiting->nearest[lane];
  double last_key = waiting->last_key[lane];
  return nearest > 1e-200 &&
         hides_between(survey, box, nearest, waiting->first_key[lane], last_key) &&
         (last_key < SL_KEY_TURN || hides_between(survey, box, nearest, 0, last_key - SL_KEY_TURN));
}

// Whether the eye is surely outside a solid whose sides are known, so that no back of it is seen.
static bool hides_own_back(gathering *work, const sl_run *run) {
  const sl_survey *survey = work->survey;
  const sl_obstacle *obstacle = sl_obstacle_of(survey->scene, run->id);
  sl_box box = obstacle->bounds;
  double far = sl_magnitude(box.min) + sl_magnitude(sl_obstacle_position(obstacle));
  if (run->is_convex)
    return !sl_box_holds(box, survey->horizon.eye) &&
           far < 0x1p24 * sl_magnitude(sl_sub(box.max, box.min));
  if (!(run->tag & SL_WALL_TILE)) return false;
  if (work->grid != run->id)
    work->is_in_grid = sl_obstacle_contains(survey->scene, obstacle, survey->horizon.eye);
  work->grid = run->id;
  return !work->is_in_grid;
}

// A run's corners as the eye has them, and a bit for each edge by which way it runs.
typedef struct run_view {
  sl_bearing corners[SL_RUN_EDGES + 1];
  double gaps[SL_RUN_EDGES];
  unsigned rising, falling;
} run_view;

static void view_run(sl_survey *survey, const sl_run *run, run_view *view) {
  sl_vec2 eye = survey->horizon.eye;
  view->rising = view->falling = 0;
  sl_aim_at(&survey->horizon, &view->corners[0], run->points);
  for (unsigned k = 0; k < run->count; k++) {
    const sl_vec2 *end = sl_run_point(run, k + 1);
    sl_aim_at(&survey->horizon, &view->corners[k + 1], end);
    double gap = view->gaps[k] = sl_wall_gap(eye, run->points[k], *end);
    view->rising |= (unsigned)(gap > 0) << k;
    view->falling |= (unsigned)(gap < 0) << k;
    if (SL_UNLIKELY(gap == 0))
      survey->is_on_outline |= sl_box_holds(sl_box_of(run->points[k], *end), eye);
  }
  for (unsigned k = 0; survey->wants_needles && k <= run->count; k++)
    sl_add_needle(survey, view->corners[k].key);
}

// Both go by increasing angle, so that each edge takes up where the last left off.
static void merge_rising(sl_survey *survey, const sl_run *run, const run_view *view,
                         unsigned edges) {
  for (; edges; edges &= edges - 1) {
    unsigned k = sl_lowest_bit(edges);
    sl_merge_straight(survey, &view->corners[k], &view->corners[k + 1], view->gaps[k], run->id,
                      sl_run_tag(run, k));
  }
}

static void merge_falling(sl_survey *survey, const sl_run *run, const run_view *view,
                          unsigned edges) {
  while (edges) {
    unsigned k = sl_highest_bit(edges);
    edges ^= 1U << k;
    sl_merge_straight(survey, &view->corners[k + 1], &view->corners[k], -view->gaps[k], run->id,
                      sl_run_tag(run, k));
  }
}

static void merge_run(gathering *work, const sl_run *run, unsigned edges) {
  sl_survey *survey = work->survey;
  if (!sl_filter_admits(&survey->filter, run->layers, run->id)) return;
  if (run->tag & SL_WALL_ROUND) {
    sl_wall circle = sl_run_wall(run, 0);
    sl_merge_circle(survey, &circle);
    return;
  }
  run_view view;
  view_run(survey, run, &view);
  // A rising edge has the eye on its left. Fronts go first, since they will hide the backs.
  bool rising_is_front = (run->tag & SL_WALL_SOLID_RIGHT) != 0;
  bool needs_backs = !(run->tag & SL_WALL_ONE_WAY) && !hides_own_back(work, run);
  if (rising_is_front) merge_rising(survey, run, &view, edges & view.rising);
  if (!rising_is_front || needs_backs) merge_falling(survey, run, &view, edges & view.falling);
  if (!rising_is_front && needs_backs) merge_rising(survey, run, &view, edges & view.rising);
}

void sl_gather(sl_survey *survey, sl_home last_home) {
  const sl_scene *scene = survey->scene;
  sl_box all = sl_box_with(scene->bounds, survey->horizon.eye);
  sl_vec2 size = sl_sub(all.max, all.min);
  uint32_t farthest_band = band_of(sl_dot(size, size));
  gathering work;
  work.survey = survey;
  work.meshed_walls = survey->horizon.walls.count - SL_SEEN_FIXED;
  work.grid = SL_NO_ID;
  work.is_in_grid = false;
  work.band_offset = farthest_band > BANDS ? farthest_band - BANDS : 0;
  memset(work.occupied, 0, sizeof work.occupied);
  survey->waiting.count = 0;
  for (const sl_tree *tree = scene->trees; tree <= scene->trees + last_home; tree++)
    if (tree->height) queue_boxes(&work, tree, tree->root);

  for (uint32_t taken = take_box(&work); taken != SL_NONE; taken = take_box(&work)) {
    if (survey->out_of_memory) return;
    const sl_waiting *waiting = &survey->waiting.items[taken / SL_TREE_WIDTH];
    if (is_hidden(&work, waiting, taken % SL_TREE_WIDTH)) continue;
    uint32_t child = waiting->node->children[taken % SL_TREE_WIDTH];
    if (child & SL_TREE_ITEM) {
      const sl_run *run = &scene->runs.items[child ^ SL_TREE_ITEM];
      merge_run(&work, run, last_home == SL_HOME_MESHED ? (1U << run->count) - 1 : run->unmeshed);
      sl_end_merging_run(survey, !is_mostly_meshed(&work));
    } else {
      queue_boxes(&work, waiting->tree, child);
    }
  }
}
