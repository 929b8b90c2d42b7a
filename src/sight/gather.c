// Fetches walls from the trees, near to far, and skips each box that the horizon already hides: the
// cost follows what is seen and not what exists.
#include "base/lanes.h"
#include "sight/survey.h"

#define SL_KERNEL "sight/gather_kernel.h"
#include "base/each_target.h"

// Boxes wait in bands of distance, four to each doubling: nearly in order, for the cost of a push.
enum { BAND_WORDS = 6, BANDS = 32 * BAND_WORDS };

typedef struct gathering {
  sl_survey *survey;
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
  for (unsigned lanes = SL_DISPATCH(view_boxes)(&survey->horizon, waiting); lanes;
       lanes &= lanes - 1) {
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
  for (uint32_t index = sl_hinted_span(survey, first_key);;) {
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

static bool is_hidden(const sl_survey *survey, const sl_waiting *waiting, unsigned lane) {
  sl_box box = sl_node_box(waiting->node, lane);
  box = (sl_box){sl_sub(box.min, survey->horizon.eye), sl_sub(box.max, survey->horizon.eye)};
  double nearest = waiting->nearest[lane];
  double last_key = waiting->last_key[lane];
  return nearest > 1e-200 &&
         hides_between(survey, box, nearest, waiting->first_key[lane], last_key) &&
         (last_key < SL_KEY_TURN || hides_between(survey, box, nearest, 0, last_key - SL_KEY_TURN));
}

static void merge_edge(sl_survey *survey, const sl_run *run, unsigned k, const sl_bearing *ends) {
  sl_wall wall = sl_run_wall(run, k);
  sl_vec2 eye = survey->horizon.eye;
  double gap = sl_wall_gap(eye, wall.a, wall.b);
  if (gap == 0) {
    survey->is_on_outline |= sl_box_holds(sl_box_of(wall.a, wall.b), eye);
  } else if (gap < 0) {
    sl_wall reversed = {wall.b, wall.a, wall.id, wall.tag, wall.layers};
    sl_merge_straight(survey, &reversed, -gap, &ends[1], &ends[0]);
  } else if (!(wall.tag & SL_WALL_ONE_WAY)) {
    sl_merge_straight(survey, &wall, gap, &ends[0], &ends[1]);
  }
}

static void merge_run(sl_survey *survey, const sl_run *run, unsigned edges) {
  const sl_horizon *horizon = &survey->horizon;
  if (!sl_filter_admits(&survey->filter, run->layers, run->id)) return;
  if (run->tag & SL_WALL_ROUND) {
    sl_wall circle = sl_run_wall(run, 0);
    sl_merge_circle(survey, &circle);
    return;
  }
  sl_bearing bearings[SL_RUN_EDGES + 1];
  unsigned leftward = 0; // Edges that have the eye on their left.
  for (unsigned k = 0; k <= run->count; k++) {
    bearings[k] = sl_bearing_to(horizon, *sl_run_point(run, k));
    if (survey->wants_needles) sl_add_needle(survey, bearings[k].key);
    if (k)
      leftward |= (unsigned)(sl_cross(bearings[k - 1].direction, bearings[k].direction) > 0)
                  << (k - 1);
  }
  // The edges that face the eye go first, since they will hide the rest.
  unsigned facing = run->tag & SL_WALL_SOLID_RIGHT ? leftward : ~leftward;
  for (uint32_t left = (edges & facing) | (edges & ~facing) << SL_RUN_EDGES; left;
       left &= left - 1) {
    unsigned k = sl_lowest_bit(left) % SL_RUN_EDGES;
    merge_edge(survey, run, k, &bearings[k]);
  }
}

void sl_gather(sl_survey *survey, sl_home last_home) {
  const sl_scene *scene = survey->scene;
  sl_box all = sl_box_with(scene->bounds, survey->horizon.eye);
  sl_vec2 size = sl_sub(all.max, all.min);
  uint32_t farthest_band = band_of(sl_dot(size, size));
  gathering work;
  work.survey = survey;
  work.band_offset = farthest_band > BANDS ? farthest_band - BANDS : 0;
  memset(work.occupied, 0, sizeof work.occupied);
  survey->waiting.count = 0;
  for (const sl_tree *tree = scene->trees; tree <= scene->trees + last_home; tree++)
    if (tree->height) queue_boxes(&work, tree, tree->root);

  for (uint32_t taken = take_box(&work); taken != SL_NONE; taken = take_box(&work)) {
    if (!sl_begin_merging(survey)) return;
    const sl_waiting *waiting = &survey->waiting.items[taken / SL_TREE_WIDTH];
    if (is_hidden(survey, waiting, taken % SL_TREE_WIDTH)) continue;
    uint32_t child = waiting->node->children[taken % SL_TREE_WIDTH];
    if (child & SL_TREE_ITEM) {
      const sl_run *run = &scene->runs.items[child ^ SL_TREE_ITEM];
      merge_run(survey, run, last_home == SL_HOME_MESHED ? (1U << run->count) - 1 : run->unmeshed);
    } else {
      queue_boxes(&work, waiting->tree, child);
    }
  }
}
