// Fetches walls from the trees, near to far, and skips each box that the horizon already hides: the
// cost follows what is seen and not what exists.
#include "base/lanes.h"
#include "scene/solid.h"
#include "sight/survey.h"

// Covers the rounding of a key, or relatively of a squared distance, that was worked out in floats.
#define ROUGH_DOUBT 0x1p-17F

// Boxes wait in bands of distance, four to each doubling: nearly in order, for the cost of a push.
enum { BAND_WORDS = 7, BANDS = 32 * BAND_WORDS };

typedef struct gathering {
  sl_survey *survey;
  sl_vec2 eye;
  double per_size; // Boxes are measured in floats, in units of the buckets' size.
  float edge_x, edge_y, end_key, range_squared;
  sl_id grid;                    // The last that was asked about,
  bool is_in_grid;               // and whether the eye is in it.
  uint32_t words;                // A bit for each of these that is not 0,
  uint32_t occupied[BAND_WORDS]; // which have a bit for each band that has a box.
  uint32_t heads[BANDS];         // Each is a waiting node * SL_TREE_WIDTH + lane.
} gathering;

// Queues the box if `shows`, without a branch. `first` stands for the node's first box.
SL_INLINE void queue_box(gathering *work, sl_waiting *waiting, uint32_t first, unsigned lane,
                         bool shows) {
  enum { LOWEST_BAND = 2 * (127 - 96) };
  uint32_t bits;
  memcpy(&bits, &waiting->nearest[lane], sizeof bits);
  uint32_t band = bits ? (bits >> 22) - LOWEST_BAND : 0;
  uint32_t head = work->heads[band] | ((work->occupied[band / 32] >> band % 32 & 1) - 1);
  waiting->next[lane] = head;
  work->heads[band] = head ^ ((head ^ (first + lane)) & (0 - (uint32_t)shows));
  work->occupied[band / 32] |= (uint32_t)shows << band % 32;
  work->words |= (uint32_t)shows << band / 32;
}

// The next box from the nearest band.
SL_INLINE uint32_t take_box(gathering *work) {
  unsigned word = sl_lowest_bit(work->words);
  unsigned bit = sl_lowest_bit(work->occupied[word]);
  uint32_t *head = &work->heads[32 * word + bit];
  uint32_t taken = *head;
  *head = work->survey->waiting.items[taken / SL_TREE_WIDTH].next[taken % SL_TREE_WIDTH];
  work->occupied[word] ^= (uint32_t)(*head == SL_NONE) << bit;
  work->words ^= (uint32_t)(work->occupied[word] == 0) << word;
  return taken;
}

// Whether the eye is surely outside a solid whose sides are known, so that no back of it is seen.
static bool hides_own_back(gathering *work, const sl_run *run) {
  const sl_survey *survey = work->survey;
  if (!run->is_convex && !(run->tag & SL_WALL_TILE)) return false;
  const sl_obstacle *obstacle = sl_obstacle_of(survey->scene, run->id);
  sl_box box = obstacle->bounds;
  double far = sl_magnitude(box.min) + sl_magnitude(sl_obstacle_position(obstacle));
  if (run->is_convex)
    return !sl_box_holds(box, survey->horizon.eye) &&
           far < 0x1p24 * sl_magnitude(sl_sub(box.max, box.min));

  if (work->grid != run->id)
    work->is_in_grid = sl_obstacle_contains(survey->scene, obstacle, survey->horizon.eye);
  work->grid = run->id;
  return !work->is_in_grid;
}

static void merge_run(gathering *work, const sl_run *run, unsigned edges) {
  sl_survey *survey = work->survey;
  if (!sl_filter_admits(&survey->filter, run->layers, run->id)) return;
  if (run->tag & SL_WALL_ROUND) {
    sl_wall circle = sl_run_wall(run, 0);
    sl_merge_circle(survey, &circle);
  } else {
    sl_merge_run(survey, run, edges, !(run->tag & SL_WALL_ONE_WAY) && !hides_own_back(work, run));
  }
  sl_end_merging_run(survey);
}

#define SL_KERNEL "sight/gather_kernel.h"
#include "base/each_target.h"

void sl_gather(sl_survey *survey, sl_partition last_partition) {
  const sl_horizon *horizon = &survey->horizon;
  gathering work = {.survey = survey, .eye = horizon->eye, .per_size = 1 / survey->buckets.size};
  work.edge_x = (float)horizon->first_edge.x;
  work.edge_y = (float)horizon->first_edge.y;
  work.end_key = (float)horizon->spans.items[SL_SPAN_LAST].start.key;
  double range = survey->range * work.per_size;
  work.range_squared = (float)sl_clamp(range * range, 1e-28, 8);
  survey->waiting.count = 0;
  SL_DISPATCH(gather_trees)(&work, last_partition);
}
