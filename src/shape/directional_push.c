// Tries likely directions, finds how far along each the shapes first come clear, and takes the
// shortest.
#include "shape/directional_push.h"

#include "shape/distance.h"
#include "shape/near.h"
#include "shape/overlaps.h"
#include "shape/pair_search.h"

enum {
  MOST_CONTACT_DIRECTIONS = 12,
  MOST_CLEARING_VISITS = 4,
  CAREFUL_STEPS = 8,
  DIRECTION_REFINEMENTS = 6
};

// Directions closer than this would give the same push to nine digits.
#define SAME_DIRECTION_SINE 1e-9

typedef struct direction_trials {
  const sl_contour *a, *b;
  double margin; // The gap to leave, which is more than the rounding of a pose can close.
  sl_push best;
  sl_vec2 directions[MOST_CONTACT_DIRECTIONS];
  unsigned direction_count, contacts;
} direction_trials;

// Looks, at the distance `start` along a direction, for the edges that are touching.
typedef struct clearing_search {
  sl_pair_search search; // Its limit becomes where edges next touch.
  double leave;          // Where those that touch now have parted, or some of them.
  unsigned visits;
} clearing_search;

static void time_passage(sl_pair_search *search, const sl_edge *a, const sl_edge *b) {
  clearing_search *clearing = (clearing_search *)search;
  sl_interval passage = sl_edges_overlap_times(a, search->motion, b, search->margin);
  if (!(passage.leave > search->start)) return;
  if (passage.enter <= search->start) clearing->leave = sl_max(clearing->leave, passage.leave);
  search->limit = sl_min(search->limit, sl_max(passage.enter, search->start));
  if (clearing->leave >= 0 && ++clearing->visits > MOST_CLEARING_VISITS) search->limit = -1;
}

bool sl_either_ring_inside(const sl_contour *a, sl_vec2 shift, const sl_contour *b) {
  sl_vec2 start;
  return sl_ring_inside(a, shift, b, &start) || sl_ring_inside(b, sl_negate(shift), a, &start);
}

static void try_direction(direction_trials *trials, sl_vec2 direction) {
  double clear =
      sl_boxes_overlap_times(trials->a->box, direction, trials->b->box, trials->margin).leave;
  double end = sl_min(clear, trials->best.length);
  double least_stride = end / 256;
  double distance = 0;
  for (unsigned step = 0; distance < end; step++) {
    clearing_search clearing = {
        {time_passage, true, direction, distance, end, trials->margin}, -1, 0};
    sl_search_pairs(trials->a, trials->b, &clearing.search);
    if (clearing.leave < 0 &&
        !sl_either_ring_inside(trials->a, sl_scale(direction, distance), trials->b))
      break;
    // Strides lengthen, so that outlines of many small edges take few of them.
    double stride = step < CAREFUL_STEPS ? 0 : sl_max(distance / 8, least_stride);
    distance =
        sl_max(distance + stride, clearing.leave < 0 ? clearing.search.limit : clearing.leave);
  }
  distance = sl_min(distance, clear);
  if (distance < trials->best.length) trials->best = (sl_push){direction, distance};
}

static void note_direction(direction_trials *trials, sl_vec2 toward) {
  sl_vec2 direction = sl_unit_or_zero(toward);
  if (sl_magnitude(direction) == 0 || trials->direction_count == MOST_CONTACT_DIRECTIONS) return;
  for (unsigned i = 0; i < trials->direction_count; i++)
    if (fabs(sl_cross(direction, trials->directions[i])) < SAME_DIRECTION_SINE) return;
  trials->directions[trials->direction_count++] = direction;
}

static bool note_contact_normals(void *context, const sl_edge *a, const sl_edge *b) {
  direction_trials *trials = context;
  if (!sl_edges_touch(a, b)) return false;
  if (a->radius > 0) note_direction(trials, sl_sub(a->a, sl_nearest_on_segment(b->a, b->b, a->a)));
  if (b->radius > 0) note_direction(trials, sl_sub(b->a, sl_nearest_on_segment(a->a, a->b, b->a)));
  note_direction(trials, sl_perp(sl_sub(b->b, b->a)));
  note_direction(trials, sl_perp(sl_sub(a->b, a->a)));
  return ++trials->contacts == 4 * MOST_CONTACT_DIRECTIONS;
}

static void gather_directions(direction_trials *trials) {
  static const sl_vec2 compass[4] = {{0, -1}, {1, 0}, {1, 1}, {1, -1}};
  for (unsigned i = 0; i < 4; i++) note_direction(trials, compass[i]);
  sl_any_pair_near(trials->a, trials->b, note_contact_normals, trials);
  sl_gap gap;
  if (trials->contacts == 0 && sl_nearest_edges(trials->a, trials->b, SL_UNLIMITED, &gap))
    note_direction(trials, sl_sub(gap.on_b, gap.on_a));
}

sl_push sl_directional_push(const sl_contour *a, const sl_contour *b, double margin) {
  direction_trials trials = {.a = a, .b = b, .margin = margin, .best = {{0, -1}, HUGE_VAL}};
  gather_directions(&trials);
  // The likeliest were noted last, and an early short push cuts the other tries short.
  for (unsigned i = trials.direction_count; i-- > 0;) {
    try_direction(&trials, trials.directions[i]);
    try_direction(&trials, sl_negate(trials.directions[i]));
  }
  double turn = 0.4;
  for (unsigned i = 0; i < DIRECTION_REFINEMENTS; i++) {
    sl_vec2 direction = trials.best.direction;
    try_direction(&trials, sl_unit_or_zero(sl_step(direction, sl_perp(direction), turn)));
    try_direction(&trials, sl_unit_or_zero(sl_step(direction, sl_perp(direction), -turn)));
    turn /= 2;
  }
  return trials.best;
}
